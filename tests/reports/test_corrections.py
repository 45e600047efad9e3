"""Each player is told of a correction once, from his own knowledge."""

import random
import re

import pytest

from kronika import KronikaError

REALM = """
kingdom add Aldor --treasury 60 --population 12000 --income 12
kingdom add Brevia --treasury 60 --population 12000 --income 12
kingdom add Cyrna --treasury 60 --population 12000 --income 12
kingdom war Aldor Brevia
map set 0101..0501 0909 --terrain plains
army add Spears --kingdom Aldor --cr 5 --soldiers 100 --hex 0101 --label spears
army add Riders --kingdom Brevia --cr 4 --soldiers 100 --hex 0501
army add Lurkers --kingdom Cyrna --cr 2 --soldiers 100 --hex 0909 --label lurkers
kingdom bp Aldor 40 "a wreck" --label wreck
"""
WRECK = 'amend wreck --apply --why "a slip of the pen" -- kingdom bp Aldor 14 "a wreck"'
KEEPING = ["", "--keep", "--keep-from turn:1"]


def send(game):
    for reader in ("", "--as Aldor", "--as Brevia", "--as Cyrna"):
        game.run(f"report {reader} --sent")


def play_a_turn(game, script=""):
    game.play(f"{script}\nturn end")
    send(game)


@pytest.fixture
def told(game):
    play_a_turn(game, REALM)
    play_a_turn(game, "army march Spears 0501\narmy march Riders 0101")
    return game


def waiting(game):
    digest = game.run("digest")
    return digest["uninformed"], digest["unreported"]


def test_the_next_report_says_what_was_corrected_and_why_and_the_one_after_does_not(told):
    closing = told.run("kingdom show Aldor")["treasury"]
    told.play(f"{WRECK}\nturn end")
    text = told.say("report --as Aldor")
    assert "Reason: a slip of the pen" in text
    assert re.search(r"−26 BP: .*a wreck.* \(turn 1; \+14 instead of \+40\)", text)
    assert f"Brought forward: {closing} BP\n  −26 BP: corrections to earlier turns" in text
    assert "Corrections" not in told.say("report --as Brevia") + told.say("report")
    send(told)
    assert told.say("report --as Aldor") == text
    told.run("turn end")
    assert "orrect" not in told.say("report --as Aldor")
    assert told.say("report 3 --as Aldor") == text


def test_the_digest_lists_who_must_be_told_until_they_are(told):
    assert waiting(told) == ([], [])
    told.run(WRECK)
    assert waiting(told) == (["Aldor"], ["Aldor"])
    assert "Yet to be told of a correction: Aldor." in told.say("digest")
    assert "a slip of the pen" in told.run("report --as Aldor --sent")["text"]
    assert waiting(told) == ([], [])
    told.run("turn end")
    assert "orrect" not in told.say("report --as Aldor")


def test_a_correction_that_was_undone_unseen_is_no_news(told):
    told.play(f"{WRECK}\nundo")
    assert waiting(told) == ([], [])
    assert "orrect" not in told.say("report --as Aldor")


def test_undoing_a_correction_that_he_was_told_of_is_another(told):
    told.play(f"{WRECK} --label fix\nturn end")
    send(told)
    told.play('undo turn:3\nundo fix --why "it was 40 after all"\nturn end')
    text = told.say("report --as Aldor")
    assert "Reason: it was 40 after all" in text
    assert "Your treasury is corrected by +26 BP." in text


def test_a_turn_that_is_undone_and_played_otherwise_is_a_correction(told):
    told.play('undo turn:2 --why "Brevia was late"\narmy halt Riders\narmy halt Spears\nturn end')
    assert waiting(told) == (["Aldor", "Brevia"], ["Aldor", "Brevia"])
    text = told.say("report --as Brevia")
    assert "Reason: Brevia was late" in text
    assert re.search(r"Turn 2, battle in hex 0301 \(.*\): won by \w+ → does not take place", text)
    assert re.search(r"Riders: .*hex 0\d01 → 0501", text)


def test_a_turn_that_is_played_again_alike_needs_no_notice(told):
    told.play("undo turn:2\nturn end")
    assert waiting(told) == ([], [])


def test_a_late_note_makes_a_report_unsent_but_is_no_correction(told):
    told.run('kingdom note "A comet." --to Cyrna --turn 2')
    assert waiting(told) == ([], ["Cyrna"])


def test_a_report_of_a_turn_under_way_is_not_the_turns_report(told):
    told.play("report 3 --as Aldor --sent\nturn end\nroll 1d6\nundo")
    assert waiting(told) == ([], ["Aldor", "Brevia", "Cyrna"])
    assert "orrect" not in told.say("report --as Aldor")


def test_a_verdict_gives_the_reason_to_the_disputes_parties(told):
    told.play("""
        dispute open ford "We withdrew." --about Riders --party Brevia
        amend turn:2 --before --apply --label fix -- army orders Riders withdraw
        dispute settle ford amended "The order came in time." --remedy fix
    """)
    reports = [told.say(f"report --as {name}") for name in ("Brevia", "Aldor")]
    assert ["Corrections" in text for text in reports] == [True, True]
    assert ["came in time" in text for text in reports] == [True, False]
    assert ["standing orders: withdraw" in text.partition("Won and")[0] for text in reports] == [
        True,
        False,
    ]


def test_twins_that_differ_in_a_correction_that_he_cannot_see_give_him_one_report(new_game):
    reports = []
    for secret in (
        "",
        'amend lurkers --apply --why "Assassins" -- army add Assassins --kingdom Cyrna --cr 6'
        " --soldiers 100 --hex 0909",
    ):
        twin = new_game()
        play_a_turn(twin, REALM)
        twin.play(f"{secret}\n{WRECK}\nturn end")
        reports.append([twin.say(f"report {one} -v") for one in ("--as Aldor", "--as Brevia", "")])
    assert reports[0] == reports[1]
    assert "a slip of the pen" in reports[0][0]


def test_a_version_that_never_went_out_is_never_told(told):
    told.play("kingdom bp Aldor 999 slip --label slip\nturn end\namend slip --remove --apply")
    play_a_turn(told)
    assert "999" not in told.say("report 3 --as Aldor") + told.say("report --as Aldor")


def test_the_public_is_told_of_what_was_public(told):
    told.play('amend 4 --remove --apply --why "no war was declared"')
    assert told.run("digest")["public_uninformed"]
    text = told.say("report", "pl")
    assert "Sprostowanie" in text
    assert "no war was declared" in text
    assert "BP" not in text


def test_a_kept_correction_is_told_with_the_turn_that_books_it(told):
    before = told.say("report --as Aldor")
    told.run(WRECK.replace("--apply", "--apply --keep"))
    assert told.say("report --as Aldor") == before
    assert waiting(told) == (["Aldor"], [])
    told.run("turn end")
    notice = told.say("report --as Aldor").partition("Won and lost")[0]
    assert "A mistake in turn 1 is put right in turn 3." in notice
    assert "Reason: a slip of the pen" in notice
    assert "−26 BP: correction for turn 1" in notice
    assert "orrect" not in told.say("report --as Brevia") + told.say("report")
    send(told)
    assert waiting(told) == ([], [])


def test_a_kept_correction_of_a_hidden_army_reaches_its_owner_alone(new_game):
    reports = []
    for rating in (2, 5):
        twin = new_game()
        play_a_turn(twin, REALM)
        army = f"army add Lurkers --kingdom Cyrna --cr {rating} --soldiers 100 --hex 0909"
        twin.play(f'amend lurkers --keep --apply --why "CR {rating}" -- {army}\nturn end')
        reports.append([twin.say(f"report {one} -v") for one in ("--as Aldor", "")])
    assert reports[0] == reports[1]
    assert "Lurkers: CR 2 → 5" in twin.say("report --as Cyrna")
    assert twin.run("digest")["uninformed"] == ["Cyrna"]


def test_a_turn_played_again_with_later_ones_kept_is_counted_once(told):
    play_a_turn(told)
    before = told.run("kingdom show Aldor")["treasury"]
    told.run(WRECK.replace("--apply", "--apply --keep-from turn:2"))
    assert told.run("kingdom show Aldor")["treasury"] == before - 26
    told.run("turn end")
    text = told.say("report --as Aldor")
    assert text.count("Reason: a slip of the pen") == 1
    assert re.findall(r"treasury is corrected by (\S+) BP", text) == ["−26"]
    assert ledger(text)[0] == before


@pytest.mark.parametrize("keep", ["", "--keep"])
def test_a_renamed_kingdom_is_still_told(told, keep):
    told.run('kingdom rename Aldor "Greater Aldor"')
    assert waiting(told) == ([], [])
    told.run(WRECK.replace("--apply", f"--apply {keep}"))
    assert waiting(told)[0] == ["Greater Aldor"]
    told.run("turn end")
    text = told.run('report --as "Greater Aldor" --sent')["text"]
    assert "Your treasury is corrected by −26 BP." in text
    assert waiting(told)[0] == []


def test_a_rule_that_came_later_does_not_tell_him_of_old_battles(told):
    told.play("rules set realm.public-battles true\nturn end")
    send(told)
    told.run("amend turn:2 --before --apply --why late -- army orders Riders withdraw")
    assert "Riders" not in told.say("report --as Cyrna")
    assert "Cyrna" not in waiting(told)[0]


def ledger(text):
    """The balance brought forward, each entry, and the balance at the end."""
    lines = text.partition("\nLedger\n")[2].partition("\n\n")[0].replace("−", "-")
    opening, *entries, closing = map(int, re.findall(r"^\D*?([-+]?\d+) BP", lines, re.MULTILINE))
    return opening, entries, closing


@pytest.mark.parametrize("seed", range(6))
def test_a_ledger_always_begins_where_his_last_one_ended(game, seed):
    chance = random.Random(seed)
    game.play(f"{REALM}\nturn end")
    game.run("report --as Aldor --sent")
    closing, corrected = game.run("kingdom show Aldor")["treasury"], 0
    for turn in range(2, 9):
        for _change in range(chance.randint(0, 2)):
            keep, amount = chance.choice(KEEPING), chance.randint(-9, 30) or 1
            spears = f"army add Spears --kingdom Aldor --cr {chance.randint(1, 8)} --soldiers 100"
            line = chance.choice(
                [
                    f"amend wreck --apply {keep} -- kingdom bp Aldor {amount} wreck",
                    f"amend spears --apply {keep} -- {spears}",
                    f"amend turn:{chance.randint(1, turn - 1)} --before --apply {keep}"
                    f" -- kingdom bp Aldor {amount} gift",
                    "undo",
                ]
            )
            try:
                game.run(line)
            except KronikaError:
                continue
        while game.campaign.world().turn <= turn:
            game.run("turn end")
        text = game.run("report --as Aldor --sent")["text"]
        opening, entries, end = ledger(text)
        assert (opening, opening + sum(entries)) == (closing, end)
        assert end == game.run("kingdom show Aldor")["treasury"]
        closing, corrected = end, corrected + ("Corrections" in text)
    assert corrected


def test_a_turn_that_stands_after_a_corrected_one_says_so(told):
    told.run(WRECK.replace("--apply", "--apply --keep-from turn:1"))
    stands = "stands as it was first reported"
    assert stands in " ".join(told.say("report 2 --as Aldor").split())
    assert "The report of turn 2, as corrected, has not gone out to: Aldor." in told.say("digest")
    told.run("turn end")
    assert stands not in " ".join(told.say("report 3 --as Aldor").split())


def test_a_ledger_opens_where_the_last_closed_though_that_one_was_never_sent(told):
    told.run("turn end")
    closing = told.run("kingdom show Aldor")["treasury"]
    told.run(WRECK.replace("--apply", "--apply --keep-from turn:2"))
    third = told.say("report 3 --as Aldor")
    assert f"In the treasury: {closing} BP" in third
    told.run("turn end")
    fourth = told.say("report --as Aldor")
    assert ledger(fourth)[0] == closing
    assert "corrections to earlier turns" not in third + fourth
