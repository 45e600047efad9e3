"""The sheets: what each form plays, what it leaves alone, and what it offers."""

import re
import shutil
from html import unescape
from urllib.parse import parse_qsl, quote

import pytest

from kronika import Campaign
from kronika.core.words import split_line
from kronika.history.log_lines import log_line
from kronika.rulesets.common.house_rules import SetRules, house_rules
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session
from kronika_projections.views.log import command_text
from kronika_web.rule_cells import kind_of, read_cell, shape_at
from tests.game import Game
from tests.web.drawn_forms import DrawnForm, fill, plain, said
from tests.web.sheet_plays import (
    COUNCIL,
    DEALINGS,
    EVENTS,
    GUARD,
    PAGES,
    PIKES,
    PLAYED,
    TOWN,
    VALE,
    WORLD,
)
from tests.web.test_wording import TYPED, words_in


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("sheets") / "game.kronika")
    game.play(WORLD)
    game.session.close()
    return game.campaign.path


@pytest.fixture
def vale(saved, serve, tmp_path):
    game = Game(tmp_path / "empty.kronika")
    game.session.close()
    game.campaign = Campaign.open(shutil.copy(saved, tmp_path / "vale.kronika"))
    game.session = Session(Options(), game.campaign)
    yield serve(game)
    game.session.close()


def line_of(table, number):
    campaign = table.game.campaign
    return command_text(log_line(campaign.timeline(), campaign.log.operation(number)))


def test_each_form_gives_its_command(vale):
    """On one server, since each is undone."""
    wrong = []
    for page, form, typed, lines in PLAYED:
        before, typed = vale.head, dict(typed)
        answer = fill(vale, page, form, typed, typed.pop("", None))
        written = range(before + 1, vale.head + 1)
        logged = [split_line(line_of(vale, n)) for n in written]
        names = {"K": "Iron Vale", "G": "Iron Guard"}
        wanted = [[names.get(word, word) for word in split_line(one)] for one in lines.split("\n")]
        if logged != wanted or answer.status != 200 or TYPED.search(words_in(answer.text)):
            wrong.append((form, lines, logged, answer.status, said(answer)))
        for _operation in written:
            vale.game.campaign.undo()
    assert not wrong, "\n".join(map(str, wrong))


@pytest.mark.parametrize("language", ["en", "pl"])
def test_no_sheet_names_a_command_and_an_untouched_one_writes_nothing(vale, language):
    cookie, head, saved = {"Cookie": f"kronika-lang={language}"}, vale.head, 0
    for page in PAGES:
        answer = vale.request(page, headers=cookie)
        assert (page, answer.status, TYPED.search(words_in(answer.text))) == (page, 200, None)
        assert "commands?" not in answer.text
        ids = re.findall(r' id="([^"]*)"', answer.text)
        assert len(ids) == len(set(ids)), page
        for id in re.findall(r'<form method="post" id="([^"]*)"', answer.text):
            values = DrawnForm(answer.text, id).values
            adds = values.get("command", [""])[0].startswith(("add ", "new ", "army recruit"))
            if any(name.startswith("was.") for name in values) and not adds:
                told = said(vale.post(page, values, cookie))
                assert told.startswith(("Nothing was changed", "Nic")), (page, id, told)
                saved += 1
    assert (vale.head, saved > 60) == (head, True)


def test_every_table_of_rules_opens_and_each_cell_reads_back_as_it_is_shown(vale):
    for id in (id for id in house_rules() if kind_of(shape_at(id)) == "table"):
        html = vale.request(f"rules?rule={id}").text
        rows = re.findall(r'href="(rules\?[^"]*row=[^"]*)"', html)
        for page in [vale.request(unescape(row)).text for row in rows[:2]] or [html]:
            values = DrawnForm(page, "row").values
            cells = {
                path: read_cell(path, [text for text in texts if text])
                for path, texts in values.items()
                if path.startswith(id) and (id != "realm.colours" or any(texts))
            }
            assert vale.game.campaign.preview(SetRules(cells)).result.changed == (), id


def test_a_long_table_of_rules_is_in_the_readers_alphabet(table):
    page = table.request("rules?rule=realm.buildings", headers={"Cookie": "kronika-lang=pl"}).text
    places = [page.index(f"<b>{name}</b>") for name in ("Browar", "Dom", "Koszary", "Zamek")]
    assert places == sorted(places)


def test_a_row_of_ones_own_can_be_built(vale):
    page = "rules?rule=realm.buildings"
    assert "cannot be called" in said(fill(vale, page, "new-row", {"name": "Inn"}))
    fill(vale, page, "new-row", {"name": "Wieża ciśnień", "like": "brewery"})
    assert "A row of your own" in vale.request(page).text
    fill(vale, TOWN, "build", {"what": "wieża-ciśnień"})
    town = vale.game.run('kingdom show "Iron Vale"')["settlements"][0]
    assert town["buildings"]["wieża-ciśnień"] == 1


def test_the_preset_is_taken_and_then_said_to_hold(table):
    assert "by the book" in said(fill(table, "rules", "preset")) + table.request("rules").text
    assert line_of(table, table.head) == "rules preset ultimate-campaign"
    assert 'id="preset"' not in table.request("rules").text


@pytest.mark.parametrize(
    ("page", "form", "typed", "told"),
    [
        (VALE, "sheet", {"population": ""}, "not filled in"),
        (VALE, "overrides", {"economy": "3", "lore": "many"}, "many"),
        (EVENTS, "note", {"text": "Lo", "readers": ["Iron Vale", "+nobody"]}, "who is to read"),
        (EVENTS, "note", {"text": "Lo", "readers": []}, "who is to read"),
        (DEALINGS, "new-pact", {"parties": ["Iron Vale", "Cairn"], "amount-1": "4"}, "not filled"),
        (GUARD, "state", {"hp": "9"}, "not filled in"),
        ("characters", "add-fighter", {"name": "Imp"}, "Imp"),
        ("rules", "rules", {"realm.census": [], "realm.anarchy": "0"}, "at least 1"),
    ],
)
def test_a_refused_sheet_writes_none_of_its_changes(vale, page, form, typed, told):
    head, answer = vale.head, fill(vale, page, form, typed)
    assert (answer.status, vale.head, TYPED.search(said(answer))) == (422, head, None)
    assert told in said(answer)


def test_a_sheet_sent_again_after_other_play_does_not_take_that_play_back(vale):
    values = DrawnForm(vale.request(VALE).text, "sheet").values | {"unrest": ["2"]}
    vale.game.run('kingdom set "Iron Vale" --population 7')
    refused = vale.post(VALE, values)
    assert refused.status == 409
    vale.post(VALE, DrawnForm(refused.text, "sheet").values)
    assert line_of(vale, vale.head) == 'kingdom set "Iron Vale" --unrest 2'


def choice(html, value):
    labels = re.findall(r'<label class="choice.*?</label>', html, re.DOTALL)
    return plain(next(one for one in labels if f'value="{value}"' in one))


def test_a_building_is_listed_with_its_price_its_effect_and_what_it_lacks(vale):
    vale.game.run('kingdom build "Iron Vale" castle 0101 --free')
    html = vale.request(TOWN).text
    assert choice(html, "brewery") == "Brewery 6 BP, 1 lot Loyalty +1; Stability +1"
    assert choice(html, "noble-villa").startswith("Noble villa 12 BP")  # the castle halves it
    assert "water" in choice(html, "pier")
    assert "Ford is besieged by: Ogres" in vale.request(f"{TOWN}&town=0202").text


def test_only_what_an_army_can_do_is_offered(vale):
    assert DrawnForm(vale.request(GUARD).text, "merge").offered["other"] == ["Pikes"]
    assert "weapons" not in DrawnForm(vale.request(GUARD).text, "equip").offered["with"]
    vale.game.run("battle start Pikes vs Ogres")
    forms = set(re.findall(r'<form method="post" id="([^"]*)"', vale.request(PIKES).text))
    assert forms & {"equip", "merge", "split", "disband", "standing"} == {"standing"}


def test_ranged_weapons_are_one_purchase(vale):
    vale.game.run('kingdom supply "Iron Vale" weapons')
    assert "Ranged weapons 2 BP" in choice(vale.request(PIKES).text, "ranged")
    fill(vale, PIKES, "equip", {"with": "ranged"})
    assert vale.game.run("army show Pikes")["resources"] == {"ranged": 1}


def test_a_recruit_is_not_paid_for_until_he_has_somewhere_to_stand(table):
    table.game.run("kingdom add Aldor --treasury 50 --income 1")
    page = "kingdom?name=Aldor"
    assert fill(table, page, "recruit", {"name": "Unmapped", "cr": "1"}).status == 200
    table.game.run("map set 0101..0202 --terrain plains")
    refused = fill(table, page, "recruit", {"name": "Levy", "cr": "1"})
    assert "holds no land" in said(refused)
    assert table.game.run("kingdom show Aldor")["treasury"] == 49
    table.game.run("kingdom claim Aldor 0202 --free")
    fill(table, page, "recruit", {"name": "Levy", "cr": "1", "hex": ""})
    assert table.game.run("army show Levy")["hex"] == "0202"


def test_every_number_that_can_be_clicked_is_explained_as_that_number(vale):
    vale.game.play("""
        army reserve "Iron Guard"
        army teach Pikes expert-flankers
        battle start Pikes vs Ogres --fort Pikes=4 --condition fog
        battle round Pikes: aggressive expert-flankers 2 order 20 Ogres: 2
    """)
    links = {
        (unescape(address), plain(words).split()[0].lstrip("+"))
        for page in ("kingdoms", VALE, TOWN, GUARD, PIKES, "fights")
        for address, words in re.findall(
            r'<a class="why[^"]*" href="([^"]*)"[^>]*>(.*?)</a>', vale.request(page).text, re.DOTALL
        )
    }
    assert len(links) > 30
    for address, number in links:
        told = plain(vale.request(address).text.partition('id="document"')[2])
        # A sum has a colon before its value, and a number with no terms only its name.
        name = dict(parse_qsl(address)).get("part", "treasury|upkeep")
        shown = rf"(?i)(:|{name}) \+?{re.escape(number)}(?![\d/])"
        assert re.search(shown, told), (address, number, told)


def test_a_player_and_the_past_get_the_sheet_with_no_form(vale):
    for eyes in (f"as={quote('Iron Vale')}", "at=40"):
        for page in (COUNCIL, GUARD):
            answer = vale.request(f"{page}&{eyes}")
            assert (answer.status, 'method="post"' in answer.text) == (200, False)


def test_a_design_that_a_player_asked_for_is_made_or_turned_down(realm):
    realm.game.play("""
        orders submit --kingdom Aldor --text "design Wolves: fast riders" \
            --text "design Dragons: big"
        turn end
    """)
    assert "No dragon" in said(fill(realm, "units", "decline-2", {"reason": "No dragon would"}))
    fill(realm, "units?name=Aldor&design=Wolves", "new-unit", {"cr": "2"})
    assert realm.game.run("unit show Wolves")["units"][0]["kingdoms"] == ["Aldor"]
    assert "asked for" not in realm.request("units").text


def test_arrears_are_offered_for_payment_once_they_can_be_paid(realm):
    realm.game.play("kingdom set Aldor --income 0\nkingdom bp Aldor -67 theft\nturn end")
    assert "Pay the arrears" not in realm.request("army?name=Spears").text
    realm.game.run("kingdom bp Aldor 20 gift")
    assert realm.game.run("army show Spears")["arrears"] == 5
    fill(realm, "army?name=Spears", "deed-1", press="Pay the arrears of 5 BP")
    assert realm.game.run("army show Spears")["arrears"] == 0
