"""A kingdom's traces, with the rows of its tables named in the reader's language."""

from msgspec.structs import replace

from kronika.core.rules import Modifier, Trace
from kronika.realm.kingdoms import tables
from kronika.realm.kingdoms.words import called, militarism_names, work_names
from kronika.realm.land.terrain import terrain_name
from kronika_projections.narration import tell_modifier


def tell_terms(trace: Trace) -> str:
    return ", ".join(
        f"{term.value:{'+' if index else ''}} {_name(term)}" for index, term in enumerate(trace)
    )


def _name(term: Modifier) -> str:
    if term.rule in (tables.BUILDINGS.id, tables.IMPROVEMENTS.id):
        return called(work_names, term.detail)
    if term.rule == tables.MILITARISM.id:
        term = replace(term, detail=called(militarism_names, term.detail))
    elif term.rule == tables.GROUNDWORK.id:
        term = replace(term, detail=terrain_name(term.detail))
    return tell_modifier(term)
