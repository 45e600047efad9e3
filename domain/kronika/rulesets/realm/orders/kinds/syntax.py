"""The parts of the strict syntax that several kinds of order share."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from kronika.rulesets.realm.orders.kinds.record import Arguments, OrderKind
from kronika.rulesets.realm.orders.name_resolver import NameResolver
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder

TO = "to|→|do|dla|na"
AT = "in|at|on|w|we|na"
WITH = "with|z|ze"
ANY_LABEL = r"[0-9][0-9./x-]{3,}"
# Polish can leave a name uninflected only after such a word: "w osadzie Lipnik".
_LABELS = {
    "place": "osadzie",
    "origin": "osady",
    "kingdom": "królestwa|królestwie|królestwem",
    "resource": "wyposażeniem",
}


def arguments_of(role: str, phrase: Phrase) -> Iterator[Argument]:
    """Resources are a list, such as "armour, 2 siege engines". Any other role is kept whole."""
    if role == "resource":
        for item in phrase.items():
            item.skip_marks()
            many = item.take_number()
            yield Argument(role, item.typed, 1 if many is None else many)
    elif phrase:
        yield Argument(role, phrase.typed)


def clauses(
    first: str, skip: str = "", **openers: str
) -> Callable[[NameResolver, Phrase], Arguments]:
    """Reads the role `first`, and each other role after the words that open it."""

    def read(_names: NameResolver, phrase: Phrase) -> Arguments:
        phrase.skip(skip)
        for role, part in phrase.clauses(**openers).items():
            yield from arguments_of(role or first, part)

    return read


def head_and_text(phrase: Phrase) -> tuple[Phrase, str]:
    """What comes before the first colon, and all after it exactly as it was typed."""
    whole = phrase.copy()
    while phrase and not phrase.copy().skip(":"):
        phrase.take_matching(".*")
    return whole.before(phrase), phrase.tail.removeprefix(":").strip()


def read_nothing(_names: NameResolver, phrase: Phrase) -> Arguments:
    phrase.end()
    return ()


def with_labelled_parts(kind: OrderKind) -> OrderKind:
    """Today's syntax also passes over a word that only says what sort of name follows."""

    def read(names: NameResolver, phrase: Phrase) -> Arguments | ParsedOrder:
        found = kind.read(names, phrase)
        if isinstance(found, ParsedOrder):
            return replace(found, arguments=tuple(_unlabelled(names, a) for a in found.arguments))
        return [_unlabelled(names, argument) for argument in found]

    # An army's orders need no such word, and the first release's reader uses today's march.
    return kind if kind.army == "required" else kind._replace(read=read)


def _unlabelled(names: NameResolver, argument: Argument) -> Argument:
    rest = Phrase(argument.words)
    if argument.role not in _LABELS or not rest.skip(_LABELS[argument.role]) or not rest:
        return argument
    if names.knows(argument):  # "Królestwo Północy"
        return argument
    rest.skip_marks()
    return next(arguments_of(argument.role, rest))
