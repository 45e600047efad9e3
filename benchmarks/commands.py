"""Whole-process commands: `python benchmarks/commands.py [--events N]`.

The targets: on a long campaign a command takes at most 1.25 times as long as on a new one, and at
most 1.6 times a bare import of the three libraries; its peak memory stays under 100 MB.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from generate import SETUP, events_wanted, generated
from measuring import Report

from kronika import Campaign

RUNS = 15
BARE = [sys.executable, "-c", "import typer, msgspec, eventsourcing.sqlite"]
PROGRAM = [sys.executable, "-m", "kronika_cli"]
READY = "kingdom bp Aldor 50 benchmark\nfence start Anna vs Bertrand"
# Each write is undone, so that every run meets the same state.
COMMANDS = {
    "round": "fence round Anna: attack",
    "undo": "undo",
    "recruitment": "army recruit Pikes --kingdom Aldor --cr 2 --soldiers 100",
    "": "undo",
    "kingdom show": "kingdom show Aldor",
}


def run(call: list[str], script: str = "") -> tuple[float, float]:
    """Seconds from start to exit, and the peak memory in MB (0 where the system does not tell)."""
    started = time.perf_counter()
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin
        process.stdin.write(script.encode())
        process.stdin.close()
        status, memory = process.wait() if os.name == "nt" else None, 0.0
        if status is None:
            _pid, status, usage = os.wait4(process.pid, 0)
            memory = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 1024)
    if status:
        raise SystemExit(f"failed: {call}")
    return time.perf_counter() - started, memory


def main() -> int:
    events, report = events_wanted(__doc__), Report()
    for package in ("domain", "projections", "cli", "web"):  # as installing does
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    times: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    peak = 0.0
    with tempfile.TemporaryDirectory() as folder:
        paths = {"long": shutil.copy(generated(events), folder), "new": str(Path(folder, "new"))}
        Campaign.create(paths["new"]).close()
        run([*PROGRAM, "-c", paths["new"], "play"], SETUP + READY)
        run([*PROGRAM, "-c", paths["long"], "play"], READY)
        # Interleaved, so that a busy moment slows all of them alike.
        for _ in range(RUNS):
            times["bare", ""].append(run(BARE)[0])
            for name, line in COMMANDS.items():
                for age, path in paths.items():
                    seconds, memory = run([*PROGRAM, "-c", path, *line.split()])
                    times[name, age].append(seconds)
                    peak = max(peak, memory)
    bare = median(times["bare", ""])
    print(f"{events:,} events; medians of {RUNS} runs; the bare import takes {bare * 1000:.0f} ms")
    for name in filter(None, COMMANDS):
        long, new = median(times[name, "long"]), median(times[name, "new"])
        figure = f"{long * 1000:.0f} ms, {long / new:.2f} times new, {long / bare:.2f} times bare"
        report.add(name, figure, long <= min(1.25 * new, 1.6 * bare))
    report.add("peak memory", f"{peak:.0f} MB", peak < 100)
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
