"""`stats`: a second word for each topic of the statistics."""

from kronika.core.i18n import N_, _
from kronika_cli.handlers import NUMBERS, Call, Reply, Task, first_word, handler
from kronika_cli.output.destination import TURNS
from kronika_cli.output.terminal import progress_bar
from kronika_cli.parsing.declarations import Words, option, optional
from kronika_cli.parsing.options import READING
from kronika_cli.session import fields_of
from kronika_projections.statistics import topics
from kronika_projections.statistics.luck import ROLLERS
from kronika_projections.statistics.queries import turn_range

first_word("stats", NUMBERS, "Records, superlatives and luck, with no SQL needed.")

NAMES = optional("Only these; by default, everyone.", "NAME...")


def _task(topic: str, turns: str, names: Words = (), limit: int = 0) -> Task:
    span = turn_range(turns)

    def run(call: Call) -> Reply:
        with progress_bar(_("Reading the log")) as bar:
            found = topics.statistic(
                call.campaign,
                topic,
                turns=span,
                names=names,
                limit=limit,
                progress=bar,
                **call.view,
            )
        if isinstance(found, topics.Summary):
            more = _("More: `stats` with one of {choices}.", choices=", ".join(topics.TOPICS[1:]))
            return call.reply(found, fields_of(found)).closing(more)
        if not isinstance(found, topics.Listing):
            return call.reply(found)
        json = {
            topic: found.records,
            **({"truncated": found.truncated} if topic in (*topics.RANKED, "luck") else {}),
        }
        more = _("There are more: --limit 0 lists all.") if found.truncated else ""
        return call.reply(found, json).closing(more)

    return Task(run, READING)


def _whole(topic: str, help: str, *examples: str) -> None:
    @handler(f"stats {topic}".strip(), "", *examples, help=help)
    def whole(turns: str = TURNS) -> Task:
        return _task(topic or "overview", turns)


def _ranking(topic: str, help: str, *examples: str, listed: int = topics.LISTED) -> None:
    most = option("How many to list; 0 lists all.", default=listed)

    @handler(f"stats {topic}", "", *examples, help=help)
    def ranking(names: Words = NAMES, turns: str = TURNS, limit: int = most) -> Task:
        return _task(topic, turns, names, limit)


_whole("", N_("Sum up the campaign in numbers, with its superlatives."), "--turns 3-9 --as Aldor")
_ranking("characters", N_("Each character's fights, wounds and fates."), "Ann Bob --turns 2")
_ranking("armies", N_("Each army's battles, losses, marches and cost."))


@handler("stats kingdoms")
def kingdoms(names: Words = NAMES, turns: str = TURNS) -> Task:
    """Each kingdom's treasury, battles and armies."""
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
    N_("Actual against expected for players and the busiest rollers, and what it was worth."),
    "Ann --turns 5-",
    listed=ROLLERS,
)
_whole("fairness", N_("Test typed dice and the program's dice for bias."))
