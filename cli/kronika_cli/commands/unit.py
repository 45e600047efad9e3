from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Option

from kronika.core.text import N_, _
from kronika.realm.armies.designing import AddUnitType, ListUnitTypes, RemoveUnitType, UnitList
from kronika.realm.armies.units import UnitDesign
from kronika_cli.commands.army import parameters as p
from kronika_cli.handlers import REALM, commands, shows
from kronika_projections.document import Block, Line, Table
from kronika_projections.sentences.army.phrases import tell_resources, tell_special
from kronika_projections.sentences.unit import tell_needs

app = commands(REALM, N_("Design the kinds of soldier that kingdoms may recruit."))

UnitName = Annotated[str, Argument(metavar="NAME", help=N_("The unit type's name."))]


@app.command(
    "add",
    help=N_("Design a unit type, with the buildings and Lore that recruiting it takes."),
    epilog="unit add Griffins --cr 5 --speed 6 --special flying --needs stable=2 --lore 3",
)
def add(
    name: UnitName,
    cr: Annotated[
        str,
        Option("--cr", metavar="CR", help=N_("A soldier's challenge rating, such as 3 or 1/3.")),
    ],
    hit_die: p.HitDie = None,
    speed: p.Speed = None,
    mount_cr: p.MountCr = None,
    resources: p.With = None,
    special: p.Special = None,
    move_cost: p.MoveCost = None,
    needs: Annotated[
        list[str] | None,
        Option(metavar="BUILDING[=N]", help=N_("A building that the kingdom needs, and how many.")),
    ] = None,
    lore: Annotated[int, Option(metavar="N", help=N_("The Lore that the kingdom needs."))] = 0,
) -> AddUnitType:
    soldier = (cr, hit_die, speed, mount_cr, p.counted(resources), tuple(special or ()))
    return AddUnitType(name, *soldier, p.move_costs(move_cost), p.counted(needs), lore)


@app.command(
    "remove",
    help=N_("Withdraw a unit type. The armies already raised from it stay as they are."),
    epilog="unit remove Griffins",
)
def remove(name: UnitName) -> RemoveUnitType:
    return RemoveUnitType(name)


@app.command("list", help=N_("List the unit types."), epilog="unit list")
def list_() -> ListUnitTypes:
    return ListUnitTypes()


@app.command("show", help=N_("Show a unit type."), epilog="unit show Griffins")
def show(name: UnitName) -> ListUnitTypes:
    return ListUnitTypes(name)


@shows(UnitList)
def _units(found: UnitList) -> Iterator[Block]:
    if not found.units:
        yield Line(_("There are no unit types. `unit add` designs one."))
        return
    yield Table(
        [_("Unit type"), "CR", _("Hit die"), _("Speed"), _("Comes with"), _("Needs")],
        [[unit.name, *_cells(unit.design)] for unit in found.units],
    )


def _cells(design: UnitDesign) -> list[object]:
    extras = (
        tell_resources(design.resources, design.mount_cr),
        tell_special(design.special, design.move_costs),
    )
    comes_with = ", ".join(filter(None, extras))
    return [design.cr, design.hit_die, design.speed, comes_with, tell_needs(design)]
