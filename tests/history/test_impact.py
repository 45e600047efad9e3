"""An amendment's preview opens with what matters."""

import pytest

from kronika_projections.corrections.mentions import is_named

SIEGE = "amend engines -- army add Rams --kingdom Aldor --cr 1 --soldiers 100 --hex 0101"


@pytest.fixture
def siege(game):
    """Ten quiet turns of upkeep lie between an army's entry and the siege that it wins."""
    game.play("""
        kingdom add Aldor --treasury 200 --population 12000 --income 12
        kingdom add Brevia --treasury 60 --population 12000 --income 12
        kingdom add Cyrna --treasury 60 --population 12000 --income 12
        kingdom war Aldor Brevia
        map set 0101..0301 --terrain plains
        kingdom claim Brevia 0201 --free
        kingdom settle Brevia Highkeep 0201 --free
        army add Rams --kingdom Aldor --cr 9 --soldiers 100 --hex 0101 --label engines
        army add Watch --kingdom Brevia --cr 4 --soldiers 100 --hex 0201
        kingdom note "Highkeep holds a fair." --public
    """)
    (game.folder / "aldor.txt").write_text("Kingdom: Aldor\nconquer 0201")
    game.play("turn end\n" * 10)
    game.play("""
        army march Rams 0201
        kingdom note "The gates of Highkeep are broken." --public
        kingdom note "A good harvest." --public
        turn end
        orders submit aldor.txt
        turn end
    """)
    for turn in (10, 11, 12):
        game.run(f"report {turn} --all --output reports")
    return game


def test_a_reversed_siege_comes_first_and_is_never_hidden_by_upkeep(siege):
    opening, _title, rest = siege.say(SIEGE).partition("Entry by entry")
    assert opening.strip().splitlines()[1] == (
        "Turn 11, battle in hex 0201 (Rams, Watch): won by Rams → won by Watch"
    )
    assert "Turn 12, hex 0201 (Highkeep): taken by Aldor → does not change hands" in opening
    assert "Turn 11, Watch: no longer destroyed" in opening
    assert "“conquer 0201”, fails" in opening
    assert "The reports of turns 10–12 have already gone out" in opening
    assert "Victory: Watch" in rest


def test_the_json_holds_the_same(siege):
    before = siege.run("kingdom show Aldor")["treasury"]
    impact = siege.run(SIEGE)["impact"]
    assert impact["turnabouts"][0] == {
        "what": "battle",
        "turn": 11,
        "subject": "0201",
        "names": ["Rams", "Watch"],
        "before": ["Rams"],
        "after": ["Watch"],
        "unfinished": False,
    }
    owner = {"kind": "hex", "name": "0201", "field": "owner", "before": "Aldor", "after": "Brevia"}
    assert owner in impact["today"]
    assert [one["text"] for one in impact["failing_orders"]] == ["conquer 0201"]
    assert [note["text"] for note in impact["notes"]] == ["The gates of Highkeep are broken."]
    misinformed = {one["kingdom"]: one["turns"] for one in impact["misinformed"]}
    assert (misinformed["Aldor"], misinformed["Brevia"]) == ([10, 11, 12], [11, 12])
    siege.run(f"{SIEGE} --apply")
    after = siege.run("kingdom show Aldor")["treasury"]
    assert {"kingdom": "Aldor", "before": before, "after": after} in impact["treasuries"]


def test_it_says_when_nothing_that_matters_changes(siege):
    text = siege.say('amend turn:11 --before -- kingdom note "For my own eyes."')
    assert text.startswith("No winner, owner or fate changes.")
    assert "It changes nothing that those reports told." in text


def test_a_fight_that_no_longer_ends_is_told_apart_from_one_that_is_gone(game):
    game.play("""
        army add Giants --cr 9 --soldiers 100
        army add Rats --cr 5 --soldiers 100 --hp 3
        battle start Giants vs Rats
        battle round Giants: 20 Rats: 2 --label blow
    """)
    assert "won by Giants → not over" in game.say("amend blow -- battle round Giants: 1 Rats: 2")


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("Czarnogród", "Mury Czarnogrodu padły.", True),
        ("Czarna Chorągiew", "nikt nie zatrzyma Czarnej Chorągwi", True),
        ("Gwardia", "Atakuj Gwardię!", True),
        ("Solec", "Rybacy z Solca", True),
        ("Queen's Own", "The Queen's Own march.", True),
        ("Rams", "The ramparts hold.", False),
        ("0704", "heks 07041", False),
        ("", "anything", False),
    ],
)
def test_a_name_is_found_in_its_polish_forms(name, text, found):
    assert is_named(name, text) is found


def test_it_shows_what_keep_would_do_instead(siege):
    found = siege.run(SIEGE)
    kept = siege.run(SIEGE.replace("engines", "engines --keep"))
    assert found["with_keep"] == kept
    assert (kept["impact"]["turnabouts"], kept["with_keep"]) == ([], None)
    [treasury] = kept["impact"]["treasuries"]
    instead = siege.say(SIEGE).partition("With --keep instead")[2].partition("Command by")[0]
    assert f"Aldor: {treasury['before']} → {treasury['after']} BP" in instead
    assert "Rams: " in instead
    assert siege.run(f"{SIEGE} --apply")["with_keep"] is None


def test_keep_is_not_offered_for_what_nobody_has_read(siege):
    siege.run("kingdom bp Aldor 5 gift --label gift")
    assert siege.run("amend gift -- kingdom bp Aldor 6 gift")["with_keep"] is None


@pytest.mark.parametrize(
    ("condition", "told"), [("", "fails this turn"), (" if there is BP enough", "is skipped")]
)
def test_a_repeating_order_that_would_fail_is_listed(game, condition, told):
    game.play(f"""kingdom add Aldor --treasury 10 --income 0
        kingdom add Brevia --income 0
        kingdom bp Aldor 10 wreck --label x
        orders submit --kingdom Aldor --text "send 10 BP to Brevia every turn{condition}"
        turn end
        turn end""")
    [failing] = game.run("amend x --remove")["impact"]["failing_orders"]
    assert (failing["kingdom"], failing["turn"]) == ("Aldor", 2)
    assert told in game.say("amend x --remove").partition("Treasuries today")[0]
