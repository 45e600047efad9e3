"""Questions about armies and unit types: what one would cost, how it stands, which there are."""

from kronika.core import NotKnown, Query, Trace, Value, World, total
from kronika.core.i18n import _
from kronika.core.names import fold, suggestion
from kronika.rulesets.realm.armies.design import ArmyDesign, draft_army, recruiting_cost
from kronika.rulesets.realm.armies.state import (
    Army,
    Duty,
    Officer,
    Status,
    UnitDesign,
    UnitType,
    get_unit,
)
from kronika.rulesets.realm.armies.statistics import Statistics, statistics, upkeep_due
from kronika.rulesets.realm.armies.talents import held_by
from kronika.rulesets.realm.fog.known_state import kingdom_named
from kronika.rulesets.realm.fog.state import Knowledge, Sighting, sightings
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.lasting.state import Effect
from kronika.rulesets.realm.structs import built_from


class ArmyQuote(Value, frozen=True):
    acr: str
    hp: int
    dv: int
    om: int
    upkeep: int
    cost: int
    elite: bool
    tactic_slots: int
    speed: int
    traces: Statistics
    cost_trace: Trace
    warnings: tuple[str, ...]


class QuoteArmy(Query[ArmyQuote], frozen=True):
    """The statistics and the price of an army that is not yet raised."""

    design: ArmyDesign

    def answer(self, world: World) -> ArmyQuote:
        army = draft_army(world, _("This army"), self.design)
        found, cost = statistics(world, army), recruiting_cost(world, army.troops)
        more = {"cost": total(cost), "cost_trace": cost, "warnings": tuple(world.notes)}
        return built_from(ArmyQuote, army, **_totals(found), **more)


class ArmyView(Value, frozen=True):
    name: str
    kingdom: str | None
    status: Status
    unit: str | None
    cr: str
    soldiers: int
    hit_die: int
    size_steps: int | None
    mount_cr: str | None
    elite: bool
    mercenary: bool
    acr: str
    hp: int
    max_hp: int
    om: int
    dv: int
    upkeep: int
    upkeep_due: int  # this turn, with the potions used
    tactic_slots: int
    morale: int
    commander: int
    commander_name: str
    resources: dict[str, int]
    tactics: tuple[str, ...]
    special: tuple[str, ...]
    move_costs: dict[str, str]
    speed: int
    hex: str | None
    waypoints: tuple[str, ...]
    battle: str | None
    marched: bool
    fought: bool
    rested: int
    effects: tuple[Effect, ...]
    recovery_cap: int | None
    arrears: int
    overridden: tuple[str, ...]
    duty: Duty | None
    traces: Statistics
    former_names: tuple[str, ...] = ()
    officer: Officer = Officer()
    leaderless: str = ""  # `unpaid` or `paid-double`, for an army with no commander
    disease: int | None = None
    reserve: str = ""  # the building that quarters it
    foraging: bool = False
    titles: tuple[tuple[str, str], ...] = ()  # a group's own abilities, with their Polish names


class ArmyList(Value, frozen=True):
    armies: tuple[ArmyView, ...]
    sightings: tuple[Sighting, ...] = ()  # of foreign armies, when a kingdom asks
    viewer: str | None = None


class ShowArmy(Query[ArmyView], frozen=True):
    """One army, with the terms of each of its statistics."""

    name: str

    def answer(self, world: World) -> ArmyView:
        return _view(world, world.get(Army, self.name))


class ShowKnownArmy(Query[ArmyView | Sighting], frozen=True):
    """Like `ShowArmy`, but for a foreign army it gives what the asking kingdom has seen."""

    name: str

    def answer(self, world: World) -> ArmyView | Sighting:
        if world.viewer and (foreign := world.get(Knowledge, world.viewer).sighting(self.name)):
            return foreign
        if world.viewer is not None and world.find(Army, self.name) is None:
            names = [
                *(army.name for army in world.every(Army)),
                *(s.army for s in sightings(world)),
            ]
            raise NotKnown.of(
                "army-not-known", suggestion(self.name, names), kingdom=world.viewer, name=self.name
            )
        return ShowArmy(self.name).answer(world)


class ListArmies(Query[ArmyList], frozen=True):
    """The armies in service, kingdom by kingdom and oldest first."""

    kingdom: str | None = None
    with_gone: bool = False

    def answer(self, world: World) -> ArmyList:
        only = kingdom_named(world, self.kingdom) if self.kingdom else None
        ages = {
            enlisted.army: age
            for kingdom in world.every(Kingdom)
            for age, enlisted in enumerate(kingdom.armies)
        }
        armies = [
            army
            for army in (world.every if self.with_gone else world.in_play)(Army)
            if (self.with_gone or not army.gone) and only in (None, army.kingdom)
        ]
        armies.sort(
            key=lambda a: (not a.kingdom, fold(a.kingdom or ""), a.gone, ages.get(a.name, 0))
        )
        seen = (
            sighting
            for sighting in sightings(world)
            if (self.with_gone or not sighting.destroyed) and only in (None, sighting.kingdom)
        )
        return ArmyList(tuple(_view(world, army) for army in armies), tuple(seen), world.viewer)


def _view(world: World, army: Army) -> ArmyView:
    found = statistics(world, army)
    return built_from(
        ArmyView,
        army,
        army.troops,
        **_totals(found),
        max_hp=found.max_hp,
        upkeep_due=total(upkeep_due(world, army)) if army.draws_upkeep else 0,
        resources=dict(army.troops.resources),
        move_costs=dict(army.move_costs),
        titles=tuple((one.id, one.title) for one in held_by(world, army) if one.title != one.id),
        overridden=tuple(id for id, _value in army.overrides),
    )


def _totals(found: Statistics) -> dict[str, object]:
    sums = {id: total(getattr(found, id)) for id in ("om", "dv", "upkeep", "tactic_slots")}
    return {"acr": found.acr, "traces": found, **sums}


class UnitView(Value, frozen=True):
    name: str
    design: UnitDesign
    secret: bool = False  # a kingdom's own design
    kingdoms: tuple[str, ...] = ()  # that may then recruit it, as far as the asker knows


def unit_view(world: World, name: str) -> UnitView:
    unit = world.get(UnitType, name)
    return UnitView(*get_unit(world, name), not unit.public, unit.holders)


class UnitList(Value, frozen=True):
    units: tuple[UnitView, ...]


class ListUnitTypes(Query[UnitList], frozen=True):
    """Every unit type, or the one named."""

    name: str | None = None

    def answer(self, world: World) -> UnitList:
        if self.name:
            return UnitList((unit_view(world, self.name),))
        units = world.every(UnitType)
        return UnitList(tuple(unit_view(world, unit.name) for unit in units if unit.design))
