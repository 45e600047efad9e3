"""The buildings of the base game, as rows of the house rule `realm.buildings`."""

from typing import Literal

from kronika.core.i18n import pgettext
from kronika.core.own_names import Titled
from kronika.rulesets.realm.kingdoms.columns import Count, Signed

ANY_BUILDING = "any"


class Building(Titled, frozen=True):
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
    firm: bool = False  # siege engines cannot lower its Defence
    tactics: Count = 0  # that its settlement's recruits know
    halves_promotion: bool = False
    halves_tax_penalty: bool = False
    fame: Signed = 0
    base_value: Count = 0  # in gp
    corruption: Signed = 0
    crime: Signed = 0
    law: Signed = 0
    productivity: Signed = 0
    society: Signed = 0
    # What it requires. A border is a district's land border.
    one_per: Literal["settlement", "district", "border"] | None = None
    needs: tuple[str, ...] = ()  # one of these in the settlement
    adjoins: tuple[str, ...] = ()  # dwellings of these kinds, which then serve nothing else
    neighbours: Count = 0  # how many of them, if more than one
    waterside: bool = False
    on: tuple[str, ...] = ()  # its hex must be one of these sites, as for an improvement
    # What it does for other buildings.
    halves: tuple[str, ...] = ()  # the price of the next one of each kind
    upgrades_to: tuple[str, ...] = ()
    dwelling: bool = False  # the turn's first is outside the limit
    serves_as: str | None = None  # for a neighbour that needs one
    water: bool = False
    comes_with: str | None = None  # it is outside the limit in the turn when that is built
    shares: tuple[str, ...] = ()  # it fills no lot, given one of these to share with
    empty: bool = False  # nobody lives on its lots
    # What it does for the land.
    feeds: Count = 0  # more off the upkeep, for each farm in its hex or beside it
    smelts: Count = 0  # more Economy and BP from one mine that a road or river links
    stores: Count = 0  # BP of the farms' surplus
    beast_share: Count = 0  # Loyalty is the CR of the settlement's greatest beast, divided by it
    # What it does for special edicts.
    edicts: Count = 0  # more in a turn; only the kingdom's best such building counts
    opens: tuple[Literal["rivers", "seas"], ...] = ()  # to its settlement's trade routes
    trade_percent: Count = 0  # more BP from the kingdom's trade routes


ROWS = {
    "academy": Building(
        52,
        lots=2,
        economy=2,
        loyalty=2,
        lore=2,
        productivity=1,
        society=2,
        halves=("casters-tower", "library", "magic-shop"),
        upgrades_to=("university",),
    ),
    "alchemist": Building(18, economy=1, base_value=1000, adjoins=("house",)),
    "arena": Building(
        40,
        lots=4,
        stability=4,
        fame=1,
        crime=1,
        one_per="settlement",
        halves=("dance-hall", "garrison", "inn", "stable", "theater"),
    ),
    "bank": Building(28, economy=4, base_value=2000),
    "bardic-college": Building(
        40,
        lots=2,
        economy=1,
        loyalty=3,
        stability=1,
        fame=1,
        halves=("library", "museum", "theater"),
    ),
    "barracks": Building(6, unrest=-1, defence=2, law=1, upgrades_to=("garrison",)),
    "black-market": Building(
        50,
        economy=2,
        stability=1,
        unrest=1,
        base_value=2000,
        corruption=2,
        crime=2,
        adjoins=("house",),
        neighbours=2,
        halves=("dance-hall",),
    ),
    "brewery": Building(6, loyalty=1, stability=1),
    "bridge": Building(6, economy=1, needs=("waterway",), shares=("waterway",), empty=True),
    "bureau": Building(10, lots=2, economy=1, loyalty=-1, stability=1, corruption=1, law=1),
    "casters-tower": Building(30, economy=1, loyalty=1),
    "castle": Building(
        54,
        lots=4,
        economy=2,
        loyalty=2,
        stability=2,
        unrest=-4,
        fame=1,
        defence=8,
        one_per="settlement",
        halves=("noble-villa", "town-hall"),
    ),
    "cathedral": Building(
        58,
        lots=4,
        loyalty=4,
        stability=4,
        unrest=-4,
        fame=1,
        law=2,
        one_per="settlement",
        halves=("academy", "temple"),
        halves_promotion=True,
    ),
    "cistern": Building(6, stability=1, shares=("any",)),
    "city-wall": Building(2, lots=0, unrest=-2, defence=1, one_per="border", calms_once=True),
    "dance-hall": Building(
        4, economy=1, loyalty=2, unrest=1, corruption=1, crime=1, adjoins=("house",)
    ),
    "dump": Building(4, stability=1),
    "everflowing-spring": Building(
        5, lots=0, needs=("castle", "cathedral", "market", "monument", "park", "town-hall")
    ),
    "exotic-artisan": Building(10, economy=1, stability=1, adjoins=("house",)),
    "foreign-quarter": Building(
        30, lots=4, economy=3, stability=-1, crime=1, lore=1, society=2, trade_percent=5
    ),
    "foundry": Building(
        16,
        lots=2,
        economy=1,
        stability=1,
        unrest=1,
        productivity=1,
        waterside=True,
        halves=("smithy",),
        smelts=1,
    ),
    "garrison": Building(
        28, lots=2, loyalty=2, stability=2, unrest=-2, halves=("city-wall", "granary", "jail")
    ),
    "granary": Building(12, loyalty=1, stability=1, stores=5),
    "graveyard": Building(4, loyalty=1),
    "guildhall": Building(
        34,
        lots=2,
        economy=2,
        loyalty=2,
        base_value=1000,
        law=1,
        productivity=2,
        halves=("pier", "stable", "trade-shop"),
    ),
    "herbalist": Building(10, loyalty=1, stability=1, adjoins=("house",)),
    "hospital": Building(30, lots=2, loyalty=1, stability=2, lore=1, productivity=2),
    "house": Building(3, unrest=-1, dwelling=True),
    "inn": Building(10, economy=1, loyalty=1, base_value=500, society=1, adjoins=("house",)),
    "jail": Building(14, loyalty=2, stability=2, unrest=-2, crime=-1, law=1),
    "library": Building(6, economy=1, loyalty=1, lore=1, upgrades_to=("academy",)),
    "luxury-store": Building(
        28, economy=1, base_value=2000, adjoins=("house",), upgrades_to=("magic-shop",)
    ),
    "magic-shop": Building(68, economy=1, base_value=2000, adjoins=("house",), neighbours=2),
    "magical-academy": Building(
        58,
        lots=2,
        economy=2,
        fame=1,
        lore=2,
        society=1,
        halves=("casters-tower", "library", "magic-shop"),
    ),
    "magical-streetlamps": Building(
        5,
        lots=0,
        crime=-1,
        needs=("cathedral", "magic-shop", "magical-academy", "temple"),
        one_per="district",
    ),
    "mansion": Building(
        10, stability=1, law=1, society=1, upgrades_to=("noble-villa",), dwelling=True
    ),
    "market": Building(
        48,
        lots=2,
        economy=2,
        stability=2,
        base_value=2000,
        adjoins=("house",),
        neighbours=2,
        halves=("black-market", "inn", "shop"),
    ),
    "menagerie": Building(16, lots=4, economy=1, fame=1, beast_share=4),
    "military-academy": Building(
        36,
        lots=2,
        loyalty=2,
        stability=1,
        fame=1,
        law=1,
        lore=1,
        one_per="settlement",
        halves=("barracks",),
        tactics=1,
    ),
    "mill": Building(6, economy=1, stability=1, productivity=1, waterside=True),
    "mint": Building(30, economy=3, loyalty=3, stability=1, fame=1),
    "moat": Building(2, lots=0, unrest=-1, defence=1, one_per="border", calms_once=True, firm=True),
    "monastery": Building(16, lots=2, stability=1, law=1, lore=1),
    "monument": Building(6, loyalty=1, unrest=-1),
    "museum": Building(30, lots=2, economy=1, loyalty=1, fame=1, lore=2, society=1),
    "noble-villa": Building(
        24,
        lots=2,
        economy=1,
        loyalty=1,
        stability=1,
        fame=1,
        society=1,
        halves=("exotic-artisan", "luxury-store", "mansion"),
        dwelling=True,
    ),
    "observatory": Building(12, stability=1, lore=2),
    "orphanage": Building(6, stability=1, unrest=-1),
    "palace": Building(
        108,
        lots=4,
        economy=2,
        loyalty=6,
        stability=2,
        fame=1,
        base_value=1000,
        law=2,
        halves=("mansion", "mint", "noble-villa"),
        edicts=1,
    ),
    "park": Building(4, loyalty=1, unrest=-1),
    "paved-streets": Building(
        24, lots=0, economy=2, stability=1, productivity=2, one_per="district"
    ),
    "pier": Building(
        16,
        economy=1,
        stability=1,
        base_value=1000,
        crime=1,
        waterside=True,
        upgrades_to=("waterfront",),
        opens=("rivers",),
    ),
    "sewer-system": Building(
        24,
        lots=0,
        loyalty=1,
        stability=2,
        crime=1,
        productivity=1,
        one_per="district",
        halves=("cistern", "dump"),
    ),
    "shop": Building(
        8,
        economy=1,
        base_value=500,
        productivity=1,
        adjoins=("house", "mansion"),
        upgrades_to=("luxury-store", "market"),
    ),
    "shrine": Building(8, loyalty=1, unrest=-1, upgrades_to=("temple",)),
    "smithy": Building(6, economy=1, stability=1),
    "stable": Building(
        10, economy=1, loyalty=1, base_value=500, adjoins=("house", "mansion", "noble-villa")
    ),
    "stockyard": Building(
        20, lots=4, economy=1, stability=-1, productivity=1, halves=("stable", "tannery")
    ),
    "tannery": Building(6, economy=1, stability=1, society=-1),
    "tavern": Building(
        12, economy=1, loyalty=1, base_value=500, corruption=1, adjoins=("house", "mansion")
    ),
    "temple": Building(
        32, lots=2, loyalty=2, stability=2, unrest=-2, halves=("graveyard", "monument", "shrine")
    ),
    "tenement": Building(1, unrest=2, upgrades_to=("house",), dwelling=True, serves_as="house"),
    "theater": Building(
        24,
        lots=2,
        economy=2,
        stability=2,
        halves=("dance-hall", "exotic-artisan", "inn", "park", "tavern"),
        upgrades_to=("arena",),
    ),
    "town-hall": Building(
        22,
        lots=2,
        economy=1,
        loyalty=1,
        stability=1,
        law=1,
        halves=("barracks", "cistern", "dump", "jail", "watchtower"),
    ),
    "trade-shop": Building(
        10,
        economy=1,
        stability=1,
        base_value=500,
        productivity=1,
        adjoins=("house",),
        upgrades_to=("guildhall",),
    ),
    "university": Building(
        78,
        lots=4,
        economy=3,
        loyalty=3,
        fame=1,
        lore=4,
        society=3,
        halves=(
            "academy",
            "bardic-college",
            "library",
            "magical-academy",
            "military-academy",
            "museum",
        ),
    ),
    "watchtower": Building(12, stability=1, unrest=-1, defence=2),
    "watergate": Building(2, lots=0, needs=("city-wall",), comes_with="city-wall"),
    "waterfront": Building(
        90,
        lots=4,
        economy=4,
        base_value=4000,
        productivity=2,
        one_per="settlement",
        waterside=True,
        halves=("black-market", "guildhall", "market", "pier"),
        harbour=True,
        halves_tax_penalty=True,
        opens=("rivers", "seas"),
    ),
    "waterway": Building(3, empty=True, water=True),
}
# A campaign of the first release may have a building of its own under any other id.
FIRST_RELEASED = frozenset(
    """academy alchemist barracks casters-tower castle cathedral city-wall garrison herbalist house
    library military-academy smithy stable stockyard temple university watchtower waterfront
    """.split()  # noqa: SIM905
)


def building_names() -> dict[str, str]:
    return {
        "academy": pgettext("building", "academy"),
        "alchemist": pgettext("building", "alchemist"),
        "arena": pgettext("building", "arena"),
        "bank": pgettext("building", "bank"),
        "bardic-college": pgettext("building", "bardic college"),
        "barracks": pgettext("building", "barracks"),
        "black-market": pgettext("building", "black market"),
        "brewery": pgettext("building", "brewery"),
        "bridge": pgettext("building", "bridge"),
        "bureau": pgettext("building", "bureau"),
        "casters-tower": pgettext("building", "caster's tower"),
        "castle": pgettext("building", "castle"),
        "cathedral": pgettext("building", "cathedral"),
        "cistern": pgettext("building", "cistern"),
        "city-wall": pgettext("building", "city wall"),
        "dance-hall": pgettext("building", "dance hall"),
        "dump": pgettext("building", "dump"),
        "everflowing-spring": pgettext("building", "everflowing spring"),
        "exotic-artisan": pgettext("building", "exotic artisan"),
        "foreign-quarter": pgettext("building", "foreign quarter"),
        "foundry": pgettext("building", "foundry"),
        "garrison": pgettext("building", "garrison"),
        "granary": pgettext("building", "granary"),
        "graveyard": pgettext("building", "graveyard"),
        "guildhall": pgettext("building", "guildhall"),
        "herbalist": pgettext("building", "herbalist"),
        "hospital": pgettext("building", "hospital"),
        "house": pgettext("building", "house"),
        "inn": pgettext("building", "inn"),
        "jail": pgettext("building", "jail"),
        "library": pgettext("building", "library"),
        "luxury-store": pgettext("building", "luxury store"),
        "magic-shop": pgettext("building", "magic shop"),
        "magical-academy": pgettext("building", "magical academy"),
        "magical-streetlamps": pgettext("building", "magical streetlamps"),
        "mansion": pgettext("building", "mansion"),
        "market": pgettext("building", "market"),
        "menagerie": pgettext("building", "menagerie"),
        "military-academy": pgettext("building", "military academy"),
        "mill": pgettext("building", "mill"),
        "mint": pgettext("building", "mint"),
        "moat": pgettext("building", "moat"),
        "monastery": pgettext("building", "monastery"),
        "monument": pgettext("building", "monument"),
        "museum": pgettext("building", "museum"),
        "noble-villa": pgettext("building", "noble villa"),
        "observatory": pgettext("building", "observatory"),
        "orphanage": pgettext("building", "orphanage"),
        "palace": pgettext("building", "palace"),
        "park": pgettext("building", "park"),
        "paved-streets": pgettext("building", "paved streets"),
        "pier": pgettext("building", "pier"),
        "sewer-system": pgettext("building", "sewer system"),
        "shop": pgettext("building", "shop"),
        "shrine": pgettext("building", "shrine"),
        "smithy": pgettext("building", "smithy"),
        "stable": pgettext("building", "stable"),
        "stockyard": pgettext("building", "stockyard"),
        "tannery": pgettext("building", "tannery"),
        "tavern": pgettext("building", "tavern"),
        "temple": pgettext("building", "temple"),
        "tenement": pgettext("building", "tenement"),
        "theater": pgettext("building", "theater"),
        "town-hall": pgettext("building", "town hall"),
        "trade-shop": pgettext("building", "trade shop"),
        "university": pgettext("building", "university"),
        "watchtower": pgettext("building", "watchtower"),
        "watergate": pgettext("building", "watergate"),
        "waterfront": pgettext("building", "waterfront"),
        "waterway": pgettext("building", "waterway"),
    }
