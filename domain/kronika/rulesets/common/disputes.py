"""Disputes as records: the complaint, what it concerns, the verdict and the remedy."""

from typing import Literal, Self

from msgspec.structs import replace

from kronika.core import (
    CASE_BY_CASE,
    GAME_MASTER,
    Aggregate,
    Command,
    Event,
    Query,
    Readers,
    Refusal,
    Value,
    World,
)
from kronika.core.i18n import N_
from kronika.core.names import new_name

Verdict = Literal["rejected", "upheld", "compensated", "amended"]


class DisputeSubject(Value, frozen=True):
    """An operation, or one fight or battle, or one round of it."""

    operation: int | None = None
    kind: str = ""
    name: str = ""
    round: int | None = None


class Dispute(Aggregate, frozen=True):
    kind = "dispute"
    unknown = "unknown-dispute"
    noun = N_("dispute")
    known_to = CASE_BY_CASE

    complaint: str
    about: DisputeSubject
    by: str
    parties: tuple[str, ...]  # the kingdoms that may read it; none means everyone
    verdict: Verdict | None = None
    reasons: str = ""
    remedies: tuple[int, ...] = ()  # operations

    def is_empty(self) -> bool:
        """A dispute is about the game, and no part of its state."""
        return True

    def glimpsed(self, readers: Readers) -> Self | None:
        if self.parties and readers.kingdoms.isdisjoint(map(readers.present_name, self.parties)):
            return None
        # Operations' numbers and battles' names tell of others' play.
        return replace(self, about=DisputeSubject(), remedies=())


class DisputeEvent(Event[Dispute], frozen=True):
    aggregate = Dispute
    known_to = GAME_MASTER
    subject_field = "dispute"

    dispute: str


class DisputeOpened(DisputeEvent, frozen=True):
    topic = "table.dispute-opened.1"

    complaint: str
    about: DisputeSubject
    by: str
    parties: tuple[str, ...]

    def begin(self) -> Dispute:
        return Dispute(self.dispute, self.complaint, self.about, self.by, self.parties)


class DisputeSettled(DisputeEvent, frozen=True):
    topic = "table.dispute-settled.1"

    verdict: Verdict
    reasons: str
    remedies: tuple[int, ...]

    def evolve(self, state: Dispute, /) -> Dispute:
        return replace(state, verdict=self.verdict, reasons=self.reasons, remedies=self.remedies)


class DisputeView(Value, frozen=True):
    name: str
    complaint: str
    about: DisputeSubject
    by: str
    parties: tuple[str, ...]
    verdict: Verdict | None
    reasons: str
    remedies: tuple[int, ...]


class DisputeList(Value, frozen=True):
    disputes: tuple[DisputeView, ...]


def _view(dispute: Dispute) -> DisputeView:
    return DisputeView(*(getattr(dispute, field) for field in DisputeView.__struct_fields__))


class OpenDispute(Command[DisputeView], frozen=True):
    """Record a complaint. It depends on nothing, so what it concerns can still be undone."""

    topic = "table.open-dispute.1"

    name: str
    complaint: str
    about: DisputeSubject
    by: str = ""
    parties: tuple[str, ...] = ()

    def decide(self, world: World) -> DisputeView:
        name = new_name(self.name)
        if world.find(Dispute, name):
            raise Refusal.of("dispute-exists", name=name)
        world.emit(DisputeOpened(name, self.complaint, self.about, self.by, self.parties))
        return _view(world.get(Dispute, name))


class SettleDispute(Command[DisputeView], frozen=True):
    """Record the verdict, and the operations that were its remedy. A later verdict replaces it."""

    topic = "table.settle-dispute.1"

    name: str
    verdict: Verdict
    reasons: str
    remedies: tuple[int, ...] = ()

    def decide(self, world: World) -> DisputeView:
        name = world.get(Dispute, self.name).name
        if self.verdict in ("compensated", "amended") and not self.remedies:
            raise Refusal.of("no-remedy")
        world.emit(DisputeSettled(name, self.verdict, self.reasons, self.remedies))
        return _view(world.get(Dispute, name))


class ShowDispute(Query[DisputeView], frozen=True):
    name: str

    def answer(self, world: World) -> DisputeView:
        return _view(world.get(Dispute, self.name))


class ListDisputes(Query[DisputeList], frozen=True):
    def answer(self, world: World) -> DisputeList:
        return DisputeList(tuple(map(_view, world.every(Dispute))))
