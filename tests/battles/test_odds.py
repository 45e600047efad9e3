from collections import defaultdict

import pytest

from kronika.core.simulation import SimulatedDice, margin_of_error
from kronika.core.world import World
from kronika.rulesets.realm.battles.engine.field import DiceTable
from kronika.rulesets.realm.battles.engine.muster import field_of
from kronika.rulesets.realm.battles.engine.resolver import play_round
from kronika.rulesets.realm.battles.engine.stalemate import stalemate
from kronika.rulesets.realm.battles.odds.exact import exact_ends
from kronika.rulesets.realm.battles.state import Battle
from tests.battles.field import armies, duel

KEYS = ("first_wins", "second_wins", "draw")


class NeedsDie(Exception):
    pass


class Faces(DiceTable):
    """Plays whole rounds die by die, remembering nothing."""

    def __init__(self, field, faces):
        super().__init__(field)
        self.faces = list(faces)

    def throw(self, army, purpose, sides=20, count=1):
        if len(self.faces) < count:
            raise NeedsDie(sides)
        return sum(self.faces.pop(0) for _ in range(count))


def brute_force(field, standings):
    live, ends = {standings: 1.0}, defaultdict(float)
    for round in range(1, field.round_limit + 2):
        after = defaultdict(float)
        for state, mass in live.items():
            if field.is_over(state) or stalemate(field, round, state):
                ends[state] += mass
                continue
            paths = [((), mass)]
            while paths:
                faces, chance = paths.pop()
                try:
                    after[play_round(Faces(field, faces), round, state)[1]] += chance
                except NeedsDie as die:
                    sides = die.args[0]
                    paths += [((*faces, n + 1), chance / sides) for n in range(sides)]
        live = after
    return ends


def on_field(game):
    world = World(game.campaign.replay())
    return field_of(world, world.get(Battle, "A-1"))


@pytest.mark.parametrize(
    ("a", "b", "ground", "orders", "rounds"),
    [
        ("1 --hp 2", "1 --hp 1", "", "standard", 2),
        ("4 --hp 3 --with ranged", "4 --hp 4", "--condition fog", "standard", 1),
        ("1 --hp 1 --with siege-engines", "1 --hp 2", "--fort B=3", "reckless", 1),
        ("1 --hp 3 --with potions", "1 --hp 2", "--condition sandstorm", "potions; withdraw", 1),
    ],
)
def test_exact_odds_agree_with_brute_force(game, a, b, ground, orders, rounds):
    game.run(f"rules set realm.battle-rounds {rounds}")
    duel(game, a, b, ground)
    game.run(f'army orders A "{orders}"')
    field, standings = on_field(game)
    expected = brute_force(field, standings)
    assert len(expected) > 2
    assert dict(exact_ends(field, 1, standings)) == pytest.approx(dict(expected), abs=1e-12)


def test_equal_armies(game):
    duel(game, "3", "3")
    odds = game.run("battle odds")
    assert [odds[key] for key in KEYS] == pytest.approx([0.454298782] * 2 + [0.091402435], abs=1e-9)


def test_the_round_limit_counts_in_a_slow_battle(game):
    duel(game, "1 --hp 1", "1 --hp 1", "--fort A=30 --fort B=9")
    game.run("rules set realm.battle-rounds 30")
    # Only a 20 wounds, and a 1 costs a round.
    ready, stumbled = 1.0, 0.0
    for _ in range(30):
        ready, stumbled = ready * 0.9 + stumbled, ready * 0.05
    assert game.run("battle odds")["stalemate"] == pytest.approx(ready + stumbled, abs=1e-12)


def test_exact_odds_agree_with_real_play(game):
    armies(game, A="3 --with potions --with ranged --hp 9", B="3 --hp 8")
    game.play('army orders A "potions under 5 HP; withdraw under 3 HP"\narmy orders B aggressive')
    odds, runs, wins = game.run("battle odds A vs B"), 150, 0
    with game.campaign.batch():
        for run in range(runs):
            game.play(f"army add A{run} --cr 3 --soldiers 100 --with potions --with ranged --hp 9")
            game.play(
                f"army add B{run} --cr 3 --soldiers 100 --hp 8\narmy orders B{run} aggressive"
            )
            game.run(f'army orders A{run} "potions under 5 HP; withdraw under 3 HP"')
            game.run(f"battle start A{run} vs B{run}")
            wins += game.run(f"battle run A{run}")["winners"] == [f"A{run}"]
    assert abs(wins / runs - odds["first_wins"]) < 1.5 * margin_of_error(wins / runs, runs)


def test_simulation_agrees_with_the_exact_odds(game):
    duel(game, "3 --tactic false-retreat --hp 9", "3 --hp 9", "--ambush B")
    game.run('army orders A "false retreat; defensive under 5 HP"')
    exact, simulated = game.run("battle odds"), game.run("battle odds --runs 1000")
    assert (exact["exact"], simulated["exact"]) == (True, False)
    for key in KEYS:
        assert abs(exact[key] - simulated[key]) < 1.5 * simulated["margin"] < 0.05


def test_odds_write_nothing_and_know_nothing_of_the_campaigns_dice(new_game):
    answers = []
    for game in (new_game("one"), new_game("two")):
        armies(game, A="2", B="1", C="1")
        head = game.campaign.log.head()
        answers.append(game.run("battle odds A vs B C --runs 100"))
        assert game.campaign.log.head() == head
    assert answers[0] == answers[1]


def test_odds_are_exact_again_once_two_armies_are_left(game):
    armies(game, C="1", A="2", B="2")
    game.play("battle start C A vs B\nbattle override C --fate withdrawn --why tired")
    odds = game.run("battle odds")
    assert odds["exact"]
    assert odds["first_wins"] == pytest.approx(odds["second_wins"])


def test_simulated_dice_are_splitmix64():
    assert SimulatedDice(0).face(2**64) - 1 == 0xE220A8397B1DCDAF


@pytest.mark.parametrize(
    ("a", "b", "orders", "rounds"),
    [
        ("1 --hp 2 --special fear", "1 --hp 4 --special grab", "standard", 1),
        ("1 --hp 2 --special hex --special paralysis", "1 --hp 2", "use hex", 1),
        ("2 --hp 2 --tactic taunt", "1 --hp 2 --special rake", "taunt", 1),
        ("1 --hp 1 --special ferocity", "1 --hp 2", "standard", 1),
        ("1 --hp 1 --special bomb", "1 --hp 5", "standard", 1),
    ],
)
def test_exact_odds_with_abilities_agree_with_brute_force(game, a, b, orders, rounds):
    game.run(f"rules set realm.battle-rounds {rounds}")
    duel(game, a, b)
    game.run(f'army orders A "{orders}"')
    field, standings = on_field(game)
    expected = brute_force(field, standings)
    assert len(expected) > 2
    assert dict(exact_ends(field, 1, standings)) == pytest.approx(dict(expected), abs=1e-12)


@pytest.mark.parametrize("special", ["poison", "fear", "alchemy"])
def test_whole_battles_with_abilities_agree_with_simulation(game, special):
    game.run("rules preset ultimate-campaign")
    duel(game, f"2 --special {special}", "2")
    game.run(f'army orders A "{"use alchemy under 6 HP" if special == "alchemy" else "standard"}"')
    game.run('army orders B "withdraw under 4 HP"')
    exact, simulated = game.run("battle odds"), game.run("battle odds --runs 600")
    assert exact["exact"]
    assert sum(exact[key] for key in KEYS) == pytest.approx(1, abs=1e-9)
    for key in KEYS:
        assert abs(exact[key] - simulated[key]) < 1.5 * simulated["margin"]


def test_healing_without_limit_is_simulated(game):
    duel(game, "1 --special fast-healing=2", "1 --hp 1")
    assert not game.run("battle odds")["exact"]
