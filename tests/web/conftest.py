import os
import shutil
import threading
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

import pytest

from kronika_cli import page_language
from kronika_web.hosting import links
from kronika_web.server import Server

REALM = """
kingdom add Aldor --treasury 60 --population 12000 --income 12 --supply armour
kingdom add Brevia --treasury 60 --population 12000 --income 12
kingdom war Aldor Brevia
map set 0101..0903 --terrain plains
map set 0201..0203 --terrain forest
kingdom claim Aldor 0101..0103 --free
army add Spears --kingdom Aldor --cr 5 --soldiers 100 --hex 0102
army add Ambushers --kingdom Brevia --cr 4 --soldiers 100 --hex 0902
turn end 1
"""


class Answer(NamedTuple):
    status: int
    headers: object
    text: str


class Table:
    """A real server on loopback, beside the `game` that stands for the shell."""

    def __init__(self, game, address):
        self.game = game
        self.address = address

    def request(self, page, body=None, headers=None):
        """`page` is under the token, unless it starts with a slash."""
        own = urlsplit(self.address)
        connection = HTTPConnection(own.hostname, own.port, timeout=60)
        try:
            path = page if page.startswith("/") else own.path + page
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            return Answer(
                response.status, response.headers, response.read().decode(errors="replace")
            )
        finally:
            connection.close()

    def post(self, page, fields, headers=None):
        answer = self.request(page, urlencode({"head": self.head} | fields, doseq=True), headers)
        while answer.status == 303:
            answer = self.request(answer.headers["location"])
        return answer

    def at(self, address):
        """The same server under another token."""
        return Table(self.game, urljoin(self.address, address))

    def invite(self, kingdom):
        return self.at(f"/{links.invite(self.game.campaign, kingdom)}/")

    def type(self, line, **fields):
        return self.post("history", {"form": "box", "line": line} | fields)

    @property
    def head(self):
        return self.game.campaign.log.head()


@pytest.fixture
def serve(monkeypatch):
    """Fails its test if a form has left a command in the log as Python, for want of a spelling."""
    running, unspelt, spell = [], [], page_language.spell

    def watched(command):
        unspelt.extend([command] * (spell(command) == repr(command)))
        return spell(command)

    monkeypatch.setattr(page_language, "spell", watched)

    def start(game, folder=None):
        server = Server(folder or game.campaign.path, page_language, port=0)
        running.append((server, threading.Thread(target=server.run, daemon=True)))
        running[-1][1].start()
        return Table(game, server.address)

    yield start
    for server, thread in running:
        server.stop()
        thread.join()
    assert unspelt == []


@pytest.fixture
def table(serve, game):
    return serve(game)


@pytest.fixture
def serve_folder(serve, game):
    return lambda folder: serve(game, folder)


@pytest.fixture
def start(serve_folder, tmp_path):
    (tmp_path / "campaigns").mkdir()
    return serve_folder(tmp_path / "campaigns")


@pytest.fixture
def realm(table):
    table.game.play(REALM)
    return table


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("KRONIKA_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("There is no Chromium on PATH.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, table):
    """Fails its test on any console error, or any request that leaves the page's own address."""
    context = browser.new_context()
    page, faults = context.new_page(), []
    # Chromium logs the status of a refused form, which is an answer and no fault.
    refused = ("status of 409", "status of 422")
    page.on("console", lambda m: any(r in m.text for r in refused) or faults.append(m.text))
    page.on("pageerror", faults.append)
    own = (urljoin(table.address, "/"), "file:", "data:")
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    context.close()
    assert faults == []
