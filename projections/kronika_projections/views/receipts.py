"""A commitment to the dice, and what checking the log or some receipts found."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kronika.core.i18n import _
from kronika.history.receipts import Commitment, ReceiptCheck
from kronika.journal.verification import Verification
from kronika_projections.document import Block, Facts, Heading, Line, Verbatim
from kronika_projections.views.presenters import shows


class CheckedReceipts(NamedTuple):
    checks: list[ReceiptCheck]
    problems: list[str]
    campaign: Path | None  # the file that they were checked against
    commitment_given: bool


@shows(Commitment)
def _commitment(made: Commitment) -> Iterator[Block]:
    yield Line(_("Commitment to the dice of turn {turn}:", turn=made.turn), "strong")
    yield Verbatim(made.commitment)


@shows(Verification)
def _verification(found: Verification) -> Iterator[Block]:
    yield Line(found.problem, "bad") if found.problem else Line(_("The log is intact."), "good")
    facts = [
        (_("Operations"), found.operations),
        (_("Events"), found.events),
        (_("Hash"), found.hash),
    ]
    yield Facts(facts)


@shows(CheckedReceipts)
def _receipts(found: CheckedReceipts) -> Iterator[Block]:
    for check in found.checks:
        yield from _check_blocks(check)
    yield Line()
    if found.problems:
        yield from (Line(problem, "bad") for problem in found.problems)
        return
    yield Line(_("Everything that could be checked holds."), "good")
    if unchecked := sum(check.unchecked for check in found.checks):
        text = _("Dice that rest on the game master's word: {count}.", count=unchecked)
        yield Line(text, "warning")
    if found.campaign:
        yield Line(_("{path} holds the same history.", path=found.campaign))
    if not found.commitment_given:
        yield Line(_("Compare the commitment with the one that was posted."), "warning")


def _check_blocks(check: ReceiptCheck) -> Iterator[Block]:
    yield Heading(_("Receipt of turn {turn}", turn=check.turn))
    yield Facts(
        [
            (_("Commitment"), check.commitment),
            (_("Nonces"), "; ".join(check.nonces) or "-"),
            (_("Dice checked"), check.checked),
            (_("… rolled with no nonce"), check.without_nonce),
            (_("… rolled afresh"), check.rerolled),
            (_("Typed or amended dice"), check.unchecked),
        ]
    )
