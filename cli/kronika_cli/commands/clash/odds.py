from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Option

from kronika.characters.ranges import as_ranges
from kronika.core.text import N_, _
from kronika.wstega.odds import ClashOdds, SimulateClashFight
from kronika_cli.commands.clash import app
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Facts, Line, Table
from kronika_projections.figures import percent


@app.command(
    "odds",
    help=N_("Simulate the rest of a fight, as `clash run` would play it. Writes nothing."),
    epilog="clash odds\nclash odds Warrior --runs 5000",
)
def odds(
    name: Annotated[
        str, Argument(help=N_("The fight or any fighter in it, if several are open."))
    ] = "",
    runs: Annotated[int | None, Option(help=N_("How many fights to simulate."))] = None,
    seed: Annotated[int, Option(help=N_("Another seed gives other fights."))] = 0,
) -> SimulateClashFight:
    return SimulateClashFight(name, runs, seed)


@shows(ClashOdds)
def _odds(odds: ClashOdds) -> Iterator[Block]:
    victories = [
        (_("Victory: {names}", names=", ".join(as_ranges(names))), percent(chance))
        for names, chance in ((odds.first, odds.first_wins), (odds.second, odds.second_wins))
    ]
    length = (_("Clashes, on average"), round(odds.rounds))
    yield Facts([*victories, (_("No victor"), percent(odds.draw)), length])
    yield Table([_("Who"), _("Falls")], [[n, percent(chance)] for n, chance in odds.falls.items()])
    caveat = _(
        "Simulated fights: {runs}. Each chance is good to ±{margin}, 19 times in 20.",
        runs=odds.runs,
        margin=percent(odds.margin),
    )
    yield Line(caveat, "muted")
