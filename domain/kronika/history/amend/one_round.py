"""Correcting one round by its number, though its command may have played many."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from kronika.core import BadInput, Command, Refusal, Roll, World
from kronika.core.names import fold
from kronika.history.amend.plan import Edit
from kronika.history.rounds import Spelling, find_round, is_play, place_of
from kronika.history.undo import live_move
from kronika.journal import codec
from kronika.journal.moves import play_move
from kronika.journal.precedent import Precedent
from kronika.journal.references import Reference, find_operation
from kronika.journal.timeline import Happening, Timeline, just_before, with_events


class PlayedRound(NamedTuple):
    happening: Happening  # the whole command that played it
    bout: str
    number: int
    dice: Sequence[int]  # its dice, as the command's are numbered


def played_round(timeline: Timeline, where: Reference, number: int, name: str = "") -> PlayedRound:
    """`where` is an operation, or else a bout or a fighter. `name` picks among an operation's."""
    try:
        operation = find_operation(timeline.log, where)
    except Refusal:
        if name or str(where).isdecimal() or ":" in str(where):
            raise
        found = find_round(timeline, str(where), number)
        first, *others = timeline.happenings_of([e for e in found.entries if is_play(e)])
        if others:
            numbers = ", ".join(str(one.number) for one in (first, *others))
            raise Refusal.of("round-in-several", round=number, numbers=numbers) from None
        return _within(first, found.bout.name, number)
    [happening] = with_events(timeline.log, [live_move(timeline.liveness, operation)])
    bouts = list(rounds_in(happening))
    if name:
        bouts = [bout for bout in bouts if _is_meant(timeline, happening, bout, name)]
    if len(bouts) > 1:
        raise Refusal.of("which-bout", number=happening.number, names=", ".join(bouts))
    if not bouts or number not in rounds_in(happening)[bouts[0]]:
        played = "; ".join(f"{b}: {n[0]}–{n[-1]}" for b, n in rounds_in(happening).items())
        raise Refusal.of("round-elsewhere", number=happening.number, played=played or "-")
    return _within(happening, bouts[0], number)


def rounds_in(happening: Happening) -> dict[str, list[int]]:
    """The rounds that a command played, by bout."""
    found: dict[str, list[int]] = {}
    for bout, number in dict.fromkeys(place_of(e)[:2] for e in happening.entries if is_play(e)):
        found.setdefault(bout or "", []).append(number)
    return found


def round_edit(timeline: Timeline, round: PlayedRound, edit: Edit, spell: Spelling) -> Edit:
    """The edit of the whole command that makes this edit of one of its rounds."""
    if edit.insert or edit.remove or not (edit.command or edit.dice):
        raise BadInput.of("round-amendment")
    if strays := [die for die in edit.dice if die not in round.dice]:
        raise Refusal.of("die-elsewhere", die=strays[0], number=round.happening.number)
    move = round.happening.move
    if edit.command is None:
        return edit
    whole = codec.command_in(move).with_round(
        round.bout, round.number, codec.validated(edit.command)
    )
    if whole is None:
        if type(edit.command) is not type(codec.command_in(move)):
            raise Refusal.of("round-takes-no-orders", number=round.happening.number)
        return edit
    _check_heeded(timeline, round, whole)
    return replace(edit, command=whole, line=spell(whole), retyped=round.dice)


def _check_heeded(timeline: Timeline, round: PlayedRound, whole: Command[Any]) -> None:
    """Orders that no longer fit would lapse later on. Now they are a mistake to be told of."""
    move, precedent = round.happening.move, Precedent.of(round.happening.events)
    past = timeline.replay(just_before(move.position))
    unheeded = play_move(whole, past, b"", move.id, "", move.reroll, precedent).world.unheeded
    if error := unheeded.get((round.bout, round.number)):
        raise error


def _within(happening: Happening, bout: str, number: int) -> PlayedRound:
    rolls = (event for event in happening.events if isinstance(event, Roll))
    places = [e.place_in_bout()[:2] for e in rolls if (throw := e.thrown()) for _die in throw.faces]
    dice = [die for die, place in enumerate(places, 1) if place == (bout, number)]
    return PlayedRound(happening, bout, number, dice)


def _is_meant(timeline: Timeline, happening: Happening, bout: str, name: str) -> bool:
    home = World(timeline.replay()).home
    theirs = {entry.stream for entry in happening.entries if place_of(entry).bout == bout}
    rolls = (e for e in happening.events if isinstance(e, Roll) and e.in_bout() == bout)
    theirs |= {throw.slot.actor for event in rolls if (throw := event.thrown())}
    return any(home(f"{stream.partition('/')[0]}/{fold(name)}") == stream for stream in theirs)
