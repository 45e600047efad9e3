"""Who enters a fight, and who faces whom."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from kronika.core import Command, Refusal, Value, World
from kronika.core.i18n import _
from kronika.rulesets.characters.events import BoutEntered, BoutLeft, StatusChanged
from kronika.rulesets.characters.ranges import characters_named, in_brief
from kronika.rulesets.characters.state import Character, Status
from kronika.rulesets.characters.terms import tell_status
from kronika.rulesets.monastyr import rules
from kronika.rulesets.monastyr.engine.declarations import check_standing, fighters_named
from kronika.rulesets.monastyr.engine.scene import FightScene, set_status, sheet_of
from kronika.rulesets.monastyr.events import Engaged, FighterEntered, Withdrawn
from kronika.rulesets.monastyr.rules import disabled_by
from kronika.rulesets.monastyr.state import Engagement, Side, other_side
from kronika.rulesets.monastyr.traits.lookup import allowed_traits

MAX_FIGHTERS = 200


class EngagementSummary(Value, frozen=True):
    number: int
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]


class Formation(Value, frozen=True):
    """How a fight stands after it was set up or regrouped."""

    fight: str
    initiative: tuple[str, ...]
    engagements: tuple[EngagementSummary, ...]
    reserve: tuple[str, ...]
    ended: bool = False


def formation(scene: FightScene) -> Formation:
    if scene.tidy():
        return Formation(scene.name, (), (), (), ended=True)
    summaries = tuple(EngagementSummary(e.number, *scene.sides_of(e)) for e in scene.engagements())
    initiative = tuple(name for known in summaries for name in known.attackers)
    return Formation(scene.name, initiative, summaries, tuple(scene.free()))


def check_two_sides(ours: list[Character], theirs: list[Character]) -> None:
    if not ours or not theirs:
        raise Refusal.of("two-sides", _("Name at least one fighter on each."))
    counted = Counter(character.name for character in (*ours, *theirs))
    if twice := [name for name, times in counted.items() if times > 1]:
        raise Refusal.of("named-twice", names=in_brief(twice))


def enter(scene: FightScene, named: Iterable[Character], side: Side, *, late: bool = True) -> None:
    """Bring newcomers in on a side, and check that the others are on it already."""
    world = scene.world
    for character in named:
        name, member = character.name, scene.fight.member(character.name)
        if member and member.side != side:
            raise Refusal.of("other-side", name=name)
        if character.fight == scene.name:
            check_standing(character)
            continue
        _check_fit(character)
        if member is None and len(scene.fight.members) >= MAX_FIGHTERS:
            raise Refusal.of("many-fencers", most=MAX_FIGHTERS)
        if character.fight:
            world.emit(BoutLeft(name, "fight", character.fight))
        if character.status is not Status.STANDING:
            world.emit(StatusChanged(name, Status.STANDING, character.status, "", "", scene.name))
        world.emit(BoutEntered(name, "fight", scene.name))
        world.emit(FighterEntered(scene.name, name, side, character.bouts + 1, late))


def is_past_fighting(character: Character) -> bool:
    spent = character.wstega is not None and character.wstega.stamina <= 0
    fallen = character.status is Status.OUT and bool(spent or disabled_by(character))
    return fallen or character.status is Status.DEAD


def _check_fit(character: Character) -> None:
    sheet_of(character)
    if is_past_fighting(character):
        raise Refusal.of("cannot-fight", name=character.name, status=tell_status(character.status))
    if character.fight and character.status is Status.STANDING:
        raise Refusal.of("in-fight", name=character.name, fight=character.fight)


def engage(scene: FightScene, first: Sequence[str], second: Sequence[str]) -> None:
    """Make exactly these fighters one engagement. Any who already face each other carry on."""
    if len(first) > 1 and len(second) > 1:
        raise Refusal.of("bad-engagement")
    lone, crowd = (first[0], second) if len(first) == 1 else (second[0], first)
    side = scene.member(first[0]).side
    number, rounds, cause = scene.fight.last_engagement + 1, 0, ""
    old = scene.engagement_of(lone)
    if old and any(name in old.fighters for name in crowd):
        initiative = old.initiative
        if len(scene.on_side(old.fighters, scene.member(lone).side)) == 1:
            number, rounds = old.number, old.rounds
    else:
        second_starts, cause = _opening(scene, first, second)
        initiative = other_side(side) if second_starts else side
    _form(scene, Engagement(number, (*first, *second), initiative, rounds), cause)


def join(scene: FightScene, joiners: Sequence[str], opponent: str) -> None:
    old = scene.engagement_of(opponent)
    if old is None:
        engage(scene, joiners, [opponent])
    elif len(scene.on_side(old.fighters, scene.member(opponent).side)) == 1:
        others = [name for name in old.fighters if name != opponent and name not in joiners]
        engage(scene, [*others, *joiners], [opponent])
    else:
        # He is one of a crowd, so they draw him off into an engagement of their own.
        number = scene.fight.last_engagement + 1
        _form(scene, Engagement(number, (*joiners, opponent), old.initiative))


def _form(scene: FightScene, new: Engagement, cause: str = "") -> None:
    names = tuple(m.name for m in scene.fight.members if m.name in new.fighters)
    sides = scene.sides_of(replace(new, fighters=names))
    scene.world.emit(Engaged(scene.name, new.number, *sides, new.initiative, new.rounds, cause))


def _opening(scene: FightScene, first: Sequence[str], second: Sequence[str]) -> tuple[bool, str]:
    """Whether the side named second starts with the initiative, and by which rule."""
    ours, theirs = ([sheet_of(scene.character(name)) for name in side] for side in (first, second))
    our_edge, their_edge = (
        [trait for sheet in side for trait in allowed_traits(sheet, scene.world) if trait.opening]
        for side in (ours, theirs)
    )
    if their_edge and not our_edge and not any(sheet.officer for sheet in ours):
        return True, their_edge[0].rule.id
    return False, rules.FIRST_NAMED.id


class EngageFighters(Command[Formation], frozen=True):
    """Make exactly these fighters one engagement. Whoever is left without opponents is free."""

    topic = "fight.engage.1"

    first: tuple[str, ...]
    second: tuple[str, ...]

    def decide(self, world: World) -> Formation:
        scene, first, second = _bring_in(world, self.first, self.second)
        engage(scene, first, second)
        return formation(scene)


class JoinFenceFight(Command[Formation], frozen=True):
    """Send fighters, from the reserve or from outside the fight, against one opponent."""

    topic = "fight.join.1"

    joiners: tuple[str, ...]
    opponent: str

    def decide(self, world: World) -> Formation:
        opponent = world.get(Character, self.opponent).name
        scene, joiners, _opponents = _bring_in(world, self.joiners, [opponent])
        join(scene, joiners, opponent)
        return formation(scene)


def _bring_in(
    world: World, first: Sequence[str], second: Sequence[str]
) -> tuple[FightScene, list[str], list[str]]:
    """The fight that some of them are in, with the others entered, and each side's names."""
    ours, theirs = fighters_named(world, first), fighters_named(world, second)
    check_two_sides(ours, theirs)
    everyone = sorted([*ours, *theirs], key=lambda one: one.status is not Status.STANDING)
    anchor = next((character for character in everyone if character.fight), everyone[0])
    scene = FightScene.of(world, anchor)
    side = scene.member(anchor.name).side
    side = side if anchor in ours else other_side(side)
    enter(scene, ours, side)
    enter(scene, theirs, other_side(side))
    return scene, [one.name for one in ours], [one.name for one in theirs]


class MoveToReserve(Command[Formation], frozen=True):
    """Free fighters from their engagements. Newcomers enter on the side of `ally`."""

    topic = "fight.reserve.1"

    names: tuple[str, ...]
    ally: str = ""

    def decide(self, world: World) -> Formation:
        if self.ally:
            ally = world.get(Character, self.ally)
            scene = FightScene.of(world, ally)
            newcomers = dict.fromkeys(characters_named(world, self.names))
            enter(scene, newcomers, scene.member(ally.name).side)
        scene, names = _standing_named(world, self.names)
        world.emit(Withdrawn(scene.name, names, "reserve"))
        return formation(scene)


class LeaveFenceFight(Command[Formation], frozen=True):
    """Fighters surrender or flee. Those of a range who have already fallen are passed over."""

    topic = "fight.leave.1"

    names: tuple[str, ...]
    how: Literal["surrendered", "fled"] = "surrendered"

    def decide(self, world: World) -> Formation:
        scene, names = _standing_named(world, self.names)
        for name in names:
            set_status(world, scene.character(name), Status(self.how))
        world.emit(Withdrawn(scene.name, names, self.how))
        return formation(scene)


def _standing_named(world: World, words: Sequence[str]) -> tuple[FightScene, tuple[str, ...]]:
    named = characters_named(world, words)
    if not named:
        raise Refusal.of("nobody-named")
    standing = [character for character in named if character.status is Status.STANDING]
    if not standing:
        check_standing(named[0])
    scene = FightScene.of(world, standing[0])
    for character in standing:
        if character.fight != scene.name:
            raise Refusal.of("not-in-fight", name=character.name, fight=scene.name)
    return scene, tuple(dict.fromkeys(character.name for character in standing))
