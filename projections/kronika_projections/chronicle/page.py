"""A book as one HTML page, which loads nothing and has no scripts."""

from html import escape

from kronika.core.i18n import _, current_language
from kronika_projections.chronicle.atlas import Plates
from kronika_projections.chronicle.parts import Atlas, Book, Section
from kronika_projections.maps.pictures import legend_groups
from kronika_projections.rendering.html import as_html
from kronika_projections.rendering.templates import TEMPLATES

_MOST_LISTED = 60  # sections of one part, in the contents

TEMPLATES.filters |= {"legend_groups": legend_groups, "kind": lambda part: type(part).__name__}


def as_page(book: Book) -> str:
    scenes = [s for part in book.parts for a in part.body if isinstance(a, Atlas) for s in a.scenes]
    return TEMPLATES.get_template("chronicle.html").render(
        book=book,
        plates=Plates(scenes),
        language=current_language(),
        contents_of=_contents_of,
        as_html=as_html,
        _=_,
    )


def within_program(page: str, theme: str, way_back: str) -> str:
    """The page in the colours that its reader has chosen, with a link back at the top."""
    link = (
        f'<p class="way-back"><a href="{escape(way_back)}">← {escape(_("Back to Kronika"))}</a></p>'
    )
    themed = page.replace("<html ", f'<html data-theme="{escape(theme)}" ', 1)
    return themed.replace("<body>", f"<body>{link}", 1)


def _contents_of(part: Section) -> list[Section]:
    inner = [one for one in part.body if isinstance(one, Section) and one.anchor]
    return inner[:: -(-len(inner) // _MOST_LISTED) or 1]
