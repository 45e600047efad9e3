from itertools import product
from math import prod, sqrt

import pytest

from kronika.core.simulation import SimulatedDice
from kronika.core.world import World
from kronika.rulesets.monastyr.commands.rounds import PlayFenceRound
from kronika.rulesets.monastyr.engine.declarations import line_up
from kronika.rulesets.monastyr.engine.pools import Pool, count_of, pool_successes
from kronika.rulesets.monastyr.engine.resolver import resolve
from kronika.rulesets.monastyr.notation import read_orders
from kronika.rulesets.monastyr.odds import success_chances
from tests.monastyr.bouts import STATS, begin


@pytest.mark.parametrize(
    ("dice", "target", "skill", "paired"),
    [(3, 13, 3, False), (2, 9, 2, True), (2, 19, 5, True), (3, -2, 4, False), (1, 25, 0, False)],
)
def test_a_pool_matches_every_face_tried(dice, target, skill, paired):
    pool = Pool(dice, (), paired, target, 0, skill, ())
    counts = [pool_successes(pool, faces) for faces in product(range(1, 21), repeat=dice + paired)]
    brute = [counts.count(n) / len(counts) for n in range(dice + 1)]
    assert success_chances(dice, target, skill, paired) == pytest.approx(brute)


@pytest.mark.parametrize(
    ("start", "parts"),
    [
        ("Ann vs M1-3 --ground 1", "Ann: full-attack"),
        ("Ann vs M1-3", "Ann: finisher on M2 M3: full-defence"),
        ("M1-3 vs Ann", "M1: finisher M2-3: full-attack"),
    ],
)
def test_a_crowd_matches_every_count_tried(table, start, parts):
    table.play(f"""
        character add Ann {STATS} --has dynamic-entry
        character add M --count 3 --fencing 10 --skill 2 --endurance 10 --has headbutt
        rules set monastyr.worse-on-zero on
        fence start {start}
    """)
    lineup = line_up(World(table.campaign.replay()), read_orders(parts.split()))
    ground, pools = lineup.scene.fight.conditions.ground, lineup.pools
    spreads = [enumerate(success_chances(p.dice, p.target, p.skill)) for p in pools.values()]
    wounded, passes = dict.fromkeys(pools, 0.0), 0.0
    for case in product(*spreads):
        counts = {n: count_of(pools[n], ks, ground) for n, (ks, _) in zip(pools, case, strict=True)}
        outcome, chance = resolve(lineup.fencers, counts), prod(share for _, share in case)
        passes += chance * outcome.passes
        for name in {blow.to for blow in outcome.blows}:
            wounded[name] += chance
    odds = table.run(f"fence odds {parts}")
    assert odds["wounded"] == pytest.approx(wounded)
    assert odds["initiative_passes"] == pytest.approx(passes)


def test_odds_match_seeded_play_of_the_real_command(table):
    begin(table, "--shooting 11", "--school agaria --has parrying-dagger", "Ann Cyd vs Bob")
    parts, runs, dice = "Ann: shoot Cyd: full-attack", 800, SimulatedDice(1)
    command, replay = PlayFenceRound(read_orders(parts.split())), table.campaign.replay()
    results = [command.decide(World(replay, dice)) for _ in range(runs)]
    odds = table.run(f"fence odds {parts}")
    seen = {n: sum(any(w.to == n for w in r.wounds) for r in results) for n in odds["wounded"]}
    pairs = [(seen[name], chance) for name, chance in odds["wounded"].items()]
    pairs.append((sum(r.initiative == ("Bob",) for r in results), odds["initiative_passes"]))
    for times, chance in pairs:
        assert abs(times / runs - chance) <= 3.5 * sqrt(chance * (1 - chance) / runs)


def test_twenty_at_once_are_counted_exactly(table):
    table.play(f"""
        character add Ann {STATS}
        character add M --count 20 --minor --fencing 10 --skill 2 --endurance 10
        fence start M1-20 vs Ann
    """)
    three = success_chances(3, 10, 2)[3]
    odds = table.run("fence odds M1-20: finisher")
    assert odds["mortal"]["Ann"] == pytest.approx(1 - (1 - three) ** 20)


def test_actions_are_compared(table):
    begin(table, ann="--has ambidexterity")
    rows = table.run("fence odds --compare Ann Bob: full-defence")["actions"]
    by_name = {row["trait"] or row["action"]: row for row in rows}
    assert set(by_name) == {
        *("attack", "full-attack", "finisher", "hold", "feint", "disengage", "ambidexterity")
    }
    finisher = table.run("fence odds Ann: finisher Bob: full-defence")
    assert by_name["finisher"]["kills"] == finisher["mortal"]["Bob"] > 0
    assert by_name["attack"]["initiative"] == 1


def test_a_simulated_fight_matches_one_worked_out_by_hand(table):
    # One die each at even chances, and one wound ends it. The attacker wins a round or loses the
    # initiative equally often, so his chance p is 1/2 + (1 - p)/2: two in three.
    table.play("""
        character add M --count 2 --fencing 10 --skill 0 --endurance 10 --dice 1 --minor
        rules set monastyr.wound-penalties.light.failed 10
        fence start M1 vs M2
    """)
    head = table.campaign.log.head()
    odds = table.run("fence odds --whole --runs 300")
    assert odds["first_wins"] == pytest.approx(2 / 3, abs=odds["margin"])
    assert odds["first_wins"] + odds["second_wins"] == pytest.approx(1)
    assert table.campaign.log.head() == head
