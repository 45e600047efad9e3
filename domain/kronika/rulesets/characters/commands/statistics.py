"""A character's statistics as a user gives them, and the sheets that they make."""

from typing import Any

from msgspec.structs import asdict, replace

from kronika.core import BadInput, Refusal, Value, World
from kronika.core.errors import at_fault
from kronika.core.i18n import on_page
from kronika.core.names import fold
from kronika.rulesets.characters.events import MinionsChanged
from kronika.rulesets.characters.state import Character, MonastyrSheet, WstegaSheet
from kronika.rulesets.characters.terms import pick_weapon, tell_statistic
from kronika.rulesets.monastyr.traits import lookup

LIMITS = {
    "fencing": (1, 99),
    "skill": (0, 99),
    "endurance": (0, 99),
    "dice": (1, 50),
    "shooting": (0, 99),
    "gun_skill": (0, 99),
    "build": (1, 99),
    "dexterity": (1, 99),
    "wit": (1, 99),
    "combat": (1, 50),
    "stamina": (1, 999),
    "agility": (1, 50),
    "regeneration": (0, 999),
}
MINORS_ENDURANCE = 10  # never tested, unless he stops being minor
_MONASTYR = ("fencing", "skill", "endurance", "dice", "shooting", "gun_skill", "cloak", "officer")
_WSTEGA = ("combat", "stamina", "agility", "regeneration")
_NOTHING = ("", "none", "brak")


class CharacterStatistics(Value, frozen=True, kw_only=True, omit_defaults=True):
    """Whatever is left out stays as it was, or takes its default in a new character."""

    player: bool | None = None
    minor: bool | None = None
    # Monastyr
    fencing: int | None = None
    skill: int | None = None
    endurance: int | None = None
    dice: int | None = None
    shooting: int | None = None
    gun_skill: int | None = None
    weapon: str | None = None
    school: str | None = None  # "none" takes it away
    has: tuple[str, ...] = ()  # proficiencies to add
    lacks: tuple[str, ...] = ()  # and to take away
    cloak: bool | None = None
    officer: bool | None = None
    build: int | None = None  # these three give Fencing, unless it is given itself
    dexterity: int | None = None
    wit: int | None = None
    # Wstęga
    combat: int | None = None
    stamina: int | None = None  # when unhurt
    agility: int | None = None
    regeneration: int | None = None
    minion_of: str | None = None  # "none" frees him


def with_statistics(world: World, character: Character, given: CharacterStatistics) -> Character:
    """The character as these statistics leave him. It emits nothing."""
    values = {key: value for key, value in asdict(given).items() if value is not None}
    for key, (least, most) in LIMITS.items():
        check_range(character.name, key, values.get(key, least), least, most)
    return replace(
        character,
        player=values.get("player", character.player),
        minor=values.get("minor", character.minor),
        monastyr=_monastyr(character, given, {k: values[k] for k in _MONASTYR if k in values}),
        wstega=_wstega(world, character, given, {k: values[k] for k in _WSTEGA if k in values}),
    )


def follow_change(world: World, old: Character, new: Character) -> None:
    """Tell bosses of a minion who comes or goes, and warn of what is new on a Monastyr sheet."""
    former, present = (who.wstega.minion_of if who.wstega else "" for who in (old, new))
    for boss in filter(None, (former, present) if former != present else ()):
        world.emit(MinionsChanged(boss, new.name, serves=boss == present))
    known, warnings = (lookup.warnings(who.monastyr) if who.monastyr else [] for who in (old, new))
    for warning in warnings:
        if warning not in known:
            world.note(warning)


def statistics_from(who: Character) -> CharacterStatistics:
    """The statistics that would make this character anew."""
    values: dict[str, Any] = {"player": who.player, "minor": who.minor}
    if sheet := who.monastyr:
        values |= {key: getattr(sheet, key) for key in _MONASTYR}
        values |= {
            "weapon": sheet.weapon.value,
            "school": sheet.school or None,
            "has": sheet.proficiencies,
        }
    if who.wstega:
        values |= {key: getattr(who.wstega, key) for key in _WSTEGA}
        values |= {"stamina": who.wstega.full_stamina, "minion_of": who.wstega.minion_of or None}
    return CharacterStatistics(**values)


def check_range(name: str, key: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        option = tell_statistic(key) if on_page() else key.replace("_", "-")
        raise Refusal.of(
            "statistic-range", name=name, statistic=option, least=least, most=most, value=value
        )


def pick_school(word: str) -> str:
    """Empty for a word such as "none"."""
    return "" if fold(word) in _NOTHING else lookup.pick_school(word)


def _monastyr(
    who: Character, given: CharacterStatistics, values: dict[str, Any]
) -> MonastyrSheet | None:
    old = who.monastyr
    known = {*(old.proficiencies if old else ()), *map(lookup.pick_proficiency, given.has)}
    known -= set(map(lookup.pick_proficiency, given.lacks))
    if given.has or given.lacks:
        values["proficiencies"] = tuple(sorted(known))
    if given.weapon is not None:
        values["weapon"] = pick_weapon(given.weapon)
    if given.school is not None:
        values["school"] = pick_school(given.school)
    attributes = {"build": given.build, "dexterity": given.dexterity, "wit": given.wit}
    if any(attributes.values()) and given.fencing is None:
        unneeded = ["build"] * any(lookup.PROFICIENCIES[id].ignores_build for id in known)
        _require(who.name, [k for k, v in attributes.items() if not v and k not in unneeded])
        build, dexterity, wit = (value or 0 for value in attributes.values())
        values["fencing"] = lookup.derived_fencing(build, dexterity, wit, known)
    if old:
        return replace(old, **values)
    if not any(value is not False for value in values.values()):
        return None
    if who.minor if given.minor is None else given.minor:
        values.setdefault("endurance", MINORS_ENDURANCE)
    _require(who.name, [key for key in ("fencing", "skill", "endurance") if key not in values])
    return MonastyrSheet(**values)


def _wstega(
    world: World, who: Character, given: CharacterStatistics, values: dict[str, Any]
) -> WstegaSheet | None:
    old = who.wstega
    if given.minion_of is not None:
        values["minion_of"] = _boss(world, who, given.minion_of)
        if not old:
            values = {"combat": 1, "stamina": 1} | values
    if "stamina" in values:
        values["full_stamina"] = full = values["stamina"]
        if old:
            # His wounds stay, but a new maximum neither fells him nor raises him.
            values["stamina"] = old.stamina and max(old.stamina + full - old.full_stamina, 1)
    if old:
        return replace(old, **values)
    if not values:
        return None
    _require(who.name, [key for key in ("combat", "stamina") if key not in values])
    return WstegaSheet(**values)


def _boss(world: World, minion: Character, name: str) -> str:
    if fold(name) in _NOTHING and world.find(Character, name) is None:
        return ""
    boss = world.get(Character, name)
    if boss.wstega is None:
        raise Refusal.of("no-clash-sheet", name=boss.name)
    has_minions = minion.wstega and minion.wstega.minions
    if boss.name == minion.name or boss.wstega.minion_of or has_minions:
        raise Refusal.of("bad-boss", name=minion.name, boss=boss.name)
    return boss.name


def _require(name: str, missing: list[str]) -> None:
    if missing:
        words = [tell_statistic(key) for key in missing] if on_page() else missing
        with at_fault(missing[0] if on_page() else ""):
            raise BadInput.of("partial-sheet", name=name, statistics=", ".join(words))
