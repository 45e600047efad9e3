"""Recording what a kingdom has looked at: land, and the other armies of a battle."""

from collections.abc import Iterable

from msgspec.structs import replace

from kronika.core import World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import statistics
from kronika.rulesets.realm.fog.events import ArmiesEncountered, Cause, HexesCharted
from kronika.rulesets.realm.fog.state import Depth, Knowledge, KnownHex, sighting_of, survey
from kronika.rulesets.realm.land.state import Hex

_UNDATED = 0


def chart(world: World, kingdom: str, looks: Iterable[tuple[Hex, Depth]], cause: Cause) -> int:
    """Record what is new in these looks at the map, and return of how many hexes."""
    known, turn = world.get(Knowledge, kingdom).hexes, world.turn
    seen: dict[str, KnownHex] = {}
    for hex, depth in looks:
        seen[hex.name] = survey(seen.get(hex.name) or known.get(hex.name), hex, depth, turn)
    news = tuple(seen[label] for label in sorted(seen) if seen[label] != known.get(label))
    if news:
        world.emit(HexesCharted(kingdom, turn, cause, None, news))
    return len(news)


def witness_battle(world: World, names: Iterable[str], hex: str | None) -> None:
    """As a battle ends, each kingdom in it learns how the other armies came out of it."""
    armies = [world.get(Army, name) for name in names]
    seen = [
        replace(
            sighting_of(world, army, hex, _UNDATED),
            destroyed=army.status == "destroyed",
            acr=statistics(world, army).acr,
            hp=army.hp,
        )
        for army in armies
    ]
    witnesses = {army.kingdom: army.name for army in reversed(armies) if army.kingdom}
    for kingdom, witness in sorted(witnesses.items()):
        if foreign := tuple(sighting for sighting in seen if sighting.kingdom != kingdom):
            world.emit(ArmiesEncountered(witness, kingdom, foreign))
