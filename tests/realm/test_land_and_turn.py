"""Improvements, features and the turn's phases, under the preset."""

import pytest

from kronika.rulesets.realm.kingdoms import events
from tests.twins import order

SETUP = """
rules preset ultimate-campaign
rules set realm.turn-limits.0.improvements 50
map set 0101..0606 --terrain plains
map set 0301 0302 --terrain hills
map set 0103 --terrain forest
map set 0203 --terrain rocky-desert
kingdom add Aldor --treasury 500 --economy 60 --loyalty 60 --stability 61
kingdom add Brevia --income 1
kingdom claim Aldor 0101..0303 --free
kingdom settle Aldor Keep 0101 --free
"""
FIGURES = {"economy": 60, "loyalty": 60, "stability": 60, "upkeep": 10}


@pytest.fixture
def realm(founded):
    with founded.campaign.rehearsal():
        yield founded


def sheet(game):
    return game.run("kingdom show Aldor")


def gains(game):
    found = sheet(game)
    return {id: found[id] - usual for id, usual in FIGURES.items() if found[id] != usual}


def play(game, lines):
    """Each line is a kingdom's, unless it is the map's. It returns the last one's result."""
    steps = (line.strip().split(" ", 1) for line in lines.split(";") if line)
    return game.play(
        "\n".join(
            f"map {rest}" if verb == "map" else f"kingdom {verb} Aldor {rest}"
            for verb, rest in steps
        )
    )


def paid(game, cause):
    return sum(e.amount for e in game.events(events.TreasuryChanged) if e.cause == cause)


@pytest.mark.parametrize(
    ("lines", "cost", "gained", "income"),
    [
        ("build mine 0301", 6, {"economy": 1}, 1),
        ("build mine 0203", 6, {"economy": 1}, 1),
        ("build quarry 0301", 6, {"stability": 1}, 1),
        ("build sawmill 0103", 3, {"stability": 1}, 1),
        ("map feature resource 0301; build mine 0301", 6, {"economy": 3}, 2),
        ("map feature resource 0301; build quarry 0301", 6, {"economy": 1, "stability": 2}, 2),
        ("map feature river 0102; build farm 0202", 2, {"upkeep": -2}, 0),
        ("build farm 0102 0201 --free; build farm 0202", 2, {"upkeep": -6}, 0),
        ("build canal 0203; build farm 0203", 8, {"upkeep": -2}, 0),
        ("map feature river 0202; build fishery 0202", 4, {"upkeep": -1}, 0),
        ("map set 0202 --terrain sea; build fishery 0202 0102", 8, {"upkeep": -2}, 0),
        ("map feature resource 0202; build farm 0202 --waive", 2, {"economy": 1, "upkeep": -3}, 0),
        ("build canal 0301", 6, {}, 0),
        ("build watchtower 0202", 12, {"stability": 1}, 0),
        ("build watchtower 0202; build fort 0202", 12, {"stability": 2, "upkeep": 1}, 0),
        ("map feature lake 0301; build aqueduct 0301 0201", 4, {}, 0),
        (
            "map feature lake 0301; build aqueduct 0301 0201 0101; build mill Keep",
            6,
            {"economy": 1, "loyalty": 1, "stability": 2},
            0,
        ),
        ("map feature river 0301; build road 0301", 6, {}, 0),
        ("map feature river 0301; map feature old-bridge 0301; build road 0301", 3, {}, 0),
        ("map feature river 0101..0204; build park Keep", 4, {"economy": 1, "loyalty": 1}, 0),
        ("map feature landmark 0102 0202; build road 0202", 1, {"loyalty": 3}, 0),
        ("map feature lair 0202; build watchtower 0202", 12, {"stability": 2}, 0),
        ("map feature ruin 0101 --is bank; build bank Keep", 14, {"economy": 4}, 0),
        (
            "build farm 0102 0303 --free; build stockyard Keep",
            20,
            {"economy": 1, "stability": -1, "upkeep": -5},
            0,
        ),
        (
            "build mine 0301 0302 --free; build foundry Keep --waive",
            16,
            {"economy": 3, "stability": 1},
            2,
        ),
        (
            "build mine 0301 0302 --free; build road 0201 0301 0302; build foundry Keep --waive",
            16,
            {"economy": 4, "stability": 1},
            3,
        ),
    ],
)
def test_what_the_land_costs_and_gives(realm, lines, cost, gained, income):
    assert (play(realm, lines)["cost"], gains(realm)) == (cost, gained)
    realm.run("turn end")
    assert paid(realm, "industry") == income


@pytest.mark.parametrize(
    ("lines", "line", "named"),
    [
        ("", "build Aldor sawmill 0301", "forest, jungle"),
        ("", "build Aldor farm 0202", "river, lake"),
        ("map feature river 0202", "build Aldor farm 0203", "river, canal, coast"),
        ("build mine 0301", "build Aldor quarry 0301", "mine"),
        ("build fort 0202", "build Aldor watchtower 0202", "fort"),
        ("map feature river 0202", "build Aldor aqueduct 0202", "hills or mountains"),
        ("", "claim Aldor 0401", "Explore"),
        ("settle Hill 0301", "build Aldor park Hill", "from turn 2"),
        ("set --unrest 20", "edict Aldor taxes 1", "anarchy"),
    ],
)
def test_a_refusal_names_what_is_missing(realm, lines, line, named):
    play(realm, lines)
    assert named in realm.refused(f"kingdom {line}")


def test_a_new_settlement_takes_in_what_stood_there(realm):
    play(realm, "build fort 0202; map feature building 0202 --is shrine; settle Ford 0202")
    found = sheet(realm)
    assert found["settlements"][1]["buildings"] == {"barracks": 1, "shrine": 1, "stable": 1}
    assert (found["improvements"], found["features"]) == ({}, {})


def test_a_bare_ruin_repays_a_die_once(realm):
    play(realm, "map feature ruin 0101; build bank Keep")
    realm.run("turn end")
    [roll] = realm.events(events.SalvageRolled)
    assert (paid(realm, "building"), sheet(realm)["features"]) == (roll.throw.total, {})


def test_a_claim_needs_a_cleared_hex_and_limits_go_by_the_first_size(realm):
    realm.play("""
        kingdom claim Aldor 0104 --free
        fog reveal 0401..0403 --to Aldor
        army add Trolls --cr 3 --soldiers 100 --hex 0401
    """)
    assert "hostile army" in realm.refused("kingdom claim Aldor 0401")
    realm.run("kingdom claim Aldor 0402")
    assert "turn-limits" in realm.refused("kingdom claim Aldor 0403")


def test_equipping_takes_a_settlements_place(realm):
    realm.play("""
        army add Spears --kingdom Aldor --cr 3 --soldiers 100
        kingdom supply Aldor armour
        army equip Spears ranged
        army equip Spears armour
    """)
    assert "turn-limits" in realm.refused("kingdom settle Aldor Ford 0202")


def test_the_phases_come_in_the_books_order(realm):
    realm.play("""
        army add Spears --kingdom Aldor --cr 3 --soldiers 100
        kingdom leader Aldor treasurer Ada
        turn end
    """)
    told = [
        getattr(event, "purpose", None) or getattr(event, "cause", "event")
        for event in realm.events(
            (events.CheckMade, events.TreasuryChanged, events.EventRolled, events.UnrestChanged)
        )
        if event.kingdom == "Aldor"
    ]
    wanted = ["taxes", "event", "stability", "kingdom-upkeep", "upkeep", "vacancy"]
    assert [step for step in dict.fromkeys(told) if step in wanted] == wanted


def test_a_granary_keeps_a_surplus_for_a_lean_turn(realm):
    play(realm, "build granary Keep; build farm 0101..0303 --free")
    realm.run("turn end")
    assert sheet(realm)["stores"] == 5
    play(realm, "demolish farm 0101..0303; bp -900 plunder")
    realm.run("turn end")
    assert (paid(realm, "kingdom-upkeep"), sheet(realm)["stores"]) == (-5, 0)


def test_unrest_takes_the_named_hex_and_its_town_goes_free_until_claimed(realm):
    play(realm, "settle Ford 0202 --free; build bank Ford --free; damage bank Ford")
    play(realm, "policy forfeit Ford; set --unrest 14")
    realm.run("turn end")
    assert "free city (Ford)" in realm.say("map show 0202")
    realm.run("fog reveal 0202 --to Aldor")
    play(realm, "set --unrest 0 --stability -50; claim 0202")
    ford = sheet(realm)["settlements"][1]
    assert (ford["name"], ford["buildings"], ford["damaged"]) == ("Ford", {"bank": 1}, ["bank"])
    realm.run("turn end")
    assert realm.events(events.UnrestChanged)[0].cause == "free-city"


def test_abandoning_stirs_unrest_and_land_cut_off_is_lost_until_joined_again(realm):
    play(realm, "settle Hill 0301 --free; release 0201..0203")
    assert sheet(realm)["unrest"] == 3
    realm.run("turn end")
    assert sheet(realm)["hexes"] == ["0101", "0102", "0103"]
    play(realm, "claim 0202 --free")
    realm.run("turn end")
    assert (len(sheet(realm)["hexes"]), sheet(realm)["settlements"][1]["name"]) == (7, "Hill")


def test_a_leader_holds_land_that_is_cut_off(realm):
    play(realm, "leader ruler Ada --hex 0302; settle Hill 0301 --free; release 0201..0203 --free")
    realm.play("turn end\nturn end\nkingdom capital Aldor Hill\nkingdom set Aldor --unrest 0")
    assert len(sheet(realm)["hexes"]) == 6
    realm.run("turn end")
    check = realm.events(events.CheckMade)[0]
    assert (check.purpose, check.trace[-1].value, sheet(realm)["capital"]) == (
        "capital",
        -2,
        "Hill",
    )
    assert sheet(realm)["hexes"] == ["0301", "0302", "0303"]


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("station leader general at 0505", True),
        ("Host: appoint commander Ada", True),
        ("Host: appoint commander Bede", False),
    ],
)
def test_a_leader_with_the_army_holds_a_distant_conquest(realm, line, kept):
    realm.play("""kingdom claim Brevia 0505 --free
        kingdom settle Brevia Far 0505 --free
        kingdom settle Aldor Hill 0301 --free
        kingdom war Aldor Brevia
        kingdom leader Aldor general Ada --free
        army add Host --kingdom Aldor --cr 2 --soldiers 100 --hex 0505""")
    assert order(realm, "Aldor", "conquer 0505", line) == []
    realm.run("turn end")
    assert ("0505" in sheet(realm)["hexes"]) == kept
    held = [
        (one["kingdom"], one["settlement"]) for one in realm.run("map history 0505")["holdings"]
    ]
    assert held == [("Brevia", "Far"), ("Aldor", "Far"), (None, None)][: 3 - kept]


def test_a_kingdom_with_no_land_ends_after_a_turn(realm):
    realm.play("kingdom claim Brevia 0101..0303 --free\nturn end")
    assert (paid(realm, "calm"), sheet(realm)["ended"]) == (0, False)
    realm.run("turn end")
    assert "come to an end" in realm.refused("kingdom claim Aldor 0505")
    play(realm, "claim 0505 --free")
    assert not sheet(realm)["ended"]


def test_a_milestone_is_kept_when_land_is_lost(realm):
    play(realm, "policy renown infamy; claim 0401 0402 --free")
    realm.run("turn end")
    play(realm, "policy renown fame; release 0401 --free")
    assert (sheet(realm)["fame"], sheet(realm)["infamy"]) == (1, 1)


def test_only_the_game_master_ends_anarchy(realm):
    play(realm, "set --unrest 21; event political-calm; event political-calm")
    assert sheet(realm)["unrest"] == 20
    play(realm, "set --unrest 19")
    assert sheet(realm)["unrest"] == 19


def test_in_anarchy_no_order_is_carried_out(realm):
    play(realm, "set --unrest 25")
    verdict = realm.run('orders submit --kingdom Aldor --text "send 1 BP to Brevia"')
    assert "anarchy" in str(verdict["mistakes"])


def test_a_kingdom_sees_rivers_from_afar_but_a_resource_only_by_exploring(game):
    game.play(f"{SETUP}\nmap feature river 0402\nmap feature resource 0402")
    game.run("fog reveal 0402 --to Aldor --terrain-only")
    assert game.run("map show 0402 --as Aldor")["hexes"][0]["features"] == ["river"]
    assert "natural resource" in game.say("map explore 0402 --kingdom Aldor")
    assert game.run("map show 0402 --as Aldor")["hexes"][0]["features"] == ["resource", "river"]


@pytest.mark.parametrize(
    ("post", "meant"),
    [
        ("Rozbudowuję bibliotekę w Keep do akademii.", "upgrade library to academy in Keep"),
        ("Stawiamy strażnicę na heksie 0202.", "build watchtower at 0202"),
        ("Wznosimy ratusz.", "build town hall"),
    ],
)
def test_prose_orders_the_new_works(realm, post, meant):
    play(realm, "build library Keep --free")
    [line] = realm.run(f'orders submit --kingdom Aldor --text "{post}"')["lines"]
    assert list(line["orders"]) == [meant]


def test_a_conquest_far_from_home_is_warned_of(game):
    game.play("""
        rules preset ultimate-campaign
        map set 0101..0105 --terrain plains
        kingdom add Aldor
        kingdom add Brevia
        kingdom claim Aldor 0101 --free
        kingdom settle Aldor Keep 0101 --free
        kingdom claim Brevia 0102..0105 --free
        kingdom war Aldor Brevia
        army add Near --kingdom Aldor --cr 2 --soldiers 100 --hex 0102
        army add Far --kingdom Aldor --cr 2 --soldiers 100 --hex 0105
    """)
    told = [game.say(f"kingdom conquer Aldor {hex}") for hex in ("0102", "0105")]
    assert ["does not touch" in one for one in told] == [False, True]
