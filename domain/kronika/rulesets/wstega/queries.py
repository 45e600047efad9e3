"""How fights stand: for `clash show`, the prompt's board and the result of a throw."""

from typing import Literal

from kronika.core import Query, Value, World, total
from kronika.rulesets.characters.state import Status, wstega_sheet
from kronika.rulesets.wstega.engine import ClashField, Unit, find_fight
from kronika.rulesets.wstega.state import Clash, Extension, Push

ClashPhase = Literal["initiative", "opening", "throwing", "ended"]


class ClashUnit(Value, frozen=True):
    name: str
    side: int
    members: tuple[str, ...]
    minions: tuple[str, ...]
    score: int | None
    faces: tuple[int, ...]
    dice_left: int
    minion_dice_left: int
    wounds_left: int


class ClashRanking(Value, frozen=True):
    """The dice on the table."""

    fight: str
    round: int
    ranking: tuple[str, ...]  # best first; empty until the opening is decided
    tied: tuple[str, ...]  # who must throw the opening again
    may_throw: tuple[str, ...]
    exposed: tuple[str, ...]  # minions who can be struck now
    units: tuple[ClashUnit, ...]  # by rank
    contest: Extension | None  # what these dice are for, if not the clash itself


class ClashFighter(Value, frozen=True):
    name: str
    side: int
    status: Status
    stamina: int
    full_stamina: int
    fighting_on: bool


class ClashView(Value, frozen=True):
    name: str
    duel: bool
    phase: ClashPhase
    attacker: str | None
    agility_bonus: dict[str, int]
    pushes: tuple[Push, ...]
    bloodbaths: tuple[str, ...]
    covered: tuple[str, ...]
    fighters: tuple[ClashFighter, ...]
    standing: ClashRanking


class ClashBoard(Value, frozen=True):
    fights: tuple[ClashView, ...]


class ShowClashFights(Query[ClashBoard], frozen=True):
    """Every open Wstęga fight, or the one that a fight's or fighter's name means."""

    fight: str = ""

    def answer(self, world: World) -> ClashBoard:
        fights = [find_fight(world, self.fight)] if self.fight else world.under_way(Clash)
        return ClashBoard(tuple(_view(ClashField(world, fight)) for fight in fights))


def ranking_of(field: ClashField) -> ClashRanking:
    state, throws = field.state, field.state.current
    units = tuple(_unit(field, unit) for unit in field.ranking())
    return ClashRanking(
        *field.now,
        ranking=tuple(unit.name for unit in units) if throws.opened else (),
        tied=tuple(unit.name for unit in field.awaited() if unit.name in throws.tied),
        may_throw=() if state.ended else tuple(unit.name for unit in field.may_throw()),
        exposed=tuple(minion for minion in field.exposed() if strikers(field, minion)),
        units=units,
        contest=state.contest.extension if state.contest else None,
    )


def strikers(field: ClashField, minion: str) -> list[Unit]:
    """Those who could strike an exposed minion now."""
    face = field.state.throws.dice[field.exposed()[minion]].face
    boss, scores = field.unit_of(minion), field.ranks(wounding=True)
    return [
        unit
        for unit in field.units
        if unit.side != boss.side
        and scores[unit.name][0] > face
        and total(field.wounds(unit)) > 0
        and not field.pushed_back(unit, boss)
    ]


def _unit(field: ClashField, unit: Unit) -> ClashUnit:
    faces = tuple(die.face for die in field.dice_of(unit))
    return ClashUnit(
        *unit,
        score=max(faces, default=None),
        faces=faces,
        dice_left=field.dice_left(unit),
        minion_dice_left=sum(field.dice_left(unit, minion) for minion in unit.minions),
        wounds_left=total(field.wounds(unit)),
    )


def _phase(state: Clash) -> ClashPhase:
    if state.ended:
        return "ended"
    if state.duel and not state.attacker and not state.contest:
        return "initiative"
    return "throwing" if state.current.opened else "opening"


def _view(field: ClashField) -> ClashView:
    state, fighters = field.state, []
    for name, character in field.characters.items():
        sheet, side = wstega_sheet(character), field.fighters[name].side
        stamina = sheet.stamina, sheet.full_stamina
        fighters.append(ClashFighter(name, side, character.status, *stamina, sheet.fighting_on))
    return ClashView(
        state.name,
        state.duel,
        _phase(state),
        state.attacker or None,
        {state.favoured: state.bonus} if state.favoured else {},
        state.pushes,
        state.bloodbaths,
        state.covered,
        tuple(fighters),
        ranking_of(field),
    )
