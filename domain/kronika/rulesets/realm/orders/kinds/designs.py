"""Orders that ask for a kingdom's own design, or pass one on."""

from kronika.core.i18n import N_
from kronika.rulesets.realm.designs.commands import GiveDesign, RequestDesign
from kronika.rulesets.realm.orders.kinds.record import (
    Arguments,
    Commands,
    OrderKind,
    OrderPhase,
    only_once,
)
from kronika.rulesets.realm.orders.kinds.syntax import TO, WITH, clauses, head_and_text
from kronika.rulesets.realm.orders.name_resolver import NameResolver, needed
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder


def _read_request(_names: NameResolver, phrase: Phrase) -> Arguments:
    name, text = head_and_text(phrase)
    return Argument("name", needed(name).text), Argument("text", needed(text))


def _request(names: NameResolver, order: ParsedOrder) -> Commands:
    yield RequestDesign(names.name, needed(order.words("name")), needed(order.words("text")))


def _give(names: NameResolver, order: ParsedOrder) -> Commands:
    unit = names.find("unit", order.words("design"))
    yield GiveDesign(unit, names.find("kingdom", order.words("kingdom")), names.name)


LATER = (
    OrderKind(
        "design",
        "design|design unit|new unit type|opracuj|opracuj jednostkę|zaprojektuj|nowy typ jednostki",
        N_("design NAME: what these soldiers are to be"),
        _read_request,
        _request,
        check=only_once,
    ),
    OrderKind(
        "give-design",
        "give design|give the design of|share design|przekaż projekt|udostępnij projekt",
        N_("give design UNIT to KINGDOM"),
        clauses("design", kingdom=f"{TO}|{WITH}"),
        _give,
        phase=OrderPhase.SUPPLIES,
        check=only_once,
        seen_by_later_lines=False,
    ),
)
