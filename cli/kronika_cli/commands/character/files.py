from typing import Annotated, cast

from msgspec.structs import replace
from typer import Argument

from kronika.core.text import N_, _, ngettext
from kronika_cli.commands.character import app
from kronika_cli.handlers import Call, Reply, Task
from kronika_cli.options import PAST, WRITING
from kronika_cli.words import join_words
from kronika_projections.document import Line


@app.command(
    "import",
    help=N_("Make characters from a TOML, CSV or xlsx file: all of them, or none."),
    epilog="character import crew.csv",
)
def import_(
    file: Annotated[str, Argument(metavar="FILE", help=N_("Headings may be English or Polish."))],
) -> Task:
    def run(call: Call) -> Reply:
        from kronika.files.characters.reading import read_characters
        from kronika.roster.importing import ImportCharacters

        records, ignored = read_characters(call.read_bytes(file), file)
        line = join_words(["character", "import", file])
        command = ImportCharacters(records, call.path(file).name)
        reply = call.session.play(command, call.options, line)
        if not ignored:
            return reply
        note = _("Columns that were ignored: {columns}.", columns=", ".join(ignored))
        result = {**cast("dict[str, object]", reply.result), "ignored_columns": ignored}
        return replace(
            reply, result=result, blocks=lambda: [*reply.blocks(), Line(note, "warning")]
        )

    return Task(run, WRITING)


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
        from kronika.roster.importing import ExportCharacters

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
