"""The report that every player may read."""

from collections.abc import Iterable, Iterator

from kronika.core.i18n import _, listed
from kronika.rulesets.realm.kingdoms.queries import ListKingdoms
from kronika_projections.document import Block, Heading, Line, Span
from kronika_projections.reports.news import news_lines
from kronika_projections.reports.pacts import pacts_in_force
from kronika_projections.reports.record import TurnRecord


def public_report(record: TurnRecord) -> list[Block]:
    news = list(news_lines(record))
    if not news and not record.notes:
        news = [Line(_("No news has reached the world at large."))]
    return [
        Heading(_("Turn {turn}: public report", turn=record.turn)),
        *unfinished(record),
        *section(_("From the game master"), (Line(note.text) for note in record.notes)),
        *section(_("News"), news),
        *section(_("The kingdoms"), _kingdoms(record)),
        *section(_("Pacts"), pacts_in_force(record)),
        Line(),
        Line(_("Please send your orders for turn {turn}.", turn=record.world.turn), "strong"),
        last_line(),
    ]


def section(title: str, blocks: Iterable[Block]) -> list[Block]:
    """A section with nothing in it is left out."""
    body = list(blocks)
    return [Heading(title, 2), *body] if body else []


def unfinished(record: TurnRecord) -> list[Block]:
    return [] if record.ended else [Line(_("This turn has not ended yet."), "warning")]


def last_line() -> Line:
    """By it the reader of orders knows where a report that was sent back ends."""
    return Line(_("End of the report."), "muted")


def _kingdoms(record: TurnRecord) -> Iterator[Line]:
    kingdoms = ListKingdoms().answer(record.world).foreign
    if kingdoms and not any(kingdom.enemies or kingdom.allies for kingdom in kingdoms):
        names = listed(kingdom.name for kingdom in kingdoms)
        yield Line(_("{names}: no wars and no alliances.", names=names))
        return
    for kingdom in kingdoms:
        stances = [
            *[_("at war with {names}", names=listed(kingdom.enemies))] * bool(kingdom.enemies),
            *[_("allied with {names}", names=listed(kingdom.allies))] * bool(kingdom.allies),
        ]
        told = "; ".join(stances) or _("at peace with all")
        yield Line([Span(kingdom.name, "strong"), Span(f" – {told}.")])
