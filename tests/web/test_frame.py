"""What every form gets: its typing kept, an undo, and numbers and names read as written."""

import pytest
from playwright.sync_api import expect

from kronika.core import BadInput
from kronika.core.notation import number
from kronika.core.words import split_names

FORM = "commands?command=character+add"


def type_line(page, line):
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.locator("#line").fill(line)
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("text", "value"),
    [("10 000", 10_000), ("1\u00a0250\u202f000", 1_250_000), ("\u22122 500", -2500), (" 7 ", 7)],
)
def test_a_number_may_be_written_in_thousands(text, value):
    assert number(text) == value


@pytest.mark.parametrize("text", ["1 2", "10 00", "12 13 14", "0 500", "1,500", "2 000 000 000"])
def test_numbers_that_only_stand_side_by_side_are_not_joined(text):
    with pytest.raises(BadInput):
        number(text)


def test_the_longest_known_name_is_one_word():
    names = ["Iron", "Iron Guard", "King's Landing"]
    line = 'iron guard, Iron vs King\u2019s Landing "A B" Iron Guard: 15'
    words = ["iron guard", "Iron", "vs", "King\u2019s Landing", "A B", "Iron Guard:", "15"]
    assert split_names(line, names) == words


def test_the_commands_page_reads_names_and_numbers_as_they_are_written(realm):
    realm.game.play("""army add "Iron Guard" --cr 2 --soldiers 100
        army add "King's Own" --cr 2 --soldiers 100""")
    form = {"form": "command", "command": "battle start"}
    realm.post("commands", form | {"sides": "Iron Guard vs King's Own"})
    assert "Iron Guard" in realm.game.say("battle show")
    form = {"form": "command", "command": "kingdom add", "name": "Far Isle", "treasury": "10 000"}
    realm.post("commands", form)
    assert realm.game.run('kingdom show "Far Isle"')["treasury"] == 10_000


def test_typing_outlives_other_forms_refusals_and_preferences_until_it_is_played(page, table):
    page.goto(table.address + FORM)
    name, player = page.locator("#command [name=name]"), page.locator("#command [name=player]")
    name.fill("Old Tom")
    player.select_option("on")
    type_line(page, "roll 1d6")
    type_line(page, "roll nonsense")
    expect(page.locator("#line")).to_have_value("roll nonsense")
    page.get_by_role("link", name="Dark").click()
    page.get_by_role("link", name="Polski").click()
    expect(page.locator("html")).to_have_attribute("lang", "pl")
    expect(page.locator("#line")).to_have_value("roll nonsense")
    page.goto(table.address + "history")
    page.goto(table.address + FORM)
    expect(name).to_have_value("Old Tom")
    expect(player).to_have_value("on")
    page.locator("#command [name=combat]").fill("3")
    page.locator("#command [name=stamina]").fill("2")
    name.press("Enter")
    expect(page.locator(".feedback.done")).to_contain_text("Old Tom")
    expect(name).to_have_value("")
    expect(player).to_have_value("")


def test_he_stays_where_he_was_and_undoes_from_the_outcome(page, table):
    page.goto(table.address + FORM)
    expect(page.locator("#line")).to_be_hidden()
    for name, value in (("name", "Tom"), ("combat", "3"), ("stamina", "2")):
        page.locator(f"#command [name={name}]").fill(value)
    run = page.locator("#command button").first
    run.evaluate("button => button.scrollIntoView({block: 'center'})")
    before = run.bounding_box()["y"]
    run.click()
    expect(page.locator(".feedback.done")).to_be_in_viewport()
    assert abs(run.bounding_box()["y"] - before) < 100 < page.evaluate("scrollY")
    page.get_by_role("button", name="Undo this").click()
    expect(page.locator(".feedback.done")).to_contain_text("That is undone.")
    expect(page.locator(".feedback.done")).to_be_in_viewport()
    assert page.evaluate("scrollY") > 100
    assert table.game.run("character list")["characters"] == []
    page.get_by_role("button", name="Bring it back").click()
    expect(page.locator(".feedback.done")).to_contain_text("That stands again.")
    assert table.game.run("character show Tom")["stamina"] == 2


def test_no_page_is_wider_than_a_phone_and_its_menu_opens(page, realm):
    realm.game.play("""character add Anna --player --fencing 16 --skill 4 --endurance 13
        character add M --count 2 --minor --fencing 9 --skill 1 --endurance 10
        fence start Anna vs M1-2""")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(realm.address + "realm?lang=pl")
    expect(page.locator("#pages")).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    expect(page.locator("#pages a").first).to_be_visible()
    pages = page.locator("#pages a").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    pages += ["kingdom?name=Aldor", "army?name=Spears", "character?name=Anna", "sql", FORM]
    pages += [f"operation?n={realm.head}", "realm?hex=0102"]
    wide = []
    for name in pages:
        page.goto(realm.address + name)
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        wide += [name] * (page.evaluate("document.documentElement.scrollWidth") > 390)
    assert wide == []


def test_a_table_too_wide_for_a_phone_is_a_list_with_its_columns_names(page, realm):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(realm.address + "armies?lang=pl")
    last = page.locator("tr", has_text="Spears").locator("td").last
    expect(last).to_be_in_viewport(ratio=1)
    assert last.evaluate("cell => getComputedStyle(cell, '::before').content") == '"Heks "'
    page.set_viewport_size({"width": 820, "height": 800})
    expect(page.get_by_role("columnheader", name="Heks")).to_be_visible()


def test_a_page_that_cannot_be_shown_offers_ways_on(realm):
    lost = realm.request("nowhere")
    assert lost.status == 404
    assert "See what was played lately" in lost.text
    answer = realm.request("army?name=Ambushers&as=Aldor")
    assert answer.status == 400
    assert '<a href="army?name=Ambushers">Show this page as the game master sees it' in answer.text
