"""Kingdoms, armies and hexes, and the ids in the realm's tables."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from kronika.core import HouseRule
from kronika.rulesets.realm.armies import rules
from kronika.rulesets.realm.armies.abilities import BOONS
from kronika.rulesets.realm.armies.talents import special_ids, special_name
from kronika.rulesets.realm.battles.rules import CONDITIONS, STRATEGIES, TACTICS
from kronika.rulesets.realm.council.rules import role_names
from kronika.rulesets.realm.edicts.rules import tie_names, trade_names
from kronika.rulesets.realm.incidents.rules import EVENTS, incident_name
from kronika.rulesets.realm.kingdoms.commands.modes import mode_names
from kronika.rulesets.realm.kingdoms.names import (
    alignment_names,
    called,
    edict_names,
    government_names,
    militarism_names,
    statistic_names,
    work_names,
)
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS
from kronika.rulesets.realm.land.features import feature_names
from kronika.rulesets.realm.land.layers import SURFACE, layer_name, layers
from kronika.rulesets.realm.land.rules import TERRAIN, terrain_name
from kronika.rulesets.realm.spies.commands import secret_names
from kronika_cli.prompt import vocabulary


def _rows(table: HouseRule[Any]) -> vocabulary.Vocabulary:
    return lambda world: vocabulary.bilingual(
        {id: row.polish for id, row in world.rule(table).items()}
    )


def _ids(table: HouseRule[Any], name: Callable[[str], str]) -> vocabulary.Vocabulary:
    return lambda world: vocabulary.told(world.rule(table), name)


def _titled(titles: Callable[[], Mapping[str, str]]) -> vocabulary.Vocabulary:
    return lambda _world: vocabulary.told(titles(), lambda id: titles()[id])


_KEYWORDS = vocabulary.fixed("potion", "on", "order", "siege", "morale", "parting")

WORDS: dict[str, vocabulary.Vocabulary | vocabulary.Parts] = {
    "army": vocabulary.names("army"),
    **dict.fromkeys(("kingdom", "other"), vocabulary.names("kingdom")),
    **dict.fromkeys(("unit", "type"), vocabulary.names("unit")),
    **dict.fromkeys(("hex", "place"), vocabulary.keys("hex")),
    "layer": lambda world: map(vocabulary.Word, [*layers(world).names(), layer_name(SURFACE)]),
    "tactic": _rows(TACTICS),
    "strategy": _rows(STRATEGIES),
    "condition": _rows(CONDITIONS),
    "terrain": _ids(TERRAIN, terrain_name),
    "resource": _ids(rules.RESOURCES, rules.resource_name),
    "special-rule": lambda world: vocabulary.told(special_ids(world), special_name),
    "boon": _rows(BOONS),
    "militarism": _titled(militarism_names),
    "role": _titled(role_names),
    "feature": _titled(feature_names),
    "alignment": _titled(alignment_names),
    "government": _titled(government_names),
    "building": lambda world: vocabulary.told(
        work_names() | world.rule(IMPROVEMENTS) | world.rule(BUILDINGS), partial(called, work_names)
    ),
    "kingdom-mode": _titled(mode_names),
    "secret": _titled(secret_names),
    "pact": vocabulary.names("pact"),
    **dict.fromkeys(("kingdom-event", "event"), _ids(EVENTS, incident_name)),
    "tie": _titled(tie_names),
    "trade-kind": _titled(trade_names),
    "edict": _titled(edict_names),
    "kingdom-statistic": _titled(statistic_names),
    "battle-round": vocabulary.Parts(
        vocabulary.names("army"),
        vocabulary.together(_rows(STRATEGIES), _rows(TACTICS), _KEYWORDS),
        {"on na": vocabulary.names("army")},
    ),
}
