"""A group's own buildings, events, abilities and terrain, in a TOML file."""

import random

import pytest

from kronika import Refusal
from kronika.commands import EndTurn, PlayKingdomEvent, SetRules
from kronika.core import World
from kronika.rulesets.realm import references
from kronika.rulesets.realm.incidents.rules import LISTS, thing_names
from tests.realm.fixed_dice import played
from tests.twins import order

CONTENT = """# Nasze dodatki
[realm.terrain.ashland]
name = "ash waste"
polish = "popielisko"
cost = 2

[realm.groundwork.ashland]
road = 2
settlement = 3

[realm.buildings.bathhouse]
name = "public baths"
polish = "łaźnia"
cost = 12
loyalty = 2
needs = ["smithy"]
on = ["ashland"]

[realm.improvements.kiln]
polish = "smolarnia"
cost = 4
income = 1
on = ["ashland", "forest"]

[realm.abilities.ash-walkers]
name = "children of ash"
polish = "dzieci popiołu"
om = 2
when = "terrain:ashland"

[realm.events.eruption]
name = "Eruption"
polish = "Erupcja"
kind = "dangerous"
settlement = 8
checks = ["stability"]
modifiers = { bathhouse = 2 }
failed = [
  "bp -1d6",
  "unrest +1 per house",
]
"""
SETUP = """
rules preset ultimate-campaign
map set 0101..0404 --terrain plains
kingdom add Aldor --treasury 200 --population 20000 --economy 30 --loyalty 30 --stability 30
kingdom claim Aldor 0101..0202 --free
kingdom settle Aldor Keep 0101 --free
"""


def written(game, text):
    (game.folder / "own.toml").write_text(text, encoding="utf-8")
    return "rules load own.toml"


def test_loading_tells_only_what_the_file_gives(game):
    told = game.say(written(game, CONTENT))
    assert "realm.improvements.kiln (cost = 4, income = 1, on = " in told
    assert "= 0" not in told
    assert "Did you mean" not in told
    assert "kiln.income = 0" in game.say("rules set realm.improvements.kiln.income 0")
    assert "realm.events.eruption = null." in game.say("rules reset realm.events")


@pytest.fixture
def realm(game):
    game.play(f"{SETUP}{written(game, CONTENT)}")
    return game


@pytest.mark.parametrize(
    ("right", "slip", "told"),
    [
        ('["smithy"]', '["smity"]', "Did you mean smithy?"),
        ('["smithy"]', '["kuźnia"]', "Did you mean smithy?"),
        ('on = ["ashland"]', 'on = ["popielisko"]', "Did you mean ashland?"),
        ('"forest"]', '"forrest"]', "Did you mean forest?"),
        ("{ bathhouse", "{ bathouse", "Did you mean bathhouse?"),
        ("per house", "per hause", "Did you mean house?"),
        ("bp -1d6", "gift castel", "Did you mean castle?"),
        ("bp -1d6", "wish zzz", "add a row for it"),
        ("bp -1d6", "gold -3", "no effect"),
        ("terrain:ashland", "terrain:ashlend", "Did you mean ashland?"),
        ('"terrain:ashland"', '"in-melle"', "Did you mean in-melee?"),
        ("om = 2", 'inflicts = "poisson"', "Did you mean poison?"),
        ("om = 2", 'also.more.bars = "shield-wal"', "Did you mean shield-wall?"),
        ("loyalty = 2", "loyality = 2", "Did you mean loyalty?"),
        ("cost = 12", 'cost = "dużo"', "bathhouse: cost: it must be a whole number"),
        ('"dangerous"', '"bad"', "not one of the choices"),
        ('["stability"]', '["luck"]', "not one of the choices"),
        ("[realm.improvements.kiln]", "[realm.improvments.kiln]", "no house rule"),
    ],
)
def test_a_slip_refuses_the_whole_file_and_names_its_line(founded, right, slip, told):
    line = CONTENT[: CONTENT.index(right)].count("\n") + 1
    refusal = founded.refused(written(founded, CONTENT.replace(right, slip, 1)))
    assert refusal.startswith(f"own.toml, line {line}: ")
    assert told in refusal


def test_a_missing_column_is_laid_to_its_rows_heading(founded):
    refusal = founded.refused(written(founded, CONTENT.replace("cost = 12\n", "")))
    assert ("line 11: " in refusal, "“cost” is missing" in refusal) == (True, True)


def test_the_books_own_rows_name_only_what_exists(founded, monkeypatch):
    world = founded.campaign.world()
    usual = World.rule
    # A copy is looked through, where the very default is not.
    monkeypatch.setattr(World, "rule", lambda self, rule: dict(usual(self, rule)))
    assert list(references.references(world)) == []


def test_a_row_that_another_names_cannot_be_taken_away(realm):
    assert "bathhouse" in realm.refused("rules reset realm.buildings")
    realm.run("rules set realm.buildings.well.cost 2 --label well")
    realm.run("""rules set realm.events.eruption.needs "[""well""]" """)
    realm.refused("undo well")


def test_what_the_first_release_took_is_only_warned_of(game):
    told = game.say("""rules set realm.resources.armour.needs "[""smity""]" """)
    assert "Did you mean smithy?" in told


@pytest.mark.parametrize(
    "lines",
    [
        ("build public baths in Keep", "build kiln in 0102"),
        ("Buduję łaźnię w Keep.", "Stawiamy smolarnię na 0102."),
    ],
)
def test_a_player_orders_them_and_is_told_what_they_need(realm, lines):
    baths, kiln = order(realm, "Aldor", *lines)
    assert ("Build one of: smithy" in baths, "ash waste, forest" in kiln) == (True, True)
    realm.run("kingdom build Aldor smithy --free")
    assert "It needs one of: ash waste" in order(realm, "Aldor", *lines)[0]
    realm.run("map set 0101 0102 --terrain popielisko")
    assert order(realm, "Aldor", *lines) == []
    realm.run("turn end")
    assert realm.run("kingdom show Aldor")["loyalty"] == 32
    english, polish = (realm.say("report --as Aldor", language) for language in ("en", "pl"))
    assert [word for word in ("public baths", "kiln", "ash waste") if word not in english] == []
    assert [word for word in ("łaźnia", "smolarnia", "popielisko") if word not in polish] == []
    assert [id for id in ("bathhouse", "kiln", "ashland", "ash-walkers") if id in polish] == []


def test_a_design_needs_the_building_and_has_the_ability(realm):
    realm.run('unit add Ashen --cr 2 --special "children of ash" --needs łaźnia')
    assert "public baths" in order(realm, "Aldor", "recruit 100 Ashen as Cinders")[0]
    realm.run("kingdom build Aldor łaźnia --free")
    assert order(realm, "Aldor", "recruit 100 Ashen as Cinders") == []
    realm.run("turn end")
    assert "children of ash" in realm.say("army show Cinders")
    assert "dzieci popiołu" in realm.say("army show Cinders", "pl")


def test_each_campaign_has_its_own_names(realm, new_game):
    other = new_game()
    other.play(f"{SETUP}rules set realm.buildings.bathhouse.cost 3")
    assert "łaźnia" in realm.say("kingdom build Aldor bathhouse --free", "pl")
    assert "bathhouse" in other.say("kingdom build Aldor bathhouse --free", "pl")


def _random_event(rng):
    things = [*thing_names(), "house", "farm", "road", "law", "watchtower"]
    steps = ["bp -1d6!", "unrest +1", "damage 1d3", "destroy 2", "kill-leader 1", "lose-hex 0"]
    steps += ["wreck", "settlers", "gift castle:1 pier:1", "wish farm house", "tell comet"]
    steps += ["demand building", "demand improvement", "spread hex", "spread settlement"]
    steps += ["law -1d4", "upkeep-percent +50 for 2", "defence -9", "income -3"]

    def step():
        text, _for, turns = rng.choice(steps).partition(" for ")
        condition = rng.choice(["", "", f" per {rng.choice(things)}", f" if {rng.choice(things)}"])
        return f"{text}{condition}{_for}{turns}"

    places = ["kingdom", "settlement", "hex", "improved-hex", "free-hex", "leader"]
    return {column: [step() for _n in range(rng.randint(0, 3))] for column in LISTS} | {
        "kind": "dangerous",
        "place": rng.choice(places),
        "checks": rng.sample(["loyalty", "stability"], rng.randint(1, 2)),
        "modifiers": {rng.choice(things): 1},
        "threatens": rng.choice([None, None, "hexes", "lots"]),
        "continues": rng.choice(["any-failure", "two-passes", "demand", "offer", None]),
        "blocks": rng.choice([None, "hex", "lot"]),
    }


def test_no_event_that_loads_can_stop_a_turns_end(realm):
    realm.play("""
        kingdom build Aldor house --count 2 --free
        kingdom build Aldor farm 0102 --free
        map feature river 0201
        kingdom leader Aldor ruler Ada --bonus 1 --free
    """)
    for seed in range(80):
        rng = random.Random(seed)
        world = played(realm, SetRules({"realm.events.odd": _random_event(rng)}))
        for command in (PlayKingdomEvent("Aldor", "odd"), *[EndTurn()] * 3):
            try:
                world = played(world, command, d20=rng.choices([1, 20], k=9))
            except Refusal as refusal:
                pytest.fail(f"seed {seed}: {refusal}")
