"""A kingdom's own design is a secret until it is met or given."""

import pytest

from tests.twins import assert_same_to, order

SETUP = """
map set 0101..0801 --terrain plains
kingdom add Aldor --treasury 90 --population 90000 --income 5
kingdom add Brevia --treasury 90 --population 90000 --income 5
kingdom add Cairn --treasury 90 --population 90000 --income 5
kingdom claim Aldor 0101 --free
kingdom claim Brevia 0801 --free
unit add Militia --cr 1
army add Pikes --kingdom Brevia --cr 3 --soldiers 100 --hex 0801
"""
SHADOWS = "unit add Shadows --cr 3 --special darkvision --kingdom Aldor"
KNIVES = "army add Knives --kingdom Aldor --unit Shadows --soldiers 100 --hex 0601"


@pytest.fixture
def realm(game):
    game.play(f"{SETUP}\n{SHADOWS}")
    return game


def known(game, kingdom):
    units = game.run(f"unit list --as {kingdom}")["units"]
    return {unit["name"]: unit["kingdoms"] for unit in units if unit["secret"]}


def test_nothing_that_another_kingdom_is_told_depends_on_it(twins):
    first, second = twins
    first.play(SETUP)
    second.play(f"""{SETUP}
        {SHADOWS}
        army recruit Knives --kingdom Aldor --unit Shadows --soldiers 100 --hex 0101
        unit give Shadows Cairn --from Aldor
        unit add Gone --cr 1 --kingdom Cairn
        unit remove Gone""")
    assert not order(second, "Aldor", "design Wyverns: they fly")
    lines = ["recruit 100 Shadows", "recruit 100 Shadow", "give design Shadows to Cairn"]
    lines += ["design Shadows: ours", "recruit 100 Gone"]
    assert order(first, "Brevia", *lines) == order(second, "Brevia", *lines)
    for line in ("orders template Brevia", "turn end", "report"):
        told = [game.say(line) for game in (first, second)]
        assert line == "turn end" or told[0] == told[1]
    questions = [f"unit show {name}" for name in ("Shadows", "Shadow", "Gone")]
    questions += ["unit list", "army quote --unit Shadows --soldiers 100"]
    assert_same_to("Brevia", first, second, *questions)
    assert "Shadows" in second.say("report --as Aldor")


@pytest.mark.parametrize(
    "meeting", ["battle start Knives vs Pikes\nbattle run", "army march Knives 0801\nturn end"]
)
def test_meeting_such_an_army_teaches_what_it_is_but_not_how_to_raise_one(realm, meeting):
    realm.play(f"{KNIVES}\n{meeting}")
    assert (known(realm, "Brevia"), known(realm, "Cairn")) == ({"Shadows": []}, {})
    assert "not met before: Shadows (CR 3" in realm.say("report --as Brevia")
    assert "not met before" in realm.say("chronicle --format text --as Brevia")
    assert "Shadows" not in realm.say("orders template Brevia")
    assert "does not have the design" in order(realm, "Brevia", "recruit 100 Shadows")[0]
    assert "does not have the design" in order(realm, "Brevia", "give design Shadows to Cairn")[0]
    rows = realm.run('sql "SELECT kingdom, how, army FROM designs" --as Brevia')["rows"]
    assert rows == [["Brevia", "met", "Knives"]]


def test_a_sighting_from_afar_teaches_nothing(realm):
    assert not order(realm, "Aldor", "recruit 100 Shadows")
    realm.play(f"{KNIVES}\narmy march Knives 0701\nturn end")
    assert "Knives" in realm.say("report --as Brevia")
    assert known(realm, "Brevia") == {}
    assert realm.run('army show "Aldor 1"')["unit"] == "Shadows"


@pytest.mark.parametrize(
    "line", ["give design Shadows to Brevia", "przekaż projekt Shadows dla Brevii"]
)
def test_a_player_gives_his_design(realm, line):
    assert not order(realm, "Aldor", line)
    realm.run("turn end")
    assert realm.run("army recruit K --kingdom Brevia --unit Shadows --soldiers 100")["cost"] == 3
    assert known(realm, "Brevia") == {"Shadows": ["Brevia"]}
    assert realm.run("unit show Shadows")["units"][0]["kingdoms"] == ["Aldor", "Brevia"]


@pytest.mark.parametrize("verb", ["design", "opracuj"])
def test_a_request_waits_in_the_digest_until_it_is_answered(realm, verb):
    assert not order(realm, "Brevia", f"{verb} Wolf Riders: fast, with bows", f"{verb} Titans: big")
    realm.play("turn end\nturn end")
    assert "Brevia asks for a design: Wolf Riders, “fast, with bows”" in realm.say("digest")
    assert "Brevia asked for this design" in realm.say("unit add Titans --cr 9")
    realm.run("undo")
    realm.run('unit add "wolf riders" --cr 2 --speed 5 --kingdom Brevia')
    assert "Titans" in realm.refused("unit decline Titan --kingdom Brevia")
    realm.run("unit decline Titans None are left. --kingdom Brevia")
    assert realm.run("digest")["design_requests"] == {}
    report = realm.say("report 3 --as Brevia")
    assert "wolf riders (CR 2, hit die d10; speed 5)" in report
    assert "Titans. None are left." in report


def test_a_description_is_no_order_and_an_inflected_name_is_answered(realm):
    assert not order(realm, "Brevia", "opracuj jazdę wilczą: Zaciągam 100 Militia jako wzór.")
    realm.play('turn end\nunit add "Jazda Wilcza" --cr 2 --kingdom Brevia')
    assert realm.run("kingdom show Brevia")["armies"] == ["Pikes"]
    assert "prośba o projekt" in realm.say("report --as Brevia", "pl").lower()
    assert realm.run("digest")["design_requests"] == {}


def test_a_design_stays_with_a_kingdom_that_is_renamed(realm):
    realm.play("unit give Shadows Cairn --from Aldor\nkingdom rename Aldor Arden")
    assert known(realm, "Arden") == {"Shadows": ["Arden"]}
    assert not order(realm, "Arden", "recruit 100 Shadows")
    rows = realm.run('sql "SELECT kingdom, giver FROM designs ORDER BY seq" --as Arden')["rows"]
    assert rows == [["Arden", None], ["Cairn", "Arden"]]


def test_an_amendment_makes_an_announced_design_secret(game):
    game.play(f"{SETUP}\nunit add Shadows --cr 3 --label slip\n{KNIVES}")
    game.play("battle start Knives vs Pikes\nbattle run")
    game.run(f"amend slip --apply -- {SHADOWS}")
    assert (known(game, "Brevia"), known(game, "Cairn")) == ({"Shadows": []}, {})
