"""What an undo, a redo or an amendment did, for people."""

from collections.abc import Iterator

from kronika.core.i18n import N_, _
from kronika.history.amend.amendment import Revised
from kronika.journal.log import Log
from kronika_projections.corrections.account import Account
from kronika_projections.corrections.impact import changes_by_turn
from kronika_projections.corrections.turnabouts import tell_turnabout, turnabouts
from kronika_projections.document import Block, Heading, Line, OperationLink, Span, Tone
from kronika_projections.narration.revisions import key_to_signs, retold
from kronika_projections.views.differences import difference_blocks
from kronika_projections.views.entries import title_of
from kronika_projections.views.kept import kept_blocks


def account_blocks(
    account: Account, log: Log, *, whole: bool = False, preview: bool = False
) -> Iterator[Block]:
    amended, kept = account.operation.kind == "amend", account.kept
    if kept:
        stood = N_("Play was decided again up to a point, and all after it stands.")
        yield Line(_(stood if kept.replayed else N_("All later play stands.")), "strong")
    on_record = amended and (not kept or kept.replayed)
    if on_record and (turned := list(turnabouts(changes_by_turn(account.revised)))):
        yield Heading(_("Winners, owners and fates that change"))
        yield from map(tell_turnabout, turned)
    yield from kept_blocks(kept, log) if kept else ()
    if amended:
        yield Heading(_("Entry by entry"))
        yield key_to_signs()
    for one in account.revised:
        yield from _changed(one, amended=amended, preview=preview)
    if account.differences:
        yield Heading(_("Just before it, and just after"))
        yield from difference_blocks(account.differences, log, whole=whole)


def _changed(one: Revised, *, amended: bool, preview: bool) -> Iterator[Line]:
    tone: Tone
    if preview:
        verb = _("Would be undone") if one.new_line is None else _("Would change")
        verb, tone = _("Would come back") if one.old_line is None else verb, "strong"
    elif one.new_line is None:
        verb, tone = _("Taken out") if amended else _("Undone"), "warning"
    elif one.old_line is None:
        verb, tone = _("Added") if amended else _("Restored"), "good"
    else:
        verb, tone = _("Changed"), "strong"
    link = OperationLink(_("operation {number}", number=one.operation), "muted", one.operation)
    title = title_of(one.new_events or one.old_events)
    yield Line([Span(f"{verb}, ", tone), link, Span(f": {title}")])
    if amended or (one.old_events and one.new_events):
        yield from retold(one.old_events, one.new_events, details=False)
