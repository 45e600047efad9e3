"""From words to a request. Only the module of the first word is imported, to start quickly."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from inspect import Parameter as Slot
from inspect import isfunction, signature
from types import NoneType
from typing import Annotated, Any, cast, get_args

import typer
from typer.core import TyperCommand
from typer.main import get_command

from kronika.core import BadInput
from kronika.core.i18n import _
from kronika.core.names import fold, nearest, suggestion
from kronika.core.notation import is_number, number
from kronika.core.ruleset import installed, own_first
from kronika.core.words import join_words
from kronika_cli.parsing.declarations import DECLARED_WORDS, HANDLERS, FirstWord, Parameter, Words
from kronika_cli.parsing.options import SHARED_OPTIONS, Repeat, repeats_in

# Click would take a negative number for an option; this mark carries it past the parser.
_MINUS = "\u200b-"


@cache
def first_words() -> dict[str, str]:
    """Each with the module of its handlers."""
    return dict(sorted(pair for rule_set in installed() for pair in rule_set.commands.items()))


def _handlers_of(word: str) -> str:
    """Their module, or nothing if no command begins with this word."""
    return next((one.commands[word] for one in own_first() if word in one.commands), "")


def declaration_of(word: str) -> FirstWord:
    import_module(_handlers_of(word))
    return DECLARED_WORDS[word]


def commands_of(word: str) -> list[str]:
    """The second words that can follow it, and "" if it can stand alone."""
    modules = [import_module(name).__name__ for name in declaration_of(word).modules]
    paths = [path for path in HANDLERS if path[0] == word]
    if modules:
        paths.sort(key=lambda path: modules.index(HANDLERS[path].function.__module__))
    return ["".join(path[1:]) for path in paths]


def exists(path: tuple[str, ...]) -> bool:
    """It imports no more than it must."""
    import_module(_handlers_of(path[0]))
    return path in HANDLERS or "".join(path[1:]) in commands_of(path[0])


def every_command() -> Iterator[tuple[str, ...]]:
    for word in first_words():
        for second in commands_of(word):
            yield (word, second) if second else (word,)


@cache
def command_at(path: tuple[str, ...]) -> TyperCommand:
    """Typer reads the words. The command's callback gives back what it read."""
    exists(path)
    function, settings = HANDLERS[path]

    def values(**read: object) -> dict[str, object]:
        return read

    typed = [_for_typer(slot) for slot in _slots(function)]
    values.__signature__ = signature(values).replace(parameters=typed)  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(" ".join(path), add_help_option=False, **settings)(values)
    return get_command(app)  # type: ignore[return-value]


def _slots(function: Callable[..., object]) -> Iterator[Slot]:
    """What a handler takes from the line. A default that is a function is a `group`."""
    for slot in signature(function).parameters.values():
        if isfunction(slot.default):
            yield from _slots(slot.default)
        elif slot.name != "call":
            yield slot


def _applied(function: Callable[..., object], values: dict[str, Any]) -> object:
    def value(slot: Slot) -> object:
        if isfunction(slot.default):
            return _applied(slot.default, values)
        return tuple(values[slot.name] or ()) if slot.annotation == Words else values[slot.name]

    return function(*map(value, signature(function).parameters.values()))


def _for_typer(slot: Slot) -> Slot:
    """A `Parameter` in Typer's terms."""
    kind, given = slot.annotation, slot.default
    about: dict[str, Any] = {"help": given.help, "metavar": given.metavar or None}
    flags = given.flags or ("--" + slot.name.strip("_").replace("_", "-"),)
    info = typer.Argument(**about) if given.flags is None else typer.Option(*flags, **about)
    empty = None if NoneType in get_args(kind) or kind == Words else kind()
    default = Slot.empty if given.required else given.default or empty
    kind = list[str] if kind == Words else kind
    if bool not in (kind, *get_args(kind)):
        info.parser = integer if int in (kind, *get_args(kind)) else _text
    return Slot(slot.name, Slot.KEYWORD_ONLY, default=default, annotation=Annotated[kind, info])


def _text(word: str) -> str:
    return word.replace(_MINUS, "-")


def integer(word: str | int) -> int:
    """Typer names the parameter's type after it, and help looks for that name."""
    try:
        return number(text := _text(str(word)))
    except BadInput:
        raise _NotANumber(text) from None


class _NotANumber(typer.BadParameter):
    """Typer adds the parameter to it."""


def route(words: Sequence[str]) -> tuple[tuple[str, ...], list[str]]:
    """The command's own words, and its arguments. A bare group routes to itself."""
    first = words[0].lower()
    if not _handlers_of(first):
        raise BadInput.of(
            "unknown-command",
            f"{_near(first, first_words())} {_('`kronika help` lists the commands.')}".strip(),
            name=words[0],
        )
    second = words[1].lower() if len(words) > 1 else ""
    if second and exists((first, second)):
        return (first, second), list(words[2:])
    if second and is_group((first,)):
        raise BadInput.of(
            "unknown-command", suggestion(second, commands_of(first)), name=f"{first} {words[1]}"
        )
    return (first,), list(words[1:])


def is_group(path: tuple[str, ...]) -> bool:
    return len(path) == 1 and not exists(path)


def parse(path: tuple[str, ...], arguments: Sequence[str], call: object) -> Any:
    """What the command's handler returns."""
    name = " ".join(path)
    if is_group(path):
        raise BadInput.of("second-word", command=name, choices=", ".join(commands_of(name)))
    command, function = command_at(path), HANDLERS[path].function
    marked = [_MINUS + w[1:] if w.startswith("-") and is_number(w) else w for w in arguments]
    try:
        context = command.make_context(
            name, marked, allow_extra_args=True, token_normalize_func=str.lower
        )
    except typer.TyperException as error:
        raise _wrong_call(name, command, error) from error
    if context.args:
        raise BadInput.of("extra-word", command=name, text=_text(context.args[0]))
    return _applied(function, command.invoke(context) | {"call": call})


def repeats(path: tuple[str, ...], arguments: Sequence[str]) -> tuple[Repeat, ...]:
    """Typer keeps an option's last value, and says nothing of the others. Call it after `parse`."""
    options: list[Any] = [one for one in command_at(path).params if one.param_type_name == "option"]
    by_flag = {flag: option for option in options for flag in option.opts + option.secondary_opts}
    ways: dict[tuple[str, str], list[str]] = {}
    words = iter(arguments)
    while (word := next(words, "--")) != "--":
        flag, equals, value = word.partition("=")
        if (option := by_flag.get(flag := flag.lower())) is None:
            continue
        if option.is_flag:
            side = option.opts if flag in option.opts else option.secondary_opts
            ways.setdefault((option.name, ""), []).append(max(side, key=len))
            continue
        value = value if equals else next(words)
        if option.multiple and not declared(path, option.name).keyed:
            continue
        key = fold(value.rpartition("=")[0] or value) if option.multiple else ""
        ways.setdefault((option.name, key), []).append(join_words([parameter_name(option), value]))
    return repeats_in(ways.values())


def declared(path: tuple[str, ...], name: str) -> Parameter:
    """How a command's handler declared one of its parameters."""
    slots = _slots(HANDLERS[path].function)
    return cast("Parameter", next(slot.default for slot in slots if slot.name == name))


def parameter_name(parameter: Any) -> str:
    if parameter.param_type_name == "option":
        return str(max(parameter.opts, key=len))
    return str(parameter.metavar or parameter.name.upper())


def _near(word: str, choices: Iterable[str]) -> str:
    close = nearest(word, choices)
    return _("Did you mean {name}?", name=close) if close else ""


def _wrong_call(name: str, command: TyperCommand, error: typer.TyperException) -> BadInput:
    hint = _("`kronika help {command}` explains it.", command=name)
    if isinstance(error, _NotANumber):
        return BadInput.of("option-number", option=parameter_name(error.param), text=error.message)
    if isinstance(error, typer.BadParameter):  # every other value is good, so it is missing
        return BadInput.of(
            "missing-parameter", hint, command=name, option=parameter_name(error.param)
        )
    if (flag := getattr(error, "option_name", None)) is None:
        return BadInput.of("wrong-call", hint, detail=error.format_message())
    options: list[Any] = [one for one in command.params if one.param_type_name == "option"]
    for option in options:
        if flag in option.opts + option.secondary_opts:
            return BadInput.of(
                "needless-value" if option.is_flag else "option-value", hint, option=flag
            )
    flags = [flag for option in options for flag in option.opts]
    flags += [flag for shared in SHARED_OPTIONS for flag in shared.flags]
    return BadInput.of("unknown-option", _near(flag, flags) or hint, command=name, option=flag)
