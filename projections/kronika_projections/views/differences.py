"""Two states of the game side by side, with what people call each value."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from kronika.core import AGGREGATES
from kronika.core.i18n import N_, _, listed
from kronika.history.differences import Difference
from kronika.history.names import thing_name
from kronika.journal.log import Log
from kronika.rulesets.characters.ranges import in_brief, split_number
from kronika.rulesets.characters.state import Character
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
    if change.partial or "-" in (change.before, change.after):
        return " – ".join(filter(None, (change.what, _gone_and_come(change))))
    return f"{change.what} {change.before} → {change.after}".strip()


def _gone_and_come(change: Change) -> str:
    come = N_("now also: {what}") if change.partial else N_("now: {what}")
    sides = ((N_("no longer: {what}"), change.before), (come, change.after))
    return ", ".join(_(text, what=what) for text, what in sides if what != "-")


def _cells(change: Change) -> list[object]:
    """In no colour, since what comes is not always for the better."""
    if not change.partial:
        return [change.what, change.before, Span(change.after, "strong")]
    before = _("among others: {what}", what=change.before) if change.before != "-" else ""
    return [change.what, before, Span(_gone_and_come(change), "strong")]


def _things(differences: Sequence[Difference], log: Log) -> Iterator[tuple[str, str, list[Change]]]:
    """Each kind, title and changes. Numbered characters who change alike come as one."""
    fields = field_names()
    alike: dict[object, tuple[str, list[str], list[Change]]] = {}
    for (kind, name), group in groupby(differences, lambda one: (one.kind, one.name)):
        changes = [change for one in group for change in changes_in(one, fields)]
        key = (split_number(name)[0], *changes) if kind == Character.kind else (kind, name)
        alike.setdefault(key, (kind, [], changes))[1].append(name)
    for kind, names, changes in alike.values():
        if names[1:]:
            yield kind, in_brief(names), changes
        elif changes:
            yield kind, thing_name(log, kind, names[0]), changes


def _rows(differences: Sequence[Difference], log: Log, most: int) -> Iterator[list[object]]:
    seen: Counter[str] = Counter()
    for kind, title, changes in _things(differences, log):
        if kind == "layers" and (more := len(changes) - most) > 0:
            changes[most:] = [Change(_("… and {count} more.", count=more), "", "")]
        seen[kind] += bool(changes)
        if seen[kind] <= most:
            for index, change in enumerate(changes):
                yield ["" if index else title, *_cells(change)]
    for kind, count in seen.items():
        if count > most:
            rest = _("… and {count} more.", count=count - most)
            yield [_(AGGREGATES[kind].noun) or kind, rest, "", ""]
