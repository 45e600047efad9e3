"""Looking up schools, proficiencies and actions, and what follows from a character's sheet."""

import re
from collections.abc import Iterable
from functools import cache

from kronika.core.i18n import N_, _, on_page
from kronika.core.names import find_id, pick_id
from kronika.rulesets.characters.state import MonastyrSheet
from kronika.rulesets.monastyr.rules import Rules
from kronika.rulesets.monastyr.traits import actions, proficiencies, schools
from kronika.rulesets.monastyr.traits.records import Action, OtherAction, RuleRecord, Trait

SCHOOLS = {school.id: school for school in schools.SCHOOLS}
PROFICIENCIES = {trait.id: trait for trait in proficiencies.PROFICIENCIES}
TRAITS = SCHOOLS | PROFICIENCIES
_ALL_ACTIONS: list[Action | OtherAction] = [*actions.ACTIONS, *actions.OTHER_ACTIONS]
ACTIONS = {action.id: action for action in _ALL_ACTIONS}
A_AND_D = N_("A is the best attacker's count, and D the best defender's.")


def _aliases(records: Iterable[RuleRecord]) -> dict[str, str]:
    return {name: record.id for record in records for name in (record.polish, record.title)}


SCHOOL_ALIASES = {
    word: id
    for name, id in _aliases(SCHOOLS.values()).items()
    for word in (name, name.removeprefix("Szkoła ").removesuffix(" school"))
}
PROFICIENCY_ALIASES = _aliases(PROFICIENCIES.values()) | {"lewak": "parrying-dagger"}
ACTION_ALIASES = _aliases(ACTIONS.values()) | {
    "defence": "defend",
    "defense": "defend",
    "full-defense": "full-defence",
    "dobycie": "draw",
    "oderwanie": "disengage",
    "zamiana": "swap",
    "ostrożny": "cautious",
}


def pick_school(word: str) -> str:
    """The id that an id or a name, English or Polish, means."""
    return pick_id(
        word, SCHOOLS, SCHOOL_ALIASES, "unknown-school", tell_trait if on_page() else None
    )


def pick_proficiency(word: str) -> str:
    return pick_id(
        word,
        PROFICIENCIES,
        PROFICIENCY_ALIASES,
        "unknown-proficiency",
        tell_trait if on_page() else None,
    )


def pick_action(word: str) -> Action | OtherAction:
    if word in ACTIONS:
        return ACTIONS[word]
    shown = tell_action if on_page() else None
    return ACTIONS[pick_id(word, ACTIONS, ACTION_ALIASES, "unknown-action", shown)]


def is_action(word: str) -> bool:
    return find_id(word, ACTIONS, ACTION_ALIASES) is not None


def tell_trait(id: str) -> str:
    return TRAITS[id].name if id in TRAITS else id


def tell_action(id: str) -> str:
    return ACTIONS[id].name if id in ACTIONS else id


def tell_effect(record: RuleRecord) -> str:
    """What it does, for a place that has no key to the letters."""
    return f"{_(record.text)} {_(A_AND_D)}" if re.search(r"\bD\b", record.text) else _(record.text)


def derived_fencing(build: int, dexterity: int, wit: int, proficiencies: Iterable[str] = ()) -> int:
    """Fencing from the attributes. `proficiencies` are ids."""
    if any(PROFICIENCIES[id].ignores_build for id in proficiencies):
        return (dexterity + wit) // 2
    return (build + dexterity + wit) // 3


def allowed_traits(sheet: MonastyrSheet, rules: Rules) -> tuple[Trait, ...]:
    """His school and proficiencies that the house rules allow, by id."""
    known = _known_traits(sheet.school, sheet.proficiencies)
    return tuple(trait for trait in known if trait.switch is None or rules.rule(trait.switch))


@cache
def _known_traits(school: str, proficiencies: tuple[str, ...]) -> tuple[Trait, ...]:
    return tuple(TRAITS[id] for id in sorted({school, *proficiencies}) if id in TRAITS)


def warnings(sheet: MonastyrSheet) -> list[str]:
    """What the game master should know before this character fights."""
    found = []
    if sheet.school == "kord" and "sweeping-cut" in sheet.proficiencies:
        found.append(
            _("kord with sweeping-cut deals a mortal wound at 3 successes, whatever the defence.")
        )
    for id in ("matra", "cloak-guard"):
        if id in (sheet.school, *sheet.proficiencies) and not sheet.cloak:
            found.append(_("{trait} does nothing without a cloak. Add --cloak.", trait=id))
    return found
