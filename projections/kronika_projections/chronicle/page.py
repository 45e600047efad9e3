"""A book as one HTML page, which loads nothing and has no scripts."""

from jinja2 import Environment, PackageLoader

from kronika.core.i18n import _, current_language
from kronika_projections.chronicle.atlas import Plates
from kronika_projections.chronicle.parts import Atlas, Book, Section
from kronika_projections.maps.pictures import legend_groups
from kronika_projections.rendering.html import as_html
from kronika_projections.rendering.layout import printable

_MOST_LISTED = 60  # sections of one part, in the contents

_templates = Environment(
    loader=PackageLoader("kronika_projections"),
    autoescape=True,
    # Markup is a kind of str, and is harmless already.
    finalize=lambda value: printable(value) if type(value) is str else value,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_templates.filters |= {"legend_groups": legend_groups, "kind": lambda part: type(part).__name__}


def as_page(book: Book) -> str:
    scenes = [s for part in book.parts for a in part.body if isinstance(a, Atlas) for s in a.scenes]
    return _templates.get_template("chronicle.html").render(
        book=book,
        plates=Plates(scenes),
        language=current_language(),
        contents_of=_contents_of,
        as_html=as_html,
        _=_,
    )


def _contents_of(part: Section) -> list[Section]:
    inner = [one for one in part.body if isinstance(one, Section) and one.anchor]
    return inner[:: -(-len(inner) // _MOST_LISTED) or 1]
