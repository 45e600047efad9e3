"""A battle as the resolver sees it: plain values, with armies known by their place in the list."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar, TypeVarTuple

from msgspec import Struct

from kronika.core import Trace
from kronika.rulesets.realm.armies.ability_rows import Affliction
from kronika.rulesets.realm.armies.talents import Talent
from kronika.rulesets.realm.battles import rules
from kronika.rulesets.realm.battles.standing_orders import StandingOrders
from kronika.rulesets.realm.battles.state import NOBODY, ArmyStanding, AttackKind, CheckKind, Marks

_NO_TACTIC = rules.Tactic()
_NO_STRATEGY = rules.Strategy()

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

Standings = tuple[ArmyStanding, ...]
Purpose = AttackKind | CheckKind | Literal["siege", "ability", "bleed"]


class Combatant(Struct, frozen=True):
    """All of an army that no round changes. The traces include the ground that it holds."""

    name: str
    side: int
    max_hp: int
    om: Trace
    om_without_engines: Trace
    dv: Trace
    morale: Trace
    damage: Trace = ()
    rout_at: int = 0  # HP
    potion_hp: int = 0  # 0 without potions
    ranged: bool = False
    mounted: bool = False
    spellcaster: bool = False
    darkvision: bool = False
    ambusher: bool = False
    tactics: tuple[str, ...] = ()
    orders: StandingOrders = StandingOrders()
    kingdom: str | None = None
    acr: int = 0
    talents: tuple[Talent, ...] = ()
    facts: frozenset[str] = frozenset()  # what an effect's `when` may ask, and no round changes
    defences: tuple[tuple[str, int], ...] = ()  # the works that its fortification is made of
    firm: int = 0  # so much of it no siege engine takes off
    former_names: tuple[str, ...] = ()
    former_kingdom_names: tuple[str, ...] = ()


class Battlefield(Struct, frozen=True):
    """The armies, the weather, and the rules in force."""

    armies: tuple[Combatant, ...]
    conditions: dict[str, rules.Condition]
    tactics: dict[str, rules.Tactic]
    strategies: dict[str, rules.Strategy]
    damage: rules.Damage
    rout_check: int
    tactic_check: int
    strategy_check: int
    potions: int
    round_limit: int
    ranged_rounds: int = 1
    natural_twenty: bool = False
    fighting_withdrawal: bool = False
    shared_walls: bool = False
    plain: bool = True  # no army has an ability, a boon or a tactic that needs what follows
    afflictions: dict[str, Affliction] = {}
    asked: frozenset[str] = frozenset()  # every word in an effect's `when` and `against`
    known: dict[object, Sequence[Talent]] = {}  # what `talents.in_force` has worked out

    def tactic(self, id: str) -> rules.Tactic:
        return rules.TACTICS.row(self.tactics, id) if id else _NO_TACTIC

    def strategy(self, id: str) -> rules.Strategy:
        return rules.STRATEGIES.row(self.strategies, id) if id else _NO_STRATEGY

    def enemies(self, standings: Standings, army: int) -> list[int]:
        """Those still on the field, in the order named."""
        side = self.armies[army].side
        return [
            other
            for other, standing in enumerate(standings)
            if standing.fate == "fighting" and self.armies[other].side != side
        ]

    def walls_left(self, standings: Sequence[ArmyStanding], army: int) -> int:
        """What siege engines can still take off its fortification."""
        return max(0, standings[army].fortification - self.armies[army].firm)

    def sides_left(self, standings: Standings) -> set[int]:
        pairs = zip(self.armies, standings, strict=True)
        return {army.side for army, standing in pairs if standing.fate == "fighting"}

    def is_over(self, standings: Standings) -> bool:
        return len(self.sides_left(standings)) < 2

    def winning_side(self, standings: Standings) -> int | None:
        sides = self.sides_left(standings)
        return sides.pop() if len(sides) == 1 else None

    def is_ranged(self, round: int, standings: Standings) -> bool:
        return round <= self.ranged_rounds and any(
            army.ranged and standing.fate == "fighting"
            for army, standing in zip(self.armies, standings, strict=True)
        )


class RoundPlan(Struct, frozen=True):
    """What an army is told to do in one round. None leaves it to its standing orders."""

    tactic: str | None = None  # empty for no tactic
    strategy: str | None = None
    target: int | None = None
    potion: bool | None = None
    hold_fire: bool | None = None
    uses: tuple[str, ...] = ()  # abilities and boons


class Stance(Struct, frozen=True, cache_hash=True):
    """How an army fights one round. It holds no HP, so the odds can share its attack's chances."""

    army: int
    ranged: bool  # the round's phase
    target: int
    tactic: str = ""
    strategy: str = ""
    attacks: bool = True
    may_pursue: bool = True  # with a parting attack
    first_strike: bool = False
    feint_on: int = NOBODY
    fortification: int = 0
    has_engines: bool = False
    marks: Marks = ()


Stances = tuple[Stance | None, ...]  # None for an army that has left


class Harm(Struct, frozen=True, cache_hash=True):
    """What one attack does."""

    damage: int = 0
    fumbled: bool = False
    breaks_engine: bool = False
    inflicts: tuple[tuple[str, int], ...] = ()  # each affliction, with the attacker


class DiceTable:
    """Throws a round's dice, and hears what came of them: in real play, or for the odds.

    Each report is about the latest throw, where it has one.
    """

    def __init__(self, field: Battlefield) -> None:
        self.field = field

    def throw(self, army: int, purpose: Purpose, sides: int = 20, count: int = 1) -> int:
        """The total of the dice."""
        raise NotImplementedError

    def stage(self, step: Callable[["DiceTable", *Arguments], T], *arguments: *Arguments) -> T:
        """Run a step that depends only on its arguments and its dice, so odds can remember it."""
        return step(self, *arguments)

    def attacked(
        self, kind: AttackKind, by: Stance, on: Stance, om: Trace, dv: Trace, damage: Trace | None
    ) -> None:
        """`damage` is None for a miss."""

    def checked(self, kind: CheckKind, army: int, bonus: Trace, needs: tuple[int, ...]) -> None:
        """`needs` holds each total that was asked for."""

    def ordered(
        self, army: int, plan: RoundPlan, before: ArmyStanding, after: ArmyStanding
    ) -> None:
        pass

    def drank(self, army: int, more: Trace) -> None:
        pass

    def battered(self, army: int, target: int, before: int, after: int) -> None:
        pass

    def weathered(self, army: int, condition: str, damage: int) -> None:
        pass

    def used(self, army: int, ability: str) -> None:
        pass

    def added_dice(self, army: int, ability: str) -> None:
        pass

    def afflicted(self, army: int, affliction: str, by: int) -> None:
        pass

    def bled(self, army: int, affliction: str, damage: int) -> None:
        pass

    def mended(self, army: int, offered: Trace) -> None:
        pass

    def routed(self, army: int) -> None:
        pass
