"""The things that one kingdom's orders may name. No suggestion here comes from anything else."""

from collections.abc import Mapping
from itertools import count, groupby

from kronika.core import HouseRule, Origin, Refusal, World
from kronika.core.i18n import N_, _
from kronika.core.names import MAX_NAME_LENGTH, fold, new_name, suggestion
from kronika.rulesets.realm.armies.rules import pick_resource, resource_words
from kronika.rulesets.realm.armies.state import Army, UnitType
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.labels import parse_label
from kronika.rulesets.realm.orders.phrases import Phrase

TAG_RECRUITS: HouseRule[bool] = HouseRule(
    "realm.tag-recruits",
    Origin.RULING,
    N_("an army raised by orders always has its kingdom in its name"),
    bool,
    False,
)

_LABEL = r"\(?#?[0-9][0-9./x-]{2,}\)?"
_BETWEEN_PLACES = "→|and|i|oraz|then|potem|następnie|hex|hexes|heks|heksy|heksu|heksie|heksa"


class Desk:
    """One kingdom's orders being read, on a world that its earlier lines have changed."""

    def __init__(self, world: World, kingdom: str, taken_names: frozenset[str]) -> None:
        self.world = world
        self.name = kingdom
        self.heading = ""  # the army that lines are for when they name none
        self.remarks: list[str] = []
        self._taken_names = taken_names
        self._renamed: dict[str, str] = {}

    @property
    def kingdom(self) -> Kingdom:
        return self.world.get(Kingdom, self.name)

    def armies(self) -> dict[str, str]:
        """Each answers to its name, with or without the kingdom's tag."""
        names = [troop.army for troop in self.kingdom.armies]
        untagged = {name.rpartition(f" ({self.name}")[0]: name for name in names}
        renamed = {wanted: name for wanted, name in self._renamed.items() if name in names}
        return {key: name for key, name in (untagged | renamed).items() if key} | _same(names)

    def army(self, phrase: Phrase) -> str:
        return self._pick(phrase, self.armies(), "not-your-army")

    def other_kingdom(self, phrase: Phrase) -> str:
        names = _same([name for name in kingdom_names(self.world) if name != self.name])
        return self._pick(phrase, names, "unknown-other-kingdom")

    def unit(self, phrase: Phrase) -> str:
        names = _same([unit.name for unit in self.world.every(UnitType) if unit.design])
        return self._pick(phrase, names, "unknown-unit")

    def places(self, phrase: Phrase) -> tuple[str, ...]:
        """Hex labels, or the names of settlements and places that the kingdom knows."""
        hexes = self._named_hexes()
        towns = _same(list(hexes))
        unknown = "unknown-place"
        labels = []
        while phrase:
            if phrase.skip_marks() or phrase.skip(_BETWEEN_PLACES):
                continue
            if not phrase.copy().take_name(towns) and (label := phrase.take_matching(_LABEL)):
                labels.append(parse_label(label.strip("()")))
            else:
                labels.append(hexes[self._pick(phrase, towns, unknown)])
        # "Highkeep (0203)" is one place.
        return tuple(label for label, _repeats in groupby(labels))

    def resources(self, phrase: Phrase) -> tuple[tuple[str, int], ...]:
        """Such as "armour, 2 siege engines"."""
        found = []
        for item in phrase.items():
            item.skip_marks()
            many = item.take_number()
            found.append((self._resource(item), 1 if many is None else many))
        return tuple(found)

    def recruit_name(self, wanted: str, unit: str) -> str:
        """A name that another kingdom has taken gets this one's in brackets."""
        own = set(map(fold, self.armies()))
        if not wanted:
            numbered = (f"{unit[: MAX_NAME_LENGTH - 5]} {number}" for number in count(1))
            wanted = next(n for n in numbered if fold(n) not in own and self._is_free(n))
        if fold(wanted := new_name(wanted)) in own or not self._is_free(wanted):
            raise Refusal.of("name-used", name=wanted)
        if fold(wanted) not in self._taken_names and not self.world.rule(TAG_RECRUITS):
            return wanted
        tags = (f" ({self.name[:30]}{f' {number}' * (number > 1)})" for number in count(1))
        tagged = (wanted[: MAX_NAME_LENGTH - len(tag)].rstrip() + tag for tag in tags)
        name = next(n for n in tagged if fold(n) not in self._taken_names and self._is_free(n))
        self._renamed[wanted] = name
        return name

    def _named_hexes(self) -> dict[str, str]:
        """A name that several hexes share means none of them, unless it is one's own town."""
        named: dict[str, set[str]] = {}
        for known in self.world.get(Knowledge, self.name).hexes.values():
            for name in filter(None, (known.place, known.settlement)):
                named.setdefault(name, set()).add(known.hex)
        own = {town.name: town.hex for town in self.kingdom.settlements}
        taken = set(map(fold, own))
        others = {name: min(at) for name, at in named.items() if len(at) == 1}
        return {name: hex for name, hex in others.items() if fold(name) not in taken} | own

    def _is_free(self, name: str) -> bool:
        return self.world.find(Army, name) is None

    def _resource(self, item: Phrase) -> str:
        try:
            return pick_resource(self.world, item.text)
        except Refusal:
            if (inflected := item.take_name(resource_words())) is None or item:
                raise
            return inflected[0]

    def _pick(self, phrase: Phrase, names: Mapping[str, str], unknown: str) -> str:
        phrase.skip_marks()
        typed = phrase.copy()
        if found := phrase.take_name(names):
            if found[1]:
                self.remarks.append(_("Taken to mean: {name}.", name=found[0]))
            return found[0]
        word = typed.clauses(rest=":|→|to|do|with|z|w|in|at|as|jako")[""].text or typed.text
        if not word:
            raise Refusal.of("name-missing", suggestion("", names))
        raise Refusal.of(unknown, suggestion(word, names), name=word)


def _same(names: list[str]) -> dict[str, str]:
    return {name: name for name in names}
