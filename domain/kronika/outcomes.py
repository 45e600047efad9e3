"""What the campaign's methods return."""

from typing import Generic

import msgspec

from kronika.core import AnyEvent, R_co, Value
from kronika.history.disclosures import Told


class Outcome(msgspec.Struct, Generic[R_co], frozen=True):
    """What a command did."""

    operation: int  # 0 for a player
    result: R_co
    events: tuple[AnyEvent, ...]
    notes: tuple[str, ...]
    rolled: bool  # whether the program rolled any die


class Preview(msgspec.Struct, Generic[R_co], frozen=True):
    """What a command would do, as far as the program's first roll."""

    result: R_co | None  # None if it hangs on dice
    events: tuple[AnyEvent, ...]
    notes: tuple[str, ...]
    needs_dice: bool


class Mention(Value, frozen=True):
    """A command, by the number that the log shows for it."""

    operation: int
    line: str


class Reverted(Value, frozen=True):
    """What an undo or a redo did."""

    operation: int
    voided: tuple[Mention, ...]
    restored: tuple[Mention, ...]
    told: tuple[Told, ...]  # reports and receipts of it that players already have
