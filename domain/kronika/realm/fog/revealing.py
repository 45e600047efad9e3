"""The game master lifts the fog, and kingdoms tell each other what they know."""

from kronika.core.errors import BadInput, Refusal
from kronika.core.model import Command, Value
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.armies.lookup import serving
from kronika.realm.fog.knowledge import (
    ArmiesSighted,
    Depth,
    HexesCharted,
    Knowledge,
    KnownHex,
    Sighting,
    chart,
    sighting_of,
    survey,
)
from kronika.realm.kingdoms.holdings import hexes_of
from kronika.realm.kingdoms.state import Kingdom
from kronika.realm.land.hexes import Hex, hex_at
from kronika.realm.land.labels import expand_labels


class Lesson(Value, frozen=True):
    kingdom: str
    hexes: int  # of which it learnt something new
    armies: tuple[str, ...]


class Revealed(Value, frozen=True):
    lessons: tuple[Lesson, ...]


class RevealToKingdoms(Command[Revealed], frozen=True):
    """Show kingdoms some hexes or ranges as they are now, and where some armies stand."""

    topic = "fog.reveal.1"

    kingdoms: tuple[str, ...]
    area: tuple[str, ...] = ()
    armies: tuple[str, ...] = ()
    terrain_only: bool = False

    def decide(self, world: World) -> Revealed:
        if not self.kingdoms or not (self.area or self.armies):
            raise BadInput(
                _("Name what to reveal, and to whom."),
                _("Write {usage}.", usage="fog reveal HEX... --army NAME --to KINGDOM"),
            )
        depth: Depth = "terrain" if self.terrain_only else "detail"
        looks: list[tuple[Hex, Depth]] = [(hex, depth) for hex in self._hexes(world)]
        armies = {army.name: army for army in (serving(world, name) for name in self.armies)}
        lessons = []
        for name in dict.fromkeys(world.get(Kingdom, name).name for name in self.kingdoms):
            foreign = [army for army in armies.values() if army.kingdom != name]
            camps = (world.find(Hex, army.hex) for army in foreign if army.hex)
            passed: list[tuple[Hex, Depth]] = [(hex, "passing") for hex in camps if hex]
            charted = chart(world, name, [*looks, *passed], "game-master")
            if seen := tuple(sighting_of(world, army, army.hex, world.turn) for army in foreign):
                world.emit(ArmiesSighted(name, world.turn, "game-master", None, seen))
            lessons.append(Lesson(name, charted, tuple(army.name for army in foreign)))
        return Revealed(tuple(lessons))

    def _hexes(self, world: World) -> list[Hex]:
        """A range may reach past the map's edge, so long as some of it is on the map."""
        hexes = []
        for word in self.area:
            labels = expand_labels([word])
            found = [hex for label in labels if (hex := world.find(Hex, label))]
            hexes += found or [hex_at(world, labels[0])]
        return hexes


class ShareKnowledge(Command[Revealed], frozen=True):
    """One kingdom hands another its map and, unless `map_only`, its sightings, with their dates."""

    topic = "fog.share.1"

    giver: str
    taker: str
    map_only: bool = False

    def decide(self, world: World) -> Revealed:
        giver, taker = world.get(Kingdom, self.giver), world.get(Kingdom, self.taker)
        if giver.name == taker.name:
            raise Refusal(
                _("{kingdom} cannot share a map with itself.", kingdom=giver.name),
                _("Name two kingdoms."),
            )
        turn, given = world.turn, world.get(Knowledge, giver.name)
        given = given.with_hexes(
            survey(given.hexes.get(hex.name), hex, "detail", turn) for hex in hexes_of(world, giver)
        )
        had = world.get(Knowledge, taker.name)
        hexes = tuple(
            hex for label, hex in given.hexes.items() if _tells_more(hex, had.hexes.get(label))
        )
        seen = tuple(
            sighting
            for key, sighting in given.armies.items()
            if not self.map_only and _is_news(sighting, had.armies.get(key), taker.name)
        )
        if hexes:
            world.emit(HexesCharted(taker.name, turn, "shared", giver.name, hexes))
        if seen:
            world.emit(ArmiesSighted(taker.name, turn, "shared", giver.name, seen))
        return Revealed((Lesson(taker.name, len(hexes), tuple(one.army for one in seen)),))


def _tells_more(new: KnownHex, old: KnownHex | None) -> bool:
    if old is None or new.depth == "terrain":
        return old is None
    closer = new.depth != old.depth and (new.depth == "detail" or old.depth == "terrain")
    return new.turn > old.turn or (closer and (new.turn == old.turn or old.depth == "terrain"))


def _is_news(new: Sighting, old: Sighting | None, taker: str) -> bool:
    return new.kingdom != taker and (old is None or new.turn > old.turn)
