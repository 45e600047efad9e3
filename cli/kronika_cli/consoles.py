"""Readable stand-ins for what a console's code page lacks."""

import codecs
import io
import unicodedata
from typing import TextIO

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
