"""Two players on their phones and a game master, in real Chromium."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from kronika.history.receipts import recorded_commitment
from kronika_web.hosting.schedule import Schedule

REALM = """
kingdom add Aldor --treasury 40 --population 12000 --economy 20 --loyalty 30 --stability 30
kingdom add Brevia --treasury 40 --population 12000 --income 12
kingdom war Aldor Brevia
unit add Pikemen --cr 2
map set 0101..0903 --terrain plains
map set 0201..0203 --terrain forest
kingdom claim Aldor 0101..0203 --free
kingdom claim Brevia 0501..0603 --free
kingdom settle Aldor Highkeep 0101 --free
kingdom settle Brevia Dun 0602 --free
fog reveal 0301..0403 --to Aldor
army add Spears --kingdom Aldor --cr 6 --soldiers 100 --hex 0102
army add Riders --kingdom Brevia --cr 2 --soldiers 100 --hex 0502
"""


class Phone:
    def __init__(self, page):
        self.page = page

    def go(self, pane):
        self.page.locator(f'#foot nav a[href="#{pane}"]').tap()
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 390

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def unfold(self, fold):
        if self.page.locator(fold).get_attribute("open") is None:
            self.page.locator(f"{fold} > summary").tap()
        return self.page.locator(fold)

    def buy(self, menu, title):
        self.go("orders")
        self.unfold(f"#menu-{menu}").locator(f'.offer:has(> b:text-is("{title}"))').tap()

    def march(self, army, hex):
        self.go("map")
        self.page.locator("[data-zoom=whole]").tap()
        self.page.locator(f"#land [data-army={army}][data-hex]").tap()
        self.page.locator(f'#land [data-hex="{hex}"]:not([data-army]), [data-blank="{hex}"]').tap()

    def send(self):
        self.go("orders")
        self.page.locator("#send button").first.tap()
        expect(self.page.locator("#state")).to_have_class("tone-good")


@pytest.fixture
def phone(browser):
    contexts, faults = [], []

    def take_out(address, zone="UTC", locale="en-GB"):
        size = {"width": 390, "height": 660}
        options = {"has_touch": True, "timezone_id": zone, "locale": locale}
        contexts.append(browser.new_context(viewport=size, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda m: "status of 422" in m.text or faults.append(m.text))
        page.on("pageerror", faults.append)
        page.goto(address)
        return Phone(page)

    yield take_out
    for context in contexts:
        context.close()
    assert faults == []


def test_three_turns_on_a_server_and_a_fourth_through_the_file(phone, table):
    game = table.game
    game.play(REALM)
    links = [table.invite(name).address for name in ("Aldor", "Brevia")]
    deadline = datetime.now(UTC).replace(minute=0) + timedelta(2)
    Schedule(game.campaign).set_deadline(deadline)
    game.run("dice commit")
    aldor, brevia = phone(links[0], "Asia/Tokyo"), phone(links[1], locale="pl-PL")
    mine, theirs, page = aldor.page, brevia.page, phone(table.address).page

    def end_turn(turn):
        page.goto(f"{table.address}turn")
        page.get_by_role("button", name=f"End turn {turn}", exact=True).click()
        expect(page.locator("h1").first).to_contain_text(str(turn + 1))

    def release():
        page.reload()
        page.get_by_role("button", name="Release the reports").click()
        expect(page.locator("#feedback")).to_contain_text("can now read")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        for one in (mine, theirs):
            one.goto(one.url.partition("#")[0])

    # Turn 1: clicks, a reload, and a letter.
    expect(mine.locator("time")).to_contain_text(
        f"{deadline.astimezone(ZoneInfo('Asia/Tokyo')):%H}:00"
    )
    aldor.buy("town", "smithy")
    expect(mine.locator("#left")).to_have_text("34 BP left")
    aldor.march("Spears", "0302")
    expect(mine.locator("#route")).to_contain_text(
        f"Cost {game.run('map route 0102 0302')['cost']:g},"
    )
    button, foot = (mine.locator(id).bounding_box() for id in ("#order-march", "#foot"))
    assert button["y"] + button["height"] <= foot["y"]
    aldor.press("Order the march")
    mine.reload()
    expect(mine.locator("#text")).to_have_value("build smithy in Highkeep\nSpears: march to 0302\n")
    brevia.go("orders")
    brevia.unfold("#menu-letter")
    theirs.get_by_label("Komu").select_option(label="Aldor")
    theirs.get_by_label("Twoje słowa").fill("Poddajcie się &\nzapłaćcie!")
    brevia.press("Dodaj do rozkazów")
    brevia.send()
    aldor.send()
    aldor.press("I am ready")
    expect(mine.locator("#schedule")).to_contain_text("You are marked as ready")
    aldor.go("more")
    aldor.unfold("#fair-dice").get_by_role("textbox").fill("red dragon")
    aldor.press("Give the nonce")
    expect(mine.locator("#nonces")).to_contain_text("Aldor: red dragon")
    end_turn(1)
    mine.reload()
    expect(mine.locator("#schedule")).to_contain_text("Turn 1 is closed")
    assert "Poddajcie" not in mine.content()
    game.run("receipt 1 --as Aldor --output receipt.html")
    release()

    # Turn 2: the letter needs an answer; orders in his own words are read, and replaced.
    expect(mine.locator("#report details[open]", has_text="Needs your answer")).to_contain_text(
        "Poddajcie się & zapłaćcie!"
    )
    expect(mine.locator("#text")).to_have_value("")
    aldor.go("orders")
    mine.locator("#text").fill("Let us build a house in Highkeep.\nGhosts: march to 0101")
    expect(mine.locator("#lines .order")).to_contain_text("3 BP")
    expect(mine.locator("#lines .mistake")).to_contain_text("Ghosts")
    expect(mine.locator("#count")).to_have_text("Orders: 1")
    aldor.send()
    mine.locator("#lines .mistake button").tap()
    aldor.march("Spears", "0402")
    aldor.press("Order the march")
    expect(mine.locator("#state")).to_have_text("Changed since you sent it")
    aldor.go("orders")
    aldor.press("I am ready")
    expect(mine.locator("#ready .said")).to_contain_text("Send your orders first")
    aldor.send()
    assert game.run("orders show Aldor")["revisions"] == 2
    brevia.march("Riders", "0402")
    theirs.locator("#order-march").tap()
    brevia.send()
    end_turn(2)
    release()

    # Turn 3: a dispute about the battle, the past, and a recruit.
    expect(theirs.locator("#report")).to_contain_text("Spears")
    brevia.go("more")
    complaints = brevia.unfold("#complaints")
    complaints.get_by_role("combobox").select_option(index=1)
    complaints.get_by_role("textbox").fill("To była zasadzka.")
    brevia.press("Otwórz spór")
    expect(complaints.locator("blockquote")).to_have_text("To była zasadzka.")
    expect(brevia.unfold("#disputes details")).to_contain_text("Spears")
    aldor.go("more")
    for part, words in (("ledger", "house"), ("statistics", "Spears"), ("chronicle", "Riders")):
        expect(aldor.unfold(f"[data-part^={part}]")).to_contain_text(words)
    aldor.go("map")
    mine.locator("#years").fill("0")
    expect(mine.locator("#land [data-army=Spears][data-hex]")).to_have_attribute("data-hex", "0302")
    aldor.go("orders")
    aldor.unfold("#menu-recruit").get_by_label("The new army's name").fill("Men in Black")
    aldor.buy("recruit", "Pikemen")
    aldor.send()
    aldor.go("more")
    seen = aldor.unfold("#fair-dice").locator("#seen code")
    expect(seen).to_have_text(recorded_commitment(game.campaign.log, 1))
    mine.locator("#nonces").get_by_role("link", name="Turn 1").tap()
    expect(mine.locator("body")).to_contain_text("Everything that could be checked holds.")
    theirs.goto(links[1])
    brevia.go("orders")
    theirs.locator("#text").fill("Riders: stój")
    end_turn(3)
    release()
    brevia.go("orders")
    expect(theirs.locator("#text")).to_have_value("")
    expect(brevia.unfold("#unsent")).to_contain_text("Riders: stój")
    assert game.run('army show "Men in Black"')["hex"] == "0101"

    # Turn 4, with no server.
    page.goto("about:blank")
    game.run("handout --as Aldor --output aldor.html")
    aldor = phone((game.folder / "aldor.html").as_uri())
    mine, requests = aldor.page, []
    mine.on("request", lambda request: requests.append(request.url))
    treasury = game.run("kingdom show Aldor")["treasury"]
    expect(mine.locator("h1").first).to_have_text("What happened in turn 3")
    aldor.go("orders")
    mine.locator("#text").fill(mine.locator("#text").input_value() + "\nWe send Brevia 1 BP.")
    aldor.buy("town", "granary")
    aldor.buy("edict", "4: 24 holidays a year")
    mine.reload()
    expect(mine.locator("#left")).to_have_text(f"about {treasury - 12} BP left")
    expect(mine.locator("#lines .order")).to_have_count(2)
    expect(mine.locator("#lines .unchecked")).to_contain_text("We send Brevia 1 BP.Not checked")
    expect(mine.locator("#menu-town .offer:enabled", has_text="smithy")).to_have_count(0)
    aldor.press("Copy the orders")
    expect(mine.locator("#send .said")).to_contain_text("your message")
    (game.folder / "post.txt").write_text(mine.locator("#text").input_value(), "utf-8")
    aldor.go("more")
    for part, words in (("dice", "Ledger"), ("statistics", "Spears"), ("chronicle", "Riders")):
        expect(aldor.unfold(f"[data-part^={part}]")).to_contain_text(words)
    reports = aldor.unfold("[data-part^=report]")
    reports.get_by_role("combobox").select_option("1")
    expect(reports).to_contain_text("Poddajcie się")
    assert [url for url in requests if not url.startswith(("file:", "data:", "blob:"))] == []
    verdict = game.run("orders submit post.txt")
    assert (verdict["ok"], verdict["accepted"], verdict["cost"]) == (True, 3, 13)
    game.run("turn end")
    assert game.run("kingdom show Aldor")["edicts"]["holidays"] == 4


def test_the_file_says_which_prices_it_cannot_vouch_for(phone, game):
    game.play(f"{REALM}rules preset ultimate-campaign\nkingdom claim Aldor 0301..0403 --free")
    game.play("kingdom bp Aldor 60 --why loot\nhandout --as Aldor --output aldor.html")
    aldor = phone((game.folder / "aldor.html").as_uri())
    aldor.buy("town", "academy")
    library = aldor.page.locator('#menu-town .offer:has(> b:text-is("library"))')
    expect(library).to_contain_text("about 6 BP")
    aldor.buy("town", "library")
    expect(aldor.page.locator("#lines .unsure")).to_contain_text("may change its price")
    expect(aldor.page.locator("#left")).to_have_text("about 42 BP left")
    expect(library).to_be_disabled()
    expect(library).to_contain_text("this turn's limit is reached")
