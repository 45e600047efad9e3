"""A player's march knows only the kingdom's own map."""

import pytest

from kronika.rulesets.realm.armies.events import ArmyMoved
from tests.game import Game

SETUP = """
map set 0101..0307 --terrain plains
rules set realm.terrain.lava.impassable on
kingdom add Aldor --income 10
kingdom claim Aldor 0201 --free
army add Spears --kingdom Aldor --cr 3 --soldiers 100 --hex 0201
"""


def march(game, goal):
    game.play(f'orders submit --kingdom Aldor --text "Spears: march to {goal}"\nturn end')
    return [move.path for move in game.events(ArmyMoved)]


@pytest.mark.parametrize(
    "unseen",
    [
        "map set 0207 --terrain lava",
        "map set 0106 0206 0306 --terrain lava",
        "map set 0101..0107 --terrain plains --highway",
        "map set 0205 --terrain mountains",
    ],
)
def test_unseen_land_changes_neither_the_check_nor_the_route(tmp_path, unseen):
    def told(name, land):
        game = Game(tmp_path / f"{name}.kronika")
        game.play(f"{SETUP}\nrules set realm.always-one-step off\n{land}")
        check = game.say('orders check --kingdom Aldor --text "Spears: march to 0207"')
        paths = march(game, "0207")
        game.campaign.close()
        return check, paths

    assert told("changed", unseen) == told("plain", "")


def test_a_check_does_not_use_what_explorers_have_yet_to_find(game):
    game.play(f"{SETUP}\nmap set 0202 --terrain lava")
    said = game.say('orders check --kingdom Aldor --text "explore 0202" --text "Spears: go 0202"')
    assert "mistakes: 0" in said


def test_a_known_highway_is_taken(game):
    game.play(f"{SETUP}\nmap set 0101..0107 --terrain plains --highway")
    game.run("fog reveal 0101..0107 --to Aldor")
    assert march(game, "0207") == [("0201", "0102", "0103", "0104", "0105", "0106", "0107")]


def test_steps_cost_what_the_land_really_does(game):
    game.play(f"{SETUP}\nmap set 0202 --terrain mountains")
    assert march(game, "0204") == [("0201", "0202")]


def test_an_army_finds_a_barrier_and_goes_round_it(game):
    game.play(f"{SETUP}\nmap set 0203 --terrain lava")
    assert march(game, "0204") == [("0201", "0202")]
    game.run("turn end")
    assert [move.path for move in game.events(ArmyMoved)] == [("0202", "0103", "0104", "0204")]
