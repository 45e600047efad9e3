import os

import pytest

from kronika import Campaign
from kronika.core.errors import FileProblem
from kronika.journal.timeline import notices
from kronika_cli.output.terminal import render
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session


@pytest.fixture
def war(game):
    game.play("""
        kingdom add Aldor --treasury 30 --income 9
        kingdom add Brevia --treasury 0 --income 1
        map set 0101..0104 --terrain plains
        kingdom claim Aldor 0101 --free
        army add Spears --kingdom Aldor --cr 9 --soldiers 100 --hex 0101
        army add Riders --kingdom Brevia --cr 3 --soldiers 100 --hex 0103
        turn end
        kingdom war Aldor Brevia
        orders submit --kingdom Aldor --text "Spears: march to 0103" --text "Ghosts: halt" \
            --text "message: [dice]1d6[/dice]"
        """)
    return game


@pytest.fixture
def fought(war):
    war.run("turn end")
    return war


def sent(game):
    return [(notice.turn, notice.audience) for _number, notice in notices(game.campaign.log)]


def test_the_digest_opens_a_turn(war):
    war.play("""
        kingdom set Aldor --population 9000
        army recruit Levy --kingdom Aldor --cr 1 --soldiers 100
        battle start Spears vs Riders
        report --as Aldor --sent
        """)
    digest = war.run("digest")
    assert digest["unpaid"] == {"Brevia": ["Riders"]}
    assert digest["orders"]["missing"] == digest["unreported"] == ["Brevia"]
    assert digest["battles"] == [{"battle": "Spears-1", "armies": ["Riders", "Spears"]}]
    text = war.say("digest")
    for words in ("Mustering  Levy", "Line 2, “Ghosts: halt”", "Aldor, turn 2: [dice]"):
        assert words in text
    assert "does not take --as" in war.refused("digest --as Aldor")


def test_the_digest_names_the_events_that_are_due(game):
    game.play("kingdom add Aldor\nrules set realm.event-chance 100\nturn end")
    assert game.run("digest")["events_due"] == ["Aldor"]


def test_a_private_report_tells_the_turn(fought):
    text = fought.run("report --as aldor")["text"]
    expected = [
        "Aldor: report of turn 2",
        "Spears: march to 0103 – accepted",
        "Ghosts: halt – failed\n  You have no army named “Ghosts”",
        "Spears: march 0101 → 0102 → 0103",
        "Battle Spears-1, hex 0103",
        "Round 1.",
        "30  brought forward",
        "9        39  fixed income",
        "-9        30  upkeep, Spears",
        "Orders for turn 3",
    ]
    places = [text.index(words) for words in expected]
    assert places == sorted(places)
    assert "d20" not in text
    assert "d20" in fought.run("report --as aldor -v")["text"]


def test_a_report_keeps_to_its_turn_as_play_goes_on(fought):
    before = fought.run("report --as Aldor")
    fought.play("kingdom bp Aldor 5 --why gift\narmy disband Spears\nturn end")
    assert fought.run("report 2 --as Aldor") == before
    assert "has not ended yet" in fought.say("report 4")
    assert "has not been played" in fought.refused("report 5")


def test_notes_reach_their_readers_even_after_the_turn(fought):
    fought.play("""
        kingdom note "For all." --public --turn 2
        kingdom note "For Aldor." --to Aldor --turn 2
        kingdom note "For me." --turn 2
        """)
    texts = [fought.say(f"report {who}") for who in ("", "--as Brevia", "--as Aldor")]
    notes = ("For all.", "For Aldor.", "For me.")
    assert [sum(note in text for note in notes) for text in texts] == [1, 1, 2]


def test_battles_are_public_only_by_house_rule(war):
    war.run("turn end")
    assert "Spears" not in war.say("report")
    war.play("undo\nrules set realm.public-battles true\nturn end")
    assert "A battle in hex 0103: Riders (Brevia) vs Spears (Aldor). Victory" in war.say("report")
    assert "A battle in hex" not in war.say("report --as Aldor")


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_template_in_a_report_is_accepted_as_it_stands(fought, language):
    text = fought.run(f"report --as Aldor --format bbcode --lang {language}")["text"]
    assert "[dice]" not in text
    (fought.folder / "form.txt").write_text(text.rpartition("[code]")[2][:-8], encoding="utf-8")
    verdict = fought.run("orders check form.txt")
    assert (verdict["kingdom"], verdict["turn"], verdict["ok"]) == ("Aldor", 3, True)


def test_all_reports_go_into_a_folder_under_safe_names(fought):
    fought.play('kingdom add "../Łotr?" --income 1\nkingdom add lotr! --income 1')
    fought.play("kingdom add Public --income 1\nturn end")
    fought.run("report --all --format bbcode --output out")
    folder = fought.folder / "out"
    stems = ["aldor", "brevia", "lotr", "lotr-2", "public", "public-2"]
    assert {path.name for path in folder.glob("*.txt")} == {
        f"turn-003-{stem}.bbcode.txt" for stem in stems
    }
    assert (folder / "turn-003-aldor.png").read_bytes().startswith(b"\x89PNG")
    assert (folder / "turn-003-aldor.bbcode.txt").read_bytes().startswith(b"\xef\xbb\xbf[b]")
    assert [len(audience) for _turn, audience in sent(fought)] == [0, 5]


def test_only_a_report_that_goes_out_is_recorded_and_undo_warns(fought):
    fought.run("report --as Aldor")
    assert sent(fought) == []
    fought.run("report --as Aldor --output aldor.md")
    fought.run("report --sent")
    assert (fought.folder / "aldor.md").read_text("utf-8-sig").startswith("# Aldor")
    assert sent(fought) == [(2, ("Aldor",)), (2, ())]
    assert "The report of turn 2 has already gone out" in fought.say("undo")


@pytest.mark.parametrize(
    "words", ["--all", "--all --output out --as Aldor", "--output no/such.txt", "--format pdf"]
)
def test_a_refused_report_leaves_nothing(fought, words):
    fought.refused(f"report {words}")
    assert [path for path in fought.folder.iterdir() if "game.kronika" not in path.name] == []


def test_a_file_in_place_of_the_folder_is_refused(fought):
    (fought.folder / "out").write_text("mine")
    fought.refused("report --all --output out", FileProblem)


@pytest.mark.skipif(hasattr(os, "geteuid") and os.geteuid() == 0, reason="root can write anything")
def test_a_read_only_campaign_still_reports(fought):
    path = fought.campaign.path
    fought.session.close()
    path.chmod(0o444)
    with Campaign.open(path) as campaign:
        reply = Session(Options(), campaign).run_line(["report", "--output", "r.txt"], path.parent)
        assert "could not be recorded" in render(reply.blocks())
    assert (path.parent / "r.txt").exists()
