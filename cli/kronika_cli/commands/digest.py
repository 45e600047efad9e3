from kronika.core.text import N_
from kronika_cli.handlers import REALM, Call, Reply, Task, commands
from kronika_cli.options import PAST
from kronika_cli.publishing import Destination, FormatOption, OutputOption
from kronika_projections.reports.digest import digest_blocks, turn_digest

app = commands(REALM)


@app.command(
    "digest",
    help=N_("Open the turn: treasuries, upkeep due, recruits, orders and messages. For you alone."),
    epilog="digest\ndigest --output digest.md",
)
def digest(format: FormatOption = "", output: OutputOption = "") -> Task:
    destination = Destination.of(format, output)

    def run(call: Call) -> Reply:
        found = turn_digest(call.timeline())
        return destination.reply(call, found, lambda: digest_blocks(found))

    return Task(run, PAST)
