"""Kingdoms, armies and hexes, and the ids in the realm's tables."""

from collections.abc import Callable, Mapping
from typing import Any

from kronika.core import HouseRule
from kronika.rulesets.realm.armies.rules import (
    RESOURCES,
    SPECIAL_RULES,
    resource_name,
    special_name,
)
from kronika.rulesets.realm.battles.rules import CONDITIONS, STRATEGIES, TACTICS
from kronika.rulesets.realm.kingdoms import rules as kingdoms
from kronika.rulesets.realm.land.rules import TERRAIN, terrain_name
from kronika_cli.prompt.vocabulary import (
    Parts,
    Vocabulary,
    bilingual,
    fixed,
    keys,
    names,
    together,
    told,
)


def _rows(table: HouseRule[Any]) -> Vocabulary:
    return lambda world: bilingual({id: row.polish for id, row in world.rule(table).items()})


def _ids(table: HouseRule[Any], name: Callable[[str], str]) -> Vocabulary:
    return lambda world: told(world.rule(table), name)


def _titled(titles: Callable[[], Mapping[str, str]]) -> Vocabulary:
    return lambda _world: told(titles(), lambda id: titles()[id])


_KEYWORDS = fixed("potion", "on", "order", "siege", "morale", "parting")

WORDS: dict[str, Vocabulary | Parts] = {
    "army": names("army"),
    **dict.fromkeys(("kingdom", "other"), names("kingdom")),
    **dict.fromkeys(("unit", "type"), names("unit")),
    **dict.fromkeys(("hex", "place"), keys("hex")),
    "tactic": _rows(TACTICS),
    "strategy": _rows(STRATEGIES),
    "condition": _rows(CONDITIONS),
    "terrain": _ids(TERRAIN, terrain_name),
    "resource": _ids(RESOURCES, resource_name),
    "special-rule": _ids(SPECIAL_RULES, special_name),
    "militarism": _titled(kingdoms.militarism_names),
    "building": _titled(kingdoms.work_names),
    "edict": _titled(kingdoms.edict_names),
    "kingdom-statistic": _titled(kingdoms.statistic_names),
    "battle-round": Parts(
        names("army"),
        together(_rows(STRATEGIES), _rows(TACTICS), _KEYWORDS),
        {"on na": names("army")},
    ),
}
