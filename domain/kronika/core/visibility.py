"""Who may know a thing. The filters of state, events and SQL rows all read `known_to`."""

from collections.abc import Iterable
from typing import Any, ClassVar, Protocol, Self

from msgspec import Struct


class Audience(Struct, frozen=True, eq=False, kw_only=True):
    everyone: bool = False
    owners: tuple[str, ...] = ()  # fields that hold a kingdom's name, as it was entered
    witnesses: bool = False  # and every kingdom that had an army in the event's battle
    group: str = ""  # a field that holds several kingdoms' names
    public: str = ""  # a field that is true when everyone may know it after all


EVERYONE = Audience(everyone=True)
GAME_MASTER = Audience()
DISPUTANTS = Audience()  # the game master's, until a dispute about it is written up for its parties
CASE_BY_CASE = Audience()  # `glimpsed` decides, and SQL shows none of it


def owned_by(*fields: str, witnesses: bool = False) -> Audience:
    return Audience(owners=fields, witnesses=witnesses)


def shared_by(group: str, *, public: str) -> Audience:
    return Audience(group=group, public=public)


class Readers(Protocol):
    """Some kingdoms, which get only what every one of them knows. With none, the public."""

    kingdoms: frozenset[str]
    whole: Any  # the `World`, with its secrets

    def present_name(self, kingdom: str | None) -> str | None:
        """An event holds the name that a kingdom had then."""

    def renamings(self, things: Iterable[Any]) -> dict[tuple[str, str], str]:
        """What they know of the `renamings` of these aggregates."""

    def witnesses(self, battle: str) -> set[str | None]: ...

    def battle_name(self, battle: str) -> str:
        """What they call a battle: its own name counts those of an army that may be foreign."""


class Knowable:
    """What events and aggregates share. The default keeps a new game secret."""

    __slots__ = ()

    known_to: ClassVar[Audience] = GAME_MASTER

    def redacted(self, readers: Readers) -> Self:
        """What its audience gets. No SQL table may keep what this blanks."""
        return self

    def glimpsed(self, readers: Readers) -> Self | None:
        """What those outside its audience get."""
        return None

    def in_bout(self) -> str:
        """The fight, clash or battle that it belongs to, if any."""
        return ""

    def is_public(self) -> bool:
        audience = self.known_to
        return audience.everyone or bool(audience.public and getattr(self, audience.public))

    def shown_to(self, readers: Readers) -> Self | None:
        """It is for reading only: with parts blanked, an event can no longer be folded."""
        audience = self.known_to
        knowing = {readers.present_name(getattr(self, field)) for field in audience.owners}
        if audience.group:
            knowing |= set(map(readers.present_name, getattr(self, audience.group)))
        if audience.witnesses and self.in_bout():
            knowing |= readers.witnesses(self.in_bout())
        if self.is_public() or (readers.kingdoms and readers.kingdoms <= knowing):
            return self.redacted(readers)
        return self.glimpsed(readers)
