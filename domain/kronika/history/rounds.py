"""Finding a fight, a battle or one round of it in the log, and taking that round back."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from kronika.core import Aggregate, Refusal, Source, World
from kronika.core.calendar import TurnEnded
from kronika.core.names import fold, suggestion
from kronika.core.ruleset import installed
from kronika.history.names import first_name
from kronika.history.undo import Reversal, plan_voiding
from kronika.journal import codec
from kronika.journal.liveness import Standing
from kronika.journal.moves import Played, play_move
from kronika.journal.records import Entry
from kronika.journal.timeline import Happening, Timeline, just_before, throws_in


def bout_kinds() -> list[str]:
    return [rule_set.bout for rule_set in installed() if rule_set.bout]


def _named_bout(source: Source, name: str) -> Aggregate | None:
    return next(filter(None, (source.load(f"{kind}/{fold(name)}") for kind in bout_kinds())), None)


def find_bout(source: Source, name: str) -> Aggregate:
    """A fight, clash or battle, open or ended."""
    if found := _named_bout(source, name):
        return found
    states = (source.load(stream) for kind in bout_kinds() for stream in source.streams(kind))
    raise Refusal.of(
        "unknown-bout", suggestion(name, [state.name for state in states if state]), name=name
    )


def latest_bout(timeline: Timeline, name: str) -> Aggregate:
    """Like `find_bout`, but a character's or an army's name means the last one that he was in."""
    replay = timeline.replay()
    if found := _named_bout(replay, name):
        return found
    history = [
        entry for kind in ("character", "army") for entry in replay.history(f"{kind}/{fold(name)}")
    ]
    for entry in sorted(history, key=lambda entry: entry.position, reverse=True):
        if bout := bout_of(entry):
            return find_bout(replay, bout)
    return find_bout(replay, name)


def bout_of(entry: Entry) -> str:
    """The fight, clash or battle that an event belongs to, if any."""
    names = (getattr(entry.body, field, None) for field in (*bout_kinds(), "bout"))
    return next((name for name in names if isinstance(name, str) and name), "")


def entered_name(timeline: Timeline, kind: str, name: str) -> str:
    """A thing's name as it was entered, even if all its events are undone. "fight" is any bout."""
    for one in bout_kinds() if kind == "fight" else (kind,):
        if (entered := first_name(timeline.log, f"{one}/{fold(name)}")) is not None:
            return entered
    if kind == "fight":
        return latest_bout(timeline, name).name
    return World(timeline.replay()).get(codec.aggregate_of(kind) or Aggregate, name).name


class Round(msgspec.Struct, frozen=True):
    bout: Aggregate
    number: int | None  # None for the whole of it
    entries: Sequence[Entry]  # of the bout's own stream


def find_round(timeline: Timeline, name: str, number: int | None) -> Round:
    """A round by its number, by default the latest. A fighter's name picks his engagement."""
    bout = latest_bout(timeline, name)
    history = timeline.replay().history(bout.stream(bout.name))
    played = [entry for entry in history if _is_play(entry)]
    if fold(name) != fold(bout.name):
        his = {_place(entry) for entry in played if _names(entry, name)}
        played = [entry for entry in played if _place(entry) in his or not _place(entry)[0]]
    numbers = [_place(entry)[1] for entry in played]
    if not numbers or (number is not None and number not in numbers):
        raise Refusal.of(
            "no-round",
            name=name,
            number=1 if number is None else number,
            count=max(numbers, default=0),
        )
    number = numbers[-1] if number is None else number
    places = {_place(entry) for entry in played if _place(entry)[1] == number}
    first = next(entry for entry in played if _place(entry) in places)
    same_move = [entry for entry in history if entry.position >= first.position]
    return Round(bout, number, [entry for entry in same_move if _place(entry) in places])


def whole_bout(timeline: Timeline, name: str) -> Round:
    bout = latest_bout(timeline, name)
    return Round(bout, None, timeline.replay().history(bout.stream(bout.name)))


def happenings_in(timeline: Timeline, round: Round) -> list[Happening]:
    """A round's events with their consequences: the wounds, the losses, the Morale."""
    steps = {(entry.move, entry.step) for entry in round.entries}
    engagements = {_place(entry)[0] for entry in round.entries} | {0}

    def belongs(entry: Entry) -> bool:
        return (
            (entry.move, entry.step) in steps
            and bout_of(entry) == round.bout.name
            and _place(entry)[0] in engagements
        )

    return [
        Happening(happening.move, [entry for entry in happening.entries if belongs(entry)])
        for happening in timeline.happenings_of(round.entries)
    ]


def plan_round_undo(timeline: Timeline, round: Round, *, cascade: bool) -> Reversal:
    """Void the moves of a round. A run that began earlier is cut short, and keeps its dice."""
    first, *others = timeline.happenings_of(round.entries)
    step = round.entries[0].step
    own = [entry for entry in first.entries if entry.stream == round.entries[0].stream]
    earlier = {entry.step for entry in own if _is_play(entry) and entry.step < step}
    shorter = _cut_short(timeline, first, len(earlier), step) if earlier else None
    if not cascade:
        goes_on = any(_is_play(entry) and entry.step > round.entries[-1].step for entry in own)
        if any(isinstance(event, TurnEnded) for event in first.events) or (earlier and not shorter):
            raise Refusal.of(
                "round-in-operation", round=round.number, number=first.number, line=first.move.line
            )
        if goes_on:
            raise Refusal.of("later-rounds", round=round.number)
    standing = Standing.since(timeline.log, first.move.position[0])
    moves = [first.move, *(one.move for one in others)]
    plan = plan_voiding(timeline.log, standing, moves, cascade=cascade)
    if shorter is None:
        return plan
    concerns = [number for number in plan.concerns if number != first.number]
    return Reversal(plan.voids, [], concerns, [shorter])


def _cut_short(timeline: Timeline, run: Happening, rounds: int, step: int) -> Played[Any] | None:
    command = codec.command_in(run.move).cut_short(rounds)
    if command is None:
        return None
    kept = [entry.body for entry in run.entries if entry.step < step]
    played = play_move(
        command,
        timeline.replay(just_before(run.move.position)),
        b"",  # every die that it may keep is on record
        (timeline.log.head() + 1, run.move.position),
        _limited(run.move.line, rounds),
        run.move.reroll,
        throws_in(run.events),
    )
    return played if played.world.events == kept else None


def _limited(line: str, rounds: int) -> str:
    """The line that would have played only so many rounds."""
    return re.sub(r" --rounds[ =]\S+", "", line) + f" --rounds {rounds}" if line else ""


def _place(entry: Entry) -> tuple[int, int]:
    """The engagement, where a fight has them, and the round."""
    return getattr(entry.body, "engagement", 0), getattr(entry.body, "round", 0)


def _is_play(entry: Entry) -> bool:
    """Whether the event is part of a round, and no arrangement made between two."""
    return _place(entry)[1] > 0 and (hasattr(entry.body, "throw") or "round-" in entry.body.topic)


def _names(entry: Entry, name: str) -> bool:
    values = msgspec.structs.astuple(entry.body)
    words = (word for value in values for word in (value if isinstance(value, tuple) else (value,)))
    return any(isinstance(word, str) and fold(word) == fold(name) for word in words)
