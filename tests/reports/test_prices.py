"""What a report offers is what the commands then charge."""

import re

import pytest

from kronika.rulesets.realm.kingdoms.buildings import building_names
from kronika.rulesets.realm.kingdoms.commands.works import BuildWorks
from kronika.rulesets.realm.kingdoms.queries import ShowKingdom
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS
from kronika_projections.reports.prices import Trials, building_prices


@pytest.fixture
def realm(game):
    game.play("""
        rules set realm.buildings.młyn.cost 7
        rules set realm.buildings.castle.cost 41
        kingdom add Aldor --treasury 40 --population 5000 --economy 30 --loyalty 30 --stability 30
        kingdom add Brevia --income 1
        map set 0101..0104 --terrain plains
        map set 0102 --terrain forest
        map set 0105 --terrain sea
        kingdom claim Aldor 0101..0104 --free
        kingdom settle Aldor Highkeep 0101 --free
        kingdom settle Aldor Quay 0104 --free
        fog reveal 0105 --to Aldor
        unit add Levy --cr 2
        unit add Guard --cr 5
        unit add Sages --cr 2 --needs library
        unit add Riders --cr 2 --with mounts
        """)
    return game


def offers(game):
    text = game.run("report --as Aldor")["text"]
    return text[text.index("What you can build") : text.index("Ledger")]


def test_each_building_has_the_price_that_is_charged(realm):
    listed = {}
    for title, items in re.findall(r"(In settlements|Too dear for now): (.*)\.", offers(realm)):
        for names, price in re.findall(r"([^;]+) ([0-9]+) BP(?: each)?(?:; |$)", items):
            listed |= dict.fromkeys(names.split(", "), (int(price), title))
    assert listed.pop("waterfront (Quay)") == (90, "Too dear for now")
    assert listed["castle"] == (41, "Too dear for now")
    assert listed["młyn"] == (7, "In settlements")
    # What needs another building first cannot be built yet, so it is not offered.
    offered = {building_names()[id] for id, row in BUILDINGS.default.items() if not row.needs}
    assert set(listed) == offered - {"waterfront"} | {"młyn"}
    realm.run("kingdom bp Aldor 100 gift")
    for name, (price, _title) in listed.items():
        assert realm.run(f'kingdom build Aldor "{name}" Quay --dry-run')["cost"] == price


def test_land_is_priced_hex_by_hex(realm):
    assert "road: 1 BP in 0101, 0103, 0104; 2 BP in 0102\n" in offers(realm)
    assert "farm: 2 BP except in 0102\n" in offers(realm)
    assert "highway" not in offers(realm)


def test_recruits_are_priced_and_checked(realm):
    cost = realm.run("army recruit X --kingdom Aldor --unit Levy --soldiers 200 --dry-run")["cost"]
    text = offers(realm)
    assert f"200 for {cost} BP (ACR 4, upkeep 4).\n" in text
    assert "Guard – 50 for 3 BP (ACR 3, upkeep 3).\n" in text  # the elite limit
    assert "Not now: Riders (no source of: mounts); Sages (needs: library)." in text
    assert "Equipment for 100 soldiers: ranged weapons 2 BP." in text
    realm.run("kingdom build Aldor stable Quay --free")
    assert "Riders (mounts) – 50 for" in offers(realm)


def test_only_hexes_that_it_knows_are_offered(realm):
    realm.play("map set 0201 0202 --terrain plains\nfog reveal 0201 --to Aldor")
    before = offers(realm)
    assert re.search("hex claim: 1 BP in (0105, )?0201\n", before)
    realm.run("kingdom claim Brevia 0201 --free")
    assert offers(realm) == before


def test_in_anarchy_nothing_is_offered(realm):
    realm.run("kingdom set Aldor --unrest 25")
    text = realm.say("report --as Aldor")
    assert ("What you can build" in text, "Levy (anarchy)" in text) == (False, True)


def test_hexes_that_are_alike_share_a_trial_unless_a_neighbour_or_an_event_parts_them(game):
    game.play("""
        rules preset ultimate-campaign
        rules set realm.events.plague.continues two-passes
        map set 0101..0404 --terrain plains
        map set 0501 --terrain sea
        kingdom add Aldor --treasury 90 --population 5000 --economy 30 --loyalty 0 --stability 0
        kingdom claim Aldor 0101..0404 --free
        kingdom settle Aldor Highkeep 0101 --free
        kingdom event Aldor plague --in 0203
        """)
    trials = Trials(game.campaign.world(), "Aldor")
    offered = {}
    for work in ("road", *trials.world.rule(IMPROVEMENTS)):
        commands = {hex: BuildWorks("Aldor", work, (hex,)) for hex in trials.kingdom.hexes}
        found = trials.hexes(commands)
        assert found == trials.places(commands)
        offered[work] = {hex for hexes in found.values() for hex in hexes}
    assert set(trials.kingdom.hexes) - offered["road"] == {"0203"}
    assert offered["fishery"] == {"0401"}


def test_a_besieged_town_is_left_out_once_and_not_after_each_building(realm):
    realm.play("""
        rules set realm.sieges on
        army add Orcs --cr 2 --soldiers 100 --hex 0104
        """)
    world = realm.campaign.world()
    lines = building_prices(world, ShowKingdom("Aldor").answer(world))
    [offered] = (line.plain() for line in lines if line.plain().startswith("In settlements"))
    assert offered.startswith("In settlements (Highkeep): ")
    assert offered.count("Highkeep") == 1
