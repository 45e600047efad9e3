"""Rivers and other features: placed, imported, exported and drawn."""

import gzip

import pytest

WORLD = """<?xml version='1.0' encoding='utf-8'?>
<map hexOrientation="COLUMNS"><terrainmap>Blank\t0\tClassic/Flat Grassland\t1</terrainmap>
<tiles><tilerow>1\n1\n1</tilerow><tilerow>1\n1\n1</tilerow></tiles>
<features><feature type="Classic/Ruins"><location x="375" y="300"/></feature></features>
<shapes><shape tags="river"><p x="150" y="150"/><p x="150" y="750"/></shape></shapes></map>"""
TILED = """<map orientation="hexagonal" staggeraxis="x" staggerindex="odd" width="2" height="1">
<tileset firstgid="1"><tile id="0" class="plains"/><tile id="1" class="river"/></tileset>
<layer width="2" height="1"><data encoding="csv">1,1</data></layer>
<layer width="2" height="1"><data encoding="csv">0,2</data></layer></map>"""
FILES = {
    "a.txt": (
        b"0101 grass\n0102 grass ruins\n0103 forest lake\n0104 lake\n0101-0102 river",
        {"0101": ["river"], "0102": ["river", "ruin"], "0103": ["lake"]},
    ),
    "a.csv": (
        "heks;teren;rzeka;cechy\n0101;las;Wisła;\n0102;niziny;nie;złoże, smok\n".encode(),
        {"0101": ["river"], "0102": ["resource"]},
    ),
    "a.wxx": (
        gzip.compress(WORLD.encode()),
        {"0000": ["river"], "0001": ["river"], "0002": ["river"], "0100": ["ruin"]},
    ),
    "a.tmx": (TILED.encode(), None),
}


def features(game):
    return {hex["hex"]: hex["features"] for hex in game.run("map show")["hexes"] if hex["features"]}


@pytest.mark.parametrize("name", FILES)
def test_each_importer_brings_features_under_the_preset(game, name):
    data, expected = FILES[name]
    (game.folder / name).write_bytes(data)
    game.play(f"rules preset ultimate-campaign\nmap import {name}")
    assert features(game) == (expected or {game.run("map show")["hexes"][1]["hex"]: ["river"]})


def test_without_the_preset_they_come_only_when_asked_for_or_by_the_legend(game):
    (game.folder / "a.txt").write_bytes(FILES["a.txt"][0])
    (game.folder / "legend.txt").write_text("ruins = lair", "utf-8")
    assert "--features" in game.say("map import a.txt")
    assert features(game) == {}
    game.run("map import a.txt --legend legend.txt")
    assert features(game) == {"0102": ["lair"]}
    game.run("map import a.txt --features")
    assert features(game)["0102"] == ["lair", "river", "ruin"]


def test_a_river_alone_is_no_terrain(game):
    (game.folder / "a.csv").write_text("hex,terrain\n0101,plains\n0102,River\n", "utf-8")
    assert "River =" in game.refused("map import a.csv --features")


def test_an_export_reads_back_and_the_picture_shows_them(game):
    game.play("""
        map set 0101..0202 --terrain plains
        map feature rzeka 0101 0102
        map feature ruin 0201 --is świątynia
        map feature free-city 0202 --is "Stary Gród"
        map export a.csv
        map draw --output a.svg
    """)
    placed, picture = features(game), (game.folder / "a.svg").read_text("utf-8")
    assert all(word in picture for word in ('data-feature="river"', "ruin (temple)", "Stary Gród"))
    for id in ("river", "ruin", "free-city"):
        game.run(f"map feature {id} 0101..0202 --remove")
    assert features(game) == {}
    game.run("map import a.csv")
    assert features(game) == placed
