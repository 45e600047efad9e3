"""The facts of a kingdom's history."""

from bisect import insort
from typing import Literal, Self

from msgspec.structs import replace

from kronika.core import (
    EVERYONE,
    Derived,
    Event,
    Override,
    Payment,
    Readers,
    Roll,
    Throw,
    Trace,
    Value,
    owned_by,
)
from kronika.core.aliases import Renaming
from kronika.core.names import fold
from kronika.rulesets.realm.kingdoms import state as kingdom_state
from kronika.rulesets.realm.land.labels import position
from kronika.rulesets.realm.structs import built_from

BY_HAND = "game-master"  # the purpose of a check that the rules did not call for

Figure = Literal["population", "income", "economy", "loyalty", "stability"]
Cause = Literal[
    "opening",
    "game-master",
    "trade",
    "conquest",
    "income",
    "taxes",
    "calm",
    "industry",
    "kingdom-upkeep",
    "claim",
    "improvement",
    "settlement",
    "building",
    "recruitment",
    "equipment",
    "upkeep",
    "arrears",
    "tribute",
    "ransom",
    "event",
    "diplomacy",
    "exploration",
    "trade-route",
]
UnrestCause = Literal[
    "stability",
    "debt",
    "weakness",
    "building",
    "game-master",
    "vacancy",
    "regency",
    "enforcer",
    "office",
    "capital",
    "free-city",
    "abandonment",
    "rubble",
    "event",
    "diplomacy",
    "trade-route",
]
Transfer = Literal[
    "claim", "conquest", "cession", "game-master", "unrest", "abandonment", "cut-off", "return"
]
Choice = Literal[
    "alignment", "government", "fame", "infamy", "capital", "enforcer", "renown", "forfeit", "fate"
]


class KingdomEvent(Event[kingdom_state.Kingdom], frozen=True):
    aggregate = kingdom_state.Kingdom
    known_to = owned_by("kingdom")
    subject_field = "kingdom"

    kingdom: str


class KingdomAdded(KingdomEvent, frozen=True):
    topic = "kingdom.added.1"

    population: int
    militarism: str
    income: int | None
    economy: int
    loyalty: int
    stability: int
    unrest: int

    def begin(self) -> kingdom_state.Kingdom:
        return built_from(kingdom_state.Kingdom, self, name=self.kingdom)

    def glimpsed(self, readers: Readers) -> Self:
        """All hear that it has arisen, and none of its figures."""
        return type(self)(self.kingdom, 0, "", None, 0, 0, 0, 0)

    @property
    def is_hearsay(self) -> bool:
        return not self.militarism


class KingdomAdjusted(KingdomEvent, frozen=True):
    topic = "kingdom.adjusted.1"

    figure: Figure
    before: int | None
    value: int | None  # an income of None ends a kingdom's being simple

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, **{self.figure: self.value})


class ModeChanged(KingdomEvent, frozen=True):
    topic = "kingdom.mode-changed.1"

    mode: kingdom_state.Mode

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, mode=self.mode)


class ChoiceMade(KingdomEvent, frozen=True):
    """One of the things that a kingdom is, or has decided until further notice."""

    topic = "kingdom.chose.1"

    choice: Choice
    value: int | str
    about: str = ""  # the capital's name

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, **{self.choice: self.value})


class KingdomOverridden(KingdomEvent, Override[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.overridden.1"

    statistic: str
    before: int
    value: int | None  # None returns it to the rules
    reason: str = ""

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        kept = [entry for entry in state.overrides if entry[0] != self.statistic]
        added = [] if self.value is None else [(self.statistic, self.value)]
        return replace(state, overrides=tuple(sorted(kept + added)))


class EdictIssued(KingdomEvent, frozen=True):
    topic = "kingdom.edict-issued.1"

    edict: str
    before: str
    level: str  # a number, or an id of militarism

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        level = self.level if self.edict == "militarism" else int(self.level)
        return replace(state, **{self.edict: level})


class TreasuryChanged(KingdomEvent, Payment[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.treasury-changed.2"
    formerly = (("kingdom.treasury-changed.1", dict),)

    amount: int  # negative for a payment
    balance: int  # after it
    cause: Cause
    about: str = ""  # the army, hex, settlement or other kingdom concerned
    trace: Trace = ()  # adds up to the amount's size
    reason: str = ""  # the game master's words, or the name of a tribute's pact

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, treasury=self.balance)

    def paid_in(self) -> int:
        return self.amount

    def item(self) -> tuple[str, str, str]:
        return self.cause, self.about, self.reason


class TreasuryCorrected(TreasuryChanged, frozen=True):
    """One item of a kept correction: what the entries of this cause should have come to more."""

    topic = "kingdom.treasury-corrected.2"
    formerly = (("kingdom.treasury-corrected.1", dict),)

    first_turn: int = 0
    last_turn: int = 0
    held: bool = False  # it only keeps the books as they were published, until that correction

    def turns(self, turn: int) -> tuple[int, int]:
        return self.first_turn, self.last_turn


class KingdomCorrected(KingdomEvent, frozen=True):
    """How a kept correction has left a kingdom."""

    topic = "kingdom.corrected.1"

    unrest: int
    gained: tuple[str, ...]  # hexes
    lost: tuple[str, ...]
    held: bool


class CheckMade(KingdomEvent, Roll[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.checked.1"

    throw: Throw
    attribute: kingdom_state.Attribute
    purpose: str  # such as "stability", "taxes", "recovery" or "tactic"
    about: str  # the army that it was made for, if any
    trace: Trace
    total: int
    dc: int
    dc_trace: Trace
    passed: bool
    bp_by_face: tuple[int, ...] = ()  # what faces 1 to 20 would have brought in, to weigh luck

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, checks=state.checks + 1) if self.purpose == BY_HAND else state


class UnrestChanged(KingdomEvent, Derived[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.unrest-changed.2"
    formerly = (("kingdom.unrest-changed.1", dict),)

    before: int
    unrest: int
    cause: UnrestCause
    about: str = ""  # the attribute or building concerned
    anarchy: bool = False

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, unrest=self.unrest)

    def evolve_corrected(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, unrest=max(0, state.unrest + self.unrest - self.before))

    def is_derived(self) -> bool:
        """A correction brings no penalty for the turns that have passed."""
        return self.cause not in ("debt", "weakness", "vacancy", "regency")


class UnrestRolled(KingdomEvent, Roll[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.unrest-rolled.1"

    throw: Throw


class EventRolled(KingdomEvent, Roll[kingdom_state.Kingdom], frozen=True):
    """Whether a kingdom event is due. The game master supplies it."""

    topic = "kingdom.event-rolled.1"

    throw: Throw
    chance: int
    due: bool

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, quiet=not self.due)


class LimitUsed(KingdomEvent, frozen=True):
    topic = "kingdom.limit-used.1"

    limit: kingdom_state.Limit
    used: int
    most: int

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, used=tuple(sorted((*state.used, self.limit))))


class DeedCounted(KingdomEvent, frozen=True):
    """Something that bears on this turn's limits without using one."""

    topic = "kingdom.deed-counted.1"

    deed: str

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, used=kingdom_state.more(state.used, self.deed))


class TrialSet(KingdomEvent, frozen=True):
    topic = "kingdom.trial-set.1"

    trial: kingdom_state.Trial

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, trials=(*state.trials, self.trial))


class TrialsHeld(KingdomEvent, Derived[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.trials-held.1"

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, trials=())


class SalvageRolled(KingdomEvent, Roll[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.salvage-rolled.1"

    throw: Throw


class TaxesMissed(KingdomEvent, frozen=True):
    topic = "kingdom.taxes-missed.1"

    role: str  # that is vacant


class StoresChanged(KingdomEvent, Derived[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.stores-changed.1"

    before: int
    stores: int

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, stores=self.stores)


class TiesChanged(KingdomEvent, frozen=True):
    topic = "kingdom.ties-changed.1"

    apart: tuple[tuple[str, int], ...]
    lost: tuple[tuple[str, int], ...]

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, apart=self.apart, lost=self.lost)


class MilestoneReached(KingdomEvent, Derived[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.milestone-reached.1"

    size: int
    renown: str

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        reached = dict(state.milestones) | {self.size: self.renown}
        return replace(state, milestones=tuple(sorted(reached.items())))


class TownCount(Value, frozen=True):
    settlement: str
    hex: str
    size: str
    districts: int
    lots: int
    population: int
    base_value: int
    defence: int


class CensusTaken(KingdomEvent, Derived[kingdom_state.Kingdom], frozen=True):
    """Its derived figures as a turn leaves them, for those who ask about the past in SQL."""

    topic = "kingdom.census-taken.1"

    economy: int
    loyalty: int
    stability: int
    fame: int
    infamy: int
    population: int
    upkeep: int
    settlements: tuple[TownCount, ...]


class LimitsRenewed(KingdomEvent, Derived[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.limits-renewed.1"

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return replace(state, used=(), checks=0)


class ArmyEnlisted(KingdomEvent, frozen=True):
    """An army joins the roster, or its entry changes and keeps its place."""

    topic = "kingdom.enlisted.1"

    army: str
    soldiers: int
    elite: bool
    mercenary: bool

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        enlisted = kingdom_state.Enlistment(self.army, self.soldiers, self.elite, self.mercenary)
        return state.with_enlisted(enlisted)


class ArmyDischarged(KingdomEvent, frozen=True):
    topic = "kingdom.discharged.1"

    army: str

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        left = tuple(one for one in state.armies if fold(one.army) != fold(self.army))
        return replace(state, armies=left)


class LossSuffered(KingdomEvent, frozen=True):
    topic = "kingdom.loss-suffered.1"

    army: str
    economy: int
    loyalty: int
    stability: int

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        loss = kingdom_state.Loss(self.army, self.economy, self.loyalty, self.stability)
        losses = list(state.losses)
        insort(losses, loss, key=lambda one: fold(one.army))  # years of them, already sorted
        return replace(state, losses=tuple(losses))


class HexGained(KingdomEvent, Derived[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.hex-gained.2"
    formerly = (("kingdom.hex-gained.1", dict),)

    hex: str
    cause: Transfer
    other: str = ""  # who held it before
    # The settlement that comes with it, if any.
    settlement: str = ""
    districts: int = 0
    buildings: tuple[str, ...] = ()

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        state = replace(state, hexes=tuple(sorted({*state.hexes, self.hex}, key=position)))
        town = kingdom_state.Settlement(self.settlement, self.hex, self.districts, self.buildings)
        return state.with_settlement(town) if self.settlement else state


class HexLost(KingdomEvent, frozen=True):
    topic = "kingdom.hex-lost.2"
    formerly = (("kingdom.hex-lost.1", dict),)

    hex: str
    cause: Transfer
    other: str = ""  # who holds it now
    settlement: str = ""

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        left = tuple(label for label in state.hexes if label != self.hex)
        return replace(state.without_settlement(self.hex), hexes=left)

    def glimpsed(self, readers: Readers) -> Self | None:
        """All hear of a town's fall, but not where it lies. Its conqueror has his own event."""
        fell = self.settlement and self.cause == "conquest"
        return replace(self, hex="") if fell and readers.kingdoms != {self.other} else None

    @property
    def is_hearsay(self) -> bool:
        return not self.hex


class KingdomRenamed(KingdomEvent, Renaming[kingdom_state.Kingdom], frozen=True):
    topic = "kingdom.renamed.1"
    known_to = EVERYONE  # which kingdoms there are is no secret

    new: str


class SettlementEvent(KingdomEvent, frozen=True):
    settlement: str
    hex: str

    def town(self, state: kingdom_state.Kingdom) -> kingdom_state.Settlement:
        return state.settlement_at(self.hex) or kingdom_state.Settlement(self.settlement, self.hex)


class SettlementFounded(SettlementEvent, frozen=True):
    topic = "kingdom.settled.1"

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return state.with_settlement(self.town(state))


class SettlementRazed(SettlementEvent, frozen=True):
    topic = "kingdom.razed.1"

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return state.without_settlement(self.hex)


class SettlementRenamed(SettlementEvent, frozen=True):
    topic = "kingdom.settlement-renamed.1"

    new: str

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return state.with_settlement(replace(self.town(state), name=self.new))


class DistrictsChanged(SettlementEvent, frozen=True):
    topic = "kingdom.districts-changed.1"

    districts: int

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return state.with_settlement(replace(self.town(state), districts=self.districts))


class BuildingRaised(SettlementEvent, frozen=True):
    topic = "kingdom.built.1"

    building: str

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        return state.with_settlement(self.town(state).with_building(self.building))


class BuildingDemolished(SettlementEvent, frozen=True):
    topic = "kingdom.demolished.1"

    building: str

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        town = self.town(state)
        town.buildings.index(self.building)  # a correction may have taken it away already
        return state.with_settlement(town.without(self.building))


class LandWorked(KingdomEvent, frozen=True):
    """An improvement of a hex is built or removed. The hex's own event follows."""

    topic = "kingdom.land-worked.1"

    hex: str
    improvement: str
    built: bool


class RelationEvent(Event[kingdom_state.Relation], frozen=True):
    aggregate = kingdom_state.Relation

    kingdom: str
    other: str
    stance: kingdom_state.Stance

    def subject(self) -> str:
        return kingdom_state.pair(self.kingdom, self.other)


class StanceChanged(RelationEvent, frozen=True):
    topic = "kingdom.stance-changed.1"
    known_to = EVERYONE

    before: kingdom_state.Stance

    def evolve(self, state: kingdom_state.Relation, /) -> kingdom_state.Relation:
        return kingdom_state.Relation(state.name, self.stance)


class StanceOffered(RelationEvent, frozen=True):
    topic = "kingdom.stance-offered.1"
    known_to = owned_by("kingdom", "other")

    turn: int

    def evolve(self, state: kingdom_state.Relation, /) -> kingdom_state.Relation:
        return replace(state, offer=kingdom_state.Offer(self.kingdom, self.stance, self.turn))


class SupplyChanged(KingdomEvent, frozen=True):
    topic = "kingdom.supply-changed.1"
    known_to = owned_by("kingdom", "other")

    resource: str
    other: str  # the kingdom that sends it, if any
    supplied: bool

    def evolve(self, state: kingdom_state.Kingdom, /) -> kingdom_state.Kingdom:
        entry = {(self.resource, self.other)}
        supplies = set(state.supplies) | entry if self.supplied else set(state.supplies) - entry
        return replace(state, supplies=tuple(sorted(supplies)))


class NoteWritten(Event[kingdom_state.Notes], frozen=True):
    topic = "kingdom.noted.1"
    aggregate = kingdom_state.Notes
    known_to = owned_by("kingdom")

    turn: int
    audience: kingdom_state.Audience
    kingdom: str | None
    text: str

    def subject(self) -> str:
        return str(self.turn)

    def evolve(self, state: kingdom_state.Notes, /) -> kingdom_state.Notes:
        note = kingdom_state.Note(self.turn, self.audience, self.kingdom, self.text)
        return kingdom_state.Notes(state.name, (*state.notes, note))

    def glimpsed(self, readers: Readers) -> Self | None:
        return self if self.audience == "public" else None
