from collections.abc import Iterator
from typing import Annotated

from typer import Option

from kronika.core.errors import BadInput
from kronika.core.text import N_, _
from kronika.monastyr.chances import RoundOdds
from kronika.monastyr.odds import (
    ActionComparison,
    CompareFenceActions,
    FightOdds,
    FindFenceOdds,
    SimulateFenceFight,
)
from kronika.monastyr.scene import in_brief
from kronika.monastyr.sheets import tell_action, tell_trait
from kronika_cli.commands.fence import app
from kronika_cli.commands.fence.parts import Parts, read_orders
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Facts, Line, Table
from kronika_projections.figures import percent


@app.command(
    "odds",
    help=N_("Exact chances for a round, or simulated ones for the whole fight. Writes nothing."),
    epilog="fence odds Anna: finisher M1: full-defence\n"
    "fence odds --compare Anna\n"
    "fence odds --whole Mutiny --runs 400",
)
def odds(
    parts: Parts = None,
    compare: Annotated[
        str, Option(metavar="NAME", help=N_("Compare the actions open to this fighter."))
    ] = "",
    whole: Annotated[
        bool, Option("--whole", help=N_("Simulate the rest of the fight, fenced plainly."))
    ] = False,
    runs: Annotated[
        int | None, Option(metavar="N", help=N_("How many fights to simulate."))
    ] = None,
    seed: Annotated[int, Option(metavar="N", help=N_("Another seed gives other fights."))] = 0,
) -> FindFenceOdds | CompareFenceActions | SimulateFenceFight:
    if whole or runs is not None or seed:
        fight, *more = parts or [""]
        if more or compare:
            raise BadInput(
                _("A simulation takes no declarations."), _("Name only the fight, or a fighter.")
            )
        return SimulateFenceFight(fight.removesuffix(":"), runs, seed)
    orders = read_orders(parts)
    return CompareFenceActions(compare, orders) if compare else FindFenceOdds(orders)


@shows(RoundOdds)
def _round(odds: RoundOdds) -> Iterator[Block]:
    tables = {
        _("Action succeeds"): odds.succeeds,
        _("Wounded"): odds.wounded,
        _("Mortally"): odds.mortal,
        _("Disarmed"): odds.disarmed,
        _("Accident"): odds.accident,
    }
    shown = {title: t for title, t in tables.items() if t is odds.wounded or any(t.values())}
    rows = [[name, *(_percent(t.get(name)) for t in shown.values())] for name in odds.wounded]
    yield Table([_("Who"), *shown], rows)
    yield Line(_("The initiative passes: {chance}.", chance=_percent(odds.initiative_passes)))


@shows(ActionComparison)
def _comparison(comparison: ActionComparison) -> Iterator[Block]:
    rows = comparison.actions
    columns: dict[str, list[float | None]] = {
        _("Succeeds"): [row.succeeds for row in rows],
        _("Wounds a foe"): [row.wounds for row in rows],
        _("Mortally"): [row.kills for row in rows],
        _("Disarms"): [row.disarms for row in rows],
        _("Is wounded"): [row.wounded for row in rows],
        _("Initiative"): [row.initiative for row in rows],
    }
    shown = {title: chances for title, chances in columns.items() if any(chances)}
    yield Table(
        [comparison.name, _("Dice"), *shown],
        [
            [" + ".join(filter(None, (tell_action(row.action), tell_trait(row.trait)))), row.dice]
            + [_percent(chances[index]) for chances in shown.values()]
            for index, row in enumerate(rows)
        ],
    )


@shows(FightOdds)
def _fight(odds: FightOdds) -> Iterator[Block]:
    yield Facts(
        [
            (_("Victory: {names}", names=in_brief(odds.first)), _percent(odds.first_wins)),
            (_("Victory: {names}", names=in_brief(odds.second)), _percent(odds.second_wins)),
            (_("No victor"), _percent(odds.draw)),
            (_("Rounds, on average"), round(odds.rounds)),
        ]
    )
    rows = [[name, _percent(odds.wounded[name]), _percent(odds.falls[name])] for name in odds.falls]
    yield Table([_("Who"), _("Wounded"), _("Falls")], rows)
    yield Line(
        _(
            "Simulated fights: {runs}, fenced plainly. Each chance is good to ±{margin}, "
            "19 times in 20; --runs narrows that.",
            runs=odds.runs,
            margin=_percent(odds.margin),
        ),
        "muted",
    )


def _percent(chance: float | None) -> str:
    return "" if chance is None else percent(chance)
