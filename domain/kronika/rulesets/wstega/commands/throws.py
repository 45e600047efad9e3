"""The dice of a clash: a duel's Agility test, the opening, and the throws that follow."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kronika.core import Refusal, Trace, Value, World, check_faces, total
from kronika.core.errors import at_fault
from kronika.core.i18n import _, listed
from kronika.rulesets.characters.state import wstega_sheet
from kronika.rulesets.wstega import events, rules
from kronika.rulesets.wstega.engine import ClashCommand, ClashField, Unit, check_standing
from kronika.rulesets.wstega.queries import ClashRanking, ranking_of


class DuelDice(Value, frozen=True):
    name: str
    faces: tuple[int, ...] = ()  # none, for the program to roll


class DuelInitiative(Value, frozen=True):
    fight: str
    attacker: str | None


class ThrowDuelInitiative(ClashCommand[DuelInitiative], frozen=True):
    """Both duellists throw their Agility. After a tie nobody attacks, and it is thrown again."""

    topic = "clash.initiative.1"
    fighter_field = "dice"

    dice: tuple[DuelDice, ...] = ()

    def decide(self, world: World) -> DuelInitiative:
        field = self.field(world)
        check_duel(field)
        if field.state.attacker:
            raise Refusal.of("has-attacker", name=field.state.attacker)
        typed: dict[str, Sequence[int]] = {}
        for part in self.dice:
            name = field.fighter(part.name).name
            if name in typed:
                raise Refusal.of("fighter-twice", name=name)
            typed[name] = part.faces
            with at_fault(f"{name}:faces"):
                _check_typed(field, name, part.faces)
        throw_agility(field, typed)
        return DuelInitiative(field.state.name, field.state.attacker or None)


def check_duel(field: ClashField) -> None:
    if not field.state.duel:
        raise Refusal.of("no-duel", fight=field.state.name)


def check_initiative(field: ClashField) -> None:
    if field.state.duel and not field.state.attacker and not field.state.contest:
        raise Refusal.of("initiative-first")


def agility_pool(field: ClashField, name: str) -> Trace:
    own = rules.AGILITY.gives(wstega_sheet(field.characters[name]).agility)
    if name != field.state.favoured:
        return (own,)
    return own, rules.DEFENDER_BONUS.gives(field.state.bonus)


def throw_agility(field: ClashField, typed: Mapping[str, Sequence[int]]) -> None:
    world, best = field.world, {}
    first, second = field.fighters
    for name, opponent in ((first, second), (second, first)):
        pool = agility_pool(field, name)
        slot = field.slot(name, f"agility-{field.state.agility_ties + 1}")
        faces = typed.get(name) or None
        throw = world.throw(name, slot, world.rule(rules.SIDES), total(pool), faces)
        field.emit(events.AgilityThrown(*field.now, name, opponent, pool, throw))
        best[name] = max(throw.faces)
    attacker = None if best[first] == best[second] else max(best, key=best.__getitem__)
    field.emit(events.InitiativeSettled(*field.now, attacker, tuple(best.items())))


def _check_typed(field: ClashField, name: str, faces: Sequence[int]) -> None:
    pool = agility_pool(field, name)
    if faces and len(pool) > 1 and len(faces) != total(pool):
        own, bonus = (term.value for term in pool)
        raise Refusal.of(
            "agility-dice", name=name, dice=own + bonus, own=own, bonus=bonus, typed=len(faces)
        )
    check_faces(name, faces, field.world.rule(rules.SIDES), total(pool) if faces else None)


class ClashDie(Value, frozen=True):
    name: str  # a fighter's, a group's or a minion's
    face: int | None = None  # None, for the program to roll


class Cast(NamedTuple):
    """A die about to be thrown."""

    unit: Unit
    minion: str = ""
    face: int | None = None


class ThrowClashDice(ClashCommand[ClashRanking], frozen=True):
    """Throw dice in order. In the opening the program rolls for whoever is left out.

    With no dice after the opening, the lowest-ranked fighter who may throw rolls one.
    """

    topic = "clash.throw.1"
    fighter_field = "dice"

    dice: tuple[ClashDie, ...] = ()

    def decide(self, world: World) -> ClashRanking:
        field = self.field(world)
        check_initiative(field)
        casts = [_cast(field, die) for die in self.dice]
        if not field.state.current.opened:
            casts = _open(field, casts)
        elif not casts:
            casts = [next_cast(field, field.may_throw())]
        for cast in casts:
            if (refusal := _objection(field, cast)) is None:
                throw_die(field, cast)
            elif world.before_dice is None:
                with at_fault(f"{cast.minion or cast.unit.name}:face"):
                    raise refusal
            else:
                # Refusing now would tell what the program has rolled, and keep none of it.
                world.note(_("A die was ignored. {reason}", reason=refusal.cause))
        return ranking_of(field)


def throw_die(field: ClashField, cast: Cast) -> None:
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
    field.emit(events.DieThrown(*field.now, unit.name, minion, opening, contest, pool, throw))


def compare_opening(field: ClashField) -> None:
    """Once everyone has an opening die, discard those on which opponents tie."""
    ranks, units = field.ranks(), field.units
    faces = [{ranks[unit.name][0] for unit in units if unit.side == side} for side in (0, 1)]
    if tied := tuple(unit.name for unit in units if ranks[unit.name][0] in faces[1 - unit.side]):
        field.emit(events.OpeningTied(*field.now, tied))
    else:
        field.emit(events.OpeningDecided(*field.now, tuple(unit.name for unit in field.ranking())))


def _cast(field: ClashField, die: ClashDie) -> Cast:
    unit, character = field.unit_of(die.name), field.fighter(die.name)
    if character.name != unit.name:
        check_standing(character)
    if die.face is not None:
        with at_fault(f"{character.name}:face"):
            check_faces(character.name, [die.face], field.world.rule(rules.SIDES))
    return Cast(unit, character.name if character.name in unit.minions else "", die.face)


def _open(field: ClashField, casts: Sequence[Cast]) -> list[Cast]:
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


def next_cast(field: ClashField, units: Sequence[Unit]) -> Cast:
    """The die that the program would throw for the first of them: its own, then each minion's."""
    if not units:
        raise Refusal.of("all-thrown")
    unit = units[0]
    return Cast(unit, next(who for who in ("", *unit.minions) if field.dice_left(unit, who)))


def _objection(field: ClashField, cast: Cast) -> Refusal | None:
    unit, minion, _face = cast
    if not field.state.current.opened:
        return _not_opened(field, unit)
    if not field.dice_left(unit, minion):
        return Refusal.of("no-dice", n=total(field.pool(unit, minion)), name=minion or unit.name)
    if unit not in field.outranked():
        return Refusal.of("not-outranked", name=f"{unit.name} ({minion})" if minion else unit.name)
    return None


def _not_opened(field: ClashField, unit: Unit) -> Refusal:
    return Refusal.of("opening-tied", opening_owed(field), name=unit.name)


def opening_owed(field: ClashField) -> str:
    names = listed(unit.name for unit in field.awaited() or field.units)
    return _("An opening die is due from: {names}. Use `clash throw`.", names=names)
