"""The rules of battle that hold only under the preset, each beside the battle without it."""

import pytest

from kronika.core import total
from kronika.rulesets.realm.armies.events import StandoffReached, TacticLearnt
from kronika.rulesets.realm.battles.events import AttackRolled, BattleStarted, TacticDrawn
from tests.battles.field import armies, duel, hp
from tests.twins import order

TOWN = """
map set 0101..0102 --terrain plains
kingdom add K --treasury 200 --population 9000 --income 1
kingdom claim K 0101 --free
kingdom settle K Town 0101 --free
"""


@pytest.fixture(params=[False, True], ids=["released", "preset"])
def preset(request, game):
    if request.param:
        game.run("rules preset ultimate-campaign")
    return request.param


def test_a_natural_20_deals_1(game, preset):
    duel(game, ground="--fort B=15")
    assert hp(game, "A: 19  B: 2") == (55, 55)
    assert hp(game, "A: 20  B: 2") == (55, 55 - preset)


def test_resources_upkeep_goes_by_size(game, preset):
    quote = "army quote --cr 3 --with magic-armour --with siege-engines --soldiers"
    assert game.run(f"{quote} 500")["upkeep"] == 7 + 3 + (8 if preset else 2)
    assert game.run(f"{quote} 50")["upkeep"] == 1 + 3 + (1 if preset else 2)


def test_a_foreign_quarter_supplies_arms(game, preset):
    game.play(f"{TOWN}kingdom build K foreign-quarter --free")
    armies(game, A="2 --kingdom K")
    if preset:
        assert game.run("army equip A weapons")["cost"] == 5
    else:
        assert "smithy" in game.refused("army equip A weapons")


def test_beating_some_pursuers_is_enough_to_leave_under_attack(game, preset):
    armies(game, A="10", B="10", C="10")
    game.run("battle start A vs B C")
    result = game.run(
        "battle round A: withdraw 2 escape 10 10  B: 2 pursuit 5 parting 20"
        " C: 2 pursuit 15 parting 12"
    )
    assert (result["fates"]["A"], result["hp"]["A"]) == (
        ("withdrawn", 51) if preset else ("fighting", 55)
    )


def test_beating_no_pursuer_is_not(game, preset):
    duel(game)
    assert not game.run("battle round A: withdraw 2 escape 5  B: 2 pursuit 5")["ended"]


def test_the_routed_and_the_victors_rally(game, preset):
    duel(game, "10 --hp 7", "10 --hp 5")
    game.run("battle round A: 11 parting 2  B: 2 morale 1")
    found = [game.run(f"army show {name}")["hp"] for name in "AB"]
    assert found == ([10, 10] if preset else [7, 4])


def test_a_routed_army_with_nowhere_to_go_is_captured(game, preset):
    game.play("map set 0101 --terrain plains\nkingdom add K\nkingdom add L")
    duel(game, "10 --hex 0101 --kingdom L", "10 --hex 0101 --kingdom K --commander-name Orla")
    game.run("battle override B --fate routed --why panic")
    shown = game.run("army show B")
    assert shown["status"] == ("destroyed" if preset else "routed")
    assert shown["officer"] == ({"fate": "captured", "captor": "L", "ransom": 10} if preset else {})


def test_a_routed_army_fights_back_but_starts_nothing(game, preset):
    armies(game, A="10", B="10 --hp 30", C="10")
    game.play("army override B --status routed --why x\narmy override C --status routed --why x")
    assert "routed" in game.refused("battle start B vs C")
    if not preset:
        assert "routed" in game.refused("battle start A vs B")
        return
    game.run("battle start A vs B")
    assert hp(game, "A: 2  B: 15") == (50, 30)
    game.run("battle end")
    assert game.run("army show B")["status"] == "routed"


def test_a_march_catches_a_routed_army(game, preset):
    game.run("map set 0101..0102 --terrain plains")
    armies(game, A="3 --hex 0101", B="3 --hex 0102")
    game.play("army override B --status routed --why x\narmy march A 0102\nturn end")
    assert bool(game.events(BattleStarted)) == preset


def test_defenders_share_one_wall(game, preset):
    armies(game, A="10 --with siege-engines", B="10", C="10")
    game.run("battle start A vs B C --fort B=6 --fort C=6")
    game.run("battle round A: on B 2 siege 4  B: 2  C: 2")
    board = game.run("battle show")["battles"][0]["armies"]
    assert [army["fighting"]["fortification"] for army in board] == [0, 2, 2 if preset else 6]


def test_siege_engines_take_the_walls_and_leave_the_moats(game, preset):
    game.play(f"{TOWN}kingdom build K moat --count 3 --free")
    game.run("kingdom build K city-wall --count 2 --free")
    armies(game, A="10 --with siege-engines --special flying", B="10 --kingdom K --hex 0101")
    game.play('army orders A "aggressive once the walls fall"\nbattle start A vs B')
    for strategy in ("standard", "aggressive"):
        game.run("battle round A: 2 siege 4  B: 2")
        blow = game.events(AttackRolled)[0]
        assert (total(blow.dv), blow.strategy) == (20 + 3, strategy)


@pytest.mark.parametrize(
    "line",
    ["kingdom build K shrine", "army recruit A --kingdom K --cr 1 --soldiers 100 --hex 0101"],
)
def test_a_besieged_settlement_builds_and_recruits_nothing(game, preset, line):
    game.play(f"{TOWN}army add Orcs --cr 3 --soldiers 100 --hex 0101")
    if preset:
        assert "siege" in game.refused(line)
        game.run("army override Orcs --hex 0102 --why gone")
    assert game.run(line)["cost"] > 0


def test_orders_for_a_besieged_settlement_are_mistakes_and_use_up_nothing(game):
    game.play(f"""rules preset ultimate-campaign{TOWN}kingdom set K --full
        kingdom claim K 0102 --free
        kingdom settle K Village 0102 --free
        army add Orcs --cr 3 --soldiers 100 --hex 0101
        turn end""")
    [mistake] = order(game, "K", "build shrine in Town", "build park in Village")
    assert "siege" in mistake
    assert [one["problem"] for one in game.run("orders check --kingdom K --as K")["mistakes"]] == [
        mistake
    ]
    game.run("turn end")
    assert "park" in game.run("kingdom show K")["settlements"][1]["buildings"]


def test_a_common_foe_makes_a_side(game, preset):
    game.play("map set 0101 --terrain plains\nkingdom add K\nkingdom add L")
    armies(game, A="2 --kingdom K --hex 0101", B="2 --hex 0101", C="2 --kingdom L --hex 0101")
    game.run("turn end")
    sides = [[army.side for army in e.armies] for e in game.events(BattleStarted)]
    assert (sides, bool(game.events(StandoffReached))) == (
        ([[0, 0, 1]], False) if preset else ([], True)
    )


def test_three_foes_are_still_a_standoff(game, preset):
    game.run("map set 0101 --terrain plains")
    armies(game, A="2 --hex 0101", B="2 --hex 0101", C="2 --hex 0101")
    game.run("turn end")
    assert len(game.events(StandoffReached)) == 3


def test_a_victory_draws_the_rarer_tactics(game, preset):
    game.run("kingdom add K --loyalty 60")
    duel(game, "10 --kingdom K")
    game.run("battle end --winner A")
    (drawn,) = game.events(TacticDrawn)
    assert (len(drawn.choices), "taunt" in drawn.choices) == (10 if preset else 7, preset)


def test_a_rarer_tactic_is_learnt_when_it_is_named(game):
    game.run("kingdom add K --loyalty 60")
    duel(game, "10 --kingdom K")
    game.play('army orders A "nauka pełna obrona"\nbattle end --winner A')
    assert [e.tactic for e in game.events(TacticLearnt)] == ["full-defence"]


def test_the_ranged_phase_can_be_lengthened(game):
    duel(game, "10 --with ranged")
    game.run("battle range 2")
    phases = []
    for _round in range(3):
        game.run("battle round A: 2")
        phases.append((game.events(AttackRolled)[0].phase, len(game.events(AttackRolled))))
    assert phases == [("ranged", 1), ("ranged", 1), ("melee", 2)]
    assert "has begun" in game.refused("battle range 1")


def test_a_longer_ranged_phase_is_in_the_odds(game):
    duel(game, "2 --with ranged", "2")
    before = game.run("battle odds")
    game.run("battle range 4")
    after = game.run("battle odds")
    assert after["exact"]
    assert after["first_wins"] > before["first_wins"] + 0.1
