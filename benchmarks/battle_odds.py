"""Exact odds for an ACR 4 against an ACR 3 army, beside icepool. Needs the `bench` extra.

icepool is timed on the plain fight to the death. Kronika is timed on the real battle, which adds
natural 1s, rout and parting attacks. Natural 1s cost icepool minutes at this size, so a smaller
fight shows that the two agree.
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


def with_icepool(acr: int, enemy_acr: int, natural_ones: bool) -> float:
    """The chance that the first army wins."""

    def attack(om: int, dv: int) -> icepool.Die:
        return icepool.d20.map(lambda face: (max(0, face + om - dv), natural_ones and face == 1))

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
        query = FindBattleOdds(first=("A4",), second=("A3",))
        real, ours = timed(lambda: session.campaign.ask(query))
        session.run_line(["rules", "set", "realm.rout-check", "0"], None)
        small = session.campaign.ask(FindBattleOdds(first=("A2",), second=("A1",)))
        session.close()
    plain, theirs = timed(lambda: with_icepool(4, 3, natural_ones=False))
    difference = abs(with_icepool(2, 1, natural_ones=True) - small.first_wins)
    print(f"kronika  {ours:7.3f} s  first wins {real.first_wins:.6f}, by all the rules")
    print(f"icepool  {theirs:7.3f} s  first wins {plain:.6f}, to the death")
    print(f"kronika is {theirs / ours:.0f} times faster (target: {TARGET})")
    print(f"ACR 2 against ACR 1, with natural 1s and no rout: they differ by {difference:.1e}")
    if difference > 1e-12 or theirs / ours < TARGET:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
