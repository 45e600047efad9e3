"""Standing orders: what a ruler tells an army to do in its battles, and when."""

from typing import Literal, Self

from kronika.core.model import Aggregate, Event, Part
from kronika.core.names import fold

Action = Literal["strategy", "tactic", "potion", "hold-fire", "target", "learn"]
Test = Literal[
    "ranged",
    "melee",
    "hp-under",
    "hp-over",
    "enemy-hp-under",
    "enemy-hp-over",
    "from-round",
    "until-round",
    "walls-stand",
    "walls-down",
]


class Trigger(Part, frozen=True):
    """Something that is true or false at the start of a round."""

    test: Test
    value: int = 0
    of: int = 0  # unless 0, `value` / `of` is a share of full HP
    or_equal: bool = False


class Order(Part, frozen=True):
    action: Action
    what: str = ""  # a strategy's or tactic's id, or an army's name
    when: tuple[Trigger, ...] = ()  # all must hold

    def targets(self) -> tuple[str, str]:
        """The keys of the names that a target order may mean."""
        return fold(self.what), fold(self.what).removeprefix("the ")


class StandingOrders(Part, frozen=True):
    orders: tuple[Order, ...] = ()


class ArmyOrders(Aggregate, frozen=True):
    """Named after its army. A stream of its own, so that new orders disturb nothing else."""

    kind = "standing-orders"

    orders: StandingOrders = StandingOrders()

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(name)


class StandingOrdersGiven(Event[ArmyOrders], frozen=True):
    topic = "battle.standing-orders-given.1"
    aggregate = ArmyOrders

    army: str
    kingdom: str | None
    orders: StandingOrders

    def subject(self) -> str:
        return self.army

    def evolve(self, state: ArmyOrders, /) -> ArmyOrders:
        return ArmyOrders(self.army, self.orders)
