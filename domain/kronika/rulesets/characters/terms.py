"""The words for a character's ids: as people read them, and the Polish ones that they may type."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cache
from typing import TypeVar

from kronika.core import Refusal
from kronika.core.i18n import LANGUAGES, _, on_page, pgettext, speaking
from kronika.core.names import fold, pick_id
from kronika.rulesets.characters.state import Blade, Gun, Severity, Status, Weapon

E = TypeVar("E", bound=StrEnum)

POLISH_STATUSES = {
    **dict.fromkeys(("na nogach", "stoi"), "standing"),
    **dict.fromkeys(("wyłączony", "poza walką"), "out"),
    **dict.fromkeys(("martwy", "nie żyje"), "dead"),
    **dict.fromkeys(("ucieczka", "uciekł"), "fled"),
    **dict.fromkeys(("rozbrojony", "rozbrojenie"), "disarmed"),
    **dict.fromkeys(("poddany", "kapitulacja"), "surrendered"),
}
POLISH_SEVERITIES = {
    "draśnięcie": "scratch",
    **dict.fromkeys(("lekka", "rana lekka", "light wound"), "light"),
    **dict.fromkeys(("ciężka", "rana ciężka", "heavy wound"), "heavy"),
    **dict.fromkeys(("śmiertelna", "rana śmiertelna", "mortal wound"), "mortal"),
}
POLISH_WEAPONS = {
    "miecz": "sword",
    **dict.fromkeys(("bitewna", "broń bitewna", "battle weapon"), "battle"),
    "muszkiet": "musket",
}
POLISH_GUNS = {"pistolet": "pistol", "muszkiet": "musket"}

_OTHER_HEADINGS = {
    **dict.fromkeys(("character", "postać", "nazwa"), "name"),
    **dict.fromkeys(("ile", "ilu", "how many"), "count"),
    "postać gracza": "player",
    "poboczna": "minor",
    "broń palna": "gun_skill",
    **dict.fromkeys(("BG", "PC"), "player"),
    "Syndrom Rolanda": "minor",
    "rapier": "skill",
    **dict.fromkeys(("proficiency", "biegłość"), "has"),
    "boss": "minion_of",
}
POLISH_BLADES = {
    **dict.fromkeys(("w dłoni", "gotowa", "nowa", "new", "replaced"), "ready"),
    **dict.fromkeys(("broń w dłoni", "blade in hand"), "ready"),
    **dict.fromkeys(("w pochwie", "broń w pochwie", "blade sheathed"), "sheathed"),
    **dict.fromkeys(("złamana", "broń złamana", "blade broken"), "broken"),
    **dict.fromkeys(("utracona", "broń utracona", "blade lost"), "lost"),
}


def _pick(
    word: str, kind: type[E], aliases: Mapping[str, str], unknown: str, tell: Callable[[E], str]
) -> E:
    """The page suggests the names that its lists show, and the shell the ids."""
    shown = (lambda id: tell(kind(id))) if on_page() else None
    return kind(pick_id(word, kind, aliases, unknown, shown))


def pick_status(word: str) -> Status:
    return _pick(word, Status, POLISH_STATUSES, "unknown-status", tell_status)


def pick_severity(word: str) -> Severity:
    return _pick(word, Severity, POLISH_SEVERITIES, "unknown-severity", tell_severity)


def pick_weapon(word: str) -> Weapon:
    if "pistol" in fold(word):
        hint = _("A pistol needs no entry here: whoever has a number for Shooting carries one.")
        raise Refusal.of("unknown-weapon", hint, name=word)
    return _pick(word, Weapon, POLISH_WEAPONS, "unknown-weapon", tell_weapon)


def pick_gun(word: str) -> Gun:
    return _pick(word, Gun, POLISH_GUNS, "unknown-weapon", tell_gun)


def pick_blade(word: str) -> Blade:
    return _pick(word, Blade, POLISH_BLADES, "unknown-blade", tell_blade)


def tell_status(status: Status) -> str:
    return {
        Status.STANDING: pgettext("status", "standing"),
        Status.OUT: pgettext("status", "out"),
        Status.DEAD: pgettext("status", "dead"),
        Status.FLED: pgettext("status", "fled"),
        Status.DISARMED: pgettext("status", "disarmed"),
        Status.SURRENDERED: pgettext("status", "surrendered"),
    }[status]


def tell_severity(severity: Severity) -> str:
    return {
        Severity.SCRATCH: pgettext("wound", "scratch"),
        Severity.LIGHT: pgettext("wound", "light wound"),
        Severity.HEAVY: pgettext("wound", "heavy wound"),
        Severity.MORTAL: pgettext("wound", "mortal wound"),
    }[severity]


def tell_weapon(weapon: Weapon) -> str:
    return {
        Weapon.RAPIER: pgettext("weapon", "rapier"),
        Weapon.SWORD: pgettext("weapon", "sword"),
        Weapon.BATTLE: pgettext("weapon", "battle weapon"),
        Weapon.MUSKET: pgettext("weapon", "musket"),
    }[weapon]


def tell_gun(gun: Gun) -> str:
    return pgettext("weapon", "pistol") if gun is Gun.PISTOL else tell_weapon(Weapon.MUSKET)


def tell_blade(blade: Blade) -> str:
    return {
        Blade.READY: pgettext("blade", "blade in hand"),
        Blade.SHEATHED: pgettext("blade", "blade sheathed"),
        Blade.BROKEN: pgettext("blade", "blade broken"),
        Blade.LOST: pgettext("blade", "blade lost"),
    }[blade]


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
