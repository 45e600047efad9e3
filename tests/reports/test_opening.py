"""What a report opens with, and what the world hears of."""

import re

import pytest

from kronika.rulesets.realm.orders.readings import EVERY_TURN, IF_AFFORDABLE, Aside, Doubt
from tests.realm.posts import gift, order, send


@pytest.fixture
def realm(game):
    game.play("""
        kingdom add Aldor --treasury 30 --income 20
        kingdom add Brevia --treasury 30 --income 20
        kingdom add Cairn --treasury 777 --income 1
        map set 0101..0106 0909 --terrain plains
        kingdom claim Aldor 0101 0102 --free
        kingdom claim Brevia 0103 0104 --free
        kingdom settle Aldor Highkeep 0101 --free
        kingdom settle Brevia Dun 0103 --free
        army add Spears --kingdom Aldor --cr 12 --soldiers 100 --hex 0102
        turn end
        """)
    return game


def orders(game, kingdom, *lines):
    (game.folder / "post.txt").write_text("\n".join(lines), encoding="utf-8")
    game.run(f"orders submit post.txt --kingdom {kingdom}")


def sections(game, who="", turn=""):
    text = game.run(f"report {turn} {who and f'--as {who}'}")["text"]
    _title, *parts = re.split(r"\n\n(.+)\n-{4,}\n", text)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def test_a_town_is_fought_for_and_falls(realm):
    realm.play("""
        army add Watch --kingdom Brevia --cr 1 --soldiers 100 --hex 0103
        kingdom war Aldor Brevia
        army march Spears 0103
        turn end
        """)
    victor, loser = sections(realm, "Aldor"), sections(realm, "Brevia")
    assert list(loser)[:2] == ["Won and lost", "Needs your answer"]
    assert (
        "The battle for Dun (0103): victory. The enemy has lost: Watch." in victor["Won and lost"]
    )
    assert "The battle for Dun (0103): defeat. You have lost: Watch." in loser["Won and lost"]
    assert "Watch fell to the last soldier." in loser["Battles"]
    assert "On your side:\n  Watch: ACR 1, HP 5 → 0; destroyed." in loser["Battles"]
    assert "on your land, in Dun (0103): Spears (Aldor)." in loser["Needs your answer"]
    assert "“conquer 0103”" in victor["Needs your answer"]

    orders(realm, "Aldor", "conquer 0103")
    realm.run("turn end")
    victor, loser = sections(realm, "Aldor"), sections(realm, "Brevia")
    assert "You take Dun (0103) from Brevia." in victor["Won and lost"]
    assert "You lose Dun (0103) to Aldor." in loser["Won and lost"]
    assert "News" not in victor | loser
    for others in ("", "Cairn"):
        assert sections(realm, others)["News"] == "Dun has fallen: Aldor takes it from Brevia."
    assert "0103" not in str(realm.run("log --as Cairn"))


def test_bare_land_and_gifts_of_towns_are_no_news(realm):
    realm.play("kingdom claim Aldor 0103 0104 --free\nturn end")
    assert "No news" in sections(realm)["News"]


def test_all_hear_of_a_new_kingdom_and_none_of_its_figures(realm):
    assert sections(realm)["News"] == "New kingdoms: Aldor, Brevia and Cairn."
    realm.play("kingdom add Ur --population 4321 --income 876\nturn end")
    assert sections(realm)["News"] == sections(realm, "Aldor")["News"] == "A new kingdom: Ur."
    assert not re.search("4321|876", str(realm.run("log --as Aldor")))


@pytest.mark.parametrize("language", ["en", "pl"])
def test_an_offer_waits_with_the_order_that_accepts_it(realm, language):
    orders(realm, "Brevia", "alliance with Aldor")
    realm.run("turn end")
    assert "Needs your answer" not in sections(realm, "Brevia")
    [order] = re.findall(r"3.*[“„](.*Brevia)”", realm.say("report --as Aldor", language))
    orders(realm, "Aldor", order)
    realm.run("turn end")
    report = sections(realm, "Aldor")
    assert "are allies" in report["Won and lost"]
    assert "Needs your answer" not in report


def test_an_offer_that_has_lapsed_waits_no_more(realm):
    orders(realm, "Brevia", "alliance with Aldor")
    realm.play("turn end\nturn end 3")
    assert "Needs your answer" not in sections(realm, "Aldor")


def test_arrears_need_an_answer(realm):
    realm.play("army add Host --kingdom Brevia --cr 30 --soldiers 2000")
    realm.play("kingdom bp Brevia -50 flood\nturn end")
    assert "Host: 38 BP of pay is owed" in sections(realm, "Brevia")["Needs your answer"]


def test_a_letter_reaches_only_its_addressee(realm):
    orders(realm, "Brevia", "letter to Aldor: Keep off the ford.", "send 5 BP to Aldor")
    realm.run("turn end")
    report = sections(realm, "Aldor")
    assert report["Needs your answer"] == "A letter from Brevia:\n  “Keep off the ford.”"
    assert "Brevia sends you 5 BP." in report["Won and lost"]
    assert "delivered to: Aldor." in sections(realm, "Brevia")["Your orders"]
    assert "ford" not in realm.say("report --as Cairn") + realm.say("report")


def test_house_rules_are_told_in_words(realm):
    realm.play("""
        rules set realm.buildings.Młyn.cost 8
        rules set realm.resources.siege-engines.price 20
        rules set realm.rout-threshold half-hp
        rules set realm.colours.Aldor 123456
        rules reset realm.resources
        turn end
        """)
    assert realm.say("report", "pl").split("Wieści\n")[1].splitlines()[:5] == [
        "Nowa zasada domowa: budynek – młyn: koszt 8, działki 1.",
        "Nowa zasada domowa: zasób – maszyny oblężnicze: cena 20.",
        "Nowa zasada domowa: HP, przy których oddział może się rozpierzchnąć – połowa pełnych HP.",
        "Wraca zwykła zasada: zasób.",
        "",
    ]


def test_orders_that_repeat_are_skipped_or_fail_later(realm):
    gifts = gift(45, EVERY_TURN, to="Aldor"), gift(1, EVERY_TURN, to="Cairn")
    send(realm, order("build", IF_AFFORDABLE, work="castle"), *gifts, kingdom="Brevia")
    realm.run("turn end")
    report = sections(realm, "Brevia")
    assert report["Orders that failed"].startswith("“build castle")
    assert "Skipped, as you asked" in report["Orders that failed"]
    assert "until you stop them:\n  send 45 BP to Aldor" in report["Your orders"]
    realm.run("turn end 3")
    report = sections(realm, "Brevia")
    assert re.match("“send 45 BP to Aldor.*”\n  This costs 45 BP", report["Orders that failed"])
    assert "Repeated from earlier turns:\n  send 1 BP to Cairn" in report["Your orders"]


def test_a_line_that_was_unclear_conditional_or_half_wrong_is_told_and_story_is_not(realm):
    send(
        realm,
        ("Perhaps war with Brevia", Doubt("maybe", likely=((order("war", kingdom="Brevia"),),))),
        ("If they come, we fight", Aside("condition")),
        ("The king slept badly.", Aside("story")),
        ("Pay both of them", gift(1), gift(900, to="Cairn")),
    )
    realm.run("turn end")
    report = sections(realm, "Aldor")
    assert report["Needs your answer"].splitlines() == [
        "“Perhaps war with Brevia” was unclear, so nothing was done. "
        "It may be an order, or only talk of one.",
        "  If you meant this, order it: “war with Brevia”",
    ]
    failed = report["Orders that failed"].splitlines()
    assert [line for line in failed if line.startswith("“")] == [
        "“If they come, we fight”",
        "“send 900 BP to Cairn”",
    ]
    assert report["Your orders"].splitlines() == ["Accepted:", "  send 1 BP to Brevia"]
    assert "slept" not in str(report)


@pytest.mark.parametrize(("turn", "is_news"), [(37, False), (1, True)])
def test_what_is_entered_to_join_a_campaign_is_no_news(game, turn, is_news):
    game.play(f"""
        {"turn set 37" * (turn > 1)}
        kingdom add Aldor --treasury 90 --income 20
        map set 0101..0103 --terrain plains
        kingdom claim Aldor 0101 0102 --free
        kingdom settle Aldor Highkeep 0101 --free
        kingdom build Aldor barracks 0101 --free
        kingdom build Aldor smithy 0101
        kingdom release Aldor 0102 --free
        turn end
        """)
    report = sections(game, "Aldor")
    assert "0102" in report["Won and lost"]
    assert ("Aldor" in sections(game)["News"]) == is_news
    assert ("Highkeep" in report["Won and lost"]) == is_news
    assert ("barracks" in report["At home and in camp"]) == is_news
    assert "smithy" in report["At home and in camp"]
    game.run("chronicle --output story.md")
    story = (game.folder / "story.md").read_text("utf-8")
    [built] = re.findall(r"(?i)built: .*", story)
    assert ("barracks" in built, "smithy" in built) == (is_news, True)
    assert report["Ledger"].startswith("  +90 BP: opening balance")
