"""What is said for an army in a round: its choices, its target and its dice."""

from collections.abc import Sequence

from kronika.core import BadInput
from kronika.core.names import fold
from kronika.core.notation import is_number
from kronika.rulesets.realm.battles.engine.declarations import BattleDeclaration
from kronika.rulesets.realm.battles.engine.field import Purpose

_DICE_WORDS: dict[str, Purpose] = {
    **dict.fromkeys(("order", "rozkaz"), "order"),
    **dict.fromkeys(("siege", "machiny", "maszyny"), "siege"),
    **dict.fromkeys(("parting", "poscig"), "parting"),
    **dict.fromkeys(("ambush", "zasadzka"), "ambush"),
    **dict.fromkeys(("engine", "machina"), "siegebreaker"),
    **dict.fromkeys(("escape", "ucieczka"), "withdraw"),
    **dict.fromkeys(("pursuit", "pogon"), "pursuit"),
    **dict.fromkeys(("resist", "opor"), "resist"),
    **dict.fromkeys(("rally", "szyk"), "rally"),
    **dict.fromkeys(("extra", "dodatkowe"), "ability"),
    **dict.fromkeys(("bleed", "rany"), "bleed"),
    **dict.fromkeys(("last", "ostatni"), "last"),
    "morale": "morale",
}
_WORD_FOR = {purpose: word for word, purpose in reversed(_DICE_WORDS.items())}
_ONE_FACE: tuple[Purpose, ...] = ("order", "morale", "ambush", "rally", "bleed", "last")


def read_declaration(army: str, words: list[str]) -> BattleDeclaration:
    choices: list[str] = []
    dice: list[tuple[Purpose, tuple[int, ...]]] = []
    target, rest = None, list(words)
    while rest:
        word = rest.pop(0)
        if is_number(word):
            dice.append(("attack", (int(word),)))
        elif purpose := _DICE_WORDS.get(fold(word)):
            faces: list[int] = []
            while rest and is_number(rest[0]) and not (faces and purpose in _ONE_FACE):
                faces.append(int(rest.pop(0)))
            if not faces:
                raise BadInput.of("missing-word", army=army, word=word, usage=f"{word} N")
            dice.append((purpose, tuple(faces)))
        elif fold(word) in ("on", "na"):
            if not rest:
                raise BadInput.of("missing-word", army=army, word=word, usage=f"{word} NAME")
            target = rest.pop(0)
        else:
            choices.append(word)
    return BattleDeclaration(army, tuple(choices), target, tuple(dice))


def write_declarations(parts: Sequence[BattleDeclaration]) -> list[object]:
    words: list[object] = []
    for part in parts:
        words += [f"{part.army}:", *part.words, *(("on", part.target) if part.target else ())]
        for purpose, faces in part.dice:
            words += [_WORD_FOR.get(purpose), *faces]
    return words
