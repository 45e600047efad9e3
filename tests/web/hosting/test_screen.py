"""The game master's Players page, in a real browser."""

import re
from datetime import date, timedelta

from playwright.sync_api import expect

from kronika_web.hosting.schedule import Schedule


def test_a_game_master_invites_sets_a_deadline_and_releases_reports(browser, realm):
    schedule, day = Schedule(realm.game.campaign), date.today() + timedelta(3)
    with browser.new_context(timezone_id="Asia/Tokyo", viewport={"width": 390, "height": 800}) as c:
        page = c.new_page()

        def press(name, told):
            page.get_by_role("button", name=name).first.click()
            expect(page.locator("#feedback")).to_contain_text(told)

        page.goto(f"{realm.address}players")
        press("Make a link", "player of Aldor")
        player = realm.at(page.locator(".new-link pre").inner_text().strip())
        assert "Aldor" in player.request("").text
        page.get_by_label("Day and hour").fill(f"{day}T20:00")
        press("Set the deadline", "is set")
        assert schedule.status("Aldor").deadline.isoformat() == f"{day}T11:00:00+00:00"
        expect(page.locator(".deadline time")).to_contain_text("20:00")
        press("an hour", "extended")
        expect(page.locator(".deadline time")).to_contain_text("21:00")
        press("Stop the clock", "paused")
        press("Resume the clock", "runs again")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        realm.game.run("turn end")
        page.goto(f"{realm.address}players")
        press("Release the reports of turn 2", "can now read")
        page.get_by_text("Replace or revoke the link").click()
        press("Revoke the link", "no longer opens")
        assert player.request("").status == 403


def test_a_double_click_extends_once(realm):
    realm.game.run("deadline set +1d")
    before = Schedule(realm.game.campaign).read().deadline
    seen = re.search(r'name="seen" value="(\d+)"', realm.request("players").text)[1]
    form = {"command": "hosting extend", "hours": 24, "seen": seen}
    assert [realm.post("players", form).status for _ in range(2)] == [200, 422]
    assert Schedule(realm.game.campaign).read().deadline == before + timedelta(1)


def test_the_choices_and_destinations_are_saved_from_the_page(realm):
    schedule = Schedule(realm.game.campaign)
    form = {"command": "hosting choices", "ends-when-ready": "on", "holds-reports": "on"}
    assert "Saved." in realm.post("players", form).text
    assert "Nothing was changed." in realm.post("players", form).text
    choices = schedule.read().choices
    assert (choices.ends_when_ready, choices.waits_for_chores) == (True, False)
    mail = {"form": "mail", "command": "hosting mail", "sender": "gm@example.org"}
    mail |= {"password": "hidden word", "server": "localhost", "to": "ann@example.org"}
    assert realm.post("players", mail | {"to": "ann"}).status == 422
    page = realm.post("players", mail).text
    assert ("ann@example.org" in page, "hidden word" in page) == (True, False)
    realm.post("players", {"command": "hosting remove", "label": "ann@example.org"})
    assert schedule.read().destinations == []
