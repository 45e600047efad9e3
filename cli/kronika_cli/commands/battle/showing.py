from collections.abc import Iterator

from kronika.core.rules import total
from kronika.core.text import N_, _
from kronika.realm.battles.board import ArmyOnBoard, BattleBoard, BattleBoards, ShowBattles
from kronika.realm.battles.tables import STRATEGIES
from kronika.realm.battles.wording import tactic_name
from kronika_cli.commands.battle import app
from kronika_cli.commands.battle.ground import Which
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Heading, Line, Span, Table
from kronika_projections.sentences.battle import (
    tell_conditions,
    tell_ending,
    tell_fate,
    tell_standing_orders,
)


@app.command(
    "show", help=N_("Show how the battles stand."), epilog="battle show\nbattle show Spears-1"
)
def show(name: Which = "") -> ShowBattles:
    return ShowBattles(name)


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
    ]
    numbers = f"{total(now.om):+}", total(now.dv), f"{total(now.morale):+}"
    return [army.side + 1, army.army, hp, *numbers, now.target, ", ".join(filter(None, remarks))]
