"""What the page shows on request: a server gives each at its address, and a file holds some."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from kronika.core import AnyEvent, World
from kronika.core.i18n import _, pgettext
from kronika.history.visibility import known_events, known_world, readers_of
from kronika_projections.chronicle.annals import Annals, Reading
from kronika_projections.chronicle.parts import Book, Section, as_blocks
from kronika_projections.chronicle.story import story
from kronika_projections.document import Block, Heading, Line, Table
from kronika_projections.explanations.explanation import Explanation, explanation_blocks
from kronika_projections.explanations.realm import explain_treasury
from kronika_projections.maps.scene import ShowMap
from kronika_projections.reports import holdings
from kronika_projections.reports.turn import report_blocks
from kronika_projections.statistics.queries import Turns
from kronika_web.markup import document_html, render
from kronika_web.player.view import PlayerView
from kronika_web.residents import resident_history
from kronika_web.routes.realm import PageMap, atlas_of

if TYPE_CHECKING:
    from kronika_projections.statistics.charts import Fortune
    from kronika_projections.warehouse.history import History

_Tables = list[tuple[str, Callable[..., Iterable[Block]], object]]  # title, presenter and rows
CHAPTER = 10  # turns of the chronicle in one part


class Fold(NamedTuple):
    title: str
    body: Markup
    open: bool


def report_folds(
    view: PlayerView, turn: int, *, details: bool = False, offers: bool = False
) -> list[Fold]:
    """Section by section. What happened and what needs an answer lie open."""
    first = (
        *(_("Corrections"), _("Won and lost"), _("Orders that failed"), _("Needs your answer")),
        *(_("From the game master"), pgettext("kingdom", "Events"), _("News")),
        *(_("From your spies"), *[_("Battles")] * details),
    )
    blocks = report_blocks(view.played(turn), view.record(turn), details=details, offers=offers)
    sections: list[tuple[str, list[Block]]] = []
    for block in blocks:
        if isinstance(block, Heading) and block.level == 2:
            sections.append((block.text, []))
        elif sections:
            sections[-1][1].append(block)
    return [Fold(title, document_html(body), title in first) for title, body in sections]


def report(view: PlayerView, turn: int) -> str:
    return render("player/report", folds=report_folds(view, turn))


def dice(view: PlayerView, turn: int) -> str:
    """The report, with each round and die, and the terms of each figure."""
    return render("player/report", folds=report_folds(view, turn, details=True))


def map_of(world: World) -> PageMap | None:
    return atlas_of(ShowMap().answer(world))


def past_map(view: PlayerView, turn: int) -> str:
    return render("player/map", atlas=map_of(known_world(view.played(turn).end, view.kingdom)))


def explained(explanation: Explanation) -> Markup:
    """With no tables and no house rules' ids: a player reads on a phone, and changes no rule."""
    blocks: list[Block] = []
    for block in explanation_blocks(replace(explanation, hint="", rules=()), level=2):
        rows = block.rows if isinstance(block, Table) else ()
        blocks += [Line(f"{value} {title}", indent=1) for value, title, *_rule in rows] or [block]
    return document_html(blocks, titled=False)


def ledger(view: PlayerView, turn: int) -> str:
    lines = list(holdings.ledger(view.record(turn))) or [Line(_("Nothing was paid or received."))]
    why = explained(explain_treasury(view.explainer(), view.kingdom, turn))
    folds = [Fold(_("Where each sum comes from"), why, open=False)]
    return document_html(lines) + Markup(render("player/report", folds=folds))


class _Chapter(Reading):
    """A few turns alone, so that the time to tell them does not grow with the campaign."""

    def __init__(self, view: PlayerView, turns: Iterable[int]) -> None:
        super().__init__(view.timeline, view.kingdom)
        self._turns = list(map(view.played, turns))
        self._kingdom = view.kingdom

    def events(self) -> Iterator[tuple[int, AnyEvent, str]]:
        for played in self._turns:
            readers = readers_of(played.end, [self._kingdom])
            for one in played.happenings:
                known = known_events(one.events, readers)
                yield from ((played.turn, event, one.move.topic) for event in known)


def chapter_turns(view: PlayerView, last: int) -> range:
    return range(max(view.ended_turns.start, last - CHAPTER + 1), last + 1)


def chronicle(view: PlayerView, turn: int) -> str:
    """The story of the few turns that end with this one."""
    turns = chapter_turns(view, view.check_ended(turn))
    told: list[Section] = list(story(Annals(_Chapter(view, turns), Turns(turns[0], turn))))
    return document_html(as_blocks(Book("", "", "", {}, [], told), rounds=False), titled=False)


def statistics(view: PlayerView, turn: int) -> str:
    return begin_statistics(view, turn)()


def begin_statistics(view: PlayerView, turn: int) -> Callable[[], str]:
    """Of all play up to the end of that turn. Kronika's own queries count it on another core."""
    from kronika_projections import stats
    from kronika_projections.statistics import charts, display, display_luck

    turns, at = Turns(1, view.check_ended(turn)), f"turn:{turn}"

    def count(history: "History") -> tuple[Sequence["Fortune"], _Tables]:
        return charts.fortunes(history, turns), [
            (_("Records"), display.show_superlatives, stats.superlatives(history, turns)),
            (_("Armies"), display.show_armies, stats.armies(history, turns)),
            (_("Spending"), display.show_spending, stats.spending(history, turns)),
            (_("Luck"), display_luck.show_luck, stats.luck(history, turns)),
        ]

    with resident_history(view.campaign, at=at, as_kingdom=view.kingdom) as history:
        counted = history.meanwhile(count)
    return lambda: _figures(view, *counted())


def _figures(view: PlayerView, fortunes: Sequence["Fortune"], tables: _Tables) -> str:
    from kronika_projections.statistics import charts

    plots = [
        Fold(chart.title, Markup(f'<figure class="plot">{chart.svg}</figure>'), open=True)
        for chart in charts.fortune_charts(fortunes, charts.map_colours(view.world))
    ]
    folds = [Fold(title, document_html(show(rows)), False) for title, show, rows in tables if rows]
    if not plots and not folds:
        return document_html([Line(_("There is nothing to count."), "muted")])
    return render("player/report", folds=plots + folds)


PARTS: dict[str, Callable[[PlayerView, int], str]] = {
    "report": report,
    "dice": dice,
    "map": past_map,
    "ledger": ledger,
    "chronicle": chronicle,
    "statistics": statistics,
}
