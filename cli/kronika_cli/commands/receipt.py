from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec
from typer import Argument, Option

from kronika.core.errors import BadInput
from kronika.core.text import N_, _
from kronika.history.receipts import Receipt, issue_receipt
from kronika_cli.handlers import HISTORY, Call, Reply, Task, commands
from kronika_cli.publishing import OutputOption
from kronika_projections.document import Block, Line, Verbatim

app = commands(HISTORY)


@app.command(
    "receipt",
    help=N_(
        "Reveal an ended turn's secret, so that players can check its dice and its history.\n"
        "It lists every die of the turn; with --as KINGDOM, only those that the kingdom knows of."
    ),
    epilog="receipt --as Aldor --output aldor-7.json",
)
def receipt(
    turn: Annotated[
        int | None, Argument(help=N_("The turn; else the last one that ended."))
    ] = None,
    public: Annotated[
        bool, Option("--public", help=N_("List no die that is hidden from anyone."))
    ] = False,
    output: OutputOption = "",
) -> Task:
    def run(call: Call) -> Reply:
        viewer = call.world().viewer
        if viewer and public:
            raise BadInput(_("A receipt is either public or one kingdom's."), _("Choose one."))
        readers = (viewer,) if viewer else () if public else None
        with call.campaign.batch():
            issued = issue_receipt(call.campaign, turn, readers)
            text = msgspec.json.encode(issued)
            if output:
                call.write(output, text + b"\n")
        return Reply(issued, lambda: _blocks(issued, text.decode(), output, readers), rolled=True)

    return Task(run, frozenset({"as_kingdom"}))


def _blocks(
    issued: Receipt, text: str, output: str, readers: Sequence[str] | None
) -> Iterator[Block]:
    if not output:
        yield Verbatim(text)
        return
    yield Line(_("Written: {path}", path=output))
    yield Line(_("Players check it with `kronika verify --receipt {path}`.", path=output), "muted")
    if readers is None and issued.throws:
        yield Line(_("It lists every kingdom's dice. For a player, add --as KINGDOM."), "warning")
