"""One round of a battle, as pure steps between the dice."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from kronika.core import Trace, total
from kronika.rulesets.realm.armies.ability_rows import Check
from kronika.rulesets.realm.armies.talents import Talent
from kronika.rulesets.realm.battles import rules
from kronika.rulesets.realm.battles.engine import marks, talents
from kronika.rulesets.realm.battles.engine.field import (
    Battlefield,
    DiceTable,
    Harm,
    RoundPlan,
    Stance,
    Stances,
    Standings,
)
from kronika.rulesets.realm.battles.engine.modifiers import (
    DAMAGE_DIE,
    damage,
    defence,
    felt,
    nerve,
    offence,
    some,
)
from kronika.rulesets.realm.battles.engine.plans import plan_for
from kronika.rulesets.realm.battles.state import NOBODY, ArmyStanding, AttackKind, Fate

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
    if not field.plain:
        _face_each_other(table, stances, after)
    for army in plans:
        target = stances[army].target
        if not ranged and after[army].engines and field.walls_left(after, target):
            walls = after[target].fortification
            left = table.stage(_batter, army, after[army].engines, target, walls)
            sheltered = _sheltered(field, plans, target) if field.shared_walls else [target]
            for other in sheltered:
                lost = min(walls - left, field.walls_left(after, other))
                rest = after[other].fortification - lost
                after[other] = replace(after[other], fortification=rest)
                stances[other] = replace(stances[other], fortification=rest)
    return tuple(map(stances.get, range(len(standings)))), tuple(after)


def _sheltered(field: Battlefield, present: Iterable[int], army: int) -> list[int]:
    return [other for other in present if field.armies[other].side == field.armies[army].side]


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
    hurt, panics = after.hp < standing.hp, False
    if after.hp and not field.plain:
        coming = (affliction for harm in harms for affliction in harm.inflicts)
        suffered, panics = marks.afflict(table, _checking(stance), after.marks, coming)
        after = replace(after, marks=suffered)
        hurt |= talents.count_of(stance.marks, marks.BLED) > 0
        panics |= talents.count_of(stance.marks, marks.PANIC) > 0
    shaken = hurt and 0 < after.hp <= field.armies[army].rout_at
    if panics or (shaken and not table.stage(_stands_firm, _checking(stance))):
        table.routed(army)
        return _off_the_field(after, "routed")
    return after


def _checking(stance: Stance) -> Stance:
    return marks.bare(stance.army, stance.tactic, stance.ranged, stance.marks)


def _stands_firm(table: DiceTable, own: Stance) -> bool:
    needs = (table.field.rout_check,)
    if marks.morale_check(table, "morale", own, "rout", needs)[0]:
        return True
    again = any(one.effect.rerolls_rout for one in talents.in_force(table.field, own))
    return again and table.stage(marks.morale_check, "rally", own, "rout", needs)[0]


def is_leaving(stance: Stance, standing: ArmyStanding) -> bool:
    """Unless some army has fallen or is leaving, `finish_round` changes nothing."""
    return standing.fate == "routed" or (
        standing.fate == "fighting" and stance.tactic == rules.WITHDRAW
    )


def finish_round(table: DiceTable, stances: Stances, standings: Standings) -> Standings:
    """The last attacks of the fallen, parting attacks on the routed, and withdrawals."""
    if table.field.plain:
        return _let_go(table, stances, standings)
    standings = _last_attacks(table, stances, standings)
    return _revive(table, stances, _let_go(table, stances, standings))


def _last_attacks(table: DiceTable, stances: Stances, standings: Standings) -> Standings:
    after = list(standings)
    for by in (one for one in stances if one and standings[one.army].fate != "fighting"):
        on = stances[by.target]
        if on and after[on.army].fate == "fighting" and not by.ranged:
            fierce = talents.in_force(table.field, by, on, "attacking", "last")
            if any(talent.effect.last_attack for talent in fierce):
                after[on.army] = _hurt(after[on.army], (table.stage(_strike, "last", by, on),))
    return tuple(after)


def _revive(table: DiceTable, stances: Stances, standings: Standings) -> Standings:
    field, after = table.field, list(standings)
    for own in (one for one in stances if one and standings[one.army].fate == "destroyed"):
        reviving = [talent for talent in talents.in_force(field, own) if talent.effect.revives]
        if reviving and not field.enemies(standings, own.army):
            table.mended(own.army, (reviving[0].gives(1),))
            after[own.army] = ArmyStanding(1, engaged=True, strategy=own.strategy)
    return tuple(after)


def _let_go(table: DiceTable, stances: Stances, standings: Standings) -> Standings:
    leaving = [s for s in stances if s is not None and is_leaving(s, standings[s.army])]
    if not leaving:
        return standings
    after = list(standings)
    for stance in leaving:
        army = stance.army
        enemies = [s for foe in table.field.enemies(standings, army) if (s := stances[foe])]
        pursuers = tuple(by for by in enemies if by.may_pursue)
        if standings[army].fate != "routed":
            if not enemies:  # there is nothing to withdraw from: the field is its own
                continue
            attackers = tuple(by for by in enemies if by.attacks and by.target == army)
            if (unbeaten := table.stage(_outrun, stance, attackers)) is not None:
                after[army], pursuers = _off_the_field(after[army], "withdrawn"), unbeaten
            elif talents.is_afraid(table.field, stance.marks):
                table.routed(army)
                after[army] = _off_the_field(after[army], "routed")
            else:
                continue
        after[army] = table.stage(_flee, stance, after[army], pursuers)
        for by in pursuers:
            if by.first_strike and after[by.army].fate == "fighting":
                after[by.army] = replace(after[by.army], first_strike_used=True)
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
    if standing.marks and talents.is_afraid(field, standing.marks):
        able = False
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
        marks=standing.marks,
    )


def _ambushed(table: DiceTable, standings: Standings, plans: Mapping[int, RoundPlan]) -> set[int]:
    def unready(army: int) -> Stance:
        now = marks.passing_marks(table.field, army, standings[army], ranged=True)
        return stance_of(table.field, army, replace(standings[army], marks=now), None, ranged=False)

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
    field, combatant = table.field, table.field.armies[army]
    if not field.plain:
        standing = marks.open_round(table, army, standing, plan, ranged)
        if not standing.hp:  # it has bled to death, and falls with this round's dead
            stance = stance_of(field, army, standing, plan.target, ranged)
            return replace(stance, attacks=False, may_pursue=False, tactic=""), standing
        standing = replace(standing, marks=marks.passing_marks(field, army, standing, ranged))
    standing = _take_orders(table, army, standing, plan, ranged, surprised)
    if plan.potion:
        more = talents.potion_terms(combatant.talents)
        table.drank(army, more)
        healed = standing.hp + combatant.potion_hp + total(more)
        hp = max(standing.hp, min(combatant.max_hp, healed))
        standing = replace(standing, hp=hp, potions_drunk=standing.potions_drunk + 1)
    tactic = field.tactic(standing.tactic)
    feints = bool(tactic.feint) and not standing.feint_used
    stance = stance_of(field, army, standing, plan.target, ranged)
    busy = plan.uses and any(talents.powers(field, army)[id].forgoes_attack for id in plan.uses)
    if plan.potion or plan.hold_fire or feints or busy:
        stance = replace(stance, attacks=False)
    return stance, replace(
        standing,
        off_balance=False,
        tactic="" if tactic.feint and not feints else standing.tactic,
        first_strike_used=standing.first_strike_used or (stance.first_strike and stance.attacks),
        feint_used=standing.feint_used or feints,
        feint_on=stance.target if feints else NOBODY,
        marks=standing.marks and marks.lasting_marks(field, army, standing.marks),
    )


def _take_orders(
    table: DiceTable,
    army: int,
    standing: ArmyStanding,
    plan: RoundPlan,
    ranged: bool,
    surprised: bool,
) -> ArmyStanding:
    field, before = table.field, standing
    tactic = standing.tactic if plan.tactic is None or surprised else plan.tactic
    strategy = "" if ranged else plan.strategy or standing.strategy or rules.STANDARD
    if not field.plain:
        standing, tactic, strategy = _within_bars(field, army, standing, tactic, strategy)
    needs: dict[str, int] = {}
    if standing.engaged and tactic not in (standing.tactic, rules.WITHDRAW):
        needs["tactic"] = field.tactic_check
    steps = field.strategy(strategy).step - field.strategy(standing.strategy).step
    if standing.strategy and abs(steps) > 1:
        needs["strategy"] = field.strategy_check
    after = replace(standing, engaged=True, tactic=tactic, strategy=strategy)
    if needs:
        own = marks.bare(army, standing.tactic, ranged, standing.marks)
        check: Check = "morale" if "strategy" in needs else "tactic"
        if len(needs) == 2:  # the die is shared, and what helps only the tactic lowers its mark
            needs["tactic"] -= total(talents.check_terms(talents.in_force(field, own), ["tactic"]))
        passed = table.stage(marks.morale_check, "order", own, check, tuple(needs.values()))
        failed = (change for change, ok in zip(needs, passed, strict=True) if not ok)
        after = replace(after, **{change: getattr(standing, change) for change in failed})
        if not all(passed) and talents.is_afraid(field, after.marks):
            after = replace(after, marks=talents.with_mark(after.marks, marks.PANIC))
    table.ordered(army, plan, before, after)
    return after


def bars_on(field: Battlefield, army: int, standing: ArmyStanding) -> set[str]:
    """The ids that its abilities forbid; "tactics" or "strategies" stands for all of a kind."""
    own = talents.in_force(field, marks.bare(army, standing.tactic, marks=standing.marks))
    return {id for talent in own for id in talent.effect.bars}


def _within_bars(
    field: Battlefield, army: int, standing: ArmyStanding, tactic: str, strategy: str
) -> tuple[ArmyStanding, str, str]:
    """What an ability bars is dropped with no check, and is not taken up."""
    bars = bars_on(field, army, standing)
    if {standing.tactic, "tactics"} & bars:
        standing = replace(standing, tactic="")
    if standing.strategy and {standing.strategy, "strategies"} & bars:
        standing = replace(standing, strategy=rules.STANDARD)
    if strategy and {strategy, "strategies"} & bars:
        strategy = standing.strategy or rules.STANDARD
    return standing, standing.tactic if {tactic, "tactics"} & bars else tactic, strategy


def _face_each_other(
    table: DiceTable, stances: dict[int, Stance], after: list[ArmyStanding]
) -> None:
    """Taunts, and whatever else needs no hit."""
    field, facing = table.field, dict(stances)
    for army, on in facing.items():
        coming = tuple(
            (id, by.army)
            for by in facing.values()
            if by.target == army and after[by.army].hp and after[army].hp
            for id in marks.inflicted(field, by, on, "on-the-target")
        )
        if coming:
            stances[army] = table.stage(marks.beset, on, coming)
            lasting = marks.lasting_marks(field, army, stances[army].marks)
            after[army] = replace(after[army], marks=lasting)


def _batter(table: DiceTable, army: int, engines: int, target: int, walls: int) -> int:
    left = max(
        table.field.armies[target].firm, walls - table.throw(army, "siege", SIEGE_DIE, engines)
    )
    table.battered(army, target, walls, left)
    return left


def _strike(table: DiceTable, kind: AttackKind, by: Stance, on: Stance) -> Harm:
    field = table.field
    om, dv = offence(field, by, on, kind), defence(field, by, on, kind)
    face = table.throw(by.army, kind)

    def extra_dice(talent: Talent) -> int:
        rolled = table.throw(by.army, "ability", DAMAGE_DIE, talent.effect.damage_dice)
        table.added_dice(by.army, talent.id)
        return rolled

    terms = damage(field, kind, by, on, face, total(om), total(dv), extra_dice)
    table.attacked(kind, by, on, om, dv, terms)
    dealt = total(terms or ())
    tries_engine = dealt > 0 and on.has_engines and field.tactic(by.tactic).breaks_engines
    breaks = tries_engine and table.stage(_hits, "siegebreaker", by, on)
    lingers = dealt > 0 and kind == "attack" and not field.plain
    afflictions = marks.inflicted(field, by, on, "with-damage") if lingers else ()
    inflicts = tuple((id, by.army) for id in afflictions)
    return Harm(dealt, face == 1 and kind == "attack", breaks, inflicts)


def _hits(table: DiceTable, kind: AttackKind, by: Stance, on: Stance) -> bool:
    """An attack roll that deals no damage."""
    om, dv = offence(table.field, by, on, kind), defence(table.field, by, on, kind)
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


def _outrun(
    table: DiceTable, stance: Stance, pursuers: tuple[Stance, ...]
) -> tuple[Stance, ...] | None:
    """The pursuers who catch it as it withdraws; None if it does not get away."""
    field, army = table.field, stance.army
    cover = some(*(rules.CONDITIONS.gives(row.withdraw, id) for id, row in felt(field, army)))
    unbeaten = []
    for by in pursuers:
        if talents.passes(talents.in_force(field, stance, by), "withdraw"):
            continue
        if not table.stage(_outruns, stance, by, cover):
            unbeaten.append(by)
            if not field.fighting_withdrawal:
                return None
    return None if unbeaten and len(unbeaten) == len(pursuers) else tuple(unbeaten)


def _outruns(table: DiceTable, stance: Stance, by: Stance, cover: Trace) -> bool:
    field = table.field
    theirs = nerve(field, by, "pursuit", foe=stance)
    to_beat = table.throw(by.army, "pursuit") + total(theirs)
    table.checked("pursuit", by.army, theirs, ())
    bonus = nerve(field, stance, "withdraw", foe=by) + cover
    result = table.throw(stance.army, "withdraw") + total(bonus)
    table.checked("withdraw", stance.army, bonus, (to_beat + 1,))
    return result > to_beat
