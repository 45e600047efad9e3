"""Assembling an explanation from history, as the game master or as players know it."""

from collections.abc import Callable, Iterable, Sequence

from kronika.core import AnyEvent, Source, Trace, World, total
from kronika.history.visibility import known_events, readers_of
from kronika.journal.records import Entry
from kronika.journal.replay import END_OF_TIME
from kronika.journal.timeline import Happening, Timeline, just_before
from kronika_projections.explanations.explanation import (
    Cause,
    Citation,
    Explanation,
    RuleBook,
    Sum,
    Term,
)
from kronika_projections.narration.sentences import narrate


class Explainer:
    def __init__(
        self,
        timeline: Timeline,
        world: World,
        readers: Sequence[str] | None = None,
        *,
        disputed: bool = False,
    ) -> None:
        """`readers` are the kingdoms that must all know a fact; None is the game master."""
        self.timeline = timeline
        self.world = world
        self.readers = readers if world.viewer is None else [world.viewer]
        self._state = timeline.replay()
        self._disputed = disputed

    def known(self, happening: Happening, state: Source | None = None) -> list[AnyEvent]:
        """Give the `state` that it left, if it is no part of this timeline."""
        if self.readers is None:
            return happening.events
        readers = readers_of(state or self._state, self.readers)
        return known_events(happening.events, readers, disputed=self._disputed)

    def sum(self, title: str, trace: Trace, value: int | str | None = None) -> Sum:
        """A number as the rules now give it."""
        book = RuleBook(self.timeline, END_OF_TIME)
        terms = [Term(modifier.value, book.cite(modifier)) for modifier in trace]
        return Sum(title, total(trace) if value is None else value, terms)

    def around(
        self, entries: Sequence[Entry], also: Callable[[AnyEvent], bool] | None = None
    ) -> list[Happening]:
        """These entries by move, with any other events of the same steps that `also` picks."""
        chosen = {(entry.stream, entry.version) for entry in entries}
        steps = {(entry.move, entry.step) for entry in entries}
        return [
            Happening(
                whole.move,
                [
                    entry
                    for entry, event in zip(whole.entries, whole.events, strict=True)
                    if (entry.stream, entry.version) in chosen
                    or (also and (entry.move, entry.step) in steps and also(event))
                ],
            )
            for whole in self.timeline.happenings_of(entries)
        ]

    def explain(
        self, title: str, happenings: Iterable[Happening], sums: Sequence[Sum] = (), hint: str = ""
    ) -> Explanation:
        causes: list[Cause] = []
        rules: dict[Citation, None] = {}
        for happening in happenings:
            move, secret = happening.move, self.readers is not None
            events = self.known(happening)
            if next(narrate(events, details=True), None) is None:
                continue
            number, line = (None, None) if secret else (happening.number, move.line)
            causes.append(Cause(number, line, self.timeline.turn_at(move.position), events))
            # Which rules a command read can betray what else it did.
            book = RuleBook(self.timeline, just_before(move.position))
            whole = len({entry.stream for entry in happening.entries}) >= len(move.writes)
            rules |= dict.fromkeys(book.behind(events, () if secret else move.reads, presets=whole))
        return Explanation(title, sums, causes, list(rules), hint)
