"""What people call the ids of kingdom building, in each language."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from kronika.core.i18n import LANGUAGES, current_language, pgettext, speaking
from kronika.core.lazy_text import lazy_text
from kronika.core.own_names import own_name
from kronika.rulesets.realm.kingdoms.buildings import building_names
from kronika.rulesets.realm.land.features import feature_names
from kronika.rulesets.realm.land.rules import improvement_names, terrain_name

Names = Callable[[], dict[str, str]]  # each id's name, in the current language


@cache
def aliases(names: Names) -> dict[str, str]:
    found: dict[str, str] = {}
    for language in LANGUAGES:
        with speaking(language):
            found |= {name: id for id, name in names().items()}
    return found


def speaking_any(words: Callable[[], str]) -> Iterator[str]:
    """The words in each language."""
    for language in LANGUAGES:
        with speaking(language):
            told = words()
        yield told


def called(names: Names, id: str) -> str:
    """A row that a house rule added is called as the group named it, or else by its id."""
    return names().get(id) or own_name(id, "realm.buildings", "realm.improvements")


def militarism_names() -> dict[str, str]:
    return {
        "pacifist": pgettext("militarism", "pacifist"),
        "peaceful": pgettext("militarism", "peaceful"),
        "normal": pgettext("militarism", "normal"),
        "aggressive": pgettext("militarism", "aggressive"),
        "warlike": pgettext("militarism", "warlike"),
    }


def alignment_names() -> dict[str, str]:
    return {
        "lawful-good": pgettext("alignment", "lawful good"),
        "neutral-good": pgettext("alignment", "neutral good"),
        "chaotic-good": pgettext("alignment", "chaotic good"),
        "lawful-neutral": pgettext("alignment", "lawful neutral"),
        "neutral": pgettext("alignment", "neutral"),
        "chaotic-neutral": pgettext("alignment", "chaotic neutral"),
        "lawful-evil": pgettext("alignment", "lawful evil"),
        "neutral-evil": pgettext("alignment", "neutral evil"),
        "chaotic-evil": pgettext("alignment", "chaotic evil"),
    }


def leaning_names() -> dict[str, str]:
    return {
        "lawful": pgettext("alignment", "lawful"),
        "chaotic": pgettext("alignment", "chaotic"),
        "good": pgettext("alignment", "good"),
        "evil": pgettext("alignment", "evil"),
        "neutral": pgettext("alignment", "neutral"),
    }


def site_name(id: str) -> str:
    names = {
        "land": pgettext("site", "dry land"),
        "water": pgettext("site", "open water"),
        "coast": pgettext("site", "coast"),
    }
    return (names | feature_names() | improvement_names()).get(id) or terrain_name(id)


def government_names() -> dict[str, str]:
    return {
        "autocracy": pgettext("government", "autocracy"),
        "magocracy": pgettext("government", "magocracy"),
        "oligarchy": pgettext("government", "oligarchy"),
        "overlord": pgettext("government", "overlord"),
        "republic": pgettext("government", "republic"),
        "secret-syndicate": pgettext("government", "secret syndicate"),
        "theocracy": pgettext("government", "theocracy"),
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
        "fame": pgettext("kingdom", "Fame"),
        "infamy": pgettext("kingdom", "Infamy"),
        "corruption": pgettext("kingdom", "Corruption"),
        "crime": pgettext("kingdom", "Crime"),
        "law": pgettext("kingdom", "Law"),
        "productivity": pgettext("kingdom", "Productivity"),
        "society": pgettext("kingdom", "Society"),
        "defence": pgettext("kingdom", "Defence"),
        "base-value": pgettext("kingdom", "Base value"),
    }


def policy_names() -> dict[str, str]:
    return {
        "enforcer": pgettext("policy", "enforcement"),
        "renown": pgettext("policy", "renown"),
        "forfeit": pgettext("policy", "land to lose first"),
    }


def switch_names() -> dict[str, str]:
    return {"on": pgettext("switch", "yes"), "off": pgettext("switch", "no")}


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


def size_names() -> dict[str, str]:
    return {
        "small-town": pgettext("settlement", "small town"),
        "large-town": pgettext("settlement", "large town"),
        "small-city": pgettext("settlement", "small city"),
        "large-city": pgettext("settlement", "large city"),
        "metropolis": pgettext("settlement", "metropolis"),
    }


# A verb beside such a name must be plural too.
PLURAL_IN_POLISH = frozenset({"barracks", "magical-streetlamps", "paved-streets"})


def work_names() -> dict[str, str]:
    """All that can be built."""
    return _work_names(current_language())


@cache
def _work_names(_language: str) -> dict[str, str]:
    parts_of_towns = {
        "district": pgettext("improvement", "district"),
        "settlement": pgettext("improvement", "settlement"),
    }
    return improvement_names() | parts_of_towns | building_names()


lazy_work = lazy_text("work")(partial(called, work_names))
lazy_site = lazy_text("site")(site_name)
lazy_switch = lazy_text("switch")(partial(called, switch_names))
lazy_statistic = lazy_text("kingdom-statistic")(partial(called, statistic_names))
lazy_stance = lazy_text("stance")(partial(called, stance_names))
lazy_militarism = lazy_text("militarism")(partial(called, militarism_names))
lazy_limit = lazy_text("turn-limit")(partial(called, limit_names))
