"""BP and supplies that come from the game master or from another kingdom."""

from msgspec.structs import replace

from kronika.core.errors import BadInput, Refusal
from kronika.core.model import Command, Value
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.armies.names import pick_resource, resource_name
from kronika.realm.armies.rules import RESOURCES
from kronika.realm.kingdoms.relations import hostile
from kronika.realm.kingdoms.service import can_supply
from kronika.realm.kingdoms.state import Kingdom, KingdomEvent
from kronika.realm.kingdoms.treasury import pay, receive
from kronika.realm.statecraft.inputs import check_entry, two_kingdoms


class SupplyChanged(KingdomEvent, frozen=True):
    topic = "kingdom.supply-changed.1"

    resource: str
    other: str  # the kingdom that sends it, if any
    supplied: bool

    def evolve(self, state: Kingdom, /) -> Kingdom:
        entry = {(self.resource, self.other)}
        supplies = set(state.supplies) | entry if self.supplied else set(state.supplies) - entry
        return replace(state, supplies=tuple(sorted(supplies)))


class Balance(Value, frozen=True):
    kingdom: str
    treasury: int


class EnterBP(Command[Balance], frozen=True):
    """The game master's entry in a treasury, of either sign. It may leave a debt."""

    topic = "kingdom.enter-bp.1"

    kingdom: str
    amount: int
    reason: str

    def decide(self, world: World) -> Balance:
        kingdom = world.get(Kingdom, self.kingdom)
        check_entry(_("The amount"), self.amount)
        if not (reason := " ".join(self.reason.split())):
            raise BadInput(
                _("An entry in a treasury needs a reason."),
                _("Write it after the amount, or give --why."),
            )
        if not self.amount:
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom.name))
        receive(world, kingdom.name, self.amount, "game-master", reason=reason)
        return Balance(kingdom.name, kingdom.treasury + self.amount)


class SendBP(Command[Balance], frozen=True):
    """Move BP from one kingdom's treasury to another's."""

    topic = "kingdom.send-bp.1"

    kingdom: str
    to: str
    amount: int

    def decide(self, world: World) -> Balance:
        giver, taker = two_kingdoms(world, self.kingdom, self.to)
        check_entry(_("The amount"), self.amount, 1)
        pay(world, giver.name, self.amount, "trade", taker.name)
        receive(world, taker.name, self.amount, "trade", giver.name)
        return Balance(giver.name, giver.treasury - self.amount)


class SetSupply(Command[None], frozen=True):
    """Begin or stop a supply of resources by trade, from the kingdom `source` or from abroad."""

    topic = "kingdom.supply.1"

    kingdom: str
    resources: tuple[str, ...]
    source: str | None = None
    stop: bool = False

    def decide(self, world: World) -> None:
        taker = world.get(Kingdom, self.kingdom)
        giver = two_kingdoms(world, self.source, self.kingdom)[0] if self.source else None
        for resource in dict.fromkeys(pick_resource(world, word) for word in self.resources):
            sources = [other for id, other in taker.supplies if id == resource]
            if self.stop:
                _stop(world, taker, resource, [s for s in sources if not giver or s == giver.name])
                continue
            if giver:
                _check_export(world, giver, taker, resource)
            if (source := giver.name if giver else "") in sources:
                world.note(_("{kingdom}: it was so already.", kingdom=taker.name))
            else:
                world.emit(SupplyChanged(taker.name, resource, source, True))


def cut_supplies(world: World, taker: Kingdom, giver: Kingdom) -> None:
    for resource, source in taker.supplies:
        if source == giver.name:
            world.emit(SupplyChanged(taker.name, resource, source, False))


def _stop(world: World, taker: Kingdom, resource: str, sources: list[str]) -> None:
    if not sources:
        raise Refusal(
            _(
                "{kingdom}: there is no such supply to stop ({resource}).",
                kingdom=taker.name,
                resource=resource_name(resource),
            )
        )
    for source in sources:
        world.emit(SupplyChanged(taker.name, resource, source, False))


def _check_export(world: World, giver: Kingdom, taker: Kingdom, resource: str) -> None:
    if hostile(world, giver.name, taker.name):
        raise Refusal(
            _("{kingdom} and {other} are at war.", kingdom=giver.name, other=taker.name),
            _("Make peace first."),
        )
    # What another kingdom sends cannot be passed on, or two could supply each other for ever.
    own = replace(giver, supplies=tuple(entry for entry in giver.supplies if not entry[1]))
    if not can_supply(own, resource, world.rule(RESOURCES)[resource].needs):
        raise Refusal(
            _(
                "{kingdom} has no source of its own for this: {resource} ({rule}).",
                kingdom=giver.name,
                resource=resource_name(resource),
                rule=RESOURCES.id,
            ),
            _("Build what makes it first."),
        )
