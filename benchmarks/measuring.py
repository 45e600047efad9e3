"""What the benchmarks share: timing, and a table of figures against their targets."""

import time
from collections.abc import Callable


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
