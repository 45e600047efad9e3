"""`orders`: the players' orders for a turn, from files or from the line."""

import sys
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatch
from typing import TypeVar

import msgspec

from kronika.core import BadInput, KronikaError
from kronika.core.i18n import _
from kronika.core.words import join_words
from kronika.formats.text import decode_text, read_within_limit, tidy_text
from kronika.rulesets.realm.orders.commands import SubmitOrders, WithdrawOrders
from kronika.rulesets.realm.orders.queries import CheckOrders, ListOrders, OrdersText
from kronika.rulesets.realm.orders.template import MakeOrdersTemplate
from kronika_cli.handlers import REALM, Call, Reply, Task, first_word, handler, task
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells
from kronika_cli.parsing.options import READING, WRITING
from kronika_projections.document import Line, Verbatim
from kronika_projections.views.realm.orders import orders_as_sent, verdict_blocks

T = TypeVar("T")

first_word("orders", REALM, "Take in, check and show the players' orders.")

NAME = argument("The kingdom.", "KINGDOM")
FILES = optional("One for each kingdom; - reads standard input.", "FILE...")
SENDER = option("Who sent them. A header must agree with it.", "NAME")
TURN = option("The turn that they are for, whatever the header says.")
TEXT = option("The orders themselves, in place of a file. Can be repeated.")


@handler("orders")
def inbox() -> ListOrders:
    """List who has sent orders this turn, and who has not."""
    return ListOrders()


@handler(
    "orders submit",
    "aldor.txt brevia.txt",
    '--kingdom Aldor --text "Spears: march to 0203" --text "taxes 2"',
)
def submit(
    call: Call,
    files: Words = FILES,
    kingdom: str | None = SENDER,
    turn: int | None = TURN,
    text: Words = TEXT,
    strict: bool = option("Refuse orders that have any mistake."),
) -> SubmitOrders | Task:
    """Keep orders until the turn ends, in place of earlier ones, and list their mistakes."""
    letters = _letters(call, files, text)
    if not letters:
        raise BadInput.of("no-orders-given")
    if len(letters) == 1:
        return SubmitOrders(letters[0][1], kingdom, turn, strict)

    def submit_each(call: Call) -> Reply:
        """Each file is an operation of its own, so that it can be amended alone."""
        replies, senders = [], dict[str, str]()
        with call.campaign.batch():
            for name, letter in letters:
                last = (name, letter) == letters[-1]
                options = call.options if last else msgspec.structs.replace(call.options, label="")
                command = SubmitOrders(letter, kingdom, turn, strict)
                line = join_words(["orders", "submit", name])
                reply = _about(name, call.session.play, command, options, line)
                _check_once(senders, reply, name)
                replies.append(reply)
        return Reply(
            {"orders": [reply.result for reply in replies]},
            lambda: (block for reply in replies for block in reply.blocks()),
        )

    return Task(submit_each, WRITING)


@task("orders check", "aldor.txt", "--kingdom Aldor", takes=READING)
def check(
    call: Call,
    files: Words = FILES,
    kingdom: str | None = SENDER,
    turn: int | None = TURN,
    text: Words = TEXT,
) -> Reply:
    """List the mistakes in orders, and keep nothing. By default, in those sent already."""
    letters = _letters(call, files, text)
    if letters:
        found = [_about(n, call.ask, CheckOrders(words, kingdom, turn)) for n, words in letters]
    elif kingdom:
        found = [call.ask(CheckOrders(None, kingdom))]
    else:
        found = list(call.ask(ListOrders()).sent)
    ok = all(verdict.ok for verdict in found)
    alone = len(letters) == 1 or (kingdom and not letters)
    return Reply(
        found[0] if alone else {"ok": ok, "orders": found},
        lambda: [b for v in found for b in verdict_blocks(v)] or [Line(_("No orders are in."))],
        status=int(not ok),
    )


@task("orders show", "Aldor", "Aldor --turn 36 --revision 1", takes=READING)
def show(
    call: Call,
    name: str = NAME,
    turn: int | None = option("Those of an earlier turn."),
    revision: int | None = option("An earlier version, counted from 1."),
) -> OrdersText:
    """Show a kingdom's orders word for word."""
    return orders_as_sent(call.campaign, name, turn, revision, **call.view)


@handler("orders withdraw", "Aldor")
def withdraw(name: str = NAME) -> WithdrawOrders:
    """Take back a kingdom's orders for this turn."""
    return WithdrawOrders(name)


@task("orders template", "Aldor", "Aldor --lang pl --output aldor.txt", takes=READING)
def template(
    call: Call, name: str = NAME, output: str | None = option("Save it in this file.", "FILE")
) -> Reply:
    """Write out a kingdom's form for this turn's orders."""
    form = call.ask(MakeOrdersTemplate(name))
    if output is None:
        return Reply(form, lambda: [Verbatim(form.text.rstrip())])
    call.write(output, form.text.encode())
    return Reply.saying(form, _("The form is saved in {path}.", path=output))


def _letters(call: Call, files: Words, text: Words) -> list[tuple[str, str]]:
    """Each text, with the name of its file."""
    if files and text:
        raise BadInput.of("files-or-text")
    if text:
        return [("", tidy_text("\n".join(text)))]
    names = dict.fromkeys(name for pattern in files for name in _matching(call, pattern))
    return [(name, _read(call, name)) for name in names]


def _read(call: Call, name: str) -> str:
    if name != "-":
        return call.read_text(name)
    call.path(name)  # refuses wherever files are out of reach, and standard input with them
    return decode_text(read_within_limit(sys.stdin.buffer, name), name)


def _matching(call: Call, pattern: str) -> Sequence[str]:
    """Neither a script nor a Windows shell expands `orders/*.txt`."""
    if "*" not in pattern or not (path := call.path(pattern)).parent.is_dir():
        return [pattern]
    found = sorted(file.name for file in path.parent.iterdir() if fnmatch(file.name, path.name))
    return [pattern.removesuffix(path.name) + name for name in found] or [pattern]


def _about(file: str, action: Callable[..., T], *arguments: object) -> T:
    try:
        return action(*arguments)
    except KronikaError as error:
        error.cause = f"{file}: {error.cause}" if file else error.cause
        raise


def _check_once(senders: dict[str, str], reply: Reply, file: str) -> None:
    """Of two files from one kingdom, the order of their names must not choose the winner."""
    kingdom = msgspec.to_builtins(reply.result)["kingdom"]
    if (first := senders.setdefault(kingdom, file)) != file:
        raise BadInput.of("two-posts", first=first, second=file, kingdom=kingdom)


def _spelt_orders(c: SubmitOrders) -> Iterable[str]:
    lines = tuple(c.text.split("\n"))
    return line_words("orders submit", kingdom=c.kingdom, turn=c.turn, text=lines, strict=c.strict)


spells(SubmitOrders, _spelt_orders)
