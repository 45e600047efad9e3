"""Who takes a role, and who leaves it."""

from typing import Literal

from msgspec.structs import replace

from kronika.core import Derived
from kronika.rulesets.realm.kingdoms.events import KingdomEvent
from kronika.rulesets.realm.kingdoms.state import Kingdom, Leader


class LeaderNamed(KingdomEvent, frozen=True):
    """A person takes a role, or else his figures, his choice or his whereabouts change."""

    topic = "council.named.1"

    leader: Leader
    new: bool  # to this role
    bonus: int
    attributes: tuple[str, ...]  # that he adds it to

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return replace(state.with_leader(self.leader), council=True)


class LeaderLeft(KingdomEvent, frozen=True):
    """Unless he died, his figures are kept for another role."""

    topic = "council.left.1"

    role: str
    person: str
    cause: Literal["steps-down", "new-role", "death"]

    def evolve(self, state: Kingdom, /) -> Kingdom:
        leader = state.leader_named(self.person)
        if leader is None or self.cause == "death":
            return replace(state, leaders=tuple(one for one in state.leaders if one is not leader))
        return state.with_leader(replace(leader, role="", attributes=(), absent=False, hex=""))


class RolesUnsettled(KingdomEvent, Derived[Kingdom], frozen=True):
    """The roles that count as vacant for a turn, whoever holds them."""

    topic = "council.unsettled.1"

    roles: tuple[str, ...]

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return replace(state, unsettled=self.roles)
