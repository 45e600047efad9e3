"""A dispute written up for those who may read it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Unpack

from kronika.campaign import Campaign
from kronika.core import AnyEvent, BadInput, Refusal, World
from kronika.core.i18n import _, listed
from kronika.history.rounds import find_round, happenings_in, whole_bout
from kronika.journal.log import Log
from kronika.journal.records import Operation
from kronika.journal.replay import Moment, Replay
from kronika.journal.timeline import Happening, Timeline, with_events
from kronika.rulesets.common.disputes import Dispute, DisputeSubject, DisputeView, ShowDispute
from kronika_projections.document import Block, Document, Facts, Heading, Line
from kronika_projections.explanations.explainer import Explainer
from kronika_projections.explanations.explanation import explanation_blocks
from kronika_projections.narration.common import verdict_name
from kronika_projections.narration.revisions import retold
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
    blocks = _write_up(timeline_at(campaign, view), name, None if everything else readers)
    return WriteUp(dispute, Document(blocks))


def _write_up(timeline: Timeline, name: str, readers: Sequence[str] | None) -> Iterator[Block]:
    """`readers` are kingdoms, none for the public, or None for the game master."""
    dispute = World(timeline.replay()).get(Dispute, name)
    yield Heading(_("Dispute: {name}", name=dispute.name))
    facts = [(_("Who"), dispute.by), (_("Parties"), listed(dispute.parties))]
    yield Facts(
        [*(fact for fact in facts if fact[1]), (_("Verdict"), verdict_name(dispute.verdict))]
    )
    yield from (Heading(_("Complaint"), 2), Line(_("“{text}”", text=dispute.complaint)))

    # The record as it stood when the complaint was made, whatever was amended since.
    opened = timeline.replay().history(Dispute.stream(dispute.name))[0]
    then = Timeline(timeline.log, Moment(opened.position[0]))
    # The game master chose who may read of a fight when he named the dispute's parties.
    addressed = not dispute.parties or bool(readers and set(readers) <= set(dispute.parties))
    explainer = Explainer(then, World(then.replay()), readers, disputed=addressed)
    record = explainer.explain(_("The record"), _concerned(then, dispute.about))
    if record.causes:
        yield from explanation_blocks(record, level=2)

    if dispute.verdict is not None:
        yield Heading(_("Verdict: {verdict}", verdict=verdict_name(dispute.verdict)), 2)
        yield Line(dispute.reasons)
    operations = map(timeline.log.operation, dispute.remedies)
    standing = [operation for operation in operations if timeline.liveness.holds(operation)]
    if len(standing) < len(dispute.remedies):
        yield Line(_("A remedy of this verdict has since been undone."), "warning")
    if lines := [line for one in standing for line in _remedy(timeline.log, one, explainer)]:
        yield Heading(_("What changes"), 2)
        yield from lines


def _concerned(timeline: Timeline, about: DisputeSubject) -> list[Happening]:
    if about.operation is not None:
        move = timeline.liveness.current(timeline.log.operation(about.operation))
        return list(with_events(timeline.log, [move] if move else []))
    try:
        if about.round is None:
            return happenings_in(timeline, whole_bout(timeline, about.name))
        return happenings_in(timeline, find_round(timeline, about.name, about.round))
    except Refusal:
        return []  # an amendment put the complaint before what it concerns


def _remedy(log: Log, operation: Operation, explainer: Explainer) -> list[Line]:
    def known(happenings: Iterator[Happening]) -> list[AnyEvent]:
        ordered = sorted(happenings, key=lambda one: one.move.position)
        left = ((one, Replay(log, Moment(*one.move.id))) for one in ordered)
        return [event for one, state in left for event in explainer.known(one, state)]

    removed = known(with_events(log, map(log.move, operation.voids)))
    added = known(with_events(log, [*operation.moves, *map(log.move, operation.restores)]))
    return retold(removed, added, details=False)
