"""All that a picture of the map shows, as plain data. Every renderer starts from it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from kronika.core import Query, Value, World
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika.rulesets.realm.armies.state import Army, Status
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.fog.state import recent_sightings
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import Layout, expand_labels
from kronika.rulesets.realm.land.passages import Passage
from kronika.rulesets.realm.land.queries import ListHexes, MapHexes
from kronika.rulesets.realm.land.rules import TERRAIN, kingdom_colours
from kronika.rulesets.realm.land.state import Hex, built_on, hex_at


class SceneHex(Value, frozen=True):
    hex: str
    terrain: str
    features: tuple[str, ...] = ()  # road or highway, waterfront, improvements
    place: str = ""
    owner: str | None = None
    settlement: str | None = None
    layer: str = ""  # empty for the surface
    passages: tuple[Passage, ...] = ()


class SceneTerrain(Value, frozen=True):
    water: bool = False
    colour: str = ""  # empty for the renderer's own


class SceneArmy(Value, frozen=True):
    army: str
    kingdom: str | None
    hex: str
    status: Status = "ready"
    seen: int | None = None  # the turn of the last sighting, if it may have moved since


class SceneMarch(Value, frozen=True):
    army: str
    kingdom: str | None
    path: tuple[str, ...]
    planned: bool


class Scene(Value, frozen=True):
    turn: int
    viewer: str | None
    layout: Layout
    hexes: tuple[SceneHex, ...]  # lowest label first; any other is drawn blank
    terrain: dict[str, SceneTerrain]
    colours: dict[str, str]  # of the kingdoms that appear
    armies: tuple[SceneArmy, ...]  # numbered from 1 in this order
    marches: tuple[SceneMarch, ...]

    def layers(self) -> list[str]:
        """The surface first."""
        return sorted({hex.layer for hex in self.hexes}, key=fold)

    def title(self) -> str:
        if self.viewer is None:
            return _("The map in turn {turn}", turn=self.turn)
        return _("{kingdom}: the known world in turn {turn}", kingdom=self.viewer, turn=self.turn)


class ShowMap(Query[Scene], frozen=True):
    """The map, or the given labels and ranges of it, with last turn's marches and those to come."""

    area: tuple[str, ...] = ()
    layer: str | None = None

    def answer(self, world: World) -> Scene:
        if len(named := expand_labels(self.area)) == 1:
            hex_at(world, named[0])
        found = ListHexes(self.area, self.layer).answer(world)
        labels = {hex.name for hex in found.hexes}
        in_service = _in_service(world)
        armies = sorted(
            (army for army in _armies(world, in_service) if army.hex in labels),
            key=lambda army: (army.kingdom is None, army.kingdom or ""),
        )
        marches = [march for army in in_service for march in _marches(world, army, labels, found)]
        ways: dict[str, tuple[Passage, ...]] = defaultdict(tuple)
        for passage in found.passages:
            for end in passage.ends:
                ways[end] += (passage,)
        shown = {hex.owner for hex in found.hexes} | {army.kingdom for army in armies}
        shown |= {march.kingdom for march in marches}
        colours = kingdom_colours(world, [*kingdom_names(world), *filter(None, shown)])
        return Scene(
            world.turn,
            world.viewer,
            found.layout,
            tuple(
                SceneHex(
                    h.name,
                    h.terrain,
                    (*built_on(h), *h.features),
                    h.place,
                    h.owner,
                    h.settlement,
                    found.layers.get(h.name, ""),
                    ways[h.name],
                )
                for h in found.hexes
            ),
            _terrain(world, found.hexes),
            {name: colour for name, colour in colours.items() if name in shown},
            tuple(armies),
            tuple(marches),
        )


def _in_service(world: World) -> list[Army]:
    """By their first names. A kingdom lists its own, so nobody else's need be looked at."""
    if not world.viewer:
        return [army for army in world.in_play(Army) if not army.gone]
    own = (world.get(Army, one.army) for one in world.get(Kingdom, world.viewer).armies)
    return sorted(own, key=lambda army: world.home(Army.stream(army.name)))


def _armies(world: World, in_service: Sequence[Army]) -> Iterator[SceneArmy]:
    for army in in_service:
        if army.hex is not None:
            yield SceneArmy(army.name, army.kingdom, army.hex, army.status)
    for seen in recent_sightings(world):
        if seen.hex is not None and not seen.destroyed:
            yield SceneArmy(seen.army, seen.kingdom, seen.hex, seen=seen.turn)


def _terrain(world: World, hexes: Sequence[Hex]) -> dict[str, SceneTerrain]:
    """In the table's order, then any that the table has lost."""
    used = {hex.terrain for hex in hexes}
    listed = {
        id: SceneTerrain(row.water, "#" + row.colour.removeprefix("#") if row.colour else "")
        for id, row in world.rule(TERRAIN).items()
        if id in used
    }
    return listed | {id: SceneTerrain() for id in sorted(used - listed.keys())}


def _marches(world: World, army: Army, labels: set[str], found: MapHexes) -> Iterator[SceneMarch]:
    """A kingdom is shown only its own marches, and only over the hexes in the picture."""
    if army.hex is None or world.viewer not in (None, army.kingdom):
        return
    done = army.trail if army.trail_turn == world.turn - 1 else ()
    # A kingdom is not told the route ahead, only the waypoints that it gave.
    way = [hex for hex, _cost in army.route] or army.waypoints
    way = [hex for hex in army.duty.hexes if hex != army.hex] if army.duty else way
    ahead = (army.hex, *way) if way else ()
    for path, planned in ((done, False), (ahead, True)):
        for leg in _legs(path, found):
            for visible, stretch in groupby(leg, key=labels.__contains__):
                if visible and len(hexes := tuple(stretch)) > 1:
                    yield SceneMarch(army.name, army.kingdom, hexes, planned)


def _legs(path: Sequence[str], found: MapHexes) -> list[list[str]]:
    """No arrow is drawn through a passage, or from one layer to another."""
    legs = [list(path[:1])]
    for here, there in pairwise(path):
        linked = any({here, there} == set(one.ends) for one in found.passages)
        if linked or found.layers.get(here) != found.layers.get(there):
            legs.append([])
        legs[-1].append(there)
    return legs
