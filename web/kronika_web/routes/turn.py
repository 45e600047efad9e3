"""A forum turn: the digest, orders, the turn's end, and what goes out to the players."""

from starlette.responses import Response

from kronika.core.actor import PUBLIC
from kronika.core.notation import number
from kronika.history.receipts import is_issued, issued_receipts
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika_projections.corrections.disclosed import Disclosed
from kronika_projections.narration.realm.incidents import tell_incident
from kronika_projections.receipts import as_page, audience_of
from kronika_projections.rendering.discord import discord_messages
from kronika_projections.rendering.formats import pick_format, render_whole
from kronika_projections.reports.digest import turn_digest
from kronika_projections.reports.turn import TurnReport, file_stem, turn_report
from kronika_projections.views.realm.orders import one_reading
from kronika_web.handout import handout_of
from kronika_web.markup import document_html, sheet_html
from kronika_web.request_context import RequestContext, download


def turn(ctx: RequestContext) -> str:
    digest = turn_digest(ctx.campaign)
    return ctx.render(
        "turn",
        digest=sheet_html(digest),
        drawn=digest.drawn_events,
        tell_incident=tell_incident,
        kingdoms=kingdom_names(ctx.world),
        sent=[verdict.kingdom for verdict in digest.orders.sent],
        verdicts=digest.orders.sent,
        told=lambda line: document_html(one_reading(line)),
    )


def reports(ctx: RequestContext) -> str:
    """The public report, or that of the kingdom whose eyes the request has."""
    turns = ctx.ended_turns
    shown = ctx.number("turn") or (turns[-1] if turns else None)
    format = pick_format(ctx.query.get("format", "bbcode"))
    blocks = _report(ctx, shown).document if shown else ()
    reader = ctx.world.viewer or PUBLIC
    return ctx.render(
        "reports",
        turn=shown,
        format=format,
        sent=shown and Disclosed(ctx.timeline).sent([reader], shown),
        issued=shown and is_issued(ctx.timeline, shown, audience_of(reader)),
        kingdoms=kingdom_names(ctx.world),
        report=document_html(blocks),
        details=_wants_details(ctx),
        sources=discord_messages(blocks) if format == "discord" else [render_whole(blocks, format)],
    )


def report_file(ctx: RequestContext) -> Response:
    found = _report(ctx, ctx.number("turn"))
    name = file_stem(found.turn, found.kingdom or PUBLIC, set())
    return download(render_whole(found.document, "html"), f"{name}.html", "text/html")


def receipt_file(ctx: RequestContext) -> Response:
    """Revealing a turn's secret takes a form. An address alone only fetches what was issued."""
    turn, reader = number(ctx.text("turn")), ctx.world.viewer or PUBLIC
    [issued] = issued_receipts(ctx.timeline, turn, [audience_of(reader)])
    page = as_page(ctx.campaign, issued, reader)
    return download(page, f"{file_stem(turn, reader, set())}.receipt.html", "text/html")


def _report(ctx: RequestContext, turn: int | None) -> TurnReport:
    return turn_report(ctx.campaign, turn, details=_wants_details(ctx), **ctx.viewpoint)


def _wants_details(ctx: RequestContext) -> bool:
    return bool(ctx.query.get("details"))


def handout(ctx: RequestContext) -> Response:
    return download(handout_of(ctx), f"{ctx.world.viewer}-{ctx.world.turn}.html", "text/html")
