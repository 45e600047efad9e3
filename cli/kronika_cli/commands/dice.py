"""The commands that make dice and the log checkable."""

from collections.abc import Sequence
from pathlib import PurePath

import msgspec

from kronika.core import BadInput
from kronika.core.actor import PUBLIC
from kronika.core.i18n import _
from kronika.history.receipts import (
    Receipt,
    check_against_log,
    check_receipt,
    check_succession,
    commit,
    issue_receipt,
    issue_receipts,
    read_receipt,
)
from kronika.journal.verification import Verification
from kronika.rulesets.common.dice import GiveNonce
from kronika_cli.handlers import HISTORY, Call, Reply, first_word, handler, task
from kronika_cli.output.destination import written
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells
from kronika_projections.document import Verbatim
from kronika_projections.views.presenters import present
from kronika_projections.views.receipts import CheckedReceipts

first_word("dice", HISTORY, "Make a turn's dice checkable: the commitment, then a player's nonce.")


@task("dice commit")
def commit_(call: Call) -> Reply:
    """Give the commitment to this turn's dice. Post it before orders close."""
    advice = _("Post it. Once orders close, enter a player's words with `dice nonce`.")
    return call.reply(commit(call.campaign)).closing(advice)


@handler("dice nonce", '"seven geese on the mill pond" --by Brevia')
def nonce(
    words: Words = argument("Exactly what was posted.", "TEXT"),
    by: str = option("Who posted it.", "NAME"),
) -> GiveNonce:
    """Mix a player's words into the rest of this turn's dice. Enter them after orders close."""
    return GiveNonce(" ".join(words), by)


spells(GiveNonce, lambda c: line_words("dice nonce", c.text, by=c.by))


@task(
    "receipt",
    "--as Aldor --output aldor-7.html",
    "--all --output receipts",
    panel=HISTORY,
    takes=frozenset({"as_kingdom"}),
)
def receipt(
    call: Call,
    turn: int | None = optional("The turn; else the last one that ended."),
    public: bool = option("List no die that is hidden from anyone."),
    output: str = option("The file to write; with --all, the folder.", "FILE"),
    everyone: bool = option("The public receipt and every kingdom's, as pages.", flag="--all"),
) -> Reply:
    """Reveal an ended turn's secret, so that players can check its dice and its history.

    It lists every die of the turn; with --as KINGDOM, only those that the kingdom knows of.
    Written to a file that ends in .html, it is a page that checks itself in any browser.
    """
    viewer = call.world().viewer
    if everyone and (viewer or public or not output):
        raise BadInput.of("all-receipts")
    if viewer and public:
        raise BadInput.of("receipt-readers")
    if everyone:
        return _all_receipts(call, turn, output)
    readers = (viewer,) if viewer else () if public else None
    is_page = PurePath(output.lower()).suffix in (".html", ".htm")
    with call.campaign.batch():
        issued = issue_receipt(call.campaign, turn, readers)
        text = msgspec.json.encode(issued)
        if output:
            call.write(output, _page(call, issued, viewer or PUBLIC) if is_page else text + b"\n")
            call.session.secure_files()
    if not output:
        return Reply(issued, lambda: [Verbatim(text.decode())], rolled=True)
    by_hand = _("Players check it with `kronika verify --receipt {path}`.", path=output)
    reply = Reply(issued, lambda: [written(output)], rolled=True)
    reply = reply.closing(_in_a_browser() if is_page else by_hand)
    secrets = _("It lists every kingdom's dice. For a player, add --as KINGDOM.")
    return reply.closing(secrets, "warning") if readers is None and issued.throws else reply


def _all_receipts(call: Call, turn: int | None, folder: str) -> Reply:
    from kronika.rulesets.realm.fog.known_state import kingdom_names
    from kronika_projections.receipts import audience_of
    from kronika_projections.reports.turn import file_stem

    readers, taken, files = [PUBLIC, *kingdom_names(call.world())], set[str](), []
    with call.campaign.batch():
        issued = issue_receipts(call.campaign, turn, list(map(audience_of, readers)))
        for reader, one in zip(readers, issued, strict=True):
            files.append(
                str(PurePath(folder) / f"{file_stem(one.turn, reader, taken)}.receipt.html")
            )
            call.write(files[-1], _page(call, one, reader), new_folder=True)
        call.session.secure_files()
    receipts = [{"kingdom": r or None, "file": f} for r, f in zip(readers, files, strict=True)]
    result = {"turn": issued[0].turn, "receipts": receipts}
    return Reply(result, lambda: map(written, files), rolled=True).closing(_in_a_browser())


def _page(call: Call, issued: Receipt, reader: str) -> bytes:
    from kronika_projections.receipts import as_page

    return as_page(call.campaign, issued, reader).encode()


def _in_a_browser() -> str:
    return _("A player opens his receipt in any browser, and it checks itself.")


@task("verify", "", "--receipt turn-6.json --receipt turn-7.json --commitment 9f2c…", panel=HISTORY)
def verify(
    call: Call,
    receipt: Words = option("A turn's receipt. May be repeated.", "FILE"),
    commitment: str | None = option("What was posted for the newest of those turns.", "HASH"),
    nonce: Words = option("What a player posted in that turn."),
) -> Reply:
    """Check every hash in the log and replay it from nothing; or check receipts.

    Receipts need no campaign file. If there is one, it is checked against them too.
    """
    if (commitment or nonce) and not receipt:
        raise BadInput.of("no-receipt")
    if receipt:
        return _receipts(call, receipt, commitment, nonce)
    found = _whole_log(call)
    return Reply(found, lambda: present(found), status=int(not found.ok))


def _whole_log(call: Call) -> Verification:
    with progress_bar(_("Verifying")) as progress:
        return call.campaign.verify(progress)


def _receipts(call: Call, files: Words, commitment: str | None, nonces: Sequence[str]) -> Reply:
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
    found = CheckedReceipts(
        checks, problems, call.campaign.path if with_campaign else None, bool(commitment)
    )
    result = {"ok": not problems, "problems": problems, "receipts": msgspec.to_builtins(checks)}
    return Reply(
        result | {"campaign_checked": with_campaign}, lambda: present(found), int(bool(problems))
    )
