"""One round of a battle, as pure steps between the dice."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from kronika.core import Modifier, Trace, total
from kronika.rulesets.realm.battles import rules
from kronika.rulesets.realm.battles.engine.field import (
    Battlefield,
    DiceTable,
    Harm,
    RoundPlan,
    Stance,
    Stances,
    Standings,
)
from kronika.rulesets.realm.battles.engine.plans import plan_for
from kronika.rulesets.realm.battles.state import NOBODY, ArmyStanding, AttackKind, CheckKind, Fate

SIEGE_DIE = 4
NO_HARM = Harm()


def play_round(
    table: DiceTable,
    round: int,
    standings: Standings,
    declared: Mapping[int, RoundPlan] | None = None,
) -> tuple[Stances, Standings]:
    stances, standings = begin_round(table, round, standings, declared)
    present = [stance for stance in stances if stance is not None]
    by_army = {stance.army: stance for stance in present}
    harms = {by.army: table.stage(attack, by, by_army[by.target]) for by in present}
    after = list(standings)
    for stance in present:
        taken = tuple(harms[by.army] for by in present if by.target == stance.army)
        fumbled = harms[stance.army].fumbled
        after[stance.army] = table.stage(suffer, stance, standings[stance.army], fumbled, taken)
    return stances, finish_round(table, stances, tuple(after))


def begin_round(
    table: DiceTable,
    round: int,
    standings: Standings,
    declared: Mapping[int, RoundPlan] | None = None,
) -> tuple[Stances, Standings]:
    """All that comes before the attacks: ambush, orders, potions and siege engines."""
    field = table.field
    ranged = field.is_ranged(round, standings)
    plans = {
        army: plan_for(field, round, standings, army, declared.get(army) if declared else None)
        for army, standing in enumerate(standings)
        if standing.fate == "fighting"
    }
    surprised = _ambushed(table, standings, plans) if round == 1 else ()
    stances: dict[int, Stance] = {}
    after = list(standings)
    for army, plan in plans.items():
        stances[army], after[army] = table.stage(
            _make_ready, army, standings[army], plan, ranged, army in surprised
        )
    for army in plans:
        target = stances[army].target
        if not ranged and after[army].engines and (walls := after[target].fortification):
            left = table.stage(_batter, army, after[army].engines, target, walls)
            after[target] = replace(after[target], fortification=left)
            stances[target] = replace(stances[target], fortification=left)
    return tuple(map(stances.get, range(len(standings)))), tuple(after)


def attack(table: DiceTable, by: Stance, on: Stance) -> Harm:
    return _strike(table, "attack", by, on) if by.attacks else NO_HARM


def suffer(
    table: DiceTable, stance: Stance, standing: ArmyStanding, fumbled: bool, harms: tuple[Harm, ...]
) -> ArmyStanding:
    """Take the round's attacks and its weather, and try not to rout."""
    field, army = table.field, stance.army
    weather = 0
    for id, condition in field.conditions.items():
        if condition.damage:
            table.weathered(army, id, condition.damage)
            weather += condition.damage
    after = _hurt(replace(standing, off_balance=fumbled), harms, weather)
    shaken = 0 < after.hp < standing.hp and after.hp <= field.armies[army].rout_at
    if shaken and not table.stage(_checks, "morale", army, stance.tactic, (field.rout_check,))[0]:
        table.routed(army)
        return _off_the_field(after, "routed")
    return after


def is_leaving(stance: Stance, standing: ArmyStanding) -> bool:
    """Unless it is true of some army, `finish_round` changes nothing."""
    return standing.fate == "routed" or (
        standing.fate == "fighting" and stance.tactic == rules.WITHDRAW
    )


def finish_round(table: DiceTable, stances: Stances, standings: Standings) -> Standings:
    """Parting attacks on the routed, and then withdrawals."""
    leaving = [s for s in stances if s is not None and is_leaving(s, standings[s.army])]
    if not leaving:
        return standings
    after = list(standings)
    for stance in leaving:
        enemies = [s for foe in table.field.enemies(standings, stance.army) if (s := stances[foe])]
        if standings[stance.army].fate == "routed":
            pursuers = tuple(by for by in enemies if by.may_pursue)
            after[stance.army] = table.stage(_flee, stance, after[stance.army], pursuers)
            for by in pursuers:
                if by.first_strike and after[by.army].fate == "fighting":
                    after[by.army] = replace(after[by.army], first_strike_used=True)
        # With no enemy left there is nothing to withdraw from: the field is its own.
        elif enemies:
            pursuers = tuple(by for by in enemies if by.attacks and by.target == stance.army)
            if table.stage(_breaks_off, stance, pursuers):
                after[stance.army] = _off_the_field(after[stance.army], "withdrawn")
    return tuple(after)


def _off_the_field(standing: ArmyStanding, fate: Fate) -> ArmyStanding:
    """Nothing else bears on the battle any more."""
    return ArmyStanding(standing.hp, fate, engines=standing.engines)


def stance_of(
    field: Battlefield, army: int, standing: ArmyStanding, target: int | None, ranged: bool
) -> Stance:
    """How an army fights if it attacks as it stands."""
    tactic = field.tactic(standing.tactic)
    able = not standing.off_balance and (field.armies[army].ranged or not ranged)
    return Stance(
        army,
        ranged,
        NOBODY if target is None else target,
        standing.tactic,
        standing.strategy,
        attacks=able,
        may_pursue=able,
        first_strike=bool(tactic.first_strike_om) and not (ranged or standing.first_strike_used),
        feint_on=standing.feint_on if tactic.feint else NOBODY,
        fortification=standing.fortification,
        has_engines=standing.engines > 0,
    )


def _ambushed(table: DiceTable, standings: Standings, plans: Mapping[int, RoundPlan]) -> set[int]:
    def unready(army: int) -> Stance:
        return stance_of(table.field, army, standings[army], None, ranged=False)

    return {
        plan.target
        for army, plan in plans.items()
        if table.field.armies[army].ambusher
        and plan.target is not None
        and table.stage(_hits, "ambush", unready(army), unready(plan.target))
    }


def _make_ready(
    table: DiceTable,
    army: int,
    standing: ArmyStanding,
    plan: RoundPlan,
    ranged: bool,
    surprised: bool,
) -> tuple[Stance, ArmyStanding]:
    combatant = table.field.armies[army]
    standing = _take_orders(table, army, standing, plan, ranged, surprised)
    if plan.potion:
        table.drank(army)
        hp = max(standing.hp, min(combatant.max_hp, standing.hp + combatant.potion_hp))
        standing = replace(standing, hp=hp, potions_drunk=standing.potions_drunk + 1)
    tactic = table.field.tactic(standing.tactic)
    feints = bool(tactic.feint) and not standing.feint_used
    stance = stance_of(table.field, army, standing, plan.target, ranged)
    if plan.potion or plan.hold_fire or feints:
        stance = replace(stance, attacks=False)
    return stance, replace(
        standing,
        off_balance=False,
        tactic="" if tactic.feint and not feints else standing.tactic,
        first_strike_used=standing.first_strike_used or (stance.first_strike and stance.attacks),
        feint_used=standing.feint_used or feints,
        feint_on=stance.target if feints else NOBODY,
    )


def _take_orders(
    table: DiceTable,
    army: int,
    standing: ArmyStanding,
    plan: RoundPlan,
    ranged: bool,
    surprised: bool,
) -> ArmyStanding:
    field = table.field
    tactic = standing.tactic if plan.tactic is None or surprised else plan.tactic
    strategy = "" if ranged else plan.strategy or standing.strategy or rules.STANDARD
    needs: dict[str, int] = {}
    if standing.engaged and tactic not in (standing.tactic, rules.WITHDRAW):
        needs["tactic"] = field.tactic_check
    steps = field.strategy(strategy).step - field.strategy(standing.strategy).step
    if standing.strategy and abs(steps) > 1:
        needs["strategy"] = field.strategy_check
    after = replace(standing, engaged=True, tactic=tactic, strategy=strategy)
    if needs:
        passed = table.stage(_checks, "order", army, standing.tactic, tuple(needs.values()))
        failed = (change for change, ok in zip(needs, passed, strict=True) if not ok)
        after = replace(after, **{change: getattr(standing, change) for change in failed})
    table.ordered(army, plan, standing, after)
    return after


def _checks(
    table: DiceTable, kind: CheckKind, army: int, tactic: str, needs: tuple[int, ...]
) -> tuple[bool, ...]:
    """A Morale check. A new tactic and a new strategy share a die, but pass or fail separately."""
    bonus = nerve(table.field, army, tactic)
    result = table.throw(army, kind) + total(bonus)
    table.checked(kind, army, bonus, needs)
    return tuple(result >= need for need in needs)


def _batter(table: DiceTable, army: int, engines: int, target: int, walls: int) -> int:
    left = max(0, walls - table.throw(army, "siege", SIEGE_DIE, engines))
    table.battered(army, target, walls, left)
    return left


def _strike(table: DiceTable, kind: AttackKind, by: Stance, on: Stance) -> Harm:
    field = table.field
    om, dv = offence(field, by, on), defence(field, by, on)
    face = table.throw(by.army, kind)
    terms = damage(field, by, face, total(om), total(dv))
    table.attacked(kind, by, on, om, dv, terms)
    dealt = total(terms or ())
    tries_engine = dealt > 0 and on.has_engines and field.tactic(by.tactic).breaks_engines
    breaks = tries_engine and table.stage(_hits, "siegebreaker", by, on)
    return Harm(dealt, face == 1 and kind == "attack", breaks)


def _hits(table: DiceTable, kind: AttackKind, by: Stance, on: Stance) -> bool:
    """An attack roll that deals no damage."""
    om, dv = offence(table.field, by, on), defence(table.field, by, on)
    hit = table.throw(by.army, kind) + total(om) >= total(dv)
    table.attacked(kind, by, on, om, dv, () if hit else None)
    return hit


def _hurt(standing: ArmyStanding, harms: tuple[Harm, ...], weather: int = 0) -> ArmyStanding:
    hp, engines = standing.hp - weather, standing.engines
    for harm in harms:
        hp, engines = hp - harm.damage, max(0, engines - harm.breaks_engine)
    return replace(standing, hp=hp, engines=engines) if hp > 0 else ArmyStanding(0, "destroyed")


def _flee(
    table: DiceTable, stance: Stance, standing: ArmyStanding, pursuers: tuple[Stance, ...]
) -> ArmyStanding:
    return _hurt(standing, tuple(table.stage(_strike, "parting", by, stance) for by in pursuers))


def _breaks_off(table: DiceTable, stance: Stance, pursuers: tuple[Stance, ...]) -> bool:
    field, army = table.field, stance.army
    cover = _some(*(rules.CONDITIONS.gives(row.withdraw, id) for id, row in _felt(field, army)))
    bonus = nerve(field, army, stance.tactic) + cover
    for by in pursuers:
        theirs = nerve(field, by.army, by.tactic)
        to_beat = table.throw(by.army, "pursuit") + total(theirs)
        table.checked("pursuit", by.army, theirs, ())
        result = table.throw(army, "withdraw") + total(bonus)
        table.checked("withdraw", army, bonus, (to_beat + 1,))
        if result <= to_beat:
            return False
    return True


def offence(field: Battlefield, by: Stance, on: Stance) -> Trace:
    army, tactic = field.armies[by.army], field.tactic(by.tactic)
    rides_them_down = army.mounted and not field.armies[on.army].mounted
    from_tactic = (
        tactic.om
        + tactic.mounted_om * rides_them_down
        + tactic.first_strike_om * by.first_strike
        + tactic.feint * (by.feint_on == on.army)
    )
    return (army.om if by.has_engines else army.om_without_engines) + _some(
        rules.STRATEGIES.gives(field.strategy(by.strategy).om, by.strategy),
        rules.TACTICS.gives(from_tactic, by.tactic),
        *(
            rules.CONDITIONS.gives(row.om + row.ranged_om * by.ranged, id)
            for id, row in _felt(field, by.army)
        ),
    )


def defence(field: Battlefield, by: Stance, on: Stance) -> Trace:
    tactic = field.tactic(on.tactic)
    from_tactic = (
        tactic.dv
        + tactic.spellcaster_dv * field.armies[by.army].spellcaster
        + tactic.feint * (on.feint_on == by.army)
    )
    return field.armies[on.army].dv + _some(
        rules.FORTIFICATION.gives(on.fortification),
        rules.STRATEGIES.gives(field.strategy(on.strategy).dv, on.strategy),
        rules.TACTICS.gives(from_tactic, on.tactic),
        *(rules.CONDITIONS.gives(row.dv, id) for id, row in _felt(field, on.army)),
    )


def damage_by_face(field: Battlefield, by: Stance, om: int, dv: int) -> tuple[int, ...]:
    return tuple(total(damage(field, by, face, om, dv) or ()) for face in range(1, 21))


def damage(field: Battlefield, by: Stance, face: int, om: int, dv: int) -> Trace | None:
    """What an attack deals; None for a miss."""
    if face + om < dv:
        return None
    margin = (
        rules.MARGIN.gives(face + om - dv)
        if field.damage == "margin"
        else rules.DAMAGE.gives(om - dv, field.damage)
    )
    strategy = rules.STRATEGIES.gives(field.strategy(by.strategy).damage, by.strategy)
    terms = (margin, *_some(strategy), *field.armies[by.army].damage)
    full = total(terms)
    if full <= 0:
        return terms + _some(rules.LEAST_DAMAGE.gives(-full))
    for id, row in field.conditions.items():
        if row.halves_damage:
            return terms + _some(rules.CONDITIONS.gives(max(1, full // 2) - full, id))
    return terms


def nerve(field: Battlefield, army: int, tactic: str) -> Trace:
    """The bonus to a Morale check."""
    return field.armies[army].morale + _some(
        rules.TACTICS.gives(field.tactic(tactic).morale, tactic)
    )


def _felt(field: Battlefield, army: int) -> Iterator[tuple[str, rules.Condition]]:
    sees = field.armies[army].darkvision
    return ((id, row) for id, row in field.conditions.items() if not (row.dark and sees))


def _some(*terms: Modifier) -> Trace:
    return tuple(term for term in terms if term.value)
