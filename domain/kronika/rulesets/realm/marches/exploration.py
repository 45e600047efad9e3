"""The exploration edict: one hex in detail, and the terrain around it."""

from collections.abc import Callable

from kronika.core import Aggregate, Command, Event, Value, World, owned_by
from kronika.core.i18n import N_
from kronika.rulesets.realm.fog.charts import chart
from kronika.rulesets.realm.fog.state import Depth
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import Hex, features, hex_at, hexes_around


class Exploration(Aggregate, frozen=True):
    """When a kingdom last explored a hex. Named by `exploration_name`."""

    kind = "exploration"
    noun = N_("exploration by")
    known_to = owned_by("kingdom")

    kingdom: str
    hex: str
    turn: int

    @classmethod
    def title(cls, name: str, entered: Callable[[str], str]) -> str:
        return super().title(name.replace(":", ", "), entered)


def exploration_name(kingdom: str, hex: str) -> str:
    return f"{kingdom}:{hex}"


class HexExplored(Event[Exploration], frozen=True):
    """What the explorers found, as it stood then."""

    topic = "march.explored.1"
    aggregate = Exploration
    known_to = owned_by("kingdom")

    kingdom: str
    hex: str
    turn: int
    terrain: str
    features: tuple[str, ...]  # road, highway, waterfront and improvements
    place: str
    owner: str | None
    settlement: str | None
    neighbours: tuple[tuple[str, str], ...]  # (label, terrain)

    def subject(self) -> str:
        return exploration_name(self.kingdom, self.hex)

    def begin(self) -> Exploration:
        return Exploration(self.subject(), self.kingdom, self.hex, self.turn)

    def evolve(self, state: Exploration, /) -> Exploration:
        return self.begin()


class Explored(Value, frozen=True):
    hex: str
    terrain: str
    neighbours: dict[str, str]  # terrain by label


class ExploreHex(Command[Explored], frozen=True):
    """Reveal a hex to a kingdom in detail, and the terrain of its neighbours."""

    topic = "map.explore.1"

    kingdom: str
    hex: str

    def decide(self, world: World) -> Explored:
        kingdom, hex = world.get(Kingdom, self.kingdom), hex_at(world, self.hex)
        nearby = hexes_around(world, hex.name)
        around = {near.name: near.terrain for near in nearby}
        world.emit(
            HexExplored(
                kingdom.name,
                hex.name,
                world.turn,
                hex.terrain,
                features(hex),
                hex.place,
                hex.owner,
                hex.settlement,
                tuple(around.items()),
            )
        )
        glances: list[tuple[Hex, Depth]] = [(near, "terrain") for near in nearby]
        chart(world, kingdom.name, [(hex, "detail"), *glances], "exploration")
        return Explored(hex.name, hex.terrain, around)
