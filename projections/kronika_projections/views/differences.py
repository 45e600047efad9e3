"""Two states of the game side by side, with what people call each value."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from kronika.core import AGGREGATES
from kronika.core.i18n import _, listed
from kronika.history.differences import Difference
from kronika.history.names import thing_name
from kronika.journal.log import Log
from kronika_projections.document import Block, Line, Span, Table
from kronika_projections.views.changes import Change, changes_in
from kronika_projections.views.field_names import field_names

_MOST_OF_A_KIND = 40

# What kingdoms have seen follows from the rest, and is too intricate for a row.
_KNOWLEDGE = ("knowledge", "encounter")


def difference_blocks(
    differences: Sequence[Difference], log: Log, *, whole: bool = False
) -> Iterator[Block]:
    shown = [one for one in differences if one.kind not in _KNOWLEDGE]
    rows = list(_rows(shown, log, sys.maxsize if whole else _MOST_OF_A_KIND))
    if rows:
        yield Table([_("What"), "", _("Before"), _("After")], rows)
    if knowing := dict.fromkeys(one.name for one in differences if one.kind == "knowledge"):
        text = _("What has been seen differs for: {kingdoms}.", kingdoms=listed(knowing))
        yield Line(text, "muted" if rows else "plain")
    elif not rows:
        yield Line(_("Only the program's bookkeeping differs. --json lists it."))


def is_worded(difference: Difference) -> bool:
    """Whether people are shown it, as they are not the program's own counters."""
    return difference.kind not in _KNOWLEDGE and any(changes_in(difference, field_names()))


def difference_lines(differences: Sequence[Difference], log: Log) -> Iterator[Line]:
    """A line for each thing, which suits a phone better than a table does."""
    fields = field_names()
    shown = (one for one in differences if one.kind not in _KNOWLEDGE)
    for (kind, name), group in groupby(shown, lambda one: (one.kind, one.name)):
        if told := [_in_line(change) for one in group for change in changes_in(one, fields)]:
            thing = name if kind in ("army", "kingdom") else thing_name(log, kind, name)
            yield Line([Span(thing, "strong"), Span(f": {'; '.join(told)}.")])


def _in_line(change: Change) -> str:
    """What only came or went is told by its sign."""
    field, *sides = change
    before, after = ("" if side in ("-", "…") else side.removeprefix("…, ") for side in sides)
    if before and after and not sides[0].startswith("…"):
        return f"{field} {before} → {after}".strip()
    signed = (f"{sign} {side}" for sign, side in (("−", before), ("+", after)) if side)
    return f"{field} {', '.join(signed)}".strip()


def _rows(differences: Sequence[Difference], log: Log, most: int) -> Iterator[list[object]]:
    fields = field_names()
    seen: Counter[str] = Counter()
    for (kind, name), group in groupby(differences, lambda one: (one.kind, one.name)):
        changes = [change for one in group for change in changes_in(one, fields)]
        if kind == "layers" and (more := len(changes) - most) > 0:
            changes[most:] = [(_("… and {count} more.", count=more), "", "")]
        seen[kind] += bool(changes)
        if seen[kind] <= most:
            for index, (field, before, after) in enumerate(changes):
                thing = "" if index else thing_name(log, kind, name)
                yield [thing, field, Span(before, "bad"), Span(after, "good")]
    for kind, count in seen.items():
        if count > most:
            rest = _("… and {count} more.", count=count - most)
            yield [_(AGGREGATES[kind].noun) or kind, rest, "", ""]
