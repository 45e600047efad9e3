"""What the rows of the realm's tables name in other tables, so that a slip is caught on loading."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from kronika.core import HouseRule, World
from kronika.core.own_names import Titled, own_words
from kronika.core.rules import Reference
from kronika.rulesets.realm.armies.abilities import ABILITIES, AFFLICTIONS, BOONS
from kronika.rulesets.realm.armies.ability_rows import CHOSEN, Effect
from kronika.rulesets.realm.armies.quarters import QUARTERS
from kronika.rulesets.realm.armies.rules import RESOURCES
from kronika.rulesets.realm.battles.rules import CONDITIONS, STRATEGIES, TACTICS, NamedTable
from kronika.rulesets.realm.council.rules import ROLES
from kronika.rulesets.realm.edicts.rules import EXPLORING_DAYS, TRADE_KINDS
from kronika.rulesets.realm.incidents.rows import IncidentRow
from kronika.rulesets.realm.incidents.rules import EVENTS, FIRST_ROLL, LISTS, thing_names
from kronika.rulesets.realm.incidents.steps import read_step
from kronika.rulesets.realm.kingdoms.buildings import ANY_BUILDING
from kronika.rulesets.realm.kingdoms.names import aliases, work_names
from kronika.rulesets.realm.kingdoms.rules import (
    BUILDINGS,
    GROUNDWORK,
    IMPROVEMENTS,
    MODIFIERS,
    SITE_TURNS,
)
from kronika.rulesets.realm.land.features import FEATURE_WORDS, FEATURES
from kronika.rulesets.realm.land.rules import TERRAIN, TERRAIN_WORDS

Table = HouseRule[Any]


class Choices(NamedTuple):
    tables: tuple[Table, ...]
    words: tuple[str, ...] = ()
    # The first release took any word there, so a slip is only warned of.
    lenient: bool = False


def _of(*tables: Table, words: Iterable[str] = ()) -> Choices:
    return Choices(tables, tuple(words))


_BUILDING, _AFFLICTION = _of(BUILDINGS), _of(AFFLICTIONS, words=[CHOSEN])
_WORK = _of(BUILDINGS, IMPROVEMENTS, words=("road", "highway"))
_THING = _of(BUILDINGS, IMPROVEMENTS, words=(*_WORK.words, *MODIFIERS, *thing_names()))
_SITE = _of(TERRAIN, FEATURES, IMPROVEMENTS, words=("land", "water", "coast"))
_DRAWS = (f"{k}-{t}" for k in ("beneficial", "dangerous") for t in ("kingdom", "settlement"))
_DEEDS = "claims diplomacy district explore highway holidays promotion road taxes trade"
_OF_AN_EFFECT = {
    **dict.fromkeys(("inflicts", "immune", "eases"), _AFFLICTION),
    "bars": _of(TACTICS, STRATEGIES, BOONS, words=("tactics", "strategies")),
    "cuts": _of(
        *(ABILITIES, AFFLICTIONS, BOONS, BUILDINGS, CONDITIONS, RESOURCES, STRATEGIES, TACTICS),
        words=("advantage", "fortification", "terrain", "fort"),
    ),
    "supplies": _of(RESOURCES),
    "roles": _of(ROLES),
}
# What follows the colon in an effect's `when` or `against`.
_CIRCUMSTANCES = {
    "tactic": _of(TACTICS, words=[CHOSEN]),
    "condition": _of(CONDITIONS),
    "terrain": _of(TERRAIN, words=[CHOSEN]),
    "suffers": _AFFLICTION,
    **dict.fromkeys(("using", "begins", "object-of"), _of(ABILITIES, BOONS, AFFLICTIONS)),
}
_ID, _VALUE = "id", ""  # in place of a column: the row's own id, and a row that is one word
_COLUMNS: dict[Table, Mapping[str, Choices]] = {
    BUILDINGS: {
        **dict.fromkeys(("needs", "adjoins", "halves", "upgrades_to"), _BUILDING),
        **dict.fromkeys(("serves_as", "comes_with"), _BUILDING),
        "shares": _of(BUILDINGS, words=[ANY_BUILDING]),
        "on": _SITE,
    },
    IMPROVEMENTS: {
        **dict.fromkeys(("on", "near"), _SITE),
        **dict.fromkeys(("excludes", "replaces"), _of(IMPROVEMENTS)),
        "dry": _of(TERRAIN),
        "becomes": _BUILDING,
    },
    EVENTS: dict.fromkeys(("needs", "modifiers"), _THING),
    FIRST_ROLL: {_VALUE: _of(EVENTS, words=_DRAWS)},
    TRADE_KINDS: {"requires": _BUILDING, "counts": _of(BUILDINGS, IMPROVEMENTS)},
    QUARTERS: {_ID: _BUILDING, "only_for": _of(ABILITIES)},
    ROLES: {"bars": _of(IMPROVEMENTS, words=_DEEDS.split())},
    SITE_TURNS: {_ID: _of(TERRAIN)},
    EXPLORING_DAYS: {_ID: _of(TERRAIN, words=["water"])},
    GROUNDWORK: {_ID: Choices((TERRAIN,), lenient=True)},
    RESOURCES: {"needs": Choices((BUILDINGS,), lenient=True)},
    TACTICS: {"inflicts": _AFFLICTION},
    **dict.fromkeys((ABILITIES, BOONS, AFFLICTIONS), _OF_AN_EFFECT),
}


def references(world: World) -> Iterator[Reference]:
    """Those that lead nowhere, and those that lead to a row of the group's own."""
    for table in _COLUMNS:
        rows = world.rule(table)
        for id, row in rows.items() if rows is not table.default else ():
            for column, word, choices in _named(table, id, row):
                if word in choices.words or any(word in one.default for one in choices.tables):
                    continue
                path = ".".join(filter(None, (table.id, str(id), column.replace("_", "-"))))
                found = next((one for one in choices.tables if word in world.rule(one)), None)
                meant = {} if found else _meanings(world, choices)
                yield Reference(path, word, found, meant, choices.lenient)


def _named(table: Table, id: str, row: Any) -> Iterator[tuple[str, str, Choices]]:
    for column, choices in _COLUMNS[table].items():
        cell = id if column == _ID else getattr(row, column, None) if column else row
        words = [cell] if isinstance(cell, str) else cell or ()
        yield from ((column * (column != _ID), word, choices) for word in words if word)
    if isinstance(row, IncidentRow):
        yield from _in_steps(row)
    if isinstance(row, Effect):
        yield from _in_circumstances(row)
        for part, effect in getattr(row, "also", {}).items():
            for column, word, choices in _named(table, id, effect):
                yield f"also.{part}.{column}", word, choices


def _in_steps(row: IncidentRow) -> Iterator[tuple[str, str, Choices]]:
    for column in LISTS:
        for step in filter(None, map(read_step, getattr(row, column))):
            yield from ((column, word, _THING) for word in (step.per, step.given) if word)
            if choices := {"gift": _BUILDING, "wish": _WORK}.get(step.what):
                yield from ((column, word, choices) for word, _faces in step.words)


def _in_circumstances(effect: Effect) -> Iterator[tuple[str, str, Choices]]:
    for column in ("when", "against"):
        for circumstance in "|".join(getattr(effect, column)).split("|"):
            kind, _colon, word = circumstance.removeprefix("not-").partition(":")
            if word and kind in _CIRCUMSTANCES:
                yield column, word, _CIRCUMSTANCES[kind]


def _meanings(world: World, choices: Choices) -> dict[str, str]:
    """The id to write, by every name that somebody may have written for it."""
    ids, names = [*choices.words], aliases(work_names) | TERRAIN_WORDS | FEATURE_WORDS
    for table in choices.tables:
        ids += (rows := world.rule(table))
        names |= table.aliases(rows) if isinstance(table, NamedTable) else {}
        names |= own_words({id: row for id, row in rows.items() if isinstance(row, Titled)})
    return {name: id for name, id in names.items() if id in ids} | {id: id for id in ids}


for _table, _columns in _COLUMNS.items():
    for _linked in (_table, *(one for choices in _columns.values() for one in choices.tables)):
        _linked.references = references
