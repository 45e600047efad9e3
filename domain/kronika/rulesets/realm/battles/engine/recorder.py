"""The table of real play: the campaign's dice, and an event for all that they do."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from kronika.core import Slot, Throw, Trace, World, total
from kronika.core.i18n import N_, _
from kronika.rulesets.realm.armies import effects
from kronika.rulesets.realm.armies.abilities import AFFLICTIONS
from kronika.rulesets.realm.armies.events import ArmyInfected, EngineLost
from kronika.rulesets.realm.armies.rules import SIEGE_ENGINES
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles import events
from kronika.rulesets.realm.battles.engine import modifiers, talents
from kronika.rulesets.realm.battles.engine.field import (
    Battlefield,
    DiceTable,
    Purpose,
    RoundPlan,
    Stance,
    Stances,
    Standings,
)
from kronika.rulesets.realm.battles.state import (
    ArmyStanding,
    AttackKind,
    Battle,
    CheckKind,
    Participant,
    Phase,
)

TypedDice = Mapping[tuple[int, Purpose], tuple[int, ...]]  # by the army's place

DIE_NAMES: dict[Purpose, str] = {
    "attack": N_("attack"),
    "parting": N_("parting attack"),
    "ambush": N_("ambush"),
    "last": N_("last attack"),
    "siegebreaker": N_("attack on the siege engines"),
    "order": N_("Morale check for new orders"),
    "morale": N_("Morale check against rout"),
    "withdraw": N_("Morale check to withdraw"),
    "pursuit": N_("Morale check to stop a withdrawal"),
    "resist": N_("Morale check against an enemy's ability or taunt"),
    "rally": N_("second Morale check against rout"),
    "siege": N_("siege engines"),
    "ability": N_("an ability's damage"),
    "bleed": N_("old wounds"),
}


def slot_for(entry: Participant, round: int, purpose: str) -> Slot:
    return Slot(Army.stream(entry.army), entry.bout, round - entry.joined_after, purpose)


class Recorder(DiceTable):
    """Records one round."""

    def __init__(
        self, world: World, battle: Battle, field: Battlefield, before: Standings, typed: TypedDice
    ) -> None:
        super().__init__(field)
        self._world, self._battle, self._before, self._typed = world, battle, before, typed
        self._round = battle.round + 1
        self._phase: Phase = "ranged" if field.is_ranged(self._round, before) else "melee"
        self._thrown: Counter[tuple[int, Purpose]] = Counter()
        self._throws: list[Throw] = []
        self._attacks: dict[int, events.AttackRolled] = {}
        self._parting_damage: Counter[int] = Counter()
        self._drinkers: set[int] = set()
        self._disobedient: set[int] = set()
        self._routed: set[int] = set()
        self._ambushed: set[int] = set()
        self._used: dict[int, list[str]] = defaultdict(list)
        self._suffered: dict[int, list[str]] = defaultdict(list)
        self._bled: dict[int, int] = {}
        self._last_damage: dict[int, int] = {}

    def throw(self, army: int, purpose: Purpose, sides: int = 20, count: int = 1) -> int:
        entry, first = self._battle.entries[army], self._thrown[army, purpose]
        self._thrown[army, purpose] += count
        typed = self._typed.get((army, purpose), ())[first : first + count]
        slot = slot_for(entry, self._round, purpose)
        self._throws.append(self._world.throw(entry.army, slot, sides, count, typed or None, first))
        return self._throws[-1].total

    def attacked(
        self, kind: AttackKind, by: Stance, on: Stance, om: Trace, dv: Trace, damage: Trace | None
    ) -> None:
        target = self._world.get(Army, self._battle.entries[on.army].army)
        dealt, harms = total(damage or ()), kind in ("attack", "parting", "last")
        event = events.AttackRolled(
            *self._about(by.army),
            self._throws[-1],
            kind,
            self._phase,
            target.name,
            target.kingdom,
            by.strategy,
            by.tactic,
            om,
            dv,
            damage is not None,
            dealt,
            damage or (),
            min(dealt, target.hp),
            modifiers.damage_by_face(self.field, kind, by, on, total(om), total(dv))
            if harms
            else (),
            target.hp,
        )
        self._world.emit(event)
        when = self._battle.name, self._round
        cause = f"{kind}-attack" if kind in ("parting", "last") else kind
        effects.damage(self._world, target.name, dealt, cause, event.army, *when)
        if kind == "attack":
            self._attacks[by.army] = event
        elif kind == "ambush" and event.hit:
            self._ambushed.add(on.army)
        elif kind == "last":
            self._last_damage[by.army] = event.hp_lost
        elif kind == "parting":
            self._parting_damage[on.army] += dealt
        elif kind == "siegebreaker" and event.hit and (engines := target.count(SIEGE_ENGINES)):
            self._world.emit(
                EngineLost(target.name, target.kingdom, engines - 1, event.army, *when)
            )

    def checked(self, kind: CheckKind, army: int, bonus: Trace, needs: tuple[int, ...]) -> None:
        throw = self._throws[-1]
        result = throw.total + total(bonus)
        passed = result >= max(needs) if needs else None
        self._world.emit(
            events.MoraleChecked(*self._about(army), throw, kind, bonus, result, needs, passed)
        )

    def ordered(
        self, army: int, plan: RoundPlan, before: ArmyStanding, after: ArmyStanding
    ) -> None:
        strategy = (plan.strategy or after.strategy) if self._phase == "melee" else ""
        wanted = strategy, before.tactic if plan.tactic is None else plan.tactic
        was, now = (before.strategy, before.tactic), (after.strategy, after.tactic)
        if wanted != now:
            self._disobedient.add(army)
        if wanted != was:
            self._world.emit(events.OrdersTaken(*self._about(army), *wanted, *now, *was))

    def drank(self, army: int, more: Trace) -> None:
        self._drinkers.add(army)
        effects.drink_potion(self._world, self._name(army), self._battle.name, self._round, more)

    def battered(self, army: int, target: int, before: int, after: int) -> None:
        self._world.emit(
            events.WallsBattered(
                *self._about(army), self._throws[-1], self._name(target), before, after
            )
        )

    def weathered(self, army: int, condition: str, damage: int) -> None:
        name, battle = self._name(army), self._battle.name
        effects.damage(self._world, name, damage, condition, None, battle, self._round)

    def used(self, army: int, ability: str) -> None:
        self._used[army].append(ability)
        self._world.emit(events.AbilityUsed(*self._about(army), ability))

    def added_dice(self, army: int, ability: str) -> None:
        """The attack's own die is then the latest again."""
        self._world.emit(events.AbilityRolled(*self._about(army), self._throws.pop(), ability))

    def afflicted(self, army: int, affliction: str, by: int) -> None:
        world, victim = self._world, self._world.get(Army, self._name(army))
        world.emit(events.ArmyAfflicted(*self._about(army), affliction, self._name(by)))
        self._suffered[army].append(
            AFFLICTIONS.title_of(affliction, self.field.afflictions[affliction])
        )
        if self.field.afflictions[affliction].infects and victim.disease is None:
            world.emit(ArmyInfected(victim.name, victim.kingdom, self._battle.name))

    def bled(self, army: int, affliction: str, damage: int) -> None:
        throw, self._bled[army] = self._throws[-1], damage
        self._world.emit(events.WoundsBled(*self._about(army), throw, affliction, damage))
        self.weathered(army, affliction, damage)

    def mended(self, army: int, offered: Trace) -> None:
        effects.mend(self._world, self._name(army), offered, self._battle.name, self._round)

    def routed(self, army: int) -> None:
        self._routed.add(army)

    def close(self, stances: Stances, after: Standings) -> events.RoundFought:
        for (army, purpose), faces in self._typed.items():
            if spare := faces[self._thrown[army, purpose] :]:
                dice = f"{' '.join(map(str, spare))} ({_(DIE_NAMES[purpose])})"
                self._world.note(
                    _("{army}: not needed this round: {dice}.", army=self._name(army), dice=dice)
                )
        deeds = tuple(self._deed(stance, after[stance.army]) for stance in stances if stance)
        event = events.RoundFought(self._battle.name, self._round, self._phase, deeds, after)
        self._world.emit(event)
        return event

    def _deed(self, stance: Stance, after: ArmyStanding) -> events.Deed:
        army = stance.army
        attack = self._attacks.get(army)
        titles = {talent.id: talent.title for talent in self.field.armies[army].talents}
        return events.Deed(
            self._name(army),
            self._battle.entries[army].kingdom,
            self._name(stance.target),
            self._act(stance),
            attack.damage if attack else 0,
            self._before[army].hp,
            after.hp,
            stance.strategy,
            stance.tactic,
            after.fate,
            fumbled=attack is not None and attack.throw.total == 1,
            disobeyed=army in self._disobedient,
            routed=army in self._routed,
            parting_damage=self._parting_damage[army],
            ambushed=army in self._ambushed,
            used=tuple(titles[id] for id in self._used[army]),
            suffered=tuple(dict.fromkeys(self._suffered[army])),
            bled=self._bled.get(army, 0),
            last_damage=self._last_damage.get(army),
        )

    def _act(self, stance: Stance) -> events.Act:
        army, before = stance.army, self._before[stance.army]
        if army in self._attacks:
            return "hit" if self._attacks[army].hit else "miss"
        if army in self._drinkers:
            return "potion"
        if self.field.tactic(stance.tactic).feint and not before.feint_used:
            return "feint"
        if any(talents.powers(self.field, army)[id].forgoes_attack for id in self._used[army]):
            return "ability"
        if talents.is_afraid(self.field, stance.marks):
            return "afraid"
        if before.off_balance:
            return "off-balance"
        return "hold" if stance.may_pursue or not stance.ranged else "out-of-range"

    def _name(self, army: int) -> str:
        return self._battle.entries[army].army

    def _about(self, army: int) -> tuple[str, int, str, str | None]:
        entry = self._battle.entries[army]
        return self._battle.name, self._round, entry.army, entry.kingdom
