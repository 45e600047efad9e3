"""The player's copy: one file with what a kingdom knows, and nothing else."""

from markupsafe import Markup

from kronika.rulesets.realm.armies.queries import ListArmies
from kronika.rulesets.realm.kingdoms.queries import ShowKingdom
from kronika_projections.maps.scene import ShowMap
from kronika_projections.rendering.html import policy_hash
from kronika_projections.reports.turn import turn_report
from kronika_projections.views.realm.fog import sighting_table
from kronika_web.markup import asset, document_html, sheet_html
from kronika_web.request_context import RequestContext
from kronika_web.routes.realm import atlas_of
from kronika_web.routes.views import VIEWS

_REPORTS = 5


def handout_of(ctx: RequestContext) -> str:
    """Every read goes through the kingdom's eyes. It holds no clock time or operation's number."""
    world, armies = ctx.world, ctx.ask(ListArmies())
    name = world.viewer or ctx.text("as")
    turns = [turn for turn in ctx.ended_turns if turn < world.turn][-_REPORTS:]
    style, script = asset("table.css"), asset("map.js")
    return ctx.render(
        "handout",
        name=name,
        atlas=atlas_of(ctx.ask(ShowMap())),
        sheet=sheet_html(ctx.ask(ShowKingdom(name))),
        armies={army.name: sheet_html(army) for army in armies.armies},
        sightings=document_html([sighting_table(armies.sightings)]) if armies.sightings else "",
        reports={n: sheet_html(turn_report(ctx.campaign, n, **ctx.viewpoint)) for n in turns[::-1]},
        orders=document_html(VIEWS["blank-orders"](ctx, name)),
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; img-src data:; style-src {policy_hash(style)}; "
        f"script-src {policy_hash(script)}",
    )
