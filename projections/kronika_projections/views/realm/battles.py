"""The board and the odds of a battle, and standing orders, for people."""

from collections.abc import Iterator

from kronika.core import total
from kronika.core.i18n import _, listed, ngettext
from kronika.rulesets.realm.armies.abilities import AFFLICTIONS
from kronika.rulesets.realm.armies.talents import talent_name, tell_by_hand
from kronika.rulesets.realm.battles.commands.orders import OrdersInForce
from kronika.rulesets.realm.battles.odds.query import BattleOdds
from kronika.rulesets.realm.battles.queries import ArmyOnBoard, BattleBoard, BattleBoards, Readiness
from kronika.rulesets.realm.battles.rules import STRATEGIES
from kronika.rulesets.realm.battles.standing_orders import tactic_name
from kronika_projections.document import Block, Facts, Heading, Line, Span, Table, decimal, percent
from kronika_projections.narration.realm.battles import (
    tell_conditions,
    tell_ending,
    tell_fate,
    tell_standing_orders,
)
from kronika_projections.views.presenters import shows


@shows(BattleBoards)
def _boards(boards: BattleBoards) -> Iterator[Block]:
    if not boards.battles:
        yield Line(_("No battle is under way."))
    for board in boards.battles:
        yield from _board(board)


def _board(board: BattleBoard) -> Iterator[Block]:
    where = _("hex {hex}", hex=board.hex) if board.hex else ""
    yield Heading(", ".join(filter(None, (board.battle, where, tell_conditions(board.conditions)))))
    if board.ending is not None:
        yield Line(tell_ending(board.ending, board.winners))
    elif board.phase == "ranged":
        yield Line(_("Next: the ranged phase."))
    else:
        yield Line(_("Next: round {round}.", round=board.round + 1))
    armies = sorted(board.armies, key=lambda army: army.side)
    columns = [_("Side"), _("Army"), "HP", "OM", "DV", _("Morale"), _("Target"), ""]
    yield Table(columns, [_row(army) for army in armies])
    for army in armies:
        if army.fighting and army.fighting.orders:
            yield Line(tell_standing_orders(army.army, army.fighting.orders), "muted")
        if army.fighting and army.fighting.by_hand:
            yield Line(tell_by_hand(army.army, army.fighting.by_hand), "warning")


def tell_marks(now: Readiness) -> list[str]:
    """The abilities that it has in use, and what afflicts it."""
    suffered = (AFFLICTIONS.name(id) + f" ×{n}" * (n > 1) for id, n in now.afflictions)
    return [*map(talent_name, now.in_use), *suffered]


def _row(army: ArmyOnBoard) -> list[object]:
    now = army.fighting
    shaken = now is None or army.hp <= now.rout_at
    hp = Span(f"{army.hp}/{army.max_hp}", "warning" if shaken else "plain")
    if now is None:
        return [army.side + 1, army.army, hp, None, None, None, None, tell_fate(army.fate)]
    remarks = [
        STRATEGIES.name(now.strategy),
        tactic_name(now.tactic) if now.tactic else "",
        f"{_('fortification')} {now.fortification:+}" if now.fortification else "",
        f"{_('siege engines')}: {now.engines}" if now.engines else "",
        f"{_('potions')}: {now.potions_left}" if now.potions_left else "",
        _("no attack after a natural 1") if now.off_balance else "",
        *tell_marks(now),
        _("may use: {abilities}", abilities=", ".join(map(talent_name, now.usable)))
        * bool(now.usable),
    ]
    numbers = f"{total(now.om):+}", total(now.dv), f"{total(now.morale):+}"
    return [army.side + 1, army.army, hp, *numbers, now.target, ", ".join(filter(None, remarks))]


@shows(BattleOdds)
def _odds(odds: BattleOdds) -> Iterator[Block]:
    def victory(side: int) -> str:
        names = listed(army.army for army in odds.armies if army.side == side)
        return _("Victory: {armies}.", armies=names).removesuffix(".")

    chances = [(victory(0), odds.first_wins), (victory(1), odds.second_wins)]
    chances += [(_("No winner"), odds.draw)]
    chances += [(_("of which stalemate"), odds.stalemate)] * (odds.stalemate >= 0.0005)
    yield Facts([(label, percent(chance)) for label, chance in chances])
    fates = list(odds.armies[0].fates)
    yield Table(
        [_("Army"), "HP", _("Expected HP"), *map(tell_fate, fates)],
        [
            [army.army, army.hp, decimal(army.expected_hp), *map(percent, army.fates.values())]
            for army in odds.armies
        ],
    )
    if odds.exact:
        yield Line(_("Exact, under the present standing orders."), "muted")
    else:
        yield Line(
            ngettext(
                "From {n} simulated battle: ±{margin}, 19 times in 20.",
                "From {n} simulated battles: ±{margin}, 19 times in 20.",
                odds.runs,
                margin=percent(odds.margin),
            ),
            "muted",
        )


@shows(OrdersInForce)
def _orders(found: OrdersInForce) -> Iterator[Block]:
    yield Line(tell_standing_orders(found.army, found.text))
