"""What a private report opens with: what was won and lost, and what needs an answer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kronika.core import AnyEvent
from kronika.core.i18n import N_, _, listed
from kronika.rulesets.realm.armies import events as army_events
from kronika.rulesets.realm.armies.queries import ListArmies
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.commanders.events import CommanderFell, CommanderFreed
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.fog.state import recent_sightings
from kronika.rulesets.realm.kingdoms import events
from kronika.rulesets.realm.kingdoms.effects import hostile, in_anarchy
from kronika.rulesets.realm.kingdoms.state import Kingdom, Relation, pair
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.pacts import events as pacts
from kronika_projections.document import Line, Span
from kronika_projections.narration.realm.kingdoms import tell_entry
from kronika_projections.narration.sentences import filled, narrate
from kronika_projections.reports.battles import KnownBattle, army_of, battle_title, verdict
from kronika_projections.reports.record import TurnRecord

WON_OR_LOST = (
    events.HexGained,
    events.HexLost,
    events.SettlementFounded,
    events.SettlementRazed,
    events.StanceChanged,
    events.LossSuffered,
    army_events.ArmyDeserted,
    pacts.PactMade,
    pacts.PactBroken,
    pacts.PactEnded,
    pacts.TributeMissed,
    CommanderFreed,
)
_WINDFALLS = ("trade", "conquest", "game-master")
_OFFERS = {
    "peace": N_("{kingdom} offers peace. To accept, order by turn {turn}: “peace with {kingdom}”."),
    "alliance": N_(
        "{kingdom} offers an alliance. To accept, order by turn {turn}: “alliance with {kingdom}”."
    ),
}


def won_and_lost(
    record: TurnRecord, battles: Sequence[KnownBattle], changes: Sequence[AnyEvent]
) -> Iterator[Line]:
    """`changes` are the reader's events of the kinds in `WON_OR_LOST`."""
    yield from (_battle(battle, record) for battle in battles if battle.name)
    yield from narrate(event for battle in battles for event in battle.of(CommanderFell))
    towns = {event: line for event in changes if (line := _town(event))}
    yield from towns.values()
    yield from record.addressed(narrate(event for event in changes if event not in towns))
    entries = record.of(events.TreasuryChanged)
    for entry in (one for one in entries if not isinstance(one, events.TreasuryCorrected)):
        if entry.cause in _WINDFALLS and (entry.amount > 0 or entry.cause != "trade"):
            yield Line(_windfall(entry), "good" if entry.amount > 0 else "bad")
    amounts = [entry.amount for entry in entries if entry.cause != "opening"]
    yield _treasury(record, amounts + [record.corrected] * bool(record.corrected))


def _battle(battle: KnownBattle, record: TurnRecord) -> Line:
    own = battle.side_of(record.reader)
    armies = battle.end.armies if battle.end else ()
    mine = [army for army in armies if army.kingdom == record.reader]
    tolls = {
        N_("You have lost: {armies}."): (a for a in mine if a.fate == "destroyed"),
        N_("Routed: {armies}."): (a for a in mine if a.fate == "routed"),
        N_("The enemy has lost: {armies}."): (
            a for a in armies if a.side != own and a.fate == "destroyed"
        ),
    }
    named = ((text, listed(army.army for army in some)) for text, some in tolls.items())
    toll = "".join(f" {_(text, armies=names)}" for text, names in named if names)
    result = verdict(battle, record.reader)
    title = battle_title(battle.hex, record)
    if battle.hex is None and (foes := listed(army.army for army in armies if army.side != own)):
        title = _("A battle against {armies}", armies=foes)
    return Line(f"{title}: {result.text}.{toll}", result.tone)


def _town(event: AnyEvent) -> Line | None:
    if isinstance(event, events.HexGained) and event.settlement and event.other:
        return Line(filled(N_("You take {settlement} ({hex}) from {other}."), event), "good")
    if isinstance(event, events.HexLost) and event.settlement and event.other:
        return Line(filled(N_("You lose {settlement} ({hex}) to {other}."), event), "bad")
    return None


def _windfall(entry: events.TreasuryChanged) -> str:
    if entry.cause == "trade":
        return filled(N_("{about} sends you {amount} BP."), entry)
    return f"{entry.amount:+} BP: {entry.reason or tell_entry(entry)}."


def _treasury(record: TurnRecord, amounts: Sequence[int]) -> Line:
    closing = record.world.get(Kingdom, record.reader).treasury
    received = sum(amount for amount in amounts if amount > 0)
    flows = {
        "before": closing - sum(amounts),
        "received": received,
        "paid": received - sum(amounts),
    }
    told = _("it was {before}; received {received}, paid {paid}", **flows)
    figure = Span(f"{_('Treasury')}: {closing} BP", "strong")
    return Line([figure, Span(f" ({told})." if amounts else ".")])


def open_matters(record: TurnRecord) -> Iterator[Line]:
    """What the world, as the turn leaves it, asks of the reader."""
    world, kingdom = record.world, record.world.get(Kingdom, record.reader)
    for other in kingdom_names(world):
        offer = world.get(Relation, pair(kingdom.name, other)).offer
        if offer and offer.by == other != kingdom.name and offer.turn + 1 >= world.turn:
            yield Line(_(_OFFERS[offer.stance], kingdom=other, turn=offer.turn + 1), "accent")
    if in_anarchy(world, kingdom):
        yield Line(_("Anarchy: nothing can be recruited, claimed or built."), "bad")
    if kingdom.treasury < 0:
        yield Line(_("The treasury is in debt, so nothing can be bought."), "bad")
    enemies = [
        (seen.hex, army_of(seen.army, seen.kingdom))
        for seen in recent_sightings(world)
        if seen.turn >= record.turn and not seen.destroyed
        if hostile(world, kingdom.name, seen.kingdom)
    ]
    intruders = (enemy for enemy in enemies if enemy[0] in kingdom.hexes)
    yield from _by_place(N_("The enemy is on your land, in {place}: {armies}."), intruders, record)
    armies = ListArmies().answer(world).armies
    occupiers = (
        (army.hex, army.name)
        for army in armies
        if army.hex and (hex := world.find(Hex, army.hex)) and hex.owner
        if hostile(world, kingdom.name, hex.owner) and army.hex not in dict(enemies)
    )
    text = N_("{armies}: on enemy land, in {place}. Only the order “conquer {hex}” takes it.")
    yield from _by_place(text, occupiers, record)
    yield from narrate(record.of(army_events.StandoffReached))
    for one in world.in_play(Army):
        who, officer = one.commander_name or one.name, one.officer
        if officer.fate == "captured":
            text = N_("{name} is in captivity. To pay {amount} BP, order: “ransom {name}”.")
            if not one.commander_name:
                text = N_(
                    "The commander of {name} is in captivity. "
                    "To pay {amount} BP, order: “ransom {name}”."
                )
            yield Line(_(text, name=who, amount=officer.ransom), "warning")
    for army in (army for army in armies if army.arrears):
        text = N_("{army}: {amount} BP of pay is owed. To pay it, order: “{army}: pay arrears”.")
        yield Line(_(text, army=army.name, amount=army.arrears), "warning")


def _by_place(
    text: str, armies: Iterable[tuple[str | None, str]], record: TurnRecord
) -> Iterator[Line]:
    found: dict[str, list[str]] = defaultdict(list)
    for hex, army in armies:
        found[hex or ""].append(army)
    for hex, names in found.items():
        yield Line(_(text, armies=listed(names), place=record.where(hex), hex=hex), "warning")
