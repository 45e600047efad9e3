"""A map as its file gives it, before its words are understood."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from kronika.core import FileProblem
from kronika.rulesets.realm.land.commands import MapRemark, RemarkKind
from kronika.rulesets.realm.land.labels import MAX_COORDINATE, MAX_HEXES_AT_ONCE, Layout, Position


class Cell(NamedTuple):
    place: Position
    line: int
    words: tuple[str, ...]
    name: str = ""


@dataclass
class Draft:
    layout: Layout | None  # None where the format does not say
    cells: list[Cell] = field(default_factory=list)
    # Lines drawn over the hexes, such as roads and rivers: each hex crossed, with the line's kind.
    lines: list[Cell] = field(default_factory=list)
    marks: list[Cell] = field(default_factory=list)  # words that may name features, such as ruins
    features: dict[Position, list[str]] = field(default_factory=dict)  # as `map export` wrote them
    # What the file itself calls a word, such as the class of a numbered tile.
    captions: dict[str, str] = field(default_factory=dict)
    layered: bool = False  # a hex's words are layers, and the topmost terrain hides the others
    decorated: bool = False  # its words include colours and icons, which need no meaning
    map_layers: dict[Position, str] = field(default_factory=dict)  # such as the underground
    passages: list[tuple[Position, Position, bool]] = field(default_factory=list)  # and if hidden
    remarks: list[MapRemark] = field(default_factory=list)

    def remark(self, kind: RemarkKind, about: Iterable[object]) -> None:
        """Note something, unless there is nothing to note."""
        if subjects := tuple(dict.fromkeys(map(str, about))):
            self.remarks.append(MapRemark(kind, subjects))


def too_large(name: str) -> FileProblem:
    return FileProblem.of("large-map", path=name, hexes=MAX_HEXES_AT_ONCE, most=MAX_COORDINATE)
