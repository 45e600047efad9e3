import random

import pytest

from kronika import Campaign, FileProblem, Refusal
from kronika.history.receipts import issue_receipt
from kronika.queries import ShowKingdom
from kronika.rulesets.common.dice import RollDice


def opened(game, name):
    return Campaign.open(game.folder / f"{name}.kronika")


def next_faces(campaign):
    return campaign.do(RollDice("20d20")).result.faces


@pytest.fixture
def exported(war):
    war.play(
        'kingdom add "Żmudź ""\\u0041"""\nundo\nredo\namend 4 --apply --after -- roll 1d6 --label x'
    )
    war.run("export log.jsonl")
    return war.folder / "log.jsonl"


def test_export_and_import_are_byte_exact(war, exported):
    war.run("import log.jsonl back")
    with opened(war, "back") as back:
        assert list(back.log.store.rows()) == list(war.campaign.log.store.rows())
        assert back.digest() == war.digest()
        assert next_faces(back) != next_faces(war.campaign)
    assert war.campaign.secret.hex() not in exported.read_text("utf-8")


def test_an_export_that_notepad_saved_again_still_imports(war, exported):
    exported.write_bytes(b"\xef\xbb\xbf" + exported.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert war.run("import log.jsonl back")["operations"] == 17


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text.replace(b'"amount":60', b'"amount":90', 1), "Operation 1 is"),
        (lambda text: text[: text.index(b"army march Riders")], "Operation 11 is"),
        (
            lambda text: b"".join(text.splitlines(True)[:2]),
            "Operation 1 is the first bad one: it is cut",
        ),
        (lambda text: text.replace(b"army.recruited.1", b"os:system"), "Operation 6 is"),
        (lambda text: text.replace(b'"kronika":1', b'"kronika":2'), "newer Kronika"),
        (lambda text: b"name,cr\n", "not a Kronika export"),
    ],
)
def test_a_damaged_export_is_named_and_makes_no_file(war, exported, damage, message):
    exported.write_bytes(damage(exported.read_bytes()))
    before = set(war.folder.iterdir())
    assert message in war.refused("import log.jsonl back", FileProblem)
    assert set(war.folder.iterdir()) == before


def test_no_single_changed_byte_gets_through(war, exported):
    whole, rng = exported.read_bytes(), random.Random(5)
    for _ in range(40):
        at = rng.randrange(len(whole))
        exported.write_bytes(
            whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :]
        )
        assert war.refused("import log.jsonl back", FileProblem)


def test_a_backup_is_the_same_campaign_with_the_same_dice(war):
    first, second = war.run("backup")["file"], war.run("backup")["file"]
    assert first != second
    with Campaign.open(first) as copy:
        assert (copy.path.parent.name, copy.verify()) == ("backups", war.campaign.verify())
        assert next_faces(copy) == next_faces(war.campaign)
    assert "already exists" in war.refused("backup game.kronika")


def test_a_fork_has_the_corrected_past_and_its_own_dice(war):
    war.run("amend raised --before --apply -- kingdom bp Aldor 5 gift")
    war.run("fork what-if --at turn:1")
    war.run("fork as-was --at turn:1 --as-recorded")
    with opened(war, "what-if") as fork, opened(war, "as-was") as as_was:
        assert fork.digest() == war.campaign.digest("turn:1")
        assert (
            fork.ask(ShowKingdom("Aldor")).treasury == as_was.ask(ShowKingdom("Aldor")).treasury + 5
        )
        assert fork.verify().ok
        assert fork.secret not in (war.campaign.secret, as_was.secret)
    assert war.run("diff turn:1 --against what-if.kronika")["differences"] == []


def test_a_fork_cannot_reveal_the_originals_secret(war):

    war.run("fork what-if")
    with (
        opened(war, "what-if") as fork,
        pytest.raises(Refusal, match="secret that this file lacks"),
    ):
        issue_receipt(fork, 2)
