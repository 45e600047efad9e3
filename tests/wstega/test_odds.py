import pytest


def test_odds_agree_with_a_fight_worked_out_by_hand(game):
    # Against an 8, one die wins on 8, 9 or 10: the later die takes the tie.
    game.play("""
        character add Squire --combat 2 --stamina 1
        clash start Squire vs Orc1
        clash throw Squire: 1 Orc1: 8
    """)
    odds = game.run("clash odds --runs 1000")
    assert odds["margin"] < 0.035
    assert odds["first_wins"] == pytest.approx(0.3, abs=odds["margin"])
    assert odds["falls"] == {"Squire": odds["second_wins"], "Orc1": odds["first_wins"]}


def test_odds_write_nothing_and_do_not_use_the_campaigns_dice(new_game):
    answers = []
    for game in (new_game("one"), new_game("another")):
        game.play("character add A --count 2 --combat 2 --stamina 2\nclash duel A1 vs A2")
        head = game.campaign.log.head()
        answers.append(game.run("clash odds --runs 50"))
        assert game.campaign.log.head() == head
    assert answers[0] == answers[1] != game.run("clash odds --runs 50 --seed 1")
