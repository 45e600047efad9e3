"""How long a round of the mutiny takes at the prompt, from Enter to the board drawn again.

The target: under 50 ms. The real program runs on a pseudo-terminal, so this needs Linux or macOS.
Run it with `python benchmarks/prompt.py`; it exits with 1 if the median misses the target.
"""

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

TARGET_MS = 50
HEROES = ("Anna", "Bruno", "Celina", "Dymitr")
REPEATS = 10
SAMPLE = Path(__file__).parent.parent / "sample_campaigns" / "mutiny.play"
KRONIKA = [sys.executable, "-m", "kronika_cli"]
WHERE_IS_THE_CURSOR = b"\x1b[6n"
BOARD_RULE = "─".encode() * 20
SHOW_THE_CURSOR = b"\x1b[?25h"  # the last thing that a redraw writes


def answer(terminal: int, line: str) -> float:
    """Milliseconds from Enter until the next prompt stands with its board."""
    os.write(terminal, line.encode())
    while select.select([terminal], [], [], 0.1)[0]:
        os.read(terminal, 65536)
    start = time.perf_counter()
    os.write(terminal, b"\r")
    await_board(terminal)
    return (time.perf_counter() - start) * 1000


def await_board(terminal: int) -> None:
    seen = b""
    for mark in (WHERE_IS_THE_CURSOR, BOARD_RULE, SHOW_THE_CURSOR):
        while mark not in seen:
            if not select.select([terminal], [], [], 30)[0]:
                raise TimeoutError(seen.decode(errors="replace"))
            seen += os.read(terminal, 65536)
        seen = seen.partition(mark)[2]
        if mark == WHERE_IS_THE_CURSOR:
            os.write(terminal, b"\x1b[5;1R")


def measure(folder: str) -> tuple[list[float], list[float], float]:
    environment = os.environ | {"TERM": "xterm", "XDG_CONFIG_HOME": folder, "HOME": folder}
    environment |= {"KRONIKA_CAMPAIGN": str(Path(folder, "mutiny.kronika"))}

    def shell(*words: str, script: str = "") -> float:
        start = time.perf_counter()
        options = {"env": environment, "stdout": subprocess.DEVNULL, "input": script.encode()}
        subprocess.run([*KRONIKA, *words], check=True, **options)
        return (time.perf_counter() - start) * 1000

    shell("new", environment["KRONIKA_CAMPAIGN"], "--seed", "benchmark")
    shell("play", script=SAMPLE.read_text("utf-8").partition("\nfence round")[0])
    ours, theirs = pty.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 50, 120, 0, 0))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen([*KRONIKA, "play"], env=environment, **streams)
    rounds, empty = [], []
    try:
        await_board(ours)
        for _repeat in range(REPEATS):
            for hero in HEROES:
                rounds.append(answer(ours, f"fence round {hero}: ks=3"))
                answer(ours, "undo")
            empty.append(answer(ours, ""))
    finally:
        process.kill()
        process.wait()
    return rounds, empty, shell("fence", "round", "Anna:", "ks=3")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        rounds, empty, from_shell = measure(folder)
    median = statistics.median(rounds)
    print(f"a round at the prompt: median {median:.0f} ms, slowest {max(rounds):.0f} ms")
    print(f"an empty line: {statistics.median(empty):.0f} ms")
    print(f"the round from a shell: {from_shell:.0f} ms, {from_shell / median:.0f} times as long")
    return int(median >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
