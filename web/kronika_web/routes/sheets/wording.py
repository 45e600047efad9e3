"""The rows and values of house rules, in words."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from kronika.core.i18n import Language, _, current_language, pgettext
from kronika.core.own_names import own_name
from kronika.rulesets.characters.state import Severity
from kronika.rulesets.characters.terms import tell_severity
from kronika.rulesets.realm.incidents.rows import incident_names
from kronika_projections.document import decimal
from kronika_projections.reports.rule_changes import column_names, word_names

# These add to a statistic, so they are shown with their sign.
_BONUSES = frozenset(
    """economy loyalty stability unrest fame infamy defence lore corruption crime law productivity
    society om dv morale damage foe-om foe-dv mounted-om first-strike-om feint spellcaster-dv
    melee-damage ranged-om""".split()  # noqa: SIM905
)
_TITLED = ("realm.buildings", "realm.improvements", "realm.terrain")
_NAMES = ("polish", "name")


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves OM and DV alone."""
    return text[:1].upper() + text[1:]


def word(id: str) -> str:
    words, columns = _vocabulary(current_language())
    if "|" in id:
        return " / ".join(map(word, id.split("|")))
    if id.startswith("not-"):
        return _("not: {what}", what=word(id.removeprefix("not-")))
    if ":" in id:
        return " ".join(map(word, id.split(":")))
    return words.get(id) or columns.get(id) or own_name(id, *_TITLED)


def column(id: str) -> str:
    return _vocabulary(current_language())[1].get(id) or word(id)


def tell_value(value: Any) -> str:
    match value:
        case bool():
            return pgettext("switch", "yes") if value else pgettext("switch", "no")
        case float():
            return decimal(value, "g")
        case str():
            return word(value) or "–"
        case list() | tuple():
            return ", ".join(map(tell_value, value)) or "–"
        case Struct():
            return tell_row(value)
        case Mapping():
            return ", ".join(f"{word(str(id))} {tell_value(one)}" for id, one in value.items())
    return "–" if value is None else str(value)


def tell_row(row: Struct, without: Collection[str] = ()) -> str:
    """The cells that say something: "Economy +1; halves the price of: library"."""
    told = []
    for field in fields(row):
        id, value = field.encode_name, getattr(row, field.name)
        if id in (*without, *_NAMES) or value in (field.default, None, "", (), {}):
            continue
        if value is True:
            told.append(column(id))
        elif id == "also":
            told += (f"{column(id)} ({tell_row(one)})" for one in value.values())
        elif type(value) is int:
            told.append(f"{column(id)} {value:+}" if id in _BONUSES else f"{column(id)} {value}")
        else:
            told.append(f"{column(id)}: {tell_value(value)}")
    return "; ".join(told)


@cache
def _vocabulary(_language: Language) -> tuple[dict[str, str], dict[str, str]]:
    severities = {one.value: tell_severity(one) for one in Severity}
    return incident_names() | _words() | severities | word_names(), _columns() | column_names()


def _words() -> dict[str, str]:
    return {
        "at-range": pgettext("circumstance", "at range"),
        "in-melee": pgettext("circumstance", "in melee"),
        "first-melee": pgettext("circumstance", "in the first melee"),
        "in-ambush": pgettext("circumstance", "in an ambush"),
        "after-feint": pgettext("circumstance", "after a feint"),
        "idle": pgettext("circumstance", "while not attacking"),
        "fortified": pgettext("circumstance", "behind walls"),
        "attacking": pgettext("circumstance", "in attack"),
        "defending": pgettext("circumstance", "in defence"),
        "on-land": pgettext("circumstance", "on land"),
        "on-water": pgettext("circumstance", "on water"),
        "mounted": pgettext("circumstance", "mounted"),
        "magic": pgettext("circumstance", "magic"),
        "chosen": pgettext("circumstance", "of choice"),
        "terrain": pgettext("circumstance", "terrain"),
        "tactic": pgettext("circumstance", "tactic"),
        "condition": pgettext("circumstance", "condition"),
        "using": pgettext("circumstance", "using"),
        "suffers": pgettext("circumstance", "suffering"),
        "on-order": pgettext("circumstance", "on an order"),
        "at-once": pgettext("circumstance", "at once"),
        "battle": pgettext("circumstance", "the whole battle"),
        "round": pgettext("circumstance", "one round"),
        "rank": pgettext("circumstance", "its level"),
        "half-rank": pgettext("circumstance", "half its level"),
        "minus-half-acr": pgettext("circumstance", "less half the ACR"),
        "fortification": _("fortification"),
        "choice": pgettext("accident", "the player's choice"),
        "out": pgettext("status", "out"),
        "beneficial": pgettext("event", "beneficial"),
        "dangerous": pgettext("event", "dangerous"),
        "even-columns": _("even columns sit lower"),
        "odd-columns": _("odd columns sit lower"),
        "even-rows": _("even rows sit further right"),
        "odd-rows": _("odd rows sit further right"),
    }


def _columns() -> dict[str, str]:
    return {
        "name": _("English name"),
        "polish": _("Polish name"),
        "colour": _("colour"),
        "passed": pgettext("column", "if passed"),
        "failed": pgettext("column", "if failed"),
    }
