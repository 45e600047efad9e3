"""The turn's screen: events, posts beside their readings, the turn's end, and the reports."""

import io
import re
import zipfile
from contextlib import nullcontext
from html import unescape
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from kronika.core import Refusal
from kronika.rulesets.realm.incidents.commands import PlayKingdomEvent
from kronika.rulesets.realm.incidents.rows import ROWS
from kronika_projections.explanations.incidents import effects_of
from tests.web.drawn_forms import fill

END = {"form": "end", "command": "turn end", "turn": 2}
POST = "Spears: march to 0302\n\nGhosts: march to 0101\nGM: Is <b>Brevia</b> at war?"


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def fetched(table, page):
    with urlopen(table.address + page) as answer:
        return answer.read()


def submit(table, kingdom, text, **more):
    fields = {"form": "orders", "command": "orders submit", "kingdom": kingdom, "text": text}
    return table.post("turn", fields | more)


@pytest.fixture
def drawn(realm):
    realm.game.play("""
        kingdom set Aldor --full
        rules set realm.event-roll.75 beneficial-kingdom
        rules set realm.event-roll.96 dangerous-kingdom
        kingdom event Aldor
    """)
    event = realm.game.run("kingdom events Aldor")["waiting"][0]["incident"]["event"]
    return realm, {"form": "drawn-x", "command": "settle event", "name": "Aldor", "event": event}


def test_each_line_of_a_post_stands_beside_its_reading(realm):
    submit(realm, "Aldor", "taxes 1")
    page = submit(realm, "Aldor", POST).text
    rows = [
        words(row.partition("<details")[0]) for row in page.split('<div class="post-line">')[1:]
    ]
    assert rows[0] == "1 Spears: march to 0302 Spears: march to 0302"
    assert re.match(r"3 Ghosts: march to 0101 .*Ghosts", rows[1])
    assert rows[2].startswith("4 GM: Is <b>Brevia</b> at war?")
    assert "Version 2, received" in page
    assert "taxes 1" in realm.request("view?of=orders&name=Aldor&part=1").text


def test_a_long_quotation_is_folded_and_an_order_is_not(realm):
    page = submit(realm, "Aldor", "> build a farm\n" * 8 + "\ntaxes 1").text
    assert "Lines 1–8 hold no orders" in page


def test_the_answer_for_a_player_gives_away_no_hidden_land(realm):
    submit(realm, "Aldor", "Spears: march to 0901")
    realm.game.run("map set 0901 --terrain sea")
    answer = words(realm.request("view?of=checked-orders&name=Aldor").text)
    assert " ".join(realm.game.say("orders check --kingdom Aldor --as Aldor").split()) in answer


def test_a_header_of_another_turn_can_be_overruled_and_orders_withdrawn(realm):
    assert submit(realm, "Aldor", "Turn: 1\ntaxes 1").status == 422
    assert submit(realm, "Aldor", "Turn: 1\ntaxes 1", turn=2).status == 200
    realm.post("turn", {"form": "withdraw-x", "command": "orders withdraw", "kingdom": "Aldor"})
    assert realm.game.run("orders")["missing"] == ["Aldor", "Brevia"]


def test_a_turn_that_follows_at_once_needs_a_tick(realm):
    realm.game.play('kingdom note "A comet." --public --turn 1\nreport --sent')
    head = realm.head
    assert "only just ended" in realm.post("turn", END).text
    assert realm.head == head
    realm.post("turn", END | {"sure": "on"})
    assert realm.post("turn", END | {"sure": "on"}).status == 422
    assert realm.game.run("turn show")["turn"] == 3


def test_orders_that_were_only_checked_hold_up_the_turn_without_a_script(realm):
    submit(realm, "Brevia", "taxes 2")
    checked = submit(realm, "Aldor", "taxes 1", preview="page").text
    [unkept] = re.findall(r'name="unkept" value="([^"]*)"', checked)
    refused = realm.post("turn", END | {"unkept": unkept})
    assert (refused.status, "\ntaxes 1</textarea>" in refused.text) == (422, True)
    realm.post("turn", END | {"unkept": " \r\n"})
    assert realm.game.run("turn show")["turn"] == 3


def test_ending_the_turn_never_discards_pasted_orders(page, realm):
    submit(realm, "Brevia", "taxes 2")
    page.goto(realm.address + "turn")
    page.locator("#orders [name=kingdom]").select_option("Aldor")
    page.get_by_label("The player's message").fill("Spears: march to 0302")
    expect(page.locator("#orders .preview")).to_contain_text("good orders: 1")
    page.get_by_role("button", name="End turn 2").click()
    expect(page.get_by_role("alert")).to_contain_text("have not been kept")
    page.locator("#orders [name=kingdom]").select_option("Aldor")
    page.get_by_role("button", name="Keep these orders").click()
    expect(page.locator(".post")).to_have_count(2)
    page.get_by_role("button", name="End turn 2").click()
    expect(page.locator("h1")).to_have_text("Turn 3")
    assert realm.game.run("army show Spears")["hex"] == "0302"


def test_a_reading_that_was_typed_and_not_confirmed_holds_up_the_turn(page, realm):
    submit(realm, "Aldor", "Ghosts: march to 0302")
    page.goto(realm.address + "turn")
    page.get_by_text("Set your own reading").click()
    page.get_by_label("The orders that it stands for").fill("Spears: march to 0302")
    page.get_by_role("button", name="End turn 2").click()
    expect(page.get_by_role("alert")).to_contain_text("“Spears: march to 0302” is entered above")
    page.get_by_role("button", name="Read it so").click()
    expect(page.locator(".meaning.order")).to_be_visible()
    page.get_by_role("button", name="End turn 2").click()
    expect(page.locator("h1")).to_have_text("Turn 3")
    assert realm.game.run("army show Spears")["hex"] == "0302"


def test_a_drawn_event_is_replaced_from_the_list(drawn):
    realm, form = drawn
    assert '<option value="good-weather"' in realm.request("turn").text
    assert realm.post("turn", form | {"other": "good-weather", "verdict": "accept"}).status == 422
    assert realm.post("turn", form | {"other": "", "verdict": "replace"}).status == 422
    realm.post("turn", form | {"other": "good-weather", "verdict": "replace", "text": "Sun."})
    found = realm.game.run("kingdom events Aldor")
    assert [one["event"] for one in found["past"]] == ["good-weather"]
    assert form["event"] not in [one["incident"]["event"] for one in found["waiting"]]
    line = f"kingdom event Aldor good-weather --text Sun. --instead-of {form['event']}"
    assert realm.game.run("log --limit 1")["operations"][-1]["line"] == line


def test_only_events_that_can_strike_are_offered_instead(drawn):
    realm, _form = drawn
    instead = realm.request("turn").text.partition('name="other"')[2].partition("</select>")[0]
    offered = set(re.findall(r'<option value="([^"]+)"', instead))
    assert "pilgrimage" in ROWS.keys() - offered  # it needs a shrine
    for event in ROWS:
        with nullcontext() if event in offered else pytest.raises(Refusal):
            realm.game.campaign.preview(PlayKingdomEvent("Aldor", event))


def test_every_event_says_what_it_does(realm):
    told = {event: dict(effects_of(row).pairs) for event, row in ROWS.items()}
    assert all(told.values())
    assert told["bandit-activity"] == {"Checks": "Stability", "If failed": "BP −1d6 or more"}
    assert told["archaeological-find"] == {"Effects": "Lore +1; Fame +1 (needs: museum)"}
    assert "Economy +2 (for 1 turn)" in realm.request("view?of=event&name=good-weather").text


def test_a_dismissed_event_never_strikes(drawn):
    realm, form = drawn
    realm.post("turn", form | {"verdict": "dismiss", "text": "Never read."})
    found = realm.game.run("kingdom events Aldor")
    assert found["past"] == []
    assert form["event"] not in [one["incident"]["event"] for one in found["waiting"]]


@pytest.mark.parametrize("screen", ["turn", "reports?as=Aldor"])
def test_the_players_copy_holds_a_note_added_after_the_turn(realm, screen):
    note = {"form": "note", "command": "report note", "turn": 1}
    realm.post("turn", note | {"text": "A late comet."})
    realm.post("turn", note | {"text": "For Brevia alone.", "to": "Brevia"})
    link = re.search(r'href="(handout\?[^"]*as=Aldor[^"]*)"', realm.request(screen).text)
    copy = realm.request(unescape(link[1])).text
    assert ("A late comet." in copy, "For Brevia alone." in copy) == (True, False)


def test_all_that_goes_out_is_in_one_archive_in_the_players_language(realm):
    everyone = {"turn": 1, "everyone": "on"}
    realm.post("turn", {"form": "receipts", "command": "report receipts"} | everyone)
    head = realm.head
    archive = zipfile.ZipFile(io.BytesIO(fetched(realm, "reports.zip?turn=1&language=pl")))
    assert realm.head == head
    his = ("bbcode.txt", "png", "receipt.html", "handout.html")
    assert set(archive.namelist()) == {
        *(f"turn-001-public.{ending}" for ending in ("bbcode.txt", "receipt.html")),
        *(f"turn-001-{name}.{ending}" for name in ("aldor", "brevia") for ending in his),
    }
    realm.game.run("report --all --format bbcode --lang pl --output out")
    for name in ("turn-001-aldor.bbcode.txt", "turn-001-aldor.png"):
        assert archive.read(name) == (realm.game.folder / "out" / name).read_bytes()
    picture = fetched(realm, "report.png?turn=1&as=Aldor&language=pl")
    assert picture == archive.read("turn-001-aldor.png")


def test_reports_are_marked_as_sent_one_by_one_or_all_at_once(realm):
    def sent():
        rows = realm.request("turn").text.split("<li data-kingdom=")[1:]
        return ["Marked as sent" in row.partition("</li>")[0] for row in rows]

    form = {"form": "sent-all", "command": "report sent", "turn": 1}
    realm.post("turn", form | {"as": "Brevia"})
    assert sent() == [False, False, True]
    realm.post("turn", form | {"everyone": "on"})
    assert sent() == [True, True, True]
    realm.game.run('kingdom note "One more word." --to Aldor --turn 1')
    assert sent() == [True, False, True]


def test_the_dice_are_committed_to_and_a_players_words_mixed_in(realm):
    page = realm.post("turn", {"form": "commit", "command": "dice commit"}).text
    assert realm.game.run("dice commit")["commitment"] in page
    realm.post("turn", {"form": "nonce", "command": "dice nonce", "text": "geese", "by": "Aldor"})
    assert (
        realm.game.run("log --limit 1")["operations"][-1]["line"] == "dice nonce geese --by Aldor"
    )


def test_a_question_is_answered_beside_it_and_a_condition_is_named_before_the_end(realm):
    page = submit(realm, "Aldor", "GM: How much is a castle?\nIf Brevia attacks, we withdraw.").text
    assert "“If Brevia attacks, we withdraw.” depends on what others do" in words(page)
    [reply] = re.findall(r'id="(reading-[^"]*-reply)"', page)
    fill(realm, "turn", reply, {"text": "54 BP."})
    realm.game.run("turn end")
    assert "54 BP." in realm.game.say("report --as Aldor")
    assert "54 BP." not in realm.game.say("report --as Brevia")


def test_a_recruit_of_no_known_type_leads_to_the_unit_types(realm):
    page = submit(realm, "Aldor", "Werbujemy 100.").text
    assert "It names no unit type that the kingdom can recruit." in page
    assert '<a href="units">Design a unit type</a>' in page


def test_the_dice_show_what_was_mixed_in_and_miss_a_forgotten_commitment(realm):
    missing = "this turn's have none yet"
    assert missing not in words(realm.request("turn").text)
    realm.game.play('dice commit\ndice nonce "seven geese"')
    assert "Mixed in already: “seven geese”" in realm.request("turn").text
    realm.game.play("turn end\nkingdom bp Aldor 1 gift")
    assert missing in words(realm.request("turn").text)


def test_a_blank_form_is_copied_with_one_click(page, realm):
    page.context.grant_permissions(["clipboard-read"])
    page.goto(realm.address + "turn")
    page.locator(".offers", has_text="Blank forms").get_by_role("link", name="Aldor").click()
    page.locator("#aside").get_by_role("button", name="Copy").click()
    assert "Kingdom: Aldor" in page.evaluate("navigator.clipboard.readText()")
