"""Checks made in secret, and one kingdom's affairs shown to another."""

import pytest

from tests.twins import assert_same_to, order

SETUP = """
map set 0101..0103 --terrain plains
kingdom add Aldor --treasury 20 --economy 10 --loyalty 9 --stability 9 --unrest 1
kingdom add Brevia --treasury 77 --population 5000 --economy 20 --loyalty 20 --stability 20
kingdom claim Brevia 0101 0102 --free
kingdom settle Brevia Dun 0101 --free
kingdom build Brevia house --count 2 --free
army add Riders --kingdom Brevia --cr 1 --soldiers 120 --hex 0101
"""


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game


@pytest.mark.parametrize(
    ("words", "total", "dc", "passed"),
    [
        ("11", 20, 20, True),
        ("11 --against Brevia", 20, 23, False),
        ("11 --against Brevia --bonus 3", 23, 23, True),
        ("1 --dc 5", 10, 5, False),
        ("20 --dc 50", 29, 50, True),
    ],
)
def test_a_secret_check(realm, words, total, dc, passed):
    found = realm.run(f"spy check Aldor economy {words}")
    assert (found["total"], found["dc"], found["passed"]) == (total, dc, passed)
    assert "Unrest" in realm.say(f"why {realm.campaign.log.head()}")
    assert realm.run('sql "SELECT total, dc FROM secret_checks"')["rows"] == [[total, dc]]


def test_neither_secret_checks_nor_being_spied_on_change_what_a_kingdom_is_told(twins):
    first, second = twins
    for game in twins:
        game.play(SETUP)
        order(game, "Brevia", "taxes 2")
    second.play("""spy check Brevia stability
        spy check Brevia stability
        spy check Aldor economy --against Brevia
        spy show Aldor Brevia sheet treasury orders""")
    order(second, "Aldor", "spy on Brevia")
    for game in twins:
        game.play("kingdom check Brevia stability\nturn end")
    assert_same_to("Brevia", first, second, "spy reports", "spy reports Aldor", "stats luck")


@pytest.mark.parametrize(
    "line", ["spy on Brevia: Count them.", "wyślij szpiegów do Brevii: Count them."]
)
def test_a_mission_waits_for_an_answer_which_is_dated_and_goes_stale(realm, line):
    assert order(realm, "Aldor", line) == []
    order(realm, "Brevia", "Riders: march to 0102", "message: I trust nobody")
    realm.run("turn end")
    assert "Aldor: spies are sent to Brevia. “Count them.”" in realm.say("digest")
    treasury = realm.run("kingdom show Brevia")["treasury"]
    realm.play("spy show Aldor Brevia sheet skarbiec orders\nkingdom bp Brevia 500 hoard\nturn end")
    assert realm.run("digest")["missions"] == {}
    for told in (realm.say("report --as Aldor"), realm.say("spy reports --as Aldor")):
        assert "Brevia, as it was in turn 2:" in told
        for fact in (f"Treasury: {treasury} BP", "Dun (0101): house ×2", "Riders (120)"):
            assert fact in told
        assert ("“Riders: march to 0102”" in told, "trust" in told) == (True, False)
    realm.run("spy show Aldor Brevia treasury")
    assert [one["turn"] for one in realm.run("spy reports Aldor")["reports"]] == [3, 2, 2]
    query = 'sql "SELECT turn, against FROM spy_reports WHERE treasury > 500" --as Aldor'
    assert realm.run(query)["rows"] == [[3, "Brevia"]]


def test_spies_may_find_nothing(realm):
    order(realm, "Aldor", "spy on Brevia")
    realm.play("turn end\nspy show Aldor Brevia nothing\nturn end")
    assert "come back from Brevia with nothing" in realm.say("report --as Aldor")
    assert realm.run("spy reports Aldor") == {"kingdom": "Aldor", "reports": [], "missions": []}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("spy show Aldor Aldor sheet", "named twice"),
        ("spy show Aldor Brevia tresury", "Did you mean treasury"),
        ("spy show Aldor Brevia sheet orders", "no orders for turn 1"),
        ("spy show Aldor Brevia sheet --turn 1", "Leave out --turn"),
        ("spy check Aldor economy 21", "21"),
    ],
)
def test_bad_input(realm, line, cause):
    assert cause in realm.refused(line)
