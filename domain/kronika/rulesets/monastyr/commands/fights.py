"""Starting a fight, setting its conditions, and ending it."""

from collections.abc import Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from kronika.core import Command, Refusal, Value, World
from kronika.core.open_bouts import Opened
from kronika.rulesets.characters.fight_names import fight_name
from kronika.rulesets.characters.ranges import characters_named, in_brief
from kronika.rulesets.characters.state import Character
from kronika.rulesets.monastyr.commands import lineup
from kronika.rulesets.monastyr.engine.scene import FightScene
from kronika.rulesets.monastyr.events import ConditionsSet, FightStarted, Withdrawn
from kronika.rulesets.monastyr.state import FenceConditions, Fight

HARDEST_GROUND = 2

_Pairing = tuple[list[str], list[str]]  # of the first side, and of the second


class Facing(Value, frozen=True):
    """A fighter, and an opponent or a range of them whom he faces from the start."""

    name: str
    opponent: str


class StartFenceFight(Command[lineup.Formation], frozen=True):
    """Start a Monastyr fight. Names may be ranges, such as M1-20.

    Of those who are neither in `reserve` nor in `facing`, the larger side is dealt out, in order,
    among the smaller.
    """

    topic = "fight.start.2"
    formerly = (("fight.start.1", dict),)

    first: tuple[str, ...]
    second: tuple[str, ...]
    conditions: FenceConditions = FenceConditions()
    reserve: tuple[str, ...] = ()
    name: str = ""
    facing: tuple[Facing, ...] = ()

    def decide(self, world: World) -> lineup.Formation:
        ours, theirs = characters_named(world, self.first), characters_named(world, self.second)
        lineup.check_two_sides(ours, theirs)
        name = fight_name(world, Fight, self.name, ours[0])
        first, second = (tuple(one.name for one in side) for side in (ours, theirs))
        world.emit(FightStarted(name, first, second))
        world.emit(Opened(Fight.kind, name))
        scene = FightScene(world, name)
        lineup.enter(scene, ours, 0, late=False)
        lineup.enter(scene, theirs, 1, late=False)
        _set_conditions(scene, self.conditions)
        held = _members(scene, self.reserve)
        pairings = _given_pairings(world, self.facing, first, second, held)
        placed = {*held, *(name for pairing in pairings for side in pairing for name in side)}
        pairings += _deal_out(*([n for n in side if n not in placed] for side in (first, second)))
        fewer = int(len(second) < len(first))
        pairings.sort(key=lambda pairing: (first + second).index(pairing[fewer][0]))
        for pairing in pairings:
            lineup.engage(scene, *pairing)
        if free := tuple(scene.free()):
            world.emit(Withdrawn(name, free, "reserve"))
        return lineup.formation(scene)


class SetFenceConditions(Command[FenceConditions], frozen=True):
    """Change a fight's conditions from now on. What is left out stays as it is."""

    topic = "fight.set.1"

    fight: str = ""
    ground: int | None = None
    perilous: bool | None = None
    bad_weather: bool | None = None
    half_dark: bool | None = None
    wait: bool | None = None
    mounted: tuple[str, ...] = ()
    on_foot: tuple[str, ...] = ()
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()
    cover: tuple[str, ...] = ()
    no_cover: tuple[str, ...] = ()

    def resolve(self, world: World) -> Self:
        words = (*self.mounted, *self.on_foot, *self.above, *self.below, *self.cover)
        named = (one.name for one in characters_named(world, (*words, *self.no_cover)))
        return replace(self, fight=FightScene.named(world, self.fight or next(named, "")).name)

    def decide(self, world: World) -> FenceConditions:
        scene = FightScene(world, self.fight)
        now = scene.fight.conditions

        def moved(names: Sequence[str], add: Sequence[str], drop: Sequence[str]) -> tuple[str, ...]:
            return tuple({*names, *_members(scene, add)} - set(_members(scene, drop)))

        keys = ("ground", "perilous", "bad_weather", "half_dark", "wait")
        given = {key: value for key in keys if (value := getattr(self, key)) is not None}
        changed = replace(
            now,
            mounted=moved(now.mounted, self.mounted, self.on_foot),
            above=moved(now.above, self.above, self.below),
            cover=moved(now.cover, self.cover, self.no_cover),
            **given,
        )
        if not _set_conditions(scene, changed):
            raise Refusal.of("same-conditions")
        return scene.fight.conditions


class FightSummary(Value, frozen=True):
    fight: str
    winners: tuple[str, ...]
    standing: tuple[str, ...]


class EndFenceFight(Command[FightSummary], frozen=True):
    """Close a fight as it stands. One ends by itself when a side has nobody standing."""

    topic = "fight.end.1"

    fight: str = ""

    def resolve(self, world: World) -> Self:
        return replace(self, fight=FightScene.named(world, self.fight).name)

    def decide(self, world: World) -> FightSummary:
        scene = FightScene(world, self.fight)
        for pending in scene.blocking():
            raise Refusal.of("round-waits", name=pending.name)
        ended = scene.end()
        return FightSummary(scene.name, ended.winners, ended.standing)


def _members(scene: FightScene, words: Sequence[str]) -> tuple[str, ...]:
    named = characters_named(scene.world, words)
    return tuple(sorted({scene.member(character.name).name for character in named}))


def _set_conditions(scene: FightScene, wanted: FenceConditions) -> bool:
    if not 0 <= wanted.ground <= HARDEST_GROUND:
        raise Refusal.of("bad-ground", value=wanted.ground)
    conditions = replace(
        wanted,
        mounted=_members(scene, wanted.mounted),
        above=_members(scene, wanted.above),
        cover=_members(scene, wanted.cover),
    )
    if changed := conditions != scene.fight.conditions:
        scene.world.emit(ConditionsSet(scene.name, conditions))
    return changed


def _given_pairings(
    world: World,
    facing: Sequence[Facing],
    first: Sequence[str],
    second: Sequence[str],
    reserve: Sequence[str],
) -> list[_Pairing]:
    faced: dict[str, dict[str, None]] = {}
    for one in facing:
        foes = dict.fromkeys(who.name for who in characters_named(world, [one.opponent]))
        faced.setdefault(world.get(Character, one.name).name, {}).update(foes)
    found: list[_Pairing] = []
    for name, foes in faced.items():
        opposite = second if name in first else first if name in second else ()
        if strangers := [foe for foe in foes if foe not in opposite]:
            raise Refusal.of("not-opposite", name=name, names=in_brief(strangers))
        if held := [one for one in (name, *foes) if one in reserve]:
            raise Refusal.of("engaged-in-reserve", name=name, names=in_brief(held))
        pairing = ([name], list(foes)) if name in first else (list(foes), [name])
        if pairing in found:  # both fighters of a duel may say so
            continue
        taken = {one for earlier in found for side in earlier for one in side}
        if twice := [one for one in (name, *foes) if one in taken]:
            raise Refusal.of("engaged-twice", name=name, names=in_brief(twice))
        found.append(pairing)
    return found


def _deal_out(first: list[str], second: list[str]) -> Iterator[_Pairing]:
    groups = min(len(first), len(second))

    def share(side: list[str], index: int) -> list[str]:
        size, spare = divmod(len(side), groups)
        start = index * size + min(index, spare)
        return side[start : start + size + (index < spare)]

    return ((share(first, index), share(second, index)) for index in range(groups))
