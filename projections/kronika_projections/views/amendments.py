"""An amendment or its preview, for people."""

from collections.abc import Iterator

from kronika.core.i18n import N_, _, ngettext
from kronika.history.amend.amendment import Amendment, Revised
from kronika.journal.log import Log
from kronika.rulesets.realm.orders.events import OrderFailed
from kronika_projections.document import Block, Heading, Line, Span
from kronika_projections.narration.revisions import retold
from kronika_projections.narration.sentences import tell
from kronika_projections.views.differences import difference_blocks
from kronika_projections.views.kept import kept_blocks
from kronika_projections.views.presenters import unrolled_dice
from kronika_projections.views.undo import told_warnings

_MOST_COMMANDS_RETOLD = 6


def _retold_commands(amendment: Amendment, details: bool) -> Iterator[Block]:
    kept = [one for one in amendment.revised if one.refusal is None]
    kept = kept[:1] + [one for one in kept[1:] if one.old_events != one.new_events]
    shown = 0
    for one in kept:
        if shown == _MOST_COMMANDS_RETOLD and not details:
            break
        lines = retold(one.old_events, one.new_events, details=details)
        if lines or not shown:
            yield Heading(_title(one), 2)
            yield from lines
            shown += 1
    if not details and (hidden := len(kept) - shown):
        more = ngettext(
            "… and {n} more command changes; -v shows it.",
            "… and {n} more commands change; -v shows them.",
            hidden,
        )
        yield Line(more, "muted")


def _failing_orders(amendment: Amendment) -> Iterator[Line]:
    """A player's order fails within its turn's end, so no command is dropped for it."""
    for one in amendment.revised:
        failed = {(e.kingdom, e.text) for e in one.old_events if isinstance(e, OrderFailed)}
        for event in one.new_events:
            if isinstance(event, OrderFailed) and (event.kingdom, event.text) not in failed:
                turn = Span(_("Turn {turn}", turn=event.turn) + ". ", "strong")
                yield Line([turn, *tell(event).spans()], indent=1)


def amendment_blocks(amendment: Amendment, log: Log, *, details: bool = False) -> Iterator[Block]:
    """The log gives the names of what differs, as they were entered."""
    yield from _retold_commands(amendment, details)
    if failing := list(_failing_orders(amendment)):
        yield Heading(_("Players' orders that would now fail"))
        yield from failing
    if amendment.dropped:
        yield Heading(_("No longer possible"))
        for one in amendment.dropped:
            yield Line(f"{one.operation}  {one.old_line}", "bad", 1)
            yield Line(one.refusal or "", indent=2)
    if by_code := [str(one.operation) for one in amendment.revised if one.code_changed]:
        yield Heading(_("Changed by newer code, apart from this amendment"))
        yield Line(
            _("Operations {numbers}: `audit` shows how.", numbers=", ".join(by_code)), "warning"
        )
    if amendment.kept:
        yield from kept_blocks(amendment.kept, log)
    if amendment.needs_dice:
        yield unrolled_dice()
    elif amendment.differences:
        yield Heading(_("The present, before and after"))
        yield from difference_blocks(amendment.differences, log)
    else:
        yield from (Line(), Line(_("The present state stays as it is.")))
    yield Line()
    yield from told_warnings(amendment.told)
    if amendment.operation is not None:
        done = N_("Amended, as operation {number}. `undo` restores the original.")
        yield Line(_(done, number=amendment.operation), "good")


def _title(one: Revised) -> str:
    if one.old_line is None:
        return _("Inserted: {line}", line=one.new_line)
    if one.new_line is None:
        return _("Removed, {number}: {line}", number=one.operation, line=one.old_line)
    return f"{one.operation}  {one.new_line}"
