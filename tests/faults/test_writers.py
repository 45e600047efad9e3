"""Writers that are killed, interrupted, crowded or locked out."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest

from kronika import Campaign, FileProblem
from kronika.history.copies import backup
from kronika.journal import store
from kronika.rulesets.common.dice import RollDice
from tests.faults.processes import head, names, posix_only, start
from tests.game import kronika

WRITER = """
import kronika, kronika.rulesets.common.dice as r
with kronika.Campaign.open('gra.kronika') as c:
    for _ in range({count}): print(c.do(r.RollDice('{dice}')).operation, flush=True)
"""
# The system ends a process that outgrows this limit: here, halfway through writing the file.
CRASHER = """
import os, resource, signal, kronika, kronika.rulesets.common.dice as r
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize('gra.kronika') + 20_000,) * 2)
with kronika.Campaign.open('gra.kronika') as c, c.batch():
    for _ in range(20): c.do(r.RollDice('1000d6'))
"""
INTERRUPTED = "Interrupted. A command is saved whole or not at all: see `kronika log`.\n"


def roll(folder, times):
    with Campaign.open(folder / "gra.kronika") as campaign:
        for _ in range(times):
            campaign.do(RollDice("d6"))


def crash(folder):
    subprocess.run([sys.executable, "-B", "-c", CRASHER], cwd=folder, check=False)
    assert "gra.kronika-journal" in names(folder)


def holding(folder):
    holder = sqlite3.connect(folder / "gra.kronika", isolation_level=None)
    holder.execute("BEGIN IMMEDIATE")
    return closing(holder)


def interrupt(process, after):
    time.sleep(after)
    process.send_signal(signal.SIGINT)
    output, errors = process.communicate(timeout=20)
    return process.returncode, output, errors


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_locked(folder):
    with closing(sqlite3.connect(folder / "gra.kronika", timeout=0)) as probe:
        try:
            probe.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


@contextmanager
def page_open(folder):
    """Yields the address of this campaign's own server, on the loopback."""
    with start("serve", "--json", "--port", "0", cwd=folder) as server:
        try:
            yield json.loads(server.stdout.readline())["address"]
        finally:
            server.terminate()
        assert "Traceback" not in server.communicate(timeout=20)[1]


def test_four_writers_keep_one_chain_with_the_page_open(folder):
    browser = build_opener(ProxyHandler({}))

    def look(page):
        with browser.open(address + page, timeout=60) as response:
            return response.read().decode()

    def write():
        program = WRITER.format(count=25, dice="1d6")
        return subprocess.check_output([sys.executable, "-c", program], cwd=folder).split()

    with page_open(folder) as address, ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(write) for _ in range(4)]
        while not all(writer.done() for writer in writers):
            look("")
            look("history")
        assert "operation?" in look("history")
    numbers = [int(number) for writer in writers for number in writer.result()]
    assert sorted(numbers) == list(range(1, 101))
    assert head(folder) == 100


@pytest.mark.parametrize("delay", [0, 0.007, 0.03])
def test_a_killed_writer_loses_nothing_that_it_acknowledged(folder, delay):
    program = [sys.executable, "-c", WRITER.format(count=100_000, dice="500d6")]
    with subprocess.Popen(program, cwd=folder, stdout=subprocess.PIPE) as writer:
        seen = writer.stdout.readline()
        time.sleep(delay)
        writer.kill()
        last = int((seen + writer.stdout.read()).split()[-1])
    assert head(folder) in (last, last + 1)


@posix_only
def test_a_crash_in_the_middle_of_saving_is_taken_back(folder):
    roll(folder, 3)
    crash(folder)
    assert (head(folder), names(folder)) == (3, ["gra.kronika"])


@posix_only
@pytest.mark.parametrize("copy", [backup, lambda campaign, path: shutil.copy(campaign.path, path)])
def test_a_crashs_journal_is_never_applied_to_a_restored_backup(folder, copy):
    roll(folder, 2)
    with Campaign.open(folder / "gra.kronika") as campaign:
        copy(campaign, folder / "copy")
    roll(folder, 30)
    crash(folder)
    shutil.copy(folder / "copy", folder / "gra.kronika")
    with pytest.raises(FileProblem, match=r"gra\.kronika-journal was left by a crash"):
        head(folder)
    (folder / "gra.kronika-journal").unlink()
    assert head(folder) == 2


def test_a_locked_campaign_is_read_and_not_written(folder, monkeypatch):
    monkeypatch.setattr(store, "_LOCK_WAIT_SECONDS", 0.2)
    with holding(folder):
        assert kronika("log", cwd=folder).returncode == 0
        with pytest.raises(FileProblem, match="Another program is holding"):
            roll(folder, 1)
    assert head(folder) == 0


def test_a_copy_is_whole_after_another_tool_turned_on_the_write_ahead_log(folder):
    with closing(sqlite3.connect(folder / "gra.kronika")) as tool:
        tool.execute("PRAGMA journal_mode = WAL")
    (elsewhere := folder / "elsewhere").mkdir()
    with Campaign.open(folder / "gra.kronika"):
        assert kronika("roll", "d6", cwd=folder).returncode == 0
        shutil.copy(folder / "gra.kronika", elsewhere)
    assert head(elsewhere) == 1


def test_ctrl_c_just_as_the_lock_is_won_does_not_leave_later_play_unsaved(folder, monkeypatch):
    begin = store.Store._begin

    def interrupted(self, patience):
        begin(self, patience)
        monkeypatch.undo()
        raise KeyboardInterrupt

    with Campaign.open(folder / "gra.kronika") as campaign:
        monkeypatch.setattr(store.Store, "_begin", interrupted)
        with pytest.raises(KeyboardInterrupt):
            campaign.do(RollDice("d6"))
        campaign.do(RollDice("d6"))
    assert head(folder) == 1


@posix_only
def test_ctrl_c_in_a_command_that_waits_for_the_lock(folder):

    # Reading its file from a pipe tells when the program is well under way.
    os.mkfifo(folder / "house.toml")
    with holding(folder), start("rules", "load", "house.toml", cwd=folder) as process:
        (folder / "house.toml").write_text("realm.claim-cost = 5")
        assert interrupt(process, 0.5) == (130, "", INTERRUPTED)
    assert head(folder) == 0


@posix_only
def test_ctrl_c_in_a_script(folder):
    (folder / "long.play").write_text("roll 100d6\n" * 50_000)
    with start("play", "long.play", cwd=folder) as process:
        wait_for(lambda: is_locked(folder))
        assert interrupt(process, 0.1) == (130, "", INTERRUPTED)
    assert head(folder) == 0


@posix_only
def test_ctrl_c_in_a_query(folder):
    endless = "select sum(hash(range)) from range(1e13::bigint)"
    with start("sql", endless, "--timeout", "40", cwd=folder) as process:
        wait_for((folder / "gra.kronika.cache").exists)
        assert interrupt(process, 0.7) == (130, "", INTERRUPTED)
    assert names(folder) == ["gra.kronika", "gra.kronika.cache"]


@posix_only
def test_ctrl_c_at_the_prompt_stops_the_line_and_play_goes_on(folder, monkeypatch):
    import pty

    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "settings"))
    monkeypatch.setenv("TERM", "dumb")
    (folder / "long.play").write_text("roll 100d6\n" * 50_000)
    keyboard, terminal = pty.openpty()
    with start("play", cwd=folder, stdin=terminal) as process:
        os.write(keyboard, b"roll d6\nplay long.play\n")
        next(line for line in process.stdout if "play long.play" in line)
        wait_for(lambda: is_locked(folder))
        process.send_signal(signal.SIGINT)
        next(line for line in process.stdout if INTERRUPTED in line)
        os.write(keyboard, b"roll d6\nexit\n")
        _output, errors = process.communicate(timeout=20)
    os.close(keyboard)
    os.close(terminal)
    assert (process.returncode, "Traceback" in errors, head(folder)) == (0, False, 2)
