import random
from collections import Counter
from itertools import product

import pytest

from kronika import BadInput
from kronika.rulesets.monastyr.engine.pools import Pool, pool_successes
from kronika_cli.output.terminal import render
from kronika_cli.parsing.router import commands_of
from kronika_projections.statistics.display import show_superlatives
from kronika_projections.statistics.luck import outcomes
from kronika_projections.statistics.records import Superlative
from tests.game import Game

SCRIPT = """
character add Ann --player --fencing 10 --skill 0 --endurance 10 --shooting 5
character add Bob --fencing 10 --skill 0 --endurance 10
character add Cyr --fencing 10 --skill 0 --endurance 10
character add Hero --player --combat 1 --stamina 2
character add Gob --combat 1 --stamina 1
map set 0101..0104 --terrain plains
kingdom add Aldor --treasury 100 --population 10000 --income 10
kingdom add Borvia --treasury 50 --population 10000 --economy 20 --stability 40
army recruit Spears --kingdom Aldor --cr 1 --soldiers 100 --hex 0101 --label raised
army add Orcs --kingdom Borvia --cr 2 --soldiers 100 --hex 0104
fence start Ann Cyr vs Bob --label duel
fence round Ann: full-attack 1 2 3 4  Cyr: 20 20 20  Bob: 11 12 13 endurance 18 19 20
fence round Ann: shoot 1 2 20 shot 18 19 20 stray 1 Cyr: 20 20 20 endurance pass \
    Bob: 11 12 13 --label stray
fence round Ann: finisher 1 2 3  Cyr: 20 20 20  Bob: 8 9 10
turn end
clash start Hero vs Gob
clash throw Hero: 9  Gob: 2
clash settle
army march Spears 0103
turn end
battle start Spears vs Orcs --label upset
battle round Spears: 20  Orcs: 2
undo
battle round Spears: reckless 20  Orcs: 2 --label blow
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("stats") / "game.kronika")
    game.play(SCRIPT)
    yield game
    game.session.close()


def by_name(game, what, options=""):
    return {one["name"]: one for one in game.run(f"stats {what} {options}")[what]}


def has(found, **wanted):
    return {key: found[key] for key in wanted} == wanted


def test_characters_fates_differ(game):
    found = by_name(game, "characters")
    assert has(found["Ann"], fights=1, won=1, wounds_dealt=3, wounds_taken=0, felled=1)
    assert has(found["Bob"], lost=1, wounds_taken=2, out=1, dead=0, status="out")
    assert has(found["Gob"], lost=1, wounds_taken=1, out=0, dead=1, status="dead")
    assert has(by_name(game, "characters", "gob --turns 1")["Gob"], fights=0, status="standing")


def test_damage_rolled_and_hp_lost_differ_and_undone_play_is_left_out(game):
    found = by_name(game, "armies")
    assert has(found["Spears"], won=1, damage_dealt=19, hp_dealt=11, hexes_marched=2, cost=2)
    assert has(found["Orcs"], lost=1, damage_taken=19, hp_lost=11, status="destroyed")
    assert has(by_name(game, "damage")["Spears"], dealt=11, rolled=19, taken=0)
    tactics = game.run("stats tactics")["tactics"]
    assert has(tactics[0], kind="strategy", id="reckless", rounds=1, hits=1, damage=19)


def test_money_reconciles(game):
    aldor = by_name(game, "kingdoms")["Aldor"]
    assert has(aldor, treasury=118, income=20, spending=2, treasury_by_turn=[109, 118, 118], won=1)
    second = by_name(game, "kingdoms", "--turns 2")["Aldor"]
    assert has(second, income=10, spending=1, treasury_by_turn=[118], battles=0)
    flows = game.run("stats spending --as Aldor")["spending"]
    assert {f["cause"]: f["amount"] for f in flows} == {
        "income": 20,
        "recruitment": -1,
        "upkeep": -1,
    }


def test_actions_are_credited_with_their_rounds_wounds(game):
    found = {one["action"]: one for one in game.run("stats actions")["actions"]}
    assert has(found["full-attack"], declared=1, wounds_dealt=1, wounds_taken=0, initiative=1)
    assert has(found["defend"], declared=3, wounds_dealt=0, wounds_taken=2, initiative=0)


def test_each_superlative_leads_to_its_operation(game):
    labels = dict(game.run('sql "select operation, label from operations"')["rows"])
    found = {
        one["kind"]: (one["value"], one["names"], one["against"], labels[one["operation"]])
        for one in game.run("stats superlatives")["superlatives"]
    }
    assert found["biggest-upset"] == (2, ["Spears"], ["Orcs"], "upset")
    assert found["hardest-blow"] == (19, ["Spears"], ["Orcs"], "blow")
    assert found["dearest-army"] == (1, ["Spears"], [], "raised")
    assert found["longest-fight"] == (3, ["Ann", "Cyr"], ["Bob"], "duel")
    assert found["friendly-fire"] == (1, ["Ann"], ["Cyr"], "stray")


def test_luck_follows_the_penalty_at_the_time_and_has_a_worth(game):
    found = {(one["roller"], one["kind"]): one for one in game.run("stats luck")["luck"]}
    # Three dice at 10, then six at 7.
    assert has(found["Bob", "fencing"], dice=9, actual=0, expected=pytest.approx(1.5 + 2.1))
    assert has(found["Bob", "fencing"], chance=pytest.approx(0.5**3 * 0.65**6), verdict="unlucky")
    assert has(found["Ann", "fencing"], actual=9, chance=pytest.approx(11 / 1024), verdict="lucky")
    assert has(found["Hero", "wstega"], sides=10, actual=9, expected=5.5, chance=pytest.approx(0.2))
    # OM 5 against DV 12, with +6 damage, on 11 HP.
    mean = sum(min(face + 5 - 12 + 6, 11) for face in range(7, 21)) / 20
    assert found["Spears", "battle"]["hp"] == pytest.approx(11 - mean)
    [[taxes]] = game.run("sql \"select sum(amount) from ledger where cause = 'taxes'\"")["rows"]
    [[calm]] = game.run("sql \"select count(*) from ledger where cause = 'calm'\"")["rows"]
    [[economy]] = game.run(
        "sql \"select distinct total - face from kingdom_checks where purpose = 'taxes'\""
    )["rows"]
    mean = sum((face + economy) // 3 for face in range(1, 21)) / 20 + 0.95
    assert found["Borvia", "kingdom"]["bp"] == pytest.approx(taxes + calm - 2 * mean)


@pytest.mark.parametrize(
    ("dice", "paired", "target", "skill"),
    [(3, False, 13, 3), (2, True, 9, 4), (1, True, 18, 5), (2, False, -1, 3), (2, False, 22, 1)],
)
def test_expected_successes_are_those_of_the_real_count(dice, paired, target, skill):
    pool = Pool(dice, (), paired, target, 0, skill, ())
    throws = list(product(range(1, 21), repeat=dice + paired))
    counts = Counter(pool_successes(pool, faces) for faces in throws)
    exact = [counts[n] / len(throws) for n in range(dice + 1)]
    assert outcomes(dice, paired, target, skill, None) == pytest.approx(exact)
    assert outcomes(dice, paired, target, skill, 2)[1] == pytest.approx(sum(exact[2:]))


def test_a_loaded_die_is_flagged_and_no_other(new_game):
    game, rng = new_game(), random.Random(1)
    for name, faces in [("Cheat", [*range(1, 21), *[20] * 5]), ("Honest", range(1, 21))]:
        game.run(f"roll 200d20 {' '.join(map(str, rng.choices(faces, k=200)))} --by {name}")
    game.play(f"roll 200d20\nroll 30d6 --by Cheat\nroll 50d6 {'6 ' * 50}\nundo\nroll d8 8")
    checks = game.run("stats fairness")["checks"]
    assert {(c["roller"], c["source"], c["sides"]): c["verdict"] for c in checks} == {
        (None, "rolled", 6): "fair",
        (None, "rolled", 20): "fair",
        (None, "typed", 8): "too-few",
        (None, "typed", 20): "suspect",
        ("Cheat", "typed", 20): "suspect",
        ("Honest", "typed", 20): "fair",
    }
    lines = game.run("stats luck cheat")["luck"]
    assert [(one["source"], one["sides"], one["verdict"]) for one in lines] == [
        ("rolled", 6, "ordinary"),
        ("typed", 20, "high"),
    ]


def test_every_report_reads_in_both_languages_and_on_an_empty_campaign(game, new_game):
    empty = new_game()
    for word in commands_of("stats"):
        assert game.say(f"stats {word}") != game.say(f"stats {word}", "pl")
        assert ("nothing to count" if word else "Dice thrown") in empty.say(f"stats {word}")


def test_a_long_list_says_that_it_is_cut(game):
    first = game.run("stats damage --limit 1")
    assert ([one["name"] for one in first["damage"]], first["truncated"]) == (
        ["Ann", "Spears"],
        True,
    )
    assert not game.run("stats armies --limit 2")["truncated"]


def test_bad_input(game):
    for turns in ("x", "5-3", "0"):
        assert "3-9" in game.refused(f"stats armies --turns {turns}", BadInput)
    assert "Did you mean Spears?" in game.refused("stats armies Spear")


def test_a_crowd_is_not_named_in_full():
    crowd = tuple(f"M{n}" for n in range(1, 21))
    [line] = show_superlatives([Superlative("longest-fight", 12, ("Ann",), crowd, "Deck", 1, 7)])
    assert "Ann vs M1-20, 12 rounds" in render([line])
    crowd = (*sorted(crowd), "Kit", "Lu", "Max", "Ned")
    [line] = show_superlatives([Superlative("longest-fight", 12, ("Ann",), crowd, "Deck", 1, 7)])
    assert "Ann vs M1-20, Kit, Lu and 2 others, 12 rounds" in render([line])


def test_the_disarmed_count_as_overcome_and_a_player_heads_the_luck(new_game):
    game = new_game()
    game.play("""
        character add Zed --player --fencing 15 --skill 1 --endurance 10 --has disarm
        character add Al --dice 5 --fencing 9 --skill 1 --endurance 10
        fence start Zed vs Al
        fence round Zed: with disarm 1 2 3 Al: 20 20 20 20 20
    """)
    assert game.run("character show Al")["status"] == "disarmed"
    [zed] = game.run("stats characters Zed")["characters"]
    assert (zed["felled"], zed["overcame"]) == (0, 1)
    assert "Zed" in game.say("stats luck --limit 1")
    assert "Al " not in game.say("stats luck --limit 1")
