"""What an army can be made of: unit types, equipment, abilities and tactics."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from kronika.core import World
from kronika.core.i18n import _
from kronika.rulesets.realm.armies import rules
from kronika.rulesets.realm.armies.abilities import ABILITIES, AFFLICTIONS
from kronika.rulesets.realm.armies.state import UnitType, units_open_to
from kronika.rulesets.realm.armies.talents import special_ids, special_name
from kronika.rulesets.realm.battles.rules import TACTICS, WITHDRAW, NamedTable
from kronika.rulesets.realm.kingdoms.military import can_supply
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.rules import TERRAIN, terrain_name
from kronika_web.routes.sheets.choices import Choice, in_bp, in_order, named
from kronika_web.routes.sheets.effects import tell_effects
from kronika_web.routes.sheets.wording import capital, tell_row, tell_value

_NOT_EFFECTS = ("price", "counted", "group", "needs")
# Where the value comes from that an ability is had with, as in immunity to poison.
VALUE_TABLES: dict[str, NamedTable[Any]] = {
    "ability": ABILITIES,
    "affliction": AFFLICTIONS,
    "tactic": TACTICS,
}


class TroopChoices(NamedTuple):
    units: list[tuple[str, str]]
    hit_dice: list[tuple[str, str]]
    resources: list[Choice]
    abilities: list[Choice]
    tactics: list[Choice]
    terrains: list[tuple[str, str]]
    values: dict[str, list[str]]  # that an ability can be had with, by their kind


def troop_choices(world: World, kingdom: str | None = None) -> TroopChoices:
    """With a kingdom, as it could recruit them."""
    units = units_open_to(world, kingdom) if kingdom else world.every(UnitType)
    values = {kind: list(names_in(world, table).values()) for kind, table in VALUE_TABLES.items()}
    return TroopChoices(
        [(one.name, f"{one.name} (CR {one.design.cr})") for one in units if one.design],
        [(str(sides), _("d{sides}", sides=sides)) for sides in world.rule(rules.HIT_DICE)],
        in_order(_resources(world, world.get(Kingdom, kingdom) if kingdom else None)),
        in_order(_abilities(world)),
        in_order(_tactics(world)),
        list(named(world.rule(TERRAIN), terrain_name)),
        values | {"terrain": list(map(terrain_name, world.rule(TERRAIN)))},
    )


def names_in(world: World, table: NamedTable[Any]) -> dict[str, str]:
    return {id: table.name(table.title_of(id, row)) for id, row in world.rule(table).items()}


def _resources(world: World, kingdom: Kingdom | None) -> Iterator[Choice]:
    uses = {
        rules.POTIONS: _("heals it in a battle"),
        rules.RANGED: _("attacks before the melee"),
        rules.SIEGE_ENGINES: _("wears walls down"),
    }
    for id, row in world.rule(rules.RESOURCES).items():
        missing = ""
        if kingdom and not can_supply(kingdom, id, row.needs):
            missing = _("Needs a supply, or one of: {buildings}.", buildings=tell_value(row.needs))
        price = _("{amount} BP each", amount=row.price) if row.counted else in_bp(row.price)
        effect = "; ".join(filter(None, (uses.get(id), tell_row(row, _NOT_EFFECTS))))
        name, takes = capital(rules.resource_name(id)), "number" * row.counted
        yield Choice(id, name, price if kingdom else "", effect, missing, takes)


def _abilities(world: World) -> Iterator[Choice]:
    rows, names = world.rule(ABILITIES), names_in(world, ABILITIES)
    for id in special_ids(world):
        name = names[id] if id in names and id not in rules.SPECIAL_NAMES else special_name(id)
        effect = tell_effects(rows[id]) if id in rows else ""
        if id == "darkvision" and not effect:  # it is the conditions' rows that name it
            effect = _("It fights in the dark as by day.")
        yield Choice(id, capital(name), "", effect, "", rows[id].given_with if id in rows else "")


def _tactics(world: World) -> Iterator[Choice]:
    for id, name in names_in(world, TACTICS).items():
        if id != WITHDRAW:
            yield Choice(id, capital(name), effect=tell_row(world.rule(TACTICS)[id], ("rare",)))
