"""A kingdom as it stands, its relations with others, and the game master's notes."""

from collections import Counter
from collections.abc import Callable
from typing import Literal, Self, get_args

from msgspec.structs import replace

from kronika.core import EVERYONE, Aggregate, Part, Readers, World, owned_by
from kronika.core.actor import PUBLIC
from kronika.core.i18n import N_
from kronika.core.names import fold
from kronika.rulesets.realm.land.labels import position
from kronika.rulesets.realm.lasting.state import Effect

Attribute = Literal["economy", "loyalty", "stability"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)

Edict = Literal["holidays", "promotion", "taxes"]
EDICTS: tuple[Edict, ...] = get_args(Edict)

# What a kingdom may do only so often in a turn. A founding is a new settlement or a new army.
Limit = Literal["foundings", "buildings", "improvements", "claims"]
LIMITS: tuple[Limit, ...] = get_args(Limit)

Stance = Literal["war", "peace", "alliance"]
# Who plays a kingdom. Nobody plays a dormant one, and its books stand still.
Mode = Literal["player", "game-master", "dormant"]
Audience = Literal["public", "kingdom", "game-master"]


class Enlistment(Part, frozen=True):
    """An army in a kingdom's service, as far as the Recruitment Edict cares."""

    army: str
    soldiers: int
    elite: bool = False
    mercenary: bool = False


class _Enlisted(tuple[Enlistment, ...]):
    """It knows which armies it lacks without a search, so that a long import stays linear."""

    keys: set[str]  # of its armies at least: it is shared with the rosters that grow from it


class Loss(Part, frozen=True):
    """What a destroyed army costs its kingdom for good. The numbers are zero or negative."""

    army: str
    economy: int = 0
    loyalty: int = 0
    stability: int = 0


class Settlement(Part, frozen=True):
    name: str
    hex: str
    districts: int = 1
    buildings: tuple[str, ...] = ()  # sorted ids, one for each building
    damaged: tuple[str, ...] = ()  # those among them that wait for repair
    rubble: tuple[str, ...] = ()  # of destroyed buildings, one for each lot
    discounts: tuple[tuple[str, str], ...] = ()  # spent: (the building that gave it, for what)
    ready: int = 0  # the first turn in which its site takes buildings
    water: int = 0  # its districts' water borders, as entered
    beast: int = 0  # the CR of the greatest in its menagerie

    @property
    def working(self) -> tuple[str, ...]:
        return less(self.buildings, *self.damaged) if self.damaged else self.buildings

    def with_building(self, building: str) -> Self:
        return replace(self, buildings=more(self.buildings, building))

    def without(self, building: str, *, whole: bool = False) -> Self:
        """Of several alike, a damaged one goes first, unless it is to be a `whole` one."""
        damaged = self.damaged if whole else less(self.damaged, building)
        return replace(self, buildings=less(self.buildings, building), damaged=damaged)


def more(ids: tuple[str, ...], *added: str) -> tuple[str, ...]:
    return tuple(sorted((*ids, *added)))


def less(ids: tuple[str, ...], *taken: str) -> tuple[str, ...]:
    return tuple((Counter(ids) - Counter(taken)).elements())


class FreeCity(Aggregate, frozen=True):
    """A settlement that a kingdom has lost to nobody. Named by its hex."""

    kind = "free-city"
    noun = N_("free city")
    always_exists = True

    town: Settlement | None = None


class Leader(Part, frozen=True):
    person: str
    role: str = ""  # none, once he has stepped down
    bonuses: tuple[tuple[str, int], ...] = ()  # (role, what he adds in all), as entered
    abilities: tuple[tuple[str, int], ...] = ()  # his ability modifiers, for any other role
    leadership: bool = False  # the feat
    attributes: tuple[Attribute, ...] = ()  # a ruler's or a spymaster's choice
    absent: bool = False
    hex: str = ""  # where he stays, if not in the capital
    character: bool = False  # he is the character of that name


class Trial(Part, frozen=True):
    """A throw that is due when this turn's edicts are over."""

    kind: Literal["office", "capital", "free-city", "ruin"]
    about: str  # the role, or the hex
    amount: int = 0  # the check's bonus, or the most BP that a ruin can save


class Kingdom(Aggregate, frozen=True):
    kind = "kingdom"
    unknown = "unknown-kingdom"
    noun = N_("kingdom")
    known_to = owned_by("name")
    planned = True
    renamable = True
    purse = "treasury"
    counters = ("checks",)
    passing = ("unrest", "armies", "losses", "hexes", "used", "checks", "quiet", "stores", "trials")
    holds_names = (("army", "army"), ("kingdom", "supplies"), ("character", "person"))

    treasury: int = 0
    income: int | None = None  # a fixed income makes the kingdom simple
    # These four are what the game master entered. `attributes.py` adds the rest.
    population: int = 0
    economy: int = 0
    loyalty: int = 0
    stability: int = 0
    unrest: int = 0
    militarism: str = "normal"
    holidays: int = 0
    promotion: int = 0
    taxes: int = 0
    supplies: tuple[tuple[str, str], ...] = ()  # (resource, the kingdom that sends it, or "")
    armies: tuple[Enlistment, ...] = ()  # oldest first
    losses: tuple[Loss, ...] = ()
    hexes: tuple[str, ...] = ()
    settlements: tuple[Settlement, ...] = ()  # by hex
    overrides: tuple[tuple[str, int], ...] = ()
    used: tuple[str, ...] = ()  # this turn's uses of each limit, sorted
    checks: int = 0  # made by hand this turn; it numbers their dice
    quiet: bool = False  # no event was due last turn
    government: str = "autocracy"
    fame: int = 1  # these two are its start
    infamy: int = 0
    alignment: str = ""
    capital: str = ""  # a hex; `seat` is the settlement
    leaders: tuple[Leader, ...] = ()  # by name
    council: bool = False  # it has named a leader, and so has vacancies
    unsettled: tuple[str, ...] = ()  # roles that count as vacant for a turn
    trials: tuple[Trial, ...] = ()
    # Its standing choices.
    enforcer: str = "off"
    renown: str = "fame"  # what growth adds to
    forfeit: str = ""  # the hexes that Unrest is to take first, parted by spaces
    milestones: tuple[tuple[int, str], ...] = ()  # (size, `fame` or `infamy`)
    stores: int = 0  # BP in its granaries
    # Land with no way to the capital, each hex with the turn since when.
    apart: tuple[tuple[str, int], ...] = ()  # held by a leader who stays there
    lost: tuple[tuple[str, int], ...] = ()
    fate: str = ""  # `landless` for a turn after its last hex is lost, and then `ended`
    effects: tuple[Effect, ...] = ()  # its settlements' too
    former_names: tuple[str, ...] = ()
    mode: Mode = "player"

    @property
    def dormant(self) -> bool:
        return self.mode == "dormant"

    @property
    def simple(self) -> bool:
        return self.income is not None

    @property
    def buildings(self) -> list[str]:
        return [building for town in self.settlements for building in town.buildings]

    @property
    def working(self) -> list[str]:
        return [building for town in self.settlements for building in town.working]

    @property
    def districts(self) -> int:
        return sum(town.districts for town in self.settlements)

    @property
    def ended(self) -> bool:
        return self.fate == "ended" and not self.hexes

    @property
    def seat(self) -> Settlement | None:
        """Its capital. If it has named none or lost it, the settlement with the most buildings."""
        greatest = max(self.settlements, key=lambda town: len(town.buildings), default=None)
        return self.settlement_at(self.capital) or greatest

    @property
    def home(self) -> str | None:
        """Where recruits muster unless told: the settlement with the most buildings."""
        if self.settlements:
            return max(self.settlements, key=lambda town: len(town.buildings)).hex
        return next(iter(self.hexes), None)

    def leader_named(self, person: str) -> Leader | None:
        return next((one for one in self.leaders if fold(one.person) == fold(person)), None)

    def with_leader(self, leader: Leader) -> Self:
        others = (one for one in self.leaders if fold(one.person) != fold(leader.person))
        return replace(self, leaders=tuple(sorted((*others, leader), key=lambda x: fold(x.person))))

    def settlement_at(self, hex: str | None) -> Settlement | None:
        return next((town for town in self.settlements if town.hex == hex), None)

    def with_settlement(self, town: Settlement) -> Self:
        towns = [*(t for t in self.settlements if t.hex != town.hex), town]
        return replace(self, settlements=tuple(sorted(towns, key=lambda t: position(t.hex))))

    def without_settlement(self, hex: str) -> Self:
        towns = tuple(town for town in self.settlements if town.hex != hex)
        effects = tuple(effect for effect in self.effects if effect.hex != hex)
        return replace(self, settlements=towns, effects=effects)

    def locate(self, settlement: str) -> str | None:
        """The hex of its settlement of this name."""
        return next((t.hex for t in self.settlements if fold(t.name) == fold(settlement)), None)

    def effects_in(self, town: Settlement) -> list[Effect]:
        return [effect for effect in self.effects if effect.hex in ("", town.hex)]

    def enlistment(self, army: str) -> Enlistment | None:
        if isinstance(self.armies, _Enlisted) and fold(army) not in self.armies.keys:
            return None
        return next((one for one in self.armies if fold(one.army) == fold(army)), None)

    def with_enlisted(self, new: Enlistment) -> Self:
        """One that is on the roster already keeps its place."""
        if old := self.enlistment(new.army):
            return replace(self, armies=tuple(new if one is old else one for one in self.armies))
        armies, before = _Enlisted(self.armies + (new,)), self.armies  # noqa: RUF005 (faster)
        known = isinstance(before, _Enlisted) and before.keys
        armies.keys = known or {fold(one.army) for one in before}
        armies.keys.add(fold(new.army))
        return replace(self, armies=armies)


class Offer(Part, frozen=True):
    """Peace or an alliance, which waits for the other kingdom's word."""

    by: str
    stance: Stance
    turn: int


def pair(first: str, second: str) -> str:
    """The name of two kingdoms' relation. No kingdom's own name can hold a plus."""
    return "+".join(sorted((fold(first), fold(second))))


class Relation(Aggregate, frozen=True):
    kind = "relation"
    noun = N_("relations")
    known_to = EVERYONE
    always_exists = True
    planned = True
    named_after = "kingdom"
    holds_names = (("kingdom", "by"),)

    stance: Stance = "peace"
    offer: Offer | None = None

    @classmethod
    def rekeyed(cls, key: str, first: Callable[[str], str]) -> str:
        return pair(*map(first, key.split("+", 1)))

    @classmethod
    def title(cls, name: str, entered: Callable[[str], str]) -> str:
        kingdoms = (entered(Kingdom.stream(key)) for key in name.split("+"))
        return super().title(", ".join(kingdoms), entered)

    def redacted(self, readers: Readers) -> Self:
        parties = map(readers.present_name, self.name.split("+"))
        return replace(self, offer=None) if readers.kingdoms.isdisjoint(parties) else self


class Note(Part, frozen=True):
    turn: int
    audience: Audience
    kingdom: str | None
    text: str

    def is_for(self, viewer: str | None, world: World | None = None) -> bool:
        """`viewer` is a kingdom, or None for the game master. A `world` knows its other names."""
        if viewer is None or self.audience == "public":
            return True
        own = self.kingdom or ""
        same = world.is_same(Kingdom, own, viewer) if world else fold(own) == fold(viewer)
        return self.audience == "kingdom" and same


class Notes(Aggregate, frozen=True):
    """One turn's, named by its number. Untracked: no outcome hangs on a note."""

    kind = "notes"
    tracked = False
    known_to = EVERYONE
    always_exists = True
    planned = True

    notes: tuple[Note, ...] = ()

    def redacted(self, readers: Readers) -> Self:
        viewers = readers.kingdoms or {PUBLIC}
        known = (n for n in self.notes if all(n.is_for(one, readers.whole) for one in viewers))
        return replace(self, notes=tuple(known))
