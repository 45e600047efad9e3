"""One value that differs between two states, in words."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec

from kronika.core import AGGREGATES, Trace, total
from kronika.core.i18n import _, pgettext
from kronika.history.differences import Difference
from kronika.rulesets.characters import terms
from kronika.rulesets.realm.armies.rules import resource_name
from kronika.rulesets.realm.armies.state import STATUS_NAMES, Duty
from kronika.rulesets.realm.armies.talents import boon_name, special_name
from kronika.rulesets.realm.battles.standing_orders import Order, tactic_name, tell_order
from kronika.rulesets.realm.council.rules import role_name
from kronika.rulesets.realm.edicts.rules import lazy_tie
from kronika.rulesets.realm.edicts.state import TradeRoute
from kronika.rulesets.realm.incidents.state import Incident
from kronika.rulesets.realm.kingdoms.commands.modes import mode_names
from kronika.rulesets.realm.kingdoms.names import (
    called,
    lazy_work,
    militarism_names,
    stance_names,
    work_names,
)
from kronika.rulesets.realm.kingdoms.state import Leader
from kronika.rulesets.realm.land.layers import layer_name
from kronika.rulesets.realm.land.passages import Passage
from kronika.rulesets.realm.land.rules import terrain_name
from kronika.rulesets.realm.land.state import improvement_name
from kronika.rulesets.realm.lasting.state import Effect
from kronika.rulesets.realm.marches.rules import tell_duty
from kronika.rulesets.realm.orders import wording
from kronika.rulesets.realm.orders.readings import ReadLine
from kronika.rulesets.realm.orders.state import Repeat
from kronika.rulesets.realm.pacts.state import PACT_STATUSES
from kronika.rulesets.realm.spies.commands import secret_names
from kronika_projections.maps.captions import tell_passage
from kronika_projections.narration.realm.commanders import tell_lot
from kronika_projections.narration.realm.edicts import tell_route
from kronika_projections.narration.realm.incidents import tell_incident
from kronika_projections.narration.realm.kingdoms import tell_choice
from kronika_projections.narration.realm.lasting import tell_effect
from kronika_projections.views.field_names import BOOKKEEPING, field_name


class Change(NamedTuple):
    what: str
    before: str
    after: str
    partial: bool = False  # of a list: these went and came, and others stay


# How to word one value, or one item of a list, by kind and field.
_WORDING: dict[tuple[str, str], Callable[[Any], str]] = {
    ("army", "status"): lambda status: _(STATUS_NAMES[status]),
    ("army", "troops.resources"): lambda one: resource_name(one[0]) + f" ×{one[1]}" * (one[1] > 1),
    ("army", "effects"): lambda one: tell_effect(msgspec.convert(one, Effect), of_army=True),
    ("kingdom", "effects"): lambda one: tell_effect(msgspec.convert(one, Effect)),
    **{("kingdom", id): tell_choice for id in ("alignment", "government", "enforcer", "renown")},
    ("kingdom", "leaders"): lambda one: _leader(msgspec.convert(one, Leader)),
    ("kingdom", "unsettled"): role_name,
    ("hex", "features"): improvement_name,
    ("army", "special"): special_name,
    ("army", "officer.boons"): boon_name,
    ("army", "officer.sought"): boon_name,
    ("army", "officer.fate"): lambda fate: tell_lot(fate, None, 0).partition(",")[0],
    ("army", "reserve"): lambda building: str(lazy_work(building)),
    ("army", "tactics"): tactic_name,
    ("character", "status"): terms.tell_status,
    ("character", "empty_guns"): terms.tell_gun,
    ("character", "monastyr.weapon"): terms.tell_weapon,
    ("character", "blade"): terms.tell_blade,
    ("character", "wounds"): lambda wound: terms.tell_severity(wound["severity"]),
    ("hex", "terrain"): terrain_name,
    ("hex", "improvements"): improvement_name,
    ("kingdom", "armies"): lambda troop: f"{troop['army']} ({troop['soldiers']})",
    ("kingdom", "losses"): lambda loss: str(loss["army"]),
    ("kingdom", "militarism"): lambda one: called(militarism_names, one),
    ("kingdom", "supplies"): lambda one: " ← ".join(filter(None, (resource_name(one[0]), one[1]))),
    ("design-requests", "requests"): lambda request: str(request["unit"]),
    ("passages", "passages"): lambda one: tell_passage(msgspec.convert(one, Passage)),
    ("kingdom", "mode"): lambda mode: mode_names()[mode],
    ("army", "duty"): lambda duty: tell_duty(msgspec.convert(duty, Duty)),
    ("pact", "status"): lambda status: _(PACT_STATUSES[status]),
    ("pact", "terms.tributes"): lambda one: f"{one['payer']} → {one['payee']} {one['amount']} BP",
    ("intelligence", "missions"): lambda mission: str(mission["other"]),
    ("intelligence", "reports"): lambda one: f"{one['other']} ({secret_names()[one['what']]})",
    **dict.fromkeys(
        (("events", "ongoing"), ("drawn-events", "waiting")),
        lambda one: tell_incident(msgspec.convert(one, Incident)),
    ),
    **dict.fromkeys(
        (("dealings", "ties"), ("dealings", "offers")),
        lambda one: f"{one['kingdom']} ({lazy_tie(one['level'])})",
    ),
    ("dealings", "routes"): lambda one: tell_route(msgspec.convert(one, TradeRoute)),
    ("relation", "stance"): lambda one: called(stance_names, one),
    ("orders", "reading.lines"): lambda line: _ruling(msgspec.convert(line, ReadLine)),
    ("repeats", "orders"): lambda one: wording.tell_order(msgspec.convert(one, Repeat).order),
    ("standing-orders", "orders.orders"): lambda one: tell_order(msgspec.convert(one, Order)),
}


def changes_in(one: Difference, names: dict[str, str]) -> Iterator[Change]:
    if not one.field:
        sides = (_("there"), _("gone")) if one.before else (_("not there"), _("there"))
        yield Change("", *sides)
    elif parts := _PARTS.get((one.kind, one.field)):
        old, new = parts(one.before), parts(one.after)
        changed = (part for part in old | new if old.get(part) != new.get(part))
        yield from (Change(part, old.get(part, "-"), new.get(part, "-")) for part in changed)
    elif one.kind == "layers":
        before, after = (layer_name(side or "") for side in (one.before, one.after))
        yield Change(one.field.removeprefix("hexes."), before, after)
    elif one.kind in ("standing-orders", "repeats", "passages"):
        yield _values("", one)
    elif one.kind == "orders" and one.field == "versions":
        old_lines, new_lines = ("".join(side[-1:]).splitlines() for side in (one.before, one.after))
        yield _values(names["text"], Difference(one.kind, one.name, "", old_lines, new_lines))
    elif (one.kind, one.field) == ("orders", "reading.lines"):
        ruled = (
            [line for line in side or () if "ruled" in line] for side in (one.before, one.after)
        )
        what = pgettext("field", "game master's reading")
        change = _values(what, Difference(one.kind, one.name, one.field, *ruled))
        yield from [change] * (change.before != change.after)
    elif label := dict(AGGREGATES[one.kind].labels).get(one.field):
        yield Change(_(label), _plainly(one.before), _plainly(one.after))
    elif one.field.rpartition(".")[2] not in BOOKKEEPING:
        name = field_name(one.field, names)
        if name is not None:
            yield _values(name, one)


def _engagements(engagements: Any) -> dict[str, str]:
    parts = {}
    for one in engagements:
        title = _("engagement {number}", number=one["number"])
        parts[title] = ", ".join(one["fighters"])
        parts[f"{title}, {pgettext('field', 'round')}"] = str(one.get("rounds", 0))
        side = _("the second side") if one["initiative"] else _("the first side")
        parts[f"{title}, {pgettext('field', 'initiative')}"] = side
    return parts


def _bonus_dice(members: Any) -> dict[str, str]:
    due = {one["name"]: msgspec.convert(one.get("bonus", ()), Trace) for one in members}
    return {
        _("dice due to {name}", name=name): f"{total(bonus):+}"
        for name, bonus in due.items()
        if bonus
    }


def _settlements(towns: Any) -> dict[str, str]:
    parts = {}
    for town in towns:
        parts[town["name"]] = town["hex"]
        works = Counter(town.get("buildings", ())) + Counter(district=town.get("districts", 1))
        for id, count in works.items():
            parts[f"{town['name']}, {called(work_names, id)}"] = str(count)
    return parts


# Values that take a row for each of their parts.
_PARTS: dict[tuple[str, str], Callable[[Any], dict[str, str]]] = {
    ("fight", "engagements"): _engagements,
    ("fight", "members"): _bonus_dice,
    ("kingdom", "settlements"): _settlements,
}


def _leader(one: Leader) -> str:
    bonus = dict(one.bonuses).get(one.role)
    numbers = (
        [f"{id} {value:+}" for id, value in one.abilities] if bonus is None else [f"{bonus:+}"]
    )
    return f"{one.person} ({' '.join([role_name(one.role or '-'), *numbers])})"


def _ruling(line: ReadLine) -> str:
    orders = line.ruled.orders if line.ruled else ()
    return f"{line.line}: {wording.tell_meaning(orders) or pgettext('order', 'no orders')}"


def _values(what: str, difference: Difference) -> Change:
    wording = _WORDING.get((difference.kind, difference.field), _plainly)

    def items(value: Any) -> Counter[str]:
        values = value if isinstance(value, list | tuple) else [value]
        return Counter(wording(item) for item in values if item not in (None, ""))

    old, new = items(difference.before), items(difference.after)
    # Of a list, only what came or went.
    partial = old != new and bool(old & new)
    gone, came = (old - new, new - old) if partial else (old, new)
    before, after = (", ".join(side.elements()) or "-" for side in (gone, came))
    return Change(what, before, after, partial)


def _plainly(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list | tuple | dict):
        return " ".join(map(_plainly, value.values() if isinstance(value, dict) else value))
    return str(value)
