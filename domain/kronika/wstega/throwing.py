"""The opening of a clash, and the dice that follow it one by one."""

from collections.abc import Sequence
from typing import NamedTuple

from kronika.core.dice import check_faces
from kronika.core.errors import Refusal
from kronika.core.model import Value
from kronika.core.rules import total
from kronika.core.text import _, listed, ngettext
from kronika.core.world import World
from kronika.wstega import rules
from kronika.wstega.board import ClashStanding, standing_of
from kronika.wstega.duels import check_initiative
from kronika.wstega.events import DieThrown, OpeningDecided, OpeningTied
from kronika.wstega.field import Field, Unit, check_standing
from kronika.wstega.finding import FightCommand


class ClashDie(Value, frozen=True):
    name: str  # a fighter's, a group's or a minion's
    face: int | None = None  # None, for the program to roll


class Cast(NamedTuple):
    """A die about to be thrown."""

    unit: Unit
    minion: str = ""
    face: int | None = None


class ThrowClashDice(FightCommand[ClashStanding], frozen=True):
    """Throw dice in order. In the opening the program rolls for whoever is left out.

    With no dice after the opening, the lowest-ranked fighter who may throw rolls one.
    """

    topic = "clash.throw.1"

    dice: tuple[ClashDie, ...] = ()

    def named(self) -> str:
        return self.dice[0].name if self.dice else ""

    def decide(self, world: World) -> ClashStanding:
        field = self.field(world)
        check_initiative(field)
        casts = [_cast(field, die) for die in self.dice]
        if not field.state.current.opened:
            casts = _open(field, casts)
        elif not casts:
            casts = [_next_cast(field)]
        for cast in casts:
            if (refusal := _objection(field, cast)) is None:
                throw_die(field, cast)
            elif world.before_dice is None:
                raise refusal
            else:
                # Refusing now would tell what the program has rolled, and keep none of it.
                world.note(_("A die was ignored. {reason}", reason=refusal.cause))
        return standing_of(field)


def throw_die(field: Field, cast: Cast) -> None:
    world, state = field.world, field.state
    unit, minion, face = cast
    thrower = minion or unit.name
    slot = field.slot(thrower, f"contest-{state.extensions}" if state.contest else "combat")
    index = sum((die.minion or die.unit) == thrower for die in state.current.dice)
    index += dict(state.current.discards).get(thrower, 0)
    typed = None if face is None else [face]
    throw = world.throw(thrower, slot, world.rule(rules.SIDES), 1, typed, index)
    opening, contest = not state.current.opened, state.contest is not None
    pool = field.pool(unit, minion)
    field.emit(DieThrown(*field.now, unit.name, minion, opening, contest, pool, throw))


def compare_opening(field: Field) -> None:
    """Once everyone has an opening die, discard those on which opponents tie."""
    ranks, units = field.ranks(), field.units
    faces = [{ranks[unit.name][0] for unit in units if unit.side == side} for side in (0, 1)]
    if tied := tuple(unit.name for unit in units if ranks[unit.name][0] in faces[1 - unit.side]):
        field.emit(OpeningTied(*field.now, tied))
    else:
        field.emit(OpeningDecided(*field.now, tuple(unit.name for unit in field.ranking())))


def _cast(field: Field, die: ClashDie) -> Cast:
    unit, character = field.unit_of(die.name), field.fighter(die.name)
    if character.name != unit.name:
        check_standing(character)
    if die.face is not None:
        check_faces(character.name, [die.face], field.world.rule(rules.SIDES))
    return Cast(unit, character.name if character.name in unit.minions else "", die.face)


def _open(field: Field, casts: Sequence[Cast]) -> list[Cast]:
    """Throw each awaited unit's first die, and return the dice that are left."""
    awaited, later = field.awaited(), []
    first: dict[Unit, Cast] = {}
    for cast in casts:
        if cast.unit in awaited and cast.unit not in first:
            first[cast.unit] = cast
        else:
            later.append(cast)
    if later and awaited and not first:
        raise _not_opened(field, later[0].unit)
    for unit in awaited:
        throw_die(field, first.get(unit, Cast(unit)))
    compare_opening(field)
    return later


def _next_cast(field: Field) -> Cast:
    for unit in field.may_throw():
        return Cast(unit, field.next_die(unit) or "")
    raise Refusal(_("Nobody can throw another die."), _("Finish with `clash settle`."))


def _objection(field: Field, cast: Cast) -> Refusal | None:
    unit, minion, _face = cast
    if not field.state.current.opened:
        return _not_opened(field, unit)
    if not field.dice_left(unit, minion):
        return Refusal(
            ngettext(
                "{name} has no dice left: the pool is {n} die a clash.",
                "{name} has no dice left: the pool is {n} dice a clash.",
                total(field.pool(unit, minion)),
                name=minion or unit.name,
            ),
            _("Only a trait (`clash trait`) or a minion gives another."),
        )
    if unit not in field.outranked():
        return Refusal(
            _(
                "No opponent outranks {name}, who therefore may not throw.",
                name=f"{unit.name} ({minion})" if minion else unit.name,
            ),
            _("Type the dice in the order in which they fell."),
        )
    return None


def _not_opened(field: Field, unit: Unit) -> Refusal:
    return Refusal(
        _("{name} cannot throw another die until the opening is decided.", name=unit.name),
        opening_owed(field),
    )


def opening_owed(field: Field) -> str:
    names = listed(unit.name for unit in field.awaited() or field.units)
    return _("An opening die is due from: {names}. Use `clash throw`.", names=names)
