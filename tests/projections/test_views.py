"""The views against the replayed aggregates, after random play with undo, redo and amendment."""

import random
from collections import Counter
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pytest

from kronika import KronikaError
from kronika.core.dice import Roll
from kronika.rulesets.characters.state import Character
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika_projections import History
from kronika_projections.statistics import records
from kronika_projections.statistics import records as tallies
from kronika_projections.warehouse.cache import cache_path
from kronika_projections.warehouse.schema import public_views
from tests.game import Game
from tools import sql_reference

PLAYERS = [
    import_module(f"tests.players.{path.stem}")
    for path in sorted((Path(__file__).parent.parent / "players").glob("[a-z]*.py"))
]
# Whatever the random lines did, each part ends a turn and corrects something.
SLIPS = """
roll d6 1 --label slip{part}
turn end
amend slip{part} --apply -- roll 2d6 5 6
undo
redo
"""


def tables(campaign):
    with History(campaign) as history:
        return {view: history.rows(f"from {view} order by all") for view in public_views()}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    game, rng = Game(tmp_path_factory.mktemp("views") / "game.kronika"), random.Random(2)
    for player in PLAYERS:
        game.play(player.SETUP)
    for part in range(4):
        with game.campaign.batch():
            for _ in range(75):
                line = rng.choice(PLAYERS).next_line(rng, game)
                recent = game.campaign.log.head() - rng.randrange(8)
                history = ["undo", "redo", f"undo {recent}", f"amend {recent} --apply -- {line}"]
                with suppress(KronikaError):
                    game.reply(rng.choice(history) if rng.random() < 0.15 else line)
            for line in SLIPS.format(part=part).strip().splitlines():
                game.reply(line)
        with History(game.campaign) as history:
            history.rows("from turns")
    yield game
    game.session.close()


@pytest.fixture
def history(game):
    with History(game.campaign) as history:
        yield history


def test_catching_up_in_parts_gives_what_a_rebuild_does(game):
    caught_up = tables(game.campaign)
    cache_path(game.campaign.path).unlink()
    assert tables(game.campaign) == caught_up
    assert {row[2] for row in caught_up["operations"]} == {"play", "undo", "redo", "amend"}


def roller_today(world, throw):
    """Whoever throws in a slot that is not his own is a kingdom, unless the roll is loose."""
    for kind in (Army, Character):
        if world.home(kind.stream(throw.roller)) == world.home(throw.slot.actor):
            return world.present_name(kind, throw.roller)
    return world.present_name(Character if throw.slot.purpose == "roll" else Kingdom, throw.roller)


def test_rolls_holds_every_live_die_and_no_other(game, history):
    replay = game.campaign.replay()
    events = (e.body for stream in replay.log.streams() for e in replay.history(stream))
    throws = [event.throw for event in events if isinstance(event, Roll) and event.throw]
    world = game.campaign.world()
    dice = Counter((roller_today(world, t), t.sides, face) for t in throws for face in t.faces)
    assert Counter(history.rows("select roller, sides, face from rolls")) == dice
    assert history.rows("from voided_rolls")


def test_armies_and_kingdoms_agree_with_the_replay_at_each_turn(game, history):
    turns = history.rows("select turn, ended, operation from turns order by turn")
    assert len(turns) > 3
    present = game.campaign.world()

    def today(kind, name):
        """The views have present names in every turn."""
        return name and present.present_name(kind, name)

    for turn, ended, operation in turns:
        world = game.campaign.world(operation if ended else None)
        columns = "army, kingdom, status, hp, morale, hex"
        serving = "status not in ('destroyed', 'deserted', 'disbanded')"
        assert set(
            history.rows(f"select {columns} from army_turns where turn = {turn} and {serving}")
        ) == {
            (today(Army, a.name), today(Kingdom, a.kingdom), a.status, a.hp, a.morale, a.hex)
            for a in world.every(Army)
            if not a.gone
        }
        columns = "kingdom, treasury, unrest, hexes, armies"
        assert set(history.rows(f"select {columns} from kingdom_turns where turn = {turn}")) == {
            (today(Kingdom, k.name), k.treasury, k.unrest, len(k.hexes), len(k.armies))
            for k in world.every(Kingdom)
        }


def test_the_records_agree_with_the_replay(game, history):
    world = game.campaign.world()
    assert {one.name: (one.status, one.battles) for one in records.armies(history)} == {
        army.name: (army.status, army.battles) for army in world.every(Army)
    }
    assert {one.name: one.treasury for one in records.kingdoms(history)} == {
        kingdom.name: kingdom.treasury for kingdom in world.every(Kingdom)
    }
    assert {one.name: (one.status, one.fights) for one in records.characters(history)} == {
        one.name: (one.status, one.bouts) for one in world.every(Character)
    }
    lost = {one.name: one.taken for one in tallies.damage(history) if one.unit == "hp"}
    assert all(lost.get(one.name, 0) == one.hp_lost for one in records.armies(history))


def test_the_reference_is_current():
    assert sql_reference.PAGE.read_text("utf-8") == sql_reference.page()
