"""The words for resources, special rules and statuses, in English and in Polish."""

from typing import cast

from kronika.core.names import fold_id, pick_id
from kronika.core.text import N_, _, speaking
from kronika.core.world import World
from kronika.realm.armies import rules
from kronika.realm.armies.army import STATUS_NAMES, Status
from kronika.realm.armies.rules import resource_name as resource_name

_RESOURCE_WORDS = {
    "potions": ("potion", "healing potions", "mikstury", "mikstura", "mikstury lecznicze"),
    "mounts": ("mount", "horses", "konie", "wierzchowiec"),
    "siege-engines": ("siege engine", "engines", "maszyny", "machiny", "machiny oblężnicze"),
    "armour": ("armor", "pancerz", "zbroje", "wzmocniony pancerz"),
    "magic-armour": ("magic armor", "magiczne zbroje", "wzmocniony magicznie pancerz"),
    "weapons": ("weapon", "oręż", "broń", "ulepszony oręż"),
    "magic-weapons": ("magic weapon", "magiczna broń", "ulepszony magicznie oręż"),
    "ranged": ("bows", "łuki", "kusze", "dystansowa"),
}

SPECIAL_NAMES = {
    "spellcaster": N_("spellcaster"),
    "flying": N_("flying"),
    "aquatic": N_("aquatic"),
    "burrowing": N_("burrowing"),
    "darkvision": N_("darkvision"),
}
_SPECIAL_WORDS = {
    "spellcaster": ("spellcasters", "magia", "czarujący", "magowie"),
    "flying": ("latający", "latające", "lot"),
    "aquatic": ("wodny", "wodne", "podwodny", "podwodne"),
    "burrowing": ("podziemny", "podziemne", "ryjący"),
    "darkvision": ("infrawizja",),
}

STATISTIC_NAMES = {
    "acr": N_("ACR"),
    "hp": N_("HP"),
    "max-hp": N_("Full HP"),
    "om": N_("OM"),
    "dv": N_("DV"),
    "upkeep": N_("Upkeep"),
    "tactic-slots": N_("Room for tactics"),
    "morale": N_("Morale"),
    "speed": N_("Speed"),
}


def resource_label(id: str) -> str:
    """For a refusal: the name, with the id where that is not plain from it."""
    name = resource_name(id)
    return id if fold_id(name) == id else f"{name} ({id})"


def special_name(id: str) -> str:
    return _(SPECIAL_NAMES[id]) if id in SPECIAL_NAMES else id


def resource_words() -> dict[str, str]:
    return _aliases(rules.RESOURCE_NAMES, _RESOURCE_WORDS)


def pick_resource(world: World, word: str) -> str:
    aliases = resource_words()
    return pick_id(word, world.rule(rules.RESOURCES), aliases, N_("There is no resource {name}."))


def pick_special(world: World, word: str) -> str:
    aliases = _aliases(SPECIAL_NAMES, _SPECIAL_WORDS)
    unknown = N_("There is no special rule {name}.")
    return pick_id(word, world.rule(rules.SPECIAL_RULES), aliases, unknown)


def pick_status(word: str) -> Status:
    names = {str(status): name for status, name in STATUS_NAMES.items()}
    unknown = N_("An army has no status {name}.")
    return cast("Status", pick_id(word, names, _aliases(names, {}), unknown))


def _aliases(names: dict[str, str], words: dict[str, tuple[str, ...]]) -> dict[str, str]:
    """Whatever is shown can be typed back."""
    with speaking("pl"):
        shown = {word: id for id, name in names.items() for word in (name, _(name))}
    return shown | {word: id for id, others in words.items() for word in others}
