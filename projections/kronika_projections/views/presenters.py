"""How a result is shown to people, by its type."""

from collections.abc import Callable, Iterable
from functools import singledispatch
from pkgutil import resolve_name
from typing import TypeVar

from kronika.core import World
from kronika.core.open_bouts import Register
from kronika.core.ruleset import RuleSet, import_part
from kronika_projections.document import Block

T = TypeVar("T")


@singledispatch
def _present(result: object) -> Iterable[Block]:
    return ()


def present(result: object) -> Iterable[Block]:
    """A result for people. A command's events are narrated first, so it may need nothing more."""
    import_part(type(result).__module__, "presenters")
    return _present(result)


def shows(
    kind: type[T],
) -> Callable[[Callable[[T], Iterable[Block]]], Callable[[T], Iterable[Block]]]:
    return _present.register(kind)


def board_of(rule_set: RuleSet, world: World) -> Iterable[Block]:
    """A rule set's fights or battles, if any are under way."""
    if not rule_set.board or not world.get(Register, rule_set.bout).open:
        return ()
    return present(resolve_name(rule_set.board)().answer(world))
