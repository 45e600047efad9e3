"""The words for a character's ids: as people read them, and the Polish ones that they may type."""

from kronika.characters.character import Blade, Gun, Severity, Status, Weapon
from kronika.core.names import pick_id
from kronika.core.text import N_, pgettext

POLISH_STATUSES = {
    "na nogach": "standing",
    "stoi": "standing",
    "wyłączony": "out",
    "poza walką": "out",
    "martwy": "dead",
    "nie żyje": "dead",
    "ucieczka": "fled",
    "uciekł": "fled",
    "rozbrojony": "disarmed",
    "rozbrojenie": "disarmed",
    "poddany": "surrendered",
    "kapitulacja": "surrendered",
}
POLISH_SEVERITIES = {
    "draśnięcie": "scratch",
    "lekka": "light",
    "ciężka": "heavy",
    "śmiertelna": "mortal",
}
POLISH_WEAPONS = {
    "miecz": "sword",
    "bitewna": "battle",
    "broń bitewna": "battle",
    "muszkiet": "musket",
}


def pick_status(word: str) -> Status:
    return Status(pick_id(word, Status, POLISH_STATUSES, N_("There is no status “{name}”.")))


def pick_severity(word: str) -> Severity:
    return Severity(pick_id(word, Severity, POLISH_SEVERITIES, N_("There is no wound “{name}”.")))


def pick_weapon(word: str) -> Weapon:
    return Weapon(pick_id(word, Weapon, POLISH_WEAPONS, N_("There is no weapon “{name}”.")))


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
