"""Discord's own Markdown, in messages that it accepts. It has no tables."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import assert_never

from kronika_projections import document
from kronika_projections.document import Block, Line, Span, cell_span
from kronika_projections.rendering.layout import one_line, split_lines, verbatim_text

MOST_CHARACTERS = 2000
CUT = "✂ - - - - - - - -"  # between messages, in a file or on the screen

# Even when they are escaped, a heading, one piece and the closing title share a message.
_MOST_IN_A_TITLE = 90
_MOST_IN_A_PIECE = 1400

_MARKUP = re.compile(r"[\\*_~|`<>#\[\]]")
_OPENS_A_BLOCK = re.compile(r"^(?:[0-9]+(?=[.)]\s)|(?=[-+/]))")
# A backslash does not stop a mention, a channel, an emoji's name, a link or the s/old/new command.
# A zero-width space does.
_LIVE = re.compile(r"@|#(?=\S)|:(?=//|[\w+-]+:)|^s(?=/)")
_LIVE_IN_CODE = re.compile(r"@|`")


def as_discord(blocks: Iterable[Block]) -> str:
    return f"{CUT}\n".join(f"{message}\n" for message in discord_messages(blocks))


def discord_messages(blocks: Iterable[Block]) -> list[str]:
    """If there are several, each ends with the title and its own number."""
    shown = list(blocks)
    first = shown[0] if shown else None
    title = _title(first.text) + " " if isinstance(first, document.Heading) else ""
    messages = _packed(_sections(shown), MOST_CHARACTERS - _length(f"\n-# {title}(9999/9999)"))
    if len(messages) == 1:
        return messages
    return [f"{text}\n-# {title}({n}/{len(messages)})" for n, text in enumerate(messages, 1)]


def _length(text: str) -> int:
    """As a browser counts it, with an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


def _sections(blocks: Sequence[Block]) -> Iterator[list[str]]:
    """Each is a heading with the pieces under it, between which a message may end."""
    pieces: list[str] = []
    for block in blocks:
        if isinstance(block, document.Heading):
            yield pieces
            pieces = [f"{'#' * min(block.level, 3)} {_title(block.text)}"]
        else:
            pieces += _pieces(block)
    yield pieces


def _packed(sections: Iterable[list[str]], room: int) -> list[str]:
    messages = [""]
    for pieces in filter(None, sections):
        used = _length(messages[-1])
        # A section starts a message rather than be cut, unless the last one would be half empty.
        needed = "\n".join(pieces if used > room // 2 else pieces[:2])
        if used and used + 1 + _length(needed) > room:
            messages.append("")
        for piece in pieces:
            if _length(f"{messages[-1]}\n{piece}") > room:
                messages.append("")
            messages[-1] += f"\n{piece}" if messages[-1] else piece
    return [text.strip("\n") for text in messages if text.strip()]


def _pieces(block: Line | document.Facts | document.Table | document.Verbatim) -> Iterator[str]:
    match block:
        case Line():
            for spans in split_lines(block.spans()):
                yield from ("- " * bool(block.indent and text) + text for text in _prose(spans))
        case document.Facts():
            for label, value in block.pairs:
                yield from _pieces(Line([Span(f"{label}:", "strong"), Span(" "), cell_span(value)]))
        case document.Table():
            for row in block.rows:
                yield from _pieces(_row(block.columns, row))
        case document.Verbatim():
            lines = (_LIVE_IN_CODE.sub("\\g<0>\u200b", verbatim_text(block))).splitlines(True)
            parts = (part for line in lines for part in _short(line))
            for code in _joined(parts, lambda run: "".join(run).removesuffix("\n")):
                yield f"```\n{code}\n```"
        case _:
            assert_never(block)


def _row(columns: Sequence[str], row: Sequence[object]) -> Line:
    """The first cell names the row, and each other one follows its column's title."""
    (_column, name), *cells = zip(columns, (cell_span(cell).text for cell in row), strict=True)
    rest = "; ".join(f"{title}: {text}" if title else text for title, text in cells if text)
    return Line([Span(name, "strong"), Span(" – " * bool(name and rest) + rest)], indent=1)


def _prose(spans: Sequence[Span]) -> Iterator[str]:
    words = (Span(part, span.tone) for span in spans for part in _short(span.text))
    painted = _joined(map(_painted, words), "".join)
    return (_OPENS_A_BLOCK.sub(r"\g<0>\\", text.strip()) for text in painted)


def _short(text: str) -> list[str]:
    """Parts that fit a piece even when escaped, cut between words where there are any."""
    most = _MOST_IN_A_PIECE // 3 - 4
    return re.findall(rf"(?s).{{1,{most}}}\Z|.{{0,{most - 1}}}\s|.{{1,{most}}}", text)


def _joined(parts: Iterable[str], join: Callable[[list[str]], str]) -> Iterator[str]:
    run: list[str] = []
    for part in parts:
        if run and _length("".join([*run, part])) > _MOST_IN_A_PIECE:
            yield join(run)
            run = []
        run.append(part)
    yield join(run)


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _LIVE.sub("\\g<0>\u200b", text))


def _title(text: str) -> str:
    plain = one_line(text)
    cut = plain[: _MOST_IN_A_TITLE - 1] + "…" if len(plain) > _MOST_IN_A_TITLE else plain
    return _escape(cut)


def _painted(span: Span) -> str:
    words = span.text.strip()
    if span.tone != "strong" or not words:
        return _escape(span.text)
    before, _words, after = span.text.partition(words)
    return f"{before}**{_escape(words)}**{after}"
