"""A scene as a PNG, for forums that take no SVG."""

import re
from importlib.resources import files
from pathlib import Path

from kronika_projections.maps.markup import TYPEFACE
from kronika_projections.maps.scene import Scene
from kronika_projections.maps.svg import draw_svg

_SHARPNESS = 1.5
_LONGEST_SIDE = 6000
_FONTS = ("Regular", "Bold", "It")


def draw_png(scene: Scene, title: str | None = None) -> bytes:
    """It uses a packaged typeface alone, so every machine draws the same picture."""
    import resvg_py

    svg = draw_svg(scene, title)
    longest = max(map(int, re.findall(r' (?:width|height)="([0-9]+)"', svg[: svg.index(">")])))
    folder = Path(str(files("font_source_sans_pro"))) / "files"
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        zoom=min(_SHARPNESS, _LONGEST_SIDE / longest),
        skip_system_fonts=True,
        font_files=[str(folder / f"SourceSansPro-{style}.ttf") for style in _FONTS],
        sans_serif_family=TYPEFACE,
    )
