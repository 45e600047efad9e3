"""No repeated option is dropped in silence."""

import json

import pytest

from kronika_cli import page_language
from kronika_cli.main import main
from kronika_cli.parsing.options import SHARED_OPTIONS, Repeat, split_options
from kronika_cli.parsing.router import command_at, every_command, parameter_name, repeats

TWICE = "kingdom add Aldor --treasury 3 --treasury 4"
NOTE = "An option is repeated, so the last one counts: --treasury 4. Left out: --treasury 3."


def test_each_option_of_each_command_keeps_both_values_or_names_the_one_left_out():
    noted = kept = 0
    for path in every_command():
        command = command_at(path)
        options = [one for one in command.params if one.param_type_name == "option"]
        needed = ["1" for one in command.params if one.required and one not in options]
        for option in options:
            others = [
                w for o in options if o.required and o is not option for w in (o.opts[0], "1")
            ]
            words, flag = [*needed, *others], option.opts[0]
            if option.multiple:
                read = command.make_context("", [*words, flag, "1", flag, "2"]).params
                assert list(read[option.name]) == ["1", "2"]
                kept += 1
            elif option.secondary_opts or not option.is_flag:
                name = parameter_name(option)
                if option.is_flag:
                    twice = [name, *option.secondary_opts]
                    told, last = Repeat(*twice), [False]
                else:
                    twice = [flag, "1", f"{flag}=2"]
                    told, last = Repeat(f"{name} 1", f"{name} 2"), ["2", 2]
                assert command.make_context("", [*words, *twice]).params[option.name] in last
                assert repeats(path, [*words, *twice]) == (told,)
                noted += 1
    assert (noted > 200, kept > 40) == (True, True)


@pytest.mark.parametrize("option", [one for one in SHARED_OPTIONS if one.metavar])
def test_a_shared_option_takes_its_last_value(option):
    first, last = option.flags[0], option.flags[-1]
    options = split_options([first, "en", "state", last, "pl"])[0]
    assert getattr(options, option.field) == "pl"
    assert options.repeats == (Repeat(f"{last} en", f"{last} pl"),)
    assert split_options([first, "pl", last, "pl"])[0].repeats == ()


def test_the_same_value_twice_and_a_value_that_looks_like_the_option_are_no_loss(game):
    assert "notes" not in game.run("kingdom add Aldor --treasury 5 --treasury 5")
    assert "notes" not in game.run("roll d6 --by --by")


def test_the_note_is_in_json_in_a_script_in_an_amendment_and_on_the_page(game):
    assert game.run(f"{TWICE} --dry-run")["notes"] == [NOTE]
    assert "Pominięto: --treasury 3." in game.say(f"{TWICE} --dry-run", "pl")
    assert page_language.run(game.campaign, [*TWICE.split(), "--dry-run"])[-1].plain() == NOTE
    (game.folder / "twice.txt").write_text(TWICE)
    assert NOTE in game.say("play twice.txt")
    assert game.run("kingdom show Aldor")["treasury"] == 4
    assert NOTE in game.say(f"amend {game.campaign.log.head()} -- {TWICE} --income 1")


def test_the_game_masters_notes_are_not_mixed_with_it(game):
    game.run(TWICE)
    shown = game.run("kingdom notes --author A --author B")
    assert (len(shown["notes"]), "--author A" in shown["warnings"][0]) == (0, True)


def test_the_shell_keeps_the_note_out_of_what_a_program_reads(game, capsys):
    def shell(*words):
        assert main(["-c", str(game.campaign.path), "--lang", "pl", "--lang", "en", *words]) == 0
        return capsys.readouterr()

    assert "Left out: --lang pl." in shell("state").out
    assert "Left out: --lang pl." in json.loads(shell("state", "--json").out)["notes"][0]
    table = shell("sql", "select 1 as one", "--csv")
    assert (table.out.split(), "Left out: --lang pl." in table.err) == (["one", "1"], True)


@pytest.mark.parametrize(
    ("command", "options", "left_out", "kept"),
    [
        ("battle start", "--fort B=4 --fort A=1 --fort b=8", "--fort B=4", "--fort b=8"),
        ("amend", "--die 1=3 --die 1=4", "--die 1=3", "--die 1=4"),
        ("roll", "--by A --by B --by A --by C", "--by A, --by B", "--by C"),
    ],
)
def test_only_what_is_lost_is_named(command, options, left_out, kept):
    assert repeats(tuple(command.split()), options.split()) == (Repeat(left_out, kept),)
