"""From words to a request. Only the module of the first word is imported, to start quickly."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from typer._click import exceptions as usage
from typer.core import TyperCommand
from typer.main import get_command

from kronika.core import BadInput
from kronika.core.i18n import _
from kronika.core.names import nearest, suggestion
from kronika.core.notation import is_number
from kronika.core.ruleset import installed
from kronika_cli.handlers import DECLARED_WORDS, HANDLERS, Call, FirstWord, Request
from kronika_cli.parsing.options import SHARED_OPTIONS

# Click would take a negative number for an option; this mark carries it past the parser.
_MINUS = "\u200b-"


@cache
def first_words() -> dict[str, str]:
    """Each with the module of its handlers."""
    return dict(sorted(pair for rule_set in installed() for pair in rule_set.commands.items()))


def declaration_of(word: str) -> FirstWord:
    import_module(first_words()[word])
    return DECLARED_WORDS[word]


def commands_of(word: str) -> list[str]:
    """The second words that can follow it, and "" if it can stand alone."""
    import_module(first_words()[word])
    return ["".join(path[1:]) for path in HANDLERS if path[0] == word]


def every_command() -> Iterator[tuple[str, ...]]:
    for word in first_words():
        for second in commands_of(word):
            yield (word, second) if second else (word,)


@cache
def command_at(path: tuple[str, ...]) -> TyperCommand:
    import_module(first_words()[path[0]])
    command: Any = get_command(HANDLERS[path])
    for parameter in command.params:
        parameter.type = _SignedType(parameter.type)
    return command  # type: ignore[no-any-return]


def route(words: Sequence[str]) -> tuple[tuple[str, ...], list[str]]:
    """The command's own words, and its arguments. A bare group routes to itself."""
    first = words[0].lower()
    if first not in first_words():
        raise BadInput.of(
            "unknown-command",
            f"{_near(first, first_words())} {_('`kronika help` lists the commands.')}".strip(),
            name=words[0],
        )
    second = words[1].lower() if len(words) > 1 else ""
    if second and second in commands_of(first):
        return (first, second), list(words[2:])
    if second and is_group((first,)):
        raise BadInput.of(
            "unknown-command", suggestion(second, commands_of(first)), name=f"{first} {words[1]}"
        )
    return (first,), list(words[1:])


def is_group(path: tuple[str, ...]) -> bool:
    return len(path) == 1 and "" not in commands_of(path[0])


def parse(path: tuple[str, ...], arguments: Sequence[str], call: Call) -> Request:
    name = " ".join(path)
    if is_group(path):
        raise BadInput.of("second-word", command=name, choices=", ".join(commands_of(name)))
    command = command_at(path)
    marked = [_MINUS + w[1:] if w.startswith("-") and is_number(w) else w for w in arguments]
    try:
        with command.make_context(
            name, marked, obj=call, allow_extra_args=True, token_normalize_func=str.lower
        ) as context:
            if context.args:
                raise BadInput.of("extra-word", command=name, text=context.args[0])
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
                raise BadInput.of("option-number", option=parameter_name(param), text=value)
        return self._inner(value, param, ctx)


def parameter_name(parameter: Any) -> str:
    if parameter.param_type_name == "option":
        return str(max(parameter.opts, key=len))
    return str(parameter.metavar or parameter.name.upper())


def _near(word: str, choices: Iterable[str]) -> str:
    close = nearest(word, choices)
    return _("Did you mean {name}?", name=close) if close else ""


def _wrong_call(name: str, command: TyperCommand, error: usage.UsageError) -> BadInput:
    hint = _("`kronika help {command}` explains it.", command=name)
    if isinstance(error, usage.NoSuchOption):
        flags = [flag for parameter in command.params for flag in parameter.opts if "-" in flag]
        flags += [flag for option in SHARED_OPTIONS for flag in option.flags]
        near = _near(error.option_name, flags) or hint
        return BadInput.of("unknown-option", near, command=name, option=error.option_name)
    if isinstance(error, usage.MissingParameter):
        return BadInput.of("missing-option", hint, command=name, option=parameter_name(error.param))
    if isinstance(error, usage.BadOptionUsage) and "requires" in error.message:
        return BadInput.of("option-value", hint, option=error.option_name)
    if isinstance(error, usage.BadOptionUsage):
        return BadInput.of("needless-value", hint, option=error.option_name)
    return BadInput.of("wrong-call", hint, detail=error.format_message())
