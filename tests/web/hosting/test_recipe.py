"""The manual's recipe, with its own words, behind a real Caddy that stays on loopback."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from tests.web.conftest import REALM
from tests.web.hosting.conftest import eventually

MANUAL = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text("utf-8")
ON_LOOPBACK = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    ocsp_stapling off
    default_bind 127.0.0.1
"""


def block(language, folder):
    [text] = re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.M | re.S)
    text = text.replace("/opt/kronika/bin/kronika", f"{sys.executable} -m kronika_cli")
    return text.replace("/srv/kronika", str(folder))


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def caddy():
    if not (path := shutil.which("caddy")):
        stop = pytest.fail if os.environ.get("KRONIKA_REQUIRE_CADDY") == "1" else pytest.skip
        stop("There is no Caddy on PATH.")
    return path


def test_the_page_works_behind_caddy_and_no_log_holds_a_link(game, caddy, tmp_path):
    game.play(REALM)
    with socket.create_server(("127.0.0.1", 0)) as free:
        site = f"localhost:{free.getsockname()[1]}"
    home = tmp_path / "caddy"
    home.mkdir()
    root = home / ".local/share/caddy/pki/authorities/local/root.crt"

    def ask(link, fields=None, origin=f"https://{site}"):
        connection = HTTPSConnection(site, context=ssl.create_default_context(cafile=root))
        try:
            method, body = ("POST", urlencode(fields)) if fields else ("GET", None)
            connection.request(method, link, body, {"Origin": origin, "Referer": link})
            response = connection.getresponse()
            return response.status, response.headers["location"] or response.read().decode()
        finally:
            connection.close()

    def answers():
        with suppress(OSError):
            return ask("/")[0] == 403

    start = re.search("ExecStart=(.*)", block("ini", tmp_path))[1]
    start = start.replace("kronika.example.org", site).replace("8420", "0") + " --json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with running(start.split(), **pipes) as server:
        started = json.loads(server.stdout.readline())
        assert started["address"] == f"https://{site}/"
        recipe = block("caddyfile", tmp_path).replace("kronika.example.org", site)
        recipe = recipe.replace(":8420", f":{started['port']}").replace("{\n", ON_LOOPBACK, 1)
        (home / "Caddyfile").write_text(recipe)
        with running([caddy, "run"], cwd=home, env={"HOME": str(home)}, **pipes) as proxy:
            eventually(answers)
            own = game.run(f"invite --game-master --address https://{site}")["link"]
            own = urlsplit(own).path
            assert f'value="https://{site}"' in ask(f"{own}players")[1]
            form = {"head": game.campaign.log.head(), "form": "invite-1", "kingdom": "Aldor"}
            form |= {"command": "hosting invite", "address": f"https://{site}"}
            assert ask(f"{own}players", form, origin="https://other.example")[0] == 403
            page = ask(own + ask(f"{own}players", form)[1])[1]
            link = re.search(rf"https://{site}(/\w+/)", page)[1]
            assert "Aldor" in ask(link)[1]
            server.kill()
            printed = server.communicate()[0]
            assert ask(link)[0] == 502
            logged = next(line for line in proxy.stdout if '"status":502' in line)
            proxy.kill()
            logs = printed + logged + proxy.stdout.read()
    assert [one for one in (own, link) if one.strip("/") in logs] == []


@pytest.mark.skipif(os.name == "nt", reason="The recipe is for Debian.")
def test_the_nightly_backup_copies_every_campaign(game, new_game, tmp_path):
    new_game()
    subprocess.run(block("crontab", tmp_path).split(maxsplit=6)[6], shell=True, check=True)
    assert len(list((tmp_path / "backups").glob("*.kronika"))) == 2
