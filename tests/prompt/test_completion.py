import os
import shutil
import subprocess
import sys

import pytest

from kronika import speaking
from kronika.core.world import World
from kronika_cli.parsing.router import command_at, every_command
from kronika_cli.prompt.completer import complete


@pytest.fixture
def game(game):
    game.play("""
        character add Łucja --fencing 14 --skill 3 --endurance 12 --combat 2 --stamina 2
        character add "Jan Kos" --combat 1 --stamina 1 --label begun
        kingdom add Lechia
        army add Lancers --cr 1 --soldiers 100
    """)
    (game.folder / "crew.csv").touch()
    return game


def words(game, line):
    found = complete(line, lambda: World(game.campaign.replay()), game.folder)
    return [word.text for word in found.words]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("cha", ["character"]),
        ("--lang pl clash se", ["settle"]),
        ("help clash du", ["duel"]),
        ("character add X --regen", ["--regeneration"]),
        ("character add ", []),
        ("character add X --has parr", ["parrying-dagger"]),
        ("character add X --has=wytr", ["--has=wytrącenie-broni"]),
        ("character show l", ["Łucja"]),
        ('character show "Jan K', ["Jan Kos"]),
        ("character wound Łucja ci", ["ciężka"]),
        ("character status Łucja de", ["dead"]),
        ("character import cr", ["crew.csv"]),
        ("clash start Łucja v", ["vs"]),
        ("clash start Łucja+j", ["Łucja+Jan Kos"]),
        ("clash throw Łucja: 4 j", ["Jan Kos:"]),
        ("clash settle Łucja: on j", ["Jan Kos"]),
        ("amend 3 -- clash throw l", ["Łucja:"]),
        ("fence round Łucja: full-a", ["full-attack"]),
        ("fence round Łucja: pelny", ["pełny-atak"]),
        ("fence round Łucja: with ambi", ["ambidexterity"]),
        ("fence round Łucja: z obu", ["oburęczność"]),
        ("fence round Łucja: wytrw", ["wytrwałość"]),
        ("fence round Łucja: wytrwałość nie", ["niezdany"]),
        ("army show l", ["Lancers"]),
        ("army recruit X --kingdom l", ["Lechia"]),
        ("battle round Lancers: withd", ["withdraw"]),
        ("map set 0101 --terrain mou", ["mountains"]),
        ("rules set wstega.pu", ["wstega.push-back"]),
        ("undo be", ["begun"]),
        ("why kingdom Lechia loy", ["loyalty"]),
        ("why army Lancers fen", []),
        ("orders submit cr", ["crew.csv"]),
        ("army recruit l", []),
        ("battle round Lancers: with ambi", []),
        ("nonsense ", []),
    ],
)
def test_a_word_is_completed_by_its_place(game, line, expected):
    assert words(game, line) == expected


def test_a_waiting_choice_offers_its_options(game):
    game.play("""
        character add Hero --player --fencing 14 --skill 3 --endurance 12
        fence start Hero vs Łucja --perilous
        fence round Hero: ks=0 Łucja: ks=0
    """)
    choice = game.run("fence show")["fights"][0]["pending"][0]
    assert set(choice["options"]) < set(words(game, "fence answer Hero: "))


def test_an_empty_word_offers_the_present_language(game):
    assert words(game, "character wound Łucja ") == ["scratch", "light", "heavy", "mortal"]
    with speaking("pl"):
        assert words(game, "character wound Łucja ") == [
            "draśnięcie",
            "lekka",
            "ciężka",
            "śmiertelna",
        ]


def test_every_option_of_every_command_is_offered_and_its_value_can_be_asked_for(game):
    for path in every_command():
        line = " ".join(path)
        flags = {flag for p in command_at(path).params for flag in p.opts if flag[:2] == "--"}
        assert path == ("help",) or flags <= set(words(game, f"{line} --"))
        for ending in ("", "x ", "x x ", "x: ", *(f"{flag} " for flag in flags)):
            words(game, f"{line} {ending}")


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs bash")
def test_bash_completes_a_name_from_the_campaign(game):
    script = game.run("completion bash")["script"] + (
        'kronika() { "$PYTHON" -m kronika_cli "$@"; }\n'
        'COMP_LINE="kronika -c game.kronika character show j"; COMP_POINT=${#COMP_LINE}\n'
        '_kronika kronika; echo "${COMPREPLY[@]}"'
    )
    environment = os.environ | {"PYTHON": sys.executable}
    done = subprocess.run(
        ["bash", "-c", script], cwd=game.folder, env=environment, capture_output=True
    )
    assert done.stdout == b"Jan\\ Kos\n"
