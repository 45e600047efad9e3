"""Which pacts there are, and what became of them."""

from kronika.core import Query, Value, World
from kronika.rulesets.realm.fog.known_state import kingdom_named
from kronika.rulesets.realm.pacts.state import Pact, pacts_of


class PactList(Value, frozen=True):
    pacts: tuple[Pact, ...]


class ListPacts(Query[PactList], frozen=True):
    """Pacts past and present, and open offers, oldest first: all, or one kingdom's."""

    kingdom: str | None = None
    broken: bool = False  # only those

    def answer(self, world: World) -> PactList:
        party = [kingdom_named(world, self.kingdom)] if self.kingdom else []
        found = (pact for pact in pacts_of(world, *party) if pact.status != "lapsed")
        return PactList(tuple(pact for pact in found if pact.broken_by or not self.broken))


class ShowPact(Query[Pact], frozen=True):
    """One pact, with its words."""

    name: str

    def answer(self, world: World) -> Pact:
        return world.get(Pact, self.name)
