"""What a handler declares is what the shell reads, refuses and completes."""

import subprocess
import sys

import pytest

from kronika import BadInput
from kronika_cli.handlers import handler
from kronika_cli.parsing.declarations import HANDLERS, Words, argument, option, optional
from kronika_cli.parsing.router import command_at, parse
from kronika_cli.prompt.completer import complete

PATH = ("roll", "race")


@pytest.fixture
def race():
    @handler("roll race", "Ann 3")
    def race(
        name: str = argument("Who.", completes="fight"),
        laps: int = argument("How far.", "N"),
        rest: Words = optional("The rest."),
        tyres: Words = option("Tyres.", "KIND", completes=("soft", "hard")),
        pit_stops: int | None = option("Stops."),
        seats: int = option("Seats.", default=2),
        wet: bool = option("Rain."),
    ):
        """Race.

        The faster
        one wins.
        """
        return name, laps, rest, tyres, pit_stops, seats, wet

    yield lambda line: parse(PATH, line.split(), None)
    del HANDLERS[PATH]
    command_at.cache_clear()


def test_a_parameters_type_says_how_its_words_are_read(race):
    assert race("Ann 3") == ("Ann", 3, (), (), None, 2, False)
    given = race("-1 -3 -4 x --tyres -5 --TYRES soft --pit-stops=-6 --seats -7 --wet")
    assert given == ("-1", -3, ("-4", "x"), ("-5", "soft"), -6, -7, True)


@pytest.mark.parametrize(
    ("line", "code", "option"),
    [
        ("Ann", "missing-parameter", "N"),
        ("Ann x", "option-number", "N"),
        ("Ann 3 --seats 1_0", "option-number", "--seats"),
        ("Ann 3 --seats 1234567890", "option-number", "--seats"),
        ("Ann 3 --seats", "option-value", "--seats"),
        ("Ann 3 --wet=1", "needless-value", "--wet"),
        ("Ann 3 --no-wet", "unknown-option", "--no-wet"),
    ],
)
def test_a_wrong_call_names_its_parameter(race, line, code, option):
    with pytest.raises(BadInput) as caught:
        race(line)
    assert (caught.value.code, caught.value.values["option"]) == (code, option)


def test_a_groups_options_are_read_and_completed_as_a_commands_own(game):
    assert "--soldiers" in game.refused("army quote --cr 1")
    found = complete("battle start A vs B --condition fo", game.campaign.world, None)
    assert [word.text for word in found.words] == ["fog"]


def test_a_number_is_read_strictly_in_a_group_too(game):
    assert "--fencing takes a whole number" in game.refused("character add X --fencing 1_0")


def test_a_parameter_is_completed_by_its_own_words_or_by_a_kind_of_aggregate(race, game):
    game.play("character add F --count 2 --fencing 9 --skill 1 --endurance 9")
    game.run("fence start F1 vs F2 --name Ford")

    def words(line):
        return [word.text for word in complete(line, game.campaign.world, None).words]

    assert words("roll race f") == ["Ford"]
    assert words("roll race Ford 3 --tyres ") == ["soft", "hard"]


def test_recruiting_imports_no_other_command_of_an_army():
    script = (
        "import sys; from kronika_cli.parsing.router import route; "
        "route(['army', 'recruit']); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    ours = [name for name in modules if name.startswith("kronika_cli.commands.realm.")]
    assert ours == ["kronika_cli.commands.realm.army"]


def test_a_handlers_docstring_is_its_help_with_a_line_for_each_paragraph(race):
    assert command_at(PATH).help == "Race.\nThe faster one wins."
