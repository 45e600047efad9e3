"""Sentences for a Monastyr fight: its setting, each die, and the line that is read aloud."""

from collections.abc import Sequence

from kronika.core import Trace, total
from kronika.core.i18n import N_, _, listed, ngettext
from kronika.rulesets.characters.ranges import in_brief
from kronika.rulesets.characters.state import Severity, Status
from kronika.rulesets.characters.terms import tell_severity, tell_status
from kronika.rulesets.monastyr import events
from kronika.rulesets.monastyr.rules import FIRST_NAMED
from kronika.rulesets.monastyr.state import FenceConditions
from kronika.rulesets.monastyr.traits.actions import ACTIONS as FENCING_ACTIONS
from kronika.rulesets.monastyr.traits.actions import ATTACK, OTHER_ACTIONS
from kronika.rulesets.monastyr.traits.lookup import ACTIONS, tell_action, tell_trait
from kronika.rulesets.monastyr.traits.records import OtherAction
from kronika_projections.document import Line, Span
from kronika_projections.narration.sentences import (
    because,
    filled,
    says,
    sentence,
    tell_faces,
    tell_scores,
    tell_trace,
)

says(
    events.Stalled,
    N_("Stalemate: {rounds} rounds have changed nothing. The fight stays open."),
    tone="warning",
)
says(
    events.FightStarted,
    N_("The fight {fight} begins: {first} v {second}."),
    tone="strong",
    first=lambda e: in_brief(e.first),
    second=lambda e: in_brief(e.second),
)
says(events.FighterEntered, lambda e: N_("{name} enters the fight.") if e.late else "")
says(
    events.ConditionsSet,
    N_("Conditions: {list}."),
    list=lambda e: tell_conditions(e.conditions) or _("ordinary"),
)
says(
    events.RoundBegun,
    lambda e: (
        N_("{fight}, engagement {number}, round {round}.")
        if e.engagement
        else N_("{fight}, free fighters, round {round}.")
    ),
    detail=True,
    number=lambda e: e.engagement,
)
says(
    events.EnduranceTested,
    N_("{name}, Endurance {target}: {faces}: {verdict}."),
    detail=True,
    faces=lambda e: tell_faces(e.throw),
    verdict=lambda e: _("test passed") if e.passed else _("test failed"),
)
says(
    events.ShotTested,
    N_("{name} aims at {at}, target {target} ({aim}), skill {skill}: {faces}: {verdict}."),
    detail=True,
    aim=lambda e: tell_trace(e.aim),
    faces=lambda e: tell_faces(e.throw),
    verdict=lambda e: _("a hit") if e.hit else _("a miss"),
)
says(
    events.StrayRolled,
    N_("Stray shot, with {names} in the way: {faces}. It hits: {victim}."),
    detail=True,
    names=lambda e: listed(e.bystanders),
    faces=lambda e: tell_faces(e.throw),
    victim=lambda e: e.victim or _("nobody"),
)
says(events.TestCalled, "", detail=True)
says(events.Awaited, "", detail=True)
says(events.Answered, "", detail=True)
sentence(events.RoundFollowed)(lambda e: f"{_tell_beats(e.beats)}.")


def tell_conditions(where: FenceConditions) -> str:
    parts = [
        (where.ground, _("hard ground -{value}", value=where.ground)),
        (where.perilous, _("perilous ground")),
        (where.bad_weather, _("bad weather")),
        (where.half_dark, _("half-dark")),
        (where.mounted, _("mounted: {names}", names=in_brief(where.mounted))),
        (where.above, _("higher up: {names}", names=in_brief(where.above))),
        (where.cover, _("in cover: {names}", names=in_brief(where.cover))),
        (where.wait, _("players roll their own dice")),
    ]
    return "; ".join(text for applies, text in parts if applies)


@sentence(events.Engaged)
def engaged(event: events.Engaged) -> str:
    text = ngettext(
        "Engagement {number}: {attackers} attacks {defenders}",
        "Engagement {number}: {attackers} attack {defenders}",
        len(event.attackers),
        number=event.engagement,
        attackers=in_brief(event.attackers),
        defenders=in_brief(event.defenders),
    )
    return f"{text}." if event.cause == FIRST_NAMED.id else f"{text}{because(event.cause)}."


@sentence(events.Withdrawn)
def withdrawn(event: events.Withdrawn) -> str:
    names, count = in_brief(event.names), len(event.names)
    match event.reason:
        case "reserve":
            return _("In reserve: {names}.", names=names)
        case "fled":
            return ngettext("{names} flees.", "{names} flee.", count, names=names)
        case "surrendered":
            return ngettext("{names} surrenders.", "{names} surrender.", count, names=names)
        case "fallen":
            return ""


@sentence(events.FightEnded, tone="strong")
def ended(event: events.FightEnded) -> str:
    if event.called_off:
        return _("The fight {fight} ends undecided.", fight=event.fight)
    if not event.standing:
        return _("The fight {fight} is over, and nobody is left standing.", fight=event.fight)
    text = N_("The fight {fight} is over. Left standing: {names}.")
    return filled(text, event, names=in_brief(event.standing))


@sentence(events.Overridden, tone="accent")
def overridden(event: events.Overridden) -> str:
    what = {
        "count": _("count"),
        "wound": _("last wound"),
        "new-wound": _("new wound"),
        "penalty": _("last wound's penalty"),
        "initiative": _("initiative"),
        "status": _("status"),
    }[event.what]
    text = N_("Game master's override. {name}, {what}: {after} instead of {before}. Reason: {why}")
    before, after = _value(event, event.before), _value(event, event.after)
    return filled(text, event, what=what, before=before, after=after)


def _value(event: events.Overridden, value: str) -> str:
    if event.what == "status":
        return tell_status(Status(value))
    if event.what in ("wound", "new-wound"):
        return _("no wound") if value == "none" else tell_severity(Severity(value))
    return value


@sentence(events.Declared, detail=True)
def declared(event: events.Declared) -> str:
    text = f"{event.name}: {tell_action(event.action)}"
    if event.target:
        text = _("{action}, target: {name}", action=text, name=event.target)
    if event.traits:
        text += f" + {listed(map(tell_trait, event.traits))}"
    return f"{text}."


@sentence(events.PoolRolled, detail=True)
def pool_rolled(event: events.PoolRolled) -> str:
    dice = _traced(ngettext("{n} die", "{n} dice", event.dice), event.pool)
    faces = tell_faces(event.throw)
    if event.throw and event.paired:
        *plain, one, other = map(str, event.throw.faces)
        faces = faces.replace(" ".join([*plain, one, other]), " ".join([*plain, f"{one}/{other}"]))
    target = str(event.target)
    if event.penalty:
        target += f" ({event.target + event.penalty} - {event.penalty})"
    text = N_("{name}, {dice}, target {target}, skill {skill}: {faces}. Count {count}.")
    count = _traced(event.effective, event.count)
    return filled(text, event, dice=dice, target=target, faces=faces, count=count)


def _traced(value: object, trace: Trace) -> str:
    return f"{value} ({tell_trace(trace)})" if len(trace) > 1 else str(value)


@sentence(events.ActionTried, detail=True)
def action_tried(event: events.ActionTried) -> str:
    needed = _traced(max(0, total(event.difficulty)), event.difficulty)
    if event.succeeded:
        verdict = _("success")
    else:
        reached = event.count >= total(event.difficulty)
        verdict = _("foiled by the defence") if reached else _("failure")
    text = N_("{name}, {action}: count {count}, difficulty {needed}: {verdict}.")
    return filled(text, event, action=tell_action(event.action), needed=needed, verdict=verdict)


@sentence(events.RoundPlayed)
def round_played(event: events.RoundPlayed) -> Line:
    if not event.attackers:
        return Line(f"{_tell_beats(event.beats, event.action)}.")
    told = _tell_beats(event.beats, event.action, event.attackers, _loner(event))
    score = _score(event)
    tried = any(beat.name == event.lead and beat.what == event.action for beat in event.beats)
    if event.action not in ("", ATTACK.id) and not tried:
        lead = "" if len(event.attackers) == 1 else f"{event.lead}: "
        score += f" ({lead}{tell_action(event.action)})"
    text = f" {told or _('no wound')}."
    if event.goes_on:
        text += f" {_initiative(event)}{_next_round(event)}"
    return Line([Span(f"{score}:", "strong"), Span(text)])


def tell_question(question: str) -> str:
    return {
        "endurance": _("Endurance test to come"),
        "shot": _("Shooting test to come"),
        "blow": _("chooses the blow"),
        "accident": _("an accident, for the game master to judge"),
        "surrender": _("humiliated, may surrender"),
    }[question]


def _loner(event: events.RoundPlayed) -> str:
    """Whoever fights alone; in a duel, the attacker. The score is told from his side."""
    return event.defenders[0] if len(event.attackers) > 1 else event.attackers[0]


def _score(event: events.RoundPlayed) -> str:
    name, his, theirs = _loner(event), event.attack, event.defence
    if len(event.attackers) > 1:
        his, theirs = theirs, his
    return tell_scores([(name, _("{his} v {theirs}", his=his, theirs=theirs))])


def _initiative(event: events.RoundPlayed) -> str:
    names, count = in_brief(event.initiative), len(event.initiative)
    if event.passes:
        return ngettext(
            "{names} takes the initiative.", "{names} take the initiative.", count, names=names
        )
    return ngettext(
        "{names} keeps the initiative.", "{names} keep the initiative.", count, names=names
    )


def _next_round(event: events.RoundPlayed) -> str:
    gains: dict[int, list[str]] = {}
    for one in event.carried:
        if one.bonus:
            gains.setdefault(total(one.bonus), []).append(one.name)
    return "".join(
        " "
        + ngettext(
            "Next round +{n} die: {names}.",
            "Next round +{n} dice: {names}.",
            dice,
            names=in_brief(names),
        )
        for dice, names in gains.items()
    )


def _tell_beats(
    beats: Sequence[events.Beat], action: str = "", attackers: Sequence[str] = (), named: str = ""
) -> str:
    """Beats in a row about one fighter share his name; those who leave alike share a clause.

    One who was `named` just before is not named again for a deed of his own.
    """
    # The lead's action has been named already, and so has a flight.
    obvious = {ACTIONS[id].rule.id for id in (ATTACK.id, action) if id in ACTIONS}
    obvious |= {"", *(a.rule.id for a in OTHER_ACTIONS if a.leaves)}
    exposing = {a.rule.id for a in FENCING_ACTIONS if a.exposed}
    parts: list[tuple[str, list[str]]] = []
    for beat in beats:
        if not parts or parts[-1][0] != beat.name:
            parts.append((beat.name, []))
        caused = beat.kind in ("wound", "status") and beat.what not in obvious
        cause = because(beat.what) if caused else ""
        if beat.name in attackers and beat.what in exposing:
            cause = f" ({_('counter-wound')})"
        parts[-1][1].append(_tell_beat(beat, cause))
    clauses: list[tuple[list[str], list[str]]] = []
    left = {beat.name for beat in beats if beat.kind == "status"}
    for name, told in parts:
        if clauses and clauses[-1][1] == told and {name, *clauses[-1][0]} <= left:
            clauses[-1][0].append(name)
        else:
            clauses.append(([name], told))
    texts = [_("{name} {what}", name=in_brief(who), what=", ".join(told)) for who, told in clauses]
    if (
        beats
        and beats[0].name == named
        and (beats[0].kind in ("did", "failed") or beats[0].what == "blow")
    ):
        texts[0] = ", ".join(clauses[0][1])
    return "; ".join(texts)


def _tell_beat(beat: events.Beat, cause: str) -> str:
    match beat.kind:
        case "did":
            return _tell_deed(beat.what)
        case "failed":
            return _("fails in {action}", action=tell_action(beat.what))
        case "wound":
            return _tell_wound(beat, cause)
        case "status":
            return tell_status(beat.status or Status.OUT) + cause
        case "missed":
            return _("misses")
        case "broken":
            return _("rapier broken")
        case "awaits":
            return tell_question(beat.what)
        case "chose":
            return _("fights on")


def _tell_deed(id: str) -> str:
    action = ACTIONS.get(id)
    if isinstance(action, OtherAction) and action.aimed:
        return _("fires") if action.gun else _("throws a knife")
    return _("succeeds in {action}", action=tell_action(id))


def _tell_wound(beat: events.Beat, cause: str) -> str:
    words = [tell_severity(beat.severity or Severity.SCRATCH) + cause]
    if beat.status is None:
        words += [_("penalty {value}", value=beat.penalty)] if beat.penalty else []
    else:
        words += [_("the second")] * (beat.nth == 2 and beat.severity is Severity.LIGHT)
        words.append(tell_status(beat.status))
    return ", ".join(words)
