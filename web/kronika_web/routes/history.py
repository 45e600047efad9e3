"""The history: its operations, newest first, and the search through them."""

import time
from collections.abc import Callable
from itertools import chain, islice
from typing import NamedTuple

from msgspec.structs import replace

from kronika.core import AnyEvent, KronikaError
from kronika.core.calendar import TurnEnded
from kronika.history.log_lines import LogFilter, LogLine, read_log
from kronika.history.rounds import entered_names
from kronika.journal.records import Operation
from kronika.journal.references import turn_not_played
from kronika.journal.timeline import Timeline
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.orders.events import OrdersSubmitted
from kronika_projections.chronicle.headlines import ROUTINE, summed_up
from kronika_projections.narration.sentences import narrate
from kronika_projections.statistics.queries import turn_range
from kronika_projections.views.entries import events_of, highlights, operation_title, title_of
from kronika_projections.views.log import remarks
from kronika_web.markup import error_html
from kronika_web.past.search import WordSearch, sentences
from kronika_web.request_context import RequestContext

_PAGE = 25
_SENTENCES = 3
_STRETCH = 25  # operations searched between two looks at the clock
_PATIENCE_SECONDS = 0.1
_SUBJECTS = ("kingdom", "army", "character", "fight")


class Entry(NamedTuple):
    log: LogLine
    title: str
    remarks: str
    lines: list[str]  # the rest of what mattered, or what the search found
    more: bool
    post: str  # a player's orders, word for word


def timeline(ctx: RequestContext) -> str:
    history, problem, search = ctx.timeline, None, None
    try:
        before = min(ctx.number("before") or ctx.head + 1, ctx.head + 1)
        if text := ctx.query.get("q", "").strip():
            search = WordSearch(history, ctx.world, text)
        finds = search.finds if search else None
        lines, older = _search(history, _wanted(ctx, history), before, finds)
    except KronikaError as error:
        lines, older, problem = [], None, error_html(error)
    return ctx.render(
        "past/history",
        entries=[entry(history, line, search) for line in lines],
        older=older,
        unfinished=bool(older) and len(lines) < _PAGE,
        problem=problem,
        kingdoms=kingdom_names(ctx.world),
    )


def entry(history: Timeline, line: LogLine, search: WordSearch | None = None) -> Entry:
    operation = history.log.operation(line.operation)
    events = events_of(history, operation)
    title = title_of(events) if operation.kind == "play" else operation_title(history, operation)
    if search:
        told = [one for one in search.among(sentences(events)) if one not in title]
    else:
        told = list(islice(_besides(title, events), _SENTENCES + 1))
    post = next((event.text for event in events if isinstance(event, OrdersSubmitted)), "")
    shown = told if search else told[:_SENTENCES]
    return Entry(line, title, "; ".join(remarks(line)), shown, told != shown, post.strip("\r\n"))


def _besides(title: str, events: list[AnyEvent]) -> list[str]:
    """What else mattered. Failing that, how it went; but a turn's routine is only summed up."""
    notable = [text for text in highlights(events) if text not in title]
    if any(isinstance(event, TurnEnded) for event in events):
        routine = summed_up(event for event in events if isinstance(event, ROUTINE))
        return [*notable, *(line.plain() for line in routine)]
    plainly = () if notable else (line.plain() for line in narrate(events))
    return [text for text in chain(notable, islice(plainly, _SENTENCES + 2)) if text not in title]


def _wanted(ctx: RequestContext, history: Timeline) -> LogFilter:
    query = ctx.query
    first = last = None
    if text := (query.get("turns") or query.get("turn", "")).strip():
        turns = turn_range(text)
        played = range(ctx.ended_turns.start, ctx.present_turn + 1)
        within = range(max(turns.first, played[0]), min(turns.last, played[-1]) + 1)
        # A campaign that joined at a later turn has its set-up in an earlier one.
        first = turns.first if history.turn_span(turns.first) else next(iter(within), None)
        if first is None:
            raise turn_not_played(turns.first)
        last = within[-1] if within else first
    return LogFilter(
        turn=first,
        last_turn=last,
        names=[entered_names(history, of, query[of]) for of in _SUBJECTS if of in query],
        kind=query.get("kind", ""),
        author=query.get("author", ""),
        voided="voided" in query,
    )


def _search(
    history: Timeline, wanted: LogFilter, before: int, finds: Callable[[Operation], bool] | None
) -> tuple[list[LogLine], int | None]:
    """Newest first, and where to go on from. A rare match does not keep the page waiting."""
    found: list[LogLine] = []
    deadline = time.monotonic() + _PATIENCE_SECONDS
    first, last = wanted.operations(history)
    while before > first:
        after = max(min(before, last + 1) - _STRETCH, first) - 1
        stretch = replace(wanted, before=before, after=after)
        page = read_log(history, stretch, _PAGE - len(found), finds)
        found += reversed(page.operations)
        if page.more:
            return found, found[-1].operation
        before = after + 1
        if time.monotonic() > deadline:
            break
    return found, before if before > first else None
