"""`turn`, the `digest` that opens one, and the `report` that follows it."""

from collections.abc import Sequence
from pathlib import PurePath

from kronika.core import BadInput, FileProblem
from kronika.core.actor import PUBLIC
from kronika.core.i18n import _
from kronika.rulesets.realm.turns.commands import EndTurn, SetTurn
from kronika.rulesets.realm.turns.queries import ShowTurn
from kronika_cli.commands.realm.given_rounds import IN_ROUND, given_rounds, spelt_rounds
from kronika_cli.handlers import REALM, Call, Reply, first_word, handler, task
from kronika_cli.output.destination import DESTINATION, FORMAT, Destination
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells
from kronika_cli.parsing.options import PAST, READING
from kronika_projections.rendering.discord import discord_messages
from kronika_projections.rendering.formats import Format, render_whole
from kronika_projections.reports.digest import turn_digest
from kronika_projections.reports.record import PlayedTurn, has_just_ended
from kronika_projections.reports.turn import (
    WrittenReports,
    record_readers,
    report_files,
    turn_report,
)

first_word("turn", REALM, "End the kingdoms' turn, and see what it holds.")


@handler("turn end", "", "37")
def end(
    call: Call,
    turn: int | None = optional("The turn that you mean. Any other is then refused.", "N"),
    in_round: Words = IN_ROUND,
) -> EndTurn:
    """End the turn: marches, battles, recovery, income, upkeep and musters."""
    return EndTurn(turn, turn is None and has_just_ended(call.campaign.log), given_rounds(in_round))


@handler("turn set", "37")
def set_(turn: int = argument("The turn that it is now.", "N")) -> SetTurn:
    """Start at a later turn, for a campaign that is joined under way."""
    return SetTurn(turn)


@handler("turn show")
def show() -> ShowTurn:
    """Show the turn: treasuries, upkeep due, recruits, marches and open battles."""
    return ShowTurn()


@task("digest", "", "--output digest.md", panel=REALM, takes=PAST)
def digest(call: Call, destination: Destination = DESTINATION) -> Reply:
    """Open the turn: treasuries, upkeep due, recruits, orders and messages. For you alone."""
    return destination.deliver(call, call.reply(turn_digest(call.campaign, **call.view)))


@task(
    "report",
    "",
    "36 --as Aldor --format bbcode --lang pl",
    "--as Aldor --output aldor.html",
    "--all --format discord --output reports",
    panel=REALM,
    takes=READING,
)
def report(
    call: Call,
    turn: int | None = optional("By default, the last that ended.", "TURN"),
    format: str = FORMAT,
    output: str = option("The file to write; with --all, the folder.", "FILE"),
    everyone: bool = option(
        "The public report and every kingdom's, with their maps.", flag="--all"
    ),
    sent: bool = option("Record that it goes to the players, as writing a file does."),
) -> Reply:
    """Write a turn's public report, or with --as KINGDOM that kingdom's private one.

    With -v it tells every round and die of a battle, and how each number comes about.
    """
    destination = Destination.of(format, output)
    if everyone and (not output or call.options.as_kingdom):
        raise BadInput.of("all-reports")
    if everyone:
        played = PlayedTurn(call.timeline(), turn)
        return _all(call, played, Destination.of(format, "").format or "text", output)
    found = turn_report(call.campaign, turn, details=call.options.verbose, **call.view)
    text = render_whole(found.document, destination.format or "text")
    json: dict[str, object] = {"turn": found.turn, "kingdom": found.kingdom, "text": text}
    if destination.format == "discord":
        json["messages"] = discord_messages(found.document)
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
    call.session.secure_files()
    try:
        record_readers(call.campaign, turn, readers)
    except FileProblem as problem:
        warning = _("It could not be recorded that this went out: {cause}", cause=problem.cause)
        return reply.closing(warning, "warning")
    return reply


spells(SetTurn, lambda c: line_words("turn set", c.turn))
spells(EndTurn, lambda c: line_words("turn end", c.turn, in_round=spelt_rounds(c.given)))
