"""Exact odds for an ACR 4 against an ACR 3 army, beside icepool. Needs the `bench` extra.

icepool solves the fight to the death, with natural 1s. Kronika solves the real battle, which adds
rout and parting attacks, and then the same fight to the death, to show that the two agree.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import icepool

from kronika import Campaign
from kronika.realm.battles.odds import FindBattleOdds
from kronika_cli.options import Options
from kronika_cli.session import Session

T = TypeVar("T")

TARGET = 100


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.process_time()
    return work(), time.process_time() - started


def with_icepool() -> tuple[float, float]:
    def attack(om: int, dv: int) -> icepool.Die:
        return icepool.d20.map(lambda face: (max(0, face + om - dv), face == 1))

    ours, theirs, idle = attack(4, 13), attack(3, 14), icepool.Die([(0, False)])

    def round(hp: int, enemy_hp: int, stumbled: bool, enemy_stumbled: bool) -> object:
        if not hp or not enemy_hp:
            return hp, enemy_hp, stumbled, enemy_stumbled
        return icepool.map(
            lambda a, b: (max(0, hp - b[0]), max(0, enemy_hp - a[0]), a[1], b[1]),
            idle if stumbled else ours,
            idle if enemy_stumbled else theirs,
            star=False,
        )

    ends = icepool.Die([(22, 16, False, False)]).map(round, star=True, repeat="inf")
    first, second = (ends.map(lambda end, n=n: end[n] > 0, star=False) for n in (0, 1))
    return float(first.probability(True)), float(second.probability(True))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        session = Session(Options(), Campaign.create(Path(folder, "odds.kronika")))
        for line in ("army add A --cr 4 --soldiers 100", "army add B --cr 3 --soldiers 100"):
            session.run_line(line.split(), None)
        query = FindBattleOdds(first=("A",), second=("B",))
        real, ours = timed(lambda: session.campaign.ask(query))
        session.run_line(["rules", "set", "realm.rout-check", "0"], None)
        to_the_death = session.campaign.ask(query)
        session.close()
    (first, second), theirs = timed(with_icepool)
    difference = max(abs(first - to_the_death.first_wins), abs(second - to_the_death.second_wins))
    print(f"kronika  {ours:7.3f} s  first wins {real.first_wins:.9f}, with rout")
    print(f"icepool  {theirs:7.3f} s  first wins {first:.9f}, to the death")
    print(f"to the death, the two differ by {difference:.1e}")
    print(f"kronika is {theirs / ours:.0f} times faster (target: {TARGET})")
    if difference > 1e-12 or theirs / ours < TARGET:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
