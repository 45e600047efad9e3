"""How much a kingdom may do in one turn."""

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.kingdoms.state import Kingdom, KingdomEvent, Limit
from kronika.realm.kingdoms.tables import ANARCHY, TURN_LIMITS
from kronika.realm.kingdoms.words import limit_names


class LimitUsed(KingdomEvent, frozen=True):
    topic = "kingdom.limit-used.1"

    limit: Limit
    used: int
    most: int

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return replace(state, used=tuple(sorted((*state.used, self.limit))))


class LimitsRenewed(KingdomEvent, frozen=True):
    topic = "kingdom.limits-renewed.1"

    def evolve(self, state: Kingdom, /) -> Kingdom:
        return replace(state, used=(), checks=0)


def in_anarchy(world: World, kingdom: Kingdom) -> bool:
    return not kingdom.simple and kingdom.unrest >= world.rule(ANARCHY)


def turn_limit(world: World, kingdom: Kingdom, limit: Limit) -> int | None:
    """None where there is no limit, as for a simple kingdom."""
    if kingdom.simple:
        return None
    rows = world.rule(TURN_LIMITS)
    reached = [least for least in rows if least <= len(kingdom.hexes)]
    most: int | None = getattr(rows[max(reached)], limit) if reached else None
    return most


def check_not_in_anarchy(world: World, kingdom: Kingdom) -> None:
    if in_anarchy(world, kingdom):
        raise Refusal(
            _(
                "{kingdom}: anarchy, at Unrest {unrest} ({rule}). "
                "Nothing can be recruited, claimed or built.",
                kingdom=kingdom.name,
                unrest=kingdom.unrest,
                rule=ANARCHY.id,
            ),
            _("Unrest must first fall below {least}.", least=world.rule(ANARCHY)),
        )


def use_limit(world: World, kingdom: str, limit: Limit) -> None:
    """Count one more against this turn's limit, or refuse."""
    holder = world.get(Kingdom, kingdom)
    check_not_in_anarchy(world, holder)
    if (most := turn_limit(world, holder, limit)) is None:
        return
    used = holder.used.count(limit) + 1
    if used > most:
        raise Refusal(
            _(
                "{kingdom}: this turn's limit is used up ({what}: {most}; {rule}).",
                kingdom=holder.name,
                what=limit_names()[limit],
                most=most,
                rule=TURN_LIMITS.id,
            ),
            _("Wait for the next turn. The limits grow with the hexes held."),
        )
    world.emit(LimitUsed(holder.name, limit, used, most))
