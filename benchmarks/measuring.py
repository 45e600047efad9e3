"""What the benchmarks share: timing, and a table of figures against their targets."""

import compileall
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PROGRAM = [sys.executable, "-m", "kronika_cli"]


class Cost(NamedTuple):
    seconds: float  # of CPU
    memory: float  # at its peak, in MB


def compile_source() -> None:
    """As installing does."""
    for package in ("domain", "projections", "cli", "web"):
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)


def cost_of(call: list[str]) -> Cost:
    """A whole process. Its peak memory is never under that of the process which starts it."""
    process = subprocess.Popen(call, stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, call)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 1024)
    return Cost(usage.ru_utime + usage.ru_stime, megabytes)


def command(campaign: Path, *words: object) -> Cost:
    return cost_of([*PROGRAM, "-c", str(campaign), *map(str, words)])


def timed(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def add(self, what: str, figure: str, met: bool) -> None:
        self.missed += not met
        print(f"{what:<28}{figure}{'' if met else '  MISSED'}", flush=True)

    def status(self) -> int:
        return int(self.missed > 0)
