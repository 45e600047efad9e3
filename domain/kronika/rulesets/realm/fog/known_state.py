"""The campaign's state, cut down to what one kingdom knows.

Whatever is computed from it, a refusal or a suggestion included, cannot depend on a hidden fact.
A kind of thing whose class declares no audience is refused.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from kronika.core import AGGREGATES, GAME_MASTER, Aggregate, NotKnown, Refusal, Source, World
from kronika.core.actor import PUBLIC
from kronika.core.aliases import Alias
from kronika.core.names import fold, suggestion
from kronika.core.ruleset import load_definitions
from kronika.rulesets.realm.armies.state import Army
from kronika.rulesets.realm.fog.passages import passages_known
from kronika.rulesets.realm.fog.rules import OPEN_MAP
from kronika.rulesets.realm.fog.state import (
    Depth,
    Encounter,
    Knowledge,
    encountered,
    survey,
    under_one_name,
)
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.features import SEEN_FROM_AFAR, among
from kronika.rulesets.realm.land.labels import LAYOUT, around, has_label, label_at, position
from kronika.rulesets.realm.land.layers import MapLayers, layers
from kronika.rulesets.realm.land.passages import Passages
from kronika.rulesets.realm.land.state import Hex


class KingdomNames(Aggregate, frozen=True):
    """Never stored: `KnownState` makes it, to name kingdoms that cannot be loaded."""

    kind = "neighbours"

    kingdoms: tuple[str, ...]
    former: dict[str, tuple[str, ...]]  # each one's former names


def kingdom_names(world: World) -> list[str]:
    """Which kingdoms there are is no secret, though all about them is."""
    if world.viewer is not None:
        return list(world.get(KingdomNames, world.viewer).kingdoms)
    return [kingdom.name for kingdom in world.every(Kingdom)]


def former_kingdom_names(world: World, kingdom: str | None) -> tuple[str, ...]:
    """They are no secret either. Nothing is read."""
    if world.viewer is not None:
        return world.get(KingdomNames, world.viewer).former.get(kingdom or "", ())
    found = world.peek(Kingdom.stream(kingdom)) if kingdom else None
    return found.former_names if isinstance(found, Kingdom) else ()


def kingdom_named(world: World, word: str) -> str:
    """A kingdom's name as it was entered, even if the viewer may not look inside it."""
    names = kingdom_names(world)
    if found := next((name for name in names if world.is_same(Kingdom, name, word)), None):
        return found
    raise Refusal.of(Kingdom.unknown, suggestion(word, names), name=word)


def known_streams(world: World) -> list[str]:
    """Everything in a world that has a viewer."""
    load_definitions()
    kinds = sorted(name for name, kind in AGGREGATES.items() if kind.known_to is not GAME_MASTER)
    return [stream for kind in kinds for stream in world.source.streams(kind)]


class KnownState:
    """The `Readers` that these kingdoms are and, for one or none, a `Source` of what it knows."""

    def __init__(self, source: Source, kingdoms: Collection[str]) -> None:
        self.whole = World(source)
        self._present_names: dict[str | None, str | None] = {None: None}
        self.kingdoms = frozenset(filter(None, map(self.present_name, kingdoms)))
        self._viewer = min(self.kingdoms) if len(self.kingdoms) == 1 else PUBLIC

    @classmethod
    def world(cls, source: Source, kingdom: str) -> World:
        """The world as a kingdom, or `PUBLIC`, knows it."""
        viewer = kingdom if kingdom == PUBLIC else World(source).get(Kingdom, kingdom).name
        return World(cls(source, [viewer]), viewer=viewer)

    def present_name(self, kingdom: str | None) -> str | None:
        if kingdom not in self._present_names:
            self._present_names[kingdom] = kingdom and self.whole.present_name(Kingdom, kingdom)
        return self._present_names[kingdom]

    def renamings(self, things: Iterable[Aggregate]) -> dict[tuple[str, str], str]:
        known = {(Army.kind, old): new for old, new in self._knowledge.former_armies.items()}
        for thing in things:
            own = isinstance(thing, Hex) and thing.owner == self._viewer
            if own or isinstance(thing, Kingdom) or thing.shown_to(self):
                known |= thing.renamings()
        return known

    def witnesses(self, battle: str) -> set[str | None]:
        return {self.present_name(entry.kingdom) for entry in self._entries(battle)}

    def battle_name(self, battle: str) -> str:
        """A kingdom names it after its own first army there, and that army's count of battles.

        Any other readers get no number. player.sql gives the same names.
        """
        entries = (e for e in self._entries(battle) if self.present_name(e.kingdom) == self._viewer)
        own = (f"{entry.army}-{entry.bout}" for entry in entries)
        return next(own, battle.rpartition("-")[0])

    def _entries(self, battle: str) -> Sequence[Any]:
        found: Any = self.whole.source.load(f"battle/{fold(battle)}")
        return found.entries if found else ()

    @cached_property
    def _names(self) -> KingdomNames:
        former = {kingdom.name: kingdom.former_names for kingdom in self.whole.every(Kingdom)}
        return KingdomNames(self._viewer, tuple(former), former)

    def load(self, stream: str) -> Aggregate | None:
        kind, _slash, key = stream.partition("/")
        if kind == Knowledge.kind and self.whole.is_same(Kingdom, key, self._viewer):
            return self._knowledge
        if kind == KingdomNames.kind:
            return self._names
        if kind == Alias.kind:
            return self._alias(stream)
        if kind == Army.kind and (seen := self._knowledge.sighting(key)):
            raise NotKnown.of("only-glimpsed", army=seen.army)
        state = self._cut(kind, stream)
        if kind == Kingdom.kind and state is None and self.whole.source.load(stream):
            raise NotKnown.of("foreign-kingdom", viewer=self._viewer)
        return state

    def _alias(self, stream: str) -> Aggregate | None:
        """Every kingdom's names are known, and those of the viewer's own armies."""
        alias = self.whole.source.load(stream)
        kind, _slash, key = alias.home.partition("/") if isinstance(alias, Alias) else ("", "", "")
        return (
            alias if kind == Kingdom.kind or (kind == Army.kind and self._commands(key)) else None
        )

    def streams(self, kind: str, *, in_play: bool = False) -> Sequence[str]:
        if kind == Knowledge.kind:
            return [Knowledge.stream(self._viewer)]
        self._check_allowed(kind)
        if kind == Hex.kind and not self.whole.rule(OPEN_MAP):
            return sorted(map(Hex.stream, self._knowledge.hexes))
        streams = self.whole.source.streams(kind, in_play=in_play)
        states = ((stream, self._cut(kind, stream)) for stream in streams)
        return [stream for stream, state in states if state and state != state.blank(state.name)]

    def _cut(self, kind: str, stream: str) -> Aggregate | None:
        self._check_allowed(kind)
        state = self.whole.source.load(stream)
        if isinstance(state, Hex):
            return self._known_hex(state)
        if isinstance(state, Passages):
            return replace(state, passages=self._knowledge.passages)
        if isinstance(state, MapLayers):
            return replace(state, hexes=self._known_layers)
        return state and state.shown_to(self)

    def _check_allowed(self, kind: str) -> None:
        if AGGREGATES[kind].known_to is GAME_MASTER:
            raise NotKnown.of("out-of-sight", viewer=self._viewer)

    @cached_property
    def _knowledge(self) -> Knowledge:
        """What was recorded, with what the kingdom has before its eyes right now."""
        whole, viewer = self.whole, self._viewer
        ways = passages_known(whole, viewer)
        known = replace(whole.get(Knowledge, viewer), name=viewer, passages=ways)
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
        for label in {end for one in ways for end in one.ends} - held - camps - set(known.hexes):
            if (hex := whole.find(Hex, label)) is not None:
                hexes.append(survey(None, hex, "terrain", turn))
        pending = encountered(whole.in_play(Encounter), viewer, turn)
        learnt, met = under_one_name(whole, known, pending)
        for old, new in learnt:
            known = known.with_army_renamed(old, new)
        known = known.with_sightings(met)
        # One that it saw destroyed has not come into its hands since, unless it is enlisted.
        own = {fold(enlisted.army) for enlisted in kingdom.armies}
        foreign = {
            key: seen
            for key, seen in known.armies.items()
            if (seen.destroyed and key not in own) or not self._commands(key)
        }
        return replace(known.with_hexes(hexes), armies=foreign)

    @cached_property
    def _known_layers(self) -> dict[str, str]:
        """An unknown hex is taken to lie in the layer of a known one beside it."""
        real, known = layers(self.whole).hexes, self._knowledge.hexes
        if self.whole.rule(OPEN_MAP):
            return real
        seen, layout = (
            {label: real[label] for label in known if label in real},
            self.whole.rule(LAYOUT),
        )
        beside = {
            label_at(*near): layer
            for label, layer in seen.items()
            for near in filter(has_label, around(position(label), layout))
        }
        guessed = {label: layer for label, layer in beside.items() if label not in known}
        return dict(sorted((guessed | seen).items()))

    def _commands(self, army: str) -> bool:
        found = self.whole.find(Army, army)
        return found is not None and found.kingdom == self._viewer

    def _known_hex(self, hex: Hex) -> Hex | None:
        if known := self._knowledge.hexes.get(hex.name):
            return replace(known.as_hex(), former_names=hex.names_before(known.settlement))
        plain = Hex(hex.name, hex.terrain, features=among(hex.features, SEEN_FROM_AFAR))
        return plain if self.whole.rule(OPEN_MAP) else None
