import pytest

from kronika.core.rules import total
from kronika.rulesets.realm.battles.events import AttackRolled, MoraleChecked
from tests.battles.field import armies, duel, hp


@pytest.mark.parametrize(
    ("a", "b", "ground", "parts", "left"),
    [
        ("10", "10", "", "A: defensive 20 B: 20", (49, 55)),
        ("10", "10", "", "A: aggressive 8 B: 8", (55, 52)),
        ("10", "10", "", "A: aggressive 7 B: 9", (54, 55)),
        ("10 --tactic cautious-combat", "10", "", "A: ostrożna walka 15 B: 15", (50, 52)),
        ("10 --tactic expert-flankers", "10", "", "A: expert-flankers 15 B: 15", (48, 48)),
        ("10 --tactic cavalry-experts", "10", "", "A: cavalry-experts 15 B: 2", (55, 50)),
        (
            "10 --tactic cavalry-experts --with mounts",
            "10",
            "",
            "A: cavalry-experts 15 B: 2",
            (55, 46),
        ),
        ("10 --tactic spellbreaker", "10", "", "A: spellbreaker 2 B: 20", (45, 55)),
        (
            "10 --tactic spellbreaker",
            "10 --special spellcaster",
            "",
            "A: spellbreaker 2 B: 20",
            (49, 55),
        ),
        ("10", "10", "--condition darkness", "A: 15 B: 15", (49, 49)),
        ("10 --special darkvision", "10", "--condition ciemność", "A: 15 B: 15", (52, 47)),
        ("10", "10", "--condition dim-light", "A: 15 B: 15", (51, 51)),
        ("10", "10", "--condition fog --condition snow", "A: 19 B: 11", (54, 51)),
        ("10", "10", "--condition sandstorm", "A: 19 B: 2", (54, 50)),
        ("10", "10", "--condition rain", "A: 15 B: 15", (50, 50)),
        ("10 --with ranged", "10", "--condition rain", "A: 15 B: 15", (55, 54)),
        ("10 --with ranged", "10", "--condition strong-wind", "A: reckless 15", (55, 52)),
        ("10 --with ranged", "10", "", "A: hold-fire 20", (55, 55)),
        ("10", "10", "--terrain A", "A: 15 B: 15", (52, 50)),
        ("10", "10", "--advantage A", "A: 15 B: 15", (52, 48)),
        ("10", "10", '--modifier "A: om -2 mud" --modifier "B: damage+3"', "A: 15 B: 15", (47, 52)),
        (
            "10",
            "10 --tactic shield-wall",
            "--ambush A",
            "A: 15 ambush 10 B: shield-wall 15",
            (50, 50),
        ),
        (
            "10",
            "10 --tactic shield-wall",
            "--ambush A",
            "A: 15 ambush 9 B: shield-wall 15",
            (52, 52),
        ),
    ],
)
def test_modifiers(game, a, b, ground, parts, left):
    duel(game, a, b, ground)
    assert hp(game, parts) == left


def test_dirty_fighting_waits_for_the_first_melee_attack(game):
    duel(game, "10 --tactic dirty-fighters --with ranged --with potions")
    assert hp(game, "A: dirty-fighters 12") == (55, 53)
    assert hp(game, "A: potion B: 2") == (55, 53)
    assert hp(game, "A: 12 B: 2") == (55, 45)
    assert hp(game, "A: 12 B: 2") == (55, 43)


def test_a_false_retreat_gives_up_a_round_for_the_next_and_works_once(game):
    duel(game, "10 --tactic false-retreat")
    assert hp(game, "A: false-retreat 20 B: 12") == (53, 55)
    assert hp(game, "A: 12 B: 17") == (52, 47)
    assert hp(game, "A: 12 B: 12") == (50, 45)
    assert "false-retreat" in game.refused("battle round A: false-retreat")


def test_the_last_siege_engine_takes_its_bonus_along(game):
    duel(game, "10 --tactic siegebreaker", "10 --with siege-engines")
    assert hp(game, "A: siegebreaker 11 engine 9 B: 10") == (53, 54)
    assert hp(game, "A: 11 engine 10 B: 10") == (51, 53)
    assert hp(game, "A: 2 B: 10") == (51, 53)


def test_engines_batter_only_in_melee_but_even_without_an_attack(game):
    duel(game, "10 --with siege-engines --with ranged", ground="--fort B=6")
    assert hp(game, "A: 1 siege 4") == (55, 55)
    game.run("battle round A: siege 4 B: 2")
    assert hp(game, "A: 15 siege 1 B: 2") == (55, 49)


def test_one_die_judges_each_change_alone(game):
    duel(game, "10 --tactic shield-wall")
    game.run("battle round A: 2 B: 2")
    game.run("battle round A: reckless shield-wall 2 order 17 B: 2")
    attack = game.events(AttackRolled)[0]
    assert (attack.strategy, attack.tactic) == ("standard", "shield-wall")
    game.run("battle round A: cautious withdraw 2 B: 2 pursuit 20")
    assert [check.purpose for check in game.events(MoraleChecked)] == ["pursuit", "withdraw"]


def test_a_withdrawal_must_beat_the_pursuer_and_costs_no_morale(game):
    duel(game, ground="--condition fog")
    assert not game.run("battle round A: withdraw 2 escape 8 B: 2 pursuit 10")["ended"]
    result = game.run("battle round A: 2 escape 9 B: 2 pursuit 10")
    assert (result["winners"], result["fates"]["A"], result["routed"]) == (["B"], "withdrawn", [])
    shown = game.run("army show A")
    assert (shown["status"], shown["morale"]) == ("ready", 0)


def test_a_natural_1_forfeits_the_next_parting_attack_but_not_this_one(game):
    armies(game, A="10", C="10", B="10 --hp 8", D="10 --hp 9")
    game.run("battle start A C vs B D")
    assert hp(game, "A: 1 parting 11 C: 13 parting 1 B: 2 morale 1 D: 2") == (55, 55, 4, 9)
    assert hp(game, "A: parting 20 C: 14 parting 12 D: 2 morale 1") == (55, 55, 4, 3)


def test_an_army_may_rout_as_its_last_enemy_falls(game):
    duel(game, "10 --hp 6", "10 --hp 1")
    result = game.run("battle round A: 20 morale 1 B: 11")
    assert (result["routed"], result["winners"], result["ended"]) == (["A"], [], True)


def test_an_army_cut_down_in_flight_is_both_routed_and_destroyed(game):
    duel(game, b="10 --hp 6")
    assert game.run("battle round A: 12 parting 20 B: 2 morale 1")["routed"] == ["B"]
    parting = game.events(AttackRolled)[-1]
    assert (parting.damage, parting.hp_lost, total(parting.damage_trace)) == (10, 4, 10)
    assert game.run("army show B")["status"] == "destroyed"


@pytest.mark.parametrize(("threshold", "routs_at"), [("half-acr", 5), ("acr", 10), ("half-hp", 27)])
def test_the_rout_threshold_is_a_switch(game, threshold, routs_at):
    game.run(f"rules set realm.rout-threshold {threshold}")
    duel(game, b=f"10 --hp {routs_at + 2}")
    assert game.run("battle round A: 11 B: 2 morale 1")["routed"] == []
    assert game.run("battle round A: 11 B: 2 morale 1")["routed"] == ["B"]


def test_literal_damage_ignores_the_die(game):
    game.run("rules set realm.battle-damage literal")
    duel(game, "23")
    assert hp(game, "A: 19 B: 20") == (126, 52)


def test_a_house_tactic_works_and_its_loss_is_a_refusal(game):
    game.run("rules set realm.tactics.wedge.om 5")
    duel(game, "10 --tactic wedge")
    assert hp(game, "A: wedge 10 B: 2") == (55, 50)
    game.run("rules reset realm.tactics")
    assert "wedge" in game.refused("battle run")
    assert game.run("battle end")["ended"]


@pytest.mark.parametrize(
    ("parts", "named"),
    [
        ("A: 21", "21"),
        ("A: 3 4", "1 die"),
        ("A: siege 5 1", "d4"),
        ("A: siege 1", "2 dice"),
        ("A: potion", "potions"),
        ("A: agressive", "aggressive"),
        ("A: cautious reckless", "reckless"),
        ("A: on A", "same side"),
        ("A: on Z", "Z"),
        ("A: morale", "morale N"),
        ("A: 3 Z: 4", "Z"),
    ],
)
def test_a_bad_part_is_named(game, parts, named):
    duel(game, "10 --with siege-engines=2", ground="--fort B=4")
    assert named in game.refused(f"battle round {parts}")


def test_an_unneeded_die_gets_a_note(game):
    duel(game)
    assert "A: not needed this round: 7 (Morale check against rout)." in game.say(
        "battle round A: 2 morale 7 B: 2"
    )


def test_too_few_siege_dice_do_not_matter_without_walls(game):
    duel(game, "10 --with siege-engines=2")
    assert "3 (siege engines)" in game.say("battle round A: 2 siege 3 B: 2")


def test_a_round_tells_the_hp_lost_and_not_the_damage_rolled(game):
    game.play("""
        army add Giants --cr 9 --soldiers 100
        army add Levy --cr 5 --soldiers 100 --hp 9 --morale -4
        army add Rats --cr 5 --soldiers 100 --hp 3
        rules set realm.rout-threshold half-hp
        battle start Giants vs Levy
    """)
    flight = game.say("battle round Giants: 11 parting 20 Levy: 2 morale 1")
    assert "Giants → Levy: 5 damage" in flight
    assert "4 HP lost in flight" in flight
    game.run("battle start Giants vs Rats")
    assert "Giants → Rats: 3 damage" in game.say("battle round Giants: 20 Rats: 2")
    assert "3 HP lost." in game.say("why battle Rats")
