"""Lasting effects, and the preset."""

import pytest

from kronika.rulesets.common.house_rules import house_rules
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, MILITARISM, SETTLEMENT_STATISTICS
from kronika.rulesets.realm.lasting.rules import kingdom_changes
from tests.game import kronika


@pytest.fixture
def realm(game):
    game.play("""
        map set 0101..0505 --terrain plains
        kingdom add Aldor --treasury 100 --economy 30 --loyalty 30 --stability 30
        kingdom add Brevia --income 5
        kingdom claim Aldor 0101 0102 --free
        kingdom settle Aldor Keep 0101 --free
        kingdom settle Aldor Port 0102 --free
        army add Spears --kingdom Aldor --cr 3 --soldiers 100 --hex 0101
    """)
    return game


def figures(game, town):
    sheet = game.run("kingdom show Aldor")
    place = sheet["settlements"][town]
    return sheet | place["modifiers"] | {key: place[key] for key in ("defence", "base_value")}


@pytest.mark.parametrize("statistic", sorted(kingdom_changes().keys() - {"income"}))
def test_an_effect_changes_each_statistic_until_it_is_lifted(realm, statistic):
    key, digest = statistic.replace("-", "_"), realm.digest()
    before = figures(realm, 0)[key], figures(realm, 1)[key]
    realm.run(f"kingdom effect Aldor Omen {statistic}=+3 --in Keep")
    elsewhere = 0 if statistic in SETTLEMENT_STATISTICS else 3
    assert (figures(realm, 0)[key], figures(realm, 1)[key]) == (
        before[0] + 3,
        before[1] + elsewhere,
    )
    realm.run("kingdom effect Aldor omen --lift")
    assert realm.digest() == digest


def test_an_effect_is_paid_once_for_each_of_its_turns(realm):
    realm.play("kingdom effect Brevia Tolls income=4 --turns 2\nturn end\nturn end\nturn end")
    sheet = realm.run("kingdom show Brevia")
    assert (sheet["treasury"], sheet["effects"]) == (3 * 5 + 2 * 4, [])
    assert "Tolls" in realm.say("report 2 --as Brevia")


def test_an_armys_effect_counts_and_ends(realm):
    realm.run("army effect Spears Blessed om=2 dv-1 upkeep=-9 morale=1 speed=1 --turns 1")
    army = realm.run("army show Spears")
    assert (army["om"], army["dv"], army["upkeep"]) == (5, 12, 0)
    assert "Blessed" in realm.say("why army Spears morale")
    realm.play("army march Spears 0105\nturn end")
    army = realm.run("army show Spears")
    assert (army["om"], army["hex"], army["effects"]) == (3, "0105", [])


def test_a_settlements_effect_goes_with_it_and_no_other_kingdom_hears_of_it(realm):
    realm.play("kingdom effect Aldor Thieves crime=2 --in Port\nkingdom effect Aldor Omen law=1")
    assert "Thieves" not in realm.say("log --as Brevia")
    realm.run("kingdom claim Brevia 0102 --free")
    assert [one["name"] for one in realm.run("kingdom show Aldor")["effects"]] == ["Omen"]
    assert realm.run("kingdom show Brevia")["settlements"][0]["modifiers"]["crime"] == 2


def test_a_wrong_effect_is_refused_with_the_way_out(realm):
    assert "economy=2" in realm.refused("kingdom effect Aldor Omen")
    assert "economy=2" in realm.refused("kingdom effect Aldor Omen economy 2")
    assert "economy" in realm.refused("kingdom effect Aldor Omen ekonomy=2")
    assert "Omen" in realm.refused("kingdom effect Aldor Omen --lift")


def test_the_preset_sets_every_rule_that_declares_it(game):
    declared = {id for id, rule in house_rules().items() if rule.presets}
    assert set(game.run("rules preset ultimate-campaign")["changed"]) == declared
    assert "ultimate-campaign" in game.refused("rules preset ultimate")


def test_a_campaign_can_start_with_the_preset(tmp_path):
    assert kronika("new", "a.kronika", "--preset", "nothing", cwd=tmp_path).returncode == 1
    assert (
        kronika("new", "a.kronika", "--preset", "ultimate-campaign", cwd=tmp_path).returncode == 0
    )
    assert "realm.militarism" in kronika("rules", "--changed", cwd=tmp_path).stdout


def test_a_table_that_the_first_release_stored_gains_what_is_new():
    rows = BUILDINGS.parse({"castle": {"cost": 41}, "mill": {"cost": 5}})
    assert (rows["castle"].cost, rows["castle"].fame, rows["inn"].cost) == (41, 1, 10)
    assert rows["mill"].economy == 0
    assert MILITARISM.parse({"warlike": {"soldiers": 30, "elites": 1}})["warlike"].infamy == 2


@pytest.mark.parametrize(("first", "gain"), [("state", 0), ("rules preset ultimate-campaign", 4)])
def test_a_script_that_made_its_own_bank_still_gets_its_own(realm, first, gain):
    realm.play(f"{first}\nrules set realm.buildings.bank.cost 5")
    assert realm.run("kingdom build Aldor bank Keep")["cost"] == 5
    assert realm.run("kingdom show Aldor")["economy"] == 30 + gain


def test_a_preset_is_one_piece_of_news(realm):
    assert realm.say("rules preset ultimate-campaign").count("ultimate-campaign") == 1
    realm.play("rules set realm.claim-cost 2\nturn end")
    report = realm.say("report --as Aldor")
    assert ("by the book" in report, report.count("A new house rule")) == (True, 1)
