"""The abilities and boons that one army has, as effects with their numbers filled in."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from kronika.core import Modifier, Refusal, World
from kronika.core.i18n import N_, _, listed
from kronika.core.lazy_text import lazy_text
from kronika.core.names import find_id, pick_id
from kronika.rulesets.realm.armies import rules
from kronika.rulesets.realm.armies.abilities import ABILITIES, AFFLICTIONS, BOONS
from kronika.rulesets.realm.armies.ability_rows import (
    CHOSEN,
    Ability,
    Amount,
    Boon,
    Effect,
    effects_of,
)
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.rules import (
    BETWEEN_NAMES,
    MOVEMENT_IN_BATTLE,
    TACTICS,
    NamedTable,
)
from kronika.rulesets.realm.land.rules import pick_terrain, terrain_name

MAX_RANK = 100

_TABLES: dict[str, NamedTable[Any]] = {"affliction": AFFLICTIONS, "tactic": TACTICS}
_EXAMPLES = {
    "number": "3",
    "ability": "undead",
    "terrain": "forest",
    "affliction": "poison",
    "tactic": "shield-wall",
}
_NO_VALUE = N_("Give it as {name} alone.")


class Talent(Struct, frozen=True):
    """One effect of an ability, a boon or an affliction."""

    rule: str  # its table
    id: str
    effect: Effect
    acr: int = 0
    rank: int = 0
    must_be_used: bool = False
    times: int = 1  # for an affliction that stacks
    title: str = ""  # what its terms are called, if not by its id

    def amount(self, value: Amount) -> int:
        if isinstance(value, int):
            return value * self.times
        whole = self.rank if value.endswith("rank") else self.acr
        size = whole // 2 if "half" in value else whole
        return (-size if value.startswith("minus") else size) * self.times

    def gives(self, value: int) -> Modifier:
        return Modifier(self.rule, value, self.title or self.id)

    @property
    def constant(self) -> bool:
        """Its OM and DV are on the army's sheet, and a battle does not add them again."""
        plain = not (self.must_be_used or self.effect.when or self.effect.against)
        return plain and self.rule != AFFLICTIONS.id


class Held(Struct, frozen=True):
    """A row that an army has, and what it has it with."""

    rule: str
    id: str
    row: Ability
    value: str = ""

    @property
    def title(self) -> str:
        return (BOONS if self.rule == BOONS.id else ABILITIES).title_of(self.id, self.row)


def held_by(world: World, army: Army) -> list[Held]:
    """With all that its abilities include. A plain army reads no table."""
    found: dict[tuple[str, str, str], Held] = {}
    table = modelled(world) if army.special else {}
    waiting = [(ABILITIES.id, entry) for entry in army.special]
    waiting += [(BOONS.id, entry) for entry in army.boons]
    for rule, entry in waiting:  # which grows
        id, _equals, value = entry.partition("=")
        row = (world.rule(BOONS) if rule == BOONS.id else table or modelled(world)).get(id)
        if row and (rule, id, value) not in found:
            found[rule, id, value] = Held(rule, id, row, value)
            waiting += [(ABILITIES.id, other) for other in row.includes]
    return list(found.values())


def modelled(world: World) -> Mapping[str, Ability]:
    """What a group has listed as a special rule of its own stays the game master's to apply."""
    own = set(world.rule(rules.SPECIAL_RULES)) - set(rules.SPECIAL_RULES.default)
    table = world.rule(ABILITIES)
    shadowed = own & set(ABILITIES.default)
    return {id: row for id, row in table.items() if id not in shadowed} if shadowed else table


def talents_of(world: World, army: Army, acr: int) -> Iterator[Talent]:
    for held in held_by(world, army):
        if held.row.optional and not world.rule(MOVEMENT_IN_BATTLE):
            continue
        rank = int(held.value) if held.value.isdecimal() else 0
        for effect in effects_of(held.row):
            if effect is held.row or effect.leadership <= army.leadership:
                chosen = _with_choice(effect, held.value) if held.value else effect
                yield Talent(
                    held.rule, held.id, chosen, acr, rank, bool(held.row.use), title=held.title
                )


def _with_choice(effect: Effect, value: str) -> Effect:
    def filled(words: Iterable[str]) -> tuple[str, ...]:
        return tuple(word.replace(CHOSEN, value) for word in words)

    when, against, immune = map(filled, (effect.when, effect.against, effect.immune))
    return replace(effect, when=when, against=against, immune=immune)


def left_to_the_game_master(world: World, army: Army) -> tuple[str, ...]:
    held = held_by(world, army)
    known = {*rules.BOUNDS, *(one.id for one in held)}
    unknown = (entry for entry in army.special if entry.partition("=")[0] not in known)
    return (*(one.title for one in held if one.row.by_hand), *unknown)


def tactics_of(world: World, army: Army) -> tuple[str, ...]:
    """Those that it has learnt, and those that its commander or its abilities bring."""
    brought = (one.value for one in held_by(world, army) if one.row.given_with == "tactic")
    return tuple(dict.fromkeys((*army.tactics, *brought)))


def pick_special(world: World, word: str) -> str:
    """Such as `flying` or `spellcasting=3`."""
    ids = special_ids(world)
    known = find_id(word, ids, rules.special_words())
    return _picked(world, known or word, ids, modelled(world), ABILITIES)


def special_ids(world: World) -> list[str]:
    """A campaign may have struck one of the first five off its list."""
    added = (id for id in world.rule(ABILITIES) if id not in rules.SPECIAL_RULES.default)
    return list(dict.fromkeys((*world.rule(rules.SPECIAL_RULES), *rules.BOUNDS, *added)))


def pick_boon(world: World, word: str) -> str:
    """Such as `triage` or `bonus-tactic=taunt`."""
    return _picked(world, word, world.rule(BOONS), world.rule(BOONS), BOONS)


def _picked(
    world: World, word: str, ids: Iterable[str], rows: Mapping[str, Ability], table: NamedTable[Any]
) -> str:
    whole = find_id(word, ids := list(ids))  # a group's own name may end in a number
    parts = (
        None
        if whole
        else re.fullmatch(r"(.*?)\s*(?:[=:]\s*(.*)|\((.*)\)|\s([0-9]+))", word.strip())
    )
    name, value = (parts[1], "".join(filter(None, parts.groups()[1:]))) if parts else (word, "")
    id = pick_id(name, ids, table.aliases(rows), table.unknown, table.lazy_name)
    kind = rows[id].given_with if id in rows else ""
    if not kind and not value:
        return id
    if not kind:
        raise Refusal.of("ability-value", _(_NO_VALUE, name=id), name=table.lazy_name(id))
    if not value or (kind == "number" and not (value.isdecimal() and 1 <= int(value) <= MAX_RANK)):
        usage = f"{id}={_EXAMPLES[kind]}"
        raise Refusal.of("ability-needs-value", name=table.lazy_name(id), usage=usage)
    if kind == "number":
        return f"{id}={int(value)}"
    if kind == "terrain":
        return f"{id}={pick_terrain(world, value)}"
    return f"{id}={_TABLES.get(kind, ABILITIES).pick(world, value)}"


def titled(entries: Iterable[str], titles: tuple[tuple[str, str], ...]) -> list[str]:
    """Entries as `special_name` and `boon_name` take them, with a group's own names."""
    parts = (entry.partition("=") for entry in entries)
    return [dict(titles).get(id, id) + equals + value for id, equals, value in parts]


def special_name(entry: str) -> str:
    return (
        _(rules.SPECIAL_NAMES[entry]) if entry in rules.SPECIAL_NAMES else _told(ABILITIES, entry)
    )


def boon_name(entry: str) -> str:
    return _told(BOONS, entry)


def talent_name(id: str) -> str:
    """Of an ability or a boon, where it is not known which."""
    return boon_name(id) if id in BOONS.default else special_name(id)


def _told(table: NamedTable[Any], entry: str) -> str:
    id, _equals, value = entry.partition("=")
    name = table.name(id)
    if id not in table.default and BETWEEN_NAMES not in id and name == id.replace("-", " "):
        name = id  # a word of `realm.special-rules` is shown as it was typed
    if not value or value.isdecimal():
        return f"{name} {value}".strip()
    kind = table.default[id].given_with if id in table.default else ""
    tell = terrain_name if kind == "terrain" else _TABLES.get(kind, ABILITIES).name
    return f"{name} ({tell(value)})"


def usable_words(world: World) -> dict[str, str]:
    """Every name of an ability or boon that has to be used, with its id."""
    words: dict[str, str] = {}
    tables: tuple[NamedTable[Any], ...] = ABILITIES, BOONS
    for table in tables:
        rows = {id: row for id, row in world.rule(table).items() if row.use}
        words |= {name: id for name, id in table.aliases(rows).items() if id in rows}
        words |= {id: id for id in rows}
    return words


def check_usable(world: World, army: Army, id: str) -> None:
    if id not in (held.id for held in held_by(world, army)):
        raise Refusal.of("ability-lacking", army=army.name, ability=lazy_talent(id))


lazy_talent = lazy_text("talent")(talent_name)


def tell_by_hand(army: str, ids: Iterable[str]) -> str:
    return _(
        "{army}: the game master must apply {abilities}. Use `battle set` or `battle override`.",
        army=army,
        abilities=listed(map(talent_name, ids)),
    )


def forage_boon(world: World, army: Army) -> Held | None:
    held = held_by(world, army)
    return next((one for one in held if isinstance(one.row, Boon) and one.row.forages), None)
