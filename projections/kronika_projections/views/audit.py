"""What an audit found, for people."""

from collections.abc import Iterator, Sequence

import msgspec

from kronika.core.i18n import N_, _
from kronika.history.audit import Finding, FindingKind
from kronika_projections.document import Block, Heading, Line
from kronika_projections.narration.revisions import retold
from kronika_projections.narration.sentences import narrate

_TITLES: dict[FindingKind, str] = {
    "newer-code": N_("This version of Kronika would decide otherwise"),
    "house-rule": N_("Today's house rules would decide otherwise"),
    "override": N_("The game master's overrides"),
    "reroll": N_("Fresh dice"),
    "corrected-die": N_("Corrected dice"),
    "amendment": N_("Amendments"),
    "amendment-undone": N_("Amendments that were undone"),
    "redone": N_("Undone, and then brought back"),
    "voided-rolls": N_("Rolls that were undone"),
    "undone": N_("Other commands that were undone"),
    "changed-after-dice": N_("Played differently after the dice were seen"),
    "after-nonce": N_("Entered after the turn's nonce"),
}
_MOST_LISTED = 10
_MOST_LINES = 8


def audit_blocks(findings: Sequence[Finding], details: bool) -> Iterator[Block]:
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
        yield _with_reason(who, finding.why)
    elif finding.detail:
        yield Line(_("It would be refused: {reason}", reason=finding.detail), "bad", 1)
    if back := finding.taken_back:
        values = {"number": back.operation, "who": back.author or "?"}
        yield _with_reason(_("Taken back in operation {number}, by: {who}.", **values), back.why)
    if finding.kind == "changed-after-dice":
        yield Line(_("First played as: {line}", line=finding.detail), indent=1)
    lines = _told(finding, details)
    yield from lines if details else lines[:_MOST_LINES]
    if not details and len(lines) > _MOST_LINES:
        yield Line(_("… -v shows the rest."), "muted", 1)


def _with_reason(text: str, why: str) -> Line:
    return Line(f"{text} {_('“{text}”', text=why)}" if why else text, "muted", 1)


def _told(finding: Finding, details: bool) -> list[Line]:
    if finding.instead:
        return retold(finding.recorded, finding.instead, details=details)
    everything = details or finding.kind not in ("voided-rolls", "undone")
    lines = narrate(finding.recorded, details=everything)
    return [msgspec.structs.replace(line, indent=1) for line in lines]
