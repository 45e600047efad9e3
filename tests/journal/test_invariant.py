"""After any mix of play, undo, redo and amend, a campaign equals a fresh one that is given only
the live commands and their faces: in its aggregates, in its events, and in DuckDB. An amendment
that keeps later play changes no later event, and leaves ledgers, rosters and maps in agreement.
"""

import random
import tempfile
from collections import Counter
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

from kronika import Campaign, KronikaError
from kronika.journal import codec
from kronika.journal.moves import play_move
from kronika.journal.precedent import Precedent
from kronika.journal.references import find_moment
from kronika.journal.replay import END_OF_TIME, replay_everything
from kronika.journal.writer import Remarks
from kronika_projections import connect
from tests.game import Game
from tests.soundness import check_ledgers, check_sql_agrees, check_things_agree, played_after

AREAS = sorted(path.stem for path in (Path(__file__).parents[1] / "players").glob("*.py"))
FIGHTS = [area for area in AREAS if area in ("characters", "monastyr", "wstega")] or AREAS
# These hold operations' numbers and times, which a fresh campaign does not share.
NUMBERING = ("operation", "position", "recorded", "time", "event", "entry", "sequence", "ordinal")
AUDIT_VIEWS = ("operations", "commands", "voided", "audit")
STEPS = ("play", "undo", "redo", "amend", "keep", "query")


def replay_afresh(campaign, fresh):
    """Play the live commands with their faces; each must give the events on record."""
    with fresh.batch():
        for happening in campaign.timeline().happenings():
            number, move = fresh.log.head() + 1, happening.move
            played = play_move(
                codec.command_in(move),
                fresh.replay(),
                b"another secret",
                (number, (number, 0)),
                move.line,
                move.reroll,
                Precedent.of(happening.events),
            )
            assert unnumbered(played.world.events) == unnumbered(happening.events), move.line
            fresh.writer.append("play", Remarks(), [played])


def unnumbered(events):
    """A loose roll keeps its number when an earlier one is undone."""
    played = (event for event in events if event.topic != "table.faces-carried.1")
    return [e.throw.faces if e.topic == "table.rolled.1" else e for e in played]


def views_of(campaign):
    with connect(campaign) as database:
        columns = database.execute(
            """SELECT table_name, list(column_name ORDER BY ordinal_position)
               FROM information_schema.columns
               WHERE table_schema = 'main' AND table_catalog = current_database() GROUP BY ALL"""
        ).fetchall()
        found = {}
        for view, names in columns:
            kept = [f'"{name}"' for name in names if not name.endswith(NUMBERING)]
            if not view.startswith(AUDIT_VIEWS):
                loose = " WHERE purpose <> 'roll'" if view == "rolls" else ""
                rows = database.execute(f"SELECT {', '.join(kept)} FROM {view}{loose}").fetchall()
                found[view] = Counter(map(repr, rows))
        assert {"rolls", "ledger"} <= found.keys()
        return found


class History:
    def __init__(self, areas, done):
        self.players = [import_module(f"tests.players.{area}") for area in areas]
        self.done = done
        self.folder = tempfile.TemporaryDirectory()
        self.game = Game(Path(self.folder.name, "played.kronika"))

    def set_up(self):
        for player in dict.fromkeys(self.players):
            self.game.play(player.SETUP)
        self.opening = self.game.campaign.log.head()

    def attempt(self, kind, line):
        """Whether it was accepted. A refusal must change nothing."""
        head = self.game.campaign.log.head()
        try:
            self.game.run(line)
        except KronikaError as error:
            assert "damaged" not in str(error), line  # noqa: PT017
            assert kind != "keep" or error.code != "would-drop", line  # noqa: PT017
            assert self.game.campaign.log.head() == head
            return False
        self.done[kind] += 1
        return True

    def line(self, rng):
        return rng.choice(self.players).next_line(rng, self.game)

    def edit(self, rng):
        command = f"-- {self.line(rng)}"
        die = f"--die {rng.randint(1, 3)}={rng.randint(1, 10)}"
        return rng.choice(
            [command, f"--after {command}", f"--before {command}", "--remove", die, die]
        )

    def target(self, rng):
        head = self.game.campaign.log.head()
        earliest = rng.choice([1, *[self.opening] * 5, *[head - 5] * 6])
        return rng.randint(max(1, min(earliest, head)), head)

    def play(self, seed):
        rng = random.Random(seed)
        with self.game.campaign.batch():
            for _ in range(rng.randint(2, 8)):
                self.attempt("play", self.line(rng))

    def undo(self, seed):
        rng = random.Random(seed)
        how = rng.choice(["", self.target(rng), f"{self.target(rng)} --cascade"])
        before = self.game.digest()
        kind = "cascade" if "cascade" in str(how) else "undo"
        if self.attempt(kind, f"undo {how}") and (rng.random() < 0.3 or not self.done["redo"]):
            assert self.attempt("redo", "redo")
            assert self.game.digest() == before

    def redo(self, seed):
        rng = random.Random(seed)
        self.attempt("redo", f"redo {rng.choice(['', '', self.target(rng)])}")

    def amend(self, seed):
        rng = random.Random(seed)
        before = self.game.digest()
        for _ in range(6):
            edit = self.edit(rng)
            if self.attempt("amend", f"amend {self.target(rng)} --apply --drop {edit}"):
                if rng.random() < 0.2:
                    self.game.run("undo")
                    assert self.game.digest() == before
                return

    def keep(self, seed):
        rng, campaign = random.Random(seed), self.game.campaign
        before = self.game.digest()
        for _ in range(6):
            target, moment = sorted(self.target(rng) for _ in range(2))
            kind = rng.choice(["keep", "keep", "keep-from"])
            how, last = (
                (f"--keep-from {moment} --drop", moment) if "-" in kind else ("--keep", target)
            )
            place = find_moment(campaign.log, last).position
            standing = (place[0], END_OF_TIME[0]) if "-" in kind else place
            facts = played_after(campaign, standing)
            if self.attempt(kind, f"amend {target} --apply {how} {self.edit(rng)}"):
                assert played_after(campaign, standing) == facts
                check_things_agree(campaign)
                if rng.random() < 0.2:
                    self.game.run("undo")
                    assert self.game.digest() == before
                return

    def query(self, _seed):
        """Makes DuckDB catch up in pieces, not only once at the end."""
        with suppress(KronikaError):
            self.game.run('sql "select count(*) from rolls"')

    def check(self):
        played = self.game.campaign
        with self.folder, played, Campaign.create(played.path.with_name("fresh.kronika")) as fresh:
            replay_afresh(played, fresh)
            with Campaign.open(played.path) as reopened:
                whole = replay_everything(played.log, played.replay().moment)
                for stream in filter(codec.aggregate_of, played.log.store.streams()):
                    cached, cold = played.replay().load(stream), reopened.replay().load(stream)
                    assert cached == cold == whole.get(stream), stream
            assert played.digest() == fresh.digest()
            assert played.verify().problem is None
            assert views_of(played) == views_of(fresh)
            check_ledgers(played)
            check_things_agree(played)
            check_sql_agrees(played)


@pytest.mark.parametrize(
    "areas",
    [["crowded", "crowded", "names"], [*FIGHTS, "names"], AREAS],
    ids=["crowded", "fights", "all"],
)
def test_a_campaign_equals_a_fresh_one_given_its_live_commands(areas):
    done = Counter()
    # Snapshots every few events, so that undo and amend have to get past them.
    with (
        patch("kronika.journal.replay.SNAPSHOT_INTERVAL", 3),
        patch("kronika.journal.writer.SNAPSHOT_INTERVAL", 3),
        patch("kronika.journal.sharing.LEAST_BORROWED", 1),
    ):
        # Not Hypothesis: it draws on the constants of whichever modules other tests have imported.
        for rng in map(random.Random, range(5)):
            history = History(areas, done)
            history.set_up()
            for step in rng.choices(STEPS, k=40):
                getattr(history, step)(rng.getrandbits(32))
            history.check()
    assert {"play", "undo", "cascade", "redo", "amend", "keep", "keep-from"} <= done.keys()
