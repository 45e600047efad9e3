"""How far each roller's dice ran from the expected."""

from collections.abc import Mapping, Sequence
from math import copysign
from statistics import NormalDist

from kronika.core.text import _
from kronika_projections.charts.plotting import NEUTRAL, Bar, bar_chart
from kronika_projections.figures import decimal
from kronika_projections.statistics.display_luck import tell_dice
from kronika_projections.statistics.luck import UNUSUAL, Luck

_REACH = 3.5


def luck_chart(luck: Sequence[Luck], colours: Mapping[str, str]) -> str:
    """A bar for each line, as long as its result is rare. `colours` are by roller.

    Loose rolls are left out, since nobody knows whether high is good in them.
    """
    bars = [_bar(one, colours.get(one.roller, NEUTRAL)) for one in luck if one.kind != "loose"]
    edge = _rarity(UNUSUAL)
    marks = {-_REACH: " ", -edge: _("bad luck"), 0: _("as expected"), edge: _("good luck")}
    return bar_chart(_("Luck"), bars, marks | {_REACH: " "}) if bars else ""


def _bar(one: Luck, colour: str) -> Bar:
    remark = _(
        "{roller}: {actual}, against {expected} expected",
        roller=one.roller,
        actual=one.actual,
        expected=decimal(one.expected),
    )
    length = copysign(_rarity(one.chance), one.actual - one.expected)
    return Bar(f"{one.roller}, {tell_dice(one)}", colour, length, remark)


def _rarity(chance: float) -> float:
    """In standard deviations. A tail that holds half of all results is no luck at all."""
    return min(-NormalDist().inv_cdf(min(max(chance, 1e-9), 0.5)), _REACH)
