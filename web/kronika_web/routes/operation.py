"""One operation: what happened in it or what it put right, and the ways to correct it."""

from collections.abc import Iterator

from kronika.core.calendar import TurnEnded
from kronika.history.log_lines import log_line, versions_of
from kronika.journal.liveness import position_of
from kronika.journal.records import Operation
from kronika.journal.references import find_operation
from kronika.journal.timeline import Timeline
from kronika.rulesets.realm.orders.commands import SubmitOrders
from kronika_projections import why
from kronika_projections.corrections.account import account_of
from kronika_projections.document import Block
from kronika_projections.narration.revisions import key_to_signs, retold
from kronika_projections.narration.sentences import narrate
from kronika_projections.views.accounts import account_blocks
from kronika_projections.views.entries import bout_titles, events_of, highlights
from kronika_projections.views.presenters import present
from kronika_web.markup import document_html
from kronika_web.past.links import linked_html
from kronika_web.past.ways import Ways
from kronika_web.request_context import RequestContext
from kronika_web.routes.history import Entry, entry
from kronika_web.routes.views import VIEWS

_CHANGES_A_PAGE = 14
_SHORT = 30  # events, of which every detail is shown at once


def operation(ctx: RequestContext) -> str:
    history = ctx.timeline
    found = find_operation(history.log, ctx.text("n"))
    shown = entry(history, log_line(history, found))
    values = _played(ctx, found) if found.kind == "play" else _revision(ctx, found)
    live = history.liveness.current(found)
    return ctx.render(
        "past/operation",
        entry=shown,
        stands=shown.log.fate in ("stands", "amended"),
        ways=Ways(ctx, found) if Ways.open_to(ctx.timeline, found) else None,
        bouts=bout_titles(events_of(history, found) if live else []),
        **values,
    )


def _played(ctx: RequestContext, found: Operation) -> dict[str, object]:
    history = ctx.timeline
    events, stands = events_of(history, found), history.liveness.holds(found)
    in_full = stands and len(events) <= _SHORT
    first, *later = versions_of(history, found)
    changes = retold(first.events, events, details=False) if later else []
    story = _explained(ctx, str(found.number)) if in_full else narrate(events)
    ends_turn = any(isinstance(event, TurnEnded) for event in events)
    return {
        "highlights": list(highlights(events)) if ends_turn else [],
        "story": document_html(story),
        "explained": in_full or not stands,
        "changes": document_html([key_to_signs(), *changes]) if changes else None,
        "orders": list(orders_of_turn(history, history.turn_at(position_of(found))))
        if ends_turn
        else [],
    }


def _revision(ctx: RequestContext, found: Operation) -> dict[str, object]:
    if not (found.moves or found.voids or found.restores):
        return {}
    start = max(ctx.number("skip") or 0, 0)
    end = start + _CHANGES_A_PAGE
    account = account_of(ctx.campaign.log, found, slice(start, end))
    blocks = account_blocks(account, ctx.campaign.log, whole=True)
    return {"account": linked_html(ctx, blocks), "shown": end, "in_all": account.in_all}


def orders_of_turn(history: Timeline, turn: int) -> Iterator[Entry]:
    if span := history.turn_span(turn):
        for move in history.moves(*span):
            if move.topic.rpartition(".")[0] == SubmitOrders.topic.rpartition(".")[0]:
                posted = history.log.operation(move.position[1] or move.position[0])
                yield entry(history, log_line(history, posted))


def _explained(ctx: RequestContext, number: str) -> list[Block]:
    """Without the headings that only repeat which operation it is."""
    return list(present(why.explain(ctx.campaign, why.Operation(number), **ctx.viewpoint)))[2:]


VIEWS["why-operation"] = _explained
