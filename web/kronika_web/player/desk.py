"""What only a server can show a player: the schedule, nonces, receipts and disputes."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from kronika.core import Refusal
from kronika.core.actor import PUBLIC
from kronika.core.calendar import Nonce
from kronika.history.receipts import issued_receipts, recorded_commitment
from kronika.journal.replay import Moment
from kronika.journal.timeline import Timeline, notices
from kronika.rulesets.common.dice import NonceGiven
from kronika.rulesets.common.disputes import Dispute, DisputeView, ListDisputes
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_projections.narration.common import verdict_name
from kronika_projections.receipts import as_page, audience_of
from kronika_projections.reports.battles import battles_in
from kronika_projections.views.disputes import write_up_blocks
from kronika_web.hosting.schedule import Status
from kronika_web.markup import document_html
from kronika_web.player.view import PlayerView


class Complaint(NamedTuple):
    by: str
    text: str
    verdict: str
    reasons: str


class Issue(NamedTuple):
    operation: int
    reader: str  # the kingdom, or else the public


class Desk:
    def __init__(self, view: PlayerView, status: Status) -> None:
        self._view = view
        self.status = status

    @property
    def stage(self) -> str:
        """When it changes, the whole page is out of date."""
        return f"{self.status.turn}{'-held' * self.status.held}"

    def commitment(self) -> str | None:
        return recorded_commitment(self._view.timeline.log, self.status.turn)

    def nonces(self) -> list[NonceGiven]:
        entries = self._view.timeline.replay().history(Nonce.stream(str(self.status.turn)))
        return [entry.body for entry in entries if isinstance(entry.body, NonceGiven)]

    def receipts(self) -> dict[int, Issue]:
        """By turn, the latest first. One from before a turn was ended anew is left out."""
        view, public, own = self._view, dict[int, Issue](), dict[int, Issue]()
        for number, notice in notices(view.timeline.log):
            if notice.what != "receipt" or notice.turn not in view.ended_turns:
                continue
            if (span := view.timeline.turn_span(notice.turn)) is None or number < span[1][0]:
                continue
            if not notice.audience:
                public[notice.turn] = Issue(number, PUBLIC)
            elif view.world.is_same(Kingdom, "+".join(notice.audience), view.kingdom):
                own[notice.turn] = Issue(number, notice.audience[0])
        return dict(sorted((public | own).items(), reverse=True))

    def receipt(self, turn: int) -> str:
        """A page that checks itself, as it was issued, whatever has been corrected since."""
        if (issue := self.receipts().get(turn)) is None:
            raise Refusal.of("receipt-not-his", turn=turn)
        then = Timeline(self._view.timeline.log, Moment(issue.operation))
        [issued] = issued_receipts(then, turn, [audience_of(issue.reader)])
        return as_page(self._view.campaign, issued, issue.reader)

    def complaints(self) -> Iterator[Complaint]:
        """Without their names, which are free or taken whoever may read them."""
        for one in self._disputes():
            yield Complaint(one.by, one.complaint, verdict_name(one.verdict), one.reasons)

    def write_up(self, number: int) -> Markup:
        """Of the kingdom's disputes, counted from 1."""
        if not 1 <= number <= len(disputes := self._disputes()):
            raise Refusal.of("unknown-dispute", name=number)
        view = self._view
        blocks = write_up_blocks(view.timeline, disputes[number - 1].name, (view.kingdom,))
        return document_html(blocks, titled=False)

    def _disputes(self) -> list[DisputeView]:
        """Oldest first."""
        history = self._view.timeline.replay().history
        known = ListDisputes().answer(self._view.world).disputes
        return sorted(known, key=lambda one: history(Dispute.stream(one.name))[0].position)


def last_battles(view: PlayerView) -> list[tuple[str, str]]:
    """Those that the kingdom fought in the last turn, each with where it was."""
    return [
        (battle.name, record.where(battle.hex) if battle.hex else "")
        for record in map(view.record, view.ended_turns[-1:])
        for battle in battles_in([e for e in record.events if getattr(e, "battle", None)])
        if any(muster.kingdom == record.reader for muster, _entry in battle.lineup)
    ]
