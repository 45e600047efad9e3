"""What standing orders call for in one round."""

from collections.abc import Sequence
from fractions import Fraction
from typing import assert_never

from msgspec.structs import replace

from kronika.core.names import fold
from kronika.rulesets.realm.battles.engine import talents
from kronika.rulesets.realm.battles.engine.field import Battlefield, RoundPlan, Standings
from kronika.rulesets.realm.battles.rules import NO_TACTIC, STANDARD, WITHDRAW
from kronika.rulesets.realm.battles.standing_orders import Order, Trigger


def plan_for(
    field: Battlefield,
    round: int,
    standings: Standings,
    army: int,
    declared: RoundPlan | None = None,
) -> RoundPlan:
    """What was declared, with each gap filled from the standing orders. It names a target."""
    situation = _Situation(field, round, standings, army)
    plan = situation.plan()
    if declared is not None:
        plan = _overruled(plan, declared)
    if field.armies[army].talents:
        plan = replace(plan, uses=situation.uses(plan, declared.uses if declared else ()))
    return plan


def _overruled(ordered: RoundPlan, declared: RoundPlan) -> RoundPlan:
    # Whoever is told to attack, or to hold, is not to drink instead.
    drinks = ordered.potion and declared.hold_fire is None
    return RoundPlan(
        ordered.tactic if declared.tactic is None else declared.tactic,
        declared.strategy or ordered.strategy,
        ordered.target if declared.target is None else declared.target,
        drinks if declared.potion is None else declared.potion,
        ordered.hold_fire if declared.hold_fire is None else declared.hold_fire,
    )


def turning_points(field: Battlefield) -> list[int]:
    """The rounds that may go differently from the one before, for their number alone."""
    triggers = (t for army in field.armies for order in army.orders.orders for t in order.when)
    rounds = {t.value for t in triggers if t.test in ("from-round", "until-round")}
    rounds.add(field.ranged_rounds + 1)
    return sorted({2} | {round for round in rounds if round > 2})


class _Situation:
    def __init__(self, field: Battlefield, round: int, standings: Standings, army: int) -> None:
        self.field, self.round, self.standings, self.index = field, round, standings, army
        self.army, self.standing = field.armies[army], standings[army]
        self.enemies = field.enemies(standings, army)
        self.target = min(self.enemies, key=lambda enemy: standings[enemy].hp)

    def plan(self) -> RoundPlan:
        if not self.army.orders.orders:
            return RoundPlan(target=self.target)
        self.target = self._named_target()
        wounded = self.standing.hp < self.army.max_hp
        can_drink = self.army.potion_hp > 0 and self.standing.potions_drunk < self.field.potions
        tactic = self._choice("tactic", self.standing.tactic, NO_TACTIC)
        return RoundPlan(
            "" if tactic == NO_TACTIC else tactic,
            self._choice("strategy", self.standing.strategy, STANDARD),
            self.target,
            wounded and can_drink and bool(self._due("potion")),
            bool(self._due("hold-fire")),
        )

    def uses(self, plan: RoundPlan, declared: Sequence[str]) -> tuple[str, ...]:
        """What was declared, what is ordered, and what needs no order and is not wasted."""
        field, rows = self.field, talents.powers(self.field, self.index)
        self.target = self.target if plan.target is None else plan.target
        ranged = field.is_ranged(self.round, self.standings)
        idle = plan.potion or plan.hold_fire or self.standing.off_balance
        idle = idle or (ranged and not self.army.ranged)
        idle = idle or talents.is_afraid(field, self.standing.marks)
        named = {order.what for order in self._given("use")}
        wounded = self.standing.hp < self.army.max_hp
        due = [order.what for order in reversed(self._due("use")) if order.what in rows]
        wanted = [
            *declared,
            *(id for id in due if wounded or not rows[id].heal),
            *(
                id
                for id, row in rows.items()
                if row.use == "at-once" and id not in named and not idle
            ),
        ]
        chosen: dict[str, str] = {}
        for id in wanted:
            if talents.can_use(field, ranged, self.standings, self.index, self.target, id):
                chosen.setdefault(rows[id].group or id, id)
        return tuple(chosen.values())

    def _named_target(self) -> int:
        """The first that the orders name and that is on the field, else the weakest."""
        foes = ((enemy, self.field.armies[enemy]) for enemy in self.enemies)
        present = {fold(n): enemy for enemy, foe in foes for n in (*foe.former_names, foe.name)}
        for order in self._given("target"):
            enemy = present.get(order.target_among(present) or "")
            if enemy is not None and all(self._holds(t, enemy) for t in order.when):
                return enemy
        return self.target

    def _choice(self, action: str, current: str, neutral: str) -> str | None:
        if due := [order for order in self._due(action) if self._possible(order)]:
            return max(reversed(due), key=self._urgency).what
        # What an order brought about lapses with it; what was chosen by hand stays.
        return neutral if any(order.what == current for order in self._given(action)) else None

    def _urgency(self, order: Order) -> tuple[bool, Fraction, bool]:
        limits = [_hp(t, self.army.max_hp) for t in order.when if t.test == "hp-under"]
        lowest = min(limits, default=Fraction(self.army.max_hp + 1))
        return order.what == WITHDRAW, -lowest, bool(order.when)

    def _possible(self, order: Order) -> bool:
        if order.action == "strategy":
            return order.what in self.field.strategies
        if order.what in (WITHDRAW, NO_TACTIC):
            return True
        if order.what not in self.army.tactics or order.what not in self.field.tactics:
            return False
        spent = self.standing.feint_used and self.standing.tactic != order.what
        return not (spent and self.field.tactic(order.what).feint)

    def _given(self, action: str) -> list[Order]:
        return [order for order in self.army.orders.orders if order.action == action]

    def _due(self, action: str) -> list[Order]:
        given = self._given(action)
        return [order for order in given if all(self._holds(t, self.target) for t in order.when)]

    def _holds(self, trigger: Trigger, enemy: int) -> bool:
        match trigger.test:
            case "ranged" | "melee":
                ranged = self.field.is_ranged(self.round, self.standings)
                return ranged == (trigger.test == "ranged")
            case "hp-under":
                return self._hp_above(trigger, self.index) < trigger.or_equal
            case "hp-over":
                return self._hp_above(trigger, self.index) > -trigger.or_equal
            case "enemy-hp-under":
                return self._hp_above(trigger, enemy) < trigger.or_equal
            case "enemy-hp-over":
                return self._hp_above(trigger, enemy) > -trigger.or_equal
            case "from-round":
                return self.round >= trigger.value
            case "until-round":
                return self.round < trigger.value
            case "walls-stand" | "walls-down":
                # Its own if it has any left, else those that it besieges.
                walls = sum(self.field.walls_left(self.standings, at) for at in (self.index, enemy))
                return (walls > 0) == (trigger.test == "walls-stand")
            case "facing":
                foes = (self.field.armies[foe] for foe in self.enemies)
                return any(
                    trigger.means(name, kingdom)
                    for foe in foes
                    for name in (foe.name, *foe.former_names)
                    for kingdom in (foe.kingdom, *foe.former_kingdom_names)
                )
            case _:
                assert_never(trigger.test)

    def _hp_above(self, trigger: Trigger, army: int) -> int:
        """A whole number of which only the sign means anything."""
        hp, full = self.standings[army].hp, self.field.armies[army].max_hp
        return hp * trigger.of - full * trigger.value if trigger.of else hp - trigger.value


def _hp(trigger: Trigger, full: int) -> Fraction:
    return Fraction(full * trigger.value, trigger.of) if trigger.of else Fraction(trigger.value)
