"""Two states of the game side by side, with what people call each value."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

import msgspec

from kronika.core import AGGREGATES, Trace, total
from kronika.core.i18n import _, listed, pgettext
from kronika.history.differences import Difference
from kronika.history.names import thing_name
from kronika.journal.log import Log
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
from kronika_projections.document import Block, Line, Span, Table
from kronika_projections.maps.captions import tell_passage
from kronika_projections.narration.realm.commanders import tell_lot
from kronika_projections.narration.realm.edicts import tell_route
from kronika_projections.narration.realm.incidents import tell_incident
from kronika_projections.narration.realm.kingdoms import choice_names, tell_choice
from kronika_projections.narration.realm.lasting import tell_effect

# Counters that only the program cares about.
BOOKKEEPING = {
    *("bouts", "tests", "fell_in", "last_engagement", "free_rounds", "agility_ties"),
    *("acts", "throws", "counted_in", "dues", "expedition"),
    *("came_from", "route", "trail", "trail_turn", "battles", "marched", "fought", "rested"),
    *(
        "arrears_morale",
        "stripped",
        "at_bay",
        "used",
        "checks",
        "quiet",
        "carried_out",
        "former_names",
        "by_charts",
    ),
    *("trials", "council", "apart", "lost"),
}
# Parts that need no word of their own before their fields.
_CONTAINERS = ("monastyr", "wstega", "troops", "design", "conditions", "terms")

_MOST_OF_A_KIND = 40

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
# What kingdoms have seen follows from the rest, and is too intricate for a row.
_KNOWLEDGE = ("knowledge", "encounter")

Change = tuple[str, str, str]  # what, before, after


def field_names() -> dict[str, str]:
    return {
        "turn": pgettext("field", "turn"),
        "text": pgettext("field", "text"),
        "status": pgettext("field", "status"),
        "wounds": pgettext("field", "wounds"),
        "scars": pgettext("field", "scars"),
        "blade": pgettext("field", "blade"),
        "empty_guns": pgettext("field", "empty guns"),
        "fight": pgettext("field", "fight"),
        "clash": pgettext("field", "clash"),
        "fencing": pgettext("field", "Fencing"),
        "skill": pgettext("field", "skill"),
        "endurance": pgettext("field", "Endurance"),
        "dice": pgettext("field", "dice"),
        "shooting": pgettext("field", "Shooting"),
        "gun_skill": pgettext("field", "gun skill"),
        "weapon": pgettext("field", "weapon"),
        "school": pgettext("field", "school"),
        "proficiencies": pgettext("field", "proficiencies"),
        "cloak": pgettext("field", "cloak"),
        "officer": pgettext("field", "officer"),
        "combat": pgettext("field", "Combat"),
        "stamina": pgettext("field", "Stamina"),
        "full_stamina": pgettext("field", "full Stamina"),
        "agility": pgettext("field", "Agility"),
        "regeneration": pgettext("field", "regeneration"),
        "minion_of": pgettext("field", "minion of"),
        "fighting_on": pgettext("field", "fighting on"),
        "minions": pgettext("field", "minions"),
        "round": pgettext("field", "round"),
        "attacker": pgettext("field", "attacker"),
        "conditions": pgettext("field", "conditions"),
        "bad_weather": pgettext("field", "bad weather"),
        "half_dark": pgettext("field", "half-dark"),
        "hp": pgettext("field", "HP"),
        "kingdom": pgettext("field", "kingdom"),
        "elite": pgettext("field", "elite"),
        "morale": pgettext("field", "Morale"),
        "tactics": pgettext("field", "tactics"),
        "overrides": pgettext("field", "overrides"),
        "speed": pgettext("field", "speed"),
        "hex": pgettext("field", "hex"),
        "battle": pgettext("field", "battle"),
        "charisma": _("Charisma"),
        "boons": pgettext("field", "boons"),
        "ransom": _("ransom"),
        "disease": _("disease"),
        "reserve": _("in reserve"),
        "foraging": _("live off the land"),
        "leaderless": _("no commander"),
        "potions_used": pgettext("field", "potions used"),
        "arrears": pgettext("field", "arrears"),
        "cr": pgettext("field", "CR"),
        "soldiers": pgettext("field", "soldiers"),
        "hit_die": pgettext("field", "hit die"),
        "size_steps": pgettext("field", "size steps"),
        "resources": pgettext("field", "resources"),
        "terrain": pgettext("field", "terrain"),
        "road": pgettext("field", "road"),
        "highway": pgettext("field", "highway"),
        "waterfront": pgettext("field", "waterfront"),
        "owner": pgettext("field", "owner"),
        "improvements": pgettext("field", "improvements"),
        "settlement": pgettext("field", "settlement"),
        "treasury": pgettext("field", "treasury"),
        "income": pgettext("field", "income"),
        "population": pgettext("field", "population"),
        "economy": pgettext("field", "Economy"),
        "loyalty": pgettext("field", "Loyalty"),
        "stability": pgettext("field", "Stability"),
        "unrest": pgettext("field", "Unrest"),
        "militarism": pgettext("field", "militarism"),
        "holidays": pgettext("field", "holidays"),
        "promotion": pgettext("field", "promotion"),
        "taxes": pgettext("field", "taxes"),
        "supplies": pgettext("field", "supplies"),
        "armies": pgettext("field", "armies"),
        "hexes": pgettext("field", "hexes"),
        "settlements": pgettext("field", "settlements"),
        "offer": pgettext("field", "offer"),
        "withdrawn": pgettext("field", "withdrawn"),
        "player": pgettext("field", "player character"),
        "minor": pgettext("field", "minor character"),
        "ground": pgettext("field", "ground penalty"),
        "perilous": pgettext("field", "perilous ground"),
        "mounted": pgettext("field", "on horseback"),
        "above": pgettext("field", "on higher ground"),
        "cover": pgettext("field", "in cover"),
        "wait": pgettext("field", "waiting for players"),
        "unit": pgettext("field", "unit type"),
        "mercenary": pgettext("field", "mercenaries"),
        "commander": pgettext("field", "commander's bonus"),
        "commander_name": pgettext("field", "commander"),
        "special": pgettext("field", "special rules"),
        "move_costs": pgettext("field", "movement costs"),
        "waypoints": pgettext("field", "marching to"),
        "recovery_cap": pgettext("field", "cap on recovery"),
        "mount_cr": pgettext("field", "mount's CR"),
        "place": pgettext("field", "name"),
        "losses": pgettext("field", "armies lost"),
        "mode": pgettext("field", "who plays"),
        "parties": pgettext("field", "parties"),
        "broken_by": pgettext("field", "broken by"),
        "words": pgettext("field", "text"),
        "secret": pgettext("pact", "secret"),
        "non_aggression": pgettext("pact", "non-aggression"),
        "last_turn": pgettext("field", "last turn"),
        "tributes": _("tribute"),
        "missions": pgettext("field", "waiting for an answer"),
        "reports": pgettext("field", "reports"),
        "duty": pgettext("field", "duty"),
        "public": pgettext("field", "known to all"),
        "holders": pgettext("field", "may recruit it"),
        "met_by": pgettext("field", "have met it"),
        "requests": pgettext("field", "waiting for an answer"),
        "ties": pgettext("field", "ties"),
        "offers": pgettext("field", "offers"),
        "routes": pgettext("field", "trade routes"),
        "ongoing": pgettext("field", "going on"),
        "waiting": pgettext("field", "waiting for the game master"),
        "stance": pgettext("field", "relations"),
        **choice_names(),
        "leaders": pgettext("field", "leaders"),
        "unsettled": pgettext("field", "vacant for a turn"),
        "features": pgettext("field", "features"),
        "stores": pgettext("field", "BP in the granaries"),
        "effects": pgettext("field", "lasting effects"),
    }


def field_name(path: str, names: dict[str, str]) -> str | None:
    """None for a part too intricate to show as one value, such as a fight's line-up."""
    first, *rest = path.split(".")
    if path == "name":
        return _("Name")
    if first == "value":
        return ".".join(rest)
    if first == "hexes" and rest:
        return None  # a kingdom's chart, hex by hex
    return names.get(rest[0] if first in _CONTAINERS and rest else first)


def difference_blocks(differences: Sequence[Difference], log: Log) -> Iterator[Block]:
    rows = list(_rows([one for one in differences if one.kind not in _KNOWLEDGE], log))
    if rows:
        yield Table([_("What"), "", _("Before"), _("After")], rows)
    if knowing := dict.fromkeys(one.name for one in differences if one.kind == "knowledge"):
        text = _("What has been seen differs for: {kingdoms}.", kingdoms=listed(knowing))
        yield Line(text, "muted" if rows else "plain")
    elif not rows:
        yield Line(_("Only the program's bookkeeping differs. --json lists it."))


def is_worded(difference: Difference) -> bool:
    """Whether people are shown it, as they are not the program's own counters."""
    return difference.kind not in _KNOWLEDGE and any(_changes(difference, field_names()))


def difference_lines(differences: Sequence[Difference], log: Log) -> Iterator[Line]:
    """A line for each thing, which suits a phone better than a table does."""
    fields = field_names()
    shown = (one for one in differences if one.kind not in _KNOWLEDGE)
    for (kind, name), group in groupby(shown, lambda one: (one.kind, one.name)):
        if told := [_in_line(change) for one in group for change in _changes(one, fields)]:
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


def _rows(differences: Sequence[Difference], log: Log) -> Iterator[list[object]]:
    fields = field_names()
    seen: Counter[str] = Counter()
    for (kind, name), group in groupby(differences, lambda one: (one.kind, one.name)):
        changes = [change for one in group for change in _changes(one, fields)]
        if kind == "layers" and (more := len(changes) - _MOST_OF_A_KIND) > 0:
            changes[_MOST_OF_A_KIND:] = [(_("… and {count} more.", count=more), "", "")]
        seen[kind] += bool(changes)
        if seen[kind] <= _MOST_OF_A_KIND:
            for index, (field, before, after) in enumerate(changes):
                thing = "" if index else thing_name(log, kind, name)
                yield [thing, field, Span(before, "bad"), Span(after, "good")]
    for kind, count in seen.items():
        if count > _MOST_OF_A_KIND:
            rest = _("… and {count} more.", count=count - _MOST_OF_A_KIND)
            yield [_(AGGREGATES[kind].noun) or kind, rest, "", ""]


def _changes(one: Difference, names: dict[str, str]) -> Iterator[Change]:
    if not one.field:
        yield ("", _("there"), _("gone")) if one.before else ("", _("not there"), _("there"))
    elif parts := _PARTS.get((one.kind, one.field)):
        old, new = parts(one.before), parts(one.after)
        changed = (part for part in old | new if old.get(part) != new.get(part))
        yield from ((part, old.get(part, "-"), new.get(part, "-")) for part in changed)
    elif one.kind == "layers":
        before, after = (layer_name(side or "") for side in (one.before, one.after))
        yield one.field.removeprefix("hexes."), before, after
    elif one.kind in ("standing-orders", "repeats", "passages"):
        yield "", *_values(one)
    elif one.kind == "orders" and one.field == "versions":
        old_lines, new_lines = ("".join(side[-1:]).splitlines() for side in (one.before, one.after))
        yield names["text"], *_values(Difference(one.kind, one.name, "", old_lines, new_lines))
    elif (one.kind, one.field) == ("orders", "reading.lines"):
        ruled = (
            [line for line in side or () if "ruled" in line] for side in (one.before, one.after)
        )
        before, after = _values(Difference(one.kind, one.name, one.field, *ruled))
        yield from [(pgettext("field", "game master's reading"), before, after)] * (before != after)
    elif label := dict(AGGREGATES[one.kind].labels).get(one.field):
        yield _(label), _plainly(one.before), _plainly(one.after)
    elif one.field.rpartition(".")[2] not in BOOKKEEPING:
        name = field_name(one.field, names)
        if name is not None:
            yield name, *_values(one)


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
