"""Follows the first-evening tutorials in Chromium, and saves their pictures in docs/images.

Run `python tools/tutorial_pictures.py` after a change to the screens that they show.
"""

import shutil
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page, expect, sync_playwright

from kronika.core.i18n import LANGUAGES, Language, _, speaking
from kronika_cli import page_language
from kronika_web.server import Server

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
# The campaign, the hero, her opponent, the kingdom and its army.
NAMES = {
    "en": ("Evening", "Anna", "Boris", "Aldor", "Spears"),
    "pl": ("Wieczór", "Halszka", "Błażej", "Łęgowia", "Pikinierzy"),
}


class Walk:
    def __init__(self, page: Page, language: Language) -> None:
        self.page, self.language = page, language
        self.campaign, self.hero, self.foe, self.kingdom, self.army = NAMES[language]

    def picture(self, name: str, part: Locator, tallest: int = 700, margin: int = 0) -> None:
        self.page.mouse.move(0, 0)
        box = part.evaluate(
            "part => (({x, y, width, height}) => ({x, y: y + scrollY, width, height}))"
            "(part.getBoundingClientRect())"
        )
        box["height"] = min(box["height"], tallest)
        box["x"], box["width"] = box["x"] - margin, box["width"] + 2 * margin
        path = IMAGES / f"evening-{name}-{self.language}.png"
        self.page.screenshot(path=path, clip=box, full_page=True)

    def follow(self, words: str) -> None:
        self.page.get_by_role("link", name=words).first.click()

    def press(self, words: str) -> None:
        self.page.get_by_role("button", name=words, exact=True).click()

    def fill(self, form: str, values: dict[str, object]) -> None:
        for name, value in values.items():
            self.page.locator(f'{form} [name="{name}"]').fill(str(value))

    def unfold(self, fold: str) -> None:
        self.page.wait_for_load_state()
        if self.page.locator(fold).get_attribute("open") is None:
            self.page.locator(f"{fold} > summary").click()

    def done(self) -> None:
        outcome = self.page.locator(".feedback.done")
        expect(outcome).to_be_visible()
        print(outcome.inner_text(), end="\n\n")

    def duel(self) -> None:
        page, hero, foe = self.page, self.hero, self.foe
        self.fill("#new", {"name": self.campaign})
        self.press(_("Start the campaign"))
        self.follow(_("Fights"))
        self.follow(_("Start a Monastyr fight"))
        for name, kind, fencing in ((hero, "player", 13), (foe, "major", 12)):
            sheet = {"fencing": fencing, "skill": fencing - 10, "endurance": fencing - 1}
            page.locator("#add [name=kind]").select_option(kind)
            self.fill("#add", {"name": name, **sheet})
            self.press(_("Add"))
            expect(page.locator("#start")).to_contain_text(name)
        expect(page.locator("#start .preview")).to_contain_text(foe)
        self.picture("sides", page.locator(".lineup"))
        self.press(_("Start the fight"))

        self.fill(".board", {f"{hero}:dice": "4 9 17", f"{foe}:dice": "2 18 20"})
        self.unfold(".more")
        self.fill(".board", {f"{foe}:endurance": "5 16 19"})
        self.press(_("Play the round"))
        self.done()
        page.locator(".more").evaluate("fold => fold.open = false")
        expect(page.locator(".board .preview")).to_contain_text("%")
        self.picture("board", page.locator(".board"))

        self.follow(_("Correct a die"))
        page.locator(".face[value='18']").fill("13")
        expect(page.locator(".round .preview").first).to_contain_text("+")
        self.picture("die", page.locator(".round").first, margin=12)
        self.press(_("Correct the die"))
        self.done()
        page.locator(f'[name="{hero}:action"]').select_option("finisher")
        self.fill(".board", {f"{hero}:dice": "2 6 11", f"{foe}:dice": "7 15 19"})
        self.press(_("Play the round"))
        expect(page.locator(".board")).to_have_count(0)
        self.done()

    def realm(self) -> None:
        page = self.page
        self.follow(_("Sheets"))
        figures = {"treasury": 50, "population": "10 000", "income": 10}
        self.fill("#add-kingdom", {"name": self.kingdom, **figures})
        self.press(_("Add the kingdom"))
        self.done()
        self.follow(_("Realm"))
        self.follow(_("Paint the map"))
        self.unfold("#fold-typed")
        self.fill("#paint", {"hexes": "0101..0403"})
        self.press(_("Save the map"))
        self.done()
        self.unfold("#fold-holders")
        page.locator("#fold-holders label", has_text=self.kingdom).click()
        for hex in ("0101", "0102", "0201", "0202"):
            self.hex(hex).click()
        self.press(_("Save the map"))
        expect(page.locator(".feedback.done")).to_contain_text("4")
        self.follow(_("Back to the realm"))

        self.hex("0101").click()
        self.unfold("#fold-recruit")
        self.fill("#hex-recruit", {"name": self.army, "cr": 3})
        self.press(_("Recruit"))
        self.done()
        self.end_turn(1)
        self.follow(_("Realm"))
        page.locator("#land [data-army][data-hex]").click()
        self.hex("0302").click()
        expect(page.locator("#march .preview")).to_contain_text("0302")
        self.picture("march", page.locator(".land"), tallest=424)
        self.press(_("Order the march"))
        self.done()
        self.end_turn(2)
        self.follow(_("Files"))
        self.follow(_("Backups and exports"))
        with page.expect_download():
            self.press(_("Save a backup"))

    def hex(self, label: str) -> Locator:
        self.page.wait_for_load_state()
        return self.page.locator(f'#land [data-hex="{label}"]:not([data-army])')

    def end_turn(self, turn: int) -> None:
        self.page.locator("#pages").get_by_role("link", name=_("Turn"), exact=True).click()
        self.press(_("End turn {turn}", turn=turn))
        self.done()


def main() -> None:
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for language in LANGUAGES:
            with TemporaryDirectory() as folder, speaking(language):
                server = Server(Path(folder), page_language, port=0)
                thread = threading.Thread(target=server.run, daemon=True)
                thread.start()
                page = browser.new_page(viewport={"width": 820, "height": 900})
                page.goto(f"{server.address}?lang={language}&theme=light")
                walk = Walk(page, language)
                walk.duel()
                page.set_viewport_size({"width": 1020, "height": 640})
                walk.realm()
                page.close()
                server.stop()
                thread.join()


if __name__ == "__main__":
    main()
