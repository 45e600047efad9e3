from typing import Annotated

from typer import Option

from kronika.core.text import N_
from kronika.realm.armies.design import ArmyDesign
from kronika.realm.armies.raising import AddArmy, DisbandArmy, RecruitArmy
from kronika.realm.armies.views import QuoteArmy
from kronika_cli.commands.army import app
from kronika_cli.commands.army import parameters as p


@app.command(
    "quote",
    help=N_("Work out an army's statistics and price, without raising it."),
    epilog="army quote --cr 3 --soldiers 100 --with weapons --with ranged",
)
def quote(
    soldiers: p.Soldiers,
    cr: p.Cr = None,
    unit: p.Unit = None,
    hit_die: p.HitDie = None,
    size_steps: p.SizeSteps = None,
    mount_cr: p.MountCr = None,
    resources: p.With = None,
) -> QuoteArmy:
    return QuoteArmy(
        ArmyDesign(soldiers, cr, unit, hit_die, size_steps, mount_cr, p.counted(resources))
    )


@app.command(
    "recruit",
    help=N_("Raise an army at a kingdom's cost. It serves from the next turn."),
    epilog="army recruit Spears --kingdom Aldor --cr 3 --soldiers 100 --with weapons --hex 0101\n"
    "army recruit Wings --kingdom Aldor --unit Griffins --soldiers 25",
)
def recruit(
    name: p.ArmyName,
    kingdom: Annotated[str, Option(metavar="NAME", help=N_("The kingdom that pays for it."))],
    soldiers: p.Soldiers,
    cr: p.Cr = None,
    unit: p.Unit = None,
    hit_die: p.HitDie = None,
    size_steps: p.SizeSteps = None,
    mount_cr: p.MountCr = None,
    resources: p.With = None,
    mercenary: p.Mercenary = False,
    hex: p.Place = None,
    speed: p.Speed = None,
    special: p.Special = None,
    move_cost: p.MoveCost = None,
    tactic: Annotated[
        list[str] | None,
        Option(metavar="ID", help=N_("The tactic that a military academy in its hex teaches.")),
    ] = None,
) -> RecruitArmy:
    troops = (soldiers, cr, unit, hit_die, size_steps, mount_cr, p.counted(resources))
    design = ArmyDesign(*troops, speed, tuple(special or ()), p.move_costs(move_cost))
    return RecruitArmy(name, kingdom, design, mercenary, hex, tuple(tactic or ()))


@app.command(
    "add",
    help=N_(
        "Record an army that is in the field already: ready at once, free of charge and of limits."
    ),
    epilog="army add Ogres --cr 3 --soldiers 100 --hex 0105\n"
    "army add Guard --kingdom Aldor --cr 4 --soldiers 100 --hp 10 --tactic shield-wall",
)
def add(
    name: p.ArmyName,
    soldiers: p.Soldiers,
    cr: p.Cr = None,
    unit: p.Unit = None,
    hit_die: p.HitDie = None,
    size_steps: p.SizeSteps = None,
    mount_cr: p.MountCr = None,
    resources: p.With = None,
    kingdom: Annotated[
        str | None, Option(metavar="NAME", help=N_("Its kingdom. With none, it is hostile to all."))
    ] = None,
    mercenary: p.Mercenary = False,
    hex: p.Place = None,
    speed: p.Speed = None,
    special: p.Special = None,
    move_cost: p.MoveCost = None,
    hp: Annotated[int | None, Option(metavar="N", help=N_("Its present HP."))] = None,
    morale: Annotated[int, Option(metavar="N", help=N_("Its present Morale."))] = 0,
    commander: Annotated[
        int, Option(metavar="N", help=N_("The commander's bonus to Morale checks."))
    ] = 0,
    commander_name: Annotated[str, Option(metavar="NAME", help=N_("The commander's name."))] = "",
    tactic: Annotated[
        list[str] | None, Option(metavar="ID", help=N_("A tactic that it knows."))
    ] = None,
) -> AddArmy:
    troops = (soldiers, cr, unit, hit_die, size_steps, mount_cr, p.counted(resources))
    design = ArmyDesign(*troops, speed, tuple(special or ()), p.move_costs(move_cost))
    known = tuple(tactic or ())
    return AddArmy(
        name, design, kingdom, hex, hp, morale, commander, commander_name, known, mercenary
    )


@app.command(
    "disband",
    help=N_("Send an army home. Its upkeep ends, and nothing is refunded."),
    epilog="army disband Levy",
)
def disband(name: p.ArmyName) -> DisbandArmy:
    return DisbandArmy(name)
