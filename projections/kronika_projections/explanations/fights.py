"""Why a wound, a round, a whole fight or battle, or one operation came out as it did."""

from msgspec.structs import replace

from kronika.core import Refusal
from kronika.core.i18n import _
from kronika.history.rounds import find_round, happenings_in, place_of, whole_bout
from kronika.history.undo import live_move
from kronika.journal.references import Reference, find_operation
from kronika.journal.timeline import with_events
from kronika.rulesets.characters.events import StaminaLost, Wounded
from kronika.rulesets.characters.state import Character
from kronika_projections.explanations.explainer import Explainer
from kronika_projections.explanations.explanation import Explanation


def explain_wound(explainer: Explainer, name: str, number: int | None) -> Explanation:
    """A character's n-th wound ever, by default the latest, with the round that dealt it."""
    timeline = explainer.timeline
    name = explainer.world.get(Character, name).name
    history = timeline.replay().history(Character.stream(name))
    wounds = [entry for entry in history if isinstance(entry.body, Wounded | StaminaLost)]
    number = len(wounds) if number is None else number
    if not 1 <= number <= len(wounds):
        raise Refusal.of(
            "unknown-wound", name=name, number=number if wounds else 1, count=len(wounds)
        )
    wound = wounds[number - 1]
    happenings = explainer.around([wound])
    if bout := place_of(wound).bout:
        whole = whole_bout(timeline, bout)
        same = [entry for entry in whole.entries if place_of(entry) == place_of(wound)]
        happenings = happenings_in(timeline, replace(whole, entries=[*same, wound])) or happenings
    title = _("{name}: wound {number} of {count}", name=name, number=number, count=len(wounds))
    hint = _("`why wound NAME N` explains an earlier one.") if number > 1 else ""
    return explainer.explain(title, happenings, hint=hint)


def explain_round(explainer: Explainer, name: str, number: int | None) -> Explanation:
    round = find_round(explainer.timeline, name, number, explainer.world)
    title = _("{name}, round {number}", name=round.name, number=round.number)
    return explainer.explain(title, happenings_in(explainer.timeline, round))


def explain_bout(explainer: Explainer, name: str) -> Explanation:
    whole = whole_bout(explainer.timeline, name, explainer.world)
    return explainer.explain(whole.name, happenings_in(explainer.timeline, whole))


def explain_operation(explainer: Explainer, reference: Reference) -> Explanation:
    timeline = explainer.timeline
    operation = find_operation(timeline.log, reference)
    moves = (
        [live_move(timeline.liveness, operation)] if operation.kind == "play" else operation.moves
    )
    title = _("Operation {number}", number=operation.number)
    return explainer.explain(title, with_events(timeline.log, moves))
