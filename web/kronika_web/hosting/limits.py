"""How much one link may ask of the server."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from kronika.core import Refusal

# How much can be used at once, and how much comes back each second.
REQUESTS = (120, 4)
SECONDS = (20, 1 / 3)  # of a processor
_PLAYERS_AT_ONCE = 2
T = TypeVar("T")


class TooOften(Refusal):
    """Its `seconds` say how long to wait."""


class _Bucket:
    """Refills at a steady rate, and may be overdrawn."""

    def __init__(self, size: float, per_second: float) -> None:
        self._size = self._level = size
        self._per_second = per_second
        self._time = time.monotonic()

    def take(self, amount: float) -> None:
        self._level -= amount

    def wait(self) -> float:
        """The seconds until it holds anything."""
        last, self._time = self._time, time.monotonic()
        self._level = min(self._size, self._level + (self._time - last) * self._per_second)
        return max(0, -self._level / self._per_second)


class Allowance:
    """One link's requests run one at a time, within a number and a share of the server's time."""

    def __init__(self, campaign: asyncio.Semaphore) -> None:
        self._campaign = campaign
        self._requests = _Bucket(*REQUESTS)
        self._seconds = _Bucket(*SECONDS)
        self._one_at_a_time = asyncio.Lock()

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        _check(self._requests)
        self._requests.take(1)
        async with self._one_at_a_time:
            _check(self._seconds)
            yield

    async def run(self, work: Callable[[], T], threads: CapacityLimiter) -> T:
        def timed() -> T:
            began = time.thread_time()
            try:
                return work()
            finally:
                self._seconds.take(time.thread_time() - began)

        async with self._campaign:
            return await to_thread.run_sync(timed, limiter=threads)


def allowances() -> defaultdict[str, Allowance]:
    """For one campaign's kingdoms, which cannot fill every thread while its file is locked."""
    together = asyncio.Semaphore(_PLAYERS_AT_ONCE)
    return defaultdict(lambda: Allowance(together))


def _check(bucket: _Bucket) -> None:
    if wait := bucket.wait():
        raise TooOften.of("too-often", seconds=math.ceil(wait))
