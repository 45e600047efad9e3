"""How many special edicts a kingdom may issue in a turn."""

from kronika.core import Refusal, Trace, World
from kronika.rulesets.realm.council.offices import check_not_barred
from kronika.rulesets.realm.edicts.rules import SPECIAL_EDICTS, TWO_EDICTS
from kronika.rulesets.realm.kingdoms.effects import check_not_in_anarchy
from kronika.rulesets.realm.kingdoms.events import DeedCounted
from kronika.rulesets.realm.kingdoms.state import Kingdom

_DEED = "special-edict"
_HASTE = -2


def use_edict(world: World, kingdom: Kingdom, deed: str) -> None:
    """`deed` is what a vacant role may bar. A simple kingdom has no limit."""
    if kingdom.simple:
        return
    check_not_in_anarchy(world, kingdom)
    check_not_barred(world, kingdom, deed)
    most = world.rule(SPECIAL_EDICTS) + ("palace" in kingdom.working)
    if kingdom.used.count(_DEED) >= most:
        raise Refusal.of("edict-limit", kingdom=kingdom.name, most=most, rule=SPECIAL_EDICTS.id)
    world.emit(DeedCounted(kingdom.name, _DEED))


def haste_terms(world: World, kingdom: Kingdom) -> Trace:
    hasty = kingdom.used.count(_DEED) > world.rule(SPECIAL_EDICTS)
    return (TWO_EDICTS.gives(_HASTE),) * hasty
