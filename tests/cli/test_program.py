"""The program in its own process."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kronika import Campaign
from tests.game import kronika

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture
def folder(tmp_path):
    Campaign.create(tmp_path / "gra.kronika", seed="cli").close()
    return tmp_path


def head(folder):
    with Campaign.open(folder / "gra.kronika") as campaign:
        assert campaign.verify().problem is None
        return campaign.log.head()


def test_exit_statuses_and_streams(folder):
    done, refused, wrong = (
        kronika(*words, cwd=folder) for words in (["roll", "2k6"], ["redo"], ["rol"])
    )
    assert (done.returncode, refused.returncode, wrong.returncode) == (0, 1, 2)
    assert (done.stderr, refused.stdout, wrong.stdout) == ("", "", "")
    assert "Did you mean roll?" in wrong.stderr


def test_shared_options_go_before_or_after(folder):
    before = kronika("-c", "gra.kronika", "--json", "roll", "2d6", "1", "2", cwd=folder)
    after = kronika("redo", "--json", "--lang", "pl", "-c", "gra", cwd=folder)
    assert json.loads(before.stdout)["total"] == 3
    assert json.loads(after.stdout)["error"].startswith("Nie ma czego")


def test_finding_the_campaign(folder):
    Campaign.create(folder / "other.kronika").close()
    assert "several campaigns" in kronika("state", cwd=folder).stderr
    assert "other" in kronika("state", cwd=folder, env={"KRONIKA_CAMPAIGN": "other.kronika"}).stdout
    assert kronika("state", "-c", "typo.kronika", cwd=folder).returncode == 2
    assert sorted(path.name for path in folder.iterdir()) == ["gra.kronika", "other.kronika"]


def test_new_with_bad_house_rules_creates_nothing(tmp_path):
    (tmp_path / "house.toml").write_text("[realm.terrain]\nforest.cots = 3")
    refused = kronika("new", "a", "--rules", "house.toml", cwd=tmp_path)
    assert "cots" in refused.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["house.toml"]


def test_a_console_that_is_not_utf8(folder):
    legacy = {"PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii", "KRONIKA_LANG": "", "LC_ALL": "pl_PL"}
    assert "Za?o?ono" in kronika("new", "b", cwd=folder, env=legacy).stdout
    added = kronika(
        "kingdom", "add", "Żmudź", "--json", "-c", "b", cwd=folder, env=legacy | {"PYTHONUTF8": "1"}
    )
    assert "Żmudź" in added.stdout


def test_playing_loads_no_heavy_library(folder):
    done = kronika("roll", "1d6", cwd=folder, env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "msgspec" in loaded
    assert not loaded & {"duckdb", "rich", "prompt_toolkit", "openpyxl", "kronika.realm"}


def test_four_writers_keep_one_chain(folder):
    program = (
        "import kronika, kronika.table.rolls as r\n"
        "with kronika.Campaign.open('gra.kronika') as c:\n"
        "    for _ in range(25): print(c.do(r.RollDice('1d6')).operation)"
    )

    def write(_):
        return subprocess.check_output([sys.executable, "-c", program], cwd=folder).split()

    with ThreadPoolExecutor(4) as pool:
        numbers = [int(number) for numbers in pool.map(write, range(4)) for number in numbers]
    assert sorted(numbers) == list(range(1, 101))
    assert head(folder) == 100


@posix_only
@pytest.mark.parametrize("acknowledged", [1, 7, 30])
def test_a_killed_writer_loses_nothing_that_it_acknowledged(folder, acknowledged):
    program = (
        "import kronika, kronika.table.rolls as r\n"
        "c = kronika.Campaign.open('gra.kronika')\n"
        "for _ in range(100_000): print(c.do(r.RollDice('500d6')).operation, flush=True)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=folder, stdout=subprocess.PIPE
    ) as writer:
        seen = [writer.stdout.readline() for _ in range(acknowledged)]
        writer.send_signal(signal.SIGKILL)
        last = int((b"".join(seen) + writer.stdout.read()).split()[-1])
    assert head(folder) in (last, last + 1)


@posix_only
def test_a_full_disk(folder):
    import resource

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    script = "roll 1000d6\n" * 40
    done = kronika("play", "--keep-going", cwd=folder, input=script, preexec_fn=limit)
    assert (done.returncode, done.stdout) == (2, "")
    assert "full or failing" in done.stderr
    assert head(folder) == 0


@posix_only
def test_a_closed_pipe(folder):
    reading, writing = os.pipe()
    os.close(reading)
    done = kronika(
        "roll", "1d6", cwd=folder, capture_output=False, stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.stderr, head(folder)) == ("", 1)
