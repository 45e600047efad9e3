"""What a kingdom has and knows as a turn leaves it. No tables: players read on a phone."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from kronika.core import AnyEvent
from kronika.core.i18n import _
from kronika.rulesets.realm.armies.queries import ArmyView, ListArmies
from kronika.rulesets.realm.armies.rules import RESOURCES, resource_name
from kronika.rulesets.realm.armies.state import STATUS_NAMES
from kronika.rulesets.realm.armies.talents import titled
from kronika.rulesets.realm.battles.commands.orders import ShowStandingOrders
from kronika.rulesets.realm.battles.rules import TACTICS
from kronika.rulesets.realm.fog.queries import ShowKnowledge
from kronika.rulesets.realm.fog.state import recent_sightings
from kronika.rulesets.realm.kingdoms.events import LandWorked, TreasuryChanged, TreasuryCorrected
from kronika.rulesets.realm.kingdoms.names import called, work_names
from kronika.rulesets.realm.kingdoms.queries import KingdomSheet
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.marches.rules import tell_duty
from kronika_projections.document import Block, Line, Span
from kronika_projections.narration.realm.armies import tell_resources, tell_special
from kronika_projections.narration.realm.kingdoms import tell_entry
from kronika_projections.narration.realm.lasting import tell_effect
from kronika_projections.reports.battles import army_of
from kronika_projections.reports.corrections import signed
from kronika_projections.reports.record import TurnRecord
from kronika_projections.views.realm.armies import army_particulars
from kronika_projections.views.realm.fog import tell_looks
from kronika_projections.views.realm.kingdoms import (
    council_facts,
    kingdom_facts,
    tell_works,
    town_facts,
)


def _entry(name: str, text: str) -> Line:
    return Line([Span(name, "strong"), Span(f" – {text}.")])


def kingdom_lines(sheet: KingdomSheet, *, details: bool) -> Iterator[Block]:
    yield kingdom_facts(sheet, explained=details)
    if sheet.leaders or sheet.vacancies:
        yield from (Line(), council_facts(sheet))
    yield from [Line()] * bool(sheet.settlements)
    for town in sheet.settlements:
        facts = [
            tell_works(town.buildings) or _("no buildings yet"),
            *[f"{_('fortification')} {town.defence:+}"] * bool(town.defence),
            *[_("districts: {count}", count=town.districts)] * (town.districts > 1),
            _("free lots: {count}", count=town.free_lots),
            *town_facts(town),
        ]
        yield _entry(f"{town.name} ({town.hex})", "; ".join(facts))


def army_lines(record: TurnRecord) -> Iterator[Line]:
    for army in ListArmies().answer(record.world).armies:
        figures = _(
            "HP {hp}, ACR {acr}, OM {om}, DV {dv}, Morale {morale}, upkeep {upkeep} BP",
            hp=f"{army.hp}/{army.max_hp}",
            acr=army.acr,
            om=f"{army.om:+}",
            dv=army.dv,
            morale=army.morale,
            upkeep=army.upkeep,
        )
        status = "" if army.status == "ready" else _(STATUS_NAMES[army.status])
        where = army.hex and record.where(army.hex)
        yield _entry(army.name, "; ".join(filter(None, (where, status, figures))))
        orders = ShowStandingOrders(army.name).answer(record.world).text
        yield Line(f"{'. '.join(_particulars(army, orders))}.", indent=1)


def _particulars(army: ArmyView, orders: str) -> Iterator[str]:
    carried = tell_resources(army.resources.items(), army.mount_cr)
    yield ", ".join(filter(None, (f"{army.soldiers} × {army.unit or f'CR {army.cr}'}", carried)))
    facts = [
        (_("Speed"), str(army.speed)),
        *army_particulars(army),
        (_("Tactics"), ", ".join(map(TACTICS.name, army.tactics))),
        (
            _("Special rules"),
            tell_special(titled(army.special, army.titles), army.move_costs.items()),
        ),
        (_("Standing orders"), orders),
        (_("Lasting effects"), ", ".join(tell_effect(one, of_army=True) for one in army.effects)),
        (_("On the march"), " → ".join(army.waypoints)),
        (_("Duty"), tell_duty(army.duty) if army.duty else ""),
        (_("Arrears"), _("{amount} BP", amount=army.arrears) if army.arrears else ""),
    ]
    yield from (f"{label}: {value}" for label, value in facts if value)


def foreign_armies(record: TurnRecord) -> Iterator[Line]:
    for seen in recent_sightings(record.world):
        if seen.destroyed and seen.turn < record.turn:  # an earlier report has told of its end
            continue
        when = _("as seen in turn {turn}", turn=seen.turn) * (seen.turn < record.turn)
        where = ", ".join(filter(None, (seen.hex and record.where(seen.hex), when)))
        yield _entry(
            army_of(seen.army, seen.kingdom), "; ".join(filter(None, (where, tell_looks(seen))))
        )


def foreign_settlements(record: TurnRecord) -> Iterator[Line]:
    for town in ShowKnowledge().answer(record.world).foreign_settlements():
        when = _("as seen in turn {turn}", turn=town.turn) * (town.turn < record.turn)
        yield _entry(f"{town.settlement} ({town.hex})", ", ".join(filter(None, (town.owner, when))))


def ledger(record: TurnRecord) -> Iterator[Line]:
    entries = record.of(TreasuryChanged)
    items = [(record.corrected, _("corrections to earlier turns"))] * bool(record.corrected)
    alike = groupby((entry.amount, what) for entry, what in _purposes(record.events))
    for (amount, what), run in alike:
        count = len(list(run))
        items.append((amount * count, what + f" (×{count})" * (count > 1)))
    if not items:
        return
    closing = record.world.get(Kingdom, record.reader).treasury
    if not entries or entries[0].cause != "opening":
        opening = closing - sum(amount for amount, _what in items)
        yield Line(_("Brought forward: {amount} BP", amount=opening))
    yield from (Line(f"{signed(amount)} BP: {what}", indent=1) for amount, what in items)
    yield Line(_("In the treasury: {amount} BP", amount=closing), "strong")


def _purposes(events: Iterable[AnyEvent]) -> Iterator[tuple[TreasuryChanged, str]]:
    """Away from the sentence that tells what was built or bought, an entry must name it."""
    built: dict[str, str] = {}  # the latest improvement of each hex
    for event in events:
        if isinstance(event, LandWorked) and event.built:
            built[event.hex] = event.improvement
        elif isinstance(event, TreasuryChanged):
            thing = "" if isinstance(event, TreasuryCorrected) else _bought(event, built)
            yield event, tell_entry(event, thing)


def _bought(entry: TreasuryChanged, built: dict[str, str]) -> str:
    rules = [term.rule for term in entry.trace]
    if entry.cause == "improvement" and entry.about in built:
        return called(work_names, built[entry.about])
    if entry.amount < 0 and rules == [BUILDINGS.id]:
        return called(work_names, entry.trace[0].detail)
    return resource_name(entry.trace[0].detail) if rules == [RESOURCES.id] else ""
