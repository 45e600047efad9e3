"""A board for each engagement, clash and battle, and the characters."""

from kronika.monastyr.board import ShowFenceFights
from kronika.realm.armies.views import ShowArmy
from kronika.realm.battles.board import BattleBoard, ShowBattles
from kronika.realm.battles.tables import NO_TACTIC, STRATEGIES, WITHDRAW
from kronika.roster.views import ListCharacters, ShowCharacter
from kronika.wstega.board import ShowClashFights
from kronika_cli.commands.clash.showing import tell_state
from kronika_projections.sentences import battle
from kronika_projections.sentences.fight import setting
from kronika_web.visit import Visit


def fights(visit: Visit) -> str:
    battles = visit.ask(ShowBattles()).battles
    return visit.render(
        "fights",
        fights=visit.ask(ShowFenceFights()).fights,
        clashes=[(one, list(tell_state(one))) for one in visit.ask(ShowClashFights()).fights],
        battles=[(board, _tactics(visit, board)) for board in battles],
        strategies=list(visit.world.rule(STRATEGIES)),
        characters=visit.ask(ListCharacters()).characters,
        tell_setting=setting.tell_conditions,
        tell_weather=battle.tell_conditions,
    )


def character(visit: Visit) -> str:
    who = visit.ask(ShowCharacter(visit.text("name")))
    sheet = visit.read("character", "show", who.name, titled=False)
    return visit.render("character", who=who, sheet=sheet)


def _tactics(visit: Visit, board: BattleBoard) -> dict[str, list[str]]:
    return {
        one.army: [*visit.ask(ShowArmy(one.army)).tactics, WITHDRAW, NO_TACTIC]
        for one in board.armies
        if one.fighting
    }
