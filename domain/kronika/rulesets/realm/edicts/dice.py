"""The throws of one kingdom's special edicts at a turn's end."""

from itertools import count

from kronika.core import Slot, Trace, World
from kronika.rulesets.realm.edicts.events import EdictRolled
from kronika.rulesets.realm.kingdoms.effects import make_check, turn_slot
from kronika.rulesets.realm.kingdoms.state import Attribute, Kingdom


class EdictDice:
    def __init__(self, world: World, kingdom: str, purpose: str) -> None:
        self._world, self._name, self._purpose = world, kingdom, purpose
        self._numbers = count(1)

    def roll(self, dice: int, sides: int) -> int:
        """A die of one side is a plain number."""
        if sides == 1 or not dice:
            return dice
        throw = self._world.throw(self._name, self._slot(), sides, dice)
        self._world.emit(EdictRolled(self._name, throw))
        return throw.total

    def passes(self, attribute: Attribute, about: str, extra: Trace = ()) -> bool:
        """A simple kingdom makes no checks, and so fails none."""
        kingdom = self._world.get(Kingdom, self._name)
        slot, purpose = self._slot(), self._purpose
        return kingdom.simple or (
            make_check(self._world, kingdom, attribute, slot, purpose, about, extra=extra).passed
        )

    def _slot(self) -> Slot:
        kingdom = self._world.get(Kingdom, self._name)
        return turn_slot(self._world, kingdom, f"{self._purpose}-{next(self._numbers)}")
