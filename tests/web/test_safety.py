"""Each safety rule, over plain HTTP against our own server."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote, urlsplit

import pytest

from kronika.core.errors import BadInput
from kronika_cli import page_language
from kronika_web.campaign_pool import CampaignPool, Stale
from kronika_web.guard import is_own_host
from kronika_web.server import Server
from tests.web.conftest import Table

NAMING_FILES = [
    *("backup", "backup copy", "fork copy", "new other", "export log.jsonl", "import log.jsonl"),
    *("demo", "serve", "play", "play -", "play secret.txt", "orders submit -", "orders check *"),
    *("rules load secret.txt", "map import secret.txt", "character import secret.txt"),
    *("army import secret.txt", "verify --receipt secret.txt", "diff 1 --against game.kronika"),
    *("sql --file secret.txt", "sql rolls --output rolls.csv", "map draw --output map.svg"),
    *("sql \"select * from read_text('secret.txt')\"", "sql \"copy rolls to 'rolls.csv'\""),
    *("report --all --output reports", "handout --as Aldor --output a.html", "state -c other"),
    *("chronicle --output c.html", "amend 1 -- rules load secret.txt"),
]


def test_serve_prints_a_loopback_address_that_works(game):
    command = [sys.executable, "-m", "kronika_cli", "serve", "--port", "0", "--json"]
    with subprocess.Popen([*command, "-c", game.campaign.path], stdout=subprocess.PIPE) as process:
        try:
            address = json.loads(process.stdout.readline())["address"]
            assert urlsplit(address).hostname == "127.0.0.1"
            assert Table(game, address).request("realm").status == 200
        finally:
            process.terminate()


def test_a_taken_or_impossible_port_is_explained(table):
    for port in (urlsplit(table.address).port, 70000):
        with pytest.raises(BadInput, match=str(port)):
            Server(table.game.campaign.path, page_language, port=port)


def test_nothing_answers_without_the_token(table):
    for page in ("/", "/realm", "/wrong/realm", "/wrong/static/table.css", "/%C5%81/realm"):
        assert table.request(page).status == 403
    assert table.post("/wrong/history", {"line": "roll 1d6"}).status == 403
    assert table.head == 0
    assert "default-src 'none'" in table.request("realm").headers["content-security-policy"]


def test_a_foreign_host_or_origin_is_refused(table):
    own = f"http://{urlsplit(table.address).netloc}"
    foreign = [{"Host": "other.example"}, {"Host": "localhost.example"}, {"Origin": "null"}]
    for headers in [*foreign, {"Origin": "http://other.example"}, {"Origin": own + "0"}]:
        assert table.request("realm", headers=headers).status == 403
        assert table.post("history", {"line": "roll 1d6"}, headers).status == 403
    assert table.head == 0
    table.post("history", {"line": "roll 1d6"}, {"Origin": own})
    assert table.head == 1


def test_a_shared_server_answers_to_addresses_but_not_to_strange_names():
    assert is_own_host("192.0.2.7:8420", [], shared=True)
    assert not is_own_host("192.0.2.7:8420", [], shared=False)
    assert not is_own_host("other.example:8420", ["laptop"], shared=True)
    assert is_own_host("Laptop:8420", ["laptop"], shared=True)


def test_no_request_reaches_a_file(realm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "secret.txt").write_text("roll 1d6 # a private note")
    realm.type("sql rolls")  # makes the statistics' own cache
    files, head = set(tmp_path.rglob("*")), realm.head
    for line in NAMING_FILES:
        answer = realm.type(line)
        assert answer.status == 422, line
        assert "private note" not in answer.text
    assert (set(tmp_path.rglob("*")), realm.head) == (files, head)
    assert realm.request("complete?line=play+sec").text == "[]"
    for page in ("static/..%2Fapp.py", "static/../app.py", "secret.txt"):
        assert realm.request(page).status == 404


def test_the_same_form_sent_at_once_is_played_once(table):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: table.type("roll 3d20", head=0), range(4)))
    assert table.head == 1
    assert all("Operation 1" in answer.text for answer in answers)


def test_a_stale_form_is_refused_with_its_typing_but_may_still_read(realm):
    seen = realm.head
    realm.game.run("roll 1d6")
    for line in ("turn end", "undo", "amend 1 --remove --apply --drop", "report --sent"):
        answer = realm.type(line, head=seen)
        assert (answer.status, realm.head) == (409, seen + 1)
        assert f'value="{line}"' in answer.text
    assert realm.type("army list", head=seen).status == 200


def test_play_that_slips_in_just_before_the_write_is_noticed(game):
    pool = CampaignPool(game.campaign.path)
    with pool.borrow(seen=0) as campaign:
        game.run("roll 1d6")
        with pytest.raises(Stale):
            page_language.run(campaign, ["roll", "1d8"])
    pool.close()


def test_neither_a_link_nor_a_preview_writes(realm):
    head = realm.head
    for line in ("turn end", "undo", "report --sent", "receipt"):
        assert realm.request(f"show?line={quote(line)}").status == 400
        realm.type(line, preview="alone")
    assert realm.head == head


def test_a_malformed_or_huge_form_is_refused(table):
    assert table.request("history", b"line=roll+1d6").status == 422
    assert table.request("history", b"\xff\xfe&head=0&command=army").status == 422
    assert table.request("history", b"x" * 1_000_001).status == 413
    assert table.head == 0
