"""Two campaigns that differ only in what Aldor has not seen must look the same to Aldor."""

import random
from contextlib import suppress

import msgspec
import pytest

from kronika import KronikaError, speaking
from kronika.core.model import TOPICS, Event, RoundPlay
from kronika.core.ruleset import load_definitions
from kronika.core.visibility import Knowable
from kronika_cli.output.terminal import render
from kronika_cli.parsing.router import command_at, every_command
from kronika_projections.warehouse.schema import public_views
from tests.game import Game

# Aldor lives in columns 1 to 3, and sees as far as column 6. What is hidden lies from column 9 on.
SEEN = [
    """
    kingdom add Aldor --treasury 90 --population 9000 --economy 20 --loyalty 20 --stability 20
    kingdom add Brevia --treasury 900 --population 90000 --income 5
    kingdom add Cairn --treasury 900 --population 90000 --income 5
    unit add Militia --cr 1
    map set 0101..1204 --terrain plains
    kingdom claim Aldor 0101..0303 --free
    kingdom claim Brevia 0402 0403 --free
    kingdom settle Aldor Highkeep 0102 --free
    kingdom settle Brevia Dun 0403 --free
    kingdom war Brevia Cairn
    army add Spears --kingdom Aldor --cr 5 --soldiers 200 --hex 0302 --with ranged
    army add Scouts --kingdom Aldor --cr 1 --soldiers 100 --hex 0301
    army add Riders --kingdom Brevia --cr 3 --soldiers 100 --hex 0502
    army add Wolves --cr 2 --soldiers 60 --hex 0204
    """,
    "turn end --label first",
    """
    kingdom war Aldor Brevia
    orders submit --kingdom Aldor --text "Spears: march to 0502" --text "explore 0401" --text "fly"
    kingdom note "A comet." --public
    kingdom note "Your spy is back." --to Aldor
    """,
    "turn end",
    """
    army march Scouts 1101
    battle start Wolves vs Spears
    battle round Wolves: 12 Spears: 2
    orders submit --kingdom Aldor --text "Scouts: march to 1003" --text "send 1 BP to Brevia"
    """,
]
QUESTIONS = [
    *(f"army show {name}" for name in ("Spears", "Riders", "Wolves", "Ghosts1", "Ghost", "Spear")),
    *(f"army list {words}" for words in ("", "--all", "--kingdom Brevia", "--kingdom Brev")),
    *(f"kingdom show {name}" for name in ("Aldor", "Brevia", "Brevi")),
    *(f"map show {area}" for area in ("", "0403", "1001", "1301", "0101..1404")),
    *(f"map route 0101 {goal}" for goal in ("0502", "1001", "1301", "0303 --army Ghosts1")),
    *(f"battle show {name}" for name in ("", "Spears", "Wolves", "Ghosts1", "Ghosts1-1")),
    *(f"battle odds {name}" for name in ("", "Spears", "Ghosts1")),
    *(f"why battle {name}" for name in ("Spears", "Riders", "Ghosts1", "Ghosts1-1", "Spears-1")),
    *(f"why {words}" for words in ("round Wolves 1", "army Ghosts1", "treasury Brevia")),
    *("dispute list", "dispute show quarrel"),
    *(f"orders show {name}" for name in ("Aldor", "Aldor --turn 2", "Brevia")),
    *(f"army orders {name}" for name in ("Spears", "Riders", "Ghosts1")),
    *(f"log {words}" for words in ("", "-v", "--turn 1 -v", "--army Ghosts1", "20", "--voided")),
    *(f"report {words}" for words in ("", "1 -v", "2 -v", "3 -v", "--format bbcode --lang pl")),
    *(f"state {at}" for at in ("", "--at turn:1", "--at first", "--at secret", "--at 25")),
    *("diff turn:1", "diff first turn:2", "diff 20", "fog show", "fog show Brevia"),
    *("kingdom list", "kingdom notes", "turn show", "unit list", "rules", "orders", "orders check"),
    *("character list", "character show Spy1", "character show Spy", "clash show"),
    *("map export", "army export", "map draw --output map.svg", "orders template Aldor"),
    'orders check --text "claim 1001" --text "explore 0404" --text "Scouts: march to 1301"',
    'orders check --text "recruit 100 Militia as Ghosts1" --text "Ghosts1: halt"',
]
ROWS = " UNION ALL ".join(f"SELECT '{view}', t::VARCHAR FROM {view} t" for view in public_views())
EVERY_VIEW = f'sql "{ROWS} ORDER BY ALL"'


def hidden_line(rng, number):
    kingdom, hex = rng.choice(["Brevia", "Cairn"]), f"{rng.randint(9, 12):02}0{rng.randint(1, 4)}"
    army, other = rng.sample(["Ghosts1", "Ghosts2", "Speaks"], 2)
    return rng.choice(
        [
            f"army add {army} --kingdom {kingdom} --cr {number % 6 + 1} --soldiers 100 --hex {hex}",
            f"army recruit {army} --kingdom {kingdom} --cr 2 --soldiers 100 --hex {hex}",
            f"army march {army} {hex}",
            f"battle start {army} vs {other}",
            f'army orders {rng.choice([army, "Riders"])} "withdraw from round {150 + number}"',
            f"kingdom bp {kingdom} {rng.randint(1, 9)} --why loot --label secrets{number}",
            f"kingdom claim {kingdom} {hex} --free",
            f"kingdom settle {kingdom} Town{number} {hex} --free",
            "kingdom build Brevia barracks Dun --free",
            f"map set {hex} --terrain {rng.choice(['forest', 'sea', 'mountains'])}",
            "map set 1301 --terrain hills",
            f"map explore {hex} --kingdom {kingdom}",
            f"fog reveal --army Spears --to {kingdom}",
            f'kingdom note "Secret {number}" {rng.choice(["", f"--to {kingdom}"])}',
            f'orders submit --kingdom {kingdom} --text "message: {number}"',
            f"character add Spy{rng.randint(1, 2)} --combat 3 --stamina 3",
            f"report --as {kingdom} --sent",
            f'dispute open quarrel "Unfair." --by {kingdom} --party {kingdom}',
            "roll 3d6",
        ]
    )


def campaign(folder, rng=None):
    folder.mkdir()
    game = Game(folder / "game.kronika")
    with game.campaign.batch():
        for stage, script in enumerate(SEEN):
            game.play(script)
            for number in range(25 if rng else 0):
                with suppress(KronikaError):
                    game.reply(hidden_line(rng, 25 * stage + number) if number else "roll d6")
                    if rng.random() < 0.05:
                        game.reply("roll d4")
                        game.reply("undo")
    return game


def answers(game, lines, who="--as Aldor"):
    """Everything that each line gives out: words, JSON, the exit status, errors and files."""
    found = {}
    for line in lines:
        try:
            with speaking("en"):
                reply = game.reply(f"{line} {who}")
                found[line] = (
                    render(reply.blocks()),
                    msgspec.json.encode(reply.result),
                    reply.status,
                )
        except KronikaError as error:
            found[line] = type(error), str(error).replace(str(game.folder), "")
    # A workbook holds the time at which it was saved.
    files = (path for path in game.folder.iterdir() if "game.kronika" not in path.name)
    return found | {path.name: path.read_bytes() for path in files if path.suffix != ".xlsx"}


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    game = campaign(tmp_path_factory.mktemp("fog") / "plain")
    yield game
    game.session.close()


@pytest.fixture
def twin(tmp_path, plain):
    games = []

    def make(seed):
        for path in plain.folder.iterdir():
            if "game.kronika" not in path.name:
                path.unlink()
        games.append(campaign(tmp_path / str(seed), random.Random(seed)))
        assert games[-1].digest() != plain.digest()
        return games[-1]

    yield make
    for game in games:
        game.session.close()


def assert_alike(first, second):
    assert {line: answer for line, answer in second.items() if first[line] != answer} == {}
    assert first.keys() == second.keys()


@pytest.mark.parametrize("seed", range(3))
def test_hidden_play_changes_no_answer(plain, twin, seed):
    other = twin(seed)
    expected = answers(plain, QUESTIONS)
    assert_alike(expected, answers(other, QUESTIONS))
    assert "Riders" in expected["report 2 -v"][0]
    assert b"<svg" in expected["map.svg"]


def test_the_same_questions_do_tell_the_game_master_of_hidden_play(plain, twin):
    lines = ["army list --all", "kingdom list", "map show", "log", "state", "kingdom notes"]
    other = twin(0)
    first, second = answers(plain, lines, ""), answers(other, lines, "")
    assert [line for line in lines if first[line] == second[line]] == []


def test_every_command_keeps_the_secrets_or_refuses(plain, twin):
    """A new command is covered through its first example."""
    examples = [command_at(path).epilog.splitlines()[0] for path in every_command()]
    lines = [line for line in examples if "--as " not in line]
    other = twin(5)
    assert_alike(answers(plain, lines), answers(other, lines))


def test_hidden_play_changes_no_sql_view(plain, twin):
    lines = [EVERY_VIEW]
    other = twin(6)
    expected = answers(plain, lines)
    assert b"Spears" in expected[lines[0]][1]
    assert_alike(expected, answers(other, lines))


def test_hidden_play_changes_no_public_report(plain, twin):
    lines = ["report 1", "report 2", "report 3"]
    other = twin(7)
    assert_alike(answers(plain, lines, ""), answers(other, lines, ""))


def test_a_battle_does_not_betray_the_enemys_past_or_reserves(new_game):
    def story(past, reserves):
        game = new_game()
        game.play(f"""
            kingdom add Aldor --income 1
            army add Spears --kingdom Aldor --cr 4 --soldiers 100
            army add Orcs --cr 4 --soldiers 100 {reserves}
            army add Elves --cr 4 --soldiers 100
            {past}
            battle start Orcs vs Spears
            battle round Orcs: 12 Spears: 13
            """)
        lines = ["log -v", "report -v", "army show Spears", "army list", "why battle Spears"]
        lines.append(EVERY_VIEW)
        return {line: game.run(f"{line} --as Aldor") for line in lines}

    past = 'battle start Orcs vs Elves\nbattle end\narmy orders Orcs "withdraw under 2 HP"'
    assert story("", "") == story(past, "--with potions --tactic shield-wall")


def test_someone_has_decided_who_may_know_each_event():
    load_definitions()
    events = [kind for kind in TOPICS.values() if issubclass(kind, Event)]
    declared = {
        kind: {base for base in kind.__mro__ if "known_to" in vars(base)} for kind in events
    }
    assert [kind.topic for kind in events if declared[kind] <= {Knowable, RoundPlay}] == []
