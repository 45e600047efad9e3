"""What a game master would have edited before posting a report."""

import pytest

from kronika.core import Slot, Throw
from kronika.rulesets.realm.armies.events import ArmyHealed
from kronika.rulesets.realm.armies.rules import RECOVERY
from kronika.rulesets.realm.kingdoms.events import CheckMade
from kronika_projections.narration.realm.kingdoms import tell_check
from kronika_projections.narration.sentences import narrate

REALM = """
map set 0101..0503 --terrain plains
kingdom add Aldor --treasury 200 --population 20000 --income 10 --supply armour
kingdom add Brevia --treasury 60 --population 9000 --income 10
kingdom claim Aldor 0101..0202 --free
kingdom claim Brevia 0401 --free
kingdom settle Aldor Highkeep 0101 --free
kingdom settle Brevia Lowgate 0401 --free
army add Spears --kingdom Aldor --cr 3 --soldiers 100 --hex 0101
army add Wolves --kingdom Brevia --cr 9 --soldiers 200 --hex 0403
turn end
"""


@pytest.fixture
def realm(game):
    game.play(REALM)
    return game


def played(game, *orders):
    game.say("orders submit --kingdom Aldor " + " ".join(f'--text "{one}"' for one in orders))
    game.say("turn end")
    return game.say("report --as Aldor"), game.say("report --as Aldor", "pl")


def test_the_ledger_names_what_was_bought_and_prices_do_not_read_as_counts(realm):
    english, polish = played(
        realm,
        "build farm at 0102",
        "build road 0102",
        "build 2 houses",
        "Spears: equip with armour",
    )
    assert "−2 BP: hex improvement, 0102: farm\n" in english
    assert "−1 BP: hex improvement, 0102: road\n" in english
    assert "−6 BP: building, Highkeep: house (×2)\n" in english
    assert "−10 BP: equipment, Spears: armour\n" in english
    assert "−4 BP: upkeep, Spears: 3 for ACR + 1 for armour\n" in english
    assert "−4 BP: utrzymanie, Spears: ACR 3 + wzmocniony pancerz 1\n" in polish


def test_buildings_are_listed_as_a_sentence(realm):
    english, polish = played(realm, "build mill", "build barracks")
    assert "Highkeep (0101): mill and barracks built." in english
    assert "Highkeep (0101): powstają młyn i koszary." in polish
    assert "4 (0101, 0102, 0201, 0202)" in polish


def test_standing_orders_are_not_told_thrice_and_have_their_polish_comma(realm):
    english, polish = played(realm, "Spears: in battle: aggressive once the walls fall")
    assert english.count("aggressive once the walls fall") == 2  # as accepted, and with the army
    assert "Spears: w bitwie: agresywnie, gdy mury padną" in polish


@pytest.mark.parametrize(
    "orders",
    [
        "agresywnie, gdy mury padną; ostrożnie, dopóki mury stoją",
        "odwrót, gdy naprzeciw stoi [Wolves]; mikstury poniżej 5 HP",
        "brawurowo, gdy wróg ma poniżej 5 HP w zwarciu",
    ],
)
def test_polish_standing_orders_can_be_typed_back(realm, orders):
    line = f"Spears: w bitwie: {orders}"
    assert (
        f"Wiersz 1: {line}\n"
        in realm.say(f'orders check --kingdom Aldor --text "{line}"', "pl") + "\n"
    )


def test_a_failed_withdrawal_is_told_and_a_destroyed_army_only_in_its_turn(realm):
    realm.play("""
        kingdom war Aldor Brevia
        army add Giants --kingdom Aldor --cr 20 --soldiers 200 --hex 0303
        army add Mice --kingdom Brevia --cr 1 --soldiers 100 --hex 0302
        army orders Mice withdraw
        """)
    english, _polish = played(realm, "Giants: march to 0302")
    assert "Mice tried to withdraw, but did not get away." in english
    assert "Mice (Brevia) – hex 0302; destroyed." in english
    realm.say("turn end")
    assert "Mice" not in realm.say("report --as Aldor")


def test_only_an_older_sighting_of_a_town_is_dated(realm):
    realm.say("army add Scouts --kingdom Aldor --cr 1 --soldiers 100 --hex 0301")
    realm.say("turn end")
    assert "Lowgate (0401) – Brevia.\n" in realm.say("report --as Aldor")
    realm.play("army disband Scouts\nturn end\nturn end")
    assert "Lowgate (0401) – Brevia, as seen in turn 2.\n" in realm.say("report --as Aldor")


def test_the_form_lists_the_everyday_orders_unless_all_are_asked_for(realm):
    short, full = realm.say("report --as Aldor"), realm.say("report --as Aldor -v")
    assert "build BUILDING in PLACE" in short
    assert ["ransom COMMANDER" in text for text in (short, full)] == [False, True]
    assert ["for the full form" in text for text in (short, full)] == [True, False]


def test_a_players_log_names_no_rule_by_its_id(realm):
    realm.say("rules set realm.resources.siege-engines.price 12")
    told = realm.say("log --as Aldor", "pl")
    assert "maszyny oblężnicze: cena 12" in told
    assert "realm." not in told


@pytest.mark.parametrize(
    ("line", "english", "polish"),
    [
        ("Spears: in battle: cautius", "cautious", "ostrożnie"),
        ("Spears: w bitwie: ostroznei", "cautious", "ostrożnie"),
        ("Spears: in battle: potionzzz", "potions", "mikstury"),
        ("Spears: marhc 0102", "march", "marsz"),
    ],
)
def test_a_slips_suggestion_is_in_the_readers_language(realm, line, english, polish):
    submit = f'orders submit --kingdom Aldor --text "{line}"'
    assert f"Did you mean {english}?" in realm.say(submit)
    realm.say("turn end")
    assert f"Czy chodzi o: {polish}?" in realm.say("report --as Aldor", "pl")


def test_a_question_is_shown_once(realm):
    told = realm.say('orders check --kingdom Aldor --text "Czy Brevia ma konnicę?"')
    assert told.count("Line 1") == 1
    assert "passed on to the game master" in told


@pytest.mark.parametrize(
    ("face", "total", "passed", "told"),
    [
        (1, 42, False, "(d20: 1, and a 1 always fails)."),
        (20, 22, True, "(d20: 20, and a 20 always passes)."),
        (1, 3, False, "(d20: 1)."),
    ],
)
def test_a_check_says_when_its_die_outweighed_the_total(face, total, passed, told):
    throw = Throw("Aldor", Slot("kingdom", 0, 1, "stability"), 20, (face,), ("rolled",))
    check = CheckMade("Aldor", throw, "stability", "stability", "", (), total, 36, (), passed)
    assert tell_check(check, explained=False).endswith(told)


def test_rest_tells_what_it_could_heal_and_leaves_the_terms_to_details():
    rest = ArmyHealed("Spears", "Aldor", 14, 16, cause="rest", trace=(RECOVERY.gives(6),))
    short, full = ([line.plain() for line in narrate([rest], details=d)] for d in (False, True))
    assert short == ["Spears: rest, HP 14 → 16 (it heals up to 6)."]
    assert full == [*short, "6 = 6 by ACR"]
