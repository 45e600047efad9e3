"""The one line that is read aloud for an engagement's round."""

from collections.abc import Sequence
from typing import assert_never

from kronika.characters.character import Severity, Status
from kronika.characters.terms import tell_severity, tell_status
from kronika.core.rules import Modifier, total
from kronika.core.text import _, ngettext
from kronika.monastyr.actions import ACTIONS as FENCING_ACTIONS
from kronika.monastyr.actions import ATTACK
from kronika.monastyr.other_actions import OTHER_ACTIONS
from kronika.monastyr.records import OtherAction
from kronika.monastyr.round_events import Beat, RoundFollowed, RoundPlayed
from kronika.monastyr.scene import in_brief
from kronika.monastyr.sheets import ACTIONS, tell_action
from kronika_projections.document import Line, Span
from kronika_projections.narration import sentence, tell_modifier


@sentence(RoundPlayed)
def round_played(event: RoundPlayed) -> Line:
    told = _tell_beats(event.beats, event.action, event.attackers)
    if not event.attackers:
        return Line(f"{told}.")
    score = _score(event)
    tried = any(beat.name == event.lead and beat.what == event.action for beat in event.beats)
    if event.action not in ("", ATTACK.id) and not tried:
        lead = "" if len(event.attackers) == 1 else f"{event.lead}: "
        score += f" ({lead}{tell_action(event.action)})"
    text = f" {told or _('no wound')}."
    if event.goes_on:
        text += f" {_initiative(event)}{_next_round(event)}"
    return Line([Span(f"{score}:", "strong"), Span(text)])


@sentence(RoundFollowed)
def round_followed(event: RoundFollowed) -> str:
    return f"{_tell_beats(event.beats)}."


def tell_question(question: str) -> str:
    return {
        "endurance": _("Endurance test to come"),
        "shot": _("Shooting test to come"),
        "blow": _("chooses the blow"),
        "accident": _("an accident, for the game master to judge"),
        "surrender": _("humiliated, may surrender"),
    }[question]


def _score(event: RoundPlayed) -> str:
    """From the side of whoever fights alone; in a duel, the attacker's."""
    name, his, theirs = event.attackers[0], event.attack, event.defence
    if len(event.attackers) > 1:
        name, his, theirs = event.defenders[0], theirs, his
    return _("{name} {his} v {theirs}", name=name, his=his, theirs=theirs)


def _initiative(event: RoundPlayed) -> str:
    names, count = in_brief(event.initiative), len(event.initiative)
    if event.passes:
        return ngettext(
            "{names} takes the initiative.", "{names} take the initiative.", count, names=names
        )
    return ngettext(
        "{names} keeps the initiative.", "{names} keep the initiative.", count, names=names
    )


def _next_round(event: RoundPlayed) -> str:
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


def _tell_beats(beats: Sequence[Beat], action: str = "", attackers: Sequence[str] = ()) -> str:
    """Beats in a row about one fighter share his name; those who leave alike share a clause."""
    # The lead's action has been named already, and so has a flight.
    obvious = {ACTIONS[id].rule.id for id in (ATTACK.id, action) if id in ACTIONS}
    obvious |= {"", *(a.rule.id for a in OTHER_ACTIONS if a.leaves)}
    exposing = {a.rule.id for a in FENCING_ACTIONS if a.exposed}
    parts: list[tuple[str, list[str]]] = []
    for beat in beats:
        if not parts or parts[-1][0] != beat.name:
            parts.append((beat.name, []))
        caused = beat.kind in ("wound", "status") and beat.what not in obvious
        cause = f" ({tell_modifier(Modifier(beat.what, 0))})" if caused else ""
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
    return "; ".join(
        _("{name} {what}", name=in_brief(names), what=", ".join(told)) for names, told in clauses
    )


def _tell_beat(beat: Beat, cause: str) -> str:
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
        case _:
            assert_never(beat.kind)


def _tell_deed(id: str) -> str:
    action = ACTIONS.get(id)
    if isinstance(action, OtherAction) and action.aimed:
        return _("fires") if action.gun else _("throws a knife")
    return _("succeeds in {action}", action=tell_action(id))


def _tell_wound(beat: Beat, cause: str) -> str:
    words = [tell_severity(beat.severity or Severity.SCRATCH) + cause]
    if beat.status is None:
        words += [_("penalty {value}", value=beat.penalty)] if beat.penalty else []
    else:
        words += [_("the second")] * (beat.nth == 2 and beat.severity is Severity.LIGHT)
        words.append(tell_status(beat.status))
    return ", ".join(words)
