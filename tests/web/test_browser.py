"""A game master's evening, in real Chromium."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from kronika.rulesets.realm.orders.readings import Doubt
from tests.realm import posts

FENCING = """
character add Anna --player --fencing 16 --skill 4 --endurance 13 --dice 4
character add M --count 2 --minor --fencing 9 --skill 1 --endurance 10
fence start Anna vs M1-2
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def last_line(table):
    return table.game.run("log --limit 1")["operations"][-1]["line"]


def test_an_army_is_marched_by_clicking_and_a_double_click_ends_one_turn(page, realm):
    page.goto(realm.address)
    page.locator("#land [data-army=Spears][data-hex]").click()
    page.locator('#land [data-hex="0302"]').click()
    cost = realm.game.run("map route 0102 0302")["cost"]
    expect(page.locator("#march .preview")).to_contain_text(f"cost {cost:g}")
    expect(page.locator("#land .chosen:not([data-army])")).to_have_count(3)
    button(page, "Order the march").click()
    expect(page.locator(".feedback.done")).to_contain_text("0302")
    assert last_line(realm) == "army march Spears 0302"
    page.get_by_role("link", name="Turn", exact=True).click()
    button(page, "End turn 2").dblclick()
    expect(page.locator("h1")).to_have_text("Turn 3")
    assert realm.game.run("turn show")["turn"] == 3
    assert realm.game.run("army show Spears")["hex"] == "0302"

    page.goto(realm.address)
    whole = page.locator("#land svg").get_attribute("viewBox")
    button(page, "Zoom in").click()
    zoomed = page.locator("#land svg").get_attribute("viewBox")
    assert zoomed != whole
    for _step in range(2):
        page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator("#land [data-army=Spears][data-hex]")).to_have_attribute("data-hex", "0102")
    expect(page.locator("#land svg")).to_have_attribute("viewBox", zoomed)


def test_a_battle_round_is_played_and_amended_after_a_preview(page, realm):
    realm.game.play("army add Orcs --cr 5 --soldiers 100 --hex 0102\nbattle start Spears vs Orcs")
    full = realm.game.run("army show Orcs")["hp"]
    page.goto(realm.address + "fights")
    expect(page.locator(".odds")).to_contain_text("Victory: Spears")
    page.get_by_label("Spears: Thrown").fill("3")
    page.get_by_label("Orcs: Thrown").fill("4")
    button(page, "Play the round").click()
    page.locator(".feedback.done a").click()
    page.get_by_label("Spears: die 1").fill("18")
    expect(page.locator("#dice .preview")).to_contain_text("The present, before and after")
    assert realm.game.run("army show Orcs")["hp"] == full
    button(page.locator("#dice"), "Apply the amendment").click()
    expect(page.locator(".feedback.done")).to_contain_text("Amended")
    assert realm.game.run("army show Orcs")["hp"] == full - 8


def test_a_correction_that_keeps_later_play_is_previewed_and_booked(page, realm):
    realm.game.play("kingdom bp Aldor 40 wreck --label wreck\nturn end")
    treasury = realm.game.run("kingdom show Aldor")["treasury"]
    page.goto(realm.address + "operation?n=wreck")
    form = page.locator("#amend")
    form.get_by_label("It stands, and the difference is booked today").check()
    form.get_by_label("BP", exact=True).fill("14")
    expect(form.locator(".preview")).to_contain_text("-26 BP (correction for turn")
    button(form, "Apply the amendment").click()
    expect(page.locator(".feedback.done")).to_contain_text("Amended")
    assert realm.game.run("kingdom show Aldor")["treasury"] == treasury - 26
    booked = 'sql "select amount from ledger where correction is not null"'
    assert realm.game.run(booked)["rows"] == [[-26]]


def test_a_recruit_is_quoted_live_and_a_number_explains_itself(page, realm):
    page.goto(realm.address + "kingdom?name=Aldor")
    page.get_by_label("The soldier's CR").fill("3")
    page.locator("#recruit [name=with][value=armour]").check()
    expect(page.locator("#recruit .preview")).to_contain_text("+ 1 armour")
    page.get_by_label("Name", exact=True).fill("Old Guard")
    page.get_by_label("Hex", exact=True).fill("0101")
    button(page, "Recruit").click()
    page.get_by_role("row", name="Old Guard").get_by_role("link", name="14").click()
    expect(page.get_by_role("dialog")).to_contain_text("base DV")


def test_play_from_the_shell_appears_but_never_over_typing(page, realm):
    page.goto(realm.address)
    realm.game.run("army add Newcomers --cr 1 --soldiers 100")
    expect(page.locator("#lists")).to_contain_text("Newcomers")
    page.keyboard.press("/")
    page.get_by_label("Command").fill("roll 1d6")
    realm.game.run("kingdom peace Aldor Brevia")
    expect(page.locator("#news")).to_contain_text(f"Played elsewhere: operation {realm.head}.")
    page.get_by_label("Command").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Played elsewhere")
    page.get_by_label("Command").press("Enter")
    expect(page.locator(".feedback.done")).to_contain_text("roll 1d6")


def test_a_hidden_army_is_in_neither_a_players_view_nor_the_copy(page, realm, tmp_path):
    page.goto(realm.address)
    assert "Ambushers" in page.content()
    page.get_by_label("View as").select_option("Aldor")
    expect(page.locator("h1")).to_contain_text("Aldor: the known world")
    assert "Ambushers" not in page.content()
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save the player's copy").click()
    saving.value.save_as(copy := tmp_path / "aldor.html")
    page.goto(copy.as_uri())
    page.get_by_role("link", name="Map", exact=True).click()
    expect(page.locator("#land [data-army=Spears]")).to_be_visible()
    assert "Ambushers" not in copy.read_text("utf-8")
    button(page, "Zoom in").click()
    expect(page.locator(".viewport")).to_have_class("viewport zoomed")


def test_pages_fit_a_tablet_in_polish_with_every_control_labelled(page, realm):
    realm.game.play(FENCING + "fence round Anna: ks=0 M1: ks=0 M2: ks=0")
    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto(realm.address + "realm?lang=pl&theme=dark")
    unlabelled = """() =>
        [...document.querySelectorAll("input:not([type=hidden], [type=button]), select, textarea")]
        .filter((one) => !one.labels.length && !one.ariaLabel).map((one) => one.name)"""
    pages = ["realm", "kingdom?name=Aldor", "turn", "reports", "fights", "history"]
    for name in [*pages, f"operation?n={realm.head}", "commands?command=character+add"]:
        assert page.goto(realm.address + name).ok
        assert page.locator("html[lang=pl][data-theme=dark]").count() == 1
        assert page.evaluate("document.documentElement.scrollWidth") <= 768, name
        assert page.evaluate(unlabelled) == []


def test_any_command_has_a_form_and_a_dispute_is_settled(page, realm):
    page.goto(realm.address + "commands?command=character+add")
    page.locator("[name=name]").fill("Old Tom")
    page.locator("[name=combat]").fill("3")
    page.locator("[name=stamina]").fill("2")
    button(page.locator("#command"), "Run").click()
    page.locator(".feedback.done a").click()
    assert realm.game.run('character show "Old Tom"')["stamina"] == 2
    page.get_by_role("link", name="this whole operation").click()
    page.get_by_label("The dispute's name").fill("tom")
    page.get_by_label("The complaint").fill("-- he was tougher")
    page.get_by_label("Aldor").check()
    button(page, "Open a dispute").click()
    page.get_by_label("The complaint is wrong").check()
    page.get_by_label("Your reasons").fill("The sheet says 2.")
    button(page, "Record the verdict").click()
    expect(page.locator(".feedback.done")).to_be_visible()
    settled = realm.game.run("dispute show tom")
    assert (settled["complaint"].strip(), settled["verdict"]) == ("-- he was tougher", "rejected")


def test_a_second_click_that_lands_on_the_next_page_plays_nothing(page, realm):
    head = realm.head
    page.goto(realm.address + "history")
    button(page, "Undo the newest").click()
    expect(page.locator(".feedback.done")).to_be_focused()
    button(page, "Undo the newest").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    button(page, "Redo").click()
    expect(page.locator(".feedback.done")).to_contain_text("Restored")
    assert realm.head == head + 2


def test_a_report_is_copied_and_marked_as_sent(page, realm):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(realm.address + "reports?as=Aldor")
    button(page, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    report = realm.game.run("report --as Aldor --format bbcode")["text"]
    assert page.evaluate("navigator.clipboard.readText()") == report
    button(page, "Mark as sent").click()
    expect(button(page, "Marked as sent")).to_be_disabled()
    assert "has already gone out, to: Aldor" in realm.game.say("undo turn:1 --dry-run")


def test_a_click_on_a_road_chooses_its_hex(page, realm):
    realm.game.play("map set 0401..0403 --terrain plains --road")
    page.goto(realm.address)
    page.locator("#land [data-army=Spears][data-hex]").click()
    box = page.locator('#land [data-hex="0402"]').bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#march [name=waypoints]")).to_have_value("0402")


def test_the_game_master_settles_unclear_lines_with_a_click(page, table):
    table.game.play(posts.SETUP)
    threat = Doubt("which", likely=((posts.WAR,), (posts.PEACE,)))
    posts.send(
        table.game, ("<b>Brevia</b> will hear from us", threat), ("And so on", Doubt("maybe"))
    )
    page.goto(table.address + "turn")
    first, second = (page.locator(".post-line:has(.meaning)").nth(n) for n in (0, 1))
    expect(first).to_contain_text("<b>Brevia</b> will hear from us")
    first.get_by_role("button", name="2) alliance with Brevia").click()
    expect(first).to_contain_text("This is the game master's own reading.")
    second.get_by_label("The orders that it stands for").fill("# nothing")
    page.keyboard.press("Enter")
    expect(second.get_by_role("alert")).to_contain_text("does not read as orders")
    second.get_by_label("The orders that it stands for").fill("taxes 1")
    second.get_by_role("button", name="Read it so").click()
    expect(second.locator(".told").first).to_contain_text("→ taxes 1")
    second.get_by_role("button", name="Ignore the line").click()
    expect(second).to_contain_text("ignored, as the game master has decided")
    assert "orders interpret Aldor 1 --meaning 2" in table.game.say("log")
    assert table.game.run("orders check")["ok"]


def test_an_army_is_renamed_and_one_round_of_its_battle_is_corrected(page, table):
    table.game.play("""map set 0101 --terrain plains
        army add Spears --cr 9 --soldiers 100 --hex 0101
        army add Orcs --cr 9 --soldiers 100 --hex 0101
        turn end""")
    ended = table.game.campaign.log.head()
    page.goto(table.address)
    page.goto(urljoin(page.url, "army?name=Spears"))
    page.get_by_label("The army's name").fill("Iron Guard")
    page.keyboard.press("Enter")
    expect(page.locator(".feedback.done")).to_contain_text("from now on called Iron Guard")
    page.goto(urljoin(page.url, f"operation?n={ended}"))
    page.get_by_text("Correct one round of a battle").click()
    form = page.locator("details", has_text="Correct one round of a battle")
    form.get_by_role("link", name="round 2").click()
    form.get_by_role("group", name="Spears").get_by_label("The attack's die").fill("19")
    form.get_by_role("button", name="Apply the amendment").click()
    expect(page.locator(".feedback.done")).to_contain_text("Amended")
    query = (
        "select face from attacks where army = 'Iron Guard' and round = 2 and purpose = 'attack'"
    )
    assert table.game.run(f'sql "{query}"')["rows"] == [[19]]


def test_a_commander_is_entered_and_his_boon_is_used_in_a_round(page, table):
    table.game.play("""army add Spears --cr 8 --soldiers 100 --hp 20 --special wild-shape
        army add Orcs --cr 8 --soldiers 100""")
    page.goto(table.address)
    page.goto(urljoin(page.url, "army?name=Spears"))
    page.locator("input[name=commander]").fill("Orla")
    page.locator("input[name=charisma]").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".feedback.done")).to_contain_text("Orla")
    page.get_by_text("Give a boon").click()
    page.locator("[name=boon][value=triage]").check()
    button(page, "Give it now").click()
    expect(page.locator(".feedback.done")).to_contain_text("a new boon, triage")
    table.game.run("battle start Spears vs Orcs")
    page.goto(urljoin(page.url, "fights"))
    expect(page.locator(".board")).to_contain_text("must apply wild shape")
    page.get_by_label("Spears: Ability").select_option("triage")
    page.get_by_label("Orcs: Thrown").fill("2")
    button(page, "Play the round").click()
    expect(page.locator(".feedback.done")).to_contain_text("Spears (triage)")
    assert table.game.run("army show Spears")["hp"] == 24
