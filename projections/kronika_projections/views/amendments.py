"""An amendment or its preview, for people."""

from collections.abc import Iterable, Iterator, Sequence

from kronika.core.i18n import N_, _, ngettext, on_page
from kronika.history.amend.amendment import Amendment, Revised
from kronika.journal.log import Log
from kronika.rulesets.realm.battles.events import RoundFought
from kronika.rulesets.realm.kingdoms.events import TreasuryChanged
from kronika.rulesets.realm.kingdoms.state import Note
from kronika.rulesets.realm.orders.events import OrdersEvent
from kronika_projections.corrections.impact import Impact, Review, Treasury
from kronika_projections.corrections.turnabouts import tell_turnabout
from kronika_projections.document import Block, Heading, Line, Span
from kronika_projections.narration.realm.kingdoms import tell_note
from kronika_projections.narration.revisions import key_to_signs, name_turns, retold
from kronika_projections.narration.sentences import tell
from kronika_projections.views.differences import difference_blocks, difference_lines
from kronika_projections.views.entries import called
from kronika_projections.views.kept import conflict_lines, kept_blocks
from kronika_projections.views.presenters import unrolled_dice
from kronika_projections.views.undo import told_warnings

_MOST_COMMANDS_RETOLD = 6
_MOST_LINES = 20
_MOST_NOTES = 8


def amendment_blocks(review: Review, log: Log, *, details: bool = False) -> Iterator[Block]:
    """First what matters, then each command retold. The log gives names as they were entered."""
    amendment = review.amendment
    yield from _what_matters(amendment, review.impact, log, details)
    if amendment.kept:
        yield from kept_blocks(amendment.kept, log)
    if review.with_keep:
        yield from _with_keep(review.with_keep, log)
    yield Heading(_("Entry by entry"))
    yield from [key_to_signs()] * on_page()
    yield from _retold_commands(amendment, details)
    if by_code := [str(one.operation) for one in amendment.revised if one.code_changed]:
        yield Heading(_("Changed by newer code, apart from this amendment"))
        yield Line(
            _("Operations {numbers}. `audit` shows how.", numbers=", ".join(by_code)), "warning"
        )
    if amendment.needs_dice:
        yield unrolled_dice()
    elif amendment.differences:
        yield Heading(_("The present, before and after"))
        yield from difference_blocks(amendment.differences, log, whole=details)
    else:
        yield from (Line(), Line(_("The present state stays as it is.")))
    yield Line()
    if amendment.operation is not None:
        done = N_("Amended, as operation {number}. `undo` restores the original.")
        yield Line(_(done, number=amendment.operation), "good")


def _what_matters(amendment: Amendment, impact: Impact, log: Log, details: bool) -> Iterator[Block]:
    """No outcome is ever cut short, however many there are."""
    if impact.turnabouts:
        yield Heading(_("Winners, owners and fates that change"))
        yield from map(tell_turnabout, impact.turnabouts)
    elif not impact.today and not amendment.needs_dice:
        yield Line(_("No winner, owner or fate changes."), "good")
    sections: dict[str, Iterable[Block]] = {
        _("Owners and fates today"): difference_blocks(impact.today, log, whole=True)
        if impact.today
        else (),
        _("Armies that attack another enemy"): _retargeted(amendment),
        _("Players' orders that would now fail"): map(_failure, impact.failing_orders),
        _("No longer possible"): (line for one in amendment.dropped for line in _dropped(one)),
        _("Treasuries today"): map(_treasury, impact.treasuries),
        _("Who has been told"): _told(amendment, impact),
        _("Your notes that may no longer be true"): _notes(impact.notes, details),
    }
    for title, blocks in sections.items():
        if body := list(blocks):
            yield Heading(title)
            yield from body


def _with_keep(review: Review, log: Log) -> Iterator[Block]:
    amendment, impact = review.amendment, review.impact
    yield Heading(_("If later play stood instead") if on_page() else _("With --keep instead"))
    yield Line(_("Later play would stand as it was reported, and the difference be booked today."))
    yield from (Line(tell_turnabout(one).text, indent=1) for one in impact.turnabouts)
    yield from map(_treasury, impact.treasuries)
    rest = [one for one in amendment.differences if one.field != "treasury"]
    yield from (Line(line.text, indent=1) for line in difference_lines(rest, log))
    if not amendment.differences:
        yield Line(_("The present state stays as it is."), indent=1)
    if amendment.kept:
        conflicts = amendment.kept.conflicts
        yield from [Line(_("Where later play wins") + ":")] * bool(conflicts)
        yield from (line for one in conflicts for line in conflict_lines(one, log))
    if not on_page():
        yield Line(
            _("To play one turn again and keep those after it, use --keep-from turn:N."), "muted"
        )


def _retargeted(amendment: Amendment) -> Iterator[Line]:
    """In rounds that were played one by one after the corrected command, and so were read out."""
    for one in amendment.revised[1:]:
        old, new = (
            [event for event in events if isinstance(event, RoundFought)]
            for events in (one.old_events, one.new_events)
        )
        if len(old) == len(new) == 1:
            targets = {deed.army: deed.target for deed in old[0].deeds}
            for deed in new[0].deeds:
                if (was := targets.get(deed.army, deed.target)) != deed.target:
                    title = _("Round {round}", round=new[0].round)
                    yield Line(f"{title}, {deed.army}: {was} → {deed.target}", "warning", 1)


def _failure(event: OrdersEvent) -> Line:
    turn = Span(_("Turn {turn}", turn=event.turn) + ". ", "strong")
    return Line([turn, *tell(event).spans()], indent=1)


def _dropped(one: Revised) -> list[Line]:
    what = called(one.old_events, one.old_line)
    return [Line(f"{one.operation}  {what}", "bad", 1), Line(one.refusal or "", indent=2)]


def _treasury(one: Treasury) -> Line:
    change = f"{one.before} → {one.after} BP ({one.after - one.before:+})"
    return Line(f"{one.kingdom}: {change}", "bad" if one.after < 0 else "plain", 1)


def _told(amendment: Amendment, impact: Impact) -> Iterator[Block]:
    yield from told_warnings(amendment.told)
    if impact.misinformed:
        who = ", ".join(
            f"{one.kingdom or _('everyone')} ({name_turns(one.turns)})"
            for one in impact.misinformed
        )
        yield Line(_("It changes what was read by: {who}.", who=who), "strong")
    if impact.misinformed or amendment.kept:
        yield Line(
            _("Each kingdom that it concerns gets a notice in its next report, with your reason.")
        )
    elif any(one.what == "report" for one in amendment.told):
        yield Line(_("It changes nothing that those reports told."))


def _notes(notes: Sequence[Note], details: bool) -> Iterator[Line]:
    shown = notes if details else notes[:_MOST_NOTES]
    for note in shown:
        turn = Span(_("Turn {turn}", turn=note.turn) + ". ", "strong")
        yield Line([turn, Span(tell_note(note.audience, note.kingdom, note.text))], indent=1)
    if more := len(notes) - len(shown):
        yield Line(_("… and {count} more.", count=more), "muted", 1)


def _retold_commands(amendment: Amendment, details: bool) -> Iterator[Block]:
    """Those in which only payments differ give way to the rest."""
    kept = [one for one in amendment.revised if one.refusal is None]
    later = [one for one in kept[1:] if one.old_events != one.new_events]
    shown = length = 0
    for one in [*kept[:1], *(later if details else filter(_is_more_than_payments, later))]:
        # In a terminal, too much of this would scroll what matters out of sight.
        if not details and shown > 1 and (shown == _MOST_COMMANDS_RETOLD or length > _MOST_LINES):
            break
        lines = retold(one.old_events, one.new_events, details=details)
        if lines or not shown:
            yield Heading(_title(one), 2)
            yield from lines
            shown, length = shown + 1, length + len(lines)
    if not details and (hidden := len(kept[:1]) + len(later) - shown):
        more = ngettext(
            "… and {n} more command changes; -v shows it.",
            "… and {n} more commands change; -v shows them.",
            hidden,
        )
        whole = _("… and {count} more. Tick “Show every change in full” for all.", count=hidden)
        yield Line(whole if on_page() else more, "muted")


def _is_more_than_payments(one: Revised) -> bool:
    old, new = (
        [event for event in events if not isinstance(event, TreasuryChanged)]
        for events in (one.old_events, one.new_events)
    )
    return old != new


def _title(one: Revised) -> str:
    if one.new_line is None:
        old = called(one.old_events, one.old_line)
        return _("Removed, {number}: {line}", number=one.operation, line=old)
    new = called(one.new_events, one.new_line)
    return _("Inserted: {line}", line=new) if one.old_line is None else f"{one.operation}  {new}"
