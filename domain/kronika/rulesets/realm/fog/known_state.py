"""The campaign's state, cut down to what one kingdom knows.

Whatever is computed from it, a refusal or a suggestion included, cannot depend on a hidden fact.
A kind of thing whose class declares no audience is refused.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from kronika.core import AGGREGATES, GAME_MASTER, Aggregate, NotKnown, Refusal, Source, World
from kronika.core.actor import PUBLIC
from kronika.core.names import fold, suggestion
from kronika.core.ruleset import load_definitions
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.fog.rules import OPEN_MAP
from kronika.rulesets.realm.fog.state import Depth, Encounter, Knowledge, encountered, survey
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import Hex


class KingdomNames(Aggregate, frozen=True):
    """Never stored: `KnownState` makes it, to name kingdoms that cannot be loaded."""

    kind = "neighbours"

    kingdoms: tuple[str, ...]


def kingdom_names(world: World) -> list[str]:
    """Which kingdoms there are is no secret, though all about them is."""
    if world.viewer is not None:
        return list(world.get(KingdomNames, world.viewer).kingdoms)
    return [kingdom.name for kingdom in world.every(Kingdom)]


def kingdom_named(world: World, word: str) -> str:
    """A kingdom's name as it was entered, even if the viewer may not look inside it."""
    names = {fold(name): name for name in kingdom_names(world)}
    if fold(word) not in names:
        raise Refusal.of(Kingdom.unknown, suggestion(word, names.values()), name=word)
    return names[fold(word)]


def known_streams(world: World) -> list[str]:
    """Everything in a world that has a viewer."""
    load_definitions()
    kinds = sorted(name for name, kind in AGGREGATES.items() if kind.known_to is not GAME_MASTER)
    return [stream for kind in kinds for stream in world.source.streams(kind)]


class KnownState:
    """The `Readers` that these kingdoms are and, for one or none, a `Source` of what it knows."""

    def __init__(self, source: Source, kingdoms: Collection[str]) -> None:
        self.whole, self.kingdoms = World(source), frozenset(kingdoms) - {PUBLIC}
        self._viewer = min(self.kingdoms) if len(self.kingdoms) == 1 else PUBLIC

    @classmethod
    def world(cls, source: Source, kingdom: str) -> World:
        """The world as a kingdom, or `PUBLIC`, knows it."""
        viewer = kingdom if kingdom == PUBLIC else World(source).get(Kingdom, kingdom).name
        return World(cls(source, [viewer]), viewer=viewer)

    def witnesses(self, battle: str) -> set[str | None]:
        return {entry.kingdom for entry in self._entries(battle)}

    def battle_name(self, battle: str) -> str:
        """A kingdom names it after its own first army there, and that army's count of battles.

        Any other readers get no number. player.sql gives the same names.
        """
        own = (f"{e.army}-{e.bout}" for e in self._entries(battle) if e.kingdom == self._viewer)
        return next(own, battle.rpartition("-")[0])

    def _entries(self, battle: str) -> Sequence[Any]:
        found: Any = self.whole.source.load(f"battle/{fold(battle)}")
        return found.entries if found else ()

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return tuple(kingdom.name for kingdom in self.whole.every(Kingdom))

    def load(self, stream: str) -> Aggregate | None:
        kind, _slash, key = stream.partition("/")
        if stream == Knowledge.stream(self._viewer):
            return self._knowledge
        if kind == KingdomNames.kind:
            return KingdomNames(self._viewer, self._names)
        if kind == Army.kind and key in self._knowledge.armies:
            raise NotKnown.of("only-glimpsed", army=self._knowledge.armies[key].army)
        state = self._cut(kind, stream)
        if kind == Kingdom.kind and state is None and key in map(fold, self._names):
            raise NotKnown.of("foreign-kingdom", viewer=self._viewer)
        return state

    def streams(self, kind: str) -> Sequence[str]:
        if kind == Knowledge.kind:
            return [Knowledge.stream(self._viewer)]
        self._check_allowed(kind)
        if kind == Hex.kind and not self.whole.rule(OPEN_MAP):
            return sorted(map(Hex.stream, self._knowledge.hexes))
        states = ((stream, self._cut(kind, stream)) for stream in self.whole.source.streams(kind))
        return [stream for stream, state in states if state and state != state.blank(state.name)]

    def _cut(self, kind: str, stream: str) -> Aggregate | None:
        self._check_allowed(kind)
        state = self.whole.source.load(stream)
        if isinstance(state, Hex):
            return self._known_hex(state)
        return state and state.shown_to(self)

    def _check_allowed(self, kind: str) -> None:
        if AGGREGATES[kind].known_to is GAME_MASTER:
            raise NotKnown.of("out-of-sight", viewer=self._viewer)

    @cached_property
    def _knowledge(self) -> Knowledge:
        """What was recorded, with what the kingdom has before its eyes right now."""
        whole, viewer = self.whole, self._viewer
        known = replace(whole.get(Knowledge, viewer), name=viewer)
        if (kingdom := whole.find(Kingdom, viewer)) is None:
            return known
        held, turn = set(kingdom.hexes), whole.turn
        camps = {whole.get(Army, enlisted.army).hex for enlisted in kingdom.armies}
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
        found = self.whole.find(Army, army)
        return found is not None and found.kingdom == self._viewer

    def _known_hex(self, hex: Hex) -> Hex | None:
        if known := self._knowledge.hexes.get(hex.name):
            return known.as_hex()
        return Hex(hex.name, hex.terrain) if self.whole.rule(OPEN_MAP) else None
