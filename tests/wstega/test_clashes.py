import pytest


def blows(result):
    return [(wound["by"], wound["to"]) for wound in result["wounds"]]


def test_equalling_ones_own_best_takes_the_tie_back(game):
    game.play("clash start Warrior vs Ogre\nclash throw Warrior: 6 Ogre: 2\nclash throw Ogre: 6")
    assert game.run("clash throw Warrior: 5")["ranking"] == ["Ogre", "Warrior"]
    assert game.run("clash throw Warrior: 6")["ranking"] == ["Warrior", "Ogre"]


def test_allies_tied_in_the_opening_rank_as_named_at_the_start(game):
    game.run("clash start Rogue Warrior vs Ogre")
    result = game.run("clash throw Warrior: 6 Ogre: 2 Rogue: 6")
    assert (result["ranking"], result["tied"]) == (["Rogue", "Warrior", "Ogre"], [])


def test_a_second_try_can_tie_with_someone_else(game):
    game.play("clash start Warrior Rogue vs Orc1\nclash throw Warrior: 5 Rogue: 2 Orc1: 5")
    assert "Rogue cannot throw" in game.refused("clash throw Rogue: 9")
    assert "not decided" in game.refused("clash settle")
    assert game.run("clash throw Warrior: 7 Orc1: 2")["tied"] == ["Rogue", "Orc1"]
    assert game.run("clash throw Rogue: 8 Orc1: 1")["ranking"] == ["Rogue", "Warrior", "Orc1"]


def test_an_ally_above_gives_no_right_to_throw(game):
    game.play("clash start Warrior Rogue vs Ogre\nclash throw Warrior: 9 Rogue: 5 Ogre: 2")
    assert "No opponent outranks Rogue" in game.refused("clash throw Rogue: 10")
    assert "cannot show 11" in game.refused("clash throw Ogre: 11")
    game.run("rules set wstega.die-sides 12")
    assert game.run("clash throw Ogre: 11")["ranking"][0] == "Ogre"


def test_typed_and_rolled_dice_mix_and_keep_their_order(game):
    game.play("rules set wstega.die-sides 100\nclash start Warrior vs Ogre")
    game.run("clash throw Warrior: 100")
    throws = [event.throw for event in game.events() if hasattr(event, "throw")]
    assert [(t.roller, t.sources) for t in throws] == [
        ("Warrior", ("typed",)),
        ("Ogre", ("rolled",)),
    ]


def test_a_refusal_never_tells_what_the_program_rolled(game):
    game.play("rules set wstega.die-sides 100\nclash start Warrior vs Ogre")
    result = game.run("clash throw Warrior: 100 3")
    assert "ignored" in result["notes"][0]
    assert result["units"][0]["faces"] == [100]


def test_default_targets_pass_over_the_already_felled(game):
    game.play(
        "clash start Warrior Rogue vs Ogre Orc1\nclash throw Warrior: 8 Rogue: 9 Ogre: 1 Orc1: 2"
    )
    assert blows(game.run("clash settle")) == [("Rogue", "Orc1"), ("Warrior", "Ogre")]


def test_wounds_are_simultaneous_and_need_rank(game):
    game.play("clash start Warrior Rogue vs Orc1\nclash throw Warrior: 9 Orc1: 5 Rogue: 1")
    assert "does not outrank Warrior" in game.refused("clash settle Orc1: on Warrior")
    assert "same side" in game.refused("clash settle Warrior: on Rogue")
    assert "named: 2" in game.refused("clash settle Warrior: on Orc1 Orc1")
    result = game.run("clash settle")
    assert blows(result) == [("Warrior", "Orc1"), ("Orc1", "Rogue")]
    assert result["winners"] == ["Warrior", "Rogue"]


@pytest.mark.parametrize(("size", "wounds"), [(2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_a_group_deals_half_its_number(game, size, wounds):
    game.play(f"clash start Orc1-{size}+ vs Ogre\nclash throw Orc1: 9 Ogre: 1")
    assert game.run("clash settle")["stamina"]["Ogre"] == 5 - wounds


def test_a_group_keeps_its_name_when_that_member_falls(game):
    game.play("clash start Orc1+Orc2+Orc3 vs Warrior\nclash throw Orc1: 1 Warrior: 9\nclash settle")
    assert game.run("clash throw Orc1: 1 1 Warrior: 9")["ranking"] == ["Warrior", "Orc1"]
    assert "2 dice" in game.refused("clash throw Orc1: 1")
    assert blows(game.run("clash settle Warrior: on Orc1")) == [("Warrior", "Orc2")]


def test_a_boss_throws_a_minions_die_with_her_own_pool_empty(game):
    game.play("clash start Hag vs Warrior\nclash throw Hag: 1 Warrior: 9")
    assert "Hag has no dice left" in game.refused("clash throw Hag: 2")
    game.run("clash throw Imp1: 2")
    assert "Imp1 has no dice left" in game.refused("clash throw Imp1: 2")
    assert game.run("clash throw Imp2: 9")["ranking"] == ["Hag", "Warrior"]
    assert "No opponent outranks" in game.refused("clash throw Imp3: 9")


def test_a_strike_comes_at_once_and_uses_up_the_wound(game):
    game.play("clash start Hag vs Warrior\nclash throw Imp1: 3 Warrior: 9\nclash throw Imp2: 4")
    assert "Imp1 is not a minion who has just thrown" in game.refused(
        "clash strike Warrior on Imp1"
    )
    assert blows(game.run("clash strike Warrior on Imp2")) == [("Warrior", "Imp2")]
    game.run("clash throw Imp3: 4")
    assert "left to deal in this clash: 0" in game.refused("clash strike Warrior on Imp3")
    assert game.run("clash settle")["wounds"] == []


def test_a_boss_wounds_by_her_number_at_the_start_of_the_clash(game):
    game.play("""
        clash start Hag vs Ogre
        clash throw Imp1: 3 Ogre: 5
        clash strike Ogre on Imp1
        clash throw Hag: 9
    """)
    assert game.run("clash settle")["stamina"]["Ogre"] == 3
    assert game.play("clash throw Hag: 9 Ogre: 5\nclash settle")["stamina"]["Ogre"] == 2


def test_minions_are_shielded_unless_the_switch_is_off(game):
    game.play("clash start Hag vs Warrior\nclash throw Hag: 1 Warrior: 9")
    assert "minions-shielded" in game.refused("clash settle Warrior: on Imp1")
    game.run("rules set wstega.minions-shielded off")
    assert blows(game.run("clash settle Warrior: on Imp2")) == [("Warrior", "Imp2")]


def test_minions_fight_on_as_a_group_once_the_boss_falls(game):
    game.play("clash start Hag vs Warrior" + "\nclash throw Hag: 1 Warrior: 9\nclash settle" * 2)
    game.run("clash throw Imp1: 1 2 3 Warrior: 9")
    assert "not a minion" in game.refused("clash strike Warrior on Imp1")
    assert blows(game.run("clash settle")) == [("Warrior", "Imp1")]


def test_a_hero_survives_any_overkill_until_he_fights_on(game):
    game.play("clash start Orc1-4 vs Rogue\nclash throw Orc1: 9 Orc2: 9 Orc3: 9 Orc4: 9 Rogue: 1")
    assert "not a player character who is out" in game.refused("clash fight-on Rogue")
    assert len(game.run("clash settle Orc1-4: on Rogue")["wounds"]) == 4
    assert game.run("character show Rogue")["status"] == "out"
    assert "fight-on" in game.refused("clash throw Rogue: 5")
    assert game.run("clash fight-on Rogue")["fight"] == "Orc1-1"
    game.play("clash throw Orc1: 9 Orc2: 1 Orc3: 1 Orc4: 1 Rogue: 5\nclash settle")
    assert game.run("character show Rogue")["status"] == "dead"


def test_an_agility_tie_is_thrown_again_and_the_bonus_lasts_one_test(game):
    game.play("rules set wstega.defender-bonus 2\nclash duel Warrior vs Ogre")
    assert "clash initiative" in game.refused("clash throw Warrior: 3 Ogre: 4")
    game.play("clash initiative Warrior: 9 1 Ogre: 2\nclash throw Warrior: 1 Ogre: 9")
    assert "only the attacker wounds" in game.refused("clash settle Ogre: on Warrior")
    game.run("clash settle")
    assert game.run("clash initiative Warrior: 7 1 Ogre: 7 2 2")["attacker"] is None
    assert game.run("clash initiative Warrior: 1 1 Ogre: 7 2 2")["attacker"] == "Ogre"
    game.play("clash throw Warrior: 1 Ogre: 9\nclash settle")
    assert "throws 1 die" in game.refused("clash initiative Ogre: 7 2 2")


def test_a_push_replaces_the_bonus_and_bars_one_attack(game):
    exchange = "clash initiative Warrior: 9 1 Ogre: 2\nclash throw Warrior: {} Ogre: 5\n"
    game.play("clash duel Warrior vs Ogre\n" + exchange.format(1))
    assert "wstega.push-back is off" in game.refused("clash settle Ogre: push Warrior")
    game.play("rules set wstega.push-back on\nclash settle Ogre: push Warrior")
    assert game.play(exchange.format(9) + "clash settle")["wounds"] == []
    assert blows(game.play(exchange.format(9) + "clash settle")) == [("Warrior", "Ogre")]


def test_in_a_group_fight_the_pushed_may_still_wound_another(game):
    game.play("""
        rules set wstega.push-back on
        clash start Rogue Warrior vs Ogre
        clash throw Rogue: 9 Warrior: 8 Ogre: 1
        clash settle Rogue: push Ogre  Warrior: none
        clash throw Rogue: 1 Warrior: 2 Ogre: 9
    """)
    assert "Pushed back" in game.refused("clash settle Ogre: on Rogue")
    assert blows(game.run("clash settle")) == [("Ogre", "Warrior")]


def test_a_tie_a_cover_and_a_fallen_leader_are_told(game):
    assert "against a group (Orc1-3), Ogre" in game.say("clash start Warrior Rogue vs Orc1-3+ Ogre")
    game.play("clash throw Warrior: 3 Rogue: 1 Orc1: 9 Ogre: 2\nclash throw Warrior: 9")
    assert "difficulty 6" in game.say("clash extend Warrior cover on Rogue 7 1 1 1 --difficulty 6")
    told = " ".join(game.say("clash settle Warrior: on Orc1 Orc1: on Rogue Ogre: on Rogue").split())
    assert told.index("Orc1 lands a blow, but Rogue is covered") < told.index("Ogre wounds Rogue")
    assert "Of equal dice, the later wins." in told
    assert "Orc1's group (Orc2 and Orc3)" in " ".join(game.say("clash show").split())
