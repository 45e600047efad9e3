"""The kingdoms' fortunes, turn by turn. With nothing to draw, a chart is an empty string."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from kronika.core.model import Value
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.fog.view import kingdom_names
from kronika.realm.land.colours import kingdom_colours
from kronika_projections.charts.plotting import NEUTRAL, Curve, line_chart
from kronika_projections.statistics.counting import EVERY_TURN, Turns

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History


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


def treasury_chart(fortunes: Sequence[Fortune], colours: Mapping[str, str]) -> str:
    return _chart(_("Treasuries, in BP"), fortunes, colours, lambda one: one.treasury)


def strength_chart(fortunes: Sequence[Fortune], colours: Mapping[str, str]) -> str:
    return _chart(_("Armies' strength, in HP"), fortunes, colours, lambda one: one.hp)


def land_chart(fortunes: Sequence[Fortune], colours: Mapping[str, str]) -> str:
    return _chart(_("Land, in hexes"), fortunes, colours, lambda one: one.hexes)


def _chart(
    title: str,
    fortunes: Sequence[Fortune],
    colours: Mapping[str, str],
    figure: Callable[[Fortune], int],
) -> str:
    if len({one.turn for one in fortunes}) < 2 or not any(map(figure, fortunes)):
        return ""
    points: dict[str, list[tuple[int, int]]] = {}
    for one in fortunes:
        points.setdefault(one.kingdom, []).append((one.turn, figure(one)))
    curves = [Curve(name, colours.get(name, NEUTRAL), line) for name, line in points.items()]
    return line_chart(title, curves, _("Turn"))
