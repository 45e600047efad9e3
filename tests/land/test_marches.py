import random

import pytest

from kronika.core.world import World
from kronika.rulesets.realm.armies.events import ArmyMoved
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.land.labels import around, label_at
from kronika.rulesets.realm.land.routes import RouteStep
from kronika.rulesets.realm.marches.engine import Marcher, Traffic, run_marches
from kronika.rulesets.realm.marches.events import HexExplored
from tests.players import land

REALM = """
kingdom add Aldor --income 100
kingdom add Brevia --income 100
kingdom add Corin --income 100
kingdom war Aldor Brevia
map set 0101..0109 --terrain plains
"""


def army(name, kingdom, hex, *goals, speed=3):
    added = f"army add {name} --kingdom {kingdom} --cr 3 --soldiers 100 --hex {hex} --speed {speed}"
    return f"{added}\narmy march {name} {' '.join(goals)}\n" if goals else f"{added}\n"


def marched(game, *lines):
    """Where the marches alone leave each army, and who met."""
    game.play(REALM + "\n".join(lines))
    world = World(game.campaign.replay())
    meetings = {meeting.hex: meeting.armies for meeting in run_marches(world)}
    return {one.name: (one.hex, *one.waypoints) for one in world.every(Army)}, meetings


def test_enemies_who_meet_lose_the_rest_of_their_march(game):
    after, met = marched(
        game, army("A", "Aldor", "0101", "0109"), army("B", "Brevia", "0105", "0101")
    )
    assert (after, met) == ({"A": ("0103",), "B": ("0103",)}, {"0103": ("A", "B")})


def test_enemies_who_would_swap_meet_in_the_lower_label(game):
    after, met = marched(
        game, army("A", "Aldor", "0102", "0109"), army("B", "Brevia", "0103", "0101")
    )
    assert (after, met) == ({"A": ("0102",), "B": ("0102",)}, {"0102": ("A", "B")})


def test_the_faster_army_catches_the_slower_in_its_old_hex(game):
    slow = army("B", "Brevia", "0103", "0109", speed=1)
    after, met = marched(game, army("A", "Aldor", "0101", "0109"), slow)
    assert (after, met) == ({"A": ("0103",), "B": ("0103",)}, {"0103": ("A", "B")})


def test_an_army_that_leaves_as_its_enemy_comes_is_not_caught(game):
    # Both steps end at 1/3: one point of three, and two of six.
    fleeing = army("B", "Brevia", "0102", "0103", speed=6)
    after, met = marched(
        game, "map set 0103 --terrain forest", army("A", "Aldor", "0101", "0102"), fleeing
    )
    assert (after, met) == ({"A": ("0102",), "B": ("0103",)}, {})


def test_a_neutral_army_passes_through_a_meeting(game):
    after, met = marched(
        game,
        army("A", "Aldor", "0101", "0109"),
        army("B", "Brevia", "0102"),
        army("C", "Corin", "0101", "0109"),
    )
    assert (after["C"], met) == (("0104", "0109"), {"0102": ("A", "B")})


@pytest.mark.parametrize(("goals", "met"), [((), {"0101": ("A", "B")}), (("0102",), {})])
def test_enemies_who_begin_together_fight_unless_one_leaves(game, goals, met):
    assert marched(game, army("A", "Aldor", "0101", *goals), army("B", "Brevia", "0101"))[1] == met


@pytest.mark.parametrize(("switch", "hex"), [("on", "0102"), ("off", "0101")])
def test_one_step_as_a_whole_move(game, switch, hex):
    setup = f"rules set realm.always-one-step {switch}\nmap set 0102 --terrain marsh"
    after, _met = marched(game, setup, army("A", "Aldor", "0101", "0103", speed=2))
    assert after["A"] == (hex, "0103")


def test_a_march_is_one_event_a_turn_and_keeps_its_waypoints(game):
    game.play(REALM + "map set 0102 --terrain hills --highway\n" + army("A", "Aldor", "0101"))
    plan = game.run("army march A 0103 0101 0104")
    assert (plan["cost"], plan["stops"]) == (5.5, ["0101", "0104"])
    game.run("turn end")
    (event,) = game.events(ArmyMoved)
    assert event.path == ("0101", "0102", "0103", "0102", "0101")
    assert (event.half_points, event.moments) == (6, ("1/6", "1/2", "2/3", "1"))
    assert (event.waypoints, event.steps[0].trace[0].detail) == (("0104",), "highway")
    game.play("army halt A\nturn end")
    assert game.run("army show A")["hex"] == "0101"


def test_a_route_that_has_changed_is_planned_again(game):
    after, _met = marched(
        game,
        "map set 0201 0202 --terrain plains",
        army("A", "Aldor", "0101", "0103", speed=2),
        "map set 0102 --terrain mountains",
    )
    assert after["A"] == ("0202", "0103")


def test_a_march_with_no_way_left_ends(game):
    game.play(REALM + army("A", "Aldor", "0101", "0103"))
    game.play("rules set realm.terrain.lava.impassable on\nmap set 0102 --terrain lava")
    assert "no route leads on to 0103" in game.say("turn end")
    assert "no march to call off" in game.say("army halt A")


@pytest.mark.parametrize(
    ("special", "cost"),
    [((), 9), (("flying",), 3.5), (("aquatic",), 7), (("burrowing",), 5.5)],
)
def test_special_movement(game, special, cost):
    game.play(f"""
        map set 0101 --terrain plains
        map set 0102 --terrain mountains
        map set 0103 --terrain sea
        map set 0104 --terrain forest
        map set 0105 --terrain forest {"--highway" if cost % 1 else "--road"}
        army add A --cr 3 --soldiers 100 {" ".join(f"--special {id}" for id in special)}
    """)
    assert game.run("map route 0101 0105 --army A")["cost"] == cost


def test_an_army_has_its_own_cost_for_a_terrain(game):
    game.play(REALM + "map set 0102 --terrain marsh\narmy add A --cr 3 --soldiers 100")
    game.run("army special A --move-cost marsh=1/2")
    assert game.run("map route 0101 0103 --army A")["cost"] == 1.5


def test_what_cannot_march_is_refused(game):
    game.play(REALM + army("A", "Aldor", "0101") + "army add Lost --cr 1 --soldiers 100")
    game.run("map set 0505 --terrain plains")
    assert "0909" in game.refused("army march A 0909")
    assert "No route leads from 0101 to 0505" in game.refused("army march A 0505")
    assert "no hex" in game.refused("army march Lost 0102")


def wandering(rng, name):
    place, steps = (rng.randint(1, 3), rng.randint(1, 3)), []
    start = label_at(*place)
    for _ in range(rng.randint(0, 4)):
        place = rng.choice([p for p in around(place, "even-columns") if set(p) <= {1, 2, 3}])
        steps.append(RouteStep(label_at(*place), rng.choice([1, 2, 2, 4]), ()))
    return name, rng.choice(["A", "B", "C", None]), start, rng.choice([2, 3, 4, 6]), steps


def test_the_order_of_marches_never_matters():
    def hostile(first, second):
        return None in (first, second) or {first, second} == {"A", "B"}

    rng, stopped = random.Random(1), 0
    for _ in range(300):
        armies, outcomes = [wandering(rng, str(n)) for n in range(6)], []
        for _order in range(3):
            columns = [Marcher(*one) for one in rng.sample(armies, len(armies))]
            traffic = Traffic(columns, hostile)
            traffic.run()
            outcomes.append({one.army: (one.hex, one.made, one.stopped) for one in columns})
            for one in columns:
                assert traffic.enemies_of(one) if one.stopped else one.made == len(one.steps)
                stopped += one.stopped
        assert outcomes[0] == outcomes[1] == outcomes[2]
    assert stopped > 300


def test_campaigns_whose_orders_came_in_another_order_are_equal(new_game):
    armies = [army(f"A{n}", ["Aldor", "Brevia"][n % 2], f"010{2 * n + 1}") for n in range(4)]
    orders = [f"army march A{n} 010{9 - 2 * n}" for n in range(4)]
    games = [new_game(), new_game()]
    for game, lines in zip(games, (orders, orders[::-1]), strict=True):
        game.play("\n".join([REALM, *armies, *lines, "turn end"]))
    assert games[0].digest() == games[1].digest()


def test_exploring_reveals_a_hex_and_the_terrain_around(game):
    game.play(REALM + "map set 0102 --terrain forest --road --name Bór")
    assert "Bór" in game.say("map explore 0102 --kingdom aldor", "pl")
    (event,) = game.events(HexExplored)
    assert (event.kingdom, event.terrain, event.features) == ("Aldor", "forest", ("road",))
    assert event.neighbours == (("0101", "plains"), ("0103", "plains"))


def test_the_random_player_plays_legal_lines(game):
    rng = random.Random(4)
    game.play(land.SETUP)
    before = game.digest()
    for _ in range(30):
        game.run(land.next_line(rng, game))
    assert game.digest() != before


@pytest.mark.parametrize("status", ["mustering", "routed"])
def test_an_unready_enemy_stops_a_march_and_fights_a_turn_later(game, status):
    game.play(
        f"""
        map set 0101..0104 --terrain plains
        army add Host --cr 9 --soldiers 100 --hex 0101
        army add Recruits --cr 1 --soldiers 100 --hex 0102
        army override Recruits --status {status} --why test
        army march Host 0104
        """
    )
    assert "No battle in hex 0102 this turn" in game.say("turn end")
    assert game.run("army show Host")["hex"] == "0102"
    assert "Victory: Host" in game.say("turn end")


def test_details_and_why_give_each_steps_cost_in_points(game):
    game.play(
        """
        map set 0101 0102 --terrain plains --highway
        map set 0103 --terrain sea
        army add Host --cr 3 --soldiers 100 --hex 0101
        army march Host 0103
        """
    )
    steps = "0102: 1/2 highway; 0103: 1 sea + 1 boarding or landing"
    assert steps in game.say("turn end -v")
    assert steps in game.say("why turn:1")
