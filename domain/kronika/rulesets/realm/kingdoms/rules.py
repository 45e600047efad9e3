"""The numbers of kingdom building, which a campaign can change, and the words for their ids."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Annotated, TypeVar

from msgspec import Meta

from kronika.core import HouseRule, Origin, Refusal, Row, Rule, World
from kronika.core.i18n import LANGUAGES, N_, _, pgettext, speaking
from kronika.core.lazy_text import lazy_text
from kronika.rulesets.realm.land.rules import improvement_names, terrain_name

K = TypeVar("K")
R = TypeVar("R")

MOST = 1_000_000_000
Count = Annotated[int, Meta(ge=0, le=MOST)]
Positive = Annotated[int, Meta(ge=1, le=MOST)]
Signed = Annotated[int, Meta(ge=-MOST, le=MOST)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Names = Callable[[], dict[str, str]]  # each id's name, in the current language

_FESTIVE = ((-1, 0), (1, 1), (2, 2), (3, 4), (4, 8))  # what each level gives, and its upkeep


def row_of(world: World, table: HouseRule[dict[K, R]], key: K) -> R:
    """A row that is in use, which a change of house rules may have taken away."""
    rows: Mapping[K, R] = world.rule(table)
    if key not in rows:
        raise Refusal.of("row-in-use", rule=table.id, row=key)
    return rows[key]


class Militarism(Row, frozen=True):
    soldiers: Percent
    elites: Percent
    economy: Signed = 0


MILITARISM = HouseRule(
    "realm.militarism",
    Origin.RULING,
    N_("militarism"),
    dict[str, Militarism],
    {
        "pacifist": Militarism(1, 0, 2),
        "peaceful": Militarism(5, 0, 1),
        "normal": Militarism(10, 1, 0),
        "aggressive": Militarism(15, 3, -1),
        "warlike": Militarism(20, 5, -2),
    },
)


class EdictLevel(Row, frozen=True):
    economy: Signed = 0
    loyalty: Signed = 0
    stability: Signed = 0
    upkeep: Count = 0


def _edict(id: str, title: str, levels: list[EdictLevel]) -> HouseRule[dict[int, EdictLevel]]:
    shape = dict[int, EdictLevel]
    return HouseRule(f"realm.{id}", Origin.BASE_GAME, title, shape, dict(enumerate(levels)))


_HOLIDAYS = [EdictLevel(loyalty=gain, upkeep=cost) for gain, cost in _FESTIVE]
_PROMOTION = [EdictLevel(stability=gain, upkeep=cost) for gain, cost in _FESTIVE]
_TAXES = [EdictLevel(economy=n, loyalty=cost) for n, cost in enumerate((1, -1, -2, -4, -8))]
EDICT_TABLES = {
    "holidays": _edict("holidays", N_("holidays edict"), _HOLIDAYS),
    "promotion": _edict("promotion", N_("promotion edict"), _PROMOTION),
    "taxes": _edict("taxes", N_("taxes edict"), _TAXES),
}


class Limits(Row, frozen=True):
    """None stands for no limit."""

    foundings: Count | None = None
    buildings: Count | None = None
    improvements: Count | None = None
    claims: Count | None = None


TURN_LIMITS = HouseRule(
    "realm.turn-limits",
    Origin.BASE_GAME,
    N_("a turn's limits, by the least number of hexes held"),
    dict[int, Limits],
    {
        0: Limits(1, 1, 2, 1),
        11: Limits(1, 2, 3, 2),
        26: Limits(1, 5, 5, 3),
        51: Limits(2, 10, 7, 4),
        101: Limits(3, 20, 9, 8),
        201: Limits(4, None, 12, 12),
    },
)


class Groundwork(Row, frozen=True):
    """Prices in BP. None means that it cannot be built there."""

    road: Count | None = None
    farm: Count | None = None
    settlement: Count | None = None


GROUNDWORK = HouseRule(
    "realm.groundwork",
    Origin.BASE_GAME,
    N_("price of building on the terrain"),
    dict[str, Groundwork],
    {
        "plains": Groundwork(1, 2, 1),
        "hills": Groundwork(3, 4, 2),
        "forest": Groundwork(2, None, 4),
        "desert": Groundwork(4, 8, 4),
        "marsh": Groundwork(4, None, 8),
        "jungle": Groundwork(4, None, 12),
        "mountains": Groundwork(4, None, 12),
        "tunnels": Groundwork(4, None, 8),
        # The base game has neither; they are priced as their kin.
        "rocky-desert": Groundwork(4, 8, 4),
        "fungus-forest": Groundwork(2, None, 4),
    },
)


class Improvement(Row, frozen=True):
    cost: Count = 0  # a farm's is by terrain
    stability: Signed = 0
    unrest: Signed = 0
    upkeep: Signed = 0
    income: Count = 0
    defence: Count = 0


IMPROVEMENTS = HouseRule(
    "realm.improvements",
    Origin.BASE_GAME,
    N_("hex improvement"),
    dict[str, Improvement],
    {
        "farm": Improvement(upkeep=-2),
        "fort": Improvement(24, stability=2, unrest=-1, upkeep=1, defence=4),
        "mine": Improvement(6, income=1),
        "quarry": Improvement(6, income=1),
        "sawmill": Improvement(3, income=1),
    },
)


class Building(Row, frozen=True):
    cost: Count
    lots: Count = 1
    economy: Signed = 0
    loyalty: Signed = 0
    stability: Signed = 0
    unrest: Signed = 0
    defence: Count = 0
    lore: Count = 0
    calms_once: bool = False  # only a settlement's first one changes Unrest
    harbour: bool = False  # it stands beside water, and makes its hex a waterfront
    tactics: Count = 0  # that its settlement's recruits know
    halves_promotion: bool = False
    halves_tax_penalty: bool = False


BUILDINGS = HouseRule(
    "realm.buildings",
    Origin.BASE_GAME,
    N_("building"),
    dict[str, Building],
    {
        "academy": Building(52, 2, economy=2, loyalty=2, lore=2),
        "alchemist": Building(18, economy=1),
        "barracks": Building(6, unrest=-1, defence=2),
        "casters-tower": Building(30, economy=1, loyalty=1),
        "castle": Building(54, 4, economy=2, loyalty=2, stability=2, unrest=-4, defence=8),
        "cathedral": Building(58, 4, loyalty=4, stability=4, unrest=-4, halves_promotion=True),
        "city-wall": Building(2, 0, unrest=-2, defence=1, calms_once=True),
        "garrison": Building(28, 2, loyalty=2, stability=2, unrest=-2),
        "herbalist": Building(10, loyalty=1, stability=1),
        "house": Building(3, unrest=-1),
        "library": Building(6, economy=1, loyalty=1, lore=1),
        "military-academy": Building(36, 2, loyalty=2, stability=1, lore=1, tactics=1),
        "smithy": Building(6, economy=1, stability=1),
        "stable": Building(10, economy=1, loyalty=1),
        "stockyard": Building(20, 4, economy=1, stability=-1),
        "temple": Building(32, 2, loyalty=2, stability=2, unrest=-2),
        "university": Building(78, 4, economy=3, loyalty=3, lore=4),
        "watchtower": Building(12, stability=1, unrest=-1, defence=2),
        "waterfront": Building(90, 4, economy=4, harbour=True, halves_tax_penalty=True),
    },
)


def _number(
    id: str, title: str, default: int, shape: object = Count, origin: Origin = Origin.BASE_GAME
) -> HouseRule[int]:
    return HouseRule(f"realm.{id}", origin, title, shape, default)


OVER_RECRUITMENT = _number(
    "over-recruitment", N_("soldiers over the limit"), -1, Signed, Origin.RULING
)
MERCENARIES = _number("mercenary-loyalty", N_("mercenaries in service"), -1, Signed, Origin.RULING)
CONTROL_DC = _number("control-dc", N_("base difficulty of a kingdom's checks"), 20)
TAX_DIVISOR = _number("tax-divisor", N_("Economy check, divided"), 3, Positive)
CALM_BONUS = _number("calm-bonus", N_("BP for a Stability check passed with no Unrest"), 1)
DEBT_UNREST = _number("debt-unrest", N_("Unrest for a negative treasury"), 2)
WEAKNESS_UNREST = _number("weakness-unrest", N_("Unrest for a negative attribute"), 1)
SECESSION = _number("secession", N_("Unrest at which a hex is lost each turn"), 11, Positive)
ANARCHY = _number("anarchy", N_("Unrest at which anarchy begins"), 20, Positive)
EVENT_CHANCE = _number("event-chance", N_("chance of an event, in percent"), 25, Percent)
EVENT_CHANCE_AFTER_QUIET = _number(
    "event-chance-after-quiet", N_("chance of an event after a turn without one"), 75, Percent
)
LOT_POPULATION = _number("lot-population", N_("people on built lots"), 250)
DISTRICT_LOTS = _number("district-lots", N_("lots in a district"), 36, Positive)
CLAIM_COST = _number("claim-cost", N_("price of claiming a hex"), 1)
HIGHWAY_COST = _number("highway-cost", N_("price of a highway, in roads"), 2)
HIGHWAY_HEXES = _number("highway-hexes", N_("hexes held before highways can be built"), 26)
ROAD_ECONOMY = _number("roads-for-economy", N_("roads (hexes for each +1 Economy)"), 4, Positive)
ROAD_STABILITY = _number(
    "roads-for-stability", N_("roads (hexes for each +1 Stability)"), 8, Positive
)


@cache
def aliases(names: Names) -> dict[str, str]:
    found: dict[str, str] = {}
    for language in LANGUAGES:
        with speaking(language):
            found |= {name: id for id, name in names().items()}
    return found


def called(names: Names, id: str) -> str:
    """A row that a house rule added is called by its id."""
    return names().get(id) or id.replace("-", " ")


def militarism_names() -> dict[str, str]:
    return {
        "pacifist": pgettext("militarism", "pacifist"),
        "peaceful": pgettext("militarism", "peaceful"),
        "normal": pgettext("militarism", "normal"),
        "aggressive": pgettext("militarism", "aggressive"),
        "warlike": pgettext("militarism", "warlike"),
    }


def statistic_names() -> dict[str, str]:
    return {
        "economy": pgettext("kingdom", "Economy"),
        "loyalty": pgettext("kingdom", "Loyalty"),
        "stability": pgettext("kingdom", "Stability"),
        "unrest": pgettext("kingdom", "Unrest"),
        "income": pgettext("kingdom", "Fixed income"),
        "control-dc": pgettext("kingdom", "Control DC"),
        "upkeep": pgettext("kingdom", "Upkeep"),
        "population": pgettext("kingdom", "Population"),
        "lore": pgettext("kingdom", "Lore"),
        "soldier-limit": pgettext("kingdom", "Soldier limit"),
        "elite-limit": pgettext("kingdom", "Elite limit"),
    }


def edict_names() -> dict[str, str]:
    return {
        "holidays": pgettext("edict", "holidays"),
        "promotion": pgettext("edict", "promotion"),
        "taxes": pgettext("edict", "taxes"),
        "militarism": pgettext("edict", "militarism"),
    }


def stance_names() -> dict[str, str]:
    return {
        "war": pgettext("stance", "war"),
        "peace": pgettext("stance", "peace"),
        "alliance": pgettext("stance", "alliance"),
    }


def limit_names() -> dict[str, str]:
    return {
        "foundings": pgettext("limit", "new settlements or armies"),
        "buildings": pgettext("limit", "buildings"),
        "improvements": pgettext("limit", "hex improvements"),
        "claims": pgettext("limit", "hex claims"),
    }


def building_names() -> dict[str, str]:
    return {
        "academy": pgettext("building", "academy"),
        "alchemist": pgettext("building", "alchemist"),
        "barracks": pgettext("building", "barracks"),
        "casters-tower": pgettext("building", "caster's tower"),
        "castle": pgettext("building", "castle"),
        "cathedral": pgettext("building", "cathedral"),
        "city-wall": pgettext("building", "city wall"),
        "garrison": pgettext("building", "garrison"),
        "herbalist": pgettext("building", "herbalist"),
        "house": pgettext("building", "house"),
        "library": pgettext("building", "library"),
        "military-academy": pgettext("building", "military academy"),
        "smithy": pgettext("building", "smithy"),
        "stable": pgettext("building", "stable"),
        "stockyard": pgettext("building", "stockyard"),
        "temple": pgettext("building", "temple"),
        "university": pgettext("building", "university"),
        "watchtower": pgettext("building", "watchtower"),
        "waterfront": pgettext("building", "waterfront"),
    }


PLURAL_IN_POLISH = frozenset({"barracks"})  # a verb beside such a name must be plural too


def work_names() -> dict[str, str]:
    """All that can be built."""
    parts_of_towns = {
        "district": pgettext("improvement", "district"),
        "settlement": pgettext("improvement", "settlement"),
    }
    return improvement_names() | parts_of_towns | building_names()


lazy_work = lazy_text("work")(partial(called, work_names))
lazy_statistic = lazy_text("kingdom-statistic")(partial(called, statistic_names))
lazy_stance = lazy_text("stance")(partial(called, stance_names))
lazy_militarism = lazy_text("militarism")(partial(called, militarism_names))
lazy_limit = lazy_text("turn-limit")(partial(called, limit_names))


def _titled(rule: Rule, name: Callable[[str], str]) -> Callable[[str], str]:
    return lambda row: f"{_(rule.title)} ({name(row)})" if row else _(rule.title)


BUILDINGS.wording = partial(called, work_names)
# All farms are one term of the upkeep, where "farm 16" would not read as a sum.
IMPROVEMENTS.wording = lambda id: _("farms") if id == "farm" else called(work_names, id)
ROAD_ECONOMY.wording = ROAD_STABILITY.wording = lambda _detail: _("roads")
CONTROL_DC.wording = lambda _detail: pgettext("trace", "base")
for _table in EDICT_TABLES.values():
    _table.wording = _titled(_table, lambda level: _("level {level}", level=level))
MILITARISM.wording = _titled(MILITARISM, partial(called, militarism_names))
GROUNDWORK.wording = _titled(GROUNDWORK, terrain_name)
