"""`stats`: a second word for each topic of the statistics."""

from typing import Annotated

from typer import Argument, Option

from kronika.core.i18n import N_, _
from kronika_cli.handlers import NUMBERS, Call, Reply, Task, fields_of, first_word, handler
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.options import READING
from kronika_cli.parsing.turn_ranges import TurnRange
from kronika_projections.statistics.luck import ROLLERS
from kronika_projections.statistics.queries import turn_range
from kronika_projections.statistics.topics import (
    LISTED,
    RANKED,
    TOPICS,
    Listing,
    Summary,
    statistic,
)

first_word("stats", NUMBERS, N_("Records, superlatives and luck, with no SQL needed."))

Names = Annotated[
    list[str] | None, Argument(metavar="NAME...", help=N_("Only these; by default, everyone."))
]
Limit = Annotated[int, Option(metavar="N", help=N_("How many to list; 0 lists all."))]


def _task(topic: str, turns: str, names: list[str] | None = None, limit: int = 0) -> Task:
    span = turn_range(turns)

    def run(call: Call) -> Reply:
        with progress_bar(_("Reading the log")) as bar:
            found = statistic(
                call.campaign,
                topic,
                turns=span,
                names=names or (),
                limit=limit,
                progress=bar,
                **call.view,
            )
        if isinstance(found, Summary):
            more = _("More: `stats` with one of {choices}.", choices=", ".join(TOPICS[1:]))
            return call.reply(found, fields_of(found)).closing(more)
        if not isinstance(found, Listing):
            return call.reply(found)
        json = {topic: found.records, **({"truncated": found.truncated} if topic in RANKED else {})}
        more = _("There are more: --limit 0 lists all.") if found.truncated else ""
        return call.reply(found, json).closing(more)

    return Task(run, READING)


def _whole(topic: str, help: str) -> None:
    @handler(f"stats {topic}", help=help, epilog=f"stats {topic}")
    def whole(turns: TurnRange = "") -> Task:
        return _task(topic, turns)


def _ranking(topic: str, help: str, example: str = "", listed: int = LISTED) -> None:
    @handler(f"stats {topic}", help=help, epilog=f"stats {topic}\n{example}".strip())
    def ranking(names: Names = None, turns: TurnRange = "", limit: Limit = listed) -> Task:
        return _task(topic, turns, names, limit)


@handler(
    "stats",
    help=N_("Sum up the campaign in numbers, with its superlatives."),
    epilog="stats\nstats --turns 3-9 --as Aldor",
)
def overview(turns: TurnRange = "") -> Task:
    return _task("overview", turns)


_ranking(
    "characters",
    N_("Each character's fights, wounds and fates."),
    "stats characters Ann Bob --turns 2",
)
_ranking("armies", N_("Each army's battles, losses, marches and cost."))


@handler(
    "stats kingdoms",
    help=N_("Each kingdom's treasury, battles and armies."),
    epilog="stats kingdoms",
)
def kingdoms(names: Names = None, turns: TurnRange = "") -> Task:
    return _task("kingdoms", turns, names)


_ranking("damage", N_("Wounds and HP, dealt and taken."))
_whole("actions", N_("Which of Monastyr's actions paid."))
_whole("tactics", N_("Which strategies and tactics paid."))
_whole("spending", N_("Where each kingdom's BP came from and went."))
_ranking("marches", N_("How far each army marched."))
_whole(
    "superlatives",
    N_("Records such as the hardest blow and the biggest upset, each with its operation."),
)
_ranking(
    "luck",
    N_("Actual against expected for those who threw the most dice, and what it was worth."),
    "stats luck Ann --turns 5-",
    ROLLERS,
)
_whole("fairness", N_("Test typed dice and the program's dice for bias."))
