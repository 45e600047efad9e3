"""An operation in a few words: what mattered in it, where the log has a command line."""

from collections.abc import Iterator, Sequence

from kronika.core import AnyEvent, RoundPlay
from kronika.core.calendar import TurnEnded
from kronika.core.i18n import N_, _, listed, ngettext, on_page
from kronika.journal.liveness import position_of
from kronika.journal.records import Notice, Operation
from kronika.journal.timeline import Timeline, with_events
from kronika.rulesets.characters.events import CharacterAdded
from kronika.rulesets.characters.ranges import in_brief
from kronika.rulesets.monastyr.events import FightEnded
from kronika.rulesets.realm.battles.events import BattleEnded, BattleStarted
from kronika.rulesets.realm.kingdoms.events import HexGained, HexLost, StanceChanged
from kronika.rulesets.realm.land.state import Hex
from kronika.rulesets.realm.pacts.events import PactBroken
from kronika.rulesets.wstega.events import ClashFightEnded
from kronika_projections.chronicle.headlines import headline
from kronika_projections.narration.realm.battles import tell_battle, tell_ending
from kronika_projections.narration.sentences import narrate, tell

# What else is worth a line in the chronicle comes after these.
_WEIGHTIEST = (
    HexGained | HexLost,
    PactBroken | StanceChanged,
    BattleEnded | FightEnded | ClashFightEnded,
)
_REVISIONS = {
    "undo": N_("Undone: {what}"),
    "redo": N_("Brought back: {what}"),
    "amend": N_("Amended: {what}"),
}
_NOTICES = {
    "report": N_("The report of turn {turn} goes out, to: {who}."),
    "receipt": N_("The receipt of turn {turn} goes out, to: {who}."),
    "commitment": N_("The dice of turn {turn} are committed to."),
    "fork": N_("This campaign branches off from another in turn {turn}."),
}


def highlights(events: Sequence[AnyEvent]) -> Iterator[str]:
    """What would make the story, the weightiest first."""

    def weight(event: AnyEvent) -> int:
        return next((n for n, kinds in enumerate(_WEIGHTIEST) if isinstance(event, kinds)), 9)

    told = set[str]()
    for event in sorted(events, key=weight):
        if (text := _highlight(event)) and text not in told:
            told.add(text)
            yield text


def _highlight(event: AnyEvent) -> str:
    if isinstance(event, BattleEnded):
        first, second = (listed(a.army for a in event.armies if a.side == n) for n in (0, 1))
        sides = _("{first} against {second}", first=first, second=second)
        where = f" ({event.hex})" if event.hex else ""
        return f"{_('Battle')}{where}: {sides}. {tell_ending(event.ending, event.winners)}"
    line = tell(event) if isinstance(event, FightEnded | ClashFightEnded) else headline(event)
    return line.plain() if line else ""


def title_of(events: Sequence[AnyEvent]) -> str:
    best = next(highlights(events), "")
    if ended := next((event for event in events if isinstance(event, TurnEnded)), None):
        return f"{_('Turn {turn} ends.', turn=ended.turn)} {best}".strip()
    if best:
        return best
    if (added := [event.name for event in events if isinstance(event, CharacterAdded)])[1:]:
        return _("New characters: {names}.", names=in_brief(added))
    rounds = [event for event in events if isinstance(event, RoundPlay)]
    lines = (
        line.plain()
        for some, details in ((rounds[::-1], False), (events, False), (events, True))
        for line in narrate(some, details=details)
    )
    title = next(lines, "") or _("Nothing came of it.")
    on_the_map = all(event.aggregate is Hex for event in events)
    if on_the_map and (more := len({event.subject() for event in events}) - 1) > 0:
        title += " " + ngettext("{n} more hex changes.", "{n} more hexes change.", more)
    return title


def bout_titles(events: Sequence[AnyEvent]) -> dict[str, str]:
    """By their names. A battle's has its place too, if these events tell it."""
    titles = {name: name for event in events if (name := event.in_bout())}
    for event in events:
        if isinstance(event, BattleStarted | BattleEnded) and event.hex:
            titles[event.battle] = f"{tell_battle(event.battle, event.hex)} ({event.battle})"
    return titles


def called(events: Sequence[AnyEvent], line: str | None) -> str:
    """A command, by its line for whoever types and by its outcome for whoever clicks."""
    return title_of(events) if on_page() else line or ""


def events_of(timeline: Timeline, operation: Operation) -> list[AnyEvent]:
    """Of the command that it played or inserted: as that stands, or else as first played."""
    position = position_of(operation)
    own = (move for move in operation.moves if move.position == position)
    move = timeline.liveness.current(operation) or next(own, None)
    return next(with_events(timeline.log, [move])).events if move else []


def operation_title(timeline: Timeline, operation: Operation) -> str:
    log = timeline.log
    if operation.kind == "start":
        return _("The campaign begins.")
    if operation.kind == "notice":
        [notice] = (one for one in log.records(operation.number) if isinstance(one, Notice))
        who = listed(notice.audience or [_("everyone")])
        return _(_NOTICES[notice.what], turn=notice.turn, who=who)
    if operation.kind == "play":
        return title_of(events_of(timeline, operation))
    if operation.kind == "amend" and (inserted := events_of(timeline, operation)):
        return _("Added afterwards: {what}", what=title_of(inserted))
    subject = log.operation(min(operation.concerns)) if operation.concerns else operation
    if subject.kind == "undo" and subject.concerns:
        subject = log.operation(min(subject.concerns))
    if subject.kind == "undo":  # it only cut a run short
        what = title_of(next(with_events(log, [log.move(subject.voids[0])])).events)
    else:
        what = operation_title(timeline, subject)
    return _(_REVISIONS[operation.kind], what=what)
