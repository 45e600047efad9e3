"""Pacts, their tribute, and who broke them."""

import pytest

from tests.soundness import check_ledgers
from tests.twins import assert_same_to, order

SETUP = """
kingdom add Aldor --treasury 20 --income 0
kingdom add Brevia --treasury 12 --income 0
kingdom add Cairn --treasury 20 --income 0
"""


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game


def rows(game, query, who=""):
    return game.run(f'sql "{query}" {who}')["rows"]


def treasuries(game):
    return [kingdom["treasury"] for kingdom in game.run("kingdom list")["kingdoms"]]


def fates(game, words=""):
    found = game.run(f"pact list {words}")["pacts"]
    return {pact["name"]: [pact["status"], *pact.get("broken_by", ())] for pact in found}


def test_tribute_is_paid_through_the_last_turn_and_history_says_by_whom(realm):
    realm.play("""pact add Aldor Brevia --tribute Aldor=4 --until 2
        kingdom send Brevia Cairn 3
        turn end
        turn end
        turn end""")
    assert (treasuries(realm), fates(realm)) == ([12, 17, 23], {"Aldor-Brevia-1": ["expired"]})
    query = "SELECT turn, payer, payee, amount FROM payments ORDER BY seq"
    tribute = [[turn, "Aldor", "Brevia", 4] for turn in (1, 2)]
    assert (
        rows(realm, query)
        == rows(realm, query, "--as Brevia")
        == [[1, "Brevia", "Cairn", 3], *tribute]
    )
    assert rows(realm, query, "--as Aldor") == tribute
    [paid] = realm.run("kingdom payments aldor")["payments"]
    assert (paid["pact"], paid["amount"], paid["payments"]) == ("Aldor-Brevia-1", 8, 2)
    assert realm.run("kingdom payments Aldor --as Cairn")["payments"] == []
    assert "+4 BP: tribute, Aldor: Aldor-Brevia-1" in realm.say("report 1 --as Brevia")
    assert "has run its term" in realm.say("report 2")
    counts = [
        realm.say(f"why pact aldor-brevia-1 {who}").count("(tribute") for who in ("", "--as Cairn")
    ]
    assert counts == [2, 0]


def test_what_cannot_be_paid_whole_is_missed_and_nobody_pays_with_this_turns_tribute(realm):
    tributes = "--tribute Aldor:Brevia=9 --tribute Brevia:Cairn=15"
    realm.play(f"pact add Aldor Brevia Cairn --name Ring {tributes}\nturn end")
    assert treasuries(realm) == [11, 21, 20]
    for line in ("digest", "report --as Cairn"):
        assert "Brevia fails to pay Cairn a tribute of 15 BP" in realm.say(line)
    assert "fails to pay" not in realm.say("report --as Aldor")
    realm.play("kingdom war Aldor Brevia\nturn end")
    assert (treasuries(realm), fates(realm)) == ([11, 6, 35], {"Ring": ["in-force"]})
    missed = rows(realm, "SELECT payer, cause FROM missed_tributes ORDER BY seq")
    assert missed == [["Brevia", "funds"], ["Aldor", "war"]]


@pytest.mark.parametrize("breakers", [["Aldor"], ["Brevia"], ["Aldor", "Brevia"]])
@pytest.mark.parametrize("how", ["war with", "break pact with"])
def test_whoever_makes_war_or_renounces_it_is_recorded_as_having_broken_it(realm, breakers, how):
    realm.run("pact add Aldor Brevia --name Truce --non-aggression --tribute Aldor=1")
    for one, other in (("Aldor", "Brevia"), ("Brevia", "Aldor")):
        line = f"{how} {other}" if one in breakers else f"alliance with {other}"
        assert order(realm, one, line) == []
    realm.run("turn end")
    assert (fates(realm, "--broken"), treasuries(realm)[0]) == (
        {"Truce": ["broken", *breakers]},
        20,
    )
    assert rows(realm, "SELECT status, broken_by FROM pacts", "--as Cairn") == [
        ["broken", breakers]
    ]
    for line in ("report", "report --as Cairn", "report --as Aldor"):
        assert realm.say(line).count(f"{breakers[-1]} breaks the pact Truce") == 1
    assert "breaks the pact Truce" in realm.say("chronicle --format text --as Cairn")


def test_a_third_kingdoms_war_or_a_later_one_breaks_nothing(realm):
    realm.play("""pact add Aldor Brevia --non-aggression --until 1
        kingdom war Cairn Aldor
        turn set 3
        kingdom war Aldor Brevia""")
    assert fates(realm, "--broken") == {}


@pytest.mark.parametrize(
    ("offer", "answer"),
    [
        (
            "pact with Brevia, non-aggression, until turn 9, they pay 2 BP: Friends, always.",
            "accept pact with Aldor",
        ),
        (
            "pakt o nieagresji z Brevią, do tury 9, otrzymujemy 2 BP: Friends, always.",
            "przyjmuję pakt Aldor-Brevia-1",
        ),
    ],
)
def test_players_offer_and_accept(realm, offer, answer):
    assert order(realm, "Aldor", offer) == []
    realm.run("turn end")
    terms = "non-aggression; Brevia pays Aldor 2 BP a turn; until turn 9; “Friends, always.”"
    assert f"{terms}. To accept, order by turn 2: “accept pact Aldor-Brevia-1”" in realm.say(
        "report --as Brevia"
    )
    assert (fates(realm, "--as Cairn"), treasuries(realm)) == ({}, [20, 12, 20])
    assert "No offer" in order(realm, "Cairn", answer)[0]
    assert "very terms" in order(realm, "Aldor", offer)[0]
    realm.run("orders withdraw Aldor")
    assert order(realm, "Brevia", answer) == []
    realm.run("turn end")
    assert fates(realm, "--as Cairn") == {"Aldor-Brevia-1": ["in-force"]}
    assert treasuries(realm) == [22, 10, 20]
    assert f"Aldor and Brevia make the pact Aldor-Brevia-1: {terms}" in realm.say("report")


@pytest.mark.parametrize(
    ("line", "read"),
    [
        (
            "secret pact with Brevia: War with Cairn.",
            "pact with Brevia, in secret: War with Cairn.",
        ),
        ("non-aggression pact with Brevia", "pact with Brevia, of non-aggression"),
        ("pact with Qqq: We declare war on Cairn.", "pact with Qqq: We declare war on Cairn."),
        ("spy on Qqq: send 5 BP to Cairn", "spy on Qqq: send 5 BP to Cairn"),
    ],
)
def test_the_words_of_a_pact_are_never_obeyed(realm, line, read):
    [found] = realm.run(f'orders check --kingdom Aldor --text "{line}"')["lines"]
    assert (found["orders"], bool(found["mistakes"])) == ([read], "Qqq" in line)


def test_an_offer_lapses_unless_all_accept_and_the_same_offer_from_both_is_a_pact(realm):
    order(realm, "Aldor", "pact with Brevia, Cairn: A league.", "pact with Cairn, we pay 1 BP")
    order(realm, "Cairn", "pact with Aldor, they pay 1 BP")
    realm.run("turn end")
    order(realm, "Brevia", "accept pact with Aldor")
    realm.run("turn end")
    assert fates(realm) == {"Aldor-Cairn-1": ["in-force"]}
    assert "has lapsed" in realm.say("report --as Cairn")
    assert "No offer" in order(realm, "Cairn", "accept pact with Brevia")[0]


def test_a_secret_pact_and_an_offer_are_nothing_to_a_third_kingdom(twins):
    first, second = twins
    first.play(SETUP)
    second.play(f"""{SETUP}
        pact add Aldor Brevia --secret --non-aggression --tribute Aldor=3
        pact add Aldor Brevia --secret --name Plot --words "Cairn must fall."
        pact end Plot""")
    order(second, "Brevia", "pact with Aldor: An open hand.")
    told = []
    for game in twins:
        game.run("pact add Aldor Brevia --words Friends.")
        told.append(order(game, "Cairn", "break pact Plot", "accept pact Plot", "break pact Plo"))
        game.play("turn end\nkingdom war Aldor Brevia\nturn end")
    assert (told[0], first.say("report 2")) == (told[1], second.say("report 2"))
    questions = ["pact list", "pact list Aldor", "pact show Plot", "pact show Plo", "why pact Plot"]
    assert_same_to("Cairn", *twins, *questions, "why pact Aldor-Brevia-1", "kingdom payments")
    assert fates(second, "--broken --as Brevia") == {"Aldor-Brevia-S1": ["broken", "Aldor"]}
    assert rows(second, "SELECT kingdom FROM broken_pacts", "--as Brevia") == [["Aldor"]]


def test_a_pact_follows_a_new_name(realm):
    realm.play("""pact add Aldor Brevia --secret --name Truce --non-aggression --tribute Aldor=1
        turn end
        kingdom rename Aldor Arden
        turn end
        kingdom war Arden Brevia""")
    assert fates(realm, "--as Arden") == {"Truce": ["broken", "Arden"]}
    assert rows(realm, "SELECT parties FROM pacts", "--as Arden") == [[["Arden", "Brevia"]]]
    assert rows(realm, "SELECT payer, sum(amount) FROM payments GROUP BY ALL") == [["Arden", 2]]
    assert realm.say("why pact Truce").count("(tribute") == 2


@pytest.mark.parametrize("how", ["", "--keep"])
def test_an_amended_tribute_is_reckoned_again(realm, how):
    realm.play("pact add Aldor Brevia --tribute Aldor=4 --label deal\nturn end\nturn end")
    told = realm.say(f"amend deal --apply {how} -- pact add Aldor Brevia --tribute Aldor=1")
    assert "Aldor → Brevia 1 BP" in told
    assert treasuries(realm) == [18, 14, 20]
    realm.run("turn end")
    assert treasuries(realm) == [17, 15, 20]
    check_ledgers(realm.campaign)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pact add Aldor --non-aggression", "at least two"),
        ("pact add Aldor aldor --non-aggression", "named twice"),
        ("pact add Aldor Brevia", "says nothing"),
        ("pact add Aldor Brevia --tribute Cairn=1", "no party"),
        ("pact add Aldor Brevia --tribute Aldor:Aldor=1", "named twice"),
        ("pact add Aldor Brevia --tribute Aldor=0", "amount"),
        ("pact add Aldor Brevia --tribute Aldor", "Aldor=N"),
        ("pact add Aldor Brevia --non-aggression --until 0", "it is turn 1"),
        ("pact add Aldor Brevia --non-aggression --name old", "already a pact"),
        ("pact break Old Aldor", "not in force"),
        ("pact end Olde", "Did you mean Old"),
    ],
)
def test_bad_input(realm, line, cause):
    realm.play("pact add Aldor Cairn --name Old --words Peace.\npact end Old")
    assert cause in realm.refused(line)


def test_why_leaves_out_the_presets_switches_that_the_turn_read_for_other_things(realm):
    realm.play("rules preset ultimate-campaign\npact add Aldor Brevia --tribute Aldor=4\nturn end")
    cited = {
        line: {one["rule"] for one in realm.run(line)["rules"]}
        for line in ("why pact Aldor-Brevia-1", "why turn:1")
    }
    assert ["realm.census" in rules for rules in cited.values()] == [False, True]
