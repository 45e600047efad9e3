from typing import Annotated

from typer import Argument, Context

from kronika.core.text import N_, ngettext
from kronika.roster.importing import ExportCharacters, ImportCharacters
from kronika_cli.commands.character import app
from kronika_cli.handlers import Call, Reply, Task
from kronika_cli.options import PAST
from kronika_projections.document import Line


@app.command(
    "import",
    help=N_("Make characters from a TOML, CSV or xlsx file: all of them, or none."),
    epilog="character import crew.csv",
)
def import_(
    ctx: Context,
    file: Annotated[str, Argument(metavar="FILE", help=N_("Headings may be English or Polish."))],
) -> ImportCharacters:
    from kronika.files.characters.reading import read_characters

    call = Call.of(ctx)
    return read_characters(call.read_bytes(file), call.path(file).name)


@app.command(
    "export",
    help=N_("Write characters, with their wounds and scars, to a TOML or CSV file."),
    epilog="character export crew.csv\ncharacter export heroes.toml Anna Borys",
)
def export(
    file: Annotated[str, Argument(metavar="FILE", help=N_("Its name ends in .toml or .csv."))],
    names: Annotated[
        list[str] | None, Argument(metavar="NAME...", help=N_("Names or ranges; else everyone."))
    ] = None,
) -> Task:
    def run(call: Call) -> Reply:
        from kronika.files.characters.writing import write_characters

        records = call.ask(ExportCharacters(tuple(names or ())))
        call.write(file, write_characters(records, file))
        text = ngettext(
            "{n} character written to {path}.",
            "{n} characters written to {path}.",
            len(records),
            path=file,
        )
        return Reply({"file": file, "characters": len(records)}, lambda: [Line(text)])

    return Task(run, PAST)
