"""The campaign file: what is refused, what is left alone, and what damage is found."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from kronika import Campaign, FileProblem, Refusal
from kronika.core.calendar import TurnEnded
from kronika.core.model import TOPICS, Stored
from kronika.journal import codec
from kronika.journal.records import Entry
from kronika.rulesets.common.dice import RollDice
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session


def edit(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.fixture
def saved(game):
    game.play("kingdom add Aldor --treasury 100 --income 10\nroll 2d6 3 4\nturn end\nroll 1d8")
    return game.campaign.path


def test_a_mistyped_path_creates_nothing(tmp_path):
    with pytest.raises(FileProblem, match="no campaign at"):
        Campaign.open(tmp_path / "nope.kronika")
    with pytest.raises(FileProblem, match="no folder"):
        Campaign.create(tmp_path / "nope" / "a.kronika")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kind", ["text", "empty", "database", "wal database"])
def test_another_kind_of_file_is_left_untouched(tmp_path, kind):
    path = tmp_path / "other.kronika"
    path.write_bytes(b"dear diary\n" * 50 if kind == "text" else b"")
    if "database" in kind:
        edit(path, f"PRAGMA journal_mode = {'WAL' if 'wal' in kind else 'DELETE'}")
        edit(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(FileProblem, match="not a Kronika campaign"):
        Campaign.open(path)
    with pytest.raises(FileProblem, match="already exists"):
        Campaign.create(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize("name", ["a b", "a#1", "what?", "Żółć 100%", "x&mode=memory"])
def test_awkward_paths(tmp_path, name):
    path = tmp_path / f"{name}.kronika"
    with Campaign.create(path) as campaign:
        campaign.do(RollDice("1d6"))
    with Campaign.open(path) as campaign:
        assert campaign.verify().operations == 1
    assert list(tmp_path.iterdir()) == [path]


def test_a_copy_of_an_open_campaign_is_whole(game, saved, tmp_path):
    with Campaign.open(shutil.copy(saved, tmp_path / "copy.kronika")) as copy:
        assert (copy.digest(), copy.verify().operations) == (game.digest(), 4)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 2", "newer Kronika"),
        (
            "CREATE TRIGGER t AFTER INSERT ON stored_events BEGIN DELETE FROM secrets; END",
            "trigger",
        ),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(saved, statement, message):
    edit(saved, statement)
    with pytest.raises(FileProblem, match=message):
        Campaign.open(saved)


def test_a_cut_file_is_not_loaded(saved, tmp_path):
    cut = tmp_path / "cut.kronika"
    cut.write_bytes(saved.read_bytes()[:-4096])
    with pytest.raises(FileProblem, match="cut short"), Campaign.open(cut) as campaign:
        campaign.digest()


@pytest.mark.parametrize(
    ("statement", "first_bad"),
    [
        ("UPDATE stored_events SET state = CAST(replace(state, '[3,4]', '[6,6]') AS BLOB)", 2),
        ("UPDATE stored_events SET state = CAST(replace(state, 'roll 1d8', 'x') AS BLOB)", 4),
        ("DELETE FROM stored_events WHERE topic = 'turn.ended.1'", 3),
        ("DELETE FROM stored_events WHERE rowid = (SELECT max(rowid) FROM stored_events)", 4),
        ("UPDATE stored_events SET state = x'ff00' WHERE topic = 'table.rolled.1'", 2),
        ("UPDATE stored_events SET state = NULL WHERE topic = 'table.rolled.1'", 2),
        ("UPDATE stored_events SET topic = 'os:system' WHERE topic = 'turn.ended.1'", 3),
    ],
)
def test_verify_names_the_first_bad_operation(game, saved, statement, first_bad):
    edit(saved, statement)
    found = game.campaign.verify()
    assert (found.ok, found.first_bad_operation) == (False, first_bad)
    assert game.reply("verify").status == 1


@pytest.mark.parametrize("line", ["kingdom show Aldor", "turn end", "sql ledger", "export a.jsonl"])
@pytest.mark.parametrize(
    ("statement", "first_bad"),
    [
        ("UPDATE stored_events SET state = CAST(replace(state, ':110', ':910') AS BLOB)", 3),
        ("DELETE FROM stored_events WHERE topic = 'kingdom.added.1'", 1),
        ("DELETE FROM stored_events WHERE rowid = (SELECT max(rowid) FROM stored_events)", 4),
    ],
)
def test_an_edited_log_is_never_loaded_as_if_whole(saved, line, statement, first_bad):
    edit(saved, statement)
    with (
        closing(Session(Options(campaign=str(saved)))) as session,
        pytest.raises(FileProblem) as caught,
    ):
        session.run_line(line.split(), saved.parent)
    assert f"Operation {first_bad} is the first bad one" in str(caught.value)


def test_a_topic_never_names_code_to_import(saved, tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'sprung')!r}, 'w')")
    monkeypatch.syspath_prepend(tmp_path)
    edit(saved, "UPDATE stored_events SET topic = 'trap:Event' WHERE topic = 'turn.ended.1'")
    with Campaign.open(saved) as campaign, pytest.raises(FileProblem):
        campaign.digest()
    assert not (tmp_path / "sprung").exists()


def test_the_environment_cannot_reconfigure_the_store(tmp_path, monkeypatch):
    monkeypatch.setenv("PERSISTENCE_MODULE", "nothing.here")
    monkeypatch.setenv("APPLICATION_RECORDER_TOPIC", "nothing:Here")
    with Campaign.create(tmp_path / "a.kronika") as campaign:
        assert campaign.do(RollDice("1d6")).operation == 1


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE stored_snapshots",
        "UPDATE stored_snapshots SET state = CAST(replace(state, ':1', ':7') AS BLOB)",
        "UPDATE stored_snapshots SET originator_version = originator_version - 1",
        "UPDATE stored_snapshots SET state = NULL",
    ],
)
def test_snapshots_are_disposable(game, damage):
    game.play("kingdom add Aldor --income 0\n" + "kingdom bp Aldor 1 gift\n" * 130)
    assert game.campaign.log.store.snapshot("kingdom/aldor", 999)
    edit(game.campaign.path, damage)
    with Campaign.open(game.campaign.path) as reopened:
        assert reopened.digest() == game.digest()
    assert game.play("kingdom bp Aldor 1 gift\n" * 80 + "kingdom show Aldor")["treasury"] == 210


def test_a_failed_batch_leaves_nothing_even_in_memory(game):
    game.run("kingdom add Aldor --treasury 5 --income 0")
    with pytest.raises(Refusal):
        game.play("kingdom bp Aldor 1 gift\nkingdom show Nowhere")
    with Campaign.open(game.campaign.path) as other:
        other.do(RollDice("1d6"))
    assert game.run("kingdom show Aldor")["treasury"] == 5


def test_a_wrong_type_is_refused_before_it_is_stored(game):
    with pytest.raises(Exception, match="notation"):
        game.campaign.do(RollDice(6))
    assert game.campaign.log.head() == 0


def test_a_retired_topic_is_upcast(monkeypatch):
    monkeypatch.setitem(codec.UPCASTERS, "turn.over.1", ("turn.over.2", lambda f: {"n": f["week"]}))
    monkeypatch.setitem(
        codec.UPCASTERS, "turn.over.2", ("turn.ended.1", lambda f: {"turn": f["n"]})
    )

    class TurnOver(Stored, frozen=True):
        week: int

    TurnOver.topic = "turn.over.1"
    entry = codec.to_entry(*codec.to_row(Entry("turn/now", 1, 4, (4, 0), 0, TurnOver(3))))
    assert (entry.operation, entry.body) == (4, TurnEnded(3))


@pytest.mark.parametrize(
    ("topic", "advice"),
    [("table.rolled.9", "upgrade"), ("joust.tilted.1", "needs the rule set “joust”")],
)
def test_a_sound_log_with_an_unknown_topic_is_no_damage(game, monkeypatch, topic, advice):
    kind = type(game.campaign.preview(RollDice("1d6", (3,))).events[0])
    with monkeypatch.context() as patch:
        patch.setattr(kind, "topic", topic)
        patch.setitem(TOPICS, topic, kind)
        game.run("roll 1d6")
    codec.reader.cache_clear()
    found = game.campaign.verify()
    assert (found.ok, found.first_bad_operation) == (False, None)
    assert advice in found.problem
    assert "backup" not in found.problem
    assert advice in game.refused("log 1")
