"""Four heroes against twenty mutineers, from an empty folder, by clicks and dice alone."""

import threading
from contextlib import contextmanager

from playwright.sync_api import expect

from kronika.campaign import Campaign
from kronika.journal.timeline import throws_in
from kronika.queries import ShowCharacter, ShowFenceFights
from kronika_cli import page_language
from kronika_web.server import Server
from tests.web.test_boards_browser import button, field


@contextmanager
def evening(browser, folder):
    """The program and the browser, both closed afterwards."""
    server = Server(folder, page_language, port=0)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    page, faults = browser.new_context().new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: "/commands" in sent.url and faults.append(sent.url))
    try:
        page.goto(server.address)
        yield page
    finally:
        page.context.close()
        server.stop()
        thread.join()
    assert faults == []


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def fill(place, values):
    for label, value in values.items():
        field(place, label).fill(str(value))


def call(page, first, last, successes):
    fill(page, {f"M{number}: Successes": successes for number in range(first, last + 1)})


def board(page, number):
    return page.locator(f".board[data-number='{number}']")


def play(page, number, told):
    button(board(page, number), "Play the round").click()
    expect(board(page, number).locator(".feedback.done")).to_contain_text(told)


def add_hero(page, name, more=None):
    form = page.locator("#add-fencer")
    fill(form, {"Name": name, "Fencing": 12, "Skill": 3, "Endurance": 12})
    form.get_by_label("A player's character").check()
    if more:
        form.locator("details").first.evaluate("fold => fold.open = true")
        more(form)
    button(form, "Add").click()
    expect(page.get_by_role("link", name=name, exact=True)).to_be_visible()


def set_up(page):
    page.get_by_label("Its name").fill("Mutiny")
    button(page, "Start the campaign").click()
    page.get_by_role("link", name="Characters and fights").click()
    follow(page, "Add characters")
    add_hero(page, "Anna", lambda form: form.locator("[name=has][value=disarm]").check())
    add_hero(page, "Bruno", lambda form: field(form, "Shooting").fill("14"))
    add_hero(page, "Celina")
    add_hero(page, "Old Tom", lambda form: form.locator("[name=has][value=ambidexterity]").check())
    follow(page, "Start a fight")
    follow(page, "Start a Monastyr fight")
    fill(page, {"Name": "M", "How many": 20, "Fencing": 9, "Skill": 1, "Endurance": 10})
    button(page, "Add").click()
    fill(page, {"Anna: Fights against": "M1-5", "Bruno: Fights against": "M6-9"})
    fill(page, {"Celina: Fights against": "M10-13", "Old Tom: Fights against": "M14-16"})
    field(page, "Anna: higher up").check()
    for condition in ("Half-dark", "Perilous", "Wait for the players"):
        page.get_by_label(condition).check()
    expect(page.locator("#start .preview")).to_contain_text("In reserve: M17-20.")
    button(page, "Start the fight").click()
    expect(page.locator(".bout h2")).to_contain_text("perilous ground; half-dark; higher up: Anna")
    expect(page.locator("tr[data-fighter=Anna] .pool")).to_have_text("3 dice ≤ 12 (3)")
    expect(page.locator("tr[data-fighter=Bruno]")).to_contain_text("pistol loaded")


def first_evening(page):
    fill(page, {"Bruno: Thrown": "2 18 19"})
    call(page, 6, 9, 1)
    play(page, 2, "Bruno 1 v 1: no wound. Bruno keeps the initiative.")
    fill(page, {"Anna: Thrown": "1 2 3"})
    call(page, 1, 5, 1)
    play(page, 1, "Anna 3 v 1: chooses the blow")

    # Her choice holds up nobody else.
    fill(page, {"Celina: Thrown": "1 19 20", "Old Tom: Successes": 4, "Bruno: Successes": 2})
    field(page, "Old Tom: Proficiency").select_option(label="Ambidexterity")
    call(page, 6, 9, 2)
    call(page, 16, 16, 1)  # so that no roll of M14's and M15's can end this engagement
    call(page, 10, 13, 2)
    page.keyboard.press("Shift+Enter")
    expect(board(page, 3).locator(".aloud")).to_contain_text("M10-13 take the initiative.")
    expect(board(page, 4).locator(".aloud")).to_contain_text("Old Tom 4 v")
    expect(board(page, 4)).to_contain_text("spent: Ambidexterity")
    expect(board(page, 1).get_by_role("heading", name="round 2")).to_be_visible()

    # Bruno's 18 was a 13. The round that he has played since then stands.
    earlier = page.locator(".round", has_text="Bruno 1 v 1").last
    earlier.get_by_text("Correct a die").click()
    earlier.get_by_label("which shows 18").fill("13")
    expect(earlier.locator(".preview")).to_contain_text("Bruno 2 v 1: M6 light wound")
    button(earlier, "Correct the die").click()
    expect(page.locator(".feedback.done")).to_contain_text("Bruno 2 v 1: M6 light wound")

    fill(page, {"Celina: Successes": 1})
    call(page, 10, 13, 2)
    play(page, 3, "Endurance test to come")


def next_week(page):
    follow(page, "Mutiny")
    expect(page.locator(".awaited")).to_contain_text("Anna: chooses the blow")
    page.get_by_role("button", name="M1: disarmed").click()
    expect(page.locator("tr[data-fighter=M1]")).to_have_count(0)
    expect(page.locator("tr[data-fighter=M2]")).to_be_visible()
    expect(board(page, 3).locator(".question")).to_contain_text("target number 12")
    button(board(page, 3), "Failed").click()
    expect(page.locator("tr[data-fighter=Celina]")).to_contain_text("penalty 3")
    field(page, "Opponent").first.select_option("Anna")
    button(page, "Send against").first.click()
    expect(board(page, 1).locator("tr[data-fighter=M20]")).to_be_visible()

    page.locator("details:has([id^=side-][id$='-1']) > summary").click()
    mob = page.locator("[id^=side-][id$='-1']")
    for box in mob.get_by_role("checkbox").all()[6:]:
        box.check()
    button(mob, "Flee").click()
    expect(mob.get_by_role("checkbox")).to_have_count(6)
    button(mob, "all or none").click()
    button(mob, "Surrender").click()
    expect(page.locator(".feedback.done")).to_contain_text("is over. Left standing: Anna, Bruno")

    # Wounds last, and what works once a fight is back.
    follow(page, "Start a Monastyr fight")
    field(page, "Celina: Second side").check()
    button(page, "Start the fight").click()
    expect(page.locator("tr[data-fighter=Celina]")).to_contain_text("light wound")
    expect(field(page, "Old Tom: Proficiency")).to_contain_text("Ambidexterity")
    button(page, "End the fight").click()
    expect(page.get_by_text("No fight is under way.")).to_be_visible()


def test_a_mutiny_is_set_up_played_corrected_resumed_and_ended(browser, tmp_path):
    with evening(browser, tmp_path) as page:
        set_up(page)
        first_evening(page)
    with evening(browser, tmp_path) as page:
        next_week(page)
    with Campaign.open(tmp_path / "Mutiny.kronika") as campaign:
        assert campaign.ask(ShowFenceFights()).fights == ()
        assert campaign.ask(ShowCharacter("Celina")).wounds == ("light",)
        mob = [campaign.ask(ShowCharacter(f"M{number}")).status for number in range(1, 21)]
        assert mob.count("surrendered") == 6
        thrown = [t for one in campaign.timeline().happenings() for t in throws_in(one.events)]
        sources = {(throw.roller, source) for throw in thrown for source in throw.sources}
        assert {("Anna", "typed"), ("Bruno", "corrected"), ("M14", "rolled")} <= sources
        assert campaign.verify().problem is None
