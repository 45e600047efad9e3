"""Documents as text for a terminal. Users' text never reaches it as a control sequence."""

import codecs
import io
import os
import shutil
import sys
import textwrap
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO, assert_never

import typer

from kronika.core import KronikaError
from kronika.core.i18n import _
from kronika.journal.replay import Progress
from kronika_projections.document import (
    Block,
    Facts,
    Heading,
    Line,
    Span,
    Table,
    Tone,
    Verbatim,
    cell_span,
)
from kronika_projections.rendering.layout import printable, split_lines
from kronika_projections.rendering.text import UNLIMITED_WIDTH, table_lines

_COLOURS: dict[Tone, str] = {"good": "green", "bad": "red", "warning": "yellow", "accent": "cyan"}
_TABLE_STYLES: dict[Tone, str] = {"strong": "bold", "muted": "dim", **_COLOURS}
_WHOLE_WORDS: dict[str, Any] = dict.fromkeys(
    ("break_long_words", "break_on_hyphens", "expand_tabs", "replace_whitespace"), False
)

_STAND_INS = {
    character: plain
    for characters, plain in {
        "„“”«»": '"',
        "\u2018\u2019\u201a": "'",
        "\u2013\u2014\u2212─━": "-",
        "│┃▏▎▍": "|",
        "•·▪◦‣": "*",
        "█▉▊▋▌▇▆": "#",
        "▅▄": "=",
        "▃▂▁": "_",
        "\u00d7": "x",
        "\u2044": "/",
        "→": "->",
        "←": "<-",
        "±": "+/-",
        "≤": "<=",
        "≥": ">=",
        "✓": "v",
        "ł": "l",
        "Ł": "L",
        "ø": "o",
        "đ": "d",
        "ß": "ss",
    }.items()
    for character in characters
}

_PATIENCE_SECONDS = 0.5


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.getenv("TERM") != "dumb")


def show(blocks: Iterable[Block], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    colour = wants_colour(stream)
    width = shutil.get_terminal_size().columns if stream.isatty() else UNLIMITED_WIDTH
    # Typer's echo is what makes colours work in an older Windows console.
    typer.echo(render(blocks, colour=colour, width=width), file=stream, nl=False, color=colour)


def error_blocks(error: KronikaError) -> list[Block]:
    return [Line(error.cause, "bad"), *([Line(error.hint)] if error.hint else [])]


def interrupted() -> list[Block]:
    text = _("Interrupted. A command is saved whole or not at all: see `kronika log`.")
    return [Line(text, "warning")]


def render(blocks: Iterable[Block], *, colour: bool = False, width: int = UNLIMITED_WIDTH) -> str:
    lines: list[str] = []
    for block in blocks:
        match block:
            case Heading():
                gap = [""] if lines and lines[-1] else []
                tone: Tone = "accent" if block.level == 1 else "strong"
                lines += [*gap, _paint([Span(block.text, tone)], colour, bold=True)]
            case Line():
                lines += _wrapped(block.spans(), "  " * block.indent, "  ", colour, width)
            case Facts():
                margin = max((len(label) for label, _value in block.pairs), default=0) + 2
                for label, value in block.pairs:
                    spans = [Span(label.ljust(margin), "muted"), cell_span(value)]
                    lines += _wrapped(spans, "  ", " " * margin, colour, width)
            case Table():
                styles = _TABLE_STYLES if colour else None
                lines += table_lines(block, printable, solid_rule=True, styles=styles, width=width)
            case Verbatim():
                lines.append(_paint(block.spans(), colour).removesuffix("\n"))
            case _:
                assert_never(block)
    return "".join(f"{line}\n" for line in lines)


def _paint(spans: Iterable[Span], colour: bool, *, bold: bool = False) -> str:
    return "".join(
        typer.style(
            printable(span.text),
            fg=_COLOURS.get(span.tone),
            bold=bold or span.tone == "strong" or None,
            dim=span.tone == "muted" or None,
        )
        if colour and span.tone != "plain"
        else printable(span.text)
        for span in spans
    )


def _wrapped(spans: Sequence[Span], indent: str, hang: str, colour: bool, width: int) -> list[str]:
    """Break between words, keeping each word's tone."""
    if len(indent) + sum(len(span.text) for span in spans) <= width:
        return [indent + _paint(spans, colour)]
    wrapper = textwrap.TextWrapper(max(width, 1), indent, indent + hang, **_WHOLE_WORDS)
    lines = []
    for paragraph in split_lines(spans):
        letters = [Span(letter, span.tone) for span in paragraph for letter in span.text]
        text, end = "".join(span.text for span in paragraph), 0
        for line in wrapper.wrap(text) or [""]:
            words = line.lstrip()
            end = (start := text.index(words, end)) + len(words)
            [toned] = split_lines(letters[start:end])
            lines.append(line.removesuffix(words) + _paint(toned, colour))
    return lines


def degrade_gracefully(stream: TextIO | None) -> None:
    codecs.register_error("kronika-plain", _plain)
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="kronika-plain")


def _plain(error: UnicodeError) -> tuple[bytes | str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    pieces = unicodedata.normalize("NFKD", error.object[error.start : error.end])
    plain = "".join(_STAND_INS.get(c, c) for c in pieces if not unicodedata.combining(c))
    return plain.encode("ascii", "replace").decode(), error.end


@contextmanager
def progress_bar(title: str) -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()
    bar: Any = None
    with ExitStack() as stack:

        def report(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and time.monotonic() - started > _PATIENCE_SECONDS:
                from rich.console import Console
                from rich.progress import Progress as Bar

                bar = stack.enter_context(Bar(console=Console(stderr=True), transient=True))
                bar.add_task(title)
            if bar is not None:
                bar.update(bar.task_ids[0], completed=done, total=total)

        yield report
