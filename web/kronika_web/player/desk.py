"""What only a server can show a player: the schedule, nonces, receipts and disputes."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from kronika.core import Refusal
from kronika.core.actor import PUBLIC
from kronika.core.calendar import Nonce
from kronika.history.receipts import is_issued, issued_receipts, recorded_commitment
from kronika.journal.timeline import notices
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

    def receipts(self) -> dict[int, str]:
        """The latest first, each with its reader: the kingdom, or else the public."""
        view, found = self._view, dict[int, str]()
        for _number, notice in notices(view.timeline.log):
            if notice.what == "receipt" and notice.turn in view.ended_turns:
                if not notice.audience:
                    found.setdefault(notice.turn, PUBLIC)
                elif view.world.is_same(Kingdom, "+".join(notice.audience), view.kingdom):
                    found[notice.turn] = notice.audience[0]
        return dict(sorted(found.items(), reverse=True))

    def receipt(self, turn: int) -> str:
        """A page of its own, which checks itself. Only the game master issues one."""
        reader, timeline = self.receipts().get(turn), self._view.timeline
        if reader is None or not is_issued(timeline, turn, audience_of(reader)):
            raise Refusal.of("receipt-not-his", turn=turn)
        [issued] = issued_receipts(timeline, turn, [audience_of(reader)])
        return as_page(self._view.campaign, issued, reader)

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
