"""From words to a request. Only the module of the first word is imported, to start quickly."""

import keyword
import pkgutil
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

import typer
from typer._click import exceptions as usage
from typer.core import TyperCommand
from typer.main import get_command_from_info
from typer.models import CommandInfo

import kronika_cli.commands
from kronika.catalogue import import_all, import_home
from kronika.core.errors import BadInput
from kronika.core.names import nearest, suggestion
from kronika.core.text import _
from kronika_cli.grammar import is_number
from kronika_cli.handlers import Call, Request
from kronika_cli.options import SHARED_OPTIONS

# Click would take a negative number for an option; this mark carries it past the parser.
_MINUS = "\u200b-"


@cache
def first_words() -> list[str]:
    modules = pkgutil.iter_modules(kronika_cli.commands.__path__)
    return [module.name.rstrip("_") for module in modules]


def _module_of(word: str) -> str:
    return f"kronika_cli.commands.{word}{'_' * keyword.iskeyword(word)}"


def app_of(word: str) -> typer.Typer:
    app: typer.Typer = import_module(_module_of(word)).app
    return app


def commands_of(word: str) -> dict[str, CommandInfo]:
    """By second word; the bare command, if there is one, under ""."""
    import_all(_module_of(word))
    return _imported_commands(word)


def _imported_commands(word: str) -> dict[str, CommandInfo]:
    infos = sorted(app_of(word).registered_commands, key=lambda info: info.callback.__module__)
    return {("" if info.name == word else str(info.name)): info for info in infos}


@lru_cache(maxsize=512)
def _find(word: str, second: str) -> CommandInfo | None:
    import_home("kronika_cli", f"command {word} {second or word}")
    return _imported_commands(word).get(second) or commands_of(word).get(second)


def every_command() -> Iterator[tuple[str, ...]]:
    for word in first_words():
        for second in commands_of(word):
            yield (word, second) if second else (word,)


@cache
def command_at(path: tuple[str, ...]) -> TyperCommand:
    info: Any = _find(path[0], path[1] if len(path) > 1 else "")
    command: Any = get_command_from_info(info, pretty_exceptions_short=False, rich_markup_mode=None)
    command.add_help_option = False
    for parameter in command.params:
        parameter.type = _SignedType(parameter.type)
    return command  # type: ignore[no-any-return]


def route(words: Sequence[str]) -> tuple[tuple[str, ...], list[str]]:
    """The command's own words, and its arguments. A bare group routes to itself."""
    first = words[0].lower()
    if first not in first_words():
        raise BadInput(
            _("There is no command “{name}”.", name=words[0]),
            f"{_near(first, first_words())} {_('`kronika help` lists the commands.')}".strip(),
        )
    second = words[1].lower() if len(words) > 1 else ""
    if second and _find(first, second):
        return (first, second), list(words[2:])
    if second and is_group((first,)):
        raise BadInput(
            _("There is no command “{name}”.", name=f"{first} {words[1]}"),
            suggestion(second, commands_of(first)),
        )
    return (first,), list(words[1:])


def is_group(path: tuple[str, ...]) -> bool:
    return len(path) == 1 and _find(path[0], "") is None


def parse(path: tuple[str, ...], arguments: Sequence[str], call: Call) -> Request:
    name = " ".join(path)
    if is_group(path):
        raise BadInput(
            _("`{command}` needs a second word.", command=name),
            _("Choose from: {choices}.", choices=", ".join(commands_of(name))),
        )
    command = command_at(path)
    marked = [_MINUS + w[1:] if w.startswith("-") and is_number(w) else w for w in arguments]
    try:
        with command.make_context(
            name, marked, obj=call, allow_extra_args=True, token_normalize_func=str.lower
        ) as context:
            if context.args:
                raise BadInput(
                    _("`{command}` did not expect “{text}”.", command=name, text=context.args[0]),
                    _("Put a name or text with spaces in double quotes."),
                )
            request: Request = command.invoke(context)
            return request
    except usage.UsageError as error:
        raise _wrong_call(name, command, error) from error


class _SignedType:
    """Wraps a parameter's type to take the mark off negative numbers again."""

    def __init__(self, inner: Any) -> None:
        self._inner = inner

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)

    def __call__(self, value: Any, param: Any = None, ctx: Any = None) -> Any:
        if isinstance(value, str):
            value = value.replace(_MINUS, "-")
            if self._inner.name in ("int", "integer") and not is_number(value.strip()):
                raise BadInput(
                    _(
                        "{option} takes a whole number of up to nine digits, not “{text}”.",
                        option=parameter_name(param),
                        text=value,
                    )
                )
        return self._inner(value, param, ctx)


def parameter_name(parameter: Any) -> str:
    if parameter.param_type_name == "option":
        return str(max(parameter.opts, key=len))
    return str(parameter.metavar or parameter.name.upper())


def _near(word: str, choices: Sequence[str]) -> str:
    close = nearest(word, choices)
    return _("Did you mean {name}?", name=close) if close else ""


def _wrong_call(name: str, command: TyperCommand, error: usage.UsageError) -> BadInput:
    hint = _("`kronika help {command}` explains it.", command=name)
    if isinstance(error, usage.NoSuchOption):
        flags = [flag for parameter in command.params for flag in parameter.opts if "-" in flag]
        flags += [flag for option in SHARED_OPTIONS for flag in option.flags]
        cause = _("`{command}` has no option {option}.", command=name, option=error.option_name)
        return BadInput(cause, _near(error.option_name, flags) or hint)
    if isinstance(error, usage.MissingParameter):
        return BadInput(
            _("`{command}` needs {option}.", command=name, option=parameter_name(error.param)), hint
        )
    if isinstance(error, usage.BadOptionUsage) and "requires" in error.message:
        return BadInput(_("{option} needs a value.", option=error.option_name), hint)
    if isinstance(error, usage.BadOptionUsage):
        return BadInput(_("{option} takes no value.", option=error.option_name), hint)
    if isinstance(error, usage.BadParameter) and error.param is not None:
        return BadInput(f"{parameter_name(error.param)}: {error.message}", hint)
    return BadInput(error.message, hint)
