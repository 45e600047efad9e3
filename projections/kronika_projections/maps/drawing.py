"""The map itself in SVG, from the ground up."""

import math
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from kronika.core.i18n import _
from kronika.rulesets.realm.land.features import RIVER
from kronika.rulesets.realm.land.labels import Position, around, has_label, label_at, position
from kronika.rulesets.realm.land.state import improvement_name
from kronika_projections.maps import geometry, symbols
from kronika_projections.maps.captions import tell_army, tell_hex
from kronika_projections.maps.scene import Scene, SceneArmy, SceneHex
from kronika_projections.maps.symbols import INK, PAPER, Point, escaped, pair, placed, tag, text

_LABEL_INK = "#4d473a"
WAYS = ("road", "highway")
LINES = (*WAYS, RIVER)  # drawn across hexes, and not as a badge
_FEATURE_SPOTS = ((-27, 0), (27, 0), (-21, -15), (21, -15), (-22, 15), (22, 15))


def march_arrow(points: Sequence[Point], colour: str, *, planned: bool) -> str:
    tip, angle = points[-1], geometry.bearing(points[-2], points[-1])
    barbs = (geometry.polar(tip, angle + math.pi + spread, 12) for spread in (-0.45, 0.45))
    head = f"M{pair(tip)}L{'L'.join(map(pair, barbs))}z"
    line = geometry.smooth([*points[:-1], geometry.polar(tip, angle + math.pi, 10)])
    shaft = {"d": line, "fill": "none", "stroke_dasharray": "5 7" if planned else None}
    return (
        tag("path", **shaft, stroke="#ffffff", stroke_width=5.5)
        + tag("path", d=head, fill=colour, stroke="#ffffff", stroke_width=1.2)
        + tag("path", **shaft, stroke=colour, stroke_width=3)
    )


class Drawing:
    """The hexes of one of the map's named layers, with all that is on them."""

    def __init__(self, scene: Scene, layer: str, room: Sequence[Position] = ()) -> None:
        """`room` is drawn as blank hexes, for a map that is to grow."""
        self._scene = scene
        self._layout = scene.layout
        self._hexes = {position(hex.hex): hex for hex in scene.hexes if hex.layer == layer}
        self._outline = geometry.outline(scene.layout)
        self._grounds = {id: symbols.terrain_colour(id, row) for id, row in scene.terrain.items()}
        # A kingdom's view fades into blank hexes, whether or not the map goes on there.
        fringe = {near for place in self._hexes for near in around(place, scene.layout)}
        self._blanks = (
            sorted(filter(has_label, fringe - self._hexes.keys())) if scene.viewer else room
        )

    def extent(self) -> tuple[Point, Point]:
        points = [self._point(place) for place in (*self._hexes, *self._blanks)] or [(0, 0)]
        (xs, ys), reach = zip(*points, strict=True), geometry.SIDE
        return (min(xs) - reach, min(ys) - reach), (max(xs) + reach, max(ys) + reach)

    def drawn(self) -> Iterator[str]:
        yield from self._ground()
        yield from self._borders()
        yield from self._rivers()
        yield from self._roads()
        # What lies above the ground lets a pointer through to its hex.
        above = (*self._marches(), *self._marks(), *self._passages(), *self._names())
        yield tag("g", *above, pointer_events="none")
        yield from self._armies()

    def strata(self) -> list[list[str]]:
        """The same picture from the ground up. Within a stratum, pieces may come in any order."""
        return [
            list(self._ground()),
            list(self._borders()),
            ["".join((*self._rivers(), *self._roads()))],
            ["".join(self._marches())],
            [*self._marks(), *self._passages()],
            list(self._names()),
            ["".join(self._armies())],
        ]

    def _point(self, place: Position) -> Point:
        return geometry.point_of(place, self._layout)

    def _colour(self, kingdom: str | None) -> str:
        return self._scene.colours.get(kingdom or "", symbols.NO_KINGDOM)

    def _ground(self) -> Iterator[str]:
        blank = tag("path", d=self._outline, fill="#efe7d2", stroke="#ddd2b6")
        for place in self._blanks:
            # With its label, a player can name it in an order to explore.
            label = text(label_at(*place), (0, 4), 10.5, text_anchor="middle", fill="#a2967a")
            yield placed(self._point(place), blank, label, data_blank=label_at(*place))
        tiles = {
            id: tag("path", d=self._outline, fill=colour, stroke=INK, stroke_opacity="0.18")
            for id, colour in self._grounds.items()
        }
        named = cache(improvement_name)
        for place, hex in self._hexes.items():
            symbol = "" if hex.settlement else symbols.terrain_symbol(hex.terrain)
            yield _tile(
                self._point(place), hex.hex, tell_hex(hex, named), tiles[hex.terrain], symbol
            )

    def _borders(self) -> Iterator[str]:
        lands: dict[str, set[Position]] = defaultdict(set)
        for place, hex in self._hexes.items():
            if hex.owner:
                lands[hex.owner].add(place)
        for kingdom, land in lands.items():
            glow, colour = geometry.borderland(land, self._layout, 1.5, 10.5), self._colour(kingdom)
            yield tag(
                "g",
                tag("path", d=glow, fill=colour, fill_opacity="0.2", stroke="none"),
                tag("path", d=geometry.frontier(land, self._layout, 1.6), stroke_width=3),
                fill="none",
                stroke=colour,
                data_kingdom=kingdom,
            )

    def _rivers(self) -> Iterator[str]:
        """A river joins the river hexes beside it, and at its end runs into open water."""
        course = {place: 1 for place, hex in self._hexes.items() if RIVER in hex.features}
        exits: dict[Position, list[Position]] = {place: [] for place in course}
        for first, second in geometry.road_links(course, self._layout):
            exits[first].append(second)
            exits[second].append(first)
        path = ""
        for place, ends in exits.items():
            beside = (near for near in around(place, self._layout) if near in self._hexes)
            waters = [at for at in beside if self._scene.terrain[self._hexes[at].terrain].water]
            mouths = [at for at in waters if at not in course][:1] * (len(ends) < 2)
            x, y = centre = self._point(place)
            edges = [geometry.between(centre, self._point(end)) for end in (*ends, *mouths)]
            edges += [(x - 14, y + 20), (x + 24, y + 12)][len(edges) :]
            bend = pair((x + 7, y + 9))
            path += "".join(f"M{pair(edges[0])}Q{bend} {pair(edge)}" for edge in edges[1:])
        if path:
            yield tag("g", symbols.river_line(path), pointer_events="none", data_feature=RIVER)

    def _roads(self) -> Iterator[str]:
        ranks = {place: rank for place, hex in self._hexes.items() if (rank := _rank(hex))}
        exits: dict[Position, list[tuple[Point, bool]]] = defaultdict(list)
        for first, second in geometry.road_links(ranks, self._layout):
            if _paved(self._hexes[first]) or _paved(self._hexes[second]):
                edge = geometry.between(self._point(first), self._point(second))
                for place in (first, second):
                    exits[place].append((edge, min(ranks[first], ranks[second]) > 1))
        paths = {False: "", True: ""}
        for place, hex in ((place, self._hexes[place]) for place in ranks):
            (x, y), ends = self._point(place), exits[place]
            highway = "highway" in hex.features
            if not ends and _paved(hex):
                ends = [((x - 24, y + 12), highway), ((x + 24, y + 4), highway)]
            if len(ends) == 2 and not hex.settlement:
                paths[highway] += f"M{pair(ends[0][0])}Q{pair((x, y))} {pair(ends[1][0])}"
                continue
            for edge, wide in ends:
                paths[wide or (highway and len(ends) == 1)] += f"M{pair(edge)}L{pair((x, y))}"
        lines = [symbols.way_lines(path, highway=wide) for wide, path in paths.items() if path]
        yield from (line[part] for part in (0, 1) for line in lines)

    def _marches(self) -> Iterator[str]:
        users: Counter[str] = Counter()
        for march in (m for m in self._scene.marches if position(m.path[0]) in self._hexes):
            # Marches over the same hexes run side by side.
            lane = max(users[hex] for hex in march.path[1:]) % 3
            users.update(march.path[1:])
            shift = (0, 7, -7)[lane]
            centres = [self._point(position(hex)) for hex in march.path]
            points = [(x + shift, y + 8 + shift) for x, y in centres]
            points[-1] = geometry.between(points[-2], points[-1], 0.97 if march.planned else 0.8)
            yield tag(
                "g",
                march_arrow(points, self._colour(march.kingdom), planned=march.planned),
                data_army=march.army,
                data_march="planned" if march.planned else "done",
            )

    def _marks(self) -> Iterator[str]:
        crossed = {hex for march in self._scene.marches for hex in march.path}
        for place, hex in self._hexes.items():
            x, y = self._point(place)
            if hex.hex in crossed or _rank(hex):
                yield _haloed(
                    hex.hex, (x, y - 24), 10.5, self._grounds[hex.terrain], fill=_LABEL_INK
                )
            else:
                yield text(hex.hex, (x, y - 24), 10.5, text_anchor="middle", fill=_LABEL_INK)
            if hex.settlement:
                yield placed((x, y - 6), symbols.town_symbol(self._colour(hex.owner)), scale=1.1)
            if not hex.features:
                continue
            built = (feature for feature in hex.features if feature not in LINES)
            spots = [s for s in _FEATURE_SPOTS if not (hex.passages and s[0] > 0 >= s[1])]
            for feature, (dx, dy) in zip(built, spots, strict=False):
                yield placed((x + dx, y + dy), symbols.feature_symbol(feature))

    def _passages(self) -> Iterator[str]:
        for place, hex in self._hexes.items():
            if hex.passages:
                x, y = self._point(place)
                mouth = symbols.passage_symbol(hidden=all(one.hidden for one in hex.passages))
                beyond = hex.passages[0].beyond(hex.hex) + "…" * (len(hex.passages) > 1)
                label = _haloed(beyond, (0, 14), 9.5, font_weight="bold")
                yield placed((x + 24, y - 14), mouth, label, data_passage=hex.hex)

    def _names(self) -> Iterator[str]:
        held = {army.hex for army in self._scene.armies}
        for place, hex in self._hexes.items():
            if name := hex.settlement or hex.place:
                x, y = self._point(place)
                lines = textwrap.wrap(name, 15, max_lines=2, placeholder="…")
                first = 37 if hex.hex in held else 19 if hex.settlement else 36 - 6 * len(lines)
                size, weight = (13.5, "bold") if hex.settlement else (11.5, None)
                style = None if hex.settlement else "italic"
                for index, line in enumerate(lines):
                    at = x, y + first + 11.5 * index
                    yield _haloed(line, at, size, font_weight=weight, font_style=style)

    def _armies(self) -> Iterator[str]:
        stacks: dict[str, list[tuple[int, SceneArmy]]] = defaultdict(list)
        for number, army in enumerate(self._scene.armies, 1):
            if position(army.hex) in self._hexes:
                stacks[army.hex].append((number, army))
        for label, stack in stacks.items():
            x, y = self._point(position(label))
            across = max(3, math.ceil(math.sqrt(len(stack))))
            scale = min(1, 3 / across)
            for index, (number, army) in enumerate(stack):
                row, column = divmod(index, across)
                width = min(across, len(stack) - row * across)
                at = x + (column - (width - 1) / 2) * 21 * scale, y + 13 - row * 23 * scale
                dated = "" if army.seen is None else _("T{turn}", turn=army.seen)
                yield placed(
                    at,
                    tag("title", escaped(tell_army(army))),
                    symbols.army_symbol(army, number, self._colour(army.kingdom)),
                    dated and _haloed(dated, (0, -13), 9.5, font_weight="bold"),
                    scale=scale,
                    data_army=army.army,
                    data_hex=label,
                )


@lru_cache(maxsize=1 << 13)
def _tile(at: Point, label: str, tip: str, ground: str, symbol: str) -> str:
    return placed(at, tag("title", escaped(tip)), ground, symbol, data_hex=label)


def _haloed(words: str, at: Point, size: float, colour: str = PAPER, **style: object) -> str:
    halo = {"stroke": colour, "stroke_width": 3, "paint_order": "stroke"}
    return text(words, at, size, text_anchor="middle", **halo, **style)


def _paved(hex: SceneHex) -> bool:
    return any(way in hex.features for way in WAYS)


def _rank(hex: SceneHex) -> int:
    """Roads lead into a settlement, as wide as they are."""
    return 3 if hex.settlement else 2 if "highway" in hex.features else int(_paved(hex))
