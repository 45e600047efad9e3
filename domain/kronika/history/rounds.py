"""Finding a fight, a battle or one round of it in the log, and taking that round back."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from kronika.core import (
    Aggregate,
    Command,
    Event,
    NotKnown,
    Place,
    Refusal,
    Roll,
    RoundPlay,
    World,
)
from kronika.core.calendar import TurnEnded
from kronika.core.dice import FacesCarried
from kronika.core.names import fold, suggestion
from kronika.core.ruleset import bout_kinds, installed
from kronika.history.names import first_name
from kronika.history.undo import Reversal, plan_voiding
from kronika.history.visibility import readers_of
from kronika.journal import codec
from kronika.journal.liveness import Liveness
from kronika.journal.moves import Played, play_move
from kronika.journal.precedent import Precedent
from kronika.journal.records import Entry
from kronika.journal.replay import Replay
from kronika.journal.timeline import Happening, Timeline, just_before

Spelling = Callable[[Command[Any]], str]


class Round(msgspec.Struct, frozen=True):
    bout: Aggregate
    name: str  # of the bout, as the asker knows it
    number: int | None  # None for the whole of it
    entries: Sequence[Entry]  # of the bout's own stream
    fighter: str = ""  # if it was asked for by someone who is in it


def whole_bout(timeline: Timeline, name: str, world: World | None = None) -> Round:
    """A bout by its name, open or ended. `Ann` is the last that Ann was in, and `Ann-2` her second.

    With a kingdom's `world`, it is one that the kingdom knows, or that one of its own was in.
    """
    replay = timeline.replay()
    world = world or World(replay)
    named = next(filter(None, (_seen(world, kind, name) for kind in bout_kinds())), None)
    stem, _dash, digits = name.rpartition("-")
    bout = named or next((b for n, b in _fought(replay, world, stem) if str(n) == digits), None)
    fighter = "" if bout else name
    if bout := bout or next((b for _n, b in reversed(_fought(replay, world, name))), None):
        history = replay.history(bout.stream(bout.name))
        return Round(bout, _called(replay, world, bout), None, history, fighter)
    raise Refusal.of("unknown-bout", suggestion(name, _known_bouts(replay, world)), name=name)


def find_round(
    timeline: Timeline, name: str, number: int | None, world: World | None = None
) -> Round:
    """A round by its number, by default the latest. A fighter's name picks his engagement."""
    whole = whole_bout(timeline, name, world)
    played = [entry for entry in whole.entries if is_play(entry)]
    if whole.fighter:
        his = {place_of(e) for e in played if _names(e, name, World(timeline.replay()))}
        played = [e for e in played if place_of(e) in his or not place_of(e).engagement]
    numbers = [place_of(entry).round for entry in played]
    if not numbers or (number is not None and number not in numbers):
        raise Refusal.of(
            "no-round",
            name=name,
            number=1 if number is None else number,
            count=max(numbers, default=0),
        )
    number = numbers[-1] if number is None else number
    places = {place_of(entry) for entry in played if place_of(entry).round == number}
    first = next(entry for entry in played if place_of(entry) in places)
    entries = [e for e in whole.entries if e.position >= first.position and place_of(e) in places]
    return msgspec.structs.replace(whole, number=number, entries=entries)


def entered_name(timeline: Timeline, kind: str, name: str) -> str:
    """A thing's name as it was entered, even if all its events are undone. "fight" is any bout."""
    for one in bout_kinds() if kind == "fight" else (kind,):
        if (entered := first_name(timeline.log, f"{one}/{fold(name)}")) is not None:
            return entered
    if kind == "fight":
        return whole_bout(timeline, name).name
    return World(timeline.replay()).get(codec.aggregate_of(kind) or Aggregate, name).name


def entered_names(timeline: Timeline, kind: str, name: str) -> tuple[str, ...]:
    """With every other name that the thing has had."""
    entered = entered_name(timeline, kind, name)
    found = World(timeline.replay()).peek(f"{kind}/{fold(entered)}")
    return (found.name, *(old for _kind, old in found.renamings())) if found else (entered,)


def happenings_in(timeline: Timeline, round: Round) -> list[Happening]:
    """A round's events with their consequences: the wounds, the losses, the Morale."""
    steps = {(entry.move, entry.step) for entry in round.entries}
    engagements = {place_of(entry).engagement for entry in round.entries} | {0}

    def belongs(entry: Entry) -> bool:
        return (
            (entry.move, entry.step) in steps
            and place_of(entry).bout == round.bout.name
            and place_of(entry).engagement in engagements
        )

    return [
        Happening(happening.move, [entry for entry in happening.entries if belongs(entry)])
        for happening in timeline.happenings_of(round.entries)
    ]


def plan_round_undo(
    timeline: Timeline, round: Round, spell: Spelling, *, cascade: bool
) -> Reversal:
    """Void the moves of a round. A run that began earlier is cut short, and keeps its dice."""
    first, *others = timeline.happenings_of(round.entries)
    step = round.entries[0].step
    own = [entry for entry in first.entries if entry.stream == round.entries[0].stream]
    earlier = {entry.step for entry in own if is_play(entry) and entry.step < step}
    shorter = _cut_short(timeline, first, len(earlier), step, spell) if earlier else None
    if not cascade:
        goes_on = any(is_play(entry) and entry.step > round.entries[-1].step for entry in own)
        if any(isinstance(event, TurnEnded) for event in first.events) or (earlier and not shorter):
            raise Refusal.of(
                "round-in-operation", round=round.number, number=first.number, line=first.move.line
            )
        if goes_on:
            raise Refusal.of("later-rounds", round=round.number)
    liveness = Liveness.since(timeline.log, first.move.position[0])
    moves = [first.move, *(one.move for one in others)]
    plan = plan_voiding(timeline.log, liveness, moves, cascade=cascade)
    if shorter is None:
        return plan
    concerns = [number for number in plan.concerns if number != first.number]
    return Reversal(plan.voids, [], concerns, [shorter])


def _cut_short(
    timeline: Timeline, run: Happening, rounds: int, step: int, spell: Spelling
) -> Played[Any] | None:
    command = codec.command_in(run.move).cut_short(rounds)
    if command is None:
        return None
    kept = [entry.body for entry in run.entries if entry.step < step]
    played = play_move(
        command,
        timeline.replay(just_before(run.move.position)),
        b"",  # every die that it may keep is on record
        (timeline.log.head() + 1, run.move.position),
        spell(command),
        run.move.reroll,
        Precedent.of(run.events),
    )
    events = [event for event in played.world.events if not isinstance(event, FacesCarried)]
    return played if events == kept else None


def place_of(entry: Entry) -> Place:
    return entry.body.place_in_bout() if isinstance(entry.body, Event) else Place()


def is_play(entry: Entry) -> bool:
    return isinstance(entry.body, RoundPlay | Roll) and place_of(entry).round > 0


def _seen(world: World, kind: str, name: str) -> Aggregate | None:
    with suppress(NotKnown):
        return world.peek(f"{kind}/{fold(name)}") if codec.aggregate_of(kind) else None
    return None


def _fought(replay: Replay, world: World, name: str) -> list[tuple[int, Aggregate]]:
    """The bouts of whoever has this name, oldest first, each with which of his it is."""
    found = []
    for kind in {
        one.fighter for one in installed() if one.bout and _seen(world, one.fighter, name)
    }:
        history = replay.history(f"{kind}/{fold(name)}")
        last = {bout: entry.position for entry in history if (bout := place_of(entry).bout)}
        for number, (bout, position) in enumerate(last.items(), 1):
            streams = (f"{one.bout}/{fold(bout)}" for one in installed() if one.fighter == kind)
            found += [(position, number, state) for state in map(replay.load, streams) if state]
    return [(number, bout) for _position, number, bout in sorted(found, key=lambda one: one[:2])]


def _called(replay: Replay, world: World, bout: Aggregate) -> str:
    if world.viewer is None or _seen(world, bout.kind, bout.name):
        return bout.name
    return readers_of(replay, [world.viewer]).battle_name(bout.name)


def _known_bouts(replay: Replay, world: World) -> list[str]:
    def every(kind: str) -> list[Aggregate]:
        keys = (stream.partition("/")[2] for stream in replay.streams(kind))
        return [thing for key in keys if (thing := _seen(world, kind, key))]

    bouts = [bout for kind in bout_kinds() for bout in every(kind)]
    if world.viewer is not None:
        fighters = (thing for one in installed() if one.bout for thing in every(one.fighter))
        bouts += [bout for one in fighters for _n, bout in _fought(replay, world, one.name)]
    return list(dict.fromkeys(_called(replay, world, bout) for bout in bouts))


def _names(entry: Entry, name: str, world: World) -> bool:
    """Whether the event holds any name that this fighter has had."""
    found = (world.peek(f"{one.fighter}/{fold(name)}") for one in installed() if one.fighter)
    things = list(filter(None, found))
    keys = {fold(one.name) for one in things}
    keys |= {fold(old) for one in things for _kind, old in one.renamings()}
    values = msgspec.structs.astuple(entry.body)
    words = (word for value in values for word in (value if isinstance(value, tuple) else (value,)))
    return any(isinstance(word, str) and fold(word) in keys for word in words)
