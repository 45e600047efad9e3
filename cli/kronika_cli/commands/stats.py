"""`stats`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from kronika.core.i18n import N_, _
from kronika_cli.handlers import NUMBERS, Call, Reply, Task, first_word, handler
from kronika_cli.histories import history_of
from kronika_cli.parsing.options import READING
from kronika_cli.parsing.router import commands_of
from kronika_cli.parsing.turn_ranges import TurnRange, turn_range
from kronika_projections.document import Block, Line
from kronika_projections.statistics import display, display_luck, luck, records
from kronika_projections.statistics import luck as fairness
from kronika_projections.statistics import records as superlatives
from kronika_projections.statistics import records as tallies
from kronika_projections.statistics.queries import Turns, only_named

if TYPE_CHECKING:
    from kronika_projections.warehouse.history import History


first_word("stats", NUMBERS, N_("Records, superlatives and luck, with no SQL needed."))

Names = Annotated[
    list[str] | None, Argument(metavar="NAME...", help=N_("Only these; by default, everyone."))
]
Limit = Annotated[int, Option(metavar="N", help=N_("How many to list; 0 lists all."))]
Show = Callable[[Sequence[Any]], Iterable[Block]]

_LIMIT = 25


@handler(
    "stats",
    help=N_("Sum up the campaign in numbers, with its superlatives."),
    epilog="stats\nstats --turns 3-9 --as Aldor",
)
def overview(turns: TurnRange = "") -> Task:
    def answer(history: "History", span: Turns) -> Reply:
        whole, best = records.overview(history, span), superlatives.superlatives(history, span)

        def blocks() -> Iterator[Block]:
            yield from display.show_overview(whole)
            yield Line()
            yield from display.show_superlatives(best)
            more = ", ".join(filter(None, commands_of("stats")))
            yield Line(_("More: `stats` with one of {choices}.", choices=more), "muted")

        return Reply({"overview": whole, "superlatives": best}, blocks)

    return _task(turns, answer)


@handler(
    "stats characters",
    help=N_("Each character's fights, wounds and fates."),
    epilog="stats characters\nstats characters Ann Bob --turns 2",
)
def characters(names: Names = None, turns: TurnRange = "", limit: Limit = _LIMIT) -> Task:
    count, show = records.character_records, display.show_characters
    return _ranking("characters", count, show, turns, names, limit)


@handler(
    "stats armies", help=N_("Each army's battles, losses, marches and cost."), epilog="stats armies"
)
def armies(names: Names = None, turns: TurnRange = "", limit: Limit = _LIMIT) -> Task:
    return _ranking("armies", records.army_records, display.show_armies, turns, names, limit)


@handler(
    "stats kingdoms",
    help=N_("Each kingdom's treasury, battles and armies."),
    epilog="stats kingdoms",
)
def kingdoms(names: Names = None, turns: TurnRange = "") -> Task:
    def count(history: "History", span: Turns) -> Sequence[records.KingdomRecord]:
        return _named(records.kingdom_records(history, span), names)

    return _listing("kingdoms", count, display.show_kingdoms, turns)


@handler("stats damage", help=N_("Wounds and HP, dealt and taken."), epilog="stats damage")
def damage(names: Names = None, turns: TurnRange = "", limit: Limit = _LIMIT) -> Task:
    return _ranking("damage", tallies.damage, display.show_damage, turns, names, limit)


@handler("stats actions", help=N_("Which of Monastyr's actions paid."), epilog="stats actions")
def actions(turns: TurnRange = "") -> Task:
    return _listing("actions", tallies.actions, display.show_actions, turns)


@handler("stats tactics", help=N_("Which strategies and tactics paid."), epilog="stats tactics")
def tactics(turns: TurnRange = "") -> Task:
    return _listing("tactics", tallies.tactics, display.show_tactics, turns)


@handler(
    "stats spending",
    help=N_("Where each kingdom's BP came from and went."),
    epilog="stats spending",
)
def spending(turns: TurnRange = "") -> Task:
    return _listing("spending", tallies.spending, display.show_spending, turns)


@handler("stats marches", help=N_("How far each army marched."), epilog="stats marches")
def marches(names: Names = None, turns: TurnRange = "", limit: Limit = _LIMIT) -> Task:
    return _ranking("marches", tallies.distances, display.show_distances, turns, names, limit)


@handler(
    "stats superlatives",
    help=N_("Records such as the hardest blow and the biggest upset, each with its operation."),
    epilog="stats superlatives",
)
def superlatives_(turns: TurnRange = "") -> Task:
    return _listing("superlatives", superlatives.superlatives, display.show_superlatives, turns)


@handler(
    "stats luck",
    help=N_("Actual against expected for those who threw the most dice, and what it was worth."),
    epilog="stats luck\nstats luck Ann --turns 5-",
)
def luck_(names: Names = None, turns: TurnRange = "", limit: Limit = luck.ROLLERS) -> Task:
    def count(history: "History", span: Turns) -> Sequence[luck.Luck]:
        return luck.luck(history, span, rollers=names or (), limit=max(limit, 0) or None)

    return _listing("luck", count, display_luck.show_luck, turns)


@handler(
    "stats fairness",
    help=N_("Test typed dice and the program's dice for bias."),
    epilog="stats fairness",
)
def fairness_(turns: TurnRange = "") -> Task:
    def answer(history: "History", span: Turns) -> Reply:
        found = fairness.fairness(history, span)
        return Reply(found, lambda: display_luck.show_fairness(found) if found.checks else _none())

    return _task(turns, answer)


def _listing(
    key: str, count: Callable[["History", Turns], Sequence[Any]], show: Show, turns: str
) -> Task:
    def answer(history: "History", span: Turns) -> Reply:
        found = count(history, span)
        return Reply({key: found}, lambda: show(found) if found else _none())

    return _task(turns, answer)


def _ranking(
    key: str,
    count: Callable[["History", Turns, int | None], Sequence[Any]],
    show: Show,
    turns: str,
    names: list[str] | None,
    limit: int,
) -> Task:
    def answer(history: "History", span: Turns) -> Reply:
        if names or limit <= 0:
            found = shown = _named(count(history, span, None), names)
        else:
            found = count(history, span, limit + 1)
            # Wounds and HP are ranked apart.
            units = groupby(found, lambda one: getattr(one, "unit", ""))
            shown = [one for _unit, group in units for one in islice(group, limit)]
        truncated = len(shown) < len(found)
        more = [Line(_("There are more: --limit 0 lists all."), "muted")] * truncated
        result = {key: shown, "truncated": truncated}
        return Reply(result, lambda: [*show(shown), *more] if shown else _none())

    return _task(turns, answer)


def _named(found: Sequence[Any], names: list[str] | None) -> Sequence[Any]:
    if not names:
        return found
    wanted = only_named(names, (one.name for one in found))
    return [one for one in found if one.name in wanted]


def _none() -> list[Block]:
    return [Line(_("There is nothing to count."), "muted")]


def _task(turns: str, answer: Callable[["History", Turns], Reply]) -> Task:
    span = turn_range(turns)

    def run(call: Call) -> Reply:
        with history_of(call) as history:
            return answer(history, span)

    return Task(run, READING)
