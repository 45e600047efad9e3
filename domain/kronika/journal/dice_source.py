"""Where the program's dice come from. docs/dice.md gives the derivation with test vectors."""

import hashlib
import hmac
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import count

from kronika.core import DieSource, Slot, Throw


def campaign_secret(seed: str | None) -> bytes:
    if seed is not None:
        return hashlib.sha256(f"kronika seed\n{seed}".encode(errors="replace")).digest()
    import secrets

    return secrets.token_bytes(32)


def turn_secret(secret: bytes, turn: int) -> bytes:
    return _mac(secret, f"turn\n{turn}")


def commitment(secret_of_turn: bytes) -> str:
    return hashlib.sha256(secret_of_turn).hexdigest()


def dice_key(secret_of_turn: bytes, nonce: str) -> bytes:
    return _mac(secret_of_turn, f"nonce\n{nonce}")


def roll_face(key: bytes, slot: Slot, index: int, sides: int, reroll: int) -> int:
    # Values at or above the last whole multiple of `sides` would favour the low faces.
    limit = 2**32 - 2**32 % sides
    place = (slot.actor, slot.bout, slot.round, slot.purpose, index, sides, reroll)
    values = (
        int.from_bytes(_mac(key, "\n".join(map(str, (*place, attempt))))[:4]) for attempt in count()
    )
    return next(value for value in values if value < limit) % sides + 1


def _mac(key: bytes, message: str) -> bytes:
    return hmac.digest(key, message.encode(), "sha256")


class SlotDice:
    """One move's dice: a correction, else the typed face, else the recorded one, else a roll."""

    def __init__(
        self, key: Callable[[], bytes], reroll: int = 0, recorded: Iterable[Throw] = ()
    ) -> None:
        self.reroll = reroll
        self._get_key = key
        self._recorded = {
            (throw.slot, throw.first + index, throw.sides): die
            for throw in recorded
            for index, die in enumerate(zip(throw.faces, throw.sources, strict=True))
        }
        self._recorded_rounds: dict[str, set[tuple[int, int]]] = {}
        for slot, _index, _sides in self._recorded:
            self._recorded_rounds.setdefault(slot.actor, set()).add((slot.bout, slot.round))
        self._first_round: dict[str, tuple[int, int]] = {}

    @cached_property
    def _key(self) -> bytes:
        return self._get_key()

    def die(self, slot: Slot, index: int, sides: int, typed: int | None) -> tuple[int, DieSource]:
        recorded = self._recorded.get((self._as_recorded(slot), index, sides))
        if recorded and (typed is None or recorded[1] == "corrected"):
            return recorded
        if typed is not None:
            return typed, "typed"
        return roll_face(self._key, slot, index, sides, self.reroll), "rolled"

    def _as_recorded(self, slot: Slot) -> Slot:
        """A single round keeps its faces even when an amendment has changed its number."""
        rounds = self._recorded_rounds.get(slot.actor, ())
        now = (slot.bout, slot.round)
        if len(rounds) != 1 or self._first_round.setdefault(slot.actor, now) != now:
            return slot
        return Slot(slot.actor, *next(iter(rounds)), slot.purpose)
