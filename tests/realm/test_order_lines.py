"""A post's reading, line by line; the game master's own; and many files at once."""

import pytest

from kronika import Actor, Campaign, KronikaError
from kronika.commands import InterpretLine, SubmitOrders
from kronika.history.audit import audit
from kronika.rulesets.realm.kingdoms.effects import stance_between
from kronika.rulesets.realm.orders import events
from kronika.rulesets.realm.orders.post import split_post
from kronika.rulesets.realm.orders.readings import Aside, Doubt, PostReading, ReadLine
from kronika.rulesets.realm.orders.rulings import IGNORED, messages_of, with_ruling
from tests.game import kronika
from tests.realm.posts import PEACE, SETUP, WAR, gift, meaning, order, post, send, treasury

THREAT = ("Brevia will hear from us", Doubt("which", likely=((WAR,), (PEACE,))))
POST = (
    ("war with Brevia", Aside("quote")),
    ("taxes 4", Aside("quote")),
    ("We pay Brevia two", gift(2, to="Brevii")),
    THREAT,
    ("Is it winter?", Aside("message")),
    ("Take the far shore", order("claim", place="0606")),
)
TOLD = """\
Aldor: good orders: 1; mistakes: 1. Cost: 2 BP; left: 28. Unclear lines: 1.
  Lines 1–2: ignored (quoted text)
  Line 3, “We pay Brevia two”: → send 2 BP to Brevia
  Line 4, “Brevia will hear from us”: Unclear. It can be read in more than one way.
    1) war with Brevia
    2) alliance with Brevia
  Line 5, “Is it winter?”: passed on to the game master
  Line 6, “Take the far shore”: """


@pytest.fixture
def realm(game):
    game.play(SETUP)
    return game


def lines(game, options=""):
    return game.run(f"orders show Aldor --reading {options}")["lines"]


def stance(game):
    return stance_between(game.campaign.world(), "Aldor", "Brevia")


def test_each_line_is_told_and_keeps_its_fate(realm):
    send(realm, *POST)
    assert realm.say("orders check --kingdom Aldor")[: len(TOLD)] == TOLD
    before = lines(realm)
    statuses = ["ignored", "ignored", "order", "unclear", "message", "mistake"]
    assert [line["status"] for line in before] == statuses
    assert before[3]["doubts"][0]["likely"] == {"1": "war with Brevia", "2": "alliance with Brevia"}
    assert "1) wojna z królestwem Brevia" in realm.say("orders show Aldor --reading", "pl")
    realm.run("turn end")
    for view in ("", "--as Aldor"):
        after = lines(realm, f"--turn 1 {view}")
        assert [line | {"remarks": [], "failing": []} for line in before] == after
    realm.refused("orders show Aldor --reading --turn 1 --as Brevia")


def test_prose_is_no_mistake_but_an_unclear_line_is_not_ok(realm):
    assert send(realm, *POST[:3], strict=True).ok
    with pytest.raises(KronikaError, match=r"Line 1, .*Unclear"):
        send(realm, THREAT, strict=True)
    verdict = send(realm, THREAT)
    assert (verdict.ok, verdict.mistakes, verdict.unclear) == (False, (), 1)
    assert realm.reply("orders check").status == 1
    assert "Unclear lines: 1" in realm.say("digest")
    assert "orders interpret" in realm.say("orders")
    for line in ("turn end --dry-run", "turn end"):
        assert "Unclear lines were not carried out: Aldor (1)." in realm.say(line)
    assert [event.text for event in realm.events(events.LineLeftUnclear)] == [THREAT[0]]
    assert stance(realm) == "peace"


def test_the_game_master_takes_a_likely_meaning_and_all_can_see_that_he_did(realm):
    text = post(*POST).text
    send(realm, *POST)
    realm.run("orders interpret Aldor 4 --meaning 2")
    told = realm.say("orders interpret aldor 4 --meaning 1")
    assert "as: war with Brevia" in told
    assert realm.run("orders show Aldor")["text"] == text
    assert "game master's own reading" in realm.say("orders show Aldor --reading --as Aldor")
    assert "Brevia will hear" not in realm.say("log --as Brevia -v")
    assert [one.kind for one in audit(realm.campaign.timeline())][-2:] == ["override"] * 2
    assert "game master reads line 4" in realm.say("audit")
    head = realm.campaign.log.head()
    assert "4: war with Brevia" in realm.say(f"diff {head - 2} {head}")
    realm.run("turn end")
    assert (stance(realm), realm.events(events.LineLeftUnclear)) == ("war", [])


def test_he_types_ignores_passes_on_and_takes_back(realm):
    send(realm, *POST)
    start = realm.digest()
    realm.play("""
        orders interpret Aldor 3 --message
        orders interpret Aldor 5 --text "send 5 BP to Brevia" --text "taxes 1"
        orders interpret Aldor 6 --ignore
    """)
    assert [line["status"] for line in lines(realm)[2:]] == [
        "message",
        "unclear",
        "order",
        "ignored",
    ]
    realm.run("turn end")
    assert [event.text for event in realm.events(events.MessageSent)] == ["We pay Brevia two"]
    assert (realm.events(events.OrderFailed), treasury(realm)) == ([], 25)
    realm.play("undo\nundo\norders interpret Aldor 3 --reset\norders interpret Aldor 5 --reset")
    assert realm.digest() == start


def test_what_was_clear_in_a_line_stays_and_meanings_are_numbered_through_it(realm):
    doubts = Doubt("which", "a", ((WAR,), (PEACE,))), Doubt("maybe", "b", ((gift(3),),))
    send(realm, ("a, b and c", gift(1), *doubts))
    line = realm.run("orders interpret Aldor 1 --meaning 3")["line"]
    assert (line["orders"], len(line["doubts"])) == (
        ["send 1 BP to Brevia", "send 3 BP to Brevia"],
        1,
    )
    assert realm.run("orders interpret Aldor 1 --meaning 0")["orders"]["ok"]
    realm.run("turn end")
    assert (treasury(realm), stance(realm)) == (26, "peace")


def test_his_orders_may_name_what_an_earlier_line_raises(realm):
    send(realm, order("hire", unit=("Pikemen", 50), name="Levy"), THREAT)
    found = realm.run('orders interpret Aldor 2 --text "Levy: equip with armour"')
    assert (found["orders"]["ok"], found["orders"]["accepted"]) == (True, 2)


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("Aldor 4", "one way"),
        ("Aldor 4 --ignore --meaning 1", "one way"),
        ("Aldor 9 --ignore", "line 9"),
        ("Aldor 4 --meaning 3", "number 3"),
        ("Aldor 4 --meaning -1", "number -1"),
        ("Aldor 3 --meaning 1", "Nothing in line 3"),
        ('Aldor 4 --text "# nothing"', "orders alone"),
        ('Aldor 4 --text "taxes 1" --text "message: hello"', "orders alone"),
        ("Brevia 1 --ignore", "no orders"),
    ],
)
def test_a_reading_that_cannot_be_set(realm, words, named):
    send(realm, *POST)
    assert named in realm.refused(f"orders interpret {words}")


def test_items_that_share_a_line_are_told_apart(realm):
    items = tuple(ReadLine(1, f"gift {n}", (meaning(gift(n)),)) for n in (1, 2))
    realm.campaign.do(SubmitOrders("[*]gift 1[*]gift 2", "Aldor", reading=PostReading(items)))
    assert "2: gift 2" in realm.refused("orders interpret Aldor 1 --ignore")
    assert realm.run("orders interpret Aldor 1 --part 2 --ignore")["orders"]["cost"] == 1


def test_a_reading_follows_its_line_into_a_new_version_unless_the_line_changes(realm):
    send(realm, THREAT, POST[2])
    realm.play("orders interpret Aldor 1 --meaning 1\norders interpret Aldor 2 --ignore")
    outcome = realm.campaign.do(post(("We pay Brevia three", gift(3)), gift(1), THREAT))
    assert [line.set_by_game_master for line in outcome.result.lines] == [False, False, True]
    assert "“We pay Brevia two” has changed" in outcome.notes[0]
    assert send(realm, (THREAT[0], Aside("quote"))).lines[0].status == "ignored"
    realm.play("undo\nturn end")
    assert stance(realm) == "war"


def test_amending_the_post_or_the_reading(realm):
    realm.campaign.do(post(THREAT), label="post")
    realm.play("orders interpret Aldor 1 --meaning 1 --label ruling\nturn end")
    realm.campaign.amend("post", post(gift(2), THREAT), apply=True)
    assert (stance(realm), treasury(realm)) == ("war", 28)
    with pytest.raises(KronikaError, match="can no longer be found"):
        realm.campaign.amend("post", post(gift(2)), apply=True)
    realm.run("amend ruling --apply -- orders interpret Aldor 2 --ignore")
    assert stance(realm) == "peace"


def test_a_player_can_neither_set_a_reading_nor_send_one(realm):
    send(realm, THREAT)
    forged = ReadLine(1, "taxes 1", ruled=meaning(WAR))
    with Campaign.open(realm.campaign.path, actor=Actor.player("Aldor")) as player:
        with pytest.raises(KronikaError):
            player.do(InterpretLine("Aldor", 1, meaning=1))
        player.do(SubmitOrders("taxes 1", reading=PostReading((forged,))))
    assert [(line["orders"], line["set_by_game_master"]) for line in lines(realm)] == [
        (["taxes 1"], False)
    ]


def test_a_post_of_the_first_release_can_be_interpreted(realm):
    text = "GM: war with Brevia\nsend 2 BP to Brevia\nblah"
    realm.campaign.do(SubmitOrders(text, "Aldor", reading="text-only"))
    realm.play('orders interpret Aldor 3 --text "send 1 BP to Brevia"')
    assert [line["status"] for line in lines(realm)] == ["message", "order", "order"]
    old = split_post(text)
    ruled = with_ruling(old, (1, 1), IGNORED)
    assert (messages_of(ruled), with_ruling(ruled, (1, 1), None)) == ((), old)


FILES = {
    "a.txt": "Kingdom: Aldor\nclaim 0606",
    "b.txt": "Królestwo: Brevia\ntaxes 1",
    "c.txt": "taxes 1",
    "d.txt": "",
    "e.txt": 'Kingdom: "Ziemia i Morze"\nTurn: 9',
}


@pytest.fixture
def files(realm):
    for name, text in FILES.items():
        (realm.folder / name).write_text(text, "utf-8")
    return realm


@pytest.mark.parametrize("command", ["submit", "check"])
def test_bad_files_are_named_and_the_others_are_taken(files, command):
    done = kronika("orders", command, "*.txt", "f.txt", cwd=files.folder)
    assert done.returncode == 2
    for said in ("Aldor: good", "Brevia: good", "c.txt: ", "d.txt: ", "e.txt: ", "f.txt"):
        assert said in done.stdout
    assert len(files.run("orders")["sent"]) == 2 * (command == "submit")
    found = files.run(f"orders {command} *.txt")
    assert [one["file"] for one in found["refused"]] == ["c.txt", "d.txt", "e.txt"]
    assert files.reply(f"orders {command} b.txt e.txt").status == 1


def test_of_two_files_from_one_kingdom_neither_is_kept(files):
    (files.folder / "c.txt").write_text("Orders of Aldor", "utf-8")
    assert files.say("orders submit a.txt b.txt c.txt").count("both from Aldor") == 2
    assert [one["kingdom"] for one in files.run("orders")["sent"]] == ["Brevia"]


def test_strict_refuses_only_the_file_with_mistakes(files):
    found = files.run("orders submit b.txt a.txt --strict --label kept")
    assert [(one["file"], one["code"]) for one in found["refused"]] == [
        ("a.txt", "orders-mistaken")
    ]
    assert "b.txt" in files.say("log kept")
    assert files.reply("orders submit a.txt b.txt").status == 0
