"""`amend --keep` and `--keep-from`: later play stands, and the difference is booked today."""

import re
import shutil
from pathlib import Path

import pytest

from kronika import BadInput, Campaign, Refusal
from kronika.commands import EnterBP
from kronika.history.audit import audit
from kronika.history.corrections import kept_corrections
from kronika.history.receipts import check_receipt, issue_receipt
from kronika.journal.liveness import number_of
from kronika.rulesets.characters.state import Character
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.rules import CALM_BONUS, TAX_DIVISOR
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import Hex
from tests.soundness import check_ledgers, check_sql_agrees, check_things_agree, played_after

REALM = """
    map set 0101..0505 --terrain plains
    map set 0103 --terrain hills --label hills
    kingdom add Aldor --treasury 200 --population 40000 --economy 60 --loyalty 90 --stability 90
    kingdom add Brevia --treasury 200 --population 40000 --income 10 --supply armour
    kingdom claim Aldor 0101..0103 --free
    kingdom claim Brevia 0501 --free
    kingdom settle Aldor Highkeep 0101 --free
    unit add Pikemen --cr 2 --label pikemen
"""
TURNS = "turn end\n" * 3
PACT = "pact add Aldor Brevia --name Truce --tribute Brevia=5 --until {}"
SECOND_TURN = "turn end\nturn end --label x"
FENCERS = "".join(
    f"character add {name} --fencing 13 --skill 3 --endurance 12 --label {name}\n"
    for name in ("Ann", "Bob", "Cy")
)


@pytest.fixture
def realm(game):
    game.play(REALM)
    return game


def orders(kingdom, *lines):
    return f"orders submit --kingdom {kingdom} " + " ".join(f'--text "{line}"' for line in lines)


def keep(game, target, words, how="--keep"):
    """Applies it, checks all that holds of any kept correction, and returns what was kept."""
    before, facts = game.digest(), played_after(game.campaign)
    preview = game.run(f"amend {target} {how} {words}")
    done = game.run(f"amend {target} {how} --apply {words}")
    assert preview["needs_dice"] or preview["kept"] == done["kept"]
    assert done["kept"]["replayed"] or played_after(game.campaign) == facts
    check_things_agree(game.campaign)
    check_ledgers(game.campaign)
    after = game.digest()
    game.run("undo")
    assert game.digest() == before
    game.run("redo")
    assert game.digest() == after
    assert [one for one in audit(game.campaign.timeline()) if one.kind == "newer-code"] == []
    return done["kept"]


def booked(kept):
    return {(one["name"], one["cause"], one["about"]): one["amount"] for one in kept["adjustments"]}


def conflicts(kept):
    return [(one["what"], one["name"] or one["line"], one["worth"]) for one in kept["conflicts"]]


def thing(game, kind, name):
    return game.campaign.world().find(kind, name)


# Play, with `x` on what is amended, and an amendment that would change no later fact.
HARMLESS = {
    "an entry": ("kingdom bp Aldor 40 wreck --label x", "-- kingdom bp Aldor 14 wreck"),
    "an entry of another kingdom": ("kingdom bp Aldor 9 a --label x", "-- kingdom bp Brevia 9 a"),
    "a kingdom's event": (
        "kingdom event Aldor good-weather --label x",
        "-- kingdom event Aldor food-surplus",
    ),
    "a gift": ("kingdom send Aldor Brevia 30 --label x", "--remove"),
    "a fixed income": (
        "kingdom set Brevia --income 0 --label x",
        "-- kingdom set Brevia --income 7",
    ),
    "Economy, and so taxes": (
        "kingdom set Aldor --economy 70 --label x",
        "-- kingdom set Aldor --economy 81",
    ),
    "a building": ("kingdom build Aldor smithy --label x", "-- kingdom build Aldor library"),
    "the soldiers of an army that was split, and quartered": (
        "army add Host --kingdom Aldor --cr 2 --soldiers 200 --hex 0101 --label x\n"
        "army split Host Wing\nkingdom build Aldor barracks\narmy reserve Wing",
        "-- army add Host --kingdom Aldor --cr 3 --soldiers 200 --hex 0101",
    ),
    "a forgotten reserve": (
        "army add Host --kingdom Aldor --cr 6 --soldiers 100 --hex 0101\n"
        f"kingdom build Aldor barracks\n{SECOND_TURN}",
        "--before -- army reserve Host",
    ),
    "a commander's sheet, under a later change of it": (
        "army add Host --kingdom Aldor --cr 2 --soldiers 100\n"
        "army commander Host Orla --charisma 1 --label x\narmy commander Host --ranks 5",
        "-- army commander Host Orla --charisma 3",
    ),
    "a forgotten farm": (SECOND_TURN, "--before -- kingdom build Aldor farm 0102"),
    "an edict": ("kingdom edict Aldor holidays 3 --label x", "-- kingdom edict Aldor holidays 1"),
    "forgotten Unrest": ("turn end --label x", "--before -- kingdom set Aldor --unrest 1"),
    "terrain, and so a price": (
        "map set 0102 --terrain forest --label x\nkingdom build Aldor road 0102",
        "-- map set 0102 --terrain hills",
    ),
    "a house rule, under a later change of its table": (
        "rules set realm.improvements.mine.income 2 --label x\n"
        "rules set realm.improvements.mine.cost 9\nkingdom build Aldor mine 0103",
        "-- rules set realm.improvements.mine.income 4",
    ),
    "a design, and the armies raised to it": (
        "unit add Guards --cr 2 --label x\n" + orders("Aldor", "recruit 100 Guards as Watch"),
        "-- unit add Guards --cr 3",
    ),
    "a forgotten recruitment": (
        "turn end --label x",
        "--before -- army recruit Watch --kingdom Aldor --cr 2 --soldiers 100",
    ),
    "an army that did nothing": (
        "army recruit Watch --kingdom Aldor --cr 2 --soldiers 100 --label x",
        "--remove",
    ),
    "an army of another kingdom": (
        "army add Watch --kingdom Aldor --cr 2 --soldiers 100 --label x",
        "-- army add Watch --kingdom Brevia --cr 2 --soldiers 100",
    ),
    "a size, and so the price of armour": (
        "army add Watch --kingdom Brevia --cr 4 --soldiers 100 --label x\narmy equip Watch armour",
        "-- army add Watch --kingdom Brevia --cr 4 --soldiers 500",
    ),
    "one line of orders": (
        orders("Aldor", "build smithy", "recruit 100 Pikemen as Watch") + " --label x",
        "-- " + orders("Aldor", "build a smithy", "recruit 200 Pikemen as Watch"),
    ),
    "orders taken out": (orders("Aldor", "build smithy", "taxes 2") + " --label x", "--remove"),
    "orders that were lost": (
        SECOND_TURN,
        "--before -- " + orders("Aldor", "build mine 0103", "send 5 BP to Brevia"),
    ),
    "an effect that has run out since": (
        "kingdom effect Aldor Harvest economy=6 --turns 2 --label x",
        "-- kingdom effect Aldor Harvest economy=12 --turns 2",
    ),
    "a pact that should have gone on": (PACT.format(1) + " --label x", "-- " + PACT.format(9)),
    "a pact that should have ended": (PACT.format(9) + " --label x", "-- " + PACT.format(1)),
    "a forgotten pact": ("turn end --label x", "--before -- " + PACT.format(2)),
    "a sheet, under later advancement": (
        "character add Ann --fencing 11 --skill 3 --endurance 12 --label x\n"
        "character set Ann --skill 4",
        "-- character add Ann --fencing 14 --skill 3 --endurance 12",
    ),
    "a wound that was healed since": (
        "character add Ann --combat 3 --stamina 4\ncharacter wound Ann --label x\n"
        "character heal Ann",
        "--after -- character wound Ann --stamina 2",
    ),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_where_no_fact_would_change_it_comes_to_the_same_as_playing_again(realm, case):
    script, words = HARMLESS[case]
    realm.play(f"{script}\n{TURNS}")
    published = realm.digest()
    with realm.campaign.rehearsal():
        realm.run(f"amend x --apply {words}")
        played_again = realm.digest()
    kept = keep(realm, "x", words)
    assert (realm.digest(), kept["conflicts"]) == (played_again, [])
    assert played_again != published or "healed" in case


def test_the_difference_is_itemised_by_cause_and_turns(realm):
    realm.play(f"army recruit Watch --kingdom Aldor --cr 5 --soldiers 100 --label x\n{TURNS}")
    report = realm.say("report 2 --as Aldor")
    kept = keep(realm, "x", "-- army recruit Watch --kingdom Aldor --cr 3 --soldiers 100")
    assert [
        (one["cause"], one["about"], one["amount"], one["first_turn"], one["last_turn"])
        for one in kept["adjustments"]
    ] == [("recruitment", "Watch", 2, 1, 1), ("upkeep", "Watch", 4, 2, 3)]
    assert realm.say("report 2 --as Aldor") == report
    query = 'sql "select turn, amount from ledger where correction is not null order by seq"'
    assert realm.run(query)["rows"] == [[4, 2], [4, 4]]
    assert realm.run(f"{query} --as Brevia")["rows"] == []
    assert realm.run('sql "select acr from armies" --as Aldor')["rows"] == [["3"]]
    check_sql_agrees(realm.campaign)


def test_debt_brings_no_penalty_for_the_turns_between(realm):
    realm.play(f"""
        kingdom bp Aldor -200 tribute
        kingdom bp Aldor 500 hoard --label x
        army recruit Host --kingdom Aldor --cr 9 --soldiers 100
        {TURNS}""")
    before = thing(realm, Kingdom, "Aldor")
    keep(realm, "x", "-- kingdom bp Aldor -500 hoard")
    after = thing(realm, Kingdom, "Aldor")
    assert (after.treasury, after.unrest) == (before.treasury - 1000, before.unrest)
    assert after.treasury < 0
    assert thing(realm, Army, "Host").arrears == 0


def test_upkeep_that_was_missed_is_not_charged_or_refunded(realm):
    realm.play("""
        kingdom add Cyr --income 0
        army add Host --kingdom Cyr --cr 7 --soldiers 100 --label x
        turn end""")
    assert booked(keep(realm, "x", "-- army add Host --kingdom Cyr --cr 5 --soldiers 100")) == {}
    assert thing(realm, Army, "Host").arrears == 7


def test_a_failed_check_stays_failed_and_its_taxes_follow_the_corrected_total(realm):
    realm.play("kingdom set Aldor --stability 0 --label x\nturn end")
    before = thing(realm, Kingdom, "Aldor").unrest
    assert before > 0
    kept = keep(realm, "x", "-- kingdom set Aldor --stability 90 --economy 66")
    assert (booked(kept), thing(realm, Kingdom, "Aldor").unrest) == (
        {("Aldor", "taxes", ""): 2},
        before,
    )


def test_an_army_that_later_play_used_stays_with_its_worth(realm):
    realm.play(f"""
        army recruit Watch --kingdom Aldor --cr 3 --soldiers 100 --hex 0101 --label x
        {TURNS}
        army march Watch 0303
        turn end""")
    before = realm.digest()
    told = realm.say("amend x --remove --keep")
    assert "Army Watch stays as it was played" in told
    assert "Aldor, +9 BP" in told
    assert conflicts(keep(realm, "x", "--remove")) == [("used", "Watch", 3 + 2 * 3)]
    assert realm.digest() == before


def test_a_hex_that_another_claimed_later_stays_his(realm):
    realm.play(f"turn end --label x\nkingdom claim Brevia 0201 --free\n{TURNS}")
    kept = keep(realm, "x", "--before -- kingdom claim Aldor 0201")
    assert conflicts(kept) == [("used", "0201", -1)]
    assert thing(realm, Hex, "0201").owner == "Brevia"
    assert booked(kept) == {("Aldor", "kingdom-upkeep", ""): -1}


def test_a_settlement_that_was_built_in_stays(realm):
    realm.play("kingdom settle Aldor Ford 0102 --label x\nturn end\nkingdom build Aldor house Ford")
    kept = keep(realm, "x", "--remove")
    assert ("used", "0102", 1) in conflicts(kept)
    assert thing(realm, Kingdom, "Aldor").settlement_at("0102").buildings == ("house",)


def test_a_forgotten_building_goes_with_the_conquered_town(realm):
    realm.play("""
        kingdom war Aldor Brevia --label x
        army add Riders --kingdom Brevia --cr 3 --soldiers 100 --hex 0101
        kingdom conquer Brevia 0101""")
    keep(realm, "x", "--before -- kingdom build Aldor smithy")
    assert thing(realm, Kingdom, "Brevia").buildings == ["smithy"]


def test_a_purchase_that_could_not_have_been_made_stands_with_its_worth(realm):
    realm.play("""
        kingdom build Aldor smithy --label x
        army recruit Watch --kingdom Aldor --cr 3 --soldiers 100 --with weapons""")
    price = realm.run("army quote --cr 3 --soldiers 100 --with weapons")["cost"]
    [conflict] = keep(realm, "x", "--remove")["conflicts"]
    assert (conflict["what"], conflict["payer"], conflict["worth"]) == (
        "impossible",
        "Aldor",
        price,
    )
    assert "weapons" in conflict["reason"]
    assert thing(realm, Army, "Watch").has("weapons")


def test_a_later_word_on_the_same_thing_wins(realm):
    realm.play("map set 0103 --terrain marsh")
    [conflict] = keep(realm, "hills", "-- map set 0103 --terrain forest")["conflicts"]
    assert (conflict["what"], conflict["name"], conflict["field"]) == (
        "overwritten",
        "0103",
        "terrain",
    )
    assert thing(realm, Hex, "0103").terrain == "marsh"


def test_lines_that_did_not_change_keep_their_fate(realm):
    lines = ["send 195 BP to Brevia", "build temple", "build cathedral", "claim 0201"]
    realm.play(f"kingdom bp Aldor -140 a\n{orders('Aldor', *lines)} --label x\n{TURNS}")
    assert thing(realm, Kingdom, "Aldor").buildings == ["temple"]
    kept = keep(realm, "x", "-- " + orders("Aldor", *lines[2:], "build mine 0505"))
    assert thing(realm, Kingdom, "Aldor").buildings == []
    assert conflicts(kept) == [("failed", "build mine 0505", None)]
    assert "0505" in kept["conflicts"][0]["reason"]


def test_a_line_that_stands_follows_the_changed_line_before_it(realm):
    recruit, equip = "recruit {} Pikemen as Watch in 0501", "Watch: equip with armour"
    realm.play(f"{orders('Brevia', recruit.format(100), equip)} --label x\n{TURNS}")
    kept = keep(realm, "x", "-- " + orders("Brevia", recruit.format(500), equip))
    army = thing(realm, Army, "Watch")
    assert (army.troops.soldiers, army.has("armour"), kept["conflicts"]) == (500, True, [])
    assert booked(kept)["Brevia", "equipment", "Watch"] < 0
    assert "500" in realm.say("orders show Brevia --turn 1")


def test_orders_that_were_put_in_can_be_shown(realm):
    realm.play(f"turn end --label x\n{TURNS}")
    keep(realm, "x", "--before -- " + orders("Aldor", "build smithy"))
    assert "build smithy" in realm.say("orders show Aldor --turn 1")


def test_a_second_correction_books_only_what_is_new(realm):
    realm.play(f"army add Watch --kingdom Aldor --cr 7 --soldiers 100 --label x\n{TURNS}")
    again = "-- army add Watch --kingdom Aldor --cr {} --soldiers 100"
    assert booked(keep(realm, "x", again.format(6))) == {("Aldor", "upkeep", "Watch"): 3}
    realm.play(TURNS)
    assert booked(keep(realm, "x", again.format(4))) == {("Aldor", "upkeep", "Watch"): 12}
    assert booked(keep(realm, "x", "")) == {}
    kept = keep(realm, "hills", "--after -- kingdom add Cyr --treasury 5 --income 1")
    assert booked(kept) == {("Cyr", "opening", ""): 5, ("Cyr", "income", ""): 6}
    assert len(kept_corrections(realm.campaign.timeline())) == 4
    check_sql_agrees(realm.campaign)


def test_a_correction_can_pay_for_the_next(realm):
    realm.play(f"kingdom bp Aldor -200 tribute --label x\nroll d6 --label y\n{TURNS}")
    assert "BP" in realm.refused("amend y --after --keep -- kingdom build Aldor temple")
    keep(realm, "x", "--remove")
    keep(realm, "y", "--after -- kingdom build Aldor temple")
    assert thing(realm, Kingdom, "Aldor").buildings == ["temple"]


def test_an_inserted_command_answers_to_its_amendment(realm):
    realm.play(f"turn end --label x\n{TURNS}")
    before = realm.digest()
    realm.run("amend x --before --keep --apply --label mine -- kingdom build Aldor mine 0103")
    assert "--keep" in realm.refused("amend mine -- kingdom build Aldor farm 0103")
    keep(realm, "mine", "--remove")
    assert realm.digest() == before


def test_a_plain_amendment_of_earlier_play_reckons_a_correction_again(realm, new_game):
    script = "army add Watch --kingdom Aldor --cr {} --soldiers 100 --label x\nturn end --label y\n"
    realm.play(script.format(7) + TURNS)
    keep(realm, "x", "-- army add Watch --kingdom Aldor --cr 5 --soldiers 100")
    realm.play("turn end\namend y --after --apply -- army disband Watch")
    right = new_game()
    right.play(f"{REALM}{script.format(5)}army disband Watch\n{TURNS}turn end")
    assert realm.digest() == right.digest()
    check_ledgers(realm.campaign)


def test_a_plain_amendment_of_the_same_command_takes_the_corrections_place(realm):
    realm.play(f"kingdom bp Aldor 40 wreck --label x\n{TURNS}")
    before = thing(realm, Kingdom, "Aldor").treasury
    keep(realm, "x", "-- kingdom bp Aldor 14 wreck")
    realm.play("turn end\nundo\namend x --apply")
    assert thing(realm, Kingdom, "Aldor").treasury == before - 26
    assert kept_corrections(realm.campaign.timeline()) == []
    assert realm.run("sql \"select amount from ledger where reason = 'wreck'\"")["rows"] == [[14]]


def test_what_was_corrected_cannot_be_undone_from_under_its_correction(realm):
    realm.play("kingdom bp Aldor 40 wreck --label x")
    keep(realm, "x", "-- kingdom bp Aldor 14 wreck")
    assert "amended by" in realm.say("log x")
    assert "--cascade" in realm.refused("undo x")
    realm.run("undo x --cascade")
    assert thing(realm, Kingdom, "Aldor").treasury == 200


def test_a_note_is_right_today(realm):
    realm.play(f"kingdom note --public Famine --label x\nkingdom note --public Comet\n{TURNS}")
    keep(realm, "x", "-- kingdom note --public Feast")
    report = realm.say("report 1 --as Aldor")
    assert ("Feast" in report, "Comet" in report, "Famine" in report) == (True, True, False)


@pytest.fixture
def ford(realm):
    """In turn 1 Spears destroy Riders, and go on marching."""
    realm.play("""
        kingdom war Aldor Brevia
        army add Spears --kingdom Aldor --cr 7 --soldiers 100 --hex 0101
        army add Riders --kingdom Brevia --cr 2 --soldiers 100 --hex 0301
        army add Levy --kingdom Brevia --cr 1 --soldiers 100 --hex 0505
        army march Spears 0301
        turn end --label ford
        army march Levy 0503
        turn end
        turn end""")
    assert thing(realm, Army, "Riders").status == "destroyed"
    return realm


def test_an_army_that_now_survives_is_back_and_owes_its_upkeep(ford):
    kept = keep(ford, "ford", "--before -- army march Riders 0401", "--keep-from turn:1")
    assert booked(kept)["Brevia", "upkeep", "Riders"] == -6
    assert (thing(ford, Army, "Riders").hex, thing(ford, Kingdom, "Brevia").losses) == ("0401", ())
    assert ford.run('sql "select count(*) from battles"')["rows"] == [[0]]
    assert ford.run("army show Riders --at turn:2")["status"] == "destroyed"
    check_sql_agrees(ford.campaign)


def test_an_army_that_now_falls_but_marched_on_stays(ford):
    ogres = "--before -- army add Ogres --cr 15 --soldiers 100 --hex 0505"
    kept = keep(ford, "ford", ogres, "--keep-from turn:1")
    assert conflicts(kept) == [("used", "Levy", 1)]
    levy = thing(ford, Army, "Levy")
    assert (levy.status, levy.hex, thing(ford, Army, "Ogres").status) == ("ready", "0503", "ready")
    assert ford.run('sql "select count(*) from battles"')["rows"] == [[2]]
    check_sql_agrees(ford.campaign)


def test_a_die_is_corrected_on_record(ford):
    kept = keep(ford, "ford", "--die 1=1")
    assert kept["replayed"]
    assert ford.run("sql \"select face from rolls where source = 'corrected'\"")["rows"] == [[1]]
    keep(ford, "ford", "--die 1=20")
    assert ford.run("sql \"select face from rolls where source = 'corrected'\"")["rows"] == [[20]]


def test_a_plain_amendment_says_when_kept_play_can_no_longer_stand(ford):
    keep(ford, "ford", "--before -- army march Riders 0401", "--keep-from turn:1")
    ford.run("amend pikemen --after --apply -- kingdom bp Brevia 1 a")
    assert len(ford.run('sql "select * from battles"')["rows"]) == 0
    assert "Riders" in ford.refused("amend ford --before --apply -- army march Riders 0402")


def test_moments_that_make_no_sense_are_refused(ford):
    assert "before" in ford.refused("amend turn:2 --keep-from turn:1", BadInput)
    assert "one of them" in ford.refused("amend ford --keep --keep-from turn:2", BadInput)
    assert "turn 9" in ford.refused("amend ford --keep-from turn:9").lower()
    assert ford.run("amend ford --keep-from turn:3")["kept"] is None


def test_wounds_of_a_later_fight_stand_on_a_corrected_sheet(game):
    game.play(f"{FENCERS}fence start Ann vs Bob\nfence run")
    wounds = [thing(game, Character, name).wounds for name in ("Ann", "Bob")]
    keep(game, "Ann", "-- character add Ann --fencing 19 --skill 9 --endurance 12")
    assert [thing(game, Character, name).wounds for name in ("Ann", "Bob")] == wounds
    assert thing(game, Character, "Ann").monastyr.fencing == 19


def test_a_fight_that_went_on_stays_and_can_be_finished(game):
    game.play(f"{FENCERS}fence start Ann vs Bob --label x\nfence round Ann: ks=1 Bob: ks=1")
    kept = keep(game, "x", "-- fence start Ann vs Cy")
    assert conflicts(kept) == [("used", "Ann-1", None)]
    assert [thing(game, Character, name).fight for name in ("Bob", "Cy")] == ["Ann-1", ""]
    game.run("fence run")


def test_a_fight_under_way_gets_its_true_ground(game):
    game.play(f"{FENCERS}fence start Ann vs Bob --label x\nfence round Ann: ks=1 Bob: ks=1")
    assert keep(game, "x", "-- fence start Ann vs Bob --ground 2")["conflicts"] == []
    assert game.campaign.replay().load("fight/ann-1").conditions.ground == 2


def test_a_fight_that_is_taken_out_does_not_lend_its_dice_to_the_next(game):
    game.play(f"{FENCERS}fence start Ann vs Bob --label x")
    keep(game, "x", "--remove")
    ann = thing(game, Character, "Ann")
    assert (ann.fight, ann.bouts) == ("", 1)


def test_a_wound_that_never_was_is_gone_and_later_ones_stay(game):
    game.play("""
        character add Ann --combat 3 --stamina 5
        character wound Ann --stamina 2 --label x
        character wound Ann""")
    keep(game, "x", "--remove")
    assert thing(game, Character, "Ann").wstega.stamina == 4


def test_the_library_gives_typed_values(realm):
    done = realm.campaign.do(EnterBP("Aldor", 40, "a wreck"))
    realm.play(TURNS)
    amendment = realm.campaign.amend(
        done.operation, EnterBP("Aldor", 14, "a wreck"), keep=True, apply=True, why="a slip"
    )
    [item], [standing] = amendment.kept.adjustments, kept_corrections(realm.campaign.timeline())
    assert (item.name, item.reason, item.amount) == ("Aldor", "a wreck", -26)
    assert (standing.operation, standing.turn, standing.why) == (amendment.operation, 4, "a slip")
    assert (standing.correction.turn, standing.adjustments) == (1, (item,))


def test_one_who_was_renamed_in_play_that_is_dropped_stays_for_later_play(game):
    game.play(f"""{FENCERS}character rename Ann Anna --label x
        fence start Anna vs Bob""")
    kept = keep(game, "Ann", "--remove --drop", "--keep-from x")
    assert conflicts(kept) == [("used", "Anna", None)]
    assert thing(game, Character, "Anna").fight


def test_a_rule_that_a_later_release_changed_is_no_part_of_the_difference(realm, monkeypatch):
    realm.play(f"army add Watch --kingdom Aldor --cr 7 --soldiers 100 --label x\n{TURNS}")
    monkeypatch.setattr(CALM_BONUS, "default", 0)  # each turn would now have one event fewer
    monkeypatch.setattr(TAX_DIVISOR, "default", 5)
    words = "army add Watch --kingdom Aldor --cr 6 --soldiers 100"
    before = thing(realm, Kingdom, "Aldor")
    realm.run("amend x --keep --apply --after -- kingdom set Aldor --population 41000")
    kept = realm.run(f"amend x --keep --apply -- {words}")["kept"]
    assert (booked(kept), kept["conflicts"]) == ({("Aldor", "upkeep", "Watch"): 3}, [])
    assert thing(realm, Kingdom, "Aldor").treasury == before.treasury + 3


def test_a_campaign_of_the_first_release_can_be_corrected(tmp_path):
    frozen = Path(__file__).parents[1] / "release" / "format-1" / "campaign.kronika"
    with Campaign.open(shutil.copy(frozen, tmp_path)) as campaign:
        before, facts = campaign.digest(), played_after(campaign)
        moves = campaign.timeline().moves()
        sent = [move for move in moves if move.topic == "orders.submit.1"]
        assert sent
        for move in sent:
            campaign.amend(number_of(move.position), remove=True, keep=True, apply=True)
            check_things_agree(campaign)
        assert campaign.digest() != before
        assert played_after(campaign) == facts
        check_ledgers(campaign)
        for _move in sent:
            campaign.undo()
        assert campaign.digest() == before


def test_a_turn_that_was_ended_twice_is_refunded_and_keeps_its_number(realm):
    realm.play("turn end\nturn end --label x\nturn end")
    kept = keep(realm, "x", "--remove")
    assert booked(kept)["Brevia", "income", ""] == -10
    assert realm.campaign.world().turn == 4
    check_sql_agrees(realm.campaign)


@pytest.mark.parametrize(
    "edit",
    [
        "--keep -- turn end",
        "--keep-from y -- turn end",
        "--keep-from y --after -- turn end",
        "--keep-from y --before -- turn set 7",
    ],
)
def test_kept_play_never_takes_the_turns_number_back(realm, edit):
    realm.play("roll d6 --label x\nkingdom bp Aldor 5 gift --label y\nkingdom bp Aldor 7 wreck")
    before = realm.digest()
    with pytest.raises(Refusal) as refused:
        realm.run(f"amend x --apply --drop {edit}")
    assert refused.value.code == "kept-turn-back"
    assert realm.digest() == before
    realm.run("amend x --apply -- turn end")
    assert realm.campaign.world().turn == 2
    check_sql_agrees(realm.campaign)


def test_the_preview_names_the_building_that_changes(realm):
    realm.play(f"kingdom build Aldor smithy --label x\n{TURNS}")
    told = realm.say("amend x --keep -- kingdom build Aldor library")
    assert re.search(r"Highkeep, smithy +1 +-\s+Highkeep, library +- +1", told)


def test_a_corrected_name_leaves_no_items_for_the_next_correction(realm):
    recruit = "army recruit {} --kingdom Aldor --cr {} --soldiers 100"
    realm.play(f"{recruit.format('Wach', 5)} --label x\nkingdom bp Aldor 9 a --label y\n{TURNS}")
    keep(realm, "x", "-- " + recruit.format("Watch", 3))
    assert list(booked(keep(realm, "y", "--remove")).values()) == [-9]


def test_a_repetition_that_the_correction_ends_stands_with_its_worth(realm):
    realm.play(f"{orders('Aldor', 'send 3 BP to Brevia every turn')} --label x\n{TURNS}")
    kept = keep(realm, "x", "--remove")
    assert booked(kept) == {("Aldor", "trade", "Brevia"): 3, ("Brevia", "trade", "Aldor"): -3}
    assert conflicts(kept) == [("impossible", "send 3 BP to Brevia, every turn", 6)]


def test_inserted_dice_are_rolls_that_a_receipt_vouches_for(realm):
    realm.play(f"kingdom check Aldor loyalty --label x\n{TURNS}")
    listed = {who: issue_receipt(realm.campaign, 1, (who,)).throws for who in ("Aldor", "Brevia")}
    keep(realm, "x", "--before --label check -- kingdom check Aldor economy")
    receipt = issue_receipt(realm.campaign, 1, ("Aldor",))
    [new] = [one.throw for one in receipt.throws if one not in listed["Aldor"]]
    assert new.reroll, "the published check has filled its slot"
    assert (check_receipt(receipt).problems, check_receipt(receipt).unchecked) == ((), 0)
    assert issue_receipt(realm.campaign, 1, ("Brevia",)).throws == listed["Brevia"]
    query = "sql \"select face from rolls where event = 'correction.thrown'\""
    assert realm.run(query)["rows"] == [list(new.faces)]
    keep(realm, "check", "-- kingdom check Aldor stability")
    keep(realm, "pikemen", "--after -- kingdom bp Aldor 1 a")
    assert realm.run(query)["rows"] == [list(new.faces)]


def test_a_check_that_only_the_correction_brings_is_on_record(realm):
    realm.play(f"kingdom mode Aldor dormant --label x\n{TURNS}")
    assert issue_receipt(realm.campaign, 2, ("Aldor",)).throws == ()
    assert booked(keep(realm, "x", "--remove"))["Aldor", "taxes", ""] > 0
    check = check_receipt(issue_receipt(realm.campaign, 2, ("Aldor",)))
    assert (check.problems, check.unchecked, check.checked > 1) == ((), 0, True)


@pytest.mark.parametrize("how", ["--keep", "--keep-from turn:1"])
@pytest.mark.parametrize("back", ["undo", "undo x --cascade"])
def test_a_kept_amendment_that_was_taken_back_is_audited_as_one(realm, how, back):
    realm.play(f"kingdom bp Aldor 40 wreck --label x\n{TURNS}")
    number = realm.run(f"amend x {how} --apply -- kingdom bp Aldor 14 wreck")["operation"]
    assert [one["operation"] for one in realm.run(back)["voided"]].count(number) == 1
    found = [one for one in audit(realm.campaign.timeline()) if one.operation == number]
    assert [(one.kind, one.taken_back.operation) for one in found] == [
        ("amendment-undone", number + 1)
    ]


def test_the_preview_gives_the_bonus_that_a_leader_had_and_has(realm):
    appoint = "kingdom leader Aldor treasurer Bede --bonus {}"
    realm.play(f"{appoint.format(1)} --label x\nturn end")
    told = realm.say(f"amend x --keep -- {appoint.format(7)}")
    assert re.search(r"leaders +Bede \(treasurer \+1\) +Bede \(treasurer \+7\)", told)
