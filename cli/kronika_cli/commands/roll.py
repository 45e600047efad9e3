"""`roll`: dice that belong to no fight or check."""

from kronika.core.i18n import N_
from kronika.core.notation import number
from kronika.rulesets.common.dice import RollDice
from kronika_cli.handlers import CAMPAIGN, first_word, handler
from kronika_cli.parsing.declarations import Words, argument, option

first_word("roll", CAMPAIGN)


@handler("roll", N_("Roll dice, or record physical ones."), "2k6+1", "3d20 4 17 9 --by Ann")
def roll(
    words: Words = argument(
        N_("Such as 3d20 or 2k6+1, then the faces if you threw real dice."), "DICE [FACES]"
    ),
    by: str = option(N_("Who rolls, for the statistics."), "NAME"),
) -> RollDice:
    notation, *rest = words
    # `2d6 + 1` is one notation, not a face.
    while rest and (notation.endswith(("+", "-")) or rest[0].startswith(("+", "-"))):
        notation += rest.pop(0)
    return RollDice(notation, tuple(map(number, rest)) or None, by)
