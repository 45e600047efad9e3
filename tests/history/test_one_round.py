"""One round of a battle that a turn's end or a run fought, corrected by its number."""

import pytest

from kronika.commands import BattleDeclaration, PlayBattleRound
from kronika.core.words import split_line
from tests.game import kronika

FIELD = """
map set 0101..0503 --terrain plains
kingdom add Aldor --treasury 90 --population 20000 --income 10
army add "Iron Guard" --kingdom Aldor --cr 9 --soldiers 100 --hex 0101
army add Orcs --cr 9 --soldiers 100 --hex 0101
army add Spears --kingdom Aldor --cr 9 --soldiers 100 --hex 0303
army add Trolls --cr 9 --soldiers 100 --hex 0303
"""
ORDERS = 'battle round "Iron Guard": aggressive 19 order 20 Orcs: 2'


def attacks(game, where="true"):
    query = (
        "select battle, round, army, face, source, strategy, hp_lost from attacks"
        f" where purpose = 'attack' and {where} order by all"
    )
    return game.run(f'sql "{query}"')["rows"]


@pytest.mark.parametrize("opening", ["", 'battle start "Iron Guard" vs Orcs\nbattle run'])
def test_its_orders_change_it_as_they_would_a_stepped_round(new_game, opening):
    game, stepped = new_game(), new_game()
    game.play(f"{FIELD}\n{opening}\nturn end")
    before, elsewhere = game.digest(), attacks(game, "battle = 'Spears-1'")
    game.run(f"amend Orcs --round 2 --apply -- {ORDERS}")
    stepped.play(f'{FIELD}\nbattle start "Iron Guard" vs Orcs\nbattle round\n{ORDERS}\nturn end')
    assert attacks(game) == attacks(stepped)
    assert attacks(game, "battle = 'Spears-1'") == elsewhere
    assert ["Iron Guard-1", 2, "Iron Guard", 19, "typed", "aggressive"] in [
        row[:6] for row in attacks(game)
    ]
    line = next(m.line for m in game.campaign.timeline().moves() if "--in-round" in m.line)
    typed = new_game()
    typed.play(f"{FIELD}\n{opening.removesuffix('battle run')}\n{line}")
    assert attacks(typed, "round = 2 and face = 19") == attacks(game, "round = 2 and face = 19")
    game.run("undo")
    assert game.digest() == before


def test_dice_and_orders_of_different_rounds_add_up(game):
    game.play(f"{FIELD}\nturn end")
    [(*_, face, _source, _strategy, _lost)] = attacks(game, "army = 'Spears' and round = 1")
    game.run(f"amend turn:1 --battle Trolls --round 1 --die Spears:{face}=3 --apply")
    for number, face in ((2, 4), (3, 5), (2, 6)):
        part = BattleDeclaration("Spears", dice=(("attack", (face,)),))
        game.campaign.amend("Spears-1", PlayBattleRound((part,)), round=number, apply=True)
    own = [row[3:5] for row in attacks(game, "army = 'Spears' and round < 4")]
    assert own == [[3, "corrected"], [6, "typed"], [5, "typed"]]


def test_a_kept_round_leaves_later_turns_alone(game):
    game.play(f"{FIELD}\nturn end\nturn end")
    later = game.run('sql "select kingdom, amount from ledger where turn = 2 order by seq"')
    game.run(f"amend turn:1 --battle Orcs --round 1 --keep --apply -- {ORDERS}")
    assert attacks(game, "army = 'Orcs' and round = 1")[0][3:5] == [2, "typed"]
    assert game.run('sql "select kingdom, amount from ledger where turn = 2 order by seq"') == later


def test_orders_that_no_longer_fit_lapse_and_the_turn_still_ends(game):
    game.play(f"{FIELD}\nturn end\namend Orcs --round 2 --apply -- {ORDERS}")
    assert game.run("amend turn:1 --before --apply -- army disband Orcs")["dropped"] == []
    assert "were not followed" in game.say('turn end --in-round "Orcs 1 Orcs: 5"')


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("turn:1 --round 2 -- battle round Orcs: 5", "Iron Guard-1, Spears-1"),
        ("turn:1 --round 99 --battle Orcs -- battle round Orcs: 5", "Iron Guard-1: 1–"),
        ("turn:1 --battle Orcs -- battle round Orcs: 5", "--round"),
        ("Orcs --round 2 -- battle round Spears: 5", "Spears"),
        ("Orcs --round 2 -- battle round Orcs: 25", "25"),
        ("Orcs --round 2 -- battle round Orcs: potion", "potion"),
        ("Orcs --round 2 -- army disband Orcs", "`battle round`"),
        ("Orcs --round 2 --die 1=5", "not thrown in that round"),
        ("Orcs --round 2 --remove", "orders or its dice"),
        ("Orks --round 2 --die 1=5", "Orks"),
    ],
)
def test_a_mistake_is_refused(game, words, told):
    game.play(f"{FIELD}\nturn end")
    assert told in game.refused(f"amend --apply {words}")


def test_the_log_spells_it_in_a_process_that_has_ended_no_turn(game):
    game.play(f"{FIELD}\nturn end")
    words = split_line("amend Orcs --round 2 --apply -- battle round Orcs: 5")
    assert (
        'turn end --in-round """Iron Guard-1"" 2 Orcs: 5"'
        in kronika(*words, cwd=game.folder).stdout
    )
