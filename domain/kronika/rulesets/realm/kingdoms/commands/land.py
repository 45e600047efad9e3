"""Claiming, conquering and giving up land."""

from kronika.core import Command, Refusal, Value, World
from kronika.core.i18n import N_, _
from kronika.core.names import fold, suggestion
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.council.offices import check_not_barred
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms import effects
from kronika.rulesets.realm.kingdoms.events import DeedCounted, TrialSet
from kronika.rulesets.realm.kingdoms.rules import (
    ABANDONED_HEX,
    ABANDONED_TOWN,
    CLAIM_COST,
    EXPLORED_CLAIMS,
    LOST_LAND,
)
from kronika.rulesets.realm.kingdoms.sites import hexes_of
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement, Trial
from kronika.rulesets.realm.land.features import FREE_CITY
from kronika.rulesets.realm.land.labels import expand_labels, parse_label, read_position
from kronika.rulesets.realm.land.passages import adjoining
from kronika.rulesets.realm.land.state import Hex, hex_at

_APART = N_(
    "Hex {hex} does not touch the kingdom's land. Unless it is joined to it, or a leader is "
    "stationed there, it is lost at the turn's end."
)


class Territory(Value, frozen=True):
    kingdom: str
    hexes: int
    treasury: int


class ClaimHexes(Command[Territory], frozen=True):
    """Claim free hexes beside the kingdom's. `free` grants any hexes, at no cost or limit."""

    topic = "kingdom.claim.1"

    kingdom: str
    hexes: tuple[str, ...]
    free: bool = False

    def decide(self, world: World) -> Territory:
        name = world.get(Kingdom, self.kingdom).name
        for label in expand_labels(self.hexes):
            if not self.free:
                _claim(world, world.get(Kingdom, name), label)
            elif (hex := hex_at(world, label)).owner != name:
                effects.transfer_hex(world, hex, name, "game-master")
        return _territory(world, name)


class ReleaseHexes(Command[Territory], frozen=True):
    """Give hexes up, with any settlement on them. `free` spares the Unrest that rules may ask."""

    topic = "kingdom.release.2"
    formerly = (("kingdom.release.1", lambda old: old | {"free": False}),)

    kingdom: str
    hexes: tuple[str, ...]
    free: bool = False

    def decide(self, world: World) -> Territory:
        kingdom = world.get(Kingdom, self.kingdom)
        for label in expand_labels(self.hexes):
            hex = own_hex(world, kingdom, label)
            rule = ABANDONED_TOWN if hex.settlement else ABANDONED_HEX
            if self.free or kingdom.simple or not (unrest := world.rule(rule)):
                effects.transfer_hex(world, hex, None, "game-master")
                continue
            effects.check_can_act(world, kingdom)
            effects.transfer_hex(world, hex, None, "abandonment")
            effects.change_unrest(world, kingdom.name, unrest, "abandonment")
            world.emit(DeedCounted(kingdom.name, "abandoned"))
        return _territory(world, kingdom.name)


class ConquerHex(Command[Territory], frozen=True):
    """Take an enemy's undefended hex, with all that stands on it, by an army that is there."""

    topic = "kingdom.conquer.1"

    kingdom: str
    hex: str

    def decide(self, world: World) -> Territory:
        kingdom, label = world.get(Kingdom, self.kingdom), parse_label(self.hex)
        if not has_army_at(world, kingdom, label):
            raise Refusal.of("no-army-there", kingdom=kingdom.name, hex=label)
        hex = hex_at(world, label)
        if hex.owner is None or not effects.hostile(world, kingdom.name, hex.owner):
            raise Refusal.of("not-enemy-hex", kingdom=kingdom.name, hex=label)
        if has_army_at(world, world.get(Kingdom, hex.owner), label):
            raise Refusal.of("hex-defended", hex=label)
        effects.transfer_hex(world, hex, kingdom.name, "conquest")
        apart = (
            kingdom.seat
            and not kingdom.simple
            and set(adjoining(world, label)).isdisjoint(kingdom.hexes)
        )
        if apart and world.rule(LOST_LAND):
            world.note(_(_APART, hex=label))
        return _territory(world, kingdom.name)


class CedeHex(Command[None], frozen=True):
    """Hand a hex to another kingdom, with all that stands on it."""

    topic = "kingdom.cede.1"

    kingdom: str
    hex: str
    to: str

    def decide(self, world: World) -> None:
        hex = own_hex(world, world.get(Kingdom, self.kingdom), self.hex)
        _giver, taker = effects.two_kingdoms(world, self.kingdom, self.to)
        effects.transfer_hex(world, hex, taker.name, "cession")


class AnnexKingdom(Command[Territory], frozen=True):
    """Hand all of a beaten kingdom's land and BP to its conqueror. Its armies stay its own."""

    topic = "kingdom.annex.1"

    kingdom: str
    other: str

    def decide(self, world: World) -> Territory:
        victor, beaten = effects.two_kingdoms(world, self.kingdom, self.other)
        for hex in hexes_of(world, beaten):
            effects.transfer_hex(world, hex, victor.name, "conquest")
        spoils = max(0, beaten.treasury)
        effects.pay(world, beaten.name, spoils, "conquest", victor.name)
        effects.receive(world, victor.name, spoils, "conquest", beaten.name)
        return _territory(world, victor.name)


def town_names(world: World, kingdom: Kingdom) -> dict[str, str]:
    """The hexes of its settlements, by every name that each has had."""
    hexes = (world.peek(Hex.stream(town.hex)) for town in kingdom.settlements)
    former = {name: hex.name for hex in hexes if isinstance(hex, Hex) for name in hex.former_names}
    return former | {town.name: town.hex for town in kingdom.settlements}


def locate(world: World, kingdom: Kingdom, name: str) -> str | None:
    """The hex of its settlement that has this name, or else had it."""
    known = town_names(world, kingdom).items()
    return kingdom.locate(name) or next((at for one, at in known if fold(one) == fold(name)), None)


def own_town(world: World, kingdom: Kingdom, word: str) -> Settlement:
    """A settlement of the kingdom's, by its name or its hex."""
    label = parse_label(word) if read_position(word) else locate(world, kingdom, word)
    if (town := kingdom.settlement_at(label)) is None:
        hint = suggestion(word, (town.name for town in kingdom.settlements))
        raise Refusal.of("unknown-settlement", hint, kingdom=kingdom.name, name=word)
    return town


def own_hex(world: World, kingdom: Kingdom, word: str) -> Hex:
    """A hex of the kingdom's, by its label or by its settlement's name."""
    label = locate(world, kingdom, word) or parse_label(word)
    if label not in kingdom.hexes:
        raise Refusal.of("hex-not-held", kingdom=kingdom.name, hex=label)
    return hex_at(world, label)


def _claim(world: World, kingdom: Kingdom, label: str) -> None:
    name = kingdom.name
    if label in kingdom.hexes:
        raise Refusal.of("hex-held", kingdom=name, hex=label)
    if kingdom.hexes and set(adjoining(world, label)).isdisjoint(kingdom.hexes):
        raise Refusal.of("hex-apart", kingdom=name, hex=label)
    effects.check_can_act(world, kingdom)
    check_not_barred(world, kingdom, "claims")
    if strict := world.rule(EXPLORED_CLAIMS):
        known = world.get(Knowledge, name).hexes.get(label)
        if known is None or known.depth != "detail":
            raise Refusal.of("hex-unexplored", hex=label, rule=EXPLORED_CLAIMS.id)
    if (hex := hex_at(world, label)).owner:
        raise Refusal.of("foreign-hex", hex=label)
    there = (army for army in world.in_play(Army) if army.hex == label) if strict else ()
    if any(not army.gone and effects.hostile(world, name, army.kingdom) for army in there):
        raise Refusal.of("hex-not-cleared", hex=label, rule=EXPLORED_CLAIMS.id)
    effects.use_limit(world, name, "claims")
    effects.transfer_hex(world, hex, name, "claim")
    cost = world.rule(CLAIM_COST)
    effects.pay(world, name, cost, "claim", label, (CLAIM_COST.gives(cost),))
    if hex.has(FREE_CITY) and not kingdom.simple:
        world.emit(TrialSet(name, Trial("free-city", label)))


def has_army_at(world: World, kingdom: Kingdom, label: str) -> bool:
    armies = (world.find(Army, enlisted.army) for enlisted in kingdom.armies)
    return any(army and army.hex == label and army.status == "ready" for army in armies)


def _territory(world: World, name: str) -> Territory:
    kingdom = world.get(Kingdom, name)
    return Territory(name, len(kingdom.hexes), kingdom.treasury)
