"""What is said for a fighter in a clash: his faces, or whom he wounds."""

from collections.abc import Iterator, Sequence

from kronika.core import BadInput
from kronika.core.names import fold
from kronika.core.notation import number, split_parts
from kronika.rulesets.characters.faces import split_faces
from kronika.rulesets.wstega.commands.throws import ClashDie, DuelDice
from kronika.rulesets.wstega.commands.wounds import ClashChoice

_WOUND, _PUSH, _NONE = ("on",), ("push", "odepchniecie"), ("none", "nikt", "nic")


def read_duel_dice(name: str, words: list[str]) -> DuelDice:
    return DuelDice(name, tuple(map(number, split_faces(words))))


def read_dice(name: str, words: list[str]) -> tuple[ClashDie, ...]:
    """No face, or ?, rolls one."""
    faces = split_faces(words) or ["?"]
    return tuple(ClashDie(name, None if face == "?" else number(face)) for face in faces)


def read_choices(words: list[str] | None) -> tuple[ClashChoice, ...]:
    return tuple(_choice(name, rest) for name, rest in split_parts(words or []))


def write_duel_dice(dice: Sequence[DuelDice]) -> Iterator[object]:
    return (word for one in dice for word in (f"{one.name}:", *one.faces))


def write_dice(dice: Sequence[ClashDie]) -> Iterator[object]:
    return (word for die in dice for word in (f"{die.name}:", die.face))


def write_choices(choices: Sequence[ClashChoice]) -> Iterator[str]:
    for one in choices:
        said = [*(one.targets and ("on", *one.targets)), *(one.pushes and ("push", *one.pushes))]
        yield from (f"{one.name}:", *(said or ["none"]))


def _choice(name: str, words: list[str]) -> ClashChoice:
    if len(words) == 1 and fold(words[0]) in _NONE:
        return ClashChoice(name)
    targets: list[str] = []
    pushes: list[str] = []
    current = targets
    for word in words:
        if fold(word) in _WOUND + _PUSH:
            # In `push on Orc`, `on` belongs to the push.
            pushing = fold(word) in _PUSH or (current is pushes and not pushes)
            current = pushes if pushing else targets
        else:
            current.append(word)
    if not targets and not pushes:
        raise BadInput.of("whom-to-wound", name=name, usage=f"{name}: on TARGET | {name}: none")
    return ClashChoice(name, tuple(targets), tuple(pushes))
