"""The statistics, for the library. Each takes a `History`, and optionally a range of `Turns`."""

from kronika_projections.statistics.luck import fairness, luck
from kronika_projections.statistics.queries import Turns
from kronika_projections.statistics.records import (
    actions,
    armies,
    characters,
    damage,
    kingdoms,
    marches,
    overview,
    spending,
    superlatives,
    tactics,
)

__all__ = [
    "Turns",
    "actions",
    "armies",
    "characters",
    "damage",
    "fairness",
    "kingdoms",
    "luck",
    "marches",
    "overview",
    "spending",
    "superlatives",
    "tactics",
]
