"""A kingdom's ties, the offers that it has had, and its trade routes."""

from kronika.core import Query, Value, World
from kronika.rulesets.realm.edicts.state import Dealings, Tie, TieOffer, TradeRoute
from kronika.rulesets.realm.kingdoms.state import Kingdom


class DealingsSheet(Value, frozen=True):
    kingdom: str
    ties: tuple[Tie, ...]
    offers: tuple[TieOffer, ...]
    routes: tuple[TradeRoute, ...]


class ShowDealings(Query[DealingsSheet], frozen=True):
    """One kingdom's embassies, treaties, alliances and trade routes."""

    kingdom: str

    def answer(self, world: World) -> DealingsSheet:
        name = world.get(Kingdom, self.kingdom).name
        dealings = world.get(Dealings, name)
        offers = tuple(offer for offer in dealings.offers if offer.turn + 1 >= world.turn)
        return DealingsSheet(name, dealings.ties, offers, dealings.routes)
