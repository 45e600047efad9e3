"""What the ids of kingdom building are called. Each name, in any language, is accepted too."""

from collections.abc import Callable
from functools import cache, partial

from kronika.core.rules import Rule
from kronika.core.text import LANGUAGES, _, pgettext, speaking
from kronika.realm.kingdoms import tables
from kronika.realm.land.terrain import terrain_name

Names = Callable[[], dict[str, str]]


@cache
def aliases(names: Names) -> dict[str, str]:
    found: dict[str, str] = {}
    for language in LANGUAGES:
        with speaking(language):
            found |= {name: id for id, name in names().items()}
    return found


def called(names: Names, id: str) -> str:
    """A row that a house rule added is called by its id."""
    return names().get(id, id)


def militarism_names() -> dict[str, str]:
    return {
        "pacifist": pgettext("militarism", "pacifist"),
        "peaceful": pgettext("militarism", "peaceful"),
        "normal": pgettext("militarism", "normal"),
        "aggressive": pgettext("militarism", "aggressive"),
        "warlike": pgettext("militarism", "warlike"),
    }


def statistic_names() -> dict[str, str]:
    return {
        "economy": pgettext("kingdom", "Economy"),
        "loyalty": pgettext("kingdom", "Loyalty"),
        "stability": pgettext("kingdom", "Stability"),
        "unrest": pgettext("kingdom", "Unrest"),
        "income": pgettext("kingdom", "Fixed income"),
        "control-dc": pgettext("kingdom", "Control DC"),
        "upkeep": pgettext("kingdom", "Upkeep"),
        "population": pgettext("kingdom", "Population"),
        "lore": pgettext("kingdom", "Lore"),
        "soldier-limit": pgettext("kingdom", "Soldier limit"),
        "elite-limit": pgettext("kingdom", "Elite limit"),
    }


def edict_names() -> dict[str, str]:
    return {
        "holidays": pgettext("edict", "holidays"),
        "promotion": pgettext("edict", "promotion"),
        "taxes": pgettext("edict", "taxes"),
        "militarism": pgettext("edict", "militarism"),
    }


def stance_names() -> dict[str, str]:
    return {
        "war": pgettext("stance", "war"),
        "peace": pgettext("stance", "peace"),
        "alliance": pgettext("stance", "alliance"),
    }


def limit_names() -> dict[str, str]:
    return {
        "foundings": pgettext("limit", "new settlements or armies"),
        "buildings": pgettext("limit", "buildings"),
        "improvements": pgettext("limit", "hex improvements"),
        "claims": pgettext("limit", "hex claims"),
    }


def improvement_names() -> dict[str, str]:
    return {
        "road": pgettext("improvement", "road"),
        "highway": pgettext("improvement", "highway"),
        "farm": pgettext("improvement", "farm"),
        "fort": pgettext("improvement", "fort"),
        "mine": pgettext("improvement", "mine"),
        "quarry": pgettext("improvement", "quarry"),
        "sawmill": pgettext("improvement", "sawmill"),
        "district": pgettext("improvement", "district"),
        "settlement": pgettext("improvement", "settlement"),
    }


def building_names() -> dict[str, str]:
    return {
        "academy": pgettext("building", "academy"),
        "alchemist": pgettext("building", "alchemist"),
        "barracks": pgettext("building", "barracks"),
        "casters-tower": pgettext("building", "caster's tower"),
        "castle": pgettext("building", "castle"),
        "cathedral": pgettext("building", "cathedral"),
        "city-wall": pgettext("building", "city wall"),
        "garrison": pgettext("building", "garrison"),
        "herbalist": pgettext("building", "herbalist"),
        "house": pgettext("building", "house"),
        "library": pgettext("building", "library"),
        "military-academy": pgettext("building", "military academy"),
        "smithy": pgettext("building", "smithy"),
        "stable": pgettext("building", "stable"),
        "stockyard": pgettext("building", "stockyard"),
        "temple": pgettext("building", "temple"),
        "university": pgettext("building", "university"),
        "watchtower": pgettext("building", "watchtower"),
        "waterfront": pgettext("building", "waterfront"),
    }


def work_names() -> dict[str, str]:
    """All that can be built."""
    return improvement_names() | building_names()


def _row_of(rule: Rule, name: Callable[[str], str]) -> Callable[[str], str]:
    return lambda row: f"{_(rule.title)} ({name(row)})" if row else _(rule.title)


tables.BUILDINGS.wording = partial(called, work_names)
tables.IMPROVEMENTS.wording = partial(called, work_names)
tables.MILITARISM.wording = _row_of(tables.MILITARISM, partial(called, militarism_names))
tables.GROUNDWORK.wording = _row_of(tables.GROUNDWORK, terrain_name)
