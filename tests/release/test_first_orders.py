"""Orders that the first release stored as text keep their meaning, however the reader changes.

Never make these pass by changing first-orders/. That release played its campaigns, and made of
each post what posts.jsonl says; a failure is given by the code of its message. The posts are
model-written or generated.
"""

import json
import lzma
from contextlib import ExitStack
from pathlib import Path

import msgspec
import pytest

from kronika import Campaign, speaking
from kronika.commands import EnterBP
from kronika.history.audit import audit
from kronika.history.copies import import_log
from kronika.rulesets.realm.orders import reader
from kronika.rulesets.realm.orders.events import OrderFailed
from kronika.rulesets.realm.orders.kinds import FIRST_KINDS
from kronika.rulesets.realm.orders.plans import Contested
from kronika.rulesets.realm.orders.post import split_post
from kronika.rulesets.realm.orders.readings import PostReading
from tests.prose.deeds import deeds
from tests.release.test_format_1 import as_known

FOLDER = Path(__file__).with_name("first-orders")
POSTS = [json.loads(line) for line in (FOLDER / "posts.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def campaigns(tmp_path_factory):
    folder, opened = tmp_path_factory.mktemp("first-orders"), {}
    with ExitStack() as stack:
        for packed in FOLDER.glob("*.xz"):
            export = folder / packed.stem
            export.write_bytes(lzma.decompress(packed.read_bytes()))
            import_log(export, path := export.with_suffix(".kronika"))
            opened[export.stem] = stack.enter_context(Campaign.open(path))
        yield opened


def outcome(world, kingdom, post):
    plan = reader.plan_post(world, kingdom, post, Contested())
    found = {
        "accepted": [
            (at.line, type(command).__name__, command) for at, _, command in plan.accepted
        ],
        "failed": [(at.line, failure.code) for at, failure in plan.refused],
        "messages": [(message.line, message.text) for message in post.messages],
    }
    return json.loads(msgspec.json.encode(found))


def test_each_post_means_what_it_did(campaigns):
    assert len(POSTS) == 498
    for post in POSTS:
        world, kingdom = campaigns[post["campaign"]].world(post["at"]), post["kingdom"]
        found = outcome(world, kingdom, split_post(post["text"]))
        assert as_known(found, post) == {key: post[key] for key in found}, post["text"]


def test_what_it_understood_whole_means_the_same_when_sent_today(campaigns, monkeypatch):
    monkeypatch.setattr(reader, "sender_of", lambda _world, _post, sender: sender)  # any header
    understood = [post for post in POSTS if post["accepted"] and not post["failed"]]
    changed = []
    for post in understood:
        world, kingdom = campaigns[post["campaign"]].world(post["at"]), post["kingdom"]
        stored = msgspec.json.encode(reader.read_post(world, post["text"], kingdom))
        today = deeds(world, kingdom, msgspec.json.decode(stored, type=PostReading))
        if today != deeds(world, kingdom, split_post(post["text"])):
            changed.append(post["text"])
    # The first is a quotation. Of the second's three lines, the release kept only the last.
    faults = ["&gt; war: Brevia", "Włócznicy: in battle: - ostroznie"]
    assert (len(understood) > 200, [text[:33] for text in changed]) == (True, faults)


def test_their_reader_knows_no_new_verb():
    verbs = (FOLDER / "verbs.txt").read_text("utf-8").splitlines()
    assert [f"{kind.id}: {kind.verbs}" for kind in FIRST_KINDS if kind.verbs] == verbs


def test_a_better_reader_is_never_asked(campaigns, monkeypatch):
    monkeypatch.setattr(reader, "read_post", lambda *_: PostReading())
    crowns = campaigns["four-crowns"]
    assert crowns.digest() == "418729649f6fc500488b9c4df00f1e60900fed0a2f3abc1e6d0e5db1235cd549"
    assert [one for one in audit(crowns.timeline()) if one.kind == "newer-code"] == []
    assert [one.operation for one in crowns.amend(53).revised] == [53]


def test_a_failure_stored_as_prose_reads_as_it_did_and_is_not_revised(campaigns):
    crowns = campaigns["four-crowns"]
    rows = crowns.log.store.rows()
    stored = [json.loads(row[3])[-1]["refusal"] for row in rows if row[2] == "orders.failed.1"]
    events = [entry.body for entry in crowns.log.events(0, crowns.log.head())]
    failures = [event for event in events if isinstance(event, OrderFailed)]
    assert len(failures) == 2
    for event, prose in zip(failures, stored, strict=True):
        for language, text in prose:
            with speaking(language):
                assert str(event.refusal) == text

    revised = crowns.amend(53, EnterBP("Seaholm", 1, "a find"), insert="before").revised
    again = [e for one in revised for e in one.new_events if isinstance(e, OrderFailed)]
    assert "prose" not in {event.refusal.code for event in again}
    assert [e for e in again if e.kingdom != "Seaholm"] == [
        e for e in failures if e.kingdom != "Seaholm"
    ]
