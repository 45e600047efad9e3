"""Checking what a game master enters about an army that exists."""

from collections.abc import Iterable

from kronika.core.names import new_name
from kronika.core.ranges import check_range
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.armies import rules
from kronika.realm.armies.army import Army
from kronika.realm.armies.design import (
    MAX_NUMBER,
)
from kronika.realm.armies.statistics import statistics
from kronika.realm.battles.tables import TACTICS, WITHDRAW


def checked_hp(world: World, army: Army, hp: int) -> int:
    return check_range(f"{army.name}: {_('HP')}", hp, 1, statistics(world, army).max_hp)


def checked_morale(world: World, army: Army, morale: int) -> int:
    least, most = world.rule(rules.DESERTION) + 1, world.rule(rules.MORALE_CAP)
    return check_range(f"{army.name}: {_('Morale')}", morale, least, most)


def checked_commander(bonus: int) -> int:
    return check_range(_("The commander's bonus"), bonus, -MAX_NUMBER, MAX_NUMBER)


def commander_name(name: str) -> str:
    return new_name(name) if name.strip() else ""


def checked_tactics(world: World, named: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({TACTICS.pick(world, word) for word in named} - {WITHDRAW}))
