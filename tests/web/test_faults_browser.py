"""Slips that would cost a game master money, a name or a secret, each tried in real Chromium."""

from playwright.sync_api import expect

from tests.web.test_map import button, drag, hex_of, press


def test_a_recruit_stands_somewhere_and_ranged_weapons_are_one_purchase(page, realm):
    realm.game.play("""kingdom add Cesna --treasury 50 --income 1
        kingdom supply Cesna weapons ranged""")
    page.goto(realm.address + "kingdom?name=Cesna")
    form = page.locator("#recruit")
    form.get_by_label("Name", exact=True).fill("Iron Guard")
    form.get_by_label("The soldier's CR").fill("3")
    button(form, "Recruit").click()
    expect(page.locator("#feedback.refused")).to_contain_text("holds no land")
    assert realm.game.run("kingdom show Cesna")["treasury"] == 50

    realm.game.run("kingdom claim Cesna 0502 --free")  # land, but still no settlement
    page.goto(realm.address + "kingdom?name=Cesna")
    form.get_by_label("Hex", exact=True).fill("")
    press(page, "Recruit")
    page.get_by_role("link", name="Iron Guard", exact=True).first.click()
    page.locator("#equip").get_by_role("checkbox", name="Ranged weapons 2 BP").check()
    press(page, "Equip")
    guard = realm.game.run('army show "Iron Guard"')
    assert (guard["hex"], guard["resources"]) == ("0502", {"ranged": 1})
    assert realm.game.run("kingdom show Cesna")["treasury"] == 50 - 3 - 2


def test_a_road_leaves_a_hexs_name_and_the_opening_is_seen_without_either(page, realm):
    realm.game.play("""map name 0202 "Raven Ford"
        army march Spears 0302
        turn end""")
    page.goto(realm.address + "realm?paint=on")
    page.get_by_text("Roads, rivers and features").click()
    drag(page, "road", "0201", "0202")
    press(page, "Save the map")
    ford = hex_of(realm, "0202")
    assert (ford.place, ford.terrain, ford.road) == ("Raven Ford", "forest", True)

    page.get_by_role("link", name="Back to the realm").click()
    expect(page.locator("#land")).to_contain_text("Raven Ford")
    page.get_by_role("slider").fill("0")
    expect(page.locator("h1")).to_have_text("The opening position")
    expect(page.locator("#land [data-army=Spears][data-hex]")).to_have_attribute("data-hex", "0102")
    expect(page.locator("#land")).not_to_contain_text("Raven Ford")


def test_an_untouched_amendment_is_not_written_and_a_complaint_warns_of_the_whole_fight(
    page, realm
):
    realm.game.play("""character add Anna --fencing 16 --skill 4 --endurance 13
        character add Bob --fencing 12 --skill 1 --endurance 10
        fence start Anna vs Bob
        fence round Anna: 2 3 4 Bob: 18 19 20""")
    head = realm.head
    page.goto(f"{realm.address}operation?n={head}")
    for way in ("amend", "dice"):
        page.locator(f"#way-{way}").evaluate("fold => fold.open = true")
        button(page.locator(f"#{way}"), "Apply the amendment").click()
        expect(page.locator(f"#{way} #feedback.refused")).to_contain_text("nothing to amend")

    page.get_by_role("link", name="this whole operation").click()
    form = page.locator("#dispute")
    expect(form).to_contain_text("shows this fight in full")
    expect(form).not_to_contain_text("what is public")
    form.get_by_label("The complaint").fill("Bob was not ready.")
    button(form, "Read the write-up first").click()
    expect(form.locator(".preview")).to_contain_text("18 19 20")
    assert realm.head == head


def test_luck_says_that_its_list_is_cut_and_shows_the_rest(page, table):
    for n in range(7):
        table.game.play(f"""army add A{n} --cr 3 --soldiers 100
            army add B{n} --cr 3 --soldiers 100
            battle start A{n} vs B{n}
            battle round A{n}:""")
    page.goto(table.address + "statistics?topic=luck")
    expect(page.locator("main")).to_contain_text("12 of 14 are shown")
    expect(page.locator("tbody tr")).to_have_count(12)
    page.get_by_role("link", name="Show the whole list").click()
    expect(page.locator("tbody tr")).to_have_count(14)
    expect(page.locator("main")).not_to_contain_text("are shown")


def test_the_players_copy_from_reports_holds_a_note_added_after_the_turn(page, realm, tmp_path):
    page.goto(realm.address + "turn")
    page.get_by_text("Add your own words to the reports").click()
    page.get_by_label("Your words").fill("A late comet.")
    press(page, "Add the note")
    page.locator(".addressees [data-kingdom=Aldor]").get_by_role("link", name="Read it").click()
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save the player's copy").click()
    saving.value.save_as(copy := tmp_path / "aldor.html")
    page.goto(copy.as_uri())
    expect(page.get_by_text("A late comet.").first).to_be_visible()


def test_names_of_two_words_are_typed_without_quotes(page, table):
    table.game.play("""army add "Iron Guard" --cr 2 --soldiers 100
        army add "King's Landing" --cr 2 --soldiers 100""")
    page.goto(table.address + "commands?command=battle+start")
    page.locator("#command [name=sides]").fill("Iron Guard vs King's Landing")
    press(page, "Run")
    fighting = table.game.run('sql "select army from battle_armies order by army"')["rows"]
    assert fighting == [["Iron Guard"], ["King's Landing"]]
