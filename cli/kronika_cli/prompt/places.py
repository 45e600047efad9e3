"""Which vocabulary belongs in which place of which command."""

from collections.abc import Sequence
from typing import Any

from kronika.core import World
from kronika.core.names import fold
from kronika_cli.prompt import vocabulary as v
from kronika_cli.prompt.vocabulary import Vocabulary, Word, fixed, together

NOTHING = fixed()

# Whom NAME means after each first word.
_NAMED: dict[str, Vocabulary] = {
    "character": v.characters,
    "fence": v.characters,
    "clash": v.characters,
    "army": v.armies,
    "battle": v.armies,
    "kingdom": v.kingdoms,
    "unit": v.unit_types,
}
_MAKES_A_NAME = ("add", "recruit")

# By an option's flag or an argument's name, alone or after the command's first word.
_BY_NAME: dict[str, Vocabulary] = {
    "--lang": v.languages,
    "--at": v.labels,
    "--character": v.characters,
    "--fight": v.characters,
    "--army": v.armies,
    "--battle": v.armies,
    "--kingdom": v.kingdoms,
    "--tactic": v.tactics,
    "--condition": v.conditions,
    "--militarism": v.militarism,
    "--special": v.special_rules,
    "--commander-name": v.characters,
    "map --terrain": v.terrain,
    "hex": v.hexes,
    "shell": fixed("bash", "zsh", "fish", "powershell"),
    "army rules": v.special_rules,
    "army --clear": NOTHING,
    "battle words": together(v.strategies, v.tactics),
    "army words": together(v.strategies, v.tactics, v.armies),
    "fence what": fixed("wound", "penalty", "new-wound", "initiative", "status"),
    "fence value": together(v.severities, v.statuses),
    "kingdom what": v.works,
    "kingdom edict": v.edicts,
    "kingdom resources": v.resources,
    "kingdom statistic": v.kingdom_statistics,
    "kingdom attribute": v.kingdom_statistics,
    "character statistic": v.statistics,
}
_BY_METAVAR: dict[str, Vocabulary] = {
    "KINGDOM": v.kingdoms,
    "OTHER": v.kingdoms,
    "ARMY": v.armies,
    "TYPE": v.unit_types,
    "HEX": v.hexes,
    "PLACE": v.hexes,
    "OP": v.labels,
    "RULE": v.house_rules,
    "TACTIC": v.tactics,
    "RESOURCE": v.resources,
    "TERRAIN": v.terrain,
    "BUILDING": v.works,
    "WEAPON": v.weapons,
    "SCHOOL": v.schools,
    "PROFICIENCY": v.proficiencies,
    "TRAIT": together(v.proficiencies, v.schools),
    "SEVERITY": v.severities,
    "STATUS": v.statuses,
    "BLADE": v.blades,
    "EFFECT": together(v.effects, fixed("on")),
}

# What may follow `NAME:` in a command that is made of parts.
_FOLLOW_UPS = v.fencing_words("endurance", "shot", "stray")
_FENCING = together(v.actions, v.fencing_words("on", "with", "near"), _FOLLOW_UPS, fixed("ks="))
_BATTLE = together(
    v.strategies, v.tactics, fixed("potion", "on", "order", "siege", "morale", "parting")
)
_IN_A_PART: dict[tuple[str, ...], Vocabulary] = {
    ("fence", "round"): _FENCING,
    ("fence", "pools"): _FENCING,
    ("fence", "odds"): _FENCING,
    ("fence", "answer"): together(_FOLLOW_UPS, v.choices),
    ("battle", "round"): _BATTLE,
    ("clash", "initiative"): NOTHING,
    ("clash", "throw"): NOTHING,
    ("clash", "settle"): together(fixed("on", "none", "push"), v.fighters),
    ("clash", "override"): together(fixed("on", "none", "push"), v.fighters),
}


def for_option(path: tuple[str, ...], flag: str, metavar: str) -> Vocabulary:
    return _look_up(path, flag, metavar, _NAMED.get(path[0], NOTHING) if path else NOTHING)


def for_argument(path: tuple[str, ...], argument: Any, before: Sequence[str]) -> Vocabulary:
    """`before` is the arguments so far."""
    named = NOTHING if path[-1] in _MAKES_A_NAME else _NAMED.get(path[0], NOTHING)
    metavar = argument.metavar or argument.name.upper()
    last = before[-1].lower() if before else ""
    if path in _IN_A_PART:
        return _in_parts(path, before, v.fighters if named is v.characters else named)
    if last == "on":
        return named
    joints = [w for w in ("vs", "with", "on") if w in metavar.replace("|", " ").split()]
    if before and "NAME" in metavar and joints and not {w.lower() for w in before} & {*joints}:
        return together(fixed(*joints), named)
    return _look_up(path, argument.name, metavar, named)


def _look_up(path: tuple[str, ...], name: str, metavar: str, named: Vocabulary) -> Vocabulary:
    kind = "".join(c if c.isalpha() else " " for c in metavar).split()[:1] or [""]
    return (
        _BY_NAME.get(" ".join((*path[:1], name)))
        or _BY_NAME.get(name)
        or _BY_METAVAR.get(kind[0])
        or (named if kind[0] in ("NAME", "NAMES") else NOTHING)
    )


def _in_parts(path: tuple[str, ...], before: Sequence[str], named: Vocabulary) -> Vocabulary:
    def speakers(world: World) -> list[Word]:
        return [word._replace(text=f"{word.text}:") for word in named(world)]

    if not before:
        return speakers
    after = {
        **dict.fromkeys(("on", "na", "push", "near", "obok"), named),
        **dict.fromkeys(("with", "z"), v.declared_traits),
        **dict.fromkeys(("endurance", "wytrwalosc"), v.fencing_words("pass", "fail")),
    }
    return after.get(fold(before[-1])) or together(_IN_A_PART[path], speakers)
