"""From a command to the line that gives it, for the log of what was not typed as a line."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict
from msgspec.structs import fields as struct_fields

from kronika.core import Command
from kronika.core.notation import is_number
from kronika.core.ruleset import owner_of_module
from kronika.core.words import join_words
from kronika_cli.parsing.router import commands_of

C = TypeVar("C", bound=Command[Any])

_SPELLINGS: dict[type, Callable[[Any], Iterable[str]]] = {}


def spell(command: Command[Any]) -> str:
    """A line that can be typed, or the command's `repr` if nobody has said how to spell it."""
    if type(command) not in _SPELLINGS:
        # By its package, since `turn end` is the realm's, though its topic is everyone's.
        owner = owner_of_module(type(command).__module__)
        for word in owner.commands if owner else ():
            commands_of(word)  # imports its handlers
    spelling = _SPELLINGS.get(type(command))
    return join_words(spelling(command) if spelling else ()) or repr(command)


def spells(kind: type[C], spelling: Callable[[C], Iterable[str]]) -> None:
    """Say how a command is spelt. Do so beside its handler."""
    _SPELLINGS[kind] = spelling


def line_words(command: str, /, *arguments: object, **options: object) -> Iterator[str]:
    """None and "" are left out. An option is a switch if it is a bool, and repeats if a tuple."""
    yield from command.split()
    for text in (str(one) for one in arguments if one not in (None, "")):
        # The space keeps a text such as "-v" from being read as an option.
        yield f" {text}" if _looks_like_option(text) else text
    for name, given in options.items():
        flag = "--" + name.strip("_").replace("_", "-")
        if isinstance(given, bool):
            yield from [flag] * given
        elif given not in (None, ""):
            for text in map(str, given if isinstance(given, tuple) else [given]):
                yield from [f"{flag}={text}"] if _looks_like_option(text) else [flag, text]


def _looks_like_option(text: str) -> bool:
    return text.startswith("-") and not is_number(text)


def spells_as(kind: type[Command[Any]], pattern: str) -> None:
    """For a command whose fields are its line's words: `army teach NAME TACTIC --instead-of`.

    A word in capitals is a field. `--flag` is the field of that name, and `--flag=field` another.
    `--flag/--opposite` tells False from None. A nested Struct's fields count as its own.
    """
    spells(kind, lambda command: _by_pattern(pattern, command))


def _fields(struct: Struct) -> dict[str, Any]:
    found = asdict(struct)
    for value in list(found.values()):
        found |= _fields(value) if isinstance(value, Struct) else {}
    return found


def _by_pattern(pattern: str, command: Command[Any]) -> Iterator[str]:
    fields = _fields(command)
    defaults = {one.name: one.default for one in struct_fields(command)}
    for word in pattern.split():
        if word.isupper():
            yield from line_words("", *_texts(fields[word.lower()]))
        elif word.startswith("--"):
            flags, _equals, field = word.partition("=")
            flag, _slash, opposite = flags.partition("/")
            value = fields[field := field or flag[2:].replace("-", "_")]
            if isinstance(value, bool):
                yield from filter(None, [flag if value else opposite])
            elif value != defaults.get(field, ()):
                yield from line_words("", **{flag[2:]: _texts(value)})
        else:
            yield word


def _texts(value: Any) -> tuple[str, ...]:
    given = value if isinstance(value, tuple) else () if value in (None, "") else (value,)
    return tuple("=".join(map(str, one)) if isinstance(one, tuple) else str(one) for one in given)
