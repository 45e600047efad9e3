import pytest

from kronika import BadInput


@pytest.fixture
def fight(game):
    game.play("clash start Warrior Rogue vs Ogre\nclash throw Warrior: 9 Ogre: 5 Rogue: 1")
    return game


def test_a_trait_grants_one_die_for_this_clash_only(fight):
    fight.run("clash throw Rogue: 2")
    assert "slips under the blade" in fight.say('clash trait Rogue "slips under the blade"')
    fight.run("clash throw Rogue: 3")
    assert "3 dice" in fight.refused("clash throw Rogue: 4")
    fight.play("clash settle\nclash throw Warrior: 9 Ogre: 5 Rogue: 1 2")
    assert "2 dice" in fight.refused("clash throw Rogue: 4")


@pytest.mark.parametrize(("best", "left"), [(8, 3), (7, 4)])
def test_a_bloodbath_needs_a_die_at_the_difficulty(fight, best, left):
    fight.run(f"clash extend Warrior krwawa łaźnia 1 {best} 2 3 --difficulty 8")
    assert fight.run("clash settle")["stamina"]["Ogre"] == left
    fight.run("clash throw Warrior: 9 Ogre: 5 Rogue: 1")
    assert fight.run("clash settle")["stamina"]["Ogre"] == left - 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ogre bloodbath --difficulty 5", "only a player character"),
        ("Warrior bloodbath 9 --difficulty 5", "4 dice"),
        ("Warrior bloodbath", "one of two ways"),
        ("Warrior bloodbath --difficulty 11", "1 to 10"),
        ("Warrior bloodbath --against Rogue", "same side"),
        ("Warrior cover on Ogre --difficulty 5", "only cover an ally"),
    ],
)
def test_an_extension_that_cannot_be(fight, line, cause):
    assert cause in fight.refused(f"clash extend {line}")


@pytest.mark.parametrize(("face", "left"), [(6, 3), (5, 2)])
def test_cover_by_a_repeated_clash_with_full_pools(fight, face, left):
    fight.play("clash throw Ogre: 4\nclash extend Warrior cover on Rogue --against Ogre")
    assert "no part" in fight.refused("clash throw Rogue: 3")
    fight.play(f"clash throw Warrior: 2 Ogre: 1\nclash throw Ogre: 6 Warrior: 1 1 {face}")
    assert fight.run("clash settle")["passed"] is (face == 6)
    assert fight.run("clash settle")["stamina"] == {"Warrior": 3, "Rogue": left, "Ogre": 4}


def test_cover_stops_one_wound_only(game):
    game.play("""
        clash start Warrior Rogue vs Orc1 Orc2
        clash extend Warrior cover on Rogue --difficulty 1
        clash throw Warrior: 1 Rogue: 2 Orc1: 8 Orc2: 9
    """)
    assert game.run("clash settle Orc1-2: on Rogue")["stamina"]["Rogue"] == 2


def test_an_override_needs_its_reason_and_shows_it(fight):
    assert "--why" in fight.refused("clash override Rogue: on Ogre", BadInput)
    told = fight.say('clash override Rogue: on Ogre Ogre --why "the roof falls"')
    assert "the roof falls" in told
    assert "Rogue wounds Ogre ×2 (Stamina 3)" in told
    assert fight.run("character show Rogue")["stamina"] == 3


def test_an_override_names_a_duels_attacker(game):
    game.play("clash duel Warrior vs Ogre\nclash override --attacker Ogre --why ambush")
    assert game.play("clash throw Warrior: 1 Ogre: 2\nclash settle")["stamina"]["Warrior"] == 2


def test_a_settled_clash_is_one_line_in_both_languages(fight):
    assert fight.say("clash settle") == (
        "Clash 1: Warrior 9, Ogre 5, Rogue 1. "
        "Warrior wounds Ogre (Stamina 4). Ogre wounds Rogue (Stamina 2).\n"
    )
    fight.run("undo")
    assert fight.say("clash settle Ogre: nikt", "pl") == (
        "Zwarcie 1: Warrior 9, Ogre 5, Rogue 1. Warrior rani: Ogre (Wytrzymałość 4).\n"
    )


def test_a_lone_dash_is_no_die(fight):
    assert "“-” is not a whole number" in fight.refused("clash throw Rogue: -")
