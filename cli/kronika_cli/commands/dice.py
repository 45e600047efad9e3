"""The commands that make dice and the log checkable."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec
from typer import Argument, Option

from kronika.core import BadInput
from kronika.core.i18n import N_, _
from kronika.history.receipts import (
    Receipt,
    ReceiptCheck,
    check_against_log,
    check_receipt,
    check_succession,
    commit,
    issue_receipt,
    read_receipt,
)
from kronika.journal.verification import Verification
from kronika.rulesets.common.dice import GiveNonce
from kronika_cli.handlers import HISTORY, Call, Reply, Task, first_word, handler
from kronika_cli.output.destination import OutputOption
from kronika_cli.output.terminal import progress_bar
from kronika_projections.document import Block, Facts, Heading, Line, Verbatim

first_word(
    "dice", HISTORY, N_("Make a turn's dice checkable: the commitment, then a player's nonce.")
)

first_word("receipt", HISTORY)

first_word("verify", HISTORY)


@handler(
    "dice commit",
    help=N_("Give the commitment to this turn's dice. Post it before orders close."),
    epilog="dice commit",
)
def commit_() -> Task:
    def run(call: Call) -> Reply:
        made = commit(call.campaign)
        return Reply(
            made,
            lambda: [
                Line(_("Commitment to the dice of turn {turn}:", turn=made.turn), "strong"),
                Verbatim(made.commitment),
                Line(
                    _("Post it. Once orders close, enter a player's words with `dice nonce`."),
                    "muted",
                ),
            ],
        )

    return Task(run)


@handler(
    "dice nonce",
    help=N_(
        "Mix a player's words into the rest of this turn's dice. Enter them after orders close."
    ),
    epilog='dice nonce "seven geese on the mill pond" --by Brevia',
)
def nonce(
    words: Annotated[list[str], Argument(metavar="TEXT", help=N_("Exactly what was posted."))],
    by: Annotated[str, Option(metavar="NAME", help=N_("Who posted it."))] = "",
) -> GiveNonce:
    return GiveNonce(" ".join(words), by)


@handler(
    "receipt",
    help=N_(
        "Reveal an ended turn's secret, so that players can check its dice and its history.\n"
        "It lists every die of the turn; with --as KINGDOM, only those that the kingdom knows of."
    ),
    epilog="receipt --as Aldor --output aldor-7.json",
)
def receipt(
    turn: Annotated[
        int | None, Argument(help=N_("The turn; else the last one that ended."))
    ] = None,
    public: Annotated[
        bool, Option("--public", help=N_("List no die that is hidden from anyone."))
    ] = False,
    output: OutputOption = "",
) -> Task:
    def run(call: Call) -> Reply:
        viewer = call.world().viewer
        if viewer and public:
            raise BadInput.of("receipt-readers")
        readers = (viewer,) if viewer else () if public else None
        with call.campaign.batch():
            issued = issue_receipt(call.campaign, turn, readers)
            text = msgspec.json.encode(issued)
            if output:
                call.write(output, text + b"\n")
        return Reply(issued, lambda: _blocks(issued, text.decode(), output, readers), rolled=True)

    return Task(run, frozenset({"as_kingdom"}))


def _blocks(
    issued: Receipt, text: str, output: str, readers: Sequence[str] | None
) -> Iterator[Block]:
    if not output:
        yield Verbatim(text)
        return
    yield Line(_("Written: {path}", path=output))
    yield Line(_("Players check it with `kronika verify --receipt {path}`.", path=output), "muted")
    if readers is None and issued.throws:
        yield Line(_("It lists every kingdom's dice. For a player, add --as KINGDOM."), "warning")


@handler(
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
        raise BadInput.of("no-receipt")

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
