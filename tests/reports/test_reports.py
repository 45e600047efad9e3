import errno
import os
import re
from pathlib import Path

import pytest

from kronika import Campaign
from kronika.core.errors import FileProblem
from kronika.journal.timeline import notices
from kronika_cli.output.terminal import render
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session
from kronika_projections.rendering.discord import CUT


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
        "Won and lost\n------------\nThe battle in hex 0103: victory.",
        "Treasury: 30 BP (it was 30; received 9, paid 9).",
        "Orders that failed\n------------------\n“Ghosts: halt”\n  You have no army named “Ghosts”",
        "Victory after",
        "Against you:\n  Riders (Brevia): ACR 3, HP 16 →",
        "call it Spears-1.",
        "Accepted:\n  Spears: march to 0103\n",
        "Spears: march 0101 → 0102 → 0103",
        "Brought forward: 30 BP\n  +9 BP: fixed income\n  −9 BP: upkeep, Spears\n",
        "In the treasury: 30 BP",
        "Orders for turn 3",
        "End of the report.",
    ]
    places = [text.index(words) for words in expected]
    assert places == sorted(places)
    detailed = fought.run("report --as aldor -v")["text"]
    assert [(words in text, words in detailed) for words in ("Round 1.", "d20")] == [(0, 1)] * 2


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
    assert "hex 0103: Riders (Brevia) against Spears (Aldor). Victory" in war.say("report")
    assert "against Spears" not in war.say("report --as Aldor")


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_template_in_a_report_is_accepted_as_it_stands(fought, language):
    text = fought.run(f"report --as Aldor --format bbcode --lang {language}")["text"]
    assert "[dice]" not in text
    (fought.folder / "form.txt").write_text(text.split("code]")[-2][:-2], encoding="utf-8")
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


def test_a_note_reaches_each_kingdom_that_it_names_once(fought):
    fought.run("kingdom add Cairn --income 1")
    fought.run('kingdom note "A comet." --to aldor --to Brevia --to ALDOR')
    readers = ("--as Aldor", "--as Brevia", "--as Cairn", "")
    assert [fought.say(f"report 3 {who}").count("A comet.") for who in readers] == [1, 1, 0, 0]
    assert "Did you mean Brevia" in fought.refused("kingdom note Hm --to Aldor --to Brevja")


@pytest.mark.parametrize("words", ["--as Aldor --output r.txt", "--all --output out"])
def test_a_report_that_the_disk_refuses_is_not_recorded(fought, monkeypatch, words):
    def full(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert "was saved" not in fought.refused(f"report {words}", FileProblem)
    assert sent(fought) == []


def test_nor_is_one_in_a_script_whose_files_wait_for_its_end(fought):
    script = f"report --as Aldor --output {'x' * 300}.txt\nreport --as Brevia --output b.txt"
    (fought.folder / "send.play").write_text(script)
    assert fought.reply("play send.play --keep-going").status == 2
    assert sent(fought) == [(2, ("Brevia",))]
    files = {path.name for path in fought.folder.iterdir() if "game.kronika" not in path.name}
    assert files == {"send.play", "b.txt"}


@pytest.mark.parametrize(
    "line",
    ["report --as Aldor", "digest", "why army <i>", "orders template Aldor", "chronicle"],
)
def test_a_file_named_html_is_a_page_in_which_users_text_is_text(war, line):
    war.play("""
        army add <i> --kingdom Aldor --cr 1 --soldiers 100
        orders submit --kingdom Aldor --text "message: <script>alert(1)</script>"
        turn end
        """)
    war.run(f"{line} --output page.HTML")
    page = (war.folder / "page.HTML").read_text("utf-8-sig")
    assert page.lower().startswith("<!doctype html>")
    assert ("&lt;" in page, "<script" in page, "<i>" in page) == (True, False, False)
    assert not re.search(r"""(src|href)=["'](?!#|data:)|@import""", page)


def test_a_report_for_discord_comes_as_its_messages(fought):
    fought.run(f'kingdom note "@everyone {"Long live the king! " * 90}" --public --turn 2')
    found = fought.run("report --as Aldor --output aldor.discord.txt")
    messages = found["messages"]
    assert [text.splitlines()[-1] for text in messages] == [
        f"-# Aldor: report of turn 2 ({n}/{len(messages)})" for n in range(1, len(messages) + 1)
    ]
    assert 1500 < max(map(len, messages)) <= 2000
    written = (fought.folder / "aldor.discord.txt").read_text("utf-8-sig")
    assert [part.strip() for part in written.split(CUT)] == messages
    assert "@everyone" not in written


def test_everyone_gets_a_handout_of_his_own(fought):
    fought.run('kingdom note "Only Aldor knows." --to Aldor --turn 2')
    found = fought.run("handout --all --output copies")["handouts"]
    assert [one["kingdom"] for one in found] == ["Aldor", "Brevia"]
    for one in found:
        fought.run(f"handout --as {one['kingdom']} --output one.html")
        page = (fought.folder / one["file"]).read_bytes()
        assert page == (fought.folder / "one.html").read_bytes()
        assert (b"Only Aldor knows." in page) is (one["kingdom"] == "Aldor")
    assert "--all" in fought.refused("handout --all --as Aldor --output copies")


@pytest.mark.parametrize("line", ["report --format bbcode --output", "army export", "map export"])
def test_what_is_no_page_is_never_written_as_one(fought, line):
    assert "x.html" in fought.refused(f"{line} x.html")
    assert not (fought.folder / "x.html").exists()
