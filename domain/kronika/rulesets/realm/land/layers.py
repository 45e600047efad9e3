"""Named layers of the map, such as the underground. Hexes of different layers never touch."""

from collections.abc import Callable

from kronika.core import CASE_BY_CASE, Aggregate, Refusal, World
from kronika.core.i18n import N_, _
from kronika.core.names import fold, new_name, suggestion

THE_MAP = "map"
SURFACE = ""
_SURFACE_WORDS = ("surface", "powierzchnia")


class OfTheMap(Aggregate, frozen=True):
    """There is only one of its kind, named `THE_MAP`."""

    known_to = CASE_BY_CASE  # by each kingdom's charts
    always_exists = True

    @classmethod
    def title(cls, name: str, entered: Callable[[str], str]) -> str:
        return _(cls.noun)


class MapLayers(OfTheMap, frozen=True):
    kind = "layers"
    noun = N_("layers of the map")

    hexes: dict[str, str] = {}  # noqa: RUF012 (each one's layer, but for those on the surface)

    def of(self, label: str) -> str:
        return self.hexes.get(label, SURFACE)

    def names(self) -> list[str]:
        return sorted(set(self.hexes.values()), key=fold)


def layers(world: World) -> MapLayers:
    return world.get(MapLayers, THE_MAP)


def layer_name(layer: str) -> str:
    return layer or _("surface")


def find_layer(world: World, word: str) -> str | None:
    if fold(word) in _SURFACE_WORDS:
        return SURFACE
    return next((name for name in layers(world).names() if fold(name) == fold(word)), None)


def pick_layer(world: World, word: str) -> str:
    if (found := find_layer(world, word)) is None:
        choices = [layer_name(SURFACE), *layers(world).names()]
        raise Refusal.of("unknown-layer", suggestion(word, choices), name=word)
    return found


def old_or_new_layer(world: World, word: str) -> str:
    return new_name(word) if (found := find_layer(world, word)) is None else found
