"""What a release has stored never changes shape. docs/architecture.md says what to do instead."""

import json
from typing import Annotated, Literal

import msgspec
import pytest
from msgspec import Meta, defstruct

from kronika.core.calendar import TurnEnded
from kronika.core.model import AGGREGATES, TOPICS, UPCASTERS
from kronika.core.rules import RULES
from kronika.journal import snapshots
from tools.stored_shapes import (
    RULES_FILE,
    SHAPES_FILE,
    aggregates_fingerprint,
    broken_rules,
    broken_shapes,
    current_rules,
    current_shapes,
    read,
    record,
    shape_of,
)

CURRENT = current_shapes()
RECORDED = read(SHAPES_FILE)


def test_no_recorded_shape_has_changed_or_gone_without_an_upcaster():
    assert list(broken_shapes(RECORDED, CURRENT)) == []


def test_no_recorded_rule_has_gone_or_stopped_reading_its_values():
    assert list(broken_rules(read(RULES_FILE))) == []


def test_every_topic_and_rule_is_recorded():
    new = (CURRENT.keys() - RECORDED.keys()) | (current_rules().keys() - read(RULES_FILE).keys())
    assert not new, "run `python tools/stored_shapes.py`"


def test_the_snapshot_stamp_follows_the_aggregates():
    assert aggregates_fingerprint() == snapshots.AGGREGATE_SHAPES, (
        "an aggregate changed: put the new value in journal/snapshots.py"
    )


# The rest shows that those checks can fail.


def event(*fields, name="Inner", **options):
    """The shape of a record that holds these fields two levels down."""
    inner = defstruct(name, fields, **options)
    return shape_of(defstruct("Outer", [("parts", dict[str, tuple[inner | None, ...]])]))


FACE, SOURCE = ("face", int), ("source", Literal["rolled", "typed"], "rolled")
CHANGES = {
    "a field added": event(FACE, SOURCE, ("sides", int, 20)),
    "a field removed": event(FACE),
    "a field renamed": event(("value", int), SOURCE),
    "another stored name": event(FACE, SOURCE, rename="upper"),
    "another type": event(("face", str), SOURCE),
    "a limit": event(("face", Annotated[int, Meta(le=20)]), SOURCE),
    "another default": event(FACE, (*SOURCE[:2], "typed")),
    "another literal": event(FACE, ("source", Literal["rolled", "entered"], "rolled")),
    "a tag": event(FACE, SOURCE, tag="die"),
    "an array": event(FACE, SOURCE, array_like=True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_deep_inside_is_caught(change):
    faults = list(broken_shapes({"a.b.1": event(FACE, SOURCE)}, {"a.b.1": CHANGES[change]}))
    assert faults
    assert all(fault.startswith("a.b.1: parts") for fault in faults)


def test_a_class_may_be_renamed():
    assert event(FACE, SOURCE, name="Die") == event(FACE, SOURCE)


def test_a_topic_may_go_only_with_upcasters_that_lead_somewhere(monkeypatch):
    recorded, current = {"a.b.1": event(FACE)}, {"a.b.3": event(FACE, SOURCE)}
    assert "a.b.1 is gone" in next(broken_shapes(recorded, current))
    monkeypatch.setitem(UPCASTERS, "a.b.1", ("a.b.2", dict))
    assert "a.b.1 is gone" in next(broken_shapes(recorded, current))
    monkeypatch.setitem(UPCASTERS, "a.b.2", ("a.b.3", dict))
    assert list(broken_shapes(recorded, current)) == []


def test_a_lost_rule_and_a_new_required_column_are_caught(monkeypatch):
    recorded = read(RULES_FILE)
    monkeypatch.delitem(RULES, "wstega.trait-dice")
    monkeypatch.setattr(RULES["realm.terrain"], "shape", dict[str, defstruct("Row", ["height"])])
    table, gone = broken_rules(recorded)
    assert "realm.terrain cannot read" in table
    assert "wstega.trait-dice is gone" in gone


def test_the_tool_adds_a_topic_but_refuses_to_alter_one(tmp_path, monkeypatch):
    files = shapes, _rules = tmp_path / "shapes.json", tmp_path / "rules.json"
    shapes.write_text(json.dumps({TurnEnded.topic: CURRENT[TurnEnded.topic]}))
    assert record(*files) == []
    assert read(shapes) == CURRENT

    class Longer(TurnEnded, frozen=True):
        season: str = ""

    monkeypatch.setitem(TOPICS, TurnEnded.topic, Longer)
    assert record(*files) == [f"{TurnEnded.topic}: season was absent, and is str = ''"]
    assert read(shapes) == CURRENT


def test_a_change_in_a_part_of_an_aggregate_changes_the_fingerprint(monkeypatch):
    prints = set()
    for default in (0, 1):
        part = defstruct("Part", [("rounds", int, default)])
        monkeypatch.setitem(AGGREGATES, "siege", defstruct("Siege", [("camp", part)]))
        prints.add(aggregates_fingerprint())
    assert len(prints) == 2


def test_a_snapshot_of_other_shapes_is_ignored(game, monkeypatch):
    game.run("turn set 5")
    store, stream = game.campaign.log.store, game.events()[0].stream()
    folded = snapshots.Folded(game.campaign.replay().load(stream), 1, 1, (1, 0))
    with store.transaction():
        snapshots.save_snapshot(store, stream, folded)
    found = snapshots.find_snapshot(store, stream, 1)
    assert found == msgspec.structs.replace(folded, snapshot_version=1)
    monkeypatch.setattr(snapshots, "AGGREGATE_SHAPES", "other")
    assert snapshots.find_snapshot(store, stream, 1) == snapshots.Folded()
