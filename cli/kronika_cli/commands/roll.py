"""`roll`."""

from typing import Annotated

from typer import Argument, Option

from kronika.core.i18n import N_
from kronika.core.notation import number
from kronika.rulesets.common.dice import RollDice
from kronika_cli.handlers import CAMPAIGN, first_word, handler

first_word("roll", CAMPAIGN)


@handler(
    "roll",
    help=N_("Roll dice, or record physical ones."),
    epilog="roll 2k6+1\nroll 3d20 4 17 9 --by Ann",
)
def roll(
    words: Annotated[
        list[str],
        Argument(
            metavar="DICE [FACES]",
            help=N_("Such as 3d20 or 2k6+1, then the faces if you threw real dice."),
        ),
    ],
    by: Annotated[str, Option(metavar="NAME", help=N_("Who rolls, for the statistics."))] = "",
) -> RollDice:
    notation, *rest = words
    # `2d6 + 1` is one notation, not a face.
    while rest and (notation.endswith(("+", "-")) or rest[0].startswith(("+", "-"))):
        notation += rest.pop(0)
    return RollDice(notation, tuple(map(number, rest)) or None, by)
