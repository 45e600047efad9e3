"""What a turn's end will ask of the treasuries, and what it did to them, for people."""

from collections.abc import Iterator, Sequence

from kronika.core.i18n import _
from kronika.rulesets.realm.turns.commands import TurnResult
from kronika.rulesets.realm.turns.queries import KingdomOutlook, TurnOutlook
from kronika_projections.document import Block, Facts, Heading, Line, Table
from kronika_projections.views.presenters import shows


def treasury_table(view: TurnOutlook) -> Table:
    return Table(
        [_("Kingdom"), _("Treasury"), _("Income"), _("Upkeep due"), _("Arrears")],
        [[k.kingdom, k.treasury, _income(k), k.upkeep, k.arrears] for k in view.kingdoms],
    )


def busy_armies(
    view: TurnOutlook, *, mustered: Sequence[str] = (), fighting: Sequence[str] = ()
) -> list[Facts]:
    armies = [
        (_("Newly mustered"), mustered),
        (_("Mustering"), view.mustering),
        (_("On the march"), view.marching),
        (_("In battle"), fighting),
        (_("Routed"), view.routed),
    ]
    facts = [(label, ", ".join(names)) for label, names in armies if names]
    return [Facts(facts)] if facts else []


def shortfalls(view: TurnOutlook) -> list[Line]:
    return [Line(_shortfall(kingdom), "warning") for kingdom in view.kingdoms if kingdom.shortfall]


def _income(kingdom: KingdomOutlook) -> object:
    return _("by checks") if kingdom.income is None else kingdom.income


def _shortfall(kingdom: KingdomOutlook) -> str:
    values = {"kingdom": kingdom.kingdom, "amount": kingdom.shortfall}
    if kingdom.income is None:
        return _("{kingdom}: taxes must bring {amount} BP to cover the upkeep.", **values)
    return _("{kingdom}: {amount} BP short of this turn's upkeep.", **values)


@shows(TurnResult)
def _accounts(result: TurnResult) -> Iterator[Block]:
    if result.accounts:
        yield Table(
            [_("Kingdom"), _("Had"), _("Received"), _("Paid"), _("Treasury")],
            [[a.kingdom, a.before, a.received, a.paid, a.treasury] for a in result.accounts],
        )


@shows(TurnOutlook)
def _outlook(view: TurnOutlook) -> Iterator[Block]:
    yield Heading(_("Turn {turn}", turn=view.turn))
    if view.kingdoms:
        yield treasury_table(view)
    yield from busy_armies(view, fighting=view.fighting)
    yield from shortfalls(view)
