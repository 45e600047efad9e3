"""A round up to the dice, and the counting of them."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from kronika.core.errors import Refusal
from kronika.core.model import Value
from kronika.core.rules import Trace, total
from kronika.core.text import N_, _
from kronika.monastyr import switches
from kronika.monastyr.actions import ATTACK, DEFEND
from kronika.monastyr.effects import Dice, Pair
from kronika.monastyr.records import Action, Fencer, OtherAction, Record, Trait, unless
from kronika.monastyr.sheets import TRAITS

D20 = 20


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
    trace, paired = [switches.BASE_POOL.gives(me.sheet.dice)], False
    traits = me.working()
    records: list[Record] = [me.action, *traits]
    for record in records:
        for effect in record.pool(me) if record.pool else ():
            match effect:
                case Dice(count):
                    trace.append(record.rule.gives(count))
                case Pair():
                    paired = True
                case _:
                    assert_never(effect)
    if me.defending and me.overlooks:
        trace.append(switches.HIGHER_GROUND.gives(1))
    trace += me.bonus
    if (dice := total(tuple(trace))) < 1:
        trace.append(switches.LEAST_POOL.gives(1 - dice))
    penalty = me.penalty if me.penalty and me.rules.rule(switches.PENALTY_ON_FENCING) else 0
    automatic = tuple(
        trait.rule.gives(int(gain))
        for trait in traits
        if trait.successes and (gain := trait.successes(me))
    )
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
    eased = (
        trait.rule.gives(-gain)
        for trait in me.working()
        if trait.easier and (gain := trait.easier(action))
    )
    return (switches.DIFFICULTY.gives(base), *eased)


def other_difficulty(me: Fencer, action: OtherAction) -> int | None:
    return action.free if me.role == "free" else action.engaged


def plain_action(defending: bool) -> Action:
    return DEFEND if defending else ATTACK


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
    return action.needs(me) if action.needs else ""


def why_not_trait(me: Fencer, trait: Trait) -> str:
    return (
        _why_not_known(me, trait)
        or unless(trait.id not in me.spent, N_("it works once a fight, and is spent"))
        or unless(
            not (trait.declared and me.action.alone),
            N_("no trait can be declared with full-attack or full-defence"),
        )
        or (trait.needs(me) if trait.needs else "")
    )


def check_declaration(me: Fencer, action: Action | OtherAction, traits: Iterable[Trait]) -> None:
    hint = _("`fence show --actions` lists what each fighter may do.")
    if reason := why_not_action(me, action):
        raise Refusal(_cannot(me, action, reason, action.trait), hint)
    for trait in traits:
        if reason := why_not_trait(me, trait):
            raise Refusal(_cannot(me, trait, reason, trait.id), hint)


_NEEDS_OPPONENT = N_("it needs an opponent in an engagement")


def _why_not_known(me: Fencer, trait: Trait) -> str:
    if trait in me.traits:
        return ""
    if trait.id in me.sheet.proficiencies:
        return N_("the house rule monastyr.allow.{trait} is off")
    return N_("it needs the proficiency {trait}")


def _cannot(me: Fencer, record: Record, reason: str, trait: str) -> str:
    return _(
        "{name} cannot use {id} ({title}): {reason}.",
        name=me.name,
        id=record.id,
        title=record.name,
        reason=_(reason, trait=trait),
    )
