"""Statistics with their charts, the chronicle, and the SQL box."""

import re
from itertools import groupby

import msgspec
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from kronika.core import KronikaError
from kronika.core.i18n import N_, _
from kronika_projections.document import Heading
from kronika_projections.rendering.text import as_text
from kronika_projections.statistics.queries import turn_range
from kronika_web.markup import render, told, told_error
from kronika_web.request_context import Visit, download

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

_ROLLERS = 12


def statistics(visit: Visit) -> str:
    topic = topic if (topic := visit.query.get("topic", "")) in TOPICS else ""
    words = ["stats", *filter(None, [topic]), f"--turns={visit.query.get('turns', '')}"]
    problem = figures = None
    try:
        figures = visit.remembered(" ".join(words), lambda: _figures(visit, topic, words))
    except KronikaError as error:
        problem = told_error(error)
    return visit.render("statistics", topics=TOPICS, topic=topic, figures=figures, problem=problem)


def chronicle(visit: Visit) -> Response:
    """A page of its own, the same that `kronika chronicle` writes."""

    def write() -> str:
        words = ["chronicle", "--format", "html"]
        return str(msgspec.to_builtins(visit.run(*words).result)["text"])

    page = visit.remembered("chronicle", write)
    if "save" in visit.query:
        return download(page, f"{visit.viewer or visit.campaign.path.stem}.html", "text/html")
    return HTMLResponse(page, headers={"Content-Security-Policy": _CHRONICLE_POLICY})


def sql(visit: Visit) -> str | Response:
    # The space keeps a query that opens with a -- comment from being read as an option.
    words = ["sql", f" {visit.query.get('query', '')}"]
    problem = answer = None
    try:
        if "query" in visit.query and "csv" in visit.query:
            text = as_text(visit.run(*words, "--csv").blocks())
            return download(text.encode("utf-8-sig"), "kronika.csv", "text/csv")
        answer = visit.read(*words) if "query" in visit.query else None
    except KronikaError as error:
        problem = told_error(error)
    views = visit.remembered("sql", lambda: visit.read("sql"))
    return visit.render("sql", topics=TOPICS, answer=answer, problem=problem, views=views)


def _figures(visit: Visit, topic: str, words: list[str]) -> str:
    blocks = list(visit.run(*words).blocks())
    tables = told(blocks if topic else blocks[:-1])  # the overview ends by listing these tabs
    if visit.playing:
        tables = _linked(tables)
    return render("figures", tables=tables, charts=charts_of(visit, topic))


def _linked(tables: Markup) -> Markup:
    """Each record leads to the operation that set it."""
    pattern = re.escape(_("Operation {number}", number="N")).replace("N", "([0-9]+)")
    return Markup(re.sub(pattern, r'<a href="operation?n=\1">\g<0></a>', str(tables), flags=re.I))


def charts_of(visit: Visit, topic: str) -> list[tuple[str, Markup]]:
    """Each with its title, for a second word of `stats`."""
    if topic not in ("kingdoms", "luck"):
        return []
    from kronika_projections import stats
    from kronika_projections.statistics import charts
    from kronika_projections.statistics.charts import luck_chart
    from kronika_projections.statistics.display_luck import show_luck
    from kronika_projections.warehouse.history import History

    turns, colours = turn_range(visit.query.get("turns", "")), charts.map_colours(visit.world)
    drawn = []
    with History(visit.campaign, at=visit.at, as_kingdom=visit.viewer) as history:
        if topic == "kingdoms":
            fortunes = charts.fortunes(history, turns)
            drawn = [
                (_("Treasuries, in BP"), charts.treasury_chart(fortunes, colours)),
                (_("Armies' strength, in HP"), charts.strength_chart(fortunes, colours)),
                (_("Land, in hexes"), charts.land_chart(fortunes, colours)),
            ]
        else:
            for _kind, group in groupby(stats.luck(history, turns), lambda one: one.kind):
                lines = list(group)[:_ROLLERS]
                title = next((b.text for b in show_luck(lines) if isinstance(b, Heading)), "")
                drawn.append((title, luck_chart(lines, colours)))
    return [(title, Markup(svg)) for title, svg in drawn if svg]
