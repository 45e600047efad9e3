"""What an army, and the kingdom that raises or equips it, must satisfy."""

from collections.abc import Iterable

from kronika.core import Refusal, World, check_range, total
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.lazy_text import LazyText, lazy_join, lazy_list, lazy_text
from kronika.core.names import new_name
from kronika.rulesets.realm.armies import rules
from kronika.rulesets.realm.armies.design import MAX_NUMBER
from kronika.rulesets.realm.armies.rules import resource_label
from kronika.rulesets.realm.armies.state import Army, get_unit
from kronika.rulesets.realm.armies.statistics import statistics
from kronika.rulesets.realm.battles.rules import TACTICS, WITHDRAW
from kronika.rulesets.realm.kingdoms.attributes import lore
from kronika.rulesets.realm.kingdoms.military import can_supply, count_buildings, tactics_taught
from kronika.rulesets.realm.kingdoms.rules import lazy_statistic, lazy_work
from kronika.rulesets.realm.kingdoms.state import Kingdom


def checked_hp(world: World, army: Army, hp: int) -> int:
    return check_range(f"{army.name}: {_('HP')}", hp, 1, statistics(world, army).max_hp)


def checked_morale(world: World, army: Army, morale: int) -> int:
    least, most = world.rule(rules.DESERTION) + 1, world.rule(rules.MORALE_CAP)
    return check_range(f"{army.name}: {_('Morale')}", morale, least, most)


def checked_commander(bonus: int) -> int:
    return check_range(_("The commander's bonus"), bonus, -MAX_NUMBER, MAX_NUMBER)


def commander_name(name: str) -> str:
    return new_name(name) if name.strip() else ""


@at_fault("tactics")
def checked_tactics(world: World, named: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({TACTICS.pick(world, word) for word in named} - {WITHDRAW}))


def check_supply(world: World, kingdom: Kingdom, resource: str) -> None:
    row = world.rule(rules.RESOURCES).get(resource)
    if row is None:
        raise Refusal.of("unknown-resource", name=resource)
    if not can_supply(kingdom, resource, row.needs):
        raise Refusal.of(
            "no-source",
            kingdom=kingdom.name,
            resource=resource_label(resource),
            rule=rules.RESOURCES.id,
            buildings=lazy_join(", ", *map(lazy_work, row.needs)),
        )


def check_requirements(world: World, kingdom: Kingdom, unit: str) -> None:
    design = get_unit(world, unit)[1]
    needs = [(lazy_work(id), count, count_buildings(kingdom, id)) for id, count in design.buildings]
    if design.lore:
        needs.append((lazy_statistic("lore"), design.lore, total(lore(world, kingdom))))
    if lacking := [_lack(what, count, held) for what, count, held in needs if held < count]:
        raise Refusal.of("unit-needs", kingdom=kingdom.name, unit=unit, needs=lazy_list(*lacking))


@lazy_text("lack")
def _lack(what: LazyText, count: int, held: int) -> str:
    return _("{what} {count} (it has {held})", what=what, count=count, held=held)


def lessons_for(
    world: World, kingdom: Kingdom, army: Army, named: Iterable[str]
) -> tuple[str, ...]:
    """The tactics that recruits are taught: those named, and then the table's first."""
    chosen = checked_tactics(world, named)
    taught = tactics_taught(world, kingdom, army.hex)
    most = min(taught, total(statistics(world, army).tactic_slots))
    if len(chosen) > most:
        raise Refusal.of("recruit-tactics", army=army.name, most=most)
    if not most:
        return ()
    others = (id for id in world.rule(TACTICS) if id != WITHDRAW and id not in chosen)
    return (*chosen, *others)[:most]
