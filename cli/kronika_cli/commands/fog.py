from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Option

from kronika.core.text import N_, _, listed
from kronika.realm.fog.queries import KnownWorld, ShowKnowledge
from kronika.realm.fog.revealing import Revealed, RevealToKingdoms, ShareKnowledge
from kronika_cli.handlers import REALM, commands, shows
from kronika_projections.document import Block, Heading, Line
from kronika_projections.sightings import settlement_table, sighting_table

app = commands(REALM, N_("Fog of war: what each kingdom knows, and since when."))


@app.command(
    "show",
    help=N_(
        "Show how much of the map a kingdom knows, and the armies and settlements it has seen."
    ),
    epilog="fog show Aldor\nfog show Aldor --at turn:3",
)
def show(kingdom: Annotated[str | None, Argument(help=N_("The kingdom."))] = None) -> ShowKnowledge:
    return ShowKnowledge(kingdom)


@app.command(
    "reveal",
    help=N_("Show a kingdom some hexes as they are now, or where an army stands."),
    epilog="fog reveal 0101..0605 --to Aldor --terrain-only\n"
    "fog reveal --army Orcs --to Aldor --to Brenn",
)
def reveal(
    to: Annotated[list[str], Option(metavar="KINGDOM", help=N_("Who learns it. Can be repeated."))],
    area: Annotated[
        list[str] | None,
        Argument(metavar="[HEX...]", help=N_("Hexes, or rectangles such as 0101..0605.")),
    ] = None,
    army: Annotated[
        list[str] | None, Option(metavar="NAME", help=N_("An army to reveal. Can be repeated."))
    ] = None,
    terrain_only: Annotated[
        bool, Option("--terrain-only", help=N_("Without roads, owners and settlements."))
    ] = False,
) -> RevealToKingdoms:
    return RevealToKingdoms(tuple(to), tuple(area or ()), tuple(army or ()), terrain_only)


@app.command(
    "share",
    help=N_("Give one kingdom a copy of another's map and sightings, as they stand."),
    epilog="fog share Aldor Brenn\nfog share Aldor Brenn --map-only",
)
def share(
    giver: Annotated[str, Argument(metavar="FROM", help=N_("The kingdom that tells."))],
    taker: Annotated[str, Argument(metavar="TO", help=N_("The kingdom that learns."))],
    map_only: Annotated[
        bool, Option("--map-only", help=N_("Without the sightings of armies."))
    ] = False,
) -> ShareKnowledge:
    return ShareKnowledge(giver, taker, map_only)


@shows(Revealed)
def _revealed(result: Revealed) -> Iterator[Block]:
    for lesson in result.lessons:
        news = [_("hexes: {count}", count=lesson.hexes)] * bool(lesson.hexes)
        news += [_("armies: {names}", names=listed(lesson.armies))] * bool(lesson.armies)
        if news:
            yield Line(
                _("{kingdom} learns of {news}.", kingdom=lesson.kingdom, news="; ".join(news))
            )
        else:
            yield Line(_("{kingdom} learns nothing new.", kingdom=lesson.kingdom), "muted")


@shows(KnownWorld)
def _known(known: KnownWorld) -> Iterator[Block]:
    yield Heading(
        _("{kingdom}: what is known in turn {turn}", kingdom=known.kingdom, turn=known.turn)
    )
    depths = Counter(hex.depth for hex in known.hexes)
    yield Line(
        _(
            "Hexes known in detail: {detail}; in passing: {passing}; by terrain alone: {terrain}.",
            detail=depths["detail"],
            passing=depths["passing"],
            terrain=depths["terrain"],
        )
    )
    if towns := known.foreign_settlements():
        yield Heading(_("Foreign settlements"), 2)
        yield settlement_table(towns)
    yield Heading(_("Foreign armies"), 2)
    yield sighting_table(known.sightings) if known.sightings else Line(_("None has been seen."))
