"""The guide of a new campaign: what is done, and what comes next."""

from collections.abc import Iterator
from typing import NamedTuple

from kronika.core import World
from kronika.core.i18n import _, listed, ngettext
from kronika.rulesets.characters.state import Character
from kronika.rulesets.realm.armies.state import Army, UnitType
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import Hex
from kronika_web.request_context import RequestContext, address

_MOST_NAMED = 12


class Step(NamedTuple):
    title: str
    done: bool
    found: str  # what the campaign has of it so far
    advice: str
    links: list[tuple[str, str]]  # each address, with its words
    optional: bool = False


def setup(ctx: RequestContext) -> str:
    world = ctx.world
    begun = "realm" if any([world.every(Kingdom), world.every(Hex)]) else ""
    game = ctx.query.get("play") or begun or ("fights" if world.every(Character) else "")
    steps = list({"realm": _realm, "fights": _fights}.get(game, lambda _ctx: ())(ctx))
    # A step that may be skipped stops being the next once a later one is done.
    waiting = (
        step
        for index, step in enumerate(steps)
        if not step.done and not (step.optional and any(one.done for one in steps[index:]))
    )
    kingdoms = kingdom_names(world)
    return ctx.render("setup", game=game, steps=steps, next=next(waiting, None), kingdoms=kingdoms)


def _named(names: list[str]) -> str:
    shown, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    return _("{items} and {count} more", items=shown, count=more) if more > 0 else shown


def _realm(ctx: RequestContext) -> Iterator[Step]:
    world = ctx.world
    hexes, kingdoms, armies = len(world.every(Hex)), world.every(Kingdom), world.every(Army)
    yield Step(
        _("The map"),
        bool(hexes),
        ngettext("{n} hex", "{n} hexes", hexes) if hexes else "",
        _("Paint the terrain here, or bring the map in from the program that drew it."),
        [("realm?paint=on", _("Paint the map")), ("import#map", _("Bring in a map"))],
    )
    yield Step(
        _("Kingdoms"),
        bool(kingdoms),
        _named([one.name for one in kingdoms]),
        _("One for each player, with its treasury as it stands today."),
        [("kingdoms", _("Add a kingdom"))],
    )
    yield _land(world)
    yield Step(
        _("Armies"),
        bool(armies),
        _named([one.name for one in armies]),
        _("Enter those that exist already. Players recruit new ones in their orders."),
        [
            *((address("kingdom", {"name": one.name}), one.name) for one in kingdoms),
            ("import#roster", _("Bring in a roster")),
        ],
        optional=True,
    )
    told = [one.name for one in kingdoms if _knows_abroad(world, one)]
    yield Step(
        _("What the kingdoms know already"),
        bool(told),
        _named(told),
        _("A kingdom knows only its own land and what its armies see, until you show it more."),
        [("setup?play=realm#known", _("Show them the map"))]
        * bool(kingdoms and not ctx.ended_turns),
        optional=True,
    )
    units = [one.name for one in world.every(UnitType)]
    yield Step(
        _("Unit types"),
        bool(units),
        _named(units),
        _("A player can recruit only the kinds of soldiers that you design, such as Spearmen."),
        [("units", _("Design a unit type"))],
        optional=True,
    )
    yield Step(
        _("The first turn"),
        bool(ctx.ended_turns),
        "",
        _("Send each player his blank form, paste in the answers, and end the turn."),
        [
            ("turn", _("Go to turn {turn}", turn=world.turn)),
            *[("download?what=forms", _("Save the blank forms"))] * bool(kingdoms),
        ],
    )


def _knows_abroad(world: World, kingdom: Kingdom) -> bool:
    return bool(world.get(Knowledge, kingdom.name).hexes.keys() - set(kingdom.hexes))


def _land(world: World) -> Step:
    kingdoms = [one for one in world.every(Kingdom) if one.mode == "player"]
    landless = [one.name for one in kingdoms if not one.hexes]
    townless = [one.name for one in kingdoms if one.hexes and not one.settlements]
    found = [
        *[_("No land yet: {names}.", names=listed(landless))] * bool(landless),
        *[_("No capital yet: {names}.", names=listed(townless))] * bool(townless),
    ]
    seats = [f"{one.name}: {one.seat.name}" for one in kingdoms if one.seat]
    return Step(
        _("Land and capitals"),
        bool(kingdoms) and not found,
        " ".join(found) or _named(seats),
        _("Paint each kingdom's land with its brush. Then click one of its hexes to found a town."),
        [("realm?paint=borders", _("Paint the borders")), ("realm", _("Found the capitals"))],
        optional=True,
    )


def _fights(ctx: RequestContext) -> Iterator[Step]:
    cast = ctx.world.every(Character)
    yield Step(
        _("Characters"),
        len(cast) > 1,
        _named([one.name for one in cast]),
        _("The heroes, and someone to fight. A crowd of foes is entered once, with its number."),
        [("characters", _("Add characters")), ("import#characters", _("Bring in a spreadsheet"))],
    )
    yield Step(
        _("The first fight"),
        any(one.bouts for one in cast),
        "",
        _("Choose the two sides. Then type in the dice that you throw, or let Kronika roll."),
        [("fights", _("Go to the fights"))],
    )
