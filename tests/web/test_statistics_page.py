"""Statistics, biographies and the chronicle, with no SQL."""

import re

import pytest

from kronika_projections.statistics.meanings import TOPICS
from tests.web.test_history_page import REPORTED, text_of

AFFAIRS = """
map set 0101..0303 --terrain plains
rules set realm.census on
kingdom add Aldor --treasury 90 --population 12000
kingdom add Brevia --treasury 60 --population 12000 --income 12
kingdom add Cyrna --treasury 60 --population 12000 --income 12
kingdom claim Aldor 0101 0102 --free
kingdom settle Aldor "Żółty Bród" 0101 --free
pact add Aldor Brevia --name Oath --non-aggression
turn end
kingdom send Brevia Cyrna 17
kingdom event Aldor bandit-activity --free
kingdom war Brevia Aldor
army add Riders --kingdom Brevia --cr 4 --soldiers 100 --hex 0102
kingdom conquer Brevia 0102
turn end
"""


def rows(table, query):
    page = table.request(query).text
    assert "feedback refused" not in page
    cells = (re.findall(r"<td[^>]*>(.*?)</td>", row) for row in re.findall("<tr>.*", page))
    return [[re.sub("<[^>]*>", "", cell) for cell in row] for row in cells if row]


@pytest.mark.parametrize("script", ["", AFFAIRS, REPORTED])
def test_every_topic_says_what_its_figures_mean(table, script):
    table.game.play(script)
    for id, topic in TOPICS.items():
        said = text_of(answer := table.request(f"statistics?topic={id}"))
        assert (answer.status, topic.meaning in said) == (200, True), id
        assert "feedback refused" not in answer.text


def test_the_kingdoms_five_questions_are_answered(table):
    table.game.play(AFFAIRS)
    held = [["1", "2", "Aldor", ""], ["2", "…", "Brevia", ""]]
    assert rows(table, "statistics?topic=land&name=0102") == held
    assert rows(table, "statistics?topic=land&name=zolty+brod") == [
        ["1", "…", "Aldor", "Żółty Bród"]
    ]
    growth = rows(table, "statistics?topic=growth&name=Aldor&turns=1-2")
    assert [row[:2] for row in growth if len(row) > 8] == [["2", "1"], ["1", "2"]]
    assert growth[-1][:2] == ["Żółty Bród", "1"]
    cost = table.game.run('sql "select sum(bp), sum(unrest) from kingdom_events"')["rows"][0]
    totals, *events = rows(table, "statistics?topic=events")
    assert totals == ["Aldor", str(len(events)), *map(str, cost)]
    assert any("andit" in event[2] for event in events)
    [paid] = rows(table, "statistics?topic=payments")
    assert (paid[0], paid[1], paid[3]) == ("Brevia", "Cyrna", "17")
    assert rows(table, "statistics?topic=payments&turns=1") == []
    assert rows(table, "statistics?topic=payments&as=Aldor") == []
    assert rows(table, "statistics?topic=pacts")[0] == ["2", "Brevia", "Oath", "Aldor"]
    overview = table.request("statistics")
    assert "Brevia conquers: hex 0102." in text_of(overview)
    assert "Brevia breaks a pact: Oath." in text_of(overview)
    assert re.search(r'<svg[^>]*class="chart".*<a href="history\?turns=2"', overview.text)


def test_a_biography_runs_from_muster_to_the_end(table):
    table.game.play(REPORTED)
    assert 'href="biography?army=Riders"' in table.request("statistics?topic=armies").text
    assert [row[:3] for row in rows(table, "biography?army=riders")] == [
        ["1", "It enters the campaign.", ""],
        ["3", "A battle against Spears", "defeat"],
        ["3", "It is destroyed.", ""],
    ]
    assert table.request("biography?army=Levy&as=Aldor").status == 400
    assert "operation?n=" not in table.request("biography?army=Spears&as=Aldor").text


def test_a_heros_biography_has_his_wounds_and_opponents(table):
    table.game.play("""character add Anna --fencing 16 --skill 4 --endurance 13
        character add Bob --fencing 12 --skill 1 --endurance 10
        fence start Anna vs Bob
        fence round Anna: ks=2 Bob: ks=0 endurance pass""")
    told = [row[1] for row in rows(table, "biography?character=Bob")]
    assert told[:2] == ["A fight against Anna", "A wound taken, from: Anna"]


def test_a_list_that_is_cut_says_so_and_can_be_read_in_full(table):
    for n in range(14):
        table.game.play(f"""army add A{n} --cr 3 --soldiers 100
            army add B{n} --cr 3 --soldiers 100
            battle start A{n} vs B{n}
            battle round A{n}:""")
    luck = text_of(table.request("statistics?topic=luck"))
    assert "12 of 28 are shown" in luck
    for topic, first in (("luck", 12), ("armies", 25)):
        assert "Show the whole list" in table.request(f"statistics?topic={topic}").text
        assert len(rows(table, f"statistics?topic={topic}")) == first
        assert len(rows(table, f"statistics?topic={topic}&all=on")) == 28
    assert [row[0] for row in rows(table, "statistics?topic=luck&name=B13")] == ["B13"]
    assert table.game.run("stats luck")["truncated"]
    assert not table.game.run("stats luck --limit 0")["truncated"]


def test_the_chronicle_is_saved_for_its_reader(realm):
    assert re.search(r'type="radio" name="for" [^>]*required', realm.request("statistics").text)
    assert 'name="for" value="master" checked' not in realm.request("statistics").text

    def armies(query):
        text = realm.request(f"chronicle?save=on&format=bbcode&{query}").text
        return [name for name in ("Spears", "Ambushers") if name in text]

    assert armies("for=master") == armies("") == ["Spears", "Ambushers"]
    assert armies("for==Aldor") == armies("as=Aldor&for=master") == ["Spears"]
    assert armies("for=public") == armies("for=nonsense") == []


def test_a_kingdoms_luck_holds_its_armies_dice(table):
    table.game.play(AFFAIRS + "army add Orcs --cr 4 --soldiers 100\nbattle start Riders vs Orcs")
    table.game.run("battle round Riders: 3 Orcs: 4")
    rollers = {row[0] for row in rows(table, "statistics?topic=luck&name=Brevia")}
    assert rollers - {"Brevia"} == {"Riders"}


def test_a_player_is_in_the_luck_chart_however_few_dice_he_threw(table):
    table.game.play("""
        character add Zed --player --dice 1 --fencing 15 --skill 1 --endurance 10
        character add M --count 13 --minor --fencing 9 --skill 1
        fence start Zed vs M1-13
        fence round Zed: 20 M1-13: ks=0
    """)
    shown = [row[0] for row in rows(table, "statistics?topic=luck")]
    assert (shown[0], len(shown)) == ("Zed", 12)


def test_the_chronicle_has_the_pages_colours_and_a_way_back_but_its_file_has_not(table):
    dark = {"Cookie": "kronika-theme=dark"}
    page, file = (table.request(f"chronicle{q}", headers=dark).text for q in ("", "?save=on"))
    for mark in ('<html data-theme="dark"', '<a href="statistics">'):
        assert (mark in page, mark in file) == (True, False)
