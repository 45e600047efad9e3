"""A ruler's answers to events."""

from kronika.core.i18n import N_
from kronika.rulesets.realm.incidents.commands import AnswerKingdomEvent
from kronika.rulesets.realm.orders.kinds.record import Commands, OrderKind, only_once
from kronika.rulesets.realm.orders.kinds.syntax import AT, clauses, read_nothing
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.readings import ParsedOrder


def _suppress(names: NameResolver, order: ParsedOrder) -> Commands:
    places = names.places(*order.each("place")) or (None,)
    return (AnswerKingdomEvent(names.name, "demand", None, place) for place in places)


LATER = (
    OrderKind(
        "accept-invitation",
        "accept invitation|accept the invitation|accept the offer|przyjmij zaproszenie"
        "|przyjmuję zaproszenie|przyjmujemy zaproszenie",
        N_("accept invitation"),
        read_nothing,
        lambda names, _order: [AnswerKingdomEvent(names.name, "offer")],
        check=only_once,
    ),
    OrderKind(
        "suppress",
        "suppress demand|suppress the demand|suppress demands|stłum żądanie|stłum żądania"
        "|tłumię żądanie|tłumię żądania",
        N_("suppress demand in PLACE"),
        clauses("place", skip=AT),
        _suppress,
        check=only_once,
    ),
)
