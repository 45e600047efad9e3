"""Changing one thing about a hex leaves the rest."""

import pytest

from kronika.rulesets.realm.land.state import Hex

FORD = 'map set 0101 --terrain forest --waterfront --name "Raven Ford"\n'


@pytest.mark.parametrize(
    ("lines", "terrain", "road", "highway", "waterfront"),
    [
        ("map set 0101 --terrain forest --road", "forest", True, False, False),
        ("map paint 0101 --road", "forest", True, False, True),
        ("map paint 0101 --highway\nmap paint 0101 --terrain hills", "hills", True, True, True),
        ("map paint 0101 --highway\nmap paint 0101 --no-highway", "forest", True, False, True),
        ("map paint 0101 --highway\nmap paint 0101 --no-road", "forest", False, False, True),
        ("map paint 0101..0303 --no-waterfront", "forest", False, False, False),
    ],
)
def test_a_hex_keeps_its_name(game, lines, terrain, road, highway, waterfront):
    game.play(FORD + lines)
    kept = Hex("0101", terrain, road, highway, waterfront, "Raven Ford")
    assert game.campaign.world().every(Hex) == [kept]


def test_a_cession_hands_over_the_settlement_too(game):
    game.play(f"""{FORD}kingdom add Aldor
        kingdom add Brevia
        kingdom claim Aldor 0101 --free
        kingdom settle Aldor Ford 0101 --free
        kingdom cede Aldor Ford Brevia""")
    assert [one["name"] for one in game.run("kingdom show Brevia")["settlements"]] == ["Ford"]
    assert game.run("kingdom show Aldor")["settlements"] == []
