"""Buying resources for an army, handing them over, and throwing them away."""

from msgspec.structs import replace

from kronika.core import BadInput, Command, Refusal, World, check_range, total
from kronika.core.i18n import _
from kronika.rulesets.realm.armies import design, rules
from kronika.rulesets.realm.armies.commands.recruitment import (
    ArmyOutcome,
    DisbandArmy,
    check_supply,
    outcome,
)
from kronika.rulesets.realm.armies.effects import change_morale, follow_strength, in_camp
from kronika.rulesets.realm.armies.events import ResourceGained, ResourceLost
from kronika.rulesets.realm.armies.rules import parse_rating, resource_label
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import price_of, size_of, statistics
from kronika.rulesets.realm.kingdoms.columns import MOST
from kronika.rulesets.realm.kingdoms.effects import check_funds, pay, receive
from kronika.rulesets.realm.kingdoms.military import count_equipping
from kronika.rulesets.realm.kingdoms.state import Kingdom

Resources = tuple[tuple[str, int], ...]  # (id, how many)


class EquipArmy(Command[ArmyOutcome], frozen=True):
    """Buy resources for an army. Better armour or weapons take the place of the old.

    A `seller` is another kingdom that supplies them, and gets `fee` on top of their price.
    """

    topic = "army.equip.1"

    name: str
    resources: Resources
    mount_cr: str | None = None
    seller: str | None = None
    fee: int = 0
    free: bool = False  # spoils or a gift: no price, and no supply is needed

    def decide(self, world: World) -> ArmyOutcome:
        army = in_camp(world, self.name)
        mount_cr = parse_rating(self.mount_cr) if self.mount_cr else None
        wanted = _some(world, (*self.resources, *[(rules.MOUNTS, 1)] * bool(mount_cr)))
        design.check_groups(world, replace(army.troops, resources=tuple(wanted.items())))
        seller = world.get(Kingdom, self.seller).name if self.seller else None
        troops = replace(army.troops, mount_cr=mount_cr)
        buyer = None if self.free else army.kingdom
        prices = {id: price_of(world, troops, id, n) for id, n in wanted.items() if buyer}
        cost = total(tuple(prices.values()))
        if buyer:
            for resource in wanted:
                check_supply(world, world.get(Kingdom, seller or buyer), resource, army)
            check_funds(world, buyer, cost + self.fee)
            count_equipping(world, buyer, army.name, recruits=army.status == "mustering")
        full = statistics(world, army).max_hp
        for resource, count in wanted.items():
            price = prices[resource].value if buyer else 0
            _gain(world, ResourceGained(army.name, army.kingdom, resource, count, price), mount_cr)
        _refit(world, army.name, full)
        if buyer:
            pay(world, buyer, cost, "equipment", army.name, tuple(prices.values()))
        _settle(world, army.kingdom, seller, self.fee)
        return outcome(world, army.name, cost + self.fee)


class HandOverResources(Command[ArmyOutcome], frozen=True):
    """Pass resources to an army of the same size or smaller, at a cost to the giver's Morale.

    Between two kingdoms, the taker's may pay the giver's a `fee`.
    """

    topic = "army.hand-over.1"

    giver: str
    taker: str
    resources: Resources
    fee: int = 0

    def decide(self, world: World) -> ArmyOutcome:
        giver, taker = in_camp(world, self.giver), in_camp(world, self.taker)
        if giver.name == taker.name:
            raise Refusal.of("same-army", army=giver.name)
        given = _held(world, giver, self.resources)
        _check_fit(world, giver, taker, given)
        strengths = {army.name: statistics(world, army).max_hp for army in (giver, taker)}
        for resource, count in given.items():
            world.emit(ResourceLost(giver.name, giver.kingdom, resource, count, "handed-over"))
            gained = ResourceGained(taker.name, taker.kingdom, resource, count, giver=giver.name)
            _gain(world, gained, giver.troops.mount_cr)
        for name, full in strengths.items():
            _refit(world, name, full)
        _settle(world, taker.kingdom, giver.kingdom, self.fee)
        loss = rules.HANDOVER.gives(-world.rule(rules.HANDOVER) * len(given))
        change_morale(world, giver.name, loss)
        return outcome(world, giver.name)


class DiscardResources(Command[ArmyOutcome], frozen=True):
    """Give resources up, and their upkeep with them."""

    topic = "army.discard.1"

    name: str
    resources: Resources

    def decide(self, world: World) -> ArmyOutcome:
        army = in_camp(world, self.name)
        full = statistics(world, army).max_hp
        # What a house rule once added can be given up even after its row is gone.
        table = world.rule(rules.RESOURCES)
        obsolete = {
            id: army.count(id) for id, _n in self.resources if army.has(id) and id not in table
        }
        others = tuple(pair for pair in self.resources if pair[0] not in obsolete)
        dropped = obsolete | (_held(world, army, others) if others or not obsolete else {})
        for resource, count in dropped.items():
            world.emit(ResourceLost(army.name, army.kingdom, resource, count, "discarded"))
        _refit(world, army.name, full)
        return outcome(world, army.name)


class SellOffArmy(Command[ArmyOutcome], frozen=True):
    """Disband an army, and sell its resources for half their price."""

    topic = "army.sell-off.1"

    name: str

    def decide(self, world: World) -> ArmyOutcome:
        army, table = in_camp(world, self.name), world.rule(rules.RESOURCES)
        held = ((id, count) for id, count in army.troops.resources if id in table)
        prices = tuple(price_of(world, army.troops, id, count) for id, count in held)
        trace = (*prices, rules.RESALE.gives(total(prices) // 2 - total(prices)))
        DisbandArmy(army.name).decide(world)
        if army.kingdom:
            receive(world, army.kingdom, total(trace), "equipment", army.name, trace)
        return outcome(world, army.name, -total(trace) if army.kingdom else 0)


def _some(world: World, named: Resources) -> dict[str, int]:
    if not named:
        raise BadInput.of("no-resource")
    return design.checked_resources(world, named)


def _held(world: World, army: Army, named: Resources) -> dict[str, int]:
    counts = _some(world, named)
    for id, count in counts.items():
        if (held := army.count(id)) < count:
            what = resource_label(id)
            raise Refusal.of("too-little", army=army.name, resource=what, held=held, count=count)
    return counts


def _check_fit(world: World, giver: Army, taker: Army, given: dict[str, int]) -> None:
    by_size = any(not world.rule(rules.RESOURCES)[resource].counted for resource in given)
    small, large = (size_of(world, army.troops.soldiers)[0] for army in (giver, taker))
    if by_size and small < large:
        raise Refusal.of(
            "taker-larger",
            taker=taker.name,
            giver=giver.name,
            large=large,
            small=small,
            rule=rules.SIZES.id,
        )


def _gain(world: World, gained: ResourceGained, mount_cr: str | None) -> None:
    army, resource = world.get(Army, gained.army), gained.resource
    replaced = design.rivals_of(world, army.troops, resource)
    if resource == rules.MOUNTS:
        gained = replace(gained, mount_cr=mount_cr)
    if world.rule(rules.RESOURCES)[resource].counted:
        check_range(resource, army.count(resource) + gained.count, 1, design.MAX_NUMBER)
    elif army.has(resource):
        if resource != rules.MOUNTS or (mount_cr or "1") == (army.troops.mount_cr or "1"):
            raise Refusal.of("has-resource", army=army.name, resource=resource_label(resource))
        replaced.append(resource)
    for old in replaced:
        world.emit(ResourceLost(army.name, army.kingdom, old, army.count(old), "replaced"))
    world.emit(gained)


def _refit(world: World, name: str, full_before: int) -> None:
    follow_strength(world, name, full_before)
    army = world.get(Army, name)
    design.check_on_ladder(world, army.name, army.troops, dict(army.overrides))


def _settle(world: World, buyer: str | None, seller: str | None, fee: int) -> None:
    if not check_range(_("The fee"), fee, 0, MOST):
        return
    if buyer is None or seller is None or buyer == seller:
        raise Refusal.of("needless-fee")
    pay(world, buyer, fee, "trade", seller)
    receive(world, seller, fee, "trade", buyer)
