"""The map as a page shows it: the land to pan and zoom, and its legend apart."""

from typing import NamedTuple

from markupsafe import Markup

from kronika_projections.maps.scene import Scene
from kronika_projections.maps.svg import draw_land, legend_groups


class Atlas(NamedTuple):
    title: str
    land: Markup
    legend: list[tuple[Markup, str]]
    tokens: dict[str, Markup]  # each army's, as the map draws it


def atlas_of(scene: Scene) -> Atlas | None:
    if not scene.hexes:
        return None
    *groups, armies = legend_groups(scene)
    return Atlas(
        scene.title(),
        Markup(draw_land(scene)),
        [(_icon(symbol), words) for group in groups for symbol, words in group],
        {army.army: _icon(entry[0]) for army, entry in zip(scene.armies, armies, strict=True)},
    )


def _icon(symbol: str) -> Markup:
    return Markup(f'<svg class="icon" viewBox="-16 -16 32 32" aria-hidden="true">{symbol}</svg>')
