"""How much one link may ask of the server."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kronika.core import Refusal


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

    def __init__(self) -> None:
        self._requests = _Bucket(120, 4)
        self._seconds = _Bucket(20, 1 / 3)
        self._one_at_a_time = asyncio.Lock()

    def spend(self, seconds: float) -> None:
        self._seconds.take(seconds)

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        _check(self._requests)
        self._requests.take(1)
        async with self._one_at_a_time:
            _check(self._seconds)
            yield


def _check(bucket: _Bucket) -> None:
    if wait := bucket.wait():
        raise TooOften.of("too-often", seconds=math.ceil(wait))
