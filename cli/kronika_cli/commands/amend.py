"""`amend`."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from typer import Argument, Option

from kronika.core import BadInput, Command
from kronika.core.i18n import N_, _, ngettext
from kronika.core.notation import is_number, number
from kronika.core.words import join_words
from kronika.history.amend.amendment import Amendment, Revised, find_die
from kronika.journal.log import Log
from kronika.rulesets.realm.orders.state import OrderFailed
from kronika_cli.handlers import HISTORY, Call, Reply, Task, first_word, handler
from kronika_cli.history_views import event_json, told_warnings
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.options import WRITING
from kronika_cli.parsing.router import parse, route
from kronika_projections.document import Block, Heading, Line, Span
from kronika_projections.narration.revisions import retold
from kronika_projections.narration.sentences import tell
from kronika_projections.views.differences import difference_blocks

first_word("amend", HISTORY)

_MOST_COMMANDS_RETOLD = 6


@handler(
    "amend",
    help=N_(
        "Correct a past command, and play what depends on it again with the same dice.\n"
        "Without --apply this is a preview. Both versions stay in the log, and `undo` restores "
        "the original."
    ),
    epilog=(
        "amend 12 -- army recruit Spears --kingdom Aldor --cr 3 --soldiers 100 --with armour\n"
        "amend 31 --die Bob:18=13 --apply\n"
        "amend turn:3 --before -- orders submit aldor.txt"
    ),
    context_settings={"ignore_unknown_options": True},
)
def amend(
    operation: Annotated[
        str, Argument(metavar="OP", help=N_("A number, a label, or turn:N for that turn's end."))
    ],
    words: Annotated[
        list[str] | None,
        Argument(metavar="-- COMMAND", help=N_("The command as it should have been.")),
    ] = None,
    die: Annotated[
        list[str] | None,
        Option(
            metavar="NAME:OLD=NEW",
            help=N_("Correct one die. Or give NUMBER=FACE, as `log OP` numbers the dice."),
        ),
    ] = None,
    before: Annotated[
        bool, Option("--before", help=N_("Insert a forgotten command before it."))
    ] = False,
    after: Annotated[
        bool, Option("--after", help=N_("Insert a forgotten command after it."))
    ] = False,
    remove: Annotated[
        bool, Option("--remove", help=N_("Take it out, and keep what can stand without it."))
    ] = False,
    apply: Annotated[bool, Option("--apply", help=N_("Write the amendment."))] = False,
    drop: Annotated[
        bool, Option("--drop", help=N_("Let go of later commands that no longer hold."))
    ] = False,
) -> Task:
    rest = [word for word in words or () if word not in ("--apply", "--drop")]
    apply, drop = apply or "--apply" in (words or ()), drop or "--drop" in (words or ())
    if before and after:
        raise BadInput.of("before-and-after")
    insert: Literal["before", "after"] | None = "before" if before else "after" if after else None

    def run(call: Call) -> Reply:
        options = call.options
        command, line = _command(call, rest) if rest else (None, "")
        with progress_bar(_("Replaying")) as progress:
            amendment = call.campaign.amend(
                operation,
                command,
                insert=insert,
                remove=remove,
                dice=dict(_die(call, operation, text) for text in die or ()),
                apply=apply and not options.dry_run,
                drop=drop,
                why=options.why,
                label=options.label,
                line=line,
                progress=progress,
            )
        return Reply(
            _as_json(amendment),
            lambda: amendment_blocks(amendment, call.campaign.log, details=options.verbose),
            rolled=amendment.operation is not None,
        )

    return Task(run, WRITING - {"reroll"})


def _command(call: Call, words: list[str]) -> tuple[Command[Any], str]:
    path, arguments = route(words)
    request = parse(path, arguments, call)
    if not isinstance(request, Command):
        raise BadInput.of("not-a-play", command=" ".join(path))
    return request, join_words([*path, *arguments])


def _die(call: Call, operation: str, text: str) -> tuple[int, int]:
    which, _equals, face = text.rpartition("=")
    roller, colon, old = which.rpartition(":")
    if not is_number(old) or not is_number(face):
        raise BadInput.of("bad-die", text=text, usage="--die Bob:18=13 | --die 5=13")
    die = find_die(call.campaign.log, operation, roller, number(old)) if colon else number(old)
    return die, number(face)


def _as_json(amendment: Amendment) -> dict[str, object]:
    def revised(one: Revised) -> dict[str, object]:
        return {
            "operation": one.operation,
            "old_line": one.old_line,
            "new_line": one.new_line,
            "old_events": [event_json(event) for event in one.old_events],
            "new_events": [event_json(event) for event in one.new_events],
            "refusal": one.refusal,
            "code_changed": one.code_changed,
        }

    return {
        "operation": amendment.operation,
        "applied": amendment.operation is not None,
        "target": amendment.target,
        "revised": [revised(one) for one in amendment.revised],
        "dropped": [one.operation for one in amendment.dropped],
        "differences": amendment.differences,
        "told": amendment.told,
        "needs_dice": amendment.needs_dice,
    }


def _retold_commands(amendment: Amendment, details: bool) -> Iterator[Block]:
    kept = [one for one in amendment.revised if one.refusal is None]
    kept = kept[:1] + [one for one in kept[1:] if one.old_events != one.new_events]
    shown = 0
    for one in kept:
        if shown == _MOST_COMMANDS_RETOLD and not details:
            break
        lines = retold(one.old_events, one.new_events, details=details)
        if lines or not shown:
            yield Heading(_title(one), 2)
            yield from lines
            shown += 1
    if not details and (hidden := len(kept) - shown):
        more = ngettext(
            "… and {n} more command changes; -v shows it.",
            "… and {n} more commands change; -v shows them.",
            hidden,
        )
        yield Line(more, "muted")


def _failing_orders(amendment: Amendment) -> Iterator[Line]:
    """A player's order fails within its turn's end, so no command is dropped for it."""
    for one in amendment.revised:
        failed = {(e.kingdom, e.text) for e in one.old_events if isinstance(e, OrderFailed)}
        for event in one.new_events:
            if isinstance(event, OrderFailed) and (event.kingdom, event.text) not in failed:
                turn = Span(_("Turn {turn}", turn=event.turn) + ". ", "strong")
                yield Line([turn, *tell(event).spans()], indent=1)


def amendment_blocks(amendment: Amendment, log: Log, *, details: bool) -> Iterator[Block]:
    yield from _retold_commands(amendment, details)
    if failing := list(_failing_orders(amendment)):
        yield Heading(_("Players' orders that would now fail"))
        yield from failing
    if amendment.dropped:
        yield Heading(_("No longer possible"))
        for one in amendment.dropped:
            yield Line(f"{one.operation}  {one.old_line}", "bad", 1)
            yield Line(one.refusal or "", indent=2)
    if by_code := [str(one.operation) for one in amendment.revised if one.code_changed]:
        yield Heading(_("Changed by newer code, apart from this amendment"))
        yield Line(
            _("Operations {numbers}: `audit` shows how.", numbers=", ".join(by_code)), "warning"
        )
    if amendment.needs_dice:
        yield Line(_("The rest depends on dice that are not rolled yet."), "muted")
    elif amendment.differences:
        yield Heading(_("The present, before and after"))
        yield from difference_blocks(amendment.differences, log)
    else:
        yield from (Line(), Line(_("The present state stays as it is.")))
    yield Line()
    yield from told_warnings(amendment.told)
    if amendment.operation is not None:
        yield Line(
            _(
                "Amended, as operation {number}. `undo` restores the original.",
                number=amendment.operation,
            ),
            "good",
        )
    else:
        flags = "--apply --drop" if amendment.dropped else "--apply"
        yield Line(_("This is a preview. Add {flags} to write it.", flags=flags), "muted")


def _title(one: Revised) -> str:
    if one.old_line is None:
        return _("Inserted: {line}", line=one.new_line)
    if one.new_line is None:
        return _("Removed, {number}: {line}", number=one.operation, line=one.old_line)
    return f"{one.operation}  {one.new_line}"
