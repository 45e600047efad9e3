"""Battles between armies with abilities, boons and tactics drawn at random, under the preset."""

import random

import pytest

from kronika.rulesets.realm.armies.abilities import ABILITIES, BOONS
from kronika.rulesets.realm.armies.events import ArmyDamaged, ArmyHealed, ArmyMended
from kronika.rulesets.realm.battles.events import RoundFought
from kronika.rulesets.realm.battles.rules import CONDITIONS, TACTICS
from tests.soundness import check_sql_agrees, check_things_agree

GIVEN = {"number": "=4", "ability": "=undead", "terrain": "=plains", "affliction": "=fear", "": ""}
SETUP = """rules preset ultimate-campaign
rules set realm.battle-rounds 12
kingdom add K --treasury 900 --loyalty 30
kingdom add L --treasury 900 --loyalty 30
map set 0101 --terrain plains"""


def add_army(game, rng, name, kingdom):
    rows = dict(rng.sample(sorted(ABILITIES.default.items()), 7))
    boon, tactic = (
        rng.choice(sorted(BOONS.default.keys() - {"bonus-tactic"})),
        rng.choice(sorted(TACTICS.default)),
    )
    special = " ".join(f"--special {id}{GIVEN[row.given_with]}" for id, row in rows.items())
    kit = rng.choice(["", "--with ranged", "--with potions", "--with siege-engines", "--hex 0101"])
    uses = [f"use {id}" for id, row in (rows | {boon: BOONS.default[boon]}).items() if row.use]
    orders = "; ".join([tactic, "potions under half HP", "reckless from round 3", *uses])
    sheet = f"--cr {rng.randint(2, 6)} --soldiers 100 {special} {kit} --tactic {tactic}"
    game.play(
        f"""army add {name} --kingdom {kingdom} {sheet}
        army commander {name} Of{name} --level 12 --ranks 5 --boon {boon}
        army orders {name} "{orders}; withdraw under {rng.choice([1, 8])} HP\""""
    )


def check_the_rounds_agree_with_the_armies(game):
    """The resolver's HP, which the odds follow, are those that the events leave."""
    hp, rounds = {}, 0
    for event in game.events():
        if isinstance(event, ArmyDamaged | ArmyHealed | ArmyMended):
            hp[event.army] = event.after
        elif isinstance(event, RoundFought):
            rounds += 1
            assert {d.army: d.hp for d in event.deeds} == {
                d.army: hp.get(d.army, d.hp_before) for d in event.deeds
            }
    return rounds


@pytest.mark.parametrize("seed", range(2))
def test_any_mix_of_abilities_is_fought_out_and_told(game, seed):
    rng, rounds = random.Random(seed), 0
    game.play(SETUP)
    for battle in range(8):
        names = [f"A{battle}x{place}" for place in range(rng.randint(2, 4))]
        for place, name in enumerate(names):
            add_army(game, rng, name, "KL"[place > 0])
        ground = f"--condition {rng.choice(sorted(CONDITIONS.default))}"
        ground += f" --fort {names[1]}={rng.choice([0, 4])}"
        game.run(f"battle start {names[0]} vs {' '.join(names[1:])} {ground} --ambush {names[0]}")
        game.say("battle show", "pl")
        game.say("battle run -v", "pl")
        rounds += check_the_rounds_agree_with_the_armies(game)
    assert rounds > 8
    game.run("turn end")
    assert "Bitwa" in game.say("report 1 --as K -v", "pl")
    check_things_agree(game.campaign)
    check_sql_agrees(game.campaign)
