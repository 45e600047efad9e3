"""Full disks, read-only places and outputs that go nowhere."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from kronika import FileProblem
from tests.faults.processes import disk_of, head, names, obey_permissions, posix_only
from tests.game import Game, kronika

pytestmark = posix_only
COUNT = "select count(*) from rolls"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("played") / "gra.kronika")
    game.play("map set 0101 --terrain plains\nkingdom add Ur --income 1\nturn end")
    game.play("roll 1000d6\n" * 5)
    game.session.close()
    return game.campaign.path


@pytest.fixture
def folder(played, tmp_path):
    shutil.copy(played, tmp_path)
    yield tmp_path
    tmp_path.chmod(0o700)


def test_a_script_that_fills_the_disk_keeps_nothing(folder):
    limit = disk_of((folder / "gra.kronika").stat().st_size + 20_000)
    done = kronika("play", "--keep-going", cwd=folder, input="roll 1000d6\n" * 20, preexec_fn=limit)
    assert (done.returncode, done.stdout) == (2, "")
    assert "full or failing" in done.stderr
    assert head(folder) == 8


@pytest.mark.parametrize(
    "line",
    [
        "new copy.kronika",
        "backup copy.kronika",
        "fork copy.kronika",
        "export copy.jsonl",
        "map draw --output copy.svg",
    ],
)
def test_a_file_that_does_not_fit_is_named_and_not_left_behind(folder, line):
    done = kronika(*line.split(), cwd=folder, preexec_fn=disk_of(300))
    assert (done.returncode, names(folder)) == (2, ["gra.kronika"])
    assert "full" in done.stderr
    assert line.split()[-1] in done.stderr
    assert "was saved" not in done.stderr


def test_a_query_with_no_room_for_its_tables(folder):
    done = kronika("sql", COUNT, cwd=folder, preexec_fn=disk_of(20_000))
    assert (done.returncode, names(folder)) == (2, ["gra.kronika"])
    assert "no room" in done.stderr


def test_a_file_that_fails_after_the_save_says_that_it_was_saved(game, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    game.play("kingdom add Ur --income 1\nturn end")
    (game.folder / "a.play").write_text("roll d6\nreport --output report.txt")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(
        FileProblem, match=r"report\.txt .* disk is full\. The command itself was sav"
    ):
        game.run("play a.play")
    assert game.campaign.log.operation(3).moves[0].line == "roll d6"
    assert not (game.folder / "report.txt").exists()


@pytest.mark.parametrize(("line", "saved"), [("roll d6 --json", True), ("log", False)])
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_an_answer_that_cannot_be_printed(folder, line, saved):
    with Path("/dev/full").open("w") as full:
        streams = {"capture_output": False, "stdout": full, "stderr": subprocess.PIPE}
        done = kronika(*line.split(), cwd=folder, **streams)
    assert done.stderr.startswith("The answer cannot be printed: the disk is full.")
    assert (done.returncode, "was saved" in done.stderr, head(folder)) == (2, saved, 8 + saved)


def test_a_closed_pipe(folder):
    reading, writing = os.pipe()
    os.close(reading)
    done = kronika(
        "roll", "1d6", cwd=folder, capture_output=False, stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.stderr, head(folder)) == ("", 9)


def test_an_output_never_replaces_what_is_not_a_file(game):
    os.mkfifo(game.folder / "pipe")
    assert "left untouched" in game.refused("digest --output pipe")


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_campaign_is_read_and_not_written(folder, file_mode, folder_mode):
    def run(line):
        return kronika(*line, cwd=folder, preexec_fn=obey_permissions)

    (folder / "gra.kronika").chmod(file_mode)
    folder.chmod(folder_mode)
    try:
        refused = run(["roll", "d6"])
    except subprocess.SubprocessError:
        pytest.skip("root cannot give up its privilege here")
    assert (refused.returncode, "is read-only" in refused.stderr) == (2, True)
    assert json.loads(run(["sql", COUNT, "--json"]).stdout)["rows"] == [[5000]]
    for line in (["report"], ["report", "--as", "Ur"]):
        done = run(line)
        assert (done.returncode, done.stderr[:300], "Ur" in done.stdout) == (0, "", True)
    assert head(folder) == 8
