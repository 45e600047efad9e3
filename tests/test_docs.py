"""The manual's examples are played, and its links followed."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from kronika.core.words import split_line
from kronika_cli.commands.demo import samples
from kronika_cli.output.terminal import render
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session
from tests.game import kronika

ROOT = Path(__file__).resolve().parent.parent
PAGES = [
    ROOT / "README.md",
    ROOT / "sample_campaigns" / "README.md",
    *sorted((ROOT / "docs").rglob("*.md")),
]
POLISH_PAGES = {"pierwszy-wieczor.md"}


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def having(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if examples(page, language)], ids=lambda page: page.name
    )


def single_spaced(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


@having("kronika")
def test_a_pages_commands_play_in_order_and_print_what_it_quotes(game, page):
    """An `output` block quotes whole lines that the `kronika` block before it printed."""
    language = "pl" if page.name in POLISH_PAGES else "en"
    printed = []
    for kind, block in examples(page, "(kronika|output)"):
        if kind == "kronika":
            lines = filter(split_line, block.splitlines())
            printed = single_spaced("\n".join(game.say(line, language) for line in lines))
        else:
            assert [line for line in single_spaced(block) if line not in printed] == []
    assert game.campaign.verify().problem is None


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link or picture, as its file and its anchor."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_pages_links_and_pictures_resolve(page):
    assert [
        (path.name, anchor)
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ] == []


def test_every_page_and_picture_is_linked():
    linked = {path for page in PAGES for path, _anchor in links(page) if path != page}
    files = {*(ROOT / "docs").rglob("*.md"), *(ROOT / "docs" / "images").iterdir()}
    assert files - linked == set()


@having("python")
def test_a_pages_python_runs(game, page, monkeypatch):
    game.run("demo war.kronika")
    monkeypatch.chdir(game.folder)
    names = {}
    exec("\n".join(examples(page, "python")), names)
    assert "campaign" in names


@pytest.mark.parametrize("name", samples())
def test_a_sample_plays(game, name):
    result = game.run(f"demo sample.kronika --sample {name}")
    assert result["operations"] > 3


def test_the_demo_shows_the_point_and_its_suggestions_work(game):
    shown = game.say("demo")
    assert len(shown.splitlines()) < 50
    for expected in ("Borys light wound", "Victory", "Undone", "dealt"):
        assert expected in shown
    suggestions = re.findall(r"-c (\S+) (.+?)  ", shown)
    assert len(suggestions) == 5
    with closing(Session(Options(campaign=suggestions[0][0]))) as session:
        for _path, line in suggestions[:-1]:  # the last one starts the server
            assert render(session.run_line(split_line(line), None).blocks())


def test_a_new_campaign_says_how_to_open_it_and_that_a_prompt_stays_in_the_old_one(game):
    warning = "still go to game.kronika"
    assert warning in game.say("new second")
    shown = kronika("new", "our game", cwd=game.folder).stdout
    assert '`kronika play -c "our game.kronika"`' in shown
    assert "still go to" not in shown


@pytest.mark.parametrize("name", ["first-evening.md", *POLISH_PAGES])
def test_what_a_tutorial_sets_in_bold_is_said_so_on_the_page(name):
    said = set()
    for path in (ROOT / "locale" / "pl").glob("*.po"):
        with path.open("rb") as file:
            said |= {one.string if name in POLISH_PAGES else one.id for one in read_po(file)}
    bold = re.findall(r"\*\*(.+?)\*\*", prose(ROOT / "docs" / name))
    assert len(bold) > 20
    assert [words for words in bold if re.sub(r"\d$", "{turn}", words) not in said] == []
