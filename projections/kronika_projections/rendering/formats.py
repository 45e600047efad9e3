"""The one way in: a document, a format, and the text or file that results."""

from collections.abc import Callable, Iterable
from typing import Literal, cast

from kronika.core import BadInput
from kronika.core.names import find_id, suggestion
from kronika_projections.document import Block
from kronika_projections.rendering.bbcode import as_bbcode
from kronika_projections.rendering.discord import as_discord
from kronika_projections.rendering.html import as_html, as_html_page
from kronika_projections.rendering.markdown import as_markdown
from kronika_projections.rendering.text import as_text
from kronika_projections.views.presenters import present

Format = Literal["text", "markdown", "bbcode", "discord", "html"]


_RENDERERS: dict[Format, Callable[[Iterable[Block]], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "bbcode": as_bbcode,
    "discord": as_discord,
    "html": as_html,
}
_ALIASES = {
    "txt": "text",
    "tekst": "text",
    "md": "markdown",
    "bb": "bbcode",
    "forum": "bbcode",
    "htm": "html",
}


def format_named(word: str) -> Format | None:
    return cast("Format | None", find_id(word, _RENDERERS, _ALIASES))


def pick_format(word: str) -> Format:
    if (known := format_named(word)) is None:
        raise BadInput.of("unknown-format", suggestion(word, _RENDERERS), name=word)
    return known


def render_as(blocks: Iterable[Block], format: Format) -> str:
    """A document in one format. HTML is a fragment, with each tone as the class `tone-NAME`."""
    return _RENDERERS[format](blocks)


def render_whole(blocks: Iterable[Block], format: Format) -> str:
    """A document that stands alone, as a file does. HTML is then a whole page."""
    return as_html_page(blocks) if format == "html" else render_as(blocks, format)


def check_format(format: Format) -> None:
    """For the library, whose callers may give any text."""
    if format not in _RENDERERS:
        raise BadInput.of("unknown-format", suggestion(format, _RENDERERS), name=format)


def render(result: object, format: Format = "text", *, details: bool = False) -> str:
    """Any result, in the current language. HTML is a fragment. `details` is the shell's -v."""
    check_format(format)
    return render_as(present(result, details=details), format)


def text_file(text: str) -> bytes:
    """An older Notepad needs the mark to read Polish letters, and CRLF to break lines."""
    return text.replace("\n", "\r\n").encode("utf-8-sig")
