"""Whether a battle left to its standing orders can get anywhere."""

from collections.abc import Container

from kronika.core import Trace, total
from kronika.rulesets.realm.battles.engine.field import (
    Battlefield,
    DiceTable,
    Purpose,
    Stance,
    Standings,
)
from kronika.rulesets.realm.battles.engine.plans import turning_points
from kronika.rulesets.realm.battles.engine.resolver import play_round
from kronika.rulesets.realm.battles.state import AttackKind, Ending

# Rounds to look ahead. It ignores the round limit, which is a different reason to stop.
_FORESIGHT = 1000


class _Harmed(Exception):
    pass


class _BestCase(DiceTable):
    """Every die falls in favour of damage, and some armies fail to follow their orders."""

    def __init__(self, field: Battlefield, unruly: Container[int]) -> None:
        super().__init__(field)
        self._unruly = unruly

    def throw(self, army: int, purpose: Purpose, sides: int = 20, count: int = 1) -> int:
        fails = purpose in ("order", "ambush") and army in self._unruly
        return count if fails or purpose == "pursuit" else count * sides

    def attacked(
        self, kind: AttackKind, by: Stance, on: Stance, om: Trace, dv: Trace, damage: Trace | None
    ) -> None:
        if damage and total(damage) > 0:
            raise _Harmed


def stalemate(field: Battlefield, round: int, standings: Standings) -> Ending | None:
    """Why a battle that is being run stops before this round, if it does."""
    if round > field.round_limit:
        return "round-limit"
    return "stalemate" if is_deadlocked(field, round, standings) else None


def is_deadlocked(field: Battlefield, round: int, standings: Standings) -> bool:
    """From this round on no army can damage another, and none is about to withdraw."""
    everyone = range(len(standings))
    # A failed Morale check may be just what keeps an army within reach.
    trials: list[Container[int]] = [(), everyone, *((army,) for army in everyone)]
    try:
        return not any(_withdraws(_BestCase(field, t), round, standings) for t in trials)
    except _Harmed:
        return False


def _withdraws(table: DiceTable, round: int, standings: Standings) -> bool:
    field = table.field
    points = turning_points(field)
    for until in (*points, max(round, points[-1]) + _FORESIGHT):
        seen = set()
        while round < until and standings not in seen and not field.is_over(standings):
            seen.add(standings)
            stances, standings = play_round(table, round, standings)
            if any(stance and standings[stance.army].fate == "withdrawn" for stance in stances):
                return True
            round += 1
        round = max(round, until)
    return False
