"""A board for each engagement, clash and battle, and the characters."""

from kronika.rulesets.characters.queries import ListCharacters, ShowCharacter
from kronika.rulesets.monastyr.queries import ShowFenceFights
from kronika.rulesets.realm.armies.queries import ShowArmy
from kronika.rulesets.realm.battles.queries import BattleBoard, ShowBattles
from kronika.rulesets.realm.battles.rules import NO_TACTIC, STRATEGIES, WITHDRAW
from kronika.rulesets.wstega.queries import ShowClashFights
from kronika_projections.narration import monastyr
from kronika_projections.narration.realm import battles as battle
from kronika_projections.views.wstega import tell_state
from kronika_web.request_context import Visit


def fights(visit: Visit) -> str:
    battles = visit.ask(ShowBattles()).battles
    return visit.render(
        "fights",
        fights=visit.ask(ShowFenceFights()).fights,
        clashes=[(one, list(tell_state(one))) for one in visit.ask(ShowClashFights()).fights],
        battles=[(board, _tactics(visit, board)) for board in battles],
        strategies=list(visit.world.rule(STRATEGIES)),
        characters=visit.ask(ListCharacters()).characters,
        tell_setting=monastyr.tell_conditions,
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
