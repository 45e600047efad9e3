"""A round up to the dice: what a fighter may declare, his pool, and the count that it gives."""

from collections.abc import Iterable, Sequence

from kronika.core import Refusal, Trace, Value, total
from kronika.core.i18n import N_, _
from kronika.rulesets.monastyr import rules
from kronika.rulesets.monastyr.traits.lookup import TRAITS
from kronika.rulesets.monastyr.traits.records import (
    Action,
    Fencer,
    OtherAction,
    RuleRecord,
    Trait,
    unless,
)

D20 = 20
_NEEDS_OPPONENT = N_("it needs an opponent in an engagement")
_GOES_ALONE = N_("no trait can be declared with full-attack or full-defence")


class Pool(Value, frozen=True):
    """What a fighter throws, and what each die must show."""

    dice: int
    trace: Trace
    paired: bool  # the last die is the better of two
    target: int
    penalty: int
    skill: int
    automatic: Trace


class Count(Value, frozen=True):
    raw: int
    effective: int


def pool_of(me: Fencer) -> Pool:
    traits, trace = me.working(), [rules.BASE_POOL.gives(me.sheet.dice)]
    trace += (record.rule.gives(int(n)) for record in me.records() if (n := record.dice(me)))
    paired = any(trait.pairs(me) for trait in traits)
    if me.defending and me.overlooks:
        trace.append(rules.HIGHER_GROUND.gives(1))
    trace += me.bonus
    if (dice := total(tuple(trace))) < 1:
        trace.append(rules.LEAST_POOL.gives(1 - dice))
    penalty = me.penalty if me.penalty and me.rules.rule(rules.PENALTY_ON_FENCING) else 0
    automatic = tuple(trait.rule.gives(int(n)) for trait in traits if (n := trait.successes(me)))
    target = me.sheet.fencing - penalty
    return Pool(max(dice, 1), tuple(trace), paired, target, penalty, me.sheet.skill, automatic)


def successes(faces: Sequence[int], target: int, skill: int) -> int:
    """The dice at or under the target, and the one that the skill brings down to it."""
    saved = any(target < face <= target + skill for face in faces)
    return sum(face <= target for face in faces) + saved


def pool_successes(pool: Pool, faces: Sequence[int]) -> int:
    kept = [*faces[: pool.dice - 1], min(faces[pool.dice - 1 :])]
    return successes(kept, pool.target, pool.skill)


def count_of(pool: Pool, dice_successes: int, ground: int) -> Count:
    raw = dice_successes + total(pool.automatic)
    return Count(raw, max(0, raw - ground))


def difficulty_of(me: Fencer, action: Action | OtherAction, base: int) -> Trace:
    eased = (trait.rule.gives(-n) for trait in me.working() if (n := trait.easier(action)))
    return (rules.DIFFICULTY.gives(base), *eased)


def other_difficulty(me: Fencer, action: OtherAction) -> int | None:
    return action.free if me.role == "free" else action.engaged


def why_not_action(me: Fencer, action: Action | OtherAction) -> str:
    """An `N_` message, or nothing if he may declare it."""
    if action.trait and (reason := _why_not_known(me, TRAITS[action.trait])):
        return reason
    if isinstance(action, OtherAction):
        if other_difficulty(me, action) is None:
            return _NEEDS_OPPONENT if me.role == "free" else N_("it cannot be done while engaged")
    elif action.role != me.role:
        return {
            "free": _NEEDS_OPPONENT,
            "attacker": N_("it is a defence, and this side has the initiative"),
            "defender": N_("it needs the initiative"),
        }[me.role]
    return action.needs(me)


def why_not_trait(me: Fencer, trait: Trait) -> str:
    return (
        _why_not_known(me, trait)
        or unless(trait.id not in me.spent, N_("it works once a fight, and is spent"))
        or unless(not (trait.declared and me.action.alone), _GOES_ALONE)
        or trait.needs(me)
    )


def declarable_traits(me: Fencer) -> tuple[str, ...]:
    return tuple(t.id for t in me.traits if t.declared and not why_not_trait(me, t))


def check_declaration(me: Fencer, action: Action | OtherAction, traits: Iterable[Trait]) -> None:
    if reason := why_not_action(me, action):
        raise _cannot("action-barred", me, action, reason, action.trait)
    for trait in traits:
        if reason := why_not_trait(me, trait):
            raise _cannot("trait-barred", me, trait, reason, trait.id)


def _why_not_known(me: Fencer, trait: Trait) -> str:
    if trait in me.traits:
        return ""
    if trait.id in me.sheet.proficiencies:
        return N_("the house rule monastyr.allow.{trait} is off")
    return N_("it needs the proficiency {trait}")


def _cannot(code: str, me: Fencer, record: RuleRecord, reason: str, trait: str) -> Refusal:
    why = _(reason, trait=trait)
    return Refusal.of(code, name=me.name, id=record.id, title=record.name, reason=why)
