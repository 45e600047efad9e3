"""Orders with blanks for the builder to fill, in the words in which the reader tells them back."""

import re
from contextlib import suppress

from kronika.core import KronikaError, World
from kronika.core.i18n import _, pgettext
from kronika.rulesets.realm.kingdoms.state import Settlement
from kronika.rulesets.realm.marches.commands import HaltArmy
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.plans import Contested
from kronika.rulesets.realm.orders.reader import plan_post, read_post
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder
from kronika.rulesets.realm.orders.wording import as_understood, tell_order

# Each stand-in is worded as its kind is: a label after "at", and a name with a comma in quotes.
HEX = Argument("place", "0\ue000")
TOWN = Argument("place", "\ue001")
NAME = Argument("name", "\ue002,")
TEXT = Argument("text", "\ue003")
_BLANKS = {HEX: "{hex}", TOWN: "{town}", NAME: "{name}", TEXT: "{text}"}
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")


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


def town_word(world: World, kingdom: str, town: Settlement) -> str:
    """Its name, unless the reader would take a part of that for the order, as in Road to Market."""
    house, shop = Argument("work", "house"), Argument("old", "shop")
    lines = "\n".join((line_of("build", house, TOWN), line_of("upgrade", shop, house, TOWN)))

    def heard(word: str) -> list[str]:
        post = read_post(world, lines.replace(_BLANKS[TOWN], word), kingdom)
        names = NameResolver(world, kingdom, frozenset())
        orders = (order for line in post.lines for order in line.meanings[-1].orders)
        return [tell_order(as_understood(names, order, hexes=True)) for order in orders]

    plain = _PLAIN_NAME.fullmatch(town.name)
    return town.name if plain and heard(town.name) == heard(town.hex) else town.hex


def message_line() -> str:
    return _("message: {text}", text=_BLANKS[TEXT])


def _with_blanks(line: str) -> str:
    for stand_in, blank in _BLANKS.items():
        line = line.replace(stand_in.words, blank)
    return line
