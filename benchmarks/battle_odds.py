"""Exact odds of a battle, beside icepool. Needs the `bench` extra.

Both solve the same fight, ACR 3 against ACR 2 to the death with natural 1s, and must agree.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import icepool

from kronika import Campaign
from kronika.rulesets.realm.battles.odds.query import FindBattleOdds
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session

T = TypeVar("T")

TARGET = 100


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.process_time()
    return work(), time.process_time() - started


def with_icepool(acr: int, enemy_acr: int) -> float:
    """The chance that the first army wins."""

    def attack(om: int, dv: int) -> icepool.Die:
        return icepool.d20.map(lambda face: (max(0, face + om - dv), face == 1))

    ours, theirs = attack(acr, 10 + enemy_acr), attack(enemy_acr, 10 + acr)
    idle = icepool.Die([(0, False)])

    def round(hp: int, enemy_hp: int, stumbled: bool, enemy_stumbled: bool) -> object:
        if not hp or not enemy_hp:
            return hp, enemy_hp, stumbled, enemy_stumbled
        return icepool.map(
            lambda a, b: (max(0, hp - b[0]), max(0, enemy_hp - a[0]), a[1], b[1]),
            idle if stumbled else ours,
            idle if enemy_stumbled else theirs,
            star=False,
        )

    start = icepool.Die([(acr * 11 // 2, enemy_acr * 11 // 2, False, False)])
    ends = start.map(round, star=True, repeat="inf")
    return float(ends.map(lambda end: end[0] > 0, star=False).probability(True))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        session = Session(Options(), Campaign.create(Path(folder, "odds.kronika")))
        for acr in range(1, 5):
            session.run_line(f"army add A{acr} --cr {acr} --soldiers 100".split(), None)
        ask = session.campaign.ask
        whole = timed(lambda: ask(FindBattleOdds(first=("A4",), second=("A3",))))[1]
        session.run_line(["rules", "set", "realm.rout-check", "0"], None)
        odds, ours = timed(lambda: ask(FindBattleOdds(first=("A3",), second=("A2",))))
        session.close()
    chance, theirs = timed(lambda: with_icepool(3, 2))
    print(f"kronika  {ours:7.3f} s  first wins {odds.first_wins:.12f}")
    print(f"icepool  {theirs:7.3f} s  first wins {chance:.12f}")
    print(f"kronika is {theirs / ours:.0f} times faster (target: {TARGET})")
    print(f"ACR 4 against ACR 3 by all the rules, which icepool is not given: {whole:.3f} s")
    if abs(chance - odds.first_wins) > 1e-12 or theirs / ours < TARGET:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
