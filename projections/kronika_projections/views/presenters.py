"""How a result is shown to people, by its type."""

from collections.abc import Callable, Iterable
from functools import singledispatch
from pkgutil import resolve_name
from typing import TypeVar

from kronika.core import World
from kronika.core.open_bouts import Register
from kronika.core.ruleset import RuleSet, import_all, import_part
from kronika_projections.document import Block

T = TypeVar("T")
Presenter = Callable[[T], Iterable[Block]]
DetailedPresenter = Callable[[T, bool], Iterable[Block]]

# Where the presenters are for the results of modules that belong to no rule set.
_HOMES = {
    "kronika.outcomes": "outcomes",
    "kronika.history.log_lines": "log",
    "kronika.history.receipts": "receipts",
    "kronika.journal.verification": "receipts",
    "kronika_projections.maps.scene": "maps",
}
_DETAILED: set[type] = set()


@singledispatch
def _present(result: object, *details: bool) -> Iterable[Block]:
    return ()


def present(result: object, *, details: bool = False) -> Iterable[Block]:
    """A result for people. A command's events are narrated first, so it may need nothing more."""
    kind = type(result)
    if home := _HOMES.get(kind.__module__):
        import_all(f"kronika_projections.views.{home}")
    import_part(kind.__module__, "presenters")
    return _present(result, details) if kind in _DETAILED else _present(result)


def shows(kind: type[T]) -> Callable[[Presenter[T]], Presenter[T]]:
    return _present.register(kind)


def shows_in_detail(kind: type[T]) -> Callable[[DetailedPresenter[T]], DetailedPresenter[T]]:
    """For a presenter that is also told whether the reader wants every die and modifier."""
    _DETAILED.add(kind)
    return _present.register(kind)


def board_of(rule_set: RuleSet, world: World) -> Iterable[Block]:
    """A rule set's fights or battles, if any are under way."""
    if not rule_set.board or not world.get(Register, rule_set.bout).open:
        return ()
    return present(resolve_name(rule_set.board)().answer(world))
