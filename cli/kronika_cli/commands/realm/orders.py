"""`orders`: the players' orders for a turn, from files or from the line."""

from collections.abc import Iterable, Sequence

import msgspec

from kronika.core import BadInput, KronikaError
from kronika.core.i18n import _
from kronika.core.words import join_words
from kronika.formats.text import tidy_text
from kronika.rulesets.realm.kingdoms.commands.complaints import LodgeComplaint
from kronika.rulesets.realm.orders.commands import SubmitOrders, WithdrawOrders
from kronika.rulesets.realm.orders.interpretation import InterpretLine
from kronika.rulesets.realm.orders.queries import CheckOrders, ListOrders, OrdersText, OrdersVerdict
from kronika.rulesets.realm.orders.template import MakeOrdersTemplate
from kronika_cli.commands.realm.posts import BadFiles, naming, post_files, read_post_file
from kronika_cli.handlers import REALM, Call, Reply, Task, first_word, handler, task
from kronika_cli.output.destination import Destination
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells
from kronika_cli.parsing.options import READING, WRITING
from kronika_projections.document import Line, Verbatim
from kronika_projections.rendering.formats import render_whole
from kronika_projections.views.realm.orders import orders_as_read, orders_as_sent, verdict_blocks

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
    strict: bool = option("Refuse orders that have any mistake or unclear line."),
) -> SubmitOrders | Task:
    """Keep orders until the turn ends, in place of earlier ones, and show how they were read."""
    names = _files(call, files, text)
    if not names and not text:
        raise BadInput.of("no-orders-given")
    if len(names) <= 1:
        return SubmitOrders(_only_post(call, names, text), kingdom, turn, strict)

    def submit_each(call: Call) -> Reply:
        """Each file is an operation of its own, so that it can be amended alone."""
        bad, replies = BadFiles(), []
        with call.campaign.batch():
            posts = _checked(call, names, kingdom, turn, bad)
            senders = {name: verdict.kingdom for name, (_text, verdict) in posts.items()}
            for name, (words, verdict) in list(posts.items()):
                with bad.noting(name):
                    _check_once(senders, name)
                    if strict and not verdict.ok:
                        call.campaign.preview(SubmitOrders(words, kingdom, turn, strict))
            good = [name for name in posts if name not in bad]
            for name in good:
                last = name == good[-1]
                options = call.options if last else msgspec.structs.replace(call.options, label="")
                command = SubmitOrders(posts[name][0], kingdom, turn, strict)
                line = join_words(["orders", "submit", name])
                replies.append(call.session.play(command, options, line))
        kept = Reply(None, lambda: (block for reply in replies for block in reply.blocks()))
        told = bad.added_to(kept, {"orders": [reply.result for reply in replies]})
        not_kept = _("Not kept: {files}.", files=", ".join(bad)) if bad else ""
        return told.closing(not_kept, "warning")

    return Task(submit_each, WRITING)


@task("orders check", "aldor.txt", "--kingdom Aldor", takes=READING)
def check(
    call: Call,
    files: Words = FILES,
    kingdom: str | None = SENDER,
    turn: int | None = TURN,
    text: Words = TEXT,
) -> Reply:
    """Show how orders are read, with their mistakes, and keep nothing. By default, those sent."""
    names, bad = _files(call, files, text), BadFiles()
    if len(names) > 1:
        found = [verdict for _text, verdict in _checked(call, names, kingdom, turn, bad).values()]
    elif names or text or kingdom:
        words = _only_post(call, names, text) if names or text else None
        try:
            return _checked_alone(call.ask(CheckOrders(words, kingdom, turn)))
        except KronikaError as error:
            raise (naming(names[0], error) if names else error) from None
    else:
        found = list(call.ask(ListOrders()).sent)
    nothing = [] if bad else [Line(_("No orders are in."))]
    ok = not bad and all(verdict.ok for verdict in found)
    told = Reply(
        None, lambda: [b for v in found for b in verdict_blocks(v)] or nothing, int(not ok)
    )
    return bad.added_to(told, {"ok": ok, "orders": found})


@task("orders show", "Aldor", "Aldor --reading", "Aldor --turn 36 --revision 1", takes=READING)
def show(
    call: Call,
    name: str = NAME,
    turn: int | None = option("Those of an earlier turn."),
    revision: int | None = option("An earlier version, counted from 1."),
    reading: bool = option("What each line was taken to mean, and what came of it."),
) -> OrdersText:
    """Show a kingdom's orders word for word, or as they were read."""
    if not reading:
        return orders_as_sent(call.campaign, name, turn, revision, **call.view)
    if revision is not None:
        raise BadInput.of("reading-of-revision")
    return orders_as_read(call.campaign, name, turn, **call.view)


@handler(
    "orders interpret",
    "Aldor 4 --meaning 1",
    'Aldor 4 --text "Spears: march to 0203"',
    "Aldor 4 --ignore",
)
def interpret(
    name: str = NAME,
    line: int = argument("The line's number.", "LINE"),
    meaning: int | None = option("Take this likely meaning, or with 0 none of them."),
    text: Words = option("The orders that the line stands for. Can be repeated."),
    ignore: bool = option("The line holds no order."),
    message: bool = option("The line is a message to the game master."),
    reset: bool = option("Take back your reading of the line."),
    part: int | None = option("Which item, where a list has several in one line."),
) -> InterpretLine:
    """Set your own reading of a line. The player's words stay as they are."""
    typed = tidy_text("\n".join(text)) if text else None
    return InterpretLine(name, line, meaning, typed, ignore, message, reset, part)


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
    as_page = Destination.of("", output).format == "html"
    call.write(
        output, (render_whole([Verbatim(form.text)], "html") if as_page else form.text).encode()
    )
    return Reply.saying(form, _("The form is saved in {path}.", path=output))


def _files(call: Call, files: Words, text: Words) -> list[str]:
    if files and text:
        raise BadInput.of("files-or-text")
    return post_files(call, files)


def _only_post(call: Call, files: Sequence[str], text: Words) -> str:
    return read_post_file(call, files[0]) if files else tidy_text("\n".join(text))


def _checked(
    call: Call, files: Sequence[str], kingdom: str | None, turn: int | None, bad: BadFiles
) -> dict[str, tuple[str, OrdersVerdict]]:
    """The text and the verdict of each file that can be read as this turn's orders."""
    call.world()  # so that a fault of the campaign, or of --at, is not blamed on each file
    found = {}
    for name in files:
        with bad.noting(name):
            words = read_post_file(call, name)
            found[name] = words, call.ask(CheckOrders(words, kingdom, turn))
    return found


def _checked_alone(verdict: OrdersVerdict) -> Reply:
    return Reply(verdict, lambda: verdict_blocks(verdict), int(not verdict.ok))


def _check_once(senders: dict[str, str], file: str) -> None:
    """Of two files from one kingdom, the order of their names must not choose the winner."""
    kingdom = senders[file]
    if other := next((n for n, sender in senders.items() if sender == kingdom and n != file), None):
        raise BadInput.of("two-posts", first=file, second=other, kingdom=kingdom)


def _spelt_interpretation(c: InterpretLine) -> Iterable[str]:
    lines = () if c.text is None else tuple(c.text.split("\n"))
    ways = {"meaning": c.meaning, "ignore": c.ignore, "message": c.message, "reset": c.reset}
    return line_words("orders interpret", c.kingdom, c.line, text=lines, **ways, part=c.part)


def _spelt_orders(c: SubmitOrders) -> Iterable[str]:
    lines = tuple(c.text.split("\n"))
    return line_words("orders submit", kingdom=c.kingdom, turn=c.turn, text=lines, strict=c.strict)


spells(SubmitOrders, _spelt_orders)
spells(
    LodgeComplaint,
    lambda c: line_words(
        "dispute open", c.name, c.complaint, about=c.battle, by=c.kingdom, party=c.kingdom
    ),
)
spells(InterpretLine, _spelt_interpretation)
spells(WithdrawOrders, lambda c: line_words("orders withdraw", c.kingdom))
