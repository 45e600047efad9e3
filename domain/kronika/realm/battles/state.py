"""A battle as it stands between rounds. The armies' HP and statistics are the armies' own."""

from typing import Literal

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.model import Aggregate, Part
from kronika.core.names import fold, suggestion
from kronika.core.text import N_, _
from kronika.core.world import World
from kronika.realm.armies.army import Army
from kronika.realm.battles.field import Standing

Phase = Literal["ranged", "melee"]
Ending = Literal["victory", "nobody-left", "stalemate", "round-limit", "called-off"]
Statistic = Literal["om", "dv", "damage", "morale"]


class BattleModifier(Part, frozen=True):
    statistic: Statistic
    value: int
    label: str = ""


class Entry(Part, frozen=True):
    """One army's place in a battle."""

    army: str
    kingdom: str | None
    side: int  # 0 or 1
    bout: int  # which of the army's battles this is
    standing: Standing
    joined_after: int = 0  # rounds
    terrain: bool = False
    advantage: bool = False
    ambusher: bool = False
    modifiers: tuple[BattleModifier, ...] = ()

    @property
    def fighting(self) -> bool:
        return self.standing.fate == "fighting"


class Battle(Aggregate, frozen=True):
    kind = "battle"
    unknown = N_("There is no battle named {name}.")

    entries: tuple[Entry, ...]  # in the order named
    hex: str | None = None
    conditions: tuple[str, ...] = ()
    round: int = 0  # how many have been fought
    ending: Ending | None = None
    winners: tuple[str, ...] = ()

    def is_empty(self) -> bool:
        return self.ending is not None

    def place_of(self, army: str) -> int:
        for place, entry in enumerate(self.entries):
            if fold(entry.army) == fold(army):
                return place
        raise Refusal(
            _("{army} takes no part in the battle {battle}.", army=army, battle=self.name),
            suggestion(army, [entry.army for entry in self.entries]),
        )

    def place_on_field(self, army: str) -> int:
        place = self.place_of(army)
        if not self.entries[place].fighting:
            raise Refusal(
                _("{army} has left the field.", army=self.entries[place].army),
                _("`battle show` tells who is still fighting."),
            )
        return place

    def with_entry(self, place: int, entry: Entry) -> "Battle":
        return replace(self, entries=(*self.entries[:place], entry, *self.entries[place + 1 :]))


def find_battle(world: World, name: str) -> Battle:
    """The battle that an army is in, or the battle of that name."""
    army = world.find(Army, name)
    if army is not None and army.battle is not None:
        return world.get(Battle, army.battle)
    if (battle := world.find(Battle, name)) is not None:
        return battle
    if army is None:
        names = [entry.army for open in world.under_way(Battle) for entry in open.entries]
        raise Refusal(_("No battle or army is named {name}.", name=name), suggestion(name, names))
    raise Refusal(
        _("{army} is in no battle.", army=army.name),
        _("Begin one with `battle start NAME vs NAME`."),
    )


def open_battle(world: World, name: str) -> Battle:
    battle = find_battle(world, name)
    if battle.ending is not None:
        raise Refusal(
            _("The battle {battle} has ended.", battle=battle.name),
            _("To change its course, use `undo` or `amend`."),
        )
    return battle


def name_in_battle(world: World, name: str) -> str:
    """An army of the battle that is meant, which with no name is the only one under way.

    A battle's own name changes when an earlier one is undone; its armies' names do not.
    """
    if name:
        battle = open_battle(world, name)
    else:
        battles = world.under_way(Battle)
        if not battles:
            raise Refusal(
                _("No battle is under way."), _("Begin one with `battle start NAME vs NAME`.")
            )
        if len(battles) > 1:
            names = ", ".join(battle.name for battle in battles)
            raise Refusal(
                _("Several battles are under way: {names}.", names=names),
                _("Name the battle, or one of its armies."),
            )
        battle = battles[0]
    present = [entry.army for entry in battle.entries if entry.fighting]
    return next((army for army in present if fold(army) == fold(name)), present[0])
