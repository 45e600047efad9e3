"""The parts of a private report that are lists rather than story."""

from collections.abc import Iterator

from kronika.core.text import _
from kronika.realm.armies.army import STATUS_NAMES
from kronika.realm.armies.views import ArmyView, ListArmies
from kronika.realm.battles.instructing import ShowStandingOrders
from kronika.realm.battles.tables import TACTICS
from kronika.realm.kingdoms.state import Kingdom
from kronika.realm.kingdoms.tables import BUILDINGS, IMPROVEMENTS
from kronika.realm.kingdoms.treasury import TreasuryChanged
from kronika.realm.kingdoms.words import called, work_names
from kronika.realm.orders.lines import read_letter
from kronika.realm.orders.state import OrderFailed, Orders, in_this_language, orders_name
from kronika_projections.document import Block, Line, Span, Table
from kronika_projections.reports.record import TurnRecord
from kronika_projections.sentences.army.phrases import tell_resources, tell_special
from kronika_projections.sentences.kingdom.money import tell_entry


def orders_given(record: TurnRecord) -> Iterator[Block]:
    """Each line as the player wrote it, with its fate. A turn played by hand has none."""
    orders = record.world.get(Orders, orders_name(record.reader, record.turn))
    if orders.text is None:
        return
    letter, failures = read_letter(orders.text), record.of(OrderFailed)
    for line in letter.orders:
        reasons = [in_this_language(one.refusal) for one in failures if one.line == line.line]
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
