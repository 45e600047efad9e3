"""The one door: the shell, scripts, the prompt and the library all play through a `Campaign`."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from os import urandom
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from msgspec.structs import replace

from kronika.core import (
    AnyEvent,
    BadInput,
    Command,
    PlayerCommand,
    Query,
    R_co,
    Refusal,
    World,
    blaming,
)
from kronika.core.actor import PUBLIC, Actor
from kronika.core.aliases import first_stream
from kronika.core.names import fold
from kronika.core.own_names import learn_names
from kronika.formats.output import new_file
from kronika.history.disclosures import already_told
from kronika.history.undo import Reversal, newest_to_redo, newest_to_undo, plan_redo, plan_undo
from kronika.history.visibility import check_known_moment, known_events, known_world, readers_of
from kronika.journal import codec
from kronika.journal.dice_source import campaign_secret
from kronika.journal.liveness import number_of
from kronika.journal.log import Log
from kronika.journal.moves import play_move
from kronika.journal.records import Move, Notice, Operation, OperationKind
from kronika.journal.references import Reference, find_moment, find_operation, new_label
from kronika.journal.replay import Progress, Replay, digest, live_state
from kronika.journal.timeline import Timeline
from kronika.journal.verification import Verification, verify
from kronika.journal.writer import Remarks, Writer, now, salt
from kronika.outcomes import Mention, Outcome, Preview, Reverted

if TYPE_CHECKING:
    from kronika.history.amend.amendment import Amendment

_GAME_MASTER = Actor.game_master()


class Campaign:
    """An open campaign file. Each method that writes saves all of its work or none.

    One object serves one thread at a time; any number of them may share a file. Only the game
    master reaches `log`, so whatever needs it is refused to any other actor.
    """

    def __init__(self, log: Log, author: str | None, actor: Actor = _GAME_MASTER) -> None:
        self.path = log.path
        self.actor = actor
        self.author = (actor.kingdom or _login_name()) if author is None else author
        self.spell: Callable[[Command[Any]], str] | None = None  # the log's line for a player's
        self._writer = Writer(log)
        self._log = log
        self._rehearsal_secret: bytes | None = None

    @property
    def log(self) -> Log:
        self._check_game_master()
        return self._log

    @property
    def writer(self) -> Writer:
        self._check_game_master()
        return self._writer

    @classmethod
    def create(
        cls, path: str | os.PathLike[str], *, seed: str | None = None, author: str | None = None
    ) -> Self:
        """Start a campaign in a new file. With a seed, the same play rolls the same dice."""
        with cls.drafted(Path(path), seed=seed, author=author):
            pass
        return cls.open(path, author=author)

    @classmethod
    @contextmanager
    def drafted(cls, path: Path, *, seed: str | None, author: str | None) -> Iterator[Self]:
        """A new campaign that appears at `path` only if the block succeeds."""
        with (
            new_file(path) as draft,
            cls(Log.create(draft, campaign_secret(seed)), author) as campaign,
        ):
            start = Operation(0, "start", now(), campaign.author, salt())
            campaign.log.append(start, [])
            yield campaign

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], *, author: str | None = None, actor: Actor = _GAME_MASTER
    ) -> Self:
        actor = codec.validated(actor)
        return cls(Log.open(Path(path)), author, actor)

    def close(self) -> None:
        try:
            self._writer.renew_snapshots()
        finally:
            self._log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Save everything in the block at its end, or nothing if it raises."""
        with self._writer.transaction():
            yield

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Save nothing of the block, and roll throwaway dice in it."""
        outer, self._rehearsal_secret = self._rehearsal_secret, urandom(32)
        try:
            with self._writer.transaction(keep=False):
                yield
        finally:
            self._rehearsal_secret = outer

    @property
    def secret(self) -> bytes:
        self._check_game_master()
        return self._rehearsal_secret or self._stored_secret

    @cached_property
    def _stored_secret(self) -> bytes:
        return self._log.secret()

    def do(
        self,
        command: Command[R_co],
        *,
        label: str = "",
        why: str = "",
        reroll: bool = False,
        line: str = "",
    ) -> Outcome[R_co]:
        """Play a command as one operation. `line` is how the log shows the game master's."""
        if label or reroll:
            self._check_game_master()
        if reroll and not why.strip():
            raise BadInput.of("reroll-reason")
        with self.batch():
            if label:
                new_label(self.log, label)  # refuse before any die is rolled
            if self.actor.viewer() is None:
                return self._play(command, Remarks(self.author, "", label, why), line, reroll)
            own, result, trial = self._try_as_player(command)
            line = self.spell(own) if self.spell else ""
            events = self._play(own.accepted(), Remarks(self.author, why=why), line).events
            # He gets no number, since it counts everyone's play.
            return Outcome(0, result, self._known(events, trial), tuple(trial.notes), False)

    def preview(self, command: Command[R_co]) -> Preview[R_co]:
        """Check a command and say what it would do, without writing or showing a future die."""
        if self.actor.viewer() is not None:
            _own, result, trial = self._try_as_player(command)
            return Preview(result, self._known(trial.events, trial), tuple(trial.notes), False)
        present = self._present()
        number = present.moment.recorded + 1
        played = play_move(command, present, urandom(32), (number, (number, 0)), "")
        world = played.world
        if world.before_dice is None:
            return Preview(played.result, tuple(world.events), tuple(world.notes), False)
        events, notes = world.before_dice
        return Preview(None, tuple(world.events[:events]), tuple(world.notes[:notes]), True)

    def ask(
        self,
        query: Query[R_co],
        *,
        at: Reference | None = None,
        as_recorded: bool = False,
        as_kingdom: str | None = None,
    ) -> R_co:
        """Answer a query, now or after the operation or `turn:N` that `at` names.

        With `as_kingdom`, the answer or the refusal follows from that kingdom's knowledge alone.
        """
        checked: Query[R_co] = codec.validated(query)
        world = self.world(at, as_recorded=as_recorded, as_kingdom=as_kingdom)
        with blaming(query):
            return checked.answer(world)

    def world(
        self,
        at: Reference | None = None,
        *,
        as_recorded: bool = False,
        as_kingdom: str | None = None,
    ) -> World:
        """The state to read from: all of it, or what one kingdom knows."""
        if as_kingdom and self.actor.kingdom:  # either may be a name that it has had
            names = (f"kingdom/{fold(name)}" for name in (as_kingdom, self.actor.kingdom))
            if len({first_stream(self._writer.present().load, name) for name in names}) == 1:
                as_kingdom = None
        viewer = self.actor.viewer(as_kingdom)
        if viewer is None:
            return World(self._replay(at, as_recorded))
        check_known_moment(self._log, at, labels=self.actor.viewer() is None)
        return known_world(self._replay(at, as_recorded), viewer)

    def replay(self, at: Reference | None = None, *, as_recorded: bool = False) -> Replay:
        self._check_game_master()
        return self._replay(at, as_recorded)

    def digest(self, at: Reference | None = None, *, as_recorded: bool = False) -> str:
        """A hash of the game's state: the same for the same state, and for no other."""
        return digest(live_state(self.log, find_moment(self.log, at, as_recorded=as_recorded)))

    def undo(
        self,
        operation: Reference | None = None,
        *,
        cascade: bool = False,
        why: str = "",
        label: str = "",
    ) -> Reverted:
        """Void an operation, by default the newest that stands."""
        with self.batch():
            log = self.log
            target = newest_to_undo(log) if operation is None else find_operation(log, operation)
            return self._revert("undo", plan_undo(log, target, cascade=cascade), why, label)

    def undo_round(
        self,
        name: str,
        number: int | None = None,
        *,
        cascade: bool = False,
        why: str = "",
        label: str = "",
        spell: Callable[[Command[Any]], str] = repr,
    ) -> Reverted:
        """Void a round, by default the latest, of a fight or battle or of someone who is in it.

        `spell` gives the log's line for a run that this cuts short.
        """
        from kronika.history.rounds import find_round, plan_round_undo

        with self.batch():
            timeline = Timeline(self.log, find_moment(self.log, None))
            round = find_round(timeline, name, number)
            plan = plan_round_undo(timeline, round, spell, cascade=cascade)
            return self._revert("undo", plan, why, label)

    def redo(
        self, operation: Reference | None = None, *, why: str = "", label: str = ""
    ) -> Reverted:
        """Take back an undo, by default the newest that stands."""
        with self.batch():
            log = self.log
            undo = newest_to_redo(log) if operation is None else find_operation(log, operation)
            return self._revert("redo", plan_redo(log, undo), why, label)

    def verify(self, progress: Progress | None = None) -> Verification:
        """Check every hash and stored shape, and replay the log from nothing."""
        return verify(self.log, progress)

    def amend(
        self,
        operation: Reference,
        command: Command[Any] | None = None,
        *,
        insert: Literal["before", "after"] | None = None,
        remove: bool = False,
        dice: Mapping[int, int] | None = None,
        round: int | None = None,
        battle: str = "",
        keep: bool = False,
        keep_from: Reference | None = None,
        apply: bool = False,
        drop: bool = False,
        why: str = "",
        label: str = "",
        line: str = "",
        progress: Progress | None = None,
        spell: Callable[[Command[Any]], str] = repr,
    ) -> "Amendment":
        """Change a past command, and decide what depends on it again with the same dice.

        `command` replaces it, or with `insert` goes beside it; `dice` gives new faces by the dice's
        numbers. Without `apply` this is a preview. Without `drop` no later command may be lost.

        With `round`, they correct only that round of what the operation played; `battle` picks one
        of several, and `operation` may be a battle's name instead. `spell` gives the log's line.

        With `keep`, later play stands instead, and the difference is booked today. With
        `keep_from`, play is decided again up to that moment, and all after it stands.
        """
        from kronika.history.amend.amendment import amend
        from kronika.history.amend.one_round import played_round, round_edit
        from kronika.history.amend.plan import Edit

        if keep and keep_from is not None:
            raise BadInput.of("keep-and-keep-from")
        line = line or (repr(command) if command else "")
        edit = Edit(command=command, line=line, insert=insert, remove=remove, dice=dice or {})
        remarks = Remarks(self.author, "", label, why) if apply else None
        with self.batch() if apply else nullcontext():
            if round is not None:
                timeline = Timeline(self.log, find_moment(self.log, None))
                played = played_round(timeline, operation, round, battle)
                operation, edit = played.happening.number, round_edit(timeline, played, edit, spell)
            elif battle:
                raise BadInput.of("round-missing")
            target = find_operation(self.log, operation)
            moment = None if keep_from is None else find_moment(self.log, keep_from).position
            edit = replace(edit, keep=keep, keep_from=moment)
            return amend(self._writer, self.secret, target, edit, remarks, drop, progress)

    def timeline(self, at: Reference | None = None, *, as_recorded: bool = False) -> Timeline:
        """For the projections. It holds every secret, so read it as the viewer of `world` does."""
        if self.actor.viewer() is not None:
            check_known_moment(self._log, at, labels=False)
        self._present()
        moment = find_moment(self._log, at, as_recorded=as_recorded)
        return Timeline(self._log, moment, self._writer.present().folded)

    def record(self, notice: Notice, *, line: str) -> int:
        """Note that something went out to the players. Returns the operation's number."""
        self._check_game_master()
        with self.batch():
            return self._writer.append("notice", Remarks(self.author, line), notice=notice).number

    def _check_game_master(self) -> None:
        if self.actor.viewer() is not None:
            raise Refusal.of("game-master-only")

    def _present(self) -> Replay:
        """Whatever is worded next calls the group's own rows by their present names."""
        learn_names((present := self._writer.present()).load)
        return present

    def _replay(self, at: Reference | None, as_recorded: bool) -> Replay:
        present = self._present()
        if at is None:
            return present
        moment = find_moment(self._log, at, as_recorded=as_recorded)
        return Replay(self._log, moment, hindsight=True, newest=self._writer.present().folded)

    def _play(
        self, command: Command[R_co], remarks: Remarks, line: str, reroll: bool = False
    ) -> Outcome[R_co]:
        present, secret = self._present(), self._rehearsal_secret or self._stored_secret
        number = present.moment.recorded + 1
        move = (number, (number, 0))
        played = play_move(command, present, secret, move, line or repr(command), number * reroll)
        self._writer.append("play", remarks, [played])
        self._present()
        world = played.world
        rolled = world.before_dice is not None
        return Outcome(number, played.result, tuple(world.events), tuple(world.notes), rolled)

    def _try_as_player(self, command: Command[R_co]) -> tuple[PlayerCommand[R_co], R_co, World]:
        """Decide a command for the actor's kingdom, on what that kingdom knows."""
        if not isinstance(command, PlayerCommand) or not self.actor.viewer():
            raise Refusal.of("game-master-only")
        checked = codec.validated(command)
        with blaming(command):
            known = self.world(as_kingdom=getattr(checked, "kingdom", None) or None)
            own = checked.from_player(known.viewer or PUBLIC).resolve(known)
            return own, own.decide(known), known

    def _known(self, events: Sequence[AnyEvent], known: World) -> tuple[AnyEvent, ...]:
        readers = readers_of(self._writer.present(), [known.viewer or PUBLIC])
        return tuple(known_events(events, readers))

    def _revert(self, kind: OperationKind, plan: Reversal, why: str, label: str) -> Reverted:
        told = already_told(self.log, [move.position for move in plan.voids + plan.restores])
        remarks = Remarks(self.author, "", label, why)
        written = self._writer.append(
            kind, remarks, plan.played, plan.voids, plan.restores, plan.concerns
        )
        restored = [*plan.restores, *written.moves]
        return Reverted(written.number, _mentions(plan.voids), _mentions(restored), told)


def _mentions(moves: Sequence[Move]) -> tuple[Mention, ...]:
    # A kept amendment may have two moves, and is one command to the reader.
    return tuple(dict.fromkeys(Mention(number_of(move.position), move.line) for move in moves))


def _login_name() -> str:
    names = (os.environ.get(key) for key in ("KRONIKA_AUTHOR", "USER", "USERNAME", "LOGNAME"))
    return next((name.encode(errors="replace").decode() for name in names if name), "")
