"""Reading and searching the history, and correcting it in forms."""

import random
import re
from contextlib import suppress
from html import unescape
from html.parser import HTMLParser
from importlib import import_module
from urllib.parse import quote

import pytest

from kronika import KronikaError
from kronika.core import TOPICS, Command
from kronika.core.i18n import speaking
from kronika.core.ruleset import load_definitions
from kronika.journal import codec
from kronika_cli import page_language
from kronika_web.forms.command_form import Fields, Submission
from kronika_web.past.editor import Field, edited
from tests.game import SAMPLES
from tests.web.drawn_forms import plain
from tests.web.test_wording import TYPED, words_in

DISPUTE = (SAMPLES / "dispute.play").read_text("utf-8")
REPORTED = DISPUTE.partition("# The complaint")[0]
POLISH = {"Cookie": "kronika-lang=pl"}


class _Controls(HTMLParser):
    """What a browser would send of a form that nobody has touched."""

    def __init__(self, form):
        super().__init__()
        self.sent, self._open = {}, None
        self.feed(form)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        if tag == "input" and (
            given.get("type") not in ("radio", "checkbox") or "checked" in given
        ):
            self.sent.setdefault(given["name"], []).append(given["value"])
        elif tag in ("select", "textarea"):
            self._open = tag, given["name"]
        elif (
            tag == "option"
            and self._open
            and ("selected" in given or self._open[1] not in self.sent)
        ):
            self.sent[self._open[1]] = [given["value"]]

    def handle_data(self, text):
        if self._open and self._open[0] == "textarea":
            self.sent[self._open[1]] = [text[1:].replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self._open = None if tag in ("select", "textarea") else self._open


def shown(table, page, id):
    form = re.search(rf'<form method="post" id="{id}".*?</form>', table.request(page).text, re.S)
    return _Controls(form[0]).sent


def submit(table, page, id, **changes):
    return table.post(page, shown(table, page, id) | changes)


def text_of(answer):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", answer.text)).split())


def found(table, query, headers=None):
    numbers, page = [], f"history?{query}"
    while page:
        text = table.request(page, headers=headers).text
        numbers += map(int, re.findall(r'class="numeral" href="operation\?n=(\d+)', text))
        older = re.search(r'href="([^"]+)" rel="next"', text)
        page = older and unescape(older[1])
    return numbers


@pytest.fixture
def ford(table):
    table.game.play(REPORTED)
    return table


def test_an_entry_is_headed_by_what_mattered_and_never_by_its_command(table):
    table.game.play(DISPUTE + "undo\nundo put-right --cascade\nredo")
    page = table.request("history?voided=on").text
    titles = [unescape(one) for one in re.findall(r"<h3><a [^>]*>(.*?)</a>", page)]
    assert "Brevia raises an army: Levy (100 soldiers)." in titles
    assert "The report of turn 3 goes out, to: Aldor." in titles
    for start in ("Turn 3 ends. Battle (0301): ", "Added afterwards: Riders", "Brought back: "):
        assert any(title.startswith(start) for title in titles), start
    pages = [page, *(table.request(f"operation?n={n}").text for n in range(table.head + 1))]
    said = " ".join(map(words_in, pages))
    assert not TYPED.search(said)
    assert not re.search("turn end \\d|army orders Riders", said)


def test_any_word_label_or_place_is_found_in_the_readers_language(realm):
    start = realm.head
    realm.game.play("""
        map name 0302 "Żółty Bród"
        kingdom bp Aldor 5 "łupy z wyprawy" --label skarb --why "late news"
        army march Spears 0302
        orders submit --kingdom Brevia --text "We remember the ravens."
        army rename Spears "Iron Guard"
    """)

    def by(words, headers=None):
        return [n - start for n in found(realm, f"q={quote(words)}", headers)]

    assert by("lupy") == by("ŁUPY wyprawy") == by("skarb") == by("late news") == [2]
    assert by("wyprawa", POLISH) == [2]
    assert by("zolty brod") == [3, 1]
    assert by("ravens") == [4]
    assert by("ravens treasury") == by("avens") == []
    assert 3 in by("iron guard")
    assert (by("marsz", POLISH), by("marsz")) == ([3], [])
    realm.game.run(f"amend {start + 2} --apply -- kingdom bp Aldor 5 okup")
    assert (by("lupy"), by("okup")) == ([], [6, 2])


def test_a_range_of_turns_is_its_turns_together(ford):
    each = {turn: found(ford, f"turns={turn}") for turn in range(1, 6)}
    assert found(ford, "turns=2-4") == each[4] + each[3] + each[2] != []
    assert found(ford, "turns=4-") == found(ford, "turns=4-99") == each[5] + each[4]
    assert found(ford, "turn=3") == each[3]
    for wrong in ("9-", "4-2", "x"):
        assert 'class="feedback refused"' in ford.request(f"history?turns={wrong}").text


def test_an_untouched_form_writes_no_amendment(ford):
    head = ford.head
    for page, id in [("n=1", "amend"), ("n=5", "amend"), ("n=ford", "round"), ("n=ford", "dice")]:
        answer = submit(ford, f"operation?{page}", id)
        assert (answer.status, "nothing to amend" in answer.text) == (422, True), id
    assert submit(ford, "operation?n=ford", "insert").status == 422
    assert ford.head == head


# The page, the form, what is changed in it, and the same in the shell.
AMENDMENTS = [
    (
        "n=1",
        "amend",
        {"is.income": "20"},
        "1 -- kingdom add Aldor --treasury 60 --population 12000 --income 20",
    ),
    (
        "n=5",
        "amend",
        {"is.design.resources.0.0": "armour", "later": "keep"},
        "5 --keep army add Spears --kingdom Aldor --cr 5 --soldiers 100 --hex 0101 --with armour",
    ),
    ("n=9", "amend", {"is.waypoints": "0201, 0101"}, "9 -- army march Spears 0201 0101"),
    ("n=10", "remove", {"later": "until", "until": "3"}, "10 --remove --keep-from turn:3"),
    ("n=ford", "dice", {"die=1": "1", "die=2": "20"}, "ford --die 1=1 --die 2=20"),
    (
        "n=ford&battle=Riders-1&round=2",
        "round",
        {"Riders:strategy": "defensive", "Spears:dice": "2"},
        "ford --round 2 -- battle round Riders: defensive Spears: 2",
    ),
    (
        "n=ford&forgot=bp",
        "insert",
        {"is.kingdom": "Aldor", "is.amount": "1 000", "is.reason": "wreck", "switch": "after"},
        "ford --after -- kingdom bp Aldor 1000 wreck",
    ),
]


@pytest.mark.parametrize(("page", "id", "changes", "line"), AMENDMENTS)
def test_a_form_amends_as_the_shell_does(ford, new_game, page, id, changes, line):
    shell, page, before = new_game(), f"operation?{page}", ford.game.digest()
    shell.play(f"{REPORTED}\namend --apply --drop {line}")
    preview = submit(ford, page, id, **changes, preview="alone")
    assert "Entry by entry" in preview.text
    assert not TYPED.search(words_in(preview.text))
    assert ford.game.digest() == before
    assert submit(ford, page, id, **changes, drop="on", label="mended").status == 200
    assert ford.game.digest() == shell.digest() != before
    assert "Entry by entry" in ford.request("operation?n=mended").text


def test_past_orders_are_shown_and_edited_as_text(realm):
    realm.game.play('orders submit --kingdom Aldor --text "Hail!" --text "Spears: march to 0101"')
    page = f"operation?n={realm.head}"
    realm.game.play("turn end")
    assert "Hail!\nSpears: march to 0101" in realm.request("history").text
    assert "Hail!\nSpears: march to 0101" in realm.request("operation?n=turn:2").text
    assert shown(realm, page, "amend")["is.text"] == ["Hail!\r\nSpears: march to 0101"]
    submit(realm, page, "amend", **{"is.text": "Hail!\r\nSpears: march to 0103"})
    assert realm.game.run("army show Spears")["hex"] == "0103"
    assert "+ Spears: march to 0103" in text_of(realm.request(f"operation?n={realm.head}"))


def test_a_kept_corrections_page_says_what_it_did_and_its_form_starts_from_it(realm):
    realm.game.play("kingdom bp Aldor 40 wreck --label wreck\nturn end")
    submit(realm, "operation?n=wreck", "amend", **{"is.amount": "14"}, later="keep")
    said = text_of(realm.request(f"operation?n={realm.head}"))
    for words in ("All later play stands.", "- Aldor: +40 BP", "+ Aldor: +14 BP", "-26 BP"):
        assert words in said
    assert shown(realm, "operation?n=wreck", "amend")["is.amount"] == ["14"]


def test_an_undos_page_lists_all_that_it_took_back_and_brings_it_back(realm):
    realm.game.play("\n".join(f"kingdom bp Aldor 1 gift{n}" for n in range(20)))
    before = realm.game.digest()
    realm.game.run(f"undo {realm.head - 19} --cascade")
    page = f"operation?n={realm.head}"
    first = realm.request(page)
    rest = realm.request(unescape(re.search(r'href="([^"]+)" rel="next"', first.text)[1]))
    told = re.findall(r"Undone, operation \d+: Aldor: gift(\d+)", text_of(first) + text_of(rest))
    assert told == list(map(str, range(20)))
    assert re.search(r"treasury\s*\d+", text_of(first))
    submit(realm, page, "undo")
    assert realm.game.digest() == before


def test_a_corrected_die_stays_corrected_when_something_else_is_amended(realm):
    realm.game.play("""character add Anna --fencing 16 --skill 4 --endurance 13
        character add Bob --fencing 12 --skill 1 --endurance 10
        fence start Anna vs Bob
        fence round Anna: 2 3 18 Bob: 18 19 20 endurance pass --label duel
        army add Orcs --cr 5 --soldiers 100 --hex 0102
        battle start Spears vs Orcs
        battle round Spears: 3 Orcs: 4 --label clash""")
    submit(realm, "operation?n=duel", "dice", **{"die=3": "13"})
    submit(realm, "operation?n=duel", "amend", **{"is.orders.1.faces": "17 19 20"})
    submit(realm, "operation?n=clash", "dice", **{"die=1": "18"})
    submit(realm, "operation?n=clash", "round", **{"Orcs:strategy": "defensive"})
    faces = "select face from rolls where purpose in ('fencing', 'attack') order by seq, die"
    assert realm.game.run(f'sql "{faces}"')["rows"] == [[n] for n in (2, 3, 13, 17, 19, 20, 18, 4)]
    assert realm.game.run("sql \"select strategy from attacks where army = 'Orcs'\"")["rows"] == [
        ["defensive"]
    ]


def untouched(field):
    if field.kind in ("group", "rows"):
        return [pair for part in field.parts for pair in untouched(part)]
    return [(field.name, field.text)]


@pytest.mark.parametrize("area", ["armies", "characters", "kingdoms", "monastyr", "wstega"])
def test_any_command_comes_back_from_its_untouched_form_as_it_was(game, area):
    player, rng = import_module(f"tests.players.{area}"), random.Random(3)
    game.play(player.SETUP)
    for _ in range(40):
        with suppress(KronikaError):
            game.run(player.next_line(rng, game))
    commands = [codec.command_in(move) for move in game.campaign.timeline().moves()]
    assert len(commands) > 10
    for command in commands:
        form = Field.of(type(command), command)
        sent = Submission(Fields(untouched(form)), game.campaign, page_language)
        assert edited(form, sent) == command


def test_nearly_every_kind_of_command_has_a_form():
    load_definitions()
    kinds = [kind for kind in TOPICS.values() if issubclass(kind, Command)]
    with speaking("pl"):
        bare = {kind.topic.rpartition(".")[0] for kind in kinds if not Field.of(kind).parts}
    imports = {"army.import", "character.import", "map.import"}
    own_forms = {"battle.round", "battle.run", "turn.end", "rule.set"}
    rest = {"clash.end", "clash.regroup", "clash.throw-for-non-players", "rule.reset"}
    assert bare <= imports | own_forms | rest | {"correction.book", "correction.hold"}


@pytest.mark.parametrize("sought", ["bitwa pod Brodem", "bitwa Bród", "Zagończyków", "rozbity"])
def test_a_battle_is_found_as_a_pole_would_ask_for_it(realm, sought):
    realm.game.play("""
        map name 0502 Bród
        army add Zagończycy --kingdom Aldor --cr 9 --soldiers 100 --hex 0502
        army add Chłopi --kingdom Brevia --cr 1 --soldiers 500 --hex 0502 --morale -4
        rules set realm.rout-threshold half-hp
        turn end
    """)
    assert realm.head in found(realm, f"q={quote(sought)}", {"Cookie": "kronika-lang=pl"})


def test_a_mob_is_one_entry_and_one_row_of_its_amendment(table):
    table.game.run("character add M --count 20 --fencing 11 --skill 1 --endurance 10 --school none")
    page = f"operation?n={table.head}"
    assert "New characters: M1-20." in text_of(table.request(page))
    assert '<option value="none" selected>No school' in table.request(page).text
    preview = submit(table, page, "amend", **{"is.statistics.minor": "on"}, preview="alone")
    assert "M1-20 minor character no yes" in plain(preview.text)


def test_painted_hexes_are_counted_and_an_undos_preview_undoes_nothing(realm):
    realm.game.run("map paint 0101..0103 --terrain jungle")
    preview = submit(realm, f"operation?n={realm.head}", "undo", preview="alone")
    told = f"Would be undone, operation {realm.head}: Hex 0101: jungle. 2 more hexes change."
    assert told in text_of(preview)
