"""The statistics, for the library. Each takes a `History`, and optionally a range of `Turns`."""

from kronika_projections.statistics.luck import fairness, luck
from kronika_projections.statistics.queries import Turns
from kronika_projections.statistics.records import (
    actions,
    damage,
    overview,
    spending,
    superlatives,
    tactics,
)
from kronika_projections.statistics.records import army_records as armies
from kronika_projections.statistics.records import character_records as characters
from kronika_projections.statistics.records import distances as marches
from kronika_projections.statistics.records import kingdom_records as kingdoms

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
