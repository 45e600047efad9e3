import pytest

from kronika import BadInput

RECRUIT = "army recruit Spears --kingdom Aldor --cr 3 --soldiers 100"


@pytest.fixture
def realm(game):
    game.play("""
        kingdom add Aldor --treasury 100 --population 10000 --income 10 --label founded
        kingdom add Brevia --treasury 100 --population 10000 --income 10
        map set 0101 0102 0103 0909 --terrain plains
    """)
    return game


def test_the_refusal_shows_the_chain(realm):
    realm.play(f"{RECRUIT}\nroll 1d6\narmy appoint Spears 2")
    message = realm.refused("undo founded")
    assert f"4  {RECRUIT}  (kingdom Aldor)" in message
    assert "6  army appoint Spears 2" in message
    assert "roll" not in message
    assert [one["operation"] for one in realm.run("undo founded --cascade")["voided"]] == [1, 4, 6]


def test_a_look_up_that_found_nothing_is_a_dependency(realm):
    realm.play("kingdom add Ur --income 1\nundo\nkingdom add UR --income 2")
    assert "kingdom add UR" in realm.refused("redo")


def test_listing_a_kind_is_a_dependency(realm):
    realm.play("army add Orcs --cr 3 --soldiers 100 --hp 1\nundo\nturn end")
    assert "turn end" in realm.refused("redo")


def test_a_house_rule_holds_only_those_who_read_it(realm):
    realm.play(f"""
        army add Scouts --cr 3 --soldiers 100 --hex 0101
        rules set realm.terrain.plains.cost 2 --label slow
        {RECRUIT}
        army march Scouts 0103
    """)
    message = realm.refused("undo slow")
    assert "army march" in message
    assert "recruit" not in message


def test_redo_survives_unrelated_play_and_unwinds_in_order(realm):
    realm.play(f"{RECRUIT}\nkingdom bp Aldor 5 gift\nundo\nundo\nkingdom bp Brevia 1 gift")
    assert realm.play("redo\nkingdom show Aldor")["treasury"] == 97
    assert realm.play("redo\nkingdom show Aldor")["treasury"] == 102
    assert "nothing to redo" in realm.refused("redo")


def test_redo_by_the_number_of_what_was_undone(realm):
    realm.play(f"{RECRUIT} --label raised\nroll 1d6\nundo raised\nundo")
    assert realm.play("redo raised\nkingdom show Aldor")["treasury"] == 97


def test_undo_runs_out(realm):
    realm.play("undo\n" * 3)
    assert "nothing to undo" in realm.refused("undo")
    assert "already undone" in realm.refused("undo 1")
    assert "played nothing" in realm.refused("undo 4")
    assert "no operation 99" in realm.refused("undo 99")


def test_labels(realm):
    assert "number" in realm.refused("roll 1d6 --label 12")
    assert "already marks operation 1" in realm.refused("roll 1d6 --label FOUNDED")
    assert "Did you mean founded" in realm.refused("state --at fonded")
    realm.play(f"{RECRUIT} --label raised\nundo\n{RECRUIT} --with ranged --label raised")
    assert realm.run("kingdom show Aldor --at raised")["treasury"] == 94


def test_at_reads_corrected_history_and_as_recorded_what_stood(realm):
    realm.play(f"{RECRUIT}\nroll 1d6 --label then\nundo 4")
    assert realm.run("kingdom show Aldor --at then")["treasury"] == 100
    assert realm.run("kingdom show Aldor --at then --as-recorded")["treasury"] == 97
    assert "--at" in realm.refused("state --as-recorded", BadInput)
    assert "Turn 1 has not ended" in realm.refused("state --at turn:1")


def test_the_digest_ignores_the_way_there(new_game):
    direct, roundabout = new_game("a"), new_game("b")
    direct.play("kingdom add Ur --income 1\nmap set 0101 --terrain forest")
    roundabout.play("""
        map set 0101 --terrain plains --label x
        rules set realm.terrain.forest.cost 5
        kingdom add Ur --income 1
        map set 0101 --terrain forest
        rules set realm.terrain.forest.cost 2
        kingdom add Uruk --income 1
        undo
    """)
    assert direct.digest() == roundabout.digest()
    roundabout.run("kingdom bp Ur 1 gift")
    assert direct.digest() != roundabout.digest()


def test_a_dry_run_of_undo(realm):
    assert realm.run("undo --dry-run")["voided"][0]["operation"] == 3
    assert realm.campaign.log.head() == 3
