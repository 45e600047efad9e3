"""Recording, offering, accepting, breaking and ending pacts."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from msgspec.structs import replace

from kronika.core import Command, Refusal, Value, World, check_range
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.names import fight_stem, fold, new_name
from kronika.rulesets.realm.edicts.ties import share_the_attack
from kronika.rulesets.realm.fog.known_state import kingdom_named
from kronika.rulesets.realm.kingdoms.columns import MOST
from kronika.rulesets.realm.kingdoms.commands.diplomacy import AMOUNT
from kronika.rulesets.realm.kingdoms.effects import hostile
from kronika.rulesets.realm.pacts import events
from kronika.rulesets.realm.pacts.engine import break_pact, end_pact
from kronika.rulesets.realm.pacts.state import Pact, PactStatus, PactTerms, Tribute, pacts_of

MOST_CHARACTERS = 4000


class PactState(Value, frozen=True):
    pact: str
    status: PactStatus


class AddPact(Command[PactState], frozen=True):
    """Record a pact that two or more kingdoms have agreed on. It holds at once."""

    topic = "pact.add.1"

    parties: tuple[str, ...]
    terms: PactTerms
    name: str | None = None  # by default it is made of the parties' names and the turn

    def decide(self, world: World) -> PactState:
        parties = _parties(world, self.parties)
        terms = _checked(world, parties, self.terms)
        with at_fault("name"):
            name = _free_name(world, parties, terms) if self.name is None else new_name(self.name)
            if taken := world.find(Pact, name):
                raise Refusal.of("pact-exists", name=taken.name)
        world.emit(events.PactRecorded(name, parties, not terms.secret, world.turn, terms))
        return PactState(name, "in-force")


class BreakPact(Command[PactState], frozen=True):
    """Record that a party has broken a pact, which ends it. Several may break it in one turn."""

    topic = "pact.break.1"

    name: str
    kingdom: str

    def decide(self, world: World) -> PactState:
        pact = world.get(Pact, self.name)
        kingdom = _party(world, pact.parties, self.kingdom)
        just_broken = pact.broken_by and pact.ended_in == world.turn
        if kingdom in pact.broken_by or not (just_broken or pact.holds_in(world.turn)):
            raise Refusal.of("pact-over", name=pact.name)
        break_pact(world, pact, kingdom)
        return PactState(pact.name, "broken")


class EndPact(Command[PactState], frozen=True):
    """End a pact with no blame, as when its parties agree to, or strike out an offer."""

    topic = "pact.end.1"

    name: str

    def decide(self, world: World) -> PactState:
        pact = world.get(Pact, self.name)
        if pact.status not in ("offered", "in-force"):
            raise Refusal.of("pact-over", name=pact.name)
        end_pact(world, pact, "lapsed" if pact.status == "offered" else "ended")
        return PactState(pact.name, world.get(Pact, pact.name).status)


class OfferPact(Command[None], frozen=True):
    """Only orders give this. To offer the very terms that one was offered is to accept them."""

    kingdom: str
    others: tuple[str, ...]
    terms: PactTerms

    def decide(self, world: World) -> None:
        parties = _parties(world, (self.kingdom, *self.others))
        terms, turn = _checked(world, parties, self.terms), world.turn
        for pact in pacts_of(world, *parties):
            if len(pact.parties) == len(parties) and _gist(pact.terms) == _gist(terms):
                if pact.awaits(self.kingdom, turn):
                    return AcceptPact(pact.name, self.kingdom).decide(world)
                if pact.status in ("offered", "in-force"):
                    raise Refusal.of("same-pact", name=pact.name)
        name = _free_name(world, parties, terms)
        return world.emit(events.PactOffered(name, parties, False, turn, self.kingdom, terms))


class AcceptPact(Command[None], frozen=True):
    """Only orders give this."""

    name: str
    kingdom: str

    def decide(self, world: World) -> None:
        pact, turn = world.get(Pact, self.name), world.turn
        if not pact.awaits(self.kingdom, turn):
            raise Refusal.of("no-pact-offer", name=pact.name)
        if len(pact.signed) + 1 < len(pact.parties):
            world.emit(events.PactAccepted(pact.name, pact.parties, False, turn, self.kingdom))
        else:
            public = not pact.terms.secret
            world.emit(events.PactMade(pact.name, pact.parties, public, turn, pact.terms))


class ShareBlame(Command[None], frozen=True):
    """Where two declare war on each other at one turn's end, both have broken their pacts."""

    kingdom: str
    other: str

    def decide(self, world: World) -> None:
        share_the_attack(world, self.kingdom, self.other)
        for pact in pacts_of(world, self.kingdom, self.other):
            alone = self.other in pact.broken_by and self.kingdom not in pact.broken_by
            if alone and pact.terms.non_aggression and pact.ended_in == world.turn:
                break_pact(world, pact, self.kingdom, self.other)


@at_fault("parties")
def _parties(world: World, names: Iterable[str]) -> tuple[str, ...]:
    parties = Counter(kingdom_named(world, name) for name in names)
    if twice := [name for name, count in parties.items() if count > 1]:
        raise Refusal.of("same-kingdom", kingdom=twice[0])
    if len(parties) < 2:
        raise Refusal.of("few-parties")
    return tuple(sorted(parties, key=fold))


def _party(world: World, parties: tuple[str, ...], word: str) -> str:
    if (name := kingdom_named(world, word)) not in parties:
        raise Refusal.of("no-party", kingdom=name, parties=", ".join(parties))
    return name


def _checked(world: World, parties: tuple[str, ...], terms: PactTerms) -> PactTerms:
    words = " ".join(terms.words.split())
    if not (words or terms.non_aggression or terms.tributes):
        raise Refusal.of("empty-pact")
    if len(words) > MOST_CHARACTERS:
        raise Refusal.of("long-pact", most=MOST_CHARACTERS)
    if terms.last_turn is not None and terms.last_turn < world.turn:
        raise Refusal.of("pact-past", last=terms.last_turn, turn=world.turn)
    if terms.non_aggression and any(hostile(world, *pair) for pair in combinations(parties, 2)):
        world.note(_("A pact does not end a war: peace must be made as well."))
    return replace(terms, words=words, tributes=_tributes(world, parties, terms.tributes))


@at_fault("tributes")
def _tributes(
    world: World, parties: tuple[str, ...], given: Iterable[Tribute]
) -> tuple[Tribute, ...]:
    owed: Counter[tuple[str, str]] = Counter()
    for one in given:
        payer = _party(world, parties, one.payer)
        payees = [_party(world, parties, one.payee)] if one.payee else set(parties) - {payer}
        if payer in payees:
            raise Refusal.of("same-kingdom", kingdom=payer)
        for payee in payees:
            owed[payer, payee] += check_range(AMOUNT, one.amount, 1, MOST)
    return tuple(Tribute(payer, amount, payee) for (payer, payee), amount in sorted(owed.items()))


def _gist(terms: PactTerms) -> object:
    return replace(terms, words=fold(terms.words), tributes=()), set(terms.tributes)


def _free_name(world: World, parties: tuple[str, ...], terms: PactTerms) -> str:
    """Secret pacts are numbered apart, so that a public one's name does not count them."""
    return world.numbered_name(
        Pact, "".join(map(fight_stem, parties)) + "S" * terms.secret, world.turn
    )
