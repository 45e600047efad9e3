"""A kingdom is a player's, the game master's own, or dormant."""

import pytest

from tests.twins import order

SETUP = """
map set 0101..0105 --terrain plains
kingdom add Aldor --treasury 50 --income 5
kingdom add Brevia --treasury 50 --income 5
kingdom add Cairn --treasury 50 --economy 9 --loyalty 9 --stability 9
kingdom claim Cairn 0105 --free
army add Watch --kingdom Cairn --cr 3 --soldiers 100 --hex 0105
kingdom mode Brevia gm
"""


@pytest.fixture(params=["", "rules preset ultimate-campaign"])
def realm(game, request):
    game.play(f"{request.param}\n{SETUP}")
    return game


def test_only_a_players_kingdom_is_asked_for_orders_and_gets_reports(realm):
    realm.run("kingdom mode Cairn uśpione")
    assert realm.run("orders")["missing"] == ["Aldor"]
    assert order(realm, "Brevia", "send 7 BP to Aldor") == []
    assert "No orders came from: Aldor." in realm.say("turn end")
    assert realm.run("kingdom show Brevia")["treasury"] == 48
    assert realm.run("digest")["unreported"] == ["Aldor"]
    reports = realm.run("report --all --output out")["reports"]
    assert [one["kingdom"] for one in reports] == [None, "Aldor"]
    assert "Brevia (game master)" in realm.say("kingdom list")


def test_a_dormant_kingdom_stands_still_but_its_patrols_go_on(realm):
    order(realm, "Cairn", "send 7 BP to Aldor")
    realm.play("kingdom mode Cairn dormant\narmy patrol Watch 0101")
    assert "dormant" in realm.refused('orders submit --kingdom Cairn --text "taxes 1"')
    before = realm.run("kingdom show Cairn")
    assert "its orders were not carried out" in realm.say("turn end")
    realm.run("turn end")
    assert realm.run("kingdom show Cairn") == before
    assert realm.run('sql "SELECT count(*) FROM rolls"')["rows"] == [[0]]
    assert realm.run("army show Watch")["hex"] == "0103"
    realm.play("kingdom mode Cairn player\nturn end")
    paid = """sql "SELECT turn FROM ledger WHERE cause = 'upkeep'" """
    assert realm.run(paid)["rows"] == [[3]]
    modes = realm.run('sql "SELECT mode FROM kingdom_modes ORDER BY seq" --as Cairn')["rows"]
    assert modes == [["dormant"], ["player"]]
