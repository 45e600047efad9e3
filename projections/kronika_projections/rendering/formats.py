"""The one way in: a document, a format, and the text or file that results."""

from collections.abc import Callable, Iterable
from typing import Literal

from kronika.core import BadInput
from kronika.core.names import find_id, suggestion
from kronika_projections.document import Block
from kronika_projections.rendering.bbcode import as_bbcode
from kronika_projections.rendering.html import as_html
from kronika_projections.rendering.markdown import as_markdown
from kronika_projections.rendering.text import as_text
from kronika_projections.views.presenters import present

Format = Literal["text", "markdown", "bbcode", "html"]


_RENDERERS: dict[Format, Callable[[Iterable[Block]], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "bbcode": as_bbcode,
    "html": as_html,
}
_FOR_POSTS: dict[str, Format] = {"text": "text", "markdown": "markdown", "bbcode": "bbcode"}
_ALIASES = {"txt": "text", "tekst": "text", "md": "markdown", "bb": "bbcode", "forum": "bbcode"}


def format_named(word: str) -> Format | None:
    return _FOR_POSTS.get(find_id(word, _FOR_POSTS, _ALIASES) or "")


def pick_format(word: str) -> Format:
    if (known := format_named(word)) is None:
        raise BadInput.of("unknown-format", suggestion(word, _FOR_POSTS), name=word)
    return known


def render_as(blocks: Iterable[Block], format: Format) -> str:
    """A document in one format. HTML is a fragment, with each tone as the class `tone-NAME`."""
    return _RENDERERS[format](blocks)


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
