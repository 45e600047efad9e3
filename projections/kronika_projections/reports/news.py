"""What the whole world hears of in a turn."""

from collections.abc import Iterator
from itertools import groupby

from kronika.core import AnyEvent, RuleChanged
from kronika.core.calendar import CalendarEvent
from kronika.core.i18n import _, listed
from kronika.rulesets.realm.battles.events import BattleEnded
from kronika.rulesets.realm.kingdoms.events import HexLost, KingdomAdded, StanceChanged
from kronika.rulesets.realm.pacts.events import PactEvent
from kronika_projections.document import Line
from kronika_projections.narration.realm.battles import tell_ending
from kronika_projections.narration.sentences import narrate
from kronika_projections.reports.battles import army_of, battle_title
from kronika_projections.reports.record import TurnRecord
from kronika_projections.reports.rule_changes import rule_news


def is_news(event: AnyEvent, reader: str) -> bool:
    """What befalls the reader's own kingdom is no news to him, and is told elsewhere."""
    if isinstance(event, BattleEnded):
        return all(army.kingdom != reader for army in event.armies)
    if isinstance(event, PactEvent):
        return reader not in event.parties
    if isinstance(event, StanceChanged):
        return reader not in (event.kingdom, event.other)
    if isinstance(event, HexLost | KingdomAdded):
        return event.is_hearsay
    return event.is_public()


def news_lines(record: TurnRecord) -> Iterator[Line]:
    """The world's affairs, and then changes to the rules."""
    news = (event for event in record.events if is_news(event, record.reader))
    affairs = (event for event in news if not isinstance(event, CalendarEvent | RuleChanged))
    for are_battles, run in groupby(affairs, lambda event: isinstance(event, BattleEnded)):
        events = list(run)
        yield from (_hearsay(e, record) for e in events if isinstance(e, BattleEnded))
        yield from () if are_battles else (Line(line.plain()) for line in narrate(events))
    yield from rule_news(record.of(RuleChanged))


def _hearsay(battle: BattleEnded, record: TurnRecord) -> Line:
    first, second = (
        listed(army_of(army.army, army.kingdom) for army in battle.armies if army.side == side)
        for side in (0, 1)
    )
    sides = _("{first} against {second}", first=first, second=second)
    ending = tell_ending(battle.ending, battle.winners)
    return Line(f"{battle_title(battle.hex, record)}: {sides}. {ending}")
