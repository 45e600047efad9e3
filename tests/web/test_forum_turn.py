"""A forum campaign joined in turn 37, from an empty folder to its reports, by clicking alone."""

import io
import re
import zipfile

import openpyxl
from playwright.sync_api import expect

from kronika.campaign import Campaign
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.queries import ShowOrders

# Each kingdom's opening balance, and its land.
KINGDOMS = {
    "Aldor": (84, "0101..0202"),
    "Brevia": (60, "0701..0802"),
    "Łęgowia": (40, "0105..0206"),
    "Żarnów": (25, "0705..0806"),
    "King's Reach": (1200, "0109..0210"),
    "Seaholm": (10, "0709..0810"),
}
INCOME = 12
MAP = "".join(
    f"{x:02}{y:02} {'glimmerwood' if x == 5 else 'grass'}\n"
    for x in range(1, 9)
    for y in range(1, 11)
)
ROSTER = [
    ("Nazwa", "Królestwo", "CR", "Żołnierze", "Heks", "Uwagi"),
    ("Iron Guard", "Aldor", 3, 100, "0202", "weterani"),
    ("Ambushers", "Brevia", 4, 100, "0802", ""),
]
FIRST = "Iron Guard: march to 0402\nGhosts: march to 0101\nbuild a moonbase"
SECOND = "Sorry, use these instead.\nIron Guard: march to 0302\nGM: Is the pass open?"
FILES = {
    "legowia.txt": "Wysyłamy 5 BP do Żarnowa.".encode("cp1250"),
    "pm-2041.txt": b"Kingdom: Brevia\r\nTurn: 37\r\nAmbushers: march to 0702",
}


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(output := io.BytesIO())
    return output.getvalue()


def press(place, name):
    """`place` is the page, or a part of it."""
    with getattr(place, "page", place).expect_navigation():
        place.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.locator("main").get_by_role("link", name=name, exact=True).click()


def menu(page, name):
    page.locator("#pages").get_by_role("link", name=name, exact=True).click()


def saved(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.path().read_bytes()


def join_under_way(page):
    page.get_by_label("Its name").fill("The Marches")
    press(page, "Start the campaign")
    page.get_by_role("link", name="Kingdoms and armies").click()
    page.get_by_label("It is now turn").fill("37")
    press(page, "Begin at that turn")

    follow(page, "Bring in a map")
    page.get_by_label("Choose a map").set_input_files(file("marches.txt", MAP.encode()))
    page.get_by_role("group", name="glimmerwood").get_by_label("Terrain").select_option("forest")
    expect(page.locator("#reading-map")).to_contain_text("plains 70, forest 10")
    press(page, "Keep the map")

    menu(page, "Set-up")
    follow(page, "Add a kingdom")
    for name, (treasury, _land) in KINGDOMS.items():
        form = page.locator("#add-kingdom")
        form.get_by_label("Name", exact=True).fill(name)
        form.get_by_label("Treasury").fill(f"{treasury:,}".replace(",", " "))
        form.get_by_label("Population").fill("10 000")
        form.get_by_label("Fixed income").fill(str(INCOME))
        press(page, "Add the kingdom")

    menu(page, "Set-up")
    follow(page, "Paint the borders")
    page.get_by_text("Many hexes at once", exact=True).click()
    for name, (_treasury, land) in KINGDOMS.items():
        page.get_by_role("radio", name=name, exact=True).check()
        page.get_by_label("Hexes to paint").fill(land)
        press(page, "Save the map")

    menu(page, "Set-up")
    page.get_by_label("Only the terrain").check()
    press(page, "Show it to them")
    follow(page, "Bring in a roster")
    page.get_by_label("Choose a roster").set_input_files(file("armie.xlsx", workbook(ROSTER)))
    expect(page.locator("#reading-roster")).to_contain_text("Columns that were not read: Uwagi")
    press(page, "Keep the armies")
    menu(page, "Set-up")
    expect(page.locator("[aria-current=step]")).to_contain_text("Unit types")
    follow(page, "Go to turn 37")


def take_in_orders(page):
    expect(page.locator("#digest").get_by_role("row", name="King's Reach")).to_contain_text("1200")
    aldor = page.locator(".post[data-kingdom=Aldor]")
    for text in (FIRST, SECOND):
        page.locator("#orders").get_by_label("From").select_option("Aldor")
        page.get_by_label("The player's message").fill(text)
        press(page, "Keep these orders")
        if text == FIRST:
            faulty = aldor.locator(".post-line:has(.mistake, .unclear) .line-number")
            expect(faulty).to_have_text(["2", "3"])
    expect(aldor).to_contain_text("Version 2, received")
    expect(page.locator("#digest")).to_contain_text("Is the pass open?")
    page.get_by_label("Choose files of orders").set_input_files([file(*f) for f in FILES.items()])
    press(page, "Keep the orders in these files")
    expect(page.locator("#posts")).to_contain_text(re.compile("No orders yet: King's Reach, Se"))


def end_the_turn_twice(page, campaign):
    def state():
        return campaign.world().turn, campaign.world().get(Kingdom, "Aldor").treasury

    page.locator("#end").get_by_role("button", name="Preview").click()
    expect(page.locator("#end .preview")).to_contain_text("Iron Guard")
    assert state() == (37, 84)
    other = page.context.new_page()
    other.route("**/news*", lambda route: route.abort())  # a tab that sleeps
    other.goto(page.url)
    page.get_by_role("button", name="End turn 37").dblclick()
    expect(page.locator("h1")).to_have_text("Turn 38")
    once = state()
    assert once == (38, 84 + INCOME - 3)

    press(other, "End turn 37")
    expect(other.locator("h1")).to_have_text("Turn 38")
    other.close()
    page.get_by_role("button", name="End turn 38").click()
    expect(page.get_by_label("Turn 37 has only just ended")).to_be_focused()
    assert state() == once
    page.get_by_label("Turn 37 has only just ended").check()
    press(page, "End turn 38")
    assert state()[0] == 39
    press(page, "Undo this")
    assert state() == once


def send_the_reports(page):
    page.get_by_text("Add your own words to the reports").click()
    page.get_by_label("Your words").fill("Kometa nad północą. [dice]1d20[/dice]")
    press(page, "Add the note")
    page.get_by_label("The players' language").select_option("pl")
    press(page, "Issue the receipts")
    aldor = page.locator(".addressees [data-kingdom=Aldor]")
    aldor.get_by_role("link", name="Copy the report").click()
    page.locator("#aside").get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    page.keyboard.press("Escape")
    assert saved(page, aldor.get_by_role("link", name="Map picture")).startswith(b"\x89PNG")
    everything = saved(page, page.get_by_role("link", name="Save all of these"))
    press(page, "Mark all as sent")
    expect(page.locator(".addressees .tag")).to_have_text(["Marked as sent"] * 7)
    expect(page.locator("#digest")).not_to_contain_text("has not gone out")
    return copied, zipfile.ZipFile(io.BytesIO(everything))


def test_a_forum_turn_from_an_empty_folder(browser, start, tmp_path):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.goto(start.address)
    join_under_way(page)
    take_in_orders(page)
    with Campaign.open(tmp_path / "campaigns" / "The Marches.kronika") as campaign:
        end_the_turn_twice(page, campaign)
        copied, archive = send_the_reports(page)
        context.close()
        versions = [campaign.ask(ShowOrders("Aldor", 37, number)).text for number in (1, 2)]
        assert versions == [FIRST, SECOND]
        world = campaign.world()
        assert [world.get(Army, name).hex for name in ("Iron Guard", "Ambushers")] == [
            "0302",
            "0702",
        ]
        assert world.get(Kingdom, "Żarnów").treasury == 25 + 5 + INCOME

    assert ("[b]" in copied, "Skarbiec" in copied, "Kometa nad północą" in copied) == (True,) * 3
    assert ("[dice]" in copied, "Ambushers" in copied) == (False, False)
    names = archive.namelist()
    endings = (".bbcode.txt", ".png", ".receipt.html", ".handout.html")
    assert [sum(name.endswith(one) for name in names) for one in endings] == [7, 6, 7, 6]
    assert archive.read("turn-037-aldor.bbcode.txt").decode("utf-8-sig").split() == copied.split()
    assert faults == []
