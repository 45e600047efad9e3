"""Reading lines from a terminal, and saving each one at once."""

import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import typer
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.styles import Style

from kronika.core import BadInput, KronikaError, World
from kronika.core.i18n import _, current_language, speaking
from kronika.core.names import fold
from kronika.core.words import join_words, split_line
from kronika.formats.text import tidy_text
from kronika_cli.main import print_reply
from kronika_cli.output.terminal import error_blocks, interrupted, render, show, wants_colour
from kronika_cli.parsing.options import split_options
from kronika_cli.prompt.board import Board
from kronika_cli.prompt.completer import complete
from kronika_cli.session import Session
from kronika_projections.document import Line

_FAREWELLS = ("exit", "quit", "koniec", "wyjdz")
_SECONDS_BETWEEN_LOOKS = 1.0  # at the log, for play from another shell
_LINES_LEFT_FOR_PLAY = 8


class LineCompleter(Completer):
    def __init__(self, session: Session, folder: Path) -> None:
        self._session = session
        self._folder = folder

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        line, campaign = document.current_line_before_cursor, self._session.campaign
        replaces, words = complete(line, lambda: World(campaign.replay()), self._folder)
        for word in words:
            name, colon = word.text.removesuffix(":"), ":" * word.text.endswith(":")
            space = "" if name.endswith(("/", "=")) or len(words) > 1 else " "
            yield Completion(join_words([name]) + colon + space, -replaces, word.text, word.hint)


class Prompt:
    def __init__(self, session: Session, folder: Path) -> None:
        self._session = session
        self._folder = folder
        self._title = render([Line(session.campaign.path.stem)]).strip()
        self._board = Board(session, colour=wants_colour(sys.stdout))
        self._reader: PromptSession[str] = PromptSession(
            self._invitation,
            history=_history(),
            completer=LineCompleter(session, folder),
            complete_while_typing=False,
            enable_history_search=True,
            enable_suspend=True,
            reserve_space_for_menu=4,
            bottom_toolbar=self._board_text,
            refresh_interval=_SECONDS_BETWEEN_LOOKS,
            style=Style.from_dict({"bottom-toolbar": "noreverse"}),
        )

    def run(self) -> None:
        welcome = _("Each line is saved at once. Tab completes, `help` explains, `exit` leaves.")
        numbers = _("The number in brackets is the line's operation, for `undo` and `amend`.")
        show([Line(welcome, "muted"), Line(numbers, "muted")])
        kept = ""
        while True:
            try:
                kept = self.play(self._reader.prompt(default=kept))
                kept += self._pasted_ahead() if kept else ""
            except KeyboardInterrupt:
                if not self._reader.default_buffer.text:
                    show([Line(_("To leave, type `exit` or press Ctrl-D."), "muted")])
                kept = ""
            except EOFError:
                return

    def play(self, text: str) -> str:
        """Play lines until one is refused, and return it with those after it."""
        lines = tidy_text(text).split("\n")
        for index, line in enumerate(lines):
            try:
                self._play_line(line)
            except KronikaError as error:
                show(error_blocks(error))
                return "\n".join(lines[index:]).rstrip("\n")
            except KeyboardInterrupt:
                show(interrupted())
                break
        return ""

    def _play_line(self, line: str) -> None:
        if not (words := split_line(line)):
            return
        if len(words) == 1 and fold(words[0]) in _FAREWELLS:
            raise EOFError
        options, rest = split_options(words)
        plain = [word.lower() for word in rest if not word.startswith("-")]
        if plain in (["play"], ["kronika", "play"]) and not options.help:
            raise BadInput.of("in-prompt")
        show(self._board.news())
        try:
            with speaking(options.lang or current_language()):
                reply = self._session.run_line(words, self._folder)
                print_reply(reply, as_json=options.json or self._session.options.json)
        finally:
            self._board.catch_up()

    def _pasted_ahead(self) -> str:
        """Some terminals paste key by key. The lines to come must not run into a refused one."""
        keys = get_typeahead(self._reader.input)
        text = tidy_text("".join(key.data for key in keys))
        if "\n" in text and text.replace("\n", "").isprintable():
            return f"\n{text}".rstrip("\n")
        store_typeahead(self._reader.input, keys)
        return ""

    def _invitation(self) -> StyleAndTextTuples:
        """It stays on the screen, so each played line stands beside its operation's number."""
        try:
            return [("bold", f"{self._title} [{self._session.campaign.log.head() + 1}]> ")]
        except KronikaError:  # the board says what is wrong
            return [("bold", f"{self._title}> ")]

    def _board_text(self) -> StyleAndTextTuples:
        rows, columns = self._reader.output.get_size()
        return _styled(self._board.text(columns - 1, max(rows - _LINES_LEFT_FOR_PLAY, 2)))


@lru_cache(maxsize=1)
def _styled(text: str) -> StyleAndTextTuples:
    """`ANSI` makes a fragment of each character, and every key press would draw them one by one."""
    runs = groupby(to_formatted_text(ANSI(text)), key=lambda fragment: fragment[0])
    return [(style, "".join(fragment[1] for fragment in run)) for style, run in runs]


def _history() -> History:
    path = Path(typer.get_app_dir("kronika")) / "history"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.open("ab+").close()
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)
