"""The report that one kingdom's player gets: first what matters, last what he may look up."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from kronika.core import AnyEvent, World
from kronika.core.i18n import N_, _, pgettext
from kronika.rulesets.realm.armies.events import ArmyMoved, MarchOrdered, StandoffReached
from kronika.rulesets.realm.battles.events import StandingOrdersGiven
from kronika.rulesets.realm.edicts.events import TieOffered
from kronika.rulesets.realm.edicts.queries import ShowDealings
from kronika.rulesets.realm.fog.events import ArmiesSighted, HexesCharted
from kronika.rulesets.realm.incidents.rules import DRAW_EVENTS
from kronika.rulesets.realm.kingdoms import events as kingdom_events
from kronika.rulesets.realm.kingdoms.effects import stance_between
from kronika.rulesets.realm.kingdoms.queries import ShowKingdom
from kronika.rulesets.realm.marches.events import DutyAssigned, LeaderLost, MarchStopped
from kronika.rulesets.realm.orders.events import OrdersEvent, RepeatEvent
from kronika.rulesets.realm.orders.template import orders_template
from kronika.rulesets.realm.pacts.events import PactOffered
from kronika.rulesets.realm.spies.events import SecretLearnt
from kronika_projections.document import Block, Heading, Line, Verbatim
from kronika_projections.narration.realm.kingdoms import tell_check
from kronika_projections.narration.sentences import narrate, tell
from kronika_projections.reports import holdings, incidents, opening, orders, prices
from kronika_projections.reports.battles import account, battles_in
from kronika_projections.reports.news import is_news, news_lines
from kronika_projections.reports.pacts import pact_offers, pacts_in_force
from kronika_projections.reports.public import last_line, section, unfinished
from kronika_projections.reports.record import TurnRecord
from kronika_projections.views.realm.edicts import dealing_lines, offer_lines
from kronika_projections.views.realm.spies import spy_lines

Part = Literal["opening", "doings", "marches", "battles", "checks", "incidents", "elsewhere"]

_CHECKS = (
    kingdom_events.CheckMade,
    kingdom_events.UnrestRolled,
    kingdom_events.UnrestChanged,
    kingdom_events.EventRolled,
)
_TOLD_LATER = N_("Your next report tells what it is. If that has none, nothing came of it.")
_LEFT_TO_HIM = N_("The game master will tell you what it is.")
_GLANCES = (HexesCharted, ArmiesSighted)  # details, unless someone has told the reader
_TOLD_ELSEWHERE = (
    kingdom_events.TreasuryChanged,
    kingdom_events.NoteWritten,
    OrdersEvent,
    RepeatEvent,
    StandoffReached,
    StandingOrdersGiven,  # each army is listed with its own
)


def private_report(
    record: TurnRecord, *, details: bool = False, offers: bool = True
) -> list[Block]:
    """With `details`, each round and die of a battle is told too, and the terms of each figure.

    Without `offers`, it has no prices and no form for the next turn.
    """
    world, parts = record.world, _sorted_out(record)
    sheet, battles = ShowKingdom(record.reader).answer(world), battles_in(parts["battles"])
    accounts = (block for battle in battles for block in account(battle, record, details=details))
    lines = orders.lines_of(record)
    dealings = ShowDealings(record.reader).answer(world)
    matters = [
        *orders.letters_received(record),
        *opening.open_matters(record),
        *pact_offers(record),
        *offer_lines(dealings),
        *incidents.ongoing_lines(world, record.reader),
        *orders.unclear_lines(record, lines),
    ]
    form = Verbatim(orders_template(world, record.reader, brief=not details))
    return [
        Heading(_("{kingdom}: report of turn {turn}", kingdom=record.reader, turn=record.turn)),
        *unfinished(record),
        *section(_("Won and lost"), opening.won_and_lost(record, battles, parts["opening"])),
        *section(_("Orders that failed"), orders.failed_orders(record, lines)),
        *section(_("Needs your answer"), matters),
        *section(_("From the game master"), (Line(note.text) for note in record.notes)),
        *section(
            pgettext("kingdom", "Events"),
            record.addressed(incidents.incident_lines(parts["incidents"], details=details)),
        ),
        *section(_("News"), news_lines(record)),
        *section(_("From your spies"), spy_lines(e.report for e in record.of(SecretLearnt))),
        *section(_("Battles"), accounts),
        *section(_("Your orders"), orders.orders_taken(record, lines)),
        *section(_("At home and in camp"), record.addressed(_doings(parts["doings"]))),
        *section(_("Marches"), narrate(parts["marches"], details=details)),
        *section(_("Your kingdom"), holdings.kingdom_lines(sheet, details=details)),
        *section(_("Ties and trade"), dealing_lines(dealings)),
        *section(_("Your armies"), holdings.army_lines(record)),
        *section(_("Foreign armies"), holdings.foreign_armies(record)),
        *section(_("Foreign settlements"), holdings.foreign_settlements(record)),
        *section(_("Pacts"), pacts_in_force(record)),
        *section(_("What you can build"), prices.building_prices(world, sheet) if offers else ()),
        *section(
            _("Whom you can recruit"),
            prices.recruiting_prices(world, record.reader) if offers else (),
        ),
        *section(_("Ledger"), holdings.ledger(record)),
        *section(_("Kingdom checks"), record.addressed(_checks(world, parts["checks"], details))),
        *section(_("Orders for turn {turn}", turn=world.turn), [form] * offers),
        *[Line(), last_line()] * offers,
    ]


def _sorted_out(record: TurnRecord) -> dict[Part, list[AnyEvent]]:
    parts: dict[Part, list[AnyEvent]] = defaultdict(list)
    for event, within in incidents.within_incidents(record.events):
        part = _part_for(event, record)
        parts["incidents" if within and part != "opening" else part].append(event)
    return parts


def _part_for(event: AnyEvent, record: TurnRecord) -> Part:
    """An event that no other section tells is among the doings, so none is lost."""
    if is_news(event, record.reader) or isinstance(event, _TOLD_ELSEWHERE):
        return "elsewhere"
    if isinstance(event, kingdom_events.StanceOffered):
        # Another's offer needs an answer, and one that was taken up is told as the treaty.
        waits = stance_between(record.world, event.kingdom, event.other) != event.stance
        return "doings" if waits and event.kingdom == record.reader else "elsewhere"
    if isinstance(event, PactOffered) and event.kingdom != record.reader:
        return "elsewhere"
    if isinstance(event, SecretLearnt) and event.report.what != "nothing":
        return "elsewhere"
    if isinstance(event, TieOffered) and event.kingdom == record.reader:
        return "elsewhere"
    if isinstance(event, opening.WON_OR_LOST):
        return "opening"
    if isinstance(event, MarchOrdered):
        # Once the turn has ended, the march itself says more.
        return "elsewhere" if record.ended and event.waypoints else "marches"
    if isinstance(event, ArmyMoved | MarchStopped | DutyAssigned | LeaderLost):
        return "battles" if isinstance(event, ArmyMoved) and event.cause == "retreat" else "marches"
    if isinstance(event, _CHECKS):
        return "checks"
    return "battles" if getattr(event, "battle", None) else "doings"


def _doings(events: list[AnyEvent]) -> Iterator[Line]:
    yield from narrate(events)
    for event in events:
        if isinstance(event, _GLANCES) and event.cause in ("game-master", "shared"):
            yield Line(tell(event).text)


def _checks(world: World, events: list[AnyEvent], details: bool) -> Iterator[Line]:
    for event in events:
        if isinstance(event, kingdom_events.CheckMade):
            yield Line(tell_check(event, explained=details))
        else:
            yield tell(event)
        if isinstance(event, kingdom_events.EventRolled) and event.due:
            yield Line(_(_TOLD_LATER if world.rule(DRAW_EVENTS) else _LEFT_TO_HIM), "muted")
