"""Standing orders that wait for a named enemy."""

import pytest

from kronika.commands import GiveStandingOrders
from kronika.rulesets.realm.battles.events import BattleEnded, OrdersTaken
from kronika.rulesets.realm.battles.standing_orders import Order, StandingOrders, Trigger

SETUP = """
map set 0101..0303 --terrain plains
kingdom add Aldor --income 50
kingdom add Brevia --income 50
kingdom war Aldor Brevia
army add Scouts --kingdom Aldor --cr 5 --soldiers 100 --hex 0101
army add "Iron Guard" --kingdom Brevia --cr 5 --soldiers 100 --hex 0102 --with ranged
"""
ODDS = 'battle odds Scouts vs "Iron Guard"'


def shy_of(game, whom):
    orders = (Order("tactic", "withdraw", (Trigger("facing", whom=whom),)),)
    game.campaign.do(GiveStandingOrders("Scouts", "", StandingOrders(orders)))


@pytest.mark.parametrize("whom", ["Iron Guard", "the iron guard", "Brevia", ""])
def test_the_odds_are_those_of_withdrawing_at_once(game, whom):
    game.play(SETUP)
    stubborn = game.run(ODDS)
    shy_of(game, whom)
    shy = game.run(ODDS)
    game.run("army orders Scouts withdraw")
    assert stubborn != shy == game.run(ODDS)


@pytest.mark.parametrize("whom", ["Iron", "Aldor", "Scouts"])
def test_another_name_changes_nothing(game, whom):
    game.play(SETUP)
    stubborn = game.run(ODDS)
    shy_of(game, whom)
    assert game.run(ODDS) == stubborn


def test_an_army_that_meets_them_withdraws_from_the_first_round(game):
    game.play(SETUP)
    shy_of(game, "Brevia")
    game.play("army march Scouts 0102\nturn end")
    first = next(event for event in game.events(OrdersTaken) if event.army == "Scouts")
    assert (first.round, first.tactic) == (1, "withdraw")
    assert game.events(BattleEnded)[0].winners == ("Iron Guard",)


def test_any_enemy_on_the_field_counts_and_not_only_the_target(game):
    game.play(f"{SETUP}\narmy add Levy --cr 1 --soldiers 100")
    shy_of(game, "Iron Guard")
    game.play('battle start Scouts vs Levy "Iron Guard"\nbattle round')
    assert [e.tactic for e in game.events(OrdersTaken) if e.army == "Scouts"] == ["withdraw"]
