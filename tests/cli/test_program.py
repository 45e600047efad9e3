"""The program in its own process."""

import json

import pytest

from kronika import Campaign
from kronika_cli.main import main
from tests.game import kronika


@pytest.fixture
def folder(tmp_path):
    Campaign.create(tmp_path / "gra.kronika", seed="cli").close()
    return tmp_path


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


def test_playing_loads_no_heavy_library(folder):
    done = kronika("roll", "1d6", cwd=folder, env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "msgspec" in loaded
    assert not loaded & {
        "chardet",
        "duckdb",
        "rich",
        "prompt_toolkit",
        "openpyxl",
        "kronika.rulesets.realm.kingdoms",
    }


def test_an_unexpected_error_is_shown_at_once_with_a_way_out(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    monkeypatch.delenv("KRONIKA_TRACEBACK", raising=False)
    monkeypatch.setattr("kronika.rulesets.common.dice.RollDice.decide", lambda *_: 1 / 0)
    monkeypatch.setattr("kronika.journal.verification.checked_operations", pytest.fail)
    assert main(["roll", "1d6", "--lang", "en"]) == 2
    assert "unexpected error (ZeroDivisionError" in capsys.readouterr().err
