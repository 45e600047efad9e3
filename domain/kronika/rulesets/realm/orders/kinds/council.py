"""Orders about a kingdom's leaders, its capital and its standing choices."""

from kronika.core.i18n import N_
from kronika.rulesets.realm.council.commands import (
    DismissLeader,
    NameLeader,
    leaders_meant,
    role_words,
)
from kronika.rulesets.realm.council.rules import ROLES
from kronika.rulesets.realm.kingdoms.commands.government import SetPolicy
from kronika.rulesets.realm.kingdoms.commands.towns import MoveCapital
from kronika.rulesets.realm.orders.kinds.record import Arguments, Commands, OrderKind
from kronika.rulesets.realm.orders.kinds.syntax import AT, TO, arguments_of, clauses, head_and_text
from kronika.rulesets.realm.orders.name_resolver import NameResolver, needed
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder


def _take_role(names: NameResolver, phrase: Phrase) -> Argument:
    phrase.skip_marks()
    phrase.skip("the")
    known = role_words() | {id: id for id in names.world.rule(ROLES)}
    if found := phrase.take_name(
        {word.replace("-", " "): id for word, id in known.items()} | known
    ):
        phrase.skip_marks()
        return Argument("role", found[0])
    unknown = needed(head_and_text(phrase)[0]).text  # its command refuses it, and lists the roles
    phrase.skip_marks()
    return Argument("role", unknown)


def _read_leader(names: NameResolver, phrase: Phrase) -> Arguments:
    return _take_role(names, phrase), Argument("name", needed(phrase).text)


def _name_leader(names: NameResolver, order: ParsedOrder) -> Commands:
    """A player says who, and only the game master what he adds, or that he is a character."""
    name = needed(order.words("name"))
    known = Phrase(name)
    found = known.take_name({one.person: one.person for one in names.kingdom.leaders})
    person = found[0] if found and not known else name
    yield NameLeader(names.name, needed(order.words("role")), person, as_character=False)


def _read_dismissal(names: NameResolver, phrase: Phrase) -> Arguments:
    yield _take_role(names, phrase)
    phrase.end()


def _read_focus(names: NameResolver, phrase: Phrase) -> Arguments:
    yield _take_role(names, phrase)
    phrase.skip("on|na")
    yield from (Argument("choice", one.text) for one in needed(phrase.items()))


def _read_station(names: NameResolver, phrase: Phrase) -> Arguments:
    yield _take_role(names, phrase)
    phrase.skip(f"{AT}|{TO}")
    yield from arguments_of("place", needed(phrase))


def _instruct(names: NameResolver, order: ParsedOrder) -> Commands:
    chosen = tuple(one.words for one in order.each("choice"))
    hex = None if chosen else _one_place(names, order)
    for one in leaders_meant(names.world, names.kingdom, needed(order.words("role"))):
        yield NameLeader(
            names.name, one.role, one.person, attributes=chosen, hex=hex, as_character=False
        )


def _one_place(names: NameResolver, order: ParsedOrder) -> str:
    places = names.places(*order.each("place"))
    return needed(places[0] if len(places) == 1 else None)


def _read_choice(_names: NameResolver, phrase: Phrase) -> Arguments:
    yield Argument("choice", needed(phrase).text)


def _policy(id: str, verbs: str, usage: str) -> OrderKind:
    def commands(names: NameResolver, order: ParsedOrder) -> Commands:
        words = names.places(*order.each("place")) or [needed(order.words("choice"))]
        yield SetPolicy(names.name, id, tuple(words))

    read = clauses("place") if id == "forfeit" else _read_choice
    return OrderKind(id, verbs, usage, read, commands, settles=id)


LATER = (
    OrderKind(
        "leader",
        "leader|new leader|stanowisko|obsadź stanowisko",
        N_("leader ROLE: NAME"),
        _read_leader,
        _name_leader,
    ),
    OrderKind(
        "dismiss-leader",
        "dismiss leader|vacate|dymisja|zdymisjonuj|zwolnij stanowisko",
        N_("dismiss leader ROLE"),
        _read_dismissal,
        lambda names, order: [DismissLeader(names.name, needed(order.words("role")))],
    ),
    OrderKind("focus", "focus|priorytet", N_("focus spymaster: Economy"), _read_focus, _instruct),
    OrderKind(
        "station",
        "station leader|siedziba",
        N_("station leader ROLE at HEX"),
        _read_station,
        _instruct,
    ),
    OrderKind(
        "capital",
        "capital|move capital|move the capital|stolica|przenieś stolicę|przenoszę stolicę",
        N_("move capital to PLACE"),
        clauses("place", skip=f"{TO}|{AT}"),
        lambda names, order: [MoveCapital(names.name, _one_place(names, order))],
        settles="capital",
    ),
    _policy("enforcer", "enforcement|enforcer|represje", N_("enforcement yes")),
    _policy("renown", "renown|rozgłos", N_("renown Infamy")),
    _policy("forfeit", "lose first|w razie buntu oddaj", N_("lose first HEX")),
)
