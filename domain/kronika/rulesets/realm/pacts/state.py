"""A pact, from its offer to its end."""

from typing import Literal

from kronika.core import Aggregate, Part, World, shared_by
from kronika.core.i18n import N_

Ending = Literal["lapsed", "expired", "ended"]  # an offer lapses; the game master ends a pact
PactStatus = Literal["offered", "in-force", "broken", "lapsed", "expired", "ended"]
PACT_STATUSES: dict[PactStatus, str] = {
    "offered": N_("an offer"),
    "in-force": N_("in force"),
    "broken": N_("a broken pact"),
    "lapsed": N_("a lapsed offer"),
    "expired": N_("an expired pact"),
    "ended": N_("an ended pact"),
}
OFFER_TURNS = 1  # after its own, in which an offer can still be accepted


class Tribute(Part, frozen=True):
    """BP paid at every turn's end. In a command, no `payee` means each of the other parties."""

    payer: str
    amount: int
    payee: str = ""


class PactTerms(Part, frozen=True):
    words: str = ""
    secret: bool = False
    non_aggression: bool = False
    last_turn: int | None = None
    tributes: tuple[Tribute, ...] = ()


class Pact(Aggregate, frozen=True):
    kind = "pact"
    unknown = "unknown-pact"
    noun = N_("pact")
    known_to = shared_by("parties", public="public")
    planned = True
    passing = ("signed",)
    holds_names = (("kingdom", "parties signed broken_by payer payee"),)

    parties: tuple[str, ...]
    terms: PactTerms
    status: PactStatus
    first_turn: int  # of the offer, until it is made
    signed: tuple[str, ...] = ()  # of an offer, beginning with who made it
    ended_in: int | None = None
    broken_by: tuple[str, ...] = ()

    @property
    def public(self) -> bool:
        return not self.terms.secret and self.status not in ("offered", "lapsed")

    def holds_in(self, turn: int) -> bool:
        return self.status == "in-force" and turn <= (self.terms.last_turn or turn)

    def awaits(self, kingdom: str, turn: int) -> bool:
        """Whether that kingdom can accept it in this turn."""
        is_open = self.status == "offered" and turn <= self.accept_by
        return is_open and kingdom in self.parties and kingdom not in self.signed

    @property
    def accept_by(self) -> int:
        last = self.first_turn + OFFER_TURNS
        return min(last, self.terms.last_turn or last)


def pacts_of(world: World, *kingdoms: str) -> list[Pact]:
    """Those to which all of these kingdoms are parties, oldest first."""
    found = (pact for pact in world.every(Pact) if set(kingdoms) <= set(pact.parties))
    return sorted(found, key=lambda pact: pact.first_turn)
