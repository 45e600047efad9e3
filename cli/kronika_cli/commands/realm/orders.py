"""`orders`."""

import sys
from collections.abc import Callable, Sequence
from fnmatch import fnmatch
from typing import Annotated, TypeVar

import msgspec
from typer import Argument, Context, Option

from kronika.core import BadInput, KronikaError
from kronika.core.i18n import N_, _
from kronika.core.words import join_words
from kronika.formats.text import decode_text, read_within_limit, tidy_text
from kronika.rulesets.realm.orders.commands import SubmitOrders, WithdrawOrders
from kronika.rulesets.realm.orders.events import OrdersSubmitted
from kronika.rulesets.realm.orders.queries import CheckOrders, ListOrders, OrdersText, ShowOrders
from kronika.rulesets.realm.orders.state import Orders, orders_name
from kronika.rulesets.realm.orders.template import MakeOrdersTemplate
from kronika_cli.handlers import REALM, Call, Reply, Task, first_word, handler
from kronika_cli.parsing.options import READING, WRITING
from kronika_projections.document import Line, Verbatim
from kronika_projections.views.realm.orders import verdict_blocks

T = TypeVar("T")

first_word("orders", REALM, N_("Take in, check and show the players' orders."))

Name = Annotated[str, Argument(metavar="KINGDOM", help=N_("The kingdom."))]
Files = Annotated[
    list[str] | None,
    Argument(metavar="FILE...", help=N_("One for each kingdom; - reads standard input.")),
]
Sender = Annotated[
    str | None, Option(metavar="NAME", help=N_("Who sent them. A header must agree with it."))
]
Turn = Annotated[
    int | None,
    Option(metavar="N", help=N_("The turn that they are for, whatever the header says.")),
]
Text = Annotated[
    list[str] | None, Option(help=N_("The orders themselves, in place of a file. Can be repeated."))
]


@handler("orders", help=N_("List who has sent orders this turn, and who has not."), epilog="orders")
def inbox() -> ListOrders:
    return ListOrders()


@handler(
    "orders submit",
    help=N_("Keep orders until the turn ends, in place of earlier ones, and list their mistakes."),
    epilog="orders submit aldor.txt brevia.txt\n"
    'orders submit --kingdom Aldor --text "Spears: march to 0203" --text "taxes 2"',
)
def submit(
    ctx: Context,
    files: Files = None,
    kingdom: Sender = None,
    turn: Turn = None,
    text: Text = None,
    strict: Annotated[
        bool, Option("--strict", help=N_("Refuse orders that have any mistake."))
    ] = False,
) -> SubmitOrders | Task:
    letters = _letters(Call.of(ctx), files, text)
    if not letters:
        raise BadInput.of("none-given")
    if len(letters) == 1:
        return SubmitOrders(letters[0][1], kingdom, turn, strict)

    def submit_each(call: Call) -> Reply:
        """Each file is an operation of its own, so that it can be amended alone."""
        replies, senders = [], dict[str, str]()
        with call.campaign.batch():
            for name, letter in letters:
                last = (name, letter) == letters[-1]
                options = call.options if last else msgspec.structs.replace(call.options, label="")
                command, line = (
                    SubmitOrders(letter, kingdom, turn, strict),
                    ["orders", "submit", name],
                )
                reply = _about(name, call.session.play, command, options, join_words(line))
                _check_once(senders, reply, name)
                replies.append(reply)
        return Reply(
            {"orders": [reply.result for reply in replies]},
            lambda: (block for reply in replies for block in reply.blocks()),
        )

    return Task(submit_each, WRITING)


@handler(
    "orders check",
    help=N_("List the mistakes in orders, and keep nothing. By default, in those sent already."),
    epilog="orders check aldor.txt\norders check --kingdom Aldor",
)
def check(
    ctx: Context, files: Files = None, kingdom: Sender = None, turn: Turn = None, text: Text = None
) -> Task:
    letters = _letters(Call.of(ctx), files, text)

    def run(call: Call) -> Reply:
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

    return Task(run, READING)


@handler(
    "orders show",
    help=N_("Show a kingdom's orders word for word."),
    epilog="orders show Aldor\norders show Aldor --turn 36 --revision 1",
)
def show(
    name: Name,
    turn: Annotated[int | None, Option(metavar="N", help=N_("Those of an earlier turn."))] = None,
    revision: Annotated[
        int | None, Option(metavar="N", help=N_("An earlier version, counted from 1."))
    ] = None,
) -> Task:
    def run(call: Call) -> OrdersText:
        found = call.ask(ShowOrders(name, turn, revision))
        if call.options.as_kingdom:
            return found
        history = call.replay().history(Orders.stream(orders_name(found.kingdom, found.turn)))
        entry = [e for e in history if isinstance(e.body, OrdersSubmitted)][found.revision - 1]
        time = call.campaign.log.operation(entry.position[1] or entry.position[0]).time
        return msgspec.structs.replace(found, received=time)

    return Task(run, READING)


@handler(
    "orders withdraw",
    help=N_("Take back a kingdom's orders for this turn."),
    epilog="orders withdraw Aldor",
)
def withdraw(name: Name) -> WithdrawOrders:
    return WithdrawOrders(name)


@handler(
    "orders template",
    help=N_("Write out a kingdom's form for this turn's orders."),
    epilog="orders template Aldor\norders template Aldor --lang pl --output aldor.txt",
)
def template(
    name: Name,
    output: Annotated[str | None, Option(metavar="FILE", help=N_("Save it in this file."))] = None,
) -> Task:
    def run(call: Call) -> Reply:
        form = call.ask(MakeOrdersTemplate(name))
        if output is None:
            return Reply(form, lambda: [Verbatim(form.text.rstrip())])
        call.write(output, form.text.encode())
        return Reply(form, lambda: [Line(_("The form is saved in {path}.", path=output))])

    return Task(run, READING)


def _letters(call: Call, files: list[str] | None, text: list[str] | None) -> list[tuple[str, str]]:
    """Each text, with the name of its file."""
    if files and text:
        raise BadInput.of("files-or-text")
    if text:
        return [("", tidy_text("\n".join(text)))]
    names = dict.fromkeys(name for pattern in files or () for name in _matching(call, pattern))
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
        raise type(error)(f"{file}: {error.cause}" if file else error.cause, error.hint) from error


def _check_once(senders: dict[str, str], reply: Reply, file: str) -> None:
    """Of two files from one kingdom, the order of their names must not choose the winner."""
    kingdom = msgspec.to_builtins(reply.result)["kingdom"]
    if (first := senders.setdefault(kingdom, file)) != file:
        raise BadInput.of("two-posts", first=first, second=file, kingdom=kingdom)
