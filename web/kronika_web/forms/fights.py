"""What the forms of all boards share: playing several commands, picked sides, a corrected die."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from kronika.core import AnyEvent, BadInput, Command, KronikaError, World, check_range
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.notation import number
from kronika.history.amend.amendment import Amendment, Revised
from kronika.history.undo import live_move
from kronika.journal import codec
from kronika.journal.references import find_operation
from kronika.journal.timeline import just_before
from kronika.rulesets.characters.commands.creation import AddCharacter
from kronika.rulesets.characters.ranges import characters_named
from kronika.rulesets.monastyr.commands.answers import AnswerFence, AnswerResult
from kronika.rulesets.monastyr.commands.rounds import PlayFenceRound, RoundResult
from kronika.rulesets.monastyr.engine.declarations import by_character
from kronika.rulesets.realm.battles.events import RoundFought
from kronika_projections.corrections.impact import changes_by_turn
from kronika_projections.corrections.turnabouts import tell_turnabout, turnabouts
from kronika_projections.document import Block, Line
from kronika_projections.narration.revisions import key_to_signs, retold
from kronika_projections.narration.sentences import narrate
from kronika_projections.views.presenters import present
from kronika_web.forms.command_form import FORMS, CommandForm, Submission

# It sees each of its commands played before it gives the next. A line is told as it is.
Reader = Callable[[Submission], Iterable[Command[Any] | Line]]
Preview = Callable[[Submission], Iterable[Block]]
R = TypeVar("R", bound=Reader)

_CONTROLS = {"target": "on", "targets": "on", "traits": "with", "choice": "action"}


def plays(name: str, preview: Preview | None = None) -> Callable[[R], R]:
    """Make a form of a reader. All of its commands are written, or none."""

    def register(read: R) -> R:
        def form(sent: Submission) -> Iterable[Block]:
            try:
                return list(preview(sent)) if preview and sent.previewing else _play(sent, read)
            except KronikaError as error:
                error.field = _control_at_fault(sent, error.field)
                raise

        FORMS[name] = form
        return read

    return register


def _play(sent: Submission, read: Reader) -> list[Block]:
    campaign, blocks = sent.campaign, list[Block]()
    with campaign.rehearsal() if sent.previewing else campaign.batch():
        for command in read(sent):
            if isinstance(command, Line):
                blocks.append(command)
                continue
            why, line = getattr(command, "why", "") or sent.why(), sent.language.spell(command)
            outcome: Any = campaign.do(command, why=why, line=line)
            if isinstance(outcome.result, RoundResult | AnswerResult):
                outcome = replace(outcome, result=None)  # the board shows what waits
            blocks += present(outcome)
    return blocks


def _control_at_fault(sent: Submission, field: str) -> str:
    """Whatever a fighter's other controls do not say was typed among his dice."""
    who, colon, own = field.rpartition(":")
    named = who + colon + _CONTROLS.get(own, own)
    controls = (named, f"{who}:dice", f"{who}:successes", f"{who}:endurance", f"{who}:shot")
    return next(filter(sent.text, controls), named)


def ticked(sent: Submission, control: str) -> tuple[str, ...]:
    """At least one name."""
    if not (names := sent.texts(control)):
        raise BadInput.of("nobody-ticked")
    return tuple(names)


def sides(sent: Submission) -> tuple[list[str], list[str]]:
    """The rows that were put on each side."""
    rows = sent.fighters()
    first, second = ([row for row in rows if sent.text(f"{row}:side") == n] for n in "12")
    if not first or not second:
        raise BadInput.of("side-unpicked")
    return first, second


def members(sent: Submission, rows: Iterable[str]) -> Mapping[str, list[str]]:
    """The characters of each row. Of a mob, only as many as were asked for."""
    world, found = sent.campaign.world(), {}
    for row in rows:
        names = [who.name for who in characters_named(world, [row])]
        with at_fault(f"{row}:count"):
            if (size := sent.number(f"{row}:count")) is not None:
                del names[check_range(row, size, 1, len(names)) :]
        found[row] = names
    return found


@plays("fight add")
def _add_fighters(sent: Submission) -> Iterator[AddCharacter]:
    command = CommandForm(AddCharacter).bind(AddCharacter, sent)
    minor = sent.text("kind") == "minor" or None
    statistics = replace(
        command.statistics, player=sent.text("kind") == "player" or None, minor=minor
    )
    yield replace(
        command, statistics=statistics, count=None if command.count == 1 else command.count
    )


def _called_otherwise(sent: Submission, counts: Mapping[str, int]) -> Command[Any]:
    """The round as it stands, with these fighters' counts."""
    timeline = sent.campaign.timeline()
    move = live_move(timeline.liveness, find_operation(timeline.log, sent.text("operation")))
    round = codec.command_in(move)
    if not isinstance(round, PlayFenceRound):
        raise BadInput.of("no-count-called")
    orders = by_character(World(timeline.replay(just_before(move.position))), round.orders).values()
    changed = (replace(one, successes=counts.get(one.name, one.successes)) for one in orders)
    return replace(round, orders=tuple(changed))


def _correct(sent: Submission) -> list[Block]:
    """Change the faces that differ from those on record, and tell what goes otherwise."""
    shown = dict(sent.numbers("was"))
    faces = {number(die): face for die, face in sent.numbers("die") if face != shown.get(die)}
    called = {key[:-1]: n for key, n in sent.numbers("called") if n != shown.get(key)}
    if not faces and not called:
        return []
    command = _called_otherwise(sent, called) if called else None
    amend = partial(
        sent.campaign.amend,
        sent.text("operation"),
        command,
        line=sent.language.spell(command) if command else "",
        dice=faces,
        drop=True,
        spell=sent.language.spell,
    )
    if sent.previewing:
        return list(_told(amend(apply=False), sent))
    with sent.campaign.batch():
        amendment = amend(apply=True)
        if "drop" not in sent.fields and any(_upsets(one, sent) for one in amendment.revised[1:]):
            raise BadInput.of("rounds-lost")
    return list(_told(amendment, sent))


def _is_spare_answer(one: Revised, sent: Submission) -> bool:
    """An answer to a question that the corrected round no longer asks."""
    if one.refusal is None:
        return False
    return isinstance(
        codec.command_in(sent.campaign.log.operation(one.operation).moves[0]), AnswerFence
    )


def _upsets(one: Revised, sent: Submission) -> bool:
    """Whether later play comes out otherwise, apart from the HP that each army has left."""
    if one.refusal is not None:
        return not _is_spare_answer(one, sent)
    old, new = (list(narrate(map(_without_hp, side))) for side in (one.old_events, one.new_events))
    return old != new


def _without_hp(event: AnyEvent) -> AnyEvent:
    if not isinstance(event, RoundFought):
        return event
    return replace(event, deeds=tuple(replace(deed, hp=0) for deed in event.deeds))


def _told(amendment: Amendment, sent: Submission) -> Iterator[Block]:
    """The corrected round, and then later play under a warning."""
    lines, warned = list[Block](), False
    for index, one in enumerate(amendment.revised):
        if index and not warned and (warned := _upsets(one, sent)):
            lines.append(Line(_("Later play goes otherwise too:"), "warning"))
        lines += retold(one.old_events, one.new_events, details=False)
        if _is_spare_answer(one, sent):
            lines.append(Line(_("That answer is no longer needed, so it is dropped.")))
        elif one.refusal is not None:
            lines.append(Line(_("No longer possible") + f": {one.refusal}", "warning"))
    yield from map(tell_turnabout, turnabouts(changes_by_turn(amendment.revised)))
    yield from [*lines, key_to_signs()] if lines else ()
    if amendment.needs_dice:
        yield Line(_("The rest depends on dice that are not rolled yet."), "muted")
    elif not lines:
        yield Line(_("With this face, everything goes as it did."))


FORMS["fight correct"] = _correct
