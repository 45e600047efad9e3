import random

import pytest

from kronika import KronikaError
from kronika.core.world import World
from kronika.rulesets.realm.armies.events import ArmyDeserted, StandoffReached, TacticLearnt
from kronika.rulesets.realm.battles.commands.rounds import PlayBattleRound
from kronika.rulesets.realm.battles.events import BattleStarted, ResultOverridden, RoundFought
from kronika.rulesets.realm.battles.odds.query import FindBattleOdds
from kronika.rulesets.realm.battles.queries import ShowBattles
from tests.battles.field import armies, duel, hp
from tests.players import battles as player

WAR = """
kingdom add North --income 50
kingdom add South --income 50
kingdom war North South
map set 0101..0303 --terrain plains
"""


@pytest.mark.parametrize("seed", "abc")
def test_stepping_and_running_roll_the_same_dice(new_game, seed):
    stepped, run = new_game(seed), new_game(seed)
    for game in (stepped, run):
        duel(game, "6 --with ranged --with potions", "6 --with siege-engines", "--fort A=6")
        game.run('army orders A "potions under half HP; withdraw under 5 HP"')
    while not (last := stepped.run("battle round"))["ended"]:
        pass
    assert run.run("battle run --rounds 2")["round"] == 2
    assert run.run("battle run")["hp"] == last["hp"]
    assert run.digest() == stepped.digest()


def test_each_round_of_a_run_is_a_step(game):
    duel(game)
    rounds = game.run("battle run")["round"]
    entries = game.campaign.log.events(game.campaign.log.head())
    assert [e.step for e in entries if isinstance(e.body, RoundFought)] == list(range(rounds))


def test_battles_stand_apart_and_are_named_from_live_history(game):
    armies(game, A="3", B="3", C="3", D="3")
    assert game.run("battle start A vs B --label first")["battle"] == "A-1"
    game.play("battle start C vs D\nbattle round C: 15 D: 2")
    assert "A-1, C-1" in game.refused("battle run")
    assert "C-1" in game.refused("battle start C vs D")
    game.run("undo first")
    assert game.run("battle end")["hp"] == {"C": 16, "D": 11}
    assert game.run("battle start C vs A")["battle"] == "C-2"
    assert game.run("battle show C-1")["battles"][0]["ending"] == "called-off"


def test_armies_that_cannot_hurt_each_other_stop_at_once(game):
    duel(game, ground="--fort A=10 --fort B=10")
    assert "Stalemate" in game.say("battle run")
    assert game.events(RoundFought) == []
    assert game.run("army show A")["morale"] == 0


@pytest.mark.parametrize(
    ("a", "orders"),
    [
        ("10 --with siege-engines", "standard"),
        ("10", "aggressive from round 30; reckless from round 31"),
        ("10", "withdraw"),
    ],
)
def test_it_is_no_stalemate_while_something_will_change(game, a, orders):
    duel(game, a, ground="--fort A=30 --fort B=11")
    game.run(f"army orders A {orders}")
    assert game.run("battle run")["ending"] == "victory"


def test_a_run_stops_at_the_round_limit(game):
    game.run("rules set realm.battle-rounds 3")
    duel(game)
    result = game.run("battle run")
    assert (result["round"], result["ending"], result["winners"]) == (3, "round-limit", [])


def test_reinforcements_choose_freely_and_share_the_victory(game):
    duel(game, b="10 --hp 9")
    armies(game, C="10 --tactic expert-flankers")
    game.play("battle round A: 2 B: 2\nbattle join C --with A")
    result = game.run("battle round A: 2 B: 2 C: reckless expert-flankers 10")
    assert (result["hp"]["B"], result["winners"]) == (0, ["A", "C"])


def test_the_ground_can_change_between_rounds(game):
    duel(game, ground="--condition fog --terrain B")
    assert hp(game, "A: 20 B: 2") == (55, 51)
    game.run("battle set --clear --fort B=1")
    assert hp(game, "A: 20 B: 2") == (55, 42)


def test_an_override_needs_a_reason_and_keeps_it(game):
    duel(game)
    assert "--why" in game.refused("battle override B --hp 5")
    assert game.run('battle override B --hp 5 --why "a landslide"')["hp"]["B"] == 5
    assert game.events(ResultOverridden)[0].why == "a landslide"
    assert game.run("battle override B --fate rozbity --why panic")["winners"] == ["A"]
    assert game.run("army show B")["status"] == "routed"
    assert "routed" in game.refused("battle start A vs B")


def test_an_army_that_deserts_between_rounds_has_left(game):
    duel(game)
    world = World(game.campaign.replay())
    world.emit(ArmyDeserted("B", None, 100, -5))
    assert ShowBattles().answer(world).battles[0].armies[1].fate == "withdrawn"
    assert FindBattleOdds().answer(world).first_wins == 1
    assert PlayBattleRound(army="A").decide(world).winners == ("A",)


def test_the_beaten_fall_back_the_way_they_came(game):
    game.play(WAR)
    armies(game, A="3 --kingdom North --hex 0202", B="20 --kingdom South --hex 0303 --commander 30")
    game.play("army orders B hold fire and withdraw\narmy march B 0202")
    game.run("turn end")
    assert [game.run(f"army show {name}")["hex"] for name in "AB"] == ["0202", "0303"]


def test_otherwise_they_take_the_cheapest_free_neighbour(game):
    game.play(WAR + "map set 0102 --terrain forest")
    armies(game, Guard="1 --kingdom North --hex 0103")
    duel(game, "10 --kingdom North --hex 0202", "10 --kingdom South --hex 0202")
    game.run("battle override B --fate routed --why panic")
    assert game.run("army show B")["hex"] == "0201"


@pytest.mark.parametrize(("allied", "sides"), [(True, [[0, 0, 1]]), (False, [])])
def test_allies_form_a_side_and_strangers_wait_for_the_game_master(game, allied, sides):
    game.play(WAR + "kingdom add West --income 50\nkingdom war West South")
    if allied:
        game.run("kingdom ally North West")
    kingdoms = zip("ABC", ("North", "South", "West"), strict=True)
    armies(game, **{name: f"3 --kingdom {kingdom} --hex 0202" for name, kingdom in kingdoms})
    assert ("two sides" in game.say("turn end")) != allied
    assert [[a.side for a in start.armies] for start in game.events(BattleStarted)] == sides
    assert len(game.events(StandoffReached)) == (0 if allied else 3)
    assert ("two sides" in game.say("digest")) != allied
    assert ("standoff in hex 0202" in game.say("report --as West")) != allied
    if not allied:
        game.run("battle start A C vs B")
        assert "two sides" not in game.say("digest")


def test_a_rout_off_the_map_depends_on_no_other_army(game):
    game.play(WAR + "army add Idle --cr 1 --soldiers 100 --label idle")
    duel(game, "10 --hex 0101", "10 --hp 6 --hex 0102")
    game.play("battle round A: 11 parting 2 B: 2 morale 2\nundo idle")
    assert game.run("army show B")["hex"] == "0103"


@pytest.mark.parametrize(("knows", "left"), [("--tactic cautious-combat", 52), ("", 50)])
def test_caution_until_the_melee_is_the_tactic_for_those_who_know_it(game, knows, left):
    duel(game, f"10 --with ranged {knows}")
    told = game.say("army orders A cautious until the melee")
    assert ("changes nothing" in told) != bool(knows)
    assert hp(game, "A: 15") == (55, left)
    assert hp(game, "A: 15 order 15 B: 2") == (55, left - 5)


@pytest.mark.parametrize(("kingdom", "learns"), [("--loyalty 90", True), ("--income 5", False)])
def test_a_loyal_kingdoms_victor_learns_the_tactic_it_asked_for(game, kingdom, learns):
    game.run(f"kingdom add North {kingdom}")
    duel(game, "10 --kingdom North", "1")
    game.play("army orders A learn shield wall\nbattle round A: 20 B: 2")
    assert [event.tactic for event in game.events(TacticLearnt)] == ["shield-wall"] * learns


@pytest.mark.parametrize("seed", range(3))
def test_random_play_is_told_in_polish_and_can_be_undone(game, seed):
    rng = random.Random(seed)
    game.play(player.SETUP)
    start, played = game.digest(), 0
    with game.campaign.batch():
        for _ in range(40):
            head = game.campaign.log.head()
            try:
                game.say(f"{player.next_line(rng, game)} -v", "pl")
            except KronikaError:
                continue
            played += game.campaign.log.head() != head
            game.say("battle show", "pl")
        game.play("undo\n" * played)
    assert played > 20
    assert game.digest() == start


def test_a_kingdoms_walls_come_from_the_map(game):
    game.play(WAR + "kingdom claim North 0202 --free\nkingdom build North fort 0202 --free")
    duel(game, "10 --kingdom North --hex 0202", "10 --kingdom South --hex 0202")
    assert hp(game, "A: 15 B: 15") == (54, 50)
