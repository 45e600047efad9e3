"""The forms of a Monastyr fight."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from kronika.core import BadInput, Command, KronikaError, Refusal, check_range
from kronika.core.errors import at_fault
from kronika.core.i18n import N_, _
from kronika.rulesets.characters.ranges import as_ranges, by_number, characters_named, in_brief
from kronika.rulesets.monastyr.commands import fights, lineup
from kronika.rulesets.monastyr.commands.answers import AnswerFence
from kronika.rulesets.monastyr.commands.overrides import OverrideFence
from kronika.rulesets.monastyr.commands.rounds import PlayFenceRound
from kronika.rulesets.monastyr.commands.runs import RunFenceFight
from kronika.rulesets.monastyr.engine.declarations import FenceDeclaration
from kronika.rulesets.monastyr.engine.scene import FightScene
from kronika.rulesets.monastyr.notation import read_part
from kronika.rulesets.monastyr.odds import CompareFenceActions, FindFenceOdds, RoundOdds
from kronika.rulesets.monastyr.queries import ShowFencePools
from kronika.rulesets.monastyr.state import (
    AnyPending,
    FenceConditions,
    Fight,
    concerned,
    pending_view,
)
from kronika_projections.document import Block, Line, percent
from kronika_projections.narration.monastyr import tell_conditions
from kronika_web.forms.command_form import FORMS, CommandForm, Submission
from kronika_web.forms.fights import members, plays, sides, ticked
from kronika_web.forms.opponents import opponent_words
from kronika_web.forms.unused import check_empty

_SWITCHES = ("perilous", "bad_weather", "half_dark", "wait")
_PLACES = {"above": "below", "mounted": "on_foot", "cover": "no_cover"}  # with each one's reverse
_FOLLOW_UPS = ("endurance", "shot", "stray", "near")
_CALLED = re.compile(r"([0-9]+)\s*(?:ks|sukces\w*|success\w*)", re.IGNORECASE)


# Starting


def _layout(sent: Submission) -> Iterator[Block]:
    with sent.campaign.rehearsal():
        formation = [sent.campaign.do(command) for command in _start(sent)][-1].result
        conditions = FightScene(sent.campaign.world(), formation.fight).fight.conditions
    for one in formation.engagements:
        facing = _(
            "{first} v {second}", first=in_brief(one.attackers), second=in_brief(one.defenders)
        )
        yield Line(f"{one.number}. {facing}")
    if formation.reserve:
        yield Line(_("In reserve: {names}.", names=in_brief(formation.reserve)))
    if told := tell_conditions(conditions):
        yield Line(_("Conditions: {list}.", list=told))


@plays("fence start", _layout)
def _start(sent: Submission) -> Iterator[Command[lineup.Formation]]:
    first, second = (members(sent, rows) for rows in sides(sent))
    rows = {**first, **second}
    ours, theirs = ([name for names in side.values() for name in names] for side in (first, second))
    faced = _facing(sent, list(rows), ours, theirs)
    held: list[str] = []
    for row, names in rows.items():
        with at_fault(f"{row}:reserve"):
            last = check_range(row, sent.number(f"{row}:reserve") or 0, 0, len(names))
        # A mob's reserve is the last of those whom nobody has asked for.
        asked = sorted(names, key=lambda name: not any(name in foes for foes in faced.values()))
        held += by_number(asked[len(names) - last :])
    placed = {
        place: _words([name for row in rows if sent.text(f"{row}:{place}") for name in rows[row]])
        for place in _PLACES
    }
    conditions = replace(FenceConditions(), **_ground(sent), **placed)
    facing = tuple(fights.Facing(name, word) for name in faced for word in _words(faced[name]))
    yield fights.StartFenceFight(
        _words(ours), _words(theirs), conditions, _words(held), sent.text("name"), facing
    )


def _words(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(as_ranges(names))


def _ground(sent: Submission) -> dict[str, Any]:
    switches = {key: key in sent.fields for key in _SWITCHES}
    return {"ground": sent.number("ground") or 0, **switches}


def _facing(
    sent: Submission, rows: list[str], ours: list[str], theirs: list[str]
) -> dict[str, list[str]]:
    """The opponents that each fighter's row names."""
    found = {}
    for name in (row for row in rows if sent.text(f"{row}:faces")):
        opposite = theirs if name in ours else ours
        with at_fault(f"{name}:faces"):
            words = opponent_words(sent.text(f"{name}:faces"), opposite, sent.names())
            try:
                found[name] = [who.name for who in characters_named(sent.campaign.world(), words)]
            except Refusal as error:
                error.advising(_("Choose from: {choices}.", choices=in_brief(opposite)))
                raise
    return found


# A round


def declared(sent: Submission, name: str) -> FenceDeclaration:
    """What was picked from a fighter's lists."""
    action, target = sent.text(f"{name}:action"), sent.text(f"{name}:on")
    return FenceDeclaration(name, action, target, tuple(sent.texts(f"{name}:with")))


def _order(sent: Submission, name: str) -> FenceDeclaration:
    successes, count = (sent.number(f"{name}:{key}") for key in ("successes", "count"))
    if count is None:
        check_empty(sent, f"{name}:why")
    order = declared(sent, name)
    with at_fault(f"{name}:dice"):
        called = _CALLED.fullmatch(sent.text(f"{name}:dice"))
        order = read_part(order, [f"ks={called[1]}"] if called else sent.thrown(f"{name}:dice"))
    given = {"successes": successes, "count": count}
    order = replace(order, **{key: value for key, value in given.items() if value is not None})
    return _followed_up(sent, order)


def _followed_up(sent: Submission, order: FenceDeclaration, mark: str = "") -> FenceDeclaration:
    for keyword in _FOLLOW_UPS:
        with at_fault(control := f"{order.name}:{mark}{keyword}"):
            if words := [
                word for text in sent.texts(control) for word in text.replace(",", " ").split()
            ]:
                more = read_part(FenceDeclaration(order.name), [keyword, *words])
                if more != replace(
                    FenceDeclaration(order.name), **{keyword: getattr(more, keyword)}
                ):
                    raise BadInput.of("word-too-many", name=order.name, text=words[-1])
                order = replace(order, **{keyword: getattr(more, keyword)})
    return order


def _round(sent: Submission, orders: Sequence[FenceDeclaration]) -> PlayFenceRound:
    overruled = (one.name for one in orders if one.count is not None)
    reasons = dict.fromkeys(sent.text(f"{name}:why") or sent.why() for name in overruled)
    return PlayFenceRound(tuple(orders), "; ".join(filter(None, reasons)))


def _odds(sent: Submission) -> Iterator[Block]:
    """Dice count as thrown once all of a fighter's are typed."""
    orders = tuple(declared(sent, name) for name in sent.fighters())
    for index, chosen in enumerate(orders):
        try:
            typed = (*orders[:index], _order(sent, chosen.name), *orders[index + 1 :])
            if typed != orders:
                sent.campaign.ask(ShowFencePools(typed))
            orders = typed
        except KronikaError as error:
            yield Line(error.cause, "warning")
    yield from _in_brief(sent.campaign.ask(FindFenceOdds(orders)))
    if fighter := sent.text("compare"):
        yield from sent.answer(CompareFenceActions(fighter, orders))


def _in_brief(odds: RoundOdds) -> Iterator[Line]:
    tables = {
        _("Action succeeds"): odds.succeeds,
        _("Wounded"): odds.wounded,
        _("Mortally"): odds.mortal,
        _("Disarmed"): odds.disarmed,
        _("Accident"): odds.accident,
    }
    told = []
    for title, chances in tables.items():
        alike: dict[str, list[str]] = {}
        for name, chance in chances.items():
            if chance or chances is odds.succeeds:
                alike.setdefault(percent(chance), []).append(name)
        if alike:
            each = (f"{in_brief(names)} {chance}" for chance, names in alike.items())
            told.append(f"{title}: {'; '.join(each)}.")
    passes = _("The initiative passes: {chance}.", chance=percent(odds.initiative_passes))
    yield Line(f"{_('Odds')}. {' '.join([*told, passes])}", "muted")


@plays("fence round", _odds)
def _play_round(sent: Submission) -> Iterator[PlayFenceRound]:
    if not (orders := [_order(sent, name) for name in sent.fighters()]):
        raise BadInput.of("no-action-picked")
    yield _round(sent, orders)


@plays("fence run")
def _play_everywhere(sent: Submission) -> Iterator[Command[Any] | Line]:
    """A round of each engagement as its board says. The program may then play on to the end."""
    fight, rest = sent.text("fight"), "rest" in sent.fields
    orders = [_order(sent, name) for name in sent.fighters()]
    orders = [one for one in orders if one != FenceDeclaration(one.name)]
    answers = (_followed_up(sent, FenceDeclaration(name), "due-") for name in sent.fighters())
    engagements = _by_engagement(FightScene(sent.campaign.world(), fight), orders)
    if typed := tuple(one for one in answers if one.follow_ups):
        yield AnswerFence(typed)
    for fighters, own in engagements:
        if rest and not own:
            continue
        world = sent.campaign.world()
        if world.get(Fight, fight).over:
            return
        scene = FightScene(world, fight)
        if waits := [p for p in scene.blocking() if not concerned(p).isdisjoint(fighters)]:
            if rest:
                raise BadInput.of("board-waits", name=waits[0].name)
            yield _put_off(fighters, waits)
        else:
            yield from _play_board(sent, scene, fighters, own)
    if rest and not sent.campaign.world().get(Fight, fight).over:
        yield RunFenceFight(fight)


def _put_off(fighters: Sequence[str], waits: Sequence[AnyPending]) -> Line:
    text = _(
        "{fighters}: not played, since it waits for {names}.",
        fighters=in_brief(fighters),
        names=in_brief(dict.fromkeys(pending.name for pending in waits)),
    )
    shots = [tell_held_up(pending) for pending in waits if pending.name not in fighters]
    return Line(" ".join([text, *shots]), "warning")


def tell_held_up(pending: AnyPending) -> str:
    """Why an engagement waits for somebody who is not in it."""
    return _(
        "{name} may yet hit {target}, so settle that first, and then play this round.",
        name=pending.name,
        target=in_brief(pending_view(pending).targets),
    )


def _play_board(
    sent: Submission, scene: FightScene, fighters: Sequence[str], typed: Sequence[FenceDeclaration]
) -> Iterator[PlayFenceRound | Line]:
    """An earlier board may have felled one of its fighters, or a target."""
    standing = [name for name in fighters if scene.engagement_of(name)]
    own = [one for one in typed if scene.stands(one.name) and (standing or not fighters)]
    if idle := [one.name for one in typed if one not in own]:
        text = _(
            "{names}: no round was left to play, so what was typed is not used.",
            names=in_brief(idle),
        )
        yield Line(text, "warning")
    for index, order in enumerate(own):
        if order.target and not scene.stands(order.target):
            own[index] = replace(order, target="")
            text = N_("{target} is no longer fighting, so {name} takes the usual target.")
            yield Line(_(text, target=order.target, name=order.name), "warning")
    if standing or own:
        named = {one.name for one in own}
        anchor = [FenceDeclaration(name) for name in standing[:1] if named.isdisjoint(standing)]
        yield _round(sent, [*anchor, *own])


def _by_engagement(
    scene: FightScene, orders: Sequence[FenceDeclaration]
) -> list[tuple[Sequence[str], list[FenceDeclaration]]]:
    """A free fighter acts with his target's engagement, or else before them all."""
    groups: dict[tuple[str, ...], list[FenceDeclaration]] = {(): []}
    groups |= {known.fighters: [] for known in scene.engagements()}
    for order in orders:
        known = scene.engagement_of(order.name) or scene.engagement_of(order.target)
        groups[known.fighters if known else ()].append(order)
    return [(fighters, own) for fighters, own in groups.items() if fighters or own]


@plays("fence answer")
def _answer(sent: Submission) -> Iterator[AnswerFence]:
    """A question is asked of one fighter. With nothing typed, the program rolls for him."""
    orders = (FenceDeclaration(n, choice=sent.text(f"{n}:action")) for n in sent.fighters())
    yield AnswerFence(tuple(_followed_up(sent, order) for order in orders))


# Between rounds


@plays("fence regroup")
def _regroup(sent: Submission) -> Iterator[Command[lineup.Formation]]:
    how = sent.text("how")
    names = _words(by_number(name for one in ticked(sent, "names") for name in one.split("+")))
    if how == "join":
        yield lineup.JoinFenceFight(names, sent.text("opponent"))
    elif how == "reserve":
        yield lineup.MoveToReserve(names, sent.text("ally"))
    else:
        yield lineup.LeaveFenceFight(names, "fled" if how == "flee" else "surrendered")


@plays("fence set")
def _set_conditions(sent: Submission) -> Iterator[fights.SetFenceConditions]:
    scene = FightScene(sent.campaign.world(), sent.text("fight"))
    now = scene.fight.conditions
    changes = {key: value for key, value in _ground(sent).items() if value != getattr(now, key)}
    for place, reverse in _PLACES.items():
        wanted, there = sent.texts(place), list(filter(scene.stands, getattr(now, place)))
        moved = {
            place: [n for n in wanted if n not in there],
            reverse: [n for n in there if n not in wanted],
        }
        changes |= {key: _words(names) for key, names in moved.items() if names}
    if changes:
        yield fights.SetFenceConditions(scene.name, **changes)


@plays("fence override")
def _override(sent: Submission) -> Iterator[OverrideFence]:
    what: Any
    what, _equals, value = sent.text("ruling").partition("=")
    if what != "penalty":
        check_empty(sent, "penalty")
    value = sent.text("penalty") if what == "penalty" else value
    endured = {"pass": True, "fail": False}.get(sent.text("endured"))
    yield OverrideFence(sent.text("name"), what, value, sent.text("why"), endured)


FORMS["fence end"] = CommandForm(fights.EndFenceFight)
