"""The kingdom game's events."""

import re
from collections import Counter

import pytest

from kronika.commands import (
    AnswerKingdomEvent,
    BuildWorks,
    DemolishWorks,
    DrawKingdomEvent,
    EndTurn,
    PlayKingdomEvent,
)
from kronika.core import Refusal
from kronika.rulesets.realm.incidents import events
from kronika.rulesets.realm.incidents.rows import ROWS, incident_names
from kronika.rulesets.realm.incidents.rules import LISTS, SURROUNDINGS
from kronika.rulesets.realm.incidents.state import DrawnIncidents, Incidents
from kronika.rulesets.realm.incidents.steps import read_step
from kronika.rulesets.realm.kingdoms.events import CheckMade
from kronika.rulesets.realm.kingdoms.queries import ShowKingdom
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import Hex
from kronika_projections.narration.sentences import narrate
from tests.game import Game
from tests.history.test_keep import booked, conflicts, keep
from tests.realm.fixed_dice import events_of, played
from tests.twins import assert_same_to, order

SETUP = """
rules preset ultimate-campaign
rules set realm.event-chance 0
rules set realm.event-chance-after-quiet 0
map set 0101..0505 --terrain plains
map feature river 0303
kingdom add Aldor --treasury 500 --economy 30 --loyalty 30 --stability 30 --unrest 3
kingdom add Brevia --treasury 50 --economy 30 --loyalty 30 --stability 30
kingdom claim Aldor 0101..0202 --free
kingdom claim Brevia 0505 --free
kingdom settle Aldor Keep 0101 --free
kingdom build Aldor farm 0102 --free
kingdom build Aldor house Keep --count 3 --free
kingdom build Aldor shrine Keep --free
kingdom build Aldor museum Keep --free
kingdom build Aldor inn Keep --free
kingdom effect Aldor Renown fame=20 infamy=20 upkeep=8
"""
COUNTS = {"museum": 1, "calm": 0, "economy-building": 2, "nearby-farm": 1, "nearby-harvest": 2}
# The book's tables, by each event's highest face.
TABLES = {
    "beneficial-kingdom": """
        archaeological-find:7 diplomatic-overture:12 discovery:20 economic-boom:31
        festive-invitation:39 food-surplus:53 good-weather:66 land-rush:75 natural-blessing:85
        new-subjects:90 political-calm:100""",
    "beneficial-settlement": """
        boomtown:14 discovery:26 justice-prevails:40 noblesse-oblige:46 outstanding-success:58
        pilgrimage:66 remarkable-treasure:72 unexpected-find:81 visiting-celebrity:93
        wealthy-immigrant:100""",
    "dangerous-kingdom": """
        assassination-attempt:5 bandit-activity:18 feud:28 food-shortage:41
        improvement-demand:51 inquisition:59 large-disaster:64 monster-attack:76 plague:84
        public-scandal:92 smugglers:100""",
    "dangerous-settlement": """
        building-demand:10 crop-failure:17 cult-activity:25 drug-den:33 feud:41 inquisition:49
        localised-disaster:54 monster-attack:61 plague:66 sensational-crime:74 slavers:80
        squatters:90 vandals:100""",
}
FIRST_FACES = dict(zip(TABLES, (5, 51, 26, 76), strict=True))
PASS, FAIL = 20, 1


@pytest.fixture(scope="module")
def land(tmp_path_factory):
    """Nothing is written to it."""
    game = Game(tmp_path_factory.mktemp("events") / "game.kronika")
    game.play(SETUP + "kingdom leader Aldor heir Ada --bonus 0 --free")
    yield game
    game.session.close()


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game


def figures(world):
    sheet = ShowKingdom("Aldor").answer(world)
    own = {id: getattr(sheet, id) for id in ("economy", "loyalty", "stability", "unrest", "upkeep")}
    shares = Counter()
    for effect in sheet.effects:
        shares.update({id: n for id, n in effect.changes if re.search("fam|-checks", id)})
    return Counter({**own, **sheet.settlements[0].modifiers, **shares, "bp": sheet.treasury})


def play(before, event, *checks, place=None, **faces):
    return played(before, PlayKingdomEvent("Aldor", event, place), d20=checks, **faces)


def next_act(world, *checks, **faces):
    """The end of the turn in which an event that began in this one acts again."""
    if world.turn == world.get(Incidents, "Aldor").counted_in:
        world = played(world, EndTurn(), d20=[PASS])
    return played(world, EndTurn(), d20=[*checks, PASS], **faces)  # no treasurer, so no taxes


def tally(world):
    return events_of(world, events.IncidentTallied)[0]


def ongoing(world):
    return [(one.event, one.hex) for one in world.get(Incidents, "Aldor").ongoing]


def outcomes(row):
    checks = len(row.checks) * (row.continues != "demand")
    faces = {"passed": [PASS] * checks, "partly": [PASS, FAIL], "failed": [FAIL] * checks}
    return {key: faces[key] for key in [["passed"], ["passed", "failed"], faces][checks]}


def test_the_table_is_whole():
    assert len(ROWS) == 40
    assert ROWS.keys() == incident_names().keys()
    assert all(read_step(text) for r in ROWS.values() for one in LISTS for text in getattr(r, one))


@pytest.mark.parametrize(("id", "outcome"), [(id, o) for id in ROWS for o in outcomes(ROWS[id])])
def test_an_event_does_what_its_row_says(land, id, outcome):
    row, before = ROWS[id], figures(land.campaign.world())
    world = play(land, id, *outcomes(row)[outcome], d6=[1] if row.threatens else [2])
    answers = () if row.continues in ("offer", "demand") else getattr(row, outcome)
    expected = Counter()
    for what, *words in map(str.split, (*row.always, *answers)):
        if what in ("kill-leader", "lose-hex") or (words and words[0][0] in "+-"):
            amount = int(re.sub(r"1d\d!?", "2", words[0]))
            for key, word in zip(words[1::2], words[2::2], strict=True):
                amount *= 1 if key == "for" else COUNTS[word]
            expected[what] += amount
    expected["unrest"] = max(-3, expected["unrest"] + expected.pop("kill-leader", 0))
    expected["upkeep"] += before["upkeep"] * expected.pop("upkeep-percent", 0) // 100
    done = tally(world)
    assert bool(done.lost or done.damaged or done.gained) == any(
        text.split()[0] in ("gift", "damage", "destroy", "wreck", "kill-leader", "lose-hex")
        for text in (*row.always, *answers)
    )
    if done.lost or done.damaged or done.gained:  # then the figures of those works change too
        del expected["lose-hex"]
        changed = Counter(dict(done.changes), unrest=done.unrest - world_unrest(done))
    else:
        changed = figures(world)
        changed.subtract(before)
    assert changed == expected
    assert (done.bp, done.outcome) == (
        expected["bp"],
        outcome if answers or checked(world) else "happened",
    )
    assert len(checked(world)) == len(outcomes(row)[outcome])
    assert len(list(narrate(world.events))) > 1 or row.continues
    lasts = {"any-failure": outcome != "passed", "all-failed": outcome == "failed", None: False}
    waits = lasts.get(row.continues, True) or done.incident.wish is not None
    assert done.goes_on == (waits and "hex" not in done.lost)


def checked(world):
    return [check for check in events_of(world, CheckMade) if check.purpose == "event"]


def world_unrest(done):
    """What the works themselves bring: a monument calms, and a house that vandals fell angers."""
    return -done.gained.count("monument") + (done.incident.event == "vandals") * len(done.lost)


@pytest.mark.parametrize("table", TABLES)
def test_each_face_draws_the_books_event(land, table):
    low = 1
    for id, top in (entry.split(":") for entry in TABLES[table].split()):
        for face in (low, int(top)):
            world = played(land, DrawKingdomEvent("Aldor"), d100=[FIRST_FACES[table], face])
            (drawn,) = world.get(DrawnIncidents, "Aldor").waiting
            assert drawn.event == id
            assert drawn.hex == "0101" or table.endswith("kingdom") or id == "discovery"
        low = int(top) + 1
    assert low == 101


def test_a_named_event_rolls_again_and_an_unfit_one_is_rerolled(land):
    def drawn(kingdom, *faces):
        world = played(land, DrawKingdomEvent(kingdom), d100=faces)
        return [(one.event, one.hex) for one in world.get(DrawnIncidents, kingdom).waiting]

    assert drawn("Aldor", 3, 97, 4) == [("good-weather", ""), ("bandit-activity", "")]
    assert drawn("Aldor", 99, 99, 5, 25)[:2] == [("monster-attack", at) for at in ("0102", "0201")]
    assert drawn("Brevia", 26, 1, 6) == [("bandit-activity", "")]  # it has no leader to kill
    assert drawn("Brevia", 51, 1) == []  # nor any settlement


def test_an_open_die_is_rolled_again(land):
    assert tally(play(land, "economic-boom", d6=[6, 6, 3])).bp == 15


def test_a_plague_bars_building_spreads_and_ends(land):
    world = play(land, "plague", FAIL, FAIL, place="Keep")
    assert ("inn", -1) in [(term.detail, term.value) for term in checked(world)[0].trace]
    assert ongoing(world) == [("plague", "0101"), ("plague", "0201")]
    with pytest.raises(Refusal, match="plague"):
        played(world, BuildWorks("Aldor", "house"))
    world = next_act(world, PASS, PASS, PASS, FAIL)
    assert ongoing(world) == [("plague", "0201")]
    assert figures(world)["stability"] == figures(land.campaign.world())["stability"] - 4 - 2 - 4
    played(world, BuildWorks("Aldor", "house"))


def test_a_plague_bars_upgrades_and_repairs_too(realm):
    realm.play("kingdom damage Aldor inn\nkingdom set Aldor --unrest 20")
    realm.play("kingdom event Aldor plague --in Keep\nkingdom set Aldor --unrest 0")
    for line in ("upgrade Aldor shrine", "repair Aldor inn"):
        assert "plague" in realm.refused(f"kingdom {line}")


def test_a_hospital_helps_against_a_plague_unless_it_is_damaged(realm):
    def help_given():
        check = events_of(play(realm, "plague", PASS, place="Keep"), CheckMade)[0]
        return sum(
            t.value for t in check.trace if (t.rule, t.detail) == (SURROUNDINGS.id, "hospital")
        )

    realm.run("kingdom build Aldor hospital --free")
    assert help_given() == 1 + 2
    realm.run("kingdom damage Aldor hospital")
    assert help_given() == 0


@pytest.mark.parametrize(("faces", "left"), [((PASS, PASS), 4), ((PASS, FAIL), 1), ((FAIL,), 0)])
def test_a_failed_crop_takes_what_a_stockyard_and_a_resource_add(realm, faces, left):
    realm.play("kingdom build Aldor stockyard --free\nmap feature resource 0102")
    before = figures(realm.campaign.world())["upkeep"]
    assert figures(play(realm, "crop-failure", *faces))["upkeep"] == before + 4 - left


def test_a_report_says_what_becomes_of_an_event_that_is_due(realm):
    realm.play("rules set realm.event-chance 100\nturn end")
    assert "Your next report tells what it is" in realm.say("report --as Aldor")
    realm.play("rules set realm.draw-events off\nturn end")
    assert "The game master will tell you" in realm.say("report --as Aldor")
    assert "`kingdom event Aldor` draws one" in realm.say("digest")


def test_an_inquisition_ends_on_two_passes_running(land):
    world = next_act(next_act(play(land, "inquisition", PASS), FAIL), PASS)
    assert ongoing(world)
    world = next_act(world, PASS)
    assert (ongoing(world), tally(world).changes) == ([], ())


def test_squatters_take_a_lot_and_then_want_a_house(land):
    free = ShowKingdom("Aldor").answer(land.campaign.world()).settlements[0].free_lots
    world = play(land, "squatters", FAIL)
    assert ShowKingdom("Aldor").answer(world).settlements[0].free_lots == free - 1
    world = next_act(world, PASS)
    assert ShowKingdom("Aldor").answer(world).settlements[0].free_lots == free
    housed, left = next_act(played(world, BuildWorks("Aldor", "tenement"))), next_act(world)
    assert (tally(housed).outcome, tally(housed).unrest, ongoing(housed)) == ("met", 0, [])
    assert (tally(left).changes, tally(left).unrest, ongoing(left)) == ((("infamy", 1),), 2, [])


def test_a_demand_stands_until_it_is_met_or_suppressed(land):
    world = play(land, "building-demand", d100=[76])
    assert tally(world).incident.wish.works == ("inn",)
    world = next_act(world)
    assert (tally(world).unrest, tally(world).goes_on) == (1, True)
    assert ongoing(next_act(played(world, DemolishWorks("Aldor", "inn")))) == []
    crushed = played(world, AnswerKingdomEvent("Aldor", "demand"))
    assert (tally(next_act(crushed, FAIL)).unrest, len(ongoing(next_act(crushed, FAIL)))) == (1, 1)
    done = tally(next_act(crushed, PASS))
    assert (done.changes, done.unrest, done.goes_on) == ((("loyalty", -2),), 1, False)


def test_a_land_rush_is_undone_by_building_the_same(land):
    world = play(land, "land-rush", PASS, place="0302")
    assert world.get(Hex, "0302").improvements == ("farm",)
    world = next_act(played(world, BuildWorks("Aldor", "farm", ("0202",), free=True)))
    assert [one for one in world.get(Kingdom, "Aldor").effects if one.changes][1:] == []


def test_a_disaster_checks_for_each_lot(land):
    world = play(land, "localised-disaster", FAIL, d6=[6, 1])
    assert (len(checked(world)), tally(world).unrest, len(tally(world).lost)) == (7, 7, 6)
    assert world.get(Kingdom, "Aldor").buildings == []


def test_a_term_covers_one_turns_end(realm):
    realm.play("kingdom event Aldor natural-blessing\nkingdom event Aldor food-surplus")
    halved = realm.run("kingdom show Aldor")["upkeep"]
    for blessed in (True, False):
        realm.run("turn end")
        (check,) = [c for c in realm.events(CheckMade) if c.purpose == "stability"][:1]
        assert any(term.detail == "natural-blessing" for term in check.trace) == blessed
    assert realm.run("kingdom show Aldor")["upkeep"] // 2 == halved


def test_a_player_answers_in_his_orders(realm):
    assert "no invitation" in order(realm, "Aldor", "accept invitation")[0]
    realm.play(
        "kingdom event Aldor festive-invitation\nkingdom event Aldor żądanie-budowy\nturn end"
    )
    assert "przyjmij zaproszenie" in realm.say("report --as Aldor", "pl")
    assert order(realm, "Aldor", "przyjmij zaproszenie", "stłum żądanie w Keep") == []
    realm.run("turn end")
    assert [one.outcome for one in realm.events(events.IncidentTallied)] == ["taken", "passed"]
    effect = next(e for e in realm.run("kingdom show Aldor")["effects"] if "festive" in e["name"])
    assert (effect["changes"], effect["until"]) == ([["society", 1]], 14)


def test_a_drawn_event_waits_unknown_to_the_player(twins):
    for game, event in zip(twins, ("plague", "feud"), strict=True):
        game.play(SETUP)
        game.play("turn end\nkingdom event Aldor")
        assert game.run("digest")["drawn_events"]
        assert "waits" in game.say("digest")
        game.run(f"kingdom event Brevia {event}")
    for one in twins[0].run("kingdom events Aldor")["waiting"]:
        twins[0].run(f"kingdom event Aldor {one['incident']['event']} --dismiss")
    assert_same_to("Aldor", *twins, "kingdom events", "kingdom show Aldor")


def test_the_game_master_settles_what_the_turn_drew(realm):
    realm.play("rules set realm.event-chance 100\nturn end")
    digest = realm.run("digest")
    first = digest["drawn_events"][0]["incident"]["event"]
    assert digest["events_due"] == []
    for words, struck in {
        f'{first} --accept --text "Lo!"': [first],
        f"{first} --solved": [first],
        f"{first} --dismiss": [],
        f"boomtown --instead-of {first}": ["boomtown"],
    }.items():
        realm.run(f"kingdom event Aldor {words}")
        told = realm.run("kingdom events --as Aldor")
        assert ([one["event"] for one in told["past"]], told["waiting"]) == (struck, [])
        assert ("Lo!" in realm.say("report 2 --as Aldor")) == ("Lo!" in words)
        assert first not in [
            w["incident"]["event"] for w in realm.run("kingdom events Aldor")["waiting"]
        ]
        realm.run("undo")
    realm.run("turn end")
    assert realm.run("kingdom events Aldor")["past"][0]["event"] == first


def test_without_the_preset_nothing_is_drawn(game):
    game.play("kingdom add Aldor\nrules set realm.event-chance 100\nturn end")
    assert (game.events(events.DrawEvent), game.run("digest")["events_due"]) == ([], ["Aldor"])


def test_history_tells_what_events_cost(realm):
    realm.play("""
        kingdom set Aldor --stability -30
        kingdom event Aldor sensational-crime
        turn end
        turn end
        kingdom event Aldor --solved
    """)
    (cost,) = realm.run("kingdom events --as Aldor")["past"]
    query = "SELECT count(*), sum(bp), sum(unrest), sum(loyalty) FROM kingdom_events"
    paid = realm.run("""sql "SELECT sum(amount) FROM ledger WHERE cause = 'event'" """)["rows"]
    assert realm.run(f'sql "{query}" --as Aldor')["rows"] == [[3, paid[0][0], 4, -2]]
    assert (cost["bp"], cost["changes"]) == (paid[0][0], {"law": -2, "loyalty": -2})
    assert realm.run(f'sql "{query}" --as Brevia')["rows"][0][0] == 0
    assert "sensational crime" in realm.say("why kingdom Aldor loyalty")
    assert "głośna zbrodnia" in realm.say("chronicle --format text", "pl")


def test_an_amendment_plays_another_event(realm):
    realm.run("kingdom event Aldor good-weather")
    number = realm.campaign.log.head()
    realm.play("turn end")
    realm.run(f"amend {number} --apply -- kingdom event Aldor discovery")
    assert [one["event"] for one in realm.run("kingdom events")["past"]] == ["discovery"]


def event_money(kept):
    return sum(
        amount for (_name, cause, _about), amount in booked(kept).items() if cause == "event"
    )


@pytest.fixture
def tolled(realm):
    """Its only event is a toll, which no check ends."""
    toll = '{""kind"": ""dangerous"", ""always"": [""bp -7""], ""checks"": [""loyalty""]}'
    realm.play(f"""
        rules set realm.events.toll "{toll}"
        rules set realm.events.toll.continues any-failure
        kingdom override Aldor loyalty -50
        kingdom set Aldor --unrest 0
    """)
    return realm


def test_a_kept_correction_charges_a_new_event_once_and_lets_it_go_on_from_today(tolled):
    tolled.play("turn end --label x\nturn end\nturn end")
    assert event_money(keep(tolled, "x", "--before -- kingdom event Aldor toll")) == -7
    assert ongoing(tolled.campaign.world()) == [("toll", "")]


def test_a_kept_correction_repays_only_the_first_turn_of_an_event_that_went_on(tolled):
    tolled.play("kingdom event Aldor toll --label x\nturn end\nturn end\nturn end")
    kept = keep(tolled, "x", "--remove")
    assert (event_money(kept), conflicts(kept)) == (7, [("overwritten", "Aldor", None)])


def test_an_event_whose_dismissal_is_taken_out_waits_and_has_cost_nothing(realm):
    realm.run("rules set realm.events.economic-boom.kingdom 1000000")
    for face in (2, 4, 50, 75, 96, 97, 98, 99, 100):
        realm.run(f"rules set realm.event-roll.{face} beneficial-kingdom")
    realm.play("kingdom event Aldor\nkingdom event Aldor --dismiss --label x\nturn end\nturn end")
    assert booked(keep(realm, "x", "--remove")) == {}
    [waiting] = realm.run("kingdom events")["waiting"]
    assert waiting["incident"]["event"] == "economic-boom"


def test_a_group_adds_an_event_of_its_own(realm):
    own = realm.folder / "own.toml"
    row = """[realm.events.flood]\nkind = "dangerous"\nname = "Great flood"\npolish = "Powódź"
        settlement = 10\nalways = ["bp -3", "economy -1 per house for 2"]\n"""
    own.write_text(row.replace("bp -3", "gold -3"), encoding="utf-8")
    assert "gold -3" in realm.refused("rules load own.toml")
    own.write_text(row, encoding="utf-8")
    realm.run("rules load own.toml")
    before = realm.run("kingdom show Aldor")
    assert "Great flood" in realm.say("kingdom event Aldor powódź")
    after = realm.run("kingdom show Aldor")
    assert [after[id] - before[id] for id in ("treasury", "economy")] == [-3, -3]
    assert "Powódź" in realm.say("kingdom show Aldor", "pl")


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("Aldor plage", "Did you mean plague"),
        ("Brevia boomtown", "a settlement"),
        ("Aldor assassination-attempt", "a leader"),
        ("Aldor plague --in 0505", "nowhere"),
        ("Aldor --accept", "no such event"),
        ("Aldor --accept --dismiss", "do not go together"),
        ("Aldor --in Keep", "need an event"),
    ],
)
def test_a_mistake_is_named(realm, words, told):
    assert told in realm.refused(f"kingdom event {words}")
