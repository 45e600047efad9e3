from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import Annotated

from typer import Argument, Context, Option

from kronika.core.model import Value
from kronika.core.text import N_, _
from kronika.realm.armies.importing import ImportArmies, ImportedArmies
from kronika.realm.armies.views import ListArmies
from kronika_cli.commands.army import app
from kronika_cli.commands.army import parameters as p
from kronika_cli.handlers import Call, Task, shows
from kronika_cli.options import READING
from kronika_projections.document import Block, Line, Verbatim


class ExportedArmies(Value, frozen=True):
    armies: int
    file: str | None = None
    csv: str | None = None
    overridden: tuple[str, ...] = ()  # armies whose overrides a roster cannot hold


@app.command(
    "import",
    help=N_("Enter the armies of a CSV or xlsx roster: all of them, or none."),
    epilog="army import roster.xlsx\narmy import aldor.csv --kingdom Aldor",
)
def import_(
    ctx: Context,
    file: Annotated[
        str, Argument(help=N_("A row an army, with at least the columns name, cr and soldiers."))
    ],
    kingdom: Annotated[
        str | None, Option(metavar="NAME", help=N_("The kingdom of the rows that name none."))
    ] = None,
) -> ImportArmies:
    from kronika.files.rosters import read_roster

    return read_roster(Call.of(ctx).read_bytes(file), PureWindowsPath(file).name, kingdom)


@app.command(
    "export",
    help=N_("Write the armies in service as a roster that `army import` reads."),
    epilog="army export roster.xlsx\narmy export --kingdom Aldor",
)
def export(
    file: Annotated[
        str | None, Argument(help=N_("A .csv or .xlsx file. Without one, CSV is printed."))
    ] = None,
    kingdom: p.OfKingdom = None,
) -> Task:
    def run(call: Call) -> ExportedArmies:
        from kronika.files.rosters import roster_csv, roster_xlsx

        armies = call.ask(ListArmies(kingdom)).armies
        if file is None:
            return ExportedArmies(len(armies), csv=roster_csv(armies))
        workbook = file.lower().endswith(".xlsx")
        # Without its mark, Excel reads UTF-8 as the local code page.
        call.write(
            file, roster_xlsx(armies) if workbook else roster_csv(armies).encode("utf-8-sig")
        )
        return ExportedArmies(
            len(armies), file, None, tuple(a.name for a in armies if a.overridden)
        )

    return Task(run, READING)


@shows(ImportedArmies)
def _imported(result: ImportedArmies) -> Iterator[Block]:
    yield Line(_("Armies entered: {count}.", count=len(result.armies)), "strong")


@shows(ExportedArmies)
def _exported(result: ExportedArmies) -> Iterator[Block]:
    if result.csv is None:
        yield Line(_("Armies written to {path}: {count}.", path=result.file, count=result.armies))
        if names := ", ".join(result.overridden):
            yield Line(
                _("A roster holds no overridden statistics: {names}.", names=names), "warning"
            )
    else:
        yield Verbatim(result.csv.rstrip("\n"))
