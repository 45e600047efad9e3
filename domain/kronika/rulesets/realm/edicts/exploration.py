"""What a turn's explorers cost: they go from the capital to each hex in turn, and back."""

from collections.abc import Sequence

from kronika.core import Refusal, World
from kronika.rulesets.realm.edicts import rules
from kronika.rulesets.realm.edicts.events import ExplorersSent
from kronika.rulesets.realm.edicts.limits import use_edict
from kronika.rulesets.realm.edicts.state import Dealings
from kronika.rulesets.realm.edicts.trade import Charts
from kronika.rulesets.realm.kingdoms.effects import pay
from kronika.rulesets.realm.kingdoms.sites import ground_of
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.routes import ON_FOOT
from kronika.rulesets.realm.land.state import is_water
from kronika.rulesets.realm.marches.rules import router_for


def is_paid_for(world: World, kingdom: Kingdom) -> bool:
    return not kingdom.simple and world.rule(rules.PAID_EXPLORATION)


def fund_explorers(world: World, kingdom: Kingdom, label: str) -> None:
    """All of a turn's hexes are one edict, and each pays what it adds to the months begun."""
    earlier = world.get(Dealings, kingdom.name).expedition
    if label in earlier:
        raise Refusal.of("order-twice")
    days, rate = _days(world, kingdom, (*earlier, label)), world.rule(rules.EXPLORERS_PAY)
    paid, cost = (-(-n // rules.MONTH) * rate for n in (_days(world, kingdom, earlier), days))
    if cost > (most := world.rule(budget := rules.EXPLORERS_BUDGET)):
        raise Refusal.of(
            "explorers-budget", hex=label, days=days, cost=cost, most=most, rule=budget.id
        )
    if not earlier:
        use_edict(world, kingdom, "explore")
    world.emit(ExplorersSent(kingdom.name, label, days))
    price = rules.EXPLORERS_PAY.gives(max(0, cost - paid))
    pay(world, kingdom.name, price.value, "exploration", label, (price,))


def _days(world: World, kingdom: Kingdom, labels: Sequence[str]) -> int:
    """By the kingdom's own charts, or the price would tell of land that it has not seen."""
    if not labels:
        return 0
    home = kingdom.seat.hex if kingdom.seat else next(iter(kingdom.hexes), labels[0])
    steps = router_for(world, ON_FOOT, kingdom.name).route(home, (*labels, home))
    table, days = world.rule(rules.EXPLORING_DAYS), -(-sum(s.half_points for s in steps) // 2)
    for hex in map(Charts(world, kingdom).hex, labels):
        ground = "plains" if hex is None else "water" if is_water(world, hex) else ground_of(hex)
        days += max(1, table.get(hex.terrain if hex else ground, table.get(ground, 1)))
    return days
