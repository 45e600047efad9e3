from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class BoundedCache(Generic[T]):
    """The newest few things put in, for any thread."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._items: dict[Hashable, T] = {}
        self._lock = Lock()

    def get(self, key: Hashable) -> T | None:
        return self._items.get(key)

    def put(self, key: Hashable, item: T) -> T:
        with self._lock:
            self._items[key] = item
            if len(self._items) > self._most:
                del self._items[next(iter(self._items))]
        return item

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._items.pop(key, None)
