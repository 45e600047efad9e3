"""Every change of a treasury is one ledger event, so a treasury always reconciles."""

from typing import Literal

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.rules import Trace
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.kingdoms.state import Kingdom, KingdomEvent

Cause = Literal[
    "opening",
    "game-master",
    "trade",
    "conquest",
    "income",
    "taxes",
    "calm",
    "industry",
    "kingdom-upkeep",
    "claim",
    "improvement",
    "settlement",
    "building",
    "recruitment",
    "equipment",
    "upkeep",
    "arrears",
]


class TreasuryChanged(KingdomEvent, frozen=True):
    topic = "kingdom.treasury-changed.1"

    amount: int  # negative for a payment
    balance: int  # after it
    cause: Cause
    about: str = ""  # the army, hex, settlement or other kingdom concerned
    trace: Trace = ()  # adds up to the amount's size
    reason: str = ""  # the game master's words

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return replace(state, treasury=self.balance)


def can_pay(world: World, kingdom: str, cost: int) -> bool:
    return cost <= max(0, world.get(Kingdom, kingdom).treasury)


def check_funds(world: World, kingdom: str, cost: int) -> None:
    if not can_pay(world, kingdom, cost):
        payer = world.get(Kingdom, kingdom)
        raise Refusal(
            _(
                "{kingdom}: this costs {cost} BP, and the treasury holds {treasury}.",
                kingdom=payer.name,
                cost=cost,
                treasury=payer.treasury,
            ),
            _("Nothing can be bought beyond the treasury."),
        )


def pay(
    world: World, kingdom: str, cost: int, cause: Cause, about: str = "", trace: Trace = ()
) -> None:
    """Take BP out of a treasury, or refuse if it holds too few."""
    check_funds(world, kingdom, cost)
    receive(world, kingdom, -cost, cause, about, trace)


def receive(
    world: World,
    kingdom: str,
    amount: int,
    cause: Cause,
    about: str = "",
    trace: Trace = (),
    reason: str = "",
) -> None:
    """Enter an amount of either sign, even into debt. Zero leaves no entry."""
    holder = world.get(Kingdom, kingdom)
    if amount:
        balance = holder.treasury + amount
        world.emit(TreasuryChanged(holder.name, amount, balance, cause, about, trace, reason))
