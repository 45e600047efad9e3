"""Special edicts: ties, trade routes and paid exploration."""

import pytest

from kronika.commands import EndTurn
from kronika.rulesets.realm.edicts import events
from kronika.rulesets.realm.kingdoms.events import CheckMade, TreasuryChanged, UnrestChanged
from kronika.rulesets.realm.kingdoms.military import fortification_at
from kronika.rulesets.realm.kingdoms.queries import ShowKingdom
from tests.realm.fixed_dice import events_of, played
from tests.twins import assert_same_to, order

SETUP = """
rules preset ultimate-campaign
rules set realm.event-chance 0
rules set realm.event-chance-after-quiet 0
map set 0101..0309 --terrain plains
kingdom add Aldor --treasury 200 --economy 40 --loyalty 40 --stability 60
kingdom add Brevia --treasury 200 --economy 60 --loyalty 40 --stability 40
kingdom add Corin --treasury 200 --economy 30 --loyalty 40 --stability 40
kingdom claim Aldor 0101 --free
kingdom claim Brevia 0104 --free
kingdom claim Corin 0309 --free
kingdom settle Aldor Keep 0101 --free
kingdom settle Brevia Gate 0104 --free
fog reveal 0101..0105 --to Aldor
"""
PASS, FAIL = 20, 1


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game


def figures(game, id, *kingdoms):
    return [game.run(f"kingdom show {name}")[id] for name in kingdoms or ("Aldor", "Brevia")]


def turn(game, aldor="", brevia=""):
    for name, line in (("Aldor", aldor), ("Brevia", brevia)):
        assert not line or order(game, name, line) == []
    game.run("turn end")


def ties(game, name="Aldor"):
    return {tie["kingdom"]: tie["level"] for tie in game.run(f"kingdom ties {name}")["ties"]}


def unrest(world, cause="diplomacy"):
    changes = (one for one in events_of(world, UnrestChanged) if one.cause == cause)
    return sum(one.unrest - one.before for one in changes)


def test_ties_are_made_step_by_step_by_both(realm):
    assert "embassy" in order(realm, "Aldor", "alliance with Brevia", "treaty with Brevia")[1]
    turn(realm, "embassy with Brevia")
    (fee,) = (one for one in realm.events(TreasuryChanged) if one.cause == "diplomacy")
    assert (-4 <= fee.amount <= -1, ties(realm)) == (True, {})
    assert "“embassy with Aldor”" in realm.say("report --as Brevia")
    turn(realm, brevia="ambasada z Aldorem")
    assert (ties(realm), ties(realm, "Brevia")) == ({"Brevia": "embassy"}, {"Aldor": "embassy"})
    (economy, _), (stability, theirs) = figures(realm, "economy"), figures(realm, "stability")
    turn(realm, "treaty with Brevia", "traktat z Aldorem")
    assert figures(realm, "economy") == [economy + 6, 60 + 4]
    turn(realm, "alliance with Brevia", "sojusz z Aldorem")
    assert figures(realm, "stability") == [stability + theirs // 10, theirs + stability // 10]
    assert figures(realm, "allies") == [["Brevia"], ["Aldor"]]
    assert realm.say("report 2 --as Aldor").count("agreed: embassy") == 1
    assert "agreed: embassy" in realm.say("chronicle --format text --as Aldor")
    query = """sql "SELECT tie FROM ties WHERE kingdom = 'Brevia' ORDER BY seq" --as Brevia"""
    assert realm.run(query)["rows"] == [["embassy"], ["treaty"], ["alliance"]]


@pytest.mark.parametrize(
    ("answer", "economies", "infamy"),
    [("traktat z Aldorem, na ich korzyść", [49, 62], 1), ("treaty with Aldor", [46, 64], 0)],
)
def test_terms_are_unbalanced_only_if_both_say_so(realm, answer, economies, infamy):
    realm.run("kingdom tie Aldor Brevia embassy")
    turn(realm, "treaty with Brevia, in our favour", answer)
    assert (figures(realm, "economy"), figures(realm, "infamy")) == (economies, [infamy, 0])


def test_a_share_follows_the_partner_and_a_second_gives_less(realm):
    realm.play("kingdom tie Aldor Brevia treaty\nkingdom tie Aldor Corin treaty")
    assert figures(realm, "economy", "Aldor") == [40 + 6 + 2]
    realm.play("kingdom set Brevia --economy 90\nkingdom rename Brevia Brevland\nturn end")
    assert figures(realm, "economy", "Aldor") == [40 + 9 + 2]
    assert "treaty: Brevland" in realm.say("why kingdom Aldor economy --as Aldor")
    realm.run("kingdom tie Aldor Brevland none")
    assert figures(realm, "economy", "Aldor", "Brevland") == [43, 90]


def test_the_envoys_costs_are_no_payment_to_the_other_kingdom(realm):
    turn(realm, "embassy with Brevia", "send 3 BP to Aldor")
    [paid] = realm.run("kingdom payments")["payments"]
    assert (paid["payer"], paid["amount"]) == ("Brevia", 3)


def test_an_embassy_has_a_residence(realm):
    assert "no embassy" in order(realm, "Aldor", "build embassy in Brevia")[0]
    before = realm.run("kingdom show Aldor")
    realm.play("kingdom tie Aldor Brevia embassy\nkingdom embassy Aldor Brevia")
    after = realm.run("kingdom show Aldor")
    changes = [after[id] - before[id] for id in ("treasury", "economy", "stability", "upkeep")]
    assert changes == [-10, 2, 1, 1]


@pytest.mark.parametrize(
    ("tie", "line", "face", "stirred", "infamy", "left"),
    [
        ("embassy", "close embassy in Brevia", PASS, 0, 0, None),
        ("embassy", "close embassy in Brevia", FAIL, 0, 0, "embassy"),
        ("treaty", "leave treaty with Brevia", PASS, 1, 0, "embassy"),
        ("alliance", "peace with Brevia", FAIL, 2, 0, "treaty"),
        ("embassy", "war with Brevia", FAIL, 1, 1, None),
        ("treaty", "war with Brevia", PASS, 2, 2, None),
        ("alliance", "war with Brevia", FAIL, 6, 6, None),
    ],
)
def test_breaking_a_tie_has_its_price(realm, tie, line, face, stirred, infamy, left):
    realm.run(f"kingdom tie Aldor Brevia {tie}")
    assert order(realm, "Aldor", line) == []
    world = played(realm, EndTurn(), d20=[face, PASS], d4=[3])
    assert (unrest(world), ShowKingdom("Aldor").answer(world).infamy) == (stirred, infamy)
    changes = [one.tie and one.tie.level for one in events_of(world, events.TieChanged)]
    assert changes == [left] * 2 * (left != tie)


def test_two_who_attack_each_other_both_pay(realm):
    realm.run("kingdom tie Aldor Brevia embassy")
    turn(realm, "war with Brevia", "war with Aldor")
    assert figures(realm, "infamy") == [1, 1]


def test_an_ally_stays_outside_the_walls_and_wears_out_his_welcome(realm):
    realm.play("""
        kingdom build Aldor city-wall --free
        kingdom ally Aldor Brevia
        army add Guests --kingdom Brevia --cr 1 --soldiers 100 --hex 0101
    """)
    walls = [bool(fortification_at(realm.campaign.world(), "0101", k)) for k in ("Aldor", "Brevia")]
    assert walls == [True, False]
    assert unrest(played(realm, EndTurn(), d20=[FAIL])) == 2
    realm.run("kingdom war Corin Aldor")
    assert unrest(played(realm, EndTurn(), d20=[FAIL])) == 0


def test_without_the_preset_an_alliance_is_only_a_stance(game):
    game.play("kingdom add Aldor --economy 30\nkingdom add Brevia --economy 30")
    turn(game, "alliance with Brevia", "alliance with Aldor")
    assert (game.events(events.EdictEvent), figures(game, "allies")[0]) == ([], ["Brevia"])


@pytest.mark.parametrize(
    ("passes", "profit", "economy", "fame"),
    [(0, 0, 0, -1), (1, 6, 0, 0), (2, 12, 1, 0), (3, 12, 2, 1)],
)
def test_a_trade_route_pays_by_its_checks(realm, passes, profit, economy, fame):
    before = realm.run("kingdom show Aldor")
    assert order(realm, "Aldor", "szlak handlowy: surowce do Gate z Keep za 14 BP") == []
    world = played(realm, EndTurn(), d20=[*[PASS] * passes, FAIL], d4=[3])
    paid = [one.amount for one in events_of(world, TreasuryChanged) if one.cause == "trade-route"]
    assert paid == [-14, *[profit] * bool(profit)]
    after = ShowKingdom("Aldor").answer(world)
    assert (after.economy - before["economy"], after.fame - before["fame"]) == (economy, fame)
    assert unrest(world, "trade-route") == (passes == 0)
    # Three hexes of bare plains are a length of 6, which is 5 more than the kingdom's size.
    assert ("realm.route-length", -5) in [
        (t.rule, t.value) for t in events_of(world, CheckMade)[0].trace
    ]


def test_a_route_needs_a_way_and_lasts_a_year(realm):
    assert "guildhall" in realm.refused("kingdom trade Aldor goods Gate")
    assert "no foreign settlement" in realm.refused("kingdom trade Brevia goods Keep")
    realm.play("map set 0102..0103 --terrain water\nfog reveal 0102 0103 --to Aldor")
    assert "waterfront" in realm.refused("kingdom trade Aldor raw-materials Gate")
    realm.play("""
        kingdom build Aldor waterfront --free
        kingdom build Aldor guildhall --free
        kingdom build Aldor smithy --count 9 --free
    """)
    (economy,) = figures(realm, "economy", "Aldor")
    realm.run("kingdom trade Aldor goods Gate")
    assert realm.events(events.CaravanSent)[0].route.half_hexes == 1 + 1 + 2
    world = played(realm, EndTurn(), d20=[PASS])
    economies = []
    for _turn in range(12):
        economies.append(ShowKingdom("Aldor").answer(world).economy - economy)
        world = played(world, EndTurn(), d20=[PASS])
    assert economies == [2 + 1] * 11 + [0]
    assert [one.cause for one in events_of(world, events.RouteEnded)] == ["expired"]
    realm.run("kingdom war Brevia Aldor")
    rows = realm.run('sql "SELECT what, bp, partner FROM trade_routes ORDER BY seq"')["rows"]
    assert rows == [["sent", -5, "Brevia"], ["war", 0, "Brevia"]]


def test_exploration_is_paid_by_the_month(realm):
    hexes = "explore 0102 0103 0104 0105 0106 0107 0108"
    realm.play("rules set realm.explorers-budget 2\nrules set realm.exploring-days.plains 3")
    assert "BP" in order(realm, "Aldor", hexes)[0]
    realm.run("rules reset realm.explorers-budget")
    turn(realm, hexes)
    days = realm.events(events.ExplorersSent)[-1].days
    paid = sum(one.amount for one in realm.events(TreasuryChanged) if one.cause == "exploration")
    assert (days, paid) == (7 + 7 * 3 + 7, -4)


def test_edicts_share_one_limit_and_a_palace_doubles_it(realm):
    lines = "explore 0102", "embassy with Brevia", "explore 0201", "embassy with Corin"
    assert ["at most 1" in mistake for mistake in order(realm, "Aldor", *lines)] == [True] * 2
    realm.run("kingdom build Aldor palace --free")
    assert ["at most 2" in mistake for mistake in order(realm, "Aldor", *lines)] == [True]


@pytest.mark.parametrize(("quarters", "profit"), [(1, 63), (4, 72), (25, 120)])
def test_foreign_quarters_add_to_a_routes_profit_up_to_its_double(realm, quarters, profit):
    realm.run(f"kingdom build Aldor foreign-quarter --count {quarters} --free")
    realm.run("kingdom trade Aldor raw-materials Gate --bp 50")
    world = played(realm, EndTurn(), d20=[PASS], d4=[3])
    paid = [one.amount for one in events_of(world, TreasuryChanged) if one.cause == "trade-route"]
    assert paid == [profit]


def test_a_pier_opens_a_river_to_trade(realm):
    realm.play("map set 0102..0303 --terrain forest\nmap feature river 0102 0103")
    realm.run("fog reveal 0101..0305 --to Aldor")
    assert "pier" in realm.refused("kingdom trade Aldor raw-materials Gate")
    realm.play("kingdom build Aldor pier --free\nkingdom trade Aldor raw-materials Gate")
    assert realm.events(events.CaravanSent)[0].path == ("0101", "0102", "0103", "0104")


@pytest.mark.parametrize("hasty_turn", [1, 2])
def test_two_edicts_hinder_the_route_that_set_out_with_them(realm, hasty_turn):
    realm.play("""
        map set 0110..0135 --terrain plains
        kingdom claim Corin 0135 --free
        kingdom settle Corin Far 0135 --free
        fog reveal 0101..0135 --to Aldor
        kingdom build Aldor palace --free
        kingdom trade Aldor raw-materials Far
    """)
    turn(realm, "embassy with Brevia" * (hasty_turn == 1))
    if hasty_turn == 2:
        assert order(realm, "Aldor", "embassy with Brevia", "explore 0201") == []
    realm.run("turn end")
    checks = [one for one in realm.events(CheckMade) if one.purpose == "trade-route"]
    haste = [sum(t.value for t in one.trace if t.rule == "realm.two-edicts") for one in checks]
    assert haste == [-2 * (hasty_turn == 1)] * 3


def test_others_ties_are_secret(twins):
    for game, tie in zip(twins, ("embassy", "treaty"), strict=True):
        game.play(f"{SETUP}\nkingdom tie Brevia Corin {tie}")
        turn(game, "embassy with Brevia", "treaty with Corin, in our favour")
    assert_same_to("Aldor", *twins, "kingdom ties Aldor", "kingdom ties Brevia")


def test_the_digest_lists_an_offer_to_the_game_masters_realm(realm):
    realm.run("kingdom mode Brevia game-master")
    turn(realm, "embassy with Brevia")
    assert "Aldor → Brevia: an offer: embassy" in realm.say("digest")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("trade route: raw materials to Gatte from Keep for 10 BP", "Gate"),
        ("szlak handlowy: surowce do Gate z Kepp za 10 BP", "Keep"),
    ],
)
def test_a_route_with_a_mistyped_end_is_a_mistake_and_no_sum_of_costs(realm, line, meant):
    [mistake] = order(realm, "Aldor", line, "taxes 2")
    assert f"Did you mean {meant}?" in mistake
