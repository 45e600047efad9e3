"""Orders that set an army to patrol, stand guard or follow."""

from kronika.core.i18n import N_
from kronika.rulesets.realm.marches.duties import OrderFollow, OrderGuard, OrderPatrol
from kronika.rulesets.realm.orders.kinds.record import Commands, OrderKind
from kronika.rulesets.realm.orders.kinds.syntax import AT, clauses
from kronika.rulesets.realm.orders.name_resolver import Incomplete, NameResolver, needed
from kronika.rulesets.realm.orders.readings import ParsedOrder


def _patrol(names: NameResolver, order: ParsedOrder) -> Commands:
    hexes = needed(names.places(*order.each("place")))
    yield OrderPatrol(names.army(order), hexes, by_charts=True)


def _guard(names: NameResolver, order: ParsedOrder) -> Commands:
    if len(places := names.places(*order.each("place"))) > 1:
        raise Incomplete
    yield OrderGuard(names.army(order), places[0] if places else None, by_charts=True)


def _follow(names: NameResolver, order: ParsedOrder) -> Commands:
    leader = names.find("leader", order.words("leader"))
    yield OrderFollow(names.army(order), leader, by_charts=True)


# A bare "guard" is no verb, since so many armies are named so.
LATER = (
    OrderKind(
        "patrol",
        "patrol|patroluj|patroluje|patrolują",
        N_("ARMY: patrol HEX, HEX"),
        clauses("place", skip="between|along|między|pomiędzy|na trasie"),
        _patrol,
        army="required",
        settles="way",
    ),
    OrderKind(
        "guard",
        "stand guard|keep guard|guard hex|trzymaj straż|pełnij straż|strzeż|pilnuj",
        N_("ARMY: stand guard at HEX"),
        clauses("place", skip=f"{AT}|over|w osadzie"),
        _guard,
        army="required",
        settles="way",
    ),
    OrderKind(
        "follow",
        "follow|podążaj za|podążaj za oddziałem|idź za|idź za oddziałem|śledź",
        N_("ARMY: follow ARMY"),
        clauses("leader"),
        _follow,
        army="required",
        settles="way",
    ),
)
