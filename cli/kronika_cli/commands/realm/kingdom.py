"""`kingdom`."""

from typing import Annotated

from typer import Argument, Context, Option

from kronika.core import BadInput
from kronika.core.i18n import N_
from kronika.rulesets.realm.kingdoms.commands.diplomacy import EnterBP, SendBP, SetStance, SetSupply
from kronika.rulesets.realm.kingdoms.commands.government import (
    AddKingdom,
    IssueEdict,
    MakeKingdomCheck,
    OverrideKingdom,
    SetKingdom,
    WriteNote,
)
from kronika.rulesets.realm.kingdoms.commands.land import (
    AnnexKingdom,
    ClaimHexes,
    ConquerHex,
    FoundSettlement,
    ReleaseHexes,
)
from kronika.rulesets.realm.kingdoms.commands.works import BuildWorks, DemolishWorks
from kronika.rulesets.realm.kingdoms.queries import ListKingdoms, ListNotes, ShowKingdom
from kronika_cli.handlers import REALM, Call, first_word, handler

first_word("kingdom", REALM, N_("Kingdoms: treasuries, edicts, land, buildings and wars."))

Name = Annotated[str, Argument(metavar="KINGDOM", help=N_("The kingdom."))]
Other = Annotated[str, Argument(metavar="OTHER", help=N_("The other kingdom."))]

Population = Annotated[
    int | None, Option(metavar="N", help=N_("Its people, without those on built lots."))
]
Income = Annotated[
    int | None,
    Option(metavar="BP", help=N_("A fixed income a turn. The kingdom then makes no checks.")),
]
Start = Annotated[
    int | None, Option(metavar="N", help=N_("What leaders and alignment give to this attribute."))
]
Unrest = Annotated[int | None, Option(metavar="N", help=N_("Its Unrest."))]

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


@handler(
    "kingdom add",
    help=N_("Enter a kingdom, new or under way."),
    epilog="kingdom add Aldor --treasury 100 --population 10000 --income 10 --supply armour\n"
    "kingdom add Brevia --treasury 50 --economy 12 --loyalty 10 --stability 11",
)
def add(
    name: Name,
    treasury: Annotated[int, Option(metavar="BP", help=N_("The opening balance."))] = 0,
    population: Population = None,
    militarism: Annotated[
        str, Option(metavar="ID", help=N_("pacifist, peaceful, normal, aggressive or warlike."))
    ] = "normal",
    income: Income = None,
    supply: Annotated[
        list[str] | None, Option(metavar="RESOURCE", help=N_("A resource that it gets by trade."))
    ] = None,
    economy: Start = None,
    loyalty: Start = None,
    stability: Start = None,
    unrest: Unrest = None,
) -> AddKingdom:
    start = (economy or 0, loyalty or 0, stability or 0, unrest or 0)
    return AddKingdom(
        name, treasury, population or 0, militarism, income, tuple(supply or ()), *start
    )


@handler(
    "kingdom set",
    help=N_("Change what was entered for a kingdom."),
    epilog="kingdom set Aldor --unrest 3 --population 12000\nkingdom set Aldor --full --economy 14",
)
def set_(
    name: Name,
    population: Population = None,
    income: Income = None,
    economy: Start = None,
    loyalty: Start = None,
    stability: Start = None,
    unrest: Unrest = None,
    full: Annotated[
        bool, Option("--full", help=N_("Drop the fixed income, and play by the full rules."))
    ] = False,
) -> SetKingdom:
    return SetKingdom(name, population, income, economy, loyalty, stability, unrest, full)


@handler(
    "kingdom override",
    help=N_("Fix a kingdom's derived statistic, whatever the rules give."),
    epilog='kingdom override Aldor loyalty 12 --why "the regency"\n'
    "kingdom override Aldor loyalty --clear",
)
def override(
    ctx: Context,
    name: Name,
    statistic: Annotated[
        str,
        Argument(
            help=N_(
                "economy, loyalty, stability, control-dc, upkeep, population, lore, "
                "soldier-limit or elite-limit."
            )
        ),
    ],
    value: Annotated[int | None, Argument(help=N_("Its value from now on."))] = None,
    clear: Annotated[bool, Option("--clear", help=N_("Let the rules give it again."))] = False,
) -> OverrideKingdom:
    if clear == (value is not None):
        raise BadInput.of("value-or-clear")
    return OverrideKingdom(name, statistic, value, Call.of(ctx).options.why or "")


@handler(
    "kingdom bp",
    help=N_("Add BP to a treasury, or take them, with a reason."),
    epilog='kingdom bp Aldor 12 "the dragon\'s hoard"\nkingdom bp Aldor -5 --why flood',
)
def bp(
    ctx: Context,
    name: Name,
    amount: Annotated[int, Argument(help=N_("BP; negative to take them."))],
    reason: Annotated[list[str] | None, Argument(help=N_("What it is for."))] = None,
) -> EnterBP:
    return EnterBP(name, amount, " ".join(reason or ()) or Call.of(ctx).options.why or "")


@handler(
    "kingdom note",
    help=N_("Write a note for this turn. Unless addressed, it is yours alone."),
    epilog='kingdom note "A comet hangs over the north." --public\n'
    'kingdom note "Your spy is back." --to Aldor',
)
def note(
    text: Annotated[list[str], Argument(help=N_("The note's words."))],
    to: Annotated[
        str | None, Option(metavar="KINGDOM", help=N_("For this kingdom's eyes only."))
    ] = None,
    public: Annotated[bool, Option("--public", help=N_("For all the players."))] = False,
    turn: Annotated[
        int | None, Option(metavar="N", help=N_("Add it to the report of a turn that has ended."))
    ] = None,
) -> WriteNote:
    return WriteNote(" ".join(text), to, public, turn)


@handler(
    "kingdom notes", help=N_("Read the notes."), epilog="kingdom notes\nkingdom notes --turn 3"
)
def notes(
    turn: Annotated[int | None, Option(metavar="N", help=N_("Only this turn's."))] = None,
) -> ListNotes:
    return ListNotes(turn)


@handler(
    "kingdom claim",
    help=N_("Claim hexes beside the kingdom's land."),
    epilog="kingdom claim Aldor 0203\nkingdom claim Aldor 0101..0305 --free",
)
def claim(name: Name, hexes: Hexes, free: Free = False) -> ClaimHexes:
    return ClaimHexes(name, tuple(hexes), free)


@handler(
    "kingdom release",
    help=N_("Give hexes up. A settlement on one is abandoned."),
    epilog="kingdom release Aldor 0203",
)
def release(name: Name, hexes: Hexes) -> ReleaseHexes:
    return ReleaseHexes(name, tuple(hexes))


@handler(
    "kingdom conquer",
    help=N_("Take an enemy's undefended hex, in which the kingdom's army stands."),
    epilog="kingdom conquer Aldor 0405",
)
def conquer(name: Name, hex: OneHex) -> ConquerHex:
    return ConquerHex(name, hex)


@handler(
    "kingdom annex",
    help=N_("Take all the land and BP of a beaten kingdom."),
    epilog="kingdom annex Aldor Brevia",
)
def annex(name: Name, other: Other) -> AnnexKingdom:
    return AnnexKingdom(name, other)


@handler(
    "kingdom settle",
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


@handler(
    "kingdom build",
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


@handler(
    "kingdom demolish",
    help=N_("Remove an improvement, a building, a district or a settlement."),
    epilog="kingdom demolish Aldor farm 0203\nkingdom demolish Aldor settlement Highkeep",
)
def demolish(name: Name, what: Work, places: Places = None) -> DemolishWorks:
    return DemolishWorks(name, what, tuple(places or ()))


@handler(
    "kingdom edict",
    help=N_("Set an edict's level, or the kingdom's militarism."),
    epilog="kingdom edict Aldor taxes 2\nkingdom edict Aldor militarism warlike",
)
def edict(
    name: Name,
    edict: Annotated[str, Argument(help=N_("holidays, promotion, taxes or militarism."))],
    level: Annotated[str, Argument(help=N_("0 to 4; for militarism, pacifist to warlike."))],
) -> IssueEdict:
    return IssueEdict(name, edict, level)


@handler(
    "kingdom check",
    help=N_("Make a kingdom's check, as an event may call for."),
    epilog="kingdom check Aldor stability\nkingdom check Aldor loyalty 14",
)
def check(
    name: Name,
    attribute: Annotated[str, Argument(help=N_("economy, loyalty or stability."))],
    face: Annotated[int | None, Argument(help=N_("The d20, if you threw a real one."))] = None,
) -> MakeKingdomCheck:
    return MakeKingdomCheck(name, attribute, face)


@handler(
    "kingdom send", help=N_("Send BP to another kingdom."), epilog="kingdom send Aldor Brevia 10"
)
def send(
    name: Name, other: Other, amount: Annotated[int, Argument(help=N_("How many BP."))]
) -> SendBP:
    return SendBP(name, other, amount)


@handler(
    "kingdom supply",
    help=N_("Give a kingdom a supply of resources by trade, or stop one."),
    epilog="kingdom supply Brevia armour weapons --from Aldor\nkingdom supply Brevia armour --stop",
)
def supply(
    name: Name,
    resources: Annotated[list[str], Argument(help=N_("Such as mounts, armour or potions."))],
    source: Annotated[
        str | None, Option("--from", metavar="KINGDOM", help=N_("The kingdom that sends them."))
    ] = None,
    stop: Annotated[bool, Option("--stop", help=N_("End the supply."))] = False,
) -> SetSupply:
    return SetSupply(name, tuple(resources), source, stop)


@handler(
    "kingdom war",
    help=N_("Put two kingdoms at war: their armies fight when they meet."),
    epilog="kingdom war Aldor Brevia",
)
def war(name: Name, other: Other) -> SetStance:
    return SetStance(name, other, "war")


@handler("kingdom peace", help=N_("End a war or an alliance."), epilog="kingdom peace Aldor Brevia")
def peace(name: Name, other: Other) -> SetStance:
    return SetStance(name, other, "peace")


@handler(
    "kingdom ally",
    help=N_("Make two kingdoms allies: they share a side in battle, and their walls."),
    epilog="kingdom ally Aldor Brevia",
)
def ally(name: Name, other: Other) -> SetStance:
    return SetStance(name, other, "alliance")


@handler(
    "kingdom show",
    help=N_("Show a kingdom, with each number explained."),
    epilog="kingdom show Aldor",
)
def show(name: Name) -> ShowKingdom:
    return ShowKingdom(name)


@handler("kingdom list", help=N_("List the kingdoms."), epilog="kingdom list")
def list_() -> ListKingdoms:
    return ListKingdoms()
