"""The numbers of kingdom building, which a campaign can change."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, TypeVar

from kronika.core import HouseRule, Origin, Refusal, Row, Rule, World
from kronika.core.i18n import N_, _, pgettext
from kronika.core.own_names import Titled
from kronika.core.rules import GrownTable
from kronika.rulesets.realm.kingdoms.buildings import FIRST_RELEASED, ROWS, Building
from kronika.rulesets.realm.kingdoms.columns import Count, Percent, Positive, Signed
from kronika.rulesets.realm.kingdoms.names import (
    called,
    government_names,
    leaning_names,
    militarism_names,
    size_names,
    work_names,
)
from kronika.rulesets.realm.land.rules import terrain_name
from kronika.rulesets.realm.preset import in_preset, preset_switch

K = TypeVar("K")
R = TypeVar("R")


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
    fame: Signed = 0
    infamy: Signed = 0
    society: Signed = 0
    defence: Signed = 0


MILITARISM: GrownTable[Militarism] = GrownTable(
    "realm.militarism",
    Origin.RULING,
    N_("militarism"),
    dict[str, Militarism],
    {
        "pacifist": Militarism(1, 0, 2, fame=2, society=2),
        "peaceful": Militarism(5, 0, 1, fame=1, society=1),
        "normal": Militarism(10, 1, 0),
        "aggressive": Militarism(15, 3, -1, infamy=1, society=-1),
        "warlike": Militarism(20, 5, -2, infamy=2, society=-2),
    },
)
in_preset(MILITARISM, {"pacifist": {"defence": -1}, "warlike": {"defence": 1}})


class Leaning(Row, frozen=True):
    """What one half of an alignment adds."""

    economy: Signed = 0
    loyalty: Signed = 0
    stability: Signed = 0


ALIGNMENTS = HouseRule(
    "realm.alignments",
    Origin.BASE_GAME,
    N_("alignment"),
    dict[str, Leaning],
    {
        **dict.fromkeys(("lawful", "evil"), Leaning(economy=2)),
        **dict.fromkeys(("chaotic", "good"), Leaning(loyalty=2)),
        "neutral": Leaning(stability=2),
    },
)


class Government(Row, frozen=True):
    """What it adds in every settlement."""

    corruption: Signed = 0
    crime: Signed = 0
    law: Signed = 0
    lore: Signed = 0
    productivity: Signed = 0
    society: Signed = 0


GOVERNMENTS = HouseRule(
    "realm.governments",
    Origin.BASE_GAME,
    N_("government"),
    dict[str, Government],
    {
        "autocracy": Government(),
        "magocracy": Government(lore=2, productivity=-1, society=-1),
        "oligarchy": Government(corruption=1, law=-1, lore=-1, society=1),
        "overlord": Government(corruption=1, crime=-1, law=1, society=-1),
        "republic": Government(crime=-1, law=-1, productivity=1, society=1),
        "secret-syndicate": Government(corruption=1, crime=1, law=-3, productivity=1),
        "theocracy": Government(corruption=-1, law=1, lore=1, society=-1),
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


class Improvement(Titled, frozen=True):
    cost: Count = 0  # a farm's is by terrain
    stability: Signed = 0
    unrest: Signed = 0
    upkeep: Signed = 0
    income: Count = 0
    defence: Count = 0
    economy: Signed = 0
    loyalty: Signed = 0
    roads: Count = 0  # a price in roads, besides its cost
    # Where it may stand. A site is a terrain, a feature, an improvement, land, water or coast.
    on: tuple[str, ...] = ()
    dry: tuple[str, ...] = ()  # terrain on which it needs a river, a canal or a coast
    near: tuple[str, ...] = ()  # one of these in its hex or beside it
    or_beside: Count = 0  # or else so many of its own kind beside it
    excludes: tuple[str, ...] = ()
    replaces: str | None = None  # for the difference in price
    becomes: tuple[str, ...] = ()  # these buildings, when its hex is settled
    worked: bool = False  # a resource in its hex adds to what it gives
    conduit: bool = False  # a line of them from a spring counts once for each settlement on it


KEEP_ROWS = preset_switch(
    "keep-usual-figures",
    N_("changing one of the newer buildings or improvements keeps its other figures"),
    Origin.RULING,
)
IMPROVEMENTS: GrownTable[Improvement] = GrownTable(
    "realm.improvements",
    Origin.BASE_GAME,
    N_("hex improvement"),
    dict[str, Improvement],
    {
        "farm": Improvement(upkeep=-2, worked=True),
        "fort": Improvement(24, stability=2, unrest=-1, upkeep=1, defence=4, replaces="watchtower"),
        "mine": Improvement(6, income=1, worked=True),
        "quarry": Improvement(6, income=1, worked=True),
        "sawmill": Improvement(3, income=1, worked=True),
        "fishery": Improvement(4, upkeep=-1, on=("coast", "water", "river", "marsh"), worked=True),
        "aqueduct": Improvement(loyalty=1, stability=1, roads=1, conduit=True),
        "canal": Improvement(roads=2, on=("plains", "hills", "desert")),
        "watchtower": Improvement(
            12, stability=1, unrest=-1, defence=2, excludes=("fort",), becomes=("watchtower",)
        ),
    },
)
IMPROVEMENTS.newer = frozenset({"fishery", "aqueduct", "canal", "watchtower"})
IMPROVEMENTS.keeps_rows = KEEP_ROWS
_ROCK = ["hills", "mountains", "tunnels"]
in_preset(
    IMPROVEMENTS,
    {
        "farm": {
            "dry": ["desert"],
            "near": ["river", "lake", "water", "marsh", "canal"],
            "or-beside": 2,
        },
        "fort": {"becomes": ["barracks", "stable"]},
        "mine": {"economy": 1, "on": [*_ROCK, "desert"], "excludes": ["quarry", "sawmill"]},
        "quarry": {"stability": 1, "on": _ROCK, "excludes": ["mine", "sawmill"]},
        "sawmill": {"stability": 1, "on": ["forest", "jungle"], "excludes": ["mine", "quarry"]},
    },
)
SITE_TURNS = in_preset(
    HouseRule[dict[str, int]](
        "realm.site-turns",
        Origin.BASE_GAME,
        N_("turns to prepare a settlement's site"),
        dict[str, Count],
        dict.fromkeys(("plains", *_ROCK, "desert", "forest", "marsh", "jungle"), 0),
    ),
    {"hills": 1, "desert": 1, "forest": 2, "marsh": 3, "tunnels": 3, "jungle": 4, "mountains": 4},
)
BUILDINGS: GrownTable[Building] = GrownTable(
    "realm.buildings", Origin.BASE_GAME, N_("building"), dict[str, Building], ROWS
)
BUILDINGS.newer, BUILDINGS.keeps_rows = frozenset(ROWS) - FIRST_RELEASED, KEEP_ROWS
in_preset(BUILDINGS, {"stockyard": {"feeds": 1}})
DISCOUNTS = in_preset(
    HouseRule[str](
        "realm.discounts",
        Origin.BASE_GAME,
        N_("buildings that a building's discount serves: none, one or each"),
        Literal["none", "one", "each"],
        "none",
    ),
    "each",
)


class Size(Row, frozen=True):
    lots: Count  # at least
    base_value: Count  # at most, in gp


SETTLEMENT_SIZES = HouseRule(
    "realm.settlement-sizes",
    Origin.BASE_GAME,
    N_("cap on a settlement's base value"),
    dict[str, Size],
    {
        "small-town": Size(0, 1000),
        "large-town": Size(9, 2000),
        "small-city": Size(21, 4000),
        "large-city": Size(41, 8000),
        "metropolis": Size(101, 16000),
    },
)
MODIFIERS = ("corruption", "crime", "law", "lore", "productivity", "society")
SETTLEMENT_STATISTICS = (*MODIFIERS, "defence", "base-value")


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
RENOWN_DIVISOR = _number("renown-divisor", N_("settlements' modifiers, divided"), 10, Positive)
ROAD_ECONOMY = _number("roads-for-economy", N_("roads (hexes for each +1 Economy)"), 4, Positive)
ROAD_STABILITY = _number(
    "roads-for-stability", N_("roads (hexes for each +1 Stability)"), 8, Positive
)
LOST_LOT = _number("lost-lot-unrest", N_("Unrest for a destroyed lot"), 1)
MILESTONES = HouseRule[tuple[int, ...]](
    "realm.milestones",
    Origin.BASE_GAME,
    N_("sizes that bring Fame or Infamy"),
    tuple[Positive, ...],
    (11, 26, 51, 101, 201),
)
# What would have refused a command of the first release, or changed its result.
DEMOLITION = in_preset(
    _number("demolition-cost", N_("price of demolition, which then counts as building"), 0), 1
)
ABANDONED_HEX = in_preset(_number("abandoned-hex", N_("Unrest for abandoning a hex"), 0), 1)
ABANDONED_TOWN = in_preset(
    _number("abandoned-settlement", N_("Unrest for abandoning a settlement"), 0), 4
)
BOOK_TURN = preset_switch(
    "book-turn", N_("Income and Event come before Upkeep, and limits go by the turn's first size")
)
TOTAL_ANARCHY = preset_switch("total-anarchy", N_("in anarchy no order at all is carried out"))
EXPLORED_CLAIMS = preset_switch(
    "explored-claims", N_("only an explored hex with no hostile army can be claimed")
)
LOST_LAND = preset_switch(
    "lost-land", N_("land cut off from the capital is lost, and a lost settlement is a free city")
)
BRIDGES = preset_switch("bridges", N_("a bridge doubles the price of a road over a river"))
BUILDING_NEEDS = preset_switch(
    "building-needs", N_("buildings need their dwellings and water, and keep to their limits")
)
FREE_DWELLING = preset_switch(
    "free-dwelling", N_("the turn's first dwelling, and a wall's watergate, are outside the limit")
)
FULL_DISTRICTS = preset_switch("full-districts", N_("only a full settlement gets a new district"))
EQUIPPING = preset_switch("equipping-counts", N_("equipping an army counts as raising one"))
CENSUS = preset_switch("census", N_("each turn's end records the kingdoms' growth"), Origin.RULING)
POLICIES = ("enforcer", "renown", "forfeit")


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
SETTLEMENT_SIZES.wording = _titled(SETTLEMENT_SIZES, partial(called, size_names))
GOVERNMENTS.wording = _titled(GOVERNMENTS, partial(called, government_names))
ALIGNMENTS.wording = _titled(ALIGNMENTS, partial(called, leaning_names))
DISCOUNTS.wording = lambda id: _("discount ({building})", building=called(work_names, id))
BRIDGES.wording = lambda _detail: called(work_names, "bridge")
DEMOLITION.wording = lambda _detail: _("demolition")
MILESTONES.wording = lambda size: _("growth to size {size}", size=size)
RENOWN_DIVISOR.wording = lambda share: _("settlements ({share})", share=share)
GROUNDWORK.wording = _titled(GROUNDWORK, terrain_name)
