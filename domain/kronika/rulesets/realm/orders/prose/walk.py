"""Reading a post from the top, each line in the light of those before it."""

import re
from collections.abc import Sequence
from copy import copy
from functools import partial

from msgspec.structs import replace

from kronika.core import Refusal
from kronika.rulesets.realm.orders.plans import OrdersPlan
from kronika.rulesets.realm.orders.prose.frames.frame import Context
from kronika.rulesets.realm.orders.prose.lines.addresses import Address, address_at
from kronika.rulesets.realm.orders.prose.lines.headings import (
    context_under,
    is_heading,
    stands_under,
)
from kronika.rulesets.realm.orders.prose.lines.layout import Line
from kronika.rulesets.realm.orders.prose.lines.retractions import Read, take_back
from kronika.rulesets.realm.orders.prose.lines.sections import Section, section_under
from kronika.rulesets.realm.orders.prose.lines.story import is_spoken, tells_a_story
from kronika.rulesets.realm.orders.prose.lines.wrapping import is_wrapped
from kronika.rulesets.realm.orders.prose.passages import Passage, PassageReader
from kronika.rulesets.realm.orders.prose.strict import StrictOpinion
from kronika.rulesets.realm.orders.readings import (
    ALSO,
    Argument,
    Aside,
    Doubt,
    Failure,
    LineMeaning,
    OrderLine,
    ParsedOrder,
    ReadLine,
)
from kronika.rulesets.realm.orders.reasons import MESSAGE

MAX_PASSAGE_LENGTH = 4_000
_MOST_LINES_AHEAD = 200
# Characters of a player's own sending. A wrapped sentence is read again with each of its lines.
_MOST_READ = 150_000
_NAMING = ("recruit", "hire", "settle", "disband")
_DIPLOMACY = (
    "war",
    "peace",
    "alliance",
    "send",
    "supply",
    "stop-supply",
    "cede",
    "letter",
    "embassy",
    "treaty",
    "end-embassy",
    "end-treaty",
    "pact",
    "accept-pact",
    "break-pact",
    "spy",
)


class Walk:
    def __init__(self, plan: OrdersPlan, post: str, lines: Sequence[Line]) -> None:
        self.messages: list[OrderLine] = []
        self._plan, self._lines = plan, lines
        self._reader, self._strict = PassageReader(plan.names, post), StrictOpinion(plan.names)
        self._done: list[Read] = []
        self._passages: dict[tuple[str, bool, int], Passage] = {}
        self._section: Section | None = None
        self._heading, self._above, self._before = "", Context(), Context()
        self._characters_read = 0
        self._lead = Line(0)  # the heading's own line
        self._telling = False  # the last line was story
        self._italics_are_story = not all("i" in line.style for line in lines if not line.hidden)

    def read(self) -> list[ReadLine]:
        at = 0
        while at < len(self._lines):
            at += self._step(self._lines[at : at + _MOST_LINES_AHEAD])
        return [ReadLine(one.line.number, one.line.text, one.meanings) for one in self._done]

    def _step(self, lines: Sequence[Line]) -> int:
        """Reads what these lines begin with, and says how many of them that took."""
        line = lines[0]
        if line.hidden:
            self._hidden(line, lines[1:2])
            return 1
        if len(line.text) > MAX_PASSAGE_LENGTH:
            too_long = Refusal.of("long-order", most=MAX_PASSAGE_LENGTH)
            self._record(line, LineMeaning(mistake=Failure.of(too_long)))
            return 1
        if line.after_blank and self._done and self._done[-1].line.text != self._heading:
            self._heading, self._above = "", Context()
        if address := address_at(self._reader, lines):
            self._addressed(lines[: address.lines], address)
            return address.lines
        whole, passage, taken = copy(line), self._passage(line, line.text), 1
        while taken < len(lines) and self._runs_on(passage, lines[taken - 1], lines[taken]):
            whole.text += f" {lines[taken].text}"
            passage, taken = self._passage(line, whole.text), taken + 1
        self._visible(whole, passage, next(iter(lines[taken:]), None))
        return taken

    def _runs_on(self, passage: Passage, line: Line, following: Line) -> bool:
        if len(passage.text) + len(following.text) > MAX_PASSAGE_LENGTH:
            return False
        wrapped = is_wrapped(line, passage, following, partial(self._passage, following))
        return wrapped and not address_at(self._reader, [following])

    def _passage(self, line: Line, text: str) -> Passage:
        key = text, bool(line.marker), len(self._done)
        if key not in self._passages:
            self._characters_read += len(text)
            if self._characters_read > _MOST_READ and self._plan.names.world.viewer is not None:
                raise Refusal.of("tangled-orders")
            passage = self._reader.read(text, self._above, self._before, listed=bool(line.marker))
            self._strict.overrule(passage)
            self._passages[key] = passage
        return self._passages[key]

    def _record(self, line: Line, *meanings: LineMeaning) -> None:
        self._done.append(Read(line, meanings))
        # Later lines may name what these bring. The rest is checked when the post is planned.
        if any(order.kind in (*_NAMING, "claim") for order in meanings[-1].orders):
            self._plan.add(ReadLine(line.number, line.text, meanings))
        if any(order.kind in _NAMING for order in meanings[-1].orders):
            self._reader.refresh()

    def _enter(self, line: Line, passage: Passage) -> None:
        if self._section and not self._section.holds(line, passage):
            self._section = None

    def _in_section(self, meaning: LineMeaning) -> LineMeaning:
        return self._section.bear_on(meaning) if self._section else meaning

    def _hidden(self, line: Line, following: Sequence[Line]) -> None:
        self._record(line, LineMeaning(asides=(Aside(line.hidden),)))
        if line.hidden == "heading" and not (self._section and self._section.lead.box):
            self._section, self._above = None, Context()
        elif line.hidden == "quote" and self._section and self._section.first is None:
            self._section = None  # the quotation was all that it led in
        elif line.hidden == "comment" and line.style and len(line.text) < 80:
            # Markdown's heading, unless it is one of the form's many comments.
            neighbours = [*following, *(one.line for one in self._done[-2:-1])]
            alone = not any(
                one.hidden == "comment"
                and one.style == line.style
                and abs(one.number - line.number) == 1
                for one in neighbours
            )
            if alone and is_heading(line, passage := self._passage(line, line.text)):
                self._enter(line, passage)
                self._section = self._section or section_under(line, passage, line)
                self._heading, self._above = line.text, context_under(passage, Context())
                self._lead = line

    def _addressed(self, lines: Sequence[Line], address: Address) -> None:
        first = lines[0]
        self._enter(first, self._passage(first, first.text))
        if address.kingdoms:
            readers = (Argument("kingdom", name) for name in address.kingdoms)
            letter = ParsedOrder(
                "letter", (*readers, Argument("text", address.text), *address.roles)
            )
            whole = copy(first)
            whole.text = " ".join(line.text for line in lines)
            self._record(whole, self._in_section(LineMeaning((letter,))))
            return
        self.messages += [OrderLine(first.number, address.text)] * bool(address.text)
        passed_on = meaning = LineMeaning(asides=(Aside(MESSAGE),))
        if re.match(r"(?i)p\.?s", first.text) and len(address.text) <= MAX_PASSAGE_LENGTH:
            take_back(
                self._plan.names, self._done, first, passage := self._passage(first, address.text)
            )
            orders = self._in_section(LineMeaning(tuple(passage.orders))).orders
            meaning = replace(passed_on, doubts=(Doubt("maybe", "", (orders,)),) * bool(orders))
        for line in lines:
            self._record(line, meaning if line is first else passed_on)

    def _visible(self, line: Line, passage: Passage, following: Line | None) -> None:
        self._enter(line, passage)
        self._complete_from_heading(line, passage)
        heading = is_heading(line, passage)
        if heading and (
            line.text.endswith(":")
            or line.is_title
            or not passage.of("level", "resource", "work", "verb")
            or not (line.marker or passage.of("work", "level"))
        ):
            passage.doubts = []
            passage.asides = (
                passage.asides if passage.orders or not passage.is_plain else [Aside("heading")]
            )
        in_italics = "i" in line.style and self._italics_are_story and not heading
        told = "story" * in_italics or "speech" * is_spoken(
            line, passage, self._telling, bool(self._heading)
        )
        aside = self._section.why if self._section and not self._section.of_battle else ""
        if told or aside:
            self._record(line, LineMeaning(asides=(Aside(told or aside),)))
        else:
            take_back(self._plan.names, [] if passage.is_strict else self._done, line, passage)
            self._obey(line, passage)
        asked = [line.text] if aside == "question" else passage.questions * (not told and not aside)
        self.messages += (OrderLine(line.number, text) for text in asked)
        read = self._done[-1].meanings[-1]
        if not aside and (
            line.text.endswith(":") or passage.orders or not (read.mistake or read.orders)
        ):
            self._section = (
                section_under(line, passage, following, is_first=len(self._done) == 1)
                or self._section
            )
        self._note_context(line, passage, heading)
        self._before = Context() if told or aside else passage.said
        self._telling = bool(told) or (not heading and tells_a_story(passage))

    def _complete_from_heading(self, line: Line, passage: Passage) -> None:
        """Under "Farmy:", a hex alone is a farm."""
        if (
            self._heading
            and not passage.orders
            and passage.is_plain
            and not line.text.endswith(":")
            and stands_under(line, self._lead)
        ):
            joined = self._passage(line, f"{self._heading} {line.text}")
            if joined.orders and not joined.doubts and not passage.of("unknown", "sum"):
                passage.orders, passage.doubts, passage.asides = joined.orders, [], []

    def _obey(self, line: Line, passage: Passage) -> None:
        at_home = any(order.kind not in _DIPLOMACY for order in passage.orders)
        if (
            self._above.kingdoms
            and at_home
            and not (passage.is_strict or passage.of("army", "town"))
        ):
            passage.doubts.append(Doubt("maybe", "", (tuple(passage.orders),)))  # it may be news
            passage.orders = []
        passage.orders = [self._added_to_earlier(order, passage) for order in passage.orders]
        *guesses, meaning = self._strict.meanings(passage)
        self._record(line, *(() if self._section else guesses), self._in_section(meaning))

    def _added_to_earlier(self, order: ParsedOrder, passage: Passage) -> ParsedOrder:
        """Orders for battle add up over a post's lines, unless a line gives them afresh."""
        if order.kind != "in-battle" or (passage.of("battle") and passage.of("army")):
            return order
        earlier = (one for read in self._done for one in read.meanings[-1].orders)
        given = any(
            one.kind == order.kind and one.words("army") == order.words("army") for one in earlier
        )
        on_the_march = any(one.kind == "march" for one in passage.orders) and passage.of("meet")
        return (
            replace(order, arguments=(*order.arguments, Argument(ALSO)))
            if given or on_the_march
            else order
        )

    def _note_context(self, line: Line, passage: Passage, heading: bool) -> None:
        first = passage.clauses[0] if passage.clauses else None
        if heading:
            fresh = line.after_blank and not passage.of("army", "town")
            self._heading, self._lead = line.text, line
            self._above = context_under(passage, Context() if fresh else self._above)
        elif first and first.terms[0].kind == "army" and not first.verb and passage.orders:
            self._above.armies = passage.said.armies[:] * (len(passage.sentences) == 1)
            self._above.in_battle |= passage.orders[-1].kind == "in-battle"
        elif not passage.orders and not line.marker:
            self._heading, self._above = "", Context()
