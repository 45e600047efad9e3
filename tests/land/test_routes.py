import heapq
import math
import random
from typing import get_args

import pytest

from kronika.core.errors import Refusal
from kronika.core.world import World
from kronika.rulesets.realm.land.labels import (
    Layout,
    around,
    centre,
    distance,
    expand_labels,
    label_at,
    parse_label,
    position,
)
from kronika.rulesets.realm.land.queries import FindRoute
from kronika.rulesets.realm.land.routes import ON_FOOT, Router
from kronika.rulesets.realm.marches.rules import router_for

LAYOUTS = get_args(Layout)


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("203", "0203"),
        ("7", "0007"),
        ("02.03", "0203"),
        ("100-7", "100-07"),
        ("005100", "05-100"),
        ("002003", "0203"),
    ],
)
def test_a_label_has_one_spelling(typed, label):
    assert parse_label(typed) == parse_label(label) == label


@pytest.mark.parametrize("typed", ["", "A1", "10001", "1000-01", "-101", "٠١٠١"])
def test_what_is_no_label_is_refused(typed):
    with pytest.raises(Refusal, match="not a hex label"):
        parse_label(typed)


def test_a_range_is_a_rectangle(game):
    assert expand_labels(["0202..0101", "0101", "0301-0302"]) == (
        *("0101", "0102", "0201", "0202", "0301", "0302"),
    )
    assert "100000" in game.refused("map set 0000..999-999 --terrain plains")


def test_the_default_neighbours_are_those_of_the_rules():
    assert around((2, 2), "even-columns") == ((1, 2), (1, 3), (2, 1), (2, 3), (3, 2), (3, 3))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_neighbours_distance_and_the_picture_agree(layout):
    places = [(x, y) for x in range(6) for y in range(6)]
    for place in [(2, 2), (2, 3), (3, 2), (3, 3)]:
        near = [p for p in places if 0 < math.dist(centre(p, layout), centre(place, layout)) < 2]
        assert tuple(near) == around(place, layout)
        assert near == [p for p in places if distance(p, place, layout) == 1]


def best_by_exhaustion(hexes, layout, start, goal):
    """Orders whole paths by cost, steps and labels, with the rules' prices written out."""
    queue, seen = [(0, 0, [start])], set()
    while queue:
        cost, steps, path = heapq.heappop(queue)
        if path[-1] == goal:
            return cost, path
        if path[-1] in seen:
            continue
        seen.add(path[-1])
        for near in (near for near in around(path[-1], layout) if near in hexes):
            (terrain, way), (left, left_way) = hexes[near], hexes[path[-1]]
            price = {"plains": 1, "forest": 2, "marsh": 3, "sea": 1}[terrain]
            if terrain != "sea":
                price = {"--road": 1, "--highway": 0.5}.get(way, price)
            if (terrain == "sea") != (left == "sea"):
                price += (left_way if terrain == "sea" else way) != "--waterfront"
            heapq.heappush(queue, (cost + price, steps + 1, [*path, near]))
    return None


@pytest.mark.parametrize("layout", LAYOUTS)
def test_routes_match_an_exhaustive_search(game, layout):
    rng = random.Random(layout)
    hexes = {
        (x, y): (
            rng.choice(["plains", "plains", "plains", "forest", "marsh", "sea"]),
            rng.choice(["", "", "", "--road", "--highway", "--waterfront"]),
        )
        for x in range(96, 103)
        for y in range(6)
        if rng.random() > 0.15
    }
    lines = [f"map set {x}-{y} --terrain {t} {way}" for (x, y), (t, way) in hexes.items()]
    game.play("\n".join([f"rules set realm.hex-layout {layout}", *lines]))
    world = World(game.campaign.replay())
    for _ in range(80):
        start, goal = rng.choices(list(hexes), k=2)
        query = FindRoute("{}-{}".format(*start), ("{}-{}".format(*goal),))
        expected = best_by_exhaustion(hexes, layout, start, goal)
        some_way = Router(world).leg(label_at(*start), label_at(*goal), any_way=True)
        assert (some_way is None) == (expected is None)
        if expected:
            route = query.answer(world)
            assert (route.cost, list(map(position, route.path))) == expected
        else:
            with pytest.raises(Refusal, match="No route"):
                query.answer(world)


def test_a_search_reads_only_the_hexes_near_it(game):
    game.run("map set 0101..2020 --terrain plains")
    world = World(game.campaign.replay())
    FindRoute("1010", ("1012",)).answer(world)
    assert 3 <= sum(stream.startswith("hex/") for stream in world.reads) < 30


def test_added_terrain_is_used_and_missed_politely(game):
    game.play("""
        rules set realm.terrain.tundra.cost 1.5
        rules set realm.terrain.lava.impassable on
        map set 0101 0102 --terrain Tundra
        map set 0103 --terrain lava
    """)
    assert game.run("map route 0101 0102")["cost"] == 1.5
    assert "No route" in game.refused("map route 0101 0103")
    assert "realm.terrain" in game.refused("rules set realm.terrain.tundra.cost 0.3")
    game.run("rules reset realm.terrain")
    assert "realm.terrain.tundra.cost" in game.refused("map route 0101 0102")
    assert "TT tundra" in game.say("map show")


def test_setting_a_hex_replaces_the_land_but_not_its_holder(game):
    game.play("""
        map set 0101 --terrain puszcza --highway --waterfront --name Bór
        kingdom add Aldor
        kingdom claim Aldor 0101 --free
        map set 0101 --terrain góry
    """)
    assert game.say("map show 101") == "0101: mountains, held by Aldor\n"
    assert "forest" in game.refused("map set 0101 --terrain forrest")
    assert "0909" in game.refused("map show 0909")


def test_a_march_by_charts_goes_out_of_its_way_for_a_known_highway(game):
    game.play("""
        map set 0101..1205 --terrain plains
        map set 0103..1203 --terrain plains --highway
        kingdom add Aldor --income 0
        fog reveal 0101..1205 --to Aldor
        """)
    by_charts = router_for(game.campaign.world(), ON_FOOT, "Aldor").route("0101", ["1201"])
    assert by_charts == Router(game.campaign.world()).route("0101", ["1201"])
    assert "0603" in [step.hex for step in by_charts]
