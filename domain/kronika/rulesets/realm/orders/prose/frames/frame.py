"""What every kind of order needs in order to be read: its places, armies and kingdoms."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from kronika.core import KronikaError
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.land.labels import expand_labels, parse_label
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.prose.sentences.groups import THERE, Group
from kronika.rulesets.realm.orders.prose.words.exceptions import makes_an_exception
from kronika.rulesets.realm.orders.prose.words.inflection import can_be, person_in_nominative
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, Term
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder

_MOST_GUESSES = 6
_HOME = re.compile(r" ze? [A-ZĆŁŚŹŻ]\w+(?: [A-ZĆŁŚŹŻ]\w+)?")
_BECOMING = ("zosta", "obejm", "przejm", "dowodz", "stan", "staj")  # he is their subject
_ORDINALS = ("drug", "trzeci", "czwart", "second", "third", "fourth")


@dataclass(slots=True)
class Context:
    """What an order may leave unsaid, because a heading or the words before it have said it."""

    armies: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    kingdoms: list[str] = field(default_factory=list)
    act: str = ""
    in_battle: bool = False

    def remember(self, group: Group, *, armies: bool = True) -> None:
        doing = [
            t
            for c in group.clauses
            if c.in_mood("third")
            for t in c.before_verb()
            if t.kind == "army"
        ]
        named = [
            term.value for term in (doing if group.kind == "goods" else []) or group.of("army")
        ]
        self.armies = (named if armies else []) or self.armies
        self.places = [term.value for term in group.of(*PLACES)] or self.places
        self.kingdoms = [term.value for term in group.of("kingdom")] or self.kingdoms


@dataclass(slots=True)
class Unsure:
    why: str
    likely: Sequence[Sequence[ParsedOrder]] = ()


Found = Iterator[ParsedOrder | Unsure]


def order(kind: str, *arguments: Argument, **words: str) -> ParsedOrder:
    named = (Argument(role, said) for role, said in words.items() if said)
    return ParsedOrder(kind, (*named, *arguments))


def order_for(lacking: ParsedOrder, **words: str) -> ParsedOrder:
    return replace(order(lacking.kind, *lacking.arguments, **words), standing=lacking.standing)


def only_likely(found: Iterable[ParsedOrder | Unsure]) -> Unsure:
    return one_of([one for one in found if isinstance(one, ParsedOrder)])


def of_kind(*kinds: str) -> Callable[[Term], bool]:
    return lambda term: term.kind in kinds


def pointed_at(pronoun: str, places: list[str]) -> list[str]:
    alone = places if len(places) == 1 else []
    return {"there": alone, "there-first": places[:1], "there-last": places[-1:]}.get(
        pronoun, places
    )


def one_of(likely: Sequence[ParsedOrder]) -> Unsure:
    return Unsure("part", [[one] for one in likely] if len(likely) <= _MOST_GUESSES else [])


class Frame:
    """`above` is what headings say, and `said` what the line has said so far."""

    def __init__(
        self, names: NameResolver, above: Context, said: Context, text: str, terms: Sequence[Term]
    ) -> None:
        self.names, self.world, self.above, self.said = names, names.world, above, said
        self.text, self.terms = text, terms  # of the whole line

    def rest_of_sentence(self, term: Term) -> str:
        """The player's own words after it."""
        end = next((t.end for t in self.terms if t.kind == "stop" and t.start >= term.end), None)
        return self.text[term.end : end].strip(' ,:;-–—."”')

    def resolve_places(self, group: Group) -> None:
        """ "There" becomes a place, as does a strange name after "in" or "to"."""
        for clause in group.clauses:
            for term in list(clause.terms):
                meant: list[str] = []
                if term.kind in THERE and group.kind != "halt":
                    said = [
                        one.value
                        for one in group.of(*PLACES)
                        if one.start < term.start and one not in clause.terms
                    ]
                    meant = (
                        pointed_at(term.kind, self.said.places or self.above.places)
                        if not said
                        else said[-1:]
                    )
                elif term.kind == "proper" and term.after in ("in", "to", "via"):
                    meant = [term.value] if group.kind in ("build", "recruit", "march") else []
                if meant:
                    at = clause.terms.index(term)
                    clause.terms[at : at + 1] = [
                        Term("place", one, term.start, term.end, after=term.after) for one in meant
                    ]

    def label(self, place: str) -> str:
        try:
            return self.names.named_hexes().get(place) or parse_label(place)
        except KronikaError:
            return place

    def distinct(self, places: Sequence[Term]) -> list[Term]:
        """ "Lipnik (0202)" is one place."""
        labels = [self.label(place.value) for place in places]
        return [place for n, place in enumerate(places) if not n or labels[n] != labels[n - 1]]

    def listed(self, group: Group, places: Sequence[Term]) -> list[str]:
        """With ranges filled in, and without what only says whereabouts."""
        meant = [place for place in places if place.after != "near"] or list(places)
        found = [place.value for place in self.distinct(meant)]
        for dash in group.of("range"):
            ends = [
                place.value for place in meant if dash.start == place.end or dash.end == place.start
            ]
            if len(ends) == 2 and set(ends) <= set(found):
                at = found.index(ends[0])
                found[at : at + 2] = expand_labels(["..".join(ends)])[:100]
        return found

    def armies(self, group: Group, named: Sequence[Term]) -> list[str]:
        """Those named, or else those last spoken of, unless a strange word may be another."""
        if group.of("all-armies"):  # an exception that was understood has already taken its place
            every = [one.army for one in self.names.kingdom.armies]
            return [] if makes_an_exception(self.terms) else every
        if named:
            return list(dict.fromkeys(term.value for term in named))
        first = group.clauses[0]
        strange = any(term.kind == "unknown" for term in first.before_verb()) or (
            not first.verb and first.has("unknown") and len(group.clauses) > 1
        )
        strange = (strange or first.has("self")) and not group.of("them")
        if (
            strange
            or first.has_strange_subject
            or any(term.after in ("", "for") for term in group.of("proper"))
        ):
            return []
        return self.said.armies or self.above.armies

    def for_armies(self, group: Group, named: Sequence[Term], lacking: ParsedOrder) -> Found:
        """The order for each army that is meant, or else the question of which."""
        meant = self.armies(group, named)
        every = [one.army for one in self.names.kingdom.armies]
        orders = [order_for(lacking, army=army) for army in meant or every]
        return iter(orders if meant else [one_of(orders)])

    def for_kingdoms(self, named: Sequence[Term], lacking: ParsedOrder) -> Found:
        meant = [term.value for term in named] or (self.said.kingdoms or self.above.kingdoms)[-1:]
        every = self.names.table("kingdom").values()
        orders = [order_for(lacking, kingdom=name) for name in dict.fromkeys(meant or every)]
        return iter(orders if meant else [one_of(orders)])

    def person(self, group: Group, name: Term) -> str:
        """In the nominative, if a Polish verb has him for its object."""
        verbs = (self.text[verb.start : verb.end] for verb in group.of("verb"))
        governed = any(
            can_be(verb, "fin|impt|inf") and not verb.startswith(_BECOMING) for verb in verbs
        )
        as_typed = self.text[name.start : name.end] == name.value
        person = person_in_nominative(name.value) if governed and as_typed else name.value
        # "Jan z Tczewa", where Tczew is nothing in the game.
        homes = (self.text[name.end : term.end] for term in group.of("proper"))
        return person + next(filter(_HOME.fullmatch, homes), "")

    def army(self, name: str) -> Army | None:
        return self.world.find(Army, name)

    def count(self, group: Group, thing: Term) -> int:
        """ "2 houses", "dwa nowe domy", "house x2"."""
        clause = next(clause for clause in group.clauses if thing in clause.terms)
        before = clause.terms[: clause.terms.index(thing)]
        solid = [term for term in before if term.kind not in ("filler", "times", "already")]
        if solid and solid[-1].kind == "number":
            return 1 if solid[-1].key.startswith(_ORDINALS) else int(solid[-1].value)
        terms = [term for clause in group.clauses for term in clause.terms]
        after = [*terms[terms.index(thing) + 1 :], Term("stop", "", 0, 0)]
        for first, second, third in zip(after, after[1:], after[2:], strict=False):
            if first.kind == thing.kind:
                break
            if (first.kind, second.kind) == ("times", "number"):
                return int(second.value)
            if (first.kind, second.kind) == ("number", "times") and third.kind != thing.kind:
                return int(first.value)
        return 1
