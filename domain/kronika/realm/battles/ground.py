"""A battle's ground: its weather, walls, ambushes and the game master's modifiers."""

import unicodedata
from typing import Self

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.battles.events import GroundSet
from kronika.realm.battles.state import (
    Battle,
    BattleModifier,
    Entry,
    name_in_battle,
    open_battle,
)
from kronika.realm.battles.tables import CONDITIONS

MAX_BONUS = 1000

MAX_LABEL_LENGTH = 80


class BattleGround(Value, frozen=True):
    """What the game master sets for a battle. All but the conditions name an army."""

    conditions: tuple[str, ...] = ()
    forts: tuple[tuple[str, int], ...] = ()  # in place of what the map gives
    terrain: tuple[str, ...] = ()
    advantage: tuple[str, ...] = ()
    ambush: tuple[str, ...] = ()
    modifiers: tuple[tuple[str, BattleModifier], ...] = ()


class SetBattleGround(Command[None], frozen=True):
    """Change a battle's conditions, walls or modifiers. `clear` first removes all but the walls."""

    topic = "battle.set.1"

    ground: BattleGround
    clear: bool = False
    army: str = ""  # or the battle's name; empty for the only battle under way

    def resolve(self, world: World) -> Self:
        return replace(self, army=name_in_battle(world, self.army))

    def decide(self, world: World) -> None:
        battle = before = open_battle(world, self.army)
        if self.clear:
            entries = tuple(
                replace(entry, terrain=False, advantage=False, ambusher=False, modifiers=())
                for entry in battle.entries
            )
            battle = replace(battle, conditions=(), entries=entries)
        battle = lay_ground(world, battle, self.ground)
        if battle == before:
            world.note(_("The battlefield is already so."))
        else:
            world.emit(GroundSet(battle.name, battle.round, battle.conditions, battle.entries))


def lay_ground(world: World, battle: Battle, ground: BattleGround) -> Battle:
    def change(name: str, **changes: object) -> Battle:
        place = battle.place_on_field(name)
        return battle.with_entry(place, replace(battle.entries[place], **changes))

    def entry(name: str) -> Entry:
        return battle.entries[battle.place_on_field(name)]

    for name, bonus in ground.forts:
        _check_range(name, bonus, 0)
        battle = change(name, standing=replace(entry(name).standing, fortification=bonus))
    for name in ground.terrain:
        battle = change(name, terrain=True)
    for name in ground.advantage:
        battle = change(name, advantage=True)
    for name in ground.ambush:
        if battle.round:
            raise Refusal(_("{army}: an ambush comes before the first round.", army=name))
        battle = change(name, ambusher=True)
    for name, modifier in ground.modifiers:
        _check_range(name, modifier.value, -MAX_BONUS)
        tidy = replace(modifier, label=_tidy_label(modifier.label))
        battle = change(name, modifiers=(*entry(name).modifiers, tidy))
    added = {CONDITIONS.pick(world, word) for word in ground.conditions}
    return replace(battle, conditions=tuple(sorted({*battle.conditions, *added})))


def _check_range(army: str, value: int, least: int) -> None:
    if not least <= value <= MAX_BONUS:
        raise Refusal(
            _("{army}: {value} is out of range for a bonus in battle.", army=army, value=value),
            _("Give a number from {least} to {most}.", least=least, most=MAX_BONUS),
        )


def _tidy_label(label: str) -> str:
    tidy = "".join(c for c in " ".join(label.split()) if unicodedata.category(c)[0] != "C")
    if len(tidy) > MAX_LABEL_LENGTH:
        raise Refusal(
            _("A modifier's name can have at most {most} characters.", most=MAX_LABEL_LENGTH)
        )
    return tidy
