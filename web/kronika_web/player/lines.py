"""Orders with blanks for the builder to fill, in the words in which the reader tells them back."""

from contextlib import suppress

from kronika.core import KronikaError, World
from kronika.core.i18n import _, pgettext
from kronika.rulesets.realm.marches.commands import HaltArmy
from kronika.rulesets.realm.orders.plans import Contested
from kronika.rulesets.realm.orders.reader import plan_post, read_post
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder
from kronika.rulesets.realm.orders.wording import tell_order

# Each stand-in is worded as its kind is: a label after "at", and a name with a comma in quotes.
HEX = Argument("place", "0\ue000")
TOWN = Argument("place", "\ue001")
NAME = Argument("name", "\ue002,")
TEXT = Argument("text", "\ue003")
_BLANKS = {HEX: "{hex}", TOWN: "{town}", NAME: "{name}", TEXT: "{text}"}


def line_of(kind: str, *arguments: Argument) -> str:
    return _with_blanks(tell_order(ParsedOrder(kind, arguments)))


def addressed(world: World, kingdom: str, army: str) -> str | None:
    """How a line for this army begins. One named “GM” needs quotes, or the line is a message."""
    for start in (f"{army}: ", f"{pgettext('order', '“{name}”', name=army)}: "):
        with suppress(KronikaError):
            post = read_post(world, start + line_of("halt"), kingdom)
            heard = [one.command for one in plan_post(world, kingdom, post, Contested()).accepted]
            if heard == [HaltArmy(army)] and "{" not in army:
                return start
    return None


def message_line() -> str:
    return _("message: {text}", text=_BLANKS[TEXT])


def _with_blanks(line: str) -> str:
    for stand_in, blank in _BLANKS.items():
        line = line.replace(stand_in.words, blank)
    return line
