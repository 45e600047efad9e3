"""What a post was taken to mean. It is stored beside the player's words, which are not read again.

Kinds and roles are plain text, so a new one changes no stored shape. Names stay as they were
written and are looked up when the turn ends, so that they can mean something that came later.
"""

import re
from typing import Any, Self

import msgspec

from kronika.core import KronikaError, Part, Refusal, Value
from kronika.core.i18n import current_language, speaking
from kronika.core.lazy_text import revived
from kronika.core.names import fold_id
from kronika.rulesets.realm.battles.standing_orders import StandingOrders

# The first release stored no code, only its message. The values are that message by language.
PROSE = "prose"
# The roles that any order may have. They hold no words.
IF_AFFORDABLE, EVERY_TURN = "if-affordable", "every-turn"
ALSO = "also"  # of `in-battle`: the army keeps the standing orders that it has
_RULE_ID = re.compile(r" \(realm\.[a-z-]+\)|; realm\.[a-z-]+(?=\))")


class Failure(Value, frozen=True):
    """Why an order fails: an error's code and values. `str` tells it in the reader's language."""

    code: str
    values: dict[str, Any]  # ids, names, numbers and lazy texts, as JSON gives them back

    @classmethod
    def of(cls, error: KronikaError) -> Self:
        return cls(error.code, msgspec.json.decode(msgspec.json.encode(error.values)))

    def __str__(self) -> str:
        """It is for a player, to whom a house rule's id or a command to type says nothing."""
        return _RULE_ID.sub("", self._message())

    def _message(self) -> str:
        if self.code == PROSE:
            return str(self.values.get(current_language(), self.values["en"]))
        try:
            values = {name: revived(value) for name, value in self.values.items()}
            refusal = Refusal.of(self.code, values.pop("hint", None), **values)
            return refusal.cause if "`" in refusal.hint else str(refusal)
        except LookupError:  # a later release adds codes without changing a topic
            return str(Refusal.of("unknown-topic", topic=self.code))

    def __eq__(self, other: object) -> bool:
        """Prose equals the code that says the same, or amending would revise every old failure."""
        if not isinstance(other, Failure):
            return NotImplemented
        if PROSE not in (self.code, other.code):
            return (self.code, self.values) == (other.code, other.values)
        with speaking("en"):
            return _gist(str(self)) == _gist(str(other))

    def __ne__(self, other: object) -> bool:
        return not self == other


def _gist(message: str) -> str:
    """The first release named things by their ids, and its hints suggested ids."""
    return fold_id(re.sub(r" \([a-z-]+\)", "", message.partition(". ")[0]))


class Argument(Part, frozen=True):
    """A part of an order, such as the unit "Pikinierów", 200 of them."""

    role: str
    words: str = ""
    count: int = 1


class ParsedOrder(Part, frozen=True):
    kind: str  # the id of an `OrderKind`
    arguments: tuple[Argument, ...] = ()
    standing: StandingOrders = StandingOrders()

    def each(self, *roles: str) -> list[Argument]:
        return [one for role in roles for one in self.arguments if one.role == role]

    def words(self, role: str) -> str:
        return next((one.words for one in self.each(role)), "")


class Aside(Part, frozen=True):
    """Words that are no order, such as a quotation or a plan for later."""

    why: str  # a key of `reasons.ASIDES`
    words: str = ""  # unless it is the whole line


class Doubt(Part, frozen=True):
    """Words that may be an order. Nothing is done until the game master says what they mean."""

    why: str  # a key of `reasons.DOUBTS`
    words: str = ""  # unless it is the whole line
    likely: tuple[tuple[ParsedOrder, ...], ...] = ()  # each is one way to read them


class LineMeaning(Part, frozen=True):
    """The orders in a line, what is wrong with it, and what else it holds."""

    orders: tuple[ParsedOrder, ...] = ()
    mistake: Failure | None = None
    given: tuple[Argument, ...] = ()  # armies and unit types that must exist for it to hold
    asides: tuple[Aside, ...] = ()
    doubts: tuple[Doubt, ...] = ()


class ReadLine(Part, frozen=True):
    """A line, or a sentence that was wrapped over several. A list's items may share a number."""

    line: int
    text: str
    meanings: tuple[LineMeaning, ...] = ()  # the first that holds counts
    ruled: LineMeaning | None = None  # the game master's own reading, which overrules them


class OrderLine(Value, frozen=True):
    line: int
    text: str


class PostReading(Part, frozen=True):
    """A whole post: what its header names, its lines, and its messages to the game master."""

    lines: tuple[ReadLine, ...] = ()
    messages: tuple[OrderLine, ...] = ()
    kingdom: str | None = None
    turn: int | None = None
    unread: bool = False  # only split into lines, which the first release's reader is to read
