"""The one line that is read aloud for an engagement's round."""

from collections.abc import Sequence
from typing import assert_never

from kronika.characters.character import Severity, Status
from kronika.characters.terms import tell_severity, tell_status
from kronika.core.rules import Modifier, total
from kronika.core.text import _, ngettext
from kronika.monastyr.actions import ATTACK
from kronika.monastyr.round_events import Beat, RoundFollowed, RoundPlayed
from kronika.monastyr.scene import in_brief
from kronika.monastyr.sheets import ACTIONS, tell_action
from kronika_projections.document import Line, Span
from kronika_projections.narration import sentence, tell_modifier


@sentence(RoundPlayed)
def round_played(event: RoundPlayed) -> Line:
    told = _tell_beats(event.beats, event.action)
    if not event.attackers:
        return Line(f"{told}.")
    score = _score(event)
    tried = any(beat.name == event.lead and beat.what == event.action for beat in event.beats)
    if event.action not in ("", ATTACK.id) and not tried:
        lead = "" if len(event.attackers) == 1 == len(event.defenders) else f"{event.lead}: "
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


def _tell_beats(beats: Sequence[Beat], lead_action: str = "") -> str:
    """Beats in a row about one fighter share his name."""
    # A wound needs no cause where the line has just given it.
    obvious = {ATTACK.id, lead_action, *(beat.what for beat in beats if beat.kind == "did")}
    plain = {ACTIONS[id].rule.id for id in obvious if id in ACTIONS}
    parts: list[tuple[str, list[str]]] = []
    for beat in beats:
        if not parts or parts[-1][0] != beat.name:
            parts.append((beat.name, []))
        parts[-1][1].append(_tell_beat(beat, beat.what in plain))
    return "; ".join(_("{name} {what}", name=name, what=", ".join(told)) for name, told in parts)


def _tell_beat(beat: Beat, obvious: bool) -> str:
    cause = "" if obvious else f" ({tell_modifier(Modifier(beat.what, 0))})"
    match beat.kind:
        case "did":
            return _("succeeds in {action}", action=tell_action(beat.what))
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


def _tell_wound(beat: Beat, cause: str) -> str:
    words = [tell_severity(beat.severity or Severity.SCRATCH) + cause]
    if beat.status is None:
        words += [_("penalty {value}", value=beat.penalty)] if beat.penalty else []
    else:
        words += [_("the second")] * (beat.nth == 2 and beat.severity is Severity.LIGHT)
        words.append(tell_status(beat.status))
    return ", ".join(words)
