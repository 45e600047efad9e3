"""A folder of campaigns on one server, and what a request's body may hold."""

import json
import subprocess
import sys

import pytest

from kronika.campaign import Campaign
from kronika.core import KronikaError
from kronika_projections.document import Line
from kronika_web.forms.command_form import FORMS
from kronika_web.hosting import links
from kronika_web.hosting.folder import Folder
from kronika_web.incoming import LARGEST_UPLOAD, uploads
from tests.web.conftest import Table

MULTIPART = {"Content-Type": "multipart/form-data; boundary=cut"}


def multipart(fields, files):
    parts = [(f'name="{name}"', str(value).encode()) for name, value in fields.items()]
    parts += [(f'name="file"; filename="{name}"', content) for name, content in files.items()]
    heading = "--cut\r\nContent-Disposition: form-data; {}\r\n\r\n"
    whole = (heading.format(names).encode() + content + b"\r\n" for names, content in parts)
    return b"".join(whole) + b"--cut--\r\n"


def test_with_no_campaign_at_hand_serve_opens_the_start_page(game, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    command = [sys.executable, "-m", "kronika_cli", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=empty) as process:
        try:
            start = Table(game, json.loads(process.stdout.readline())["address"])
            assert start.request("").status == 200
            Folder(empty).create("Pogranicze")
            assert "Pogranicze" in start.request("").text
        finally:
            process.terminate()


def test_a_game_masters_link_opens_his_campaign_and_no_other(start, tmp_path):
    folder, tokens = Folder(tmp_path / "campaigns"), []
    for name in ("North", "South"):
        with Campaign.open(folder.create(name)) as campaign:
            tokens.append(links.invite(campaign, None))
    north = start.at(f"/{tokens[0]}/").request("history")
    assert (north.status, "North" in north.text, "South" in north.text) == (200, True, False)
    assert start.address.split("/")[3] not in north.text
    assert "Your own link" not in start.at(f"/{tokens[0]}/").request("players").text
    mixed = tokens[1][: links.PREFIX_LENGTH] + tokens[0][links.PREFIX_LENGTH :]
    assert start.at(f"/{mixed}/").request("history").status == 403


def test_a_new_campaign_does_not_inherit_the_links_of_one_of_its_name(start, tmp_path):
    folder = Folder(tmp_path / "campaigns")
    with Campaign.open(path := folder.create("North")) as campaign:
        old = start.at(f"/{links.invite(campaign, None)}/")
    path.unlink()
    assert old.request("history").status == 403
    folder.create("North")
    assert old.request("history").status == 403


def test_a_typed_name_stays_in_the_folder(tmp_path):
    folder = Folder(tmp_path)
    assert folder.create("../Łany: 1/2.kronika") == tmp_path / "Łany 1 2.kronika"
    for name in ("", "..", "CON", "x" * 81, "łany 1 2"):
        with pytest.raises(KronikaError) as refused:
            folder.new_path(name)
        assert refused.value.field == "name"


def test_a_form_gets_uploaded_bytes_and_the_name_without_its_folder(table, monkeypatch):
    got = []
    monkeypatch.setitem(
        FORMS, "take", lambda sent: got.extend(uploads(sent.fields, "file")) or [Line("Taken")]
    )
    fields, content = {"head": 0, "command": "take"}, bytes(range(256)) * 8000
    body = multipart(fields, {"maps/Łany.png": content, "": b""})
    assert table.request("history", body, MULTIPART).status == 303
    assert got == [("file", "Łany.png", content)]
    assert table.request("history", b"no parts", MULTIPART).status == 400
    too_large = multipart(fields, {"map": bytes(LARGEST_UPLOAD)})
    assert table.request("history", too_large, MULTIPART).status == 413
    assert len(got) == 1


def test_a_players_link_leads_to_none_of_the_game_masters_routes(realm):
    player, head = realm.invite("Aldor"), realm.head
    assert "Aldor" in player.request("").text
    assert player.request("static/table.css").status == 200
    for page in ("commands", "sql", "operation?n=1", "show?line=log"):
        assert player.request(page).status == 404
    assert player.request("", multipart({}, {}), MULTIPART).status == 400
    assert realm.head == head
