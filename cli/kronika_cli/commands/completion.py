import os
import re
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument

from kronika.core.errors import BadInput
from kronika.core.names import suggestion
from kronika.core.text import N_, _
from kronika.core.world import World
from kronika_cli.handlers import CAMPAIGN, Call, Reply, Task, commands
from kronika_cli.options import Options
from kronika_cli.prompt.shells import LINE_VARIABLE, SCRIPTS
from kronika_projections.document import Verbatim

app = commands(CAMPAIGN)

_CAMPAIGN_OPTION = re.compile(r"""\s(?:-c\s+|--campaign[\s=]+)(?:"([^"]+)"|'([^']+)'|(\S+))\s""")


@app.command(
    "completion",
    help=N_(
        "Print a script that gives your shell Tab completion.\n"
        "Load it from the shell's start-up file; docs/prompt.md has the line for each shell."
    ),
    epilog="completion bash\ncompletion powershell",
)
def completion(
    shell: Annotated[str, Argument(help=N_("bash, zsh, fish or powershell."))],
) -> Task:
    name = {"pwsh": "powershell"}.get(shell.lower(), shell.lower())
    if name not in SCRIPTS:
        raise BadInput(
            _("There is no completion for “{name}”.", name=shell), suggestion(name, SCRIPTS)
        )

    def run(call: Call) -> Reply:
        line = os.environ.get(LINE_VARIABLE)
        if line is None or call.folder is None:
            return Reply({"script": SCRIPTS[name]}, lambda: [Verbatim(SCRIPTS[name])])
        words = _words_after(line, call.folder)
        return Reply({"words": words}, lambda: map(Verbatim, words))

    return Task(run)


def _words_after(line: str, folder: Path) -> list[str]:
    from kronika_cli.prompt.completing import complete
    from kronika_cli.session import Session

    named = _CAMPAIGN_OPTION.search(line)
    options = Options(campaign=named[named.lastindex or 0] if named else None)
    # A shell may have escaped a name's spaces, and begins the line with the program.
    arguments = re.sub(r"\\([ '])", r'"\1"', line.lstrip()).partition(" ")[2]
    with closing(Session(options)) as session:
        found = complete(arguments, lambda: World(session.campaign.replay()), folder)
    return [word.text for word in found.words]
