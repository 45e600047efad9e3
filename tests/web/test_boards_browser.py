"""The boards in real Chromium: typing, keys, and numbers that follow a declaration."""

import re

from playwright.sync_api import expect

DECK = """
character add Anna --player --fencing 16 --skill 4 --endurance 13 --dice 4 --has disarm
character add Bruno --player --fencing 15 --skill 4 --endurance 15 --shooting 14
character add Cyryl --player --fencing 12 --skill 1 --endurance 10
character add M --count 6 --minor --fencing 9 --skill 1 --endurance 10
fence start Anna Bruno Cyryl vs M1-6
"""
COVEN = """
character add Iwo --player --combat 2 --stamina 1
character add Olga --player --combat 2 --stamina 3
character add Piotr --player --combat 2 --stamina 3
character add Witch --combat 3 --stamina 3
character add Imp --count 3 --minion-of Witch
clash start Iwo Olga Piotr vs Witch
"""


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def field(place, label):
    return place.get_by_label(label, exact=True)


def lines(table, count=1):
    return [one["line"] for one in table.game.run(f"log --limit {count}")["operations"]]


def offered(list):
    return list.locator("option:not([disabled])").all_text_contents()


def test_dice_typed_on_other_boards_outlast_a_refusal_and_a_round_and_are_all_played(page, table):
    table.game.play(DECK)
    page.goto(table.address + "fights")
    field(page, "Bruno: Thrown").fill("1 2 19")
    field(page, "Cyryl: Successes").fill("2")
    field(page, "Anna: Action").select_option("full-attack")
    page.keyboard.press("Escape")
    page.keyboard.type("1")
    page.keyboard.type("1 2 3\n")
    dice = field(page, "Anna: Thrown")
    expect(page.locator("tr[data-fighter=Anna] + tr")).to_contain_text("Anna throws 5 dice")
    expect(dice).to_have_value("1 2 3")
    expect(dice).to_be_focused()
    expect(field(page, "Bruno: Thrown")).to_have_value("1 2 19")
    page.keyboard.type(" 4 5\n")
    expect(page.locator(".feedback.done")).to_contain_text("Anna 5 v")
    assert lines(table) == ["fence round Anna: full-attack 1 2 3 4 5"]
    expect(dice).to_have_value("")

    head = table.head
    field(page, "M5: Thrown").fill("1 x 3")
    button(page, "Play a round for everyone").click()
    expect(field(page, "M5: Thrown")).to_have_attribute("aria-invalid", "true")
    assert table.head == head
    field(page, "M5: Thrown").fill("20, 20, 1")
    button(page, "Play a round for everyone").click()
    expect(page.locator(".feedback.done")).to_contain_text("Cyryl 2 v")
    assert lines(table, 3) == [
        "fence round Anna:",
        "fence round Bruno: 1 2 19",
        "fence round Cyryl: ks=2 M5: 20 20 1",
    ]
    expect(field(page, "Bruno: Thrown")).to_have_value("")


def test_a_rows_dice_follow_its_action_and_the_odds_follow_typed_faces(page, table):
    table.game.play(DECK)
    page.goto(table.address + "fights")
    board, pool = page.locator("[data-number='1']"), page.locator("[data-figure='Anna:pool']")
    expect(pool).to_have_text("4 dice")
    field(page, "Anna: Proficiency").select_option("disarm")
    field(page, "Anna: Action").select_option("full-attack")
    expect(pool).to_have_text("5 dice")
    assert offered(field(page, "Anna: Proficiency")) == ["Proficiency…"]
    pool.click()
    expect(page.get_by_role("dialog")).to_contain_text("+ 1 Full Attack")
    page.keyboard.press("Escape")
    field(page, "Anna: Thrown").fill("1 2 3 4 5")
    expect(board.locator(".preview")).to_contain_text("The initiative passes: 0.0%")

    assert offered(field(page, "Bruno: Target")) == ["Target…", "M3", "M4"]
    field(page, "Bruno: Action").select_option("shoot")
    assert "M6" in offered(field(page, "Bruno: Target"))
    page.get_by_role("link", name="Polski").click()
    expect(pool).to_have_text("5 kości")
    expect(page.locator("[data-number='3'] .preview")).to_contain_text(re.compile(r"\d,\d%"))


def test_what_waits_is_in_its_own_board_and_moves_no_boards_number(page, table):
    table.game.play(DECK + "fence set --wait\nfence round Anna: ks=3 M1-2: ks=1")
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(table.address + "fights")
    page.keyboard.type("3")
    expect(field(page, "Cyryl: Thrown")).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(field(page, "Bruno: Thrown")).to_be_focused()
    field(page, "Bruno: Action").select_option("shoot")
    field(page, "Bruno: Target").select_option("M4")
    field(page, "M3: Successes").fill("0")
    field(page, "M4: Successes").fill("0")
    field(page, "Bruno: Thrown").fill("1 2 3")
    page.keyboard.press("Enter")
    shot = page.locator("[data-number='2'] .question")
    expect(shot).to_contain_text("Target: M4. Dice: 3, target number 11")
    expect(shot.get_by_role("textbox").first).to_be_focused()
    expect(shot).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.keyboard.type("1, 2, 3\n")
    expect(page.locator("[data-number='2'] .feedback.done")).to_contain_text("M4")
    assert lines(table) == ["fence answer Bruno: shot 1 2 3"]

    field(page, "Anna: Thrown").fill("4 5 6 7")
    button(page, "Play a round for everyone").click()
    expect(page.locator(".feedback.done")).to_contain_text("it waits for Anna")
    expect(field(page, "Anna: Thrown")).to_have_value("4 5 6 7")
    page.keyboard.type("1")
    expect(button(page, "M1: light wound")).to_be_focused()
    page.get_by_role("button", name="M1: disarmed").click()
    expect(page.locator(".feedback.done")).to_contain_text("M1 disarmed")


def test_a_boss_deals_both_wounds_to_legal_targets_and_a_hero_fights_on(page, table):
    table.game.play(COVEN)
    page.goto(table.address + "fights")
    for name, face in {"Iwo": "2", "Olga": "3", "Piotr": "9", "Witch": "8"}.items():
        page.get_by_role("textbox", name=name, exact=True).fill(face)
    button(page, "Throw the opening").click()
    expect(field(page, "Witch: Wound 2")).to_be_visible()
    assert offered(field(page, "Witch: Wound 1")) == ["wounds Iwo", "wounds Olga", "spares them"]
    assert offered(field(page, "Piotr: Target")) == ["wounds Witch", "spares them"]
    expect(field(page, "Olga: Target")).to_have_count(0)
    field(page, "Witch: Wound 1").select_option("Olga")
    field(page, "Witch: Wound 2").select_option("Iwo")
    field(page, "Piotr: Target").select_option(label="spares them")
    button(page, "Settle the clash").click()
    button(page, "Iwo fights on").click()
    expect(page.locator("tr", has_text="Iwo")).to_contain_text("fights on")
    stamina = {n: table.game.run(f"character show {n}")["stamina"] for n in ("Olga", "Witch")}
    assert stamina == {"Olga": 2, "Witch": 3}

    page.get_by_text("Extend a test").click()
    form = page.locator("[id^=extend-]")
    form.get_by_label("Who").select_option("Witch")
    assert "a bloodbath: one more wound" not in offered(form.get_by_label("What it is to win"))
    form.get_by_label("Who").select_option("Olga")
    form.get_by_label("What it is to win").select_option("bloodbath")
    form.get_by_label("The quick test's dice").fill("9 1")
    button(form, "Extend the test").click()
    expect(page.locator(".board")).to_contain_text("Bloodbath: Olga.")
    page.get_by_role("textbox", name="Olga", exact=True).fill("10")
    button(page, "Let the program finish this clash").click()
    expect(page.locator("[id^=run-] .feedback.done")).to_be_visible()
    assert lines(table, 2)[0] == "clash throw Olga: 10 --fight Iwo-1"


def test_a_typed_die_counts_whichever_button_is_pressed_and_only_once(page, table):
    table.game.play(COVEN + "clash throw Iwo: 2 Olga: 3 Piotr: 9 Witch: 1")
    page.goto(table.address + "fights")
    die, forecast = field(page, "Witch: Thrown"), page.locator(".forecast .preview")
    expect(forecast).to_contain_text("Piotr wounds Witch")
    die.fill("?")
    expect(forecast).to_contain_text("not rolled yet")
    die.fill("11")
    button(page, "Settle the clash").click()
    expect(die).to_have_attribute("aria-invalid", "true")
    die.fill("10")
    expect(forecast).to_contain_text("Witch 10, Piotr 9")
    button(page, "Settle the clash").click()
    expect(page.locator(".feedback.done")).to_contain_text("Witch wounds Iwo")
    assert lines(table, 2)[0] == "clash throw Witch: 10 --fight Iwo-1"
    table.game.run("clash throw Olga: 3 Piotr: 9 Witch: 1")
    expect(die).to_have_value("")


def test_a_typed_answer_counts_when_all_is_played_and_a_gun_is_loaded_on_the_board(page, table):
    table.game.play(DECK + "fence set --wait\nfence round Bruno: shoot on M5 ks=3 M3-4: ks=0")
    page.goto(table.address + "fights")
    page.locator(".question").get_by_role("textbox").first.fill("1 2 3")
    button(page, "Bruno: Load the guns").click()
    expect(page.locator("tr[data-fighter=Bruno]")).to_contain_text("pistol loaded")
    button(page, "Let the program finish the fight").click()
    expect(page.locator("#feedback.done")).to_contain_text("The fight Anna-1 is over")
    assert lines(table, 2) == ["fence answer Bruno: shot 1 2 3", "fence run Anna-1"]


def test_a_form_stays_on_the_page_while_the_server_does_not_answer(page, table):
    table.game.play(DECK)
    page.goto(table.address + "fights")
    head = table.head
    page.route("**/news*", lambda route: route.fulfill(body="gone"))
    field(page, "Anna: Thrown").fill("1 2 3 4")
    expect(page.locator("#news")).to_contain_text("Kronika does not answer")
    page.keyboard.press("Enter")
    page.unroute("**/news*")
    expect(page.locator("#news")).to_be_hidden()
    assert table.head == head
    page.keyboard.press("Enter")
    expect(page.locator(".feedback.done")).to_contain_text("Anna 4 v")


def test_a_duel_begins_with_its_agility_test(page, table):
    table.game.play("character add Gob --count 2 --combat 2 --agility 2 --stamina 3")
    page.goto(table.address + "fights")
    page.get_by_role("link", name="Start a Wstęga fight").click()
    field(page, "Gob1: First side").check()
    field(page, "Gob2: Second side").check()
    page.get_by_label("A duel").check()
    button(page, "Start the fight").click()
    page.get_by_label("Gob1 (2 dice)").fill("9 1")
    page.get_by_label("Gob2 (2 dice)").fill("2 3")
    button(page, "Throw the Agility test").click()
    expect(page.get_by_role("heading", name="Gob1 attacks")).to_be_visible()


def test_a_battle_is_started_by_picking_and_its_numbers_agree(page, table):
    table.game.play("""
        army add "Iron Guard" --cr 9 --soldiers 100 --morale 2 --commander 3 --tactic shield-wall
        army add "King's Landing" --cr 9 --soldiers 100 --with ranged-weapons
    """)
    page.goto(table.address + "fights")
    page.get_by_role("link", name="Start a battle").click()
    field(page, "Iron Guard: First side").check()
    field(page, "King's Landing: Second side").check()
    field(page, "Iron Guard: battlefield advantage").check()
    expect(page.locator(".preview")).to_contain_text("Victory: Iron Guard")
    button(page, "Start the battle").click()
    row = page.locator("tr[data-fighter='Iron Guard']")
    expect(row.locator(".morale")).to_have_text("2")
    expect(row.locator("[data-figure$=check]")).to_have_text("+5")
    expect(page.locator(".board")).to_contain_text("ranged phase spends each army's free first")
    expect(field(page, "Iron Guard: Strategy")).to_have_count(0)
    om = row.locator("[data-figure$=om]")
    expect(om).to_have_text("+11")
    field(page, "Iron Guard: Tactic").select_option(label="shield wall (OM -2, DV +2)")
    expect(om).to_have_text("+9")
    om.click()
    expect(page.get_by_role("dialog")).to_contain_text("OM: 9")
    page.keyboard.press("Escape")
    field(page, "King's Landing: Thrown").fill("2")
    button(page, "Play the round").click()
    expect(page.get_by_role("heading", name="Next: round 2")).to_be_visible()
    assert "no tactic (after a Morale check of 15)" in offered(field(page, "Iron Guard: Tactic"))
    field(page, "Iron Guard: Thrown").fill("17")
    button(page, "Fight it out by standing orders").click()
    expect(page.locator(".aftermath")).to_contain_text("Victory")
    assert lines(table, 2)[0] == 'battle round "Iron Guard:" 17'
    expect(page.locator("#played")).to_contain_text("Victory")
