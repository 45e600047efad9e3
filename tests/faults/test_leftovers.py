"""What a killed program leaves behind goes with the next one's first write."""

import os
import time

import duckdb
import pytest

from kronika.formats.output import is_device_name
from tests.faults.processes import names, posix_only, start
from tests.game import kronika


def test_the_demo_leaves_only_its_campaign(tmp_path):
    assert kronika("demo", cwd=tmp_path).returncode == 0
    assert names(tmp_path) == ["demo.kronika"]


@posix_only
def test_a_killed_cache_build_is_swept_up(tmp_path):
    (home := tmp_path / "home").mkdir()
    (temporary := tmp_path / "tmp").mkdir()
    env = {"TMPDIR": str(temporary)}
    assert kronika("demo", "gra", "--sample", "border-war", cwd=home).returncode == 0
    with start("sql", "rolls", cwd=home, env=os.environ | env) as building:
        while building.poll() is None and not (names(temporary) and len(names(home)) > 1):
            time.sleep(0.002)
        building.kill()
    assert any(".part" in name for name in names(home))
    assert names(temporary)
    assert kronika("sql", "rolls", cwd=home, env=env).returncode == 0
    assert (names(home), names(temporary)) == (["gra.kronika", "gra.kronika.cache"], [])


def test_another_machines_draft_is_left_for_a_day(game):
    fresh, stale = (game.folder / f".kronika-00000000-1-{n * 12}.part" for n in "ab")
    fresh.touch()
    stale.touch()
    os.utime(stale, (0, 0))
    game.say("sql rolls --output rolls.csv")
    assert (fresh.exists(), stale.exists()) == (True, False)


def test_a_commit_outlasts_a_power_cut(game):
    settings = game.campaign.log.store._sql
    assert (settings("PRAGMA synchronous"), settings("PRAGMA fullfsync")) == ([(3,)], [(1,)])


def test_names_that_windows_keeps_for_devices():
    assert all(map(is_device_name, ["CON", "nul.txt", "Com1.tar.gz", "aux .csv"]))
    assert not any(map(is_device_name, ["console.txt", "com10", "my.con"]))


@pytest.mark.parametrize(
    "query",
    ["length(repeat('x', 1000000000)) from range(3)", "length(printf('%2000000000d', 1))"],
)
def test_one_huge_value_meets_the_limits_of_a_query(game, query):
    refusal = game.refused(f'sql "select {query}" --timeout 1')
    assert "was stopped" in refusal or "memory" in refusal
    assert game.run("sql \"select repeat('ab', 2)\"")["rows"] == [["abab"]]


def test_an_exported_database_is_of_an_older_storage_version(game):
    game.say("sql --output all.duckdb")
    with duckdb.connect(game.folder / "all.duckdb", read_only=True) as db:
        [(tags,)] = db.sql("select tags from duckdb_databases() where path is not null").fetchall()
    assert tags["storage_version"].startswith("v1.2.0")
