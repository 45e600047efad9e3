"""One BP, amended in turn 3 of 300 turns of six kingdoms: `python benchmarks/corrections.py`.

The targets: with --keep it takes at most 5 times `verify`, and grows the file by under 1%. Without,
it grows the file by under 25%, and after that and its undo `audit` stays under 150 MB.
Times are CPU seconds of whole commands, each in a process of its own.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import kingdoms
from kingdoms import GIFT, GIFT_COMMAND
from measuring import Report, command, compile_source

ONE_MORE = [
    "kingdom",
    "bp",
    GIFT_COMMAND.kingdom,
    str(GIFT_COMMAND.amount + 1),
    GIFT_COMMAND.reason,
]
A_BUILDING = ["kingdom", "build", GIFT_COMMAND.kingdom, "library"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=300)
    # It is played in another process, as a child's peak memory starts from its parent's.
    play = [sys.executable, kingdoms.__file__, "--turns", str(parser.parse_args().turns)]
    original, report = Path(subprocess.check_output(play, text=True).strip()), Report()
    compile_source()
    size = original.stat().st_size
    with tempfile.TemporaryDirectory() as folder:
        kept, plain = (Path(shutil.copy(original, Path(folder, name))) for name in ("a", "b"))
        verify = command(kept, "verify")[0]
        print(f"{size / 2**20:.0f} MB; verify takes {verify:.1f} s")

        seconds = command(kept, "amend", GIFT, "--keep", "--apply", "--", *ONE_MORE)[0]
        growth = kept.stat().st_size / size - 1
        ratio = seconds / verify
        report.add("one BP, --keep", f"{seconds:.1f} s, {ratio:.1f} times verify", ratio <= 5)
        report.add("  the file grows by", f"{growth:.2%}", growth < 0.01)
        seconds = command(kept, "amend", GIFT, "--after", "--keep", "--apply", "--", *A_BUILDING)[0]
        print(f"{'a building, --keep':<28}{seconds:.1f} s, {seconds / verify:.1f} times verify")

        seconds = command(plain, "amend", GIFT, "--apply", "--", *ONE_MORE)[0]
        growth = plain.stat().st_size / size - 1
        print(f"{'one BP, decided again':<28}{seconds:.1f} s, {seconds / verify:.1f} times verify")
        report.add("  the file grows by", f"{growth:.1%}", growth < 0.25)
        command(plain, "undo")
        seconds, memory = command(plain, "audit")
        report.add("audit, after its undo", f"{memory:.0f} MB, {seconds:.0f} s", memory < 150)
    return report.status()


if __name__ == "__main__":
    sys.exit(main())
