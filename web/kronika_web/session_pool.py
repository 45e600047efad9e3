"""The open campaign, shared between requests that run on different threads."""

from collections import OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, LifoQueue
from threading import Lock
from typing import Generic, TypeVar

from kronika.campaign import Campaign
from kronika.core import BadInput, Refusal
from kronika.core.i18n import _
from kronika.journal.log import Log
from kronika.journal.records import Operation
from kronika.journal.writer import Writer
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session

T = TypeVar("T")


class Stale(Refusal):
    """The form was drawn before something else was played."""


class GuardedWriter(Writer):
    """Saves only on top of the operation that the form saw. With no form it saves nothing."""

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self.seen: int | None = None

    @contextmanager
    def transaction(self, *, keep: bool = True) -> Iterator[None]:
        guarded = keep and not self.log.writing
        if guarded and self.seen is None:
            raise BadInput.of("reads-only")
        with super().transaction(keep=keep):
            if guarded and (head := self.log.head()) != self.seen:
                raise Stale.of("stale-form", news=tell_news(self.log.operation(head)))
            yield
            if guarded:
                self.seen = self.log.head()


def tell_news(operation: Operation) -> str:
    line = operation.line or "".join(move.line for move in operation.moves[:1]) or operation.kind
    return _("Played elsewhere, operation {number}: {line}", number=operation.number, line=line)


class Desk:
    """Lends each request a session of its own, so that a slow query holds up no other page."""

    def __init__(self, path: Path, author: str | None = None) -> None:
        self.path = path
        self._author = author
        self._idle: LifoQueue[tuple[Session, GuardedWriter]] = LifoQueue()

    @contextmanager
    def session(self, seen: int | None = None) -> Iterator[Session]:
        """It can write only if `seen` is still the newest operation."""
        try:
            session, writer = self._idle.get_nowait()
        except Empty:
            campaign = Campaign.open(self.path, author=self._author)
            campaign.writer = writer = GuardedWriter(campaign.log)
            session = Session(Options(), campaign)
        writer.seen = seen
        try:
            yield session
        finally:
            self._idle.put((session, writer))

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get()[0].close()


class Recent(Generic[T]):
    """The newest few things put in, for any thread."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._items: OrderedDict[Hashable, T] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            return self._items.get(key)

    def put(self, key: Hashable, item: T) -> T:
        with self._lock:
            self._items[key] = item
            if len(self._items) > self._most:
                self._items.popitem(last=False)
        return item
