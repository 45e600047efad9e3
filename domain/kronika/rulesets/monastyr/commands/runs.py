"""Letting the program play: everyone attacks and defends plainly."""

from typing import Self

from msgspec.structs import replace

from kronika.core import Command, Refusal, Value, World
from kronika.rulesets.monastyr import rules
from kronika.rulesets.monastyr.commands.answers import settle
from kronika.rulesets.monastyr.commands.lineup import join
from kronika.rulesets.monastyr.commands.rounds import FenceRound
from kronika.rulesets.monastyr.engine.consequences import WoundDealt
from kronika.rulesets.monastyr.engine.declarations import Lineup
from kronika.rulesets.monastyr.engine.pools import pool_of
from kronika.rulesets.monastyr.engine.scene import FightScene
from kronika.rulesets.monastyr.events import FightEnded, Stalled
from kronika.rulesets.monastyr.state import concerned
from kronika.rulesets.monastyr.traits.actions import DRAW

MAX_ROUNDS = 1000
STALEMATE = 60  # rounds in which nobody's penalty or status changes


class RunResult(Value, frozen=True):
    fight: str
    rounds: int
    wounds: tuple[WoundDealt, ...]
    out: tuple[str, ...]
    ended: bool
    stalemate: bool
    winners: tuple[str, ...]


class RunFenceFight(Command[RunResult], frozen=True):
    """Play some rounds of every engagement, or the rest of the fight.

    Only a run to the end sends free fighters in. With `minors`, only engagements of minor
    characters are played.
    """

    topic = "fight.run.1"

    fight: str = ""
    rounds: int | None = None
    minors: bool = False

    def resolve(self, world: World) -> Self:
        return replace(self, fight=FightScene.named(world, self.fight).name)

    def cut_short(self, rounds: int) -> Self:
        return replace(self, rounds=rounds)

    def decide(self, world: World) -> RunResult:
        if self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            raise Refusal.of("bad-rounds", most=MAX_ROUNDS)
        result = _Run(FightScene(world, self.fight), self.minors).play(self.rounds)
        if not world.events:
            raise Refusal.of("nothing-to-run")
        return result


class _Run:
    def __init__(self, scene: FightScene, minors: bool) -> None:
        self.scene = scene
        self.world = scene.world
        self.minors = minors
        self.wounds: list[WoundDealt] = []
        self.out: list[str] = []

    def play(self, limit: int | None) -> RunResult:
        if not self.minors and (waiting := self.scene.blocking()):
            for after in settle(self.scene, [(pending, None) for pending in waiting], {}, False):
                self.wounds += after.wounds
                self.out += after.out
        self.scene.tidy()
        rounds = quiet = 0
        while not self.scene.fight.over and rounds != limit and quiet < STALEMATE:
            self.world.next_step()
            if limit is None:
                self._send_in_the_free()
            before = self._progress()
            if not self._play_round():
                break
            rounds += 1
            quiet = quiet + 1 if not self.scene.fight.over and self._progress() == before else 0
        if quiet >= STALEMATE:
            self.world.emit(Stalled(self.scene.name, quiet))
        ended = [event for event in self.world.events[-2:] if isinstance(event, FightEnded)]
        return RunResult(
            self.scene.name,
            rounds,
            tuple(self.wounds),
            tuple(self.out),
            self.scene.fight.over,
            quiet >= STALEMATE,
            ended[0].winners if ended else (),
        )

    def _progress(self) -> list[tuple[str, int]]:
        return [(name, self.scene.character(name).penalty) for name in self.scene.standing()]

    def _is_mine(self, name: str) -> bool:
        return not self.minors or self.scene.character(name).minor

    def _play_round(self) -> bool:
        scene = self.scene
        waiting = {name for pending in scene.blocking() for name in concerned(pending)}
        mine = (known for known in scene.engagements() if all(map(self._is_mine, known.fighters)))
        due = [known for known in mine if waiting.isdisjoint(known.fighters)]
        for known in due:
            self.world.next_step()
            fencers = [me if me.armed else replace(me, other=DRAW) for me in scene.fencers(known)]
            lineup = Lineup(scene, known, fencers, {me.name: pool_of(me) for me in fencers}, {})
            result = FenceRound(lineup, wait=False).play()
            self.wounds += result.wounds
            self.out += result.out
        return bool(due)

    def _send_in_the_free(self) -> None:
        """Each goes where his side is thinnest, and draws off one of a crowd before piling on."""
        scene = self.scene
        for name in filter(self._is_mine, scene.free()):
            if scene.engagement_of(name) is None:
                foes = filter(self._is_mine, scene.opponents_of(name))
                load = {foe: found for foe in foes if (found := self._load(foe)) is not None}
                if load:
                    join(scene, [name], min(load, key=load.__getitem__))

    def _load(self, foe: str) -> tuple[bool, int] | None:
        """How hard pressed he is; None if there is no room at him."""
        known = self.scene.engagement_of(foe)
        if known is None:
            return False, 0
        if not all(map(self._is_mine, known.fighters)):
            return None
        allies = len(self.scene.on_side(known.fighters, self.scene.member(foe).side))
        opponents = len(known.fighters) - allies
        if allies > 1:
            return True, -allies
        return (True, opponents) if opponents < self.world.rule(rules.CROWD) else None
