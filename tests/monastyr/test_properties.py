from random import Random

import pytest
from msgspec.structs import replace

from kronika.core.errors import Refusal
from kronika.core.world import World
from kronika.rulesets.monastyr.engine.declarations import FenceDeclaration, line_up
from kronika.rulesets.monastyr.engine.pools import count_of, pool_of
from kronika.rulesets.monastyr.engine.resolver import resolve
from kronika.rulesets.monastyr.queries import legal_actions
from kronika.rulesets.monastyr.traits.lookup import PROFICIENCIES, SCHOOLS
from tests.players.monastyr import line_in


def random_fight(rng, game, traits):
    names = [f"F{number}" for number in range(rng.randint(2, 5))]
    for name in names:
        options = [f"--has {id}" for id in rng.sample(sorted(PROFICIENCIES), traits)]
        options += rng.sample(["--cloak", "--shooting 12", "--officer", "--dice 4"], 2)
        options.append(rng.choice(["--minor", "--player", "--player", "--weapon musket"]))
        game.run(
            f"character add {name} --fencing {rng.randint(8, 16)} --skill {rng.randint(0, 5)} "
            f"--endurance 11 --school {rng.choice(sorted(SCHOOLS))} {' '.join(options)}"
        )
    cut = rng.randint(1, len(names) - 1)
    options = rng.sample(["--wait", "--perilous", "--ground 1", "--mounted F0", "--above F1"], 2)
    game.run(f"fence start {' '.join([*names[:cut], 'vs', *names[cut:], *options])}")


def in_effect(fencers, dice):
    """A round's result, without the order of the terms that explain it."""
    pools = {me.name: pool_of(me) for me in fencers}
    counts = {n: count_of(pool, int(dice[n] * (pool.dice + 1)), 0) for n, pool in pools.items()}
    outcome = resolve(fencers, counts)
    return (
        {name: (pool.dice, pool.paired, counts[name]) for name, pool in pools.items()},
        sorted((blow.to, blow.by, str(blow.severity)) for blow in outcome.blows),
        sorted((name, die.rule) for name, die in outcome.bonus),
        (outcome.passes, outcome.taker, outcome.breaks, outcome.invites, outcome.tie_hits),
        outcome.thrust and outcome.thrust.spends,
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_order_of_traits_changes_nothing(table, seed):
    rng = Random(seed)
    random_fight(rng, table, traits=12)
    world = World(table.campaign.replay())
    plain = line_up(world, [FenceDeclaration("F0")]).fencers
    for _ in range(60):
        orders = [FenceDeclaration(me.name, rng.choice(legal_actions(me)[:7])) for me in plain]
        fencers = [
            replace(me, using=tuple(t for t in me.traits if t.declared and rng.random() < 0.5))
            for me in line_up(world, orders).fencers
        ]
        shuffled = [replace(me, traits=tuple(rng.sample(me.traits, 13))) for me in fencers]
        dice = {me.name: rng.random() ** 0.5 for me in fencers}
        assert in_effect(shuffled, dice) == in_effect(fencers, dice)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_fight_never_crashes_and_ends_or_stalls(table, seed):
    rng = Random(seed)
    random_fight(rng, table, traits=6)
    played = 0
    while played < 12 and (fights := table.run("fence show")["fights"]):
        try:
            table.say(f"{line_in(rng, fights[0])} -v", rng.choice(["en", "pl"]))
            played += 1
        except Refusal:
            continue
    if table.run("fence show")["fights"]:
        result = table.run("fence run")
        assert result["ended"] != result["stalemate"]
    assert played
