"""Every building, tried by its row; and what a settlement makes of its buildings."""

import pytest

from kronika.rulesets.realm.kingdoms.buildings import ROWS
from kronika.rulesets.realm.kingdoms.rules import MODIFIERS

SETUP = """
rules preset ultimate-campaign
rules set realm.turn-limits.0.buildings 50
map set 0101..0505 --terrain plains
kingdom add Aldor --treasury 1000 --unrest 10
kingdom claim Aldor 0101..0202 --free
kingdom settle Aldor Keep 0101 --free
"""


@pytest.fixture
def town(founded):
    with founded.campaign.rehearsal():
        yield founded


def figures(game):
    sheet = game.run("kingdom show Aldor")
    [town] = sheet["settlements"]
    fame = sum(t["value"] for t in sheet["traces"]["fame"] if t["rule"] == "realm.buildings")
    value = sum(t["value"] for t in town["traces"]["base-value"] if t["rule"] == "realm.buildings")
    return sheet | town | town["modifiers"] | {"fame": fame, "base_value": value}


def enter(game, *buildings):
    for building in buildings:
        game.run(f"kingdom build Aldor {building} --free")


def prepare(game, id, sets=1):
    row = ROWS[id]
    enter(game, *row.needs[:1], *row.adjoins[-1:] * max(1, row.neighbours) * sets)
    if row.waterside or row.harbour:
        game.run("map feature river 0101")


def cost(game, line):
    return game.run(f"kingdom {line}")["cost"]


def test_there_are_seventy_and_they_name_only_each_other():
    named = {
        one for r in ROWS.values() for one in (*r.needs, *r.adjoins, *r.halves, *r.upgrades_to)
    }
    assert (len(ROWS), named - ROWS.keys()) == (70, set())


@pytest.mark.parametrize("id", ROWS)
def test_a_building_costs_and_gives_what_its_row_says(town, id):
    row = ROWS[id]
    prepare(town, id)
    before = figures(town)
    assert cost(town, f"build Aldor {id}") == row.cost
    after = figures(town)
    columns = ("economy", "loyalty", "stability", "unrest", "fame", "defence", "base_value")
    expected = {column: getattr(row, column) for column in (*columns, *MODIFIERS)}
    expected["lots"] = 0 if id == "bridge" else row.lots
    expected["population"] = 0 if row.empty else 250 * row.lots
    assert {column: after[column] - before[column] for column in expected} == expected


@pytest.mark.parametrize(
    "id", [id for id, row in ROWS.items() if row.needs or row.adjoins or row.waterside]
)
def test_a_missing_requirement_is_named_and_can_be_waived(town, id):
    row = ROWS[id]
    wanted = (*row.needs, *row.adjoins, "water")[0].replace("-", " ")
    assert wanted in town.refused(f"kingdom build Aldor {id}")
    assert cost(town, f"build Aldor {id} --waive") == row.cost


@pytest.mark.parametrize("id", [id for id, row in ROWS.items() if row.one_per])
def test_a_limited_building_stops_at_its_limit(town, id):
    prepare(town, id)
    town.run(f"kingdom build Aldor {id} --count {4 if ROWS[id].one_per == 'border' else 1}")
    assert "building-needs" in town.refused(f"kingdom build Aldor {id}")
    town.run("kingdom build Aldor district --free")
    if ROWS[id].one_per == "settlement":
        town.refused(f"kingdom build Aldor {id}")
    else:
        town.run(f"kingdom build Aldor {id}")


@pytest.mark.parametrize(("giver", "id"), [(g, id) for g, r in ROWS.items() for id in r.halves])
def test_a_discount_halves_the_next_one_only(town, giver, id):
    enter(town, giver)
    assert id in figures(town)["discounts"]
    prices = [cost(town, f"build Aldor {id} --waive") for _one in range(2)]
    assert prices == [-(-ROWS[id].cost // 2), ROWS[id].cost]


@pytest.mark.parametrize(("old", "new"), [(o, n) for o, r in ROWS.items() for n in r.upgrades_to])
def test_an_upgrade_costs_the_difference_and_replaces_the_figures(town, old, new):
    prepare(town, new)
    bare = figures(town)
    enter(town, old)
    assert cost(town, f"upgrade Aldor {old} --to {new}") == ROWS[new].cost - ROWS[old].cost
    after = figures(town)
    for column in ("economy", "stability", "unrest", "lots"):
        assert after[column] - bare[column] == getattr(ROWS[new], column)


def test_a_dwelling_serves_one_neighbour_and_the_choosiest_get_the_houses(town):
    enter(town, "tenement", "mansion", "tavern")
    town.run("kingdom build Aldor inn")
    assert "house, mansion" in town.refused("kingdom build Aldor shop")


def test_two_discounts_serve_two_buildings_and_come_after_the_subtraction(town):
    enter(town, "cathedral", "university", "library")
    assert cost(town, "upgrade Aldor library") == (52 - 6) // 2
    assert [cost(town, "build Aldor academy") for _one in range(2)] == [26, 52]


def test_a_discount_may_serve_only_one_of_its_kinds(town):
    town.run("rules set realm.discounts one")
    enter(town, "temple")
    assert [cost(town, f"build Aldor {id}") for id in ("shrine", "monument")] == [4, 6]


def test_damage_and_rubble(town):
    enter(town, "castle")
    town.run("kingdom damage Aldor castle")
    assert (figures(town)["defence"], figures(town)["economy"], figures(town)["lots"]) == (0, 0, 4)
    assert cost(town, "repair Aldor castle") == 27
    assert figures(town)["defence"] == 8
    town.run("kingdom damage Aldor castle --destroy")
    assert (figures(town)["unrest"], figures(town)["lots"]) == (14, 0)
    assert cost(town, "build Aldor castle") == 27
    town.run("kingdom damage Aldor castle --destroy")
    assert cost(town, "upgrade Aldor castle --to temple") == 32 - 54 // 8
    assert cost(town, "upgrade Aldor castle --to house") == 1
    assert figures(town)["rubble"] == ["castle"]


def test_what_is_outside_the_turns_limit(town):
    town.run("rules set realm.turn-limits.0.buildings 1")
    for id in ("house", "city-wall", "watergate"):
        town.run(f"kingdom build Aldor {id}")
    for line in ("build Aldor house", "build Aldor watergate", "demolish Aldor house"):
        assert "turn-limits" in town.refused(f"kingdom {line}")
    town.run("turn end")
    treasury = figures(town)["treasury"]
    town.run("kingdom demolish Aldor house")
    assert figures(town)["treasury"] == treasury - 1


@pytest.mark.parametrize(
    ("lots", "size", "value"),
    [(8, "small-town", 1000), (9, "large-town", 2000), (21, "small-city", 4000)],
)
def test_size_caps_the_base_value(town, lots, size, value):
    town.run(f"kingdom build Aldor bank --count {lots} --free")
    [found] = town.run("kingdom show Aldor")["settlements"]
    assert (found["size"], found["base_value"]) == (size, value)


def test_a_cistern_shares_a_lot_and_a_district_waits_until_all_are_full(town):
    town.run("kingdom build Aldor park --count 35 --free")
    assert "free lots remain: 1" in town.refused("kingdom build Aldor district")
    enter(town, "park")
    town.run("kingdom build Aldor cistern")
    assert figures(town)["population"] == 36 * 250
    assert cost(town, "build Aldor district") == 1


def test_fame_and_infamy(town):
    enter(town, "university", "academy", "black-market --count 3")
    town.run("kingdom edict Aldor militarism aggressive")
    sheet = town.run("kingdom show Aldor")
    assert (sheet["fame"], sheet["infamy"]) == (1 + 1 + (6 + 5 - 1) // 10, 12 // 10 + 1)


def test_a_menagerie_counts_its_beast(town):
    enter(town, "menagerie")
    town.run("kingdom describe Aldor Keep --beast 11")
    assert figures(town)["loyalty"] == 2


def test_without_the_preset_nothing_new_is_asked_or_discounted(game):
    game.play(SETUP.replace("rules preset ultimate-campaign", ""))
    ids = ("academy", "library", "alchemist", "castle", "castle", "district")
    assert [cost(game, f"build Aldor {id}") for id in ids] == [52, 6, 18, 54, 54, 1]


@pytest.mark.parametrize(
    ("id", "resource"),
    [
        *((id, "potions") for id in ("magic-shop", "magical-academy")),
        *(("foreign-quarter", one) for one in ("armour", "weapons", "mounts", "siege-engines")),
    ],
)
def test_a_building_supplies_what_the_book_says(town, id, resource):
    town.run("army add Host --kingdom Aldor --cr 2 --soldiers 100 --hex 0101")
    assert id.replace("-", " ") in town.refused(f"army equip Host {resource}")
    enter(town, id)
    assert town.run(f"army equip Host {resource}")["cost"] > 0
