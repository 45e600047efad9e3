"""From the campaign's armies and rules to the resolver's plain values."""

from math import floor

from msgspec.structs import replace

from kronika.core import Trace, World
from kronika.rulesets.realm.armies.rules import MOUNTS, POTIONS, RANGED, SIEGE_ENGINES
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import (
    Statistics,
    morale_bonus,
    statistics,
    statistics_of,
)
from kronika.rulesets.realm.battles import rules, state
from kronika.rulesets.realm.battles.engine.field import Battlefield, Combatant, Standings
from kronika.rulesets.realm.battles.events import Muster
from kronika.rulesets.realm.battles.rules import CONDITIONS, STRATEGIES, TACTICS
from kronika.rulesets.realm.fog.known_state import former_kingdom_names


def field_of(world: World, battle: state.Battle) -> tuple[Battlefield, Standings]:
    """The armies as they now stand, so that a change between rounds counts at once."""
    conditions = world.rule(CONDITIONS)
    field = Battlefield(
        armies=tuple(_combatant(world, entry) for entry in battle.entries),
        conditions={id: CONDITIONS.row(conditions, id) for id in battle.conditions},
        tactics=world.rule(TACTICS),
        strategies=world.rule(STRATEGIES),
        damage=world.rule(rules.DAMAGE),
        rout_check=world.rule(rules.ROUT_CHECK),
        tactic_check=world.rule(rules.TACTIC_CHECK),
        strategy_check=world.rule(rules.STRATEGY_CHECK),
        potions=world.rule(rules.POTIONS),
        round_limit=world.rule(rules.ROUND_LIMIT),
    )
    return field, tuple(standing_of(world, entry) for entry in battle.entries)


def standing_of(world: World, entry: state.Participant) -> state.ArmyStanding:
    if not entry.fighting:
        return entry.standing
    army = world.get(Army, entry.army)
    return replace(entry.standing, hp=army.hp, fate=_fate(army), engines=army.count(SIEGE_ENGINES))


def muster_of(world: World, entry: state.Participant, fortification: Trace) -> Muster:
    army, combatant = world.get(Army, entry.army), _combatant(world, entry)
    return Muster(
        army.name,
        army.kingdom,
        entry.side,
        army.troops.soldiers,
        statistics(world, army).acr,
        army.hp,
        combatant.max_hp,
        combatant.om,
        combatant.dv,
        combatant.morale,
        fortification,
        army.troops.resources,
        army.tactics,
        army.special,
        combatant.orders,
    )


def _fate(army: Army) -> state.Fate:
    if army.status in ("routed", "destroyed"):
        return "routed" if army.status == "routed" else "destroyed"
    return "withdrawn" if army.gone else "fighting"


def _combatant(world: World, entry: state.Participant) -> Combatant:
    if not entry.fighting:  # not read, so that the rest of the battle does not depend on it
        return Combatant(entry.army, entry.side, 0, (), (), (), ())
    army = world.get(Army, entry.army)
    stats = without_engines = statistics(world, army)
    if engines := army.count(SIEGE_ENGINES):
        troops = army.troops.with_resource(SIEGE_ENGINES, -engines)
        without_engines = statistics_of(world, troops, dict(army.overrides))
    advantage = (rules.ADVANTAGE.gives(world.rule(rules.ADVANTAGE)),) if entry.advantage else ()
    terrain = (rules.GROUND.gives(world.rule(rules.GROUND)),) if entry.terrain else ()

    def named(statistic: state.Statistic) -> Trace:
        own = (modifier for modifier in entry.modifiers if modifier.statistic == statistic)
        return tuple(rules.NAMED.gives(modifier.value, modifier.label) for modifier in own)

    return Combatant(
        army.name,
        entry.side,
        stats.max_hp,
        om=stats.om + advantage + named("om"),
        om_without_engines=without_engines.om + advantage + named("om"),
        dv=stats.dv + terrain + advantage + named("dv"),
        morale=morale_bonus(army) + named("morale"),
        damage=named("damage"),
        rout_at=_rout_at(world.rule(rules.ROUT_THRESHOLD), stats),
        potion_hp=max(1, floor(stats.acr_value)) if army.has(POTIONS) else 0,
        ranged=army.has(RANGED),
        mounted=army.has(MOUNTS),
        spellcaster="spellcaster" in army.special,
        darkvision="darkvision" in army.special,
        ambusher=entry.ambusher,
        tactics=army.tactics,
        orders=world.get(state.ArmyOrders, army.name).orders,
        kingdom=army.kingdom,
        former_names=army.former_names,
        former_kingdom_names=former_kingdom_names(world, army.kingdom),
    )


def _rout_at(threshold: rules.RoutThreshold, stats: Statistics) -> int:
    acr = floor(stats.acr_value)
    return {"half-acr": acr // 2, "acr": acr, "half-hp": stats.max_hp // 2}[threshold]
