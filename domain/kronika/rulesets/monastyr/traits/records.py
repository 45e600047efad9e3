"""The record of a trait or an action: what its hooks may look at, and the effects they return."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal, TypeVar

from msgspec import Struct

from kronika.core import HouseRule, Origin, Rule, Trace
from kronika.core.i18n import _
from kronika.rulesets.characters.state import Gun, MonastyrSheet, Severity, Weapon
from kronika.rulesets.monastyr.rules import Rules, switch
from kronika.rulesets.monastyr.state import Role

E = TypeVar("E")

Deed = Literal["move", "draw", "gunshot", "throw"]


class Hit(Struct, frozen=True):
    severity: Severity = Severity.LIGHT
    final: bool = False  # it falls on the named target, and nothing changes its severity
    scars: bool = False


class CounterWound(Struct, frozen=True):
    severity: Severity
    needs_blade: bool = True


# A graze is a scratch that is no hit, dealt only if nothing hits. The initiative is kept or
# forfeited whatever the defenders rolled.
OutcomeEffect = Hit | Literal["graze", "keep", "forfeit"]
# In the order in which they apply. Only a scratch applies to counter-wounds too.
WoundEffect = Literal["disarm", "heavy", "worse", "scratch"]
AftermathEffect = (
    CounterWound
    | Literal["next-die", "opponents-next-die", "next-tie-hits", "break-rapier", "invite-surrender"]
)


def when(condition: object, *effects: E) -> tuple[E, ...]:
    return effects if condition else ()


def unless(condition: object, reason: str) -> str:
    """For a `needs` hook. The reason is an `N_` message."""
    return "" if condition else reason


@dataclass(frozen=True, eq=False)
class RuleRecord:
    family: ClassVar[str]

    id: str
    title: str  # an `N_` message
    polish: str
    text: str  # an `N_` message: the rule in brief
    ruling: str = field(default="", kw_only=True)  # which part of it is ours, for the reference
    origin: Origin = field(default=Origin.PRINTED, kw_only=True)
    needs: Callable[["Fencer"], str] = lambda me: ""  # why he cannot declare it
    dice: Callable[["Fencer"], int] = lambda me: 0  # added to his pool
    outcome: Callable[["Exchange"], Iterable[OutcomeEffect]] = lambda x: ()
    aftermath: Callable[["Exchange"], Iterable[AftermathEffect]] = lambda x: ()

    def __post_init__(self) -> None:
        self.rule  # noqa: B018 - registers it, so that old traces can be explained

    @cached_property
    def rule(self) -> Rule:
        return Rule(f"monastyr.{self.family}.{self.id}", self.origin, self.title)

    @property
    def name(self) -> str:
        """In the reader's language."""
        return _(self.title)


@dataclass(frozen=True, eq=False, kw_only=True)
class Trait(RuleRecord):
    """A school or a proficiency."""

    family = "trait"

    optional: bool = False  # the author leaves it to the game master, so it has a switch
    declared: bool = False  # it works only when declared `with`
    after_roll: bool = False  # it may be declared once the dice are seen
    once: bool = False  # a fight
    opening: bool = False
    opponent: bool = False
    fences_with_musket: bool = False
    ignores_build: bool = False
    pairs: Callable[["Fencer"], bool] = lambda me: False  # one die is the better of two
    easier: Callable[["Action | OtherAction"], int] = lambda action: 0
    successes: Callable[["Fencer"], int] = lambda me: 0  # automatic ones
    wound: Callable[["Exchange"], Iterable[WoundEffect]] = lambda x: ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.switch  # noqa: B018 - registers the house rule

    @cached_property
    def switch(self) -> HouseRule[bool] | None:
        return switch(f"allow.{self.id}", self.origin, self.title, True) if self.optional else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Action(RuleRecord):
    """A fencing action, declared before the roll."""

    family = "action"

    role: Role = "attacker"
    trait: str = ""  # the proficiency that teaches it
    difficulty: Callable[["Exchange"], int] | None = None
    margin: int | None = None  # the least A - D with which it succeeds
    wounding: bool = False
    plain_blow: bool = False  # it hits as an attack does
    exposed: bool = False  # to a counter-wound, if the initiative passes
    takes_initiative: bool = True
    alone: bool = False  # it goes with no declared trait


@dataclass(frozen=True, eq=False, kw_only=True)
class OtherAction(RuleRecord):
    """Anything but fencing. It replaces a plain attack or defence."""

    family = "action"

    deed: Deed
    free: int | None = None  # its difficulty; None where it cannot be done
    engaged: int | None = None
    trait: str = ""
    forfeits: Callable[["Fencer", int], bool] = lambda me, count: False  # the initiative
    gun: Gun | None = None
    aimed: bool = False  # a Shooting test follows
    throws_blade: bool = False
    leaves: bool = False
    swaps: bool = False


class Fencer(Struct, frozen=True, kw_only=True):
    """A fighter as a round begins, with what he has declared."""

    name: str
    sheet: MonastyrSheet
    rules: Rules
    traits: tuple[Trait, ...]  # those that the house rules allow, by id
    role: Role
    action: Action
    other: OtherAction | None = None
    using: tuple[Trait, ...] = ()
    target: str = ""
    penalty: int = 0
    wounded: bool = False
    armed: bool = True  # he has something to fence with
    musket_in_hand: bool = False
    loaded: tuple[Gun, ...] = ()
    mounted: bool = False
    overlooks: bool = False  # he stands higher than every opponent
    side_size: int = 1
    opponents: int = 1
    opponents_skill: int = 0  # the best of them
    bonus: Trace = ()
    tie_hits: str = ""  # the rule that last round made a tie a hit for him
    last_action: str = ""
    spent: tuple[str, ...] = ()

    @property
    def defending(self) -> bool:
        return self.role == "defender"

    @property
    def holds_rapier(self) -> bool:
        return self.armed and self.sheet.weapon is Weapon.RAPIER

    def has(self, trait: str) -> bool:
        return any(known.id == trait for known in self.traits)

    def working(self) -> list[Trait]:
        """His passive traits, and those that he has declared."""
        return [trait for trait in self.traits if not trait.declared or trait in self.using]

    def records(self) -> list[RuleRecord]:
        """All whose hooks run for him in this round."""
        return [self.action, *self.working()]


class Exchange(Struct, frozen=True, kw_only=True):
    """The comparison, as one fighter's hooks see it. Each stage knows what those before found."""

    me: Fencer
    count: int  # his own, effective
    defence: int  # D
    target_wounded: bool = False
    succeeded: bool = True  # the lead's action
    hit: bool = False  # for the lead, that he hit; for a defender, that he was hit
    passes: bool = False
    leads: bool = False
    guards: bool = False  # his count is D
    takes: bool = False  # the initiative
