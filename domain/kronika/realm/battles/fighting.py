"""Fighting a battle: a round by hand, or the rest of it by standing orders."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.armies.events import BattleLeft
from kronika.realm.battles.aftermath import Whereabouts, conclude, leave_field
from kronika.realm.battles.declarations import BattleDeclaration, read_declarations
from kronika.realm.battles.events import ArmyFoundAbsent
from kronika.realm.battles.field import Fate, Field, Standings
from kronika.realm.battles.muster import field_of, standing_of
from kronika.realm.battles.recording import Recorder
from kronika.realm.battles.resolver import play_round
from kronika.realm.battles.stalemate import stalemate
from kronika.realm.battles.state import Battle, Ending, Phase, name_in_battle, open_battle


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

    topic = "battle.round.1"

    parts: tuple[BattleDeclaration, ...] = ()
    army: str = ""  # or the battle's name; needed only when no part tells which battle is meant

    def resolve(self, world: World) -> Self:
        named = self.army or (self.parts[0].army if self.parts else "")
        return replace(self, army=name_in_battle(world, named))

    def decide(self, world: World) -> BattleResult:
        engagement = Engagement(world, open_battle(world, self.army).name)
        if not engagement.ends():
            engagement.fight_round(*field_of(world, engagement.battle), self.parts)
        return engagement.result()


class RunBattle(Command[BattleResult], frozen=True):
    """Fight by standing orders to the end, or for at most `rounds` more rounds."""

    topic = "battle.run.1"

    army: str = ""  # or the battle's name; empty for the only battle under way
    rounds: int | None = None

    def resolve(self, world: World) -> Self:
        return replace(self, army=name_in_battle(world, self.army))

    def cut_short(self, rounds: int) -> Self:
        return replace(self, rounds=rounds)

    def decide(self, world: World) -> BattleResult:
        if self.rounds is not None and self.rounds < 1:
            raise Refusal(
                _("{rounds} is too few rounds to run.", rounds=self.rounds),
                _("Give 1 or more, or leave it out to run the battle to its end."),
            )
        return Engagement(world, open_battle(world, self.army).name).run(self.rounds)


class Engagement:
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
            if ending := stalemate(field, self.battle.round + 1, standings):
                conclude(self._world, self.battle, ending)
            else:
                self._world.next_step()
                self.fight_round(field, standings)
        return self.result()

    def fight_round(
        self, field: Field, standings: Standings, parts: Sequence[BattleDeclaration] = ()
    ) -> None:
        battle = self.battle
        plans, typed = read_declarations(self._world, battle, field, standings, parts)
        recorder = Recorder(self._world, battle, field, standings, typed)
        fought = recorder.close(*play_round(recorder, battle.round + 1, standings, plans))
        self._phase = fought.phase
        for deed in fought.deeds:
            if deed.fate != "fighting":
                self.dismiss(deed.army, deed.fate, routed=deed.routed)
        self.ends()

    def dismiss(self, army: str, fate: Fate, *, routed: bool) -> None:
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
