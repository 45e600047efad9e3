"""200 turns of the whole kingdom game in twin campaigns: the long form of a test.

It exits with 1 if play crashes, a treasury does not reconcile, or a report tells the twins apart.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.game import Game
from tests.realm.six_crowns import SixCrowns, play_twins
from tests.soundness import check_ledgers, check_sql_agrees


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a new folder to leave the campaigns in")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        twins = []
        for variant in range(2):
            (folder := Path(given.keep or scratch, str(variant))).mkdir(parents=True)
            game = Game(folder / "game.kronika", str(given.seed))
            twins.append(SixCrowns(game, given.seed, variant))
        for turn in play_twins(*twins, given.turns):
            if turn % 10 == 0:
                print(f"turn {turn}: {time.process_time():.0f} s of CPU", flush=True)
        for twin in twins:
            check_ledgers(twin.game.campaign)
            check_sql_agrees(twin.game.campaign)
            twin.game.session.close()
    print(f"Events: {dict(sorted(twins[0].topics.items()))}")
    print(f"Orders refused: {dict(twins[0].refusals.most_common())}")


if __name__ == "__main__":
    main()
