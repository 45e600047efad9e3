from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec
from typer import Option

from kronika.core.text import N_, _
from kronika.history.audit import Finding, FindingKind, audit
from kronika.journal.references import turn_not_played
from kronika.journal.replay import END_OF_TIME
from kronika_cli.handlers import HISTORY, Call, Reply, Task, commands
from kronika_cli.history_views import event_json
from kronika_cli.options import PAST
from kronika_cli.progress import progress_bar
from kronika_projections.document import Block, Heading, Line
from kronika_projections.narration import narrate
from kronika_projections.retelling import retold

app = commands(HISTORY)

_TITLES: dict[FindingKind, str] = {
    "newer-code": N_("This version of Kronika would decide otherwise"),
    "house-rule": N_("Today's house rules would decide otherwise"),
    "override": N_("The game master's overrides"),
    "reroll": N_("Fresh dice"),
    "corrected-die": N_("Corrected dice"),
    "amendment": N_("Amendments"),
    "voided-rolls": N_("Rolls that were undone"),
    "undone": N_("Other commands that were undone"),
    "changed-after-dice": N_("Played differently after the dice were seen"),
    "after-nonce": N_("Entered after the turn's nonce"),
}
_MOST_LISTED = 10
_MOST_LINES = 8


@app.command(
    "audit",
    help=N_(
        "Run today's rules over the recorded dice, and list every intervention.\n"
        "It changes nothing. `amend OP` with no command plays one operation again with this "
        "version of Kronika."
    ),
    epilog="audit\naudit --turn 3",
)
def audit_(turn: Annotated[int | None, Option(help=N_("Only this turn."))] = None) -> Task:
    def run(call: Call) -> Reply:
        timeline = call.timeline()
        span = ((0, 0), END_OF_TIME) if turn is None else timeline.turn_span(turn)
        if span is None:
            raise turn_not_played(turn or 0)
        with progress_bar(_("Auditing")) as progress:
            findings = audit(timeline, span, progress)
        as_json = [
            msgspec.structs.asdict(one)
            | {
                "recorded": [*map(event_json, one.recorded)],
                "instead": [*map(event_json, one.instead)],
            }
            for one in findings
        ]
        return Reply({"findings": as_json}, lambda: _blocks(findings, call.options.verbose))

    return Task(run, PAST)


def _blocks(findings: Sequence[Finding], details: bool) -> Iterator[Block]:
    if not findings:
        yield Line(_("Today's rules agree with the record, and nobody intervened."), "good")
    for kind, title in _TITLES.items():
        if found := [finding for finding in findings if finding.kind == kind]:
            yield Heading(f"{_(title)} ({len(found)})")
            if not details and len(found) > _MOST_LISTED:
                yield Line(_("The newest follow; -v shows them all."), "muted")
            for finding in found if details else found[-_MOST_LISTED:]:
                yield from _finding(finding, details)


def _finding(finding: Finding, details: bool) -> Iterator[Block]:
    yield Line(f"{finding.operation}  {finding.line}", "strong")
    if finding.kind not in ("newer-code", "house-rule"):
        who = _(
            "Turn {turn}, operation {number}, by: {who}.",
            turn=finding.turn,
            number=finding.by,
            who=finding.author or "?",
        )
        yield Line(f"{who} {_('“{text}”', text=finding.why)}" if finding.why else who, "muted", 1)
    elif finding.detail:
        yield Line(_("It would be refused: {reason}", reason=finding.detail), "bad", 1)
    if finding.kind == "changed-after-dice":
        yield Line(_("First played as: {line}", line=finding.detail), indent=1)
    lines = _told(finding, details)
    yield from lines if details else lines[:_MOST_LINES]
    if not details and len(lines) > _MOST_LINES:
        yield Line(_("… -v shows the rest."), "muted", 1)


def _told(finding: Finding, details: bool) -> list[Line]:
    if finding.instead:
        return retold(finding.recorded, finding.instead, details=details)
    everything = details or finding.kind not in ("voided-rolls", "undone")
    lines = narrate(finding.recorded, details=everything)
    return [msgspec.structs.replace(line, indent=1) for line in lines]
