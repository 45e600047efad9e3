"""The game master lifts the fog, and kingdoms tell each other what they know."""

from kronika.core import BadInput, Command, Refusal, Value, World
from kronika.rulesets.realm.armies.effects import serving
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.fog.engine import chart, record_charts, record_sightings
from kronika.rulesets.realm.fog.events import ArmiesSighted, HexesCharted, PassagesCharted
from kronika.rulesets.realm.fog.passages import passages_known
from kronika.rulesets.realm.fog.state import Depth, Knowledge, KnownHex, sighting_of, survey
from kronika.rulesets.realm.kingdoms.sites import hexes_of
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import Hex, hexes_in


class NewsForKingdom(Value, frozen=True):
    kingdom: str
    hexes: int  # of which it learnt something new
    armies: tuple[str, ...]


class Revealed(Value, frozen=True):
    lessons: tuple[NewsForKingdom, ...]


class RevealToKingdoms(Command[Revealed], frozen=True):
    """Show kingdoms some hexes or ranges as they are now, and where some armies stand."""

    topic = "fog.reveal.1"

    kingdoms: tuple[str, ...]
    area: tuple[str, ...] = ()
    armies: tuple[str, ...] = ()
    terrain_only: bool = False

    def decide(self, world: World) -> Revealed:
        if not self.kingdoms or not (self.area or self.armies):
            raise BadInput.of("empty-reveal", usage="fog reveal HEX... --army NAME --to KINGDOM")
        depth: Depth = "terrain" if self.terrain_only else "detail"
        looks: list[tuple[Hex, Depth]] = [(hex, depth) for hex in hexes_in(world, self.area)]
        armies = {army.name: army for army in (serving(world, name) for name in self.armies)}
        lessons = []
        for name in dict.fromkeys(world.get(Kingdom, name).name for name in self.kingdoms):
            foreign = [army for army in armies.values() if army.kingdom != name]
            camps = (world.find(Hex, army.hex) for army in foreign if army.hex)
            passed: list[tuple[Hex, Depth]] = [(hex, "passing") for hex in camps if hex]
            charted = chart(world, name, [*looks, *passed], "game-master")
            if seen := tuple(sighting_of(world, army, army.hex, world.turn) for army in foreign):
                record_sightings(world, ArmiesSighted(name, world.turn, "game-master", None, seen))
            lessons.append(NewsForKingdom(name, charted, tuple(army.name for army in foreign)))
        return Revealed(tuple(lessons))


class ShareKnowledge(Command[Revealed], frozen=True):
    """One kingdom hands another its map and, unless `map_only`, its sightings, with their dates."""

    topic = "fog.share.1"

    giver: str
    taker: str
    map_only: bool = False

    def decide(self, world: World) -> Revealed:
        giver, taker = world.get(Kingdom, self.giver), world.get(Kingdom, self.taker)
        if giver.name == taker.name:
            raise Refusal.of("self-share", kingdom=giver.name)
        turn, given = world.turn, world.get(Knowledge, giver.name)
        given = given.with_hexes(
            survey(given.hexes.get(hex.name), hex, "detail", turn) for hex in hexes_of(world, giver)
        )
        had = world.get(Knowledge, taker.name)
        hexes = tuple(
            hex for label, hex in given.hexes.items() if _tells_more(hex, had.hexes.get(label))
        )
        last_seen = {world.present_name(Army, one.army): one.turn for one in had.armies.values()}
        seen = tuple(
            new
            for new in given.armies.values()
            if not self.map_only and new.kingdom != taker.name
            if new.turn > last_seen.get(world.present_name(Army, new.army), -1)
        )
        if hexes:
            record_charts(world, HexesCharted(taker.name, turn, "shared", giver.name, hexes))
        unheard = set(passages_known(world, giver.name)) - set(passages_known(world, taker.name))
        if ways := tuple(sorted(unheard, key=lambda passage: passage.ends)):
            world.emit(PassagesCharted(taker.name, turn, "shared", giver.name, ways))
        if seen:
            record_sightings(world, ArmiesSighted(taker.name, turn, "shared", giver.name, seen))
        return Revealed((NewsForKingdom(taker.name, len(hexes), tuple(one.army for one in seen)),))


def _tells_more(new: KnownHex, old: KnownHex | None) -> bool:
    if old is None or new.depth == "terrain":
        return old is None
    closer = new.depth != old.depth and (new.depth == "detail" or old.depth == "terrain")
    return new.turn > old.turn or (closer and (new.turn == old.turn or old.depth == "terrain"))
