"""The campaign's state, cut down to what one kingdom knows.

Whatever is computed from it, a refusal or a suggestion included, cannot depend on a hidden fact.
A kind of thing that is not named here is refused, so a new one is secret until someone decides.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from kronika.core import Aggregate, NotKnown, Refusal, Source, World
from kronika.core.names import fold, suggestion
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.fog.rules import OPEN_MAP
from kronika.rulesets.realm.fog.state import (
    Depth,
    Encounter,
    Knowledge,
    Sighting,
    encountered,
    survey,
)
from kronika.rulesets.realm.kingdoms.state import Kingdom, Notes, Relation
from kronika.rulesets.realm.land.state import Hex

# The viewer who is no kingdom, and knows only what all know.
PUBLIC = ""


class Neighbours(Aggregate, frozen=True):
    """Never stored: `KnownState` makes it, to name kingdoms that cannot be loaded."""

    kind = "neighbours"

    kingdoms: tuple[str, ...]


def known_world(source: Source, kingdom: str) -> World:
    """The world as a kingdom, or `PUBLIC`, knows it."""
    whole = World(source)
    viewer = kingdom if kingdom == PUBLIC else whole.get(Kingdom, kingdom).name
    return World(KnownState(whole, viewer), viewer=viewer)


def kingdom_names(world: World) -> list[str]:
    """Which kingdoms there are is no secret, though all about them is."""
    if world.viewer is not None:
        return list(world.get(Neighbours, world.viewer).kingdoms)
    return [kingdom.name for kingdom in world.every(Kingdom)]


def kingdom_named(world: World, word: str) -> str:
    """A kingdom's name as it was entered, even if the viewer may not look inside it."""
    names = {fold(name): name for name in kingdom_names(world)}
    if fold(word) not in names:
        raise Refusal.of(Kingdom.unknown, suggestion(word, names.values()), name=word)
    return names[fold(word)]


def known_streams(world: World) -> list[str]:
    """Everything in a world that `known_world` made."""
    if not isinstance(world.source, KnownState):
        raise TypeError("this world has no viewer")
    return world.source.every_stream()


def battle_alias(battle: str) -> str:
    """Without its number, which counts the battles of an army that may be foreign."""
    return battle.rpartition("-")[0] or battle


def only_glimpsed(sighting: Sighting) -> NotKnown:
    return NotKnown.of("only-glimpsed", army=sighting.army)


class KnownState:
    """A `Source` that holds only what the viewer knows."""

    def __init__(self, whole: World, viewer: str) -> None:
        self._whole, self._viewer = whole, viewer
        self._cuts: dict[str, Callable[[Any], Aggregate | None]] = {
            **dict.fromkeys(("turn", "rule", "nonce", "unit"), lambda state: state),
            "kingdom": self._own_kingdom,
            "army": self._own_army,
            "standing-orders": lambda state: state if self._commands(state.name) else None,
            "orders": lambda state: state if self._wrote(state.name) else None,
            "exploration": lambda state: state if state.kingdom == viewer else None,
            "hex": self._known_hex,
            "relation": self._relation,
            "notes": self._notes,
            "dispute": self._dispute,
            "knowledge": lambda state: None,
        }

    def every_stream(self) -> list[str]:
        return [stream for kind in self._cuts for stream in self.streams(kind)]

    @cached_property
    def _kingdoms(self) -> tuple[str, ...]:
        return tuple(kingdom.name for kingdom in self._whole.every(Kingdom))

    def load(self, stream: str) -> Aggregate | None:
        kind, _slash, key = stream.partition("/")
        if stream == Knowledge.stream(self._viewer):
            return self._knowledge
        if kind == Neighbours.kind:
            return Neighbours(self._viewer, self._kingdoms)
        if kind == Army.kind and key in self._knowledge.armies:
            raise only_glimpsed(self._knowledge.armies[key])
        state = self._cut(kind, stream)
        if kind == Kingdom.kind and state is None and key in map(fold, self._kingdoms):
            raise NotKnown.of("foreign-kingdom", viewer=self._viewer)
        return state

    def streams(self, kind: str) -> Sequence[str]:
        if kind == Knowledge.kind:
            return [Knowledge.stream(self._viewer)]
        self._check_allowed(kind)
        if kind == Hex.kind and not self._whole.rule(OPEN_MAP):
            return sorted(map(Hex.stream, self._knowledge.hexes))
        states = ((stream, self._cut(kind, stream)) for stream in self._whole.source.streams(kind))
        return [stream for stream, state in states if state and state != state.blank(state.name)]

    def _cut(self, kind: str, stream: str) -> Aggregate | None:
        self._check_allowed(kind)
        state = self._whole.source.load(stream)
        return None if state is None else self._cuts[kind](state)

    def _check_allowed(self, kind: str) -> None:
        if kind not in self._cuts:
            raise NotKnown.of("out-of-sight", viewer=self._viewer)

    @cached_property
    def _knowledge(self) -> Knowledge:
        """What was recorded, with what the kingdom has before its eyes right now."""
        whole, viewer = self._whole, self._viewer
        known = replace(whole.get(Knowledge, viewer), name=viewer)
        if (kingdom := whole.find(Kingdom, viewer)) is None:
            return known
        held, turn = set(kingdom.hexes), whole.turn
        camps = {whole.get(Army, troop.army).hex for troop in kingdom.armies}
        hexes = [
            replace(hex, owner=None)
            for hex in known.hexes.values()
            if hex.owner == viewer and hex.hex not in held
        ]
        for label in filter(None, held | camps):
            if (hex := whole.find(Hex, label)) is not None:
                depth: Depth = "detail" if label in held else "passing"
                hexes.append(survey(known.hexes.get(label), hex, depth, turn))
        known = known.with_sightings(encountered(whole.every(Encounter), viewer, turn))
        foreign = {key: seen for key, seen in known.armies.items() if not self._commands(key)}
        return replace(known.with_hexes(hexes), armies=foreign)

    def _commands(self, army: str) -> bool:
        found = self._whole.find(Army, army)
        return found is not None and found.kingdom == self._viewer

    def _dispute(self, dispute: Any) -> Aggregate | None:
        if dispute.parties and self._viewer not in dispute.parties:
            return None
        # Operations' numbers and battles' names tell of others' play.
        known: Aggregate = replace(dispute, about=type(dispute.about)(), remedies=())
        return known

    def _wrote(self, orders: str) -> bool:
        return fold(orders.rpartition("+")[0]) == fold(self._viewer)

    def _own_kingdom(self, kingdom: Kingdom) -> Kingdom | None:
        return kingdom if kingdom.name == self._viewer else None

    def _own_army(self, army: Army) -> Army | None:
        if army.kingdom != self._viewer:
            return None
        # The route that lies ahead was chosen with the whole map at hand.
        return replace(army, route=(), battle=army.battle and battle_alias(army.battle))

    def _known_hex(self, hex: Hex) -> Hex | None:
        if known := self._knowledge.hexes.get(hex.name):
            return known.as_hex()
        return Hex(hex.name, hex.terrain) if self._whole.rule(OPEN_MAP) else None

    def _relation(self, relation: Relation) -> Relation:
        party = fold(self._viewer) in relation.name.split("+")
        return relation if party else replace(relation, offer=None)

    def _notes(self, book: Notes) -> Notes:
        return replace(book, notes=tuple(n for n in book.notes if n.is_for(self._viewer)))
