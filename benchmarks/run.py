"""Every benchmark, one after another: `make bench`. It exits with 1 if any target is missed."""

import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent
SHARED = ("campaigns", "generate", "kingdoms", "measuring", "run")


def main() -> int:
    missed = []
    for script in sorted(FOLDER.glob("*.py")):
        if script.stem not in SHARED:
            print(f"\n== {script.stem}", flush=True)
            if subprocess.run([sys.executable, script]).returncode:
                missed.append(script.stem)
    print(f"\nMissed a target: {', '.join(missed)}" if missed else "\nEvery target is met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
