"""Templates, and documents as HTML."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from pkgutil import get_data

from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from msgspec.structs import replace

from kronika.core import KronikaError, total
from kronika.core.i18n import _, current_language, ngettext, pgettext
from kronika.core.words import join_words
from kronika_projections.document import Block, Heading, Line, Table, Verbatim
from kronika_projections.narration.sentences import tell_modifier, tell_purpose, tell_trace
from kronika_projections.rendering.html import as_html
from kronika_projections.views.presenters import present

_BARS = re.compile("[\u2581-\u258f]+")  # the charts that a terminal gets
_CODE = re.compile(r"`([^`<>]+)`")
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_OWN_TEMPLATES = PackageLoader("kronika_web")


def labelled(ids: Iterable[str], name: Callable[[str], str]) -> list[tuple[str, str]]:
    return [(id, name(id)) for id in ids]


def _foreign_template(name: str) -> str | None:
    package, colon, path = name.partition(":")
    return (get_data(package, path) or b"").decode() if colon else None


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=ChoiceLoader([FunctionLoader(_foreign_template), _OWN_TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    helpers = (_, ngettext, pgettext, current_language, join_words, labelled, total)
    for helper in (*helpers, tell_modifier, tell_purpose, tell_trace):
        environment.globals[helper.__name__] = helper
    environment.filters["coded"] = coded
    return environment


def compile_templates() -> None:
    for name in _OWN_TEMPLATES.list_templates():
        _environment().get_template(name)


@cache
def asset_types() -> dict[str, str]:
    """The media type of each file in `static/`, by its name."""
    names = (file.name for file in (files("kronika_web") / "static").iterdir())
    return {
        name: _MEDIA_TYPES[kind]
        for name in names
        if (kind := PurePath(name).suffix) in _MEDIA_TYPES
    }


def render(template: str, /, *helpers: Callable[..., object], **values: object) -> str:
    """A template of this package, or `package:path` for another's, without its `.html`."""
    values |= {helper.__name__: helper for helper in helpers}
    return _environment().get_template(f"{template}.html").render(values)


@cache
def asset(name: str) -> str:
    return (get_data("kronika_web", f"static/{name}") or b"").decode().replace("\r\n", "\n")


def document_html(blocks: Iterable[Block], *, titled: bool = True) -> Markup:
    """A document inside a page, below the page's own headings."""
    shown = list(blocks)
    if not titled and shown and isinstance(shown[0], Heading):
        del shown[0]
    html = "".join(map(_block, shown))
    return Markup(f'<div class="told">{html}</div>')


def sheet_html(result: object) -> Markup:
    """A result whose title the page gives itself."""
    return document_html(present(result), titled=False)


def coded(text: str) -> Markup:
    """Help text, whose `commands` are set apart."""
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(text))))


def error_html(error: KronikaError) -> Markup:
    return document_html([Line(error.cause, "bad"), *([Line(error.hint)] if error.hint else [])])


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        block = replace(block, level=block.level + 1)
    html = _BARS.sub(r'<span class="spark">\g<0></span>', as_html([block]))
    if isinstance(block, Table):
        return f'<div class="scroll">{html}</div>'
    return html if isinstance(block, Verbatim) else _CODE.sub(r"<code>\1</code>", html)
