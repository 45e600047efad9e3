"""Pieces of output that the history commands share."""

from collections.abc import Iterable, Iterator

from kronika.core import AnyEvent
from kronika.core.i18n import _, listed
from kronika.history.disclosures import Told
from kronika_projections.document import Block, Line


def event_json(event: AnyEvent) -> dict[str, object]:
    return {"topic": event.topic, "data": event}


def told_warnings(told: Iterable[Told]) -> Iterator[Block]:
    by_turn: dict[tuple[str, int], list[str]] = {}
    for one in told:
        by_turn.setdefault((one.what, one.turn), []).extend(one.audience or [_("everyone")])
    for (what, turn), audience in by_turn.items():
        who = listed(dict.fromkeys(audience))
        if what == "report":
            text = _(
                "The report of turn {turn} has already gone out, to: {who}.", turn=turn, who=who
            )
        else:
            text = _(
                "The receipt of turn {turn} has already gone out, to: {who}. "
                "They can foresee that turn's dice until a new nonce is given.",
                turn=turn,
                who=who,
            )
        yield Line(text, "warning")
