"""Which vocabulary belongs in a place of a command, as its handler has declared it."""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from kronika.core.ruleset import installed
from kronika_cli.parsing.router import declaration_of, declared
from kronika_cli.prompt.vocabulary import Parts, Vocabulary, fixed, names, together

NOTHING = fixed()


def for_parameter(path: tuple[str, ...], parameter: Any, before: Sequence[str] = ()) -> Vocabulary:
    """`before` is the arguments so far, if the parameter is one."""
    given, word = declared(path, parameter.name), path[0]
    if isinstance(given.completes, tuple):
        return fixed(*given.completes)
    if isinstance(given.completes, str):
        return _called(given.completes, word, before)
    is_argument = parameter.param_type_name == "argument"
    metavar = parameter.metavar or parameter.name.upper() * is_argument
    said = [one.lower() for one in before]
    joints = [one for one in ("vs", "with", "on") if one in re.split("[ |]", metavar)]
    if said[-1:] == ["on"]:
        return _named(word)
    if said and "NAME" in metavar and joints and not set(said) & set(joints):
        return together(fixed(*joints), _named(word))
    if metavar in ("NAME", "ID") and not is_argument and (own := look_up(parameter.name, word)):
        return own
    if (kind := kind_of(metavar)) in ("name", "names"):
        return NOTHING if is_argument and path[-1] == "add" else _named(word)
    return look_up(kind, word) or NOTHING


def kind_of(metavar: str) -> str:
    """`[HEX...]` is a hex."""
    return "".join(re.findall("[A-Z]+", metavar)[:1]).lower()


def look_up(name: str, word: str = "", before: Sequence[str] = ()) -> Vocabulary | None:
    """Among the vocabularies of every rule set, starting with the one that has `word`."""
    for rule_set in sorted(installed(), key=lambda one: word not in one.commands):
        words = import_module(rule_set.vocabulary).WORDS if name and rule_set.vocabulary else {}
        found: Vocabulary | Parts | None = words.get(name)
        if found:
            return found.following(before) if isinstance(found, Parts) else found
    return None


def _called(text: str, word: str, before: Sequence[str] = ()) -> Vocabulary:
    """A name that no vocabulary has is a kind of aggregate."""
    return together(*(look_up(name, word, before) or names(name) for name in text.split()))


def _named(word: str) -> Vocabulary:
    """Whom NAME means after a first word."""
    given = declaration_of(word).names
    return _called(given, word) if given else look_up(word, word) or NOTHING
