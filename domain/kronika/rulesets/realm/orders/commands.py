"""Taking orders in, and withdrawing them."""

from typing import Self

from msgspec.structs import replace

from kronika.core import PlayerCommand, Refusal, World
from kronika.core.i18n import N_, _
from kronika.rulesets.realm.battles.standing_orders import TextOnly
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders import queries, reader
from kronika.rulesets.realm.orders.events import OrdersSubmitted, OrdersWithdrawn
from kronika.rulesets.realm.orders.post import split_post
from kronika.rulesets.realm.orders.readings import PostReading
from kronika.rulesets.realm.orders.rulings import carried_over
from kronika.rulesets.realm.orders.state import orders_in_force, orders_of
from kronika.rulesets.realm.orders.workload import check_workload

_RULING_LAPSES = N_("The line “{text}” has changed, so the game master's reading of it lapses.")


class SubmitOrders(PlayerCommand[queries.OrdersVerdict], frozen=True):
    """Keep a kingdom's orders for this turn, in place of any earlier ones, and check them.

    Mistaken and unclear lines are kept too, unless `strict`. A `turn` overrules the header's.
    Leave `reading` out: the text is read once, and what it meant is stored there.
    """

    topic = "orders.submit.2"
    formerly = (("orders.submit.1", lambda old: old | {"reading": "text-only"}),)

    text: str
    kingdom: str | None = None
    turn: int | None = None
    strict: bool = False
    reading: PostReading | TextOnly | None = None

    def from_player(self, kingdom: str) -> Self:
        """A player's orders are what his words say, and no reading of his own."""
        return replace(self, kingdom=kingdom, reading=None)

    def accepted(self) -> Self:
        return replace(self, strict=False, reading=None)

    def resolve(self, world: World) -> Self:
        return replace(
            self, reading=self.reading or reader.read_post(world, self.text, self.kingdom)
        )

    def decide(self, world: World) -> queries.OrdersVerdict:
        reading = self.reading if isinstance(self.reading, PostReading) else None
        post = reading or split_post(self.text)
        kingdom = queries.check_header(world, post, self.kingdom, self.turn)
        if world.viewer is not None:
            check_workload(world, kingdom, post)
        earlier = orders_of(world, kingdom)
        if reading and earlier.reading:
            post, lost = carried_over(earlier.reading, reading)
            reading = post
            for line in lost:
                world.note(_(_RULING_LAPSES, text=line.text))
        # Unless strict, no event hangs on the verdict, so what it reads is no dependency.
        trial = world if self.strict else World(world.scratch().source, viewer=world.viewer)
        unheard = world.events_only and not self.strict
        verdict = queries.verdict_on(trial, kingdom, PostReading() if unheard else post)
        if self.strict and not verdict.ok:
            listed = "".join(f"\n{queries.tell_problem(one)}" for one in verdict.open_points())
            raise Refusal.of("orders-mistaken", kingdom=kingdom, lines=listed)
        version = len(earlier.versions) + 1
        world.emit(OrdersSubmitted(kingdom, world.turn, version, self.text, reading))
        return verdict


class WithdrawOrders(PlayerCommand[None], frozen=True):
    """Leave a kingdom without orders this turn. What it sent stays on record."""

    topic = "orders.withdraw.1"

    kingdom: str

    def decide(self, world: World) -> None:
        name = world.get(Kingdom, self.kingdom).name
        orders_in_force(world, name)
        world.emit(OrdersWithdrawn(name, world.turn))
