"""Rosters and renewed snapshots: what they spare, and that they change no answer."""

import sqlite3
from contextlib import closing, suppress
from functools import reduce

import pytest

from kronika import Campaign
from kronika.journal.log import chain_hash
from kronika.journal.snapshots import is_sound
from kronika.rulesets.realm.armies.state import Army


@pytest.fixture
def veterans(game):
    """Of 120 armies, all but two are disbanded, and a turn has ended since."""
    raised = "".join(f"army add A{n} --cr 1 --soldiers 100\n" for n in range(120))
    game.play(raised + "army disband A2 --label first\n")
    game.play("".join(f"army disband A{n}\n" for n in range(3, 120)) + "turn end --label end\n")
    return game


def in_play(path, at=None):
    """The armies' names, and how many were folded to tell."""
    with Campaign.open(path) as campaign:
        world = campaign.world(at)
        names = [army.name for army in world.in_play(Army)]
        folded = sum(stream.startswith("army/") for stream in world.source.folded)
        assert names == [army.name for army in world.every(Army) if not army.gone]
        return names, folded


def edit(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_the_fallen_are_not_folded(veterans):
    veterans.run("army add New --cr 1 --soldiers 100")
    assert in_play(veterans.campaign.path) == (["A0", "A1", "New"], 3)


def test_an_army_that_an_undo_brings_back_is_in_play(veterans):
    veterans.run("undo first --cascade")
    assert in_play(veterans.campaign.path)[0] == ["A0", "A1", "A2"]
    assert veterans.campaign.verify().ok


def test_a_past_moment_has_its_own_armies(veterans):
    assert len(in_play(veterans.campaign.path, "first")[0]) == 119


def test_a_past_moment_has_the_armies_that_a_later_amendment_put_before_it(veterans):
    veterans.play("roll d6 --label then\narmy add Late --cr 1 --soldiers 100")
    assert in_play(veterans.campaign.path, "then") == (["A0", "A1"], 2)
    veterans.run("amend end --after --apply army add Early --cr 1 --soldiers 100")
    assert in_play(veterans.campaign.path, "then")[0] == ["A0", "A1", "Early"]


def test_a_damaged_roster_is_ignored(veterans):
    path = veterans.campaign.path
    edit(path, "UPDATE stored_snapshots SET state = CAST(replace(state, 'a1', 'a7') AS BLOB)")
    assert in_play(path) == (["A0", "A1"], 120)


def test_a_reader_renews_the_snapshots_of_an_older_version(game):
    game.play("kingdom add Aldor --income 0\n" + "kingdom bp Aldor 1 gift\n" * 2100)
    path, rows = game.campaign.path, "SELECT * FROM stored_snapshots ORDER BY 1, 2"
    edit(path, "UPDATE stored_snapshots SET topic = 'older'")
    with closing(sqlite3.connect(path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        with Campaign.open(path) as campaign:  # it neither waits for the lock nor fails
            assert campaign.replay().load("kingdom/aldor").treasury == 2100
    assert not any(map(is_sound, edit(path, rows)))
    with Campaign.open(path) as campaign:
        assert campaign.replay().load("kingdom/aldor").treasury == 2100
    assert [row[1] for row in edit(path, rows) if is_sound(row)] == list(range(100, 2101, 100))
    assert game.campaign.verify().ok


def test_remembered_links_lead_to_the_head_whatever_has_happened(game):
    log = game.campaign.log

    def check():
        for first in (1, 2, 1):
            links = log.links(first, log.head())
            assert reduce(chain_hash, links, log.hash(first - 1)) == log.hash(log.head())

    game.play("kingdom add Aldor\nkingdom bp Aldor 1 gift")
    changes = ("undo", "redo", "amend 2 --apply kingdom bp Aldor 2 gift", "kingdom rename Aldor B")
    for line in (*changes, "rules set realm.sieges on"):
        with suppress(InterruptedError), game.campaign.batch():  # its number is used again
            game.run("roll d6")
            check()
            raise InterruptedError
        game.run(line)
        check()
