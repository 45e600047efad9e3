"""The rows and values of house rules, in words."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from kronika.core.i18n import Language, _, current_language, pgettext
from kronika.core.own_names import own_name
from kronika.rulesets.realm.armies.ability_rows import Effect
from kronika.rulesets.realm.incidents.rows import incident_names
from kronika_projections.document import decimal
from kronika_projections.reports.rule_changes import column_names, word_names
from kronika_web.routes.sheets.vocabulary import more_columns, more_words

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


def column(id: str, row: object) -> str:
    of_effects = {  # other tables mean otherwise by them
        "bars": pgettext("column", "rules out"),
        "tactics": _("Room for tactics"),
        "checks": _("Morale checks"),
        "check": pgettext("column", "averted by a check"),
    }
    if isinstance(row, Effect) and id in of_effects:
        return of_effects[id]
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
            told.append(column(id, row))
        elif type(value) is int:
            told.append(
                f"{column(id, row)} {value:+}" if id in _BONUSES else f"{column(id, row)} {value}"
            )
        else:
            told.append(f"{column(id, row)}: {tell_value(value)}")
    return "; ".join(told)


@cache
def _vocabulary(_language: Language) -> tuple[dict[str, str], dict[str, str]]:
    return (
        incident_names() | more_words() | word_names(),
        more_columns() | column_names(),
    )
