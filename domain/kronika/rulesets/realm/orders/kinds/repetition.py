"""The order that stops others from being carried out every turn."""

from collections.abc import Sequence

from kronika.core.i18n import N_
from kronika.rulesets.realm.orders.kinds.record import Arguments, Commands, OrderKind
from kronika.rulesets.realm.orders.kinds.syntax import TO, WITH, arguments_of
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder
from kronika.rulesets.realm.orders.repeats import StopRepeating

_EVERYTHING = "everything|all|all orders|orders|wszystko|wszystkiego|rozkazy|rozkazów"


def stop_repeating(kinds: Sequence[OrderKind]) -> OrderKind:
    """It names what is to stop by any verb of these kinds."""
    ids = {verb: kind.id for kind in kinds for verb in kind.verbs.split("|") if verb}
    ids |= {"letter": "letter", "list": "letter"}

    def read(_names: NameResolver, phrase: Phrase) -> Arguments:
        if not phrase.skip(_EVERYTHING) and (what := phrase.take(ids)):
            yield Argument("what", what)
        phrase.skip_marks()
        phrase.skip(f"{TO}|{WITH}|for")
        yield from arguments_of("kingdom", phrase)

    return OrderKind(
        "stop-repeating",
        "stop repeating|przestań powtarzać|nie powtarzaj|koniec powtarzania",
        N_("stop repeating ORDER to KINGDOM"),
        read,
        _stop,
    )


def _stop(names: NameResolver, order: ParsedOrder) -> Commands:
    army = names.army(order) if order.words("army") else ""
    other = names.find("kingdom", words) if (words := order.words("kingdom")) else ""
    yield StopRepeating(names.name, order.words("what"), army, other)
