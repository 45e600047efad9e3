"""What a Polish player reads holds no id and no English, and agrees with any name."""

import re
from html import unescape

import msgspec
import pytest

from kronika import speaking
from kronika.rulesets.common.house_rules import house_rules, leaves
from kronika.rulesets.realm.orders.commands import SubmitOrders
from kronika.rulesets.realm.orders.events import OrderFailed
from kronika.rulesets.realm.orders.readings import Failure
from kronika_projections.reports.rule_changes import UNTOLD_COLUMNS, UNTOLD_TABLES, column_names
from tests.realm.test_order_failures import AS_TEXT, CASES
from tests.realm.test_orders import SETUP
from tools.catalogues import translations

MESSAGES = [
    tuple(text if isinstance(text, str) else " ".join(text) for text in (one.id, one.string))
    for _area, one in translations("pl")
]
TABLES = {
    id: dict(leaves(msgspec.json.decode(msgspec.json.encode(rule.default))))
    for id, rule in house_rules().items()
    if id.startswith("realm.")
}


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}", text.lower()))


def prose(message):
    return re.sub(r"\{\w+\}|`[^`]*`|--[\w-]+", "", message)


# The words of English messages and of ids that no Polish message for players has.
ENGLISH = words_in(" ".join(prose(english) for english, _polish in MESSAGES))
ENGLISH |= words_in(" ".join(f"{id} {' '.join(table)}" for id, table in TABLES.items()))
ENGLISH -= {"acr", "morale", "fort", "limit", "list", "plan", "test", "kronika", "start", "pat"}
ENGLISH -= {"ale", "nie", "tak", "dom", "pod", "sam", "ten", "ich", "stan", "lot", "walka"}
ENGLISH -= {"arena", "bank", "most", "park"}  # buildings, in Polish too
ENGLISH -= {"was", "magister"}  # a Polish pronoun, and a role that is the same in both
ENGLISH -= words_in("Aldor Brevia")


def foreign(text, typed=""):
    ids = re.findall(r"`.*?`|\b[a-z]+\.[a-z-]{3,}|--[a-z]+", text)
    return {*ids, *words_in(text) & ENGLISH - words_in(typed)}


def test_the_check_finds_what_it_is_for():
    text = "Brak zasobu siege-engines (realm.militarism), a strategia to cautious. `army show`"
    assert foreign(text) >= {"siege", "engines", "realm.militarism", "cautious", "`army show`"}


@pytest.fixture
def played(game):
    game.play("""
        rules set realm.buildings.młyn.cost 4
        rules set realm.rout-threshold half-hp
        rules set realm.battle-damage literal
        rules reset realm.battle-damage
        rules set realm.public-battles true
        rules set realm.resources.magic-armour.dv 3
        rules set realm.tactics.shield-wall.dv 3
        rules set realm.terrain.rocky-desert.cost 1.5
        rules set realm.colours.Prusy 123456
        kingdom add Prusy --treasury 300 --population 9000 --economy 20 --militarism warlike
        kingdom add Węgry --treasury 0 --income 1 --supply potions
        map set 0101..0305 --terrain plains --road
        map set 0301 --terrain rocky-desert
        map set 0302 --terrain fungus-forest --highway
        kingdom claim Prusy 0101..0302 --free
        kingdom claim Węgry 0104 0105 --free
        kingdom settle Prusy Suwałki 0101 --free
        kingdom settle Węgry Kielce 0104 --free
        kingdom build Prusy military-academy Suwałki --free
        kingdom build Prusy casters-tower Suwałki --free
        kingdom build Prusy farm 0101 0102 0201 0202 --free
        kingdom build Węgry city-wall Kielce --count 2 --free
        unit add Łucznicy --cr 3 --with ranged --special darkvision --move-cost rocky-desert=1
        unit add Rycerze --cr 3 --with mounts --needs stable --lore 3
        army add Wilki --kingdom Prusy --cr 7 --soldiers 200 --hex 0102 --tactic shield-wall \
            --with siege-engines=2 --with magic-armour --with ranged
        army add Kruki --kingdom Węgry --cr 4 --soldiers 100 --hex 0104 --with potions
        army orders Kruki "defensive; potions under half HP"
        army orders Wilki "aggressive; shield wall"
        kingdom war Prusy Węgry
        turn end
        orders submit --kingdom Prusy --text "Wilki: marsz do 0104" --text "zbuduj koszary" \
            --text "zbuduj młyn" --text "zaciągnij 100 Łucznicy" --text "zbadaj 0303" \
            --text "militaryzm pokojowy" --text "zbuduj xyzzy" --text "Wilki: wyposaż w wierzchowce"
        turn end
        orders submit --kingdom Prusy --text "podbij 0104" --text "zbuduj młyn w Suwałki"
        orders submit --kingdom Węgry --text "pokój z Prusy"
        turn end
        """)
    return game


def text_of(markup):
    return unescape(re.sub(r"(?s)<(style|script)\b.*?</\1>|<[^>]*>", " ", markup))


def test_reports_maps_and_handouts(played):
    lines = [f"report {turn} {flags}" for turn in (1, 2, 3) for flags in ("", "-v")]
    told = [played.say(line, "pl") for line in lines]
    for kingdom in ("Prusy", "Węgry"):
        for line in (*lines, "map show", "orders template " + kingdom):
            told.append(played.say(f"{line} --as {kingdom}", "pl"))
        for command, file in (("handout", "h.html"), ("map draw", "m.svg")):
            played.say(f"{command} --as {kingdom} --output {file}", "pl")
            told.append(text_of((played.folder / file).read_text("utf-8")))
    everything = "\n".join(told)
    assert foreign(everything) == set()
    for words in (
        "Suwałki (0101): powstają koszary.",
        "Suwałki (0101): nowa budowla – młyn.",
        "Suwałki (0101): powstają akademia wojskowa i wieża maga.",
        "Kielce (0104): nowe budowle – mur miejski ×2.",
        "Bitwa o osadę Kielce (0104)",
        "Pada osada Kielce",
        "dzielnice 1 − farmy 8 = -1, ale utrzymanie nie spada poniżej 0",
    ):
        assert words in everything


def test_every_refusal_of_an_order(game):
    game.play(SETUP)
    found = {}
    for code, post, setup in CASES:
        with game.campaign.rehearsal():
            game.play(setup)
            reading = "text-only" if code in AS_TEXT else None
            game.campaign.do(SubmitOrders(post, "Aldor", reading=reading))
            game.run("turn end")
            [failure] = (e.refusal for e in game.events(OrderFailed) if e.kingdom == "Aldor")
        with speaking("pl"):
            text = str(msgspec.convert(msgspec.to_builtins(failure), Failure))
        # A slip in an English word of battle orders is answered with that word.
        typed = f"{SETUP} {setup} {post} {text}" + " Potions" * (code == "standing-word")
        names = " ".join(re.findall(r"„.*?”", typed) + re.findall(r"\b[A-Z]\w+", typed))
        found[code] = foreign(text, names)
    assert {code: words for code, words in found.items() if words} == {}


def test_each_column_of_a_house_rule_has_words():
    paths = (
        re.sub(r"\.also\.[\w-]+", "", path)
        for id in TABLES.keys() - UNTOLD_TABLES
        for path in TABLES[id]
    )
    columns = {[*path.split("."), ""][1] for path in paths}
    assert columns - {"", *UNTOLD_COLUMNS} - column_names().keys() == set()


def test_no_verb_agrees_with_the_name_of_an_army_a_kingdom_or_a_town():
    """They may be plural, as Prusy, Kielce and Łucznicy are."""
    subject = r"(?:^|[.;:] )\{(?:kingdom|army|place|settlement|viewer|victor|loser|other)\} "
    pattern = re.compile(subject + r"(?!(?:i|po|w|z|na|do) |\(|[–→{])")
    assert [polish for _english, polish in MESSAGES if pattern.search(polish)] == []


def test_a_house_ruled_name_keeps_its_letters_and_answers_without_them(game):
    game.play("""
        rules set realm.terrain.żużel.cost 2
        rules set realm.groundwork.zuzel.road 5
        rules set "realm.buildings.Wieża ciśnień.cost" 3
        rules set realm.buildings.wieza-cisnien.economy 1
        kingdom add Prusy --treasury 9 --income 1
        map set 0101 --terrain zuzel
        kingdom claim Prusy 0101 --free
        kingdom settle Prusy Ełk 0101 --free
        """)
    assert game.run("kingdom build Prusy road 0101")["cost"] == 5
    assert "wieża ciśnień" in game.say("kingdom build Prusy wieza-cisnien", "pl")
    assert game.run("kingdom show Prusy")["economy"] == 1
