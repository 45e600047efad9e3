"""The lines that a lead-in such as "If they refuse:" keeps from being plain orders."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from kronika.rulesets.realm.orders.prose.lines.headings import (
    REASONS,
    is_heading,
    reason_in,
    verdict_on,
)
from kronika.rulesets.realm.orders.prose.lines.layout import Line
from kronika.rulesets.realm.orders.prose.lines.wrapping import CLOSED
from kronika.rulesets.realm.orders.prose.passages import Passage, with_roles
from kronika.rulesets.realm.orders.prose.sentences.intent import KEPT_CONDITION
from kronika.rulesets.realm.orders.prose.words.terms import THINGS
from kronika.rulesets.realm.orders.readings import (
    EVERY_TURN,
    IF_AFFORDABLE,
    Aside,
    Doubt,
    LineMeaning,
)

_AT_ONCE = ("immed", "natych", "od r", "at o", "right")  # within a plan, these do not mean today
_POINTERS = ("this", "these", "to", "tak", "te", "takie")
_OURS = ("moj", "nasz", "my", "our")


@dataclass(slots=True)
class Section:
    lead: Line
    why: str = ""  # a key of ASIDES
    doubt: str = ""  # or of DOUBTS
    roles: set[str] = field(default_factory=set)
    of_battle: bool = False  # its condition is a battle, for which orders can be given
    first: Line | None = None

    def bear_on(self, meaning: LineMeaning) -> LineMeaning:
        fights = meaning.orders and all(order.kind == "in-battle" for order in meaning.orders)
        if self.why and not (self.of_battle and fights):
            return LineMeaning(asides=(Aside(self.why),))
        orders = tuple(with_roles(order, sorted(self.roles)) for order in meaning.orders)
        if self.doubt and orders:
            return replace(meaning, orders=(), doubts=(Doubt(self.doubt, "", (orders,)),))
        return replace(meaning, orders=orders)

    def holds(self, line: Line, passage: Passage) -> bool:
        """Whether this next line is still within it."""
        if line.box and self.why in ("past", "speech") and (self.first or line).box == line.box:
            self.first = self.first or line
            return True  # what was pasted is one piece
        heading, lead, first = is_heading(line, passage), self.lead, self.first
        begun = first is not None or heading or self.why in ("plan", "past")
        in_list = (
            first is not None
            and line.marker
            and line.marker == first.marker
            and self.why in ("condition", "negation")
        )
        if (begun and not in_list and _turns_to_now(line, passage, heading)) or lead.box not in (
            "",
            line.box,
        ):
            return False
        if first is None:
            self.first = line
            beside = lead.marker and line.marker == lead.marker and line.indent <= lead.indent
            return not beside or lead.text.endswith(":")
        if lead.box == "spoiler":
            return True
        if "i" in first.style and "i" not in line.style:
            return False
        if lead.is_title:
            return self._is_under_title(line, passage, heading)
        if line.after_blank:
            return self._goes_on(line) and not heading
        deeper = line.indent > lead.indent
        if lead.marker and (first.marker, first.indent) != (lead.marker, lead.indent):
            return deeper or line.marker not in (lead.marker, "")
        if first.marker or first.indent > lead.indent:
            return bool(line.marker or deeper or (heading and passage.of("army", "town")))
        return not (heading and line.is_title)

    def _is_under_title(self, line: Line, passage: Passage, heading: bool) -> bool:
        """A title reaches to the next of its kind, though less surely past an empty line."""
        assert self.first is not None
        if heading and line.is_title:
            lesser = line.style == self.first.style or passage.of("army", "town", "topic", "verb")
            return line.style != self.lead.style and bool(lesser or not line.after_blank)
        if line.after_blank and not heading and self.why and not self._goes_on(line):
            self.why, self.doubt = "", "maybe"
        return True

    def _goes_on(self, line: Line) -> bool:
        """A list with empty lines between its items is still one list."""
        assert self.first is not None
        restarts = line.text[:2] == self.first.text[:2] and line.marker[:1] in ("1", "a")
        return bool(line.marker) and line.marker == self.first.marker and not restarts


def _turns_to_now(line: Line, passage: Passage, heading: bool) -> bool:
    if not passage.sentences or (heading and reason_in(passage.sentences[-1].clauses)):
        return False
    if heading:
        own = line.after_blank or any(term.key.startswith(_OURS) for term in passage.terms)
        orders = passage.of("orders") and not passage.of("army", "battle", "you")
        return bool(passage.of("now") or (orders and (own or len(passage.terms) == 1)))
    solid = [term for term in passage.terms if term.kind not in ("filler", "to", "in", "for")]
    return any(term.kind == "now" and not term.key.startswith(_AT_ONCE) for term in solid[:1])


def section_under(
    line: Line, passage: Passage, following: Line | None, *, is_first: bool = False
) -> Section | None:
    """What the end of a line says of those that follow it."""
    if (
        not passage.sentences
        or following is None
        or passage.is_strict
        or (line.text.startswith("(") and line.text.endswith(")"))
    ):
        return None
    clauses = passage.sentences[-1].clauses
    if (
        passage.of("disclaimer")
        and not passage.orders
        and not any(c.has(*THINGS) for c in passage.clauses)
    ):
        return Section(line, doubt="maybe")
    if not is_heading(line, passage):
        return _under_a_sentence(line, passage, following)
    why, doubt = verdict_on(passage)
    marked = line.text.endswith(":") or line.is_title
    if not marked and (
        doubt == "maybe" or (following.after_blank and why not in ("plan", "condition", "question"))
    ):
        return None  # a greeting, or a signature
    if why == "negation" and not (marked or passage.of("verb")):
        return None  # "bez ogonków"
    if is_first and doubt and not line.text.endswith(":"):
        return None  # the whole post's title
    if why == "speech" and not marked and not reason_in(clauses):
        why, doubt = "", "maybe"  # it only names somebody else, and may lead nothing in
    roles = {IF_AFFORDABLE for clause in clauses if clause.why == KEPT_CONDITION}
    roles |= {EVERY_TURN for clause in clauses if clause.has("every-turn")}
    of_battle = why == "condition" and any(clause.has("battle") for clause in clauses)
    return Section(line, why, doubt, roles, of_battle) if why or doubt or roles else None


def _under_a_sentence(line: Line, passage: Passage, following: Line) -> Section | None:
    """It needs no colon to lead others in, if it is unfinished or a list follows at once."""
    sentence = passage.sentences[-1]
    why, main = reason_in(sentence.clauses), [c for c in sentence.clauses if not c.opener]
    announces = any(term.can_be("below") or term.key == "ponizej" for c in main for term in c.terms)
    complete = any(
        clause.has(*THINGS[:1], "work", "unit", "edict", "stance", "army") for clause in main
    )
    if why not in REASONS or (complete and not announces):
        return None
    if announces or (
        not sentence.mark
        and not line.text.endswith(CLOSED)
        and not following.after_blank
        and (why != "question" or any(c.opener == "if" for c in sentence.clauses))
    ):
        return Section(line, why)
    is_list = following.marker and not following.after_blank and not line.marker
    points = any(t.key in _POINTERS or t.kind == "maybe" for c in main for t in c.terms)
    is_list = is_list or (
        "?" in sentence.mark
        and points
        and not following.after_blank
        and not following.text.endswith(CLOSED)
    )
    return Section(line, doubt="maybe") if is_list else None
