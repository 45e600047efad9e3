"""The start page, and the guide of a new campaign."""

import re
from html import unescape

import pytest

from kronika.campaign import Campaign
from kronika_cli.commands.demo import samples
from kronika_web.routes.start import sample_titles
from tests.web.test_folder import MULTIPART, multipart
from tests.web.test_turn_screen import fetched, words


@pytest.fixture
def folder(start, tmp_path):
    return tmp_path / "campaigns"


def send(start, **fields):
    return start.request("", "&".join(f"{name}={value}" for name, value in fields.items()))


def restore(start, file, content, **more):
    answer = start.request("", multipart({"form": "upload"}, {file: content}), MULTIPART)
    if answer.status != 303:
        return answer
    mark = re.search(r'name="mark" value="(\w+)"', start.request("").text)[1]
    return send(start, form="restore", mark=mark, **more)


def next_step(table, game):
    page = table.request(f"setup?play={game}").text
    found = re.search(r'(?s)aria-current="step">\s*<h2>(.*?)<', page)
    return found and words(found[1])


def test_a_new_campaign_takes_its_preset_and_opens_its_guide(start, folder, game):
    made = send(start, form="new", name="North", preset="ultimate-campaign")
    assert start.at(made.headers["location"]).request("").headers["location"] == "setup"
    game.run("rules preset ultimate-campaign")
    with Campaign.open(folder / "North.kronika") as campaign:
        assert campaign.digest() == game.digest()


@pytest.mark.parametrize(
    "fields", [{"name": "north"}, {"name": "..."}, {"name": "A", "preset": "x"}]
)
def test_a_refusal_keeps_the_name_and_leaves_no_file(start, folder, fields):
    send(start, form="new", name="North")
    answer = send(start, form="new", **fields)
    assert (answer.status, f'value="{fields["name"]}"' in answer.text) == (422, True)
    assert [path.name for path in folder.iterdir()] == ["North.kronika"]


def test_every_sample_is_offered_and_a_second_one_gets_another_name(start, folder):
    assert set(sample_titles()) == set(samples())
    for _time in range(2):
        made = send(start, form="sample", sample="border-war")
    assert start.at(made.headers["location"]).request("army?name=Spears").status == 200
    assert {path.stem for path in folder.iterdir()} == {"A border war", "A border war 2"}
    assert send(start, form="sample", sample="../README").status == 422


def test_a_damaged_file_hides_no_other(start, folder):
    send(start, form="new", name="North")
    (folder / "Broken.kronika").write_text("not a campaign")
    page = start.request("").text
    assert re.findall(r'<a href="\.\./[^"]+">([^<]*)', page) == ["North"]
    assert "Broken.kronika is not a Kronika campaign" in page


@pytest.mark.parametrize("what", ["backup", "log"])
def test_what_was_saved_opens_as_a_campaign_of_its_own(start, folder, realm, what):
    assert (
        restore(start, "saved", fetched(realm, f"download?what={what}"), name="Again").status == 303
    )
    with Campaign.open(folder / "Again.kronika") as campaign:
        assert campaign.digest() == realm.game.digest()


def test_a_damaged_backup_is_refused_by_its_own_name(start, folder, realm):
    backup, log = (fetched(realm, f"download?what={what}") for what in ("backup", "log"))
    for content in (b"", b"hello", backup[:5000], backup.replace(b"Spears", b"Swords"), log[:-900]):
        answer = restore(start, "mine.kronika", content, name="Again")
        refusal = words(answer.text.partition('id="feedback"')[2].partition("</form>")[0])
        assert (answer.status, "kronika-" in refusal) == (422, False), refusal
    assert list(folder.iterdir()) == []


def test_a_single_campaign_leads_to_the_start_page_where_its_backup_opens(realm):
    address = re.search(r'href="([^"]*)#backup"', realm.request("import").text)[1]
    start = realm.at(unescape(address))
    opened = restore(start, "saved", fetched(realm, "download?what=backup"), name="Again")
    assert "Spears" in start.at(opened.headers["location"]).request("realm").text


def test_the_guide_shows_what_comes_next_until_the_game_is_under_way(table):
    steps = {
        "The map": "map set 0101..0303 --terrain plains",
        "Kingdoms": "kingdom add Aldor --income 5",
        "Land and capitals": "kingdom claim Aldor 0101 --free\nkingdom settle Aldor X 0101 --free",
        "Armies": "army add Spears --kingdom Aldor --cr 2 --soldiers 100",
        "What the kingdoms know already": "fog reveal 0101..0303 --to Aldor",
        "Unit types": "unit add Spearmen --cr 2",
        "The first turn": "turn end",
    }
    for step, lines in steps.items():
        assert next_step(table, "realm") == step
        assert 'href="setup"' in table.request("history").text
        table.game.play(lines)
    assert next_step(table, "realm") is None
    assert 'href="setup"' not in table.request("history").text
    assert next_step(table, "fights") == "Characters"
    table.game.run("character add Gob --count 2 --combat 2 --stamina 3")
    assert next_step(table, "fights") == "The first fight"
    table.game.run("clash start Gob1 vs Gob2")
    assert next_step(table, "fights") is None
