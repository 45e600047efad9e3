"""What people call the thing that a stream holds."""

from functools import partial

from kronika.core import Event, Source
from kronika.core.aliases import Alias
from kronika.history.visibility import readers_of
from kronika.journal import codec
from kronika.journal.log import Log

_LONGEST_LINE = 72


def present_names(source: Source, viewer: str | None = None) -> dict[tuple[str, str], str]:
    """By kind and former name, what each renamed thing is now called, as far as `viewer` knows."""
    aliases = (source.load(stream) for stream in source.streams(Alias.kind))
    homes = dict.fromkeys(alias.home for alias in aliases if isinstance(alias, Alias))
    things = list(filter(None, map(source.load, homes)))
    if viewer is not None and things:
        return readers_of(source, [viewer]).renamings(things)
    return {former: name for thing in things for former, name in thing.renamings().items()}


def first_name(log: Log, stream: str) -> str | None:
    """A thing's name as it was first entered, even if all its events are undone."""
    entry = log.first_entry(stream)
    return entry.body.subject() if entry and isinstance(entry.body, Event) else None


def thing_name(log: Log, kind: str, name: str) -> str:
    """Such as "kingdom Aldor", or "orders of Aldor, turn 3"."""
    thing = codec.aggregate_of(kind)
    return thing.title(name, partial(_entered, log)) if thing else f"{kind} {name}"


def stream_name(log: Log, stream: str) -> str:
    return thing_name(log, stream.partition("/")[0], _entered(log, stream))


def _entered(log: Log, stream: str) -> str:
    return first_name(log, stream) or stream.partition("/")[2]


def brief(line: str) -> str:
    """A command, short enough for a list."""
    return line if len(line) <= _LONGEST_LINE else f"{line[: _LONGEST_LINE - 1]}…"
