"""Statistics with their charts, the chronicle, and the SQL box."""

from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

import kronika_projections as projections
from kronika.core import KronikaError
from kronika.core.i18n import N_, _
from kronika_projections.document import Line
from kronika_projections.statistics.queries import Turns, turn_range
from kronika_projections.statistics.topics import Listing, statistic
from kronika_projections.views.presenters import present
from kronika_web.markup import document_html, error_html, render, sheet_html
from kronika_web.request_context import RequestContext, download

_CHRONICLE_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)
# By the second word of `stats`.
TOPICS = {
    "": N_("Overview"),
    "kingdoms": N_("Kingdoms"),
    "armies": N_("Armies"),
    "characters": N_("Characters"),
    "damage": N_("Damage"),
    "actions": N_("Fencing actions"),
    "tactics": N_("Tactics"),
    "spending": N_("Spending"),
    "marches": N_("Marches"),
    "luck": N_("Luck"),
    "fairness": N_("Fairness of the dice"),
}


def statistics(ctx: RequestContext) -> str:
    topic = topic if (topic := ctx.query.get("topic", "")) in TOPICS else ""
    turns, problem, figures = ctx.query.get("turns", ""), None, None
    try:
        figures = ctx.remembered(
            f"{topic} {turns}", lambda: _figures(ctx, topic, turn_range(turns))
        )
    except KronikaError as error:
        problem = error_html(error)
    return ctx.render("statistics", topics=TOPICS, topic=topic, figures=figures, problem=problem)


def chronicle(ctx: RequestContext) -> Response:
    """A page of its own, the same that `kronika chronicle` writes."""
    page = ctx.remembered(
        "chronicle", lambda: projections.write_chronicle(ctx.campaign, "html", **ctx.viewpoint)
    )
    if "save" in ctx.query:
        return download(page, f"{ctx.viewer or ctx.campaign.path.stem}.html", "text/html")
    return HTMLResponse(page, headers={"Content-Security-Policy": _CHRONICLE_POLICY})


def sql(ctx: RequestContext) -> str | Response:
    from kronika_projections.sql import ROWS_ON_SCREEN, as_csv, list_views, query

    text, problem, answer = ctx.query.get("query", ""), None, None
    try:
        if text.strip() and "csv" in ctx.query:
            rows = as_csv(query(ctx.campaign, text, **ctx.viewpoint))
            return download(rows.encode("utf-8-sig"), "kronika.csv", "text/csv")
        if text.strip():
            answer = sheet_html(query(ctx.campaign, text, limit=ROWS_ON_SCREEN, **ctx.viewpoint))
    except KronikaError as error:
        problem = error_html(error)
    views = ctx.remembered("sql", lambda: sheet_html(list_views(ctx.campaign, **ctx.viewpoint)))
    return ctx.render("sql", topics=TOPICS, answer=answer, problem=problem, views=views)


def _figures(ctx: RequestContext, topic: str, turns: Turns) -> str:
    found = statistic(ctx.campaign, topic or "overview", turns=turns, **ctx.viewpoint)
    more = Line(_("There are more: --limit 0 lists all."), "muted")
    blocks = [*present(found), *[more] * (isinstance(found, Listing) and found.truncated)]
    tables = document_html(blocks, linked=ctx.playing)
    return render("figures", tables=tables, charts=_charts(ctx, topic, turns))


def _charts(ctx: RequestContext, topic: str, turns: Turns) -> list[tuple[str, Markup]]:
    """Each with its title, for a second word of `stats`."""
    if topic not in ("kingdoms", "luck"):
        return []
    from kronika_projections import stats
    from kronika_projections.statistics import charts
    from kronika_projections.warehouse.history import History

    colours = charts.map_colours(ctx.world)
    with History(ctx.campaign, **ctx.viewpoint) as history:
        if topic == "kingdoms":
            drawn = charts.fortune_charts(charts.fortunes(history, turns), colours)
        else:
            drawn = charts.luck_charts(stats.luck(history, turns), colours)
    return [(chart.title, Markup(chart.svg)) for chart in drawn]
