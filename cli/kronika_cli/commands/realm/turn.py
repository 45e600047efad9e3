"""`turn`, the `digest` that opens one, and the `report` that follows it."""

from collections.abc import Sequence
from pathlib import PurePath

from kronika.core import BadInput, FileProblem
from kronika.core.actor import PUBLIC
from kronika.core.i18n import N_, _
from kronika.journal.liveness import standing_backwards
from kronika.rulesets.realm.turns.commands import EndTurn, SetTurn
from kronika.rulesets.realm.turns.queries import ShowTurn
from kronika_cli.handlers import REALM, Call, Reply, first_word, handler, task
from kronika_cli.output.destination import DESTINATION, FORMAT, Destination
from kronika_cli.parsing.declarations import argument, option, optional
from kronika_cli.parsing.options import PAST, READING
from kronika_projections.rendering.formats import Format, render_as
from kronika_projections.reports.digest import turn_digest
from kronika_projections.reports.record import PlayedTurn
from kronika_projections.reports.turn import (
    WrittenReports,
    record_readers,
    report_files,
    turn_report,
)

first_word("turn", REALM, N_("End the kingdoms' turn, and see what it holds."))
first_word("digest", REALM)
first_word("report", REALM)


@handler(
    "turn end",
    N_("End the turn: marches, battles, recovery, income, upkeep and musters."),
    "",
    "37",
)
def end(
    call: Call,
    turn: int | None = optional(N_("The turn that you mean. Any other is then refused."), "N"),
) -> EndTurn:
    return EndTurn(turn, repeated=turn is None and _has_just_ended(call))


@handler("turn set", N_("Start at a later turn, for a campaign that is joined under way."), "37")
def set_(turn: int = argument(N_("The turn that it is now."), "N")) -> SetTurn:
    return SetTurn(turn)


def _has_just_ended(call: Call) -> bool:
    for operation in standing_backwards(call.campaign.log):
        if operation.kind == "play":
            return any(move.topic == EndTurn.topic for move in operation.moves)
    return False


@handler(
    "turn show", N_("Show the turn: treasuries, upkeep due, recruits, marches and open battles.")
)
def show() -> ShowTurn:
    return ShowTurn()


@task(
    "digest",
    N_("Open the turn: treasuries, upkeep due, recruits, orders and messages. For you alone."),
    "",
    "--output digest.md",
    takes=PAST,
)
def digest(call: Call, destination: Destination = DESTINATION) -> Reply:
    return destination.deliver(call, call.reply(turn_digest(call.campaign, **call.view)))


@task(
    "report",
    N_(
        "Write a turn's public report, or with --as KINGDOM that kingdom's private one.\n"
        "With -v it tells every die of a battle."
    ),
    "",
    "36 --as Aldor --format bbcode --lang pl",
    "--all --format bbcode --output reports",
    takes=READING,
)
def report(
    call: Call,
    turn: int | None = optional(N_("By default, the last that ended."), "TURN"),
    format: str = FORMAT,
    output: str = option(N_("The file to write; with --all, the folder."), "FILE"),
    everyone: bool = option(
        N_("The public report and every kingdom's, with their maps."), flag="--all"
    ),
    sent: bool = option(N_("Record that it goes to the players, as writing a file does.")),
) -> Reply:
    destination = Destination.of(format, output)
    if everyone and (not output or call.options.as_kingdom):
        raise BadInput.of("all-reports")
    if everyone:
        played = PlayedTurn(call.timeline(), turn)
        return _all(call, played, Destination.of(format, "").format or "text", output)
    found = turn_report(call.campaign, turn, details=call.options.verbose, **call.view)
    text = render_as(found.document, destination.format or "text")
    json = {"turn": found.turn, "kingdom": found.kingdom, "text": text}
    reply = destination.deliver(call, call.reply(found, json))
    readers = [found.kingdom or PUBLIC]
    return _recorded(call, reply, found.turn, readers) if output or sent else reply


def _all(call: Call, played: PlayedTurn, format: Format, folder: str) -> Reply:
    paths: dict[str, list[str]] = {}
    for file in report_files(played, format, details=call.options.verbose):
        path = str(PurePath(folder) / file.name)
        call.write(path, file.content, new_folder=True)
        paths.setdefault(file.reader, []).append(path)
    reports = [{"kingdom": reader or None, "files": files} for reader, files in paths.items()]
    reply = call.reply(
        WrittenReports(played.turn, paths), {"turn": played.turn, "reports": reports}
    )
    return _recorded(call, reply, played.turn, list(paths))


def _recorded(call: Call, reply: Reply, turn: int, readers: Sequence[str]) -> Reply:
    """A read-only campaign still reports."""
    try:
        record_readers(call.campaign, turn, readers)
    except FileProblem as problem:
        warning = _("It could not be recorded that this went out: {cause}", cause=problem.cause)
        return reply.closing(warning, "warning")
    return reply
