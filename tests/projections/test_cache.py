import shutil
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import msgspec
import pytest

from kronika import Campaign
from kronika.core.calendar import TurnEnded
from kronika.journal import codec
from kronika.journal.records import Entry
from kronika.rulesets.common.dice import RollDice
from kronika_projections import History, query
from kronika_projections.warehouse import cache, loader
from kronika_projections.warehouse.cache import cache_path

FACES = "select face from rolls order by seq, die"


def faces(campaign, **options):
    return [face for (face,) in query(campaign, FACES, **options).rows]


def loaded(campaign):
    """How many operations a query has to load."""
    totals = [0]
    with History(campaign, progress=lambda _done, total: totals.append(total)) as history:
        history.rows(FACES)
    return totals[-1]


@contextmanager
def held_by_another_process(path, read_only):
    code = f"import duckdb; db = duckdb.connect({str(path)!r}, {read_only}); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-u", "-c", code], **pipes) as holder:
        assert holder.stdout.readline()
        try:
            yield
        finally:
            holder.communicate(b"\n")


@pytest.fixture
def cached(game):
    game.play("roll d6 1\nroll d6 2 --label second")
    assert not cache_path(game.campaign.path).exists(), "playing must not touch the cache"
    assert faces(game.campaign) == [1, 2]
    return game


def test_catching_up_loads_only_what_was_added_and_follows_undo_and_redo(cached):
    campaign = cached.campaign
    assert loaded(campaign) == 0
    cached.play("roll d6 3\nundo second --why slip")
    assert loaded(campaign) == 2
    assert cached.run('sql "select seq, face from rolls order by 1"')["rows"] == [[1, 1], [2, 3]]
    audit = query(campaign, "select face, operation, voided_by, why from voided_rolls")
    assert audit.rows == ((2, 2, 4, "slip"),)
    assert faces(campaign, at=3) == [1, 3]
    assert faces(campaign, at=3, as_recorded=True) == [1, 2, 3]
    cached.run("redo")
    assert loaded(campaign) == 1
    assert faces(campaign) == [1, 2, 3]
    assert faces(campaign, at="second") == [1, 2]
    undone = query(campaign, "select operation, undone_by from operations where undone_by > 0")
    assert undone.rows == ((4, 5),)


def test_a_script_sees_its_unsaved_play_and_the_file_never_does(cached):
    before = cache_path(cached.campaign.path).read_bytes()
    for face in (5, 6):
        with cached.campaign.rehearsal():
            cached.run(f"roll d6 {face}")
            assert faces(cached.campaign) == [1, 2, face]
    assert cache_path(cached.campaign.path).read_bytes() == before
    assert faces(cached.campaign) == [1, 2]


def test_a_cache_of_another_history_is_rebuilt(cached, tmp_path):
    backup = shutil.copy(cached.campaign.path, tmp_path / "zażółć #1? it's [a].kronika")
    cached.run("roll d6 3")
    assert faces(cached.campaign) == [1, 2, 3]
    with Campaign.open(backup) as other:
        shutil.copy(cache_path(cached.campaign.path), cache_path(other.path))
        other.do(RollDice("d6", (6,)))
        assert faces(other) == [1, 2, 6]
        assert loaded(other) == 0


def from_other_code(path):
    with duckdb.connect(str(path)) as db:
        db.execute(
            "update stored.head set fingerprint = 'older';"
            "update stored.dice_as_written set face = 9"
        )


def spoil_all_but_the_head(path):
    with duckdb.connect(str(path), read_only=True) as db:
        blocks = (
            "select block_id from pragma_storage_info('stored.dice_as_written') where block_id >= 0"
        )
        [(block,), *_] = db.execute(blocks).fetchall()
    with path.open("r+b") as file:
        file.seek(3 * 4096 + block * 16384 + 100)
        file.write(b"spoilt")


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:20_000]),
        lambda path: shutil.copy(path.with_suffix(""), path),
        spoil_all_but_the_head,
        from_other_code,
    ],
    ids=["deleted", "empty", "cut short", "foreign", "bad block", "other version"],
)
def test_a_harmed_cache_rebuilds_itself(cached, harm):
    harm(cache_path(cached.campaign.path))
    assert faces(cached.campaign) == [1, 2]
    assert loaded(cached.campaign) == 0


@pytest.mark.parametrize("read_only", [True, False])
def test_a_locked_cache_is_done_without(cached, read_only):
    cached.run("roll d6 3")
    with held_by_another_process(cache_path(cached.campaign.path), read_only):
        assert faces(cached.campaign) == [1, 2, 3]
    assert loaded(cached.campaign) == 1


def test_an_open_history_neither_blocks_nor_misleads_the_next(cached):
    with History(cached.campaign) as first:
        assert first.rows(FACES) == [(1,), (2,)]
        cached.run("roll d6 3")
        assert faces(cached.campaign) == [1, 2, 3]
        assert first.rows(FACES) == [(1,), (2,)]


def test_a_script_loads_each_line_once_while_earlier_histories_stay_open(cached):
    with cached.campaign.batch():
        cached.run("roll d6 3")
        with History(cached.campaign) as first:
            assert first.rows("select count(*) from operations where operation > 0") == [(3,)]
            cached.run("roll d6 4")
            assert loaded(cached.campaign) == 1
            assert loaded(cached.campaign) == 0
            assert faces(cached.campaign) == [1, 2, 3, 4]
            assert first.rows(FACES) == [(1,), (2,), (3,)]


def test_a_place_that_cannot_be_written_is_done_without(game):
    cache_path(game.campaign.path).mkdir()  # unlike permissions, this stops root too
    game.run("roll d6 4")
    assert faces(game.campaign) == [4]
    assert sorted(path.suffix for path in game.folder.iterdir()) == [".cache", ".kronika"]


def test_small_batches_give_the_same_rows(game, monkeypatch):
    monkeypatch.setattr(loader, "BATCH_BYTES", 1000)
    game.play("roll d6+d8 1 2\nroll d6 3\nroll d6 4\nundo 2\nroll d6 5\nundo\nredo")
    assert faces(game.campaign) == [1, 2, 4, 5]


def test_a_retired_topic_is_upcast(game, monkeypatch):
    monkeypatch.setitem(
        codec.UPCASTERS, "turn.closed.1", (TurnEnded.topic, lambda old: {"turn": old["number"]})
    )
    retired = msgspec.defstruct("Closed", ["number"], namespace={"topic": "turn.closed.1"})
    game.run("turn end")
    [(seal, _rows)] = game.campaign.log.sealed(1, 1)
    row = codec.to_row(Entry("turn/now", 1, 1, (1, 0), 0, retired(7)))
    [batch] = loader.batches([(seal, [row])], 1)
    assert batch.lines["turn.ended"] == [b'{"_move":1,"_place":1,"_topic":"turn.ended","turn":7}']


def test_a_private_copy_goes_with_its_campaign(tmp_path):
    with Campaign.create(tmp_path / "a.kronika") as campaign, campaign.batch():
        assert faces(campaign) == []
        folder = cache._private_copies[campaign.log].parent
        assert any(folder.iterdir())
    del campaign
    assert not folder.exists()
