"""The turn under way: what its end will ask of each kingdom."""

from kronika.core import Query, Value, World, total
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import upkeep_due
from kronika.rulesets.realm.kingdoms.attributes import own_upkeep
from kronika.rulesets.realm.kingdoms.state import Kingdom


class KingdomOutlook(Value, frozen=True):
    kingdom: str
    treasury: int
    income: int | None  # None where checks decide it
    upkeep: int  # its own and its armies'
    arrears: int
    shortfall: int  # what the treasury and a fixed income leave uncovered


class TurnOutlook(Value, frozen=True):
    turn: int
    kingdoms: tuple[KingdomOutlook, ...]
    mustering: tuple[str, ...]
    marching: tuple[str, ...]
    fighting: tuple[str, ...]
    routed: tuple[str, ...]


class ShowTurn(Query[TurnOutlook], frozen=True):
    """Which turn it is, and what is due at its end."""

    def answer(self, world: World) -> TurnOutlook:
        armies = world.in_play(Army)
        return TurnOutlook(
            world.turn,
            tuple(
                _outlook(world, kingdom) for kingdom in world.every(Kingdom) if not kingdom.dormant
            ),
            mustering=tuple(army.name for army in armies if army.status == "mustering"),
            marching=tuple(army.name for army in armies if army.waypoints),
            fighting=tuple(army.name for army in armies if army.battle),
            routed=tuple(army.name for army in armies if army.status == "routed"),
        )


def _outlook(world: World, kingdom: Kingdom) -> KingdomOutlook:
    armies = [world.get(Army, enlisted.army) for enlisted in kingdom.armies]
    bills = [upkeep_due(world, army) for army in armies if army.draws_upkeep]
    upkeep = sum(map(total, (own_upkeep(world, kingdom), *bills)))
    shortfall = max(0, upkeep - kingdom.treasury - (kingdom.income or 0)) if upkeep else 0
    arrears = sum(army.arrears for army in armies)
    return KingdomOutlook(
        kingdom.name, kingdom.treasury, kingdom.income, upkeep, arrears, shortfall
    )
