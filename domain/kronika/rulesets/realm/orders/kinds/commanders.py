"""Orders for commanders, and those that merge, split and quarter armies."""

import re
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from kronika.core import Command, Refusal
from kronika.core.i18n import N_
from kronika.core.names import suggestion
from kronika.rulesets.realm.armies.commands.camp import Forage, ReserveArmy
from kronika.rulesets.realm.armies.commands.equipment import SellOffArmy
from kronika.rulesets.realm.armies.commands.reorganisation import MergeArmies, ReformArmy, SplitArmy
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.commanders.commands import RansomCommander, SeekBoon
from kronika.rulesets.realm.orders.kinds.record import Arguments, Commands, OrderKind
from kronika.rulesets.realm.orders.kinds.syntax import WITH, clauses, read_nothing
from kronika.rulesets.realm.orders.name_resolver import Incomplete, NameResolver, needed
from kronika.rulesets.realm.orders.phrases import Phrase
from kronika.rulesets.realm.orders.readings import Argument, ParsedOrder

_NO_NAME = "and|at|in|into|to|with|i|na|oraz|do|w|z"


def _read_name(skip: str) -> Callable[[NameResolver, Phrase], Arguments]:
    def read(_names: NameResolver, phrase: Phrase) -> Arguments:
        phrase.skip_marks()
        phrase.skip(skip)
        yield Argument("name", needed(phrase).text)

    return read


def _read_boon(_names: NameResolver, phrase: Phrase) -> Arguments:
    phrase.skip_marks()
    yield Argument("boon", needed(phrase).tail.strip().rstrip(".!"))


def _ransom(names: NameResolver, order: ParsedOrder) -> Commands:
    """By his own name, or by that of the army that he led."""
    held = (army for army in names.world.in_play(Army) if army.officer.fate == "captured")
    captives = {
        name: army.name
        for army in held
        if army.kingdom == names.name
        for name in filter(None, (army.name, army.commander_name))
    }
    name = needed(order.words("name"))
    if not (found := (words := Phrase(name)).take_name(captives)) or words:
        raise Refusal.of("unknown-captive", suggestion(name, captives), name=name)
    yield RansomCommander(found[0])


def _split(names: NameResolver, order: ParsedOrder) -> Commands:
    army = names.army(order)
    yield SplitArmy(army, names.recruit_name(order.words("name"), army))


def _read_split(_names: NameResolver, phrase: Phrase) -> Arguments:
    """Words that ask for other parts than two halves must not become a name."""
    phrase.skip("in two|into two|in half|na dwa|na pół|na dwa oddziały|na dwie części")
    phrase.skip_marks()
    phrase.skip("as|jako|nowy oddział|oddział|o nazwie")
    phrase.skip_marks()
    if re.match(r"[0-9]+\s", phrase.tail) or phrase.copy().clauses(more=_NO_NAME)["more"]:
        raise Incomplete
    yield from [Argument("name", phrase.text)] if phrase else ()


def _read_forage(names: NameResolver, phrase: Phrase) -> Arguments:
    phrase.skip("this turn|w tej turze")
    return read_nothing(names, phrase)


def _bare(id: str, verbs: str, usage: str, command: Callable[[str], Command[Any]]) -> OrderKind:
    return OrderKind(
        id, verbs, usage, read_nothing, lambda names, o: [command(names.army(o))], "required"
    )


LATER = (
    OrderKind(
        "seek-boon",
        "seek boon|next boon|następny atut|zdobądź atut",
        N_("ARMY: seek boon BOON"),
        _read_boon,
        lambda names, order: [SeekBoon(names.army(order), needed(order.words("boon")))],
        army="required",
    ),
    OrderKind(
        "ransom",
        "ransom|pay ransom for|pay the ransom for|wykup|wykupuję|okup|okup za|zapłać okup za",
        N_("ransom COMMANDER"),
        _read_name("commander|dowódcę|dowódcy|dowódca"),
        _ransom,
    ),
    _bare(
        "reserve",
        "reserve|go into reserve|into reserve|do rezerwy|rezerwa|przejdź do rezerwy"
        "|goes into reserve|przechodzi do rezerwy|przechodzą do rezerwy",
        N_("ARMY: go into reserve"),
        ReserveArmy,
    ),
    _bare(
        "leave-reserve",
        "leave reserve|leave the reserve|koniec rezerwy|opuść rezerwę",
        N_("ARMY: leave the reserve"),
        lambda army: ReserveArmy(army, leave=True),
    ),
    OrderKind(
        "forage",
        "forage|forages|live off the land|lives off the land|furażuj|furażowanie|furażuje|furażują",
        N_("ARMY: live off the land"),
        _read_forage,
        lambda names, order: [Forage(names.army(order))],
        army="required",
    ),
    OrderKind(
        "merge",
        "merge|merges|połącz|połącz się|połączenie|łączę|łączy się|łączą się",
        N_("ARMY: merge with ARMY"),
        clauses("taker", skip=f"z oddziałem|{WITH}"),
        lambda names, o: [MergeArmies(names.army(o), names.find("army", needed(o.words("taker"))))],
        army="required",
    ),
    OrderKind(
        "split",
        "split|split off|podziel|podział|wydziel|wydzielenie",
        N_("ARMY: split off NAME"),
        _read_split,
        _split,
        army="required",
        new_army=attrgetter("new"),
    ),
    _bare("reform", "reform|przeformuj|przeformowanie", N_("ARMY: reform"), ReformArmy),
    _bare(
        "sell-off",
        "sell off|sell off and disband|wyprzedaj|wyprzedaż|wyprzedaż i rozwiązanie",
        N_("ARMY: sell off and disband"),
        SellOffArmy,
    ),
)
