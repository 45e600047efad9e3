"""Kinds of terrain, and the price of moving over them."""

from typing import Annotated

from msgspec import Meta

from kronika.core.errors import Refusal
from kronika.core.names import fold_id, pick_id
from kronika.core.rules import HouseRule, Origin, Row
from kronika.core.text import N_, _
from kronika.core.world import World

Points = Annotated[float, Meta(ge=0.5, le=1000, multiple_of=0.5)]
Colour = Annotated[str, Meta(pattern=r"^#?[0-9a-fA-F]{6}$")]


class Terrain(Row, frozen=True):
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


def terrain_name(terrain: str) -> str:
    """For people. Terrain added by a house rule goes by its id."""
    return _(_NAMES[terrain]) if terrain in _NAMES else terrain


def pick_terrain(world: World, word: str) -> str:
    """The id that an English or Polish word for terrain means."""
    return pick_id(word, world.rule(TERRAIN), TERRAIN_WORDS, N_("There is no terrain “{name}”."))


def terrain_row(world: World, terrain: str) -> Terrain:
    table = world.rule(TERRAIN)
    if terrain not in table:
        raise Refusal(
            _("The terrain “{name}” is on the map, but no longer in realm.terrain.", name=terrain),
            _("Bring it back with `rules set realm.terrain.{name}.cost N`.", name=terrain),
        )
    return table[terrain]
