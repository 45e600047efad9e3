"""Standing orders: what a ruler tells an army to do in its battles, and when."""

from typing import Literal

from kronika.core.model import Part

Action = Literal["strategy", "tactic", "potion", "hold-fire", "target"]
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


class Order(Part, frozen=True):
    action: Action
    what: str = ""  # a strategy's or tactic's id, or an army's name
    when: tuple[Trigger, ...] = ()  # all must hold


class StandingOrders(Part, frozen=True):
    orders: tuple[Order, ...] = ()
