"""A game in a package of its own works everywhere once it is installed, with no edit to Kronika."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest

from tests.game import kronika

EXAMPLE = Path(__file__).parent.parent / "examples" / "joust"
SCRIPT = """
kingdom add Aldor --treasury 5
character add Ann --fencing 12 --skill 2 --endurance 12
joust knight ann --lance 3
joust knight Bob --lance 2
joust start Final Ann Bob
joust pass Final 4 2 --label first
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment in which it is found. Only the installed files are left."""
    folder = tmp_path_factory.mktemp("joust")
    source = shutil.copytree(EXAMPLE, folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder / "site", source], check=True)
    shutil.rmtree(source)
    return {"PYTHONPATH": str(folder / "site")}


@pytest.fixture
def say(installed, tmp_path):
    def run(*words, status=0, env=installed, **options):
        done = kronika(*words, cwd=tmp_path, env=env, **options)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    run("new", "lists", "--seed", "lists")
    assert "Pass 1: 1 to 0." in run("play", input=SCRIPT)
    return run


def rides(say, *options):
    query = "select knight, total from joust_passes order by seq"
    return json.loads(say("sql", query, "--json", *options))["rows"]


def test_it_plays_and_narrates(say):
    assert "Ann rides for 9.\nBob rides for 3.\nPass 2: 2 to 0. Ann wins." in say(
        "joust", "pass", "Final", 6, 1
    )
    refusal = json.loads(say("joust", "pass", "Final", "--json", status=1))
    assert (refusal["code"], refusal["field"]) == ("joust-over", "joust")
    assert "Bob rides for 4." in say("why", "round", "Final", 1)
    assert "Jousts between knights." in say("help")
    assert "joust.points" in say("rules", "joust")
    assert "Ann wins." in say("log", "--as", "Aldor")
    assert "nobody intervened" in say("audit")
    assert "Dice thrown  4" in say("chronicle")


def test_it_gives_characters_a_sheet(say):
    assert re.search(r"Fencing 12.*Joust +Lance 3", say("character", "show", "Ann"), re.S)
    assert json.loads(say("character", "show", "Bob", "--json"))["sheets"] == {
        "joust": {"lance": 2}
    }
    assert "Lance 2" in say("character", "list")
    say("character", "set", "Bob", "--player")
    assert "no sheets of other games: Bob, Ann" in say("character", "export", "cast.csv")


def test_undo_and_amend_reach_its_state_and_its_view(say):
    before = json.loads(say("state", "--json"))["digest"]
    say("joust", "pass", "Final", 6, 1)
    assert "depend" in say("undo", "first", status=1)
    say("undo", "--fight", "Final", "--round", 2)
    assert json.loads(say("state", "--json"))["digest"] == before
    assert rides(say) == [["Ann", 7], ["Bob", 4]]
    say("redo")
    preview = say("amend", "first", "--die", "Bob:2=6")
    assert re.search(
        r"- Pass 2: 2 to 0. Ann wins.*\+ Pass 2: 1 to 1.*points +2 0 +1 1", preview, re.S
    )
    say("amend", "first", "--die", "Bob:2=6", "--apply")
    assert (
        rides(say)
        == rides(say, "--as", "Aldor")
        == [["Ann", 7], ["Bob", 8], ["Ann", 9], ["Bob", 3]]
    )
    assert "1:1" in say("joust", "show")
    assert "intact" in say("verify")


def test_a_kept_correction_needs_nothing_of_it(say):
    say("joust", "pass", "Final", 1, 6)
    ridden = rides(say)
    told = say("amend", 3, "--keep", "--apply", "--", "joust", "knight", "Ann", "--lance", 8)
    assert re.search(r"Lance +3 +8", told)
    assert rides(say) == ridden
    assert "Joust Final stays as it was played" in say("amend", 5, "--remove", "--keep", "--apply")
    assert "Ann rides for 9." in say("joust", "pass", "Final", 1, 1)
    assert "intact" in say("verify")


def test_its_board_is_on_the_page_and_its_form_plays(say, installed, tmp_path):
    command = [
        sys.executable,
        "-m",
        "kronika_cli",
        "serve",
        "--port",
        "0",
        "--json",
        "--lang",
        "en",
    ]
    with subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | installed, stdout=subprocess.PIPE
    ) as server:
        try:
            address = json.loads(server.stdout.readline())["address"]

            def page(path, **form):
                with urlopen(address + path, urlencode(form).encode() or None) as answer:
                    return answer.read().decode()

            board = page("fights")
            assert "Final: Ann v Bob, 1:0" in board
            form = board[board.index('id="joust-Final"') :].partition("</form>")[0]
            assert "Pass 2:" in page(
                "fights", **dict(re.findall(r'name="(.*?)" value="(.*?)"', form))
            )
            assert "Pass 2:" in page("history")
            assert '<option value="Bob"' in page("fights?start=joust+start")
            assert "Lance 3" in page("character?name=Ann")
            assert "joust_passes" in page("sql")
        finally:
            server.terminate()


def test_without_it_the_campaign_says_which_game_it_needs(say):
    for words, status in ((["verify"], 1), (["state"], 2), (["sql", "rolls"], 2)):
        told = say(*words, status=status, env={})
        assert "needs the rule set “joust”" in told
        assert "backup" not in told
    assert "5 BP" in say("kingdom", "show", "Aldor", env={})
    assert len(rides(say)) == 2
