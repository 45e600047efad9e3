"""Lists of what an army has, for sentences and tables."""

from collections.abc import Iterable

from kronika.realm.armies.names import resource_name, special_name
from kronika.realm.armies.rules import MOUNTS
from kronika.realm.land.terrain import terrain_name


def tell_resources(held: Iterable[tuple[str, int]], mount_cr: str | None = None) -> str:
    return ", ".join(
        resource_name(id)
        + (f" × {count}" if count > 1 else "")
        + (f" (CR {mount_cr})" if mount_cr and id == MOUNTS else "")
        for id, count in held
    )


def tell_special(special: Iterable[str], move_costs: Iterable[tuple[str, str]]) -> str:
    costs = (f"{terrain_name(terrain)} = {points}" for terrain, points in move_costs)
    return ", ".join((*map(special_name, special), *costs))
