"""The report that one kingdom's player gets."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from kronika.core import AnyEvent
from kronika.core.i18n import _
from kronika.rulesets.realm.armies.events import ArmyMoved, MarchOrdered
from kronika.rulesets.realm.armies.queries import ArmyView, ListArmies
from kronika.rulesets.realm.armies.state import STATUS_NAMES
from kronika.rulesets.realm.battles.commands.orders import ShowStandingOrders
from kronika.rulesets.realm.battles.rules import TACTICS
from kronika.rulesets.realm.fog.events import KnowledgeEvent
from kronika.rulesets.realm.fog.queries import ShowKnowledge
from kronika.rulesets.realm.fog.state import recent_sightings
from kronika.rulesets.realm.kingdoms.events import (
    CheckMade,
    EventRolled,
    NoteWritten,
    TreasuryChanged,
    UnrestChanged,
    UnrestRolled,
)
from kronika.rulesets.realm.kingdoms.queries import ShowKingdom
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS, called, work_names
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.marches.events import MarchStopped
from kronika.rulesets.realm.orders.events import OrderFailed, OrdersEvent
from kronika.rulesets.realm.orders.state import Orders, orders_name
from kronika.rulesets.realm.orders.template import orders_template
from kronika_projections.document import Block, Heading, Line, Span, Table, Verbatim
from kronika_projections.narration.realm.armies import tell_resources, tell_special
from kronika_projections.narration.realm.kingdoms import tell_entry
from kronika_projections.narration.sentences import narrate
from kronika_projections.reports.public import is_news, news_lines, section, unfinished
from kronika_projections.reports.record import TurnRecord
from kronika_projections.views.realm.fog import settlement_table, sighting_table
from kronika_projections.views.realm.kingdoms import kingdom_sheet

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


def orders_given(record: TurnRecord) -> Iterator[Block]:
    """Each line as the player wrote it, with its fate. A turn played by hand has none."""
    orders = record.world.get(Orders, orders_name(record.reader, record.turn))
    if orders.text is None:
        return
    letter, failures = orders.post, record.of(OrderFailed)
    for line in letter.lines:
        reasons = [str(one.refusal) for one in failures if one.line == line.line]
        if reasons:
            fate = Span(_("failed"), "bad")
        elif orders.carried_out:
            fate = Span(_("accepted"), "good")
        else:
            fate = Span(_("waits for the turn's end"), "muted")
        yield Line([Span(f"{line.text} – "), fate])
        yield from (Line(reason, indent=1) for reason in reasons)
    for message in letter.messages:
        yield Line(_("To the game master: {text}", text=message.text), "muted")


def ledger(record: TurnRecord) -> Iterator[Block]:
    entries = record.of(TreasuryChanged)
    closing = record.world.get(Kingdom, record.reader).treasury
    opening = closing - sum(entry.amount for entry in entries)
    if entries:
        brought = [] if entries[0].cause == "opening" else [[None, opening, _("brought forward")]]
        rows = [[entry.amount, entry.balance, _purpose(entry)] for entry in entries]
        yield Table(["BP", _("Treasury"), _("For what")], [*brought, *rows])


def _purpose(entry: TreasuryChanged) -> str:
    """Away from the sentence that tells what was built, the entry must name it."""
    if len(entry.trace) == 1 and entry.trace[0].rule in (BUILDINGS.id, IMPROVEMENTS.id):
        return f"{tell_entry(entry)}: {called(work_names, entry.trace[0].detail)}"
    return tell_entry(entry)


def army_roll(record: TurnRecord) -> Iterator[Block]:
    if not (armies := ListArmies().answer(record.world).armies):
        return
    numbers = [_("ACR"), _("HP"), _("OM"), _("DV"), _("Morale"), _("Upkeep")]
    yield Table(
        [_("Army"), _("Hex"), _("Status"), *numbers],
        [
            [
                *(army.name, army.hex or "–", _(STATUS_NAMES[army.status]), army.acr),
                *(f"{army.hp}/{army.max_hp}", army.om, army.dv, army.morale, army.upkeep),
            ]
            for army in armies
        ],
    )
    for army in armies:
        orders = ShowStandingOrders(army.name).answer(record.world).text
        yield Line([Span(army.name, "strong"), Span(f": {'. '.join(_particulars(army, orders))}.")])


def _particulars(army: ArmyView, orders: str) -> Iterator[str]:
    carried = tell_resources(army.resources.items(), army.mount_cr)
    yield ", ".join(filter(None, (f"{army.soldiers} × {army.unit or f'CR {army.cr}'}", carried)))
    commander = f"{army.commander_name} {army.commander:+}".strip()
    facts = [
        (_("Commander"), commander if army.commander or army.commander_name else ""),
        (_("Tactics"), ", ".join(map(TACTICS.name, army.tactics))),
        (_("Special rules"), tell_special(army.special, army.move_costs.items())),
        (_("Standing orders"), orders),
        (_("On the march"), " → ".join(army.waypoints)),
        (_("Arrears"), _("{amount} BP", amount=army.arrears) if army.arrears else ""),
    ]
    yield from (f"{label}: {value}" for label, value in facts if value)
