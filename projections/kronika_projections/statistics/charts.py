"""Charts of the kingdoms' fortunes and of luck, as SVG, for the page and the chronicle."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from statistics import NormalDist
from typing import TYPE_CHECKING, NamedTuple

from kronika.core import Value, World
from kronika.core.i18n import N_, _
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.land.rules import kingdom_colours
from kronika_projections.document import Block, Heading, Line, Table, decimal
from kronika_projections.statistics.display_luck import left_out, show_luck, tell_dice, tell_throws
from kronika_projections.statistics.luck import UNUSUAL, Luck
from kronika_projections.statistics.plots import (
    NEUTRAL,
    Bar,
    Curve,
    TurnsAddress,
    bar_plot,
    line_plot,
)
from kronika_projections.statistics.queries import EVERY_TURN, Turns

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History


_REACH = 3.5  # of the luck scale, in standard deviations
ROLLERS = 12  # of each kind of dice
_ROWS = 25
_FORTUNES = {
    "treasury": N_("Treasuries, in BP"),
    "hp": N_("Armies' strength, in HP"),
    "hexes": N_("Land, in hexes"),
}


class Chart(NamedTuple):
    title: str
    svg: str
    figures: Sequence[Block]  # the same in words and numbers


class Fortune(Value, frozen=True):
    """A kingdom as one turn left it."""

    kingdom: str
    turn: int
    treasury: int
    hp: int  # of its armies in service
    hexes: int


def fortunes(history: "History", turns: Turns = EVERY_TURN) -> tuple[Fortune, ...]:
    query = f"""
        SELECT kingdom, turn, treasury, hp, coalesce(hexes, 0) FROM kingdom_turns
        WHERE turn BETWEEN {turns.first:d} AND {turns.last:d} ORDER BY kingdom, turn"""
    return tuple(Fortune(*row) for row in history.rows(query))


def map_colours(world: World) -> dict[str, str]:
    """Each kingdom's colour, as on the map."""
    return kingdom_colours(world, kingdom_names(world))


def fortune_charts(
    fortunes: Sequence[Fortune], colours: Mapping[str, str], address: TurnsAddress | None = None
) -> Iterator[Chart]:
    """One for each figure that was ever more than nothing, once there are two turns to compare."""
    turns = sorted({one.turn for one in fortunes})
    for figure, title in _FORTUNES.items():
        points: dict[str, dict[int, int]] = defaultdict(dict)
        for one in fortunes:
            points[one.kingdom][one.turn] = getattr(one, figure)
        if len(turns) > 1 and any(getattr(one, figure) for one in fortunes):
            rows = [[n, *(own.get(n) for own in points.values())] for n in spread(turns, _ROWS)]
            curves = [Curve(name, colours.get(name, NEUTRAL), own) for name, own in points.items()]
            svg = line_plot(_(title), curves, address)
            yield Chart(_(title), svg, [Table([_("Turn"), *points], rows)])


def spread(turns: Sequence[int], most: int) -> list[int]:
    """At most so many, evenly spaced, with the first and the last."""
    if len(turns) <= most:
        return list(turns)
    return [turns[round(step * (len(turns) - 1) / (most - 1))] for step in range(most)]


def luck_charts(luck: Iterable[Luck], colours: Mapping[str, str]) -> Iterator[Chart]:
    """One for each kind of dice, with its first few rollers. `colours` are by roller.

    Loose rolls are left out, since nobody knows whether high is good in them.
    """
    for kind, group in groupby(luck, lambda one: one.kind):
        if kind != "loose":
            every = list(group)
            rollers = list(dict.fromkeys(one.roller for one in every))
            lines = [one for one in every if one.roller in rollers[:ROLLERS]]
            heading, *table = show_luck(lines)
            title = heading.text if isinstance(heading, Heading) else ""
            figures = [block for block in table if block != Line()]
            figures += left_out(kind, len(rollers[:ROLLERS]), len(rollers))
            yield Chart(title, _bar_chart(lines, colours), figures)


def _bar_chart(luck: Sequence[Luck], colours: Mapping[str, str]) -> str:
    """Each line's bar is as long as its result is rare."""
    edge = _rarity(UNUSUAL)
    marks = {-edge: _("bad luck"), 0: _("as expected"), edge: _("good luck")}
    lines = Counter(one.roller for one in luck)
    bars = [_bar(one, colours.get(one.roller, NEUTRAL), lines[one.roller] > 1) for one in luck]
    return bar_plot(_("Luck"), bars, _REACH, marks)


def _bar(one: Luck, colour: str, has_others: bool) -> Bar:
    remark = _(
        "{roller}: {actual}, against {expected} expected",
        roller=one.roller,
        actual=one.actual,
        expected=decimal(one.expected),
    )
    length = math.copysign(_rarity(one.chance), one.actual - one.expected)
    dice = tell_throws(one) if has_others else tell_dice(one)
    return Bar(f"{one.roller}, {dice}", colour, length, remark)


def _rarity(chance: float) -> float:
    """In standard deviations. A tail that holds half of all results is no luck at all."""
    return min(-NormalDist().inv_cdf(min(max(chance, 1e-9), 0.5)), _REACH)
