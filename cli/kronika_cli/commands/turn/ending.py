from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Context

from kronika.core.text import N_, _
from kronika.journal.standing import standing_backwards
from kronika.realm.turns.ending import EndTurn, SetTurn, TurnResult
from kronika_cli.commands.turn import app
from kronika_cli.handlers import Call, shows
from kronika_projections.document import Block, Table


@app.command(
    "end",
    help=N_("End the turn: marches, battles, recovery, income, upkeep and musters."),
    epilog="turn end\nturn end 37",
)
def end(
    ctx: Context,
    turn: Annotated[
        int | None,
        Argument(metavar="N", help=N_("The turn that you mean. Any other is then refused.")),
    ] = None,
) -> EndTurn:
    return EndTurn(turn, repeated=turn is None and _has_just_ended(Call.of(ctx)))


@app.command(
    "set",
    help=N_("Start at a later turn, for a campaign that is joined under way."),
    epilog="turn set 37",
)
def set_(
    turn: Annotated[int, Argument(metavar="N", help=N_("The turn that it is now."))],
) -> SetTurn:
    return SetTurn(turn)


def _has_just_ended(call: Call) -> bool:
    for operation in standing_backwards(call.campaign.log):
        if operation.kind == "play":
            return any(move.topic == EndTurn.topic for move in operation.moves)
    return False


@shows(TurnResult)
def _accounts(result: TurnResult) -> Iterator[Block]:
    if result.accounts:
        yield Table(
            [_("Kingdom"), _("Had"), _("Received"), _("Paid"), _("Treasury")],
            [[a.kingdom, a.before, a.received, a.paid, a.treasury] for a in result.accounts],
        )
