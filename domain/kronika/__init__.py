"""Kronika: an event-sourced engine for tabletop campaigns.

The names below, with those in `kronika.commands` and `kronika.queries`, are the public library.
"""

from kronika.campaign import Campaign
from kronika.core import BadInput, FileProblem, KronikaError, Refusal
from kronika.core.actor import Actor
from kronika.core.i18n import speaking
from kronika.outcomes import Outcome, Preview, Reverted
from kronika.version import __version__

__all__ = [
    "Actor",
    "BadInput",
    "Campaign",
    "FileProblem",
    "KronikaError",
    "Outcome",
    "Preview",
    "Refusal",
    "Reverted",
    "__version__",
    "speaking",
]
