import pytest


@pytest.fixture
def disputed(war):
    war.run('dispute open ford "[b]Unfair" --about Spears --by Brevia --party aldor --party Brevia')
    return war


def test_a_dispute_is_no_part_of_the_state_and_blocks_no_undo(war):
    before = war.digest()
    war.run('dispute open late "Too soon." --operation turn:3')
    assert war.digest() == before
    war.run("undo turn:3")
    assert war.run("dispute list")["disputes"][0]["verdict"] is None


def test_the_write_up_keeps_the_original_record_and_shows_the_remedy(disputed):
    record = disputed.run("dispute show ford")["text"].partition("The record")[2]
    disputed.play("""
        amend ford --before --apply --label fix -- army orders Riders reckless
        dispute settle ford poprawka "It came in time." --remedy fix
    """)
    text = disputed.run("dispute show ford")["text"]
    assert record in text
    assert "Riders (reckless)" in text.partition("What changes")[2]
    assert "[b]Unfair" not in disputed.say("dispute show ford --format bbcode")


def test_a_write_up_shows_only_what_its_readers_know(disputed):
    disputed.run("kingdom bp Brevia 5 sorry --label paid")
    disputed.run('dispute settle ford compensated "Paid." --remedy paid')
    shared, own, whole, public = (
        disputed.say(f"dispute show ford {flags}")
        for flags in ("", "--as Brevia", "--everything", "--public")
    )
    assert ["Round 1" in text for text in (shared, own, whole, public)] == [True, True, True, False]
    assert ["Treasury" in text for text in (shared, own, whole, public)] == [
        False,
        True,
        True,
        False,
    ]
    assert ["operation" in text for text in (shared, own, whole)] == [False, False, True]
    assert "no dispute named ford" in disputed.refused("dispute show ford --as Cyrna")
    assert disputed.run("dispute list --as Cyrna") == {"disputes": []}


def test_a_verdict_that_promises_a_remedy_needs_one(disputed):
    assert "--remedy" in disputed.refused('dispute settle ford amended "Yes."')
    assert "already" in disputed.refused('dispute open FORD "Again." --about Spears')


def test_a_fights_write_up_keeps_the_realms_secrets(war, duel):
    war.play("""
        fence round Ann: ks=1 Bob: ks=1 --label tie
        dispute open duel "He cheated." --about Ann
        kingdom bp Aldor 5 hush-money --label paid
        amend tie --apply --label fix -- fence round Ann: ks=2 Bob: ks=1 endurance fail
        dispute settle duel amended "He did." --remedy paid --remedy fix
    """)
    for flags in ("", "--public", "--as Brevia"):
        text = war.say(f"dispute show duel {flags}")
        assert "Ann 1 v 1" in text
        assert "+ Ann 2 v 1" in text
        assert "hush-money" not in text
        assert "operation" not in text
    assert "hush-money" in war.say("dispute show duel --as Aldor")


@pytest.mark.parametrize("subject", ["--about Ann", "--operation tie"])
def test_a_fight_is_shown_to_the_disputes_parties_and_to_nobody_else(war, duel, subject):
    war.run("fence round Ann: ks=1 Bob: ks=1 --label tie")
    war.run(f'dispute open duel "He cheated." {subject} --party Aldor --party Brevia')
    texts = (war.say(f"dispute show duel {flags}") for flags in ("", "--as Aldor", "--public"))
    assert ["Ann 1 v 1" in text for text in texts] == [True, True, False]


def test_a_remedy_that_was_undone_is_not_shown_as_given(disputed):
    disputed.run("kingdom bp Brevia 5 sorry --label paid")
    disputed.play('dispute settle ford compensated "Paid." --remedy paid\nundo paid')
    text = disputed.say("dispute show ford --everything")
    assert "since been undone" in text
    assert "What changes" not in text
