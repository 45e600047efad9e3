"""What matters about an amendment, picked out from all that it changes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from kronika.core import AnyEvent, Refusal, Source, Value, World
from kronika.core.actor import PUBLIC
from kronika.history.amend.amendment import Amendment, Revised
from kronika.history.differences import Difference
from kronika.history.disclosures import Told
from kronika.history.visibility import known_events, readers_of
from kronika.journal.log import Log
from kronika.journal.moves import Branch
from kronika.journal.replay import Moment, Replay
from kronika.rulesets.realm.battles.events import ArmiesArrived, BattleStarted
from kronika.rulesets.realm.kingdoms.state import Kingdom, Note, Notes
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.orders.events import (
    OrderFailed,
    OrderRepeated,
    OrdersEvent,
    OrderSkipped,
)
from kronika_projections.corrections.mentions import is_named
from kronika_projections.corrections.turnabouts import Turnabout, TurnChange, turnabouts

# The values of the present that players care most about, by kind and field. "" is being there.
_OWNERS_AND_FATES = {
    ("hex", "owner"),
    ("hex", "settlement"),
    ("relation", "stance"),
    *((kind, field) for kind in ("army", "character", "kingdom") for field in ("", "status")),
}


class Treasury(Value, frozen=True):
    kingdom: str
    before: int
    after: int


class Misinformed(Value, frozen=True):
    """A reader whose reports of these turns would no longer be true."""

    kingdom: str | None  # None for the public
    turns: tuple[int, ...]


class Impact(Value, frozen=True):
    turnabouts: tuple[Turnabout, ...]
    today: tuple[Difference, ...]  # owners and fates
    failing_orders: tuple[OrdersEvent, ...]  # that fail, or are skipped for want of BP
    treasuries: tuple[Treasury, ...]  # today
    misinformed: tuple[Misinformed, ...]
    notes: tuple[Note, ...]  # the game master's, which name something that turns out otherwise


class Review(NamedTuple):
    amendment: Amendment
    impact: Impact
    with_keep: "Review | None" = None  # a preview of the same edit, with later play kept


def review(log: Log, amend: Callable[..., Amendment]) -> Review:
    """`amend` is `Campaign.amend` with its arguments bound. It may be called again, with `keep`."""
    amendment = amend()
    impact = impact_of(amendment, log)
    if amendment.operation is None and not amendment.kept and _rewrites_story(amendment, impact):
        with suppress(Refusal):
            if (kept := amend(keep=True, keep_from=None)).kept:
                return Review(amendment, impact, Review(kept, impact_of(kept, log)))
    return Review(amendment, impact)


def _rewrites_story(amendment: Amendment, impact: Impact) -> bool:
    """Not every game master records his reports, so a later turn's outcome counts as read too."""
    first = min((one.turn for one in amendment.revised), default=0)
    upsets: Sequence[Sequence[Turnabout | OrdersEvent | Revised]]
    upsets = (impact.turnabouts, impact.failing_orders, amendment.dropped)
    return bool(impact.misinformed) or any(one.turn > first for some in upsets for one in some)


def impact_of(amendment: Amendment, log: Log) -> Impact:
    present = Replay(log, Moment(log.head()))
    # With `keep` alone, the record stays as it was published.
    changes = (
        [] if amendment.kept and not amendment.kept.replayed else changes_by_turn(amendment.revised)
    )
    turned = tuple(turnabouts(changes))
    return Impact(
        turned,
        tuple(one for one in amendment.differences if (one.kind, one.field) in _OWNERS_AND_FATES),
        tuple(_failing(changes)),
        tuple(
            Treasury(one.name, one.before, one.after)
            for one in amendment.differences
            if (one.kind, one.field) == ("kingdom", "treasury")
        ),
        tuple(_misinformed(changes, amendment.told, present)),
        tuple(_contradicted(turned, World(present))),
    )


def changes_by_turn(revised: Iterable[Revised]) -> list[TurnChange]:
    turns: dict[int, tuple[list[AnyEvent], list[AnyEvent]]] = {}
    for one in revised:
        before, after = turns.setdefault(one.turn, ([], []))
        before += one.old_events
        after += one.new_events
    return [TurnChange(turn, *sides) for turn, sides in sorted(turns.items())]


def _failing(changes: Iterable[TurnChange]) -> Iterator[OrdersEvent]:
    """A player's order fails within its turn's end, so no command is dropped for it."""
    for change in changes:
        known = [order for order, _event in _unfulfilled(change.before)]
        for order, event in _unfulfilled(change.after):
            if order in known:
                known.remove(order)
            else:
                yield event


def _unfulfilled(events: Iterable[AnyEvent]) -> Iterator[tuple[object, OrdersEvent]]:
    """Each with what tells its order from others, whatever the cause."""
    for event in events:
        if isinstance(event, OrderFailed):
            yield (event.kingdom, event.text), event
        elif isinstance(event, OrderSkipped) or (
            isinstance(event, OrderRepeated) and event.refusal
        ):
            yield (event.kingdom, event.order), event


def _misinformed(
    changes: Sequence[TurnChange], told: Iterable[Told], present: Source
) -> Iterator[Misinformed]:
    reports: dict[str, set[int]] = {}
    for one in (one for one in told if one.what == "report"):
        for name in one.audience or [PUBLIC]:
            kingdom = World(present).find(Kingdom, name)
            reports.setdefault(kingdom.name if kingdom else name, set()).add(one.turn)
    for reader, turns in reports.items():
        known = (
            TurnChange(turn, *(_known(side, reader, present) for side in sides))
            for turn, *sides in changes
            if turn in turns
        )
        if wrong := tuple(change.turn for change in known if change.shows()):
            yield Misinformed(reader or None, wrong)


def _known(events: Sequence[AnyEvent], reader: str, present: Source) -> list[AnyEvent]:
    """Who saw a battle is read from this version of it, which the present may not hold."""
    state = Branch(present)
    for event in events:
        if isinstance(event, BattleStarted):
            state.put(event.stream(), event.begin())
        elif isinstance(event, ArmiesArrived) and state.load(event.stream()):
            state.apply([event])
    return known_events(events, readers_of(state, [reader]))


def _contradicted(turned: Sequence[Turnabout], world: World) -> Iterator[Note]:
    """A note is free text, so this goes by the names in it."""
    since: dict[str, int] = {}
    for one in turned:
        hex = world.find(Hex, one.subject) if one.what in ("battle", "hex") else None
        for name in (one.subject, *one.names, *((hex.settlement, hex.place) if hex else ())):
            since.setdefault(name or "", one.turn)
    for notes in sorted(world.every(Notes), key=lambda notes: int(notes.name)):
        for note in notes.notes:
            if any(turn <= note.turn and is_named(name, note.text) for name, turn in since.items()):
                yield note
