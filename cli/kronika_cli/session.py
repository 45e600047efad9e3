"""Carrying out lines of the command language against one campaign, and what each gives back."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from kronika.campaign import Campaign
from kronika.core import BadInput, Command, Event, FileProblem, KronikaError, Query, Refusal, World
from kronika.core.i18n import _, current_language, speaking
from kronika.core.reasons import system_reason
from kronika.core.words import join_words
from kronika.formats.output import (
    CAMPAIGN_SUFFIX,
    check_destination,
    check_writable,
    make_folder,
    write_file,
)
from kronika.formats.text import decode_text, parse_toml, read_bytes
from kronika.journal.codec import DamagedLog
from kronika.journal.timeline import Timeline
from kronika.journal.verification import check_log
from kronika.outcomes import Outcome, Preview
from kronika_cli.parsing.options import READING, WRITING, Options, check_options, split_options
from kronika_cli.parsing.router import parse, repeats, route
from kronika_projections.document import Block, Line, Tone
from kronika_projections.views.presenters import T, present

if TYPE_CHECKING:
    from kronika_projections.viewpoint import Viewpoint


class Reply(msgspec.Struct, frozen=True):
    result: object  # what --json prints
    blocks: Callable[[], Iterable[Block]]  # what people read; called only if they will
    status: int = 0
    rolled: bool = False  # it shows dice that the program has just rolled
    notes: tuple[str, ...] = ()  # about the line itself; they are the last of the blocks

    @classmethod
    def saying(cls, result: object, text: str, tone: Tone = "plain") -> "Reply":
        """For an answer of one line, such as where a file went."""
        return cls(result, lambda: [Line(text, tone)])

    def closing(self, text: str, tone: Tone = "muted") -> "Reply":
        """With a last line of the shell's own, unless that is empty."""
        ending = [Line(text, tone)] if text else []
        return msgspec.structs.replace(self, blocks=lambda: [*self.blocks(), *ending])

    def noting(self, notes: Sequence[str]) -> "Reply":
        """With notes about the line itself, for people and for --json."""
        if not notes:
            return self
        result = self.result
        if not isinstance(result, JsonLines):
            result = msgspec.to_builtins(result, str_keys=True)
        if isinstance(result, dict):
            # Some answers have `notes` of their own, the game master's, which are not texts.
            own = result.get("notes")
            key = "notes" if own is None or (own and isinstance(own[0], str)) else "warnings"
            result[key] = [*result.get(key, ()), *notes]
        lines = [Line(note, "warning") for note in notes]
        return msgspec.structs.replace(
            self, result=result, blocks=lambda: [*self.blocks(), *lines], notes=tuple(notes)
        )


def fields_of(result: msgspec.Struct) -> dict[str, object]:
    """For --json, where an event is given with its topic."""

    def with_topics(value: object) -> object:
        if isinstance(value, list | tuple) and value and isinstance(value[0], Event):
            return [{"topic": event.topic, "data": event} for event in value]
        return value

    return {name: with_topics(value) for name, value in msgspec.structs.asdict(result).items()}


class JsonLines(list[dict[str, Any]]):
    """A result that --json prints one object a line."""


def exit_status(error: KronikaError) -> int:
    return 1 if isinstance(error, Refusal) else 2


def error_json(error: KronikaError) -> dict[str, Any]:
    values = msgspec.to_builtins(error.values, enc_hook=str)
    return {"error": str(error), "code": error.code, "values": values, "field": error.field}


class Session:
    """The campaign is opened when a line first needs it, and stays open for the next."""

    def __init__(self, options: Options, campaign: Campaign | None = None) -> None:
        self.options = options
        self._campaign = campaign
        self._unwritten: dict[Path, bytes] = {}
        self.in_script = False

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            self._campaign = Campaign.open(_find_campaign(self.options), author=self.options.author)
        return self._campaign

    def has_campaign(self) -> bool:
        """Whether one is named or at hand, for the few commands that can do without."""
        named = self._campaign or self.options.campaign or os.environ.get("KRONIKA_CAMPAIGN")
        return bool(named) or len(_campaigns_here()) == 1

    @property
    def is_open(self) -> bool:
        return self._campaign is not None

    @property
    def saves(self) -> int:
        return self._campaign.writer.saves if self._campaign else 0

    def close(self) -> None:
        if self._campaign is not None:
            self._campaign.close()

    def run_line(self, words: Sequence[str], folder: Path | None) -> Reply:
        """Carry out a line of a script or of the prompt, with its own shared options."""
        options, rest = split_options(words)
        if options.campaign is not None:
            raise BadInput.of("other-campaign")
        verbose = options.verbose or self.options.verbose
        return self.run(msgspec.structs.replace(options, verbose=verbose), rest, folder)

    def run(self, options: Options, words: Sequence[str], folder: Path | None) -> Reply:
        if words and words[0] in ("$", ">"):
            words = words[1:]
        if words and words[0].lower() == "kronika":
            words = words[1:]  # a line pasted from the shell, or from the manual
        if options.help or not words:
            words, options = ["help", *words[:2]], Options(repeats=options.repeats)
        call, saves = Call(self, options, folder), self.saves
        with speaking(options.lang or current_language()):
            path, arguments = route(words)
            with self._failing_cleanly(), call.naming_lines():
                call.parsing = " ".join(path)
                request = parse(path, arguments, call)
                call.parsing = ""
                call.repeats += repeats(path, arguments)
                check_options(options, _accepted(request), " ".join(path))
                reply = self._carry_out(request, call, join_words([*path, *arguments]))
            try:
                self._write_files()
            except FileProblem as problem:
                self._unwritten.clear()
                raise after_saving(problem) if self.saves > saves else problem from None
            return reply.noting([repeat.note() for repeat in call.repeats])

    @contextmanager
    def _failing_cleanly(self) -> Iterator[None]:
        before = dict(self._unwritten)
        try:
            yield
        except BaseException as error:
            self._unwritten = before
            if isinstance(error, OSError) and error.filename:
                reason = system_reason(error)
                raise FileProblem.of("bad-path", path=error.filename, reason=reason) from error
            if isinstance(error, RuntimeError) and str(error) == "Query interrupted":
                raise KeyboardInterrupt from None  # DuckDB's word for Ctrl-C
            if isinstance(error, DamagedLog) and self._campaign:
                check_log(self._campaign.log)  # to name the first bad operation
            raise

    def write_later(self, path: Path, content: bytes, *, new_folder: bool = False) -> None:
        """With `new_folder`, the folder that holds the file is made if it is missing."""
        # A browser would take a player's text in any other kind of file for markup.
        if path.suffix.lower() in (".html", ".htm") and b"<!doctype html>" not in content[:20]:
            raise BadInput.of("not-a-page", path=path.name)
        if new_folder and not os.path.isdir(path.parent):
            check_destination(path.parent, overwrite=False)
        else:
            check_destination(path, overwrite=True)
        if self._campaign and os.path.exists(path) and path.samefile(self._campaign.path):
            check_destination(path, overwrite=False)
        self._unwritten[path] = content

    @contextmanager
    def script(self, *, dry_run: bool) -> Iterator[None]:
        """Save the block's operations once, at its end, and only then write its files."""
        self.in_script = True
        try:
            with self.campaign.rehearsal() if dry_run else self.campaign.batch():
                yield
        except BaseException:
            self._unwritten.clear()
            raise
        finally:
            self.in_script = False
        if dry_run:
            self._unwritten.clear()

    def secure_files(self) -> None:
        """Fail now if a file cannot be written, before something is recorded as sent.

        A script's files must wait until it is saved, so they are only tried.
        """
        if self.in_script:
            for path, content in self._unwritten.items():
                check_writable(path, content)
        self._write_files()

    def _write_files(self) -> None:
        while self._unwritten and not self.in_script:
            path, content = self._unwritten.popitem()
            make_folder(path.parent)
            write_file(path, content)

    def _carry_out(self, request: "Request", call: "Call", line: str) -> Reply:
        if isinstance(request, Query):
            return call.reply(call.ask(request))
        if isinstance(request, Task):
            with self._signed_by(call.options.author):
                answer = request.run(call)
            return answer if isinstance(answer, Reply) else call.reply(answer)
        return self.play(request, call.options, line)

    def play(self, command: Command[Any], options: Options, line: str) -> Reply:
        """Play a command, or preview it, as the shared options say."""
        if options.dry_run:
            preview = self.campaign.preview(command)
            extra = {"dry_run": True, "needs_dice": preview.needs_dice}
            return _told(preview, extra, options).closing(dry_run_note())
        with self._signed_by(options.author):
            outcome = self.campaign.do(
                command, label=options.label, why=options.why, reroll=options.reroll, line=line
            )
        reply = _told(outcome, {"operation": outcome.operation}, options)
        return msgspec.structs.replace(reply, rolled=outcome.rolled)

    @contextmanager
    def _signed_by(self, author: str | None) -> Iterator[None]:
        """One line's --author, where it is not the whole session's."""
        if author is None or author == self.options.author:
            yield
            return
        usual, self.campaign.author = self.campaign.author, author
        try:
            yield
        finally:
            self.campaign.author = usual


class Call:
    """One line being carried out, as its handler sees it."""

    def __init__(self, session: Session, options: Options, folder: Path | None) -> None:
        self.session = session
        self.options = options
        self.folder = folder  # what paths are relative to; None where files are out of reach
        self.parsing = ""  # the command's name, until its handler has returned
        self.repeats = options.repeats
        self._toml: tuple[str, str] | None = None  # the name and text of a file that was read

    @property
    def campaign(self) -> Campaign:
        if self.parsing:
            # Only a writing command looks this early, and its refusal could tell a secret.
            check_options(Options(as_kingdom=self.options.as_kingdom), frozenset(), self.parsing)
        return self.session.campaign

    @property
    def view(self) -> "Viewpoint":
        """What --at, --as-recorded and --as say."""
        given = self.options
        return {"at": given.at, "as_recorded": given.as_recorded, "as_kingdom": given.as_kingdom}

    def reply(self, result: object, json: object = None) -> Reply:
        """A result as its presenter shows it. `json` is what --json prints, if not the result."""
        details = self.options.verbose
        return Reply(result if json is None else json, lambda: present(result, details=details))

    def timeline(self) -> Timeline:
        """The whole of history up to the moment that --at names."""
        return self.campaign.timeline(self.options.at, as_recorded=self.options.as_recorded)

    def world(self) -> World:
        """The state at that moment, cut down to what the kingdom that --as names knows."""
        return self.campaign.world(**self.view)

    def ask(self, query: Query[T]) -> T:
        return self.campaign.ask(query, **self.view)

    def path(self, text: str) -> Path:
        """Every path that a user names goes through here."""
        if self.folder is None:
            raise BadInput.of("no-files-here")
        # A script written on Windows must also play elsewhere.
        return self.folder / os.path.expanduser(text.replace("\\", os.sep))

    def new_path(self, text: str, suffix: str = CAMPAIGN_SUFFIX) -> Path:
        """Where to put a new campaign, or a copy of this one."""
        if self.session.in_script:
            raise BadInput.of("in-script")
        path = self.path(text)
        return path if path.suffix or not path.name else path.with_suffix(suffix)

    def read_bytes(self, path: str) -> bytes:
        return read_bytes(self.path(path))

    def read_text(self, path: str) -> str:
        return decode_text(self.read_bytes(path), path)

    def read_toml(self, path: str) -> dict[str, Any]:
        self._toml = path, self.read_text(path)
        return parse_toml(self._toml[1], path)

    @contextmanager
    def naming_lines(self) -> Iterator[None]:
        """A refusal of a value that came from a TOML file says in which line it stands."""
        try:
            yield
        except Refusal as error:
            if self._toml and (path := error.values.get("path")):
                from kronika.formats.toml_lines import line_of

                word = error.values.get("word") or error.values.get("text") or ""
                name, line = self._toml[0], line_of(self._toml[1], str(path), word)
                error.values = {**error.values, "line": line}
                error.cause = _(
                    "{path}, line {line}: {text}", path=name, line=line, text=error.cause
                )
            raise

    def write(self, path: str, content: bytes, *, new_folder: bool = False) -> None:
        """Write a file once the campaign is saved, so that a failed script leaves none."""
        self.session.write_later(self.path(path), content, new_folder=new_folder)


class Task(msgspec.Struct, frozen=True):
    """A request that is neither a command nor a query. `run` returns a result, or a `Reply`."""

    run: Callable[[Call], object]
    takes: frozenset[str] = frozenset()  # which of `WRITING` and `READING` it honours


Request = Command[Any] | Query[Any] | Task


def after_saving(problem: FileProblem) -> FileProblem:
    saved = _("The command itself was saved: `kronika log` shows it.")
    return problem.advising(f"{saved} {problem.hint}".strip())


def dry_run_note() -> str:
    return _("Dry run: nothing was written.")


def _accepted(request: Request) -> frozenset[str]:
    if isinstance(request, Task):
        return request.takes
    return READING if isinstance(request, Query) else WRITING


def _told(done: Outcome[Any] | Preview[Any], extra: dict[str, Any], options: Options) -> Reply:
    fields = {} if done.result is None else msgspec.to_builtins(done.result, str_keys=True)
    notes = {"notes": done.notes} if done.notes else {}
    return Reply(fields | extra | notes, lambda: present(done, details=options.verbose))


def _campaigns_here() -> list[Path]:
    return sorted(path for path in Path().glob(f"*{CAMPAIGN_SUFFIX}") if os.path.isfile(path))


def _find_campaign(options: Options) -> Path:
    if named := options.campaign or os.environ.get("KRONIKA_CAMPAIGN"):
        path = Path(os.path.expanduser(named))
        with_suffix = Path(f"{path}{CAMPAIGN_SUFFIX}")
        return with_suffix if not os.path.isfile(path) and os.path.isfile(with_suffix) else path
    found = _campaigns_here()
    if not found:
        raise FileProblem.of("no-campaign-here")
    if len(found) > 1:
        raise BadInput.of("several-campaigns-here", names=", ".join(map(str, found)))
    return found[0]
