"""What a command's earlier run leaves to the next: its faces, and the names that it gave.

A slot counts the actor's bouts and rounds, and an amendment changes such counts. So a throw is
matched with a recorded one by its occasion: who throws, in which bout, and what for.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, Self

from kronika.core import AnyEvent, Place, Roll, Slot, Throw
from kronika.core.dice import DieSource, origins_in
from kronika.core.open_bouts import Opened

Die = tuple[int, DieSource]


class RecordedSlot:
    """The dice on record in one slot of one move."""

    __slots__ = ("alone", "bout", "dice", "origin", "slot", "taken")

    def __init__(self, slot: Slot, origin: Slot, bout: str | None, alone: bool) -> None:
        self.slot = slot
        self.alone = alone  # its move played one round of a bout that was already open
        self.origin = origin  # the slot that its rolled faces follow from
        self.bout = bout  # its name, if that is known
        self.dice: dict[tuple[int, int], Die] = {}  # by index and sides
        self.taken = False  # an earlier command now plays its round, with these faces

    def has(self, source: DieSource) -> bool:
        return any(one == source for _face, one in self.dice.values())


class Surroundings(Protocol):
    """What the other commands that an amendment decides again have on record."""

    @property
    def created(self) -> Mapping[str, AnyEvent]: ...

    def former_actor(self, actor: str) -> str:
        """The stream that he had before the amendment corrected his name."""

    def round_on_record(self, slot: Slot, first: int, bout: str) -> RecordedSlot | None:
        """These dice of this round of this bout, if another command threw them."""

    def is_promised(self, turn: int, slot: Slot) -> bool:
        """Whether this command or a later one has faces that were rolled for the slot."""


class Precedent:
    def __init__(self, throws: Iterable[Throw] = (), events: Sequence[AnyEvent] = ()) -> None:
        """`throws` are those of `events`, perhaps corrected. Alone, they keep only faces."""
        origins = origins_in(events)
        self.created = {event.stream(): event for event in events if event.creates()}
        self.opened = {event.name for event in events if isinstance(event, Opened)}
        places = {throw.slot: event.place_in_bout() for event, throw in _rolls(events)}
        rounds = Counter((one.bout, one.engagement) for one in set(places.values()))
        self.slots: dict[Slot, RecordedSlot] = {}
        for throw in throws:
            if (slot := throw.slot) not in self.slots:
                bout, _round, engagement = places.get(slot, Place())
                alone = rounds[bout, engagement] <= 1 and bout not in self.opened
                origin = origins.get(slot, slot)
                self.slots[slot] = RecordedSlot(slot, origin, bout, alone or not slot.bout)
            dice = enumerate(zip(throw.faces, throw.sources, strict=True), throw.first)
            self.slots[slot].dice |= {(index, throw.sides): die for index, die in dice}
        self.surroundings: Surroundings | None = None
        self.used: Sequence[RecordedSlot] = ()  # by the latest run, from here or the surroundings

    @classmethod
    def of(cls, events: Sequence[AnyEvent]) -> Self:
        return cls((throw for _event, throw in _rolls(events)), events)


def _rolls(events: Sequence[AnyEvent]) -> Iterable[tuple[AnyEvent, Throw]]:
    return ((e, throw) for e in events if isinstance(e, Roll) and (throw := e.thrown()))


class _Occasion:
    """One actor's recorded slots in one bout, or outside any."""

    def __init__(self, bout: str | None) -> None:
        self.bout = bout
        self.rounds: dict[int, dict[str, list[RecordedSlot]]] = {}  # by the purpose's stem
        self._alone = True
        self._first_round: int | None = None
        self._asked: Counter[tuple[int, str]] = Counter()

    def add(self, recorded: RecordedSlot) -> None:
        self._alone &= recorded.alone
        purposes = self.rounds.setdefault(recorded.slot.round, {})
        purposes.setdefault(_stem(recorded.slot.purpose), []).append(recorded)

    def next_for(self, slot: Slot) -> RecordedSlot | None:
        """A single round keeps its faces whatever its number now is. Several go by number."""
        round, stem = slot.round, _stem(slot.purpose)
        if self._alone and len(self.rounds) == 1:
            if self._first_round is None:
                self._first_round = round
            if round != self._first_round:
                return None
            [round] = self.rounds
        self._asked[round, stem] += 1
        alike = self.rounds.get(round, {}).get(stem, [])
        return next(iter(alike[self._asked[round, stem] - 1 :]), None)


def _stem(purpose: str) -> str:
    """A number, as in `check-2`, counts earlier throws too."""
    return purpose.rstrip("0123456789")


class Matcher:
    """Pairs the slots of one run of a command with those on record. Ask once for each slot."""

    def __init__(self, precedent: Precedent) -> None:
        self._precedent = precedent
        self._unmatched: dict[str, dict[int, _Occasion]] = {}
        self._matched: dict[tuple[str, int], tuple[_Occasion, str]] = {}
        for slot, recorded in precedent.slots.items():
            occasions = self._unmatched.setdefault(slot.actor, {})
            occasions.setdefault(slot.bout, _Occasion(recorded.bout)).add(recorded)

    def match(self, slot: Slot, first: int, bout: str, opened_now: bool) -> RecordedSlot | None:
        """`bout` is the one that the actor is in, and may have been opened by this command."""
        around = self._precedent.surroundings
        if (key := (slot.actor, slot.bout)) not in self._matched:
            actor = around.former_actor(slot.actor) if around else slot.actor
            self._matched[key] = self._occasion(actor, slot.bout, bout, opened_now), bout
        occasion, bout = self._matched[key]
        if (own := occasion.next_for(slot)) and not own.taken:
            return own
        return around.round_on_record(slot, first, bout) if around and slot.bout else None

    def _occasion(self, actor: str, number: int, bout: str, opened_now: bool) -> _Occasion:
        """A turn's end may finish an army's open battle, and then begin another."""
        occasions, opened = self._unmatched.get(actor, {}), self._precedent.opened
        fitting = [
            known
            for known, one in occasions.items()
            if bool(known) == bool(number)
            and (not bout or one.bout is None or (one.bout in opened) == opened_now)
        ]
        if not fitting:
            return _Occasion(None)
        best = max(fitting, key=lambda known: (occasions[known].bout == bout, known == number))
        return occasions.pop(best)
