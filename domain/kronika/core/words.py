"""A line of the command language to words, and words back to a line."""

import re
from collections.abc import Iterable, Sequence

from kronika.core.errors import BadInput
from kronika.core.names import fold

MAX_LINE_LENGTH = 250_000
MAX_WORDS = 20_000

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
# Only double quotes quote, so that Windows paths and names like O'Neill need no escaping.
_PIECE = re.compile(r'"((?:[^"]|"")*)"|[„“”]([^“”"]*)[“”"]|([^\s"„“”]+)')
_TYPOGRAPHIC_OPTION = re.compile(
    r"^(?:[\u2013\u2014]-?|-[\u2013\u2014])(?=[a-z]{2}|$)|^[\u2013\u2014]-(?=[A-Z])"
)
_NEEDS_QUOTES = re.compile(r'^$|^#|^-?[\u2013\u2014]|[\s"„“”]')


def check_words(words: Sequence[str]) -> None:
    line = " ".join(words)
    _check_length(line)
    if len(words) > MAX_WORDS:
        raise BadInput.of("many-words", most=MAX_WORDS)
    if _NOT_TEXT.search(line):
        raise BadInput.of("bad-encoding")


def _check_length(line: str) -> None:
    if len(line) > MAX_LINE_LENGTH:
        raise BadInput.of("long-line", most=MAX_LINE_LENGTH)


def split_line(line: str) -> list[str]:
    _check_length(line)
    words: list[str] = []
    at = 0
    while at < len(line):
        if line[at].isspace():
            at += 1
        elif line[at] == "#":
            if words and line[at + 1 : at + 2].isdigit():
                # `undo #12` would silently become a plain `undo`.
                raise BadInput.of("hash-comment", text=line[at:].split()[0])
            break
        else:
            word, at = _word(line, at)
            words.append(word)
    return words


def _word(line: str, at: int) -> tuple[str, int]:
    word = ""
    while at < len(line) and not line[at].isspace():
        piece = _PIECE.match(line, at)
        if piece is None:
            raise BadInput.of("open-quote", text=line[at:])
        straight, curly, bare = piece.groups()
        if bare is not None:
            # Word processors turn -- into a dash.
            word += bare if word else _TYPOGRAPHIC_OPTION.sub("--", bare)
        else:
            word += curly if straight is None else straight.replace('""', '"')
        at = piece.end()
    return word, at


def split_names(line: str, names: Iterable[str]) -> list[str]:
    """As `split_line`, but these names need no quotes, and a comma may follow one."""
    known = {fold(name) for name in names}
    longest = max((name.count(" ") + 1 for name in known), default=1)
    words, found, at = split_line(line), list[str](), 0
    while at < len(words):
        runs = (words[at : at + length] for length in range(longest, 0, -1))
        run = next((run for run in runs if fold(" ".join(run).rstrip(":,")) in known), None)
        text = " ".join(run) if run else words[at]
        found.append(text.removesuffix(",") if run and fold(text) not in known else text)
        at += len(run) if run else 1
    return found


def join_words(words: Iterable[str]) -> str:
    return " ".join(
        '"{}"'.format(word.replace('"', '""')) if _NEEDS_QUOTES.search(word) else word
        for word in words
    )
