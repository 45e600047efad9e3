"""A book as one HTML page, which loads nothing and has no scripts."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from pkgutil import get_data
from typing import assert_never

from kronika.core.i18n import _, current_language
from kronika_projections.chronicle.atlas import Plates
from kronika_projections.chronicle.parts import (
    Atlas,
    Book,
    Chart,
    Fold,
    Part,
    Quotation,
    Section,
    Vignette,
    tell_turns,
)
from kronika_projections.document import Block, Facts, Heading, Line, Table, Verbatim
from kronika_projections.maps.pictures import legend_groups
from kronika_projections.maps.scene import Scene
from kronika_projections.maps.symbols import tag
from kronika_projections.rendering.html import as_html
from kronika_projections.rendering.layout import printable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_MOST_LISTED = 60  # entries of one part, in the contents


def as_page(book: Book) -> str:
    scenes = [s for part in book.parts for a in part.body if isinstance(a, Atlas) for s in a.scenes]
    page = _Page(Plates(scenes), has_contents=len(book.parts) > 1)
    style = (get_data(__package__, "style.css") or b"").decode()
    colours = dict.fromkeys(book.kingdoms.values())
    style += "".join(f".{_colour_class(c)}{{--own:{c}}}\n" for c in colours)
    return "\n".join(
        [
            f'<!doctype html>\n<html lang="{current_language()}">\n<head>\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<link rel="icon" href="data:,">',
            f"<title>{_text(book.title)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
            _title_page(book),
            _contents(book.parts) if len(book.parts) > 1 else "",
            _element("main", "", *page.parts(book.parts, 2)),
            page.plates.definitions(),
            "</body>\n</html>\n",
        ]
    )


def _text(words: object) -> str:
    return escape(printable(str(words)))


def _element(name: str, classes: str, *markup: str, **attributes: object) -> str:
    return tag(name, *markup, "", **{"class": classes or None}, **attributes)


def _optional(name: str, classes: str, words: str) -> str:
    return _element(name, classes, _text(words)) if words else ""


def _colour_class(colour: str) -> str:
    return colour and f"c{colour.removeprefix('#')}"


def _facts(pairs: Iterable[tuple[str, object]]) -> str:
    items = (_optional("dt", "", label) + _optional("dd", "", str(value)) for label, value in pairs)
    return _element("dl", "", *(_element("div", "", item) for item in items))


def _title_page(book: Book) -> str:
    banners = (_optional("li", _colour_class(c), name) for name, c in book.kingdoms.items())
    return _element(
        "header",
        "cover",
        _optional("h1", "", book.title),
        _optional("p", "subtitle", book.subtitle),
        _element("ul", "banners", *banners) if book.kingdoms else "",
        _facts(book.figures) if book.figures else "",
        _optional("p", "edition", book.edition),
    )


def _contents(parts: Sequence[Section]) -> str:
    def link(section: Section) -> str:
        return _element("a", "", _text(section.title), href=f"#{section.anchor}")

    def entry(part: Section) -> str:
        inner = [one for one in part.body if isinstance(one, Section) and one.anchor]
        step = -(-len(inner) // _MOST_LISTED) or 1
        links = (_element("li", "", link(one)) for one in inner[::step])
        return _element("li", "", link(part), _element("ul", "", *links) if inner else "")

    heading = _optional("h2", "", _("Contents"))
    return _element("nav", "", heading, _element("ol", "", *map(entry, parts)), id="contents")


class _Page:
    def __init__(self, plates: Plates, *, has_contents: bool) -> None:
        self._has_contents = has_contents
        self.plates = plates

    def parts(self, parts: Iterable[Part], level: int) -> Iterator[str]:
        for cards, run in groupby(parts, lambda p: isinstance(p, Section) and p.kind == "army"):
            markup = [self._part(part, level) for part in run]
            yield from [_element("div", "cards", *markup)] if cards else markup

    def _part(self, part: Part, level: int) -> str:
        match part:
            case Section():
                return self._section(part, level)
            case Quotation():
                words = as_html(map(Line, part.text.splitlines()))
                label = _optional("footer", "", part.label)
                return _element("blockquote", "private" if label else "", label, words)
            case Fold():
                return _folded(part.summary, part.blocks)
            case Chart():
                return _element("figure", "", part.svg) + _folded(_("The figures"), part.figures)
            case Atlas():
                return self._atlas(part.scenes)
            case Vignette():
                return self.plates.around(part.turn, part.hex)
            case Facts():
                return _facts(part.pairs)
            case Table():
                return _element("div", "table", as_html([part]))
            case Heading() | Line() | Verbatim():
                return as_html([part])
            case _:
                assert_never(part)

    def _section(self, section: Section, level: int) -> str:
        back = _element("a", "back", _text(_("Contents")), href="#contents")
        heading = _element(
            "header",
            "",
            _optional(f"h{level}", "", section.title),
            _optional("p", "subtitle", section.subtitle),
            back if section.kind == "part" and self._has_contents else "",
        )
        classes = f"{section.kind} {_colour_class(section.colour)}".strip()
        body = _element("div", "body", *self.parts(section.body, level + 1))
        return _element("section", classes, heading, body, id=section.anchor or None) + "\n"

    def _atlas(self, scenes: Sequence[Scene]) -> str:
        """A radio button shows its map, so the arrow keys play the campaign back."""
        frames = []
        for scene in scenes:
            id, caption = f"map-{scene.turn}", tell_turns(scene.turn, scene.turn)
            chosen = "" if scene is scenes[-1] else None
            _terrain, _marks, kingdoms, armies = legend_groups(scene)
            frames += [
                tag("input", type="radio", name="map", id=id, checked=chosen, aria_label=caption),
                _element("label", "", str(scene.turn), **{"for": id}),
                _element(
                    "figure",
                    "",
                    self.plates.whole(scene.turn),
                    _element(
                        "figcaption", "", _optional("b", "", caption), _legend(kingdoms + armies)
                    ),
                ),
            ]
        keys = (entry for s in scenes for group in legend_groups(s)[:2] for entry in group)
        hint = _("Choose a turn, then use the arrow keys.") if len(scenes) > 1 else ""
        atlas = _element("div", "atlas", *frames)
        return _optional("p", "hint", hint) + atlas + _legend(dict.fromkeys(keys))


def _legend(entries: Iterable[tuple[str, str]]) -> str:
    items = (
        _element("li", "", tag("svg", symbol, viewBox="-17 -17 34 34"), _text(words))
        for symbol, words in entries
    )
    return _element("ul", "legend", *items)


def _folded(summary: str, blocks: Sequence[Block]) -> str:
    body = _element("div", "table", as_html(blocks))
    return _element("details", "", _optional("summary", "", summary), body)
