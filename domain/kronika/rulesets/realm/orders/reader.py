"""From a line of orders, in English or Polish, to the commands that it stands for."""

from contextlib import suppress

from kronika.core import KronikaError, Refusal
from kronika.core.i18n import _
from kronika.core.names import nearest
from kronika.rulesets.realm.battles.order_reader import parse_orders
from kronika.rulesets.realm.orders.kinds import (
    FORMS,
    Commands,
    Incomplete,
    needed,
    read_march,
    read_standing_orders,
)
from kronika.rulesets.realm.orders.name_resolver import Desk
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.post import MAX_LINE_LENGTH

_NUMBERING = r"\(?[0-9]{1,3}[.)]?|[a-z]\)"
_VERBS = {verb: form for form in FORMS for verb in form.verbs.split("|")}


def read_order(desk: Desk, text: str) -> Commands:
    """The commands that a line stands for: none, if it is only a heading."""
    if len(text) > MAX_LINE_LENGTH:
        raise Refusal.of("long-order", most=MAX_LINE_LENGTH)
    phrase = Phrase(text)
    if not _begins_with_army(desk, phrase):  # "1. Pułk" is an army, not a numbered line
        phrase.take_matching(_NUMBERING)
    army = desk.army(phrase) if _begins_with_army(desk, phrase) else ""
    phrase.skip_marks()
    if not army and phrase.skip("edict|edykt"):
        phrase.skip_marks()
    form = phrase.take(_VERBS)
    phrase.skip_marks()
    try:
        if form is None:
            return _without_verb(desk, phrase, army, text)
        if army:
            desk.heading = army
        elif form.for_army and (not desk.heading or phrase.copy().take_name(desk.armies())):
            army = desk.army(needed(phrase))
            phrase.skip_marks()
        return form.read(desk, phrase, army or desk.heading)
    except Incomplete:
        usage = _((form or FORMS[0]).usage)
        raise Refusal.of("incomplete", usage=usage) from None


def _begins_with_army(desk: Desk, phrase: Phrase) -> bool:
    """An army's name counts if a mark, a verb, an arrow or nothing follows it."""
    rest = phrase.copy()
    found = rest.take_name(desk.armies())
    return bool(found and (rest.skip_marks() or not rest or rest.take(_VERBS) or rest.skip("→")))


def _without_verb(desk: Desk, phrase: Phrase, army: str, text: str) -> Commands:
    """A heading, a march with only an arrow, bare standing orders, or else a mistake."""
    if not phrase or (not army and text.endswith(":")):
        desk.heading = army
        if phrase and nearest(phrase.text, desk.armies()):
            desk.heading = desk.army(phrase)  # a misspelt army is refused, not passed over
        return ()
    if subject := army or desk.heading:
        if phrase.copy().skip("to|→|do"):
            desk.heading = subject
            return read_march(desk, phrase, subject)
        with suppress(KronikaError):
            parse_orders(desk.world, phrase.tail)
            desk.heading = subject
            return read_standing_orders(desk, phrase, subject)
    # This may have been meant as another army's heading, so the last one must not take its lines.
    desk.heading = army
    if not army and ":" in phrase.text:
        desk.army(phrase.copy())
    first = phrase.text.split()[0].rstrip(",;:")
    close = nearest(first, _VERBS)
    raise Refusal.of(
        "not-an-order",
        _("Did you mean {name}?", name=close)
        if close
        else _("Words for the game master go after “message:”, and comments after #."),
        text=first,
    )
