"""What a post was taken to mean. It is stored beside the player's words, which are not read again.

Kinds and roles are plain text, so a new one changes no stored shape. Names stay as they were
written and are looked up when the turn ends, so that they can mean something that came later.
"""

from kronika.core import Part, Value
from kronika.rulesets.realm.battles.standing_orders import StandingOrders
from kronika.rulesets.realm.orders.failures import Failure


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


class Meaning(Part, frozen=True):
    """The orders in a line, or what is wrong with it."""

    orders: tuple[ParsedOrder, ...] = ()
    mistake: Failure | None = None
    given: tuple[Argument, ...] = ()  # armies and unit types that must exist for it to hold


class ReadLine(Part, frozen=True):
    line: int
    text: str
    meanings: tuple[Meaning, ...] = ()  # the first that holds counts; with none, nothing is done


class OrderLine(Value, frozen=True):
    line: int
    text: str


class Reading(Part, frozen=True):
    """A whole post: what its header names, its lines, and its messages to the game master."""

    lines: tuple[ReadLine, ...] = ()
    messages: tuple[OrderLine, ...] = ()
    kingdom: str | None = None
    turn: int | None = None
    unread: bool = False  # only split into lines, which the first release's reader is to read
