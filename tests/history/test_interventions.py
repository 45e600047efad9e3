"""No undo or amendment escapes the audit, and a refusal's advice leads where it says."""

import random

import pytest

from kronika import KronikaError, Refusal

ADVISING = ("overtaken", "amended-since")


def test_the_audit_keeps_an_amendment_that_was_undone(war):
    war.play('amend ford --die 1=20 --apply --why "a look"\nundo --why "no better"')
    [finding] = war.run("audit")["findings"]
    assert (finding["kind"], finding["operation"], finding["by"]) == ("amendment-undone", 12, 14)
    assert finding["taken_back"] == {"operation": 15, "author": "gm", "why": "no better"}
    assert "“no better”" in war.say("audit")
    assert war.run("audit --turn 1")["findings"] == []


def test_the_audit_keeps_an_undo_that_was_redone(war):
    war.play("undo\nredo")
    [finding] = war.run("audit")["findings"]
    assert (finding["kind"], finding["turn"], finding["line"]) == ("redone", 3, "turn end")
    assert "nobody intervened" not in war.say("audit")


def test_following_the_advice_of_redo_brings_back_what_was_asked_for(war):
    war.play("kingdom bp Aldor 5 first\nundo\nkingdom bp Aldor 7 second")
    assert "`undo 16` first and then `redo 15`" in war.refused("redo")
    assert war.play("undo 16\nredo 15")["restored"][0]["line"] == "kingdom bp Aldor 5 first"


def test_an_undo_that_is_in_the_way_is_taken_back_by_redo(war):
    war.play("kingdom bp Aldor 5 first\nkingdom bp Aldor 7 second\nundo\nundo")
    assert "`redo 17` first and then `redo 16`" in war.refused("redo 15")


def test_a_redo_does_not_bring_back_the_work_of_an_amendment_that_was_undone(war):
    war.play("kingdom bp Aldor 5 gift\namend 14 --apply -- kingdom bp Aldor 9 gift")
    war.play("undo 14\nundo 15")
    assert "`redo 17` first and then `redo 16`" in war.refused("redo 16")


def meddle(game, chance):
    """One random line, and its refusal if it met one."""
    number, amount = chance.randint(3, game.campaign.log.head()), chance.randint(1, 9)
    gift = f"kingdom bp {chance.choice(['Aldor', 'Brevia'])} {amount} gift"
    amend = f"amend {number} --apply {chance.choice(['', '--after'])} -- {gift}"
    line = chance.choice(
        [gift, amend, "undo", f"undo {number} --cascade", "redo", f"redo {number}"]
    )
    try:
        game.run(line)
    except KronikaError as error:
        return error
    return None


def follow(game, line, depth=0):
    """Do as each refusal advises, until the line goes through."""
    assert depth < 20
    try:
        game.run(f"{line} --cascade" if line.startswith("undo") else line)
    except Refusal as refusal:
        if refusal.code not in ADVISING:
            raise
        follow(game, refusal.values["first"], depth + 1)
        follow(game, refusal.values["then"], depth + 1)


@pytest.mark.parametrize("seed", [*range(6), 10, 14, 19, 28, 60, 88])
def test_advice_can_be_followed_and_the_audit_names_every_intervention(game, seed):
    chance = random.Random(seed)
    game.play("kingdom add Aldor --income 1\nkingdom add Brevia --income 1\nroll 1d6")
    with game.campaign.batch():
        for _step in range(40):
            refusal = meddle(game, chance)
            if refusal and refusal.code in ADVISING:
                follow(game, refusal.values["then"])
    named = set()
    for finding in game.run("audit")["findings"]:
        named |= {
            finding["by"],
            finding["operation"],
            (finding["taken_back"] or {}).get("operation"),
        }
    log = game.campaign.log
    revisions = [one for one in log.operations(0, log.head()) if one.kind not in ("start", "play")]
    assert revisions
    assert [one for one in revisions if one.number not in named] == []
