"""What each form plays, and which control a refusal marks."""

import re
from html import unescape

import pytest
from msgspec.structs import replace

from kronika.core.ruleset import installed
from kronika_web.forms.command_form import FORMS
from tests.web.conftest import REALM

BOUTS = """
character add Anna --player --fencing 16 --skill 4 --endurance 13 --dice 4
character add M --count 3 --minor --fencing 9 --skill 1 --endurance 10
fence start Anna vs M1-2
character add Bob --player --fencing 12 --skill 1 --endurance 10
character add Cid --player --fencing 12 --skill 1 --endurance 10
fence start Cid vs Bob --wait
fence round Cid: ks=3 Bob: ks=1
character add Gob --count 7 --combat 2 --agility 2 --stamina 3
clash duel Gob1 vs Gob2
clash start Gob3 vs Gob4 Gob5
clash throw Gob3: 5 Gob4: 3 Gob5: 7
clash start Gob6 vs Gob7
army add Orcs --cr 5 --soldiers 100 --hex 0102
battle start Spears vs Orcs
"""
# Each form's page and id. Its hidden controls are taken from the page.
PLACES = {
    "round": ("fights", "fence-Anna-1-1"),
    "answer": ("fights", "answer-Cid-1-Bob-endurance"),
    "fence run": ("fights", "run-Anna-1"),
    "duel": ("fights", "clash-Gob1-1"),
    "opening": ("fights", "clash-Gob6-1"),
    "die": ("fights", "clash-Gob3-1-Gob4"),
    "settle": ("fights", "clash-Gob3-1"),
    "clash run": ("fights", "run-clash-Gob6-1"),
    "battle": ("fights", "battle-Spears-1"),
    "battle run": ("fights", "battle-Spears-1"),
    "recruit": ("kingdom?name=Aldor", "recruit"),
    "march": ("army?name=Ambushers", "march"),
    "standing": ("army?name=Ambushers", "standing"),
    "orders": ("turn", "orders"),
    "amend": ("operation?n=1", "amend"),
    "dispute": ("disputes?operation=1", "dispute"),
    "army add": ("commands?command=army+add", "command"),
    "army teach": ("commands?command=army+teach", "command"),
}
LEVY = {"name": "Levy", "soldiers": "100", "cr": "1"}
# The last control of each is the one at fault.
REFUSED = [
    *(("round", {"Anna:dice": x}) for x in ("1 2", "1 x", "1 2 3 44", "ks=9", "count=2", '"')),
    *(("round", {"Anna:dice": x}) for x in ("on Bob", "with disarm", "endurance 1", "near Zed")),
    ("round", {"Anna:action": "full-attack", "M1:dice": "1"}),
    ("round", {"Anna:action": "full-attack", "Anna:dice": "x"}),
    ("round", {"Anna:dice": "1 2 3 4", "Anna:action": "full-defence"}),
    ("round", {"Anna:dice": "1 2 3 4", "Anna:on": "M3"}),
    *(("answer", {"Bob:endurance": x}) for x in ("1 2", "x", "1 2 44")),
    *(("duel", {"Gob1:dice": "1 2", "Gob2:dice": x}) for x in ("1", "x", "1 44")),
    ("opening", {"Gob6:dice": "4", "Gob7:dice": "44"}),
    ("die", {"Gob4:dice": "1 1 1"}),
    ("settle", {"Gob3:on": "Gob5"}),
    *(("battle", {"Orcs:dice": x}) for x in ("44", "1 2", "morale", "on Orcs", "potion")),
    ("battle", {"Orcs:tactic": "withdraw", "Orcs:dice": "x"}),
    ("battle", {"Orcs:dice": "12", "Orcs:tactic": "shield-wall"}),
    *(("recruit", LEVY | {"hex": x}) for x in ("x", "7777")),
    ("recruit", LEVY | {"hit-die": "7"}),
    ("recruit", LEVY | {"with=siege-engines": "x"}),
    *(("recruit", {"name": "Levy", "cr": "1", "soldiers": x}) for x in ("", "0")),
    ("recruit", {"soldiers": "100", "cr": "1", "name": "Spears"}),
    *(("march", {"waypoints": x}) for x in ("", "0901 7777")),
    ("standing", {"words": "gibberish"}),
    *(("amend", {x: y}) for x, y in (("is.treasury", "lots"), ("is.name", ""))),
    ("army add", LEVY | {"hit-die": "x"}),
    ("army teach", {"tactic": "shield-wall", "name": "Orks"}),
]
PLAYED = [
    ("round", {"Anna:on": "M2", "Anna:dice": "1,2 3 4"}, "fence round Anna: on M2 1 2 3 4"),
    ("answer", {"Bob:endurance": "fail"}, "fence answer Bob: endurance fail"),
    ("fence run", {}, "fence round Anna:"),
    ("duel", {"Gob2:dice": "1 2"}, "clash initiative Gob2: 1 2 --fight Gob1-1"),
    ("opening", {}, "clash throw --fight Gob6-1"),
    ("die", {}, "clash throw Gob4: --fight Gob3-1"),
    ("settle", {}, "clash settle --fight Gob3-1"),
    ("clash run", {}, "clash run Gob6-1 --rounds 1"),
    (
        "battle",
        {"Orcs:strategy": "aggressive", "Orcs:dice": "15 morale 9"},
        "battle round Spears: Orcs: aggressive 15 morale 9",
    ),
    ("battle run", {"rest": "Spears-1"}, "battle run Spears-1"),
    (
        "recruit",
        LEVY | {"with": "armour"},
        "army recruit Levy --kingdom Aldor --soldiers 100 --cr 1 --with armour --hex 0101",
    ),
    ("march", {"waypoints": "0901 0801"}, "army march Ambushers 0901 0801"),
    ("standing", {"words": "withdraw under 5 HP"}, 'army orders Ambushers "withdraw under 5 HP"'),
    (
        "orders",
        {"kingdom": "Aldor", "text": "\r\ntaxes 2\r\n"},
        'orders submit --kingdom Aldor --text "" --text "taxes 2"',
    ),
    (
        "dispute",
        {"name": "a", "complaint": "Too few", "party": "aldor"},
        'dispute open a "Too few" --operation 1 --party Aldor',
    ),
]
OWN_BOARD = """
from kronika.rulesets.realm.turns.commands import SetTurn
from kronika_web.boards import Boards
from kronika_web.forms.command_form import FORMS, CommandForm

FORMS["almanac set"] = CommandForm(SetTurn)


def boards(ctx):
    return Boards(ctx.render("almanac:board"), (("turn set", "Open the almanac"),))
"""
OWN_TEMPLATE = """
{% import "controls.html" as c %}
{% call(f) c.form(ctx.form("almanac"), "almanac set") %}{{ c.text(f, "turn", "Turn") }}{% endcall %}
"""


def send(table, page, id, typed, language="en"):
    form = re.search(rf'<form method="post" id="{id}".*?</form>', table.request(page).text, re.S)
    hidden = re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', form[0])
    fields = {unescape(name): unescape(value) for name, value in hidden} | typed
    return table.post(page, fields, {"Cookie": f"kronika-lang={language}"})


def marked(answer):
    return re.findall(r'name="([^"]+)"[^<>]*aria-invalid', answer.text)


def newest(table):
    return table.game.run("log --limit 1")["operations"][-1]


@pytest.fixture
def bouts(table):
    table.game.play(REALM + BOUTS)
    return table


@pytest.mark.parametrize("language", ["en", "pl"])
def test_a_refusal_marks_the_control_at_fault(bouts, language):
    head = bouts.head
    for form, typed in REFUSED:
        answer = send(bouts, *PLACES[form], typed, language)
        assert (answer.status, marked(answer)) == (422, [*typed][-1:]), (form, typed)
    assert bouts.head == head


def test_a_form_plays_what_its_logged_line_plays(bouts, new_game):
    shell = new_game()
    shell.play(REALM + BOUTS)
    for form, typed, line in PLAYED:
        assert send(bouts, *PLACES[form], typed).status == 200, form
        assert newest(bouts)["line"] == line
        shell.run(line)
        assert shell.digest() == bouts.game.digest(), form


def test_a_count_is_overruled_with_its_reason_after_the_dice(bouts):
    send(bouts, *PLACES["round"], {"Anna:dice": 'count=2 --why "Cocked, twice"'})
    assert newest(bouts)["why"] == "Cocked, twice"
    assert "Cocked, twice" in bouts.game.say(f"why {bouts.head}")


def test_a_stale_form_of_any_kind_writes_nothing(bouts):
    head = bouts.head
    amendment = {"is.treasury": "61", "drop": "on"}
    forms = [(*PLACES["round"], {}), (*PLACES["amend"], amendment)]
    for page, id, typed in [*forms, ("history", "undo", {}), ("reports", "sent", {})]:
        assert send(bouts, page, id, typed | {"head": head - 1}).status == 409, id
        send(bouts, page, id, typed | {"preview": "alone"})
        assert bouts.head == head


def test_a_view_is_typed_and_keeps_to_a_kingdoms_knowledge(realm):
    assert "base DV" in realm.request("view?of=why-army&name=Spears&part=dv&as=Aldor").text
    assert realm.request("view?of=why-army&name=Ambushers&as=Aldor").status == 400
    assert "Did you mean why-army?" in realm.request("view?of=why-amry&name=Spears").text
    realm.game.run('orders submit --kingdom Brevia --text "taxes 2"')
    assert re.search(r"(?s)received.*taxes 2", realm.request("view?of=orders&name=Brevia").text)
    assert "taxes 2" not in realm.request("view?of=orders&name=Brevia&as=Aldor").text


def with_board_page(monkeypatch, name, board_page):
    games = [replace(g, board_page=board_page) if g.name == name else g for g in installed()]
    for module in ("kronika_web.app", "kronika_web.routes.fights"):
        monkeypatch.setattr(f"{module}.installed", lambda: games)


def test_a_game_with_no_page_of_its_own_shows_its_plain_board(bouts, monkeypatch):
    with_board_page(monkeypatch, "wstega", "")
    page = bouts.request("fights").text
    assert "Gob6-1" in page
    assert "clash throw" not in re.findall(r'name="command" value="([^"]*)"', page)


def test_another_package_draws_a_board_with_a_form(serve, game, tmp_path, monkeypatch):
    (package := tmp_path / "almanac").mkdir()
    (package / "__init__.py").write_text(OWN_BOARD)
    (package / "board.html").write_text(OWN_TEMPLATE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(FORMS, "almanac set", None)  # so that it is taken out again
    with_board_page(monkeypatch, "wstega", "almanac:boards")
    table = serve(game)
    assert "Open the almanac" in table.request("fights").text
    assert marked(send(table, "fights", "almanac", {"turn": "x"})) == ["turn"]
    send(table, "fights", "almanac", {"turn": "37"})
    assert game.run("turn show")["turn"] == 37
    send(table, "fights?start=turn+set", "start", {"turn": "40"})
    assert game.run("turn show")["turn"] == 40


def test_an_amendments_preview_and_a_changed_report_show_on_the_page(realm):
    realm.game.run("report --as Aldor --sent")
    assert "Marked as sent" in realm.request("reports?as=Aldor").text
    form = {"form": "amend", "command": "amend", "operation": 7, "is.design.cr": "8"}
    preview = realm.post("operation?n=7", form | {"preview": "alone"}).text
    titles = (
        "Treasuries today",
        "Who has been told",
        "If later play stood instead",
        "Entry by entry",
    )
    assert sorted(titles, key=preview.index) == list(titles)
    realm.post("operation?n=7", form | {"why": "<b>a typo"})
    report = realm.request("reports?as=Aldor").text
    assert "Marked as sent" not in report
    assert "Reason: &lt;b&gt;a typo" in report
    assert "Yet to be told of a correction: Aldor." in realm.request("turn").text
