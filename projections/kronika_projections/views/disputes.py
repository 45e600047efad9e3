"""A dispute written up for those who may read it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, Unpack

from kronika.campaign import Campaign
from kronika.core import AnyEvent, BadInput, World
from kronika.core.corrections import BookCorrection
from kronika.core.i18n import _, listed
from kronika.journal.records import Operation
from kronika.journal.replay import Moment, Replay
from kronika.journal.timeline import Timeline, with_events
from kronika.rulesets.common.disputes import Dispute, DisputeSettled, DisputeView, ShowDispute
from kronika.rulesets.realm.battles.events import (
    ArmiesArrived,
    BattleEnded,
    BattleStarted,
    StandingOrdersGiven,
)
from kronika.rulesets.realm.battles.standing_orders import tell_orders
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.events import OrdersSubmitted
from kronika.rulesets.realm.orders.state import Orders, orders_of
from kronika_projections.corrections.matter import Matter
from kronika_projections.corrections.mentions import is_named, lasting_name
from kronika_projections.corrections.turnabouts import TurnChange, tell_turnabout, turnabouts
from kronika_projections.document import Block, Document, Facts, Heading, Line
from kronika_projections.explanations.explainer import Explainer
from kronika_projections.explanations.explanation import Explanation, explanation_blocks
from kronika_projections.narration.common import verdict_name
from kronika_projections.narration.realm.battles import tell_standing_orders
from kronika_projections.narration.revisions import key_to_signs, retold, struck_and_added
from kronika_projections.narration.sentences import narrate, tell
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
    quoted: bool = True,
    **view: Unpack[Viewpoint],
) -> WriteUp:
    """What all its parties know, unless it is `public`, has `everything`, or is a kingdom's.

    With `quoted`, the complainant's orders are put before the other parties.
    """
    viewer = campaign.world(**view).viewer
    if sum(map(bool, (viewer, public, everything))) > 1:
        raise BadInput.of("write-up-readers")
    dispute = campaign.ask(ShowDispute(name), **view)
    if viewer is not None:
        public, everything = not viewer, False  # the public is a viewer with no name
    readers = (viewer,) if viewer else () if public else dispute.parties
    timeline = timeline_at(campaign, view)
    blocks = write_up_blocks(timeline, name, None if everything else readers, quoted)
    return WriteUp(dispute, Document(blocks))


def when_opened(timeline: Timeline, name: str) -> Timeline:
    """The record as it stood when the complaint was made, whatever was amended since."""
    opened = timeline.replay().history(Dispute.stream(name))[0]
    return Timeline(timeline.log, Moment(opened.position[0]))


def write_up_blocks(
    timeline: Timeline, name: str, readers: Sequence[str] | None, quoted: bool = True
) -> Iterator[Block]:
    """`readers` are kingdoms, none for the public, or None for the game master."""
    present = World(timeline.replay())
    dispute = present.get(Dispute, name)
    yield Heading(_("Dispute: {name}", name=dispute.name))
    facts = [(_("Who"), dispute.by), (_("Parties"), listed(dispute.parties))]
    verdict = verdict_name(dispute.verdict) if dispute.verdict else _("not given yet")
    yield Facts([*(fact for fact in facts if fact[1]), (_("Verdict"), verdict)])
    yield from (Heading(_("Complaint"), 2), Line(_("“{text}”", text=dispute.complaint)))

    then = when_opened(timeline, dispute.name)
    # The game master chose who may read of a fight when he named the dispute's parties.
    parties = {lasting_name(present, one) for one in dispute.parties}
    readers = readers and [lasting_name(present, one) for one in readers]
    addressed = not parties or bool(readers and set(readers) <= parties)
    explainer = Explainer(then, World(then.replay()), readers, disputed=addressed)
    matter = Matter(then, dispute.about)
    record = explainer.explain(_("The record"), matter.happenings)
    quotes = _Quotes(explainer, dispute.by if addressed and quoted else "", record)
    operations = map(timeline.log.operation, dispute.remedies)
    standing = [operation for operation in operations if timeline.liveness.holds(operation)]
    remedies = [_remedy(one, matter, explainer, quotes) for one in standing]

    if dispute.verdict is not None:
        yield from _verdict(timeline, dispute)
    if len(standing) < len(dispute.remedies):
        yield Line(_("A remedy of this verdict has since been undone."), "warning")
    yield from (line for one in remedies for line in one.outcome)
    bookings = (
        move for one in standing for move in one.moves if move.topic == BookCorrection.topic
    )
    for turn in dict.fromkeys(move.turn for move in bookings):
        yield Line(
            _(
                "Later play stands as it was reported, and the change takes effect in turn {turn}."
                " Whatever has been used in play meanwhile stays in the game.",
                turn=turn,
            )
        )
    if orders := list(quotes.in_force(matter)):
        yield Heading(_("The orders"), 2)
        yield from orders
    if record.causes:
        yield from explanation_blocks(record, level=2)
    if lines := [line for one in remedies for line in one.lines]:
        yield Heading(_("What changes"), 2)
        yield from (key_to_signs(), *lines)


def _verdict(timeline: Timeline, dispute: Dispute) -> Iterator[Block]:
    """An earlier one goes without its reasons, which may be what had to be taken back."""
    yield Heading(_("Verdict: {verdict}", verdict=verdict_name(dispute.verdict)), 2)
    yield Line(dispute.reasons)
    history = (entry.body for entry in timeline.replay().history(Dispute.stream(dispute.name)))
    given = [one.verdict for one in history if isinstance(one, DisputeSettled)]
    if earlier := [one for one in given if one != dispute.verdict]:
        yield Line(
            _("It replaces an earlier verdict: {verdict}.", verdict=verdict_name(earlier[-1]))
        )


class _Quotes:
    """Orders to the armies of a disputed battle.

    Whoever complains has put his own before the other parties. Anyone else's stay with their owner.
    """

    def __init__(self, explainer: Explainer, complainant: str, record: Explanation) -> None:
        self._explainer = explainer
        readers = explainer.readers
        same = partial(World(explainer.timeline.replay()).is_same, Kingdom)
        # The record is already cut down, so no army is here whose battle its readers did not see.
        self._armies = {
            army.army: army.kingdom
            for cause in record.causes
            for event in cause.events
            if isinstance(event, BattleStarted | ArmiesArrived)
            for army in event.armies
            if readers is None
            or (army.kingdom and same(army.kingdom, complainant))
            or (army.kingdom and readers and all(same(army.kingdom, one) for one in readers))
        }

    def in_force(self, matter: Matter) -> Iterator[Line]:
        timeline = self._explainer.timeline
        turns = dict.fromkeys(timeline.turn_at(one.move.position) for one in matter.happenings)
        for kingdom in dict.fromkeys(filter(None, self._armies.values())):
            for turn in turns:
                yield from map(Line, self._posted(orders_of(self._explainer.world, kingdom, turn)))
        for event in (event for one in matter.happenings for event in one.events):
            if isinstance(event, BattleStarted | ArmiesArrived):
                for army in (army for army in event.armies if army.army in self._armies):
                    yield Line(tell_standing_orders(army.army, tell_orders(army.orders)))

    def given(self, events: Iterable[AnyEvent]) -> Iterator[str]:
        for event in events:
            if isinstance(event, StandingOrdersGiven) and event.army in self._armies:
                yield tell(event).plain()
            elif isinstance(event, OrdersSubmitted):
                yield from self._posted(event.begin())

    def _posted(self, orders: Orders) -> Iterator[str]:
        """A line that also commands an army elsewhere would give that one away."""
        kingdom, _plus, turn = orders.name.partition("+")
        own = [army for army, owner in self._armies.items() if owner == kingdom]
        for line in orders.post.lines if own and orders.text else ():
            meant = (order for meaning in line.meanings[:1] for order in meaning.orders)
            named = {order.words("army") for order in meant} or {line.text.partition(":")[0]}
            if all(any(is_named(army, words, whole=True) for army in own) for words in named):
                values = {"kingdom": kingdom, "turn": turn, "text": line.text.strip()}
                yield _("{kingdom}, turn {turn}: “{text}”", **values)


class _Remedy(NamedTuple):
    outcome: list[Line]  # in a few sentences
    lines: list[Line]  # struck out and added


def _remedy(operation: Operation, matter: Matter, explainer: Explainer, quotes: _Quotes) -> _Remedy:
    log = explainer.timeline.log
    added = [*operation.moves, *map(log.move, operation.restores)]
    sides: list[list[AnyEvent]] = []
    quoted: list[list[str]] = []
    by_turn: dict[int, tuple[list[AnyEvent], list[AnyEvent]]] = {}
    for side, moves in enumerate((list(map(log.move, operation.voids)), added)):
        played = sorted(with_events(log, moves), key=lambda one: one.move.position)
        if explainer.readers is not None:
            played = matter.part_of(operation, played)
        sides.append([])
        for one in played:
            known = explainer.known(one, Replay(log, Moment(*one.move.id)))
            sides[side] += known
            by_turn.setdefault(one.move.turn, ([], []))[side].extend(known)
        told = {line.plain() for line in narrate(sides[-1])}
        given = quotes.given(event for one in played for event in one.events)
        quoted.append([text for text in given if text not in told])
    ends = (tell(e).plain() for e in sides[1] if isinstance(e, BattleEnded) and e not in sides[0])
    turned = turnabouts(TurnChange(turn, *both) for turn, both in sorted(by_turn.items()))
    outcome = [Line(_("After the correction: {what}", what=text)) for text in ends]
    outcome += map(tell_turnabout, turned)
    return _Remedy(outcome, [*struck_and_added(*quoted), *retold(*sides, details=False)])
