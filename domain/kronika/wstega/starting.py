"""Starting a fight, joining one, regrouping, and getting up again at Stamina 0."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from kronika.characters.character import Character, Status
from kronika.characters.events import BoutEntered
from kronika.characters.ranges import characters_named
from kronika.characters.stamina import FoughtOn, wstega_sheet
from kronika.core.errors import Refusal
from kronika.core.model import Command, Value
from kronika.core.names import numbered_names
from kronika.core.register import Opened
from kronika.core.text import _
from kronika.core.world import World
from kronika.wstega.ending import (
    ClashLineup,
    check_between_clashes,
    lineup_of,
    nobody_named,
    renamed,
    take_out,
)
from kronika.wstega.events import FightersJoined, FightResumed, FightStarted, Regrouped
from kronika.wstega.field import Field, check_standing
from kronika.wstega.finding import FightCommand, open_field
from kronika.wstega.state import Clash, Fighter

MAX_FIGHTERS = 200

# A character, his side, and the name of his unit.
_Place = tuple[Character, int, str]


class StartClashFight(Command[ClashLineup], frozen=True):
    """Start a Wstęga fight. A word is a name, a range (`Gob1-5`) or a group (`A+B`, `Gob1-5+`)."""

    topic = "clash.start.1"

    first: tuple[str, ...]
    second: tuple[str, ...]

    def decide(self, world: World) -> ClashLineup:
        places = [*_places(world, self.first, 0), *_places(world, self.second, 1)]
        return _start(world, _with_minions(world, places), duel=False)


class StartDuel(Command[ClashLineup], frozen=True):
    """Start a Wstęga fight of one against one, in which only the attacker wounds."""

    topic = "clash.duel.1"

    first: str
    second: str

    def decide(self, world: World) -> ClashLineup:
        places = [*_places(world, [self.first], 0), *_places(world, [self.second], 1)]
        if len(places) != 2:
            raise Refusal(_("A duel is one against one."), _("For more, use `clash start`."))
        return _start(world, places, duel=True)


class JoinClashFight(FightCommand[ClashLineup], frozen=True):
    """Bring fighters or groups in between clashes, on the side of `fighter` or against him."""

    topic = "clash.join.1"

    names: tuple[str, ...]
    fighter: str
    against: bool = False

    def named(self) -> str:
        return self.fighter

    def decide(self, world: World) -> ClashLineup:
        field = self.field(world)
        side = field.fighters[field.fighter(self.fighter).name].side ^ self.against
        places = _places(world, self.names, side)
        check_between_clashes(field, places[0][0].name)
        for who, _side, _unit in places:
            if who.name in field.fighters:
                raise Refusal(
                    _("{name} is already in this fight.", name=who.name),
                    _("`clash regroup` changes groups; to change sides, `clash leave` first."),
                )
        _check_size(len(field.fighters) + len(places))
        joining = _enter(world, _with_minions(world, places), *field.now)
        names = tuple(fighter.name for fighter in joining)
        field.emit(
            FightersJoined(*field.now, names, _behind_bosses(world, field.state.fighters + joining))
        )
        field.muster()
        return lineup_of(field)


class RegroupClashFight(FightCommand[ClashLineup], frozen=True):
    """Form groups (`A+B`) between clashes. Whoever is named alone leaves his group."""

    topic = "clash.regroup.1"

    groups: tuple[str, ...]

    def named(self) -> str:
        return self.groups[0].strip("+").partition("+")[0] if self.groups else ""

    def decide(self, world: World) -> ClashLineup:
        field = self.field(world)
        places = _places(world, self.groups, 0)
        _check_distinct(places)
        units = {field.fighter(who.name).name: unit for who, _side, unit in places}
        check_between_clashes(field, places[0][0].name)
        for name, unit in units.items():
            if field.fighters[name].side != field.fighters[unit].side:
                raise Refusal(
                    _("{name} and {other} are opponents.", name=name, other=unit),
                    _("Only allies form a group."),
                )
        others = renamed([f for f in field.state.fighters if f.name not in units])
        after = {fighter.name: fighter.unit for fighter in others} | units
        fighters = _behind_bosses(
            world, [replace(f, unit=after[f.name]) for f in field.state.fighters]
        )
        field.emit(Regrouped(*field.now, tuple(units), fighters))
        field.muster()
        return lineup_of(field)


class FightingOn(Value, frozen=True):
    name: str
    fight: str | None  # None if nobody is left to fight


class FightOn(Command[FightingOn], frozen=True):
    """A player character who is out at Stamina 0 fights on. His next wound kills him."""

    topic = "clash.fight-on.1"

    name: str

    def decide(self, world: World) -> FightingOn:
        hero = world.get(Character, self.name)
        sheet = wstega_sheet(hero)
        if not hero.player or hero.status is not Status.OUT or sheet.stamina:
            raise Refusal(
                _("{name} is not a player character who is out at Stamina 0.", name=hero.name),
                _("Only such a one can choose to fight on."),
            )
        fight = world.find(Clash, hero.clash or sheet.fell_in)
        world.emit(FoughtOn(hero.name, *((fight.name, fight.round) if fight else ("", 0))))
        if fight and fight.ended:
            _resume(Field(world, fight), hero.name)
        return FightingOn(hero.name, world.get(Character, hero.name).clash or None)


def _resume(field: Field, hero: str) -> None:
    """Reopen the fight that ended with a hero's fall, if an opponent is still there."""
    free = [f for f in field.state.fighters if not field.characters[f.name].clash]
    if hero not in field.fighters or len({f.side for f in free if f.name in field.standing}) < 2:
        return
    places = [(field.characters[f.name], f.side, f.unit) for f in renamed(free)]
    field.emit(FightResumed(*field.now, (hero,), _enter(field.world, places, *field.now)))
    field.world.emit(Opened(Clash.kind, field.state.name))


def _start(world: World, places: Sequence[_Place], *, duel: bool) -> ClashLineup:
    first = places[0][0]
    names = numbered_names(first.name, first.bouts + 1)
    name = next(name for name in names if world.find(Clash, name) is None)
    world.emit(FightStarted(name, 1, _behind_bosses(world, _enter(world, places, name, 1)), duel))
    world.emit(Opened(Clash.kind, name))
    return lineup_of(Field(world, world.get(Clash, name)))


def _places(world: World, words: Iterable[str], side: int) -> list[_Place]:
    places: list[_Place] = []
    for word in words:
        named = characters_named(world, filter(None, word.split("+")))
        places += [(who, side, (named[0] if "+" in word else who).name) for who in named]
        _check_size(len(places))
    if not places:
        raise nobody_named()
    for who, _side, _unit in places:
        wstega_sheet(who)
        check_standing(who)
    return places


def _with_minions(world: World, places: Sequence[_Place]) -> list[_Place]:
    """Add each boss's minions, unless they are named anyway or busy in another fight."""
    named = {who.name for who, _side, _unit in places}
    mustered: list[_Place] = []
    for who, side, unit in places:
        minions = (world.get(Character, n) for n in wstega_sheet(who).minions if n not in named)
        free = (m for m in minions if m.status is Status.STANDING and m.clash in ("", who.clash))
        mustered += [(fighter, side, unit) for fighter in (who, *free)]
    return mustered


def _behind_bosses(world: World, fighters: Sequence[Fighter]) -> tuple[Fighter, ...]:
    """Put each minion in the unit of its boss, if she stands on its side."""
    characters = {fighter.name: world.get(Character, fighter.name) for fighter in fighters}
    units = {
        (f.name, f.side): f.unit for f in fighters if characters[f.name].status is Status.STANDING
    }
    bosses = {name: wstega_sheet(who).minion_of for name, who in characters.items()}
    return renamed([replace(f, unit=units.get((bosses[f.name], f.side), f.unit)) for f in fighters])


def _enter(world: World, places: Sequence[_Place], fight: str, round: int) -> tuple[Fighter, ...]:
    """Sign the characters in, out of any other Wstęga fight that they are in."""
    _check_distinct(places)
    _check_size(len(places))
    for other in dict.fromkeys(who.clash for who, _side, _unit in places if who.clash):
        take_out(open_field(world, other), [p[0].name for p in places if p[0].clash == other])
    for who, _side, _unit in places:
        world.emit(BoutEntered(who.name, "clash", fight))
    return tuple(Fighter(who.name, side, unit, who.bouts + 1, round) for who, side, unit in places)


def _check_distinct(places: Sequence[_Place]) -> None:
    seen = set()
    for who, _side, _unit in places:
        if who.name in seen:
            raise named_twice(who.name)
        seen.add(who.name)


def named_twice(name: str) -> Refusal:
    return Refusal(_("{name} is named twice.", name=name), _("Name each fighter once."))


def _check_size(count: int) -> None:
    if count > MAX_FIGHTERS:
        raise Refusal(
            _("A Wstęga fight takes at most {most} fighters.", most=MAX_FIGHTERS),
            _("Split it into several fights."),
        )
