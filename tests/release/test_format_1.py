"""A campaign saved by the first release opens, whole, in this one.

Never make these pass by changing format-1/. They leave room for new topics, new fields with
defaults on aggregates, new views and columns, and corrected rules.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kronika import Campaign, speaking
from kronika.core.model import TOPICS
from kronika.core.requests import Command
from kronika.core.rules import RULES, Modifier
from kronika.core.ruleset import load_definitions
from kronika.core.words import split_line
from kronika.history.audit import audit
from kronika.history.copies import export_log, import_log
from kronika.journal import codec
from kronika.journal.moves import Branch, play_move
from kronika.journal.timeline import notices, throws_in
from kronika_cli.output.terminal import render
from kronika_cli.parsing.options import Options
from kronika_cli.session import Session
from kronika_projections.narration.sentences import narrate
from tools import freeze
from tools.stored_shapes import SHAPES_FILE, is_readable, read

FOLDER = Path(__file__).with_name("format-1")
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
STATE = EXPECTED["aggregates"]
TOPICS_RELEASED = 261
ONLY_NAMES_AND_NUMBERS = {"army.damaged.1", "army.strength-changed.1"}


def opened(folder):
    return Campaign.open(shutil.copy(FOLDER / "campaign.kronika", folder), author="gm")


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    """For tests that only read."""
    with opened(tmp_path_factory.mktemp("frozen")) as campaign:
        yield campaign


@pytest.fixture
def campaign(tmp_path):
    with opened(tmp_path) as campaign:
        yield campaign


@pytest.fixture
def say(campaign):
    session = Session(Options(), campaign)
    return lambda line: render(session.run_line(split_line(line), campaign.path.parent).blocks())


def operations(campaign):
    return list(campaign.log.operations(0, campaign.log.head()))


def events(campaign):
    """Voided ones too."""
    return [entry.body for entry in campaign.log.events(0, campaign.log.head())]


def as_known(found, expected):
    """`found`, without the fields that a later release has added."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: as_known(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(as_known, found, expected))
    return found


def test_it_verifies(frozen):
    found, expected = frozen.verify(), EXPECTED["verification"]
    assert found.ok, found.problem
    assert {key: getattr(found, key) for key in expected} == expected


def test_its_state_is_the_same(frozen):
    assert as_known(freeze.aggregates(frozen), STATE) == STATE
    assert frozen.digest() == EXPECTED["digest"]


def test_commands_see_that_state_whether_or_not_its_snapshots_still_serve(campaign):
    with closing(sqlite3.connect(campaign.path)) as database:
        assert database.execute("SELECT count(*) FROM stored_snapshots").fetchone()[0]
    present = campaign.replay()
    loaded = {stream: freeze.plain(present.load(stream)) for stream in STATE}
    assert as_known(loaded, STATE) == STATE


@pytest.mark.parametrize("moment", EXPECTED["moments"])
def test_its_past_is_the_same(frozen, moment):
    assert freeze.digests(frozen, moment) == EXPECTED["moments"][moment]


def test_its_views_add_up_the_same(frozen):
    assert as_known(freeze.view_totals(frozen), EXPECTED["views"]) == EXPECTED["views"]


def test_it_holds_every_topic_of_the_release_and_each_is_still_readable(frozen):
    load_definitions()
    held = freeze.topics_in(frozen)
    assert held == EXPECTED["topics"]
    assert len(held) == TOPICS_RELEASED
    assert set(held) <= read(SHAPES_FILE).keys()
    assert [topic for topic in held if not is_readable(topic, TOPICS)] == []


def test_it_holds_every_kind_of_operation_and_notice(frozen):
    kinds = {operation.kind for operation in operations(frozen)}
    assert kinds == {"start", "play", "undo", "redo", "amend", "notice"}
    sent = {notice.what for _number, notice in notices(frozen.log)}
    assert sent == {"report", "commitment", "receipt", "fork"}


def test_every_stored_command_decodes(frozen):
    moves = [move for operation in operations(frozen) for move in operation.moves]
    assert len(moves) > 200
    assert all(isinstance(codec.command_in(move), Command) for move in moves)


def test_every_event_is_told_in_both_languages(frozen):
    load_definitions()
    told, translated = set(), set()
    for event in events(frozen):
        with speaking("en"):
            english = [line.text for line in narrate([event], details=True)]
        with speaking("pl"):
            polish = [line.text for line in narrate([event], details=True)]
        assert len(english) == len(polish), event
        told |= {event.topic} if english else set()
        translated |= {event.topic} if english != polish else set()
    assert len(told) > 140  # a few kinds are bookkeeping, and need no words
    assert told - translated <= ONLY_NAMES_AND_NUMBERS


def modifiers_in(value):
    if isinstance(value, Modifier):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from modifiers_in(item)
    else:
        for field in getattr(value, "__struct_fields__", ()):
            yield from modifiers_in(getattr(value, field))


def test_every_rule_that_it_cites_is_known(frozen):
    load_definitions()
    cited = {modifier.rule for modifier in modifiers_in(tuple(events(frozen)))}
    assert len(cited) > 30
    assert cited - RULES.keys() == set()


def test_its_audit_runs_and_does_not_depend_on_the_language(frozen):
    found = []
    for language in ("en", "pl"):
        with speaking(language):
            found.append([(one.kind, one.operation) for one in audit(frozen.timeline())])
    assert found[0] == found[1]
    assert {"override", "reroll", "corrected-die"} <= {kind for kind, _operation in found[0]}


def test_its_export_imports_byte_for_byte(frozen, tmp_path):
    first, second = tmp_path / "first.jsonl", tmp_path / "second.jsonl"
    export_log(frozen, first)
    import_log(first, tmp_path / "imported.kronika")
    with Campaign.open(tmp_path / "imported.kronika") as imported:
        assert list(imported.log.store.rows()) == list(frozen.log.store.rows())
        assert imported.digest() == EXPECTED["digest"]
        export_log(imported, second)
    assert first.read_bytes() == second.read_bytes()


def test_it_rolls_the_same_next_dice(campaign):
    assert freeze.next_faces(campaign) == EXPECTED["next faces"]


def test_what_was_left_open_is_played_on_and_undone(campaign, say):
    lines = ["fence answer Anna: wound", "battle round Ogres: 15 Trolls: 10", "turn end"]
    assert "Żaneta" in say(lines[0])
    assert "Round 3" in say(lines[1])
    assert "Aldor: the orders" in say(lines[2])
    assert campaign.verify().ok
    for _line in lines:
        say("undo")
    assert campaign.digest() == EXPECTED["digest"]


def test_its_old_operations_are_undone_and_amended(campaign, say):
    say("undo first-turn --cascade")
    assert campaign.digest() != EXPECTED["digest"]
    say("redo")
    assert campaign.digest() == EXPECTED["digest"]

    say("amend hoard --apply --drop -- kingdom bp Aldor 1000 more")
    treasury = STATE["kingdom/aldor"]["treasury"]
    assert campaign.replay().load("kingdom/aldor").treasury > treasury + 900
    assert campaign.verify().ok
    say("undo")
    assert campaign.digest() == EXPECTED["digest"]


def test_each_command_still_reads_what_the_first_release_recorded(frozen):
    """Undo follows reads, so a lost one would let play be undone from under what rests on it."""
    timeline, lost = frozen.timeline(), {}
    state = Branch(timeline.replay((0, 0)))
    for happening in timeline.happenings():
        old, dice = happening.move, throws_in(happening.events)
        new = play_move(codec.command_in(old), state, bytes(32), old.id, "", old.reroll, dice).move
        # The nonce is read only to roll, and every die here is on record.
        if missing := {*old.reads, *old.writes} - {*new.reads, *new.writes, f"nonce/{old.turn}"}:
            lost[old.line] = missing
        state.apply(happening.events)
    assert state.load("turn/now").turn > 1
    assert lost == {}
