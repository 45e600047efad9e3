"""Files brought in on the page, and saved from it."""

import io
import re
import zipfile
from html import unescape

import pytest
from playwright.sync_api import expect

from kronika.campaign import Campaign
from tests.web.conftest import REALM
from tests.web.test_folder import MULTIPART, multipart
from tests.web.test_turn_screen import END, fetched, words

MAP = "hex;teren;uwagi\n0101;las;x\n0102;glarg;\n0103;Wzgórza/zorp;\n0201;tundra;\n".encode(
    "cp1250"
)
ROSTER = b"name,cr,soldiers,hex,colour\nIron Guard,3,100,0101,red\n"


def upload(table, kind, files, page="import"):
    fields = {"form": f"upload-{kind}", "head": table.head, "command": "upload", "kind": kind}
    answer = table.request(page, multipart(fields, files), MULTIPART)
    return table.request(answer.headers["location"]) if answer.status == 303 else answer


def keeper(table, kind):
    form = table.request("import").text.partition(f'id="keep-{kind}"')[2]
    mark = re.search(r'name="mark" value="(\w+)"', form)[1]
    return {"form": f"keep-{kind}", "command": "upload keep", "kind": kind, "mark": mark}


def test_a_map_is_kept_only_with_the_legend_that_he_fills_in(table):
    page = upload(table, "map", {"kraina.csv": MAP}).text
    unknown = page.partition("What do these words mean?")[2].partition("<details")[0]
    assert re.findall(r'name="terrain=([^"]*)"', unknown) == ["glarg", "zorp"]
    form = keeper(table, "map") | {"terrain=glarg": "marsh", "with=glarg": "road"}
    refused = table.post("import", form)
    assert (refused.status, "are not known: zorp." in refused.text, table.head) == (422, True, 0)
    form |= {"terrain=zorp": "-", "terrain=tundra": "desert"}
    assert "Columns not read: uwagi" in table.post("import", form | {"preview": "page"}).text
    assert table.head == 0
    table.post("import", form)
    rows = [row.split(",")[:3] for row in table.game.run("map export")["csv"].splitlines()[1:]]
    assert [row[:2] for row in rows] == [
        *(["0101", "forest"], ["0102", "marsh"], ["0103", "hills"], ["0201", "desert"])
    ]
    assert [bool(row[2].replace("no", "")) for row in rows] == [False, True, False, False]
    assert 'id="keep-map"' not in table.request("import").text


def test_a_legend_can_come_as_a_file(table):
    upload(table, "map", {"kraina.csv": MAP})
    assert "legenda.txt, line 1" in upload(table, "legend", {"legenda.txt": b"glarg = fog"}).text
    upload(table, "legend", {"legenda.txt": b"glarg = bagno\nzorp = ignore"})
    assert table.post("import", keeper(table, "map")).status == 200
    assert table.game.run("map export")["hexes"] == 4


def test_nothing_is_kept_but_the_file_that_he_saw(realm):
    upload(realm, "roster", {"first.csv": ROSTER})
    seen, head = keeper(realm, "roster"), realm.head
    upload(realm, "roster", {"first.csv": ROSTER.replace(b"100", b"500")})
    assert (realm.post("import", seen).status, realm.head) == (422, head)


@pytest.mark.parametrize(
    ("kind", "name", "content", "choices", "shown", "line"),
    [
        (
            "roster",
            "r.csv",
            ROSTER,
            {"kingdom": "Aldor"},
            "not read: colour",
            "army import {} --kingdom Aldor",
        ),
        (
            "characters",
            "c.toml",
            b"[Anna]\nfencing=14\nskill=3\nendurance=9",
            {},
            "Anna",
            "character import {}",
        ),
        ("rules", "h.toml", b"[realm.terrain.forest]\ncost = 3", {}, "forest", "rules load {}"),
    ],
)
def test_a_file_is_shown_first_and_then_does_what_the_shell_does(
    realm, new_game, kind, name, content, choices, shown, line
):
    head = realm.head
    reading = upload(realm, kind, {name: content}).text.partition(f'id="reading-{kind}"')[2]
    assert (shown in words(reading.partition("</form>")[0]), realm.head) == (True, head)
    realm.post("import", keeper(realm, kind) | choices)
    shell = new_game()
    shell.play(REALM)
    (shell.folder / name).write_bytes(content)
    shell.run(line.format(name))
    assert realm.game.digest() == shell.digest()


@pytest.mark.parametrize("kind", ["map", "roster", "characters", "rules", "orders"])
@pytest.mark.parametrize("content", [b"", b"\x00\xff" * 50, b"PK\x03\x04 cut", b"<b>x</b>,=\n["])
def test_a_wrong_file_is_explained_and_writes_nothing(realm, kind, content):
    head = realm.head
    page = upload(realm, kind, {"<i>.csv": content})
    assert (page.status, "<i>" in page.text) == (200, False)
    if content or kind != "rules":  # an empty file of rules changes none
        assert "tone-bad" in page.text
        assert (realm.post("import", keeper(realm, kind)).status, realm.head) == (422, head)


def test_of_several_posts_the_good_are_kept_and_the_rest_hold_up_the_turn(realm):
    posts = {
        "Brevia t2.txt": "podatki 2\nMG: cześć".encode("cp1250"),
        "a.txt": b"Kingdom: Aldor\ntaxes 1",
        "b.txt": b"Kingdom: Aldor\ntaxes 3",
    }
    page = upload(realm, "orders", posts, "turn").text
    assert page.count("More than one file is from Aldor.") == 2
    earlier = re.findall(r'name="(from-\w+)"', page)[1]
    assert "Not kept: a.txt, b.txt." in realm.post("turn", keeper(realm, "orders")).text
    assert "cześć" in realm.game.run("orders show Brevia")["text"]
    assert "have not been kept" in realm.post("turn", END).text
    realm.post("turn", keeper(realm, "orders") | {earlier: ":"})
    assert realm.game.run("orders show Aldor")["text"].endswith("taxes 3")
    assert realm.post("turn", END).status == 200


def test_a_file_named_after_one_kingdom_and_headed_by_another_is_not_guessed_at(realm):
    page = upload(realm, "orders", {"aldor.txt": b"Kingdom: Brevia\ntaxes 1"}).text
    assert "These orders are headed Brevia, not Aldor." in page
    realm.post("import", {"form": "clear-orders", "command": "upload clear", "kind": "orders"})
    assert 'id="keep-orders"' not in realm.request("turn").text


def test_the_reading_follows_the_legend_and_survives_a_change_of_language(page, table):
    page.goto(table.address + "import")
    file = {"name": "kraina.csv", "mimeType": "text/csv", "buffer": MAP}
    page.get_by_label("Choose a map").set_input_files(file)
    page.locator("[name='terrain=glarg']").focus()
    expect(page.locator(".picture .lit")).to_have_attribute("data-hex", "0102")
    page.locator("[name='terrain=glarg']").select_option("marsh")
    expect(page.locator("#reading-map")).to_contain_text("are not known: zorp.")
    page.locator("[name='terrain=zorp']").select_option("-")
    page.get_by_role("link", name="Polski").click()
    expect(page.locator("#reading-map [data-hex]")).to_have_count(4)
    assert table.head == 0


def test_every_download_is_what_its_command_writes(realm):
    realm.game.run("character add Anna --fencing 14 --skill 3 --endurance 12")
    lines = {
        "log": "export a.jsonl",
        "map-png": "map draw --output a.png",
        "map-svg": "map draw --output a.svg",
        "map-csv": "map export a.csv",
        "roster-csv&kingdom=Aldor": "army export --kingdom Aldor b.csv",
        "characters-csv": "character export c.csv",
        "characters-toml": "character export c.toml",
    }
    for what, line in lines.items():
        realm.game.run(line)
        written = (realm.game.folder / line.split()[-1]).read_bytes()
        assert fetched(realm, f"download?what={what}") == written, what
    realm.game.run("sql --output all.csv")
    tables = zipfile.ZipFile(io.BytesIO(fetched(realm, "download?what=views-csv")))
    assert tables.read("ledger.csv") == (realm.game.folder / "all-ledger.csv").read_bytes()
    links = set(re.findall(r'href="(download\?[^"]*)"', realm.request("export").text))
    assert len(links) > 12
    assert {realm.request(unescape(link)).status for link in links} == {200}
    assert realm.request("download?what=backup&as=Aldor").status == 400


def test_a_backup_is_whole_and_a_copy_stops_at_its_turn(realm, tmp_path):
    then = realm.game.digest()
    realm.game.run("turn end 2")
    for what, digest in {"backup": realm.game.digest(), "fork&turn=1": then}.items():
        (path := tmp_path / f"{what[:4]}.saved").write_bytes(
            fetched(realm, f"download?what={what}")
        )
        with Campaign.open(path) as copy:
            assert copy.digest() == digest
            assert (copy.secret == realm.game.campaign.secret) == (what == "backup")


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("kind", ["map", "roster", "characters"])
def test_an_example_is_read_with_nothing_left_out(table, kind, language):
    cookie = {"Cookie": f"kronika-lang={language}"}
    example = table.request(f"download?what=blank-{kind}", headers=cookie).text.encode()
    page = upload(table, kind, {"example.csv": example}).text
    assert ('class="read sound"' in page, "tone-warning" in page) == (True, False)


POLISH = {"Cookie": "kronika-lang=pl"}


def reading_of(table, kind, headers=None):
    page = table.request("import", headers=headers).text
    return page.partition(f'id="reading-{kind}"')[2].partition("</form>")[0]


def test_a_map_is_sketched_with_its_unknown_words_and_its_guesses_are_in_polish(table):
    upload(table, "map", {"kraina.csv": MAP})
    sketch = reading_of(table, "map")
    assert (sketch.count("data-hex="), ">glarg<" in sketch) == (4, True)
    upload(table, "legend", {"legenda.txt": b"glarg = bagno\nzorp = ignore"})
    assert "tundra = niziny" in reading_of(table, "map", POLISH)


def test_a_word_of_a_drawn_line_is_not_shown_as_terrain(table):
    upload(table, "map", {"m.txt": b"0101 plains\n0102 lake\n0101-0102 cliff\n"})
    assert re.findall(r"as read: ([^<]*)", table.request("import").text) == [
        *("left out", "sea", "plains")
    ]


def test_a_roster_is_shown_with_its_own_cells_and_its_headings_in_polish(realm):
    realm.game.run('kingdom add "Marchia Wschodnia"')
    roster = "Nazwa;Królestwo;CR;Ilość;Wyposażenie\nStraż;Marchia;0,5;1 000;łuki\n"
    upload(realm, "roster", {"wojska.csv": roster.encode("cp1250")})
    told = words(reading_of(realm, "roster"))
    assert re.search(r"Straż Marchia Wschodnia 1000 × CR 1/2 .* ranged weapons", told)
    assert "“Marchia” was read as Marchia Wschodnia." in told
    upload(realm, "roster", {"wojska.csv": b"Nazwa;CR\nX;1"})
    assert "z kolumnami: żołnierze." in reading_of(realm, "roster", POLISH)


def test_saved_rules_come_back_the_same_with_every_line_in_force(realm, new_game):
    realm.game.play("""
        rules preset ultimate-campaign
        rules set realm.terrain.forest.cost 3
        rules set realm.abilities.młoty.om 2
        rules set monastyr.shot-wound heavy
        rules set realm.groundwork.plains.farm null
    """)
    text = fetched(realm, "download?what=rules").decode("utf-8-sig")
    other = new_game()
    (other.folder / "r.toml").write_text(re.sub(r"# (?=[\w.-]+ = )", "", text), encoding="utf-8")
    other.run("rules load r.toml")
    assert other.run("rules --changed") == realm.game.run("rules --changed")


@pytest.mark.parametrize(
    "text",
    [
        '[Monastyr]\n"Rana od kuli lub noża" = "rana ciężka"',
        'rana_od_kuli_lub_noza = "ciężka"',
        '[monastyr]\nshot-wound = "Ciężka"',
    ],
)
def test_rules_may_be_written_in_the_words_of_the_page(table, text):
    upload(table, "rules", {"zasady.toml": text.encode()})
    assert "Rana od kuli lub noża: rana ciężka." in reading_of(table, "rules", POLISH)
    upload(table, "rules", {"zasady.toml": text.replace("żka", "żko").encode()})
    assert "draśnięcie, rana lekka" in reading_of(table, "rules", POLISH)
