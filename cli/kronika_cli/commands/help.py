from typing import Annotated

from typer import Argument

from kronika.core.text import N_
from kronika_cli import manual
from kronika_cli.handlers import CAMPAIGN, Call, Reply, Task, commands
from kronika_cli.routing import is_group, route
from kronika_cli.terminal import render

app = commands(CAMPAIGN)


@app.command(
    "help",
    help=N_("List the commands, or explain one."),
    epilog="help fence round",
    context_settings={"ignore_unknown_options": True},
)
def help_(
    words: Annotated[list[str] | None, Argument(metavar="COMMAND", help=N_("A command."))] = None,
) -> Task:
    def run(call: Call) -> Reply:
        if not words:
            blocks = list(manual.overview())
        else:
            path, _arguments = route([word for word in words if word[:1] != "-"] or ["help"])
            blocks = [] if is_group(path) else list(manual.command_help(path))
            blocks += manual.group_help(path[0]) if len(path) == 1 else []
        return Reply({"help": render(blocks)}, lambda: blocks)

    return Task(run)
