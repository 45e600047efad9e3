"""Kinds of terrain and improvements, the price of moving, and the kingdoms' colours."""

import zlib
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from kronika.core import HouseRule, Origin, Refusal, Row, World
from kronika.core.i18n import N_, _, pgettext
from kronika.core.lazy_text import lazy_text
from kronika.core.names import fold_id, pick_id
from kronika.core.own_names import Titled, own_name, own_words

Points = Annotated[float, Meta(ge=0.5, le=1000, multiple_of=0.5)]
Colour = Annotated[str, Meta(pattern=r"^#?[0-9a-fA-F]{6}$")]

_NAMES = {
    "plains": N_("plains"),
    "hills": N_("hills"),
    "sea": N_("sea"),
    "deep": N_("deep water"),
    "desert": N_("desert"),
    "forest": N_("forest"),
    "rocky-desert": N_("rocky desert"),
    "fungus-forest": N_("fungus forest"),
    "marsh": N_("marsh"),
    "jungle": N_("jungle"),
    "mountains": N_("mountains"),
    "tunnels": N_("tunnels"),
}
_OTHER_WORDS = {
    "plains": "plain grass grassland grasslands meadow meadows field fields farmland steppe "
    "prairie savanna savannah lowland lowlands valley niziny nizina równina równiny łąka łąki "
    "pole pola step stepy sawanna dolina doliny",
    "hills": "hill highland highlands upland uplands wyżyny wyżyna wzgórza wzgórze pagórki pogórze",
    "sea": "ocean water lake morze morza woda wody jezioro jeziora zatoka",
    "deep": "deeps depths deep-water deep-sea deep-ocean głębiny głębina",
    "desert": "deserts sand sands dunes pustynia pustynie piaski wydmy",
    "forest": "forests wood woods woodland trees taiga puszcza puszcze las lasy bór knieja tajga",
    "rocky-desert": "desert-rocky badlands skalista-pustynia pustynia-skalista",
    "fungus-forest": "mushroom-forest fungal-forest fungus mushrooms las-grzybów grzybowy-las",
    "marsh": "marshes swamp swamps bog fen wetland wetlands moczary bagno bagna mokradła",
    "jungle": "jungles rainforest dżungla dżungle",
    "mountains": "mountain peaks góry góra szczyty",
    "tunnels": "tunnel cave caves caverns tunele tunel skaliste-tunele jaskinie jaskinia",
}
TERRAIN_WORDS = {
    fold_id(word): terrain for terrain, words in _OTHER_WORDS.items() for word in words.split()
}

COLOURS: HouseRule[dict[str, Colour]] = HouseRule(
    "realm.colours", Origin.RULING, N_("kingdoms' colours on the map"), dict[str, Colour], {}
)
# Dark enough for white figures, and unlike any terrain.
_PALETTE = ("7b2fa8", "d96c00", "1f4fbf", "00796b", "d81b8c", "c62828")
_SPARE = ("5d4037", "0288d1", "6b7a00", "455a8a", "8e1b3f", "1b5e20")


class Terrain(Titled, frozen=True):
    cost: Points = 1
    water: bool = False
    impassable: bool = False
    colour: Colour | None = None  # on the map's picture


class Ways(Row, frozen=True):
    road: Points = 1
    highway: Points = 0.5
    boarding: Annotated[float, Meta(ge=0, le=1000, multiple_of=0.5)] = 1


TERRAIN: HouseRule[dict[str, Terrain]] = HouseRule(
    "realm.terrain",
    Origin.PRINTED,
    N_("movement cost of terrain"),
    dict[str, Terrain],
    {
        **dict.fromkeys(("plains", "hills"), Terrain(1.0)),
        **dict.fromkeys(("sea", "deep"), Terrain(1.0, water=True)),
        **dict.fromkeys(("desert", "forest", "rocky-desert", "fungus-forest"), Terrain(2.0)),
        **dict.fromkeys(("marsh", "jungle", "mountains", "tunnels"), Terrain(3.0)),
    },
)
WAYS: HouseRule[Ways] = HouseRule(
    "realm.ways",
    Origin.PRINTED,
    N_("movement cost of roads, highways and boarding"),
    Ways,
    Ways(),
)


def terrain_name(terrain: str) -> str:
    """For people. Terrain added by a house rule goes by the group's name for it, or its id."""
    return _(_NAMES[terrain]) if terrain in _NAMES else own_name(terrain, TERRAIN.id)


lazy_terrain = lazy_text("terrain")(terrain_name)


def improvement_names() -> dict[str, str]:
    return {
        "road": pgettext("improvement", "road"),
        "highway": pgettext("improvement", "highway"),
        "waterfront": pgettext("building", "waterfront"),
        "farm": pgettext("improvement", "farm"),
        "fort": pgettext("improvement", "fort"),
        "mine": pgettext("improvement", "mine"),
        "quarry": pgettext("improvement", "quarry"),
        "sawmill": pgettext("improvement", "sawmill"),
        "fishery": pgettext("improvement", "fishery"),
        "aqueduct": pgettext("improvement", "aqueduct"),
        "canal": pgettext("improvement", "canal"),
        "watchtower": pgettext("building", "watchtower"),
    }


def pick_terrain(world: World, word: str) -> str:
    """The id that an English or Polish word for terrain means."""
    rows = world.rule(TERRAIN)
    return pick_id(word, rows, TERRAIN_WORDS | own_words(rows), "unknown-terrain", lazy_terrain)


def terrain_row(world: World, terrain: str) -> Terrain:
    table = world.rule(TERRAIN)
    if terrain not in table:
        raise Refusal.of("terrain-removed", name=terrain)
    return table[terrain]


def kingdom_colours(world: World, kingdoms: Iterable[str]) -> dict[str, str]:
    """Such as "#c62828". A colour follows from the name, so it seldom changes as others come."""
    chosen = world.rule(COLOURS)
    colours: dict[str, str] = {}
    free: list[str] = []
    for name in sorted(set(kingdoms), key=fold_id):
        free = free or [*_PALETTE, *_SPARE]
        first = zlib.crc32(fold_id(name).encode()) % len(_PALETTE)
        colour = next(c for c in _PALETTE[first:] + _PALETTE[:first] + _SPARE if c in free)
        free.remove(colour)
        colours[name] = "#" + (chosen.get(fold_id(name)) or colour).removeprefix("#")
    return colours
