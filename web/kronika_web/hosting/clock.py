"""What a server does unasked: it ends turns that are due, and sends notifications."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from threading import Event, Thread

from kronika.core import FileProblem
from kronika.core.actor import Actor
from kronika.core.i18n import Language, speaking
from kronika_web.campaign_pool import Reopened
from kronika_web.hosting import notifications
from kronika_web.hosting.folder import Folder
from kronika_web.hosting.host_file import HostFile
from kronika_web.hosting.schedule import Schedule, now
from kronika_web.hosting.served_campaign import ServedCampaign
from kronika_web.hosting.turn_end import end_if_due

_TICK_SECONDS = 0.5
_LONGEST_REST = timedelta(seconds=20)


class Clock:
    """All that it knows is in the files, so it can be killed at any moment."""

    def __init__(
        self,
        folder: Folder,
        served: Callable[[Path], ServedCampaign],
        address: str,
        language: Language,
    ) -> None:
        self._folder = folder
        self._served = served
        self._address = address
        self._language = language
        self._stopped = Event()
        self._rests: dict[Path, tuple[list[int], datetime]] = {}
        self._senders: dict[Path, Thread] = {}

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = Thread(target=self._run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopped.set()
            thread.join()

    def _run(self) -> None:
        with speaking(self._language):
            while not self._stopped.wait(_TICK_SECONDS):
                for path in self._folder.campaigns():
                    if self._stopped.is_set():
                        return
                    # Most campaigns have no host file, and any may be moved away.
                    with _surviving(path), suppress(FileNotFoundError):
                        self._look_at(path)

    def _look_at(self, path: Path) -> None:
        """Only when one of its files has changed, or its rest is over."""
        stamps = [os.stat(file).st_mtime_ns for file in (HostFile(path).path, path)]
        rest = self._rests.get(path)
        if rest and rest[0] == stamps and now() < rest[1]:
            return
        self._rests[path] = stamps, now() + _LONGEST_REST
        with self._served(path).pool.borrow() as borrowed:
            campaign = Reopened(borrowed, "Kronika", Actor.game_master())
            schedule = Schedule(campaign)
            end_if_due(campaign, schedule.read())
            record = schedule.read()
            if record.reported < record.released or (not rest and record.address != self._address):
                with schedule.change() as record:
                    record.address = self._address
                    schedule.record_reports(record)
        if record.deadline and now() - _LONGEST_REST < record.deadline < now() + _LONGEST_REST:
            self._rests[path] = stamps, record.deadline
        sender = self._senders.get(path)
        if any(notifications.owed(record)) and not (sender and sender.is_alive()):
            self._senders[path] = Thread(target=_send, args=[path], daemon=True)
            self._senders[path].start()


def _send(path: Path) -> None:
    with _surviving(path):
        notifications.send_owed(path)


@contextmanager
def _surviving(path: Path) -> Iterator[None]:
    """One campaign's trouble stops no other."""
    try:
        yield
    except FileProblem as problem:
        logging.getLogger(__name__).warning("%s", problem)
    except Exception:
        logging.getLogger(__name__).exception("%s", path.name)
