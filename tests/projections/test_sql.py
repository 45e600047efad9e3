import json
import subprocess
import sys

import duckdb
import pytest

from kronika import BadInput, Refusal
from kronika_projections import History, connect, query
from kronika_projections.warehouse.queries import run_query
from kronika_projections.warehouse.schema import public_views
from tests.game import Game


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("sql") / "game.kronika")
    game.play('roll 2d6 3 4 --by "=Łotr"\nroll d20 17 --by Ann')
    yield game
    game.session.close()


def test_an_empty_campaign_has_empty_tables(new_game):
    with History(new_game().campaign) as history:
        filled = {view: rows for view in public_views() if (rows := run_query(history, view).rows)}
    assert filled == {"turns": ((1, None, False),)}


def test_rows_are_plain_json(game):
    sql = (
        "select sum(face), 1.5, 2.0 a, 'nan'::double a, date '2020-01-02', [1.5], {k: 1} from rolls"
    )
    result = game.run(f'sql "{sql}; -- a comment"')
    assert result["rows"] == [[24, 1.5, 2, "nan", "2020-01-02", [1.5], {"k": 1}]]
    assert result["columns"][2:4] == ["a", "a"]
    assert game.run('sql "select now()"')["rows"][0][0].startswith("20")


@pytest.mark.parametrize(
    "sql",
    [
        "delete from rolls",
        "create table t as select 1",
        "select 1; select 2",
        "copy rolls to 'out.csv'",
        "attach 'other.db'",
        "install sqlite",
        "set memory_limit = '9GB'",
        "select * from read_text('game.kronika')",
        "select * from 'notes.csv'",
        "select (select count(*) from duckdb_settings())",
        "from query('select 1')",
    ],
)
def test_a_query_only_reads_the_views(game, sql):
    with pytest.raises(Refusal):
        query(game.campaign, sql)


def test_the_session_itself_is_confined(game):
    (game.folder / "notes.txt").write_text("private")
    with History(game.campaign) as history:
        for sql in (f"from read_text('{game.folder}/notes.txt')", "set threads = 1"):
            with pytest.raises(duckdb.Error, match="configuration"):
                history.rows(sql)


def test_a_mistake_gets_the_message_and_the_nearest_name(game):
    assert "Did you mean rolls?" in game.refused('sql "from rols"', BadInput)
    assert "column is face, in: rolls" in game.refused('sql "select fase from rolls"', BadInput)
    assert "column is amount, in: ledger" in game.refused('sql "select amont from turns"')
    assert 'syntax error at or near "selec"' in game.refused('sql "selec 1"', BadInput)


def test_a_runaway_query_stops_at_its_limit(game):
    with pytest.raises(Refusal, match="time limit"):
        query(game.campaign, "select sum(hash(range)) from range(100000000000000)", timeout=0.05)
    with pytest.raises(Refusal, match="memory limit"):
        query(game.campaign, "select list(repeat('x', 100000) || range) from range(10000000)")
    endless = query(game.campaign, "from range(100000000000000)", limit=3)
    assert (endless.rows, endless.truncated) == (((0,), (1,), (2,)), True)
    assert "there are more" in game.say('sql "from range(300)"')
    assert "--limit" in game.refused('sql "from range(100001)" --csv')


def test_the_schema_is_listed_in_both_languages(game):
    assert [view["name"] for view in game.run("sql")["views"]] == list(public_views())
    assert "Każda kość" in game.say("sql", "pl")


def test_a_query_file_reads_as_windows_saves_it(game):
    text = "-- Łotr's dice\r\nselect\u00a0sum(face)\r\nfrom rolls where roller = '=Łotr';\r\n"
    for encoding in ("utf-16", "cp1250", "utf-8-sig"):
        (game.folder / "q.sql").write_bytes(text.encode(encoding))
        assert game.run("sql --file q.sql")["rows"] == [[7]]


def test_results_are_written_in_each_format(game):
    line = 'sql "select roller, face from rolls order by seq, die"'
    rows = [("=Łotr", 3), ("=Łotr", 4), ("Ann", 17)]
    for suffix in ("csv", "json", "parquet", "duckdb"):
        game.run(f"{line} --output out.{suffix}")
    out = game.folder / "out"
    csv = "roller,face\n'=Łotr,3\n'=Łotr,4\nAnn,17\n"
    assert out.with_suffix(".csv").read_text("utf-8-sig") == game.say(f"{line} --csv") == csv
    assert list(map(tuple, json.loads(out.with_suffix(".json").read_bytes())["rows"])) == rows
    assert duckdb.sql(f"from '{out}.parquet'").fetchall() == rows
    with duckdb.connect(f"{out}.duckdb") as db:
        assert db.execute("from result").fetchall() == rows
    assert ".parquet" in game.refused(f"{line} --output out.xls", BadInput)


def test_a_standalone_file_holds_the_views_and_nothing_else(game):
    game.run("sql --output all.duckdb")
    with duckdb.connect(str(game.folder / "all.duckdb")) as db:
        tables = db.execute("select table_name from duckdb_tables()").fetchall()
        assert sorted(name for (name,) in tables) == sorted(public_views())
        assert db.execute("select sum(face) from rolls").fetchone() == (24,)


def test_a_notebook_gets_a_database_of_its_own(game):
    with connect(game.campaign, at=1) as db:
        assert db.execute("delete from rolls").fetchone() == (2,)
    assert query(game.campaign, "select count(*) from rolls").rows == ((3,),)


def test_playing_does_not_load_duckdb(tmp_path):
    code = """import sys, kronika_projections
from kronika_cli.main import main
for words in (["new", "a.kronika"], ["roll", "d6"], ["help"]): assert main(words) == 0
assert "duckdb" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True, capture_output=True)
