"""Demolishing, ceding, appointing and writing by orders, and the conditions on any order."""

import pytest
from msgspec.structs import replace

from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.battles.standing_orders import Order, StandingOrders, Trigger
from kronika.rulesets.realm.battles.state import ArmyOrders
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders import events
from kronika.rulesets.realm.orders.commands import SubmitOrders
from kronika.rulesets.realm.orders.readings import ALSO, EVERY_TURN, IF_AFFORDABLE
from tests.realm.posts import SETUP, gift, order, send, treasury


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game


def write(game, text, kingdom="Aldor"):
    return game.campaign.do(SubmitOrders(text, kingdom)).result


def got(game, kind, name):
    return game.campaign.world().get(kind, name)


@pytest.mark.parametrize(
    "text",
    ["demolish 2 houses in Lipnik\ndemolish farm 0102", "zburz 2 domy\nrozbierz farmę na 0102"],
)
def test_a_player_demolishes(realm, text):
    realm.play("kingdom build Aldor house --count 3 --free\nkingdom build Aldor farm 0102 --free")
    assert write(realm, text).ok
    realm.run("turn end")
    assert got(realm, Kingdom, "Aldor").settlements[0].buildings == ("house",)
    assert "farm" not in realm.say("map show 0102")


def test_nothing_is_demolished_if_less_stands_than_was_named(realm):
    realm.run("kingdom build Aldor house --free")
    assert len(write(realm, "demolish 2 houses\ndemolish farm 0401").mistakes) == 2
    realm.run("turn end")
    assert got(realm, Kingdom, "Aldor").settlements[0].buildings == ("house",)


@pytest.mark.parametrize(
    "text", ["cede Lipnik, 0202 to Brevia", "odstąp 0101 i 0202 na rzecz Brevii"]
)
def test_a_ceded_hex_goes_with_its_town_after_all_other_orders(realm, text):
    assert write(realm, f"{text}\nbuild house in Lipnik").ok
    write(realm, "build farm 0202", "Brevia")
    told = realm.say("turn end")
    assert "Aldor cedes hex 0202 to Brevia" in told
    assert [event.kingdom for event in realm.events(events.OrderFailed)] == ["Brevia"]
    assert got(realm, Kingdom, "Aldor").hexes == ("0102", "0201")
    assert got(realm, Kingdom, "Brevia").settlements[0].buildings == ("house",)


def test_only_ones_own_hex_is_ceded_and_only_once(realm):
    text = 'cede 0401 to Brevia\ncede 0202 to Brevia\ncede 0202 to "Ziemia i Morze"'
    assert [mistake.line for mistake in write(realm, text).mistakes] == [1, 3]


def test_a_hex_cannot_be_ceded_away_from_its_conqueror(realm):
    realm.play(
        "kingdom war Aldor Brevia\narmy add Foe --kingdom Brevia --cr 3 --soldiers 100 --hex 0202"
    )
    write(realm, 'cede 0202 to "Ziemia i Morze"')
    write(realm, "conquer 0202", "Brevia")
    realm.run("turn end")
    assert "0202" in got(realm, Kingdom, "Brevia").hexes


def commanders(game):
    armies = (got(game, Army, name) for name in ("Spears", "Guard"))
    return [(army.commander_name, army.commander) for army in armies]


def test_a_new_commander_has_no_bonus_and_the_player_is_warned(realm):
    verdict = write(realm, "Spears: appoint Orla\nGuard: nowy dowódca: Jan z Lipnika")
    assert "bonus of 2" in verdict.warnings[0].problem
    realm.run("turn end")
    assert commanders(realm) == [("Orla", 0), ("Jan z Lipnika", 0)]


@pytest.mark.parametrize("name", ["Orla +5", "Orla (+5)", "Orla -1"])
def test_a_player_cannot_name_a_bonus(realm, name):
    assert "bonus" in send(realm, order("appoint", army="Guard", name=name)).mistakes[0].problem


def test_a_commander_moves_with_his_bonus_and_is_never_doubled(realm):
    realm.run("army appoint Spears 3 Orla")
    write(realm, "Guard: mianuj Orlę\nGuard: appoint Orla")
    realm.run("turn end")
    assert commanders(realm) == [("", 0), ("Orla", 3)]


@pytest.mark.parametrize("address", ["letter to Brevia", "list do Brevii"])
def test_a_letter_is_known_to_its_two_kingdoms_once_the_turn_has_ended(realm, address):
    words = "Beware: we may, in time, declare war on you."
    assert write(realm, f"{address}: {words}").accepted == 1
    assert words not in realm.say("log --as Brevia -v")
    realm.run("turn end")
    assert realm.events(events.LetterDelivered) == [
        events.LetterDelivered("Aldor", 1, "Brevia", words)
    ]
    assert words in realm.say("log --as Brevia -v")
    assert words not in realm.say('log --as "Ziemia i Morze" -v')
    assert words not in realm.say("report 1")


def test_each_addressee_gets_one_letter(realm):
    write(realm, 'letter to Brevia, "Ziemia i Morze" and Brevia: hello')
    realm.run("turn end")
    assert [e.to for e in realm.events(events.LetterDelivered)] == ["Brevia", "Ziemia i Morze"]
    assert "Ziemia" not in realm.say("log --as Brevia -v").partition("letter")[2]


def test_what_cannot_be_paid_is_skipped_whole_and_is_no_failure(realm):
    claims = order("claim", IF_AFFORDABLE, place="0301, 0302")
    verdict = send(realm, gift(29), claims, gift(1, IF_AFFORDABLE), strict=True)
    assert [line.status for line in verdict.lines] == ["order", "skipped", "order"]
    assert "skipped for want of BP" in realm.say("turn end")
    assert [event.line for event in realm.events(events.OrderSkipped)] == [2]
    assert not realm.events(events.OrderFailed)
    assert (treasury(realm), len(got(realm, Kingdom, "Aldor").hexes)) == (0, 4)


def test_the_condition_excuses_no_other_mistake(realm):
    assert send(realm, order("claim", IF_AFFORDABLE, place="0606")).mistakes


def turns(game, count):
    game.play("turn end\n" * count)
    return treasury(game, "Brevia") - 30


def test_an_order_repeats_without_a_post_until_it_is_stopped(realm):
    send(realm, gift(2, EVERY_TURN), gift(1, EVERY_TURN, to="Ziemia i Morze"))
    assert turns(realm, 3) == 6
    for line in ("orders", "digest", "orders template Aldor", "orders --as Aldor"):
        assert "send 2 BP to Brevia, every turn" in realm.say(line)
    assert "send 2" not in realm.say("orders --as Brevia")
    verdict = write(realm, "stop repeating send to Brevia")
    assert [one.outlook for one in verdict.repeating] == ["ends", "due"]
    assert (turns(realm, 2), treasury(realm, '"Ziemia i Morze"')) == (6, 35)
    write(realm, "przestań powtarzać")
    realm.run("turn end")
    assert realm.run("orders")["repeating"] == []
    assert write(realm, "stop repeating").mistakes


def test_the_same_order_is_never_carried_out_twice_in_a_turn(realm):
    verdict = send(realm, gift(2, EVERY_TURN), gift(2, EVERY_TURN, to="Brevii"))
    assert [mistake.line for mistake in verdict.mistakes] == [2]
    assert turns(realm, 1) == 2
    send(realm, gift(2, EVERY_TURN, to="brevii"))
    assert turns(realm, 1) == 4
    assert "only once" in send(realm, gift(2)).warnings[0].problem
    assert (turns(realm, 2), len(realm.run("orders")["repeating"])) == (8, 1)


def test_repeats_come_after_the_turns_own_orders(realm):
    send(realm, gift(10, EVERY_TURN), gift(4, EVERY_TURN, IF_AFFORDABLE))
    realm.run("turn end")
    verdict = send(realm, gift(15, to="Ziemia i Morze"), strict=True)
    assert [one.outlook for one in verdict.repeating] == ["fails", "skipped"]
    assert turns(realm, 1) == 14
    assert [e.refusal.code for e in realm.events(events.OrderRepeated)] == ["short-of-bp"]
    realm.run("kingdom bp Aldor 50 gift")
    assert turns(realm, 1) == 28


def test_a_mistake_does_not_begin_to_repeat_but_want_of_bp_does(realm):
    send(realm, gift(99, EVERY_TURN, IF_AFFORDABLE), order("claim", EVERY_TURN, place="0606"))
    realm.run("turn end")
    assert [e.order.kind for e in realm.events(events.RepeatBegun)] == ["send"]


def test_a_new_order_on_the_same_matter_ends_a_repeat(realm):
    march = order("march", EVERY_TURN, army="Guard", goal="0201")
    send(realm, order("taxes", EVERY_TURN, level="1"), march, replace(march, kind="halt"))
    realm.run("turn end")
    send(realm, order("taxes", level="3"))
    realm.play("turn end\nturn end")
    assert got(realm, Kingdom, "Aldor").taxes == 3
    assert [one["order"][:11] for one in realm.run("orders")["repeating"]] == ["Guard: halt"]


def test_a_repeat_lapses_with_its_army(realm):
    send(
        realm, order("halt", EVERY_TURN, heading="Guard"), order("halt", EVERY_TURN, army="Spears")
    )
    realm.play("turn end\narmy disband Guard")
    write(realm, "Spears: stop repeating")
    realm.run("turn end")
    assert [event.why for event in realm.events(events.RepeatEnded)] == ["stopped", "army-gone"]


def test_recruits_of_every_turn_are_numbered(realm):
    send(realm, order("hire", EVERY_TURN, unit=("Pikemen", 50), name="Levy"))
    realm.play("turn end\nturn end\nturn end")
    armies = [one.army for one in got(realm, Kingdom, "Aldor").armies]
    assert armies[2:] == ["Levy", "Levy 2", "Levy 3"]


def test_undo_and_amend_follow_a_repeat(realm):
    send(realm, gift(2, EVERY_TURN))
    posted = realm.campaign.log.head()
    assert turns(realm, 3) == 6
    assert "repeating orders of Aldor" in realm.say(f"diff {posted} {posted + 2}")
    realm.run("undo")
    assert treasury(realm, "Brevia") == 34
    realm.campaign.amend(posted, SubmitOrders("send 2 BP to Brevia", "Aldor"), apply=True)
    assert (treasury(realm, "Brevia"), realm.run("orders")["repeating"]) == (32, [])


def test_a_standing_order_may_be_added_to_those_in_force(realm):
    realm.run("army orders Guard cautious")
    flee = Order("tactic", "withdraw", (Trigger("facing", whom="Brevia"),))
    verdict = send(
        realm, replace(order("in-battle", ALSO, army="Guard"), standing=StandingOrders((flee,)))
    )
    assert verdict.lines[0].orders == ("Guard: in battle: cautious; withdraw when facing [Brevia]",)
    realm.run("turn end")
    assert got(realm, ArmyOrders, "Guard").orders.orders == (Order("strategy", "cautious"), flee)
