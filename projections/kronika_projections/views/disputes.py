"""A dispute written up for those who may read it."""

from typing import NamedTuple, Unpack

from kronika.campaign import Campaign
from kronika.core import BadInput
from kronika.rulesets.common.disputes import DisputeView, ShowDispute
from kronika_projections.document import Document
from kronika_projections.explanations.disputes import write_up
from kronika_projections.viewpoint import Viewpoint, timeline_at
from kronika_projections.views.presenters import shows


class WriteUp(NamedTuple):
    dispute: DisputeView
    document: Document


shows(WriteUp)(lambda found: found.document)


def dispute_write_up(
    campaign: Campaign,
    name: str,
    *,
    public: bool = False,
    everything: bool = False,
    **view: Unpack[Viewpoint],
) -> WriteUp:
    """What all its parties know, unless it is `public`, has `everything`, or is a kingdom's."""
    viewer = campaign.world(**view).viewer
    if sum(map(bool, (viewer, public, everything))) > 1:
        raise BadInput.of("write-up-readers")
    dispute = campaign.ask(ShowDispute(name), **view)
    if viewer is not None:
        public, everything = not viewer, False  # the public is a viewer with no name
    readers = (viewer,) if viewer else () if public else dispute.parties
    blocks = write_up(timeline_at(campaign, view), name, None if everything else readers)
    return WriteUp(dispute, Document(blocks))
