"""Whole-process commands on six full kingdoms: `python benchmarks/commands.py`.

The targets, in CPU time: at turn 30 and at turn 300 a command takes at most 1.25 times as long as
on a new campaign, and at most 1.6 times a bare import of the three libraries; its peak memory stays
under 100 MB.
"""

import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from measuring import PROGRAM, Report, command, compile_source, cost_of

RUNS = 15
TURNS = (0, 30, 300)
BARE = [sys.executable, "-c", "import typer, msgspec, eventsourcing.sqlite"]
READY = """
kingdom bp Aldor 50 benchmark
character add Anna --player --fencing 15 --skill 4 --endurance 13
character add Bertrand --player --fencing 14 --skill 3 --endurance 15
fence start Anna vs Bertrand
"""
# Each write is undone, so that every run meets the same state.
COMMANDS = {
    "round": "fence round Anna: attack",
    "undo": "undo",
    "recruitment": "army recruit Pikes --kingdom Aldor --cr 2 --soldiers 100",
    "": "undo",
    "kingdom show": "kingdom show Aldor",
}


def prepared(turns: int, folder: str) -> Path:
    """It is played in another process, as a child's peak memory starts from its parent's."""
    play = [sys.executable, Path(__file__).with_name("kingdoms.py"), "--turns", str(turns)]
    path = shutil.copy(subprocess.check_output(play, text=True).strip(), folder)
    subprocess.check_output([*PROGRAM, "-c", path, "play"], input=READY.encode())
    return Path(path)


def main() -> int:
    compile_source()
    times: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    peak, report = 0.0, Report()
    with tempfile.TemporaryDirectory() as folder:
        paths = {turns: prepared(turns, folder) for turns in TURNS}
        # Interleaved, so that a busy moment slows all of them alike.
        for _ in range(RUNS):
            times["bare", 0].append(cost_of(BARE).seconds)
            for name, line in COMMANDS.items():
                for turns, path in paths.items():
                    seconds, memory = command(path, *line.split())
                    times[name, turns].append(seconds)
                    peak = max(peak, memory)
    bare = median(times["bare", 0])
    print(f"Medians of {RUNS} runs; the bare import takes {bare * 1000:.0f} ms")
    for name in filter(None, COMMANDS):
        for turns in TURNS[1:]:
            long, new = median(times[name, turns]), median(times[name, 0])
            told = f"{long * 1000:.0f} ms, {long / new:.2f} times new, {long / bare:.2f} times bare"
            report.add(f"{name} at {turns}", told, long <= min(1.25 * new, 1.6 * bare))
    report.add("peak memory", f"{peak:.0f} MB", peak < 100)
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
