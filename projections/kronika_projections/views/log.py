"""The log for people: a page of operations, and one operation with every version of it."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Unpack

import msgspec

from kronika.campaign import Campaign
from kronika.core import AnyEvent
from kronika.core.i18n import _, on_page
from kronika.history.log_lines import LogLine, LogPage, log_line, versions_of
from kronika.journal.references import Reference, find_operation
from kronika.journal.timeline import throws_in
from kronika_projections.document import Block, Facts, Heading, Line, Span, Table, tabulate
from kronika_projections.narration.sentences import narrate, tell_purpose
from kronika_projections.viewpoint import Viewpoint, check_game_master, timeline_at
from kronika_projections.views.presenters import shows

_LONGEST_LINE_LISTED = 160


class Version(msgspec.Struct, frozen=True):
    """A command as one operation played it."""

    operation: int
    line: str
    live: bool
    events: Sequence[AnyEvent]


class OperationAccount(msgspec.Struct, frozen=True):
    line: LogLine
    versions: tuple[Version, ...]  # oldest first


def operation_account(
    campaign: Campaign, operation: Reference, **view: Unpack[Viewpoint]
) -> OperationAccount:
    check_game_master(campaign, view)
    timeline = timeline_at(campaign, view)
    found, voided = find_operation(timeline.log, operation), timeline.liveness.voided_by
    versions = (
        Version(one.move.operation, one.move.line, one.move.id not in voided, one.events)
        for one in versions_of(timeline, found)
    )
    return OperationAccount(log_line(timeline, found), tuple(versions))


@shows(LogPage)
def _page(page: LogPage) -> Iterator[Block]:
    if not page.operations:
        yield Line(_("No operation matches."))
        return
    yield tabulate(
        [
            (_("Op"), one.operation),
            (_("Turn"), one.turn),
            (_("When"), _when(one)),
            (_("Who"), one.author),
            (_("Command"), _command(one)),
            (_("Remarks"), "; ".join(remarks(one))),
        ]
        for one in page.operations
    )


def _when(line: LogLine) -> str:
    return line.time[:16].replace("T", " ")


def command_text(line: LogLine) -> str:
    if line.kind in ("undo", "redo"):
        return " ".join([line.kind, *map(str, line.concerns)])
    return line.line or line.kind


def _command(line: LogLine) -> Span:
    text = command_text(line)
    text = text if len(text) <= _LONGEST_LINE_LISTED else f"{text[:_LONGEST_LINE_LISTED]}…"
    if line.fate in ("undone", "dropped"):
        return Span(text, "muted")
    return Span(text, "plain" if line.kind == "play" else "warning")


def remarks(line: LogLine) -> Iterator[str]:
    if line.label:
        yield f"[{line.label}]"
    if line.fate == "amended":
        yield _("amended by {number}", number=line.by)
    elif line.fate == "dropped":
        yield _("dropped by {number}", number=line.by)
    elif line.fate == "undone":
        yield _("undone by {number}", number=line.by)
    if line.reroll:
        yield _("fresh dice")
    if line.why:
        yield _("“{text}”", text=line.why)


@shows(OperationAccount)
def _account(account: OperationAccount) -> Iterator[Block]:
    line, notes = account.line, "; ".join(remarks(account.line))
    yield Heading(f"{line.operation}  {command_text(line)}")
    facts = [(_("Turn"), line.turn), (_("When"), _when(line)), (_("Who"), line.author)]
    yield Facts([*facts, *([(_("Remarks"), notes)] if notes else [])])
    for version in account.versions:
        yield _version_title(version) if account.versions[1:] else Line()
        yield from narrate(version.events, details=True)
        if version.live:
            yield from _numbered_dice(version.events)


def _version_title(version: Version) -> Heading:
    values = {"number": version.operation, "line": version.line}
    if version.live:
        return Heading(_("As it stands, from operation {number}: {line}", **values), 2)
    return Heading(_("Set aside, from operation {number}: {line}", **values), 2)


def _numbered_dice(events: Sequence[AnyEvent]) -> Iterator[Block]:
    numbers = count(1)
    rows = [
        [
            throw.roller,
            throw.slot.round,
            tell_purpose(throw.slot.purpose),
            "  ".join(f"{next(numbers)}={face}" for face in throw.faces),
        ]
        for throw in throws_in(events)
    ]
    if rows:
        numbered = _("Its dice, numbered for `amend OP --die NUMBER=FACE`")
        yield Heading(_("Dice") if on_page() else numbered, 2)
        yield Table([_("Who"), _("Round"), _("For"), _("Dice")], rows)
