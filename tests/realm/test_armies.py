import pytest

from kronika import BadInput, Refusal

REALM = """
kingdom add Aldor --treasury 200 --population 10000 --income 10
kingdom supply Aldor armour magic-armour
kingdom add Brevia --treasury 50 --population 10000 --income 10 --supply mounts
map set 0101..0104 --terrain plains
army add Spears --kingdom Aldor --cr 3 --soldiers 100 --with armour --hex 0101
"""


@pytest.fixture
def realm(game):
    game.play(REALM)
    return game


def shown(game, name, *keys):
    army = game.run(f"army show {name}")
    return [army[key] for key in keys]


def treasury(game, kingdom):
    return game.run(f"kingdom show {kingdom}")["treasury"]


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ("--cr 5 --soldiers 1", {"acr": "1/6", "hp": 1, "upkeep": 1, "elite": True}),
        ("--cr 3 --soldiers 99", {"acr": "1", "hp": 5, "tactic_slots": 0}),
        ("--cr 3 --soldiers 199 --hit-die 12", {"acr": "3", "hp": 19}),
        ("--cr 0,33 --soldiers 200 --hit-die 6", {"acr": "1", "hp": 3}),
        ("--cr ½ --soldiers 100 --with mounts", {"acr": "1", "om": 3, "cost": 3}),
        ("--cr 2 --soldiers 200 --mount-cr 5", {"acr": "7", "cost": 18, "elite": False}),
        ("--cr 9 --soldiers 10 --with weapons --with ranged", {"upkeep": 5, "cost": 7}),
        ("--cr 9 --soldiers 10 --with maszyny=3", {"om": 5, "upkeep": 12, "cost": 57}),
        ('--cr 1 --soldiers 100 --with "mikstury lecznicze"', {"upkeep": 1, "cost": 11}),
    ],
)
def test_a_quote_follows_the_tables(game, stats, expected):
    quote = game.run(f"army quote {stats}")
    assert {key: quote[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("stats", "named"),
    [
        ("--cr 1/5 --soldiers 100", "1/5"),
        ("--cr 0 --soldiers 100", "1/8"),
        ("--cr 1/0 --soldiers 100", "1/0"),
        ("--cr 3 --soldiers 0", "soldiers"),
        ("--cr 3 --soldiers 100 --hit-die 7", "6, 8, 10, 12"),
        ("--cr 3 --soldiers 100 --with armour --with magic-armour", "both"),
        ("--cr 3 --soldiers 100 --with armour=2", "armour"),
        ("--cr 3 --soldiers 100 --with wepons", "weapons"),
        ("--cr 3 --soldiers 100 --with siege-engines=-1", "-1"),
        ("--soldiers 100", "--cr"),
    ],
)
def test_an_impossible_army_is_refused(game, stats, named):
    assert named in game.refused(f"army quote {stats}")


def test_house_rules_reach_standing_armies_and_a_reset_breaks_none(realm):
    realm.play(
        """
        rules set realm.resources.armour.dv 3
        rules set realm.resources.banners.om 2
        army equip Spears banners
        """
    )
    assert shown(realm, "Spears", "om", "dv") == [5, 16]
    realm.run("rules reset realm.resources")
    assert shown(realm, "Spears", "om", "dv") == [3, 14]
    realm.run("army discard Spears banners")
    assert shown(realm, "Spears", "resources") == [{"armour": 1}]


def test_a_recruitment_reads_no_other_army_and_no_turn(realm):
    realm.run("army recruit Levy --kingdom Aldor --cr 1 --soldiers 100 --hex 0102")
    log = realm.campaign.log
    move = log.operation(log.head()).moves[0]
    touched = {stream for stream in move.reads + move.writes if not stream.startswith("rule/")}
    assert touched == {"army/levy", "kingdom/aldor", "hex/0102"}


def test_a_name_or_a_hex_at_fault_is_named(realm):
    assert "Spears" in realm.refused("army add spears --cr 1 --soldiers 100")
    assert "0909" in realm.refused("army add Orcs --cr 1 --soldiers 100 --hex 0909")
    assert "16" in realm.refused("army add Orcs --cr 3 --soldiers 100 --hp 17")
    assert "-4" in realm.refused("army add Orcs --cr 3 --soldiers 100 --morale -5")


def test_a_unit_type_needs_its_buildings_and_lore(game):
    game.play(
        """
        map set 0101 --terrain plains
        kingdom add Aldor --treasury 100 --population 90000 --income 5
        kingdom claim Aldor 0101 --free
        kingdom settle Aldor Keep 0101 --free
        kingdom build Aldor stable Keep --free
        unit add Griffins --cr 5 --speed 6 --special flying --needs stable=2 --lore 1
        """
    )
    recruit = "army recruit Wings --kingdom Aldor --unit griffins --soldiers 100 --hex 0101"
    assert "stable 2 (it has 1) and Lore 1 (it has 0)" in game.refused(recruit)
    game.play("kingdom build Aldor stable Keep --free")
    game.play("kingdom build Aldor military-academy Keep --free")
    game.play(f"{recruit} --tactic spellbreaker\nunit remove Griffins")
    keys = ("cr", "speed", "special", "tactics")
    assert shown(game, "Wings", *keys) == ["5", 6, ["flying"], ["spellbreaker"]]
    assert game.run("unit list") == {"units": []}


def test_recruits_know_no_tactic_without_an_academy(realm):
    line = "army recruit Levy --kingdom Aldor --cr 3 --soldiers 100 --tactic shield-wall"
    assert "academy" in realm.refused(line)


def test_better_armour_replaces_the_old(realm):
    assert realm.run("army equip Spears magic-armour")["cost"] == 15
    assert shown(realm, "Spears", "resources", "dv") == [{"magic-armour": 1}, 15]
    assert "already" in realm.refused("army equip Spears magic-armour")


def test_another_kingdom_sells_what_the_army_s_own_cannot_supply(realm):
    assert "stable" in realm.refused("army equip Spears mounts")
    realm.run("army equip Spears mounts --mount-cr 5 --from Brevia --fee 4")
    assert [treasury(realm, "Aldor"), treasury(realm, "Brevia")] == [191, 54]
    assert shown(realm, "Spears", "acr", "hp") == ["5", 27]
    realm.run("army discard Spears mounts")
    assert shown(realm, "Spears", "acr", "hp", "mount_cr") == ["3", 16, None]


def test_handing_over_costs_morale_and_goes_only_to_the_same_size_or_smaller(realm):
    realm.play(
        """
        army add Host --kingdom Aldor --cr 1 --soldiers 200
        army add Band --kingdom Aldor --cr 3 --soldiers 199
        """
    )
    assert "size" in realm.refused("army give Spears armour --to Host")
    realm.run("army give Spears armour --to Band")
    assert shown(realm, "Spears", "resources", "morale") == [{}, -1]
    assert shown(realm, "Band", "resources", "morale") == [{"armour": 1}, 0]


def test_disbanding_frees_the_limits_at_no_penalty(realm):
    realm.run("army recruit Knights --kingdom Aldor --cr 4 --soldiers 100")
    again = "army recruit Paladins --kingdom Aldor --cr 4 --soldiers 100"
    assert "elite" in realm.refused(again)
    realm.play(f"army disband Knights\n{again}")
    assert realm.run("kingdom show Aldor")["loyalty"] == 0
    assert [army["name"] for army in realm.run("army list")["armies"]] == ["Spears", "Paladins"]
    assert "disbanded" in realm.refused("army equip Knights ranged")


def test_an_army_has_room_for_half_its_acr_in_tactics(realm):
    realm.run('army teach Spears "mur tarcz"')
    assert "limit is 1" in realm.refused("army teach Spears spellbreaker")
    realm.run("army teach Spears spellbreaker --instead-of shield-wall")
    assert shown(realm, "Spears", "tactics") == [["spellbreaker"]]


def test_an_override_needs_a_reason_holds_until_cleared_and_is_explained(realm):
    assert "--why" in realm.refused("army override Spears --dv 20", BadInput)
    assert "blessed" in realm.say("army override Spears --dv 20 --acr 6 --why blessed")
    realm.run("army equip Spears magic-armour")
    assert shown(realm, "Spears", "dv", "om", "hp") == [20, 6, 33]
    assert "+ 2 the game master's override" in realm.say("army show Spears")
    realm.run("army override Spears --clear dv --clear acr --why faded")
    assert shown(realm, "Spears", "dv", "om", "hp") == [15, 3, 16]


def test_an_army_brought_back_draws_upkeep_again(realm):
    realm.play("army override Spears --status destroyed --why plague\nturn end")
    assert treasury(realm, "Aldor") == 210
    realm.refused("army override Spears --hp 3 --why slip", Refusal)
    realm.play("army override Spears --status ready --hp 3 --why survivors\nturn end")
    assert treasury(realm, "Aldor") == 216
    assert shown(realm, "Spears", "status", "hp") == ["ready", 9]


def test_polish_output_names_resources_in_polish(realm):
    assert "+ wzmocniony pancerz 1" in realm.say("army show Spears", "pl")


def test_a_recruit_with_no_hex_given_musters_at_home(game):
    game.run("kingdom add Mapless --treasury 50 --income 1")
    assert "no hex" not in game.say("army recruit First --kingdom Mapless --cr 1 --soldiers 100")
    game.run("map set 0101..0202 --terrain plains")
    assert "no hex" in game.say("army recruit Second --kingdom Mapless --cr 1 --soldiers 100")
    game.run("kingdom claim Mapless 0101 0202 --free")
    assert game.run("army recruit Third --kingdom Mapless --cr 1 --soldiers 100")["hex"] == "0101"
    game.run("kingdom settle Mapless Keep 0202 --free")
    assert game.run("army recruit Fourth --kingdom Mapless --cr 1 --soldiers 100")["hex"] == "0202"
