"""Looking back on a campaign and settling a dispute, in real Chromium and with no command."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from kronika import Campaign
from kronika_projections import query


@pytest.fixture
def table(start):
    """The page may reach the server of an empty folder."""
    return start


@pytest.fixture
def open_sample(page, table):
    visited = []
    page.on("request", lambda one: visited.append(f"{one.url} {one.post_data}"))

    def open_sample(title):
        page.set_default_timeout(120_000)
        page.goto(table.address)
        page.get_by_role("button", name=title).click()
        expect(page.locator("#pages")).to_be_visible(timeout=120_000)

    yield open_sample
    assert not [one for one in visited if re.search("/commands|/show|form=box", one)]


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=isinstance(name, str)).first.click()


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def saved_chronicle(page, reader):
    saving = page.locator("#saving")
    saving.get_by_label(reader).check()
    saving.get_by_label("In what form").select_option("bbcode")
    with page.expect_download() as download:
        press(saving, "Save the file")
    return download.value.path().read_text("utf-8")


def test_a_finished_campaign_is_looked_back_on(page, open_sample):
    open_sample("The Four Crowns")
    main = page.locator("main")
    follow(page, "Statistics")
    expect(page.locator(".plot svg")).to_have_count(3)
    page.locator(".plot a[href='history?turns=14']").first.click()
    expect(page.locator(".annal h3").first).to_contain_text("Żarnów takes Stonegate (0704)")

    # A record leads to its events.
    follow(page, "Statistics")
    page.locator(".highlights li", has_text="Longest fight").get_by_role("link").click()
    expect(main).to_contain_text(re.compile("Edmund.*Mściwój"))

    # Biographies, and "Was I really cursed?"
    follow(page, "Statistics", "Characters", "Edmund")
    expect(main).to_contain_text("A fight against Mściwój")
    expect(main).to_contain_text("A wound taken")
    follow(page, "Were the dice kind?")
    expect(page.locator(".plot").first).to_contain_text(re.compile(r"Edmund\d+d20 by the program"))
    follow(page, "Luck")
    page.get_by_label("Whose dice?").select_option("White Lances")
    press(page, "Show the luck")
    expect(page.locator(".plot")).to_contain_text(re.compile(r"Worth.*[+-]\d+\.\d HP", re.S))
    page.locator(".index").get_by_role("link", name="Armies").click()
    follow(page, "Czarna Chorągiew")
    expect(main).to_contain_text(re.compile("A battle against.*defeat.*It is destroyed", re.S))

    # The land, and the money.
    follow(page, "Who held a hex")
    page.get_by_label("A hex, a settlement or a place").fill("stonegate")
    press(page, "Show")
    expect(page.locator("tbody")).to_contain_text(re.compile("Arden.*Żarnów.*Arden", re.S))
    follow(page, "Who paid whom")
    expect(page.locator("tbody")).to_contain_text("Seaholm")

    # The chronicle is not saved until its reader is chosen.
    page.get_by_text("Save the chronicle").click()
    assert not page.locator("#saving form").evaluate("form => form.checkValidity()")
    secret = "Rybacy z Solca"  # a note to Żarnów alone
    assert secret in saved_chronicle(page, "Żarnów")
    assert secret not in saved_chronicle(page, "Everyone")

    # A search goes on by itself to the campaign's first turns.
    follow(page, "History")
    page.get_by_label("Any word, name, label or place").fill("czarcie blota trolle")
    press(page, "Search")
    expect(page.locator(".annal", has_text="Ślady prowadzą")).to_be_visible(timeout=120_000)

    # The map at any turn.
    follow(page, "Realm")
    page.locator("#turns").fill("13")
    expect(page).to_have_url(re.compile("at=turn%3A13"))


def test_a_reported_battle_is_disputed_tried_again_and_amended(page, open_sample, tmp_path):
    open_sample("The Four Crowns")
    page.goto(urljoin(page.url, "reports?as=Arden&turn=18"))
    press(page, "Mark as sent")
    expect(page.get_by_role("button", name="Marked as sent")).to_be_visible()
    follow(page, "Back to the game master's view", "Disputes", re.compile(r"Battle \(0804\)"))
    expect(page.locator("main")).to_contain_text(re.compile(r"d20 \d+ \+ OM"))
    page.get_by_label("The complaint").fill("We were to fall back at once.")
    page.get_by_label("Who complains").fill("Żarnów")
    page.get_by_label("The dispute's name").fill("Crow Pass")
    press(page, "Open a dispute")
    expect(page.locator("h1")).to_contain_text("Dispute: Crow Pass")
    expect(page.locator("#record + section")).to_contain_text("The rules behind it")

    # The alternative, with the same dice. Nothing is written yet.
    [path] = (tmp_path / "campaigns").glob("*.kronika")
    fate = "select fate from battle_armies where army = 'Czarna Chorągiew' and turn = 18"
    form = page.locator("#insert")
    form.get_by_label("Army").select_option("Czarna Chorągiew")
    form.get_by_label("Standing orders").fill("withdraw")
    form.get_by_label("The reason").fill("The order came in time.")
    press(form, "Preview")
    for words in ("Winners, owners and fates that change", "Treasuries today", "read by: Arden"):
        expect(form.locator(".preview")).to_contain_text(words, timeout=120_000)
    with Campaign.open(path) as campaign:
        assert query(campaign, fate).rows == (("destroyed",),)
        press(form, "Apply the amendment")
        expect(page.locator(".feedback.done")).to_contain_text("Amended", timeout=120_000)
        assert query(campaign, fate).rows == (("withdrawn",),)

    # The verdict finds its remedy, and can be corrected.
    verdict = page.locator("#verdict")
    expect(verdict.get_by_label("Added afterwards")).to_be_checked()
    verdict.get_by_label("The past was corrected").check()
    verdict.get_by_label("Your reasons").fill("My mistkae.")
    press(verdict, "Record the verdict")
    expect(page.locator("#source")).to_have_value(re.compile("mistkae.*What changes", re.S))
    verdict.get_by_label("Your reasons").fill("My mistake.")
    press(verdict, "Correct the verdict")
    expect(page.locator("#source")).to_have_value(re.compile(r"My mistake\."))
