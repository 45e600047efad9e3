"""Kills a writer at random moments, and checks the campaign after each kill.

Nothing acknowledged may be lost, and no operation or script may be half written.
Run it with `python benchmarks/kills.py [KILLS]`; it exits with 1 at the first fault.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from kronika import Campaign

SCRIPT_LENGTH = 3
KILLS_PER_CAMPAIGN = 20
WRITER = f"""
import sys
from pathlib import Path
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session

session = Session(Options(campaign=sys.argv[1]))
lines = ["roll 200d6", "roll d20", "undo"]
assert len(lines) == {SCRIPT_LENGTH}
while True:
    with session.script(dry_run=False):
        for line in lines:
            session.run_line(line.split(), Path())
        head = session.campaign.log.head()
    print(head, flush=True)
"""


def kill_once(path: Path, delay: float) -> tuple[str | None, bool]:
    """What is wrong afterwards, and whether the kill fell inside a transaction."""
    with subprocess.Popen([sys.executable, "-c", WRITER, path], stdout=subprocess.PIPE) as writer:
        assert writer.stdout is not None
        first = writer.stdout.readline()
        time.sleep(delay)
        writer.kill()
        acknowledged = int((first + writer.stdout.read()).split()[-1])
    unfinished = Path(f"{path}-journal").exists()
    with Campaign.open(path) as campaign:
        head, problem = campaign.log.head(), campaign.verify().problem
    if head not in (acknowledged, acknowledged + SCRIPT_LENGTH):
        problem = f"{acknowledged} operations were acknowledged, and the file holds {head}"
    return problem, unfinished


def main(kills: int = 200) -> int:
    rng, unfinished = random.Random(1), 0
    with tempfile.TemporaryDirectory() as folder:
        for kill in range(kills):
            path = Path(folder, f"{kill // KILLS_PER_CAMPAIGN}.kronika")
            if not path.exists():
                Campaign.create(path).close()
            problem, inside = kill_once(path, rng.uniform(0, 0.05))
            unfinished += inside
            if problem:
                print(f"Kill {kill + 1}: {problem}")
                return 1
    print(f"{kills} kills, {unfinished} of them inside a transaction: nothing lost or half written")
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
