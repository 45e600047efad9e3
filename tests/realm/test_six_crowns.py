"""The whole kingdom game in twin campaigns. `benchmarks/long_game.py` plays 200 turns of it."""

from tests.realm.six_crowns import WATCHER, SixCrowns, play_twins
from tests.soundness import check_sql_agrees
from tests.twins import assert_same_to

PLAYED = """
    council.named town.upgraded incident.drawn incident.struck edict.tie-changed
    edict.caravan-arrived edict.explorers-sent pact.made design.given spy.learnt battle.round-fought
    battle.walls-battered
"""


def test_twins_reconcile_and_look_the_same_to_a_kingdom(twins):
    first, second = (SixCrowns(game, 0, variant) for variant, game in enumerate(twins))
    assert list(play_twins(first, second, 8)) == [*range(1, 9)]
    assert set(PLAYED.split()) - first.topics.keys() == set(), first.topics
    assert_same_to(WATCHER, *twins, f"kingdom events {WATCHER}", "pact list", "unit list")
    check_sql_agrees(twins[0].campaign)
