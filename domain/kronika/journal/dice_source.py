"""Where the program's dice come from. docs/dice.md gives the derivation with test vectors."""

import hashlib
import hmac
from functools import cached_property
from itertools import count

from msgspec.structs import replace

from kronika.core import DieSource, Slot, World
from kronika.core.calendar import Nonce
from kronika.core.dice import FacesCarried, SpentSlots
from kronika.journal.precedent import Matcher, Precedent, RecordedSlot

SPARE_ROUNDS = 10_000_000  # beyond any round or turn that is played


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

    world: World  # the one that throws them

    def __init__(self, secret: bytes, turn: int, reroll: int, precedent: Precedent) -> None:
        self.reroll = reroll
        self.matched: dict[Slot, RecordedSlot | None] = {}
        self._secret, self._turn = secret, turn
        self._around = precedent.surroundings
        self._matcher = Matcher(precedent) if precedent.slots or self._around else None
        self._origins: dict[Slot, Slot] = {}
        self._spent: dict[str, set[Slot]] = {}

    @cached_property
    def _key(self) -> bytes:
        nonce = self.world.get(Nonce, str(self._turn)).text
        return dice_key(turn_secret(self._secret, self._turn), nonce)

    def die(self, slot: Slot, index: int, sides: int, typed: int | None) -> tuple[int, DieSource]:
        recorded = self._recorded(slot, index)
        die = recorded.dice.get((index, sides)) if recorded else None
        if typed is not None and not (die and die[1] == "corrected"):
            return typed, "typed"
        if die and die[1] != "rolled":
            return die
        if slot not in self._origins:
            kept = recorded.origin if recorded and recorded.has("rolled") else None
            self._origins[slot] = kept or self._unspent(slot)
        return die or (
            roll_face(self._key, self._origins[slot], index, sides, self.reroll),
            "rolled",
        )

    def carried(self) -> list[FacesCarried]:
        """The events that close the move, so that each face can be checked and none recurs."""
        moved: dict[str, list[tuple[Slot, Slot]]] = {}
        for slot, origin in self._origins.items():
            if origin != slot:
                moved.setdefault(origin.actor, []).append((slot, origin))
        return [FacesCarried(actor, self._turn, tuple(pairs)) for actor, pairs in moved.items()]

    def _recorded(self, slot: Slot, first: int) -> RecordedSlot | None:
        if self._matcher and slot not in self.matched:
            actor = self.world.peek(slot.actor) if slot.bout else None
            bout = actor.in_bout() if actor else ""
            before = self.world.source.load(slot.actor) if actor else None
            opened_now = bool(bout) and not (before and before.in_bout() == bout)
            self.matched[slot] = self._matcher.match(slot, first, bout, opened_now)
        return self.matched.get(slot)

    def _unspent(self, slot: Slot) -> Slot:
        """The slot itself, or a spare one if its faces already lie elsewhere."""
        if self.reroll:
            return slot
        if slot.actor not in self._spent:
            carried = self.world.get(SpentSlots, f"{self._turn}:{slot.actor}")
            self._spent[slot.actor] = set(carried.slots)
        while slot in self._spent[slot.actor] or (
            self._around and self._around.is_promised(self._turn, slot)
        ):
            slot = replace(slot, round=slot.round + SPARE_ROUNDS)
        return slot
