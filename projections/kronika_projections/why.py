"""What can be explained, down to each die, modifier and rule."""

from collections.abc import Callable
from typing import Unpack

from msgspec.structs import astuple

from kronika.campaign import Campaign
from kronika.core import Value
from kronika.journal.references import Reference
from kronika_projections.explanations import fights, realm
from kronika_projections.explanations.explainer import Explainer
from kronika_projections.explanations.explanation import Explanation, explanation_blocks
from kronika_projections.viewpoint import Viewpoint, check_game_master, timeline_at
from kronika_projections.views.presenters import shows

__all__ = [
    "Army",
    "Bout",
    "Kingdom",
    "Operation",
    "Pact",
    "Round",
    "Settlement",
    "Treasury",
    "Upkeep",
    "Wound",
    "explain",
]


class Operation(Value, frozen=True):
    """One operation, by its number or label. Only the game master may ask."""

    operation: Reference


class Wound(Value, frozen=True):
    """Of all a character's wounds, by default the latest."""

    character: str
    number: int | None = None


class Round(Value, frozen=True):
    """A round, by default the latest, of a `Bout`."""

    name: str
    number: int | None = None


class Bout(Value, frozen=True):
    """A fight or battle; or the latest of a character or an army."""

    name: str


class Treasury(Value, frozen=True):
    """One turn's ledger; by default, since the start of the last turn that ended."""

    kingdom: str
    turn: int | None = None


class Upkeep(Value, frozen=True):
    """What is due this turn from a kingdom, or for one army."""

    name: str


class Army(Value, frozen=True):
    """An army's statistics, or one of them."""

    army: str
    statistic: str | None = None


class Kingdom(Value, frozen=True):
    """A kingdom's statistics, or one of them."""

    kingdom: str
    statistic: str | None = None


class Pact(Value, frozen=True):
    """A pact's history, with the tribute that was paid under it."""

    name: str


class Settlement(Value, frozen=True):
    """A settlement's modifiers, Defence and base value, with all that was done there."""

    kingdom: str
    settlement: str


Subject = Pact | Operation | Wound | Round | Bout | Treasury | Upkeep | Army | Kingdom | Settlement

# Each takes an `Explainer`, and then its subject's fields.
_EXPLAINERS: dict[type[Subject], Callable[..., Explanation]] = {
    Operation: fights.explain_operation,
    Wound: fights.explain_wound,
    Round: fights.explain_round,
    Bout: fights.explain_bout,
    Treasury: realm.explain_treasury,
    Upkeep: realm.explain_upkeep,
    Army: realm.explain_army,
    Kingdom: realm.explain_kingdom,
    Pact: realm.explain_pact,
    Settlement: realm.explain_settlement,
}

shows(Explanation)(explanation_blocks)


def explain(campaign: Campaign, subject: Subject, **view: Unpack[Viewpoint]) -> Explanation:
    if isinstance(subject, Operation):
        check_game_master(campaign, view)
    explainer = Explainer(timeline_at(campaign, view), campaign.world(**view))
    return _EXPLAINERS[type(subject)](explainer, *astuple(subject))
