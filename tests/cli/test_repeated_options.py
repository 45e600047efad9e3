"""No repeated option is dropped in silence."""

import pytest

from kronika import BadInput
from kronika_cli.parsing.options import SHARED_OPTIONS, split_options
from kronika_cli.parsing.router import command_at, every_command, parse


def test_each_option_of_each_command_keeps_both_values_or_refuses_them():
    refused = kept = 0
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
                twice = (
                    [flag, *option.secondary_opts] if option.is_flag else [flag, "1", f"{flag}=2"]
                )
                with pytest.raises(BadInput, match=flag) as caught:
                    parse(path, [*words, *twice], None)
                assert caught.value.code in ("repeated-option", "opposite-options")
                refused += 1
    assert (refused > 200, kept > 40) == (True, True)


@pytest.mark.parametrize("option", [one for one in SHARED_OPTIONS if one.metavar])
def test_a_shared_option_takes_one_value(option):
    first, last = option.flags[0], option.flags[-1]
    with pytest.raises(BadInput, match=f"{last} is given twice, as “en” and as “pl”"):
        split_options([first, "en", "state", last, "pl"])
    assert getattr(split_options([first, "pl", last, "pl"])[0], option.field) == "pl"


def test_the_same_value_twice_and_a_value_that_looks_like_the_option_are_no_loss(game):
    game.run("kingdom add Aldor --treasury 5 --treasury 5")
    game.run("roll d6 --by --by")
    assert "--income is given twice" in game.refused(
        "amend 1 -- kingdom add A --income 1 --income 2"
    )


@pytest.mark.parametrize(
    "line",
    [
        "battle start A vs B --fort B=4 --fort A=1 --fort b=8",
        "unit add Elves --cr 2 --move-cost forest=1 --move-cost forest=2",
        "army special A --move-cost forest=1 --move-cost Forest=2",
        "amend 1 --die 1=3 --die 1=4",
    ],
)
def test_one_key_cannot_be_given_two_values(game, line):
    assert "is given twice" in game.refused(line, BadInput)
