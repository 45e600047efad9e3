"""The map over time. Whatever several maps have in common is drawn once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from kronika_projections.chronicle.annals import Reading
from kronika_projections.maps.panels import Panels
from kronika_projections.maps.scene import Scene, ShowMap
from kronika_projections.maps.symbols import LOOK, PAPER, number, tag
from kronika_projections.statistics.charts import spread

MOST_MAPS = 30
# A browser holds every map at once, so a large world gets fewer.
_MOST_HEXES = 15_000
_VIGNETTE = 105


def scenes_of(reading: Reading, turns: Sequence[int], colours: Mapping[str, str]) -> list[Scene]:
    """The map as each turn left it, or as some did. One that repeats the last is left out."""

    def scene_of(turn: int) -> Scene:
        scene = ShowMap().answer(reading.world(turn))
        return replace(
            scene,
            turn=turn,
            marches=tuple(march for march in scene.marches if not march.planned),
            colours={name: colours.get(name, own) for name, own in scene.colours.items()},
        )

    size = len(scene_of(turns[-1]).hexes) if turns else 0
    scenes: list[Scene] = []
    for turn in spread(turns, max(2, min(MOST_MAPS, _MOST_HEXES // size))) if size else ():
        scene = scene_of(turn)
        if scene.hexes and not (scenes and replace(scenes[-1], turn=turn) == scene):
            scenes.append(scene)
    return scenes


class Plates:
    """The scenes as SVG. `definitions` goes into the page once, and the pictures refer to it."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        self._scenes = {scene.turn: scene for scene in scenes}
        self._panels = {scene.turn: Panels(scene) for scene in scenes}
        corners = [corner for panels in self._panels.values() for corner in panels.extent()]
        xs, ys = zip(*corners or [(0, 0)], strict=True)
        self._box = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    def definitions(self) -> str:
        if not self._scenes:
            return ""
        shared = []
        uses: dict[int, list[str]] = defaultdict(list)
        for count, (turns, markup) in enumerate(self._pieces()):
            shared.append(tag("g", markup, id=f"piece-{count}"))
            for turn in turns:
                uses[turn].append(tag("use", href=f"#piece-{count}"))
        whole = (tag("g", *pieces, id=f"plate-{turn}") for turn, pieces in uses.items())
        hidden = {"class": "definitions", "aria-hidden": "true"}
        return tag("svg", tag("defs", *shared, *whole), **hidden)

    def _pieces(self) -> Iterator[tuple[tuple[int, ...], str]]:
        """From the ground up: markup, with the turns whose maps hold it."""
        for stratum in zip(*(panels.strata() for panels in self._panels.values()), strict=True):
            seen: dict[str, dict[int, None]] = defaultdict(dict)
            for turn, pieces in zip(self._panels, stratum, strict=True):
                for piece in filter(None, pieces):
                    seen[piece][turn] = None
            together: dict[tuple[int, ...], list[str]] = defaultdict(list)
            for piece, turns in seen.items():
                together[tuple(turns)].append(piece)
            yield from ((turns, "".join(pieces)) for turns, pieces in together.items())

    def whole(self, turn: int) -> str:
        return self._picture(turn, self._box, "plate")

    def around(self, turn: int, hex: str) -> str:
        """Nothing if there is no map of that turn, or the hex is not on it."""
        if turn not in self._panels or (point := self._panels[turn].point_of(hex)) is None:
            return ""
        x, y = point
        box = x - _VIGNETTE, y - _VIGNETTE, 2 * _VIGNETTE, 2 * _VIGNETTE
        return self._picture(turn, box, "vignette")

    def _picture(self, turn: int, box: tuple[float, float, float, float], kind: str) -> str:
        x, y, width, height = box
        return tag(
            "svg",
            tag("rect", x=x, y=y, width=width, height=height, fill=PAPER),
            tag("use", href=f"#plate-{turn}"),
            viewBox=" ".join(map(number, box)),
            aria_label=self._scenes[turn].title(),
            **LOOK,
            **{"class": kind},
        )
