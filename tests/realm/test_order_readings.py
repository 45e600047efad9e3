"""What a post was taken to mean is stored, and only its names are looked up later."""

import pytest

from kronika import Refusal
from kronika.commands import EnterBP, GiveStandingOrders, SubmitOrders
from kronika.history.audit import audit
from kronika.rulesets.realm.armies.commands.care import CapRecovery
from kronika.rulesets.realm.battles.commands import orders as standing
from kronika.rulesets.realm.battles.standing_orders import StandingOrders
from kronika.rulesets.realm.orders import kinds, reader
from kronika.rulesets.realm.orders.events import OrderFailed
from kronika.rulesets.realm.orders.readings import (
    Argument,
    LineMeaning,
    ParsedOrder,
    PostReading,
    ReadLine,
)
from tests.realm.test_orders import SETUP, submit

POST = """Włócznicy: march to 0102
- cautious; withdraw under 5 HP
recruit 100 Pikinierzy as Levy
Levy: equip with armour
niech żyje wojna"""


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game


def meaning(kind, *arguments):
    order = ParsedOrder(kind, arguments)
    return PostReading((ReadLine(1, "anything", (LineMeaning((order,)),)),))


def failures(game):
    return [(event.line, event.refusal.code) for event in game.events(OrderFailed)]


def test_another_reader_changes_no_past_turn(realm, monkeypatch):
    realm.run("kingdom bp Aldor 1 gift --label gift")
    realm.run('army orders "1. Pułk" "withdraw under 3 HP" --label standing')
    realm.campaign.do(SubmitOrders(POST, "Aldor"), label="post")
    realm.run("turn end")
    before = realm.digest()

    warlike = meaning("war", Argument("kingdom", "Brevia"))
    monkeypatch.setattr(reader, "read_post", lambda *_: warlike)
    monkeypatch.setattr(reader.LineReader, "meaning", None)
    for module in (kinds.armies, standing):
        monkeypatch.setattr(module, "parse_orders", lambda *_: StandingOrders())
    assert audit(realm.campaign.timeline()) == []
    for label in ("post", "standing"):
        realm.campaign.amend(label, apply=True)
    for amount in (2, 1):
        amendment = realm.campaign.amend("gift", EnterBP("Aldor", amount, "gift"), apply=True)
        assert amendment.revised[-1].old_line == "turn end"
    assert realm.digest() == before

    submit(realm, POST)
    realm.run("turn end")
    assert realm.run("kingdom show Aldor")["enemies"] == ["Brevia"]


ARMY = 'army add "{}" --kingdom Aldor --cr 3 --soldiers 100 --hex 0101'
LATE = [
    (ARMY.format("Old Guard"), "Old Guard: march to 0102"),
    (ARMY.format("Old Guard"), "1. Old Guard march to 0102"),
    (ARMY.format("Old Guard"), "Old Guard\n- to 0102\n- cautious"),
    (ARMY.format("Old Guard"), "Włócznicy: halt\nmarch Old Guard to 0102"),
    (ARMY.format("Old Guard"), "Old Guard: dance"),
    (ARMY.format("Old Guard"), "Włócznicy: hand over bows to Old Guard"),
    (ARMY.format("Gwardia"), "rozwiąż Gwardię"),
    (ARMY.format("2. Pułk"), "2. Pułk:\nmarsz do 0102"),
    (ARMY.format("War Dogs"), "War Dogs: march to 0102"),
    (ARMY.format("Men in Black"), 'march "Men in Black" to 0102'),
    ('unit add "Rycerze z Gór" --cr 2', "zaciągnij 100 „Rycerzy z Gór”"),
    (f"{ARMY.format('Wolves')}\n{ARMY.format('Bears')}", "Wolves:\nBears: cautious\ndisband"),
    ("unit add Smoki --cr 2", "zaciągnij 100 Smoków jako Straż\nStraż: wyposaż w łuki"),
    ("kingdom settle Aldor Dębno 0202 --free", "Włócznicy: do Dębna\nbuild house in Dębno"),
    ("kingdom add Cesaria", "wojna z Cesarią"),
    ("rules set realm.buildings.baths.cost 3", "build baths"),
]


@pytest.mark.parametrize(("late", "post"), LATE)
def test_a_name_may_mean_what_comes_after_the_orders(new_game, late, post):
    first, last = new_game(), new_game()
    first.play(f"{SETUP}\n{late}")
    assert submit(first, post).ok == ("dance" not in post)
    last.play(SETUP)
    assert submit(last, post).ok == ("dance" in post)  # with no such army, that is only prose
    last.play(late)
    for game in (first, last):
        game.run("turn end")
    assert (last.digest(), failures(last)) == (first.digest(), failures(first))


def test_a_name_follows_an_amendment(realm):
    realm.run("kingdom settle Aldor Dębno 0202 --free --label town")
    submit(realm, "Włócznicy: marsz do Dębna")
    realm.play("turn end\namend town --apply -- kingdom settle Aldor Dębno 0201 --free")
    assert realm.run("army show Włócznicy")["hex"] == "0201"


def test_a_reading_can_be_given_and_the_words_stay(realm):
    reading = meaning("taxes", Argument("level", "3"))
    assert realm.campaign.do(SubmitOrders("Niech płacą!", "Aldor", reading=reading)).result.ok
    realm.run("turn end")
    assert realm.run("kingdom show Aldor")["edicts"]["taxes"] == 3
    assert realm.run("orders show Aldor --turn 1")["text"] == "Niech płacą!"


def test_a_reading_of_an_unknown_kind_is_refused(realm):
    with pytest.raises(Refusal, match="unknown kind, conjure"):
        realm.campaign.do(SubmitOrders("x", "Aldor", reading=meaning("conjure")))


@pytest.mark.parametrize("id", kinds.KINDS)
def test_a_reading_that_lacks_its_parts_is_a_mistake(realm, id):
    verdict = realm.campaign.do(SubmitOrders("x", "Aldor", reading=meaning(id))).result
    assert (verdict.accepted, verdict.ok) == (0, id == "heading")


def test_the_first_releases_standing_orders_are_read_from_their_text(realm):
    old = GiveStandingOrders("Włócznicy", "cautious", "text-only")
    assert [order.what for order in realm.campaign.do(old).result.orders] == ["cautious"]


def test_a_new_kind_is_one_record_and_leaves_old_text_alone(realm, monkeypatch):
    fast = kinds.OrderKind(
        "fast",
        "fast|pość",
        "ARMY: fast",
        lambda names, phrase: (),
        lambda names, order: [CapRecovery(names.army(order), 0)],
        army="required",
    )
    monkeypatch.setitem(kinds.KINDS, fast.id, fast)
    assert "#   ARMY: fast" in realm.say("orders template Aldor")
    realm.campaign.do(SubmitOrders("Włócznicy: pość", "Aldor", reading="text-only"))
    realm.run("turn end")
    assert failures(realm) == [(1, "not-an-order")]
    submit(realm, "Włócznicy: pość")
    realm.run("turn end")
    assert realm.run("army show Włócznicy")["recovery_cap"] == 0
