"""Faces as real dice show them, and numbers at the stated limits."""

import pytest

from kronika.core import BadInput
from kronika.queries import CheckOrders


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("d10 0", 10),
        ("d% 00", 100),
        ("d100+d10 00 0", 110),
        ("4d6kh3 6 5 1 4", 15),
        ("4k6k3+1 6 5 1 4", 16),
        ("2k20kl 17 3", 3),
        ("4d6dl1 6 5 1 4", 15),
        ("3d6dh2-2d4kh1 6 5 3 1 2", 1),
    ],
)
def test_a_roll(game, line, total):
    assert game.run(f"roll {line}")["total"] == total


@pytest.mark.parametrize("line", ["d20 0", "d6 0", "2d6kh3", "2d6dl2", "2d6kh0"])
def test_what_no_dice_can_do(game, line):
    assert line.split()[-1] in game.refused(f"roll {line}")


def test_a_zero_is_ten_in_a_clash_and_in_a_correction(game):
    game.play(
        """
        character add Ann --combat 2 --agility 1 --stamina 3
        character add Orc --combat 2 --agility 1 --stamina 3
        clash start Ann vs Orc
        clash throw Ann: 0 Orc: 4
        roll d10 3 --by Bob --label loose
        amend loose --die Bob:3=0 --why misread --apply
        """
    )
    rows = game.run('sql "select roller, face from rolls order by 1"')["rows"]
    assert [list(row) for row in rows] == [["Ann", 10], ["Bob", 10], ["Orc", 4]]


def test_the_stated_limits_are_the_real_ones(game):
    assert game.run("kingdom add Aldor --treasury 1000000000")["treasury"] == 1_000_000_000
    game.refused("kingdom add Brevia --treasury 1000000001")
    text = "\n".join(["# note"] * 2000)
    assert game.campaign.ask(CheckOrders(f"{text}\n", "Aldor")).ok
    with pytest.raises(BadInput, match="2000"):
        game.campaign.ask(CheckOrders(f"{text}\n# one more", "Aldor"))
