"""Looking after an army: its commander, tactics, special rules, arrears and recovery."""

from kronika.core import Command, Refusal, World, check_range, total
from kronika.core.i18n import _
from kronika.rulesets.realm.armies import design, events, rules
from kronika.rulesets.realm.armies.commands.recruitment import ArmyOutcome, outcome
from kronika.rulesets.realm.armies.effects import change_morale, in_camp, serving
from kronika.rulesets.realm.armies.statistics import has_room_for_tactic, statistics
from kronika.rulesets.realm.battles.rules import TACTICS, WITHDRAW
from kronika.rulesets.realm.kingdoms.effects import pay


class AppointCommander(Command[ArmyOutcome], frozen=True):
    """Give an army a commander, whose bonus is added to its Morale checks."""

    topic = "army.appoint.1"

    name: str
    bonus: int
    commander: str = ""

    def decide(self, world: World) -> ArmyOutcome:
        army = serving(world, self.name)
        bonus, commander = (
            design.checked_commander(self.bonus),
            design.commander_name(self.commander),
        )
        world.emit(events.CommanderAppointed(army.name, army.kingdom, bonus, commander))
        return outcome(world, army.name)


class GrantTactic(Command[ArmyOutcome], frozen=True):
    """Teach an army a tactic, if it has room for one, or in place of one that it knows."""

    topic = "army.grant-tactic.1"

    name: str
    tactic: str
    instead_of: str | None = None

    def decide(self, world: World) -> ArmyOutcome:
        army, tactic = serving(world, self.name), TACTICS.pick(world, self.tactic)
        if tactic in (*army.tactics, WITHDRAW):
            raise Refusal.of("tactic-known", army=army.name, tactic=tactic)
        if self.instead_of:
            ForgetTactic(army.name, self.instead_of).decide(world)
        elif not has_room_for_tactic(world, army):
            most = total(statistics(world, army).tactic_slots)
            raise Refusal.of("tactic-limit", army=army.name, most=most, rule=rules.TACTIC_ROOM.id)
        world.emit(events.TacticLearnt(army.name, army.kingdom, tactic, "granted"))
        return outcome(world, army.name)


class ForgetTactic(Command[ArmyOutcome], frozen=True):
    """Take a tactic from an army."""

    topic = "army.forget-tactic.1"

    name: str
    tactic: str

    def decide(self, world: World) -> ArmyOutcome:
        army = in_camp(world, self.name)
        tactic = self.tactic if self.tactic in army.tactics else TACTICS.pick(world, self.tactic)
        if tactic not in army.tactics:
            raise Refusal.of("tactic-not-learnt", army=army.name, tactic=TACTICS.name(tactic))
        world.emit(events.TacticForgotten(army.name, army.kingdom, tactic))
        return outcome(world, army.name)


class SetSpecialRules(Command[ArmyOutcome], frozen=True):
    """Replace an army's special rules and its own movement costs."""

    topic = "army.set-special.1"

    name: str
    special: tuple[str, ...] = ()
    move_costs: tuple[tuple[str, str], ...] = ()  # (terrain, points)

    def decide(self, world: World) -> ArmyOutcome:
        army, special = serving(world, self.name), design.checked_special(world, self.special)
        costs = design.checked_move_costs(world, self.move_costs)
        world.emit(events.SpecialRulesSet(army.name, army.kingdom, special, costs))
        return outcome(world, army.name)


class PayArrears(Command[ArmyOutcome], frozen=True):
    """Pay all the upkeep that an army has missed, which restores the Morale that it cost."""

    topic = "army.pay.1"

    name: str

    def decide(self, world: World) -> ArmyOutcome:
        army = serving(world, self.name)
        if not army.arrears or not army.kingdom:
            raise Refusal.of("no-arrears", army=army.name)
        world.emit(events.ArrearsPaid(army.name, army.kingdom, army.arrears))
        pay(world, army.kingdom, army.arrears, "arrears", army.name)
        if army.arrears_morale:
            change_morale(world, army.name, rules.ARREARS_PAID.gives(army.arrears_morale))
        return outcome(world, army.name, army.arrears)


class CapRecovery(Command[ArmyOutcome], frozen=True):
    """Limit the HP that an army regains in a turn. A cap of 0 blocks it, and None lifts it."""

    topic = "army.cap-recovery.1"

    name: str
    cap: int | None

    def decide(self, world: World) -> ArmyOutcome:
        army = serving(world, self.name)
        if self.cap is not None:
            check_range(_("HP"), self.cap, 0, design.MAX_SOLDIERS)
        world.emit(events.RecoveryCapped(army.name, army.kingdom, self.cap))
        return outcome(world, army.name)
