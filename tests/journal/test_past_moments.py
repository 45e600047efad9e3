"""A past moment is folded without reading the play after it, and comes out the same."""

import random

from kronika.journal import replay, writer
from kronika.journal.replay import Moment, fold_stream


def test_every_moment_equals_a_fold_of_the_whole_stream(game, monkeypatch):
    for module in (replay, writer):
        monkeypatch.setattr(module, "SNAPSHOT_INTERVAL", 4)
    rng, log, gifts = random.Random(5), game.campaign.log, []
    game.run("kingdom add Aldor --treasury 5")
    for step in range(1, 41):
        gift = f"kingdom bp Aldor {step} gift"
        if step % 5:
            game.run(gift)
            gifts.append(log.head())
        else:
            game.run(
                f"amend {rng.choice(gifts[-6:])} {rng.choice(['', '--after'])} --apply -- {gift}"
            )
            game.play(rng.choice(["", "undo", "undo\nredo"]))
    from_snapshots = 0
    for recorded in (log.head(), log.head() // 2):
        for position in ((n, k) for n in range(recorded + 1) for k in (0, log.head())):
            moment = Moment(recorded, position)
            quick = fold_stream(log.store, "kingdom/aldor", moment)
            whole = fold_stream(log.store, "kingdom/aldor", moment, snapshots=False)
            assert quick.state == whole.state, moment
            from_snapshots += quick.snapshot_version > 0
    assert from_snapshots > 10
