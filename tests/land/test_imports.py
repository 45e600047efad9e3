import base64
import gzip
import io
import json
import math
import struct
import zlib

import openpyxl
import pytest
import zstandard

from kronika.core.errors import FileProblem
from kronika.formats.maps.legend import read_legend
from kronika.formats.maps.reader import read_map
from kronika.rulesets.realm.land.labels import centre
from kronika.rulesets.realm.land.rules import TERRAIN

LEGEND = "1 = plains\n2 = forest\n3 = mountains\n4 = sea\n5 = road"
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def read(content, name="map", legend=""):
    data = content.encode() if isinstance(content, str) else content
    return read_map(data, name, legend=read_legend(legend, "legend", TERRAIN.default))


def land(command):
    return {
        hex.hex: hex.terrain + "=" * hex.highway + "-" * (hex.road and not hex.highway)
        for hex in command.hexes
    }


def remarks(command):
    return {remark.kind: remark.about for remark in command.remarks}


def problem(content, name="map", legend=""):
    with pytest.raises(FileProblem) as caught:
        read(content, name, legend)
    return str(caught.value)


def put(game, name, content):
    (game.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def tmx(data, width=2, height=2, axis="x", index="odd", extra=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}">
<layer name="Ground" width="{width}" height="{height}">
{data}
</layer>{extra}</map>"""


def packed(tiles, method):
    return base64.b64encode(PACKERS[method](struct.pack(f"<{len(tiles)}I", *tiles))).decode()


def wxx(columns, orientation="COLUMNS", extra=""):
    rows = "".join(
        "<tilerow>\n" + "".join(f"{n}\t1\t0\t0\t0\tZ\n" for n in column) + "</tilerow>\n"
        for column in columns
    )
    text = f"""<?xml version='1.1' encoding='utf-16'?>
<map type="WORLD" hexOrientation="{orientation}">
<terrainmap>Classic/Farmland\t0\tBlank\t1\tWater Sea Deep\t2\tHills Forest Mixed\t3</terrainmap>
<tiles viewLevel="WORLD">
{rows}</tiles>{extra}</map>"""
    return gzip.compress(text.encode("utf-16"))


def test_text_mapper():
    command = read("""
# A valley
include https://example.invalid/tiles.txt
0101 light-green forest "Stary Bór"
0102 hill tower
0103 swamp
0103 house "Reed Hut"
0201 mountain cave
010101 tunnels
0101-0104 road "Old Road"
0101-0201 river
river path attributes stroke="blue"
""")
    assert land(command) == {
        "0101": "forest-",
        "0102": "hills-",
        "0103": "marsh-",
        "0201": "mountains",
    }
    assert [hex.place for hex in command.hexes] == ["Stary Bór", "", "Reed Hut", ""]
    assert remarks(command) == {
        "ignored-levels": ("1",),
        "not-included": ("https://example.invalid/tiles.txt",),
        "ways-joined": ("10",),
        "read-as": ("mountain cave = mountains",),
        "ignored-words": ("house", "light-green", "river", "tower"),
        "repeated": ("0103",),
        "ways-off-map": ("10",),
    }


def test_negative_positions_are_shifted_without_changing_the_stagger():
    command = read("-0101 forest\n00-03 sea\n0001 hills")
    assert land(command) == {"0105": "forest", "0201": "sea", "0205": "hills"}
    assert remarks(command)["shifted"] == ("2", "4")


TILES = [1, 0x8000_0002, 0, 0xF000_0004]
EXPECTED = {"0101": "plains", "0201": "forest", "0202": "sea"}


@pytest.mark.parametrize(
    "data",
    [
        f'<data encoding="csv">\n{",".join(map(str, TILES))}\n</data>',
        "<data>" + "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in TILES) + "</data>",
        f'<data encoding="base64"><chunk x="0" y="0" width="2" height="2">{packed(TILES, "")}'
        "</chunk></data>",
        *(f'<data encoding="base64" compression="{m}">{packed(TILES, m)}</data>' for m in PACKERS),
    ],
    ids=["csv", "xml", "chunks", *PACKERS],
)
def test_tmx_in_every_encoding(data):
    assert land(read(tmx(data), legend=LEGEND)) == EXPECTED


def test_tiled_json_with_layers_and_named_tiles():
    size = {"type": "tilelayer", "width": 2, "height": 2}
    above = size | {
        "encoding": "base64",
        "compression": "zlib",
        "data": packed([5, 9, 0, 0], "zlib"),
    }
    hidden = {
        "type": "group",
        "visible": False,
        "layers": [size | {"name": "Old", "data": [3] * 4}],
    }
    tiled = {
        "orientation": "hexagonal",
        "layers": [size | {"data": TILES}, above, hidden],
        "tilesets": [{"firstgid": 7, "tiles": [{"id": 2, "type": "Wzgórza"}]}],
    }
    command = read(json.dumps(tiled), legend=LEGEND)
    assert land(command) == {"0101": "plains-", "0201": "hills", "0202": "sea"}
    assert remarks(command)["ignored-layers"] == ("Old",)


def test_one_map_in_four_layouts_gives_the_same_costs(new_game):
    lines = [[1, 2, 3, 1], [3, 3, 1, 4], [1, 1, 2, 4], [2, 1, 3, 1]]
    costs = []
    for axis, index in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")]:
        # An empty first line turns one stagger into the other.
        skip = int(index == "even")
        grid = [[0] * 4] * skip + lines
        rows = list(zip(*grid, strict=True)) if axis == "x" else grid
        data = f'<data encoding="csv">{",".join(str(n) for row in rows for n in row)}</data>'
        game = new_game()
        put(game, "map.tmx", tmx(data, len(rows[0]), len(rows), axis, index))
        put(game, "legend.txt", LEGEND)
        assert game.run("map import map.tmx --legend legend.txt")["hexes"] == 16
        order = 1 if axis == "x" else -1
        labels = [
            "{}-{}".format(*(a + 1 + skip, b + 1)[::order]) for a in range(4) for b in range(4)
        ]
        costs.append([game.run(f"map route {a} {b}")["cost"] for a in labels[::5] for b in labels])
    assert costs[0] == costs[1] == costs[2] == costs[3]
    # With staggeraxis x and staggerindex odd, Tiled draws its second column lower.
    assert costs[0][:6] == [0, 2, 5, 6, 3, 5]


@pytest.mark.parametrize("orientation", ["COLUMNS", "ROWS"])
def test_a_later_map_is_relabelled_and_keeps_its_shape(game, orientation):
    put(game, "map.wxx", wxx([[0, 2], [3, 1]], orientation))
    game.run("map set 5050 --terrain plains")
    result = game.run("map import map.wxx")
    assert "shifted" in [remark["kind"] for remark in result["remarks"]]
    places = {
        hex["terrain"]: centre(divmod(int(hex["hex"]), 100), "even-columns")
        for hex in game.run("map show 0000..0909")["hexes"]
    }
    assert [round(math.dist(places[a], places[b]) ** 2) for a in places for b in places].count(
        3
    ) == 6


def test_worldographer():
    features = "".join(
        f'<feature isGMOnly="{secret}"><location viewLevel="WORLD" x="{x}" y="{y}"/>'
        f"<label><location/>{name}</label></feature>"
        for name, x, y, secret in [("Łęg", 375, 300, "false"), ("Lair", 150, 150, "true")]
    )
    command = read(wxx([[0, 2], [3, 1]], extra=f"<features>{features}</features>"))
    assert land(command) == {"0000": "plains", "0001": "deep", "0100": "forest"}
    assert (command.layout, [hex.place for hex in command.hexes]) == (
        "odd-columns",
        ["", "", "Łęg"],
    )


def test_a_first_map_brings_its_layout_and_undo_takes_it_back(game):
    before = game.digest()
    put(game, "map.wxx", wxx([[0, 2], [3, 1]]))
    assert "odd-columns" in game.say("map import map.wxx")
    assert game.run("map route 0100 0001")["path"] == ["0100", "0001"]
    game.run("undo")
    assert game.digest() == before


ROWS = [
    ["Mapa księstwa"],
    ["x", "y", "", "Heks", "Teren", "Droga", "Uwagi"],
    [1, 1, "", 101, "Puszcza", "tak", "wilki"],
    [1, 1, "", 101, "Puszcza"],
    [1, 2, "", 102, "Niziny, Królewski Trakt", "nie"],
    [2, 1, "", "", "Pola/Góry"],
    [2, 2, "", 202, ""],
]


def workbook(rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    ["\r\n".join(";".join(map(str, row)) for row in ROWS).encode("cp1250"), workbook(ROWS)],
    ids=["csv", "xlsx"],
)
def test_a_polish_spreadsheet(content):
    command = read(content)
    assert land(command) == {"0101": "forest-", "0102": "plains=", "0201": "mountains"}
    assert remarks(command) == {
        "above-header": ("1",),
        "ignored-columns": ("Uwagi",),
        "read-as": ("Niziny, Królewski Trakt = plains + highway", "Pola/Góry = mountains"),
        "repeated": ("0101",),
        "no-terrain": ("0202",),
    }


def test_a_list_without_a_header():
    assert land(read("0101,las\n102,deep forest\n")) == {"0101": "forest", "0102": "forest"}


def test_unknown_terrain_comes_as_a_legend_to_fill_in(game):
    put(game, "map.csv", "hex,terrain\n0101,Glass\n0102,glass\n0103,Void #2/las\n0104,Ether")
    message = game.refused("map import map.csv", FileProblem)
    template = [line for line in message.splitlines() if " =  " in line]
    assert template[1:] == ["Glass =   # 2 hexes, from line 2", '"Void #2" =   # 1 hex, line 4']
    answers = ["ignore", "desert + road", "góry"]
    filled = [line.replace("=", f"= {a}") for line, a in zip(template, answers, strict=True)]
    put(game, "legend.txt", "\n".join(filled))
    result = game.run("map import map.csv --legend legend.txt")
    assert result["terrain"] == {"desert": 2, "mountains": 1}


@pytest.mark.parametrize(
    "legend",
    [
        '[legend]\n"Glass Sea" = "rocky-desert"  # hot',
        "word,terrain\nglass sea,rocky desert",
        "słowo;teren\nGlass Sea;skalista pustynia;",
        "Glass Sea: rocky-desert",
        "My legend,,\nterrain,word,note\nrocky desert,Glass Sea,checked",
    ],
)
def test_a_legend_in_any_form_outranks_the_common_words(legend):
    assert land(read("hex,terrain\n0101,Glass Sea", legend=legend)) == {"0101": "rocky-desert"}


@pytest.mark.parametrize(
    ("content", "legend", "expected"),
    [
        (
            "hex,terrain\n0101,las\n0101,sea",
            "",
            "line 3: Hex 0101 is sea here, but forest on line 2",
        ),
        ("hex,terrain\n0101,las\nA7,sea", "", "map, line 3: “A7” is not a hex label"),
        ("0101,las\nA7,sea", "", "map, line 2: “A7”"),
        ("0101 forest\n01x2 sea", "", "map, line 2: “01x2”"),
        ("hex,terrain\n", "", "no hex with a terrain"),
        ("", "", "is empty"),
        ("name,army", "", "no header row"),
        ("x,y,terrain\n1,5000,las", "", "too large"),
        ("0101 forest", "a = forrest", "legend, line 1: There is no terrain “forrest”"),
        ("0101 forest", "a = sea\nA = las", "legend, line 2"),
        (tmx('<data encoding="csv">1,1,1</data>'), LEGEND, "line 4: Layer “Ground”"),
        (tmx('<data encoding="base64" compression="zlib">AAAA</data>'), LEGEND, "zlib"),
        (tmx('<data encoding="csv">1</data>', 90000, 90000), LEGEND, "too large"),
        (tmx("<data/>").replace("hexagonal", "isometric"), "", "not a hex map"),
        (tmx("<data>"), "", "line 5: The XML is damaged"),
        ('<!DOCTYPE map [<!ENTITY a "b">]>\n<map>&a;</map>', "", "entities"),
        ('{"layers":\n[', "", "line 2: The JSON is damaged"),
        ('{"name": "other"}', "", "not a Tiled map"),
        (wxx([[0, 9]]), "", "line 7: The file's list of terrain has no number 9"),
        (wxx([[0]])[:-30], "", "gzip"),
    ],
    ids=lambda value: repr(value)[:20] if isinstance(value, str) else "wxx",
)
def test_a_bad_file_is_named_with_its_line_and_cause(content, legend, expected):
    assert expected in problem(content, legend=legend)


@pytest.mark.parametrize("method", ["zlib", "gzip", "zstd"])
def test_a_layer_is_not_unpacked_past_its_size(method):
    data = f'<data encoding="base64" compression="{method}">{packed([1] * 9999, method)}</data>'
    assert "do not fill 2 × 2" in problem(tmx(data), legend=LEGEND)


def test_a_file_is_not_unpacked_past_the_limit():
    assert "unpacks to more than 64 MB" in problem(gzip.compress(b" " * 2**20) * 65)


def test_an_exported_map_imports_as_the_same(new_game):
    first, second = new_game(), new_game()
    first.play("""
        rules set realm.hex-layout odd-rows
        map set 0001 99-100 --terrain rocky-desert --highway --name "=Żar, i pył"
        map set 100-01 --terrain deep
        map set 0102 --terrain plains --road --waterfront
    """)
    first.run("map export map.csv")
    assert "'=Żar" in (first.folder / "map.csv").read_text("utf-8-sig")
    second.run("map import map.csv")
    assert first.digest() == second.digest()
