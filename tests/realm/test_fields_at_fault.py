"""A refusal names the field that the page should mark."""

import pytest

from kronika import KronikaError
from kronika.commands import (
    ArmyDesign,
    EndTurn,
    GiveStandingOrders,
    OrderMarch,
    RecruitArmy,
    SubmitOrders,
)
from kronika.core import Query
from kronika.queries import CheckOrders, QuoteArmy
from tests.realm.test_orders import SETUP

MORE = """
map set 0909 --terrain plains
kingdom add Riot --treasury 99 --unrest 30
unit add Sages --cr 2 --needs library
unit add Gone --cr 2
unit remove Gone
army add Lost --cr 3 --soldiers 100
army add Home --cr 3 --soldiers 100
army disband Home
"""
PLAIN = ArmyDesign(100, "2")
DESIGNS = [
    (ArmyDesign(0, "2", speed=0), "out-of-range", "soldiers"),
    (ArmyDesign(1, "1"), "acr-too-low", "soldiers"),
    (ArmyDesign(100), "no-cr", "cr"),
    (ArmyDesign(100, "x", special=("x",)), "bad-cr", "cr"),
    (ArmyDesign(100, "x", mount_cr="x"), "bad-cr", "mount_cr"),
    (ArmyDesign(100, unit="gone"), "unit-removed", "unit"),
    (ArmyDesign(100, unit="x"), "unknown-unit-type", "unit"),
    (ArmyDesign(100, "2", hit_die=7), "bad-hit-die", "hit_die"),
    (ArmyDesign(5000, "2", size_steps=5000), "out-of-range", "size_steps"),
    (ArmyDesign(5000, "2", speed=5000), "out-of-range", "speed"),
    (ArmyDesign(100, "2", resources=(("2", 1),)), "unknown-resource", "resources"),
    (ArmyDesign(100, "2", resources=(("armour", 2),)), "not-counted", "resources"),
    (ArmyDesign(100, "2", resources=(("engines", 0),)), "out-of-range", "resources"),
    (
        ArmyDesign(9, "9", resources=(("armor", 1), ("magic armor", 1))),
        "resource-clash",
        "resources",
    ),
    (ArmyDesign(100, "2", special=("2",)), "unknown-special-rule", "special"),
    (ArmyDesign(100, "2", move_costs=(("hills", "0"),)), "bad-move-cost", "move_costs"),
]


def recruit(design=PLAIN, name="New", kingdom="Aldor", **more):
    return RecruitArmy(name, kingdom, design, **more)


CASES = [
    *((ask(design), *rest) for design, *rest in DESIGNS for ask in (recruit, QuoteArmy)),
    (recruit(name=" "), "empty-name", "name"),
    (recruit(name="włócznicy"), "army-exists", "name"),
    (recruit(kingdom="New"), "unknown-kingdom", "kingdom"),
    (recruit(kingdom="Riot"), "anarchy", "kingdom"),
    (recruit(hex="808"), "unknown-hex", "hex"),
    (recruit(tactics=("New",)), "unknown-tactic", "tactics"),
    (recruit(tactics=("shield wall",)), "recruit-tactics", "tactics"),
    (recruit(ArmyDesign(100, unit="Sages")), "unit-needs", "unit"),
    (recruit(ArmyDesign(100, "2", resources=(("mounts", 1),))), "no-source", "resources"),
    (recruit(ArmyDesign(500, "5")), "elite-limit", "soldiers"),
    (recruit(ArmyDesign(2000, "2", resources=(("armour", 1),))), "short-of-bp", "kingdom"),
    (OrderMarch("x", ("x",)), "unknown-army", "army"),
    (OrderMarch("Lost", ("0101",)), "off-map", "army"),
    (OrderMarch("Home", ("0101",)), "cannot-march", "army"),
    (OrderMarch("Włócznicy", ("808",)), "unknown-hex", "waypoints"),
    (OrderMarch("Włócznicy", ("0909",)), "no-route", "waypoints"),
    (GiveStandingOrders("x", "x"), "unknown-army", "army"),
    (GiveStandingOrders("Home", "cautious"), "takes-no-orders", "army"),
    (GiveStandingOrders("Lost", "cautious; dance"), "standing-word", "text"),
    (GiveStandingOrders("Lost", "shield wall"), "tactic-unknown", "text"),
    *(
        (kind(text, kingdom), code, field)
        for kind in (SubmitOrders, CheckOrders)
        for text, kingdom, code, field in [
            (" ", "Aldor", "empty-orders", "text"),
            ("x\n" * 3000, "Aldor", "long-orders", "text"),
            ("Kingdom: Aldor\nKingdom: Brevia", "Aldor", "two-headers", "text"),
            ("Kingdom: Qqq", None, "unknown-kingdom", "text"),
            ("taxes 1", "Qqq", "unknown-kingdom", "kingdom"),
            ("taxes 1", None, "whose-orders", "kingdom"),
            ("Kingdom: Brevia", "Aldor", "wrong-heading", "kingdom"),
            ("Turn: 9", "Aldor", "wrong-turn", "turn"),
        ]
    ),
    (SubmitOrders("taxes 9", "Aldor", strict=True), "orders-mistaken", "text"),
    (CheckOrders(None, "Aldor"), "no-orders", "kingdom"),
    (EndTurn(9), "other-turn", "turn"),
]


def test_each_refusal_names_its_field(game):
    game.play(SETUP + MORE)
    for request, code, field in CASES:
        with pytest.raises(KronikaError) as caught:
            (game.campaign.ask if isinstance(request, Query) else game.campaign.do)(request)
        assert (caught.value.code, caught.value.field) == (code, field), request
