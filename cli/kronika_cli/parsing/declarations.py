"""How a command's words, parameters and help are declared. Help is translated, with no `N_`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

Words = tuple[str, ...]  # an option that may be repeated, or an argument of many words


class Parameter(NamedTuple):
    """It stands as the default of a handler's parameter, whose type says how words are read."""

    help: str
    metavar: str = ""  # what the value is called in help
    flags: Words | None = None  # None for an argument
    required: bool = False
    default: object = None  # by default: None if the type allows it, else its empty value
    # What Tab offers: these very words, or else the names of vocabularies or kinds of aggregate.
    # By default it is the vocabulary that the metavar names; for NAME or ID, that the option does.
    completes: str | Words | None = None
    keyed: bool = False  # it is repeated as KEY=VALUE, and a key has one value


def argument(help: str, metavar: str = "", *, completes: str | Words | None = None) -> Any:
    return Parameter(help, metavar, required=True, completes=completes)


def optional(help: str, metavar: str = "", **settings: Any) -> Any:
    """An argument that may be left out."""
    return Parameter(help, metavar, **settings)


def option(help: str, metavar: str = "", *, flag: str = "", **settings: Any) -> Any:
    """Its flag is the parameter's name, unless `flag` gives "--this", "--a --b" or "--on/--off"."""
    return Parameter(help, metavar, tuple(flag.split()), **settings)


def group(function: Callable[..., object]) -> Any:
    """Parameters that commands share, declared by a function that makes one value of them."""
    return function


class FirstWord(NamedTuple):
    panel: str
    help: str = ""  # for a word with several commands below it
    names: str = ""  # what completes NAME in its commands; by default, the word's own vocabulary
    board: bool = False  # its `show` is what the prompt's board shows of the rule set
    # If its handlers fill several modules: all of them, in the order of `help`. Each is imported
    # only when the manifest's own module lacks the command.
    modules: Sequence[str] = ()


class Handler(NamedTuple):
    function: Callable[..., Any]
    settings: dict[str, Any]  # of Typer's `command`


DECLARED_WORDS: dict[str, FirstWord] = {}
HANDLERS: dict[Words, Handler] = {}


def first_word(word: str, panel: str, help: str = "", **more: Any) -> None:
    """Give a word its place in the overview that `help` prints."""
    DECLARED_WORDS[word] = FirstWord(panel, help, **more)


def handler(name: str, *examples: str, panel: str = "", **settings: Any) -> Callable[[F], F]:
    """Register the function that turns `name` and its arguments into a request.

    Its docstring is the help, unless `help` is given. Each example is what follows the name. A
    parameter named `call` is given the `Call`. A word with no second words needs no
    `first_word`, if it names its `panel`.
    """
    if panel:
        first_word(name, panel)
    epilog = "\n".join(f"{name} {example}".strip() for example in examples or [""])

    def register(function: F) -> F:
        help = "\n".join(" ".join(part.split()) for part in (function.__doc__ or "").split("\n\n"))
        about = {"help": help, "epilog": epilog} | settings
        HANDLERS[tuple(name.split())] = Handler(function, about)
        return function

    return register
