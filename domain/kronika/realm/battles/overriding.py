"""The game master's word over the dice."""

from typing import Self

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.model import Command
from kronika.core.names import pick_id
from kronika.core.text import N_, _
from kronika.core.world import World
from kronika.realm.armies.army import Army
from kronika.realm.armies.service import StrengthChanged
from kronika.realm.armies.statistics import statistics
from kronika.realm.battles.aftermath import conclude
from kronika.realm.battles.events import ResultOverridden
from kronika.realm.battles.field import Fate
from kronika.realm.battles.fighting import BattleResult, Engagement
from kronika.realm.battles.state import name_in_battle, open_battle

_FATES: dict[str, Fate] = {"routed": "routed", "withdrawn": "withdrawn", "destroyed": "destroyed"}
_FATE_WORDS = {
    **dict.fromkeys(("rout", "rozbity", "w rozsypce", "ucieczka"), "routed"),
    **dict.fromkeys(("withdraw", "wycofany", "odwrót"), "withdrawn"),
    **dict.fromkeys(("zniszczony", "rozgromiony"), "destroyed"),
}


class OverrideBattle(Command[BattleResult], frozen=True):
    """Set an army's HP, or take it off the field, for a reason that stays in the record."""

    topic = "battle.override.1"

    army: str
    why: str
    hp: int | None = None
    fate: str | None = None  # routed, withdrawn or destroyed

    def decide(self, world: World) -> BattleResult:
        if not self.why.strip():
            raise Refusal(_("An override needs a reason."), _("Give it with --why."))
        if self.hp is None and self.fate is None:
            raise Refusal(_("Nothing is overridden."), _("Give --hp or --fate."))
        engagement = Engagement(world, open_battle(world, self.army).name)
        engagement.battle.place_on_field(self.army)
        army = world.get(Army, self.army)
        hp, most = army.hp if self.hp is None else self.hp, statistics(world, army).max_hp
        if not 0 <= hp <= max(most, army.hp):
            raise Refusal(
                _("{army} cannot have {hp} HP.", army=army.name, hp=hp),
                _("Give a number from {least} to {most}.", least=0, most=most),
            )
        fate: Fate = "fighting"
        if self.fate is not None:
            unknown = N_("An army cannot leave the field as “{name}”.")
            fate = _FATES[pick_id(self.fate, _FATES, _FATE_WORDS, unknown)]
        if hp == 0 or fate == "destroyed":
            hp, fate = 0, "destroyed"
        _override(world, engagement, army, hp, fate, self.why)
        engagement.ends()
        return engagement.result()


class EndBattle(Command[BattleResult], frozen=True):
    """Call a battle off. With a winner, that army's side wins and the other withdraws."""

    topic = "battle.end.1"

    army: str = ""  # or the battle's name; empty for the only battle under way
    winner: str | None = None
    why: str = ""

    def resolve(self, world: World) -> Self:
        return replace(self, army=name_in_battle(world, self.army or self.winner or ""))

    def decide(self, world: World) -> BattleResult:
        engagement = Engagement(world, open_battle(world, self.army).name)
        battle = engagement.battle
        if self.winner is not None:
            side = battle.entries[battle.place_on_field(self.winner)].side
            for entry in battle.entries:
                if entry.fighting and entry.side != side:
                    army = world.get(Army, entry.army)
                    _override(world, engagement, army, army.hp, "withdrawn", self.why)
        if not engagement.ends():
            conclude(world, battle, "called-off")
        return engagement.result()


def _override(
    world: World, engagement: Engagement, army: Army, hp: int, fate: Fate, why: str
) -> None:
    who, when = (army.name, army.kingdom), (engagement.battle.name, engagement.battle.round)
    world.emit(ResultOverridden(*when, *who, hp, fate, army.hp, why.strip()))
    if hp != army.hp:
        world.emit(StrengthChanged(*who, army.hp, hp, statistics(world, army).max_hp))
    if fate != "fighting":
        engagement.dismiss(army.name, fate, routed=fate == "routed")
