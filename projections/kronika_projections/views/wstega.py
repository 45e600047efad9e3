"""The board and the odds of a Wstęga fight, for people."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from kronika.core.i18n import _, listed
from kronika.rulesets.characters.ranges import as_ranges, in_brief
from kronika.rulesets.characters.state import Status
from kronika.rulesets.characters.terms import tell_status
from kronika.rulesets.wstega import queries
from kronika.rulesets.wstega.odds import ClashOdds
from kronika_projections.document import Block, Facts, Heading, Line, Span, Table, percent, roughly
from kronika_projections.narration.sentences import tell_scores
from kronika_projections.narration.wstega import tell_effect
from kronika_projections.views.presenters import shows


@shows(queries.ClashRanking)
def _standing(standing: queries.ClashRanking) -> Iterator[Block]:
    if thrown := [unit for unit in standing.units if unit.faces]:
        yield Line(tell_scores((tell_unit(unit), _score(unit)) for unit in thrown) + ".")
    yield Line(_next(standing), "muted")


@shows(queries.ClashBoard)
def _board(board: queries.ClashBoard) -> Iterator[Block]:
    if not board.fights:
        yield Line(_("No Wstęga fight is under way."))
    for fight in board.fights:
        if fight.phase == "ended":
            yield Line(_("The fight {fight} is over.", fight=fight.name), "accent")
        else:
            title = _("{fight}, clash {round}.", fight=fight.name, round=fight.standing.round)
            yield Line([Span(title, "accent"), Span(f" {' '.join(tell_state(fight))}")])
        for side in (0, 1):
            yield Line(list(_side(fight, side)), indent=1)


def _score(unit: queries.ClashUnit) -> str:
    faces = " ".join(map(str, unit.faces))
    return faces if len(unit.faces) == 1 else f"{unit.score} ({faces})"


def tell_unit(unit: queries.ClashUnit) -> str:
    """A group keeps the name of its first member, so after his fall it says who is left."""
    if unit.name in unit.members:
        return unit.name
    return _("{name}'s group", name=unit.name) + f" ({in_brief(unit.members)})"


def unit_names(standing: queries.ClashRanking) -> dict[str, str]:
    return {unit.name: tell_unit(unit) for unit in standing.units}


def _next(standing: queries.ClashRanking) -> str:
    called = unit_names(standing)
    left = {
        u.name: f"{u.dice_left}+{u.minion_dice_left}" if u.minions else str(u.dice_left)
        for u in standing.units
    }
    if standing.tied:
        tied = as_ranges(called[name] for name in standing.tied)
        return _("A tie in the opening: {names}.", names=listed(tied))
    if not standing.ranking:
        due = as_ranges(called[name] for name in standing.may_throw)
        return _("Opening dice due: {names}.", names=", ".join(due))
    text = _("Nobody can throw another die.")
    if names := [f"{called[name]} ({left[name]})" for name in standing.may_throw]:
        text = _("May throw (dice left): {names}.", names=", ".join(names))
    if standing.exposed:
        text += " " + _("Open to a strike: {names}.", names=", ".join(standing.exposed))
    return text


def tell_state(fight: queries.ClashView) -> Iterator[str]:
    if contest := fight.standing.contest:
        yield _(
            "Extended test, {name}: {effect}.", name=contest.fighter, effect=tell_effect(contest)
        )
    if fight.attacker:
        yield _("{name} attacks.", name=fight.attacker)
    yield _("The Agility test is due.") if fight.phase == "initiative" else _next(fight.standing)
    for name, dice in fight.agility_bonus.items():
        yield _("{name}: +{dice} to the next Agility test.", name=name, dice=dice)
    for push in fight.pushes:
        yield _("{name} pushes back {target}.", name=push.by, target=push.target)
    if fight.bloodbaths:
        yield _("Bloodbath: {names}.", names=", ".join(fight.bloodbaths))
    if fight.covered:
        yield _("Covered: {names}.", names=", ".join(fight.covered))


def _side(fight: queries.ClashView, side: int) -> Iterator[Span]:
    """Each unit with its Stamina and dice, then those who have fallen."""
    fighters = {fighter.name: fighter for fighter in fight.fighters if fighter.side == side}
    units = [unit for unit in fight.standing.units if unit.side == side]
    units = [unit for unit in units if unit.faces or _is_group(unit)]
    parts = [_unit(unit, fighters) for unit in units]
    shown = {name for unit in units for name in unit.members + unit.minions}
    others = [fighter for fighter in fighters.values() if fighter.name not in shown]
    parts += _with_stamina(fighter for fighter in others if fighter.status is Status.STANDING)
    yield Span(", ".join(parts) or "–")
    for status in Status:
        fallen = [fighter.name for fighter in others if fighter.status is status]
        if fallen and status is not Status.STANDING:
            yield Span(f"; {tell_status(status)}: {', '.join(as_ranges(fallen))}", "muted")


def _is_group(unit: queries.ClashUnit) -> bool:
    return unit.members + unit.minions != (unit.name,)


def _unit(unit: queries.ClashUnit, fighters: Mapping[str, queries.ClashFighter]) -> str:
    text = " + ".join(_with_stamina(fighters[name] for name in unit.members + unit.minions))
    if unit.members != (unit.name,):
        text = _("{name}'s group", name=unit.name) + f" ({text})"
    return f"{text} [{_score(unit)}]" if unit.faces else text


def _with_stamina(fighters: Iterable[queries.ClashFighter]) -> list[str]:
    """Such as "Gob1-4 1/1". A mark warns of one who fights on at 0."""
    runs = groupby(fighters, key=lambda f: f"{f.stamina}/{f.full_stamina}" + "!" * (not f.stamina))
    return [f"{names} {left}" for left, run in runs for names in as_ranges(f.name for f in run)]


@shows(ClashOdds)
def _odds(odds: ClashOdds) -> Iterator[Block]:
    yield Heading(_("Who will win?"))
    victories = [
        (_("Victory: {names}", names=", ".join(as_ranges(names))), roughly(chance))
        for names, chance in ((odds.first, odds.first_wins), (odds.second, odds.second_wins))
    ]
    length = (_("Clashes, on average"), round(odds.rounds))
    yield Facts([*victories, (_("No victor"), roughly(odds.draw)), length])
    yield Table([_("Who"), _("Falls")], [[n, roughly(chance)] for n, chance in odds.falls.items()])
    caveat = _(
        "Simulated fights: {runs}. Each chance is good to ±{margin}, 19 times in 20.",
        runs=odds.runs,
        margin=percent(odds.margin),
    )
    yield Line(caveat, "muted")
