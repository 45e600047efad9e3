"""Writing SVG, so that users' text always stays text."""

import html
import re

Point = tuple[float, float]

INK = "#33291c"
PAPER = "#f7f1e1"
TYPEFACE = "Source Sans Pro"

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(text: object) -> str:
    return html.escape(_NOT_XML.sub("\ufffd", str(text)))


def number(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"


def pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


def _value(value: object) -> str:
    return number(value) if isinstance(value, float) else escaped(value)


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """`children` are markup. `stroke_width` becomes stroke-width; None leaves an attribute out."""
    written = "".join(
        f' {key.replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def text(words: object, at: Point, size: float, **attributes: object) -> str:
    return tag("text", escaped(words), x=at[0], y=at[1], font_size=size, **attributes)


def placed(at: Point, *children: str, scale: float = 1, **attributes: object) -> str:
    scaled = f" scale({scale:.2f})" if scale != 1 else ""
    return tag("g", *children, transform=f"translate({pair(at)}){scaled}", **attributes)


def text_width(words: str, size: float) -> float:
    """A generous estimate, since the reader's browser chooses the font."""
    return size * sum(0.75 if c.isupper() or c in "mw" or ord(c) > 0x2E00 else 0.5 for c in words)
