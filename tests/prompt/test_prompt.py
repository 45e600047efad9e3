import os
import sys
import time

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from kronika import Campaign
from kronika.rulesets.wstega.commands.fights import EndClashFight
from kronika_cli.prompt.board import Board
from kronika_cli.prompt.loop import Prompt

CAST = "character add Orc --count 2 --combat 1 --stamina 1"
UP, CTRL_C, CTRL_D, BACKSPACE = "\x1b[A", "\x03", "\x04", "\x7f"


@pytest.fixture(autouse=True)
def own_history(tmp_path, monkeypatch):
    for variable in ("XDG_CONFIG_HOME", "APPDATA", "HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))


def press(game, keys):
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        pipe.send_text(keys)
        pipe.close()
        Prompt(game.session, game.folder).run()


def names(game):
    return [who["name"] for who in game.run("character list")["characters"]]


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def test_lines_are_played_until_exit(game, capsys):
    press(game, f"{CAST}\r# a note\r\rexit\rcharacter add Late --combat 1 --stamina 1\r")
    assert names(game) == ["Orc1", "Orc2"]
    assert "New characters: Orc1, Orc2." in capsys.readouterr().out


def test_a_refused_line_is_kept_for_editing(game, capsys):
    press(game, f"character add Orc --stamina 1 --combat 0\r{BACKSPACE}2\r{CTRL_D}")
    assert "from 1 to 50" in capsys.readouterr().out
    assert game.run("character show Orc")["wstega"]["combat"] == 2


def test_ctrl_c_drops_the_line_and_stays(game):
    press(game, f"nonsense{CTRL_C}{CTRL_C}{CAST}\r{CTRL_D}")
    assert names(game) == ["Orc1", "Orc2"]


def test_a_paste_stops_at_its_refused_line_and_keeps_the_rest(game):
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        kept = Prompt(game.session, game.folder).play(f"{CAST}\r\nclash settle\r\nroll d6\r\n")
    assert (kept, names(game)) == ("clash settle\nroll d6", ["Orc1", "Orc2"])
    press(
        game, pasted("clash start Orc1 vs Orc2\rclash throw Orc1: 2 Orc2: 1\rclash settle") + "\r"
    )
    assert game.run("character show Orc2")["status"] == "dead"


def test_keys_pasted_after_a_refused_line_do_not_run_into_it(game):
    press(game, "character add Orc --combat 1 --stamina\r 1\r")
    assert names(game) == []


def test_history_outlasts_the_program(game, tmp_path):
    press(game, "roll 3d6\r")
    (history,) = (tmp_path / "home").rglob("history")
    assert "roll 3d6" in history.read_text()


def test_the_prompt_does_not_open_itself(game, capsys):
    press(game, "play\r")
    assert "prompt already" in capsys.readouterr().out


def test_the_board_follows_play_from_another_program(game):
    game.play(f"{CAST}\nclash start Orc1 vs Orc2")
    board = Board(game.session, colour=False)
    assert "Orc1-1, clash 1" in board.text(80, 10)
    assert len(board.text(80, 2).splitlines()) == 3
    with Campaign.open(game.campaign.path) as elsewhere:
        elsewhere.do(EndClashFight(), line="clash end")
    assert board.text(80, 10).splitlines()[1:] == ["Played elsewhere, operation 3: clash end"]
    board.catch_up()
    assert board.text(80, 10) == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_real_program_on_a_terminal(game):
    import pty
    import select
    import subprocess

    game.play(f"{CAST}\nroll 3d6")
    press(game, "roll 2d4\r")
    ours, theirs = pty.openpty()
    command = [
        sys.executable,
        "-m",
        "kronika_cli",
        "play",
        "--lang",
        "en",
        "-c",
        game.campaign.path,
    ]
    environment = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)

    def answer(keys, expected):
        os.write(ours, keys.encode())
        seen, deadline = b"", time.monotonic() + 60
        while expected.encode() not in seen:
            assert time.monotonic() < deadline, seen  # the board is redrawn every second
            assert select.select([ours], [], [], 60)[0], seen
            seen += (chunk := os.read(ours, 4096))
            if b"\x1b[6n" in chunk:  # the program asks where the cursor is
                os.write(ours, b"\x1b[3;1R")

    try:
        answer("", "game [4]>")
        answer(UP, "2d4")
        answer(CTRL_C, "game [4]>")
        answer("clash du\t", "duel")
        answer("Orc1 vs Orc2\r", "Agility test is due")
        os.write(ours, CTRL_D.encode())
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert game.run("clash show")["fights"][0]["duel"]
