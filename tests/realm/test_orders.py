import random
import re

import pytest

from kronika import speaking
from kronika.core.world import World
from kronika.rulesets.realm.armies.events import MarchOrdered
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders.commands import SubmitOrders
from kronika.rulesets.realm.orders.events import MessageSent, OrderFailed
from kronika.rulesets.realm.orders.kinds import KINDS
from kronika.rulesets.realm.orders.queries import CheckOrders
from tests.game import kronika
from tests.players import kingdoms as player

FORMS = [kind for kind in KINDS.values() if kind.usage]
SETUP = """
map set 0101..0606 --terrain plains
kingdom add Aldor --treasury 100 --population 10000 --income 0 --supply armour --supply potions
kingdom add Brevia --treasury 100 --population 10000 --income 0
kingdom claim Aldor 0101..0202 --free
kingdom claim Brevia 0401..0502 --free
kingdom settle Aldor "Stary Gród" 0101 --free
unit add Pikinierzy --cr 2
army add Włócznicy --kingdom Aldor --cr 3 --soldiers 100 --hex 0101 --with ranged
army add "1. Pułk" --kingdom Aldor --cr 3 --soldiers 100 --hex 0102
"""
HIDDEN = 'army add "Iron Guard" --kingdom Brevia --cr 3 --soldiers 100 --hex 0606'


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game


def submit(game, text, kingdom="Aldor"):
    return game.campaign.do(SubmitOrders(text, kingdom)).result


def mistakes(game, text):
    verdict = game.campaign.ask(CheckOrders(text, "Aldor"))
    return {mistake.line: mistake.problem for mistake in verdict.mistakes}


def failures(game):
    return [(event.kingdom, event.line) for event in game.events(OrderFailed)]


SAME = {
    "army march Włócznicy 0202 0303": [
        "Włócznicy: march to 0303 via 0202",
        "march wlocznicy 0202, 0303.",
        "3) WŁÓCZNICY -> 0202 -> 0303",
        "[b]Włócznicy[/b] – marsz przez 0202 do 0303!",
        "Włócznicy:\n • maszerują na 0202, potem 0303  # szybko",
        "[list][*]przesuń „Włóczników” do 0202 0303[/list]",
    ],
    'army march "1. Pułk" 0101': ["1. Pułk: do Starego Grodu", "2. 1. Pułk marsz 0101"],
    'army recruit "Rycerze z Północy" --kingdom Aldor --unit Pikinierzy --soldiers 200 '
    "--hex 0101 --with armour --with potions": [
        'recruit 200 pikinierzy as "Rycerze z Północy" with armour and potions',
        "- Zaciąg: 200 Pikinierów jako „Rycerze z Północy” w Starym Grodzie z pancerzem, mikstury",
    ],
    'army recruit "Pikinierzy 1" --kingdom Aldor --unit Pikinierzy --soldiers 100 --hex 0202 '
    "--mercenary": ["hire 100 Pikinierzy in 0202", "zaciąg najemników 100 Pikinierzy w 0202"],
    'army give Włócznicy ranged --to "1. Pułk"': [
        "hand over bows from Włócznicy to 1. Pułk",
        "Włócznicy: przekaż broń dystansową do 1. Pułku",
    ],
    "kingdom build Aldor house --count 2\nkingdom build Aldor smithy": [
        "build 2 houses and a smithy",
        "**zbuduj 2 domy, kuźnię w Starym Grodzie**",
    ],
    "kingdom build Aldor city-wall --count 2": ["build 2 city walls", "zbuduj 2 mury miejskie"],
    "kingdom build Aldor road 0101 0102": ["build road 0101, 0102", "buduj drogę na 0101 i 0102"],
    'kingdom settle Aldor "Stratford on Avon" 0202': [
        "settle Stratford on Avon at 0202.",
        "załóż osadę „Stratford on Avon” na heksie 0202",
    ],
    "kingdom edict Aldor militarism warlike": [
        "edykt: militaryzm wojowniczy",
        "militarism: warlike",
    ],
    "kingdom send Aldor Brevia 10": ["send 10 BP to Brevia", "wyślij 10BP do Brevii"],
    "kingdom supply Brevia armour --from Aldor": [
        "supply Brevia with armour",
        "send armor to brevia",
    ],
    "kingdom war Aldor Brevia": ["declare war on Brevia", "wojna z Brevią", "&nbsp;war: Brevia"],
    "army disband Włócznicy": ["disband Włócznicy\n[s]taxes 2\ndisband 1. Pułk[/s]"],
}


@pytest.mark.parametrize("commands", SAME)
def test_an_order_does_what_its_command_does(realm, commands):
    start = realm.campaign.log.head()
    realm.play(f"{commands}\nturn end")
    expected = realm.digest()
    for text in SAME[commands]:
        while realm.digest() != realm.campaign.digest(start):
            realm.run("undo")
        assert submit(realm, text).mistakes == ()
        realm.run("turn end")
        assert realm.digest() == expected, text


@pytest.mark.parametrize(
    ("name", "inflected"), [("Żarnów", "Żarnowem"), ("Łęgowia", "Łęgowią"), ("Łęgowia", "Łęgowię")]
)
def test_a_name_may_hold_what_looks_like_an_ending(realm, name, inflected):
    realm.run(f"kingdom add {name} --income 0")
    assert mistakes(realm, f"wojna z {inflected}") == {}


def test_a_foreign_place_can_be_named_once_it_is_known(realm):
    realm.play("kingdom settle Brevia Dębno 0502 --free\nmap name 0505 Bagna")
    orders = "Włócznicy: marsz do Dębna przez Bagna"
    assert "nor a place that you know" in mistakes(realm, orders)[1]
    realm.run("fog reveal 0502 0505 --to Aldor")
    assert submit(realm, orders).mistakes == ()
    realm.run("turn end")
    assert [order.waypoints for order in realm.events(MarchOrdered)] == [("0505", "0502")]


def test_every_mistake_is_listed_and_fails_alike_at_the_turns_end(realm):
    text = "\n".join(
        [
            "Kingdom: Aldor",
            "Włucznicy: halt",
            "build castle",
            "build cathedral",
            "recruit Pikinierzy",
            "recruit 100 Pikinierzy in 0401",
            "explore 0606",
            "marhc Włócznicy 0102",
            "Włócznicy: in battle: dance",
            "Włócznicy: cautious; withdraw under 5 HP",
        ]
    )
    found = mistakes(realm, text)
    assert list(found) == [2, 4, 5, 6, 7, 8, 9]
    assert ["Włócznicy" in found[2], "58" in found[4], "march" in found[8]] == [True] * 3
    assert submit(realm, text).cost == 54
    realm.run("turn end")
    assert {e.line: str(e.refusal) for e in realm.events(OrderFailed)} == found
    with speaking("pl"):
        assert "Nie masz oddziału" in str(realm.events(OrderFailed)[0].refusal)


def test_lines_under_an_unknown_heading_reach_no_other_army(realm):
    for heading in ("Old Guard", "Old Guard:", "Old Guard: halt"):
        assert 3 in mistakes(realm, f"Włócznicy:\n{heading}\n- disband")


def test_a_strike_that_is_never_closed_hides_no_order(realm):
    assert list(mistakes(realm, "[s]taxes 7\ntaxes 9\n[s][b]taxes 8[/b][/s]")) == [1, 2]


def test_an_order_that_no_longer_holds_does_not_stop_the_turn(realm):
    assert submit(realm, "build castle\nWłócznicy: march to 0102").ok
    realm.play("kingdom bp Aldor -90 flood\nturn end")
    assert failures(realm) == [("Aldor", 1)]
    assert realm.run("army show Włócznicy")["hex"] == "0102"


def test_the_checker_knows_nothing_of_hidden_armies(realm):
    text = """Iron Guard: disband
        Iron Guart: halt
        hand over ranged from Włócznicy to Iron Guard
        recruit 100 Pikinierzy as Iron Guard
        Iron Guard: march to 0102
        Włócznicy: in battle: target Iron Guard"""
    before = realm.campaign.ask(CheckOrders(text, "Aldor"))
    realm.run(HIDDEN)
    assert realm.campaign.ask(CheckOrders(text, "Aldor")) == before
    assert [mistake.line for mistake in before.mistakes] == [1, 2, 3, 5]


def test_a_name_that_is_taken_gets_the_kingdoms_tag(realm):
    realm.run(HIDDEN)
    submit(realm, "recruit 100 Pikinierzy as Iron Guard\nrecruit 100 Pikinierzy as Levy")
    submit(realm, "recruit 100 Pikinierzy as levy", "Brevia")
    realm.run("turn end")
    assert realm.run("kingdom show Aldor")["armies"][2:] == ["Iron Guard (Aldor)", "Levy (Aldor)"]
    assert realm.run("kingdom show Brevia")["armies"] == ["Iron Guard", "levy (Brevia)"]
    submit(realm, "Iron Guard: march to 0102")
    realm.run("turn end")
    assert realm.run('army show "Iron Guard (Aldor)"')["hex"] == "0102"


def test_a_contested_hex_goes_to_nobody_even_as_a_second_choice(realm):
    realm.play("kingdom set Aldor --full")
    submit(realm, "claim 0301\nclaim 0302\nclaim 0103")
    submit(realm, "claim 0301 0302", "Brevia")
    realm.run("turn end")
    assert failures(realm) == [("Aldor", 1), ("Aldor", 2), ("Brevia", 1), ("Brevia", 1)]
    assert "0103" in realm.run("kingdom show Aldor")["hexes"]
    assert realm.run("kingdom show Brevia")["treasury"] == 100


@pytest.mark.parametrize(("giver", "taker"), [("Aldor", "Brevia"), ("Brevia", "Aldor")])
def test_a_gift_cannot_be_spent_in_its_own_turn(realm, giver, taker):
    submit(realm, f"send 50 BP to {taker}", giver)
    submit(realm, f"send 120 BP to {giver}", taker)
    realm.run("turn end")
    assert failures(realm) == [(taker, 1)]


@pytest.mark.parametrize(
    ("turns", "enemies", "allies"),
    [
        ([("peace", "")], ["Brevia"], []),
        ([("peace", "peace")], [], []),
        ([("alliance", "peace")], [], []),
        ([("alliance", ""), ("", "alliance")], [], ["Brevia"]),
        ([("peace", ""), ("", ""), ("", "peace")], ["Brevia"], []),
        ([("peace", "peace"), ("alliance", "war")], ["Brevia"], []),
        ([("alliance", "alliance"), ("", "peace")], [], []),
    ],
)
def test_peace_and_alliance_take_two(realm, turns, enemies, allies):
    realm.run("kingdom war Aldor Brevia")
    for words in turns:
        for word, name, other in zip(words, ("Aldor", "Brevia"), ("Brevia", "Aldor"), strict=True):
            if word:
                assert submit(realm, f"{word} with {other}", name).ok
        realm.run("turn end")
    found = realm.run("kingdom show Aldor")
    assert (found["enemies"], found["allies"]) == (enemies, allies)


@pytest.mark.parametrize("seed", range(2))
def test_neither_arrival_nor_the_alphabet_changes_anything(new_game, seed):
    """The second campaign gets the orders the other way round; the third's kingdoms sort so."""
    rng, games = random.Random(seed), [new_game(), new_game(), new_game()]
    names = player.KINGDOMS

    def renamed(text):
        return text.replace("Kingsmark", "Zmark")

    for game, word in zip(games, (str, str, renamed), strict=True):
        game.play(word(f"{player.SETUP}\nkingdom set Kingsmark --income 9"))
        # Dice follow names, so the third campaign may see no battle.
        game.play(word("army disband Kingsguard"))
    for _turn in range(4):
        world = World(games[0].campaign.replay())
        letters = []
        for name, other in (names, names[::-1]):
            lines = (player.order(rng, world.get(Kingdom, name), other) for _ in range(12))
            letters.append(("\n".join(line for line in lines if "march" not in line), name))
        for game, word, step in zip(games, (str, str, renamed), (1, -1, 1), strict=True):
            with game.campaign.batch():
                for text, name in letters[::step]:
                    submit(game, word(text), word(name))
                game.run("turn end")
        assert games[0].digest() == games[1].digest()
        for name in names:
            shown = str(games[0].run(f"kingdom show {name}"))
            assert renamed(shown) == str(games[2].run(f"kingdom show {renamed(name)}"))


def test_versions_are_kept_word_for_word(realm):
    first = "[b]Rozkazy Aldoru na turę 1[/b]\n\n  podatki   2 \n"
    (realm.folder / "a.txt").write_bytes(first.replace("\n", "\r\n").encode("cp1250"))
    realm.play('orders submit a.txt\norders submit --kingdom aldor --text "taxes 3"')
    assert realm.run("orders")["missing"] == ["Brevia"]
    realm.run("turn end")
    assert realm.run("kingdom show Aldor")["edicts"]["taxes"] == 3
    shown = realm.run("orders show Aldor --turn 1 --revision 1")
    assert (shown["text"], shown["revisions"], bool(shown["received"])) == (first, 2, True)
    assert "--turn 2" in realm.refused("orders submit a.txt")
    assert realm.run("orders submit a.txt --turn 2")["ok"]


def test_withdrawn_orders_are_not_carried_out(realm):
    submit(realm, "build castle")
    realm.play("orders withdraw Aldor\nturn end")
    assert realm.run("kingdom show Aldor")["settlements"][0]["buildings"] == {}


def test_past_orders_can_be_amended(realm):
    sent = realm.run('orders submit --kingdom Aldor --text "Włócznicy: march to 0102"')
    realm.run("turn end")
    again = 'orders submit --kingdom Aldor --text "Włócznicy: march to 0201"'
    realm.run(f"amend {sent['operation']} --apply -- {again}")
    assert realm.run("army show Włócznicy")["hex"] == "0201"
    assert realm.run("orders show Aldor --turn 1")["text"].endswith("0201")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ('orders submit --kingdom Aldor --text "Kingdom: Brevia"', "headed Brevia"),
        ('orders submit --text "Kingdom: Aldor" --text "Kingdom: Brevia"', "disagree"),
        ('orders submit --text "taxes 1"', "--kingdom"),
        ('orders submit --kingdom Aldor --text " "', "empty"),
        ('orders submit --kingdom Aldor --text "taxes 9" --strict', "Line 1"),
        ("orders withdraw Aldor", "no orders"),
        ("orders show Aldor", "no orders"),
    ],
)
def test_refusals(realm, line, named):
    assert named in realm.refused(line)


def test_messages_reach_the_game_master(realm):
    submit(realm, "MG: war with Brevia? #3\nmessage:\nbuild castle\nor not\n\ntaxes 1")
    realm.run("turn end")
    told = [event.text for event in realm.events(MessageSent)]
    assert told == ["war with Brevia? #3", "build castle\nor not"]
    assert realm.run("kingdom show Aldor")["edicts"]["taxes"] == 1


def test_check_reads_standard_input_and_fails_on_a_mistake(realm):
    run = kronika("orders", "check", "-", cwd=realm.folder, input="Kingdom: Aldor\nstój Nikt")
    assert (run.returncode, "Line 2" in run.stdout) == (1, True)


FILLED = {
    "ARMY|ODDZIAŁ": "Włócznicy",
    "HEX|HEKS|PLACE|MIEJSCE": "0101",
    "RESOURCE|ZASÓB": "ranged",
    "UNIT|JEDNOSTKA": "Pikinierzy",
    "NAME|NAZWA": "Nova",
    "BUILDING|BUDYNEK": "house",
    "KINGDOM|KRÓLESTWO": "Brevia",
    "0-4": "2",
    "ORDER|ROZKAZ": "send",
    "BOON|ATUT": "triage",
    "ROLE|URZĄD": "general",
    "COMMANDER|DOWÓDCA|IMIĘ": "Ada",
    "TEXT|WORDS|TREŚĆ": "Greetings",
}


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_template_passes_and_each_of_its_examples_is_understood(realm, language):
    text = realm.say("orders template Aldor", language)
    verdict = realm.campaign.ask(CheckOrders(text))
    assert (verdict.ok, verdict.accepted, verdict.kingdom) == (True, 0, "Aldor")
    examples = re.findall(r"^#   (.*)", text, re.M)
    assert len(examples) == len(FORMS) + 1
    for example in examples:
        for blank, filling in FILLED.items():
            example = re.sub(blank, filling, example)
        problem = mistakes(realm, example).get(1, "")
        problem = problem.replace("in captivity is named", "")  # understood, but nobody is held
        assert not re.search("incomplete|not an order|not understood|There is no|named", problem)


ODD_WORDS = """Włócznicy Włócznicy: Brevia 0101 0999 0 -1 100 99999999999 1/0 x to with in as via
: , " „ ” → . ! ( [ [b] armour road Pikinierzy BP ² ٣ 01. {0} 1.2.3 0101..0909 edict"""


def test_no_line_crashes_the_checker(realm):
    rng = random.Random(1)
    words = [verb for form in FORMS for verb in form.verbs.split("|")[:2]] + ODD_WORDS.split() * 2
    lines = [" ".join(rng.choices(words, k=rng.randint(1, 6))) for _ in range(300)]
    lines += [f"{rng.choice(words[:50])} {line}" for line in lines]
    for line in lines:
        assert realm.campaign.ask(CheckOrders(f"taxes 2\n\n{line}", "Aldor")).lines[0].line == 1
