"""The names of a character's statistics, which are also the headings of a roster."""

from functools import cache

from kronika.characters.character import Blade
from kronika.core.names import pick_id
from kronika.core.text import LANGUAGES, N_, pgettext, speaking

_OTHER_HEADINGS = {
    "character": "name",
    "postać": "name",
    "nazwa": "name",
    "ile": "count",
    "BG": "player",
    "PC": "player",
    "Syndrom Rolanda": "minor",
    "rapier": "skill",
    "proficiency": "has",
    "biegłość": "has",
    "boss": "minion_of",
}
POLISH_BLADES = {
    "w dłoni": "ready",
    "gotowa": "ready",
    "nowa": "ready",
    "new": "ready",
    "replaced": "ready",
    "w pochwie": "sheathed",
    "złamana": "broken",
    "utracona": "lost",
}


def statistic_names() -> dict[str, str]:
    return {
        "name": pgettext("sheet", "Name"),
        "count": pgettext("sheet", "Count"),
        "player": pgettext("sheet", "Player"),
        "minor": pgettext("sheet", "Minor"),
        "fencing": pgettext("sheet", "Fencing"),
        "skill": pgettext("sheet", "Skill"),
        "endurance": pgettext("sheet", "Endurance"),
        "dice": pgettext("sheet", "Dice"),
        "shooting": pgettext("sheet", "Shooting"),
        "gun_skill": pgettext("sheet", "Gun skill"),
        "weapon": pgettext("sheet", "Weapon"),
        "school": pgettext("sheet", "School"),
        "has": pgettext("sheet", "Proficiencies"),
        "cloak": pgettext("sheet", "Cloak"),
        "officer": pgettext("sheet", "Officer"),
        "build": pgettext("sheet", "Build"),
        "dexterity": pgettext("sheet", "Dexterity"),
        "wit": pgettext("sheet", "Wit"),
        "combat": pgettext("sheet", "Combat"),
        "stamina": pgettext("sheet", "Stamina"),
        "agility": pgettext("sheet", "Agility"),
        "regeneration": pgettext("sheet", "Regeneration"),
        "minion_of": pgettext("sheet", "Minion of"),
        "status": pgettext("sheet", "Status"),
        "stamina_left": pgettext("sheet", "Stamina left"),
        "wounds": pgettext("sheet", "Wounds"),
        "scars": pgettext("sheet", "Scars"),
        "blade": pgettext("sheet", "Blade"),
        "empty_guns": pgettext("sheet", "Empty guns"),
    }


def tell_statistic(key: str) -> str:
    return statistic_names().get(key, key)


@cache
def statistic_aliases() -> dict[str, str]:
    """Every other name of a statistic, in every language."""
    aliases = dict(_OTHER_HEADINGS)
    for language in LANGUAGES:
        with speaking(language):
            aliases |= {name: key for key, name in statistic_names().items()}
    return aliases


def pick_blade(word: str) -> Blade:
    return Blade(pick_id(word, Blade, POLISH_BLADES, N_("A blade cannot be “{name}”.")))
