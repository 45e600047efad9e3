"""What a kingdom does for its armies: the roster, the Recruitment Edict, supplies and walls."""

from collections.abc import Sequence

from kronika.core import Refusal, Trace, World, total
from kronika.core.i18n import _
from kronika.core.names import fold_id
from kronika.rulesets.realm.kingdoms.attributes import (
    buildings_of,
    elite_limit,
    improvements_on,
    soldier_limit,
    under_arms,
)
from kronika.rulesets.realm.kingdoms.effects import friendly, use_limit
from kronika.rulesets.realm.kingdoms.events import ArmyEnlisted
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS, MILITARISM
from kronika.rulesets.realm.kingdoms.state import Kingdom, Troop
from kronika.rulesets.realm.land.state import Hex


def enlist(world: World, kingdom: str, troop: Troop) -> None:
    """Put an army on the roster, whatever the limits. For recruits, `admit_recruits` first."""
    name = world.get(Kingdom, kingdom).name
    world.emit(ArmyEnlisted(name, troop.army, troop.soldiers, troop.elite, troop.mercenary))


def admit_recruits(world: World, kingdom: str, troop: Troop) -> None:
    """Hold a new army against the elite limit and the turn's, and warn of the soldier limit."""
    holder = world.get(Kingdom, kingdom)
    soldiers, elites = under_arms(holder)
    if not troop.mercenary:
        if troop.elite and elites + troop.soldiers > (most := total(elite_limit(world, holder))):
            raise Refusal.of(
                "elite-limit",
                kingdom=holder.name,
                most=most,
                rule=MILITARISM.id,
                army=troop.army,
                count=elites + troop.soldiers,
            )
        if soldiers + troop.soldiers > (most := total(soldier_limit(world, holder))):
            world.note(
                _(
                    "{kingdom}: soldiers under arms: {count}, over the limit of {most}. "
                    "Loyalty suffers while that lasts.",
                    kingdom=holder.name,
                    count=soldiers + troop.soldiers,
                    most=most,
                )
            )
    use_limit(world, holder.name, "foundings")


def can_supply(kingdom: Kingdom, resource: str, needs: Sequence[str]) -> bool:
    """Whether it has the resource by trade, or one of the buildings that make it."""
    if not needs or resource in dict(kingdom.supplies):
        return True
    return not set(map(fold_id, needs)).isdisjoint(map(fold_id, kingdom.buildings))


def count_buildings(kingdom: Kingdom, building: str) -> int:
    return sum(fold_id(built) == fold_id(building) for built in kingdom.buildings)


def tactics_taught(world: World, kingdom: Kingdom, hex: str | None) -> int:
    """How many tactics the settlement in this hex teaches its recruits."""
    town = kingdom.settlement_at(hex)
    rows = buildings_of(world, town.buildings if town else ())
    return max((row.tactics for _id, row, _count in rows), default=0)


def fortification_at(world: World, hex: str | None, kingdom: str | None) -> Trace:
    """The walls that shelter a kingdom's army in a hex: its own, or an ally's."""
    place = world.find(Hex, hex) if hex and kingdom else None
    if place is None or not friendly(world, place.owner, kingdom):
        return ()
    holder = world.find(Kingdom, place.owner) if place.owner and place.settlement else None
    town = holder.settlement_at(hex) if holder else None
    improvements = improvements_on(world, [place])
    walls = buildings_of(world, town.buildings if town else ())
    return (
        *(IMPROVEMENTS.gives(row.defence, id) for id, row, _n in improvements if row.defence),
        *(BUILDINGS.gives(row.defence * count, id) for id, row, count in walls if row.defence),
    )
