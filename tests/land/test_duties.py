"""Patrolling, guarding and following."""

import pytest

from tests.twins import assert_same_to, order

SETUP = """
map set 0101..0112 --terrain plains
map set 0201..0212 --terrain plains
kingdom add Aldor --treasury 500 --income 5
kingdom add Brevia --treasury 500 --income 5
army add Spears --kingdom Aldor --cr 3 --soldiers 100 --hex 0101
army add Bows --kingdom Aldor --cr 3 --soldiers 100 --hex 0101
army add Riders --kingdom Brevia --cr 3 --soldiers 100 --hex 0108
"""


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game


def stops(game, turns, army="Spears"):
    found = []
    for _turn in range(turns):
        game.run("turn end")
        found.append(game.run(f"army show {army}")["hex"])
    return " ".join(found)


@pytest.mark.parametrize(
    ("hexes", "ends"),
    [
        ("0105", "0104 0103 0102 0105"),
        ("0101 0102 0101", "0102 0101 0102 0101"),
        ("0103 0105", "0104 0103 0104 0105"),
        ("0102 0104 0203", "0104 0102 0203 0103"),
    ],
)
def test_a_patrol_goes_round_without_losing_a_point(realm, hexes, ends):
    realm.run(f"army patrol Spears {hexes}")
    assert stops(realm, 4) == ends


@pytest.mark.parametrize("line", ["army halt Spears", "army march Spears 0104"])
def test_a_march_or_a_halt_ends_a_duty(realm, line):
    realm.play("army patrol Spears 0105\nturn end")
    assert "patrols 0105 → 0101" in realm.say("army show Spears")
    realm.run(line)
    assert (stops(realm, 2), realm.run("army show Spears")["duty"]) == ("0104 0104", None)
    assert "duty" in realm.say("diff turn:1")


def test_a_patrol_stops_to_fight_and_then_goes_on(realm):
    realm.play("""army add Wolves --cr 1 --soldiers 100 --hex 0103 --hp 1
        army override Spears --om 30 --dv 90 --why heroes
        army patrol Spears 0105""")
    assert stops(realm, 2) == "0103 0104"
    assert realm.run("army show Wolves")["status"] == "destroyed"


def test_a_guard_returns_to_its_post(realm):
    realm.run("army guard Spears 0105")
    assert stops(realm, 3) == "0104 0105 0105"
    realm.run("army override Spears --hex 0101 --why panic")
    assert stops(realm, 2) == "0104 0105"
    assert "Duty: guards hex 0105" in realm.say("report --as Aldor")


def test_a_follower_keeps_step_with_its_own_leader_until_he_is_gone(realm):
    realm.play("army follow Bows Spears\narmy march Spears 0201 0103 0106")
    assert stops(realm, 2, "Bows") == "0103 0106"
    paths = realm.run('sql "SELECT count(DISTINCT path) FROM marches WHERE turn = 1"')["rows"]
    assert paths == [[1]]
    realm.play("army rename Spears Pikes\narmy march Pikes 0104")
    assert stops(realm, 1, "Bows") == "0104"
    assert "follow itself" in realm.refused("army follow Pikes Bows")
    realm.play("army disband Pikes\nturn end")
    assert "it followed is gone" in realm.say("report --as Aldor")
    assert realm.run("army show Bows")["duty"] is None


def test_a_foreign_army_is_followed_to_where_it_was_last_seen(twins):
    for game, refuge in zip(twins, ("0111", "0212"), strict=True):
        game.play(SETUP)
        assert "have seen none" in order(game, "Aldor", "Spears: follow Riders")[0]
        assert "has seen none" in game.refused("army follow Spears Riders")
        game.play("fog reveal --army Riders --to Aldor")
        assert order(game, "Aldor", "Spears: podążaj za Riders") == []
        game.run(f"army override Riders --hex {refuge} --why flight")
        assert stops(game, 4) == "0104 0107 0108 0108"
    assert_same_to("Aldor", *twins, "army show Spears", "map show")


def test_a_monster_hunts_its_prey_wherever_it_is(realm):
    realm.play("army add Wolves --cr 1 --soldiers 100 --hex 0112 --speed 2")
    realm.play("army follow Wolves Riders\narmy march Riders 0105")
    assert stops(realm, 2, "Wolves") == "0110 0108"


@pytest.mark.parametrize(
    ("lines", "duties"),
    [
        (("Spears: patrol 0103, 0105", "Bows: stand guard at 0102"), ["patrol", "guard"]),
        (("Spears: patroluj między 0103 i 0105", "Bows: pilnuj 0102"), ["patrol", "guard"]),
        (("Spears: trzymaj straż", "Bows: follow Spears"), ["guard", "follow"]),
    ],
)
def test_a_player_orders_them(realm, lines, duties):
    assert order(realm, "Aldor", *lines) == []
    realm.run("turn end")
    query = 'sql "SELECT list(duty ORDER BY seq) FROM duties" --as Aldor'
    assert realm.run(query)["rows"] == [[duties]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("army patrol Spears 0101", "needs another hex"),
        ("army patrol Spears 0102 0909", "not on the map"),
        ("army guard Spears 0909", "not on the map"),
        ("army follow Spears Spears", "follow itself"),
        ("army follow Spears Bow", "Did you mean Bows"),
        ("kingdom mode Aldor asleep", "dormant"),
    ],
)
def test_bad_input(realm, line, cause):
    assert cause in realm.refused(line)
