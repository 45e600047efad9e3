"""What a turn's end will ask of the treasuries: in `turn show`, and in the digest."""

from kronika.core.text import _
from kronika.realm.turns.outlook import KingdomOutlook, TurnOutlook
from kronika_projections.document import Line, Table


def treasury_table(view: TurnOutlook) -> Table:
    return Table(
        [_("Kingdom"), _("Treasury"), _("Income"), _("Upkeep due"), _("Arrears")],
        [[k.kingdom, k.treasury, _income(k), k.upkeep, k.arrears] for k in view.kingdoms],
    )


def shortfalls(view: TurnOutlook) -> list[Line]:
    return [Line(_shortfall(kingdom), "warning") for kingdom in view.kingdoms if kingdom.shortfall]


def _income(kingdom: KingdomOutlook) -> object:
    return _("by checks") if kingdom.income is None else kingdom.income


def _shortfall(kingdom: KingdomOutlook) -> str:
    values = {"kingdom": kingdom.kingdom, "amount": kingdom.shortfall}
    if kingdom.income is None:
        return _("{kingdom}: taxes must bring {amount} BP to cover the upkeep.", **values)
    return _("{kingdom}: {amount} BP short of this turn's upkeep.", **values)
