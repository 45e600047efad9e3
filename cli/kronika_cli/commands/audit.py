"""`audit`: today's rules against the record, and every intervention."""

from kronika.core.i18n import _
from kronika.history.audit import audit
from kronika.journal.references import turn_not_played
from kronika.journal.replay import END_OF_TIME
from kronika_cli.handlers import HISTORY, Call, Reply, task
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.declarations import option
from kronika_cli.parsing.options import PAST
from kronika_cli.session import fields_of
from kronika_projections.views.audit import audit_blocks


@task("audit", "", "--turn 3", panel=HISTORY, takes=PAST)
def audit_(call: Call, turn: int | None = option("Only this turn.")) -> Reply:
    """Run today's rules over the recorded dice, and list every intervention.

    It changes nothing. `amend OP` with no command plays one operation again with this version of
    Kronika.
    """
    timeline = call.timeline()
    span = ((0, 0), END_OF_TIME) if turn is None else timeline.turn_span(turn)
    if span is None:
        raise turn_not_played(turn or 0)
    with progress_bar(_("Auditing")) as progress:
        findings = audit(timeline, span, progress)
    as_json = [fields_of(one) for one in findings]
    return Reply({"findings": as_json}, lambda: audit_blocks(findings, call.options.verbose))
