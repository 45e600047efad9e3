"""Finding the thing that a user names, among everything that history has held."""

from kronika.core.errors import Refusal
from kronika.core.model import Aggregate
from kronika.core.names import fold, suggestion
from kronika.core.text import _
from kronika.core.world import Source, World
from kronika.journal import codec
from kronika.journal.naming import first_name
from kronika.journal.records import Entry
from kronika.journal.timeline import Timeline

BOUT_KINDS = ("fight", "clash", "battle")


def _named_bout(source: Source, name: str) -> Aggregate | None:
    return next(filter(None, (source.load(f"{kind}/{fold(name)}") for kind in BOUT_KINDS)), None)


def find_bout(source: Source, name: str) -> Aggregate:
    """A fight, clash or battle, open or ended."""
    if found := _named_bout(source, name):
        return found
    states = (source.load(stream) for kind in BOUT_KINDS for stream in source.streams(kind))
    raise Refusal(
        _("No fight or battle is named {name}.", name=name),
        suggestion(name, [state.name for state in states if state]),
    )


def latest_bout(timeline: Timeline, name: str) -> Aggregate:
    """Like `find_bout`, but a character's or an army's name means the last one that he was in."""
    replay = timeline.replay()
    if found := _named_bout(replay, name):
        return found
    history = [
        entry for kind in ("character", "army") for entry in replay.history(f"{kind}/{fold(name)}")
    ]
    for entry in sorted(history, key=lambda entry: entry.position, reverse=True):
        if bout := bout_of(entry):
            return find_bout(replay, bout)
    return find_bout(replay, name)


def bout_of(entry: Entry) -> str:
    """The fight, clash or battle that an event belongs to, if any."""
    names = (getattr(entry.body, field, None) for field in (*BOUT_KINDS, "bout"))
    return next((name for name in names if isinstance(name, str) and name), "")


def entered_name(timeline: Timeline, kind: str, name: str) -> str:
    """A thing's name as it was entered, even if all its events are undone. "fight" is any bout."""
    for one in BOUT_KINDS if kind == "fight" else (kind,):
        if (entered := first_name(timeline.log, one, name)) is not None:
            return entered
    if kind == "fight":
        return latest_bout(timeline, name).name
    return World(timeline.replay()).get(codec.aggregate_of(kind) or Aggregate, name).name
