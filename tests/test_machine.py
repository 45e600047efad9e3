"""A first evening through the real program. CI also runs it on other Pythons, and on Windows."""

import json
import os
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.game import kronika

STRICT = {"PYTHONWARNINGS": "error::DeprecationWarning", "PYTHONUTF8": "0"}
SCRIPT = """map set 0101..0303 --terrain plains
kingdom add Żmudź --treasury 50 --population 9000 --income 10
kingdom claim Żmudź 0101 0102 --free
kingdom settle Żmudź Łęczyca 0101 --free
orders submit --kingdom Żmudź --text "W Łęczycy budujemy kuźnię."
turn end
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    (place := tmp_path_factory.mktemp("machine") / "Zażółć gęślą jaźń").mkdir()
    (place / "początek.play").write_bytes(SCRIPT.replace("\n", "\r\n").encode("cp1250"))
    run(place, "new", "Żmudź")
    run(place, "play", "początek.play")
    return place


def run(folder, *arguments):
    done = kronika(*arguments, cwd=folder, env=STRICT, errors="replace", timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_demo(tmp_path):
    (place := tmp_path / "Łódź").mkdir()
    assert "Bitwa" in run(place, "demo", "--lang", "pl")
    run(place, "verify")
    assert [path.name for path in place.iterdir()] == ["demo.kronika"]


def test_reports_with_a_picture(folder):
    run(folder, "report", "1", "--as", "Żmudź", "--lang", "pl", "--output", "Żmudź.bbcode")
    assert "kuźnia" in (folder / "Żmudź.bbcode").read_text("utf-8-sig")
    run(folder, "map", "draw", "--output", "Żmudź.png")
    assert (folder / "Żmudź.png").read_bytes().startswith(b"\x89PNG")


def test_sql_and_json(folder):
    printed = run(folder, "sql", "select replace(kingdom, 'x', '') from ledger limit 1", "--json")
    assert json.loads(printed)["rows"] == [["Żmudź"]]
    assert printed.isascii() == (sys.platform == "win32")
    run(folder, "sql", "ledger", "--output", "księga.csv", "--semicolons")
    assert ";Żmudź;" in (folder / "księga.csv").read_text("utf-8-sig")


def test_the_page(folder):
    program = [sys.executable, "-m", "kronika_cli", "serve", "--port", "0", "--json"]
    with subprocess.Popen(
        program, cwd=folder, env=os.environ | STRICT, stdout=subprocess.PIPE
    ) as server:
        try:
            address = urlsplit(json.loads(server.stdout.readline())["address"])
            for page in ("realm", "turn", "reports", "history", "statistics"):
                with closing(HTTPConnection(address.hostname, address.port, timeout=120)) as link:
                    link.request("GET", address.path + page)
                    answer = link.getresponse()
                    assert (answer.status, "Żmudź" in answer.read().decode()) == (200, True)
        finally:
            server.kill()
