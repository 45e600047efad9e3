"""A forum turn: the digest, orders, the turn's end, and what goes out to the players."""

from starlette.responses import Response

from kronika.journal.timeline import notices
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.orders.queries import ListOrders
from kronika_cli.output.destination import Destination
from kronika_projections.rendering.formats import render_as
from kronika_web.handout import handout_of
from kronika_web.markup import told
from kronika_web.request_context import Visit, download


def turn(visit: Visit) -> str:
    digest = visit.run("digest")
    return visit.render(
        "turn",
        digest=told(digest.blocks(), titled=False),
        kingdoms=kingdom_names(visit.world),
        sent=[verdict.kingdom for verdict in visit.ask(ListOrders()).sent],
    )


def reports(visit: Visit) -> str:
    """The public report, or that of the kingdom whose eyes the visit has."""
    turns = visit.ended_turns
    shown = visit.number("turn") or (turns[-1] if turns else None)
    format = Destination.of(visit.query.get("format", "bbcode"), "").format or "text"
    blocks = list(visit.run("report", str(shown)).blocks()) if shown else []
    return visit.render(
        "reports",
        turn=shown,
        format=format,
        sent=any(
            (one.what, one.turn) == ("report", shown)
            and (visit.world.viewer in one.audience if visit.viewer else not one.audience)
            for _operation, one in notices(visit.campaign.log)
        ),
        kingdoms=kingdom_names(visit.world),
        report=told(blocks),
        source=render_as(blocks, format),
    )


def handout(visit: Visit) -> Response:
    page = handout_of(visit.session, visit.text("as"), visit.at)
    return download(page, f"{visit.world.viewer}-{visit.world.turn}.html", "text/html")
