from collections.abc import Iterator
from itertools import count
from typing import Annotated

import msgspec
from typer import Argument, Option

from kronika.core.errors import BadInput
from kronika.core.model import AnyEvent
from kronika.core.text import N_, _
from kronika.history.operations import LogFilter, LogLine, LogPage, log_line, read_log, versions_of
from kronika.history.subjects import entered_name
from kronika.journal.references import find_operation
from kronika.journal.timeline import Happening, throws_in
from kronika_cli.handlers import HISTORY, Call, Reply, Task, commands
from kronika_cli.history_views import event_json
from kronika_cli.options import READING
from kronika_projections.document import Block, Facts, Heading, Line, Span, Table
from kronika_projections.narration import narrate
from kronika_projections.purposes import tell_purpose

app = commands(HISTORY)

Name = str | None
_LONGEST_LINE_LISTED = 160


@app.command(
    "log",
    help=N_(
        "List the operations, or show one in full, with every version of it.\n"
        "Here --author NAME keeps only what that person entered."
    ),
    epilog="log --kingdom Aldor --turn 3\nlog --voided\nlog 12",
)
def log(
    operation: Annotated[
        Name, Argument(metavar="OP", help=N_("A number or label, to show in full."))
    ] = None,
    turn: Annotated[int | None, Option(help=N_("Only this turn."))] = None,
    fight: Annotated[
        Name, Option("--fight", "--battle", metavar="NAME", help=N_("Only this fight or battle."))
    ] = None,
    character: Annotated[Name, Option(metavar="NAME", help=N_("Only this character."))] = None,
    kingdom: Annotated[Name, Option(metavar="NAME", help=N_("Only this kingdom."))] = None,
    army: Annotated[Name, Option(metavar="NAME", help=N_("Only this army."))] = None,
    kind: Annotated[
        str,
        Option(metavar="WORD", help=N_("Only such commands or events: undo, army, wounded…")),
    ] = "",
    voided: Annotated[
        bool, Option("--voided", help=N_("Also what was undone, by whom and why."))
    ] = False,
    limit: Annotated[int, Option(help=N_("At most this many, the newest; 0 for all."))] = 20,
    before: Annotated[int | None, Option(help=N_("Only operations older than this one."))] = None,
) -> Task:
    def run(call: Call) -> Reply:
        if (viewer := call.world().viewer) is not None:
            others = (operation, fight, character, kingdom, before, call.options.author)
            if voided or any(other is not None for other in others):
                raise BadInput(
                    _("With --as, the log tells what happened, not which operations were played."),
                    _("Narrow it with --turn, --army or --kind."),
                )
            return _known(call, viewer, turn, army or "", kind)
        if operation is not None:
            return _one(call, operation)
        subjects = {"fight": fight, "character": character, "kingdom": kingdom, "army": army}
        timeline = call.timeline()
        wanted = LogFilter(
            turn=turn,
            names=[entered_name(timeline, of, name) for of, name in subjects.items() if name],
            kind=kind,
            author=call.options.author or "",
            voided=voided,
            before=before,
        )
        page = read_log(timeline, wanted, limit if limit > 0 else timeline.moment.recorded)
        return Reply(page, lambda: _page(page))

    return Task(run, READING)


def _known(call: Call, kingdom: str, turn: int | None, army: str, kind: str) -> Reply:
    from kronika_projections.reports.known_log import known_log, known_log_blocks

    turns = known_log(call.timeline(), kingdom, turn, army=army, kind=kind)
    listed = [{"turn": one.turn, "events": list(map(event_json, one.events))} for one in turns]
    return Reply({"turns": listed}, lambda: known_log_blocks(turns, details=call.options.verbose))


def _page(page: LogPage) -> Iterator[Block]:
    if not page.operations:
        yield Line(_("No operation matches."))
        return
    yield Table(
        [_("Op"), _("Turn"), _("When"), _("Who"), _("Command"), _("Remarks")],
        [
            [
                one.operation,
                one.turn,
                _when(one),
                one.author,
                _command(one),
                "; ".join(remarks(one)),
            ]
            for one in page.operations
        ],
    )
    if page.more:
        oldest = page.operations[0].operation
        yield Line(_("`log --before {number}` shows older ones.", number=oldest), "muted")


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


def _one(call: Call, reference: str) -> Reply:
    timeline = call.timeline()
    operation = find_operation(timeline.log, reference)
    line = log_line(timeline, operation)
    versions = versions_of(timeline, operation)
    voided = timeline.standing.voided_by

    def blocks() -> Iterator[Block]:
        yield Heading(f"{line.operation}  {command_text(line)}")
        facts = [(_("Turn"), line.turn), (_("When"), _when(line)), (_("Who"), line.author)]
        notes = "; ".join(remarks(line))
        yield Facts([*facts, *([(_("Remarks"), notes)] if notes else [])])
        for version in versions:
            yield _version_title(version, voided.get(version.move.id)) if versions[1:] else Line()
            yield from narrate(version.events, details=True)
            if version.move.id not in voided:
                yield from _numbered_dice(version.events)

    listed = [
        {
            "operation": version.move.operation,
            "line": version.move.line,
            "live": version.move.id not in voided,
            "events": [event_json(event) for event in version.events],
        }
        for version in versions
    ]
    return Reply(msgspec.structs.asdict(line) | {"versions": listed}, blocks)


def _version_title(version: Happening, voided_by: int | None) -> Heading:
    values = {"number": version.move.operation, "line": version.move.line}
    if voided_by is None:
        return Heading(_("As it stands, from operation {number}: {line}", **values), 2)
    return Heading(_("Set aside, from operation {number}: {line}", **values), 2)


def _numbered_dice(events: list[AnyEvent]) -> Iterator[Block]:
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
        yield Heading(_("Its dice, numbered for `amend OP --die NUMBER=FACE`"), 2)
        yield Table([_("Who"), _("Round"), _("For"), _("Dice")], rows)
