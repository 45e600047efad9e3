"""What becomes of a pact. Its tribute is entered in the ledgers, like any payment."""

from typing import Literal

from msgspec.structs import replace

from kronika.core import Derived, Event, Incidental, owned_by, shared_by
from kronika.rulesets.realm.pacts.state import Ending, Pact, PactTerms


class PactEvent(Event[Pact], frozen=True):
    aggregate = Pact
    known_to = shared_by("parties", public="public")
    subject_field = "pact"

    pact: str
    parties: tuple[str, ...]
    public: bool
    turn: int


class PactOffered(PactEvent, frozen=True):
    topic = "pact.offered.1"

    kingdom: str
    terms: PactTerms

    def begin(self) -> Pact:
        return Pact(self.pact, self.parties, self.terms, "offered", self.turn, (self.kingdom,))


class PactAccepted(PactEvent, frozen=True):
    topic = "pact.accepted.1"

    kingdom: str

    def evolve(self, state: Pact, /) -> Pact:
        return replace(state, signed=(*state.signed, self.kingdom))


class PactMade(PactEvent, frozen=True):
    """The last of its parties has accepted it."""

    topic = "pact.made.1"

    terms: PactTerms

    def evolve(self, state: Pact, /) -> Pact:
        return replace(state, status="in-force", first_turn=self.turn, signed=())


class PactRecorded(PactMade, frozen=True):
    """By the game master, with no offer."""

    topic = "pact.recorded.1"

    def begin(self) -> Pact:
        return Pact(self.pact, self.parties, self.terms, "in-force", self.turn)


class PactBroken(PactEvent, frozen=True):
    topic = "pact.broken.1"

    kingdom: str
    against: str | None  # on whom it made war, if that is how

    def evolve(self, state: Pact, /) -> Pact:
        blamed = (*state.broken_by, self.kingdom)
        return replace(state, status="broken", ended_in=self.turn, broken_by=blamed)


class PactEnded(PactEvent, Derived[Pact], frozen=True):
    topic = "pact.ended.1"

    how: Ending

    def evolve(self, state: Pact, /) -> Pact:
        return replace(state, status=self.how, ended_in=self.turn)

    def is_derived(self) -> bool:
        return self.how in ("expired", "lapsed")


class TributeMissed(Incidental[Pact], frozen=True):
    topic = "pact.tribute-missed.1"
    aggregate = Pact
    known_to = owned_by("payer", "payee")
    subject_field = "pact"

    pact: str
    payer: str
    payee: str
    amount: int
    cause: Literal["funds", "war"]
