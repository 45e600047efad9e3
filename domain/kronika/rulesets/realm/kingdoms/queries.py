"""A kingdom's sheet, the list of kingdoms, and the game master's notes."""

from collections import Counter
from collections.abc import Iterator

from kronika.core import Query, Trace, Value, World, total
from kronika.rulesets.realm.council import offices
from kronika.rulesets.realm.council.rules import ROLES
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.kingdoms.attributes import (
    STATISTICS,
    under_arms,
)
from kronika.rulesets.realm.kingdoms.construction import discount_for
from kronika.rulesets.realm.kingdoms.effects import in_anarchy, stance_between, turn_limit
from kronika.rulesets.realm.kingdoms.rules import MODIFIERS, POLICIES, SETTLEMENT_STATISTICS
from kronika.rulesets.realm.kingdoms.settlements import (
    buildings_of,
    free_lots,
    lots_used,
    settlement_trace,
    size_of,
)
from kronika.rulesets.realm.kingdoms.sites import hexes_of
from kronika.rulesets.realm.kingdoms.state import (
    EDICTS,
    LIMITS,
    Kingdom,
    Mode,
    Note,
    Notes,
    Settlement,
)
from kronika.rulesets.realm.land.features import feature_id
from kronika.rulesets.realm.land.state import built_on
from kronika.rulesets.realm.lasting.state import Effect
from kronika.rulesets.realm.structs import built_from


class SettlementSheet(Value, frozen=True):
    name: str
    hex: str
    districts: int
    free_lots: int
    defence: int
    buildings: dict[str, int]
    size: str
    lots: int  # built
    base_value: int  # in gp
    modifiers: dict[str, int]
    damaged: tuple[str, ...]
    rubble: tuple[str, ...]  # a building's id for each of its lots
    discounts: tuple[str, ...]  # the buildings that it would get at half price
    ready: int | None  # the turn in which its site will take buildings, if that is yet to come
    traces: dict[str, Trace]


class LeaderSheet(Value, frozen=True):
    role: str
    person: str
    bonus: int
    attributes: tuple[str, ...]  # that he adds it to
    serving: bool  # unless he is absent, or the role is unsettled for a turn
    regent: bool
    hex: str | None


class KingdomSheet(Value, frozen=True):
    name: str
    treasury: int
    income: int | None  # None unless the kingdom is simple
    population: int
    economy: int
    loyalty: int
    stability: int
    unrest: int
    anarchy: bool
    control_dc: int
    upkeep: int  # its own, without the armies'
    lore: int
    militarism: str
    edicts: dict[str, int]
    soldiers: int
    soldier_limit: int
    elites: int
    elite_limit: int
    armies: tuple[str, ...]
    supplies: tuple[str, ...]
    hexes: tuple[str, ...]
    improvements: dict[str, int]
    settlements: tuple[SettlementSheet, ...]
    left_this_turn: dict[str, int]  # of each limit that it has
    enemies: tuple[str, ...]
    allies: tuple[str, ...]
    traces: dict[str, Trace]
    fame: int
    infamy: int
    government: str
    mode: Mode
    alignment: str | None
    capital: str | None  # the settlement's name
    leaders: tuple[LeaderSheet, ...]
    vacancies: tuple[str, ...]
    policies: dict[str, str]
    features: dict[str, int]
    stores: int
    ended: bool
    effects: tuple[Effect, ...]
    former_names: tuple[str, ...] = ()


class ShowKingdom(Query[KingdomSheet], frozen=True):
    """All about one kingdom, with the terms of each derived statistic."""

    name: str

    def answer(self, world: World) -> KingdomSheet:
        return _sheet(world, world.get(Kingdom, self.name))


class ForeignKingdom(Value, frozen=True):
    """What everyone knows of a kingdom."""

    name: str
    enemies: tuple[str, ...]
    allies: tuple[str, ...]


class KingdomList(Value, frozen=True):
    kingdoms: tuple[KingdomSheet, ...]
    foreign: tuple[ForeignKingdom, ...] = ()  # those whose sheets the asker may not see


class ListKingdoms(Query[KingdomList], frozen=True):
    """Every kingdom's sheet, by name."""

    def answer(self, world: World) -> KingdomList:
        others = () if world.viewer is None else kingdom_names(world)
        return KingdomList(
            tuple(_sheet(world, kingdom) for kingdom in world.every(Kingdom)),
            tuple(_as_all_know(world, name) for name in others if name != world.viewer),
        )


def _sheet(world: World, kingdom: Kingdom) -> KingdomSheet:
    traces = {id: trace(world, kingdom) for id, trace in STATISTICS.items()}
    soldiers, elites = under_arms(kingdom)
    hexes = hexes_of(world, kingdom)
    built = Counter(id for hex in hexes for id in built_on(hex))
    limits = {limit: turn_limit(world, kingdom, limit) for limit in LIMITS}
    return built_from(
        KingdomSheet,
        kingdom,
        _as_all_know(world, kingdom.name),
        anarchy=in_anarchy(world, kingdom),
        edicts={edict: getattr(kingdom, edict) for edict in EDICTS},
        soldiers=soldiers,
        elites=elites,
        armies=tuple(enlisted.army for enlisted in kingdom.armies),
        supplies=tuple(dict(kingdom.supplies)),
        improvements=dict(sorted(built.items())),
        settlements=tuple(settlement_sheet(world, kingdom, town) for town in kingdom.settlements),
        left_this_turn={
            limit: max(0, most - kingdom.used.count(limit))
            for limit, most in limits.items()
            if most is not None
        },
        alignment=kingdom.alignment or None,
        capital=kingdom.seat and kingdom.seat.name,
        leaders=tuple(_leaders(world, kingdom)),
        vacancies=tuple(offices.vacancies(world, kingdom)),
        policies={id: getattr(kingdom, id) for id in POLICIES},
        features=dict(
            sorted(Counter(feature_id(f) for hex in hexes for f in hex.features).items())
        ),
        ended=kingdom.ended,
        traces=traces,
        **{id.replace("-", "_"): total(trace) for id, trace in traces.items()},
    )


def _leaders(world: World, kingdom: Kingdom) -> Iterator[LeaderSheet]:
    """In the order of the roles."""
    serving, regent = offices.serving(kingdom), offices.regent(world, kingdom)
    for role in world.rule(ROLES) if kingdom.leaders else ():
        for one in (leader for leader in kingdom.leaders if leader.role == role):
            adds = offices.bonus_of(world, one), offices.attributes_of(world, kingdom, one)
            yield LeaderSheet(
                role, one.person, *adds, one in serving, one is regent, one.hex or None
            )


def settlement_sheet(world: World, kingdom: Kingdom, town: Settlement) -> SettlementSheet:
    traces = {id: settlement_trace(world, kingdom, town, id) for id in SETTLEMENT_STATISTICS}
    halved = {id for _id, row, _count in buildings_of(world, town) for id in row.halves}
    return built_from(
        SettlementSheet,
        town,
        free_lots=free_lots(world, town),
        defence=total(traces["defence"]),
        buildings=dict(Counter(town.buildings)),
        discounts=tuple(sorted(id for id in halved if discount_for(world, town, id))),
        ready=town.ready if town.ready and town.ready > world.turn else None,
        size=size_of(world, town)[0],
        lots=lots_used(world, town),
        base_value=total(traces["base-value"]),
        modifiers={id: total(traces[id]) for id in MODIFIERS},
        traces=traces,
    )


def _as_all_know(world: World, kingdom: str) -> ForeignKingdom:
    stances = {name: stance_between(world, kingdom, name) for name in kingdom_names(world)}
    enemies = tuple(name for name in stances if stances[name] == "war")
    allies = tuple(name for name in stances if stances[name] == "alliance")
    return ForeignKingdom(kingdom, enemies, allies)


class NoteList(Value, frozen=True):
    notes: tuple[Note, ...]


class ListNotes(Query[NoteList], frozen=True):
    """The notes of one turn, or of all."""

    turn: int | None = None

    def answer(self, world: World) -> NoteList:
        books = world.every(Notes) if self.turn is None else [world.get(Notes, str(self.turn))]
        notes = (note for book in books for note in book.notes if note.is_for(world.viewer, world))
        return NoteList(tuple(sorted(notes, key=lambda note: note.turn)))
