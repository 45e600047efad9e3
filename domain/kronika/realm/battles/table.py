"""Where the resolver gets its dice, and whom it tells what they did.

Play, the stalemate test, simulation and exact odds differ only in their table.
"""

from collections.abc import Callable
from typing import Literal, TypeVar, TypeVarTuple

from kronika.core.rules import Trace
from kronika.realm.battles.field import Field, Plan, Stance, Standing

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

AttackKind = Literal["attack", "parting", "ambush", "siegebreaker"]
CheckKind = Literal["order", "morale", "withdraw", "pursuit"]
Purpose = AttackKind | CheckKind | Literal["siege"]


class Table:
    """Each report is about the latest throw, where it has one."""

    def __init__(self, field: Field) -> None:
        self.field = field

    def throw(self, army: int, purpose: Purpose, sides: int = 20, count: int = 1) -> int:
        """The total of the dice."""
        raise NotImplementedError

    def stage(self, step: Callable[["Table", *Arguments], T], *arguments: *Arguments) -> T:
        """Run a step that depends only on its arguments and its dice, so odds can remember it."""
        return step(self, *arguments)

    def attacked(
        self, kind: AttackKind, by: Stance, on: Stance, om: Trace, dv: Trace, damage: Trace | None
    ) -> None:
        """`damage` is None for a miss."""

    def checked(self, kind: CheckKind, army: int, bonus: Trace, needs: tuple[int, ...]) -> None:
        """`needs` holds each total that was asked for."""

    def ordered(self, army: int, plan: Plan, before: Standing, after: Standing) -> None:
        pass

    def drank(self, army: int) -> None:
        pass

    def battered(self, army: int, target: int, before: int, after: int) -> None:
        pass

    def weathered(self, army: int, condition: str, damage: int) -> None:
        pass

    def routed(self, army: int) -> None:
        pass
