"""The campaign as one kingdom may see it. Every part of the player's page is made from this."""

from functools import cache, cached_property, partial
from typing import Self

from kronika.campaign import Campaign
from kronika.core import BadInput, World
from kronika.history.visibility import known_world
from kronika.journal.timeline import Timeline, just_before
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_projections.explanations.explainer import Explainer
from kronika_projections.reports.record import PlayedTurn, TurnRecord


class PlayerView:
    def __init__(self, campaign: Campaign, timeline: Timeline, world: World) -> None:
        """`world` is cut down to the kingdom. `timeline` is not, and ends at the same moment."""
        self.campaign = campaign
        self.timeline = timeline
        timeline.shelf = {} if timeline.shelf is None else timeline.shelf
        self.world = world
        self.kingdom = world.viewer or ""
        self._turn = cache(partial(PlayedTurn, timeline))
        self.record = cache(self._record)

    @classmethod
    def at(cls, campaign: Campaign, kingdom: str, at: str | None = None) -> Self:
        return cls(campaign, campaign.timeline(at), campaign.world(at, as_kingdom=kingdom))

    @classmethod
    def before_the_end(cls, campaign: Campaign, kingdom: str, turn: int) -> Self:
        """As things stood when that turn was about to end."""
        whole = campaign.timeline()
        span = whole.turn_span(turn)
        # With no span, the calendar was set past this turn, and the last one that ended serves.
        last = just_before(span[1]) if span else (whole.turn_span(turn - 1) or [(0, 0)])[-1]
        timeline = whole.until(last)
        return cls(campaign, timeline, known_world(timeline.replay(), kingdom))

    def for_another(self, kingdom: str) -> Self:
        """The same moment through other eyes. What is read before it is cut down is read once."""
        view = type(self)(
            self.campaign, self.timeline, known_world(self.timeline.replay(), kingdom)
        )
        view._turn = self._turn
        return view

    @cached_property
    def ended_turns(self) -> range:
        """Those that the kingdom has lived through."""
        first = now = self.world.turn
        while self.timeline.turn_span(first - 1):
            first -= 1
        founding = self.timeline.first_event(Kingdom.stream(self.kingdom))
        assert founding is not None
        return range(max(first, self.timeline.turn_at(founding.position)), now)

    def check_ended(self, turn: int) -> int:
        if turn not in self.ended_turns:
            raise BadInput.of("no-such-report", turn=turn)
        return turn

    def explainer(self) -> Explainer:
        return Explainer(self.timeline, self.world)

    def played(self, turn: int) -> PlayedTurn:
        return self._turn(self.check_ended(turn))

    def _record(self, turn: int) -> TurnRecord:
        return self.played(turn).seen_by(self.kingdom)
