"""Ending a turn, which runs every rule set's phases, and moving on to a later one."""

from pkgutil import resolve_name
from typing import Any, Self

from msgspec.structs import replace

from kronika.core import Command, Refusal, Value, World, check_range
from kronika.core.calendar import TurnEnded, TurnSet
from kronika.core.i18n import N_, _
from kronika.core.ruleset import installed
from kronika.rulesets.realm.battles.given_rounds import (
    GivenRound,
    following,
    with_given_round,
)
from kronika.rulesets.realm.kingdoms.events import TreasuryChanged
from kronika.rulesets.realm.kingdoms.state import Kingdom

MAX_TURN = 1_000_000
_ENDED_TWICE = N_(
    "Nothing was entered in turn {turn}. If you ended a turn twice by mistake, undo this one."
)


class TurnBalance(Value, frozen=True):
    """What the end of a turn did to a treasury."""

    kingdom: str
    before: int
    received: int
    paid: int
    treasury: int


class TurnResult(Value, frozen=True):
    ended: int
    turn: int  # the one that begins
    accounts: tuple[TurnBalance, ...]


class EndTurn(Command[TurnResult], frozen=True):
    """Carry out orders, marches, battles, recovery, income and upkeep, and begin the next turn.

    With `turn`, any other turn is refused. `repeated` adds a warning that nothing was entered
    since the last turn ended. `given` has orders for single rounds of its battles.
    """

    topic = "turn.end.2"
    formerly = (("turn.end.1", dict),)
    in_parts = True

    turn: int | None = None
    repeated: bool = False
    given: tuple[GivenRound, ...] = ()

    def with_round(self, bout: str, number: int, round: Command[Any]) -> Self | None:
        given = with_given_round(self.given, bout, number, round)
        return None if given is None else replace(self, given=given)

    def decide(self, world: World) -> TurnResult:
        turn = world.turn
        if self.turn not in (None, turn):
            raise Refusal.of("other-turn", turn=turn, named=self.turn)
        if self.repeated:
            world.note(_(_ENDED_TWICE, turn=turn))
        with following(world, self.given):
            for rule_set in installed():
                for phase in resolve_name(rule_set.turn_phases) if rule_set.turn_phases else ():
                    phase(world)
                    world.next_step()
        world.emit(TurnEnded(turn))
        accounts = tuple(_account(world, kingdom) for kingdom in world.every(Kingdom))
        return TurnResult(turn, turn + 1, accounts)


class TurnNumber(Value, frozen=True):
    turn: int


class SetTurn(Command[TurnNumber], frozen=True):
    """Move on to a later turn without playing those between, to join a campaign under way."""

    topic = "turn.start-at.1"

    turn: int

    def decide(self, world: World) -> TurnNumber:
        # Dice are addressed by turn, so a turn that came twice would repeat its faces.
        if check_range(_("The turn"), self.turn, 1, MAX_TURN) < world.turn:
            raise Refusal.of("turn-back", turn=world.turn)
        world.emit(TurnSet(self.turn))
        return TurnNumber(self.turn)


def _account(world: World, kingdom: Kingdom) -> TurnBalance:
    changes = (event for event in world.events if isinstance(event, TreasuryChanged))
    amounts = [change.amount for change in changes if change.kingdom == kingdom.name]
    before, received = kingdom.treasury - sum(amounts), sum(max(0, n) for n in amounts)
    return TurnBalance(kingdom.name, before, received, received - sum(amounts), kingdom.treasury)
