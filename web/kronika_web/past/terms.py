"""What the editor calls each field of a command, and the lists that its values are picked from.

A key is a command's topic and the path to the field, such as `army.recruit.design.unit`.
"""

from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from functools import cache, partial
from typing import Any

from kronika.core import HouseRule, World
from kronika.core.i18n import Language, _, current_language
from kronika.journal.replay import Replay
from kronika.rulesets.characters import terms as sheets
from kronika.rulesets.characters.state import Character, Severity, Status, Weapon
from kronika.rulesets.monastyr.traits import lookup
from kronika.rulesets.realm.armies.abilities import ABILITIES, BOONS
from kronika.rulesets.realm.armies.rules import RESOURCES, SPECIAL_RULES, resource_name
from kronika.rulesets.realm.armies.state import STATUS_NAMES, Army, UnitType
from kronika.rulesets.realm.armies.talents import special_name
from kronika.rulesets.realm.battles.rules import CONDITIONS, TACTICS
from kronika.rulesets.realm.council.rules import ROLES, role_name
from kronika.rulesets.realm.edicts.rules import tie_names, trade_names
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.incidents.rules import EVENTS, incident_name
from kronika.rulesets.realm.kingdoms import names, rules
from kronika.rulesets.realm.kingdoms.commands.modes import mode_names
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Kingdom
from kronika.rulesets.realm.land.features import FEATURES, feature_name
from kronika.rulesets.realm.land.rules import TERRAIN, terrain_name
from kronika_projections.views.field_names import field_names

Choices = Iterable[tuple[str, str]]

HEX_LISTS = frozenset({"hexes", "waypoints", "area"})
LONG_TEXTS = frozenset({"text", "complaint", "reasons"})
IN_SIGHT = frozenset(
    {
        *("orders.submit.kingdom", "fight.round.orders", "kingdom.note.kingdom"),
        *("fight.round.orders.action", "fight.round.orders.faces", "kingdom.build.places"),
        *("army.recruit.hex", "army.recruit.design.cr", "army.recruit.design.unit"),
        *("character.wound.severity", "character.heal.wound", "army.override.hp"),
    }
)
# Worked out by the program, or changed elsewhere.
_HIDDEN = (
    *("*.reading", "*.given", "*.by_charts", "turn.end.*", "orders.submit.turn", "*.strict"),
    *("*.import.*", "battle.r*", "fight.set.fight", "fight.run.fight", "clash.*.fight"),
    *("table.*-dispute.about", "table.*-dispute.remedies", "fight.*.pair", "correction.*"),
)


def is_hidden(key: str) -> bool:
    return any(fnmatchcase(key, pattern) for pattern in _HIDDEN)


def labels() -> dict[str, str]:
    """By a whole key, or by its last word."""
    return _labels(current_language())


@cache
def _labels(_language: Language) -> dict[str, str]:
    army, character, kingdom = _("Army"), _("Character"), _("Kingdom")
    known = field_names() | sheets.statistic_names() | names.statistic_names()
    known |= {
        **dict.fromkeys(("army", "leader", "ally"), army),
        **dict.fromkeys(("names", "fighter", "joiners"), character),
        **dict.fromkeys(("kingdoms", "kingdom"), kingdom),
        **dict.fromkeys(("reason", "why"), _("Reason")),
        **dict.fromkeys(("faces", "face"), _("Dice")),
        **dict.fromkeys(("target", "targets", "opponent"), _("Target")),
        **dict.fromkeys(("to", "taker", "payee"), _("To whom")),
        **dict.fromkeys(("giver", "payer", "seller", "source"), _("From whom")),
        **dict.fromkeys(("amount", "bp", "fee"), "BP"),
        **dict.fromkeys(("orders", "choices", "clash.throw.dice"), character),
        "clash.initiative.dice": character,
        **{f"{id}.name": character for id in ("fight.round.orders", "fight.answer.orders")},
        "name": _("Name"),
        **dict.fromkeys(("roller", "by", "who", "person"), _("Who")),
        **dict.fromkeys(("what", "building", "feature", "old"), _("What")),
        **dict.fromkeys(("places", "origin", "market", "area"), _("Where")),
        **dict.fromkeys(("design", "statistics", "terms"), _("Statistics")),
        "first": _("The first side"),
        "second": _("The second side"),
        "other": _("The other one"),
        "new": _("The new one"),
        "value": _("Amount"),
        "free": _("At no cost"),
        "waive": _("Without its requirements"),
        "tactic": _("Tactic"),
        "instead_of": _("Instead of"),
        "action": _("Action"),
        **dict.fromkeys(("trait", "traits"), _("Proficiency")),
        "successes": _("Successes called out"),
        "choice": _("Choice"),
        "shot": _("The shot's dice"),
        "notation": _("Dice"),
        "severity": _("Wound"),
        "wound": _("Wound"),
        "edict": _("Edict"),
        "level": _("Level"),
        "role": _("Role"),
        "bonus": _("Bonus"),
        "boon": _("Boon"),
        "event": _("Event"),
        "attribute": _("Check"),
        "statistic": _("Statistic"),
        "changes": _("What it changes"),
        "turns": _("Turns"),
        "rounds": _("Rounds"),
        "tie": _("Tie"),
        "kind": _("Kind"),
        "how": _("How"),
        "verdict": _("Verdict"),
        "complaint": _("Complaint"),
        "reasons": _("Your reasons"),
        "max_hp": _("Full HP"),
        **{id: id.upper() for id in ("acr", "om", "dv")},
        "forts": _("Fortification"),
        "ambush": _("In ambush"),
        "fight.start.facing": _("Fights against"),
        "fight.start.reserve": _("In reserve"),
        "battle.give-standing-orders.text": _("Standing orders"),
        "orders.submit.text": _("The orders, word for word"),
        **{f"battle.{id}.ground": _("The field") for id in ("start", "join", "set")},
        **{f"battle.{id}.ground.terrain": _("Favoured by the terrain") for id in ("start", "set")},
        **dict.fromkeys(("army.appoint.commander", "commander.describe.commander"), _("Commander")),
        **{f"map.{id}.{end}": _("Hex") for id in ("link", "unlink") for end in ("first", "second")},
        **{f"incident.{id}.place": _("Where") for id in ("play", "settle", "answer")},
        "clash.extend.ally": character,
        "clashes": _("Rounds"),
        "minion": _("Target"),
        "others": kingdom,
        "advantage": _("Has the advantage"),
        "winner": _("Winner"),
        "endured": _("Passed the Endurance test"),
        "penalty": _("Penalty"),
        "stray": _("The stray bullet's die"),
        "died": _("Has died"),
        "hidden": _("Hidden"),
        "remove": _("Taken away"),
    }
    return {key: label[:1].upper() + label[1:] for key, label in known.items()}


def _armies(world: World) -> Choices:
    """Those in service. The fallen of three hundred turns are not worked out."""
    found = [one.army for kingdom in world.every(Kingdom) for one in kingdom.armies]
    if isinstance(past := world.source, Replay):
        firsts = map(past.log.first_entry, past.streams(Army.kind))
        unbound = (e.stream for e in firsts if e and not getattr(e.body, "kingdom", None))
        found += [a.name for a in map(past.load, unbound) if isinstance(a, Army) and not a.gone]
    return ((name, name) for name in dict.fromkeys(found))


def _things(kind: type[Character | UnitType]) -> Callable[[World], Choices]:
    return lambda world: ((one.name, one.name) for one in world.every(kind))


def _rows(name: Callable[[str], str], *tables: HouseRule[Any]) -> Callable[[World], Choices]:
    return lambda world: sorted(
        ((id, name(id)) for table in tables for id in world.rule(table)), key=lambda row: row[1]
    )


def _fixed(ids: Iterable[Any], name: Callable[[Any], str]) -> Callable[[World], Choices]:
    return lambda _world: ((str(id), name(id)) for id in ids)


def _named(every: Callable[[], dict[str, str]]) -> Callable[[World], Choices]:
    return lambda _world: every().items()


def _kingdoms(world: World) -> Choices:
    return ((name, name) for name in kingdom_names(world))


def _settlements(world: World) -> Choices:
    return ((town.name, town.name) for one in world.every(Kingdom) for town in one.settlements)


def _levels(world: World) -> Choices:
    levels = {str(n) for table in rules.EDICT_TABLES.values() for n in world.rule(table)}
    militarism = _rows(partial(names.called, names.militarism_names), rules.MILITARISM)
    return [*((level, level) for level in sorted(levels)), *militarism(world)]


def _schools(_world: World) -> Choices:
    return [("none", _("No school")), *((id, lookup.tell_trait(id)) for id in lookup.SCHOOLS)]


def _free_text(_world: World) -> Choices:
    return ()


_work = partial(names.called, names.work_names)
_characters = _things(Character)
# The first row whose pattern fits a key gives its list.
_LISTS: tuple[tuple[str, Callable[[World], Choices]], ...] = (
    ("army.recruit.name army.add.name fight.start.name *.add.name *.value", _free_text),
    ("*.kingdom *.kingdoms *.parties *.payer *.payee *.seller fog.share.* design.*r", _kingdoms),
    ("kingdom.*.other kingdom.*.to kingdom.supply.source edict.*.other spy.*.other", _kingdoms),
    ("*.army *.armies army.*.name army.*.other army.*.leader army.hand-over.*er", _armies),
    ("commander.*.name commander.*.to battle.*.first battle.*.second battle.*.ally", _armies),
    ("battle.*.forts battle.*.ambush battle.*.advantage battle.*.terrain *.winner", _armies),
    ("character.*.names character.*.name *.minion_of character.wound.by", _characters),
    ("fight.*.name fight.*.names fight.*.first fight.*.second fight.*.target", _characters),
    ("fight.*.joiners fight.*.opponent fight.*.reserve fight.*.ally", _characters),
    ("fight.*.mounted fight.*.above fight.*.cover clash.*.targets", _characters),
    ("clash.*.name clash.*.names clash.duel.* clash.*.minion clash.*.fighter", _characters),
    ("kingdom.rename.name kingdom.note.others", _kingdoms),
    ("*.unit", _things(UnitType)),
    ("town.*.settlement effect.*.settlement kingdom.rename-settlement.settlement", _settlements),
    ("*.resources *.supplies", _rows(resource_name, RESOURCES)),
    ("*.tactic *.tactics army.*.instead_of", _rows(TACTICS.name, TACTICS)),
    ("*.special", _rows(special_name, SPECIAL_RULES, ABILITIES)),
    ("*.boon *.boons", _rows(BOONS.name, BOONS)),
    ("battle.*.conditions", _rows(CONDITIONS.name, CONDITIONS)),
    ("map.set.terrain *.move_costs", _rows(terrain_name, TERRAIN)),
    ("map.feature.feature", _rows(feature_name, FEATURES)),
    ("kingdom.*.what town.*.what", _rows(_work, rules.BUILDINGS, rules.IMPROVEMENTS)),
    ("town.upgrade.old town.upgrade.new *.building", _rows(_work, rules.BUILDINGS)),
    ("*.role", _rows(role_name, ROLES)),
    ("incident.*.event", _rows(incident_name, EVENTS)),
    ("*.militarism", _named(names.militarism_names)),
    ("*.alignment", _named(names.alignment_names)),
    ("*.government", _named(names.government_names)),
    ("*.edict", _named(names.edict_names)),
    ("kingdom.issue-edict.level", _levels),
    ("*.mode", _named(mode_names)),
    ("edict.trade.kind", _named(trade_names)),
    ("*.attribute", _fixed(ATTRIBUTES, partial(names.called, names.statistic_names))),
    ("army.*.status", _fixed(STATUS_NAMES, lambda id: _(STATUS_NAMES[id]))),
    ("character.*.status", _fixed(Status, sheets.tell_status)),
    ("*.severity *.wound", _fixed(Severity, sheets.tell_severity)),
    ("*.weapon", _fixed(Weapon, sheets.tell_weapon)),
    ("*.school", _schools),
    ("*.has *.trait *.traits", _fixed(lookup.TRAITS, lookup.tell_trait)),
    ("fight.*.action", _fixed(lookup.ACTIONS, lookup.tell_action)),
)


def list_of(key: str) -> Callable[[World], Choices]:
    fitting = (rows for some, rows in _LISTS if any(fnmatchcase(key, p) for p in some.split()))
    return next(fitting, _free_text)


def word_name(id: str) -> str:
    """One of the few words that a field's type allows."""
    statuses = {str(status): sheets.tell_status(status) for status in Status}
    tests = {"pass": _("passed"), "fail": _("failed")}
    return (names.stance_names() | tie_names() | statuses | tests).get(id) or id
