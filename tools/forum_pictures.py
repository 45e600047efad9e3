"""Follows docs/forum-campaign.md in Chromium, and saves its pictures and those of docs/web.md.

Run `python tools/forum_pictures.py` after a change to the screens that they show.
"""

import shutil
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect, sync_playwright

from kronika import Campaign
from kronika.core.words import split_line
from kronika_cli import page_language
from kronika_web.server import Server

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
MAP = ROOT / "sample_campaigns" / "four-crowns" / "map.txt"
UNDER_WAY = """turn set 37
kingdom add Aldor --treasury 84 --population 9000 --income 12
kingdom add Brevia --treasury 60 --population 8000 --income 12
map set 0101..0404 --terrain plains
kingdom claim Aldor 0101..0203 --free
kingdom settle Aldor Highkeep 0101 --free
unit add Pikemen --cr 2
army add Spears --kingdom Aldor --cr 3 --soldiers 100 --hex 0203"""
POST = """We build a smithy in Highkeep.
Send the Spears to 0303, and recruit 100 Pikemen.
Claim 0909.
If Brevia attacks, we declare war.
Is the pass open in winter?"""
_WITH_MARGIN = """part => {
    const { x, y, width, height } = part.getBoundingClientRect();
    return { x: x - 8, y: y + scrollY - 8, width: width + 16, height: height + 16 };
}"""


def picture(page: Page, part: str, name: str) -> None:
    page.mouse.move(0, 0)
    clip = page.locator(part).first.evaluate(_WITH_MARGIN)
    page.screenshot(path=IMAGES / f"forum-{name}.png", clip=clip, full_page=True)


def set_up(page: Page) -> None:
    page.get_by_label("Its name").fill("Marches")
    page.get_by_role("button", name="Start the campaign").click()
    page.get_by_role("link", name="Kingdoms and armies").click()
    page.get_by_role("link", name="Bring in a map").click()
    land = MAP.read_bytes().replace(b" forest", b" glimmerwood")
    page.get_by_label("Choose a map").set_input_files(
        {"name": "marches.txt", "mimeType": "text/plain", "buffer": land}
    )
    page.get_by_role("group", name="glimmerwood").get_by_label("Terrain").select_option("forest")
    expect(page.locator(".read.sound .picture")).to_be_visible()
    picture(page, "#keep-map", "map")
    page.get_by_role("button", name="Keep the map").click()
    expect(page.locator("#keep-map")).to_have_count(0)
    page.locator("#pages").get_by_role("link", name="Set-up").click()
    picture(page, ".steps", "setup")


def play_turn(page: Page, address: str) -> None:
    page.goto(f"{address}turn")
    page.locator("#orders").get_by_label("From").select_option("Aldor")
    page.get_by_label("The player's message").fill(POST)
    page.get_by_role("button", name="Keep these orders").click()
    picture(page, ".post", "orders")
    page.get_by_role("button", name="End turn 37").click()
    page.get_by_role("button", name="Mark as sent").first.click()
    expect(page.locator(".addressees .tag")).to_be_visible()
    picture(page, "#outbox", "reports")


def open_sample(page: Page, start: str, title: str) -> str:
    """Returns the campaign's address."""
    page.goto(start)
    page.get_by_role("button", name=title).click(timeout=120_000)
    expect(page.locator("#pages")).to_be_visible(timeout=120_000)
    return page.url.rpartition("/")[0]


def show_samples(page: Page, start: str) -> None:
    page.set_viewport_size({"width": 1200, "height": 860})
    page.goto(f"{open_sample(page, start, 'The Four Crowns')}/realm")
    page.locator('#land [data-hex][data-army="Drużyna Jagny"]').click()
    page.locator('#land [data-hex="0506"]').first.click()
    expect(page.locator("#march .preview")).to_contain_text("0506")
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "map.png")

    address = open_sample(page, start, "A disputed battle")
    page.goto(f"{address}/operation?n=put-right")
    page.screenshot(path=IMAGES / "dispute.png")


def main() -> None:
    expect.set_options(timeout=20_000)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder), page_language, port=0)
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 920, "height": 900})
        page.goto(f"{server.address}?lang=en&theme=light")
        set_up(page)
        address = page.url.removesuffix("setup")
        page.goto("about:blank")
        with Campaign.open(Path(folder, "Marches.kronika")) as campaign:
            for line in UNDER_WAY.splitlines():
                page_language.run(campaign, split_line(line))
        play_turn(page, address)
        show_samples(page, server.address)
        browser.close()
        server.stop()
        thread.join()


if __name__ == "__main__":
    main()
