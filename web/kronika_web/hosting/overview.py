"""How hosted play stands, for the game master's screen and for his shell."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from kronika.campaign import Campaign
from kronika.core.i18n import _, listed
from kronika_projections.document import Line
from kronika_web.hosting.host_file import Choices
from kronika_web.hosting.schedule import Schedule, now, time_zone
from kronika_web.hosting.turn_end import Seat, chores, is_due, seats


class Delivery(Struct, frozen=True):
    """A destination of notifications, without its password."""

    label: str
    tried: datetime | None
    failure: str


class Overview(Struct, frozen=True):
    turn: int
    held: bool
    seats: list[Seat]
    game_masters_link: bool
    deadline: datetime | None  # in the game master's zone
    paused: bool
    taken_back: bool
    choices: Choices
    due: bool
    waiting_events: list[str]  # by kingdom; both lists only if they would hold the turn up
    open_battles: list[str]
    problem: str
    notifications: list[Delivery]

    @property
    def in_use(self) -> bool:
        return self.deadline is not None or any(seat.invited for seat in self.seats)

    @property
    def passed(self) -> bool:
        return self.deadline is not None and not self.paused and self.deadline <= now()

    def remarks(self) -> Iterator[Line]:
        """What happens next, and whatever needs him."""
        if self.held:
            text = _(
                "The reports of turn {turn} wait for you. Until you release them, players see "
                "nothing of how it ended, and cannot send orders.",
                turn=self.turn - 1,
            )
            yield Line(text, "accent")
        elif self.taken_back:
            text = _("A turn's end was undone, so nothing ends by itself until you resume.")
            yield Line(text, "warning")
        elif self.paused:
            yield Line(_("The clock is stopped, and nothing ends by itself."), "warning")
        else:
            yield from self._about_the_end()
        for one in self.notifications:
            if one.failure:
                values = {"where": one.label, "reason": one.failure}
                yield Line(_("A notification to {where} failed: {reason}", **values), "bad")

    def _about_the_end(self) -> Iterator[Line]:
        timed = self.choices.ends_at_deadline and self.deadline is not None
        texts = {
            (False, False): _("You end the turn yourself."),
            (True, False): _("The turn ends by itself at the deadline."),
            (False, True): _("The turn ends by itself when all are ready."),
            (True, True): _("The turn ends by itself at the deadline, or when all are ready."),
        }
        yield Line(texts[timed, self.choices.ends_when_ready], "muted")
        if awaited := [seat.kingdom for seat in self.seats if seat.awaited]:
            yield Line(_("Not ready yet: {names}.", names=listed(awaited)))
        elif any(seat.invited for seat in self.seats):
            yield Line(_("All are ready."), "good")
        unlinked = [seat.kingdom for seat in self.seats if seat.awaited and not seat.invited]
        if unlinked and self.choices.ends_when_ready:
            text = _(
                "With no link, these are ready once you enter their orders: {names}. "
                "A kingdom that is marked as yours is not waited for. `kingdom mode` does that.",
                names=listed(unlinked),
            )
            yield Line(text, "muted")
        if self.waiting_events:
            text = _(
                "It will not end by itself until you settle the events of: {names}.",
                names=listed(self.waiting_events),
            )
            yield Line(text, "warning")
        if self.open_battles:
            text = _(
                "It will not end by itself while a battle is open: {names}.",
                names=listed(self.open_battles),
            )
            yield Line(text, "warning")
        if self.due and self.problem:
            yield Line(_("The turn could not be ended: {reason}", reason=self.problem), "bad")


def overview(campaign: Campaign) -> Overview:
    record, world = Schedule(campaign).read(), campaign.world()
    choices = record.choices
    waits = choices.waits_for_chores and (choices.ends_at_deadline or choices.ends_when_ready)
    events, battles = chores(world) if waits else ([], [])
    return Overview(
        turn=record.turn,
        held=record.held,
        seats=seats(world, record),
        game_masters_link=any(link.kingdom is None for link in record.links),
        deadline=record.deadline and record.deadline.astimezone(time_zone(choices.zone)),
        paused=record.paused is not None,
        taken_back=record.taken_back,
        choices=choices,
        due=is_due(world, record),
        waiting_events=events,
        open_battles=battles,
        problem=record.problem,
        notifications=[Delivery(one.label, one.tried, one.failure) for one in record.destinations],
    )
