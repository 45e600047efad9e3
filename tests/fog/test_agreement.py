"""State, events and SQL rows tell a kingdom the same, and call its battles by the same names."""

import random
from contextlib import suppress

import pytest

from kronika import KronikaError, Refusal
from kronika.core.actor import PUBLIC
from kronika.history.visibility import known_events, readers_of
from kronika.journal.timeline import throws_in
from kronika.rulesets.realm.armies.events import ArmyFormed
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.events import BattleStarted, RoundFought
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.kingdoms.events import TreasuryChanged
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_projections import History, why, write_chronicle
from tests.players import armies, battles, characters, fog, kingdoms, land, monastyr

PLAYERS = (land, kingdoms, armies, battles, fog, characters, monastyr)
WAR = """
    kingdom add Aldor --income 1
    kingdom add Brevia --income 1
    kingdom add Cairn --income 1
    army add Spears --kingdom Aldor --cr 9 --soldiers 100
    army add Bows --kingdom Aldor --cr 9 --soldiers 100
    army add Orcs --kingdom Brevia --cr 9 --soldiers 100
    army add Elves --kingdom Cairn --cr 9 --soldiers 100
    battle start Orcs vs Elves
    battle end
    battle start Orcs vs Spears
    battle end
    battle start Orcs vs Spears
    battle round Orcs: 12 Spears: 13
"""


def three_ways(campaign, viewer):
    """The same facts from the state, from the events and from SQL."""
    world = campaign.world(as_kingdom=viewer)
    readers = readers_of(campaign.replay(), [viewer] if viewer else [])
    happenings = campaign.timeline().happenings()
    events = [event for one in happenings for event in known_events(one.events, readers)]

    def of(kind):
        return [event for event in events if isinstance(event, kind)]

    state = {
        "armies": sorted((army.name,) for army in world.every(Army)),
        "treasury": [(kingdom.name, kingdom.treasury) for kingdom in world.every(Kingdom)],
    }
    told = {
        "armies": sorted((event.army,) for event in of(ArmyFormed)),
        "treasury": [(viewer, sum(event.amount for event in of(TreasuryChanged)))] * bool(viewer),
        "battles": [(event.battle,) for event in of(BattleStarted)],
        "deeds": sorted((e.battle, e.round, d.army) for e in of(RoundFought) for d in e.deeds),
        "dice": [(throw.roller, face) for throw in throws_in(events) for face in throw.faces],
    }
    queries = {
        "armies": "SELECT army FROM armies ORDER BY ALL",
        "treasury": "SELECT kingdom, arg_max(treasury, turn) FROM kingdom_turns GROUP BY ALL",
        "battles": "SELECT battle FROM battles ORDER BY seq",
        "deeds": "SELECT battle, round, army FROM battle_rounds ORDER BY ALL",
        "dice": "SELECT roller, face FROM rolls ORDER BY seq, die",
    }
    with History(campaign, as_kingdom=viewer) as history:
        rows = {name: history.rows(query) for name, query in queries.items()}
        fighting = set(history.rows("SELECT army, battle FROM battle_armies WHERE result IS NULL"))
    assert {(army.name, army.battle) for army in world.every(Army) if army.battle} <= fighting
    return state, told, rows


@pytest.mark.parametrize("seed", range(3))
def test_the_three_filters_agree_after_any_play(game, seed):
    rng = random.Random(seed)
    for player in PLAYERS:
        game.play(player.SETUP)
    with game.campaign.batch():
        for _step in range(400):
            player = rng.choice((*PLAYERS, battles, battles))
            with suppress(KronikaError):
                game.reply("undo" if rng.random() < 0.05 else player.next_line(rng, game))
    fought = 0
    for viewer in (PUBLIC, *kingdom_names(game.campaign.world())):
        state, told, rows = three_ways(game.campaign, viewer)
        assert told == rows
        assert state == {name: told[name] for name in state}
        for (name,) in told["battles"]:
            assert why.explain(game.campaign, why.Bout(name), as_kingdom=viewer).title == name
            fought += 1
    assert fought


def test_a_kingdom_knows_a_battle_by_one_name(game):
    game.play(WAR)
    assert game.run("battle show")["battles"][0]["battle"] == "Orcs-3"
    lines = ["log", "report", "sql battles", "stats", "why battle Spears-2"]
    lines += ["why battle Spears", "why round spears-2 1"]
    texts = {line: game.say(f"{line} --as Aldor") for line in lines}
    texts["chronicle"] = write_chronicle(game.campaign, "text", as_kingdom="Aldor")
    assert [line for line, text in texts.items() if "Spears-2" not in text] == []
    assert [line for line, text in texts.items() if "Orcs-" in text] == []
    assert game.run("why battle Spears-1 --as Aldor")["title"] == "Spears-1"
    assert game.run("army show Spears --as Aldor")["battle"] == "Spears-2"
    assert game.run("why battle Spears-2")["title"] == "Orcs-3"
    assert game.run("dispute open ford Unfair --about Spears-2")["about"]["name"] == "Orcs-3"


def test_a_late_ally_knows_the_whole_battle_and_the_name_stays(game):
    game.play(f"{WAR}\nbattle join Bows Elves --with Spears\nbattle round Orcs: 2 Spears: 2")
    for viewer, names in {"Aldor": "Spears-1 Spears-2", "Cairn": "Elves-1 Elves-2"}.items():
        _state, told, rows = three_ways(game.campaign, viewer)
        assert told == rows
        assert [name for (name,) in told["battles"]] == names.split()
        assert (names.split()[1], 1, "Orcs") in told["deeds"]
    assert game.run("why battle Bows --as Aldor")["title"] == "Spears-2"


@pytest.mark.parametrize("name", ["Bows", "Orcs", "Orcs-1", "Orcs-3", "Spears-3", "Ann-1"])
def test_asking_for_a_battle_suggests_only_the_kingdoms_own(game, name):
    game.play(f"""{WAR}
        character add Ann --combat 3 --stamina 5
        character add Bows --combat 3 --stamina 5
        clash start Ann vs Bows""")
    cause, _stop, hint = game.refused(f"why battle {name} --as Aldor", Refusal).partition(". ")
    assert cause == f"No fight or battle is named {name}"
    assert hint in ("Choose from: Spears-1, Spears-2.", "Did you mean Spears-2?")
