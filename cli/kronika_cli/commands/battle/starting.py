from typing import Annotated

from typer import Argument, Option

from kronika.core.text import N_
from kronika.realm.battles.ground import SetBattleGround
from kronika.realm.battles.starting import JoinBattle, StartBattle
from kronika_cli.commands.battle import app
from kronika_cli.commands.battle.ground import (
    Advantage,
    Ambush,
    FenceConditions,
    Forts,
    Modifiers,
    Terrain,
    Where,
    Which,
    ground,
)
from kronika_cli.grammar import split_sides


@app.command(
    "start",
    help=N_("Begin a battle between two sides."),
    epilog="battle start Spears vs Orcs\n"
    "battle start Siege Bows vs Keep --fort Keep=8 --condition fog",
)
def start(
    sides: Annotated[
        list[str], Argument(metavar="NAME... vs NAME...", help=N_("The armies of each side."))
    ],
    condition: FenceConditions = None,
    fort: Forts = None,
    terrain: Terrain = None,
    advantage: Advantage = None,
    ambush: Ambush = None,
    modifier: Modifiers = None,
    hex: Where = None,
) -> StartBattle:
    laid = ground(condition, fort, terrain, advantage, ambush, modifier)
    return StartBattle(*split_sides(sides), laid, hex)


@app.command(
    "join",
    help=N_("Bring reinforcements into a battle under way."),
    epilog="battle join Riders --with Spears",
)
def join(
    armies: Annotated[list[str], Argument(metavar="NAME...", help=N_("The armies that arrive."))],
    ally: Annotated[
        str, Option("--with", metavar="NAME", help=N_("An army of the side that they join."))
    ],
    fort: Forts = None,
    terrain: Terrain = None,
    advantage: Advantage = None,
    modifier: Modifiers = None,
) -> JoinBattle:
    return JoinBattle(tuple(armies), ally, ground(None, fort, terrain, advantage, None, modifier))


@app.command(
    "set",
    help=N_("Change a battle's conditions, walls or modifiers from the next round on."),
    epilog='battle set --condition darkness\nbattle set --clear --modifier "Orcs: om -2 deep mud"',
)
def set_(
    name: Which = "",
    condition: FenceConditions = None,
    fort: Forts = None,
    terrain: Terrain = None,
    advantage: Advantage = None,
    ambush: Ambush = None,
    modifier: Modifiers = None,
    clear: Annotated[
        bool, Option("--clear", help=N_("First remove all that was set, except the walls."))
    ] = False,
) -> SetBattleGround:
    return SetBattleGround(
        ground(condition, fort, terrain, advantage, ambush, modifier), clear, name
    )
