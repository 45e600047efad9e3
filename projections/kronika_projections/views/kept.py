"""What a kept amendment books today, and where later play contradicts it."""

from collections.abc import Iterator

from kronika.core import Payment
from kronika.core.corrections import Conflict, kind_named
from kronika.core.i18n import N_, _, ngettext, on_page
from kronika.history.amend.amendment import Kept
from kronika.history.names import brief, thing_name
from kronika.journal.log import Log
from kronika.journal.replay import Moment
from kronika.journal.timeline import Timeline
from kronika_projections.document import Block, Heading, Line, Span
from kronika_projections.narration.sentences import tell
from kronika_projections.views.entries import operation_title
from kronika_projections.views.field_names import field_name, field_names

_CONFLICTS = {
    "used": N_("{thing} stays as it was played, since later play used it."),
    "overwritten": N_("{thing}: later play has settled this otherwise ({field})."),
    "impossible": N_("This could not have been done, and stands all the same."),
    "failed": N_("This order cannot be carried out, so nothing comes of it."),
}


def kept_blocks(kept: Kept, log: Log) -> Iterator[Block]:
    if entries := [event for event in kept.events if isinstance(event, Payment)]:
        yield Heading(_("Booked today"))
        yield from (Line(tell(entry).spans(), indent=1) for entry in entries)
    if kept.conflicts:
        yield Heading(_("Where later play wins"))
        for conflict in kept.conflicts:
            yield from conflict_lines(conflict, log)


def conflict_lines(conflict: Conflict, log: Log) -> Iterator[Line]:
    turn = Span(_("Turn {turn}", turn=conflict.turn) + ". ", "strong")
    yield Line([turn, Span(_later_play(conflict, log))], indent=1)
    thing = thing_name(log, conflict.kind, conflict.name) if conflict.kind else ""
    text = _(_CONFLICTS[conflict.what], thing=thing[:1].upper() + thing[1:], field=_field(conflict))
    told = [text, conflict.reason]
    if conflict.count > 1 and conflict.what == "impossible":
        told.append(
            ngettext("So does {n} more like it.", "So do {n} more like it.", conflict.count - 1)
        )
    if conflict.worth:
        worth = N_("Had the correction won: {kingdom}, {amount} BP.")
        told.append(_(worth, kingdom=conflict.payer, amount=f"{conflict.worth:+}"))
    yield Line(" ".join(filter(None, told)), "warning", 2)


def _later_play(conflict: Conflict, log: Log) -> str:
    if on_page():
        timeline = Timeline(log, Moment(log.head()))
        return operation_title(timeline, log.operation(conflict.operation))
    return f"{conflict.operation}  {brief(conflict.line)}"


def _field(conflict: Conflict) -> str:
    if not conflict.field:
        return ""
    label = dict(kind_named(conflict.kind).labels).get(conflict.field)
    return _(label) if label else field_name(conflict.field, field_names()) or conflict.field
