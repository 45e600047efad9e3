"""A game from another package gets fog, rounds, disputes and the audit from its declarations."""

import json

import pytest

from tests.game import kronika

MANIFEST = """
from kronika.core.ruleset import RuleSet

RULE_SET = RuleSet(
    name="race", package="race", topics={"race": "race.game"}, commands={"race": "race.game"},
    narration="race.game", sql=("race:race.sql",), bout="race",
    views={"laps": "Laps.", "bets": "Bets.", "bribes": "Bribes."},
)
"""
GAME = """
from msgspec.structs import replace

from kronika.core import *
from kronika.rulesets.characters.events import StatusChanged
from kronika.rulesets.characters.state import Status
from kronika_cli.handlers import HISTORY, argument, first_word, handler
from kronika_projections.narration.sentences import says

class Race(Aggregate, frozen=True):
    kind = "race"
    known_to = EVERYONE
    always_exists = True
    laps: int = 0

class LapRun(RoundPlay[Race], frozen=True):
    topic = "race.lap-run.1"
    aggregate = Race
    known_to = EVERYONE
    bout: str
    round: int

    def evolve(self, state):
        return replace(state, laps=self.round)

class Aside(Event[Race], frozen=True):
    aggregate = Race
    kingdom: str

    def subject(self):
        return "Derby"

class BetMade(Aside, frozen=True):
    topic = "race.bet-made.1"
    known_to = owned_by("kingdom")

class OmenRead(Aside, Roll[Race], frozen=True):
    topic = "race.omen-read.1"
    known_to = owned_by("kingdom")
    throw: Throw

class Bribed(Aside, Override[Race], frozen=True):
    topic = "race.bribed.1"

class RunLap(Command[None], frozen=True):
    topic = "race.lap.1"
    kingdom: str

    def decide(self, world):
        lap = world.get(Race, "Derby").laps + 1
        omen = world.throw(self.kingdom, Slot("race", 0, lap, "omen"), 6)
        for event in (LapRun("Derby", lap), BetMade(self.kingdom), Bribed(self.kingdom)):
            world.emit(event)
        world.emit(OmenRead(self.kingdom, omen))

says(LapRun, "Lap {round} is run.")
says(BetMade, "{kingdom} bets.")
says(OmenRead, "{kingdom} reads an omen.")
says(Bribed, "{kingdom} bribes.")
first_word("race", HISTORY, "Race.")

@handler("race", help="Run a lap.", epilog="race Aldor")
def lap(kingdom: str = argument("Who bets.")) -> RunLap:
    return RunLap(kingdom)

class Crashed(Aside, frozen=True):
    topic = "race.crashed.1"
    fight: str
    battle: str

class Crash(Command[None], frozen=True):
    topic = "race.crash.1"

    def decide(self, world):
        world.emit(Crashed("Aldor", "Derby", "Guard-1"))
        world.emit(StatusChanged("Ann", Status.DEAD, Status.STANDING, "", fight="Derby"))

says(Crashed, "A crash.")

@handler("race crash")
def crash() -> Crash:
    return Crash()
"""
SQL = """
CREATE TABLE stored.laps AS SELECT _move, _place, round FROM {race.lap-run};
CREATE VIEW laps AS SELECT round FROM stored.laps JOIN stored.live USING (_move);
CREATE TABLE stored.bets AS SELECT _move, _place, kingdom FROM {race.bet-made};
CREATE VIEW bets AS
SELECT kingdom, count(*) OVER () AS of_all FROM stored.bets JOIN stored.live USING (_move);
CREATE TABLE stored.bribes AS SELECT _move, _place, kingdom FROM {race.bribed};
CREATE VIEW bribes AS SELECT kingdom FROM stored.bribes JOIN stored.live USING (_move);
"""
FILES = {
    "race/__init__.py": MANIFEST,
    "race/game.py": GAME,
    "race/race.sql": SQL,
    "race-1.dist-info/METADATA": "Name: race\nVersion: 1\n",
    "race-1.dist-info/entry_points.txt": "[kronika.rule_sets]\nrace = race:RULE_SET\n",
    "setup.play": "kingdom add Aldor\nkingdom add Brevia\nrace Aldor\nrace Brevia\n",
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("race")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")

    def run(*words):
        done = kronika(*words, cwd=folder, env={"PYTHONPATH": str(folder)})
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("new", "game.kronika")
    run("play", "setup.play")
    return run


def test_its_log_and_its_sql_keep_to_its_declarations(run):
    told = run("log", "--as", "Aldor").splitlines()[-4:]
    assert told == ["Lap 1 is run.", "Aldor bets.", "Aldor reads an omen.", "Lap 2 is run."]
    views = ["laps", "bets", "bribes", "(SELECT roller FROM rolls)"]
    query = "SELECT " + ", ".join(f"(SELECT list(t::VARCHAR) FROM {view} t)" for view in views)
    assert json.loads(run("sql", query, "--as", "Aldor", "--json"))["rows"] == [
        [
            ["{'round': 1}", "{'round': 2}"],
            ["{'kingdom': Aldor, 'of_all': 1}"],
            None,
            ["{'roller': Aldor}"],
        ]
    ]


def test_its_rounds_are_explained_disputed_audited_and_undone(run):
    assert "Lap 1 is run." in run("why", "round", "Derby", "1", "--as", "Brevia")
    run("dispute", "open", "start", "Too early.", "--about", "Derby", "--round", "2")
    assert "Lap 2 is run." in run("dispute", "show", "start")
    assert "Brevia bribes." in run("audit")
    assert "race Brevia" in run("undo", "--fight", "Derby", "--round", "2")
    run("redo")


def test_the_chronicle_keeps_its_events_out_of_an_older_bout_of_the_same_name(run):
    for name in ("Ann", "Bob"):
        run("character", "add", name, "--fencing", "9", "--skill", "1", "--endurance", "9")
    run("fence", "start", "Ann", "vs", "Bob", "--name", "Derby")
    run("fence", "end")
    for name in ("Guard", "Wolves"):
        run("army", "add", name, "--cr", "3", "--soldiers", "100")
    run("battle", "start", "Guard", "vs", "Wolves")
    run("battle", "end")

    def story():
        return run("chronicle", "-v").partition("The story")[2].partition("Heroes and")[0]

    before = story()
    assert "Derby" in before
    assert "Guard-1" in before
    assert "A crash." in run("race", "crash")
    assert story() == before
