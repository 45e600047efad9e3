"""The one place where a user's file becomes bytes, and bytes become text."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from kronika.core import FileProblem
from kronika.core.i18n import _
from kronika.core.reasons import system_reason, toml_reason

MAX_FILE_BYTES = 64 * 2**20

# Each further code page, such as 852, makes short Polish files likelier to be misread.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250")
# ISO 8859-2 is offered only for a file with these bytes. Without them cp1250 reads Polish the same,
# and chardet, which gives ties to ISO, would misread one short list of names in twelve.
_ISO_LETTERS = re.compile("[ąśźĄŚŹ]".encode("iso8859-2"))
# Forums and word processors leave these behind, unseen.
_INVISIBLE = str.maketrans(
    dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u200b\u2060\ufeff\u00ad\x1a", "")
)
_FENCE = re.compile(r"^[ \t]*(?:```\w*|\[/?code(?:=\w+)?\])|\[/code\][ \t]*$", re.I | re.M)
_QUOTED = re.compile(
    r"""("[^"\n]*"|'[^'\n]*')|[„“”]([^„“”"\n]*)[“”"]|[\u2018\u2019\u201a]([^\u2018\u2019\u201a'\n]*)[\u2018\u2019']"""
)

_TABLE = re.compile(r"(\s*\[\[?)([\w. -]+)(\].*)")
_PAIR = re.compile(r"(\s*)([\w.-][\w. -]*)(=.*)")
_ENDLESS_KEY = re.compile(r"^(?:[^.=#\n]++\.){100}", re.MULTILINE)
_SWITCH = re.compile(r"(=\s*)(true|false)(?=\s*(#|$))", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(=\s*-?[0-9]+),([0-9]{1,2})(?=\s*(#|$))")


def unreadable(path: Path | str, reason: str | None) -> FileProblem:
    return FileProblem.of("unreadable", path=path, reason=reason)


@contextmanager
def open_binary(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except FileNotFoundError as error:
        raise FileProblem.of("no-file", path=path) from error
    except OSError as error:
        raise unreadable(path, system_reason(error)) from error


def read_bytes(path: Path) -> bytes:
    with open_binary(path) as file:
        return read_within_limit(file, str(path))


def read_within_limit(file: BinaryIO, name: str) -> bytes:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise FileProblem.of("large-file", path=name, most=MAX_FILE_BYTES // 2**20)
    return data


def decode_text(data: bytes, name: str) -> str:
    """Read Unicode or a Polish code page, with any line ends. `name` is for errors."""
    import chardet

    offered = (*_ENCODINGS, "iso8859-2") if _ISO_LETTERS.search(data) else _ENCODINGS
    found = chardet.detect(
        data, include_encodings=offered, no_match_encoding="utf-8", max_bytes=MAX_FILE_BYTES
    )
    try:
        text = data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise FileProblem.of("not-text", path=name)
    return tidy_text(text)


def tidy_text(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", lines.translate(_INVISIBLE))


def unfenced(text: str) -> str:
    """Without the marks that a chat or a forum puts around code. Lines keep their numbers."""
    return _FENCE.sub("", text)


def straighten_quotes(text: str) -> str:
    """For code that went through a word processor. What stands in straight quotes is kept."""

    def straight(found: re.Match[str]) -> str:
        kept, double, single = found.groups()
        return kept or (f'"{double}"' if single is None else f"'{single}'")

    return _QUOTED.sub(straight, text)


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), str(path))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    import tomllib

    if _ENDLESS_KEY.search(text):  # which tomllib would take minutes over
        raise FileProblem.of("bad-toml", path=name, problem=_("it is nested too deep"))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        lines = straighten_quotes(unfenced(text)).split("\n")
    try:
        return tomllib.loads("\n".join(map(_mended, lines)))
    except (ValueError, RecursionError) as error:
        raise FileProblem.of("bad-toml", path=name, problem=toml_reason(error)) from error


def _mended(line: str) -> str:
    """Polish letters or spaces in a bare key, TRUE, and a decimal comma."""
    if not (found := _TABLE.fullmatch(line) or _PAIR.fullmatch(line)):
        return line
    opening, key, rest = found.groups()
    if switch := _SWITCH.match(rest):
        rest = f"= {switch[2].lower()}"
    elif decimal := _DECIMAL_COMMA.match(rest):
        rest = f"{decimal[1]}.{decimal[2]}"
    return opening + ".".join(f'"{part.strip()}"' for part in key.split(".")) + rest
