"""The facts of special edicts. One that concerns two kingdoms is recorded once for each."""

from typing import Literal

from msgspec.structs import replace

from kronika.core import Derived, Event, Roll, Throw, owned_by
from kronika.rulesets.realm.edicts.state import Dealings, Due, Tie, TieOffer, TradeRoute

TieCause = Literal["agreed", "game-master", "left", "deserted", "war", "building"]
RouteEnding = Literal["failed", "expired", "war", "lost"]


class EdictEvent(Event[Dealings], frozen=True):
    aggregate = Dealings
    known_to = owned_by("kingdom")
    subject_field = "kingdom"

    kingdom: str


class TieChanged(EdictEvent, frozen=True):
    topic = "edict.tie-changed.1"
    known_to = owned_by("kingdom", "other")

    other: str
    tie: Tie | None
    cause: TieCause  # the kingdom `left` it, or was `deserted`
    echo: bool  # the other's own event has told of it

    def evolve(self, state: Dealings, /) -> Dealings:
        ties = [tie for tie in state.ties if tie.kingdom != self.other] + [
            *filter(None, [self.tie])
        ]
        offers = tuple(offer for offer in state.offers if offer.kingdom != self.other)
        order = sorted(ties, key=lambda tie: (tie.since, tie.kingdom))
        return replace(state, ties=tuple(order), offers=offers)


class TieOffered(EdictEvent, frozen=True):
    """Its kingdom is the one that gets the offer."""

    topic = "edict.tie-offered.1"
    known_to = owned_by("kingdom", "other")

    other: str
    offer: TieOffer

    def evolve(self, state: Dealings, /) -> Dealings:
        offers = (offer for offer in state.offers if offer.kingdom != self.other)
        return replace(state, offers=(*offers, self.offer))


class DueSet(EdictEvent, frozen=True):
    topic = "edict.due-set.1"

    due: Due

    def evolve(self, state: Dealings, /) -> Dealings:
        return replace(state, dues=(*state.dues, self.due))


class EdictsSettled(EdictEvent, Derived[Dealings], frozen=True):
    topic = "edict.settled.1"

    turn: int
    haste: int = 0  # for the routes that set out in it

    def evolve(self, state: Dealings, /) -> Dealings:
        offers = tuple(offer for offer in state.offers if offer.turn >= self.turn)
        routes = tuple(replace(r, haste=self.haste) if r.haste is None else r for r in state.routes)
        return replace(state, routes=routes, offers=offers, dues=(), expedition=())


class EdictRolled(EdictEvent, Roll[Dealings], frozen=True):
    topic = "edict.rolled.1"

    throw: Throw


class ExplorersSent(EdictEvent, frozen=True):
    topic = "edict.explorers-sent.1"

    hex: str
    days: int  # of the turn's whole expedition so far

    def evolve(self, state: Dealings, /) -> Dealings:
        return replace(state, expedition=(*state.expedition, self.hex))


class RouteEvent(EdictEvent, frozen=True):
    route: TradeRoute

    def evolve(self, state: Dealings, /) -> Dealings:
        others = (route for route in state.routes if route.kind != self.route.kind)
        routes = (*others, *[self.route] * (not isinstance(self, RouteEnded)))
        return replace(state, routes=tuple(sorted(routes, key=lambda route: route.kind)))


class CaravanSent(RouteEvent, frozen=True):
    topic = "edict.caravan-sent.1"

    path: tuple[str, ...]


class CaravanArrived(RouteEvent, frozen=True):
    topic = "edict.caravan-arrived.1"

    passes: int  # of three checks


class RouteEnded(RouteEvent, frozen=True):
    topic = "edict.route-ended.1"

    cause: RouteEnding
