"""`--in-round`, which `turn end` and `battle run` share."""

from collections.abc import Sequence

from kronika.core import BadInput
from kronika.core.notation import is_number, number, split_parts
from kronika.core.words import join_words, split_line
from kronika.rulesets.realm.battles.given_rounds import GivenRound
from kronika.rulesets.realm.battles.notation import read_declaration, write_declarations
from kronika_cli.parsing.declarations import Words, option

IN_ROUND = option(
    "Orders for one round: the battle or an army in it, the round's number, and the words of"
    " `battle round`, all in one pair of quotes.",
    "ROUND",
    completes=(),
)


def given_rounds(texts: Words) -> tuple[GivenRound, ...]:
    return tuple(map(_read, texts))


def spelt_rounds(given: Sequence[GivenRound]) -> Words:
    lines = ((one.battle, one.round, *write_declarations(one.parts)) for one in given)
    return tuple(join_words(str(word) for word in words if word is not None) for words in lines)


def _read(text: str) -> GivenRound:
    words = split_line(text)
    if len(words) < 3 or not is_number(words[1]):
        usage = '--in-round "Spears 2 Spears: aggressive 14"'
        raise BadInput.of("bad-given-round", text=text, usage=usage)
    parts = tuple(read_declaration(*part) for part in split_parts(words[2:]))
    return GivenRound(words[0], number(words[1]), parts)
