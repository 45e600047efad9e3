"""Who held a hex and how a kingdom grew, in SQL and without it."""

import pytest

from tests.game import Game

PLAY = """
rules preset ultimate-campaign
map set 0101..0505 --terrain plains
kingdom add Aldor --treasury 200 --economy 40 --loyalty 40 --stability 40
kingdom add Brevia --income 5
kingdom add Corin --income 5
kingdom claim Aldor 0101 0102 --free
kingdom settle Aldor Keep 0101 --free
kingdom build Aldor library
turn end
kingdom upgrade Aldor library
kingdom effect Aldor Boom economy=5 --turns 2
kingdom leader Brevia ruler Ada
turn end
kingdom claim Brevia 0102 --free
kingdom leader Brevia ruler Bede
kingdom rename Aldor Alba
turn end
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("growth") / "game.kronika")
    game.play(PLAY)
    yield game
    game.session.close()


def rows(game, query, more=""):
    return game.run(f'sql "{query}" {more}')["rows"]


def test_who_held_a_hex(played):
    query = "SELECT kingdom, first_turn, last_turn FROM hex_holders WHERE hex = '0102' ORDER BY seq"
    assert rows(played, query) == [["Alba", 1, 3], ["Brevia", 3, None]]
    assert rows(played, query, "--as Corin") == []
    found = played.run("map history 0102")["holdings"]
    assert [(h["kingdom"], h["first_turn"], h["last_turn"]) for h in found] == [
        ("Aldor", 1, 3),
        ("Brevia", 3, None),
    ]
    assert [h["kingdom"] for h in played.run("map history 0102 --as Brevia")["holdings"]] == [
        "Brevia"
    ]
    assert "knows nothing" in played.refused("map history 0102 --as Corin")


def test_how_a_kingdom_and_its_town_grew(played):
    query = """SELECT economy, lots FROM kingdom_growth JOIN settlement_growth USING (turn, kingdom)
        ORDER BY turn"""
    expected = [[41, 1], [47, 2], [42, 2]]
    assert rows(played, " ".join(query.split()), "--as Alba") == expected
    turns = played.run("kingdom history Alba --as Alba")["turns"]
    told = [[one["census"]["economy"], one["census"]["settlements"][0]["lots"]] for one in turns]
    assert told == [*expected, expected[-1]]
    assert rows(played, "SELECT DISTINCT kingdom FROM kingdom_growth", "--as Corin") == [["Corin"]]
    played.refused("kingdom history Alba --as Corin")
    assert "academy" in played.say("why settlement Alba Keep")


def test_works_leaders_and_effects(played):
    assert rows(played, "SELECT work, change FROM works ORDER BY seq, work") == [
        ["library", "built"],
        ["academy", "upgraded"],
        ["library", "replaced"],
    ]
    assert rows(
        played, "SELECT person, first_turn, last_turn, left_by FROM leaders ORDER BY seq"
    ) == [
        ["Ada", 2, 3, "steps-down"],
        ["Bede", 3, None, None],
    ]
    assert rows(played, "SELECT turn, effect, change FROM lasting_effects ORDER BY seq") == [
        [2, "Boom", "given"],
        [3, "Boom", "expired"],
    ]
