"""How many special edicts a kingdom may issue in a turn."""

from kronika.core import Refusal, World
from kronika.rulesets.realm.council.offices import check_not_barred
from kronika.rulesets.realm.edicts.rules import SPECIAL_EDICTS
from kronika.rulesets.realm.kingdoms.effects import check_not_in_anarchy
from kronika.rulesets.realm.kingdoms.events import DeedCounted
from kronika.rulesets.realm.kingdoms.settlements import buildings_of
from kronika.rulesets.realm.kingdoms.state import Kingdom

_DEED = "special-edict"
_HASTE = -2


def use_edict(world: World, kingdom: Kingdom, deed: str) -> None:
    """`deed` is what a vacant role may bar. A simple kingdom has no limit."""
    if kingdom.simple:
        return
    check_not_in_anarchy(world, kingdom)
    check_not_barred(world, kingdom, deed)
    more = max((row.edicts for _id, row, _count in buildings_of(world, kingdom)), default=0)
    most = world.rule(SPECIAL_EDICTS) + more
    if kingdom.used.count(_DEED) >= most:
        raise Refusal.of("edict-limit", kingdom=kingdom.name, most=most, rule=SPECIAL_EDICTS.id)
    world.emit(DeedCounted(kingdom.name, _DEED))


def haste_of(world: World, kingdom: Kingdom) -> int:
    """What this turn's special edicts add to their own checks."""
    return _HASTE * (kingdom.used.count(_DEED) > world.rule(SPECIAL_EDICTS))
