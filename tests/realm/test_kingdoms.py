import random

import pytest

from kronika.core.errors import KronikaError
from kronika.core.rules import total
from kronika.core.world import World
from kronika.rulesets.realm.kingdoms.events import (
    CheckMade,
    EventRolled,
    TreasuryChanged,
    UnrestChanged,
    UnrestRolled,
)
from kronika.rulesets.realm.kingdoms.military import fortification_at
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import Hex
from tests.players import kingdoms as player


@pytest.fixture
def realm(game):
    game.play("""
        map set 0101..0606 --terrain plains
        map set 0102 --terrain forest
        map set 0100 --terrain sea
        kingdom add Aldor --treasury 500 --population 10000 --economy 15 --loyalty 12 --stability 14
        kingdom add Brevia --treasury 500 --population 10000 --income 10
        kingdom claim Aldor 0101..0202 --free
        kingdom claim Brevia 0505..0606 --free
        kingdom settle Aldor "Stary Gród" 0101 --free
        kingdom settle Brevia Brev 0505 --free
    """)
    return game


def sheet(game, *keys, name="Aldor"):
    found = game.run(f"kingdom show {name}")
    return found[keys[0]] if len(keys) == 1 else tuple(found[key] for key in keys)


def walls(game, hex, kingdom):
    return total(fortification_at(World(game.campaign.replay()), hex, kingdom))


def test_attributes_add_up_edicts_buildings_roads_and_forts(realm):
    assert sheet(realm, "economy", "loyalty", "stability", "control_dc") == (15, 12, 13, 25)
    realm.play("""
        kingdom claim Aldor 0301..0402 --free
        kingdom build Aldor road 0101..0402 --free
        kingdom build Aldor fort 0202 --free
        kingdom build Aldor castle --free
        kingdom build Aldor library --count 2 --free
        kingdom edict Aldor taxes 3
        kingdom edict Aldor holidays 2
        kingdom edict Aldor militarism warlike
    """)
    assert sheet(realm, "economy") == 15 + 3 + 2 + 2 + 2 - 2
    assert sheet(realm, "loyalty") == 12 + 2 - 4 + 2 + 2
    assert sheet(realm, "stability") == 14 - 1 + 2 + 2 + 1
    assert sheet(realm, "population", "lore", "soldier_limit") == (11500, 2, 2300)
    assert sheet(realm, "upkeep", "treasury", "unrest") == (8 + 1 + 2 + 1, 500, 0)


def test_farms_lower_upkeep_but_not_below_zero(realm):
    realm.run("kingdom build Aldor farm 0201")
    assert sheet(realm, "upkeep") == 3
    realm.run("kingdom build Aldor farm 0101 0202 --free")
    assert sheet(realm, "upkeep") == 0


def test_a_cathedral_and_a_waterfront_halve_what_edicts_cost(realm):
    realm.play("kingdom edict Aldor promotion 4\nkingdom edict Aldor taxes 4")
    upkeep, loyalty = sheet(realm, "upkeep", "loyalty")
    realm.play("kingdom build Aldor cathedral --count 2 --free\nkingdom build Aldor waterfront")
    assert sheet(realm, "upkeep", "loyalty") == (upkeep - 4, loyalty + 8 + 4)
    assert realm.run("map route 0101 0100")["cost"] == 1
    realm.run("kingdom demolish Aldor waterfront")
    assert realm.run("map route 0101 0100")["cost"] == 2


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("kingdom build Aldor road 0102", 2),
        ("kingdom build Aldor farm 0201", 2),
        ("kingdom build Aldor fort 0201", 24),
        ("kingdom build Aldor tartak 0102", 3),
        ('kingdom build Aldor "wieża maga" "stary grod"', 30),
        ("kingdom build Aldor district", 1),
        ("kingdom settle Aldor Woodham 0102", 4),
        ("kingdom claim Aldor 0301", 1),
    ],
)
def test_prices(realm, line, cost):
    assert realm.run(line)["treasury"] == 500 - cost


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("kingdom build Aldor farm 0102", "forest"),
        ("kingdom build Aldor road 0303", "does not hold hex 0303"),
        ("kingdom build Aldor highway 0101", "needs a road"),
        ("kingdom build Aldor smithy 0201", "no settlement"),
        ("kingdom build Aldor smithi", "smithy"),
        ("kingdom build Aldor house --count 2", "realm.turn-limits"),
        ("kingdom build Aldor road 0101 0102 0201", "hex improvements: 2"),
        ("kingdom build Brevia waterfront", "water"),
        ("kingdom build Brevia university --count 7", "78"),
        ("kingdom claim Aldor 0404", "does not touch"),
        ("kingdom claim Aldor 0301 0302", "hex claims: 1"),
        ("kingdom settle Aldor Other 0101", "Stary Gród"),
        ("kingdom settle Aldor 0202 0201", "0202"),
        ("kingdom edict Aldor taxes 5", "5"),
        ("kingdom send Aldor Brevia 501", "501"),
        ("kingdom send Aldor Brevia -5", "-5"),
        ("kingdom war Aldor aldor", "twice"),
        ("kingdom add ALDOR", "Aldor"),
        ("kingdom add Cera --population -1", "-1"),
        ("kingdom add Cera --supply horsses", "Did you mean mounts?"),
        ("kingdom bp Aldor 5", "reason"),
        ("kingdom check Brevia loyalty", "fixed income"),
        ("kingdom check Aldor loyalty 21", "21"),
        ("kingdom supply Brevia armour --from Aldor", "no source"),
        ("kingdom demolish Aldor castle", "castle"),
        ("kingdom demolish Aldor district", "districts"),
    ],
)
def test_refusals_name_their_cause(realm, line, named):
    assert named in realm.refused(line)


def test_a_highway_needs_26_hexes_and_costs_two_roads(realm):
    realm.run("kingdom build Aldor road 0102")
    assert "26" in realm.refused("kingdom build Aldor highway 0102")
    realm.play("kingdom claim Aldor 0101..0406 0501 0502 --free")
    assert realm.run("kingdom build Aldor highway 0102")["cost"] == 4
    assert sheet(realm, "left_this_turn")["buildings"] == 5


def test_settlements_and_armies_share_a_limit_that_the_turn_renews(realm):
    realm.run("kingdom settle Aldor Woodham 0102")
    recruit = "army recruit Spears --kingdom Aldor --cr 2 --soldiers 100"
    assert "realm.turn-limits" in realm.refused(recruit)
    realm.run("turn end")
    assert realm.run(recruit)["cost"] == 2


def test_a_full_district_takes_only_walls(realm):
    realm.run("kingdom build Brevia house --count 36")
    assert "district" in realm.refused("kingdom build Brevia house")
    realm.play("kingdom build Brevia city-wall\nkingdom build Brevia district")
    realm.run("kingdom build Brevia house")
    assert sheet(realm, "settlements", name="Brevia")[0]["free_lots"] == 35


def test_only_the_first_wall_calms_and_walls_shelter_allies(realm):
    realm.play("""
        kingdom set Brevia --unrest 9
        kingdom build Brevia city-wall --count 3
        kingdom build Brevia fort Brev
    """)
    assert sheet(realm, "unrest", name="Brevia") == 6
    assert (walls(realm, "0505", "Brevia"), walls(realm, "0505", "Aldor")) == (7, 0)
    realm.run("kingdom ally Aldor Brevia")
    assert walls(realm, "0505", "Aldor") == 7


@pytest.mark.parametrize(
    ("stability", "face", "passed"),
    [(15, 12, True), (15, 11, False), (99, 1, False), (-9, 20, True)],
)
def test_a_check(realm, stability, face, passed):
    realm.play(f"kingdom override Aldor stability {stability}\nkingdom set Aldor --unrest 2")
    result = realm.run(f"kingdom check Aldor stability {face}")
    assert (result["total"], result["dc"], result["passed"]) == (face + stability - 2, 25, passed)


def test_each_check_by_hand_has_its_own_die(realm):
    assert len({realm.run("kingdom check Aldor economy")["total"] for _ in range(6)}) > 1


def test_the_economy_follows_its_dice(realm):
    realm.play("kingdom build Aldor mine 0201\nkingdom build Aldor sawmill 0102")
    seen, chance = set(), 25
    with realm.campaign.batch():
        for turn in range(40):
            before = turn % 2
            realm.play(f"kingdom set Aldor --unrest {before}\nturn end")
            stability, economy = realm.events(CheckMade)
            entries = {e.cause: e.amount for e in realm.events(TreasuryChanged) if e.amount != 10}
            after = before + sum(e.unrest - e.before for e in realm.events(UnrestChanged))
            short = 25 - (stability.throw.total + 13 - before)
            if short <= 0:
                seen.add(f"passed at {before}")
                assert (after, entries.get("calm", 0)) == (0, 1 - before)
            elif short <= 4:
                seen.add("narrowly failed")
                assert after == before + 1
            else:
                seen.add("badly failed")
                assert after == before + realm.events(UnrestRolled)[0].throw.total
            assert entries.get("taxes", 10) == (economy.throw.total + 15 - after) // 3
            assert (entries["industry"], entries["kingdom-upkeep"]) == (2, -5)
            (event,) = realm.events(EventRolled)
            assert (event.chance, event.due) == (chance, event.throw.total <= chance)
            chance = 25 if event.due else 75
    assert len(seen) == 4


def test_debt_and_weakness_stir_unrest_which_costs_land(realm):
    realm.play("kingdom bp Aldor -600 war\nkingdom set Aldor --unrest 10 --loyalty -5\nturn end")
    stirred = {e.cause: e.unrest - e.before for e in realm.events(UnrestChanged)}
    assert (stirred["debt"], stirred["weakness"]) == (2, 1)
    assert sheet(realm, "hexes") == ["0101", "0102", "0201"]


def test_anarchy_stops_building_and_fails_checks(realm):
    realm.run("kingdom set Aldor --unrest 20")
    assert "anarchy" in realm.refused("kingdom build Aldor house")
    assert not realm.run("kingdom check Aldor economy 20")["passed"]


def test_conquest_takes_the_settlement_with_its_buildings(realm):
    realm.play("""
        kingdom build Brevia library
        army add Spears --kingdom Aldor --cr 3 --soldiers 100 --hex 0505
        army add Guard --kingdom Brevia --cr 3 --soldiers 100 --hex 0505
    """)
    assert "no enemy's" in realm.refused("kingdom conquer Aldor 0505")
    realm.run("kingdom war Aldor Brevia")
    assert "defended" in realm.refused("kingdom conquer Aldor 0505")
    realm.play("army disband Guard\nkingdom conquer Aldor 0505")
    assert (sheet(realm, "lore"), sheet(realm, "settlements", name="Brevia")) == (1, [])
    assert realm.run("kingdom annex Aldor Brevia")["treasury"] == 994
    assert len(sheet(realm, "hexes")) == 8


def test_war_stops_supplies(realm):
    realm.play("kingdom build Aldor smithy\nkingdom supply Brevia pancerz --from Aldor")
    assert sheet(realm, "supplies", name="Brevia") == ["armour"]
    realm.run("kingdom war Aldor Brevia")
    assert sheet(realm, "supplies", "enemies", name="Brevia") == ([], ["Aldor"])


def test_an_override_holds_until_cleared(realm):
    realm.play("kingdom override Aldor Lojalność 3 --why regency\nkingdom build Aldor temple")
    assert sheet(realm, "loyalty") == 3
    realm.run("kingdom override Aldor loyalty --clear")
    assert sheet(realm, "loyalty") == 14


def test_a_removed_building_row_is_refused_politely(realm):
    realm.play("rules set realm.buildings.baths.cost 10\nkingdom build Aldor baths")
    realm.run("rules reset realm.buildings")
    assert "realm.buildings" in realm.refused("kingdom show Aldor")


def test_notes_have_audiences_and_undo_alone(realm):
    first = realm.run("kingdom note comet --public")["operation"]
    realm.play("kingdom note spy --to aldor\nkingdom note plot")
    realm.run(f"undo {first}")
    notes = [(n["audience"], n["kingdom"], n["text"]) for n in realm.run("kingdom notes")["notes"]]
    assert notes == [("kingdom", "Aldor", "spy"), ("game-master", None, "plot")]


def test_the_sheet_reads_in_polish(realm):
    realm.run("kingdom build Aldor smithy")
    assert "16 = wartość początkowa 15 + kuźnia 1" in realm.say("kingdom show Aldor", "pl")


@pytest.mark.parametrize("seed", range(3))
def test_treasuries_reconcile_and_the_map_agrees_on_owners(game, seed):
    rng, balances, played = random.Random(seed), {}, 0
    with game.campaign.batch():
        game.play(player.SETUP)
        for _ in range(80):
            try:
                game.run(player.next_line(rng, game))
                played += 1
            except KronikaError:
                continue
    for entry in game.campaign.log.events(1, game.campaign.log.head()):
        if isinstance(event := entry.body, TreasuryChanged):
            balances[event.kingdom] = balances.get(event.kingdom, 0) + event.amount
            assert event.balance == balances[event.kingdom]
            assert not event.trace or total(event.trace) == abs(event.amount)
    world = World(game.campaign.replay())
    kingdoms, hexes = world.every(Kingdom), world.every(Hex)
    assert played > 40
    assert {kingdom.name: kingdom.treasury for kingdom in kingdoms} == balances
    assert {(h, k.name) for k in kingdoms for h in k.hexes} == {
        (hex.name, hex.owner) for hex in hexes if hex.owner
    }
    assert {(t.hex, t.name) for k in kingdoms for t in k.settlements} == {
        (hex.name, hex.settlement) for hex in hexes if hex.settlement
    }


def test_many_lost_armies_are_one_term_on_the_sheet(game):
    game.run("kingdom add Ur --population 90000")
    for number in range(13):
        game.play(f"""
            army add Levy{number} --kingdom Ur --cr 1 --soldiers 100
            army add Giants{number} --cr 30 --soldiers 100
            battle start Levy{number} vs Giants{number}
            battle round Levy{number}: 2  Giants{number}: 20
        """)
    assert "-26 army lost ×13" in game.say("kingdom show Ur")
    assert "Levy12" in game.say("why kingdom Ur loyalty")
