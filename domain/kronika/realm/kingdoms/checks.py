"""A kingdom's checks, and its Unrest."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from kronika.core.dice import Roll, Slot, Throw
from kronika.core.rules import Origin, Rule, Trace, total
from kronika.core.text import N_
from kronika.core.world import World
from kronika.realm.kingdoms.attributes import STATISTICS, control_dc
from kronika.realm.kingdoms.limits import in_anarchy
from kronika.realm.kingdoms.state import Attribute, Kingdom, KingdomEvent
from kronika.realm.kingdoms.tables import ANARCHY

UNREST = Rule("realm.kingdom-unrest", Origin.BASE_GAME, N_("Unrest"))

BY_HAND = "game-master"
UnrestCause = Literal["stability", "debt", "weakness", "building", "game-master"]


class CheckMade(KingdomEvent, Roll[Kingdom], frozen=True):
    topic = "kingdom.checked.1"

    throw: Throw
    attribute: Attribute
    purpose: str  # such as "stability", "taxes", "recovery" or "tactic"
    about: str  # the army that it was made for, if any
    trace: Trace
    total: int
    dc: int
    dc_trace: Trace
    passed: bool
    bp_by_face: tuple[int, ...] = ()  # what faces 1 to 20 would have brought in, to weigh luck

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return replace(state, checks=state.checks + 1) if self.purpose == BY_HAND else state


class UnrestChanged(KingdomEvent, frozen=True):
    topic = "kingdom.unrest-changed.1"

    before: int
    unrest: int
    cause: UnrestCause
    about: str = ""  # the attribute or building concerned
    anarchy: bool = False

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return replace(state, unrest=self.unrest)


def make_check(
    world: World,
    kingdom: Kingdom,
    attribute: Attribute,
    slot: Slot,
    purpose: str,
    about: str = "",
    face: int | None = None,
    brings: Callable[[int, bool], int] | None = None,
) -> CheckMade:
    """`brings` gives the BP that follow from a total, and from whether it passed."""
    throw = world.throw(kingdom.name, slot, 20, typed=None if face is None else [face])
    trace = STATISTICS[attribute](world, kingdom)
    if kingdom.unrest:
        trace += (UNREST.gives(-kingdom.unrest),)
    anarchy, bonus, dc = in_anarchy(world, kingdom), total(trace), control_dc(world, kingdom)
    needed = total(dc)

    def judged(face: int) -> tuple[int, bool]:
        if anarchy:  # every result counts as 0
            return 0, False
        return face + bonus, face != 1 and (face == 20 or face + bonus >= needed)

    if anarchy:
        trace += (ANARCHY.gives(-throw.total - bonus),)
    result, passed = judged(throw.total)
    worth = tuple(brings(*judged(face)) for face in range(1, 21)) if brings else ()
    check = CheckMade(
        kingdom.name, throw, attribute, purpose, about, trace, result, needed, dc, passed, worth
    )
    world.emit(check)
    return check


def loyalty_check(world: World, kingdom: str | None, slot: Slot, army: str = "") -> bool | None:
    """Whether a Loyalty check for an army passes. None where no check is made."""
    if not kingdom or (holder := world.get(Kingdom, kingdom)).simple:
        return None
    return make_check(world, holder, "loyalty", slot, slot.purpose, army).passed


def change_unrest(
    world: World, kingdom: str, change: int, cause: UnrestCause, about: str = ""
) -> None:
    """Unrest never falls below 0."""
    holder = world.get(Kingdom, kingdom)
    if (unrest := max(0, holder.unrest + change)) != holder.unrest:
        anarchy = in_anarchy(world, replace(holder, unrest=unrest))
        world.emit(UnrestChanged(holder.name, holder.unrest, unrest, cause, about, anarchy))
