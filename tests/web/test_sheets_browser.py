"""The sheets in real Chromium."""

from playwright.sync_api import expect

from tests.web.sheet_plays import PAGES, WORLD


def test_a_building_is_found_by_typing_and_built_and_undone_where_it_was_picked(page, table):
    table.game.play(WORLD)
    page.goto(f"{table.address}kingdom?name=Iron+Vale&part=settlements&lang=pl")
    page.get_by_role("searchbox").fill("MLYN")
    page.keyboard.press("Enter")
    expect(page.locator("#build .choice:visible")).to_have_count(1)
    page.get_by_role("searchbox").fill("browar")
    page.locator("#build .choice:visible").click()
    expect(page.locator("#build .preview")).to_contain_text("-6 BP")
    page.get_by_role("button", name="Buduj", exact=True).click()
    expect(page.locator(".entries")).to_contain_text("Browar")
    page.locator("#feedback button").click()
    expect(page.locator(".entries")).not_to_contain_text("Browar")


def test_twenty_come_from_one_form_and_the_ticked_ones_surrender(page, table):
    page.goto(f"{table.address}characters")
    form = page.locator("#add-fencer")
    for label, text in (
        *(("Name", "Mutineer"), ("How many", "20")),
        *(("Fencing", "9"), ("Skill", "1"), ("Endurance", "9")),
    ):
        form.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")
    for name in ("Mutineer19", "Mutineer20"):
        page.get_by_role("checkbox", name=name).check()
    page.get_by_label("Status").select_option("surrendered")
    page.get_by_role("button", name="Set the status").click()
    expect(page.locator("td.tone-bad")).to_have_count(2)
    assert len(table.game.run("character list --standing")["characters"]) == 18


def test_no_sheet_is_wider_than_a_phone_in_polish_with_everything_unfolded(page, table):
    table.game.play(WORLD)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{table.address}kingdoms?lang=pl")
    unfold = "document.querySelectorAll('details').forEach((one) => { one.open = true; })"
    for sheet in PAGES:
        page.goto(table.address + sheet)
        page.evaluate(unfold)
        assert (sheet, page.evaluate("document.documentElement.scrollWidth")) == (sheet, 390)


def test_a_whole_mob_is_ticked_and_made_minor(page, table):
    table.game.play("""character add Anna --player --fencing 15 --skill 4 --endurance 13
        character add M --count 4 --fencing 9 --skill 1 --endurance 9""")
    page.goto(table.address + "characters")
    form = page.locator("#cast")
    form.get_by_role("button", name="M1-4").click()
    form.locator("summary").click()
    form.get_by_label("Minor").select_option("on")
    form.get_by_label("Fencing").fill("8")
    page.keyboard.press("Enter")
    expect(form.locator(".tag", has_text="minor")).to_have_count(4)
    cast = table.game.run("character list")["characters"]
    assert [who["monastyr"]["fencing"] for who in cast] == [15, 8, 8, 8, 8]
