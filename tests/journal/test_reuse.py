"""A replay reuses what has not changed, and comes to the same state as a fresh one."""

import random

import pytest

from kronika import Campaign, Refusal
from kronika.commands import AddKingdom, EndTurn, PaintHexes
from kronika.journal.references import find_moment
from kronika.journal.replay import Replay


def states(replay):
    return {s: replay.load(s) for kind in ("hex", "kingdom") for s in replay.streams(kind)}


@pytest.mark.parametrize("seed", range(3))
def test_a_reader_follows_another_writer_now_and_in_the_past(tmp_path, seed):
    dice, path = random.Random(seed), tmp_path / "x.kronika"

    def stroke():
        return PaintHexes((f"010{dice.randint(1, 4)}",), dice.choice(["sea", "hills", "marsh"]))

    with Campaign.create(path) as writer, Campaign.open(path) as reader:
        writer.do(AddKingdom("Aldor", income=3))
        moves = [
            *[lambda: writer.do(stroke())] * 3,
            lambda: writer.do(EndTurn()),
            lambda: writer.undo(dice.randint(2, writer.log.head() + 1)),
            writer.redo,
            lambda: writer.amend(
                dice.randint(2, writer.log.head() + 1), stroke(), insert="after", apply=True
            ),
        ]
        for _step in range(40):
            try:
                dice.choice(moves)()
            except Refusal:
                continue
            for campaign in (reader, writer):
                for at in (None, "turn:0", dice.randint(1, campaign.log.head())):
                    fresh = Replay(campaign.log, find_moment(campaign.log, at))
                    assert states(campaign.replay(at)) == states(fresh)
        assert writer.log.head() > 20


def test_the_opening_position_is_before_the_first_turn_that_ended(game):
    game.play("turn set 37\nkingdom add Aldor --treasury 5 --income 3\nturn end\nturn end")
    assert game.run("kingdom show Aldor --at turn:0")["treasury"] == 5
    assert game.run("kingdom show Aldor --at turn:37")["treasury"] == 8
    assert game.run("kingdom show Aldor --at turn:0 --as Aldor")["treasury"] == 5
    assert game.run('sql "select sum(amount) from ledger" --at turn:0')["rows"] == [[5]]
