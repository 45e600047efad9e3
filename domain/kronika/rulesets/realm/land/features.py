"""What the game master places on a hex: rivers, resources, lairs and the like.

A hex holds each as its id, or as `id:detail`, such as `ruin:temple`.
"""

from collections.abc import Iterable

from kronika.core import HouseRule, Origin, Row, World
from kronika.core.i18n import N_, _, pgettext
from kronika.core.names import fold_id, pick_id
from kronika.core.own_names import own_name
from kronika.rulesets.realm.kingdoms.buildings import building_names
from kronika.rulesets.realm.kingdoms.columns import Count, Signed
from kronika.rulesets.realm.preset import preset_switch

RIVER, LAKE, OLD_BRIDGE = "river", "lake", "old-bridge"
RUIN, BUILDING, FREE_CITY = "ruin", "building", "free-city"
# Any other feature shows only to explorers, and to the hex's holder.
SEEN_FROM_AFAR = frozenset({RIVER, LAKE})
SEEN_IN_PASSING = SEEN_FROM_AFAR | {OLD_BRIDGE, FREE_CITY, "landmark"}


class Feature(Row, frozen=True):
    economy: Signed = 0
    loyalty: Signed = 0
    stability: Signed = 0
    road_loyalty: Signed = 0  # more, with a road
    defence: Count = 0  # more for a fort or a watchtower there
    richness: Count = 0  # more of each thing that a farm, a mine or the like gives there
    economy_hexes: Count = 0  # so many such hexes give +1
    stability_hexes: Count = 0


FEATURES = HouseRule(
    "realm.features",
    Origin.BASE_GAME,
    N_("feature of the land"),
    dict[str, Feature],
    {
        RIVER: Feature(economy_hexes=4, stability_hexes=8),
        "resource": Feature(economy=1, richness=1),
        "landmark": Feature(loyalty=1, road_loyalty=1),
        "lair": Feature(stability=1, defence=1),
        **dict.fromkeys((RUIN, BUILDING, FREE_CITY, LAKE, OLD_BRIDGE), Feature()),
    },
)
IMPORT_FEATURES = preset_switch(
    "import-features", N_("an imported map brings its rivers and other features"), Origin.RULING
)
_WORDS = {
    RIVER: "river rivers stream creek rzeka rzeki rzeką strumień potok",
    "resource": "resource resources zasób zasoby złoże złoża",
    "landmark": "landmark landmarks osobliwość",
    "lair": "lair lairs legowisko leże",
    RUIN: "ruin ruins ruina ruiny",
    FREE_CITY: "free-city wolne-miasto",
    LAKE: "lake pond jezioro jeziorem staw",
    OLD_BRIDGE: "old-bridge bridge stary-most most",
    BUILDING: "opuszczony-budynek",
}
FEATURE_WORDS = {fold_id(word): id for id, words in _WORDS.items() for word in words.split()}


def feature_names() -> dict[str, str]:
    return {
        RIVER: pgettext("feature", "river"),
        "resource": pgettext("feature", "natural resource"),
        "landmark": pgettext("feature", "landmark"),
        "lair": pgettext("feature", "lair"),
        RUIN: pgettext("feature", "ruin"),
        BUILDING: pgettext("feature", "abandoned building"),
        FREE_CITY: pgettext("feature", "free city"),
        LAKE: pgettext("feature", "lake"),
        OLD_BRIDGE: pgettext("feature", "old bridge"),
    }


def feature_id(feature: str) -> str:
    return feature.partition(":")[0]


def feature_name(feature: str) -> str:
    id, _colon, detail = feature.partition(":")
    name = feature_names().get(id) or id.replace("-", " ")
    if id != FREE_CITY:
        detail = building_names().get(detail) or own_name(detail, "realm.buildings")
    return f"{name} ({detail})" if detail else name


def pick_feature(world: World, word: str) -> str:
    words = FEATURE_WORDS | {name: id for id, name in feature_names().items()}
    return pick_id(word, world.rule(FEATURES), words, "unknown-feature")


def among(features: Iterable[str], ids: Iterable[str]) -> tuple[str, ...]:
    wanted = set(ids)
    return tuple(one for one in features if feature_id(one) in wanted)


def with_features(features: Iterable[str], added: Iterable[str]) -> tuple[str, ...]:
    """A hex has one of each kind."""
    return tuple(sorted({feature_id(one): one for one in (*features, *added)}.values()))


FEATURES.wording = lambda id: feature_name(id) if id else _(FEATURES.title)
