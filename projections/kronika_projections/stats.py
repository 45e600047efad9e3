"""The statistics, for the library. Each takes a `History`, and optionally a range of `Turns`."""

from kronika_projections.statistics.counting import Turns
from kronika_projections.statistics.fairness import fairness
from kronika_projections.statistics.luck import luck
from kronika_projections.statistics.records import (
    army_records,
    character_records,
    kingdom_records,
    overview,
)
from kronika_projections.statistics.superlatives import superlatives
from kronika_projections.statistics.tallies import actions, damage, distances, spending, tactics

__all__ = [
    "Turns",
    "actions",
    "army_records",
    "character_records",
    "damage",
    "distances",
    "fairness",
    "kingdom_records",
    "luck",
    "overview",
    "spending",
    "superlatives",
    "tactics",
]
