"""What could finish the last word of a line."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kronika.core import Aggregate, KronikaError, World
from kronika.core.i18n import _
from kronika.core.names import fold_id
from kronika.core.words import split_line
from kronika_cli.commands.help import summary
from kronika_cli.parsing.options import SHARED_OPTIONS
from kronika_cli.parsing.router import command_at, commands_of, first_words
from kronika_cli.prompt import places
from kronika_cli.prompt.vocabulary import Vocabulary, Word, together

_MOST_WORDS = 500
_QUOTES = '"„“”'
# Whole words, then the one being typed, whose quotation mark may still be open.
_WORD = re.compile(r'(?:"[^"]*"?|[„“”][^“”"]*[“”"]?|[^\s"„“”])+')
_SHARED = {flag: option for option in SHARED_OPTIONS for flag in option.flags}


class Completions(NamedTuple):
    replaces: int  # so many characters at the end of the line
    words: list[Word]


class _NoCampaign:
    """Ids can be completed without one."""

    def load(self, stream: str) -> Aggregate | None:
        return None

    def streams(self, kind: str, *, in_play: bool = False) -> Sequence[str]:
        return ()


def complete(line: str, open_world: Callable[[], World], folder: Path | None) -> Completions:
    last = next((match for match in _WORD.finditer(line) if match.end() == len(line)), None)
    typed = last[0] if last else ""
    try:
        before = split_line(line[: len(line) - len(typed)])
    except KronikaError:
        return Completions(0, [])
    begun = typed.translate(dict.fromkeys(map(ord, _QUOTES)))
    head = ""
    if begun.startswith("--") and "=" in begun:
        flag, _equals, begun = begun.partition("=")
        before, head = [*before, flag], f"{flag}="
    elif "+" in begun:
        head, begun = begun[: begun.rindex("+") + 1], begun.rpartition("+")[2]
    vocabulary = _vocabulary(before, begun, folder)
    try:
        words = list(vocabulary(open_world()))
    except KronikaError:
        words = list(vocabulary(World(_NoCampaign())))
    matching = _matching(words, begun)[:_MOST_WORDS]
    return Completions(len(typed), [word._replace(text=head + word.text) for word in matching])


def _matching(words: Iterable[Word], begun: str) -> list[Word]:
    key = fold_id(begun)
    found: dict[str, Word] = {}
    for word in sorted(words, key=lambda word: word.foreign):
        if fold_id(word.text).startswith(key) and (key or not word.foreign):
            found.setdefault(word.text, word)
    return list(found.values())


def _vocabulary(before: Sequence[str], begun: str, folder: Path | None) -> Vocabulary:
    words = list(_without(before, {flag: bool(one.metavar) for flag, one in _SHARED.items()}))
    words = words[1:] if words[:1] in (["kronika"], ["help"]) else words
    if words[:1] == ["amend"] and len(words) > 1 and not begun.startswith("-"):
        words = [word for word in words[2:] if word not in ("--", "--apply")]
    path = _path(words)
    parameters = command_at(path).params if path else []
    options: dict[str, Any] = {
        f: p for p in parameters if p.param_type_name == "option" for f in p.opts
    }
    flag = before[-1] if before else ""
    if flag in _SHARED and _SHARED[flag].metavar:
        kind = "language" if flag == "--lang" else places.kind_of(_SHARED[flag].metavar)
        return _files(begun, folder) if kind == "file" else places.look_up(kind) or places.NOTHING
    if flag in options and not options[flag].is_flag:
        return _value(path, options[flag], (), begun, folder)
    if begun.startswith("-"):
        return lambda _world: _flags(options)
    if not words:
        firsts = [word for word in first_words() if word.startswith(begun.lower())]
        # A summary imports its command, which is too slow for all of them at once.
        return lambda _world: (Word(word, summary((word,)) if begun else "") for word in firsts)
    seconds = _second_words(words[0].lower()) if len(words) == 1 else places.NOTHING
    arguments = [p for p in parameters if p.param_type_name == "argument"]
    rest = _without(words[len(path) :], {flag: not one.is_flag for flag, one in options.items()})
    given = [word for word in rest if not word.startswith("--")]
    found = [
        _value(path, one, given, begun, folder) for one in _arguments_at(arguments, len(given))
    ]
    return together(seconds, *found)


def _without(words: Sequence[str], flags: Mapping[str, bool]) -> Iterator[str]:
    """Less these options. Each comes with whether a value follows it."""
    remaining = iter(words)
    for word in remaining:
        if word.partition("=")[0] not in flags:
            yield word
        elif flags.get(word):
            next(remaining, None)


def _path(words: Sequence[str]) -> tuple[str, ...]:
    """The command that the words begin with, if they name one yet."""
    first, second = (word.lower() for word in [*words, "", ""][:2])
    known = commands_of(first) if first in first_words() else []
    if second and second in known:
        return first, second
    return (first,) if "" in known else ()


def _second_words(first: str) -> Vocabulary:
    known = commands_of(first) if first in first_words() else []
    return lambda _world: (Word(second, summary((first, second))) for second in known if second)


def _flags(options: dict[str, Any]) -> Iterator[Word]:
    yield from (Word(flag, _(option.help or "")) for flag, option in options.items())
    yield from (Word(option.flags[-1], _(option.help)) for option in SHARED_OPTIONS)


def _value(
    path: tuple[str, ...], parameter: Any, before: Sequence[str], begun: str, folder: Path | None
) -> Vocabulary:
    if parameter.name in ("file", "export") or places.kind_of(parameter.metavar or "") == "file":
        return _files(begun, folder)
    return places.for_parameter(path, parameter, before)


def _arguments_at(arguments: Sequence[Any], index: int) -> Sequence[Any]:
    """The arguments that the next word could be: past one of many words, any that follow too."""
    many = next((n for n, argument in enumerate(arguments) if argument.nargs == -1), index)
    return arguments[many:] if many < index else arguments[index : index + 1]


def _files(begun: str, folder: Path | None) -> Vocabulary:
    if folder is None:
        return places.NOTHING
    above = begun[: max(begun.rfind("/"), begun.rfind("\\")) + 1]
    try:
        entries = sorted((folder / os.path.expanduser(above.replace("\\", os.sep))).iterdir())
    except (OSError, ValueError):
        entries = []
    shown = (entry for entry in entries if not entry.name.startswith("."))
    return lambda _world: (Word(above + entry.name + "/" * os.path.isdir(entry)) for entry in shown)
