"""Starting and ending a fight, and how fighters join it, regroup and get out of it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from kronika.core import Command, Refusal, Value, World
from kronika.core.open_bouts import Closed, Opened
from kronika.rulesets.characters.events import BoutEntered, BoutLeft, FoughtOn, StatusChanged
from kronika.rulesets.characters.fight_names import fight_name
from kronika.rulesets.characters.ranges import characters_named, nobody_named
from kronika.rulesets.characters.state import Character, Status, wstega_sheet
from kronika.rulesets.wstega import events, rules
from kronika.rulesets.wstega.engine import ClashCommand, ClashField, check_standing, open_field
from kronika.rulesets.wstega.state import Clash, Fighter

MAX_FIGHTERS = 200

# A character, his side, and the name of his unit.
_Place = tuple[Character, int, str]


class ClashLineup(Value, frozen=True):
    fight: str
    sides: tuple[tuple[str, ...], ...]  # those who stand
    ended: bool


class StartClashFight(Command[ClashLineup], frozen=True):
    """Start a Wstęga fight. A word is a name, a range (`Gob1-5`) or a group (`A+B`, `Gob1-5+`)."""

    topic = "clash.start.2"
    formerly = (("clash.start.1", dict),)

    first: tuple[str, ...]
    second: tuple[str, ...]
    name: str = ""

    def decide(self, world: World) -> ClashLineup:
        places = [*_places(world, self.first, 0), *_places(world, self.second, 1)]
        return _start(world, _with_minions(world, places), self.name, duel=False)


class StartDuel(Command[ClashLineup], frozen=True):
    """Start a Wstęga fight of one against one, in which only the attacker wounds."""

    topic = "clash.duel.2"
    formerly = (("clash.duel.1", dict),)

    first: str
    second: str
    name: str = ""

    def decide(self, world: World) -> ClashLineup:
        places = [*_places(world, [self.first], 0), *_places(world, [self.second], 1)]
        if len(places) != 2:
            raise Refusal.of("bad-duel")
        return _start(world, places, self.name, duel=True)


class JoinClashFight(ClashCommand[ClashLineup], frozen=True):
    """Bring fighters or groups in between clashes, on the side of `fighter` or against him."""

    topic = "clash.join.1"
    fighter_field = "fighter"

    names: tuple[str, ...]
    fighter: str
    against: bool = False

    def decide(self, world: World) -> ClashLineup:
        field = self.field(world)
        side = field.fighters[field.fighter(self.fighter).name].side ^ self.against
        places = _places(world, self.names, side)
        _check_between_clashes(field, places[0][0].name)
        for who, _side, _unit in places:
            if who.name in field.fighters:
                raise Refusal.of("already-in", name=who.name)
        _check_size(len(field.fighters) + len(places))
        joining = _enter(world, _with_minions(world, places), *field.now)
        everyone = _behind_bosses(world, field.state.fighters + joining)
        field.emit(events.FightersJoined(*field.now, tuple(one.name for one in joining), everyone))
        field.muster()
        return lineup_of(field)


class RegroupClashFight(ClashCommand[ClashLineup], frozen=True):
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
        _check_between_clashes(field, places[0][0].name)
        for name, unit in units.items():
            if field.fighters[name].side != field.fighters[unit].side:
                raise Refusal.of("opponents-grouped", name=name, other=unit)
        others = _renamed([f for f in field.state.fighters if f.name not in units])
        after = {fighter.name: fighter.unit for fighter in others} | units
        regrouped = [replace(fighter, unit=after[fighter.name]) for fighter in field.state.fighters]
        field.emit(events.Regrouped(*field.now, tuple(units), _behind_bosses(world, regrouped)))
        field.muster()
        return lineup_of(field)


class EndClashFight(ClashCommand[ClashLineup], frozen=True):
    """Stop a Wstęga fight with no winner."""

    topic = "clash.end.1"

    def decide(self, world: World) -> ClashLineup:
        field = self.field(world)
        _end(field, events.ClashFightEnded(*field.now, (), None, called_off=True))
        return lineup_of(field)


class LeaveClashFight(ClashCommand[ClashLineup], frozen=True):
    """Take fighters out of a Wstęga fight: still standing, or as fled or surrendered."""

    topic = "clash.leave.1"
    fighter_field = "names"

    names: tuple[str, ...]
    status: Literal["standing", "fled", "surrendered"] = "standing"

    def decide(self, world: World) -> ClashLineup:
        field = self.field(world)
        named = [field.fighter(who.name) for who in characters_named(world, self.names)]
        if not named:
            raise nobody_named()
        if self.status == "standing":
            _take_out(field, [who.name for who in named])
        else:
            _give_up(field, named, Status(self.status))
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
            raise Refusal.of("not-fallen", name=hero.name)
        fight = world.find(Clash, hero.clash or sheet.fell_in)
        world.emit(FoughtOn(hero.name, *((fight.name, fight.round) if fight else ("", 0))))
        if fight and fight.ended:
            _resume(ClashField(world, fight), hero.name)
        return FightingOn(hero.name, world.get(Character, hero.name).clash or None)


def _resume(field: ClashField, hero: str) -> None:
    """Reopen the fight that ended with a hero's fall, if an opponent is still there."""
    free = [f for f in field.state.fighters if not field.characters[f.name].clash]
    if hero not in field.fighters or len({f.side for f in free if f.name in field.standing}) < 2:
        return
    places = [(field.characters[f.name], f.side, f.unit) for f in _renamed(free)]
    field.emit(events.FightResumed(*field.now, (hero,), _enter(field.world, places, *field.now)))
    field.world.emit(Opened(Clash.kind, field.state.name))


def _start(world: World, places: Sequence[_Place], given: str, *, duel: bool) -> ClashLineup:
    name = fight_name(world, Clash, given, places[0][0])
    fighters = _behind_bosses(world, _enter(world, places, name, 1))
    world.emit(events.ClashFightStarted(name, 1, fighters, duel))
    world.emit(Opened(Clash.kind, name))
    return lineup_of(ClashField(world, world.get(Clash, name)))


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
    boss = {name: wstega_sheet(who).minion_of for name, who in characters.items()}
    return _renamed([replace(f, unit=units.get((boss[f.name], f.side), f.unit)) for f in fighters])


def _enter(world: World, places: Sequence[_Place], fight: str, round: int) -> tuple[Fighter, ...]:
    """Sign the characters in, out of any other Wstęga fight that they are in."""
    _check_distinct(places)
    _check_size(len(places))
    for other in dict.fromkeys(who.clash for who, _side, _unit in places if who.clash):
        _take_out(open_field(world, other), [p[0].name for p in places if p[0].clash == other])
    for who, _side, _unit in places:
        world.emit(BoutEntered(who.name, "clash", fight))
    return tuple(Fighter(who.name, side, unit, who.bouts + 1, round) for who, side, unit in places)


def _check_distinct(places: Sequence[_Place]) -> None:
    seen = set()
    for who, _side, _unit in places:
        if who.name in seen:
            raise Refusal.of("fighter-twice", name=who.name)
        seen.add(who.name)


def _check_size(count: int) -> None:
    if count > MAX_FIGHTERS:
        raise Refusal.of("many-fighters", most=MAX_FIGHTERS)


def lineup_of(field: ClashField) -> ClashLineup:
    sides = (tuple(n for n in field.standing if field.fighters[n].side == side) for side in (0, 1))
    return ClashLineup(field.state.name, tuple(sides), field.state.ended)


def _check_between_clashes(field: ClashField, name: str) -> None:
    if field.state.mid_clash:
        raise Refusal.of("clash-open", name=name, fight=field.state.name)


def _take_out(field: ClashField, names: Sequence[str]) -> None:
    leaving = tuple(dict.fromkeys(names))
    _check_between_clashes(field, leaving[0])
    rest = [fighter for fighter in field.state.fighters if fighter.name not in leaving]
    field.emit(events.FightersLeft(*field.now, leaving, _renamed(rest)))
    for name in leaving:
        field.world.emit(BoutLeft(name, "clash", field.state.name))
    end_if_decided(field)


def _renamed(fighters: Sequence[Fighter]) -> tuple[Fighter, ...]:
    """Give a group that its namesake has left the name of its first member."""
    names = {fighter.unit: fighter.unit for fighter in fighters if fighter.name == fighter.unit}
    return tuple(replace(f, unit=names.setdefault(f.unit, f.name)) for f in fighters)


def end_if_decided(field: ClashField) -> None:
    field.muster()
    sides = {unit.side for unit in field.lineup}
    if len(sides) < 2:
        winners = tuple(field.standing)
        _end(
            field,
            events.ClashFightEnded(*field.now, winners, next(iter(sides), None), called_off=False),
        )


def review_fight_of(world: World, name: str) -> None:
    """End a character's fight if something outside it has just felled the last of a side."""
    if fight := world.get(Character, name).clash:
        end_if_decided(open_field(world, fight))


def _give_up(field: ClashField, named: Sequence[Character], status: Status) -> None:
    # A range may well take in some who have already fallen.
    names = tuple(dict.fromkeys(who.name for who in named if who.status is Status.STANDING))
    if not names:
        check_standing(named[0])
    fight, round, cause = *field.now, rules.WITHDRAWAL.id
    field.emit(events.FightersGaveUp(fight, round, names, status))
    for name in names:
        field.world.emit(StatusChanged(name, status, Status.STANDING, cause, "", fight, 0, round))
    end_if_decided(field)


def _end(field: ClashField, event: events.ClashFightEnded) -> None:
    field.emit(event)
    for name in field.fighters:
        field.world.emit(BoutLeft(name, "clash", event.fight))
    field.world.emit(Closed(Clash.kind, event.fight))
