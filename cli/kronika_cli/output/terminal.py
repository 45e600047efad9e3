"""Documents as text for a terminal. Users' text never reaches it as a control sequence."""

import codecs
import io
import os
import re
import shutil
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from io import StringIO
from numbers import Number
from typing import Any, TextIO, assert_never

import typer

from kronika.core import KronikaError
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

_COLOURS: dict[Tone, str] = {"good": "green", "bad": "red", "warning": "yellow", "accent": "cyan"}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WIDTH_WHEN_PIPED = 10_000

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
    width = shutil.get_terminal_size().columns if stream.isatty() else _WIDTH_WHEN_PIPED
    # Typer's echo is what makes colours work in an older Windows console.
    typer.echo(render(blocks, colour=colour, width=width), file=stream, nl=False, color=colour)


def error_blocks(error: KronikaError) -> list[Block]:
    return [Line(error.cause, "bad"), *([Line(error.hint)] if error.hint else [])]


def render(blocks: Iterable[Block], *, colour: bool = False, width: int = _WIDTH_WHEN_PIPED) -> str:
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
                lines += _table(block, colour, width)
            case Verbatim():
                text = [Span(block.text)] if isinstance(block.text, str) else block.text
                lines.append(_paint(text, colour).removesuffix("\n"))
            case _:
                assert_never(block)
    return "".join(f"{line}\n" for line in lines)


def _safe(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def _paint(spans: Iterable[Span], colour: bool, *, bold: bool = False) -> str:
    return "".join(
        typer.style(
            _safe(span.text),
            fg=_COLOURS.get(span.tone),
            bold=bold or span.tone == "strong" or None,
            dim=span.tone == "muted" or None,
        )
        if colour and span.tone != "plain"
        else _safe(span.text)
        for span in spans
    )


def _wrapped(spans: Sequence[Span], indent: str, hang: str, colour: bool, width: int) -> list[str]:
    """Break between words, keeping each word's tone."""
    if len(indent) + sum(len(span.text) for span in spans) <= width:
        return [indent + _paint(spans, colour)]
    lines, column = [indent], len(indent)
    for span in spans:
        for word in re.findall(r"\n|[^\s]+ *|[^\S\n]+", span.text):
            if word == "\n":
                lines, column = [*lines, indent], len(indent)
                continue
            if column + len(word.rstrip()) > width and column > len(indent + hang):
                lines, column = [*lines, indent + hang], len(indent + hang)
            bare = word.rstrip()
            lines[-1] += _paint([Span(bare, span.tone)], colour) + word[len(bare) :]
            column += len(word)
    return [line.rstrip() for line in lines]


def _table(table: Table, colour: bool, width: int) -> list[str]:
    from rich import box
    from rich.console import Console
    from rich.table import Table as RichTable
    from rich.text import Text

    def text(cell: object) -> Text:
        span = cell_span(cell)
        style = {"strong": "bold", "muted": "dim"}.get(span.tone) or _COLOURS.get(span.tone, "")
        return Text(_safe(span.text), style=style)

    headed = any(table.columns)
    drawn = RichTable(
        box=box.SIMPLE_HEAD if headed else None, show_header=headed, show_edge=False, pad_edge=False
    )
    for index, column in enumerate(table.columns):
        cells = [row[index] for row in table.rows if row[index] not in (None, "")]
        numeric = bool(cells) and all(isinstance(cell, Number) for cell in cells)
        drawn.add_column(text(column), justify="right" if numeric else "left", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(text, row))
    output = StringIO()
    system = "standard" if colour else None
    Console(file=output, width=width, force_terminal=colour, color_system=system).print(drawn)  # type: ignore[arg-type]
    return [line.rstrip() for line in output.getvalue().splitlines()]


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
