"""Players' links: how long they last, where they never appear, and how much they may ask."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.parse import urlsplit

import pytest
from starlette.responses import PlainTextResponse

from kronika.commands import SubmitOrders
from kronika.core import Refusal
from kronika_web.hosting import limits
from kronika_web.hosting.host_file import HostFile
from kronika_web.hosting.schedule import Schedule
from kronika_web.incoming import LARGEST_PLAYERS_FORM
from kronika_web.player import routes


def invite(table, line):
    return table.at(urlsplit(table.game.run(line)["link"]).path)


@pytest.fixture
def answer_with(monkeypatch):
    """Puts a function of the visit in place of the player's pages."""
    return lambda page: monkeypatch.setattr(
        routes, "respond", lambda visit: PlainTextResponse(str(page(visit)))
    )


def test_a_link_outlasts_the_server_and_a_new_name_but_not_its_replacement(realm, serve):
    first, other = invite(realm, "invite aldor"), invite(realm, "invite Brevia")
    assert serve(realm.game).at(urlsplit(first.address).path).request("").status == 200
    Schedule(realm.game.campaign).set_ready("Aldor", 2, True)
    realm.game.run("kingdom rename Aldor Eldor")
    assert "Eldor" in first.request("").text
    second = invite(realm, "invite Eldor")
    assert [one.request("").status for one in (first, second, other)] == [403, 200, 200]
    assert not Schedule(realm.game.campaign).status("Eldor").ready
    realm.game.run("invite Eldor --revoke")
    assert [one.request("").status for one in (second, other)] == [403, 200]
    assert "no such link" in realm.game.refused("invite Eldor --revoke")


def test_a_link_whose_kingdom_is_undone_opens_nothing(realm):
    realm.game.run("kingdom add Cesna")
    player = realm.invite("Cesna")
    realm.game.run("undo")
    assert "no longer in the campaign" in player.request("").text
    assert realm.request("players").status == 200


def test_no_file_holds_a_link_and_no_copy_holds_its_digest(realm, tmp_path):
    head = realm.head
    player = invite(realm, "invite Aldor")
    secret = urlsplit(player.address).path[-25:-1].encode()
    assert realm.head == head
    assert player.request("").headers["referrer-policy"] == "strict-origin"
    for line in ("backup", "fork fork.kronika", "export log.jsonl"):
        realm.game.run(line)
    host_file = HostFile(realm.game.campaign.path)
    digest = host_file.read().links[0].digest.encode()
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert [path for path, content in files.items() if secret in content] == []
    assert [path for path, content in files.items() if digest in content] == [host_file.path]


def test_looking_leaves_no_host_file_and_no_address_or_preview_makes_a_link(realm):
    realm.game.run("players")
    assert realm.request("players").status == 200
    assert realm.request("show?line=invite+Aldor").status == 400
    form = {"command": "hosting invite", "kingdom": "Aldor", "address": "http://localhost"}
    realm.post("players", form | {"preview": "alone"})
    assert not HostFile(realm.game.campaign.path).exists()


def test_a_damaged_host_file_is_explained_to_the_game_master_alone(realm):
    player, file = realm.invite("Aldor"), HostFile(realm.game.campaign.path).path
    file.write_text("not a database, and long enough to be read as one")
    answer = player.request("")
    assert (answer.status, file.name in answer.text) == (503, False)
    assert "invite the players again" in realm.request("players").text
    assert [realm.request(page).status for page in ("history", "turn")] == [200, 200]


def test_a_player_gets_the_campaign_as_his_kingdom(realm, answer_with):
    def page(visit):
        with pytest.raises(Refusal):
            visit.campaign.undo()
        return visit.campaign.world().viewer

    answer_with(page)
    assert [realm.invite(name).request("?as=Aldor").text for name in ("Aldor", "Brevia")] == [
        "Aldor",
        "Brevia",
    ]


def test_players_who_send_at_once_are_all_kept(realm, answer_with):
    answer_with(lambda visit: visit.campaign.do(SubmitOrders("holidays 1", turn=2)).result.ok)
    players, head = [realm.invite(name) for name in ("Aldor", "Brevia")], realm.head
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda player: player.request("", b"").status, players * 4))
    assert (answers, realm.head) == ([200] * 8, head + 8)


def test_a_page_drawn_while_the_turn_ended_is_drawn_again(realm, answer_with):
    def page(visit):
        if not visit.status.held:
            realm.game.run("turn end")
        return visit.status.held, visit.status.turn

    answer_with(page)
    assert realm.invite("Aldor").request("").text == "(True, 2)"


def test_a_slow_player_holds_up_nobody_else(realm, answer_with):
    done = Event()
    answer_with(lambda visit: visit.kingdom == "Brevia" or done.wait(60))
    slow, other = realm.invite("Aldor"), realm.invite("Brevia")
    with ThreadPoolExecutor(50) as pool:
        waiting = [pool.submit(slow.request, "") for _ in range(50)]
        statuses = [other.request("").status, realm.request("history").status]
        answered = [one for one in waiting if one.done()]
        done.set()
    assert (statuses, answered) == ([200, 200], [])


def test_too_much_is_refused_for_that_link_alone(realm, answer_with, monkeypatch):
    answer_with(lambda visit: "page")
    monkeypatch.setattr(limits, "REQUESTS", (3, 0.01))
    eager, other = realm.invite("Aldor"), realm.invite("Brevia")
    large = eager.request("", b"x" * (LARGEST_PLAYERS_FORM + 1))
    assert (large.status, "200 kB" in large.text) == (413, True)
    answers = [eager.request("") for _ in range(5)]
    assert [answers[0].status, answers[-1].status] == [200, 429]
    assert f"Wait {answers[-1].headers['retry-after']} s" in answers[-1].text
    assert [other.request("").status, eager.request("static/table.css").status] == [200, 200]


def test_a_link_that_has_used_its_share_of_time_must_wait(realm, answer_with, monkeypatch):
    answer_with(lambda visit: sum(range(3_000_000)))
    monkeypatch.setattr(limits, "SECONDS", (0.001, 0.00001))
    player = realm.invite("Aldor")
    assert [player.request("").status for _ in range(2)] == [200, 429]
