"""What a sheet offers to pick from, each thing with its price, its effect and what it lacks."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from kronika.core import Command, KronikaError, World
from kronika.core.i18n import _
from kronika.core.names import fold
from kronika_web.routes.sheets.wording import capital

_MANY = 6


class Choice(NamedTuple):
    value: str
    name: str
    price: str = ""
    effect: str = ""
    missing: str = ""  # why the rules would refuse it
    takes: str = ""  # the kind of value that is typed beside it, in place of a tick


class Trial(NamedTuple):
    result: Any
    missing: str


def tried(world: World, command: Command[Any]) -> Trial:
    """What the rules would say to a command that throws no dice."""
    try:
        return Trial(command.decide(world.scratch()), "")
    except KronikaError as error:
        return Trial(None, error.cause)


def allowed(world: World, command: Command[Any]) -> bool:
    return not tried(world, command).missing


def in_bp(amount: int) -> str:
    return _("{amount} BP", amount=amount)


def in_order(choices: Iterable[Choice]) -> list[Choice]:
    """By name, and those that can be had first."""
    return sorted(choices, key=lambda one: (bool(one.missing), fold(one.name)))


def common_bar(choices: Iterable[Choice]) -> str:
    """A reason that stops so many that it is said only once."""
    reasons = Counter(one.missing for one in choices if one.missing)
    return next((reason for reason, count in reasons.most_common(1) if count >= _MANY), "")


def named(ids: Iterable[str], name: Callable[[str], str]) -> Iterator[tuple[str, str]]:
    """For a drop-down list."""
    return ((id, capital(name(id))) for id in ids)
