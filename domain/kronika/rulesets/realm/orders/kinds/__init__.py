"""Each kind of order, as one record. Its id and its roles are stored, and so are permanent."""

from kronika.rulesets.realm.orders.kinds import (
    armies,
    commanders,
    council,
    designs,
    duties,
    edicts,
    government,
    incidents,
    land,
    pacts,
)
from kronika.rulesets.realm.orders.kinds.record import KINDS, OrderKind, OrderPhase
from kronika.rulesets.realm.orders.kinds.repetition import stop_repeating
from kronika.rulesets.realm.orders.kinds.syntax import with_labelled_parts

__all__ = ["FIRST_KINDS", "KINDS", "LATER_KINDS", "OrderKind", "OrderPhase"]

# Orders that the first release stored as text are read with these, so they gain no verb or kind.
FIRST_KINDS = (*armies.FIRST, *land.FIRST, *government.FIRST)
_DEEDS = (
    *armies.LATER,
    *land.LATER,
    *government.LATER,
    *commanders.LATER,
    *council.LATER,
    *designs.LATER,
    *duties.LATER,
    *pacts.LATER,
    *incidents.LATER,
    *edicts.LATER,
)
LATER_KINDS = (*_DEEDS, stop_repeating((*FIRST_KINDS, *_DEEDS)))
KINDS.update({kind.id: with_labelled_parts(kind) for kind in (*FIRST_KINDS, *LATER_KINDS)})
