"""A kingdom's council and growth, in real Chromium."""

from playwright.sync_api import expect


def test_a_leader_is_named_from_the_kingdoms_page(page, table):
    table.game.play("""
        map set 0101..0303 --terrain plains
        kingdom add Aldor --treasury 50 --economy 30 --loyalty 30 --stability 30
        kingdom claim Aldor 0101 --free
        kingdom settle Aldor Keep 0101 --free
        turn end
    """)
    page.goto(f"{table.address.rstrip('/')}/kingdom?name=Aldor")
    page.get_by_role("link", name="Growth").click()
    expect(page.get_by_role("dialog")).to_contain_text("The last turn is still under way")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Council").click()
    seat = page.locator("form", has=page.get_by_label("Treasurer"))
    seat.get_by_label("Treasurer").fill("Bede")
    seat.get_by_label("Bonus", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Bede takes the role of treasurer").first).to_be_visible()
    page.goto(f"{table.address.rstrip('/')}/kingdom?name=Aldor")
    expect(page.get_by_text("Bede (Economy +3)")).to_be_visible()
