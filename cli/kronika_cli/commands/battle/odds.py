from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Option

from kronika.core.text import N_, _, listed, ngettext
from kronika.realm.battles.odds import BattleOdds, FindBattleOdds
from kronika_cli.commands.battle import app
from kronika_cli.commands.battle.ground import (
    Advantage,
    Ambush,
    FenceConditions,
    Forts,
    Modifiers,
    Terrain,
    Where,
    ground,
)
from kronika_cli.grammar import split_sides
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Facts, Line, Table
from kronika_projections.figures import decimal, percent
from kronika_projections.sentences.battle import tell_fate


@app.command(
    "odds",
    help=N_("The chances of a battle left to standing orders. Nothing is rolled or written."),
    epilog="battle odds\nbattle odds Spears vs Orcs --condition fog\nbattle odds --runs 10000",
)
def odds(
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME | NAME... vs NAME...]",
            help=N_("A battle under way, or the sides of one that might be fought."),
        ),
    ] = None,
    condition: FenceConditions = None,
    fort: Forts = None,
    terrain: Terrain = None,
    advantage: Advantage = None,
    ambush: Ambush = None,
    modifier: Modifiers = None,
    hex: Where = None,
    runs: Annotated[
        int | None, Option(metavar="N", help=N_("Simulate this many battles instead."))
    ] = None,
    seed: Annotated[int, Option(metavar="N", help=N_("The seed of the simulated battles."))] = 0,
) -> FindBattleOdds:
    words, laid = names or [], ground(condition, fort, terrain, advantage, ambush, modifier)
    if len(words) > 1:
        return FindBattleOdds("", *split_sides(words), laid, hex, runs, seed)
    return FindBattleOdds("".join(words), ground=laid, runs=runs, seed=seed)


@shows(BattleOdds)
def _odds(odds: BattleOdds) -> Iterator[Block]:
    def victory(side: int) -> str:
        names = listed(army.army for army in odds.armies if army.side == side)
        return _("Victory: {armies}.", armies=names).removesuffix(".")

    chances = [(victory(0), odds.first_wins), (victory(1), odds.second_wins)]
    chances += [(_("No winner"), odds.draw)]
    chances += [(_("of which stalemate"), odds.stalemate)] * (odds.stalemate >= 0.0005)
    yield Facts([(label, percent(chance)) for label, chance in chances])
    fates = list(odds.armies[0].fates)
    yield Table(
        [_("Army"), "HP", _("Expected HP"), *map(tell_fate, fates)],
        [
            [army.army, army.hp, decimal(army.expected_hp), *map(percent, army.fates.values())]
            for army in odds.armies
        ],
    )
    if odds.exact:
        yield Line(_("Exact, under the present standing orders."), "muted")
    else:
        yield Line(
            ngettext(
                "From {n} simulated battle: ±{margin}, 19 times in 20.",
                "From {n} simulated battles: ±{margin}, 19 times in 20.",
                odds.runs,
                margin=percent(odds.margin),
            ),
            "muted",
        )
