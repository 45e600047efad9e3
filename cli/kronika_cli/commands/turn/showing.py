from collections.abc import Iterator

from kronika.core.text import N_, _
from kronika.realm.turns.outlook import KingdomOutlook, ShowTurn, TurnOutlook
from kronika_cli.commands.turn import app
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Facts, Heading, Line, Table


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
        yield Table(
            [_("Kingdom"), _("Treasury"), _("Income"), _("Upkeep due"), _("Arrears")],
            [[k.kingdom, k.treasury, _income(k), k.upkeep, k.arrears] for k in view.kingdoms],
        )
    armies = [
        (_("Mustering"), view.mustering),
        (_("On the march"), view.marching),
        (_("In battle"), view.fighting),
        (_("Routed"), view.routed),
    ]
    if facts := [(label, ", ".join(names)) for label, names in armies if names]:
        yield Facts(facts)
    for kingdom in view.kingdoms:
        if kingdom.shortfall:
            yield Line(_shortfall(kingdom), "warning")


def _income(kingdom: KingdomOutlook) -> object:
    return _("by checks") if kingdom.income is None else kingdom.income


def _shortfall(kingdom: KingdomOutlook) -> str:
    values = {"kingdom": kingdom.kingdom, "amount": kingdom.shortfall}
    if kingdom.income is None:
        return _("{kingdom}: taxes must bring {amount} BP to cover the upkeep.", **values)
    return _("{kingdom}: {amount} BP short of this turn's upkeep.", **values)
