"""Compressed data and XML, opened with limits."""

import gzip
import io
import re
import zlib
from xml.etree.ElementTree import Element, ParseError

from kronika.core import bad_lines
from kronika.core.i18n import _


class Damaged(Exception):
    """Part of a file cannot be read. The reader adds the file's name and the line."""


def unpack(data: bytes, method: str, most: int) -> bytes:
    """At most one byte more than `most`, so that the caller can tell when there was more."""
    import zstandard

    try:
        if method == "gzip":
            return gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1)
        if method == "zlib":
            return zlib.decompressobj().decompress(data, most + 1)
        if method == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(data).read(most + 1)
    except (OSError, EOFError, zlib.error, zstandard.ZstdError) as error:
        raise Damaged(_("The {method} data is damaged or cut short.", method=method)) from error
    raise Damaged(_("The compression “{method}” is unknown.", method=method))


def parse_xml(text: str, name: str) -> Element:
    from defusedxml import DefusedXmlException, ElementTree

    try:
        # The text is decoded already, whatever its declaration says.
        return ElementTree.fromstring(re.sub(r"\A(\s*)<\?xml[^>]*\?>", r"\1", text))
    except ParseError as error:
        cause = _("The XML is damaged or cut short.")
        raise bad_lines(name, [(error.position[0], cause)]) from error
    except DefusedXmlException as error:
        line = next(iter(lines_of("<!ENTITY", text)), 1)
        raise bad_lines(name, [(line, _("XML entities are not read."))]) from error


def lines_of(pattern: str, text: str) -> list[int]:
    """The line of each match, for messages about formats whose parsers keep no lines."""
    lines, line, end = [], 1, 0
    for match in re.finditer(pattern, text):
        line, end = line + text.count("\n", end, match.start()), match.start()
        lines.append(line)
    return lines
