"""Fighting a battle: a round by hand, the rest by standing orders, or by the game master's word."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Self

from msgspec.structs import replace

from kronika.core import Command, Refusal, Value, World
from kronika.core.i18n import _
from kronika.core.names import pick_id
from kronika.rulesets.realm.armies.events import BattleLeft, StrengthChanged
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import statistics
from kronika.rulesets.realm.battles.engine.aftermath import Whereabouts, conclude, leave_field
from kronika.rulesets.realm.battles.engine.declarations import BattleDeclaration, read_declarations
from kronika.rulesets.realm.battles.engine.field import Battlefield, Standings
from kronika.rulesets.realm.battles.engine.muster import field_of, standing_of
from kronika.rulesets.realm.battles.engine.recorder import Recorder
from kronika.rulesets.realm.battles.engine.resolver import play_round
from kronika.rulesets.realm.battles.engine.stalemate import stalemate
from kronika.rulesets.realm.battles.events import ArmyFoundAbsent, ResultOverridden
from kronika.rulesets.realm.battles.given_rounds import (
    GivenRound,
    following,
    parts_for,
    with_given_round,
)
from kronika.rulesets.realm.battles.state import (
    ArmyOrders,
    Battle,
    Ending,
    Fate,
    Phase,
    name_in_battle,
    open_battle,
)

_FATES: dict[str, Fate] = {"routed": "routed", "withdrawn": "withdrawn", "destroyed": "destroyed"}
_FATE_WORDS = {
    **dict.fromkeys(("rout", "rozbity", "w rozsypce", "ucieczka"), "routed"),
    **dict.fromkeys(("withdraw", "wycofany", "odwrót"), "withdrawn"),
    **dict.fromkeys(("zniszczony", "rozgromiony"), "destroyed"),
}


class BattleResult(Value, frozen=True):
    battle: str
    round: int
    phase: Phase  # of the last round fought
    hp: dict[str, int]
    fates: dict[str, Fate]
    routed: tuple[str, ...]  # in this command, those that then fell to a parting attack too
    ended: bool
    ending: Ending | None
    winners: tuple[str, ...]


class PlayBattleRound(Command[BattleResult], frozen=True):
    """Fight one round. Armies that are left out follow their standing orders."""

    topic = "battle.round.3"
    formerly = (("battle.round.1", dict), ("battle.round.2", dict))

    parts: tuple[BattleDeclaration, ...] = ()
    army: str = ""  # or the battle's name; needed only when no part tells which battle is meant
    # Each army with the target that a board showed for it, so that no amendment picks another.
    shown: tuple[tuple[str, str], ...] = ()

    def resolve(self, world: World) -> Self:
        named = self.army or (self.parts[0].army if self.parts else "")
        return replace(self, army=name_in_battle(world, named))

    def decide(self, world: World) -> BattleResult:
        runner = BattleRunner(world, open_battle(world, self.army).name)
        if not runner.ends():
            parts = (*self._as_shown(world, runner.battle), *self.parts)
            runner.fight_round(*field_of(world, runner.battle), parts)
        return runner.result()

    def _as_shown(self, world: World, battle: Battle) -> Iterator[BattleDeclaration]:
        """It stands in for the weakest enemy, while both are there and no order names another."""
        for pair in self.shown:
            with suppress(Refusal):
                army, target = (battle.entries[battle.place_on_field(world, one)] for one in pair)
                orders = world.get(ArmyOrders, army.army).orders
                if army.side != target.side and not orders.name_a_target:
                    yield BattleDeclaration(army.army, target=target.army)


class RunBattle(Command[BattleResult], frozen=True):
    """Fight by standing orders to the end, or for at most `rounds` more rounds."""

    topic = "battle.run.2"
    formerly = (("battle.run.1", dict),)

    army: str = ""  # or the battle's name; empty for the only battle under way
    rounds: int | None = None
    given: tuple[GivenRound, ...] = ()

    def resolve(self, world: World) -> Self:
        return replace(self, army=name_in_battle(world, self.army))

    def with_round(self, bout: str, number: int, round: Command[Any]) -> Self | None:
        given = with_given_round(self.given, bout, number, round)
        return None if given is None else replace(self, given=given)

    def cut_short(self, rounds: int) -> Self:
        return replace(self, rounds=rounds)

    def decide(self, world: World) -> BattleResult:
        if self.rounds is not None and self.rounds < 1:
            raise Refusal.of("few-rounds", rounds=self.rounds)
        with following(world, self.given):
            return BattleRunner(world, open_battle(world, self.army).name).run(self.rounds)


class OverrideBattle(Command[BattleResult], frozen=True):
    """Set an army's HP, or take it off the field, for a reason that stays in the record."""

    topic = "battle.override.1"

    army: str
    why: str
    hp: int | None = None
    fate: str | None = None  # routed, withdrawn or destroyed

    def decide(self, world: World) -> BattleResult:
        if not self.why.strip():
            raise Refusal.of("override-reason", _("Give it with --why."))
        if self.hp is None and self.fate is None:
            raise Refusal.of("no-battle-override")
        runner = BattleRunner(world, open_battle(world, self.army).name)
        runner.battle.place_on_field(world, self.army)
        army = world.get(Army, self.army)
        hp, most = army.hp if self.hp is None else self.hp, statistics(world, army).max_hp
        if not 0 <= hp <= max(most, army.hp):
            raise Refusal.of("bad-hp", army=army.name, hp=hp, least=0, most=most)
        fate: Fate = "fighting"
        if self.fate is not None:
            fate = _FATES[pick_id(self.fate, _FATES, _FATE_WORDS, "unknown-fate")]
        if hp == 0 or fate == "destroyed":
            hp, fate = 0, "destroyed"
        runner.override(army, hp, fate, self.why.strip())
        runner.ends()
        return runner.result()


class EndBattle(Command[BattleResult], frozen=True):
    """Call a battle off. With a winner, that army's side wins and the other withdraws."""

    topic = "battle.end.1"

    army: str = ""  # or the battle's name; empty for the only battle under way
    winner: str | None = None
    why: str = ""

    def resolve(self, world: World) -> Self:
        return replace(self, army=name_in_battle(world, self.army or self.winner or ""))

    def decide(self, world: World) -> BattleResult:
        runner = BattleRunner(world, open_battle(world, self.army).name)
        battle = runner.battle
        if self.winner is not None:
            side = battle.entries[battle.place_on_field(world, self.winner)].side
            for entry in battle.entries:
                if entry.fighting and entry.side != side:
                    army = world.get(Army, entry.army)
                    runner.override(army, army.hp, "withdrawn", self.why.strip())
        if not runner.ends():
            conclude(world, battle, "called-off")
        return runner.result()


class BattleRunner:
    """One command's dealings with one battle."""

    def __init__(self, world: World, name: str, whereabouts: Whereabouts | None = None) -> None:
        self._world, self._name = world, name
        self._whereabouts = whereabouts or Whereabouts(world)
        self._routed: list[str] = []
        self._phase: Phase = "melee"
        self._note_absences()

    @property
    def battle(self) -> Battle:
        return self._world.get(Battle, self._name)

    def run(self, rounds: int | None = None) -> BattleResult:
        last = None if rounds is None else self.battle.round + rounds
        while not self.ends() and self.battle.round != last:
            field, standings = field_of(self._world, self.battle)
            parts = parts_for(self._world, self.battle, field, standings)
            if not parts and (ending := stalemate(field, self.battle.round + 1, standings)):
                conclude(self._world, self.battle, ending)
            else:
                self._world.next_step()
                self.fight_round(field, standings, parts)
        return self.result()

    def fight_round(
        self, field: Battlefield, standings: Standings, parts: Sequence[BattleDeclaration] = ()
    ) -> None:
        battle = self.battle
        plans, typed = read_declarations(self._world, battle, field, standings, parts)
        recorder = Recorder(self._world, battle, field, standings, typed)
        fought = recorder.close(*play_round(recorder, battle.round + 1, standings, plans))
        self._phase = fought.phase
        for deed in fought.deeds:
            if deed.fate != "fighting":
                self._dismiss(deed.army, deed.fate, routed=deed.routed)
        self.ends()

    def override(self, army: Army, hp: int, fate: Fate, why: str) -> None:
        world, who = self._world, (army.name, army.kingdom)
        world.emit(ResultOverridden(self._name, self.battle.round, *who, hp, fate, army.hp, why))
        if hp != army.hp:
            world.emit(StrengthChanged(*who, army.hp, hp, statistics(world, army).max_hp))
        if fate != "fighting":
            self._dismiss(army.name, fate, routed=fate == "routed")

    def _dismiss(self, army: str, fate: Fate, *, routed: bool) -> None:
        self._routed += [army] * routed
        leave_field(self._world, self.battle, army, fate, routed, self._whereabouts)

    def ends(self) -> bool:
        """Conclude the battle if a side has nobody left, and say whether it is over."""
        battle = self.battle
        sides = {entry.side for entry in battle.entries if entry.fighting}
        if battle.ending is None and len(sides) < 2:
            conclude(self._world, battle, "victory" if sides else "nobody-left")
        return self.battle.ending is not None

    def result(self) -> BattleResult:
        battle = self.battle
        return BattleResult(
            battle.name,
            battle.round,
            self._phase,
            {entry.army: standing_of(self._world, entry).hp for entry in battle.entries},
            {entry.army: entry.standing.fate for entry in battle.entries},
            tuple(self._routed),
            battle.ending is not None,
            battle.ending,
            battle.winners,
        )

    def _note_absences(self) -> None:
        battle = self.battle
        for entry in battle.entries:
            now = standing_of(self._world, entry)
            if now.fate != entry.standing.fate:
                about = battle.name, battle.round, entry.army, entry.kingdom
                self._world.emit(ArmyFoundAbsent(*about, now.hp, now.fate))
                self._world.emit(BattleLeft(entry.army, entry.kingdom, battle.name))
