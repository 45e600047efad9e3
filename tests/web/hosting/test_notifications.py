"""Notifications, sent by the real Apprise to stand-ins for the services on loopback."""

import email.policy
import json
import re
import socketserver
import threading
from base64 import b64decode
from datetime import timedelta
from http.server import BaseHTTPRequestHandler

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack

from kronika import KronikaError
from kronika_web.hosting import notifications
from kronika_web.hosting.host_file import HostFile
from tests.web.hosting.conftest import eventually, let_deadline_pass

TOKEN = "Hidden0123456789"
DISCORD = f"https://discord.com/api/webhooks/123456/{TOKEN}"
SLACK = f"https://hooks.slack.com/services/T0001/B0002/{TOKEN}"


class Webhooks(BaseHTTPRequestHandler):
    """Refuses a text over Discord's 2,000 characters, or over the 3,000 of a block in Slack."""

    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.set()
        self.server.may_answer.wait(60)
        if self.path.startswith("/discord"):
            text, most, status, body = sent["content"], 2000, 204, b""
        else:
            [part] = sent["attachments"]
            text, most, status, body = f"{part['title']}\n{part['text']}", 3000, 200, b"ok"
        fit = 0 < len(text) <= most and self.path.endswith(TOKEN) and not self.server.broken
        self.server.got += [text] * fit
        self.send_response(status if fit else 404)
        self.end_headers()
        self.wfile.write(body * fit)

    def log_message(self, *parts):
        pass


class Mail(socketserver.StreamRequestHandler):
    """Refuses a line over SMTP's 1,000 bytes."""

    def handle(self):
        self.wfile.write(b"220 here\r\n")
        for line in self.rfile:
            word, answer = line[:4].upper(), b"250 ok"
            if word == b"EHLO":
                answer = b"250-here\r\n250 AUTH PLAIN"
            elif word == b"AUTH":
                self.server.login, answer = b64decode(line.split()[2]).split(b"\0")[1:], b"235 ok"
            elif word == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                lines = list(iter(self.rfile.readline, b".\r\n"))
                answer = answer if max(map(len, lines)) <= 1000 else b"500 too long"
                letter = email.message_from_bytes(b"".join(lines), policy=email.policy.default)
                self.server.got.append(letter)
            self.wfile.write(answer + b"\r\n")


@pytest.fixture
def listen():
    servers = []

    def start(handler):
        servers.append(server := socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler))
        server.got, server.port = [], server.server_address[1]
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(autouse=True)
def service(listen, monkeypatch):
    server = listen(Webhooks)
    server.broken, server.asked, server.may_answer = False, threading.Event(), threading.Event()
    server.may_answer.set()
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(NotifyDiscord, "notify_url", f"http://127.0.0.1:{server.port}/discord")
    monkeypatch.setattr(NotifySlack, "webhook_url", f"http://127.0.0.1:{server.port}/slack")
    yield server
    server.may_answer.set()


def send(schedule, after=timedelta(minutes=15)):
    with schedule.change() as record:
        for one in record.destinations:
            one.tried = one.tried and one.tried - after
    notifications.send_owed(schedule.campaign.path)


@pytest.mark.parametrize(
    ("address", "when"), [(DISCORD, r"<t:\d+:F>"), (SLACK, r"\d\d:\d\d \(Europe/Warsaw\)")]
)
def test_a_new_turn_and_a_near_deadline_are_each_told_once(game, schedule, service, address, when):
    game.run(f"notify add {address}")
    game.run("deadline set +3d --zone Europe/Warsaw --every 3")
    send(schedule)
    game.run("turn end")
    send(schedule)
    assert service.got == []
    game.run("release")
    send(schedule)
    game.run("deadline set +2h")
    send(schedule, after=timedelta(seconds=-10))  # not within a second of the last
    assert len(service.got) == 1
    send(schedule)
    send(schedule)
    begun, near = service.got
    assert re.search(rf"^game\s+Turn 3 has begun\..*{when}", begun)
    assert re.search(rf"Turn 3 is nearly over\..*{when}", near)
    assert not re.search("Aldor|Brevia|http", begun + near)


def test_each_player_gets_a_letter_of_his_own_in_the_language_chosen(game, schedule, listen):
    mail = listen(Mail)
    (game.folder / "password").write_text("a%41 b@/&\n")
    to = "--to ann@example.org --to bob@example.org --password-file password"
    game.say(f"notify add gm@example.org {to} --server localhost:{mail.port}", "pl")
    game.run("turn end")
    game.run("release")
    send(schedule)
    assert [letter["To"] for letter in mail.got] == ["ann@example.org", "bob@example.org"]
    assert "Zaczęła się tura 3" in mail.got[0].get_content()
    assert mail.login == [b"gm@example.org", b"a%41 b@/&"]


def test_a_password_is_not_sent_to_a_server_that_cannot_encrypt(game, schedule, listen):
    mail = listen(Mail)
    (game.folder / "password").write_text("secret")
    to = "--to ann@example.org --password-file password"
    game.run(f"notify add gm@example.org {to} --server 127.0.0.1:{mail.port}")
    assert game.run("notify test")["failed"] == ["ann@example.org"]
    assert (mail.got, hasattr(mail, "login")) == ([], False)


def test_a_failure_is_shown_without_the_secret_and_tried_three_times(game, schedule, service):
    service.broken = True
    game.run(f"notify add {DISCORD}")
    game.run("turn end")
    game.run("release")
    asked = []
    for _ in range(4):
        service.asked.clear()
        send(schedule)
        asked.append(service.asked.is_set())
    assert asked == [True, True, True, False]
    told = game.say("players") + json.dumps(game.run("players"))
    assert ("failed" in told, "404" in told, TOKEN in told) == (True, True, False)
    service.broken = False
    assert game.run("notify test") == {"sent": 1, "failed": []}
    assert "failed" not in game.say("players")
    assert TOKEN.encode() not in game.campaign.path.read_bytes()
    game.run("notify remove 1")
    assert TOKEN.encode() not in HostFile(game.campaign.path).path.read_bytes()


def test_a_service_that_hangs_holds_up_no_turn(game, schedule, service, serve):
    service.may_answer.clear()
    game.run(f"notify add {DISCORD}")
    game.run("deadline options --at-deadline --no-hold")
    game.run("turn end")
    table = serve(game)
    assert service.asked.wait(60)
    let_deadline_pass(schedule)
    eventually(lambda: game.campaign.world().turn == 4)
    assert (table.request("players").status, service.got) == (200, [])
    service.may_answer.set()
    eventually(lambda: schedule.read().destinations[0].tried)


@pytest.mark.parametrize(
    "words",
    [
        *("json://localhost/", f"{DISCORD}?template=file", "https://localhost/api/webhooks/1/a"),
        *("gm@example.org --server localhost", "gm@example.org --to ann --server localhost"),
        *("gm@example.org --to a@example.org", "gm@example.org --to a@example.org --server a:0"),
    ],
)
def test_nothing_else_is_taken_for_a_destination(game, schedule, words):
    game.refused(f"notify add {words}")
    assert schedule.read().destinations == []


def test_a_mail_server_may_have_any_port_that_there_is(game):
    line = "notify add gm@example.org --to ann@example.org --server localhost:{}"
    game.run(line.format(65535))
    with pytest.raises(KronikaError, match="not the name of a mail server"):
        game.run(line.format(65536))
