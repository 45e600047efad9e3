"""Nothing that users rely on goes or changes, and whatever they are given is on record."""

import pytest

from tools import command_reference, surface


@pytest.fixture(scope="module")
def now():
    return surface.surface()


@pytest.fixture
def recorded():
    return surface.read(surface.RECORD.read_text("utf-8"))


def test_nothing_public_is_removed_or_changed(recorded, now):
    if breaks := surface.broken(recorded, now):
        advice = "Users' scripts and campaigns rely on these. Keep the old beside the new."
        pytest.fail("\n".join([*breaks, advice]), pytrace=False)


def test_everything_public_is_recorded(recorded, now):
    if new := surface.missing(now, recorded):
        advice = "These become promises. If the names are right, run `python tools/surface.py`."
        pytest.fail("\n".join([*(f"new: {what}" for what in new), advice]), pytrace=False)


def test_each_kind_of_difference_is_named(now):
    before = surface.read(surface.written(now))
    assert before == now
    before["command fence duel"] = {}
    before["view rolls"]["colour"] = "VARCHAR"
    before["house rule realm.terrain"]["default.plains.cost"] = "7"
    del before["command undo"]["--cascade"]
    assert surface.broken(before, now) == [
        "removed: command fence duel",
        "removed: view rolls: colour",
        "changed: house rule realm.terrain: default.plains.cost: was 7, is 1.0",
    ]
    assert surface.missing(now, before) == ["command undo: --cascade"]


def test_a_choice_may_gain_a_word_but_neither_lose_one_nor_take_another_type():
    def judged(recorded, value):
        now = surface.with_additions(recorded, {"query": {"fate": value}})
        return now, surface.broken(recorded, now)

    first = {"query": {"fate": "'out' | 'up'"}}
    wider, breaks = judged(first, "'fled' | 'out' | 'up'")
    assert (surface.missing(wider, first), breaks) == (["query: fate, also 'fled'"], [])
    assert judged(wider, "'out' | 'up'")[1] == ["removed: query: fate, also 'fled'"]
    assert judged(first, "'fled' | 'out'")[1]
    assert judged(first, "'out' | 'up' | int")[1]


def test_the_command_reference_is_current():
    current = command_reference.PAGE.read_text("utf-8") == command_reference.page()
    assert current, "Run `python tools/command_reference.py`."
