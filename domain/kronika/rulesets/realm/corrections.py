"""The realm's part in a kept correction: its books, and the facts that it records twice.

An army says whom it serves, and a hex who holds it. A kingdom's lists are made to follow them.
"""

from collections.abc import Iterable
from typing import cast

from msgspec.structs import replace

from kronika.core import Aggregate, AnyEvent, World
from kronika.core.corrections import Adjustment, Keeper, Sides
from kronika.rulesets.realm.armies.effects import enlistment_of
from kronika.rulesets.realm.armies.events import ArmyCorrected
from kronika.rulesets.realm.armies.rules import DESERTION, MORALE_CAP
from kronika.rulesets.realm.armies.state import Army, Status
from kronika.rulesets.realm.armies.statistics import statistics
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms.events import Cause, KingdomCorrected, TreasuryCorrected
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import position
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.orders.events import OrderFailed
from kronika.rulesets.realm.orders.readings import ParsedOrder, ReadLine
from kronika.rulesets.realm.orders.state import Repetition, origin_of, repeats_of
from kronika.rulesets.realm.orders.wording import tell_order
from kronika.rulesets.realm.structs import built_from


class RealmKeeper(Keeper):
    def reconcile(self, sides: Sides) -> None:
        _keep_ground(sides)
        _correct_charts(sides)
        for published, army in sides.apart(Army):
            if army and not army.gone:
                sides.put(_within_limits(sides, army, published))
        things = (one for pair in (*sides.apart(Army), *sides.apart(Hex)) for one in pair if one)
        names = {one.kingdom if isinstance(one, Army) else one.owner for one in things}
        names |= {kingdom.name for _published, kingdom in sides.apart(Kingdom) if kingdom}
        kingdoms = sorted(name for name in names if name and sides.corrected.find(Kingdom, name))
        for step in (_keep_settlements, _follow_hexes, _follow_armies):
            for name in kingdoms:
                kingdom = sides.corrected.get(Kingdom, name)
                step(sides, kingdom, sides.published.find(Kingdom, name) or Kingdom(name))

    def book(self, world: World, adjustment: Adjustment, *, held: bool) -> None:
        if adjustment.kind == Kingdom.kind:
            kingdom = world.get(Kingdom, adjustment.name)
            entry = built_from(
                TreasuryCorrected,
                adjustment,
                kingdom=kingdom.name,
                balance=kingdom.treasury + adjustment.amount,
                cause=cast("Cause", adjustment.cause),
                held=held,
            )
            world.emit(entry)

    def announce(
        self, world: World, old: Aggregate | None, new: Aggregate | None, *, held: bool
    ) -> None:
        if isinstance(old, Army) and not (isinstance(new, Army) and new.kingdom == old.kingdom):
            world.emit(_army_corrected(world, old, None, held))
        if isinstance(new, Army):
            world.emit(_army_corrected(world, new, new.status, held))
        if isinstance(kingdom := new or old, Kingdom):
            had, has = (one.hexes if isinstance(one, Kingdom) else () for one in (old, new))
            gained = tuple(label for label in has if label not in had)
            lost = tuple(label for label in had if label not in has)
            world.emit(KingdomCorrected(kingdom.name, kingdom.unrest, gained, lost, held))

    def unfounded(self, sides: Sides, origin: object) -> str:
        if isinstance(origin, Repetition):
            published, corrected = (
                [_unnamed(one.order) for one in repeats_of(world, origin.kingdom)]
                for world in (sides.published, sides.corrected)
            )
            if (order := _unnamed(origin.order)) in published and order not in corrected:
                return tell_order(order)
        return ""

    def why_failed(self, origin: object, events: Iterable[AnyEvent]) -> str:
        failed = (event for event in events if isinstance(event, OrderFailed))
        own = (e for e in failed if origin_of(e.kingdom, ReadLine(e.line, e.text)) == origin)
        return " ".join(str(event.refusal) for event in own)


def _unnamed(order: ParsedOrder) -> ParsedOrder:
    """Repeated recruits are numbered anew in each turn."""
    return replace(order, arguments=tuple(one for one in order.arguments if one.role != "name"))


def _army_corrected(world: World, army: Army, status: Status | None, held: bool) -> ArmyCorrected:
    found = statistics(world, army)
    figures = {"soldiers": army.troops.soldiers, "acr": found.acr, "max_hp": found.max_hp}
    return built_from(ArmyCorrected, army, army=army.name, status=status, held=held, **figures)


def _keep_ground(sides: Sides) -> None:
    """A hex stays while an army stands on it or heads for it, and a kingdom while it has land."""
    if missing := {hex.name: hex for hex, left in sides.apart(Hex) if hex and not left}:
        for army in sides.corrected.every(Army):
            posts = army.duty.hexes if army.duty else ()
            for label in (
                army.hex,
                *army.waypoints,
                *posts,
                *(label for label, _cost in army.route),
            ):
                if label in missing and not army.gone:
                    sides.overrule(missing.pop(label))
    for kingdom, left in sides.apart(Kingdom):
        hexes = (sides.corrected.find(Hex, label) for label in kingdom.hexes) if kingdom else ()
        if kingdom and not left and any(hex and hex.owner == kingdom.name for hex in hexes):
            sides.overrule(kingdom)


def _correct_charts(sides: Sides) -> None:
    """Whoever has charted a hex's terrain has its true terrain."""
    pairs = sides.apart(Hex)
    wrong = [(was, hex) for was, hex in pairs if was and hex and was.terrain != hex.terrain]
    for knowledge in sides.corrected.every(Knowledge) if wrong else ():
        charted = ((knowledge.hexes.get(hex.name), was, hex) for was, hex in wrong)
        if right := [
            replace(known, terrain=hex.terrain)
            for known, was, hex in charted
            if known and known.terrain == was.terrain
        ]:
            sides.put(knowledge.with_hexes(right))


def _within_limits(sides: Sides, army: Army, published: Army | None) -> Army:
    world = sides.corrected
    if published is None or (army.troops, army.overrides, army.hp, army.morale) != (
        published.troops,
        published.overrides,
        published.hp,
        published.morale,
    ):
        morale = max(army.morale, world.rule(DESERTION) + 1)
        most = max(world.rule(MORALE_CAP), published.morale if published else morale)
        hp = min(army.hp, statistics(world, army).max_hp)
        return replace(army, hp=hp, morale=min(morale, most))
    return army


def _keep_settlements(sides: Sides, kingdom: Kingdom, published: Kingdom) -> None:
    """A settlement that the correction took away is back once later play has built in it."""
    for town in published.settlements:
        hex, was = sides.corrected.find(Hex, town.hex), sides.published.get(Hex, town.hex)
        if kingdom.settlement_at(town.hex) and not (hex and hex.settlement):
            sides.overrule(hex.held_as(was) if hex else was, town.name)
            sides.put(kingdom := kingdom.with_settlement(town))


def _follow_hexes(sides: Sides, kingdom: Kingdom, published: Kingdom) -> None:
    doubtful = {one.name for pair in sides.apart(Hex) for one in pair if one}
    doubtful |= set(kingdom.hexes) ^ set(published.hexes)
    doubtful |= {town.hex for town in set(kingdom.settlements) ^ set(published.settlements)}
    held = set(kingdom.hexes) - doubtful
    for label in doubtful:
        hex = sides.corrected.find(Hex, label)
        if hex and hex.owner == kingdom.name:
            held.add(label)
        town, was = kingdom.settlement_at(label), published.settlement_at(label)
        if not (hex and hex.settlement and label in held):
            kingdom = kingdom.without_settlement(label)
        elif was and (town is None or town.name != hex.settlement):
            kingdom = kingdom.with_settlement(replace(was, name=hex.settlement))
    sides.put(replace(kingdom, hexes=tuple(sorted(held, key=position))))


def _follow_armies(sides: Sides, kingdom: Kingdom, published: Kingdom) -> None:
    listed = [one.army for one in (*published.armies, *kingdom.armies)]
    listed += [army.name for _published, army in sides.apart(Army) if army]
    armies = {army.name: army for name in listed if (army := sides.corrected.find(Army, name))}
    serving = (army for army in armies.values() if army.kingdom == kingdom.name and not army.gone)
    losses = list(kingdom.losses)
    for loss in losses[:] if kingdom.losses != published.losses else ():
        army = sides.corrected.find(Army, loss.army)
        fell = army is not None and army.status == "destroyed"
        if losses.count(loss) > max(fell, published.losses.count(loss)):
            losses.remove(loss)
    sides.put(replace(kingdom, armies=tuple(map(enlistment_of, serving)), losses=tuple(losses)))
