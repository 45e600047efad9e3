"""Deadlines, the turn that ends by itself, and reports that wait."""

import json
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from kronika import Campaign
from kronika.core import Refusal
from kronika.journal.timeline import notices
from kronika_web.hosting import schedule as module
from kronika_web.hosting.host_file import HostFile
from kronika_web.hosting.schedule import Schedule
from kronika_web.hosting.turn_end import end_if_due
from tests.web.hosting.conftest import eventually, let_deadline_pass


def tick(schedule):
    end_if_due(schedule.campaign, schedule.read())
    return schedule.campaign.world().turn


@pytest.fixture
def set_time(monkeypatch):
    def set_time(text):
        moment = datetime.fromisoformat(text).replace(tzinfo=UTC)
        for name in ("schedule", "turn_end", "overview"):
            monkeypatch.setattr(f"kronika_web.hosting.{name}.now", lambda: moment)

    return set_time


def deadline(game):
    return game.run("players")["deadline"]


def test_nothing_ends_by_itself_unless_chosen(game, schedule):
    let_deadline_pass(schedule)
    for kingdom in ("Aldor", "Brevia"):
        schedule.set_ready(kingdom, 2, True)
    assert tick(schedule) == 2
    assert "would end at once" in game.refused("deadline options --at-deadline")


def test_the_deadline_ends_one_turn_and_silent_kingdoms_keep_their_orders(game, schedule):
    game.run("army march Spears 0502")
    game.run("deadline options --at-deadline --no-hold")
    game.run("deadline set +1h --every 1")
    assert tick(schedule) == 2
    let_deadline_pass(schedule)
    assert [tick(schedule) for _ in range(3)] == [3, 3, 3]
    assert "0102" not in game.say("army list")
    assert schedule.status("Aldor").deadline > module.now()


def test_all_are_ready_when_those_without_a_link_have_sent_orders(game, schedule):
    game.run("kingdom add Cesna")
    game.run("deadline options --when-ready")
    for kingdom, ready in [("Aldor", True), ("Brevia", True), ("Brevia", False)]:
        schedule.set_ready(kingdom, 2, ready)
    assert [seat["awaited"] for seat in game.run("players")["seats"]] == [False, True, True]
    assert "enter their orders: Cesna." in " ".join(game.say("players").split())
    schedule.set_ready("Brevia", 2, True)
    assert tick(schedule) == 2
    (game.folder / "post.txt").write_text("holidays 1")
    game.run("orders submit post.txt --kingdom Cesna")
    assert [tick(schedule), tick(schedule)] == [3, 3]
    game.run("release")
    assert (tick(schedule), schedule.status("Aldor").ready) == (3, False)
    with pytest.raises(Refusal, match="Turn 2 is not open"):
        schedule.set_ready("Aldor", 2, True)


@pytest.mark.parametrize("undone", [False, True])
def test_a_kill_between_the_two_files_ends_no_second_turn(game, schedule, undone):
    game.run("deadline options --at-deadline --no-hold")
    let_deadline_pass(schedule)
    file = HostFile(game.campaign.path).path
    before = file.read_bytes()
    assert tick(schedule) == 3
    if undone:
        game.run("undo")
    file.write_bytes(before)
    assert tick(schedule) == 3 - undone


def test_several_servers_end_it_once(game, schedule):
    game.run("deadline options --at-deadline --no-hold")
    let_deadline_pass(schedule)
    seen = schedule.read()

    def end(_):
        with Campaign.open(game.campaign.path) as campaign:
            end_if_due(campaign, seen)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(end, range(4)))
    assert game.campaign.world().turn == 3


def test_a_server_that_starts_after_the_deadline_ends_the_turn_once(game, schedule, serve):
    game.run("deadline options --at-deadline --no-hold")
    let_deadline_pass(schedule)
    command = [sys.executable, "-m", "kronika_cli", "serve", game.folder, "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert json.loads(process.stdout.readline())["port"]
            eventually(lambda: game.campaign.world().turn == 3)
        finally:
            process.kill()
    table = serve(game)
    eventually(lambda: table.address.startswith(f"{schedule.read().address or '?'}/"))
    assert (game.campaign.world().turn, schedule.read().reported) == (3, 2)
    assert game.campaign.verify().problem is None


def test_an_undone_end_stops_the_clock_and_its_new_reports_wait_again(game, schedule):
    game.run("deadline options --at-deadline --when-ready")
    let_deadline_pass(schedule)
    tick(schedule)
    game.run("release")
    game.run("undo")
    for kingdom in ("Aldor", "Brevia"):
        schedule.set_ready(kingdom, 2, True)
    assert tick(schedule) == 2
    assert "was undone" in game.say("players")
    game.run("deadline resume")
    assert tick(schedule) == 3
    assert (schedule.status("Aldor").held, schedule.status("Aldor").released) == (True, 1)


def test_an_amendment_keeps_the_deadline_and_the_marks(game, schedule):
    game.run("deadline set +2d")
    schedule.set_ready("Aldor", 2, True)
    before = schedule.status("Aldor")
    game.run("amend 1 --apply -- kingdom add Aldor --treasury 70 --income 13 --supply armour")
    assert schedule.status("Aldor") == before


def test_a_restored_backup_stops_the_clock(game, schedule, tmp_path):
    game.run("deadline options --at-deadline --no-hold")
    copy = game.run("backup")["file"]
    game.run("turn end")
    let_deadline_pass(schedule)
    game.session.close()
    shutil.copy(copy, game.campaign.path)
    with Campaign.open(game.campaign.path) as campaign:
        assert tick(Schedule(campaign)) == 2
        assert len(Schedule(campaign).read().links) == 2


@pytest.mark.parametrize("chore", ["kingdom event Aldor", "battle start Spears vs Ambushers"])
def test_the_turn_waits_for_the_game_masters_chores_unless_told_not_to(game, schedule, chore):
    game.run("kingdom set Aldor --full")
    game.run("kingdom settle Aldor Town 0101 --free")
    game.run("deadline options --at-deadline")
    game.run(chore)
    let_deadline_pass(schedule)
    assert tick(schedule) == 2
    assert "It will not end by itself" in game.say("players")
    game.run("deadline options --no-wait")
    assert tick(schedule) == 3


def test_reports_wait_for_release_and_are_then_on_record_as_sent(game, schedule):
    game.run("turn end")
    game.run("turn end 3")
    status = schedule.status("Aldor")
    assert (status.held, status.turn, status.released) == (True, 2, 1)
    with pytest.raises(Refusal):
        schedule.set_ready("Aldor", 4, True)
    assert game.run("release") == {"released": 3}
    told = [(notice.turn, notice.audience) for _number, notice in notices(game.campaign.log)]
    assert told == [(2, ("Aldor", "Brevia")), (3, ("Aldor", "Brevia"))]
    assert "waiting to be released" in game.refused("release")


def test_a_pause_and_an_extension_move_one_deadline_and_summer_time_none(game, schedule, set_time):
    set_time("2031-03-24 12:00")
    assert "time zone" in game.refused('deadline set "2031-03-28 20:00"')
    game.run('deadline set "2031-03-28 20:00" --zone Europe/Warsaw --every 7')
    game.run("deadline options --at-deadline")
    game.run("deadline pause")
    assert schedule.status("Aldor").deadline is None
    set_time("2031-03-25 12:00")
    game.run("deadline resume")
    game.run("deadline extend 2")
    assert deadline(game) == "2031-03-29T22:00:00+01:00"
    set_time("2031-03-29 21:00")
    assert tick(schedule) == 3
    game.run("release")
    assert deadline(game) == "2031-04-04T20:00:00+02:00"
    game.run("turn end")
    set_time("2031-04-03 12:00")
    game.run("release")
    assert deadline(game) == "2031-04-11T20:00:00+02:00"


@pytest.mark.parametrize(
    "words",
    [
        *("set friday --zone UTC", "set 2031-01-01 --zone UTC", "set +0h", "set +999d"),
        *('set "0001-01-01 00:00" --zone Asia/Tokyo', "set +1d --zone Europe", "extend 3"),
        *("set +1d --zone ../x", "set +1d --every 400", "options --reminder 99999999999"),
    ],
)
def test_a_bad_deadline_is_refused_whole(game, schedule, words):
    before = schedule.read()
    game.refused(f"deadline {words}")
    assert schedule.read() == before


@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_play_shows_a_turn_whose_end_was_not_released(game, schedule, seed):
    rng, unreleased = random.Random(seed), set()
    for _ in range(25):
        turn, action = game.campaign.world().turn, rng.choice(["end", "end", "undo", "release"])
        if action == "end":
            game.run(f"turn end {turn}")
            unreleased.add(turn)
        elif action == "undo" and turn > 2:
            game.run("undo")
            unreleased.discard(turn - 1)
        elif action == "release" and unreleased:
            schedule.release()
            unreleased.clear()
        if rng.random() < 0.5:  # the server may miss any of it
            expected = min(unreleased, default=game.campaign.world().turn)
            assert schedule.status("Aldor").turn == expected
