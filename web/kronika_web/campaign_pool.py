"""The open campaign, shared between requests that run on different threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, LifoQueue

from kronika.campaign import Campaign
from kronika.core import BadInput, Refusal
from kronika.core.actor import Actor
from kronika.core.i18n import _
from kronika.journal.records import Operation


class Stale(Refusal):
    """The form was drawn before something else was played."""


class GuardedCampaign(Campaign):
    """Saves only on top of the operation that the form saw. With no form it saves nothing."""

    seen: int | None = None

    @contextmanager
    def batch(self) -> Iterator[None]:
        outermost = not self.log.writing
        if outermost and self.seen is None:
            raise BadInput.of("reads-only")
        with super().batch():
            if outermost and (head := self.log.head()) != self.seen:
                raise Stale.of("stale-form", news=tell_news(self.log.operation(head)))
            yield
            if outermost:
                self.seen = self.log.head()


class Reopened(Campaign):
    """A borrowed campaign in other hands, which write with no form. The folded state is shared."""

    def __init__(self, borrowed: Campaign, author: str | None, actor: Actor) -> None:
        super().__init__(borrowed.log, author, actor)
        self._writer = borrowed.writer


def tell_news(operation: Operation) -> str:
    return _("Played elsewhere: operation {number}.", number=operation.number)


class CampaignPool:
    """Lends each request a connection of its own, so that a slow query holds up no other page."""

    def __init__(self, path: Path, author: str | None = None) -> None:
        self._path = path
        self._author = author
        self._idle: LifoQueue[GuardedCampaign] = LifoQueue()

    @contextmanager
    def borrow(self, seen: int | None = None) -> Iterator[Campaign]:
        """It can write only if `seen` is still the newest operation."""
        try:
            campaign = self._idle.get_nowait()
        except Empty:
            campaign = GuardedCampaign.open(self._path, author=self._author)
        campaign.seen = seen
        try:
            yield campaign
        finally:
            self._idle.put(campaign)

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()
