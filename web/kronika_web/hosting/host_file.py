"""The small file beside a campaign. No backup, export or fork reads it, so none holds a link."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from kronika.core import FileProblem
from kronika.core.i18n import Language

HOST_SUFFIX = ".host"
_LOCK_WAIT_SECONDS = 30


class Link(Struct):
    kingdom: str | None  # by its name at the time; None is the game master
    digest: str  # of the secret
    made: datetime


class Choices(Struct):
    ends_at_deadline: bool = False
    ends_when_ready: bool = False
    waits_for_chores: bool = True  # events that wait for the game master, and open battles
    holds_reports: bool = True
    every: int = 0  # days from one deadline to the next; with 0, each is set by hand
    zone: str = ""  # in which deadlines keep their hour; UTC until one is chosen
    reminder: int = 24  # hours before a deadline


class Destination(Struct):
    """Where notifications go."""

    label: str
    settings: dict[str, object]  # for Apprise; they hold a password, so they are never shown
    language: Language
    opened: int = 0  # the last opening of a turn that it was told of
    reminded: datetime | None = None  # the last deadline that it was told was near
    failure: str = ""  # of the last attempt
    tried: datetime | None = None
    attempts: int = 0  # that have failed in a row


class Hosting(Struct):
    origin: str = ""  # the hash of the campaign's first operation
    address: str = ""  # of its server, as players reach it
    links: list[Link] = []
    choices: Choices = msgspec.field(default_factory=Choices)
    destinations: list[Destination] = []
    # The campaign's calendar when it was last looked at. Its version grows with an undo too.
    turn: int = 0
    calendar: int = 0
    released: int = 0  # the last turn whose reports players may read
    reported: int = 0  # the last whose release the log has recorded
    opened: int = 0  # how many times a turn has been opened to them
    ready: list[str] = []
    deadline: datetime | None = None
    rhythm: datetime | None = None  # the last one that was set, before any pause or extension
    paused: datetime | None = None
    taken_back: bool = False  # the pause came of an undo
    problem: str = ""  # why the turn could not end by itself

    @property
    def held(self) -> bool:
        return self.released < self.turn - 1


class HostFile:
    """One record in SQLite, whose locks let the shell change it while a server runs."""

    def __init__(self, campaign: Path) -> None:
        self.path = campaign.with_name(campaign.name + HOST_SUFFIX)

    def exists(self) -> bool:
        return self.path.is_file()

    def read(self) -> Hosting:
        if not self.exists():
            return Hosting()
        with self._connection() as connection:
            return _stored(connection)

    @contextmanager
    def change(self) -> Iterator[Hosting]:
        """Saves what the block does to the record, or nothing if it raises."""
        with self._connection() as connection:
            connection.execute("BEGIN IMMEDIATE")
            connection.execute("CREATE TABLE IF NOT EXISTS hosting (id PRIMARY KEY, record)")
            record = _stored(connection)
            before = msgspec.json.encode(record)
            yield record
            if (after := msgspec.json.encode(record)) != before:
                connection.execute("REPLACE INTO hosting VALUES (1, ?)", [after])
            connection.execute("COMMIT")

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            if not self.exists():
                self.path.touch(0o600)
            with closing(
                sqlite3.connect(self.path, _LOCK_WAIT_SECONDS, isolation_level=None)
            ) as connection:
                connection.execute("PRAGMA secure_delete = ON")
                yield connection
        except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
            raise FileProblem.of("bad-host-file", path=self.path, detail=error) from error


def _stored(connection: sqlite3.Connection) -> Hosting:
    made = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    row = made and connection.execute("SELECT record FROM hosting").fetchone()
    return msgspec.json.decode(row[0], type=Hosting) if row else Hosting()
