"""Which turn the players are in, who is ready, and when it ends."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct, structs

from kronika.campaign import Campaign
from kronika.core import BadInput, Refusal, World, check_range
from kronika.core.calendar import CALENDAR, Calendar, TurnEnded, TurnSet
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.journal.records import Entry
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_projections.reports.turn import record_readers
from kronika_web.hosting.host_file import HostFile, Hosting

_CALENDAR = Calendar.stream(CALENDAR)
_MOST_DAYS = 366


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name or "UTC")
    except (KeyError, ValueError, OSError):
        raise BadInput.of("unknown-zone", name=name) from None


def read_deadline(text: str, zone: str) -> datetime:
    """A day with an hour, or hours or days from now."""
    if found := re.fullmatch(r"\+([0-9]{1,4})([hd])", text):
        return now() + timedelta(hours=int(found[1]) * (24 if found[2] == "d" else 1))
    try:
        local = datetime.strptime(text.replace("T", " "), "%Y-%m-%d %H:%M")
    except ValueError:
        raise BadInput.of("bad-deadline", text=text) from None
    return local.replace(tzinfo=time_zone(zone))


class Status(Struct, frozen=True):
    """What one player may know of the schedule."""

    released: int
    held: bool  # his turn has ended, and its reports wait for the game master
    deadline: datetime | None
    paused: bool
    ready: bool
    ends_at_deadline: bool
    ends_when_ready: bool

    @property
    def turn(self) -> int:
        return self.released + 1


class Schedule:
    """The host file, kept in step with the log. The log leads, so no kill can set them at odds."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._file = HostFile(campaign.path)

    def read(self) -> Hosting:
        record = self._file.read()
        if self.follow(record) and self._file.exists():
            with self.change() as record:
                pass
        return record

    @contextmanager
    def change(self) -> Iterator[Hosting]:
        with self._file.change() as record:
            self.follow(record)
            yield record

    def status(self, kingdom: str) -> Status:
        record = self.read()
        running = not record.paused and not record.held
        return Status(
            record.released,
            record.held,
            record.deadline if running else None,
            record.paused is not None,
            kingdom in present_names(self.campaign.world(), record.ready),
            record.choices.ends_at_deadline,
            record.choices.ends_when_ready,
        )

    def set_ready(self, kingdom: str, turn: int, ready: bool) -> None:
        with self.change() as record:
            if record.held or turn != record.turn:
                raise Refusal.of("turn-closed", turn=turn)
            world = self.campaign.world()
            others = [one for one in record.ready if not world.is_same(Kingdom, one, kingdom)]
            record.ready = others + [kingdom] * ready

    def choose(self, **choices: Any) -> None:
        """Change some of the `Choices`."""
        with self.change() as record:
            before = record.choices
            record.choices = chosen = structs.replace(before, **choices)
            passed = record.deadline and record.deadline <= (record.paused or now())
            if passed and chosen.ends_at_deadline and not before.ends_at_deadline:
                raise Refusal.of("deadline-passed")
            with at_fault("reminder"):
                check_range(_("The hours of warning"), chosen.reminder, 0, 24 * _MOST_DAYS)
            if record.held and not chosen.holds_reports:
                self._release(record)

    def set_deadline(
        self, deadline: datetime | None, zone: str = "", every: int | None = None
    ) -> None:
        """It ends any pause. Later deadlines follow `every` so many days, at its hour in `zone`."""
        if deadline and not now() < deadline < now() + timedelta(_MOST_DAYS):
            raise Refusal.of("deadline-out-of-reach")
        with self.change() as record:
            record.deadline = record.rhythm = deadline and deadline.astimezone(UTC)
            record.paused, record.taken_back = None, False
            if zone:
                record.choices.zone = time_zone(zone).key
            if every is not None:
                with at_fault("every"):
                    what = _("The days between deadlines")
                    record.choices.every = check_range(what, every, 0, _MOST_DAYS)

    def extend(self, hours: int) -> None:
        """A deadline that has passed is extended from now."""
        check_range(_("The hours"), hours, 1, 24 * _MOST_DAYS)
        with self.change() as record:
            if record.deadline is None:
                raise Refusal.of("no-deadline")
            record.deadline = max(record.deadline, record.paused or now()) + timedelta(hours=hours)

    def pause(self) -> None:
        with self.change() as record:
            record.paused = record.paused or now()

    def resume(self) -> None:
        """The players get the time that they had left."""
        with self.change() as record:
            if record.paused and record.deadline:
                record.deadline += now() - record.paused
            record.paused, record.taken_back = None, False

    def release(self, turn: int | None = None) -> int:
        """Let the players read the reports, up to the `turn` that is returned."""
        with self.change() as record:
            if not record.held or turn not in (None, record.turn - 1):
                raise Refusal.of("nothing-to-release")
            self._release(record)
        return record.released

    def record_reports(self, record: Hosting) -> None:
        """Note in the log what has been released, since a correction must know who was told."""
        if readers := invited(self.campaign.world(), record):
            turns, timeline = range(record.reported, record.released), self.campaign.timeline()
            for turn in filter(timeline.turn_span, (before + 1 for before in turns)):
                record_readers(self.campaign, turn, readers)
        record.reported = record.released

    def _release(self, record: Hosting) -> None:
        with self.campaign.batch():
            self.follow(record)
            _open_turn(record)
            self.record_reports(record)

    def follow(self, record: Hosting) -> bool:
        """Take in what has happened to the calendar. Whether anything has."""
        log, present = self.campaign.log, self.campaign.replay()
        turn, version = World(present).turn, present.fold(_CALENDAR).version
        if record.origin != (origin := log.hash(0)):  # new, or left by a campaign of this name
            blank = Hosting(
                origin, turn=turn, calendar=version, released=turn - 1, reported=turn - 1
            )
            for name, value in structs.asdict(blank).items():
                setattr(record, name, value)
            return True
        if (turn, version) == (record.turn, record.calendar):
            return False
        entries = log.store.entries(_CALENDAR, record.calendar)
        if any(entry.operation > present.moment.recorded for entry in entries):
            return self.follow(record)  # it was played just now
        _move_to(record, turn, entries)
        record.calendar = version
        return True


def present_names(world: World, names: list[str]) -> list[str]:
    """Those of the kingdoms that exist, as they are now called."""
    return [found.name for name in names if (found := world.find(Kingdom, name))]


def invited(world: World, record: Hosting) -> list[str]:
    return present_names(world, [link.kingdom for link in record.links if link.kingdom])


def _move_to(record: Hosting, turn: int, entries: list[Entry]) -> None:
    # An amendment decides old ends again, at their old positions.
    ended = [
        entry.body.turn
        for entry in entries
        if isinstance(entry.body, TurnEnded) and entry.position[0] == entry.operation
    ]
    if turn == record.turn and not ended:
        return
    skipped = not record.held and all(isinstance(entry.body, TurnSet) for entry in entries)
    taken_back = turn in ended or (turn < record.turn and turn - 1 not in ended)
    record.turn, record.ready, record.deadline, record.problem = turn, [], None, ""
    record.released = min([record.released, turn - 1, *(one - 1 for one in ended)])
    record.reported = min(record.reported, record.released)
    # A turn whose end was undone must not end by itself again before the game master is done.
    record.paused, record.taken_back = now() if taken_back else None, taken_back
    holds = record.choices.holds_reports and any(link.kingdom for link in record.links)
    if not taken_back and (skipped or not holds):
        _open_turn(record)


def _open_turn(record: Hosting) -> None:
    record.released = record.turn - 1
    record.opened += 1
    if record.paused:
        record.paused = now()
    if record.deadline is None or record.deadline <= now():
        record.deadline = _next_deadline(record)


def _next_deadline(record: Hosting) -> datetime | None:
    """On the usual day and hour, and with at least half of the usual time to go."""
    if not record.rhythm or not record.choices.every:
        return None
    step = timedelta(record.choices.every)
    local = record.rhythm.astimezone(time_zone(record.choices.zone))
    while local < now() + step / 2:
        local += step
    return local.astimezone(UTC)
