"""The player's copy: one file with what a kingdom knows, and nothing else."""

import base64
import hashlib

from markupsafe import Markup

from kronika.rulesets.realm.armies.queries import ListArmies
from kronika_cli.session import Session
from kronika_projections.maps.scene import ShowMap
from kronika_projections.views.realm.fog import sighting_table
from kronika_web.markup import asset, told
from kronika_web.request_context import Visit
from kronika_web.routes.realm import atlas_of

_REPORTS = 5


def handout_of(session: Session, kingdom: str, at: str | None = None) -> str:
    """Every read goes through the kingdom's eyes. It holds no clock time or operation's number."""
    visit = Visit(session, "handout", {"as": kingdom, "at": at or ""})
    world, armies = visit.world, visit.ask(ListArmies())
    name = world.viewer or kingdom
    turns = [turn for turn in visit.ended_turns if turn < world.turn][-_REPORTS:]
    style, script = asset("table.css"), asset("map.js")
    return visit.render(
        "handout",
        name=name,
        atlas=atlas_of(visit.ask(ShowMap())),
        sheet=visit.read("kingdom", "show", name, titled=False),
        armies={a.name: visit.read("army", "show", a.name, titled=False) for a in armies.armies},
        sightings=told([sighting_table(armies.sightings)]) if armies.sightings else "",
        reports={turn: visit.read("report", str(turn), titled=False) for turn in turns[::-1]},
        orders=visit.read("orders", "template", name),
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; img-src data:; style-src {_hash(style)}; "
        f"script-src {_hash(script)}",
    )


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
