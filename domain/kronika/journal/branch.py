"""A version of history that exists only in memory."""

from collections.abc import Iterable, Sequence

from kronika.core.model import Aggregate, AnyEvent
from kronika.core.world import Source


class Branch:
    """State played forward from a past that it never changes."""

    def __init__(self, past: Source) -> None:
        self._past = past
        self._streams: dict[str, dict[str, None]] = {}
        self._states: dict[str, Aggregate] = {}

    def load(self, stream: str) -> Aggregate | None:
        return self._states.get(stream) or self._past.load(stream)

    def streams(self, kind: str) -> Sequence[str]:
        return list(self._of_kind(kind))

    def put(self, stream: str, state: Aggregate) -> None:
        if stream not in self._states:
            self._of_kind(state.kind)[stream] = None
        self._states[stream] = state

    def apply(self, events: Iterable[AnyEvent]) -> None:
        for event in events:
            stream = event.stream()
            self.put(stream, event.fold_into(self.load(stream)))

    def _of_kind(self, kind: str) -> dict[str, None]:
        if kind not in self._streams:
            self._streams[kind] = dict.fromkeys(self._past.streams(kind))
        return self._streams[kind]
