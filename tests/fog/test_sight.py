import pytest

from kronika.core.errors import BadInput, NotKnown
from kronika.history.visibility import known_events, readers_of
from kronika.rulesets.realm.fog.queries import ShowKnowledge
from kronika.rulesets.realm.kingdoms.events import StanceChanged


@pytest.fixture
def realm(game):
    """A road of nine hexes, with Aldor at its top and Brevia at its foot."""
    game.play("""
        kingdom add Aldor --treasury 50 --income 9
        kingdom add Brevia --treasury 50 --income 9
        map set 0101..0109 --terrain plains
        kingdom claim Aldor 0101 0102 --free
        kingdom claim Brevia 0106..0109 --free
        kingdom settle Brevia Dun 0106 --free
        kingdom build Brevia farm 0107 --free
        army add Spears --kingdom Aldor --cr 9 --soldiers 100 --hex 0101
        army add Riders --kingdom Brevia --cr 2 --soldiers 130 --with mounts --hex 0106
        """)
    return game


def hexes(game, kingdom="Aldor"):
    return {known.hex: known for known in game.campaign.ask(ShowKnowledge(kingdom)).hexes}


def seen(game, kingdom="Aldor"):
    sightings = game.campaign.ask(ShowKnowledge(kingdom)).sightings
    return {one.army: (one.hex, one.turn) for one in sightings}


def test_a_kingdom_begins_with_its_own_land(realm):
    assert (list(hexes(realm)), seen(realm)) == (["0101", "0102"], {})
    assert "knows nothing of hex 0103" in realm.refused("map show 0103 --as Aldor", NotKnown)
    assert "no army named Riders" in realm.refused("army show Riders --as Aldor")


def test_a_sighting_is_dated_and_stays_when_the_army_leaves(realm):
    realm.play("army march Riders 0103\nturn end")
    assert seen(realm) == {"Riders": ("0103", 1)}
    realm.play("army march Riders 0106\nturn end\nturn end")
    assert seen(realm) == {"Riders": ("0103", 2)}
    assert "seen at 0103 in turn 2: soldiers: 100+, mounted" in realm.say(
        "army show Riders --as Aldor"
    )
    assert not {"om", "dv", "morale", "hp", "soldiers"} & set(
        realm.run("army show Riders --as Aldor")
    )
    assert "Riders (Brevia), seen at 0103 in turn 2" in realm.say("map show --as Aldor")
    realm.play("rules set realm.sighting-turns 2\nturn end")
    assert "Riders" not in realm.say("map show --as Aldor") + realm.say("report --as Aldor")


@pytest.mark.parametrize(("sight", "sees"), [(0, False), (3, False), (4, True)])
def test_the_range_of_sight_is_a_house_rule(realm, sight, sees):
    realm.play(f"rules set realm.sight-range {sight}\nturn end")
    assert ("Riders" in seen(realm), "0106" in hexes(realm)) == (sees, sees)
    assert "0104" not in hexes(realm)


def test_marching_shows_a_hex_in_passing_and_exploring_in_detail(realm):
    realm.play("army march Spears 0107\nturn end\nturn end")
    known = hexes(realm)
    assert list(known) == [f"010{row}" for row in range(1, 8)]
    assert (known["0106"].settlement, known["0107"].improvements) == ("Dun", ())
    realm.run("map explore 0107 --kingdom Aldor")
    known = hexes(realm)
    assert known["0107"].improvements == ("farm",)
    assert (known["0108"].depth, known["0108"].owner) == ("terrain", None)


def test_a_chart_goes_stale(realm):
    realm.play("fog reveal 0108 --to Aldor\nmap set 0108 --terrain marsh\nturn end")
    assert hexes(realm)["0108"].terrain == "plains"


def test_a_lost_hex_is_remembered_with_its_new_owner(realm):
    realm.play("turn end\nkingdom release Aldor 0102")
    assert hexes(realm)["0102"].owner is None
    realm.play("kingdom claim Brevia 0102 --free\nturn end")
    assert hexes(realm)["0102"].owner == "Brevia"


def test_a_battle_shows_strength_and_death_even_to_the_loser(realm):
    realm.play("battle start Spears vs Riders\nbattle round Spears: 20 Riders: 2")
    for _when in ("at once", "after the turn"):
        assert realm.run("army show Riders --as Aldor")["destroyed"]
        winner = realm.run("army show Spears --as Brevia")
        assert (winner["acr"], winner["hp"], winner["fought"]) == ("9", 49, 1)
        realm.run("turn end")


def test_two_battles_of_one_kingdom_do_not_depend_on_each_other(realm):
    realm.play("""
        army add Axes --kingdom Aldor --cr 9 --soldiers 100
        army add Orcs --cr 1 --soldiers 100
        army add Elves --cr 1 --soldiers 100
        battle start Spears vs Orcs
        battle end --label first
        battle start Axes vs Elves
        battle end
        undo first
        """)
    assert list(seen(realm)) == ["Elves"]


def test_sharing_keeps_dates_and_the_fresher_news(realm):
    realm.play("""
        kingdom add Cairn --income 1
        fog reveal --army Riders --to Aldor
        army march Riders 0108
        turn end
        fog share Aldor Cairn --map-only
        """)
    assert (list(hexes(realm, "Cairn")), seen(realm, "Cairn")) == (["0101", "0102", "0106"], {})
    realm.run("fog share Aldor Cairn")
    assert seen(realm, "Cairn") == {"Riders": ("0106", 1)}
    realm.play("fog reveal --army Riders --to Cairn\nfog share Aldor Cairn")
    assert seen(realm, "Cairn") == {"Riders": ("0108", 2)}
    assert realm.run("fog share Aldor Brevia")["lessons"][0]["armies"] == []


def test_an_open_map_shows_terrain_and_nothing_else(realm):
    realm.run("rules set realm.open-map true")
    shown = realm.run("map show --as Aldor")["hexes"]
    assert len(shown) == 9
    assert {hex["owner"] for hex in shown} == {"Aldor", None}


def test_a_kingdom_knows_who_is_at_war_but_no_foreign_sheet(realm):
    realm.run("kingdom war Aldor Brevia")
    assert realm.run("kingdom show Aldor --as Aldor") == realm.run("kingdom show Aldor")
    listed = realm.run("kingdom list --as Aldor")
    assert listed["foreign"] == [{"name": "Brevia", "enemies": ["Aldor"], "allies": []}]
    realm.refused("kingdom show Brevia --as Aldor", NotKnown)
    realm.refused("character list --as Aldor", NotKnown)
    realm.refused("state --as Aldor --at 2", BadInput)


def test_an_order_beyond_knowledge_is_no_mistake(realm):
    lines = '--text "Spears: march to 0105" --text "war with Brevia" --text "Spear: dance"'
    verdict = realm.run(f"orders check {lines} --as Aldor")
    assert [mistake["line"] for mistake in verdict["mistakes"]] == [3]
    assert "cannot be checked" in verdict["warnings"][0]["problem"]


def test_events_for_several_kingdoms_are_those_that_all_know(realm):
    realm.play("kingdom war Aldor Brevia\narmy march Spears 0104\narmy march Riders 0104\nturn end")
    happenings = list(realm.campaign.timeline().happenings())

    def known(*kingdoms):
        readers = readers_of(realm.campaign.replay(), kingdoms)
        return [event for one in happenings for event in known_events(one.events, readers)]

    both = {event.topic.rpartition(".")[0] for event in known("Aldor", "Brevia")}
    assert "battle.attack-rolled" in both
    assert not {"army.moved", "kingdom.treasury-changed"} & both
    assert [event.is_hearsay for event in known()[:2]] == [True, True]  # the kingdoms arose
    assert known()[2:-1] == [StanceChanged("Aldor", "Brevia", "war", "peace")]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fog reveal --to Aldor", "Name what to reveal"),
        ("fog reveal 0909 --to Aldor", "0909 is not on the map"),
        ("fog reveal 0101 --to Aldo", "Did you mean Aldor"),
        ("fog share Aldor aldor", "itself"),
        ("fog show", "Name a kingdom"),
        ("rules set realm.sight-range -1", "sight-range"),
    ],
)
def test_bad_input_is_explained(realm, line, words):
    assert words in realm.refused(line)
