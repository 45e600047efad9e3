"""How a result is shown to people, by its type."""

from collections.abc import Callable, Iterable, Iterator
from functools import singledispatch
from pkgutil import resolve_name
from typing import Any, TypeVar

from kronika.core import World
from kronika.core.i18n import _
from kronika.core.open_bouts import Register
from kronika.core.ruleset import RuleSet, import_all, import_part
from kronika.outcomes import Outcome, Preview, Reverted
from kronika_projections.document import Block, Line

T = TypeVar("T")
Presenter = Callable[[T], Iterable[Block]]
DetailedPresenter = Callable[[T, bool], Iterable[Block]]

# Where the presenters are for the results of modules that belong to no rule set.
_HOMES = {
    "kronika.history.log_lines": "views.log",
    "kronika.history.receipts": "views.receipts",
    "kronika.journal.verification": "views.receipts",
    "kronika_projections.maps.scene": "maps.text_map",
}
_DETAILED: set[type] = set()


@singledispatch
def _present(result: object, *details: bool) -> Iterable[Block]:
    return ()


def present(result: object, *, details: bool = False) -> Iterable[Block]:
    """A result for people. A command's events are narrated first, so it may need nothing more."""
    kind = type(result)
    if home := "views.undo" if kind is Reverted else _HOMES.get(kind.__module__):
        import_all(f"kronika_projections.{home}")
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


def _played(outcome: Outcome[Any] | Preview[Any], details: bool) -> Iterator[Block]:
    from kronika_projections.narration.sentences import narrate  # an undo starts without it

    yield from narrate(outcome.events, details=details)
    yield from present(outcome.result)
    yield from (Line(note, "warning") for note in outcome.notes)
    if isinstance(outcome, Preview) and outcome.needs_dice:
        yield unrolled_dice()


shows_in_detail(Outcome)(_played)
shows_in_detail(Preview)(_played)


def unrolled_dice() -> Line:
    return Line(_("The rest depends on dice that are not rolled yet."), "muted")
