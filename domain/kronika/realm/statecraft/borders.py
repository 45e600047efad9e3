"""Claiming, conquering and giving up land."""

from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.armies.army import Army
from kronika.realm.kingdoms.holdings import hexes_of
from kronika.realm.kingdoms.limits import use_limit
from kronika.realm.kingdoms.relations import hostile
from kronika.realm.kingdoms.state import Kingdom
from kronika.realm.kingdoms.tables import CLAIM_COST
from kronika.realm.kingdoms.territory import transfer_hex
from kronika.realm.kingdoms.treasury import pay, receive
from kronika.realm.land.hexes import Hex, hex_at
from kronika.realm.land.labels import expand_labels, neighbours, parse_label
from kronika.realm.statecraft.inputs import two_kingdoms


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
                transfer_hex(world, hex, name, "game-master")
        return _territory(world, name)


class ReleaseHexes(Command[Territory], frozen=True):
    """Give hexes up. A settlement on one is abandoned."""

    topic = "kingdom.release.1"

    kingdom: str
    hexes: tuple[str, ...]

    def decide(self, world: World) -> Territory:
        kingdom = world.get(Kingdom, self.kingdom)
        for label in expand_labels(self.hexes):
            transfer_hex(world, own_hex(world, kingdom, label), None, "game-master")
        return _territory(world, kingdom.name)


class ConquerHex(Command[Territory], frozen=True):
    """Take an enemy's undefended hex, with all that stands on it, by an army that is there."""

    topic = "kingdom.conquer.1"

    kingdom: str
    hex: str

    def decide(self, world: World) -> Territory:
        kingdom, label = world.get(Kingdom, self.kingdom), parse_label(self.hex)
        if not _has_army_at(world, kingdom, label):
            raise Refusal(
                _("{kingdom}: no ready army stands in {hex}.", kingdom=kingdom.name, hex=label),
                _("March there first."),
            )
        hex = hex_at(world, label)
        if hex.owner is None or not hostile(world, kingdom.name, hex.owner):
            raise Refusal(
                _("{kingdom}: hex {hex} is no enemy's.", kingdom=kingdom.name, hex=label),
                _("Free land is claimed; another kingdom's needs a war."),
            )
        if _has_army_at(world, world.get(Kingdom, hex.owner), label):
            raise Refusal(_("Hex {hex} is still defended.", hex=label), _("Win the battle first."))
        transfer_hex(world, hex, kingdom.name, "conquest")
        return _territory(world, kingdom.name)


class AnnexKingdom(Command[Territory], frozen=True):
    """Hand all of a beaten kingdom's land and BP to its conqueror. Its armies stay its own."""

    topic = "kingdom.annex.1"

    kingdom: str
    other: str

    def decide(self, world: World) -> Territory:
        victor, beaten = two_kingdoms(world, self.kingdom, self.other)
        for hex in hexes_of(world, beaten):
            transfer_hex(world, hex, victor.name, "conquest")
        spoils = max(0, beaten.treasury)
        pay(world, beaten.name, spoils, "conquest", victor.name)
        receive(world, victor.name, spoils, "conquest", beaten.name)
        return _territory(world, victor.name)


def own_hex(world: World, kingdom: Kingdom, word: str) -> Hex:
    """A hex of the kingdom's, by its label or by its settlement's name."""
    label = kingdom.locate(word) or parse_label(word)
    if label not in kingdom.hexes:
        raise Refusal(
            _("{kingdom} does not hold hex {hex}.", kingdom=kingdom.name, hex=label),
            _("Claim it first."),
        )
    return hex_at(world, label)


def _claim(world: World, kingdom: Kingdom, label: str) -> None:
    name = kingdom.name
    if label in kingdom.hexes:
        raise Refusal(_("{kingdom} holds hex {hex} already.", kingdom=name, hex=label))
    if kingdom.hexes and set(neighbours(world, label)).isdisjoint(kingdom.hexes):
        raise Refusal(
            _("{kingdom}: hex {hex} does not touch its land.", kingdom=name, hex=label),
            _("Only an adjacent hex can be claimed."),
        )
    if (hex := hex_at(world, label)).owner:
        raise Refusal(
            _("Hex {hex} belongs to another kingdom.", hex=label), _("It can only be conquered.")
        )
    use_limit(world, name, "claims")
    transfer_hex(world, hex, name, "claim")
    cost = world.rule(CLAIM_COST)
    pay(world, name, cost, "claim", label, (CLAIM_COST.gives(cost),))


def _has_army_at(world: World, kingdom: Kingdom, label: str) -> bool:
    armies = (world.find(Army, troop.army) for troop in kingdom.armies)
    return any(army and army.hex == label and army.status == "ready" for army in armies)


def _territory(world: World, name: str) -> Territory:
    kingdom = world.get(Kingdom, name)
    return Territory(name, len(kingdom.hexes), kingdom.treasury)
