"""Orders for single rounds, within a command that fights whole battles by standing orders."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from kronika.core import Command, KronikaError, Refusal, Value, World
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.engine.declarations import BattleDeclaration, read_declarations
from kronika.rulesets.realm.battles.engine.field import Battlefield, Standings
from kronika.rulesets.realm.battles.state import Battle


class GivenRound(Value, frozen=True):
    """What `battle round` would be told. If it cannot be followed, the standing orders are."""

    battle: str  # or an army in it
    round: int
    parts: tuple[BattleDeclaration, ...]


def with_given_round(
    given: Sequence[GivenRound], battle: str, number: int, round: Command[Any]
) -> tuple[GivenRound, ...] | None:
    """In place of whatever that round was given before. None if `round` is no battle's round."""
    if not round.topic.startswith("battle.round."):
        return None
    parts: tuple[BattleDeclaration, ...] = getattr(round, "parts")  # noqa: B009
    others = (one for one in given if (fold(one.battle), one.round) != (fold(battle), number))
    return (*others, *[GivenRound(battle, number, parts)] * bool(parts))


@contextmanager
def following(world: World, given: Sequence[GivenRound]) -> Iterator[None]:
    """The battles that are fought inside take their rounds from these."""
    world.given = list(given)
    yield
    for left in (one for one in world.given if isinstance(one, GivenRound)):
        _lapse(world, left, Refusal.of("round-not-fought"))


def parts_for(
    world: World, battle: Battle, field: Battlefield, standings: Standings
) -> Sequence[BattleDeclaration]:
    """For the next round. No refusal stops a turn's end that an amendment plays again."""
    due = [
        one
        for one in world.given
        if isinstance(one, GivenRound) and one.round == battle.round + 1
        if _is_meant(world, battle, one.battle)
    ]
    world.given = [one for one in world.given if one not in due]
    if not due:
        return ()
    try:
        read_declarations(world, battle, field, standings, due[-1].parts)
    except KronikaError as error:
        _lapse(world, due[-1], error)
        return ()
    return due[-1].parts


def _is_meant(world: World, battle: Battle, name: str) -> bool:
    armies = (world.is_same(Army, entry.army, name) for entry in battle.entries)
    return fold(name) == fold(battle.name) or any(armies)


def _lapse(world: World, given: GivenRound, error: KronikaError) -> None:
    world.unheeded[given.battle, given.round] = error
    text = _(
        "{battle}, round {round}: the orders given for it were not followed. {reason}",
        battle=given.battle,
        round=given.round,
        reason=error.cause,
    )
    world.note(text)
