import random
from collections import Counter
from contextlib import suppress

import pytest

from kronika import KronikaError
from kronika.core.world import World
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.armies.statistics import statistics
from kronika.rulesets.realm.kingdoms.events import TreasuryChanged
from kronika.rulesets.realm.kingdoms.state import Kingdom
from tests.game import SAMPLES
from tests.players import armies as player

FIELD = """
kingdom add Aldor --treasury 100 --income 10
map set 0101..0104 --terrain plains
army add Giants --kingdom Aldor --cr 10 --soldiers 100 --hp 2 --hex 0101
"""


def after_turn(game, key, army="Giants"):
    game.run("turn end")
    return game.run(f"army show {army}")[key]


def test_a_march_breaks_the_run_of_rest(game):
    game.play(FIELD)
    assert after_turn(game, "hp") == 22
    game.run("army march Giants 0102")
    assert [after_turn(game, "hp") for _ in range(3)] == [22, 42, 55]


def test_recovery_can_be_blocked_and_capped(game):
    game.play(f"{FIELD}army recovery Giants block")
    assert after_turn(game, "hp") == 2
    game.run("army recovery Giants 5")
    assert [after_turn(game, "hp") for _ in range(2)] == [7, 12]
    game.run("army recovery Giants normal")
    assert after_turn(game, "hp") == 55


@pytest.mark.parametrize(("loyalty", "hp"), [(90, 42), (-90, 22)])
def test_a_loyalty_check_doubles_recovery(game, loyalty, hp):
    game.run(f"kingdom add Aldor --treasury 100 --loyalty {loyalty}")
    game.run("army add Giants --kingdom Aldor --cr 10 --soldiers 100 --hp 2")
    assert after_turn(game, "hp") == hp


def test_the_oldest_is_paid_first_and_one_too_dear_leaves_the_rest_their_pay(game):
    game.play(
        """
        kingdom add Aldor --treasury 0 --income 8
        army add Zealots --kingdom Aldor --cr 5 --soldiers 100
        army add Axes --kingdom Aldor --cr 4 --soldiers 100
        army add Militia --kingdom Aldor --cr 3 --soldiers 100
        """
    )
    assert game.run("turn show")["kingdoms"][0]["shortfall"] == 4
    account = game.run("turn end")["accounts"][0]
    assert account == {"kingdom": "Aldor", "before": 0, "received": 8, "paid": 8, "treasury": 0}
    ledger = [(line.cause, line.about, line.amount) for line in game.events(TreasuryChanged)]
    assert ledger == [("income", "", 8), ("upkeep", "Zealots", -5), ("upkeep", "Militia", -3)]
    assert after_turn(game, "arrears", "Axes") == 8
    assert "8" in game.refused("army pay Axes")
    game.run("kingdom bp Aldor 8 loan")
    assert game.run("army pay Axes")["morale"] == 0
    assert "nothing" in game.refused("army pay Axes")


def test_ending_a_turn_twice_is_noticed_or_refused(game):
    game.play(FIELD)
    assert "notes" not in game.run("turn end")
    assert "twice" in game.say("turn end")
    assert "turn 3" in game.refused("turn end 2")
    assert "notes" not in game.run("turn end 3")


def test_a_campaign_is_joined_at_a_later_turn(game):
    game.run("turn set 37")
    assert game.run("turn end 37")["turn"] == 38
    assert "38" in game.refused("turn set 5")


def test_an_open_battle_is_fought_out_once_as_if_it_had_been_run(new_game):
    begun = f"""{FIELD}
        army add Orcs --cr 9 --soldiers 100 --hex 0101
        army add Guard --kingdom Aldor --cr 9 --soldiers 100 --hex 0101
        army disband Giants
        battle start Guard vs Orcs
        battle round Guard: 12  Orcs: 12
    """
    left, run = new_game(), new_game()
    left.play(begun)
    assert "still open" in left.say("turn end")
    run.play(f"{begun}battle run\nturn end")
    assert left.digest() == run.digest()
    assert World(left.campaign.replay()).get(Army, "Orcs").battles == 1


def test_enemies_standing_in_one_hex_fight_and_the_fallen_costs_its_kingdom(game):
    game.play(f"{FIELD}army add Titans --cr 40 --soldiers 100 --hex 0101")
    assert after_turn(game, "status") == "destroyed"
    kingdom = game.run("kingdom show Aldor")
    assert [kingdom["loyalty"], kingdom["treasury"]] == [-2, 110]


@pytest.mark.parametrize("seed", range(3))
def test_the_order_in_which_kingdoms_are_entered_changes_nothing(new_game, seed):
    def kingdom(name, start, goal):
        return f"""
            kingdom add {name} --treasury 9 --population 9000 --economy 15 --loyalty 15
            army add {name}1 --kingdom {name} --cr 6 --soldiers 100 --hex {start}
            army add {name}2 --kingdom {name} --cr 7 --soldiers 100 --hp 3 --hex {start}
            army recruit {name}3 --kingdom {name} --cr 2 --soldiers 100
            army march {name}1 {goal}
        """

    parts = [
        kingdom("A", "0101", "0105"),
        kingdom("B", "0105", "0101"),
        kingdom("C", "0303", "0103"),
    ]
    digests = set()
    for order in (parts, parts[::-1]):
        game = new_game(seed=str(seed))
        game.play("\n".join(["map set 0101..0305 --terrain plains", *order, "kingdom war A B"]))
        game.play("turn end\nturn end")
        assert World(game.campaign.replay()).get(Army, "A1").battles
        digests.add(game.digest())
    assert len(digests) == 1


def test_the_border_war_is_fought_and_labelled(new_game):
    game = new_game(seed="demo")
    game.play((SAMPLES / "border-war.play").read_text("utf-8"))
    before, after = (game.run(f"army list --all --at {at}")["armies"] for at in ("turn:2", "ford"))
    assert all(army["hp"] == army["max_hp"] for army in before)
    assert any(army["hp"] < army["max_hp"] and army["hex"] == "0402" for army in after)


def test_hp_follow_a_house_rule_that_lowers_them(game):
    game.play("army add Giants --cr 10 --soldiers 100\nrules set realm.hit-dice.10 4")
    assert after_turn(game, "hp") == 40


def test_an_idle_army_is_not_written_to_at_the_turn_s_end(game):
    game.play("army add Ogres --cr 3 --soldiers 100\nturn end")
    assert [event.topic for event in game.events()] == ["turn.ended.1"]


@pytest.mark.parametrize("seed", range(4))
def test_every_treasury_reconciles_with_its_ledger_every_turn(game, seed):
    rng, ledger, turns = random.Random(seed), Counter(), 0
    with game.campaign.batch():
        for step in range(-len(setup := player.SETUP.strip().splitlines()), 90):
            with suppress(KronikaError):
                result = game.run(setup[step] if step < 0 else player.next_line(rng, game))
                for line in game.events(TreasuryChanged):
                    ledger[line.kingdom] += line.amount
                turns += "accounts" in result
            check_books(World(game.campaign.replay()), ledger)
    assert turns >= 10


def check_books(world, ledger):
    serving = [army for army in world.every(Army) if not army.gone]
    for kingdom in world.every(Kingdom):
        assert kingdom.treasury == ledger[kingdom.name]
        own = {army.name for army in serving if army.kingdom == kingdom.name}
        assert {troop.army for troop in kingdom.armies} == own
    for army in serving:
        assert 1 <= army.hp <= statistics(world, army).max_hp
        assert -4 <= army.morale <= 4
