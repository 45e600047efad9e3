"""Amending turn 3 of a 100-turn campaign: `python benchmarks/amend.py`.

The target: at most 1.5 times as long as playing the same commands afresh, through the library and
saved once, which is the quickest way to play them.
"""

import sys
import tempfile
from pathlib import Path

from generate import SETUP, Table
from measuring import Report, timed

from kronika import Campaign
from kronika.commands import ArmyDesign, RecruitArmy
from kronika.journal.codec import command_in

TURNS = 100


def main() -> int:
    report = Report()
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign.create(Path(folder, "played"), seed="benchmark") as played,
        Campaign.create(Path(folder, "fresh"), seed="benchmark") as fresh,
    ):
        table = Table(played)
        with played.batch():
            for line in SETUP.strip().splitlines():
                table.play(line)
            # Only the realm: fights would take time to play afresh, and none to amend.
            for turn in range(1, TURNS + 1):
                for line in table.realm(turn):
                    table.play(line)
                table.play("turn end")
        timeline = played.timeline()
        moves = list(timeline.moves())
        target = next(
            move
            for move in moves
            if move.topic == RecruitArmy.topic and timeline.turn_at(move.position) == 3
        )
        commands = [command_in(move) for move in moves]
        old = command_in(target)
        assert isinstance(old, RecruitArmy)
        new = RecruitArmy(old.name, old.kingdom, ArmyDesign(100, "1"), hex=old.hex)

        def play(first: int, last: int | None) -> None:
            with fresh.batch():
                for command in commands[first:last]:
                    fresh.do(command, line="benchmark")

        play(0, moves.index(target))
        afresh = timed(play, moves.index(target), None)
        assert fresh.digest() == played.digest()
        preview = timed(played.amend, target.operation, new)
        applied = timed(lambda: played.amend(target.operation, new, apply=True, drop=True))
        again = len(played.log.operation(played.log.head()).moves)
    print(f"{len(moves):,} commands, {again:,} of them decided again; afresh {afresh:.2f} s")
    for name, seconds in (("amend, preview", preview), ("amend, applied", applied)):
        report.add(
            name, f"{seconds:.2f} s, {seconds / afresh:.2f} times afresh", seconds <= 1.5 * afresh
        )
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
