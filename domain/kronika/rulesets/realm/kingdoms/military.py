"""What a kingdom does for its armies: the roster, the Recruitment Edict, supplies and walls."""

from collections.abc import Sequence

from kronika.core import Modifier, Refusal, Trace, World, total
from kronika.core.i18n import N_, _
from kronika.core.names import fold, fold_id
from kronika.rulesets.realm.edicts.rules import ALLIES_OUTSIDE
from kronika.rulesets.realm.kingdoms import attributes
from kronika.rulesets.realm.kingdoms.effects import friendly, use_limit
from kronika.rulesets.realm.kingdoms.events import ArmyEnlisted, DeedCounted
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, EQUIPPING, IMPROVEMENTS, MILITARISM
from kronika.rulesets.realm.kingdoms.settlements import buildings_of, counted, settlement_trace
from kronika.rulesets.realm.kingdoms.state import Enlistment, Kingdom
from kronika.rulesets.realm.land.features import FEATURES, feature_id
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.structs import built_from

_OVER_THE_LIMIT = N_(
    "{kingdom}: soldiers under arms: {count}, over the limit of {most}. "
    "Loyalty suffers while that lasts."
)


def enlist(world: World, kingdom: str, enlisted: Enlistment) -> None:
    """Put an army on the roster, whatever the limits. For recruits, `admit_recruits` first."""
    world.emit(built_from(ArmyEnlisted, enlisted, kingdom=world.get(Kingdom, kingdom).name))


def admit_recruits(world: World, kingdom: Kingdom, enlisted: Enlistment) -> None:
    """Hold a new army against the elite limit and the turn's, and warn of the soldier limit."""
    name = kingdom.name
    soldiers, elites = (count + enlisted.soldiers for count in attributes.under_arms(kingdom))
    if not enlisted.mercenary:
        if enlisted.elite and elites > (most := total(attributes.elite_limit(world, kingdom))):
            raise Refusal.of(
                "elite-limit",
                kingdom=name,
                most=most,
                rule=MILITARISM.id,
                army=enlisted.army,
                count=elites,
            )
        if soldiers > (most := total(attributes.soldier_limit(world, kingdom))):
            world.note(_(_OVER_THE_LIMIT, kingdom=name, count=soldiers, most=most))
    use_limit(world, name, "foundings")


def count_equipping(world: World, kingdom: str, army: str, *, recruits: bool) -> None:
    """An army takes one place in the turn's limit, however much is done for it."""
    if not recruits and world.rule(EQUIPPING):
        holder, mark = world.get(Kingdom, kingdom), f"equipped:{fold(army)}"
        if not holder.simple and mark not in holder.used:
            use_limit(world, holder.name, "foundings")
            world.emit(DeedCounted(holder.name, mark))


def can_supply(kingdom: Kingdom, resource: str, needs: Sequence[str]) -> bool:
    """Whether it has the resource by trade, or one of the buildings that make it."""
    if not needs or resource in dict(kingdom.supplies):
        return True
    return not set(map(fold_id, needs)).isdisjoint(map(fold_id, kingdom.working))


def tactics_taught(world: World, kingdom: Kingdom, hex: str | None) -> int:
    """How many tactics the settlement in this hex teaches its recruits."""
    rows = buildings_of(world, kingdom.settlement_at(hex))
    return max((row.tactics for _id, row, _count in rows), default=0)


def is_firm(world: World, wall: Modifier) -> bool:
    """Whether siege engines leave this term of a fortification alone."""
    row = world.rule(BUILDINGS).get(wall.detail) if wall.rule == BUILDINGS.id else None
    return bool(row and row.firm)


def fortification_at(world: World, hex: str | None, kingdom: str | None) -> Trace:
    """The walls that shelter a kingdom's army in a hex: its own, or an ally's."""
    place = world.find(Hex, hex) if hex and kingdom else None
    if place is None or not friendly(world, place.owner, kingdom):
        return ()
    holder = world.find(Kingdom, place.owner) if place.owner and place.settlement else None
    improvements = counted(world, IMPROVEMENTS, place.improvements)
    outside = holder and holder.name != kingdom and world.rule(ALLIES_OUTSIDE)
    town = holder.settlement_at(hex) if holder and not outside else None
    manned = any(row.defence for _id, row, _n in improvements)
    lairs = counted(world, FEATURES, map(feature_id, place.features if manned else ()))
    return (
        *(IMPROVEMENTS.gives(row.defence, id) for id, row, _n in improvements if row.defence),
        *(FEATURES.gives(row.defence, id) for id, row, _n in lairs if row.defence),
        *(settlement_trace(world, holder, town, "defence") if holder and town else ()),
    )
