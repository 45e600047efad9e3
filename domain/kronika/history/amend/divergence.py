"""The published state and the corrected one, moving through the same later play side by side."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, cast

from msgspec.structs import asdict, astuple, fields, replace

from kronika.core import Aggregate, AnyEvent, Incidental, KronikaError, Payment, Source, World
from kronika.core.aliases import Alias, Renaming, home, with_new_name
from kronika.core.calendar import Calendar
from kronika.core.corrections import (
    Adjustment,
    Conflict,
    ConflictKind,
    Correction,
    NewName,
    keepers,
    kind_named,
)
from kronika.core.model import A
from kronika.core.names import fold
from kronika.core.open_bouts import Register
from kronika.core.renaming import Rename
from kronika.core.ruleset import installed
from kronika.history.amend.ledger import Ledger
from kronika.history.differences import changed_fields
from kronika.journal.moves import Branch
from kronika.journal.replay import ILL_FITTING


class Occasion(NamedTuple):
    """The later play that is being followed."""

    operation: int = 0
    turn: int = 0
    line: str = ""


class Divergence:
    """The source of the corrected state. Purses stay as published: `ledger` has the difference."""

    def __init__(self, past: Source) -> None:
        self.record = Branch(past)
        self.own: dict[str, Aggregate | None] = {}  # the streams on which the two differ
        self.ever_apart: set[str] = set()
        self.ledger = Ledger()
        self.occasion = Occasion()
        self.published, self.corrected = World(self.record), World(self)
        self._conflicts: dict[tuple[str, ...], Conflict] = {}
        self._bouts = {one.bout for one in installed() if one.bout}
        self._resumed: dict[str, str] = {}  # the bouts that are to be as published, with names

    def load(self, stream: str) -> Aggregate | None:
        return self.own[stream] if stream in self.own else self.record.load(stream)

    def streams(self, kind: str, *, in_play: bool = False) -> Sequence[str]:
        own = (stream for stream in self.own if stream.startswith(f"{kind}/"))
        return [*self.record.streams(kind, in_play=in_play), *own]

    def stream_of(self, event: AnyEvent) -> str:
        return self._home(event.stream())

    def _home(self, stream: str) -> str:
        return home(lambda one: self.record.load(one) or self.load(one), stream)

    @property
    def conflicts(self) -> list[Conflict]:
        return list(self._conflicts.values())

    def apart(self, kind: type[A]) -> list[tuple[A | None, A | None]]:
        streams = sorted(stream for stream in self.own if stream.startswith(f"{kind.kind}/"))
        pairs: list[Any] = [(self.record.load(stream), self.own[stream]) for stream in streams]
        return pairs

    def put(self, state: Aggregate) -> None:
        self.set(self._home(state.stream(state.name)), state)

    def overrule(self, state: Aggregate, *about: str) -> None:
        self._yield(self._home(state.stream(state.name)), state, state, about)

    def set(self, stream: str, state: Aggregate | None) -> None:
        published = self.record.load(stream)
        if isinstance(published, Alias) or isinstance(state or published, Calendar):
            return  # later events hold that name, and those turns' numbers
        if state and state.purse:
            state = replace(state, **{state.purse: getattr(published, state.purse, 0)})
        if _or_blank(state, published) == _or_blank(published, state):
            self.own.pop(stream, None)
        else:
            self.own[stream] = state
            self.ever_apart.add(stream)

    def omit(self, event: AnyEvent) -> None:
        """It was published, and would not have happened."""
        state = self.load(stream := self.stream_of(event))
        self.record.apply([event])
        self.set(stream, state)

    def add(self, event: AnyEvent) -> None:
        """It would have happened, and was not published."""
        if not isinstance(event, Payment):
            state = self.load(stream := self.stream_of(event))
            self.set(stream, event.begin() if state is None else event.evolve_corrected(state))

    def carry(self, event: AnyEvent) -> None:
        """It was published, and stands."""
        stream = self.stream_of(event)
        if isinstance(event, Renaming):
            self._follow_name(*event.names())
        if event.aggregate.kind in self._bouts and self.own:
            self._resumed[stream] = event.subject()
        if stream in self.own:
            self.prepare(event)
        if stream not in self.own:
            self.record.apply([event])
            return
        was, state = self.record.load(stream), self.own[stream]
        self.record.apply([event])
        lapses = isinstance(event, Incidental) and not event.creates()
        if lapses and (state.gone if state else not event.aggregate.always_exists):
            self.set(stream, state)
            return
        try:
            new = event.begin() if state is None else event.evolve_corrected(state)
        except (*ILL_FITTING, KronikaError):
            self.set(stream, state)
            self.conflict("impossible", state)
            return
        self.set(stream, new)
        self.compare(stream, was, state)

    def pass_by(self, events: Iterable[AnyEvent]) -> None:
        """A whole command that met nothing corrected, unless it is untracked."""
        for event in events:
            self.carry(event)
        self._resumed.clear()

    def prepare(self, event: AnyEvent) -> None:
        """Before an event that stands: give back whatever it needs of the published state."""
        if (stream := self.stream_of(event)) not in self.own:
            return
        was, state = self.record.load(stream), self.own[stream]
        was, state = _or_blank(was, state), _or_blank(state, was)
        if was is None and state is not None:  # the name is taken for another thing
            if state.kind in self._bouts:
                self._resume(stream, state.name)
            if state.is_empty():
                self.set(stream, None)
            else:
                self._yield(stream, None, state)
        elif was is not None and not isinstance(event, Incidental):
            self._use(stream, was, state)

    def reinstate(self, streams: Iterable[str]) -> bool:
        """Bring back those of these things that the correction took away. Whether any was."""
        missing = [stream for stream in streams if stream in self.own and not self.own[stream]]
        things = {stream: was for stream in missing if (was := self.record.load(stream))}
        things = {stream: was for stream, was in things.items() if not was.always_exists}
        for stream, was in things.items():
            self._yield(stream, was, was)
        return bool(things)

    def compare(self, stream: str, was: Aggregate | None, state: Aggregate | None) -> None:
        """Note the corrected fields that later play has overwritten since these two states."""
        was, state, new = _or_blank(was, state), _or_blank(state, was), self.load(stream)
        now = self.record.load(stream)
        if not (was and state and new and now and state.tracked) or state.kind in self._bouts:
            return
        if (bout := state.in_bout()) not in ("", was.in_bout(), new.in_bout()):
            self._abandon(bout)
        if set(state.passing) >= set(state.__struct_fields__[1:]):
            return
        apart = {path for path, _published, _corrected in changed_fields(now, new)}
        moved = {path for path, _old, _new in changed_fields(state, new)}
        for path, _published, value in changed_fields(was, state):
            passing = any(f"{path}.".startswith(f"{field}.") for field in state.passing)
            # Later play that sets it to the corrected value agrees with the correction.
            if not (passing or _within(path, apart)) and (_within(path, moved) or not value):
                self.conflict("overwritten", state, field=path)

    def close_move(self) -> None:
        """Make the corrected state whole again, after one command."""
        for stream, name in self._resumed.items():
            self._resume(stream, name)
        self._resumed.clear()
        for keeper in keepers() if self.own else ():
            keeper.reconcile(self)

    def conflict(
        self,
        what: ConflictKind,
        thing: Aggregate | None = None,
        worth: Sequence[Adjustment] = (),
        *,
        field: str = "",
        reason: str = "",
    ) -> None:
        kind, name = (thing.kind, thing.name) if thing else ("", "")
        payer = worth[0].name if worth else ""
        amount = sum(one.amount for one in worth if one.name == payer) if worth else None
        key = what, kind, name, field, reason or ("" if thing else self.occasion.line)
        new = Conflict(what, *self.occasion, kind, name, field, payer, amount, 1, reason)
        if old := self._conflicts.get(key):
            total = (
                None if (old.worth, amount) == (None, None) else (old.worth or 0) + (amount or 0)
            )
            new = replace(old, payer=old.payer or payer, worth=total, count=old.count + 1)
        self._conflicts[key] = new

    def final_states(self) -> Iterator[tuple[str, Aggregate | None, Aggregate | None]]:
        """Each stream that differs today, as published and as it is to be."""
        for stream, state in sorted(self.own.items()):
            published = self.record.load(stream)
            if published and (state := _or_blank(state, published)):
                counts = {n: max(getattr(state, n), getattr(published, n)) for n in state.counters}
                state = replace(state, **counts)
            # What is over and done with stays on record, so that it can still be explained.
            if state or not (published and published.is_empty()):
                yield stream, published, state

    def names_today(self, last: Correction, every: Sequence[Correction]) -> tuple[NewName, ...]:
        """The names that a correction gives, but for those that later play contradicts."""
        given = {name.new for one in every if one.position == last.position for name in one.names}
        trial, found = World(self), []
        for kind, old, new in map(astuple, last.names):
            if (thing := trial.find(kind_named(kind), old)) is None or thing.name == new:
                continue
            if thing.name not in (old, *given):
                self.conflict("overwritten", thing, field="name")
                continue
            try:
                Rename.of(kind, thing.name, new).decide(trial)
                found.append(NewName(kind, thing.name, new))
            except KronikaError as refusal:
                self.conflict("impossible", thing, reason=refusal.cause)
        return tuple(found)

    def _follow_name(self, kind: str, old: str, new: str) -> None:
        """What only the correction has brought about may hold the old name too."""
        self.ledger.follow_name(kind, old, new)
        for stream, state in self.own.items():
            if state and not state.is_empty():
                self.own[stream] = with_new_name(state, kind, old, new)

    def _use(self, stream: str, was: Aggregate, state: Aggregate | None) -> None:
        fit = was if state is None else state.fit_for_play(was)
        if was.kind in self._bouts and type(was).fit_for_play is Aggregate.fit_for_play:
            fit = was
        if fit != state:
            self._yield(stream, fit, was)

    def _yield(
        self, stream: str, state: Aggregate | None, thing: Aggregate, about: Sequence[str] = ()
    ) -> None:
        whole = thing.stream(thing.name) if state is None or self.load(stream) is None else ""
        worth = self.ledger.withdraw({fold(name) for name in (thing.name, *about)}, whole)
        self.set(stream, state)
        self.conflict("used", thing, worth)

    def _abandon(self, name: str) -> None:
        """One who is in this bout only by the correction has gone on to another."""
        for kind in self._bouts:
            if bout := self.own.get(stream := kind_named(kind).stream(name)):
                self._yield(stream, self.record.load(stream), bout)
                self._resumed[stream] = name

    def _resume(self, stream: str, name: str) -> None:
        """Those in a bout that went on, and the list of open bouts, are as later play has them."""
        for key, state in list(self.own.items()):
            was = _or_blank(self.record.load(key), state)
            if isinstance(was, Register) and was.name == stream.partition("/")[0]:
                listed = {*cast("Register", state or Register(was.name)).open} - {name}
                self.set(key, Register(was.name, tuple(sorted(listed | ({name} & {*was.open})))))
            elif was and was.in_bout() == name:
                self._use(key, was, state)
                self._point(key, was, name)
            elif state and state.in_bout() == name:
                self._point(key, was, name)

    def _point(self, stream: str, was: Aggregate | None, bout: str) -> None:
        """Give a fighter the published values of whichever fields name a bout."""
        state = cast("Aggregate", self.load(stream))
        blank = {field.name: field.default for field in fields(state)}
        published = asdict(was) if was else blank
        named = (f for f, value in asdict(state).items() if bout in (value, published[f]))
        self.set(stream, replace(state, **{f: published[f] for f in named if f != "name"}))


def _or_blank(state: Aggregate | None, other: Aggregate | None) -> Aggregate | None:
    return other.blank(other.name) if state is None and other is not None else state


def _within(path: str, paths: Iterable[str]) -> bool:
    """Whether any of these is that field, a part of it, or what holds it."""
    return any(f"{path}.".startswith(f"{one}.") or one.startswith(f"{path}.") for one in paths)
