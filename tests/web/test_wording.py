"""Whoever clicks never meets a flag or a command."""

import re
from html import unescape

import pytest

from kronika.core import Refusal
from kronika.core.errors import Wording, wordings_of
from kronika.core.i18n import _, speaking, worded_for
from kronika_web.routes.pages import PAGES
from tests.test_catalogues import placeholders
from tests.test_errors import ROWS
from tools.catalogues import source_messages

TYPED = re.compile(r"`|(?<![\w-])--[a-z]|(?<![.\w])kronika [a-z]")


def on_the_page(text, language):
    with speaking(language), worded_for(page=True):
        return _(text)


def words_in(html):
    """All that can be read, but for the box in which commands are typed."""
    html = re.sub(r'<details id="console".*?</details>', "", html, flags=re.DOTALL)
    said = re.findall(r'\b(?:title|placeholder|aria-label|data-lost)="([^"]*)"', html)
    return unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *said]))


def test_a_sentence_that_names_a_command_is_left_off_but_a_users_words_stay():
    empty = "There are no kingdoms yet. `kingdom add NAME` enters one."
    assert on_the_page(empty, "en") == "There are no kingdoms yet."
    assert on_the_page("Use `a. b`, or not. Wait. Add --free.", "en") == "Wait."
    assert _(empty) == empty
    with worded_for(page=True):
        error = Refusal.of("unknown-hex", name="`x` --y")
    assert "`x` --y" in error.cause
    assert error.hint == "Paint it on the map first."


@pytest.mark.parametrize("language", ["en", "pl"])
def test_no_failure_loses_any_of_its_cause_or_of_its_wording_for_the_page(language):
    cut = []
    for code, row in ROWS:
        if code not in wordings_of("kronika_cli"):
            own = Wording(**row).for_page()
            causes = [own.cause] if isinstance(own.cause, str) else own.cause
            with speaking(language):
                texts = [*causes, row.get("page_hint", "")]
                cut += [text for text in texts if on_the_page(text, language) != _(text)]
    assert cut == []


def test_both_languages_leave_off_the_same_and_no_fact_goes_with_it():
    reworded = {
        row.get(key)
        for _code, row in ROWS
        for key in ("hint", "cause")
        if f"page_{key}" in row and isinstance(row.get(key), str)
    }
    messages = [
        text
        for (context, text), areas in source_messages().items()
        if not context and isinstance(text, str) and text not in reworded
        if not all(area.startswith("kronika_cli") for area in areas)
    ]
    faults = []  # the newest operation's number, `head`, is the one fact that only a typist needs
    for text in messages:
        english, polish = on_the_page(text, "en"), on_the_page(text, "pl")
        lost = placeholders(re.sub(r"`[^`]*`", "", text)) - placeholders(english) - {"head"}
        if lost or TYPED.search(english + polish) or bool(english) != bool(polish):
            faults.append((text, english, polish))
    assert len(messages) > 1000
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("played", [False, True])
def test_no_page_names_a_flag_or_a_command(request, table, language, played):
    if played:
        request.getfixturevalue("realm").game.play("""
            character add Anna --player --fencing 16 --skill 4 --endurance 13 --dice 4
            character add Bob --player --fencing 12 --skill 1 --endurance 10
            fence start Anna vs Bob --wait
            fence round Anna: ks=3 Bob: ks=1
            character add Gob --count 2 --combat 2 --stamina 3
            clash start Gob1 vs Gob2""")
    others = ("commands", "show", "complete")
    pages = [name for name in PAGES if name not in others]
    pages += ["kingdom?name=Aldor", "army?name=Spears", "character?name=Anna", "realm?hex=0102"]
    pages += [f"operation?n={n}" for n in range(table.head + 1)] + ["disputes?about=Anna"]
    found, read = {}, 0
    for name in pages:
        answer = table.request(name, headers={"Cookie": f"kronika-lang={language}"})
        if '<main id="main">' in answer.text:
            read += 1
            found[name] = [
                one.string[one.start() :][:40] for one in TYPED.finditer(words_in(answer.text))
            ]
    assert read > 10
    assert {name: words for name, words in found.items() if words} == {}


def test_he_who_types_is_advised_in_commands_and_he_who_clicks_is_not(realm):
    assert "map set 7777" in realm.type("army march Spears 7777").text
    march = {"form": "march", "command": "army march", "name": "Spears"}
    refused = realm.post("realm", march | {"waypoints": "7777"}).text
    assert "Paint it on the map first." in refused
    assert "map set" not in words_in(refused)
    assert "army march" not in words_in(realm.post("realm", march | {"waypoints": "0302"}).text)
