"""Who held a hex and when, and how a kingdom and its settlements have grown."""

from collections.abc import Iterator
from typing import Any, Unpack

from msgspec.structs import replace

from kronika.campaign import Campaign
from kronika.core import Value, World, check_range
from kronika.core.i18n import _
from kronika.journal.replay import END_OF_TIME, fold
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms.engine import census_of
from kronika.rulesets.realm.kingdoms.events import CensusTaken, TownCount
from kronika.rulesets.realm.kingdoms.names import called, size_names, statistic_names
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Kingdom
from kronika.rulesets.realm.land.events import HexOwnerChanged
from kronika.rulesets.realm.land.state import Hex, hex_at
from kronika_projections.document import Block, Heading, Line, Table, tabulate
from kronika_projections.viewpoint import Viewpoint, timeline_at
from kronika_projections.views.presenters import shows

USUAL_TURNS = 12
_MOST_TURNS = 10_000


class Holding(Value, frozen=True):
    kingdom: str | None
    settlement: str | None
    first_turn: int
    last_turn: int | None = None  # None while it lasts


class HexHistory(Value, frozen=True):
    hex: str
    holdings: tuple[Holding, ...]
    as_seen: bool  # a kingdom learns of others' doings only when it looks


def hex_history(campaign: Campaign, label: str, **view: Unpack[Viewpoint]) -> HexHistory:
    world, timeline = campaign.world(**view), timeline_at(campaign, view)
    hex, viewer = hex_at(world, label), world.viewer
    stream = Hex.stream(hex.name) if viewer is None else Knowledge.stream(viewer)
    looks: list[tuple[int, Any]] = []
    state: Any = None
    history = timeline.replay().history(stream)
    # A hex that is let go loses its settlement first, which is no period of its own.
    let_go = {e.move for e in history if isinstance(e.body, HexOwnerChanged) and not e.body.owner}
    for entry in history:
        state = fold(state, [entry])
        seen = state if viewer is None else state and state.hexes.get(hex.name)
        if entry.move in let_go and not (
            seen.settlement or isinstance(entry.body, HexOwnerChanged)
        ):
            continue
        if seen and getattr(seen, "depth", "") != "terrain":
            looks.append((timeline.turn_at(entry.position), seen))
    holdings: list[Holding] = []
    for turn, seen in (*looks, (world.turn, hex)):
        held = seen.owner, seen.settlement if seen.owner else None
        last = holdings[-1] if holdings else Holding(None, None, turn)
        if held != (last.kingdom, last.settlement):
            # What changed again within the turn, under one holder, is no period of its own.
            passing = last.first_turn == turn and last.kingdom in (None, seen.owner)
            holdings[-1:] = [] if passing or not holdings else [replace(last, last_turn=turn)]
            holdings.append(Holding(*held, turn))
    return HexHistory(hex.name, tuple(holdings), viewer is not None)


class TurnFigures(Value, frozen=True):
    turn: int
    hexes: int
    treasury: int
    unrest: int
    census: CensusTaken


class KingdomHistory(Value, frozen=True):
    kingdom: str
    turns: tuple[TurnFigures, ...]  # as each ended; the last is as things stand


def kingdom_history(
    campaign: Campaign, name: str, last: int = USUAL_TURNS, **view: Unpack[Viewpoint]
) -> KingdomHistory:
    """It is worked out from the log, by the rules of each turn, so it needs no census."""
    now, timeline = campaign.world(**view), timeline_at(campaign, view)
    own = now.get(Kingdom, name)  # refuses a kingdom that the viewer may not look into
    check_range(_("The count"), last, 1, _MOST_TURNS)
    turns = []
    for turn in range(max(1, now.turn - last), now.turn + 1):
        span = (None, END_OF_TIME) if turn == now.turn else timeline.turn_span(turn)
        world = World(timeline.replay(span[1])) if span else None
        names = (own.name, *own.former_names) if world else ()
        if world and (then := next(filter(None, (world.find(Kingdom, n) for n in names)), None)):
            census = census_of(world, then)
            turns.append(TurnFigures(turn, len(then.hexes), then.treasury, then.unrest, census))
    return KingdomHistory(own.name, tuple(turns))


@shows(HexHistory)
def _hex(found: HexHistory) -> Iterator[Block]:
    if found.holdings:
        yield Heading(_("Who has held hex {hex}", hex=found.hex))
        yield Table(
            [_("From turn"), _("To turn"), _("Kingdom"), _("Settlement")],
            [
                [h.first_turn, h.last_turn or "…", h.kingdom or _("nobody"), h.settlement or ""]
                for h in found.holdings
            ],
        )
    else:
        yield Line(_("No kingdom is known to have held hex {hex}.", hex=found.hex))
    if found.as_seen:
        yield Line(_("Other kingdoms' land is dated by when it was seen."), "muted")


@shows(KingdomHistory)
def growth_blocks(found: KingdomHistory) -> Iterator[Block]:
    names = statistic_names()
    yield tabulate(
        [
            (_("Turn"), one.turn),
            (_("Hexes"), one.hexes),
            ("BP", one.treasury),
            *((names[id], getattr(one.census, id)) for id in ATTRIBUTES),
            (names["unrest"], one.unrest),
            (names["fame"], one.census.fame),
            (names["population"], one.census.population),
        ]
        for one in found.turns
    )
    if changes := list(_changed_towns(found)):
        yield Line()
        yield tabulate(
            [
                (_("Settlement"), town.settlement),
                (_("Turn"), turn),
                (_("Size"), called(size_names, town.size)),
                (_("Lots"), town.lots),
                (names["population"], town.population),
                (names["base-value"], town.base_value),
                (names["defence"], town.defence),
            ]
            for turn, town in sorted(changes, key=lambda change: change[1].hex)
        )
    yield Line(_("The last turn is still under way."), "muted")


def _changed_towns(found: KingdomHistory) -> Iterator[tuple[int, TownCount]]:
    before: tuple[TownCount, ...] = ()
    for one in found.turns:
        yield from ((one.turn, town) for town in one.census.settlements if town not in before)
        before = one.census.settlements
