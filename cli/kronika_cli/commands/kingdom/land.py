"""A kingdom's land, and what it builds there."""

from typing import Annotated

from typer import Argument, Option

from kronika.core.text import N_
from kronika.realm.statecraft.borders import AnnexKingdom, ClaimHexes, ConquerHex, ReleaseHexes
from kronika.realm.statecraft.settlements import FoundSettlement
from kronika.realm.statecraft.works import BuildWorks, DemolishWorks
from kronika_cli.commands.kingdom import Name, Other, app

OneHex = Annotated[str, Argument(metavar="HEX", help=N_("The hex's label."))]
Hexes = Annotated[
    list[str], Argument(metavar="HEX...", help=N_("Labels, or a rectangle such as 0101..0305."))
]
Work = Annotated[
    str,
    Argument(help=N_("road, highway, farm, fort, mine, quarry, sawmill, district, a building.")),
]
Places = Annotated[
    list[str] | None,
    Argument(metavar="PLACE...", help=N_("Hexes or settlements; by default the only settlement.")),
]
Free = Annotated[
    bool, Option("--free", help=N_("The game master's grant, or opening state: no cost, no limit."))
]


@app.command(
    "claim",
    help=N_("Claim hexes beside the kingdom's land."),
    epilog="kingdom claim Aldor 0203\nkingdom claim Aldor 0101..0305 --free",
)
def claim(name: Name, hexes: Hexes, free: Free = False) -> ClaimHexes:
    return ClaimHexes(name, tuple(hexes), free)


@app.command(
    "release",
    help=N_("Give hexes up. A settlement on one is abandoned."),
    epilog="kingdom release Aldor 0203",
)
def release(name: Name, hexes: Hexes) -> ReleaseHexes:
    return ReleaseHexes(name, tuple(hexes))


@app.command(
    "conquer",
    help=N_("Take an enemy's undefended hex, in which the kingdom's army stands."),
    epilog="kingdom conquer Aldor 0405",
)
def conquer(name: Name, hex: OneHex) -> ConquerHex:
    return ConquerHex(name, hex)


@app.command(
    "annex",
    help=N_("Take all the land and BP of a beaten kingdom."),
    epilog="kingdom annex Aldor Brevia",
)
def annex(name: Name, other: Other) -> AnnexKingdom:
    return AnnexKingdom(name, other)


@app.command(
    "settle",
    help=N_("Found a settlement."),
    epilog='kingdom settle Aldor Highkeep 0203\nkingdom settle Aldor "Old Town" 0101 --free',
)
def settle(
    name: Name,
    settlement: Annotated[str, Argument(help=N_("The settlement's name."))],
    hex: OneHex,
    free: Free = False,
) -> FoundSettlement:
    return FoundSettlement(name, settlement, hex, free)


@app.command(
    "build",
    help=N_("Build a road, a farm, a fort, a district or a building."),
    epilog="kingdom build Aldor road 0203 0204\nkingdom build Aldor smithy Highkeep\n"
    "kingdom build Aldor house Highkeep --count 12 --free",
)
def build(
    name: Name,
    what: Work,
    places: Places = None,
    count: Annotated[int, Option(metavar="N", help=N_("How many in each place."))] = 1,
    free: Free = False,
) -> BuildWorks:
    return BuildWorks(name, what, tuple(places or ()), count, free)


@app.command(
    "demolish",
    help=N_("Remove an improvement, a building, a district or a settlement."),
    epilog="kingdom demolish Aldor farm 0203\nkingdom demolish Aldor settlement Highkeep",
)
def demolish(name: Name, what: Work, places: Places = None) -> DemolishWorks:
    return DemolishWorks(name, what, tuple(places or ()))
