"""The statistics, for the library. Each takes a `History`, and optionally a range of `Turns`."""

from kronika_projections.statistics.counting import Turns
from kronika_projections.statistics.fairness import fairness
from kronika_projections.statistics.luck import luck
from kronika_projections.statistics.records import army_records as armies
from kronika_projections.statistics.records import character_records as characters
from kronika_projections.statistics.records import kingdom_records as kingdoms
from kronika_projections.statistics.records import overview
from kronika_projections.statistics.superlatives import superlatives
from kronika_projections.statistics.tallies import actions, damage, spending, tactics
from kronika_projections.statistics.tallies import distances as marches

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
