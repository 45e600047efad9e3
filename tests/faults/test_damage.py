"""Random bytes gone wrong in the campaign file."""

import os
import random
from contextlib import closing, suppress

from kronika import KronikaError
from kronika_cli.output.terminal import render
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session

LINES = [
    "kingdom show Ur",
    "log",
    "state",
    "why 3",
    "turn end",
    "undo",
    "verify",
    "backup",
    "fork f",
]
COPIES = int(os.environ.get("DAMAGED_COPIES", "40"))


def test_damage_gives_a_message_or_the_right_state(game, tmp_path):
    game.play("kingdom add Ur --income 1\nroll 2d6 --label a\nturn end\nundo\n" + "turn end\n" * 9)
    whole, digest, refused = game.campaign.path.read_bytes(), game.digest(), 0
    # Zeros are mostly unused space. The heads of pages and the short index cells matter most.
    used = [at for at, byte in enumerate(whole) if byte]
    structure = [at for at in used if at % 4096 < 120 or not 32 <= whole[at] < 127]
    for seed in range(COPIES):
        rng, damaged = random.Random(seed), bytearray(whole)
        for _ in range(rng.choice([1, 1, 4])):
            damaged[rng.choice(rng.choice([used, structure, structure]))] = rng.randrange(256)
        (folder := tmp_path / str(seed)).mkdir()
        (folder / "a.kronika").write_bytes(damaged)
        with closing(Session(Options(campaign=str(folder / "a.kronika")))) as session:
            with suppress(KronikaError):
                assert session.campaign.digest() == digest or not session.campaign.verify().ok
            for line in LINES:
                try:
                    render(session.run_line(line.split(), folder).blocks())
                except KronikaError:
                    refused += 1
    assert refused > COPIES
