import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kronika import speaking
from kronika.core.errors import Refusal
from kronika.core.world import World
from kronika.rulesets.realm.battles.events import RoundFought
from kronika.rulesets.realm.battles.order_reader import parse_orders
from kronika.rulesets.realm.battles.rules import STRATEGIES, TACTICS
from kronika.rulesets.realm.battles.standing_orders import (
    Order,
    StandingOrders,
    Trigger,
    tell_orders,
)
from tests.battles.field import armies, duel

CLASSIC = "cautious until the melee; potions under 1/2 HP; withdraw under 5 HP"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("cautious until the melee; potions under half HP; withdraw under 5 HP", CLASSIC),
        ("Ostrożnie do zwarcia, mikstury poniżej połowy HP, odwrót poniżej 5 HP.", CLASSIC),
        (
            "- ostroznie az do walki w zwarciu\r\n- gdy HP spadnie ponizej polowy, mikstury"
            "\n- wycofajcie się gdy HP<5",
            CLASSIC,
        ),
        (
            "cautiously before melee and potions if HP is below one half and retreat at most 4hp",
            CLASSIC,
        ),
        ("If under 30% HP, defensive", "defensive under 30% HP"),
        ("mur tarcz i ostrożna w zwarciu", "shield wall in the melee; cautious in the melee"),
        ("ostrożna walka", "cautious combat"),
        ("attack Black Guard from round 3", "target [Black Guard] from round 3"),
        ("atakuj „3. Pułk” agresywnie", "target [3. Pułk]; aggressive"),
        (
            "attack recklessly when the enemy is below a third",
            "reckless when the enemy has under 1/3 HP",
        ),
        ("aggressive until under 10 HP then defensive", "aggressive over 9 HP; defensive"),
        ("defensive for 2 rounds", "defensive before round 3"),
        ("obronnie od 3. rundy", "defensive from round 3"),
        ("hold fire until the walls fall", "hold fire while the walls stand"),
        ("potions at half HP", "potions at most 1/2 HP"),
        ("mikstury, gdy zostanie połowa sił", "potions at most 1/2 HP"),
        ("mikstury gdy HP spadnie do połowy", "potions at most 1/2 HP"),
        ("odwrót przy 10 HP lub mniej", "withdraw under 11 HP"),
        ("reckless at 20 HP or more", "reckless over 19 HP"),
        ("reckless at round 2", "reckless from round 2 before round 3"),
        ("brak", ""),
    ],
)
def test_orders_are_read_as_players_type_them(game, text, meaning):
    told = tell_orders(parse_orders(World(game.campaign.replay()), text))
    assert told == meaning


HP_TESTS = st.sampled_from(["hp-under", "hp-over", "enemy-hp-under", "enemy-hp-over"])
TRIGGERS = st.one_of(
    st.builds(Trigger, st.sampled_from(["ranged", "melee", "walls-stand", "walls-down"])),
    st.builds(Trigger, st.sampled_from(["from-round", "until-round"]), st.integers(1, 200)),
    st.builds(Trigger, HP_TESTS, st.integers(0, 999)),
    st.builds(Trigger, HP_TESTS, st.integers(1, 3), st.sampled_from([4, 100]), st.booleans()),
)
ACTIONS = st.sampled_from(
    [
        *(("strategy", id) for id in STRATEGIES.default),
        *((action, id) for id in TACTICS.default for action in ("tactic", "learn")),
        *(("target", name) for name in ("Orcs", "Mur; w zwarciu", "Żółta Straż")),
        *(("tactic", "no-tactic"), ("potion", ""), ("hold-fire", "")),
    ]
)
ORDERS = st.builds(
    lambda action, when: Order(*action, tuple(when)),
    ACTIONS,
    st.lists(TRIGGERS, max_size=3, unique=True),
)


@settings(max_examples=60)
@given(orders=st.lists(ORDERS, max_size=4), language=st.sampled_from(["en", "pl"]))
def test_what_is_printed_reads_back(game, orders, language):
    orders = StandingOrders(tuple(orders))
    with speaking(language):
        text = tell_orders(orders)
    assert parse_orders(World(game.campaign.replay()), text) == orders, text


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("potoins under 5 HP", "potions?"),
        ("under 5 HP", "not what to do"),
        ("withdraw under 1/0 HP", "under"),
        ("attack", "no target"),
        ("potions; " * 51, "50"),
        ("x" * 5000, "4000"),
    ],
)
def test_what_is_not_understood_is_refused(game, text, named):
    with pytest.raises(Refusal) as refusal:
        parse_orders(World(game.campaign.replay()), text)
    assert named in str(refusal.value)


def test_an_order_needs_a_known_tactic(game):
    armies(game, A="3")
    assert "shield wall" in game.refused("army orders A mur tarcz")


def deed(game, parts):
    game.run(f"battle round {parts}")
    return game.events(RoundFought)[0].deeds[0]


def test_the_battle_follows_orders_as_far_as_morale_allows(game):
    duel(game, "10 --with potions --hp 30")
    game.run('army orders A "defensive under 25 HP; reckless; potions under 1/3 HP"')
    assert deed(game, "A: 2 B: 15").strategy == "reckless"
    failed = deed(game, "A: 2 order 19 B: 15")
    assert (failed.strategy, failed.disobeyed, failed.hp) == ("reckless", True, 12)
    obeyed = deed(game, "A: order 20 B: 2")
    assert (obeyed.strategy, obeyed.act, obeyed.hp) == ("defensive", "potion", 22)


def test_an_order_lapses_with_its_condition_and_yields_to_the_game_master(game):
    duel(game, "10 --with potions --hp 9")
    game.run('army orders A "aggressive until round 2; potions under half HP"')
    first = deed(game, "A: attack 15 B: 2")
    assert (first.strategy, first.act) == ("aggressive", "hit")
    later = [deed(game, "A: 15 B: 2") for _ in range(3)]
    assert [one.act for one in later] == ["potion", "potion", "hit"]
    assert {one.strategy for one in later} == {"standard"}


def test_a_named_target_comes_before_the_weakest(game):
    armies(game, A="10", B="10 --hp 20", Łotry="10")
    game.run('army orders A "attack Nobody; attack the lotry"')
    assert game.run("battle start A vs B Łotry")["notes"] == [
        "A: no army is named Nobody, its target."
    ]
    assert deed(game, "A: 2").target == "Łotry"
