"""A change of house rules in a player's words, with no ids."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from kronika.core import RULES, Rule, RuleChanged
from kronika.core.i18n import _, pgettext
from kronika.core.own_names import own_name
from kronika.core.ruleset import load_definitions
from kronika.rulesets.characters.state import Severity
from kronika.rulesets.characters.terms import tell_severity
from kronika.rulesets.common.house_rules import preset_behind
from kronika.rulesets.realm.armies.abilities import ABILITIES, AFFLICTIONS, BOONS
from kronika.rulesets.realm.armies.rules import RESOURCE_NAMES, SPECIAL_NAMES
from kronika.rulesets.realm.battles.rules import CONDITIONS, STRATEGIES, TACTICS
from kronika.rulesets.realm.council.rules import ability_names, role_names
from kronika.rulesets.realm.edicts.rules import trade_names
from kronika.rulesets.realm.kingdoms.names import (
    edict_names,
    government_names,
    leaning_names,
    limit_names,
    militarism_names,
    site_name,
    size_names,
    statistic_names,
    work_names,
)
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS
from kronika.rulesets.realm.land.features import feature_names
from kronika.rulesets.realm.land.rules import COLOURS, TERRAIN, terrain_name
from kronika_projections.document import Line, decimal
from kronika_projections.views.realm.land import layout_names

_MOST_OF_A_PRESET = 12
_TITLED = (BUILDINGS.id, IMPROVEMENTS.id, TERRAIN.id)
UNTOLD_TABLES = ("realm.events", "realm.event-roll")  # what may befall is no news
UNTOLD_COLUMNS = ("colour", "name", "polish")  # they change nothing in play


def column_names() -> dict[str, str]:
    return {
        **statistic_names(),
        **limit_names(),
        **work_names(),
        "requires": pgettext("column", "needs all of"),
        "counts": pgettext("column", "Economy +1 for each ten of"),
        "local": pgettext("column", "counted only in its settlement"),
        "surplus": pgettext("column", "needs a surplus"),
        "adjoins": pgettext("column", "adjoins one of"),
        "beast-share": pgettext("column", "CR of its beast for each +1 Loyalty"),
        "comes-with": pgettext("column", "outside the limit if built with"),
        "dwelling": pgettext("column", "the turn's first is outside the limit"),
        "edicts": pgettext("column", "more special edicts"),
        "opens": pgettext("column", "opens to trade"),
        "trade-percent": pgettext("column", "percent more from trade routes"),
        "empty": pgettext("column", "adds no population"),
        "feeds": pgettext("column", "lowers the upkeep for each farm nearby"),
        "halves": pgettext("column", "halves the price of"),
        "neighbours": pgettext("column", "dwellings needed"),
        "one-per": pgettext("column", "at most one for each"),
        "serves-as": pgettext("column", "serves as"),
        "shares": pgettext("column", "shares a lot with"),
        "smelts": pgettext("column", "more from one mine"),
        "stores": pgettext("column", "stores the farms' surplus"),
        "upgrades-to": pgettext("column", "upgrades to"),
        "waterside": pgettext("column", "needs water"),
        **_effect_columns(),
        "economy-hexes": pgettext("column", "hexes for each +1 Economy"),
        "stability-hexes": pgettext("column", "hexes for each +1 Stability"),
        "road-loyalty": pgettext("column", "more Loyalty with a road"),
        "richness": pgettext("column", "more from what is worked there"),
        "abilities": pgettext("column", "best of these abilities"),
        "adds": pgettext("column", "adds to"),
        "half": pgettext("column", "adds only half"),
        "stands-in": pgettext("column", "may stand in for the ruler"),
        "calms": pgettext("column", "Unrest that he may put down"),
        "bars": pgettext("column", "while vacant, it stops"),
        "check": pgettext("column", "bonus on the check"),
        "roads": pgettext("column", "price in roads"),
        "on": pgettext("column", "stands only on"),
        "dry": pgettext("column", "needs water on"),
        "near": pgettext("column", "needs nearby"),
        "or-beside": pgettext("column", "or so many alike beside it"),
        "excludes": pgettext("column", "does not share a hex with"),
        "replaces": pgettext("column", "upgrade of"),
        "becomes": pgettext("column", "in a settlement it becomes"),
        "worked": pgettext("column", "gains from a resource"),
        "conduit": pgettext("column", "carries water"),
        "boarding": _("boarding or landing"),
        "breaks-engines": pgettext("column", "attacks siege engines"),
        "calms-once": pgettext("column", "only the first one calms"),
        "cost": pgettext("column", "cost"),
        "counted": pgettext("column", "bought by the piece"),
        "damage": _("damage"),
        "dark": pgettext("column", "darkvision ignores it"),
        "defence": _("fortification"),
        "dv": _("DV"),
        "elites": pgettext("column", "elite soldiers for 100 people"),
        "feint": pgettext("column", "bonus after a feint"),
        "firm": pgettext("column", "siege engines cannot lower its Defence"),
        "first-strike-om": pgettext("column", "OM of the first attack"),
        "group": pgettext("column", "kind"),
        "halves-damage": pgettext("column", "halves damage"),
        "halves-promotion": pgettext("column", "halves the cost of promotion"),
        "halves-tax-penalty": pgettext("column", "halves the penalty for taxes"),
        "harbour": pgettext("column", "stands beside water"),
        "impassable": pgettext("column", "impassable"),
        "income": _("Income"),
        "lots": pgettext("column", "lots"),
        "morale": _("Morale"),
        "mounted-om": pgettext("column", "OM against foot"),
        "needs": pgettext("column", "needs one of"),
        "om": _("OM"),
        "price": pgettext("column", "price"),
        "ranged-om": pgettext("column", "OM at range"),
        "soldiers": pgettext("column", "soldiers for 100 people"),
        "spellcaster-dv": pgettext("column", "DV against spells"),
        "step": pgettext("column", "place on the scale"),
        "steps": pgettext("column", "steps of ACR"),
        "tactics": pgettext("column", "tactics taught"),
        "water": pgettext("column", "water"),
        "withdraw": pgettext("column", "bonus to withdraw"),
    }


def _effect_columns() -> dict[str, str]:
    """Of tactics, abilities, boons and afflictions, and the tables that go with them."""
    return {
        "after-battle": pgettext("column", "after a battle"),
        "against": pgettext("column", "against"),
        "also": pgettext("column", "also"),
        "bars": pgettext("column", "bars"),
        "by-hand": pgettext("column", "applied by the game master"),
        "captured": pgettext("column", "captured up to"),
        "checks": pgettext("column", "checks"),
        "comes": pgettext("column", "comes"),
        "counts-as": pgettext("column", "counts as"),
        "cuts": pgettext("column", "percent taken off"),
        "damage-dice": pgettext("column", "d4s of damage"),
        "dead": pgettext("column", "dead up to"),
        "deals": pgettext("column", "percent of damage dealt"),
        "die": pgettext("column", "die of damage"),
        "eases": pgettext("column", "less damage from"),
        "foe-dv": pgettext("column", "the foe's DV"),
        "foe-om": pgettext("column", "the foe's OM"),
        "forages": pgettext("column", "lives off the land"),
        "forgoes-attack": pgettext("column", "in place of the attack"),
        "frightens": pgettext("column", "frightens"),
        "given-with": pgettext("column", "given with"),
        "heal": pgettext("column", "HP healed"),
        "immune": pgettext("column", "immune to"),
        "immune-after": pgettext("column", "checks that make immune"),
        "includes": pgettext("column", "includes"),
        "infects": pgettext("column", "infects"),
        "inflicts": pgettext("column", "inflicts"),
        "last-attack": _("last attack"),
        "revives": pgettext("column", "survives 0 HP if no enemy does"),
        "lasts": pgettext("column", "lasts"),
        "leadership": _("Leadership"),
        "melee-damage": pgettext("column", "melee damage with ranged weapons"),
        "moves": pgettext("column", "marches as"),
        "only-for": pgettext("column", "only for"),
        "optional": pgettext("column", "optional"),
        "passes": pgettext("column", "always passes"),
        "potion": pgettext("column", "more HP from potions"),
        "rare": pgettext("column", "learnt only when named"),
        "rerolls-rout": pgettext("column", "a second check against rout"),
        "roles": pgettext("column", "leaders' roles"),
        "stacks": pgettext("column", "adds up"),
        "supplies": pgettext("column", "supplies"),
        "takes": pgettext("column", "percent of damage taken"),
        "times": pgettext("column", "uses in a battle"),
        "use": pgettext("column", "use"),
        "when": pgettext("column", "when"),
    }


def word_names() -> dict[str, str]:
    """For the ids of rows, and of values."""
    tables = (AFFLICTIONS, ABILITIES, BOONS, TACTICS, STRATEGIES, CONDITIONS)
    return {
        **{id: table.name(id) for table in tables for id in table.default},
        **{id: _(name) for id, name in (RESOURCE_NAMES | SPECIAL_NAMES).items()},
        **{id: terrain_name(id) for id in TERRAIN.default},
        **militarism_names(),
        **government_names(),
        **size_names(),
        **leaning_names(),
        **edict_names(),
        **feature_names(),
        **role_names(),
        **ability_names(),
        **{id: site_name(id) for id in ("land", "water", "coast")},
        "each": pgettext("discounts", "each kind"),
        "one": pgettext("discounts", "one kind"),
        "none": pgettext("discounts", "none"),
        **work_names(),
        **trade_names(),
        "balanced": pgettext("share", "balanced terms"),
        "greater": pgettext("share", "the better terms"),
        "lesser": pgettext("share", "the worse terms"),
        "rivers": pgettext("site", "rivers and coasts"),
        "seas": site_name("water"),
        "any": pgettext("column", "any building"),
        "border": pgettext("column", "land border"),
        **{one.value: tell_severity(one) for one in Severity},
        **layout_names(),
        "choice": pgettext("accident", "the game master's choice"),
        "out": pgettext("status", "out"),
        "acr": _("ACR"),
        "half-acr": _("half the ACR"),
        "half-hp": _("half the full HP"),
        "literal": "OM − DV",
        "margin": _("d20 + OM − DV"),
    }


def rule_news(changes: Sequence[RuleChanged]) -> Iterator[Line]:
    """A preset is one piece of news, and not a page of them."""
    bundled = [change for change in changes if preset_behind(change)]
    if whole := len(bundled) > _MOST_OF_A_PRESET:
        yield Line(_("From now on, the whole kingdom game is played by the book."))
    for change in changes:
        if not (whole and change in bundled):
            yield from rule_change_lines(change)


def rule_title(rule: Rule) -> str:
    title = _(rule.title).partition(": ")[0]  # after a colon it lists the ids to type
    title = title[:1].upper() + title[1:]
    return _("Allowed: {trait}", trait=title) if ".allow." in rule.id else title


def tell_change(change: RuleChanged) -> str:
    """The rule and its new value. Of what may befall, only that it has changed."""
    load_definitions()
    if (rule := RULES.get(change.rule)) is None:
        return change.rule
    told = () if change.rule in UNTOLD_TABLES else _rows(change, getattr(rule, "default", None))
    cells = "; ".join(told)
    return f"{rule_title(rule)}: {cells}" if cells else rule_title(rule)


def rule_change_lines(change: RuleChanged) -> Iterator[Line]:
    load_definitions()
    if change.rule == COLOURS.id or (rule := RULES.get(change.rule)) is None:
        return
    title = _(rule.title).partition(": ")[0]  # after a colon it lists the ids to type
    if change.value is None:
        yield Line(_("Back to the usual rule: {title}.", title=title))
    elif change.rule in UNTOLD_TABLES or (
        not change.rule.startswith("realm.") and not isinstance(change.value, int)
    ):
        yield Line(_("A house rule has changed: {title}.", title=title))
    elif told := "; ".join(_rows(change, getattr(rule, "default", None))):
        yield Line(_("A new house rule, {title} – {change}.", title=title, change=told))


def _rows(change: RuleChanged, default: object) -> Iterator[str]:
    columns, rows = column_names(), dict[str, list[str]]()
    for path, value in change.changes.items():
        row, _dot, column = path.partition(".")
        is_added = isinstance(default, dict) and row not in map(str, default)
        # Of a new row, every column is listed as changed, even those that hold nothing.
        if column not in UNTOLD_COLUMNS and (value or not is_added or column == "cost"):
            words = (columns.get(one) or _value(one) for one in _without_part(column).split("."))
            cell = f"{' '.join(words)} {_value(value)}".strip()
            rows.setdefault(row, []).append(cell)
    for row, cells in rows.items():
        name = word_names().get(row) or columns.get(row) or own_name(row, change.rule, *_TITLED)
        yield f"{name}: " * bool(name) + ", ".join(cells)


def _without_part(column: str) -> str:
    """An ability's further effects have names that only tell them apart."""
    return re.sub(r"^also\.[^.]+", "also", column)


def _value(value: Any) -> str:
    match value:
        case bool():
            return pgettext("switch", "yes") if value else pgettext("switch", "no")
        case float():
            return decimal(value, "g")
        case list() | tuple():
            return " / ".join(map(_value, value)) or "–"
        case str() if value.startswith("terrain:"):
            return _("terrain: {name}", name=terrain_name(value.partition(":")[2]))
        case str():
            named = own_name(value, *_TITLED)
            return word_names().get(value, value if named == value.replace("-", " ") else named)
    return "–" if value is None else str(value)
