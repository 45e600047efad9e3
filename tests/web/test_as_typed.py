"""Fields take what a person writes in them, and answer in his words."""

import re
from urllib.parse import quote

import pytest

from kronika_web.forms.opponents import opponent_words
from tests.web.conftest import REALM
from tests.web.drawn_forms import DrawnForm, fill, said
from tests.web.test_boards import START, layout, words
from tests.web.test_forms import marked, send

POLISH = {"Cookie": "kronika-lang=pl"}
SAILORS = [f"Zły marynarz{number}" for number in range(1, 9)]
DECK = """
character add "Anna de Łęcka" --player --fencing 12 --skill 5 --endurance 11
character add "Zły marynarz" --count 8 --minor --fencing 8 --skill 2 --endurance 8
"""
TOWNS = """
kingdom settle Aldor "Nowy Dwór" 0101 --free
map name 0402 "Wilcza Przełęcz"
"""


@pytest.mark.parametrize(
    ("text", "others", "meant"),
    [
        ("1-3", [], ["Zły marynarz1-3"]),
        ("M1-3", [], ["Zły marynarz1-3"]),
        ("Zły marynarz 1 \u2013 3, 7 i 8", [], ["Zły marynarz1-3", *SAILORS[6:]]),
        ("Zły marynarz1-Zły marynarz3", [], ["Zły marynarz1-3"]),
        ("Jan, syn Piotra i 2", ["Jan, syn Piotra"], ["Jan, syn Piotra", "Zły marynarz2"]),
        ("Agent 7 Bis, 2", ["Agent 7 Bis"], ["Agent 7 Bis", "Zły marynarz2"]),
        ("M1-2 marynarz 4", ["M1", "M2"], ["M1-2", "Zły marynarz4"]),
        ("Bosman M1-2", ["Bosman", "M1", "M2"], ["Bosman", "M1-2"]),
        # With two mobs a bare number is nobody's, and is refused as a name.
        ("1-2", ["M1", "M2"], ["1-2"]),
    ],
)
def test_opponents_are_named_as_at_the_table(text, others, meant):
    assert opponent_words(text, SAILORS + others, SAILORS + others) == meant


def test_a_mob_of_several_words_is_faced_and_a_count_is_called_among_the_dice(table):
    table.game.play(DECK)
    typed = {"Anna de Łęcka:side": "1", "Zły marynarz1-8:side": "2", "name": "Bunt"}
    send(table, START, "start", typed | {"Anna de Łęcka:faces": "marynarz 2-3"})
    assert layout(table)[0] == "Anna de Łęcka Zły marynarz2 Zły marynarz3"
    board = re.search(r'id="(fence-Bunt-\d+)"', table.request("fights").text)[1]
    refused = words(send(table, "fights", board, {"Anna de Łęcka:dice": "hop"}, "pl"))
    assert "Do wyboru: Atak," in refused
    typed = {"Anna de Łęcka:dice": "2 sukcesy", "Zły marynarz2:dice": "1; 2 i 3"}
    assert send(table, "fights", board, typed).status == 200
    counts = table.game.run('sql "select character, successes from declarations"')["rows"]
    assert (dict(counts)["Anna de Łęcka"], dict(counts)["Zły marynarz2"]) == (2, 3)


@pytest.mark.parametrize(
    "route",
    [
        "0302, Wilcza Przełęcz, nowy dwor",
        "0302,0402,0101",
        "03,02 -> 0402 → Nowy Dwór",
        "0302 - 0402 - 0101",
    ],
)
def test_a_route_has_commas_arrows_and_the_names_of_places(realm, route):
    realm.game.play(TOWNS)
    assert send(realm, "army?name=Spears", "march", {"waypoints": route}).status == 200
    line = realm.game.run("log --limit 1")["operations"][-1]["line"]
    assert line.replace("03,02", "0302").endswith("0302 0402 0101")


def test_one_hex_may_be_given_by_its_name(realm):
    realm.game.play(TOWNS)
    send(realm, "army?name=Spears", "guard", {"hex": "Wilcza Przełęcz"})
    assert "0402" in realm.game.run("log --limit 1")["operations"][-1]["line"]
    levy = {"name": "Levy", "soldiers": "100", "cr": "1", "hex": "Nowy Dwór"}
    send(realm, "kingdom?name=Aldor", "recruit", levy)
    assert realm.game.run("army show Levy")["hex"] == "0101"


def test_a_roster_may_place_an_army_by_its_town(game, tmp_path):
    game.play(REALM + TOWNS)
    (roster := tmp_path / "r.csv").write_text(
        "nazwa;cr;żołnierze;heks\nJazda;2;100;nowy dwór", "utf-8"
    )
    game.run(f'army import "{roster}" --kingdom Aldor')
    assert game.run("army show Jazda")["hex"] == "0101"


def test_of_a_lines_orders_the_one_that_will_fail_is_marked(realm):
    realm.game.play(TOWNS)
    text = "W Nowym Dworze buduję katedrę i zamek."
    check = {"kingdom": "Aldor", "text": text, "preview": "alone"}
    told = words(send(realm, "turn", "orders", check))
    assert "cathedral in Nowy Dwór → build castle in Nowy Dwór (it fails)" in told


def test_a_missing_statistic_is_named_in_polish_at_its_field(table):
    form = re.search(r'<form method="post" id="([^"]+)"', table.request("characters").text)[1]
    answer = send(table, "characters", form, {"name": "Anna", "fencing": "12"}, "pl")
    assert "Anna potrzebuje jeszcze: Umiejętność, Wytrwałość." in words(answer)
    assert marked(answer) == ["skill"]


def test_no_rule_is_cited_by_its_id_and_a_barred_work_says_what_it_needs(realm):
    realm.game.play(TOWNS + "rules preset ultimate-campaign")
    panel = words(realm.request("realm?hex=0101", headers=POLISH))
    assert re.search(r"karczma, [^:]+ : Najpierw zbuduj: ", panel)
    mill = {"form": "hex-build", "command": "town build", "kingdom": "Aldor", "places": "0101"}
    refused = words(realm.post("realm?hex=0101", mill | {"what": "mill"}))
    assert "it must stand by water." in refused
    realm.game.play("battle start Spears vs Ambushers\nbattle round")
    record = words(realm.request("disputes?about=Spears"))
    assert "The rules behind it" in record
    assert "realm." not in panel + refused + record
    assert "realm.building-needs" in realm.type("kingdom build Aldor mill 0101").text


def test_the_set_up_leads_to_the_borders_brush_a_free_capital_and_unit_types(table):
    table.game.play("map set 0101..0303 --terrain plains\nkingdom add Aldor --treasury 9")
    steps = table.request("setup?play=realm").text
    assert 'href="units"' in steps
    painting = table.request(re.search(r'href="([^"]+)"[^>]*>Paint the borders', steps)[1]).text
    assert DrawnForm(painting, "paint").values["brush"] == ["holder:Aldor"]
    table.game.run("kingdom claim Aldor 0101 0102 --free")

    def first_button(hex):
        return next(iter(DrawnForm(table.request(f"realm?hex={hex}").text, "hex-settle").buttons))

    assert first_button("0101") == "It stands already (free)"
    table.game.run("kingdom settle Aldor Seat 0101 --free")
    assert first_button("0102").startswith("Found it")
    check = {"kingdom": "Aldor", "text": "recruit 100 Pikes as Levy in Seat", "preview": "alone"}
    assert "must first add it to the unit types" in send(table, "turn", "orders", check).text


@pytest.mark.parametrize("asked", ["Straży Portowej", "Starej Łebie", "Łeby", "Czarnymi Wilkami"])
def test_history_is_searched_in_any_case(realm, asked):
    realm.game.play("""army add "Straż Portowa" --cr 1 --soldiers 100
        army add "Czarne Wilki" --cr 1 --soldiers 100
        kingdom settle Aldor "Stara Łeba" 0101 --free""")
    found = realm.request(f"history?q={quote(asked)}", headers=POLISH).text
    assert len(set(re.findall(r'href="operation\?n=(\d+)"', found))) == 1


def test_a_campaign_joined_under_way_counts_only_the_turns_that_were_played(game):
    game.play("kingdom add Aldor --income 5\nturn set 36\nturn end 36\nturn end 37")
    assert re.search(r"Turns ended\W+2\b", game.say("stats"))


def test_a_refused_form_opens_only_the_fold_that_holds_the_fault(table):
    typed = {"name": "Ann", "fencing": "12", "skill": "3", "endurance": "11"}
    for wrong, opened in (({"skill": "many"}, 0), ({"dice": "many"}, 1)):
        answer = fill(table, "characters", "add-fencer", typed | wrong)
        assert (answer.status, answer.text.count('<details class="fold" open>')) == (422, opened)


def test_a_town_under_way_is_entered_at_once_and_a_number_may_have_its_unit(realm):
    fill(
        realm,
        "kingdom?name=Aldor",
        "treasury",
        {"amount": "1.000 BP", "reason": "a hoard"},
        language="pl",
    )
    realm.game.play(TOWNS)
    before = realm.game.run("kingdom show Aldor")["treasury"]
    typed = {"stands=house": "3", "stands=castle": "1"}
    fill(realm, "kingdom?name=Aldor&part=settlements", "standing", typed)
    sheet = realm.game.run("kingdom show Aldor")
    assert sheet["settlements"][0]["buildings"] == {"castle": 1, "house": 3}
    assert sheet["treasury"] == before > 1000


def test_a_house_rule_is_confirmed_in_words_and_warns_of_a_test_that_cannot_pass(table):
    answer = fill(table, "rules?subject=monastyr", "rules", {"monastyr.test-successes": "5"})
    assert "Successes that pass an Endurance or Shooting test: 5." in said(answer)
    assert "more successes (5) than it has dice (3)" in said(answer)


def test_a_building_promises_a_discount_only_where_the_rules_give_one(realm):
    realm.game.play(TOWNS)
    page = "kingdom?name=Aldor&part=settlements"
    assert "halves the price of" not in realm.request(page).text
    realm.game.run("rules set realm.discounts one")
    assert "halves the price of" in realm.request(page).text
