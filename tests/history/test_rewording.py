"""A failed order's event holds a code, which a later release may word otherwise."""

import pytest

from kronika.core.errors import Wording, wording, wordings_of
from kronika.history.audit import audit


@pytest.fixture
def reworded(game, monkeypatch):
    game.play(
        """
        kingdom add Aldor --treasury 5 --income 2
        kingdom add Brevia --treasury 5 --income 2
        kingdom bp Aldor 1 gift --label gift
        orders submit --kingdom Aldor --text "send 900 BP to Brevia"
        turn end
        """
    )
    assert "orders.failed.3" in [event.topic for event in game.events()]
    monkeypatch.setattr("kronika.core.errors.wording", wording.__wrapped__)  # past its cache
    monkeypatch.setitem(wordings_of("kronika.rulesets.realm"), "short-of-bp", Wording("Too dear."))
    assert "fails. Too dear." in game.say("log 5")
    return game


def test_new_words_are_no_finding_of_the_audit(reworded):
    assert audit(reworded.campaign.timeline()) == []


def test_an_amendment_does_not_blame_newer_code_for_new_words(reworded):
    amendment = reworded.campaign.amend("gift", remove=True)
    assert [revised.code_changed for revised in amendment.revised] == [False, False]
