"""`roll`: dice that belong to no fight or check."""

from kronika.core.notation import number
from kronika.rulesets.common.dice import RollDice
from kronika_cli.handlers import CAMPAIGN, handler
from kronika_cli.parsing.declarations import Words, argument, option


@handler("roll", "2k6+1", "3d20 4 17 9 --by Ann", panel=CAMPAIGN)
def roll(
    words: Words = argument(
        "Such as 3d20, 2k6+1 or 4d6kh3, then the faces if you threw real dice.", "DICE [FACES]"
    ),
    by: str = option("Who rolls, for the statistics.", "NAME"),
) -> RollDice:
    """Roll dice, or record physical ones."""
    notation, *rest = words
    # `2d6 + 1` is one notation, not a face.
    while rest and (notation.endswith(("+", "-")) or rest[0].startswith(("+", "-"))):
        notation += rest.pop(0)
    return RollDice(notation, tuple(map(number, rest)) or None, by)
