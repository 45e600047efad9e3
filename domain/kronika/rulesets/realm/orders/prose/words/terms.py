"""A term: a name, a number, a verb, or one of the small words between them."""

from dataclasses import dataclass

from kronika.rulesets.realm.orders.prose.words.vocabulary import Sense

PLACES = ("hex", "town", "place")
THINGS = (
    *PLACES,
    *("army", "kingdom", "unit", "work", "resource", "edict", "stance", "amount", "affair", "role"),
)
UNKNOWN = ("unknown", "proper")
ARTICLES = frozenset({"a", "an", "the", "our", "my", "its", "their", "your", "this"})


@dataclass(slots=True, eq=False)
class Term:
    kind: str
    value: str
    start: int
    end: int
    key: str = ""  # its words, folded
    moods: frozenset[str] = frozenset()
    others: tuple[Sense, ...] = ()  # what else its words can mean
    after: str = ""  # the kind of its preposition

    def copy(self) -> "Term":
        return Term(
            self.kind,
            self.value,
            self.start,
            self.end,
            self.key,
            self.moods,
            self.others,
            self.after,
        )

    def can_be(self, *kinds: str) -> bool:
        return self.kind in kinds or any(sense.kind in kinds for sense in self.others)

    def value_as(self, kind: str) -> str:
        senses = (Sense(self.kind, self.value), *self.others)
        return next((sense.value for sense in senses if sense.kind == kind), "")

    def turn_into(self, *kinds: str) -> None:
        if sense := next((sense for sense in self.others if sense.kind in kinds), None):
            self.others = (Sense(self.kind, self.value), *self.others)
            self.kind, self.value = sense
