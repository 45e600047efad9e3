"""The report that one kingdom's player gets."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from kronika.core.model import AnyEvent
from kronika.core.text import _
from kronika.realm.armies.events import ArmyMoved, MarchOrdered
from kronika.realm.fog.knowledge import KnowledgeEvent, recent_sightings
from kronika.realm.fog.queries import ShowKnowledge
from kronika.realm.kingdoms.checks import CheckMade, UnrestChanged
from kronika.realm.kingdoms.economy import EventRolled, UnrestRolled
from kronika.realm.kingdoms.treasury import TreasuryChanged
from kronika.realm.marches.events import MarchStopped
from kronika.realm.orders.state import OrdersEvent
from kronika.realm.orders.template import orders_template
from kronika.realm.statecraft.notes import NoteWritten
from kronika.realm.statecraft.views import ShowKingdom
from kronika_projections.document import Block, Heading, Line, Verbatim
from kronika_projections.kingdom_sheets import kingdom_sheet
from kronika_projections.narration import narrate
from kronika_projections.reports.public import is_news, news_lines, section, unfinished
from kronika_projections.reports.record import TurnRecord
from kronika_projections.reports.tables import army_roll, ledger, orders_given
from kronika_projections.sightings import settlement_table, sighting_table

Part = Literal["doings", "marches", "battles", "checks", "elsewhere"]


def private_report(record: TurnRecord, *, details: bool = False) -> list[Block]:
    """With `details`, each die and modifier of a battle is told too."""
    world, parts = record.world, _sorted_out(record)
    _title, *sheet = kingdom_sheet(ShowKingdom(record.reader).answer(world))
    towns, seen = ShowKnowledge().answer(world).foreign_settlements(), recent_sightings(world)
    # What an army has before its eyes is dated today, which is already the next turn.
    towns = [replace(town, turn=min(town.turn, record.turn)) for town in towns]
    template = Verbatim(orders_template(world, record.reader))
    return [
        Heading(_("{kingdom}: report of turn {turn}", kingdom=record.reader, turn=record.turn)),
        *unfinished(record),
        *section(_("From the game master"), (Line(note.text) for note in record.notes)),
        *section(_("News"), news_lines(record)),
        *section(_("Your orders"), orders_given(record)),
        *section(_("At home and in camp"), _doings(parts["doings"])),
        *section(_("Marches"), narrate(parts["marches"])),
        *section(_("Battles"), _battles(parts["battles"], details)),
        *section(_("Kingdom checks"), _checks(parts["checks"])),
        *section(_("Ledger"), ledger(record)),
        *section(_("Your kingdom"), sheet),
        *section(_("Your armies"), army_roll(record)),
        *section(_("Foreign armies"), [sighting_table(seen)] if seen else []),
        *section(_("Foreign settlements"), [settlement_table(towns)] if towns else []),
        *section(_("Orders for turn {turn}", turn=world.turn), [template]),
    ]


def _sorted_out(record: TurnRecord) -> dict[Part, list[AnyEvent]]:
    parts: dict[Part, list[AnyEvent]] = defaultdict(list)
    for event in record.events:
        parts[_part_for(event, record)].append(event)
    return parts


def _part_for(event: AnyEvent, record: TurnRecord) -> Part:
    """An event that no other section tells is among the doings, so none is lost."""
    if is_news(event, record.reader):
        return "elsewhere"
    if isinstance(event, TreasuryChanged | OrdersEvent | NoteWritten):
        return "elsewhere"
    if isinstance(event, MarchOrdered):
        # Once the turn has ended, the march itself says more.
        return "elsewhere" if record.ended and event.waypoints else "marches"
    if isinstance(event, ArmyMoved | MarchStopped):
        return "battles" if isinstance(event, ArmyMoved) and event.cause == "retreat" else "marches"
    if isinstance(event, CheckMade | UnrestRolled | UnrestChanged | EventRolled):
        return "checks"
    return "battles" if getattr(event, "battle", None) else "doings"


def _doings(events: list[AnyEvent]) -> Iterator[Block]:
    for event in events:
        gift = isinstance(event, KnowledgeEvent) and event.cause in ("game-master", "shared")
        yield from (Line(line.text) if gift else line for line in narrate([event], details=gift))


def _checks(events: list[AnyEvent]) -> Iterator[Block]:
    return (Line(line.text) if line.indent else line for line in narrate(events, details=True))


def _battles(events: list[AnyEvent], details: bool) -> Iterator[Block]:
    """Battles that were fought by hand may interleave. A retreat goes with the one before it."""
    battles: dict[str, list[AnyEvent]] = defaultdict(list)
    battle = ""
    for event in events:
        battle = getattr(event, "battle", None) or battle
        battles[battle].append(event)
    for index, story in enumerate(battles.values()):
        yield from [Line()] * bool(index)
        yield from narrate(story, details=details)
