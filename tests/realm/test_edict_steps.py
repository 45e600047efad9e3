"""Under the preset, orders are carried out in the steps of the book's Edict phase."""

import pytest

from kronika.rulesets.realm.orders.kinds import KINDS
from kronika.rulesets.realm.orders.steps import STEP_OF_KIND
from tests.twins import order

SETUP = """
rules preset ultimate-campaign
rules set realm.turn-limits.0.foundings 2
map set 0101..0404 --terrain plains
map feature river 0102
kingdom add Aldor --treasury 60 --population 20000 --economy 30 --loyalty 30 --stability 30
kingdom claim Aldor 0101 --free
kingdom settle Aldor Keep 0101 --free
kingdom leader Aldor treasurer Bede --bonus 2 --free
fog reveal 0102 --to Aldor
unit add Pikes --cr 2
"""
BACKWARDS = (
    "taxes 2",
    "recruit 100 Pikes as Guard in 0102",
    "build house in 0102",
    "settle Ford at 0102",
    "build farm in 0102",
    "claim 0102",
    "leader ruler: Ada",
)


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game


def test_the_steps_name_only_kinds_of_order():
    assert STEP_OF_KIND.keys() <= KINDS.keys()


def test_orders_written_backwards_are_carried_out_forwards(realm):
    assert order(realm, "Aldor", *BACKWARDS) == []
    assert [one["text"] for one in realm.run("orders check --kingdom Aldor")["lines"]] == [
        *BACKWARDS
    ]
    realm.run("turn end")
    causes = [one.cause for one in realm.events() if hasattr(one, "balance")]
    assert causes[:5] == ["claim", "settlement", "improvement", "building", "recruitment"]


def test_without_the_switch_they_go_line_by_line(realm):
    realm.run("rules set realm.edict-steps off")
    assert len(order(realm, "Aldor", *BACKWARDS)) == 5


def test_one_lines_orders_go_each_to_its_own_step(realm):
    lines = "Buduję dom w 0102 i zajmuję 0102.", "settle Ford at 0102", "leader ruler: Ada"
    assert order(realm, "Aldor", *lines) == []
    [house, claim] = realm.run("orders check --kingdom Aldor")["lines"][0]["orders"]
    assert ("house" in house, "claim" in claim) == (True, True)


def test_a_line_that_an_earlier_step_leaves_short_is_told_why(realm):
    lines = "send 30 BP to Brevia", "claim 0404", "build temple"
    realm.run("kingdom add Brevia")
    order(realm, "Aldor", *lines)
    verdict = realm.run("orders check --kingdom Aldor")
    assert [one["line"] for one in verdict["mistakes"]] == [1, 2]
    assert "Line 3 belongs to an earlier step" in verdict["warnings"][0]["problem"]
