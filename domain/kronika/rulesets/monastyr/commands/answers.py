"""Giving the rolls and choices that a round left waiting."""

from collections.abc import Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from kronika.core import Command, Refusal, Value, World
from kronika.core.i18n import _
from kronika.core.names import find_id
from kronika.rulesets.characters.state import Character
from kronika.rulesets.monastyr import state
from kronika.rulesets.monastyr.commands.rounds import table_waits
from kronika.rulesets.monastyr.engine.consequences import FollowUp, WoundDealt, note_unused
from kronika.rulesets.monastyr.engine.declarations import (
    FenceDeclaration,
    by_character,
    check_follow_ups,
)
from kronika.rulesets.monastyr.engine.scene import FightScene
from kronika.rulesets.monastyr.events import RoundFollowed
from kronika.rulesets.monastyr.traits.lookup import PROFICIENCY_ALIASES

POLISH_CHOICES = {
    "wound": "rana",
    "none": "nic",
    "stay": "zostaje",
    "out": "odpada",
    "surrender": "kapitulacja",
    "disarm": "wytrącenie",
    "assassins-thrust": "pchnięcie",
}
_CHOICE_ALIASES = PROFICIENCY_ALIASES | {word: id for id, word in POLISH_CHOICES.items()}

Answer = tuple[state.AnyPending, state.Option | None]  # None takes the default


class AnswerResult(Value, frozen=True):
    wounds: tuple[WoundDealt, ...]  # those that the answers have newly dealt
    penalty: dict[str, int]
    out: tuple[str, ...]
    pending: tuple[state.PendingView, ...]  # all that still waits in the fight
    ended: bool


class AnswerFence(Command[AnswerResult], frozen=True):
    """Settle what waits for these fighters.

    An order with only a name has the program roll, and take the default choice. With no orders,
    it does so for everyone.
    """

    topic = "fight.answer.1"

    orders: tuple[FenceDeclaration, ...] = ()

    def resolve(self, world: World) -> Self:
        if self.orders:
            return self
        names = dict.fromkeys(pending.name for pending in FightScene.named(world, "").fight.pending)
        return replace(self, orders=tuple(map(FenceDeclaration, names)))

    def decide(self, world: World) -> AnswerResult:
        orders = by_character(world, self.orders)
        if not orders:
            raise Refusal.of("nothing-waits")
        scene = FightScene.of(world, world.get(Character, next(iter(orders))))
        for order in orders.values():
            check_follow_ups(scene, order)
        due = [answer for order in orders.values() for answer in _due(scene, order)]
        done = settle(scene, due, orders, table_waits(scene))
        note_unused(scene, orders, {used for after in done for used in after.used})
        wounds = tuple(wound for after in done for wound in after.wounds)
        names = [*orders, *(wound.to for wound in wounds)]
        if not due:
            raise Refusal.of("not-awaited", name=names[0])
        ended = scene.tidy()
        return AnswerResult(
            wounds,
            {name: scene.character(name).penalty for name in names},
            tuple(name for after in done for name in after.out),
            tuple(map(state.pending_view, scene.fight.pending)),
            ended,
        )


def settle(
    scene: FightScene, due: Sequence[Answer], orders: Mapping[str, FenceDeclaration], wait: bool
) -> list[FollowUp]:
    """Answer each, and sum up every round that they belong to."""
    done = []
    for place in dict.fromkeys(pending.place for pending, _choice in due):
        after = FollowUp(scene, place, orders, wait)
        for pending, choice in due:
            if pending.place == place:
                after.answer(pending, choice)
        after.drop_the_fallen()
        scene.world.emit(RoundFollowed(*after.at, tuple(after.beats)))
        done.append(after)
    return done


def _due(scene: FightScene, order: FenceDeclaration) -> list[Answer]:
    """What this order answers: everything of his if it is bare, else what it gives."""
    name, given = order.name, order.follow_ups
    if order != replace(FenceDeclaration(name, choice=order.choice), **given):
        raise Refusal.of("bad-answer", name=name, usage=f"fence answer {name}: endurance 3 9 14")
    waiting = [pending for pending in scene.fight.pending if pending.name == name]
    bare = not (given or order.choice)
    due: list[Answer] = [(p, None) for p in waiting if bare or state.pending_view(p).type in given]
    return [*due, _chosen(order, waiting)] if order.choice else due


def _chosen(order: FenceDeclaration, waiting: Sequence[state.AnyPending]) -> Answer:
    open_ = [
        (p, option) for p in waiting if isinstance(p, state.PendingChoice) for option in p.options
    ]
    ids = list(dict.fromkeys(option.id for _pending, option in open_))
    chosen = find_id(order.choice, ids, _CHOICE_ALIASES)
    for pending, option in open_:
        if option.id == chosen:
            return pending, option
    choices = _("Choose from: {choices}.", choices=", ".join(ids))
    hint = choices if ids else _("`fence show` says what waits.")
    raise Refusal.of("bad-choice", hint, name=order.name, text=order.choice)
