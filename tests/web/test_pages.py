import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from urllib.parse import quote

import pytest

from kronika_web.routes import history
from tests.game import SAMPLES
from tests.web.conftest import REALM

FIGHTS = """
character add Anna --player --fencing 16 --skill 4 --endurance 13 --dice 4
character add Bob --player --fencing 12 --skill 1 --endurance 10
fence start Anna vs Bob --wait
fence round Anna: ks=3 Bob: ks=1
character add Gob --count 2 --combat 2 --agility 2 --stamina 3
clash duel Gob1 vs Gob2
"""
PLAYER_PAGES = ("realm", "reports", "statistics", "statistics?topic=kingdoms", "chronicle")


def links(text):
    return {unescape(link) for link in re.findall(r'<a [^>]*href="(?!\.\.)([^"#]+)"', text)}


def kind_of(link):
    """Links that differ only in a name or a number lead to the same code."""
    page, _mark, query = link.partition("?")
    told = re.search(r"(?:of|topic|command)=([a-z]+(?:[+-][a-z]+)?)", query)
    return page, told and told[1]


@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_kind_of_link_leads_to_a_page(table, language):
    table.game.play((SAMPLES / "dispute.play").read_text("utf-8") + FIGHTS)
    waiting, seen = ["realm"], set()
    while waiting:
        link = waiting.pop()
        answer = table.request(link, headers={"Cookie": f"kronika-lang={language}"})
        assert answer.status == 200, link
        for found in sorted(links(answer.text)):
            if not re.search("lang=|theme=", found) and kind_of(found) not in seen:
                seen.add(kind_of(found))
                waiting.append(found)
    assert {"operation", "disputes", "chronicle", "handout", "character"} <= {p for p, _ in seen}


def test_an_empty_campaign_has_every_page(table):
    for page in (*PLAYER_PAGES, "turn", "fights", "history", "disputes", "sql", "operation?n=0"):
        assert table.request(page).status == 200, page


def test_a_wrong_address_is_explained(realm):
    assert "Spears" in realm.request("army?name=Spars").text
    wrong = ("army", "realm?as=Nobody", "realm?at=turn:9", "operation?n=999", "reports?turn=x")
    assert {realm.request(page).status for page in wrong} == {400}
    assert realm.request("history?as=Aldor").status == 400


def test_what_a_kingdom_has_not_seen_changes_none_of_its_pages(serve, new_game):
    def seen_by_aldor(secret):
        game = new_game()
        game.play(f"{REALM}{secret}\nturn end 2")
        table = serve(game)
        pages = [f"{p}{'&' if '?' in p else '?'}as=Aldor" for p in (*PLAYER_PAGES, "handout")]
        game.run("handout --as aldor --output copy.html")
        texts = [table.request(page).text.replace("game1", "game") for page in pages]
        # The game master's own browser needs the newest operation's number, and never shows it.
        texts = [re.sub(r'head"?( value)?="\d+"', "", text) for text in texts]
        return texts, (game.folder / "copy.html").read_text("utf-8")

    hidden = (
        "army add Spies --kingdom Brevia --cr 2 --soldiers 50 --hex 0801\narmy march Spies 0803"
    )
    pages, copy = seen_by_aldor("")
    assert (pages, copy) == seen_by_aldor(hidden)
    assert "Spears" in copy


def test_a_copy_needs_a_kingdom(game):
    assert "--as" in game.refused("handout --output copy.html")


def test_pasted_orders_are_checked_by_line_and_kept_word_for_word(realm):
    text = "Spears: march to 0302\r\n\r\n--json\r\nGhosts: march to 0101"
    form = {"form": "orders", "command": "orders submit", "kingdom": "Aldor", "text": text}
    head = realm.head
    assert re.search(r"4\b.*Ghosts", realm.post("turn", form | {"preview": "alone"}).text)
    assert realm.head == head
    realm.post("turn", form)
    assert realm.game.run("orders show Aldor")["text"].splitlines() == text.splitlines()


def test_a_refusal_stands_beside_its_field(realm):
    form = {"form": "recruit", "command": "army recruit", "kingdom": "Aldor", "name": "Levy"}
    answer = realm.post("kingdom?name=Aldor", form | {"cr": "2", "soldiers": "many"})
    assert answer.status == 422
    beside = r'name="soldiers" value="many"[^>]*aria-invalid[^>]*>\s*</label>\s*<div id="feedback"'
    assert re.search(beside, answer.text)
    assert 'value="Levy"' in answer.text


def test_undo_shows_its_chain_before_it_cascades(realm):
    form = {"form": "undo", "command": "undo", "operation": "1"}
    assert realm.post("operation?n=1", form).status == 422
    chain = realm.post("operation?n=1", form | {"preview": "alone"}).text
    assert "4 later operations depend on it" in chain
    assert re.search(r"operation 3\b.*Aldor.*Brevia", chain)
    assert "Redo" in realm.post("operation?n=1", form | {"cascade": "on", "why": "-v"}).text
    assert realm.game.run("log --voided")["operations"][-1]["why"] == "-v"


def test_users_text_stays_text(realm):
    name = "<i>Q&A's"
    realm.game.run(f'army add "{name}" --kingdom Aldor --cr 1 --soldiers 100 --hex 0101')
    for page in ("realm", "history", f"army?name={quote(name)}", "handout?as=Aldor"):
        text = realm.request(page).text
        assert "&lt;i&gt;Q&amp;A" in text
        assert "<i>Q" not in text


def test_statistics_follow_new_play_and_bear_several_readers(realm):
    pages = ["statistics?topic=armies", "sql?query=ledger", "statistics?topic=kingdoms"]
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(realm.request, pages))
    assert not any(one.status != 200 or "feedback refused" in one.text for one in answers)
    realm.game.run("army add Latecomers --cr 1 --soldiers 100")
    assert "Latecomers" in realm.request(pages[0]).text
    assert realm.request("sql?query=--+a+note%0Aselect+7+as+n&csv=on").text.split() == [
        "\ufeffn",
        "7",
    ]


@pytest.mark.parametrize("patience", [0, 60])
def test_the_timeline_pages_through_every_match_once(table, monkeypatch, patience):
    monkeypatch.setattr(history, "_STRETCH", 7)
    monkeypatch.setattr(history, "_PATIENCE_SECONDS", patience)
    table.game.play("roll 1d6\ndice nonce x\n" + "roll 1d6\n" * 40)
    found, page = [], "history?kind=roll"
    while page:
        text = table.request(page).text
        found += map(int, re.findall(r'class="numeral" href="operation\?n=(\d+)', text))
        older = re.search(r'href="([^"]+)" rel="next"', text)
        page = older and unescape(older[1])
    assert found == [*range(42, 2, -1), 1]


def test_a_record_leads_to_its_operation(table):
    table.game.play((SAMPLES / "dispute.play").read_text("utf-8"))
    battle = table.game.run("log ford")["operation"]
    for language in ("en", "pl"):
        page = table.request("statistics", headers={"Cookie": f"kronika-lang={language}"})
        assert f"operation?n={battle}" in links(page.text)


def test_help_sets_commands_apart_and_dice_are_named_in_polish(table):
    assert "<code>fence answer</code>" in table.request("commands?command=fence+start").text
    table.game.play(FIGHTS + "fence answer Bob: endurance 1 2 3")
    page = table.request(f"operation?n={table.head}", headers={"Cookie": "kronika-lang=pl"})
    assert "<small>Wytrwałość" in page.text


def test_an_operations_log_names_its_dice_in_polish(realm):
    realm.game.play("army add Orcs --cr 5 --soldiers 100 --hex 0102\nbattle start Spears vs Orcs")
    realm.game.play("battle round Spears: 3 Orcs: 4")
    page = realm.request(f"show?line=log+{realm.head}", headers={"Cookie": "kronika-lang=pl"})
    assert "<td>atak</td>" in page.text


def test_an_old_turn_is_found_with_no_search_through_later_play(realm, monkeypatch):
    monkeypatch.setattr("kronika_web.routes.history._STRETCH", 12)
    monkeypatch.setattr("kronika_web.routes.history._PATIENCE_SECONDS", 0)
    realm.game.play("roll 1d6\n" * 20 + "amend 2 --after --apply roll 7d4")
    page = realm.request("history?turn=1").text
    assert "A new kingdom: Aldor." in page
    assert "7d4" in page
    assert "1d6" not in page
    assert "Older operations" not in page


def test_the_kept_timeline_follows_play_from_the_shell(realm):
    realm.game.play("roll 7d4")
    assert "7d4" in realm.request("history?kind=roll").text
    realm.game.play("undo")
    assert "7d4" not in realm.request("history?kind=roll").text


def test_the_reports_screen_gives_discord_its_messages_and_saves_a_page(realm):
    realm.game.run(f'kingdom note "<script> @everyone{" Long live Aldor." * 50}" --to Aldor')
    realm.game.run("turn end")
    messages = realm.game.run("report --as Aldor --format discord")["messages"]
    screen = realm.request("reports?as=Aldor&format=discord").text
    shown = re.findall(r"(?s)readonly>\n(.*?)</textarea>", screen)
    assert (len(messages) > 1, list(map(unescape, shown))) == (True, messages)
    page = realm.request("report.html?as=Aldor&details=1").text
    assert page == realm.game.run("report --as Aldor --format html -v")["text"]
