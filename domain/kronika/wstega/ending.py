"""How a fight ends, and how fighters get out of one."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from kronika.characters.character import Character, Status
from kronika.characters.events import BoutLeft, StatusChanged
from kronika.characters.ranges import characters_named
from kronika.core.errors import Refusal
from kronika.core.model import Value
from kronika.core.register import Closed
from kronika.core.text import _
from kronika.core.world import World
from kronika.wstega import rules
from kronika.wstega.events import FightEnded, FightersGaveUp, FightersLeft
from kronika.wstega.field import Field, check_standing
from kronika.wstega.finding import FightCommand, open_field
from kronika.wstega.state import Clash, Fighter


class ClashLineup(Value, frozen=True):
    fight: str
    sides: tuple[tuple[str, ...], ...]  # those who stand
    ended: bool


def lineup_of(field: Field) -> ClashLineup:
    sides = (tuple(n for n in field.standing if field.fighters[n].side == side) for side in (0, 1))
    return ClashLineup(field.state.name, tuple(sides), field.state.ended)


class EndClashFight(FightCommand[ClashLineup], frozen=True):
    """Stop a Wstęga fight with no winner."""

    topic = "clash.end.1"

    def decide(self, world: World) -> ClashLineup:
        field = self.field(world)
        _end(field, FightEnded(*field.now, (), None, called_off=True))
        return lineup_of(field)


class LeaveClashFight(FightCommand[ClashLineup], frozen=True):
    """Take fighters out of a Wstęga fight: still standing, or as fled or surrendered."""

    topic = "clash.leave.1"

    names: tuple[str, ...]
    status: Literal["standing", "fled", "surrendered"] = "standing"

    def named(self) -> str:
        return self.names[0] if self.names else ""

    def decide(self, world: World) -> ClashLineup:
        field = self.field(world)
        named = [field.fighter(who.name) for who in characters_named(world, self.names)]
        if not named:
            raise nobody_named()
        if self.status == "standing":
            take_out(field, [who.name for who in named])
        else:
            _give_up(field, named, Status(self.status))
        return lineup_of(field)


def nobody_named() -> Refusal:
    return Refusal(_("Nobody is named."), _("Name at least one character."))


def check_between_clashes(field: Field, name: str) -> None:
    if field.state.mid_clash:
        raise Refusal(
            _("{name}: a clash is being thrown in {fight}.", name=name, fight=field.state.name),
            _("The lineup changes between clashes. Use `clash settle` or `clash end` first."),
        )


def take_out(field: Field, names: Sequence[str]) -> None:
    leaving = tuple(dict.fromkeys(names))
    check_between_clashes(field, leaving[0])
    rest = [fighter for fighter in field.state.fighters if fighter.name not in leaving]
    field.emit(FightersLeft(*field.now, leaving, renamed(rest)))
    for name in leaving:
        field.world.emit(BoutLeft(name, "clash", field.state.name))
    end_if_decided(field)


def renamed(fighters: Sequence[Fighter]) -> tuple[Fighter, ...]:
    """Give a group that its namesake has left the name of its first member."""
    names = {fighter.unit: fighter.unit for fighter in fighters if fighter.name == fighter.unit}
    return tuple(replace(f, unit=names.setdefault(f.unit, f.name)) for f in fighters)


def end_if_decided(field: Field) -> None:
    field.muster()
    sides = {unit.side for unit in field.lineup}
    if len(sides) < 2:
        winners = tuple(field.standing)
        _end(field, FightEnded(*field.now, winners, next(iter(sides), None), called_off=False))


def review_fight_of(world: World, name: str) -> None:
    """End a character's fight if something outside it has just felled the last of a side."""
    if fight := world.get(Character, name).clash:
        end_if_decided(open_field(world, fight))


def _give_up(field: Field, named: Sequence[Character], status: Status) -> None:
    # A range may well take in some who have already fallen.
    names = tuple(dict.fromkeys(who.name for who in named if who.status is Status.STANDING))
    if not names:
        check_standing(named[0])
    fight, round = field.now
    field.emit(FightersGaveUp(fight, round, names, status))
    for name in names:
        field.world.emit(
            StatusChanged(
                name, status, Status.STANDING, rules.WITHDRAWAL.id, fight=fight, round=round
            )
        )
    end_if_decided(field)


def _end(field: Field, event: FightEnded) -> None:
    field.emit(event)
    for name in field.fighters:
        field.world.emit(BoutLeft(name, "clash", event.fight))
    field.world.emit(Closed(Clash.kind, event.fight))
