"""The strict syntax's say: a line that it reads soundly means what it always has.

It also knows what is wrong with a mistyped command, and what a line means if a name comes later.
"""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from difflib import SequenceMatcher

from msgspec.structs import replace

from kronika.core import KronikaError
from kronika.core.names import MAX_NAME_LENGTH, find_id, fold, nearest
from kronika.rulesets.realm.kingdoms.commands.works import pick_work
from kronika.rulesets.realm.kingdoms.names import aliases, militarism_names
from kronika.rulesets.realm.kingdoms.rules import MILITARISM
from kronika.rulesets.realm.orders.kinds import KINDS
from kronika.rulesets.realm.orders.line_reader import NUMBERING, LineReader, verbs_of
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.prose.passages import Passage
from kronika.rulesets.realm.orders.prose.standing import with_targets_named
from kronika.rulesets.realm.orders.prose.words.terms import PLACES, UNKNOWN
from kronika.rulesets.realm.orders.readings import (
    EVERY_TURN,
    IF_AFFORDABLE,
    Argument,
    Doubt,
    LineMeaning,
    ParsedOrder,
)

_AFTER_A_NAME = ",|;|:|-|–|—|=|→|to|do|via|przez|with|z|w|in|at|na|as|jako"
# Refusals that follow from how things stand, and not from a word that names nothing.
_WELL_NAMED = ("name-used", "no-pact-offer", "no-own-pact", "which-pact")
_JOINING = frozenset({"of", "the", "on", "upon", "nad", "pod", "z", "ze", "de", "von"})
# As `tell_order` words them, in either language.
_CONDITIONS = re.compile(
    r"(?P<order>.*?)(?P<every>, (?:every turn|co turę))?"
    r"(?P<money>, (?:if there is BP enough|jeśli starczy BP))?"
)


class StrictOpinion:
    def __init__(self, names: NameResolver) -> None:
        self.names = names
        self.reader = LineReader(names, verbs_of(KINDS.values()), suggests=False)
        self.rivals: list[LineReader] = []  # each supposes that one unknown name will come to exist
        self._readings: dict[str, tuple[LineMeaning, str]] = {}

    def _read(self, text: str) -> tuple[LineMeaning, str]:
        """What it would mean as the next line, and the army that would then head the others."""
        if text not in self._readings:
            reader = copy(self.reader)
            self._readings[text] = reader.meaning(text), reader.heading
        return self._readings[text]

    def overrule(self, passage: Passage) -> None:
        """Put the strict reading in place of the prose one, unless it has swallowed words."""
        parts = _CONDITIONS.fullmatch(passage.text)
        assert parts is not None
        order = next(iter(self._read(parts["order"])[0].orders), None)
        if order is None or order.kind == "heading":
            return
        if not order.each("place") and any(
            one.kind == order.kind and one.each("unit") and one.each("place")
            for one in passage.orders
        ):
            return  # a heading has said where they are raised
        # A pact's or a mission's own words are never orders, even if a name before them is wrong.
        if order.each("text") or (not _has_swallowed(order, passage) and self._is_sound(order)):
            roles = [
                Argument(r)
                for r, key in ((EVERY_TURN, "every"), (IF_AFFORDABLE, "money"))
                if parts[key]
            ]
            standing = with_targets_named(self.names.world, self.names.name, order.standing)
            passage.become(replace(order, arguments=(*order.arguments, *roles), standing=standing))

    def meanings(self, passage: Passage) -> tuple[LineMeaning, ...]:
        """Of each line that may be obeyed, in turn. The last holds unless a name comes later."""
        above, text = self.reader.heading, passage.text
        (strict, self.reader.heading), meaning = self._read(text), passage.meaning()
        self._readings.clear()
        if passage.orders or not passage.is_plain:
            self.rivals = []
            return (meaning,)
        if self._is_a_command(passage, strict):
            if strict.mistake and strict.mistake.code == "not-an-order":
                strict = LineReader(self.names, self.reader.verbs, above).meaning(text)
            lacking = strict.mistake is not None and strict.mistake.code == "incomplete"
            meaning = replace(
                strict, doubts=tuple(d for d in meaning.doubts if d.likely and lacking)
            )
        elif (
            passage.of("army")
            and ":" in text.rstrip(":")
            and passage.terms[0].kind == "army"
            and not passage.of("unchanged")
        ):
            meaning = replace(meaning, asides=(), doubts=meaning.doubts or (Doubt("words"),))
        if len(passage.of(*UNKNOWN)) <= 4:
            unknown = _unknown_names(self.reader, text, mistaken=bool(strict.mistake))
            self.rivals[:0] = (
                LineReader(self.names.supposing(n), self.reader.verbs, above, suggests=False)
                for n in unknown
            )
        guesses = [guess for rival in self.rivals if (guess := rival.guess(text, strict))]
        # An army that does not exist yet may head the next lines too.
        self.rivals = [rival for rival in self.rivals if rival.heading != self.reader.heading][:2]
        return (*guesses, meaning)

    def _is_sound(self, order: ParsedOrder) -> bool:
        """Whether all its words name something. The order itself may still be refused."""
        world = self.names.world
        try:
            KINDS[order.kind].commands_of(self.names, order)
            for work in order.each("work"):
                pick_work(world, work.words, "settlement")
        except KronikaError as error:
            return error.code in _WELL_NAMED
        level = order.words("level")
        levels = world.rule(MILITARISM)
        return (
            not level
            or level.isdigit()
            or (
                bool(find_id(level, levels, aliases(militarism_names)))
                and order.kind == "militarism"
            )
        )

    def _is_a_command(self, passage: Passage, strict: LineMeaning) -> bool:
        """Whether it was meant in the strict syntax, so that its fault is a mistake, not prose."""
        text, strange, clauses = passage.text, passage.of(*UNKNOWN), passage.clauses
        code = strict.mistake.code if strict.mistake else ""
        is_prose = (
            len(passage.sentences) > 1 or len(strange) > 3 or passage.of("unchanged", "maybe")
        )
        if is_prose or not (code or any(order.kind != "heading" for order in strict.orders)):
            return False
        label, colon, rest = text.partition(":")
        if colon and rest and self.names.exists(Argument("army", label)):
            is_short = len(rest.split()) <= 2 and not any(one.likely for one in passage.doubts)
            return is_short or code != "not-an-order"
        if text.endswith(":") or (len(passage.terms) == 1 and text[0].isupper()):
            return False
        if code == "not-an-order":
            return self._is_a_slip(text)
        if code == "not-your-army" and colon:
            return bool(Phrase(rest).take(self.reader.verbs)) or _is_near(
                label, self.names.armies()
            )
        hedged = any(doubt.why in ("maybe", "tense", "choice") for doubt in passage.doubts)
        if hedged or any(clause.why or clause.has("is", "was") for clause in clauses):
            return False
        if not passage.of("verb", "army", "edict", "stance", "hex"):
            return False
        pointed = passage.of(
            *PLACES, "army", "number", "amount", "unit", "proper", "resource", "work"
        )
        if code == "incomplete" and not pointed and not strange:
            return any(clause.in_mood("command") for clause in clauses)
        if text.endswith((".", "!")):
            return bool(pointed) and len(strange) <= (1 if passage.of("edict", "stance") else 3)
        return bool(pointed) or len(strange) <= 2

    def _is_a_slip(self, text: str) -> bool:
        """ "marsh Spears 0102": with the verb that it nearly is, the line would be an order."""
        first, _space, rest = text.partition(" ")
        alike = [verb for verb in self.reader.verbs if verb[:2] == first[:2].lower()]
        verb = nearest(first, alike) if rest and alike else None
        if verb is None or not _is_near(first, [verb]):
            return False
        meaning = LineReader(self.names, self.reader.verbs).meaning(f"{verb} {rest}")
        return bool(meaning.orders) and self._is_sound(meaning.orders[0])


def _has_swallowed(order: ParsedOrder, passage: Passage) -> bool:
    """The strict syntax takes all after "as" for a name, and builds each thing in each place."""
    targets = [one.what for one in order.standing.orders if one.action == "target"]
    for name in filter(None, [order.words("name"), *targets]):
        quoted = re.search(rf"[\"„“«\[]{re.escape(name)}", passage.text)
        if not (quoted or _looks_like_a_name(name, passage)):
            return True
    if order.each("pact") and any(one.kind == order.kind for one in passage.orders):
        return True  # it is the other kingdom's name, and not the pact's
    if order.kind == "in-battle" and not passage.of("battle"):
        return any(one.kind != "in-battle" for one in passage.orders)
    paves = order.kind == "build" and any(one.words("work") == "road" for one in passage.orders)
    if paves and order.words("work").startswith("trakt") and not passage.text.startswith("budowa:"):
        return True  # it is not the rules' highway
    if (
        order.each("tactic")
        and any(one.each("resource") for one in passage.orders)
        and not order.each("resource")
    ):
        return True
    works, places = passage.of("work"), passage.of(*PLACES)
    several = len(works) > 1 and len(places) > 1 and places[0].start < works[-1].start
    return several or (
        order.kind == "march" and any(t.after == "from" for t in passage.of(*PLACES))
    )


def _looks_like_a_name(name: str, passage: Passage) -> bool:
    words, start = name.split(), passage.text.find(name)
    within = [
        term for term in passage.scanned if start < term.end and term.start < start + len(name)
    ]
    if any(term.kind in ("hex", "mercenary") for term in within) or re.search(r"[,;?(!]", name):
        return False
    if passage.of("settlement") and any(term.kind in ("settlement", "named") for term in within):
        return False
    capitals = all(not word[0].islower() or word in _JOINING for word in words)
    plain = len(words) <= 3 and all(term.kind in (*UNKNOWN, "name") for term in within)
    return (
        (capitals and words[0] not in _JOINING and not name.endswith(("ę", "ą")))
        or (len(words) == 1 and words[0].islower())
        or (plain and name.islower())
    )


def _is_near(word: str, choices: Iterable[str]) -> bool:
    """A slip of a letter or two, and not another word that looks alike."""
    key = fold(word)
    return any(SequenceMatcher(None, key, fold(one)).ratio() >= 0.8 for one in choices)


def _unknown_names(reader: LineReader, text: str, *, mistaken: bool) -> list[str]:
    """The words that stand where an army or a unit type could, and name none. Longest first."""

    def candidates() -> Iterator[Phrase]:
        verbs = "|".join(reader.verbs)
        if ":" in text:
            yield Phrase(text).clauses(rest=":")[""]
        if mistaken:
            yield Phrase(text).clauses(rest=f"{verbs}|-|–|—|,|→")[""]
        for rest in Phrase(text).clauses(rest=verbs)["rest"].items()[:1]:
            yield Phrase(re.sub(r"\b[0-9]{4}.*", "", rest.clauses(rest=_AFTER_A_NAME)[""].typed))

    names = []
    for phrase in candidates():
        names.append(phrase.text)
        if phrase.take_matching(NUMBERING) or phrase.take_number():
            names.append(phrase.text)
    return [
        name
        for name in sorted(dict.fromkeys(names), key=len, reverse=True)
        if 0 < len(name) <= MAX_NAME_LENGTH and name.casefold() not in reader.verbs
        if not reader.names.exists(Argument("army", name))
    ]
