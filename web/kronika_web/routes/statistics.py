"""Statistics with their charts, biographies, the chronicle, and the SQL box."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

import kronika_projections as projections
from kronika.core import KronikaError
from kronika.core.i18n import N_, _
from kronika.formats.tables import excel_wants_semicolons
from kronika.rulesets.characters.ranges import by_number
from kronika.rulesets.realm.fog.known_state import kingdom_named, kingdom_names
from kronika.rulesets.realm.land.state import hexes_named
from kronika_projections.document import Block, Line
from kronika_projections.growth import hex_history
from kronika_projections.rendering.formats import Format
from kronika_projections.statistics import charts, display, lives, luck, realm, records
from kronika_projections.statistics.meanings import TOPICS, TOTALS
from kronika_projections.statistics.queries import Turns, turn_range
from kronika_projections.statistics.topics import Listing, counted_in
from kronika_projections.views.presenters import present
from kronika_web.markup import error_html, sheet_html
from kronika_web.past.links import linked_html
from kronika_web.request_context import RequestContext, address, download
from kronika_web.residents import resident_history

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History

_CHRONICLE_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)
_CHRONICLE_FILES: dict[str, tuple[Format, str, str]] = {
    "html": ("html", "html", "text/html"),
    "bbcode": ("bbcode", "txt", "text/plain"),
    "markdown": ("markdown", "md", "text/markdown"),
}
_GROUPS = {
    N_("The campaign"): ("", "luck", "fairness"),
    N_("Kingdoms"): ("kingdoms", "growth", "land", "events", "payments", "spending", "pacts"),
    N_("War and fights"): ("armies", "tactics", "marches", "characters", "damage", "actions"),
}
_TURNING_POINTS = 8


def statistics(ctx: RequestContext) -> str:
    topic = topic if (topic := ctx.query.get("topic", "")) in TOPICS else ""

    def figures() -> str:
        return _FIGURES.get(topic, _listing)(ctx, turn_range(ctx.query.get("turns", "")))

    try:
        drawn, problem = ctx.remembered(ctx.here(), figures), None
    except KronikaError as error:
        drawn, problem = Markup(), error_html(error)
    return _page(ctx, "statistics", topic=topic, figures=drawn, problem=problem)


def biography(ctx: RequestContext) -> str:
    kind = "army" if "army" in ctx.query else "character"
    life = lives.army_life if kind == "army" else lives.character_life
    with history_of(ctx) as history:
        story = linked_html(ctx, life(history, name := ctx.text(kind)), titled=False)
    return _page(ctx, "biography", kind=kind, name=name, story=story)


def chronicle(ctx: RequestContext) -> Response:
    """A page of its own. `for` is `master`, `public`, or `=` and a kingdom's name."""
    from kronika_projections.chronicle.page import within_program

    reader = "" if ctx.viewer else ctx.query.get("for", "")
    kingdom = reader[1:] if reader.startswith("=") else ctx.viewer
    chosen = ctx.query.get("format", "") if "save" in ctx.query else ""
    format, suffix, media_type = _CHRONICLE_FILES.get(chosen, _CHRONICLE_FILES["html"])
    public = bool(reader) and reader != "master" and not kingdom  # a slip must tell no secret
    turns = turn_range(ctx.query.get("turns", ""))
    text = ctx.remembered(
        f"chronicle {reader} {format} {turns}",
        lambda: projections.write_chronicle(
            ctx.campaign, format, turns=turns, at=ctx.at, as_kingdom=kingdom, public=public
        ),
    )
    if "save" not in ctx.query:
        page = within_program(str(text), ctx.theme, ctx.url("statistics"))
        return HTMLResponse(page, headers={"Content-Security-Policy": _CHRONICLE_POLICY})
    name = kingdom or "-".join([ctx.campaign.path.stem, *[_("public")] * public])
    return download(text, f"{name}.{suffix}", media_type)


def sql(ctx: RequestContext) -> str | Response:
    from kronika_projections.sql import ROWS_ON_SCREEN, ViewList, as_csv
    from kronika_projections.warehouse.queries import describe, run_query

    text, problem, answer, cut = ctx.query.get("query", "").strip(), None, None, False
    with history_of(ctx) as history:
        try:
            if text and "csv" in ctx.query:
                rows = as_csv(run_query(history, text), semicolons=excel_wants_semicolons())
                return download(rows.encode("utf-8-sig"), "kronika.csv", "text/csv")
            if text:
                found = run_query(history, text, limit=ROWS_ON_SCREEN)
                answer, cut = sheet_html(found), found.truncated
        except KronikaError as error:
            problem = error_html(error)
        views = sheet_html(ViewList(tuple(describe(history))))
    return _page(ctx, "sql", answer=answer, cut=cut, problem=problem, views=views)


def history_of(ctx: RequestContext) -> "History":
    return resident_history(ctx.campaign, **ctx.viewpoint)


def _page(ctx: RequestContext, template: str, **values: object) -> str:
    shared = {"groups": _GROUPS, "topics": TOPICS, "kingdoms": kingdom_names(ctx.world)}
    return ctx.render(f"past/{template}", **shared | values)


def _figures(
    ctx: RequestContext,
    blocks: Iterable[Block] = (),
    drawn: Iterable[charts.Chart] = (),
    *,
    more: bool = False,
    rollers: Iterable[str] = (),
) -> str:
    shown, plots = list(blocks), _plots(ctx, drawn)
    nothing = [Line(_("There is nothing to count."), "muted")] * (not plots)
    tables = linked_html(ctx, shown or nothing) if shown or nothing else None
    return ctx.render("past/figures", tables=tables, charts=plots, more=more, rollers=list(rollers))


def _plots(ctx: RequestContext, drawn: Iterable[charts.Chart]) -> list[tuple[str, Markup, Markup]]:
    return [(one.title, Markup(one.svg), linked_html(ctx, one.figures)) for one in drawn]


def _fortunes(
    ctx: RequestContext, history: "History", turns: Turns, kingdom: str = ""
) -> list[charts.Chart]:
    def events_of(first: int, last: int) -> str:
        span = f"{first}-{last}" if first < last else first
        return address("history", {"turns": span, "kingdom": kingdom})

    found = [one for one in charts.fortunes(history, turns) if kingdom in ("", one.kingdom)]
    colours = charts.map_colours(ctx.world)
    return list(charts.fortune_charts(found, colours, None if ctx.viewer else events_of))


def _overview(ctx: RequestContext, turns: Turns) -> str:
    with history_of(ctx) as history:
        counted = history.meanwhile(
            lambda other: (records.overview(other, turns), records.superlatives(other, turns))
        )
        drawn = _fortunes(ctx, history, turns)
        # A campaign of fights has no fortunes, and its dice are its story.
        drawn = drawn or list(charts.luck_charts(luck.luck(history, turns, limit=None), {}))
        turning_points = realm.turning_points(history, turns, ctx.world, _TURNING_POINTS)
        whole, superlatives = counted()
        return ctx.render(
            "past/overview",
            *(display.tell_superlative, display.tell_holders),
            totals=[(n, *words) for id, words in TOTALS.items() if (n := getattr(whole, id))],
            charts=_plots(ctx, drawn),
            records=superlatives,
            turning_points=turning_points,
        )


def _listing(ctx: RequestContext, turns: Turns) -> str:
    with history_of(ctx) as history:
        topic = ctx.query["topic"]
        count = partial(
            counted_in, topic=topic, turns=turns, limit=0 if "all" in ctx.query else None
        )
        if topic == "kingdoms":
            counted, drawn = history.meanwhile(count), _fortunes(ctx, history, turns)
            found = counted()
        else:
            found, drawn = count(history), []
    more = isinstance(found, Listing) and found.truncated
    return _figures(ctx, present(found), drawn, more=more)


def _luck(ctx: RequestContext, turns: Turns) -> str:
    with history_of(ctx) as history:
        every = luck.luck(history, turns, limit=None)
        threw = {one.roller for one in every} - {""}
        owners = dict(history.rows("SELECT army, kingdom FROM armies WHERE kingdom IS NOT NULL"))
        name = ctx.query.get("name", "")
        named = [one for one in threw if name in (one, owners.get(one))] or [name]
        lines = luck.luck(history, turns, rollers=named) if name else every
    rollers = by_number(sorted(threw | {owners.get(one, one) for one in threw}, key=str.casefold))
    if "all" in ctx.query or not lines:
        return _figures(ctx, present(Listing("luck", lines)), rollers=rollers)
    drawn = list(charts.luck_charts(lines, charts.map_colours(ctx.world)))
    loose = tuple(one for one in lines if one.kind == "loose")
    kinds = groupby(lines, lambda one: one.kind)
    longest = max(len({one.roller for one in group}) for _kind, group in kinds)
    blocks = present(Listing("luck", loose)) if loose else ()
    return _figures(ctx, blocks, drawn, more=longest > charts.ROLLERS, rollers=rollers)


def _growth(ctx: RequestContext, turns: Turns) -> str:
    name = ctx.query.get("name") or ctx.viewer or next(iter(kingdom_names(ctx.world)), "")
    if not name:
        return _figures(ctx)
    kingdom = kingdom_named(ctx.world, name)
    with history_of(ctx) as history:
        tables = history.meanwhile(lambda other: list(realm.growth(other, turns, kingdom)))
        drawn = _fortunes(ctx, history, turns, kingdom)
        return _figures(ctx, tables(), drawn)


def _land(ctx: RequestContext, _turns: Turns) -> str:
    if "name" not in ctx.query:
        return ""
    labels = hexes_named(ctx.world, ctx.query["name"]) or [ctx.query["name"].strip()]
    found = (hex_history(ctx.campaign, label, **ctx.viewpoint) for label in labels)
    return _figures(ctx, (block for one in found for block in present(one)))


def _payments(history: "History", turns: Turns) -> Iterable[Block]:
    from kronika_projections.statistics.payments import payments_in

    return present(payments_in(history, turns))


Figures = Callable[[RequestContext, Turns], str]


def _told_by(tell: Callable[["History", Turns], Iterable[Block]]) -> Figures:
    def figures(ctx: RequestContext, turns: Turns) -> str:
        with history_of(ctx) as history:
            return _figures(ctx, tell(history, turns))

    return figures


# Any other topic is one of `stats`, shown as the shell shows it.
_FIGURES: dict[str, Figures] = {
    "": _overview,
    "luck": _luck,
    "growth": _growth,
    "land": _land,
    "events": _told_by(realm.events),
    "pacts": _told_by(realm.pacts),
    "payments": _told_by(_payments),
}
