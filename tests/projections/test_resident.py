"""A cache that stays open gives what the shared one does."""

import gc
import tempfile

import pytest

from kronika import KronikaError
from kronika_projections import History
from kronika_projections.statistics.charts import fortunes
from kronika_projections.statistics.queries import EVERY_TURN
from kronika_projections.statistics.realm import growth
from kronika_projections.statistics.topics import TOPICS, counted_in
from kronika_projections.warehouse import loader
from kronika_projections.warehouse.cache import cache_path
from kronika_projections.warehouse.engine import new_session
from kronika_projections.warehouse.queries import run_query
from kronika_projections.warehouse.resident import ResidentCache
from kronika_projections.warehouse.schema import feeds, public_views
from kronika_projections.warehouse.sources import bind, insertion
from tests.game import SAMPLES

LEDGER = "SELECT turn, kingdom, amount, balance FROM ledger ORDER BY ALL"
PARTLY_LOADED = ("armies", "army_changes", "kingdom_turns", "ledger", "rolls")


def test_it_follows_play_corrections_and_another_campaign_in_its_place(game, new_game):
    resident, other, seen = ResidentCache(), new_game(), []
    other.play("kingdom add Cyrna --treasury 5")
    steps = [
        "kingdom add Aldor --treasury 50 --income 10",
        *("turn end", "kingdom bp Aldor 4 gift", "turn end", "undo", "redo"),
        *("amend 3 --apply -- kingdom bp Aldor 9 gift", "kingdom rename Aldor Brevia"),
    ]
    for played, line in [
        *((game, line) for line in steps),
        (other, "turn end"),
        (game, "turn end"),
    ]:
        played.run(line)
        for view in ({}, {"at": 1}):
            with History(played.campaign, resident=resident, **view) as warm:
                seen.append(warm.rows(LEDGER))
            with History(played.campaign, **view) as cold:
                assert seen[-1] == cold.rows(LEDGER), line
    assert len(set(map(tuple, seen))) > 6


def test_it_reaches_no_file_and_leaves_none(game, tmp_path, monkeypatch):
    (spare := tmp_path / "spare").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(spare))
    (secret := tmp_path / "secret.csv").write_text("a\n1\n")
    with History(game.campaign, resident=ResidentCache()) as history:
        for sql in (f"FROM '{secret}'", "DELETE FROM stored.moves"):
            with pytest.raises(KronikaError):
                run_query(history, sql)
        assert list(spare.iterdir())
    del history
    gc.collect()
    assert not list(spare.iterdir())


def test_a_kingdom_is_told_the_same_and_its_own_sql_reaches_nothing_else(game):
    game.play((SAMPLES / "dispute.play").read_text("utf-8") + "kingdom rename Brevia Cyrna")
    resident = ResidentCache()

    def told(history):
        counted = [counted_in(history, topic, EVERY_TURN) for topic in TOPICS]
        return counted, fortunes(history), list(growth(history, EVERY_TURN, "Cyrna"))

    seen = []
    for view in (
        {"as_kingdom": "Cyrna"},
        {"as_kingdom": "Aldor", "at": "turn:2"},
    ):
        with History(game.campaign, resident=resident, **view) as warm:
            seen.append(told(warm))
            with pytest.raises(KronikaError):
                run_query(warm, "FROM cache.ledger")
        with History(game.campaign, **view) as cold:
            assert seen[-1] == told(cold)
    assert seen[0] != seen[1]


def test_a_kingdoms_own_sql_gives_the_same_rows_without_a_database_of_its_own(game):
    game.play((SAMPLES / "dispute.play").read_text("utf-8"))
    joined = "SELECT l.*, a.seq FROM ledger l JOIN armies a USING (kingdom) ORDER BY ALL"
    resident, queries = ResidentCache(), [*public_views(), joined]
    with History(game.campaign, resident=resident, as_kingdom="Aldor") as warm:
        found = [run_query(warm, sql) for sql in queries]
        assert warm.lends_known_views
    with History(game.campaign, as_kingdom="Aldor") as cold:
        assert found == [run_query(cold, sql) for sql in queries]
    assert found[-1].rows


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM ledger, cache.main.ledger",
        "SELECT * FROM ledger, witnessed",
        "SELECT (SELECT max(seq) FROM places) FROM ledger",
        "SELECT stored.present_name('army', 'Spears') FROM ledger",
        "SELECT * FROM ledger, (DESCRIBE cache.stored.moves)",
        "SELECT * FROM ledger, query_table('cache.ledger')",
    ],
)
def test_naming_a_public_view_opens_no_way_to_the_rest(game, sql):
    game.play("kingdom add Aldor --treasury 5")
    history = History(game.campaign, resident=ResidentCache(), as_kingdom="Aldor")
    with history, pytest.raises(KronikaError):
        run_query(history, sql)


def test_a_turn_at_a_time_it_gets_the_rows_of_whole_queries(game, monkeypatch):
    """A small batch leaves out most branches and fields of the statements that load it."""
    resident = ResidentCache()
    lines = [
        *(
            "kingdom add Aldor --treasury 50",
            "army add Guard --kingdom Aldor --cr 3 --soldiers 100",
        ),
        *("army add Horde --cr 1 --soldiers 100", "army disband Horde", "turn end"),
    ]
    for line in lines:
        game.run(line)
        with History(game.campaign, resident=resident) as warm:
            short = {view: warm.rows(f"FROM {view} ORDER BY ALL") for view in PARTLY_LOADED}
    monkeypatch.setattr(
        loader,
        "insertion",
        lambda feed, files: f"INSERT INTO {feed.loaded} {bind(feed.query, files)}",
    )
    cache_path(game.campaign.path).unlink()
    with History(game.campaign) as whole:
        assert short == {view: whole.rows(f"FROM {view} ORDER BY ALL") for view in PARTLY_LOADED}
    assert all(short.values())


def test_each_source_alone_can_be_loaded(game, tmp_path):
    db, log = new_session(), game.campaign.log
    loader.load(db, log, 0, log.head(), tmp_path, None)
    (empty := tmp_path / "empty.json").touch()
    for feed in feeds():
        for source in feed.sources:
            files = {"table.rolled" if source == "throws" else source: empty}
            assert db.execute(insertion(feed, files)).fetchall() == [(0,)], (feed.table, source)
