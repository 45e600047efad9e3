"""Advancement, and any other change to a character's statistics."""

from collections.abc import Iterator
from typing import Any

from kronika.core import Refusal, World
from kronika.core.names import find_id, pick_id
from kronika.rulesets.characters.commands.condition import EditCommand
from kronika.rulesets.characters.commands.statistics import (
    LIMITS,
    CharacterStatistics,
    follow_change,
    statistics_from,
    with_statistics,
)
from kronika.rulesets.characters.events import SheetChange, SheetChanged
from kronika.rulesets.characters.state import Character, monastyr_sheet
from kronika.rulesets.characters.terms import statistic_aliases
from kronika.rulesets.monastyr.traits import lookup

ADVANCING = tuple(key for key in LIMITS if key not in ("build", "dexterity", "wit"))


class SetCharacter(EditCommand, frozen=True):
    """Give statistics new values. Wounds stay."""

    topic = "character.change.1"

    statistics: CharacterStatistics
    reason: str = ""

    def enter(self, world: World, who: Character) -> None:
        _change(world, who, self.statistics, self.reason)


class AdvanceCharacter(EditCommand, frozen=True):
    """Raise one statistic, or lower it by a negative amount."""

    topic = "character.advance.1"

    statistic: str
    by: int = 1
    reason: str = ""

    def enter(self, world: World, who: Character) -> None:
        key = pick_id(self.statistic, ADVANCING, statistic_aliases(), "unknown-advance")
        now = getattr(statistics_from(who), key)
        if now is None:
            raise Refusal.of("statistic-absent", name=who.name, statistic=self.statistic)
        _change(world, who, CharacterStatistics(**{key: now + self.by}), self.reason)


class LearnTrait(EditCommand, frozen=True):
    """Learn a proficiency or a fencing school, which replaces the one before."""

    topic = "character.learn.1"

    trait: str
    reason: str = ""

    def enter(self, world: World, who: Character) -> None:
        monastyr_sheet(who)
        school = find_id(self.trait, lookup.SCHOOLS, lookup.SCHOOL_ALIASES)
        learnt = (
            CharacterStatistics(school=school) if school else CharacterStatistics(has=(self.trait,))
        )
        _change(world, who, learnt, self.reason)


def _change(world: World, who: Character, statistics: CharacterStatistics, reason: str) -> None:
    new = with_statistics(world, who, statistics)
    if not (changes := tuple(_differences(statistics_from(who), statistics_from(new)))):
        return
    world.emit(
        SheetChanged(who.name, changes, new.player, new.minor, new.monastyr, new.wstega, reason)
    )
    follow_change(world, who, new)


def _differences(old: CharacterStatistics, new: CharacterStatistics) -> Iterator[SheetChange]:
    for key in CharacterStatistics.__struct_fields__:
        before: Any = getattr(old, key)
        after: Any = getattr(new, key)
        if key == "has":
            yield from (SheetChange(key, None, id) for id in after if id not in before)
            yield from (SheetChange(key, id, None) for id in before if id not in after)
        elif before != after and (before or after or key == "shooting"):
            yield SheetChange(key, before, after)
