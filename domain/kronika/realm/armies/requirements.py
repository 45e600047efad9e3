"""What a kingdom must have to raise and equip an army, and what its buildings teach one."""

from collections.abc import Iterable

from kronika.core.errors import Refusal
from kronika.core.rules import total
from kronika.core.text import _, listed
from kronika.core.world import World
from kronika.realm.armies import rules
from kronika.realm.armies.army import Army
from kronika.realm.armies.entries import (
    checked_tactics,
)
from kronika.realm.armies.names import resource_label
from kronika.realm.armies.statistics import statistics
from kronika.realm.armies.units import get_unit
from kronika.realm.battles.tables import TACTICS, WITHDRAW
from kronika.realm.kingdoms import words
from kronika.realm.kingdoms.attributes import lore
from kronika.realm.kingdoms.service import (
    can_supply,
    count_buildings,
    tactics_taught,
)
from kronika.realm.kingdoms.state import Kingdom


def check_supply(world: World, kingdom: Kingdom, resource: str) -> None:
    row = world.rule(rules.RESOURCES).get(resource)
    if row is None:
        raise Refusal(_("There is no resource {name}.", name=resource))
    if not can_supply(kingdom, resource, row.needs):
        raise Refusal(
            _(
                "{kingdom} has no source of {resource} ({rule}).",
                kingdom=kingdom.name,
                resource=resource_label(resource),
                rule=rules.RESOURCES.id,
            ),
            _(
                "It needs a supply by trade, or one of: {buildings}.",
                buildings=", ".join(words.called(words.building_names, id) for id in row.needs),
            ),
        )


def check_requirements(world: World, kingdom: Kingdom, unit: str) -> None:
    design = get_unit(world, unit)[1]
    needs = [
        (words.called(words.building_names, building), count, count_buildings(kingdom, building))
        for building, count in design.buildings
    ]
    if design.lore:
        needs.append((words.statistic_names()["lore"], design.lore, total(lore(world, kingdom))))
    lacking = [
        _("{what} {count} (it has {held})", what=what, count=count, held=held)
        for what, count, held in needs
        if held < count
    ]
    if lacking:
        raise Refusal(
            _(
                "{kingdom} cannot recruit the unit type {unit}, which needs: {needs}.",
                kingdom=kingdom.name,
                unit=unit,
                needs=listed(lacking),
            ),
            _("Build what is missing first."),
        )


def lessons_for(
    world: World, kingdom: Kingdom, army: Army, named: Iterable[str]
) -> tuple[str, ...]:
    """The tactics that recruits are taught: those named, and then the table's first."""
    chosen = checked_tactics(world, named)
    taught = tactics_taught(world, kingdom, army.hex)
    most = min(taught, total(statistics(world, army).tactic_slots))
    if len(chosen) > most:
        raise Refusal(
            _("{army}: tactics that these recruits may know: {most}.", army=army.name, most=most),
            _("A military academy in their hex teaches one, if their ACR is at least 2."),
        )
    if not most:
        return ()
    others = (id for id in world.rule(TACTICS) if id != WITHDRAW and id not in chosen)
    return (*chosen, *others)[:most]
