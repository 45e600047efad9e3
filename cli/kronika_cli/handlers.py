"""What a command module is written with."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

import msgspec
import typer

from kronika.campaign import Campaign
from kronika.core import BadInput, Command, Event, Query, World
from kronika.core.i18n import N_
from kronika.formats.output import CAMPAIGN_SUFFIX
from kronika.formats.text import decode_text, read_bytes
from kronika.journal.replay import Replay
from kronika.journal.timeline import Timeline
from kronika_cli.parsing.options import Options, check_options
from kronika_projections.document import Block, Line, Tone
from kronika_projections.views.presenters import T, present

if TYPE_CHECKING:
    from kronika_cli.session import Session
    from kronika_projections.viewpoint import Viewpoint

F = TypeVar("F", bound=Callable[..., Any])

CAMPAIGN = N_("The campaign")
FIGHTS = N_("Characters and fights")
REALM = N_("The realm")
HISTORY = N_("History and disputes")
NUMBERS = N_("Statistics")
PANELS = (CAMPAIGN, FIGHTS, REALM, HISTORY, NUMBERS)

SeedOption = Annotated[
    str | None,
    typer.Option(help=N_("Makes the dice repeatable. Whoever knows it can foresee every roll.")),
]


class FirstWord(NamedTuple):
    panel: str
    help: str  # for a word with several commands below it


DECLARED_WORDS: dict[str, FirstWord] = {}
HANDLERS: dict[tuple[str, ...], typer.Typer] = {}


def first_word(word: str, panel: str, help: str = "") -> None:
    """Give a word its place in the overview that `help` prints."""
    DECLARED_WORDS[word] = FirstWord(panel, help)


def handler(name: str, **settings: Any) -> Callable[[F], F]:
    """Register the function that turns `name` and its arguments into a request."""
    app = HANDLERS[tuple(name.split())] = typer.Typer(add_completion=False, rich_markup_mode=None)
    return app.command(name, add_help_option=False, **settings)


class Call:
    """One line being carried out. A handler that needs it takes `ctx` and calls `Call.of`."""

    def __init__(self, session: "Session", options: Options, folder: Path | None) -> None:
        self.session = session
        self.options = options
        self.folder = folder  # what paths are relative to; None where files are out of reach
        self.parsing = ""  # the command's name, until its handler has returned

    @staticmethod
    def of(ctx: typer.Context) -> "Call":
        call: Call = ctx.obj
        return call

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

    def reply(self, result: object, json: object = None) -> "Reply":
        """A result as its presenter shows it. `json` is what --json prints, if not the result."""
        details = self.options.verbose
        return Reply(result if json is None else json, lambda: present(result, details=details))

    def replay(self) -> Replay:
        """The whole state at the moment that --at names."""
        return self.campaign.replay(self.options.at, as_recorded=self.options.as_recorded)

    def timeline(self) -> Timeline:
        """The whole of history up to that moment."""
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

    def write(self, path: str, content: bytes, *, new_folder: bool = False) -> None:
        """Write a file once the campaign is saved, so that a failed script leaves none."""
        self.session.write_later(self.path(path), content, new_folder=new_folder)


class Task(msgspec.Struct, frozen=True):
    """A request that is neither a command nor a query. `run` returns a result, or a `Reply`."""

    run: Callable[[Call], object]
    takes: frozenset[str] = frozenset()  # which of `WRITING` and `READING` it honours


Request = Command[Any] | Query[Any] | Task


class Reply(msgspec.Struct, frozen=True):
    result: object  # what --json prints
    blocks: Callable[[], Iterable[Block]]  # what people read; called only if they will
    status: int = 0
    rolled: bool = False  # it shows dice that the program has just rolled

    def closing(self, text: str, tone: Tone = "muted") -> "Reply":
        """With a last line of the shell's own, unless that is empty."""
        ending = [Line(text, tone)] if text else []
        return msgspec.structs.replace(self, blocks=lambda: [*self.blocks(), *ending])


def fields_of(result: msgspec.Struct) -> dict[str, object]:
    """For --json, where an event is given with its topic."""

    def with_topics(value: object) -> object:
        if isinstance(value, list | tuple) and value and isinstance(value[0], Event):
            return [{"topic": event.topic, "data": event} for event in value]
        return value

    return {name: with_topics(value) for name, value in msgspec.structs.asdict(result).items()}
