"""What befalls a commander. He is a part of his army's state, even once that army is gone."""

from typing import Literal, Self

from msgspec.structs import replace

from kronika.core import Derived, Readers, Roll, Throw, Trace, owned_by
from kronika.rulesets.realm.armies.events import ArmyBattleEvent, ArmyEvent
from kronika.rulesets.realm.armies.state import Army, Officer


def _with_officer(army: Army, **changes: object) -> Army:
    return replace(army, officer=replace(army.officer, **changes))


class CommandTaken(ArmyEvent, Derived[Army], frozen=True):
    """A commander takes the army, or his sheet changes."""

    topic = "commander.command-taken.1"

    commander: str
    bonus: int
    trace: Trace
    officer: Officer
    former_army: str | None = None

    def evolve(self, state: Army, /) -> Army:
        army = replace(state, officer=self.officer, leaderless="")
        return replace(army, commander=self.bonus, commander_name=self.commander)


class CommandLeft(ArmyEvent, frozen=True):
    """Unless the army is left `leaderless`, a nameless officer is promoted."""

    topic = "commander.command-left.1"

    commander: str
    leaderless: Literal["", "unpaid", "paid-double"] = ""

    def evolve(self, state: Army, /) -> Army:
        army = replace(state, officer=Officer(), leaderless=self.leaderless)
        return replace(army, commander=0, commander_name="")


class BoonGained(ArmyBattleEvent, frozen=True):
    topic = "commander.boon-gained.1"

    commander: str
    boon: str
    battle: str | None = None  # the victory that won it

    def evolve(self, state: Army, /) -> Army:
        sought = "" if state.officer.sought == self.boon else state.officer.sought
        return _with_officer(state, boons=tuple(sorted({*state.boons, self.boon})), sought=sought)


class BoonLost(ArmyEvent, frozen=True):
    topic = "commander.boon-lost.1"

    commander: str
    boon: str

    def evolve(self, state: Army, /) -> Army:
        return _with_officer(state, boons=tuple(one for one in state.boons if one != self.boon))


class BoonSought(ArmyEvent, frozen=True):
    topic = "commander.boon-sought.1"

    commander: str
    boon: str

    def evolve(self, state: Army, /) -> Army:
        return _with_officer(state, sought=self.boon)


class BoonDrawn(ArmyBattleEvent, Roll[Army], frozen=True):
    """Which boon a victory wins, when none is sought."""

    topic = "commander.boon-drawn.1"

    throw: Throw
    choices: tuple[str, ...]
    boon: str
    battle: str


class CommanderFell(ArmyBattleEvent, Roll[Army], frozen=True):
    """His army is lost. There is no die for one who is captured with it."""

    topic = "commander.fell.1"
    known_to = owned_by("kingdom", "captor")

    commander: str
    throw: Throw | None
    fate: Literal["dead", "captured", "escaped"]
    captor: str | None  # a kingdom
    ransom: int
    battle: str

    def evolve(self, state: Army, /) -> Army:
        return _with_officer(state, fate=self.fate, captor=self.captor, ransom=self.ransom)

    def redacted(self, readers: Readers) -> Self:
        """The die's slot counts the army's battles."""
        throw = self.throw and replace(self.throw, slot=replace(self.throw.slot, bout=0))
        return replace(self, throw=throw, battle=readers.battle_name(self.battle))


class CommanderFreed(ArmyEvent, frozen=True):
    topic = "commander.freed.1"
    known_to = owned_by("kingdom", "captor")

    commander: str
    captor: str | None
    ransom: int  # 0 if he was let go, or rescued

    def evolve(self, state: Army, /) -> Army:
        fate, ransoms = "ransomed" if self.ransom else "escaped", state.officer.ransoms
        return _with_officer(
            state, fate=fate, captor=None, ransom=0, ransoms=ransoms + bool(self.ransom)
        )
