from typing import Annotated

from typer import Argument

from kronika.core.text import N_, _
from kronika.history.copies import export_log
from kronika_cli.handlers import CAMPAIGN, Call, Reply, Task, commands
from kronika_cli.progress import progress_bar
from kronika_projections.document import Line

app = commands(CAMPAIGN)


@app.command(
    "export",
    help=N_(
        "Write the whole log as JSON Lines.\n"
        "It leaves out the dice's secret, but shows every kingdom's hidden affairs."
    ),
    epilog="export campaign.jsonl",
)
def export(file: Annotated[str, Argument(help=N_("The file to create."))]) -> Task:
    def run(call: Call) -> Reply:
        path = call.new_path(file, ".jsonl")
        with progress_bar(_("Exporting")) as progress:
            operations = export_log(call.campaign, path, progress)
        done = _("Exported to {path}. Operations: {count}.", path=path, count=operations)
        return Reply({"file": str(path), "operations": operations}, lambda: [Line(done, "good")])

    return Task(run)
