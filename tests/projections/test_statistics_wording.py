"""Ranges of turns as people write them, and figures that could be misread."""

import pytest

from kronika import BadInput
from kronika_projections.statistics.queries import LAST_TURN, Turns, turn_range
from tests.game import SAMPLES


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("36", 36, 36),
        ("36 - 37", 36, 37),
        ("36..37", 36, 37),
        ("36\u2014", 36, LAST_TURN),
        ("od 36 do 37", 36, 37),
        ("Od tury 36. do 37.", 36, 37),
        ("tury 36-37", 36, 37),
        ("od 36", 36, LAST_TURN),
        ("do 37", 1, 37),
        ("from turn 3 to 9", 3, 9),
    ],
)
def test_a_range_of_turns_is_read_as_it_is_said(text, first, last):
    assert turn_range(text) == Turns(first, last)


@pytest.mark.parametrize("text", ["3 6", "-5", "do", "tura", "3, 9", "3.5"])
def test_what_is_no_range_is_refused(text):
    with pytest.raises(BadInput, match="no range of turns"):
        turn_range(text)


def test_engagements_side_by_side_do_not_make_a_fight_long(game):
    game.play("""
        character add M --count 6 --fencing 9 --skill 1 --endurance 10
        fence start M1-2 vs M3-4 --name Brawl
        fence round M1: ks=0 M3: ks=0
        fence round M2: ks=0 M4: ks=0
        fence round M1: ks=0 M3: ks=0
        fence round M2: ks=0 M4: ks=0
        fence start M5 vs M6 --name Duel
        fence round M5: ks=0 M6: ks=0
        fence round M5: ks=0 M6: ks=0
        fence round M5: ks=0 M6: ks=0
    """)
    found = {one["kind"]: one for one in game.run("stats superlatives")["superlatives"]}
    assert (found["longest-fight"]["place"], found["longest-fight"]["value"]) == ("Duel", 3)


def test_a_cause_that_went_both_ways_says_which_row_is_which(game):
    game.play("kingdom add Aldor --treasury 9\nkingdom bp Aldor 5 gift\nkingdom bp Aldor -2 fine")
    told = " ".join(game.say("stats spending").split())
    assert "entry, paid -2" in told
    assert "entry, received 5" in told


def test_what_only_held_a_turn_as_reported_is_not_counted(game):
    game.run(f'play "{SAMPLES / "dispute.play"}"')
    assert game.run("sql \"from ledger where correction = 'held'\"")["rows"]
    [brevia] = game.run("stats kingdoms Brevia")["kingdoms"]
    assert brevia["destroyed"] == 0
    upkeep = [
        one["amount"]
        for one in game.run("stats spending")["spending"]
        if (one["kingdom"], one["cause"]) == ("Brevia", "upkeep")
    ]
    assert len(upkeep) == 1
    assert 60 + brevia["income"] - brevia["spending"] == brevia["treasury"]
