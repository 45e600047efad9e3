import runpy
from pathlib import Path

import pytest

from kronika import BadInput, Refusal


def test_the_page_of_limits_is_up_to_date():
    tool = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "limits_page.py"))
    assert tool["PAGE"].read_text("utf-8") == tool["page"](), "run tools/limits_page.py"


@pytest.mark.parametrize("line", ["roll " + "9" * 300_000, "roll d6" + " 1" * 30_000], ids=len)
def test_an_endless_command(game, line):
    assert "at most" in game.refused(line, BadInput)


def test_ranges_cannot_multiply_without_end(game):
    game.run("character add M --count 50 --combat 1 --stamina 1")
    assert "at most 10000" in game.refused("character export a.csv" + " M1-50" * 5000, Refusal)


@pytest.mark.parametrize(
    ("line", "content", "message"),
    [
        ("rules load a.toml", "a=" + "[" * 10_000, "nested too deep"),
        ("rules load a.toml", "a." * 50_000 + "b=1", "nested too deep"),
        ("map import a.tmj", '{"a":' * 10_000, "nested too deep"),
        ("map import a.txt", "0101 " + "a " * 500_000, "too long"),
        ("verify --receipt a.json", "{" + "„" * 300_000 + "}", "not valid JSON"),
        ("play a.play", "\n" * 600_000, "at most 500000 lines"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_without_end(game, line, content, message):
    (game.folder / line.split()[-1]).write_text(content, encoding="utf-8")
    assert message in game.refused(line)
