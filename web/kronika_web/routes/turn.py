"""A forum turn: the digest, orders, the turn's end, and what goes out to the players."""

from starlette.responses import Response

from kronika.journal.timeline import notices
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika_projections.rendering.formats import pick_format, render_as
from kronika_projections.reports.digest import turn_digest
from kronika_projections.reports.turn import turn_report
from kronika_projections.views.realm.orders import one_reading
from kronika_web.handout import handout_of
from kronika_web.markup import document_html, sheet_html
from kronika_web.request_context import RequestContext, download


def turn(ctx: RequestContext) -> str:
    digest = turn_digest(ctx.campaign)
    return ctx.render(
        "turn",
        digest=sheet_html(digest),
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
    blocks = turn_report(ctx.campaign, shown, **ctx.viewpoint).document if shown else ()
    return ctx.render(
        "reports",
        turn=shown,
        format=format,
        sent=any(
            (one.what, one.turn) == ("report", shown)
            and (ctx.world.viewer in one.audience if ctx.viewer else not one.audience)
            for _operation, one in notices(ctx.campaign.log)
        ),
        kingdoms=kingdom_names(ctx.world),
        report=document_html(blocks),
        source=render_as(blocks, format),
    )


def handout(ctx: RequestContext) -> Response:
    return download(handout_of(ctx), f"{ctx.world.viewer}-{ctx.world.turn}.html", "text/html")
