"""Assembling an explanation from history, as the game master or as players know it."""

from collections.abc import Callable, Iterable, Sequence

from kronika.core import AnyEvent, Trace, World, total
from kronika.history.visibility import known_events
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
        with_fights: bool = False,
    ) -> None:
        """`readers` are the kingdoms that must all know a fact; None is the game master."""
        self.timeline = timeline
        self.world = world
        self.readers = (world.viewer,) if readers is None and world.viewer else readers
        self._with_fights = with_fights

    def known(self, happening: Happening) -> list[AnyEvent]:
        if self.readers is None:
            return happening.events
        return known_events(happening, self.readers, with_fights=self._with_fights)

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
            rules |= dict.fromkeys(book.behind(events, () if secret else move.reads))
        return Explanation(title, sums, causes, list(rules), hint)
