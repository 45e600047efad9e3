"""Maps as Text Mapper, its port to Obsidian and Worldographer really write them."""

import gzip

import pytest

from kronika.formats.maps.reader import read_map

PLAINS = "".join(f"{x:02}{y:02} grass\n" for x in range(1, 7) for y in range(1, 7))


def read(text, name="map.txt"):
    return read_map(text if isinstance(text, bytes) else text.encode(), name)


def remarks(command):
    return {remark.kind: remark.about for remark in command.remarks}


@pytest.mark.parametrize(
    ("options", "path", "layout", "crossed"),
    [
        ("", "0101-0501 road", "even-columns", "0101 0201 0301 0401 0501"),
        ("", '0101-0403 trail "Old Way" 30%', "even-columns", "0101 0201 0302 0402 0403"),
        ("option swap-even-odd", "0101-0303 road", "odd-columns", "0101 0202 0302 0303"),
        ("option horizontal", "0101-0105 road", "even-rows", "0101 0102 0103 0104 0105"),
        ("option horizontal\noption swap-even-odd", "0101-0202 road", "odd-rows", "0101 0202"),
    ],
)
def test_a_path_crosses_the_hexes_that_it_is_drawn_on(options, path, layout, crossed):
    command = read(f"{PLAINS}{path}\n0601-0606 canyon\n{options}\n")
    assert command.layout == layout
    assert [hex.hex for hex in command.hexes if hex.road] == crossed.split()
    assert remarks(command)["ignored-words"] == ("canyon",)


@pytest.mark.parametrize(
    ("line", "terrain", "place"),
    [
        ('"Dark Wood" 30 forest', "forest", "Dark Wood"),
        ('grass name="Oakton" pop="sea of 300" 12', "plains", "Oakton"),
        ('hill "The Marsh Road" 20 rotate(30) translate(0,5) "Tor"', "hills", "Tor"),
        ('swamp2 chaos "Notes/Fen|The Fen"', "marsh", "The Fen"),
        ('dark-green thorp "No. #1" # mountains', "forest", "No. #1"),
        ("light-green large-town", "plains", ""),
    ],
)
def test_what_a_line_can_hold(line, terrain, place):
    [hex] = read(f"0101 {line}\n").hexes
    assert (hex.terrain, hex.place) == (terrain, place)


def test_of_a_note_in_obsidian_its_first_map_is_read():
    note = "---\ntags: map\n---\n1. Look:\n```text-mapper\n0101 sea\n```\n"
    note += "```text-mapper\n0101 hill\n```"
    command = read(note, "map.md")
    assert [hex.terrain for hex in command.hexes] == ["sea"]
    assert remarks(command)["ignored-lines"] == ("8",)


def worldographer(terrains, features="", level="WORLD", factors=""):
    legend = "\t".join(f"{name}\t{n}" for n, name in enumerate(terrains))
    rows = "".join(f"<tilerow>\n{n}\t1\t0\t0\t0\tZ\n</tilerow>" for n in range(len(terrains)))
    text = (
        f'<map hexOrientation="COLUMNS" {factors}><terrainmap>{legend}</terrainmap>'
        f'<tiles viewLevel="{level}">{rows}</tiles><features>{features}</features></map>'
    )
    return read(gzip.compress(text.encode("utf-16")), "map.wxx")


def town(name, level, x, y):
    return (
        f'<feature><location viewLevel="{level}" x="{x}" y="{y}"/><label>{name}</label></feature>'
    )


@pytest.mark.parametrize("level", ["WORLD", "CONTINENT", "KINGDOM", "PROVINCE"])
def test_names_on_a_map_of_any_level(level):
    command = worldographer(["Hills"] * 2, town("Tor", level, 375, 300), level)
    assert [hex.place for hex in command.hexes] == ["", "Tor"]


def test_names_of_a_closer_level_are_scaled_or_said_to_be_left_out():
    towns = town("Hamlet", "CONTINENT", 1500, 1200) + town("Tor", "WORLD", 375, 300)
    towns += town("Mill", "CONTINENT", 600, 600) + town("Hut", "KINGDOM", 5, 5)
    command = worldographer(["Hills"] * 2, towns, factors='continentFactor="4" kingdomFactor="-1"')
    assert [hex.place for hex in command.hexes] == ["Mill", "Tor"]
    assert remarks(command)["ignored-names"] == ("Hamlet", "Hut")


def test_worldographers_own_terrain():
    meant = {
        "Classic/Flat Moss": "plains",
        "Flat Mud": "marsh",
        "Flat Cactus": "desert",
        "Water Kelp Heavy": "sea",
        "Underdark Open": "tunnels",
        "Flat Forest Fungal": "fungus-forest",
        "Flat Grazing Land": "plains",
        "Mountain Volcano Dormant": "mountains",
    }
    assert [hex.terrain for hex in worldographer(meant).hexes] == list(meant.values())


def test_everyday_words_and_other_headings():
    meant = {"Clear": "plains", "Bogs": "marsh", "Open Sea": "sea", "Clear Lake": "sea"}
    rows = "".join(f"{n},010{n},{word}\n" for n, word in enumerate(meant, 1))
    command = read(f"No,Coordinates,Terrain\n{rows}", "key.csv")
    assert {hex.hex: hex.terrain for hex in command.hexes} == dict(
        zip(["0101", "0102", "0103", "0104"], meant.values(), strict=True)
    )
    [hex] = read("Location,Hex,Terrain\nBy the mill,0203,hills\n", "key.csv").hexes
    assert hex.hex == "0203"
