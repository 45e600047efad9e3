"""Two states of the game, side by side."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec

from kronika.core.text import _
from kronika.history.differences import Difference
from kronika_projections.document import Span, Table
from kronika_projections.field_names import field_name, kind_name

_MOST_OF_A_KIND = 60


def difference_table(differences: Sequence[Difference]) -> Table:
    rows: list[list[object]] = []
    seen: Counter[str] = Counter()
    previous = None
    for one in differences:
        field = field_name(one.field) if one.field else ""
        if field is None:
            continue
        seen[one.kind] += 1
        if seen[one.kind] <= _MOST_OF_A_KIND:
            thing = "" if previous == (one.kind, one.name) else f"{kind_name(one.kind)} {one.name}"
            before, after = _values(one)
            rows.append([thing, field, Span(before, "bad"), Span(after, "good")])
            previous = one.kind, one.name
    for kind, count in seen.items():
        if count > _MOST_OF_A_KIND:
            more = _("… and {count} more.", count=count - _MOST_OF_A_KIND)
            rows.append([kind_name(kind), more, "", ""])
    return Table([_("What"), "", _("Before"), _("After")], rows)


def _values(difference: Difference) -> tuple[str, str]:
    before, after = difference.before, difference.after
    if not difference.field:
        return (_("there"), _("gone")) if before else (_("not there"), _("there"))
    if isinstance(before, list | tuple) and isinstance(after, list | tuple):
        old, new = Counter(map(_value, before)), Counter(map(_value, after))
        if old != new and (old & new):
            # Of a long list, only what came or went.
            gone, came = (old - new).elements(), (new - old).elements()
            return ", ".join(["…", *gone]), ", ".join(["…", *came])
    return _value(before), _value(after)


def _value(value: Any) -> str:
    match value:
        case None | "" | []:
            return "-"
        case bool():
            return _("yes") if value else _("no")
        case list() | tuple():
            return ", ".join(map(_value, value))
        case dict():
            parts = (
                (field_name(key) or "") if item is True else _value(item)
                for key, item in value.items()
                if item not in (None, "", [], ()) and item is not False
            )
            return " ".join(parts)
        case str() | int():
            return str(value)
    return msgspec.json.encode(value).decode()
