"""From the lines of a post, in English or Polish, to the orders that they stand for.

`read_post` reads what is submitted today, and a better reader may take its place. `LineReader`
must stay as it is, with all that it calls: it gives the first release's orders their meaning.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from kronika.core import BadInput, KronikaError, Refusal, World
from kronika.core.names import MAX_NAME_LENGTH, did_you_mean, nearest
from kronika.rulesets.realm.orders.kinds import FIRST_KINDS, KINDS, OrderKind
from kronika.rulesets.realm.orders.name_resolver import NameResolver, sender_of
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.plans import Contested, OrdersPlan
from kronika.rulesets.realm.orders.post import MAX_LINE_LENGTH, split_post
from kronika.rulesets.realm.orders.readings import (
    Argument,
    Failure,
    LineMeaning,
    ParsedOrder,
    PostReading,
)

Verbs = dict[str, OrderKind]

_NUMBERING = r"\(?[0-9]{1,3}[.)]?|[a-z]\)"
_AFTER_A_NAME = ",|;|:|-|–|—|=|→|to|do|via|przez|with|z|w|in|at|na|as|jako"


def read_post(world: World, text: str, sender: str | None) -> PostReading:
    """Each line is read after those before it have been tried, so that it can name their work."""
    if not text.strip():
        raise BadInput.of("empty-orders")
    post = split_post(text)
    plan = OrdersPlan(world, sender_of(world, post, sender), Contested())
    reader, lines = LineReader(plan.names, _verbs(KINDS.values())), []
    rivals: list[LineReader] = []  # each supposes that one unknown name will come to exist
    for line in post.lines:
        heading = reader.heading
        meaning = reader.meaning(line.text)
        unknown = _unknown_names(reader, line.text, mistaken=bool(meaning.mistake))
        rivals[:0] = (LineReader(plan.names.supposing(n), reader.verbs, heading) for n in unknown)
        guesses = [guess for rival in rivals if (guess := rival.guess(line.text, meaning))]
        lines.append(replace(line, meanings=(*guesses, meaning)))
        plan.add(lines[-1])
        # An army that does not exist yet may head the next lines too.
        rivals = [rival for rival in rivals if rival.heading != reader.heading][:2]
    return replace(post, lines=tuple(lines), unread=False)


def plan_post(world: World, kingdom: str, post: PostReading, contested: Contested) -> OrdersPlan:
    plan = OrdersPlan(world, kingdom, contested)
    fixed = LineReader(plan.names, _verbs(FIRST_KINDS))
    for line in post.lines:
        plan.add(replace(line, meanings=(fixed.meaning(line.text),)) if post.unread else line)
    return plan


def _verbs(kinds: Iterable[OrderKind]) -> Verbs:
    return {verb: kind for kind in kinds for verb in kind.verbs.split("|") if verb}


def _unknown_names(reader: "LineReader", text: str, *, mistaken: bool) -> list[str]:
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
        if phrase.take_matching(_NUMBERING) or phrase.take_number():
            names.append(phrase.text)
    return [
        name
        for name in sorted(dict.fromkeys(names), key=len, reverse=True)
        if 0 < len(name) <= MAX_NAME_LENGTH and name.casefold() not in reader.verbs
        if not reader.names.exists(Argument("army", name))
    ]


class LineReader:
    """Reads one kingdom's lines from the top. Where a name ends, it knows from `names`."""

    def __init__(self, names: NameResolver, verbs: Verbs, heading: str = "") -> None:
        self.names = names
        self.verbs = verbs
        self.heading = heading  # the army that lines are for when they name none, as written

    def meaning(self, text: str) -> LineMeaning:
        try:
            order = self._order(text)
        except KronikaError as error:
            return LineMeaning(mistake=Failure.of(error))
        return LineMeaning((order,) if order else ())

    def guess(self, text: str, otherwise: LineMeaning) -> LineMeaning | None:
        """What the line will mean if the name that is only supposed comes to exist."""
        meaning, name = self.meaning(text), self.names.supposed
        if meaning == otherwise:
            return None
        if meaning.mistake:
            # Kept only so that a failure cannot deny an army which has come.
            before = otherwise.mistake and otherwise.mistake.code
            denied = before == "not-your-army" != meaning.mistake.code
            return replace(meaning, given=(Argument("army", name),)) if denied else None
        named = (one for order in meaning.orders for one in order.each("army", "heading", "unit"))
        given = tuple(Argument(one.role, name) for one in named if Phrase(one.words).text == name)
        return replace(meaning, given=given) if given else None

    def _order(self, text: str) -> ParsedOrder | None:
        if len(text) > MAX_LINE_LENGTH:
            raise Refusal.of("long-order", most=MAX_LINE_LENGTH)
        phrase = Phrase(text)
        if not self._begins_with_army(phrase):  # "1. Pułk" is an army, not a numbered line
            phrase.take_matching(_NUMBERING)
        army = self.names.take("army", phrase) if self._begins_with_army(phrase) else ""
        phrase.skip_marks()
        if not army and phrase.skip("edict|edykt"):
            phrase.skip_marks()
        kind = phrase.take(self.verbs)
        phrase.skip_marks()
        if kind is None:
            return self._without_verb(phrase, army, text)
        if army:
            self.heading = army
        elif kind.army == "required" and (
            not self.heading or phrase.copy().take_name(self.names.armies())
        ):
            if not phrase:
                raise kind.incomplete()
            army = self.names.take("army", phrase)
            phrase.skip_marks()
        return kind.parse(self.names, phrase, army, self.heading)

    def _begins_with_army(self, phrase: Phrase) -> bool:
        """An army's name counts if a mark, a verb, an arrow or nothing follows it."""
        rest = phrase.copy()
        if not rest.take_name(self.names.armies()):
            return False
        return bool(rest.skip_marks() or not rest or rest.take(self.verbs) or rest.skip("→"))

    def _without_verb(self, phrase: Phrase, army: str, text: str) -> ParsedOrder | None:
        """A heading, a march with only an arrow, bare standing orders, or else a mistake."""
        if not phrase or (not army and text.endswith(":")):
            self.heading = army
            if phrase and nearest(phrase.text, self.names.armies()):
                self.heading = self.names.take("army", phrase)  # a misspelt army is refused
            return (
                ParsedOrder("heading", (Argument("army", self.heading),)) if self.heading else None
            )
        self.heading = army or self.heading
        if self.heading:
            if phrase.copy().skip("to|→|do"):
                return KINDS["march"].parse(self.names, phrase, army, self.heading)
            with suppress(KronikaError):
                return KINDS["in-battle"].parse(self.names, phrase.copy(), army, self.heading)
        # This may have been meant as another army's heading, so the last must not take its lines.
        self.heading = army
        if not army and ":" in phrase.text:
            self.names.take("army", phrase.copy())
        first = phrase.text.split()[0].rstrip(",;:")
        close = nearest(first, self.verbs)
        raise Refusal.of("not-an-order", did_you_mean(close) if close else None, text=first)
