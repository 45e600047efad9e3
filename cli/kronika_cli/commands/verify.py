from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec
from typer import Option

from kronika.core.errors import BadInput
from kronika.core.text import N_, _
from kronika.history.receipts import (
    ReceiptCheck,
    check_against_log,
    check_receipt,
    check_succession,
    read_receipt,
)
from kronika.journal.verifying import Verification
from kronika_cli.handlers import HISTORY, Call, Reply, Task, commands
from kronika_cli.progress import progress_bar
from kronika_projections.document import Block, Facts, Heading, Line

app = commands(HISTORY)


@app.command(
    "verify",
    help=N_(
        "Check every hash in the log and replay it from nothing; or check receipts.\n"
        "Receipts need no campaign file. If there is one, it is checked against them too."
    ),
    epilog="verify\nverify --receipt turn-6.json --receipt turn-7.json --commitment 9f2c…",
)
def verify(
    receipt: Annotated[
        list[str] | None, Option(metavar="FILE", help=N_("A turn's receipt. May be repeated."))
    ] = None,
    commitment: Annotated[
        str | None,
        Option(metavar="HASH", help=N_("What was posted for the newest of those turns.")),
    ] = None,
    nonce: Annotated[
        list[str] | None, Option(help=N_("What a player posted in that turn."))
    ] = None,
) -> Task:
    if (commitment or nonce) and not receipt:
        raise BadInput(_("There is no receipt to check that against."), _("Add --receipt FILE."))

    def run(call: Call) -> Reply:
        if receipt:
            return _receipts(call, receipt, commitment, nonce or ())
        found = _whole_log(call)
        return Reply(found, lambda: _log_blocks(found), status=int(not found.ok))

    return Task(run)


def _whole_log(call: Call) -> Verification:
    with progress_bar(_("Verifying")) as progress:
        return call.campaign.verify(progress)


def _log_blocks(found: Verification) -> Iterator[Block]:
    yield Line(found.problem, "bad") if found.problem else Line(_("The log is intact."), "good")
    facts = [
        (_("Operations"), found.operations),
        (_("Events"), found.events),
        (_("Hash"), found.hash),
    ]
    yield Facts(facts)


def _receipts(call: Call, files: list[str], commitment: str | None, nonces: Sequence[str]) -> Reply:
    receipts = sorted(
        (read_receipt(call.read_text(file), file) for file in files), key=lambda r: r.turn
    )
    checks = [*map(check_receipt, receipts[:-1]), check_receipt(receipts[-1], commitment, nonces)]
    problems = [problem for check in checks for problem in check.problems]
    problems += check_succession(receipts)
    with_campaign = call.session.has_campaign()
    if with_campaign:
        problems += filter(None, [_whole_log(call).problem])
        problems += (p for one in receipts for p in check_against_log(one, call.campaign.log))

    def blocks() -> Iterator[Block]:
        for check in checks:
            yield from _check_blocks(check)
        yield Line()
        yield from (Line(problem, "bad") for problem in problems)
        if not problems:
            yield Line(_("Everything that could be checked holds."), "good")
            if unchecked := sum(check.unchecked for check in checks):
                text = _("Dice that rest on the game master's word: {count}.", count=unchecked)
                yield Line(text, "warning")
            if with_campaign:
                yield Line(_("{path} holds the same history.", path=call.campaign.path))
            if not commitment:
                yield Line(_("Compare the commitment with the one that was posted."), "warning")

    result = {"ok": not problems, "problems": problems, "receipts": msgspec.to_builtins(checks)}
    return Reply(result | {"campaign_checked": with_campaign}, blocks, status=int(bool(problems)))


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
