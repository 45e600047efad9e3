import hashlib
import hmac
import re
from collections import Counter
from pathlib import Path

import pytest

from kronika import BadInput
from kronika.core.dice import Slot
from kronika.journal.dice_source import (
    campaign_secret,
    commitment,
    dice_key,
    roll_face,
    turn_secret,
)

PAGE = (Path(__file__).parents[2] / "docs" / "dice.md").read_text("utf-8")


def face_as_documented(secret, nonce, *place):
    """docs/dice.md, followed with nothing of Kronika's."""
    key = hmac.new(secret, f"nonce\n{nonce}".encode(), hashlib.sha256).digest()
    sides, attempt = int(place[5]), 0
    while True:
        message = "\n".join([*place, str(attempt)]).encode()
        value = int(hmac.new(key, message, hashlib.sha256).hexdigest()[:8], 16)
        if value < 2**32 // sides * sides:
            return value % sides + 1
        attempt += 1


def test_the_documented_vectors():
    secret = turn_secret(campaign_secret("kronika"), 1)
    assert f"`{secret.hex()}`" in PAGE
    assert f"`{commitment(secret)}`" in PAGE
    vectors = [
        [cell.strip(" `") for cell in row.split("|")]
        for row in re.findall(r"^\| (.*`(?:army|character|table).*) \|$", PAGE, re.MULTILINE)
    ]
    assert len(vectors) >= 5
    for nonce, *place, face in vectors:
        actor, bout, round, purpose, *numbers = place
        slot = Slot(actor, int(bout), int(round), purpose)
        assert roll_face(dice_key(secret, nonce), slot, *map(int, numbers)) == int(face)
        assert face_as_documented(secret, nonce, *place) == int(face)


def test_values_that_would_bias_a_die_are_rejected():
    # Without rejection, the lowest third of this die's faces would take half the rolls.
    sides = 3 * 2**30
    faces = [roll_face(b"key", Slot("a", 0, n, "p"), 0, sides, 0) for n in range(3000)]
    assert sum(face <= 2**30 for face in faces) / 3000 == pytest.approx(1 / 3, abs=0.03)


def test_a_d20_is_even():
    counts = Counter(roll_face(b"key", Slot("a", 0, 1, "p"), n, 20, 0) for n in range(20_000))
    assert sorted(counts) == list(range(1, 21))
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8  # p = 0.001


def test_a_seed_repeats_and_no_seed_does_not(new_game):
    faces = [new_game(seed).run("roll 20d20")["faces"] for seed in ("a", "a", "b", None, None)]
    assert faces[0] == faces[1]
    assert len({tuple(one) for one in faces}) == 4


def test_an_extra_die_shifts_no_other(game):
    three = game.run("roll 3d20")["faces"]
    assert game.play("undo\nroll 4d20")["faces"][:3] == three


def test_fresh_dice_need_a_reason(game):
    first = game.play("roll 20d20")["faces"]
    game.run("undo")
    assert "--why" in game.refused("roll 20d20 --reroll", BadInput)
    assert game.run("roll 20d20 --reroll --why cocked")["faces"] != first


def test_a_dry_run_shows_no_future_die(game):
    assert game.run("roll 3d20 --dry-run") == {"dry_run": True, "needs_dice": True}
    assert game.run("roll 2d6 1 2 --dry-run")["total"] == 3
    assert game.campaign.log.head() == 0


def test_the_seed_and_the_secret_stay_out_of_the_log(new_game):
    game = new_game("a rather telling seed")
    game.run("roll 1d6")
    log = b"".join(row[3] for row in game.campaign.log.store.rows())
    assert b"telling" not in game.campaign.path.read_bytes()
    assert game.campaign.secret.hex().encode() not in log


@pytest.mark.parametrize("notation", ["d", "3", "2d6+", "0d6", "1d1", "1001d6", "2x6", "d6d6"])
def test_bad_notation(game, notation):
    assert notation in game.refused(f"roll {notation}")
