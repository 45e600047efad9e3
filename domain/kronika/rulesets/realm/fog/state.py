"""What a kingdom has learnt of the map and of others' armies, by sight, exploration or battle."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Literal, Self

from msgspec.structs import replace

from kronika.core import Aggregate, Part, World, owned_by
from kronika.core.i18n import N_
from kronika.core.names import fold
from kronika.rulesets.realm.armies.rules import MOUNTS, SIEGE_ENGINES
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import size_of
from kronika.rulesets.realm.fog.rules import RECENT
from kronika.rulesets.realm.land.features import (
    SEEN_FROM_AFAR,
    SEEN_IN_PASSING,
    among,
    feature_id,
    with_features,
)
from kronika.rulesets.realm.land.passages import Passage
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.structs import built_from

# From afar, only the terrain shows; in passing, all but improvements such as farms and forts.
Depth = Literal["terrain", "passing", "detail"]


class KnownHex(Part, frozen=True):
    """A hex as it was when last seen."""

    hex: str
    terrain: str
    turn: int  # since when it has been known to be so; for a foreign settlement, when last seen
    depth: Depth = "terrain"
    road: bool = False
    highway: bool = False
    waterfront: bool = False
    place: str = ""
    owner: str | None = None
    improvements: tuple[str, ...] = ()
    settlement: str | None = None
    features: tuple[str, ...] = ()

    def as_hex(self) -> Hex:
        return _as_hex(self)


@lru_cache(maxsize=1 << 13)
def _as_hex(known: KnownHex) -> Hex:
    return built_from(Hex, known, name=known.hex)


class Sighting(Part, frozen=True):
    """A foreign army as it was when last seen."""

    army: str
    kingdom: str | None
    hex: str | None
    turn: int
    size: int  # at least so many soldiers: its row of the size table
    mounted: bool = False
    engines: bool = False
    destroyed: bool = False
    # What the last battle against it, or beside it, showed.
    acr: str | None = None
    hp: int | None = None
    fought: int | None = None  # that battle's turn


class Knowledge(Aggregate, frozen=True):
    """Named after its kingdom."""

    kind = "knowledge"
    noun = N_("knowledge of")
    known_to = owned_by("name")
    always_exists = True
    passing = ("hexes", "armies", "passages")
    holds_names = (("kingdom", "kingdom owner"),)

    hexes: dict[str, KnownHex] = {}  # noqa: RUF012 (msgspec copies it)
    armies: dict[str, Sighting] = {}  # noqa: RUF012
    # The names by which it once knew armies, each with the one that it knows now.
    former_armies: dict[str, str] = {}  # noqa: RUF012
    passages: tuple[Passage, ...] = ()

    def sighting(self, army: str) -> Sighting | None:
        """By the name under which it was last seen, or by one that was known before."""
        former = (now for old, now in self.former_armies.items() if fold(old) == fold(army))
        return self.armies.get(fold(next(former, army)))

    def with_army_renamed(self, old: str, new: str) -> Self:
        former = {name: new if now == old else now for name, now in self.former_armies.items()}
        former = {name: now for name, now in sorted((former | {old: new}).items()) if name != new}
        others = {key: seen for key, seen in self.armies.items() if seen.army != old}
        moved = [replace(seen, army=new) for seen in self.armies.values() if seen.army == old]
        return replace(self, armies=others, former_armies=former).with_sightings(moved)

    def with_hexes(self, hexes: Iterable[KnownHex]) -> Self:
        merged = self.hexes | {known.hex: known for known in hexes}
        return replace(self, hexes={label: merged[label] for label in sorted(merged)})

    def with_sightings(self, sightings: Iterable[Sighting]) -> Self:
        merged = dict(self.armies)
        for new in sightings:
            old = merged.get(key := fold(new.army))
            if old is not None and (old.fought or 0) > (new.fought or 0):
                merged[key] = replace(new, acr=old.acr, hp=old.hp, fought=old.fought)
            else:
                merged[key] = new
        return replace(self, armies={key: merged[key] for key in sorted(merged)})


def survey(old: KnownHex | None, hex: Hex, depth: Depth, turn: int) -> KnownHex:
    """What is known of a hex after another look. A glance does not unlearn what a visit taught."""
    new = replace(old, terrain=hex.terrain) if old else KnownHex(hex.name, hex.terrain, turn)
    features = hex.features
    if depth != "detail" and (features or new.features):
        plain = SEEN_FROM_AFAR if depth == "terrain" else SEEN_IN_PASSING
        remembered = (one for one in new.features if feature_id(one) not in plain)
        features = with_features(remembered, among(features, plain))
    if depth != "terrain":
        deepest = "detail" if "detail" in (depth, new.depth) else depth
        improvements = hex.improvements if depth == "detail" else new.improvements
        new = built_from(KnownHex, new, hex, depth=deepest, improvements=improvements)
    if features != new.features:
        new = replace(new, features=features)
    # Dating every hex anew would put the whole border into each turn's event.
    dated = new != old or (depth != "terrain" and hex.settlement is not None)
    return replace(new, turn=turn) if dated else new


def sighting_of(world: World, army: Army, hex: str | None, turn: int) -> Sighting:
    size = size_of(world, army.troops.soldiers)[0]
    return Sighting(
        army.name, army.kingdom, hex, turn, size, army.has(MOUNTS), army.has(SIEGE_ENGINES)
    )


def under_one_name(
    world: World, known: Knowledge, seen: Sequence[Sighting]
) -> tuple[list[tuple[str, str]], tuple[Sighting, ...]]:
    """Each army by the latest of its names that the kingdom has met; and the changes it learns."""
    latest: dict[str, str] = {}
    learnt = []
    for name in dict.fromkeys(one.army for one in seen):
        army = world.peek(Army.stream(name))
        if isinstance(army, Army) and army.former_names and name not in latest:
            met = {one.army for one in (*known.armies.values(), *seen)}
            *older, newest = [one for one in (*army.former_names, army.name) if one in met]
            latest |= dict.fromkeys((*older, newest), newest)
            learnt += [(old, newest) for old in older]
    return learnt, tuple(replace(one, army=latest.get(one.army, one.army)) for one in seen)


def sightings(world: World) -> list[Sighting]:
    """The foreign armies that this world's viewer has seen, the latest first."""
    seen = world.get(Knowledge, world.viewer).armies.values() if world.viewer else ()
    return sorted(seen, key=lambda sighting: -sighting.turn)


def recent_sightings(world: World) -> list[Sighting]:
    since = world.turn - world.rule(RECENT)
    return [sighting for sighting in sightings(world) if sighting.turn >= since]


class Encounter(Aggregate, frozen=True):
    """What an army saw in battle, until the turn's watch dates it. Named after that army."""

    kind = "encounter"
    always_exists = True
    noun = N_("encounter of")
    passing = ("kingdom", "sightings")
    named_after = "army"
    holds_names = (("kingdom", "kingdom"),)

    kingdom: str = ""
    sightings: tuple[Sighting, ...] = ()


def encountered(encounters: Iterable[Encounter], kingdom: str, turn: int) -> list[Sighting]:
    """A kingdom's undelivered sightings. Of several of one army, the worst hurt comes last."""
    seen = (s for one in encounters if one.kingdom == kingdom for s in one.sightings)
    dated = (replace(sighting, turn=turn, fought=turn) for sighting in seen)
    return sorted(dated, key=lambda sighting: -(sighting.hp or 0))


class Exploration(Aggregate, frozen=True):
    """When a kingdom last explored a hex. Named like `Aldor:0203`."""

    kind = "exploration"
    noun = N_("exploration by")
    passing = ("turn",)
    known_to = owned_by("kingdom")
    named_after = "kingdom"
    holds_names = (("kingdom", "kingdom"),)

    kingdom: str
    hex: str
    turn: int

    @classmethod
    def title(cls, name: str, entered: Callable[[str], str]) -> str:
        return super().title(name.replace(":", ", "), entered)
