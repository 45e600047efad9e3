"""The chronicle's charts, for the statistics page."""

from itertools import groupby

from markupsafe import Markup

from kronika.core.text import _
from kronika_cli.turn_ranges import turn_range
from kronika_projections.document import Heading
from kronika_web.visit import Visit

_ROLLERS = 12


def charts_of(visit: Visit, topic: str) -> list[tuple[str, Markup]]:
    """Each with its title, for a second word of `stats`."""
    if topic not in ("kingdoms", "luck"):
        return []
    from kronika_projections import stats
    from kronika_projections.charts import kingdoms
    from kronika_projections.charts.luck import luck_chart
    from kronika_projections.statistics.display_luck import show_luck
    from kronika_projections.warehouse.history import History

    turns, colours = turn_range(visit.query.get("turns", "")), kingdoms.map_colours(visit.world)
    drawn = []
    with History(visit.campaign, at=visit.at, as_kingdom=visit.viewer) as history:
        if topic == "kingdoms":
            fortunes = kingdoms.fortunes(history, turns)
            drawn = [
                (_("Treasuries, in BP"), kingdoms.treasury_chart(fortunes, colours)),
                (_("Armies' strength, in HP"), kingdoms.strength_chart(fortunes, colours)),
                (_("Land, in hexes"), kingdoms.land_chart(fortunes, colours)),
            ]
        else:
            for _kind, group in groupby(stats.luck(history, turns), lambda one: one.kind):
                lines = list(group)[:_ROLLERS]
                title = next((b.text for b in show_luck(lines) if isinstance(b, Heading)), "")
                drawn.append((title, luck_chart(lines, colours)))
    return [(title, Markup(svg)) for title, svg in drawn if svg]
