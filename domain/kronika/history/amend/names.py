"""A kept correction to a name. What was published keeps the old, and the thing is renamed today."""

from typing import Any

from kronika.core import Command, Refusal, Source, World
from kronika.core.aliases import Renaming
from kronika.core.corrections import NewName
from kronika.core.names import fold
from kronika.core.renaming import Rename
from kronika.history.continuity import with_names
from kronika.journal.moves import play_move
from kronika.journal.precedent import Precedent
from kronika.journal.timeline import Happening


def renaming_in(old: Happening | None) -> Renaming[Any] | None:
    return next((e for e in (old.events if old else ()) if isinstance(e, Renaming)), None)


def names_apart(
    past: Source, old: Happening | None, command: Command[Any] | None, *, remove: bool
) -> tuple[Command[Any] | None, tuple[NewName, ...]]:
    """The corrected command under the published names, and the names that things should have."""
    if (was := renaming_in(old)) or isinstance(command, Rename):
        if old and command and not (was and isinstance(command, Rename)):
            raise Refusal.of("kept-renaming")
        return command, _renamings(past, was, command, remove)
    created = Precedent.of(old.events).created if old else {}
    before = [event for event in created.values() if event.aggregate.renamable]
    if old is None or command is None or not before:
        return command, ()
    trial = play_move(command, past, b"", old.move.id, "", 0, Precedent.of(old.events)).world
    after = [event for event in trial.events if event.creates() and event.aggregate.renamable]
    gone, come = (
        [
            (e.aggregate.kind, e.subject())
            for e in one
            if e.stream() not in {o.stream() for o in other}
        ]
        for one, other in ((before, after), (after, before))
    )
    if not gone or [kind for kind, _name in gone] != [kind for kind, _name in come]:
        return command, ()
    names = tuple(NewName(*was, new) for was, (_kind, new) in zip(gone, come, strict=True))
    respelt = with_names(command, {fold(one.new): one.old for one in names})
    return (command, ()) if respelt == command else (respelt, names)


def _renamings(
    past: Source, was: Renaming[Any] | None, command: Command[Any] | None, remove: bool
) -> tuple[NewName, ...]:
    back = {}
    if was and (command or remove):
        kind, old, new = was.names()
        back[kind, old] = NewName(kind, new, old)
    if isinstance(command, Rename):
        done = command.decide(World(past))
        published = back.pop((done.kind, done.former_name), None)
        now = published.old if published else done.former_name
        return (*back.values(), NewName(done.kind, now, done.name))
    return tuple(back.values())
