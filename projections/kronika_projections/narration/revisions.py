"""Two versions of the same play, told as what was struck out and what came instead."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from kronika.core import AnyEvent
from kronika.core.i18n import _
from kronika.rulesets.realm.battles.events import RoundFought
from kronika.rulesets.realm.kingdoms.events import TreasuryChanged
from kronika.rulesets.realm.orders.events import OrdersSubmitted
from kronika_projections.document import Line, Span, number_ranges
from kronika_projections.narration.realm.battles import tell_round, with_hp_lost
from kronika_projections.narration.sentences import narrate, tell


def retold(old: Sequence[AnyEvent], new: Sequence[AnyEvent], *, details: bool) -> list[Line]:
    """The sentences that differ between two versions of a command, marked - and +.

    Without `details`, a payment whose only change is the balance after it is left out, and so
    is whatever stays the same in a battle's round.
    """
    if not details:
        old, new = _new_payments(old, new), _new_payments(new, old)
        if lines := _compared(old, new, details=False):
            return lines
    return _compared(old, new, details=True)


def _new_payments(events: Sequence[AnyEvent], others: Sequence[AnyEvent]) -> list[AnyEvent]:
    """The events, less the lines of the ledger that the other version has too."""
    shared = Counter(_entry(one) for one in others if isinstance(one, TreasuryChanged))
    kept = []
    for event in events:
        if isinstance(event, TreasuryChanged) and shared[line := _entry(event)]:
            shared[line] -= 1
        else:
            kept.append(event)
    return kept


def _entry(event: TreasuryChanged) -> object:
    return tell(replace(event, balance=0)).text


def _sentences(events: Sequence[AnyEvent], details: bool) -> list[str]:
    told = [line.plain() for line in narrate(events, details=details)]
    orders = (one.text for one in events if details and isinstance(one, OrdersSubmitted))
    return told + [line for text in orders for line in text.splitlines() if line.strip()]


def _compared(old: Sequence[AnyEvent], new: Sequence[AnyEvent], *, details: bool) -> list[Line]:
    before, after = _sentences(old, details), _sentences(new, details)
    if not details:
        before, after = _shortened(before, old, new), _shortened(after, new, old)
    return struck_and_added(before, after)


def _shortened(told: list[str], own: Sequence[AnyEvent], others: Sequence[AnyEvent]) -> list[str]:
    theirs = _rounds(others)
    short = {
        tell_round(one): tell_round(one, theirs[at].deeds)
        for at, one in _rounds(own).items()
        if at in theirs and tell_round(one) != tell_round(theirs[at])
    }
    return [short.get(text, text) for text in told]


def _rounds(events: Sequence[AnyEvent]) -> dict[tuple[str, int], RoundFought]:
    return {
        (one.battle, one.round): with_hp_lost(one, reversed(events[:index]))
        for index, one in enumerate(events)
        if isinstance(one, RoundFought)
    }


def key_to_signs() -> Line:
    return Line(_("A line with - is how it was, and a line with + is how it is now."), "muted")


def struck_and_added(before: Sequence[str], after: Sequence[str]) -> list[Line]:
    lines = []
    for change, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if change != "equal":
            lines += [Line([Span(f"- {text}", "bad")], indent=1) for text in before[i:j]]
            lines += [Line([Span(f"+ {text}", "good")], indent=1) for text in after[k:m]]
    return lines


def name_turns(turns: Iterable[int]) -> str:
    """Such as "turn 3", or "turns 3–7, 9"."""
    distinct = set(turns)
    text = number_ranges(distinct)
    return _("turns {turns}", turns=text) if len(distinct) > 1 else _("turn {turn}", turn=text)
