"""Making the pages that take all of history, while the game master looks at something else.

The work is done by a process of low priority, because a busy thread would slow every page down.
It only fills the memory that a visit would fill. If it fails, the visit does the work and says why.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Hashable
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Lock, Thread

import msgspec

from kronika.core import KronikaError
from kronika.core.i18n import Language, speaking
from kronika_web.request_context import Visit
from kronika_web.routes import statistics
from kronika_web.session_pool import Desk, Recent

PAUSE_SECONDS = 2.0
MOST_OPERATIONS = 2000  # a longer campaign would keep a processor busy all evening

_Page = tuple[tuple[str | None, ...], str]  # its key in the memory, and its markup


class Preparer:
    """Starts the work once the log's head has stood still for a pause."""

    def __init__(self, desk: Desk, memory: Recent[str], language: Language) -> None:
        self.language = language  # of the newest visit
        self._desk = desk
        self._memory = memory
        self._done: tuple[int, Language] | None = None
        self._stopped = Event()
        self._starting = Lock()
        self._worker: subprocess.Popen[bytes] | None = None
        self._watcher = Thread(target=self._watch, daemon=True)

    @property
    def rests(self) -> bool:
        """Whether nothing is left to do until the next play."""
        return self._done == self._wanted()

    def start(self) -> None:
        self._watcher.start()

    def stop(self) -> None:
        with self._starting:
            self._stopped.set()
            if self._worker:
                self._worker.terminate()
        self._watcher.join()

    def _wanted(self) -> tuple[int, Language]:
        with self._desk.session() as session:
            return session.campaign.log.head(), self.language

    def _watch(self) -> None:
        before = None
        while not self._stopped.wait(PAUSE_SECONDS):
            with suppress(KronikaError):
                head, language = wanted = self._wanted()
                if before == wanted != self._done:
                    if head <= MOST_OPERATIONS:
                        with suppress(OSError, msgspec.DecodeError):
                            self._collect(language)
                    self._done = wanted
                before = wanted

    def _collect(self, language: Language) -> None:
        with self._starting:
            if self._stopped.is_set():
                return
            worker = self._worker = subprocess.Popen(
                # With -P, no module is looked for among the campaign's files.
                [sys.executable, "-P", "-m", __name__, str(self._desk.path), language],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
        with worker:
            for line in worker.stdout or ():
                self._memory.put(*msgspec.json.decode(line, type=_Page))


class _Pipe(Recent[str]):
    """A memory that hands each page to the server."""

    def put(self, key: Hashable, item: str) -> str:
        sys.stdout.buffer.write(msgspec.json.encode((key, str(item))) + b"\n")
        sys.stdout.buffer.flush()
        return item


def _prepare(path: Path, language: Language) -> None:
    pages = [
        *((statistics.statistics, {"topic": topic}) for topic in statistics.TOPICS),
        (statistics.sql, {}),
        (statistics.chronicle, {}),
    ]
    with speaking(language), closing(Desk(path)) as desk, desk.session() as session:
        head = session.campaign.log.head()
        for page, query in pages:
            visit = Visit(session, page.__name__, query, memory=_Pipe(0))
            if visit.head != head:
                return
            page(visit)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so as to leave no draft behind
    _prepare(Path(sys.argv[1]), msgspec.convert(sys.argv[2], Language))
