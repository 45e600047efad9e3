"""From the campaign's armies and rules to the resolver's plain values."""

from collections.abc import Iterator
from math import floor

from msgspec.structs import replace

from kronika.core import Trace, World
from kronika.rulesets.realm.armies.abilities import ABILITIES, AFFLICTIONS
from kronika.rulesets.realm.armies.ability_rows import holds
from kronika.rulesets.realm.armies.rules import MOUNTS, POTIONS, RANGED, SIEGE_ENGINES
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import (
    Statistics,
    morale_bonus,
    statistics,
)
from kronika.rulesets.realm.armies.talents import Talent, held_by, tactics_of, talents_of
from kronika.rulesets.realm.battles import rules, state
from kronika.rulesets.realm.battles.engine.field import Battlefield, Combatant, Standings
from kronika.rulesets.realm.battles.events import Muster
from kronika.rulesets.realm.battles.rules import CONDITIONS, STRATEGIES, TACTICS
from kronika.rulesets.realm.fog.known_state import former_kingdom_names
from kronika.rulesets.realm.kingdoms.military import fortification_at, is_firm
from kronika.rulesets.realm.land.state import Hex, is_water

_CARRIED = {RANGED: "ranged", MOUNTS: "mounted", "magic-weapons": "magic"}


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
        ranged_rounds=battle.ranged_rounds,
        natural_twenty=world.rule(rules.NATURAL_TWENTY),
        fighting_withdrawal=world.rule(rules.FIGHTING_WITHDRAWAL),
        shared_walls=world.rule(rules.SIEGES),
    )
    if any(world.get(Army, e.army).has(SIEGE_ENGINES) for e in battle.entries if e.fighting):
        pairs = zip(field.armies, battle.entries, strict=True)
        field = replace(field, armies=tuple(_besieged(world, battle, *pair) for pair in pairs))
    known = (field.tactics.get(id) for army in field.armies for id in army.tactics)
    if (
        any(not _is_plain(talent) for army in field.armies for talent in army.talents)
        or any(row and (row.inflicts or row.melee_damage) for row in known)
        or any(entry.standing.marks for entry in battle.entries)
    ):
        field = _with_talents(world, battle, field)
    return field, tuple(standing_of(world, entry) for entry in battle.entries)


def _besieged(
    world: World, battle: state.Battle, combatant: Combatant, entry: state.Participant
) -> Combatant:
    if not (entry.fighting and entry.standing.fortification):
        return combatant
    walls = fortification_at(world, battle.hex or world.get(Army, entry.army).hex, entry.kingdom)
    return replace(combatant, firm=sum(term.value for term in walls if is_firm(world, term)))


def _is_plain(talent: Talent) -> bool:
    """The combatant has a field of its own for each of these."""
    return (
        talent.id in ("spellcaster", "darkvision") and talent.effect == ABILITIES.default[talent.id]
    )


def _with_talents(world: World, battle: state.Battle, field: Battlefield) -> Battlefield:
    afflictions = world.rule(AFFLICTIONS)
    effects = [*afflictions.values(), *(t.effect for army in field.armies for t in army.talents)]
    words = "|".join(word for effect in effects for word in (*effect.when, *effect.against))
    armies = (
        _on_the_ground(world, battle, army) if entry.fighting else army
        for army, entry in zip(field.armies, battle.entries, strict=True)
    )
    return replace(
        field,
        armies=tuple(armies),
        plain=False,
        afflictions=afflictions,
        asked=frozenset(word.removeprefix("not-") for word in words.split("|")),
    )


def _on_the_ground(world: World, battle: state.Battle, combatant: Combatant) -> Combatant:
    army = world.get(Army, combatant.name)
    place = battle.hex or army.hex
    facts = frozenset(_facts(world, battle, army, place))
    passive = (talent.effect for talent in combatant.talents if not talent.must_be_used)
    facts |= {word for effect in passive if holds(effect.when, facts) for word in effect.counts_as}
    # What outlasts the engines comes first, as what is left is shared out in this order.
    walls = sorted(
        fortification_at(world, place, army.kingdom), key=lambda t: not is_firm(world, t)
    )
    return replace(
        combatant,
        facts=facts,
        spellcaster="spellcaster" in facts,
        darkvision="darkvision" in facts,
        defences=tuple((term.detail, term.value) for term in walls),
    )


def _facts(world: World, battle: state.Battle, army: Army, place: str | None) -> Iterator[str]:
    yield from (held.id for held in held_by(world, army) if held.rule == ABILITIES.id)
    yield from army.special
    yield from (fact for id, fact in _CARRIED.items() if army.has(id))
    yield from (f"condition:{id}" for id in battle.conditions)
    if hex := place and world.find(Hex, place):
        yield f"terrain:{hex.terrain}"
        yield "on-water" if is_water(world, hex) else "on-land"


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
        without_engines = statistics(world, replace(army, troops=troops))
    advantage = (rules.ADVANTAGE.gives(world.rule(rules.ADVANTAGE)),) if entry.advantage else ()
    terrain = (rules.GROUND.gives(world.rule(rules.GROUND)),) if entry.terrain else ()

    def named(statistic: state.Statistic) -> Trace:
        own = (modifier for modifier in entry.modifiers if modifier.statistic == statistic)
        return tuple(rules.NAMED.gives(modifier.value, modifier.label) for modifier in own)

    acr = floor(stats.acr_value)
    talents = tuple(talents_of(world, army, acr))
    shoots = any(RANGED in one.effect.counts_as for one in talents if not one.must_be_used)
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
        ranged=army.has(RANGED) or shoots,
        mounted=army.has(MOUNTS),
        spellcaster="spellcaster" in army.special,
        darkvision="darkvision" in army.special,
        ambusher=entry.ambusher,
        tactics=tactics_of(world, army),
        acr=acr,
        talents=talents,
        orders=world.get(state.ArmyOrders, army.name).orders,
        kingdom=army.kingdom,
        former_names=army.former_names,
        former_kingdom_names=former_kingdom_names(world, army.kingdom),
    )


def _rout_at(threshold: rules.RoutThreshold, stats: Statistics) -> int:
    acr = floor(stats.acr_value)
    return {"half-acr": acr // 2, "acr": acr, "half-hp": stats.max_hp // 2}[threshold]
