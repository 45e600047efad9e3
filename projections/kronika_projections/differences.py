"""Two states of the game, side by side."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from kronika.characters.terms import tell_blade, tell_severity, tell_status
from kronika.core.text import _
from kronika.history.differences import Difference
from kronika.realm.armies.army import STATUS_NAMES
from kronika.realm.armies.names import resource_label
from kronika.realm.kingdoms import words
from kronika.realm.land.terrain import terrain_name
from kronika_projections.document import Span, Table
from kronika_projections.field_names import BOOKKEEPING, field_name, field_names, kind_names

_MOST_OF_A_KIND = 40

# How to word one value, or one item of a list, by kind and field.
_WORDING: dict[tuple[str, str], Callable[[Any], str]] = {
    ("army", "status"): lambda status: _(STATUS_NAMES[status]),
    ("army", "troops.resources"): lambda one: resource_label(one[0]) + f" ×{one[1]}" * (one[1] > 1),
    ("character", "status"): tell_status,
    ("character", "blade"): tell_blade,
    ("character", "wounds"): lambda wound: tell_severity(wound["severity"]),
    ("hex", "terrain"): terrain_name,
    ("hex", "improvements"): lambda one: words.called(words.improvement_names, one),
    ("kingdom", "armies"): lambda troop: str(troop["army"]),
    ("kingdom", "losses"): lambda loss: str(loss["army"]),
    ("kingdom", "militarism"): lambda one: words.called(words.militarism_names, one),
    ("kingdom", "settlements"): lambda town: f"{town['name']} ({len(town.get('buildings', ()))})",
    ("kingdom", "supplies"): lambda one: " ← ".join(filter(None, (resource_label(one[0]), one[1]))),
    ("relation", "stance"): lambda one: words.called(words.stance_names, one),
}


def difference_table(differences: Sequence[Difference]) -> Table:
    kinds, fields = kind_names(), field_names()
    rows: list[list[object]] = []
    seen: Counter[str] = Counter()
    for (kind, name), group in groupby(differences, lambda one: (one.kind, one.name)):
        seen[kind] += 1
        if seen[kind] <= _MOST_OF_A_KIND:
            thing = kinds[kind] if kind == "turn" else f"{kinds.get(kind, kind)} {name}"
            for index, (field, before, after) in enumerate(_changes(list(group), fields)):
                rows.append(
                    ["" if index else thing, field, Span(before, "bad"), Span(after, "good")]
                )
    for kind, count in seen.items():
        if count > _MOST_OF_A_KIND:
            more = _("… and {count} more.", count=count - _MOST_OF_A_KIND)
            rows.append([kinds.get(kind, kind), more, "", ""])
    return Table([_("What"), "", _("Before"), _("After")], rows)


def _changes(group: Sequence[Difference], names: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    if not group[0].field:
        yield ("", _("there"), _("gone")) if group[0].before else ("", _("not there"), _("there"))
        return
    shown = [one for one in group if one.field.rpartition(".")[2] not in BOOKKEEPING]
    named = [(name, one) for one in shown if (name := field_name(one.field, names)) is not None]
    if any(one.kind in ("knowledge", "encounter") for one in shown) or (shown and not named):
        yield "", "", _("changed")
    else:
        yield from ((name, *_values(one)) for name, one in named)


def _values(difference: Difference) -> tuple[str, str]:
    wording = _WORDING.get((difference.kind, difference.field), _plainly)

    def items(value: Any) -> Counter[str]:
        values = value if isinstance(value, list | tuple) else [value]
        return Counter(wording(item) for item in values if item not in (None, ""))

    old, new = items(difference.before), items(difference.after)
    # Of a list, only what came or went.
    rest = ["…"] if old != new and old & new else []
    gone, came = (old - new, new - old) if rest else (old, new)
    before, after = (", ".join([*rest, *side.elements()]) or "-" for side in (gone, came))
    return before, after


def _plainly(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list | tuple | dict):
        return " ".join(map(_plainly, value.values() if isinstance(value, dict) else value))
    return str(value)
