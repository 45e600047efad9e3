"""A planned march, for people."""

from collections.abc import Iterator

from kronika.core.i18n import _, ngettext
from kronika.rulesets.realm.land.routes import halves, points_text
from kronika.rulesets.realm.marches.commands import MarchPlan
from kronika_projections.document import Block, Line
from kronika_projections.maps.captions import tell_path
from kronika_projections.views.presenters import shows


@shows(MarchPlan)
def _plan(plan: MarchPlan) -> Iterator[Block]:
    if len(plan.path) == 1:
        return
    cost = points_text(halves(plan.cost))
    yield Line(_("{path}: cost {cost}.", path=tell_path(plan.path), cost=cost), indent=1)
    if plan.arrives and len(plan.stops) > 1:
        turns = ngettext(
            "It takes {n} turn, ending in: {stops}.",
            "It takes {n} turns, ending in: {stops}.",
            len(plan.stops),
            stops=", ".join(plan.stops),
        )
        yield Line(turns, indent=1)
