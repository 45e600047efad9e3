"""The things that one kingdom's orders may name. No suggestion here comes from anything else.

Stored readings hold names as they were written, so how a name is matched must not change.
"""

from collections.abc import Iterable, Mapping
from copy import copy
from itertools import count, groupby
from operator import is_
from typing import Self, TypeVar

from kronika.core import AnyEvent, BadInput, Refusal, World
from kronika.core.errors import at_fault
from kronika.core.i18n import _
from kronika.core.names import MAX_NAME_LENGTH, fold, new_name, numbered_names, suggestion
from kronika.rulesets.realm.armies.events import ArmyFormed
from kronika.rulesets.realm.armies.rules import pick_resource, resource_words
from kronika.rulesets.realm.armies.state import Army, UnitType
from kronika.rulesets.realm.fog.known_state import former_kingdom_names, kingdom_names
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms.commands.land import town_names
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import parse_label
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder, PostReading
from kronika.rulesets.realm.orders.rules import TAG_RECRUITS

T = TypeVar("T")

_LABEL = r"\(?#?[0-9][0-9./x-]{2,}\)?"
_BETWEEN_PLACES = "→|and|i|oraz|then|potem|następnie|hex|hexes|heks|heksy|heksu|heksie|heksa"
_UNKNOWN = {
    "army": "not-your-army",
    "kingdom": "unknown-other-kingdom",
    "unit": "unknown-unit",
    "leader": "unknown-leader-army",
    "place": "unknown-place",
}


class Incomplete(Exception):
    """The order lacks a part that its kind needs."""


def needed(part: T | None) -> T:
    if not part:
        raise Incomplete
    return part


def may_read(world: World, kingdom: str) -> bool:
    return world.viewer is None or world.is_same(Kingdom, world.viewer, kingdom)


def readable_kingdom(world: World, name: str | None) -> str:
    """The kingdom whose orders are meant. A player's view reaches only its own."""
    if (name := name or world.viewer) is None:
        raise BadInput.of("whose-orders")
    if not may_read(world, name):
        raise Refusal.of("foreign-orders")
    return world.get(Kingdom, name).name


def sender_of(world: World, post: PostReading, sender: str | None) -> str:
    """Orders headed “Rozkazy Aldoru” are Aldor's."""
    headed = post.kingdom
    if headed and not world.find(Kingdom, headed):
        headed = _named(headed, _answering(world, (k.name for k in world.every(Kingdom)))) or headed
    with at_fault("kingdom" if sender else "text"):
        kingdom = readable_kingdom(world, sender or headed)
    if headed and not world.is_same(Kingdom, headed, kingdom):
        raise Refusal.of("wrong-heading", named=post.kingdom, kingdom=kingdom)
    return kingdom


class NameResolver:
    """Looks up the names in a kingdom's orders, on a world that its earlier lines have changed."""

    def __init__(self, world: World, kingdom: str, taken_names: frozenset[str]) -> None:
        self.world = world
        self.name = kingdom
        self.remarks: list[str] = []
        self._taken_names = taken_names
        self._renamed: dict[str, str] = {}
        self._headings: dict[str, str] = {}
        self._resources: dict[str, str] = {}  # no order changes what a resource is called
        self.supposed = ""
        self._armies: tuple[object, dict[str, str]] = None, {}
        self._places: tuple[object, object, dict[str, str]] = None, None, {}  # with their sources

    @property
    def kingdom(self) -> Kingdom:
        return self.world.get(Kingdom, self.name)

    @property
    def home(self) -> str | None:
        return self.kingdom.home

    @property
    def camps(self) -> set[str | None]:
        return {self.world.get(Army, enlisted.army).hex for enlisted in self.kingdom.armies}

    def supposing(self, name: str) -> Self:
        """As if there were also an army and a unit type of this name."""
        other = copy(self)
        other.supposed = name
        return other

    def exists(self, thing: Argument) -> bool:
        return bool(_named(thing.words, self.table(thing.role)))

    def knows(self, thing: Argument) -> bool:
        """Whether the words begin with the name of a kingdom or, in any other role, of a place."""
        names = self.table("kingdom") if thing.role == "kingdom" else _same(self.named_hexes())
        return bool(Phrase(thing.words).take_name(names))

    def place_name(self, words: str) -> str | None:
        """The settlement or named place that all of these words stand for."""
        return _named(words, _same(self.named_hexes()))

    def armies(self) -> dict[str, str]:
        """Each answers to its name, and to any former one, with or without the kingdom's tag."""
        sources = self.kingdom.armies, self.supposed, len(self._renamed)
        if sources != self._armies[0]:
            self._armies = sources, self._armies_by_name()
        return self._armies[1]

    def _armies_by_name(self) -> dict[str, str]:
        names = [enlisted.army for enlisted in self.kingdom.armies]
        armies = (self.world.peek(Army.stream(name)) for name in names)
        former = {old: a.name for a in armies if isinstance(a, Army) for old in a.former_names}
        untagged = former | {
            called.rpartition(f" ({kingdom}")[0]: name
            for called, name in (former | _same(names)).items()
            for kingdom in (*self.kingdom.former_names, self.name)
        }
        renamed = {wanted: name for wanted, name in self._renamed.items() if name in names}
        others = {key: name for key, name in (untagged | renamed).items() if key}
        return others | _same([*names, self.supposed])

    def take(self, what: str, phrase: Phrase) -> str:
        """Read the name of an army or a unit type, and return it as it was written."""
        phrase.skip_marks()
        whole = phrase.copy()
        self._pick(what, phrase, self.table(what))
        return whole.before(phrase).typed

    def find(self, what: str, words: str) -> str:
        """The army, unit type or other kingdom that these words name."""
        found = self._pick(what, needed(phrase := Phrase(words)), self.table(what))
        phrase.end()
        return found

    def army(self, order: ParsedOrder) -> str:
        """The one that an order is for. A heading keeps its meaning when its army is disbanded."""
        words = order.words("army") or order.words("heading")
        if order.words("army"):
            self._headings[words] = self.find("army", words)
        return self._headings.get(words) or _named(words, self.armies()) or self.find("army", words)

    def places(self, *lists: Argument) -> tuple[str, ...]:
        """Hex labels, or the names of settlements and places that the kingdom knows."""
        hexes = self.named_hexes()
        towns, labels = _same(hexes), []
        for phrase in (Phrase(one.words) for one in lists):
            while phrase:
                if phrase.skip_marks() or phrase.skip(_BETWEEN_PLACES):
                    continue
                if not phrase.copy().take_name(towns) and (label := phrase.take_matching(_LABEL)):
                    labels.append(parse_label(label.strip("()")))
                else:
                    labels.append(hexes[self._pick("place", phrase, towns)])
        # "Highkeep (0203)" is one place.
        return tuple(label for label, _repeats in groupby(labels))

    def resources(self, order: ParsedOrder) -> tuple[tuple[str, int], ...]:
        for one in order.each("resource"):
            if one.words not in self._resources:
                self._resources[one.words] = self._resource(one.words)
        return tuple((self._resources[one.words], one.count) for one in order.each("resource"))

    def recruit_name(self, wanted: str, unit: str) -> str:
        """A name that another kingdom has taken gets this one's in brackets.

        When an amendment plays the turn again, recruits keep the names that later orders use.
        """
        own, kept = set(map(fold, self.armies())), self._raised(self.world.on_record.own)
        if not wanted:
            later = self._raised(self.world.on_record.every).keys() - kept
            promised = {fold(name) for name in later}
            numbered = numbered_names(f"{unit[: MAX_NAME_LENGTH - 5]} ", 1, kept)
            wanted = next(n for n in numbered if fold(n) not in own | promised and self._is_free(n))
        if fold(wanted := new_name(wanted)) in own or not self._is_free(wanted):
            raise Refusal.of("name-used", name=wanted)
        holder = self.world.on_record.every.get(Army.stream(wanted))
        rival = holder is not None and not self._raised({"": holder})
        taken = rival or fold(wanted) in self._taken_names or kept.get(wanted, wanted) != wanted
        if not taken and not self.world.rule(TAG_RECRUITS):
            return wanted
        tags = (f" ({self.name[:30]}{f' {number}' * (number > 1)})" for number in count(1))
        tagged = (wanted[: MAX_NAME_LENGTH - len(tag)].rstrip() + tag for tag in tags)
        name = next(n for n in tagged if fold(n) not in self._taken_names and self._is_free(n))
        self._renamed[wanted] = name
        return name

    def _raised(self, created: Mapping[str, AnyEvent]) -> dict[str, str]:
        """This kingdom's armies among them: each one's name without the tag, and with it."""
        formed = (event for event in created.values() if isinstance(event, ArmyFormed))
        names = (event.army for event in formed if self._is_own(event))
        return {name.rpartition(f" ({self.name[:30]}")[0] or name: name for name in names}

    def _is_own(self, army: ArmyFormed) -> bool:
        return self.world.is_same(Kingdom, army.kingdom or "", self.name)

    def named_hexes(self) -> dict[str, str]:
        """A name that several hexes share means none of them, unless it is one's own town."""
        sources = self.world.get(Knowledge, self.name), self.kingdom.settlements
        if not all(map(is_, sources, self._places[:2])):
            self._places = (*sources, self._hexes_by_name())
        return self._places[2]

    def _hexes_by_name(self) -> dict[str, str]:
        named: dict[str, set[str]] = {}
        former: dict[str, str] = {}
        for known in self.world.get(Knowledge, self.name).hexes.values():
            if known.settlement and isinstance(hex := self.world.peek(Hex.stream(known.hex)), Hex):
                former |= dict.fromkeys(hex.names_before(known.settlement), known.hex)
            for name in filter(None, (known.place, known.settlement)):
                named.setdefault(name, set()).add(known.hex)
        own = town_names(self.world, self.kingdom)
        taken = set(map(fold, own))
        others = {name: hex for name, hex in former.items() if name not in named}
        others |= {name: min(at) for name, at in named.items() if len(at) == 1}
        return {name: hex for name, hex in others.items() if fold(name) not in taken} | own

    def _is_free(self, name: str) -> bool:
        return self.world.find(Army, name) is None

    def table(self, what: str) -> dict[str, str]:
        """Each name of an "army", a "unit" type or another "kingdom", and what it stands for."""
        if what == "kingdom":
            return _answering(self.world, (n for n in kingdom_names(self.world) if n != self.name))
        if what == "leader":
            seen = self.world.get(Knowledge, self.name).armies.values()
            return _same(one.army for one in seen if not one.destroyed) | self.armies()
        if what == "unit":
            return _same([*(u.name for u in self.world.every(UnitType) if u.design), self.supposed])
        return self.armies()

    def _resource(self, words: str) -> str:
        try:
            return pick_resource(self.world, Phrase(words).text)
        except Refusal:
            if inflected := _named(words, resource_words()):
                return inflected
            raise

    def _pick(self, what: str, phrase: Phrase, names: Mapping[str, str]) -> str:
        phrase.skip_marks()
        typed = phrase.copy()
        if found := phrase.take_name(names):
            if found[1]:
                self.remarks.append(_("Taken to mean: {name}.", name=found[0]))
            return found[0]
        word = typed.clauses(rest=":|→|to|do|with|z|w|in|at|as|jako")[""].text or typed.text
        if not word:
            raise Refusal.of("name-missing", suggestion("", names))
        hint = suggestion(word, names) if names or what != "unit" else None
        raise Refusal.of(_UNKNOWN[what], hint, name=word)


def _named(words: str, names: Mapping[str, str]) -> str | None:
    """What all of these words together name, inflected or not."""
    found = (phrase := Phrase(words)).take_name(names)
    return found[0] if found and not phrase else None


def _answering(world: World, kingdoms: Iterable[str]) -> dict[str, str]:
    """Kingdoms by every name that each has had."""
    return {one: name for name in kingdoms for one in (*former_kingdom_names(world, name), name)}


def _same(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names if name}
