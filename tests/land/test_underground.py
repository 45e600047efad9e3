"""Passages and layers: in routes, claims, fog, pictures and files."""

import heapq
import random
from contextlib import suppress
from xml.etree import ElementTree

import pytest

from kronika import Refusal
from kronika.rulesets.realm.land.labels import expand_labels, position
from kronika.rulesets.realm.land.passages import adjoining
from kronika.rulesets.realm.land.routes import Router
from kronika.rulesets.realm.land.rules import TERRAIN
from kronika.rulesets.realm.land.state import Hex
from tests.twins import assert_same_to, order

SETUP = """
map set 0101..0403 --terrain plains
map set 0501..0703 --terrain tunnels
map layer Deeps 0501..0909
kingdom add Aldor --treasury 50 --income 5
kingdom add Brevia --treasury 50 --income 5
kingdom claim Aldor 0101 --free
army add Spears --kingdom Aldor --cr 3 --soldiers 100 --hex 0101 --speed 4
"""


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game


def known(game, kingdom="Aldor"):
    hexes = game.run(f"map show --as {kingdom}")["hexes"]
    return {f"{way['first']}-{way['second']}" for hex in hexes for way in hex["passages"]}


def where(game, army="Spears"):
    return game.run(f"army show {army}")["hex"]


@pytest.mark.parametrize("seed", range(4))
def test_a_route_is_the_best_of_all(game, seed):
    rng, labels = random.Random(seed), expand_labels(["0101..0806"])
    with game.campaign.batch():
        for label in labels:
            game.run(f"map set {label} --terrain {rng.choice(['plains', 'forest', 'marsh'])}")
        game.run("map layer Deeps 0601..0806")
        for _passage in range(5):
            with suppress(Refusal):
                game.run("map link {} {}".format(*rng.sample(labels, 2)))
    world, start = game.campaign.world(), rng.choice(labels)
    best, queue = {}, [(0, 0, [position(start)], start)]
    while queue:
        cost, steps, path, label = heapq.heappop(queue)
        if best.setdefault(label, (cost, path)) == (cost, path):
            for hex in filter(None, (world.find(Hex, near) for near in adjoining(world, label))):
                if hex.name not in best:
                    dearer = cost + 2 * TERRAIN.default[hex.terrain].cost
                    heapq.heappush(
                        queue, (dearer, steps + 1, [*path, position(hex.name)], hex.name)
                    )
    for goal in labels:
        leg = Router(world).leg(start, goal)
        path = [position(start), *(position(step.hex) for step in leg or ())]
        found = None if leg is None else (sum(step.half_points for step in leg), path)
        assert found == best.get(goal)


def test_layers_do_not_touch_even_where_their_labels_do(realm):
    realm.play("""kingdom claim Aldor 0402 --free
        army add Moles --kingdom Brevia --cr 1 --soldiers 100 --hex 0502
        turn end""")
    assert "No route" in realm.refused("map route 0402 0502")
    assert "does not touch" in realm.refused("kingdom claim Aldor 0502")
    assert realm.run("army list --as Aldor")["sightings"] == []
    assert "0502" not in realm.run("map explore 0402 --kingdom Aldor")["neighbours"]
    realm.run("map link 0402 0502")
    assert "3 tunnels, through a passage" in realm.say("map route 0402 0502")
    assert "0502" in realm.say("report 2 --as Aldor").partition("hex claim")[2]
    assert realm.run("kingdom claim Aldor 0502")["hexes"] == 3
    assert order(realm, "Aldor", "explore 0602") == []
    assert realm.run('orders check --text "explore 0602" --as Aldor')["ok"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("map link 0101 0102", "need no passage"),
        ("map link 0101 0101", "need no passage"),
        ("map link 0101 0909", "not on the map"),
        ("map unlink 0101 0703", "No passage"),
        ("map layer Deeps 3030", "not on the map"),
        ("map show --layer Deep", "Did you mean Deeps"),
    ],
)
def test_bad_input(realm, line, cause):
    assert cause in realm.refused(line)


def test_an_army_finds_a_passage_in_passing_and_explorers_a_hidden_one(realm):
    realm.play("map link 0102 0501\nmap link 0103 0703 --hidden")
    assert "No route" in order(realm, "Aldor", "Spears: march to 0501")[0]
    order(realm, "Aldor", "Spears: march to 0103")
    realm.run("turn end")
    assert known(realm) == {"0102-0501"}
    assert "passage is found: 0102 ↔ 0501" in realm.say("report --as Aldor")
    assert "too far" in order(realm, "Aldor", "explore 0703")[0]
    order(realm, "Aldor", "explore 0103")
    realm.run("turn end")
    assert order(realm, "Aldor", "Spears: march to 0703") == []
    realm.run("turn end")
    assert where(realm) == "0703"
    assert known(realm, "Brevia") == set()
    realm.run("fog share Aldor Brevia")
    assert known(realm, "Brevia") == {"0102-0501", "0103-0703"}
    assert realm.say("report 4 --as Brevia").count("passage is found") == 1
    query = 'sql "SELECT turn, first_hex, hidden FROM passages ORDER BY seq" --as Aldor'
    assert realm.run(query)["rows"] == [[1, "0102", False], [2, "0103", True]]


def test_a_closed_passage_stays_on_the_charts_until_an_army_gets_there(realm):
    realm.play("map link 0103 0703\nfog reveal 0103 --to Aldor\nmap unlink 0703 0103")
    assert known(realm) == {"0103-0703"}
    order(realm, "Aldor", "Spears: march to 0703")
    realm.run("turn end")
    assert (where(realm), known(realm)) == ("0103", set())
    assert "proves to be closed" in realm.say("report --as Aldor")


def test_an_unseen_passage_changes_nothing_that_a_kingdom_is_told(twins):
    first, second = twins
    first.play(SETUP)
    second.play(f"""{SETUP}
        map link 0102 0401 --hidden
        map link 0302 0501
        map layer Abyss 0703""")
    lines = ["Spears: march to 0102 0401", "explore 0401"]
    assert order(first, "Aldor", *lines) == order(second, "Aldor", *lines)
    for game in twins:
        order(game, "Aldor", "Spears: march to 0102")
        game.run("turn end")
    questions = ["map show", "map export", "map draw --output map.svg", "map route 0102 0401"]
    assert_same_to("Aldor", first, second, *questions, "map show --layer Abyss", "map show 0102")


def test_a_beaten_army_falls_back_through_the_passage_that_it_came_by(realm):
    realm.play("""map link 0101 0602 --hidden
        army add Trolls --cr 1 --soldiers 100 --hex 0603
        army march Spears 0602
        turn end
        battle start Spears vs Trolls
        battle override Spears --fate routed --why fear""")
    assert (where(realm), known(realm)) == ("0101", {"0101-0602"})


def test_each_layer_is_drawn_apart_under_its_name(realm):
    realm.play("map link 0102 0502\narmy march Spears 0602\nmap draw --output map.svg")
    svg = ElementTree.parse(realm.folder / "map.svg").getroot()

    def depths(node, y=0.0):
        y += float(node.get("transform", "translate(0 0)").split()[1].rstrip(")"))
        if node.get("data-hex") and not node.get("data-army"):
            yield node.get("data-hex"), y
        for child in node:
            yield from depths(child, y)

    drawn = dict(depths(svg))
    surface = [y for label, y in drawn.items() if label < "05"]
    assert len(drawn) == 21
    assert min(y for label, y in drawn.items() if label > "05") > max(surface) + 100
    assert "Deeps" in svg.itertext()
    assert {one.get("data-passage") for one in svg.iter()} == {None, "0102", "0502"}
    paths = [march["path"] for march in realm.run("map show")["marches"]]
    assert paths == [["0101", "0102"], ["0502", "0602"]]
    assert "0101 → 0102 → 0502 → 0602" in realm.say("map show")
    assert len(realm.run("map show --layer deeps")["hexes"]) == 9
    assert "layer: Deeps, a passage to 0102" in realm.say("map show 0502")
    realm.play("turn end\nchronicle --output book.html")
    assert ">Deeps<" in (realm.folder / "book.html").read_text("utf-8")
    assert "0102 ↔ 0502" in realm.say("diff 1")


def test_an_exported_map_comes_back_with_its_layers_and_passages(realm, new_game):
    realm.play("map link 0102 0502\nmap link 0102 0703\nmap link 0303 0701 --hidden")
    realm.run("kingdom release Aldor 0101")
    realm.run("map export map.csv")
    other = new_game()
    other.run("map import map.csv")
    assert other.run("map show")["hexes"] == realm.run("map show")["hexes"]


def test_a_second_file_is_imported_as_a_layer_clear_of_the_first(realm):
    rows = "heks;teren;przejście do\n0101;tunele;104\n0104;las grzybów;\n"
    (realm.folder / "caves.csv").write_text(rows, "utf-8")
    assert "--shift 10" in realm.refused("map import caves.csv --layer Abyss")
    assert "even" in realm.refused("map import caves.csv --layer Abyss --shift 11")
    assert "off the labels" in realm.refused("map import caves.csv --shift -4")
    realm.run("map import caves.csv --layer Abyss --shift 10")
    assert [hex["hex"] for hex in realm.run("map show --layer Abyss")["hexes"]] == ["1101", "1104"]
    assert realm.run("map route 1101 1104")["cost"] == 2
    (realm.folder / "caves.csv").write_text(rows.replace("104\n", "w dół\n"), "utf-8")
    assert "line 2" in realm.refused("map import caves.csv")


def test_an_army_bound_to_a_layer_takes_only_its_own_passages(realm):
    realm.play("""map link 0101 0501
        map link 0501 0703
        unit add Grubs --cr 2 --special layer-bound
        army add Worms --unit Grubs --soldiers 100 --hex 0501""")
    assert "No route" in realm.refused("army march Worms 0101")
    assert realm.run("army march Worms 0703")["path"] == ["0501", "0703"]


def test_an_army_bound_to_water_lands_only_at_a_waterfront(realm):
    realm.play("""map set 0104..0404 --terrain sea
        map set 0403 --terrain plains --waterfront
        army add Fleet --kingdom Aldor --cr 2 --soldiers 100 --hex 0104 --special water-bound""")
    assert "No route" in realm.refused("army march Fleet 0103")
    assert realm.run("map route 0104 0403 --army Fleet")["path"][1:-1] == ["0204", "0304"]
    assert order(realm, "Aldor", "Fleet: march to 0404") == []
    realm.play("turn end\nturn end\nturn end")
    assert where(realm, "Fleet") == "0404"
