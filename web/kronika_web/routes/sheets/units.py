"""Unit types: everyone's, and a kingdom's own designs with its player's requests."""

from kronika.core.names import fold
from kronika.rulesets.realm.armies.queries import ListUnitTypes, UnitList
from kronika.rulesets.realm.designs.state import DesignRequests
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_web.request_context import RequestContext
from kronika_web.routes.sheets.choices import Choice
from kronika_web.routes.sheets.frame import draw
from kronika_web.routes.sheets.settlements import work_name
from kronika_web.routes.sheets.troops import troop_choices


def units(ctx: RequestContext) -> str:
    """With `name`, it is a part of that kingdom's sheet."""
    world, everyone = ctx.world, ctx.world.every(Kingdom)
    owner = world.get(Kingdom, ctx.query["name"]) if "name" in ctx.query else None
    found = ctx.ask(ListUnitTypes()).units
    shown = (one for one in found if not (owner and one.secret) or owner.name in one.kingdoms)
    needs = (Choice(id, work_name(id), takes="number") for id in world.rule(BUILDINGS))
    return draw(
        ctx,
        "units",
        kingdom=owner,
        kingdoms=[one.name for one in everyone],
        units=UnitList(tuple(shown)),
        requests=[
            (one.name, request)
            for one in ([owner] if owner else everyone)
            for request in world.get(DesignRequests, one.name).requests
        ],
        troops=troop_choices(world),
        buildings=sorted(needs, key=lambda one: fold(one.name)),
    )
