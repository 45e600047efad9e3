"""Why a wound, a round, a whole fight or battle, or one operation came out as it did."""

from kronika.core import Refusal
from kronika.core.i18n import _
from kronika.history.rounds import Round, bout_of, find_round, happenings_in, whole_bout
from kronika.history.undo import live_move
from kronika.journal.references import Reference, find_operation
from kronika.journal.timeline import with_events
from kronika.rulesets.characters.state import Character
from kronika.rulesets.realm.armies.state import Army
from kronika_projections.explanations.explainer import Explainer
from kronika_projections.explanations.explanation import Explanation

_WOUNDS = ("character.wounded.", "character.stamina-lost.")


def explain_wound(explainer: Explainer, name: str, number: int | None) -> Explanation:
    """A character's n-th wound ever, by default the latest, with the round that dealt it."""
    timeline = explainer.timeline
    name = explainer.world.get(Character, name).name
    history = timeline.replay().history(Character.stream(name))
    wounds = [entry for entry in history if entry.body.topic.startswith(_WOUNDS)]
    number = len(wounds) if number is None else number
    if not 1 <= number <= len(wounds):
        raise Refusal.of(
            "unknown-wound", name=name, number=number if wounds else 1, count=len(wounds)
        )
    wound = wounds[number - 1]
    happenings = explainer.around([wound])
    if bout := bout_of(wound):
        whole = whole_bout(timeline, bout)
        same = [
            e
            for e in whole.entries
            if all(
                getattr(e.body, f, 0) == getattr(wound.body, f, 0) for f in ("engagement", "round")
            )
        ]
        happenings = happenings_in(timeline, Round(whole.bout, None, [*same, wound])) or happenings
    title = _("{name}: wound {number} of {count}", name=name, number=number, count=len(wounds))
    hint = _("`why wound NAME N` explains an earlier one.") if number > 1 else ""
    return explainer.explain(title, happenings, hint=hint)


def explain_round(explainer: Explainer, name: str, number: int | None) -> Explanation:
    round = find_round(explainer.timeline, _known(explainer, name), number)
    title = _("{name}, round {number}", name=_title(explainer, name, round), number=round.number)
    return explainer.explain(title, happenings_in(explainer.timeline, round))


def explain_bout(explainer: Explainer, name: str) -> Explanation:
    whole = whole_bout(explainer.timeline, _known(explainer, name))
    return explainer.explain(
        _title(explainer, name, whole), happenings_in(explainer.timeline, whole)
    )


def explain_operation(explainer: Explainer, reference: Reference) -> Explanation:
    timeline = explainer.timeline
    operation = find_operation(timeline.log, reference)
    moves = (
        [live_move(timeline.standing, operation)] if operation.kind == "play" else operation.moves
    )
    title = _("Operation {number}", number=operation.number)
    return explainer.explain(title, with_events(timeline.log, moves))


def _known(explainer: Explainer, name: str) -> str:
    """A player names a battle by an army of his own: a battle's name tells of hidden ones."""
    return explainer.world.get(Army, name).name if explainer.world.viewer else name


def _title(explainer: Explainer, name: str, round: Round) -> str:
    return _known(explainer, name) if explainer.world.viewer else round.bout.name
