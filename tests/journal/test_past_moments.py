"""A past moment is folded without reading the play after it, and comes out the same."""

import random
from itertools import product

from kronika import Campaign
from kronika.journal import replay, writer
from kronika.journal.codec import aggregate_of
from kronika.journal.replay import END_OF_TIME, Moment, Replay, fold_stream, live_entries


def revised(game):
    """Gifts to one kingdom, among amendments that are undone and redone."""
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
    return log


def test_every_moment_equals_a_fold_of_the_whole_stream(game, monkeypatch):
    for module in (replay, writer):
        monkeypatch.setattr(module, "SNAPSHOT_INTERVAL", 4)
    log, from_snapshots = revised(game), 0
    for recorded in (log.head(), log.head() // 2):
        for position in ((n, k) for n in range(recorded + 1) for k in (0, log.head())):
            moment = Moment(recorded, position)
            quick = fold_stream(log.store, "kingdom/aldor", moment)
            whole = fold_stream(log.store, "kingdom/aldor", moment, snapshots=False)
            assert quick.state == whole.state, moment
            from_snapshots += quick.snapshot_version > 0
    assert from_snapshots > 10


def test_a_stretch_of_history_is_that_stretch_of_the_whole(game):
    log = revised(game)
    entries = log.store.entries("kingdom/aldor")
    positions = [(n, k) for n in range(0, log.head() + 1, 3) for k in (0, log.head())]
    for recorded, position in product((log.head(), log.head() // 2), [*positions, END_OF_TIME]):
        whole = live_entries(entries, moment := Moment(recorded, position))
        for after in positions[::5]:
            stretch = [entry for entry in whole if entry.position > after]
            assert Replay(log, moment).history("kingdom/aldor", after) == stretch, (moment, after)


def test_the_first_event_is_the_first_that_stands(game):
    game.play("kingdom add Aldor --treasury 5\nundo\nroll d6\nkingdom add Aldor --treasury 7")
    assert game.campaign.timeline().first_event("kingdom/aldor").operation == 4
    game.play("amend 3 --after --apply kingdom add Borvia\nkingdom bp Borvia 1 gift")
    assert game.campaign.timeline().first_event("kingdom/borvia").position == (3, 5)
    assert game.campaign.timeline().first_event("kingdom/corin") is None


def test_moments_that_share_their_folds_are_as_if_each_were_read_alone(game):
    """The past is read first, so that the present and the next command get what it has left."""
    changes = [
        *("kingdom add Aldor", "kingdom add Borvia --label second", "kingdom bp Aldor 3 gift"),
        *("army add Guard --kingdom Aldor --cr 1 --soldiers 100", "turn end", "undo", "redo"),
        *("army rename Guard Watch", "amend 3 --apply kingdom bp Borvia 4 gift", "undo", "redo"),
        *("rules set realm.sieges on", "kingdom rename Aldor Corin", "undo", "turn end"),
    ]
    for change in changes:
        with Campaign.open(game.campaign.path) as other:
            for campaign in (game.campaign, other):
                log, timeline = campaign.log, campaign.timeline()
                timeline.shelf = {}
                streams = list(filter(aggregate_of, log.streams()))
                for number in (*range(log.head() + 1), *range(log.head(), -1, -1)):
                    shared = timeline.replay((number, 0))
                    for stream in (one for one in streams if not one.startswith("name/")):
                        alone = fold_stream(log.store, stream, shared.moment)
                        assert shared.load(stream) == alone.state, (change, number, stream)
                for stream in streams:
                    now = fold_stream(log.store, stream, timeline.moment)
                    assert campaign.replay().fold(stream) == now, (change, stream)
        game.run(change)
    assert game.campaign.verify().ok
