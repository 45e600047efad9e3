"""The report that every player may read."""

from collections.abc import Iterable, Iterator

from kronika.core import AnyEvent
from kronika.core.calendar import CalendarEvent
from kronika.core.i18n import _, listed
from kronika.rulesets.realm.battles.events import BattleEnded
from kronika.rulesets.realm.kingdoms.queries import ListKingdoms
from kronika_projections.document import Block, Heading, Line
from kronika_projections.narration.realm.battles import tell_ending
from kronika_projections.narration.sentences import narrate
from kronika_projections.reports.record import TurnRecord
from kronika_projections.views.realm.kingdoms import diplomacy_table


def public_report(record: TurnRecord) -> list[Block]:
    kingdoms = ListKingdoms().answer(record.world).foreign
    news = list(news_lines(record)) or [Line(_("No news has reached the world at large."))]
    return [
        Heading(_("Turn {turn}: public report", turn=record.turn)),
        *unfinished(record),
        *section(_("From the game master"), (Line(note.text) for note in record.notes)),
        *section(_("News"), news),
        *section(_("The kingdoms"), [diplomacy_table(kingdoms)] if kingdoms else []),
        Line(),
        Line(_("Please send your orders for turn {turn}.", turn=record.world.turn), "strong"),
    ]


def section(title: str, blocks: Iterable[Block]) -> list[Block]:
    """A section with nothing in it is left out."""
    body = list(blocks)
    return [Heading(title, 2), *body] if body else []


def unfinished(record: TurnRecord) -> list[Block]:
    return [] if record.ended else [Line(_("This turn has not ended yet."), "warning")]


def is_news(event: AnyEvent, reader: str) -> bool:
    if isinstance(event, BattleEnded):
        return all(army.kingdom != reader for army in event.armies)
    return event.known_to.everyone


def news_lines(record: TurnRecord) -> Iterator[Line]:
    for event in record.events:
        if isinstance(event, CalendarEvent) or not is_news(event, record.reader):
            continue
        yield from [_hearsay(event)] if isinstance(event, BattleEnded) else narrate([event])


def _hearsay(battle: BattleEnded) -> Line:
    first, second = (
        listed(
            f"{army.army} ({army.kingdom})" if army.kingdom else army.army
            for army in battle.armies
            if army.side == side
        )
        for side in (0, 1)
    )
    sides = f"{first} vs {second}"
    if battle.hex:
        told = _("A battle in hex {hex}: {sides}.", hex=battle.hex, sides=sides)
    else:
        told = _("A battle: {sides}.", sides=sides)
    return Line(f"{told} {tell_ending(battle.ending, battle.winners)}")
