from pathlib import Path
from typing import Annotated

from typer import Argument

from kronika.core.text import N_, _
from kronika.files.output import CAMPAIGN_SUFFIX
from kronika.history.copies import import_log
from kronika_cli.handlers import CAMPAIGN, Call, Reply, SeedOption, Task, commands
from kronika_cli.progress import progress_bar
from kronika_projections.document import Line

app = commands(CAMPAIGN)


@app.command(
    "import",
    help=N_("Make a new campaign from an exported log, if all of it is sound."),
    epilog="import campaign.jsonl restored.kronika",
)
def import_(
    export: Annotated[str, Argument(help=N_("A file that `export` wrote."))],
    file: Annotated[
        str | None, Argument(help=N_("The campaign to create; else named like the export."))
    ] = None,
    seed: SeedOption = None,
) -> Task:
    def run(call: Call) -> Reply:
        path = call.new_path(file or call.options.campaign or Path(export).stem + CAMPAIGN_SUFFIX)
        with progress_bar(_("Importing")) as progress:
            operations = import_log(call.path(export), path, seed=seed, progress=progress)
        done = _("Imported into {path}. Operations: {count}.", path=path, count=operations)
        return Reply(
            {"campaign": str(path), "operations": operations}, lambda: [Line(done, "good")]
        )

    return Task(run)
