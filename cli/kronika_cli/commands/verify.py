from kronika.core.text import N_, _
from kronika_cli.handlers import HISTORY, Call, Reply, Task, commands
from kronika_cli.progress import progress_bar
from kronika_projections.document import Block, Facts, Line

app = commands(HISTORY)


@app.command(
    "verify", help=N_("Check every hash in the log, and replay it from nothing."), epilog="verify"
)
def verify() -> Task:
    def run(call: Call) -> Reply:
        with progress_bar(_("Verifying")) as progress:
            found = call.campaign.verify(progress)
        blocks: list[Block] = [
            Line(found.problem, "bad") if found.problem else Line(_("The log is intact."), "good"),
            Facts(
                [
                    (_("Operations"), found.operations),
                    (_("Events"), found.events),
                    (_("Hash"), found.hash),
                ]
            ),
        ]
        return Reply(found, lambda: blocks, status=int(not found.ok))

    return Task(run)
