from collections.abc import Iterator

from kronika.core.text import N_, _
from kronika.realm.turns.outlook import ShowTurn, TurnOutlook
from kronika_cli.commands.turn import app
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Facts, Heading
from kronika_projections.turn_outlook import shortfalls, treasury_table


@app.command(
    "show",
    help=N_("Show the turn: treasuries, upkeep due, recruits, marches and open battles."),
    epilog="turn show",
)
def show() -> ShowTurn:
    return ShowTurn()


@shows(TurnOutlook)
def _outlook(view: TurnOutlook) -> Iterator[Block]:
    yield Heading(_("Turn {turn}", turn=view.turn))
    if view.kingdoms:
        yield treasury_table(view)
    armies = [
        (_("Mustering"), view.mustering),
        (_("On the march"), view.marching),
        (_("In battle"), view.fighting),
        (_("Routed"), view.routed),
    ]
    if facts := [(label, ", ".join(names)) for label, names in armies if names]:
        yield Facts(facts)
    yield from shortfalls(view)
