"""What befalls a kingdom, its checks, and the game master's notes to its player."""

from kronika.core.names import fold
from kronika.rulesets.realm.incidents.rules import EVENTS, incident_name, title_of
from kronika.rulesets.realm.incidents.state import Incidents
from kronika.rulesets.realm.kingdoms.queries import KingdomSheet, ListNotes, NoteList
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Kingdom
from kronika_projections.reports.incidents import kingdom_events
from kronika_web.request_context import RequestContext
from kronika_web.routes.sheets.frame import draw
from kronika_web.routes.sheets.wording import capital, word

_NEWEST_NOTES = 10


def events(ctx: RequestContext, sheet: KingdomSheet) -> str:
    world, name = ctx.world, sheet.name
    notes = [
        note
        for note in reversed(ctx.ask(ListNotes()).notes)
        if note.audience != "kingdom" or note.is_for(name, world)
    ]
    kinds = (
        (id, f"{capital(incident_name(title_of(id, row)))} ({word(row.kind)})")
        for id, row in world.rule(EVENTS).items()
    )
    return draw(
        ctx,
        "events",
        incident_name,
        kingdom=sheet,
        events=kingdom_events(ctx.campaign, name),
        kinds=sorted(kinds, key=lambda kind: fold(kind[1])),
        unanswered=[
            one
            for one in world.get(Incidents, name).ongoing
            if one.stage in ("offer", "demand") and not one.answered
        ],
        attributes=ATTRIBUTES,
        readers=[one.name for one in world.every(Kingdom)],
        notes=NoteList(tuple(notes[:_NEWEST_NOTES])),
        older_notes=NoteList(tuple(notes[_NEWEST_NOTES:])),
    )
