"""What an undo or a redo did, for people."""

from collections.abc import Iterable, Iterator, Sequence

from kronika.core.i18n import N_, _, listed, ngettext
from kronika.history.disclosures import Told
from kronika.history.names import brief
from kronika.outcomes import Mention, Reverted
from kronika_projections.document import Block, Line, Tone, number_ranges
from kronika_projections.views.presenters import shows_in_detail

_FIRST_LISTED, _LAST_LISTED = 8, 2
_GONE_OUT = {
    "report": (
        N_("The report of turn {turn} has already gone out, to: {who}."),
        N_("The reports of turns {turn} have already gone out, to: {who}."),
    ),
    "receipt": (
        N_(
            "The receipt of turn {turn} has already gone out, to: {who}. "
            "They can foresee any die that is rolled anew in that turn, until it has a new nonce."
        ),
        N_(
            "The receipts of turns {turn} have already gone out, to: {who}. "
            "They can foresee any die rolled anew in those turns, until they have new nonces."
        ),
    ),
}


@shows_in_detail(Reverted)
def _reverted(done: Reverted, details: bool) -> Iterator[Block]:
    # An amendment's later commands only change their version.
    replayed = set(done.voided) & set(done.restored)
    voided, restored = (
        [one for one in mentions if one not in replayed]
        for mentions in (done.voided, done.restored)
    )
    yield from _listed(N_("Undone, {number}: {line}"), voided, "warning", details)
    yield from _listed(N_("Restored, {number}: {line}"), restored, "good", details)
    if replayed:
        numbers = ", ".join(str(one.operation) for one in done.voided if one in replayed)
        yield Line(_("Back to their other version: {numbers}.", numbers=numbers))
    yield from told_warnings(done.told)


def _listed(message: str, mentions: Sequence[Mention], tone: Tone, everything: bool) -> list[Line]:
    lines = [
        Line(
            _(message, number=one.operation, line=one.line if everything else brief(one.line)), tone
        )
        for one in mentions
    ]
    hidden = len(lines) - _FIRST_LISTED - _LAST_LISTED
    if hidden > 1 and not everything:
        more = ngettext("… {n} more operation …", "… {n} more operations …", hidden)
        lines[_FIRST_LISTED:-_LAST_LISTED] = [Line(more, "muted")]
    return lines


def told_warnings(told: Iterable[Told]) -> Iterator[Block]:
    by_turn: dict[tuple[str, int], list[str]] = {}
    for one in told:
        by_turn.setdefault((one.what, one.turn), []).extend(one.audience or [""])
    alike: dict[tuple[str, str], list[int]] = {}
    for (what, turn), audience in by_turn.items():
        named = list(dict.fromkeys(filter(None, audience)))
        public = _("everyone else, in its public version") if named else _("everyone")
        alike.setdefault((what, listed(named + [public] * ("" in audience))), []).append(turn)
    for (what, who), turns in alike.items():
        single, several = _GONE_OUT[what]
        text = _(several if turns[1:] else single, turn=number_ranges(turns), who=who)
        yield Line(text, "warning")
