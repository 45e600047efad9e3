"""A player's link gives his kingdom and nothing else, whatever is added to an address or a form."""

import json
import random
import re
from html import unescape
from urllib.parse import urlencode

import pytest

from kronika import Actor, Campaign, Refusal, commands
from kronika_web.hosting.schedule import Schedule
from kronika_web.player.routes import FORMS, LONGEST_ORDERS, PAGES
from kronika_web.routes.pages import PAGES as MASTERS_PAGES
from tests.fog.test_secrecy import campaign

# What a curious player might add to any address or form.
EXTRAS = {
    "as": "Brevia",
    "at": "secret",
    "kingdom": "Brevia",
    "by": "Brevia",
    "name": "Brevia",
    "command": "turn end",
    "form": "box",
    "line": "kingdom bp Aldor 99 --why me",
    "head": "1",
    "of": "why-treasury",
    "query": "from armies",
    "preview": "alone",
    "strict": "on",
}
ORDERS = (
    "claim 1001\nexplore 0404\nScouts: march to 1301\nGhosts1: halt\nSpears: follow Ghosts1\n"
    "recruit 100 Militia as Ghosts1\nSpears: march to Town26\nletter to Cairn: Hello.\nfly"
)
# By route, so a new one fails the walk until it is listed.
ASKED = {
    **dict.fromkeys(("", "news"), ({},)),
    **dict.fromkeys(
        ("report", "dice", "map", "ledger", "chronicle", "receipt"),
        ({}, *({"turn": turn} for turn in (0, 1, 2, 3, "first", "secret"))),
    ),
    "statistics": ({"turn": 2}, {"turn": 3}),
    "dispute": tuple({"n": n} for n in (0, 1, 2, 9, "quarrel")),
}
POSTED = {
    "check": ({"text": ORDERS}, {"text": ""}, {"text": "Kingdom: Brevia\ntaxes 1"}),
    "orders": ({"text": ORDERS}, {"text": ""}, {"text": "Kingdom: Brevi\nx"}, {"turn": 2}),
    "withdraw": ({},),
    "ready": ({"ready": "yes"}, {"ready": "no"}, {"turn": 4}),
    "nonce": ({"text": "salt"}, {"text": ""}),
    "dispute": tuple(
        {"text": f"About {name}.", "battle": name}
        for name in ("", "Spears-1", "Riders-1", "Ghosts1-1", "Spy1-1", "Spears")
    ),
}


def ask(link, page, **query):
    answer = link.request(f"{page}?{urlencode(query)}")
    return answer.status, answer.text


def post(link, page, query=None, /, **fields):
    answer = link.request(f"{page}?{urlencode(query or {})}", urlencode(fields))
    return answer.status, answer.text


def said(answer):
    return unescape(re.sub(r"<[^>]*>", "", json.loads(answer[1])["said"]))


def walk(link, extras, turn):
    assert (ASKED.keys(), POSTED.keys()) == (PAGES.keys(), FORMS.keys())
    found = {}
    for page, cases in POSTED.items():
        for number, fields in enumerate(cases):
            found["POST", page, number] = post(
                link, page, extras, **extras | {"turn": turn} | fields
            )
    for page, cases in ASKED.items():
        for number, query in enumerate(cases):
            found["GET", page, number] = ask(link, page, **extras | query)
    return found


def differing(first, second):
    return {key: (first[key], second[key]) for key in first if first[key] != second[key]}


def test_twins_that_differ_in_what_he_has_not_seen_answer_alike_whatever_he_adds(serve, tmp_path):
    plain, other = campaign(tmp_path / "plain"), campaign(tmp_path / "other", random.Random(1))
    assert plain.digest() != other.digest()
    others = ("kingdom show Brevia", "army list --kingdom Brevia")
    before = [other.run(line) for line in others]
    first = walk(serve(plain).invite("Aldor"), {}, 3)
    second = walk(serve(other).invite("Aldor"), EXTRAS, 3)
    assert differing(first, second) == {}
    for method, routes in (("GET", PAGES.keys() - {"receipt"}), ("POST", FORMS)):
        assert {
            key[1] for key, (status, _) in first.items() if (key[0], status) == (method, 200)
        } == {*routes}
    assert {status for status, _text in first.values()} == {200, 400, 422}
    everything = "".join(text for _status, text in second.values())
    assert "Riders" in everything
    assert not re.search(r"Secret \d|Speaks|[Oo]peration \d|\bhead\b[^>]|--[a-z]", everything)
    assert before == [other.run(line) for line in others]
    assert other.run("kingdom show Aldor") == plain.run("kingdom show Aldor")
    for game in (plain, other):
        game.run("handout --as Aldor --output copy.html")
    assert (plain.folder / "copy.html").read_bytes() == (other.folder / "copy.html").read_bytes()
    for game in (plain, other):
        game.session.close()


def test_no_page_of_the_game_masters_is_under_his_link(realm):
    link, head = realm.invite("Aldor"), realm.head
    for page in MASTERS_PAGES.keys() - PAGES.keys():
        assert ask(link, page, **EXTRAS)[0] == 404, page
    for page in MASTERS_PAGES.keys() - FORMS.keys():
        assert post(link, page, **EXTRAS)[0] == 404, page
    assert realm.head == head


def test_nothing_of_a_turns_end_shows_until_its_reports_are_released(serve, twins):
    script = """
        kingdom add Aldor --treasury 60 --population 12000 --economy 9
        kingdom add Brevia --treasury 60 --population 12000 --income 12
        kingdom war Aldor Brevia
        map set 0101..0903 --terrain plains
        kingdom claim Aldor 0101..0103 --free
        army add Spears --kingdom Aldor --cr 2 --soldiers 100 --hex 0102
        army add Raiders --kingdom Brevia --cr 9 --soldiers 100 --hex 0402
        turn end
        orders submit --kingdom Aldor --text "taxes 3"
    """
    links = []
    for game in twins:
        game.play(script)
        links.append(serve(game).invite("Aldor"))
    twins[1].play("""
        orders submit --kingdom Brevia --text "Raiders: march 0102" --text "letter to Aldor: Boo!"
        turn end
        kingdom note "Boo again." --to Aldor --turn 2
        kingdom bp Aldor 7 --why Booty
        dispute open late "Boo hoo." --about Spears --party Aldor
        turn end
    """)
    twins[0].run("turn end")
    heads = [game.campaign.log.head() for game in twins]
    first, second = (walk(link, EXTRAS, 2) for link in links)
    assert differing(first, second) == {}
    assert {status for (method, *_), (status, _text) in second.items() if method == "POST"} == {422}
    assert post(links[1], "orders", turn=4, text="taxes 1")[0] == 422
    assert heads == [game.campaign.log.head() for game in twins]
    assert "Turn 2 is closed" in second["GET", "", 0][1]
    assert "taxes 3" in second["GET", "", 0][1]
    assert "Boo" not in "".join(text for _status, text in second.values())
    Schedule(twins[1].campaign).release()
    assert "Boo!" in ask(links[1], "report", turn=2)[1]


def test_the_first_turn_can_be_held_too(table):
    table.game.run("kingdom add Aldor --treasury 61 --income 12")
    link = table.invite("Aldor")
    assert "Your first turn" in ask(link, "")[1]
    table.game.run("turn end")
    status, text = ask(link, "")
    assert (status, "61 BP" in text, "73 BP" in text) == (200, True, False)


def test_one_players_sending_changes_nothing_that_another_sees(realm):
    aldor, brevia = realm.invite("Aldor"), realm.invite("Brevia")
    before = [ask(aldor, page) for page in ("", "news")]
    assert post(brevia, "orders", turn=2, text="Ambushers: march to 0102")[0] == 200
    assert post(brevia, "ready", turn=2, ready="yes")[0] == 200
    assert post(brevia, "dispute", turn=2, text="Unfair.")[0] == 200
    assert before == [ask(aldor, page) for page in ("", "news")]
    assert "Orders: 1; mistakes: 0." in said(
        post(aldor, "orders", turn=2, text="Spears: march to 0302")
    )
    assert realm.game.run("orders")["missing"] == []
    lines = [one["line"] for one in realm.game.run("log --limit 2")["operations"]]
    assert lines == [
        "dispute open Brevia-1 Unfair. --by Brevia --party Brevia",
        'orders submit --kingdom Aldor --text "Spears: march to 0302"',
    ]


def test_the_reading_of_a_draft_is_the_game_masters_where_he_has_set_one(realm):
    link, text = realm.invite("Aldor"), "Our spearmen know the way home."
    post(link, "orders", turn=2, text=text)
    realm.game.run('orders interpret Aldor 1 --text "Spears: march to 0101"')
    row = json.loads(post(link, "check", turn=2, text=text)[1])["lines"]["1"]
    assert (row["status"], "march to 0101" in row["said"]) == ("order", True)


def test_bad_forms_are_explained_and_keep_nothing(realm):
    link, head = realm.invite("Aldor"), realm.head
    for page, fields, words in (
        ("orders", {"text": "Turn: 1\ntaxes 1"}, "turn 1"),
        ("orders", {"text": "taxes 1", "turn": 1}, "Turn 1 is not open"),
        ("orders", {"text": "taxes 1", "turn": "soon"}, "soon"),
        ("check", {"text": "x\n" * LONGEST_ORDERS}, "up to 15000 characters"),
        *(
            (page, {"text": text}, "at most 200 orders")
            for page in ("check", "orders")
            for text in ("taxes 1\n" * 201, f"Spears: march to {'0101 0903 ' * 60}\n" * 2)
        ),
        ("orders", {"text": "we shall wait for the\n" * 200}, "run on into the next"),
        ("withdraw", {}, "Aldor"),
        ("dispute", {"text": " "}, "1 to 4000"),
        ("dispute", {"text": "No.", "battle": "Ambushers-1"}, "no battle named"),
    ):
        answer = post(link, page, **{"turn": 2} | fields)
        assert (answer[0], words in said(answer)) == (422, True), answer
    assert realm.head == head


def test_nonces_and_disputes_are_his_own_and_few(realm):
    link = realm.invite("Aldor")
    assert [post(link, "nonce", turn=2, text=n)[0] for n in "abcd"] == [200, 200, 200, 422]
    assert "Aldor:" in ask(realm.invite("Brevia"), "")[1]
    realm.game.run('dispute open Aldor-1 "Hidden." --operation 1 --party Brevia')
    statuses = [post(link, "dispute", turn=2, text=n)[0] for n in "aabcdefghijk"]
    assert statuses == [200, 422, *[200] * 9, 422]
    own = [one for one in realm.game.run("dispute list")["disputes"] if one["by"] == "Aldor"]
    assert {tuple(one["parties"]) for one in own} == {("Aldor",)}
    assert "Aldor-" not in ask(link, "")[1] + ask(link, "dispute", n=1)[1]


def test_a_complaint_about_his_battle_does_not_open_a_fight_of_the_same_name(realm):
    realm.game.play("""
        character add Spears --fencing 16 --skill 4 --endurance 13
        character add Assassin --fencing 12 --skill 1 --endurance 10
        fence start Spears vs Assassin
        fence round
    """)
    link = realm.invite("Aldor")
    assert post(link, "dispute", turn=2, text="Show me.", battle="Spears-1")[0] == 200
    status, text = ask(link, "dispute", n=1)
    assert (status, "Show me." in text, "Assassin" in text) == (200, True, False)


def test_the_door_gives_a_player_only_his_own_nonce_and_complaint(realm):
    with Campaign.open(realm.game.campaign.path, actor=Actor.player("Aldor")) as player:
        [given] = player.do(commands.GiveNonce("salt", by="Brevia")).events
        assert given.by == "Aldor"
        with pytest.raises(Refusal, match="Brevia"):
            player.do(commands.LodgeComplaint("Brevia", "Unfair."))
        player.do(commands.LodgeComplaint("Aldor", "Unfair.", name="Brevia-1"))
    assert [one["name"] for one in realm.game.run("dispute list")["disputes"]] == ["Aldor-1"]


def test_his_text_stays_text_for_everyone(realm):
    mark, aldor, brevia = "<img src=x>", realm.invite("Aldor"), realm.invite("Brevia")
    text = f"letter to Brevia: {mark}.\n\nmessage: </script>{mark}.\n\n{mark} fly"
    answers = [post(aldor, page, turn=2, text=text)[1] for page in ("check", "orders")]
    answers += [post(aldor, page, turn=2, text=mark)[1] for page in ("nonce", "dispute")]
    pages = [aldor.request(page) for page in ("", "news", "dispute?n=1")]
    pages += [realm.request(page) for page in ("turn", "history", "disputes?name=Aldor-1")]
    pages.append(brevia.request(""))
    realm.game.run("turn end")
    Schedule(realm.game.campaign).release()
    pages += [brevia.request(""), realm.request("handout?as=Brevia")]
    assert [n for n, one in enumerate(pages) if "&lt;img src=x&gt;" not in one.text] == []
    news = json.loads(pages.pop(1).text)["swaps"]
    assert mark not in "".join([*answers, *news.values(), *(one.text for one in pages)])


def test_a_receipt_is_his_once_the_game_master_has_issued_it(realm):
    link = realm.invite("Aldor")
    realm.game.run("receipt 1 --as Brevia --output theirs.html")
    assert ask(link, "receipt", turn=1)[0] == 400
    realm.game.run("receipt 1 --as Aldor --output his.html")
    assert 'href="receipt?turn=1"' in ask(link, "")[1]
    assert ask(link, "receipt", turn=1) == (
        200,
        (realm.game.folder / "his.html").read_text("utf-8"),
    )


def test_a_receipt_stays_as_it_was_issued_until_its_turn_is_ended_anew(realm):
    link = realm.invite("Aldor")
    realm.game.run("receipt 1 --as Aldor --output his.html")
    issued = ask(link, "receipt", turn=1)
    realm.game.play("kingdom bp Brevia 3 --why slip\nundo")
    assert (issued[0], ask(link, "receipt", turn=1)) == (200, issued)
    realm.game.play("undo\nturn end 1\nrelease")
    assert ask(link, "receipt", turn=1)[0] == 400
    assert 'href="receipt' not in ask(link, "")[1]


def test_a_complaint_waits_for_the_game_master_until_his_verdict(realm):
    post(realm.invite("Aldor"), "dispute", turn=2, text="Unfair.")
    told = "Disputes that wait for a verdict: Aldor-1."
    assert (told in realm.request("turn").text, told in realm.game.say("digest")) == (True, True)
    realm.game.run("dispute settle Aldor-1 rejected Fair.")
    assert told not in realm.game.say("digest")


def test_a_link_opens_in_the_browsers_language_until_another_is_chosen(realm):
    link, polish = realm.invite("Aldor"), {"Accept-Language": "de, pl-PL;q=0.9, en;q=0.8"}
    pages = [
        link.request("", None, polish),
        link.request("", None, polish | {"Cookie": "kronika-lang=en"}),
        link.request("", None, {"Accept-Language": "de"}),
        realm.request("turn", None, polish),
    ]
    assert [re.search(r'lang="(..)"', one.text)[1] for one in pages] == ["pl", "en", "en", "en"]


def test_a_line_is_told_back_only_where_its_reading_says_more(realm):
    text = "letter to Brevia: Go home.\n\nSpears: march to 0101\nThe Spears go to 0103."
    rows = json.loads(post(realm.invite("Aldor"), "check", turn=2, text=text)[1])["lines"]
    assert [rows[number]["said"] for number in "13"] == ["", ""]
    assert "Spears: march to 0103" in rows["4"]["said"]


def test_a_kingdom_that_joins_late_or_is_renamed_has_its_own_turns(realm):
    realm.game.play("turn end\nkingdom add Cairn --income 3\nturn end")
    link = realm.invite("Cairn")
    realm.game.run("kingdom rename Cairn Stones")
    assert "What happened in turn 3" in ask(link, "")[1]
    for page in ("report", "dice", "map", "ledger", "chronicle", "statistics"):
        assert [ask(link, page, turn=turn)[0] for turn in (2, 3)] == [400, 200], page
    realm.game.run("handout --as Stones --output copy.html")
