"""Statistics with their charts, the chronicle, and the SQL box."""

import re

import msgspec
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from kronika.core.errors import KronikaError
from kronika.core.text import N_, _
from kronika_projections.rendering.plain import as_text
from kronika_web.charts import charts_of
from kronika_web.downloads import download
from kronika_web.markup import render, told, told_error
from kronika_web.visit import Visit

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
