import struct
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import pytest
from defusedxml import ElementTree
from msgspec.structs import replace
from PIL import Image, ImageChops
from resvg_py import svg_to_bytes

from kronika.core.errors import BadInput
from kronika_projections.maps.pictures import draw_png, draw_svg
from kronika_projections.maps.scene import SceneArmy, ShowMap

ODD_NAME = "<b>&'Łotry'"


@pytest.fixture
def realm(game):
    game.play(f"""
        map set 0101..0306 --terrain plains
        map set 0201 --terrain forest --road --name "</text><script>"
        kingdom add Aldor --income 20
        kingdom add Brevia --income 20
        kingdom claim Aldor 0101 0102 --free
        kingdom settle Aldor Łódź 0101 --free
        army add Spears --kingdom Aldor --cr 3 --soldiers 100 --hex 0101
        army add "{ODD_NAME}" --kingdom Brevia --cr 3 --soldiers 100 --hex 0301
        army march Spears 0106
        army march "{ODD_NAME}" 0306
        turn end
    """)
    return game


def marked(svg, attribute):
    return [
        shape.attrib for shape in ElementTree.fromstring(svg).iter() if attribute in shape.attrib
    ]


def test_shapes_name_their_hex_and_army_and_text_stays_text(realm):
    realm.run("map draw --output map.svg")
    svg = (realm.folder / "map.svg").read_text("utf-8")
    assert len({shape["data-hex"] for shape in marked(svg, "data-hex")}) == 18
    tokens = {s["data-army"]: s["data-hex"] for s in marked(svg, "data-army") if "data-hex" in s}
    assert tokens == {"Spears": "0104", ODD_NAME: "0304"}
    assert [shape["data-march"] for shape in marked(svg, "data-march")] == ["done", "planned"] * 2
    assert "<script" not in svg
    assert "</text><script>" in "".join(ElementTree.fromstring(svg).itertext())


def test_a_march_is_drawn_for_one_turn_and_any_turn_can_be_shown(realm):
    realm.play("turn end\nturn end")
    assert realm.run("map show")["marches"] == []
    paths = [
        m["path"] for m in realm.run("map show --at turn:1")["marches"] if m["army"] == "Spears"
    ]
    assert paths == [["0101", "0102", "0103", "0104"], ["0104", "0105", "0106"]]


def test_a_kingdom_sees_only_its_own_marches_and_sightings_are_dated(realm):
    realm.run("fog reveal 0101..0306 --to Aldor")
    scene = realm.campaign.ask(ShowMap(("0101..0306",)), as_kingdom="Aldor")
    assert [(march.army, march.path[-1]) for march in scene.marches] == [
        ("Spears", "0104"),
        ("Spears", "0106"),
    ]
    svg = draw_svg(replace(scene, armies=(SceneArmy("Orcs", None, "0202", seen=33),)))
    assert "Orcs, seen at 0202 in turn 33" in svg
    assert "Aldor: the known world in turn 2" in svg


def test_a_png_has_polish_letters_of_its_own(realm):
    scene = realm.campaign.ask(ShowMap(("0101",)))
    # Letters that a font lacks would all be the same box.
    pictures = {draw_png(scene, letter) for letter in "łżęś"}
    assert len(pictures) == 4
    assert {(png[:4], struct.unpack(">I", png[16:20])) for png in pictures} == {
        (b"\x89PNG", (912,))
    }


def test_the_terminal_map_is_staggered(realm):
    lines = [line.rstrip() for line in realm.say("map show 0101..0304").splitlines()]
    assert lines[1:4] == ["    01  02  03", "01  .@      ..", "        f-"]
    assert lines[8] == "04  ..1     ..2"


def test_kingdoms_differ_in_colour_and_a_house_rule_picks_one(realm):
    assert len(set(realm.run("map show")["colours"].values())) == 2
    realm.run("rules set realm.colours.Aldor 1a2b3c")
    assert realm.run("map show")["colours"]["Aldor"] == "#1a2b3c"


@pytest.mark.parametrize("colour", ["123456", "012345", "1234e5", "000000"])
def test_a_colour_that_looks_like_a_number_stays_a_colour(realm, colour):
    realm.run(f"rules set realm.colours.Aldor {colour}")
    realm.run(f"rules set realm.terrain.forest.colour {colour}")
    assert realm.run("map show")["colours"]["Aldor"] == f"#{colour}"
    assert realm.run("rules realm.terrain")["rules"][0]["value"]["forest"]["colour"] == colour


def test_a_colour_in_a_rules_file_needs_no_quotes(realm):
    (realm.folder / "house.toml").write_text("realm.colours.Aldor = 123456")
    realm.run("rules load house.toml")
    assert realm.run("map show")["colours"]["Aldor"] == "#123456"


def test_nothing_is_drawn_without_a_map_or_a_known_format(game):
    assert ".svg or .png" in game.refused("map draw --output map.jpg", BadInput)
    assert "no hex" in game.refused("map draw --output map.png")
    assert not list(game.folder.glob("map.*"))


def test_a_stamped_png_looks_as_the_whole_svg_does(realm):
    scene = realm.campaign.ask(ShowMap())
    stamped = Image.open(BytesIO(draw_png(scene))).convert("RGB")
    fonts = Path(str(files("font_source_sans_pro"))) / "files"
    whole = svg_to_bytes(draw_svg(scene), zoom=1.5, skip_system_fonts=True, font_dirs=[str(fonts)])
    # Shapes and letters may lie a pixel apart, so blocks of pixels are compared.
    pair = [one.convert("RGB").reduce(12) for one in (stamped, Image.open(BytesIO(whole)))]
    assert max(most for _least, most in ImageChops.difference(*pair).getextrema()) < 50


@pytest.mark.parametrize("title", ["", "城 🏰 <&>", "W" * 3000])
def test_a_png_takes_any_title_and_the_farthest_hexes(game, title):
    game.play("""
        rules set realm.terrain.tundra.cost 2
        map set 0101 999-999 --terrain tundra --name "Kraniec świata"
        """)
    picture = Image.open(BytesIO(draw_png(game.campaign.ask(ShowMap()), title)))
    assert max(picture.size) == 6000
