"""A battle's odds: exact for two armies, and simulated for more."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import fsum
from typing import get_args

from kronika.core import Query, Refusal, Trace, Value, World, total
from kronika.core.i18n import _
from kronika.core.simulation import SimulatedDice, check_runs, margin_of_error
from kronika.rulesets.realm.armies.state import STATUS_NAMES, Army
from kronika.rulesets.realm.battles.commands.lineup import BattleGround, draw_up, lay_ground
from kronika.rulesets.realm.battles.engine.field import (
    Battlefield,
    DiceTable,
    Purpose,
    Stance,
    Standings,
)
from kronika.rulesets.realm.battles.engine.muster import field_of
from kronika.rulesets.realm.battles.engine.resolver import play_round
from kronika.rulesets.realm.battles.engine.stalemate import is_deadlocked
from kronika.rulesets.realm.battles.odds.exact import TooLarge, exact_ends
from kronika.rulesets.realm.battles.state import (
    AttackKind,
    Battle,
    Fate,
    name_in_battle,
    open_battle,
)

DEFAULT_RUNS = 2000
# Unless the number of runs is given, a simulation stops early after this much fighting.
_ARMY_ROUNDS = 80_000


class ArmyOdds(Value, frozen=True):
    army: str
    side: int
    hp: int  # now
    expected_hp: float
    fates: dict[Fate, float]


class BattleOdds(Value, frozen=True):
    first_wins: float
    second_wins: float
    draw: float  # every end without a winner
    stalemate: float  # the part of `draw` in which both sides are still on the field
    exact: bool
    runs: int  # 0 when exact
    margin: float  # of the three chances, at 95% confidence
    armies: tuple[ArmyOdds, ...]


class FindBattleOdds(Query[BattleOdds], frozen=True):
    """The odds of a battle under way, or of one that `first` and `second` might fight.

    They are exact for two armies, unless `runs` asks for a simulation or their HP are very many.
    """

    army: str = ""  # or the battle's name; empty for the only battle under way
    first: tuple[str, ...] = ()
    second: tuple[str, ...] = ()
    ground: BattleGround = BattleGround()
    hex: str | None = None
    runs: int | None = None
    seed: int = 0

    def answer(self, world: World) -> BattleOdds:
        battle = self._battle(world)
        field, standings = field_of(world, battle)
        round = battle.round + 1
        if self.first:  # a routed army's chances are those of a later turn
            standings = tuple(entry.standing for entry in battle.entries)
        if self.runs is None:
            with suppress(TooLarge):
                return _summary(field, standings, exact_ends(field, round, standings), 0)
        tally = simulate(field, round, standings, self.runs, self.seed)
        runs = tally.total()
        return _summary(field, standings, {end: n / runs for end, n in tally.items()}, runs)

    def _battle(self, world: World) -> Battle:
        if not (self.first or self.second):
            battle = open_battle(world, name_in_battle(world, self.army))
            return lay_ground(world, battle, self.ground)
        for army in (world.get(Army, name) for name in self.first + self.second):
            if army.gone:
                status = _(STATUS_NAMES[army.status])
                raise Refusal.of("army-unfit", army=army.name, status=status)
        return draw_up(world, self.first, self.second, self.ground, self.hex)


class _Simulated(DiceTable):
    def __init__(self, field: Battlefield, seed: int) -> None:
        super().__init__(field)
        self._dice = SimulatedDice(seed)
        self.harmed = False

    def throw(self, army: int, purpose: Purpose, sides: int = 20, count: int = 1) -> int:
        return sum(self._dice.face(sides) for _die in range(count))

    def attacked(
        self, kind: AttackKind, by: Stance, on: Stance, om: Trace, dv: Trace, damage: Trace | None
    ) -> None:
        self.harmed |= total(damage or ()) > 0


def simulate(
    field: Battlefield, round: int, standings: Standings, runs: int | None = None, seed: int = 0
) -> Counter[Standings]:
    table, ends, effort = _Simulated(field, seed), Counter[Standings](), 0
    for _run in range(DEFAULT_RUNS if runs is None else check_runs(runs)):
        now, number = standings, round
        while not field.is_over(now) and number <= field.round_limit:
            table.harmed = False
            after = play_round(table, number, now)[1]
            # Asking only after a harmless round halves the work.
            if not table.harmed and is_deadlocked(field, number, now):
                break
            now, number = after, number + 1
        ends[now] += 1
        effort += (number - round) * len(standings)
        if runs is None and effort > _ARMY_ROUNDS:
            break
    return ends


def _summary(
    field: Battlefield, standings: Standings, ends: Mapping[Standings, float], runs: int
) -> BattleOdds:
    def mean(measure: Callable[[Standings], float]) -> float:
        return fsum(chance * measure(end) for end, chance in ends.items())

    def wins(side: int | None) -> float:
        return min(1.0, mean(lambda end: field.winning_side(end) == side))

    def fares(place: int, fate: Fate) -> float:
        return min(1.0, mean(lambda end: end[place].fate == fate))

    def army_odds(place: int) -> ArmyOdds:
        army, expected_hp = field.armies[place], mean(lambda end: end[place].hp)
        fates = {fate: fares(place, fate) for fate in get_args(Fate)}
        return ArmyOdds(army.name, army.side, standings[place].hp, expected_hp, fates)

    first, second, draw = wins(0), wins(1), wins(None)
    return BattleOdds(
        first,
        second,
        draw,
        stalemate=min(1.0, mean(lambda end: not field.is_over(end))),
        exact=not runs,
        runs=runs,
        margin=max(margin_of_error(share, runs) for share in (first, second, draw)) if runs else 0,
        armies=tuple(map(army_odds, range(len(standings)))),
    )
