"""The timeline, one operation with its undo and amendment, and disputes."""

import time
from itertools import count, islice
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from kronika.core import AnyEvent, KronikaError
from kronika.history.amend.one_round import rounds_in
from kronika.history.log_lines import LogFilter, LogLine, log_line, read_log
from kronika.history.rounds import entered_names
from kronika.history.undo import live_move
from kronika.journal import codec
from kronika.journal.references import find_operation
from kronika.journal.timeline import Timeline, throws_in, with_events
from kronika.rulesets.common.disputes import ListDisputes
from kronika.rulesets.realm.battles.commands.rounds import RunBattle
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.turns.commands import EndTurn
from kronika_projections import why
from kronika_projections.document import Line
from kronika_projections.narration.common import verdict_name
from kronika_projections.narration.sentences import narrate
from kronika_projections.rendering.formats import render_as
from kronika_projections.views.disputes import dispute_write_up
from kronika_projections.views.log import command_text, operation_account, remarks
from kronika_web.markup import document_html, error_html, sheet_html
from kronika_web.request_context import RequestContext

_PAGE = 25
_SENTENCES = 3
_STRETCH = 250  # operations searched between two looks at the clock
_PATIENCE_SECONDS = 0.25
_SUBJECTS = ("kingdom", "army", "character", "fight")


class TimelineItem(NamedTuple):
    log: LogLine
    command: str
    remarks: str
    story: Markup


def timeline(ctx: RequestContext) -> str:
    history, problem = ctx.timeline, None
    try:
        before = min(ctx.number("before") or ctx.head + 1, ctx.head + 1)
        lines, older = _search(history, _wanted(ctx, history), before)
    except KronikaError as error:
        lines, older, problem = [], None, error_html(error)
    return ctx.render(
        "history",
        entries=[_entry(history, line) for line in lines],
        older=older,
        problem=problem,
        kingdoms=kingdom_names(ctx.world),
    )


def operation(ctx: RequestContext) -> str:
    history = ctx.timeline
    line = log_line(history, find_operation(history.log, ctx.text("n")))
    numbers, throws = count(1), throws_in(_events(history, line))
    stands = line.fate in ("stands", "amended")
    account = (
        why.explain(ctx.campaign, why.Operation(line.operation))
        if stands and line.kind == "play"
        else operation_account(ctx.campaign, line.operation)
    )
    return ctx.render(
        "operation",
        entry=_entry(history, line),
        stands=stands,
        kingdoms=kingdom_names(ctx.world),
        account=sheet_html(account),
        battles=_battles(history, line) if stands and line.kind == "play" else [],
        dice=[(throw, [(next(numbers), face) for face in throw.faces]) for throw in throws],
    )


def disputes(ctx: RequestContext) -> str:
    if "name" not in ctx.query:
        return ctx.render("disputes", verdict_name, disputes=ctx.ask(ListDisputes()).disputes)
    dispute, blocks = dispute_write_up(ctx.campaign, ctx.query["name"])
    return ctx.render(
        "dispute",
        verdict_name,
        dispute=dispute,
        write_up=document_html(blocks, titled=False),
        source=render_as(blocks, "bbcode"),
    )


def _battles(history: Timeline, line: LogLine) -> list[tuple[str, str]]:
    """Those that it fought by standing orders, each with its rounds."""
    move = live_move(history.liveness, history.log.operation(line.operation))
    if not isinstance(codec.command_in(move), EndTurn | RunBattle):
        return []
    fought = rounds_in(next(with_events(history.log, [move])))
    return [(name, f"{name} ({rounds[0]}–{rounds[-1]})") for name, rounds in fought.items()]


def _wanted(ctx: RequestContext, history: Timeline) -> LogFilter:
    query = ctx.query
    return LogFilter(
        turn=ctx.number("turn"),
        names=[entered_names(history, of, query[of]) for of in _SUBJECTS if of in query],
        kind=query.get("kind", ""),
        author=query.get("author", ""),
        voided="voided" in query,
    )


def _search(history: Timeline, wanted: LogFilter, before: int) -> tuple[list[LogLine], int | None]:
    """Newest first, and where to go on from. A rare match does not keep the page waiting."""
    found: list[LogLine] = []
    deadline = time.monotonic() + _PATIENCE_SECONDS
    span = None if wanted.turn is None else history.turn_span(wanted.turn)
    first, last = (span[0][0] + 1, span[1][0]) if span else (1, before)
    while before > first:
        after = max(min(before, last + 1) - _STRETCH, first) - 1
        page = read_log(history, replace(wanted, before=before, after=after), _PAGE - len(found))
        found += reversed(page.operations)
        if page.more:
            return found, found[-1].operation
        before = after + 1
        if time.monotonic() > deadline:
            break
    return found, before if before > first else None


def _events(history: Timeline, line: LogLine) -> list[AnyEvent]:
    """As it stands now."""
    played = history.log.operation(line.operation)
    move = history.liveness.current(played) if played.kind == "play" else None
    return next(with_events(history.log, [move])).events if move else []


def _entry(history: Timeline, line: LogLine) -> TimelineItem:
    story = list(islice(narrate(_events(history, line)), _SENTENCES + 1))
    story[_SENTENCES:] = [Line("…", "muted")] * len(story[_SENTENCES:])
    return TimelineItem(line, command_text(line), "; ".join(remarks(line)), document_html(story))
