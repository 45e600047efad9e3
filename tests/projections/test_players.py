import pytest

from kronika import BadInput, Refusal
from kronika_projections import History, query
from kronika_projections.warehouse.schema import public_views

WAR = """
map set 0101..0404 --terrain plains
kingdom add Aldor --treasury 100 --population 10000 --economy 20 --stability 20
kingdom add Borvia --treasury 100 --population 10000 --income 10
kingdom war Aldor Borvia
army add Orcs --kingdom Borvia --cr 3 --soldiers 100 --hex 0103
{unseen}
army recruit Spears --kingdom Aldor --cr 3 --soldiers 100 --hex 0101
turn end
army march Spears 0102
turn end
battle start Orcs vs Spears
battle round Orcs: 15 Spears: 12
"""
UNSEEN = """
army recruit Secret --kingdom Borvia --cr 2 --soldiers 100 --hex 0404
army add Wolves --cr 1 --soldiers 100
battle start Orcs vs Wolves
battle round Orcs: 2 Wolves: 2
battle end
roll 3d20 --by Spears
character add Spy --fencing 12 --skill 2 --endurance 12
roll d6
undo
"""


def known(game, kingdom):
    with History(game.campaign, as_kingdom=kingdom) as history:
        return {view: history.rows(f"from {view}") for view in public_views()}


def test_campaigns_that_differ_in_what_a_kingdom_has_not_seen_look_the_same_to_it(new_game):
    plain, secretive = new_game(), new_game()
    plain.play(WAR.format(unseen=""))
    secretive.play(WAR.format(unseen=UNSEEN))
    seen = known(plain, "aldor")
    assert seen == known(secretive, "aldor")
    assert all(seen[view] for view in ("ledger", "recruitments", "marches", "battles", "rolls"))
    borvian = query(secretive.campaign, "select army from recruitments", as_kingdom="Borvia")
    assert borvian.rows == (("Secret",),)
    for words in ("", "luck"):
        line = f"stats {words} --as Aldor"
        assert plain.say(line) == secretive.say(line)
    assert "Secret" not in secretive.refused("stats armies Secrt --as Aldor", Refusal)


def test_the_whole_campaign_is_not_in_a_kingdoms_database(game):
    game.play(WAR.format(unseen=UNSEEN))
    with History(game.campaign, as_kingdom="Aldor") as history:
        tables = history.rows("select database_name, table_name from duckdb_tables()")
    assert sorted(tables) == sorted(("memory", view) for view in public_views())
    with pytest.raises(BadInput):
        query(game.campaign, "from cache.ledger", as_kingdom="Aldor")
    assert query(game.campaign, "from marches", as_kingdom="Aldor", at="turn:1").rows == ()
    assert "Aldor" in game.refused("sql ledger --as Aldr", Refusal)
