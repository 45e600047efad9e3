"""The notice that tells a player what was corrected, and why."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from kronika.core import AnyEvent, Roll, RoundPlay
from kronika.core.i18n import _, ngettext
from kronika.journal.log import Log
from kronika.rulesets.realm.kingdoms.events import TreasuryChanged
from kronika_projections.corrections.disclosed import Booked, Correction
from kronika_projections.corrections.turnabouts import TurnChange, tell_turnabout, turnabouts
from kronika_projections.document import Block, Line
from kronika_projections.narration.realm.kingdoms import tell_entry
from kronika_projections.narration.revisions import name_turns, retold
from kronika_projections.reports.record import TurnRecord
from kronika_projections.views.differences import difference_lines

_MOST_LINES = 5


def notice_blocks(
    corrections: Sequence[Correction], log: Log, *, details: bool = False
) -> Iterator[Block]:
    given: tuple[str, ...] = ()
    for index, correction in enumerate(corrections):
        yield from [Line()] * bool(index)
        yield Line(_opening(correction), "warning")
        # A turn that was played again, and what is booked for those after it, have one reason.
        if not (correction.kept and set(correction.reasons) <= set(given)):
            yield from (Line(_("Reason: {why}", why=why), "strong") for why in correction.reasons)
        given = () if correction.kept else correction.reasons
        yield from map(tell_turnabout, turnabouts(correction.turns))
        yield from _story(correction.turns, details)
        items = _booked(correction.kept) if correction.kept else _reckoned(correction)
        yield from (Line(f"{signed(amount)} BP: {what}", indent=1) for amount, what in items)
        if items:
            amount = signed(sum(amount for amount, _what in items))
            yield Line(_("Your treasury is corrected by {amount} BP.", amount=amount), "strong")
        others = [one for one in correction.differences if one.field != "treasury"]
        # What is booked for it tells how things stand today, which is what he needs.
        booked = (one for one in corrections[index + 1 :] if one.kept and not correction.kept)
        if any(one.reasons == correction.reasons for one in booked):
            continue
        if lines := list(difference_lines(others, log)):
            yield Line(_("What else is now different:"))
            yield from (Line(line.text, indent=1) for line in lines)


def as_corrected(
    record: TurnRecord, corrections: Sequence[Correction]
) -> tuple[TurnRecord, list[Line]]:
    """What only keeps a turn as it was reported is said once, and netted against the correction."""
    held = [event for event in record.events if _is_held(event)]
    moved = _carried_forward(corrections, record.turn) + _amounts(held).total()
    events = [event for event in record.events if not _is_held(event)]
    notice = _(
        "This turn was played before the correction, and stands as it was first reported. "
        "The difference is made good in a later report."
    )
    waits = bool(held) and not any(one.kept for one in corrections)
    return replace(record, events=events, corrected=moved), [Line(notice, "strong")] * waits


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def _opening(correction: Correction) -> str:
    if kept := correction.kept:
        return _(
            "A mistake in turn {first} is put right in turn {turn}. What happened since stands.",
            first=kept.mistake_in,
            turn=kept.booked_in,
        )
    unheld = (
        TurnChange(turn, *([e for e in side if not _is_held(e)] for side in sides))
        for turn, *sides in correction.turns
    )
    turns = name_turns([one.turn for one in unheld if one.shows()] or [correction.turns[0].turn])
    return _("What you were told has been corrected: {turns}.", turns=turns)


def _carried_forward(corrections: Iterable[Correction], turn: int) -> int:
    """The BP by which they move a turn's opening balance from what was last reported."""
    changes = (change for one in corrections for change in (*one.turns, *one.held))
    earlier = (change for change in changes if change.turn < turn)
    return sum(_amounts(one.after).total() - _amounts(one.before).total() for one in earlier)


def _story(changes: Sequence[TurnChange], details: bool) -> Iterator[Block]:
    """Where the two versions part. With `details`, all that differs from there on."""
    for change in changes:
        old, new = (list(filter(_is_story, side)) for side in change[1:])
        lines = retold(old, new, details=True) if details else _in_brief(old, new)
        if lines:
            yield Line(_("Turn {turn}, struck out (-) and added (+):", turn=change.turn))
            yield from lines
            if not details:
                return


def _in_brief(old: Sequence[AnyEvent], new: Sequence[AnyEvent]) -> list[Line]:
    """A battle's rounds are told only if nothing else differs. Each version gets equal room."""
    outlines = ([e for e in side if not isinstance(e, RoundPlay | Roll)] for side in (old, new))
    lines = retold(*outlines, details=False) or retold(old, new, details=False)
    shown: list[Line] = []
    signs, totals = Counter[str](), Counter(line.plain()[0] for line in lines)
    for line in lines:
        signs[sign := line.plain()[0]] += 1
        # A few lines more take no longer to read than word that they were left out.
        shown += [line] * (signs[sign] <= _MOST_LINES or totals[sign] <= 2 * _MOST_LINES)
    if more := len(lines) - len(shown):
        text = ngettext("… and {n} more line.", "… and {n} more lines.", more)
        shown.append(Line(text, "muted", 1))
    return shown


def _is_story(event: AnyEvent) -> bool:
    return not isinstance(event, TreasuryChanged) and not _is_held(event)


def _is_held(event: AnyEvent) -> bool:
    """Whether it only keeps later play as it was reported, which is no news."""
    return getattr(event, "held", False)


def _entries(events: Iterable[AnyEvent]) -> list[TreasuryChanged]:
    return [event for event in events if isinstance(event, TreasuryChanged)]


def _amounts(events: Iterable[AnyEvent]) -> Counter[tuple[str, str, str]]:
    amounts: Counter[tuple[str, str, str]] = Counter()
    for entry in _entries(events):
        amounts[entry.item()] += entry.amount
    return amounts


def _booked(kept: Booked) -> list[tuple[int, str]]:
    return [(entry.amount, tell_entry(entry)) for entry in _entries(kept.events)]


def _reckoned(correction: Correction) -> list[tuple[int, str]]:
    """An item for each purpose, over all the turns in which its amount differs."""
    items: dict[tuple[str, str, str], list[tuple[int, int, int]]] = {}
    purposes: dict[tuple[str, str, str], str] = {}
    held = [event for one in correction.held for event in one.after]
    for change in (*correction.turns, TurnChange(correction.turns[-1].turn, (), held)):
        old, new = _amounts(change.before), _amounts(change.after)
        for entry in _entries([*change.before, *change.after]):
            # The terms of a sum hold for one turn and one version only.
            named = replace(entry, trace=()) if entry.trace[1:] else entry
            purposes.setdefault(entry.item(), tell_entry(named))
        for item in dict.fromkeys([*old, *new]):
            if old[item] != new[item]:
                items.setdefault(item, []).append((change.turn, old[item], new[item]))
    found = []
    for item, by_turn in items.items():
        turns, before, after = zip(*by_turn, strict=True)
        sums = {"before": signed(sum(before)), "after": signed(sum(after))}
        how = _("{turns}; {after} instead of {before}", turns=name_turns(turns), **sums)
        if difference := sum(after) - sum(before):
            found.append((difference, f"{purposes[item]} ({how})"))
    return found
