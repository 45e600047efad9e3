"""The strict syntax: one order a line, with its verb first or after the army's name.

It must stay as it is, with all that it calls: it gives the first release's orders their meaning.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from kronika.core import KronikaError, Refusal, World
from kronika.core.i18n import _
from kronika.core.lazy_text import lazy_text
from kronika.core.names import did_you_mean, nearest
from kronika.core.rules import GrownTable
from kronika.rulesets.realm.kingdoms.commands.works import pick_work
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS
from kronika.rulesets.realm.orders.kinds import KINDS, OrderKind
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.post import MAX_LINE_LENGTH
from kronika.rulesets.realm.orders.readings import (
    Argument,
    Failure,
    LineMeaning,
    ParsedOrder,
)

Verbs = dict[str, OrderKind]

NUMBERING = r"\(?[0-9]{1,3}[.)]?|[a-z]\)"


def verbs_of(kinds: Iterable[OrderKind]) -> Verbs:
    return {verb: kind for kind in kinds for verb in kind.verbs.split("|") if verb}


class LineReader:
    """Reads one kingdom's lines from the top. Where a name ends, it knows from `names`."""

    def __init__(
        self, names: NameResolver, verbs: Verbs, heading: str = "", *, suggests: bool = True
    ) -> None:
        self.names = names
        self.verbs = verbs
        self.suggests = suggests  # a verb for a line that has none, which is slow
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
            phrase.take_matching(NUMBERING)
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
        close = nearest(first, self.verbs) if self.suggests else None
        hint = did_you_mean(_usual_verb(self.verbs[close].id, close)) if close else None
        raise Refusal.of("not-an-order", hint, text=first)


@lazy_text("usual-verb")
def _usual_verb(kind: str, verb: str) -> str:
    """The verb that the reader's own form has for this kind of order."""
    usage = f" {_(KINDS[kind].usage).replace(':', ' ')} "
    shown = [one for one in KINDS[kind].verbs.split("|") if f" {one} " in usage]
    return verb if verb in shown else max(shown, key=len, default=verb)


def as_first_released(names: NameResolver, meaning: LineMeaning) -> LineMeaning:
    """What the first release could not build stays unbuilt in the turns that it played."""
    if not (order := next((one for one in meaning.orders if one.kind == "build"), None)):
        return meaning
    later = [work for work in order.each("work") if _came_later(names.world, work.words)]
    try:
        if not (later and KINDS["build"].commands_of(names, order)):
            return meaning
    except KronikaError:
        return meaning  # it fails sooner, for its place
    rest = replace(order, arguments=tuple(one for one in order.arguments if one not in later))
    unknown = Failure.of(Refusal.of("unknown-work", "", name=later[0].words))
    return LineMeaning((rest,) if rest.each("work") else (), unknown)


def _came_later(world: World, words: str) -> bool:
    try:
        work = pick_work(world, words)
    except Refusal:
        return False
    both: tuple[GrownTable[Any], ...] = BUILDINGS, IMPROVEMENTS
    tables = [table for table in both if work in world.rule(table)]
    as_printed = (work in t.newer and world.rule(t)[work] == t.default[work] for t in tables)
    return bool(tables) and all(as_printed)
