"""Which of the armies that have met in a hex fight on which side."""

from collections.abc import Sequence
from itertools import combinations

from kronika.core import World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.rules import COMMON_FOE
from kronika.rulesets.realm.kingdoms.effects import friendly, hostile

Sides = tuple[tuple[str, ...], tuple[str, ...]]


def sides_of(world: World, armies: Sequence[Army]) -> Sides | None:
    """None for a standoff."""
    allied = _by_alliance(world, armies)
    return _by_common_foe(world, armies) if not allied and world.rule(COMMON_FOE) else allied


def _by_alliance(world: World, armies: Sequence[Army]) -> Sides | None:
    """Allies form a side, and so do the allies of allies unless they are at war."""
    groups: list[list[Army]] = []
    for army in armies:
        joined = [g for g in groups if any(friendly(world, army.kingdom, a.kingdom) for a in g)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(ally for group in joined for ally in group), army])
    pairs = (pair for group in groups for pair in combinations(group, 2))
    if len(groups) != 2 or any(hostile(world, one.kingdom, other.kingdom) for one, other in pairs):
        return None
    leading = next(group for group in groups if armies[0] in group)
    return (
        tuple(army.name for army in armies if army in leading),
        tuple(army.name for army in armies if army not in leading),
    )


def _by_common_foe(world: World, armies: Sequence[Army]) -> Sides | None:
    """An enemy's enemies are on one's own side, unless that parts friends or joins foes."""
    side, placed = {armies[0].name: 0}, [armies[0]]
    for army in placed:  # which grows
        for other in armies:
            if other.name not in side and hostile(world, army.kingdom, other.kingdom):
                side[other.name] = 1 - side[army.name]
                placed.append(other)
    if len(placed) < len(armies) or any(
        (hostile if side[one.name] == side[other.name] else friendly)(
            world, one.kingdom, other.kingdom
        )
        for one, other in combinations(armies, 2)
    ):
        return None
    first, second = (tuple(one.name for one in armies if side[one.name] == n) for n in (0, 1))
    return first, second
