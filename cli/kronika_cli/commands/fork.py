from typing import Annotated

from typer import Argument

from kronika.core.text import N_, _
from kronika.history import copies
from kronika_cli.handlers import HISTORY, Call, Reply, SeedOption, Task, commands
from kronika_cli.options import PAST
from kronika_projections.document import Line

app = commands(HISTORY)


@app.command(
    "fork",
    help=N_("Copy the campaign, or its past up to --at, to try a what-if with dice of its own."),
    epilog="fork what-if.kronika --at turn:3",
)
def fork(
    file: Annotated[str, Argument(help=N_("The file to create."))],
    seed: SeedOption = None,
) -> Task:
    def run(call: Call) -> Reply:
        path, options = call.new_path(file), call.options
        copies.fork(call.campaign, path, at=options.at, as_recorded=options.as_recorded, seed=seed)
        return Reply(
            {"campaign": str(path)},
            lambda: [
                Line(_("Forked into {path}.", path=path), "good"),
                Line(_("With two campaigns in a folder, name the one that you mean with -c FILE.")),
            ],
        )

    return Task(run, PAST)
