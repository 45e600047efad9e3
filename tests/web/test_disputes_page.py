"""A dispute from the complaint to the post."""

import re
from urllib.parse import quote

import pytest

from tests.web.test_history_page import REPORTED, shown, submit, text_of

NAME = "Battle in hex 0301, turn 3"
PAGE = f"disputes?name={quote(NAME)}"


@pytest.fixture
def disputed(table):
    table.game.play(REPORTED)
    assert 'href="disputes?about=Riders-1"' in table.request("disputes").text
    assert shown(table, "disputes?about=Riders", "dispute")["party"] == ["Aldor", "Brevia"]
    submit(table, "disputes?about=Riders", "dispute", complaint="We withdrew.", by="Brevia")
    return table


def verdict(table):
    found = table.game.run(f'dispute show "{NAME}"')
    return found["verdict"], found["remedies"]


def test_a_compensation_is_paid_picked_as_the_remedy_and_the_verdict_corrected(disputed):
    treasury = disputed.game.run("kingdom show Brevia")["treasury"]
    disputed.game.run("kingdom bp Aldor 3 unrelated")
    submit(disputed, PAGE, "compensation", amount="7")
    paid = disputed.head
    assert disputed.game.run("kingdom show Brevia")["treasury"] == treasury + 7
    assert "unrelated" in disputed.request(PAGE).text
    submit(disputed, PAGE, "verdict", verdict="compensated", reasons="My slip.")
    assert verdict(disputed) == ("compensated", [paid])
    assert (submit(disputed, PAGE, "verdict").status, disputed.head) == (422, paid + 1)
    submit(disputed, PAGE, "verdict", verdict="rejected", remedy=[])
    assert verdict(disputed) == ("rejected", [])


def test_the_record_stays_as_it_stood_once_the_battle_is_amended(disputed):
    def record():
        return re.search(r'id="record".*id="alternative"', disputed.request(PAGE).text, re.S)[0]

    before = record()
    orders = {"is.army": "Riders", "is.text": "withdraw under 15 HP"}
    assert shown(disputed, PAGE, "insert")["later"] == ["until"]
    assert "Who has been told" in submit(disputed, PAGE, "insert", **orders, preview="alone").text
    submit(disputed, PAGE, "insert", **orders)
    assert "Riders: destroyed" in before
    assert disputed.game.run("army show Riders")["status"] != "destroyed"
    assert record() == before
    assert shown(disputed, PAGE, "verdict")["remedy"] == [str(disputed.head)]


@pytest.mark.parametrize(("later", "stands"), [("until", True), ("keep", True), ("again", False)])
def test_the_post_says_when_later_play_stands_in_spite_of_the_change(disputed, later, stands):
    orders = {"is.army": "Riders", "is.text": "withdraw under 15 HP", "later": later}
    assert submit(disputed, PAGE, "insert", **orders).status == 200
    submit(disputed, PAGE, "verdict", verdict="amended", reasons="A lost order.")
    assert verdict(disputed)[1]
    assert ("Later play stands as it was reported" in disputed.request(PAGE).text) == stands


def test_the_post_is_written_for_whoever_is_chosen(disputed):
    for query, flags in [("", ""), ("&for=public", "--public"), ("&for==Aldor", "--as Aldor")]:
        post = disputed.game.say(f'dispute show "{NAME}" --format bbcode {flags}')
        # The page leaves out the rules' ids, which only the last table holds.
        post = post.partition("[code]")[0]
        assert " ".join(post.split()) in text_of(disputed.request(PAGE + query)), flags


def test_the_form_says_that_a_fight_is_posted_in_full_and_shows_the_post_first(realm):
    realm.game.play("""character add Anna --fencing 16 --skill 4 --endurance 13
        character add Bob --fencing 12 --skill 1 --endurance 10
        fence start Anna vs Bob
        fence round Anna: 2 3 4 Bob: 18 19 20""")
    head = realm.head
    for page in ("disputes?about=Anna", f"disputes?operation={head}"):
        said = text_of(realm.request(page))
        assert "shows this fight in full" in said
        assert "what is public" not in said
        assert "18 19 20" in submit(realm, page, "dispute", complaint="No.", preview="alone").text
    assert realm.head == head


def test_a_battle_is_found_by_its_place_or_by_either_sides_name_for_it(table):
    table.game.play(REPORTED + "\nmap name 0301 Oxford")
    for words, found in [
        ("Spears-1", True),
        ("oxford", True),
        ("0301 riders", True),
        ("Levy", False),
    ]:
        page = table.request(f"disputes?q={quote(words)}")
        assert ("disputes?about=Riders-1" in page.text) == found, words
    assert "Spears-1 (Aldor), Riders-1 (Brevia)." in text_of(table.request("disputes"))


def test_neither_side_reads_the_others_name_for_the_battle(disputed):
    assert "Riders-1" not in disputed.game.say(f'dispute show "{NAME}" --as Aldor')
    assert "Battle in hex 0301: Riders (ACR" in disputed.game.say(f'dispute show "{NAME}"')


def test_a_verdict_is_corrected_with_the_amendment_made_since(disputed):
    submit(disputed, PAGE, "verdict", verdict="rejected", reasons="No such order.")
    unready = submit(disputed, PAGE, "insert", **{"is.army": "Riders"}, preview="alone")
    assert "Fill in “Standing orders”." in unready.text
    submit(disputed, PAGE, "insert", **{"is.army": "Riders", "is.text": "withdraw under 15 HP"})
    amendment = disputed.head
    submit(disputed, PAGE, "verdict", verdict="amended", reasons="I found it.")
    assert verdict(disputed) == ("amended", [amendment])
    opening = disputed.game.say(f'dispute show "{NAME}"').partition("The record")[0]
    for words in (
        "I found it.",
        "earlier verdict: complaint rejected",
        "Riders: no longer destroyed",
    ):
        assert words in opening
    assert "No such order." not in opening

    def post(query):
        return disputed.request(PAGE + query).text.partition('id="post"')[2]

    assert "under 15 HP" in post("")
    assert "quotes orders that only Brevia knows" in post("")
    assert "under 15 HP" not in post("&unquoted=on")


def test_the_game_master_sees_what_the_players_wrote_for_that_turn(realm):
    realm.game.play("""orders submit --kingdom Aldor --text "Spears: hold, and mind the ford"
        battle start Spears vs Ambushers
        battle run
        dispute open ford "I wrote otherwise." --about Spears""")
    page = realm.request("disputes?name=ford").text.partition('id="post"')[0]
    assert "mind the ford" in page
