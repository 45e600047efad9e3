"""Amending the past: the preview, and the operation that applies it."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from kronika.core import AnyEvent, BadInput, Refusal, Throw, World
from kronika.core.calendar import CALENDAR, Calendar
from kronika.core.corrections import Adjustment, Conflict
from kronika.core.dice import as_read
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.core.open_bouts import Register
from kronika.history.amend.plan import AmendmentPlan, Edit, Revision, plan_amendment
from kronika.history.differences import Difference, differences
from kronika.history.disclosures import Told, already_told
from kronika.history.undo import live_move
from kronika.journal.liveness import Liveness, number_of
from kronika.journal.log import Log
from kronika.journal.moves import Played
from kronika.journal.records import Operation
from kronika.journal.references import Reference, find_operation
from kronika.journal.replay import Moment, Progress, Replay
from kronika.journal.timeline import throws_in, with_events
from kronika.journal.writer import Remarks, Writer

_MOST_DROPPED_LISTED = 12


class Revised(msgspec.Struct, frozen=True):
    """One command, before and after. An inserted one has no old line, a removed one no new."""

    operation: int
    old_line: str | None
    new_line: str | None
    old_events: Sequence[AnyEvent]
    new_events: Sequence[AnyEvent]
    refusal: str | None  # why it no longer holds
    code_changed: bool  # today's code would change it even without the amendment
    turn: int  # in which it is played


class Kept(msgspec.Struct, frozen=True):
    """What an amendment that keeps later play books today."""

    turn: int  # of the corrected command
    replayed: bool  # whether `revised` takes the place of what was published
    adjustments: tuple[Adjustment, ...]
    conflicts: tuple[Conflict, ...]
    events: Sequence[AnyEvent]  # that are written today


class Amendment(msgspec.Struct, frozen=True):
    operation: int | None  # None for a preview
    target: int
    revised: tuple[Revised, ...]  # the edited command first
    differences: tuple[Difference, ...]  # in the present state
    told: tuple[Told, ...]
    needs_dice: bool = False  # a preview that stops at dice which play has yet to roll
    kept: Kept | None = None

    @property
    def dropped(self) -> tuple[Revised, ...]:
        """The later commands that no longer hold."""
        return tuple(one for one in self.revised if one.refusal is not None)


def amend(
    writer: Writer,
    secret: bytes,
    target: Operation,
    edit: Edit,
    remarks: Remarks | None,
    drop: bool,
    progress: Progress | None,
) -> Amendment:
    """With no `remarks` to write it under, a preview. Else call it inside a transaction."""
    log = writer.log
    edit = replace(edit, summary=_summary(target, edit))
    plan = plan_amendment(log, secret, target, edit, check_code=not remarks, progress=progress)
    future = _first_with_future_dice(World(writer.present()), plan)
    revised = tuple(map(_revised, plan.revisions))
    if not remarks and future is not None:
        # Which commands would go is told all the same, but not why: a reason may quote the dice.
        unseen = _("The reason may depend on dice that are not rolled yet.")
        lost = (replace(one, refusal=unseen) for one in revised[future:] if one.refusal is not None)
        return Amendment(None, target.number, (*revised[:future], *lost), (), (), needs_dice=True)
    changed = tuple(differences(plan.before, plan.after, plan.changed_streams))
    told = already_told(log, [revision.position for revision in plan.revisions])
    amendment = Amendment(None, target.number, revised, changed, told, kept=_kept(plan))
    if not remarks:
        return amendment
    if amendment.dropped and not drop:
        raise _would_drop(amendment.dropped, reasons=future is None)
    stored = [one for one in plan.revisions if one.on_record]
    played = [*(one.new for one in stored if one.new), *plan.keeping]
    voids = [one.old.move for one in stored if one.old]
    remarks = replace(remarks, line=edit.summary)
    written = writer.append("amend", remarks, played, voids, (), [target.number])
    return replace(amendment, operation=written.number)


def find_die(
    log: Log, reference: Reference, roller: str, face: int, among: Collection[int] | None = None
) -> int:
    """The number, within an operation, of the die that this roller threw as this face.

    `among` are the numbers of the only dice to look at.
    """
    operation = find_operation(log, reference)
    move = live_move(Liveness.of_revisions(log, log.head()), operation)
    throws = throws_in(next(with_events(log, [move])).events)
    dice = [(throw, one) for throw in throws for one in throw.faces]
    world = World(Replay(log, Moment(log.head())))
    # Equal faces of one throw are interchangeable, so the first stands for all.
    matches = {
        (throw.slot, throw.first): number
        for number, (throw, one) in reversed(list(enumerate(dice, 1)))
        if one == as_read(face, throw.sides) and (among is None or number in among)
        if fold(throw.roller) == fold(roller) or _threw(world, throw, roller)
    }
    if len(matches) == 1:
        return next(iter(matches.values()))
    hint = _(
        "`kronika log {number}` numbers its dice: use --die NUMBER=FACE.", number=operation.number
    )
    if matches:
        raise BadInput.of("ambiguous-die", hint, name=roller, face=face)
    raise Refusal.of("no-such-face", hint, name=roller, face=face)


def _threw(world: World, throw: Throw, name: str) -> bool:
    """By a name that he had before or since."""
    kind = throw.slot.actor.partition("/")[0]
    return len({world.home(f"{kind}/{fold(one)}") for one in (throw.roller, name)}) == 1


def _kept(plan: AmendmentPlan) -> Kept | None:
    if plan.booking is None:
        return None
    booked, events = plan.booking.command, plan.keeping[-1].world.events
    turn, replayed = booked.correction.turn, booked.correction.held_at is not None
    return Kept(turn, replayed, booked.adjustments, plan.booking.conflicts, events)


def _summary(target: Operation, edit: Edit) -> str:
    """The amendment in the command language, for the log."""
    words = [
        "amend",
        str(target.number),
        *(f"--die {die}={face}" for die, face in edit.dice.items()),
    ]
    words += [f"--{edit.insert}"] * bool(edit.insert) + ["--remove"] * edit.remove
    words += ["--keep-from", str(number_of(edit.keep_from))] if edit.keep_from else []
    words += ["--keep"] * edit.keep
    return " ".join(words + ["--", edit.line] * bool(edit.command))


def _revised(revision: Revision) -> Revised:
    old, new = revision.old, revision.new
    return Revised(
        number_of(revision.position),
        old.move.line if old else None,
        new.move.line if new else None,
        old.events if old else (),
        new.world.events if new else (),
        str(revision.refusal.cause) if revision.refusal else None,
        revision.code_changed,
        next(one.move.turn for one in (new, old) if one),
    )


def _first_with_future_dice(present: World, plan: AmendmentPlan) -> int | None:
    """Where a preview must stop, or it would show dice that ordinary play can still roll."""
    turn = present.get(Calendar, CALENDAR).turn
    rounds = {(one.slot.actor, one.slot.bout, one.slot.round) for one in plan.recorded}
    bouts = {(actor, bout) for actor, bout, _round in rounds if bout}

    def is_under_way(stream: str) -> bool:
        kind, _slash, key = stream.partition("/")
        return key in map(fold, present.get(Register, kind).open)

    def shows_future(played: Played[Any]) -> bool:
        if played.move.turn < turn or played.move.reroll:
            return False
        unseen = {
            (throw.slot.actor, throw.slot.bout)
            for throw in throws_in(played.world.events)
            if "rolled" in throw.sources
            and (throw.slot.actor, throw.slot.bout, throw.slot.round) not in rounds
        }
        return bool(unseen) and (not unseen <= bouts or any(map(is_under_way, played.move.writes)))

    revisions = enumerate(plan.revisions)
    return next((n for n, one in revisions if one.new and shows_future(one.new)), None)


def _would_drop(dropped: Sequence[Revised], *, reasons: bool) -> Refusal:
    lines = [
        f"  {one.operation}  {one.old_line}" + f": {one.refusal}" * reasons
        for one in dropped[:_MOST_DROPPED_LISTED]
    ]
    lines += ["  …"] * (len(dropped) > len(lines))
    return Refusal.of("would-drop", n=len(dropped), lines="\n".join(lines))
