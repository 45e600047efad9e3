"""The realm's phases of a turn's end: armies fight, rest, are paid and make ready."""

from collections.abc import Callable, Iterable, Sequence
from math import floor

from kronika.core import Slot, Trace, World, total
from kronika.core.i18n import N_, _, listed
from kronika.rulesets.realm.armies import events, rules
from kronika.rulesets.realm.armies.effects import change_morale, follow_strength, heal
from kronika.rulesets.realm.armies.routine import keep_camp
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import statistics, upkeep_due
from kronika.rulesets.realm.battles.commands.lineup import StartBattle
from kronika.rulesets.realm.battles.commands.rounds import BattleRunner
from kronika.rulesets.realm.battles.engine.aftermath import Whereabouts
from kronika.rulesets.realm.battles.engine.sides import sides_of
from kronika.rulesets.realm.edicts.engine import settle_edicts
from kronika.rulesets.realm.fog.engine import keep_watch
from kronika.rulesets.realm.incidents.engine import accept_waiting
from kronika.rulesets.realm.kingdoms.effects import can_pay, loyalty_check, pay
from kronika.rulesets.realm.kingdoms.engine import close_upkeep, run_economies, take_census
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.kingdoms.trials import hold_trials
from kronika.rulesets.realm.lasting.engine import expire_effects
from kronika.rulesets.realm.marches.engine import run_marches
from kronika.rulesets.realm.orders.engine import carry_out_orders
from kronika.rulesets.realm.pacts.engine import close_pacts, pay_tributes

_STILL_OPEN = N_("The battle of {armies} was still open, and was fought out by standing orders.")


def finish_open_battles(world: World) -> None:
    """As `battle run` would have, so that it makes no difference whether that was typed."""
    battles = [army.battle for army in world.in_play(Army) if army.battle]
    for battle in dict.fromkeys(battles):
        runner = BattleRunner(world, battle)
        armies = listed(entry.army for entry in runner.battle.entries)
        world.note(_(_STILL_OPEN, armies=armies))
        runner.run()
        world.next_step()


def march_and_fight(world: World) -> None:
    """Start and run the battle of each meeting. One that is not two sides is a standoff."""
    meetings, whereabouts = run_marches(world), Whereabouts(world)
    for meeting in meetings:
        armies = [world.get(Army, name) for name in meeting.armies]
        if (sides := sides_of(world, armies)) is None:
            _stand_off(world, meeting.hex, armies)
            continue
        world.next_step()
        begun = StartBattle(*sides, hex=meeting.hex).decide(world)
        BattleRunner(world, begun.battle, whereabouts).run()


def recover(world: World) -> None:
    for army in world.in_play(Army):
        if _rests(world, army):
            heal(world, army.name, _recovery(world, army))
        elif not army.gone and army.hp > statistics(world, army).max_hp:
            follow_strength(world, army.name, army.hp)  # a house rule has lowered its full HP


def pay_upkeep(world: World) -> None:
    for kingdom in world.every(Kingdom):
        for enlisted in () if kingdom.dormant else kingdom.armies:
            if (army := world.get(Army, enlisted.army)).draws_upkeep:
                _pay_army(world, kingdom.name, army)


def make_ready(world: World) -> None:
    for army in world.in_play(Army):
        if army.status in ("mustering", "routed"):
            world.emit(events.ArmyReadied(army.name, army.kingdom, army.status))
        # The run of quiet turns matters only to an army that is still wounded.
        rested = army.rested + 1 if _rests(world, army) else 0
        if army.with_turn_closed(rested) != army:
            world.emit(events.ArmyTurnClosed(army.name, army.kingdom, rested))


def standoff_advice(hex: str, armies: Iterable[str]) -> str:
    return _(
        "In hex {hex}, {armies} do not make two sides. Settle it with `battle start`.",
        hex=hex,
        armies=listed(armies),
    )


def _stand_off(world: World, hex: str, armies: Sequence[Army]) -> None:
    for army in armies:
        others = tuple(other.name for other in armies if other is not army)
        world.emit(events.StandoffReached(army.name, army.kingdom, hex, others))
    world.note(standoff_advice(hex, (army.name for army in armies)))


def _rests(world: World, army: Army) -> bool:
    if army.gone or army.marched or army.fought or army.recovery_cap == 0:
        return False
    return army.hp < statistics(world, army).max_hp


def _recovery(world: World, army: Army) -> Trace:
    found = statistics(world, army)
    missing = found.max_hp - army.hp
    most = missing if army.recovery_cap is None else min(missing, army.recovery_cap)
    if army.rested + 1 >= world.rule(rules.FULL_REST):
        terms: Trace = (rules.FULL_REST.gives(missing),)
    else:
        base = max(1, floor(world.rule(rules.RECOVERY) * found.acr_value))
        terms = (rules.RECOVERY.gives(base),)
        if base < most:  # otherwise the check could change nothing
            slot = Slot(Army.stream(army.name), 0, world.turn, "recovery")
            if loyalty_check(world, army.kingdom, slot, army.name):
                terms += (rules.LOYAL_CARE.gives(base),)
    if army.recovery_cap is not None and total(terms) > army.recovery_cap:
        terms += (rules.RECOVERY_CAP.gives(army.recovery_cap - total(terms)),)
    return terms


def _pay_army(world: World, kingdom: str, army: Army) -> None:
    bill = upkeep_due(world, army)
    if can_pay(world, kingdom, due := total(bill)):
        pay(world, kingdom, due, "upkeep", army.name, bill)
        return
    treasury, loss = world.get(Kingdom, kingdom).treasury, world.rule(rules.UNPAID)
    world.emit(
        events.UpkeepMissed(army.name, kingdom, due, bill, treasury, army.arrears + due, loss)
    )
    if loss:
        change_morale(world, army.name, rules.UNPAID.gives(-loss))


def _priced(phase: Callable[[World], None]) -> Callable[[World], None]:
    """A phase that pays, charges or tidies up, and so is run again for a kept correction."""
    return lambda world: world.priced(phase)


PHASES: tuple[Callable[[World], None], ...] = (
    finish_open_battles,
    carry_out_orders,
    _priced(hold_trials),
    march_and_fight,
    recover,
    keep_camp,
    _priced(settle_edicts),
    accept_waiting,
    _priced(run_economies),
    _priced(pay_tributes),
    _priced(pay_upkeep),
    _priced(close_upkeep),
    _priced(make_ready),
    _priced(expire_effects),
    _priced(take_census),
    _priced(close_pacts),
    keep_watch,
)
