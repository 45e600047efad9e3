"""The battles of a turn's end, where marches have brought enemies together."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from kronika.core.text import _, listed
from kronika.core.world import World
from kronika.realm.armies.army import Army
from kronika.realm.armies.events import StandoffReached
from kronika.realm.battles.aftermath import Whereabouts
from kronika.realm.battles.fighting import BattleResult, Engagement
from kronika.realm.battles.starting import StartBattle
from kronika.realm.kingdoms.relations import friendly, hostile
from kronika.realm.marches.running import Meeting


def fight_out(world: World, meetings: Iterable[Meeting]) -> list[BattleResult]:
    """Start and run the battle of each meeting. One that is not two sides is a standoff."""
    whereabouts, results = Whereabouts(world), []
    for meeting in meetings:
        armies = [world.get(Army, name) for name in meeting.armies]
        sides = _sides(world, armies)
        if sides is None:
            _stand_off(world, meeting.hex, armies)
            continue
        world.next_step()
        begun = StartBattle(*sides, hex=meeting.hex).decide(world)
        results.append(Engagement(world, begun.battle, whereabouts).run())
    world.next_step()
    return results


def standoff_advice(hex: str, armies: Iterable[str]) -> str:
    return _(
        "In hex {hex}, {armies} do not make two sides. Settle it with `battle start`.",
        hex=hex,
        armies=listed(armies),
    )


def _stand_off(world: World, hex: str, armies: Sequence[Army]) -> None:
    for army in armies:
        others = tuple(other.name for other in armies if other is not army)
        world.emit(StandoffReached(army.name, army.kingdom, hex, others))
    world.note(standoff_advice(hex, (army.name for army in armies)))


def _sides(world: World, armies: Sequence[Army]) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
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
