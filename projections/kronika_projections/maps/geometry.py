"""Where things lie in the picture."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from kronika.rulesets.realm.land.labels import Layout, Position, around, centre
from kronika_projections.maps.symbols import Point, pair

SIDE = 44.0


@lru_cache(maxsize=1 << 14)
def point_of(place: Position, layout: Layout) -> Point:
    x, y = centre(place, layout)
    return x * SIDE, y * SIDE


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polar(origin: Point, angle: float, radius: float) -> Point:
    return origin[0] + radius * math.cos(angle), origin[1] + radius * math.sin(angle)


def bearing(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def outline(layout: Layout, side: float = SIDE) -> str:
    """A hex around the origin."""
    first = 0 if layout.endswith("columns") else math.pi / 6
    return (
        "M" + "L".join(pair(polar((0, 0), first + n * math.pi / 3, side)) for n in range(6)) + "z"
    )


def frontier(region: Collection[Position], layout: Layout, inset: float = 0) -> str:
    """The path around a region, `inset` inside it, so that neighbours' borders both show."""
    return "".join(f"M{start}L{end}" for start, end in _sides(region, layout, inset))


def borderland(region: Collection[Position], layout: Layout, outer: float, inner: float) -> str:
    """The strip between two such paths."""
    strips = zip(_sides(region, layout, outer), _sides(region, layout, inner), strict=True)
    return "".join(f"M{a}L{b}L{d}L{c}z" for (a, b), (c, d) in strips)


def _sides(region: Collection[Position], layout: Layout, inset: float) -> Iterator[list[str]]:
    for place in sorted(region):
        foreign = tuple(near not in region for near in around(place, layout))
        yield from _outer_sides(place, foreign, layout, inset)


@lru_cache(maxsize=1 << 13)
def _outer_sides(
    place: Position, foreign: Sequence[bool], layout: Layout, inset: float
) -> list[list[str]]:
    middle, sides = point_of(place, layout), []
    bearings = (bearing(middle, point_of(near, layout)) for near in around(place, layout))
    outward = dict(
        zip((round(angle / (math.pi / 6)) % 12 for angle in bearings), foreign, strict=True)
    )
    for hour in (hour for hour, is_foreign in outward.items() if is_foreign):
        ends = []
        for turn in (-1, 1):
            corner = polar(middle, (hour + turn) * math.pi / 6, SIDE)
            # The border either turns around this hex, or goes on into the next of the region.
            inward = hour + 6 + (turn if outward[(hour + 2 * turn) % 12] else -turn)
            ends.append(pair(polar(corner, inward * math.pi / 6, inset / math.cos(math.pi / 6))))
        sides.append(ends)
    return sides


def road_links(ranks: dict[Position, int], layout: Layout) -> Iterator[tuple[Position, Position]]:
    """Which hexes with roads to join. Of three that all touch, the weakest link is left out."""
    links = [
        (place, near)
        for place in ranks
        for near in around(place, layout)
        if near in ranks and place < near
    ]
    joined: dict[Position, set[Position]] = {place: set() for place in ranks}
    for first, second in sorted(
        links, key=lambda link: (-math.prod(map(ranks.__getitem__, link)), link)
    ):
        if not joined[first] & joined[second]:
            joined[first].add(second)
            joined[second].add(first)
            yield first, second


def smooth(points: Sequence[Point]) -> str:
    """A line through the points, with its corners rounded."""
    path = f"M{pair(points[0])}"
    for (before, corner), after in zip(pairwise(points), points[2:], strict=False):
        path += f"L{pair(between(before, corner))}Q{pair(corner)} {pair(between(corner, after))}"
    return f"{path}L{pair(points[-1])}"
