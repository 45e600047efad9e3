"""One clean file of each kind that Kronika reads, with the line that reads it."""

import gzip
import json
import re
from pathlib import Path

from kronika.core.words import split_line

_TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map orientation="hexagonal" staggeraxis="x" staggerindex="odd">
<tileset firstgid="1" name="land"><tile id="0" class="plains"/></tileset>
<layer name="Ground" width="2" height="2">
<data encoding="csv">1,2,
2,1</data>
</layer></map>"""
_TILED = {
    "orientation": "hexagonal",
    "staggeraxis": "x",
    "staggerindex": "odd",
    "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "type": "plains"}]}],
    "layers": [{"type": "tilelayer", "name": "a", "width": 2, "height": 2, "data": [1, 2, 2, 1]}],
}
_WORLDOGRAPHER = """<?xml version='1.1' encoding='utf-16'?>
<map type="WORLD" hexOrientation="COLUMNS">
<terrainmap>Classic/Farmland\t0\tWater Sea Deep\t1</terrainmap>
<tiles viewLevel="WORLD"><tilerow>
0\t1\t0\t0\t0\tZ
1\t1\t0\t0\t0\tZ
</tilerow></tiles></map>"""
_ORDERS = """Kingdom: Kingsvale
Turn: 2
claim 7272
build a smithy in Valeton
build farm 7271
Kingsguard: march to 7272
Kingsguard: if hp below 50% then retreat
recruit 100 Kingsmen as Świta in Valeton with armour
send 5 bp to Kingsmark
taxes 2
"""
_ROSTER = """name,kingdom,cr,soldiers,hit-die,resources,hex,hp,morale,commander,tactics,mercenary
Żubry,Kingsvale,4,1000,8,"armour, siege-engines=2",7070,30,-1,2,shield-wall,no
Chłopi,Kingsvale,1/3,500,,,7071,,,,,yes
"""
_CAST = "name,player,fencing,skill,endurance\nŻaneta,yes,15,2,13\nŚwiątek,no,12,1,10\n"
_CAST_TOML = '[[character]]\nname = "Żaneta"\nfencing = 15\nskill = 2\nendurance = 13\n'
_RULES = '[realm.terrain]\nforest.cost = 3\n[realm.terrain."żużel"]\ncost = 2\n'
_WRITTEN = {
    "map.txt": ('0101 forest "Stary Bór"\n0102 hill\n0101-0102 road\n', "map import map.txt"),
    "map.csv": ("hex,terrain,name\n0101,forest,Stary Bór\n0102,hills,\n", "map import map.csv"),
    "map.tmx": (_TMX, "map import map.tmx --legend legend.txt"),
    "map.tmj": (json.dumps(_TILED, indent=1), "map import map.tmj --legend legend.txt"),
    "map.xml": (_WORLDOGRAPHER, "map import map.xml"),
    "legend.txt": ("1 = plains\n2 = góry\n", "map import map.tmx --legend legend.txt"),
    "orders.txt": (_ORDERS, "orders submit orders.txt"),
    "roster.csv": (_ROSTER, "army import roster.csv --dry-run"),
    "cast.csv": (_CAST, "character import cast.csv --dry-run"),
    "cast.toml": (_CAST_TOML, "character import cast.toml --dry-run"),
    "house.toml": (_RULES, "rules load house.toml --dry-run"),
    "evening.play": ('kingdom add "Żyzna Łąka" --treasury 5\nroll 2d6 3 4\n', "play evening.play"),
    "query.sql": (
        "select 'żubr' as a, count(*) from rolls\nwhere face > 2;",
        "sql --file query.sql",
    ),
}
_EXPORTED = {
    "all.xlsx": ("army export all.xlsx", "army import all.xlsx --dry-run"),
    "all.csv": ("character export all.csv", "character import all.csv --dry-run"),
    "all.toml": ("character export all.toml", "character import all.toml --dry-run"),
    "log.jsonl": ("export log.jsonl", "import log.jsonl copy{step}"),
    "receipt.json": ("receipt --output receipt.json", "verify --receipt receipt.json"),
}


def worked_examples():
    """The manual's examples and the rules' cases, each as its lines' words."""
    root = Path(__file__).parents[2]
    pages = [path.read_text("utf-8") for path in sorted(root.glob("docs/**/*.md"))]
    texts = ["".join(re.findall(r"```kronika\n(.*?)```", page, re.DOTALL)) for page in pages]
    for path in sorted(root.glob("tests/cases/*.play")):
        preamble, *cases = re.split(r"(?m)^(?=## )", path.read_text("utf-8"))
        texts += [preamble + case for case in cases]
    scripts = [
        [*filter(None, map(split_line, re.findall(r"(?m)^[a-z].*", text)))] for text in texts
    ]
    return [script for script in scripts if script]


def sample_files(game):
    """(name, bytes, line) for each, written beside a campaign that the players set up."""
    game.play("roll 3d6\nturn end")
    for name, (text, _line) in _WRITTEN.items():
        (game.folder / name).write_bytes(text.encode())
    for making, _line in _EXPORTED.values():
        game.run(making)
    (game.folder / "map.wxx").write_bytes(gzip.compress(_WORLDOGRAPHER.encode("utf-16"), mtime=0))
    lines = {name: line for name, (_, line) in (_WRITTEN | _EXPORTED).items()}
    lines["map.wxx"] = "map import map.wxx"
    return [(name, (game.folder / name).read_bytes(), line) for name, line in lines.items()]
