"""A move that replaces another stores only the streams that differ, and reads back whole."""

import pytest

from kronika import Campaign
from kronika.history.copies import export_log, import_log
from kronika.journal.records import Layout
from tests.soundness import check_ledgers, check_sql_agrees, played_after

KINGDOMS = ("Aldor", "Brevia", "Cyr", "Dorn")


def script(gift):
    full = "--treasury 90 --economy 40 --loyalty 40 --stability 40"
    lines = [f"kingdom add {name} {full}" for name in KINGDOMS]
    lines += [f"army add {name}ers --kingdom {name} --cr 2 --soldiers 100" for name in KINGDOMS]
    return "\n".join([*lines, f"kingdom bp Aldor {gift} gift --label gift", *["turn end"] * 4])


def events(campaign):
    return [events for _position, _line, events in played_after(campaign)]


@pytest.fixture
def amended(game):
    game.play(script(10))
    game.run("amend gift --apply -- kingdom bp Aldor 11 gift")
    return game


def test_only_the_stream_that_differs_is_stored_again(amended):
    log = amended.campaign.log
    rows = list(log.rows(log.head(), log.head()))
    assert {row[0] for row in rows if not row[2].startswith("journal.")} == {"kingdom/aldor"}
    assert sum(row[2] == Layout.topic for row in rows) == 4


def test_it_reads_as_if_it_had_been_played_so(amended, new_game):
    amended.run("amend gift --apply -- kingdom bp Aldor 12 gift")  # borrows what was borrowed
    right = new_game()
    right.play(script(12))
    assert events(amended.campaign) == events(right.campaign)
    assert amended.digest() == right.digest()
    for line in ('sql "select * exclude operation from ledger order by all"', "report 2 --as Cyr"):
        assert amended.say(line) == right.say(line)
    check_sql_agrees(amended.campaign)


def test_borrowed_events_go_and_come_back_with_their_move(amended, new_game):
    whole = amended.digest()
    amended.run("undo turn:4")
    right = new_game()
    right.play(script(11) + "\nundo")
    assert amended.digest() == right.digest()
    amended.run("redo")
    assert amended.digest() == whole
    check_ledgers(amended.campaign)


def test_it_survives_an_export(amended, tmp_path):
    export_log(amended.campaign, tmp_path / "log.jsonl")
    import_log(tmp_path / "log.jsonl", tmp_path / "copy.kronika")
    with Campaign.open(tmp_path / "copy.kronika") as copy:
        assert copy.verify().ok
        assert events(copy) == events(amended.campaign)
