"""A dispute from the complaint to the post."""

import re

import pytest

from tests.web.test_history_page import REPORTED, shown, submit, text_of

PAGE = "disputes?name=Riders-1"


@pytest.fixture
def disputed(table):
    table.game.play(REPORTED)
    assert 'href="disputes?about=Riders-1"' in table.request("disputes").text
    assert shown(table, "disputes?about=Riders", "dispute")["party"] == ["Aldor", "Brevia"]
    submit(table, "disputes?about=Riders", "dispute", complaint="We withdrew.", by="Brevia")
    return table


def verdict(table):
    found = table.game.run("dispute show Riders-1")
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
        post = disputed.game.say(f"dispute show Riders-1 --format bbcode {flags}")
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
