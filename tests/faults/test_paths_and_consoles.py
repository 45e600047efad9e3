import os

import pytest

from kronika import FileProblem
from tests.faults.processes import head, posix_only
from tests.game import Game, kronika

AWKWARD = "Żółć #1 it's [100%]" + " what?" * (os.name == "posix")
SETUP = """
map set 0101..0202 --terrain plains
kingdom add Ur --income 1
army add Axes --kingdom Ur --cr 3 --soldiers 100 --hex 0101
character add Orc --combat 1 --stamina 1
roll 2d6
turn end
"""
# Each line's output is a later line's input. @ stands for the awkward name.
LINES = """
army export "@.xlsx"
character export "@.toml"
map export "@.csv"
map draw --output "@.png"
orders template Ur --output "@.txt"
orders submit "@.txt"
receipt --output "@.json"
verify --receipt "@.json"
report --all --output "@ reports"
digest --output "@.md"
sql rolls --output "@.parquet"
roll d6
sql rolls --output "@.duckdb"
backup
backup "@ copy.kronika"
fork "@ fork.kronika"
diff --against "@ fork.kronika"
export "@.jsonl"
import "@.jsonl" "@ imported.kronika"
new "@ new.kronika"
undo 3 --cascade
army import "@.xlsx"
undo 4
character import "@.toml"
map import "@.csv"
"""


def test_awkward_paths_through_every_command_that_takes_one(tmp_path):
    (folder := tmp_path / AWKWARD).mkdir()
    game = Game(folder / f"{AWKWARD}.kronika")
    with game.campaign:
        game.play(SETUP)
        for line in LINES.replace("@", AWKWARD).strip().splitlines():
            assert game.reply(line).status == 0, line
    assert all(path.name.startswith((AWKWARD, "backups")) for path in folder.iterdir())
    assert list(tmp_path.iterdir()) == [folder]


def test_a_campaign_with_an_awkward_name_keeps_its_cache(tmp_path):
    game = Game(tmp_path / f"{AWKWARD}.kronika")
    with game.campaign:
        for count in (1, 2):
            game.run("roll d6")
            assert len(game.run("sql rolls")["rows"]) == count
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".cache", ".kronika"]


@posix_only
@pytest.mark.parametrize("line", ["backup @", "digest --output @", "orders check @/*", "new @"])
def test_a_name_too_long_for_the_disk(game, line):
    assert "nazwa jest za długa" in game.refused(line.replace("@", "x" * 300), FileProblem, "pl")


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("ascii", ["Zmudz", '"zle"', "----"]),
        ("cp852", ["Żmudź", '"źle"', "────"]),
        ("cp1250", ["Żmudź", "„źle”", "----"]),
    ],
)
def test_a_console_that_is_not_utf8(folder, encoding, expected):
    script = "kingdom add Żmudź --treasury 5 --income 1\nkingdom bp Żmudź 2 dar\nlog\nkingdom list"
    (folder / "a.play").write_text(f"{script}\nźle", encoding="utf-8")
    console = {"PYTHONUTF8": "0", "PYTHONIOENCODING": encoding, "KRONIKA_LANG": "pl"}
    done = kronika("play", "a.play", "--keep-going", cwd=folder, env=console, encoding=encoding)
    assert [text for text in expected if text not in done.stdout] == []
    assert "?" not in done.stdout


def test_json_is_utf8_on_any_console(folder):
    done = kronika(
        "kingdom", "add", "Żmudź", "--json", cwd=folder, env={"PYTHONIOENCODING": "ascii"}
    )
    assert "Żmudź" in done.stdout


@posix_only
def test_an_argument_in_another_encoding_is_refused(folder):
    done = kronika("roll", "d6", "--why", os.fsdecode(b"\xbfubr"), "--json", cwd=folder)
    assert (done.returncode, done.stderr, head(folder)) == (2, "", 0)
    assert "not text" in done.stdout
