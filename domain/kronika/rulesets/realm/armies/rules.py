"""The tables and rules of armies, the ladder of challenge ratings, and the words for their ids."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, cast

from msgspec import Meta

from kronika.core import HouseRule, Origin, Refusal, Row, Rule, World
from kronika.core.i18n import N_, _, speaking
from kronika.core.lazy_text import lazy_text
from kronika.core.names import pick_id
from kronika.rulesets.realm.armies.state import STATUS_NAMES, Status
from kronika.rulesets.realm.preset import in_preset, preset_switch

Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Positive = Annotated[int, Meta(ge=1, le=1_000_000)]
Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
Ratio = Annotated[str, Meta(pattern=r"^[0-9]{1,4}(/[1-9][0-9]{0,3})?$")] | Amount

POTIONS = "potions"
MOUNTS = "mounts"
SIEGE_ENGINES = "siege-engines"
RANGED = "ranged"

FRACTIONS = ("1/8", "1/6", "1/4", "1/3", "1/2")
LOWEST_RUNG = 1 - len(FRACTIONS)
MAX_RATING = 999

_RATING = re.compile(r"[0-9]{1,9}(?:/[1-9]|\.[0-9]{1,20})?")
_ROUNDING = Fraction(1, 150)  # 0.33 is 1/3, and 0.17 is 1/6

RESOURCE_NAMES = {
    "potions": N_("potions"),
    "mounts": N_("mounts"),
    "siege-engines": N_("siege engines"),
    "armour": N_("armour"),
    "magic-armour": N_("magic armour"),
    "weapons": N_("weapons"),
    "magic-weapons": N_("magic weapons"),
    "ranged": N_("ranged weapons"),
}
_RESOURCE_WORDS = {
    "potions": ("potion", "healing potions", "mikstury", "mikstura", "mikstury lecznicze"),
    "mounts": ("mount", "horses", "konie", "wierzchowiec"),
    "siege-engines": ("siege engine", "engines", "maszyny", "machiny", "machiny oblężnicze"),
    "armour": ("armor", "pancerz", "zbroje", "wzmocniony pancerz"),
    "magic-armour": ("magic armor", "magiczne zbroje", "wzmocniony magicznie pancerz"),
    "weapons": ("weapon", "oręż", "broń", "ulepszony oręż"),
    "magic-weapons": ("magic weapon", "magiczna broń", "ulepszony magicznie oręż"),
    "ranged": ("bows", "łuki", "kusze", "dystansowa"),
}

SPECIAL_NAMES = {
    "spellcaster": N_("spellcaster"),
    "flying": N_("flying"),
    "aquatic": N_("aquatic"),
    "burrowing": N_("burrowing"),
    "darkvision": N_("darkvision"),
    "water-bound": N_("bound to water"),
    "layer-bound": N_("bound to its layer"),
}
BOUNDS = ("water-bound", "layer-bound")  # open to every campaign, whatever its list holds
_SPECIAL_WORDS = {
    "spellcaster": ("spellcasters", "magia", "czarujący", "magowie"),
    "flying": ("flight", "latający", "latające", "lot"),
    "aquatic": ("wodny", "wodne", "podwodny", "podwodne"),
    "burrowing": ("burrow", "podziemny", "podziemne", "ryjący"),
    "darkvision": ("infrawizja",),
}

STATISTIC_NAMES = {
    "acr": N_("ACR"),
    "hp": N_("HP"),
    "max-hp": N_("Full HP"),
    "om": N_("OM"),
    "dv": N_("DV"),
    "upkeep": N_("Upkeep"),
    "tactic-slots": N_("Room for tactics"),
    "morale": N_("Morale"),
    "speed": N_("Speed"),
}

_HEALERS = ("alchemist", "herbalist", "casters-tower", "temple", "cathedral")
_ENGINEERS = ("academy", "military-academy", "university")
_SMITHS = ("smithy", "military-academy")

HIT_DICE: HouseRule[dict[int, float]] = HouseRule(
    "realm.hit-dice",
    Origin.BASE_GAME,
    N_("HP for each ACR, by hit die"),
    dict[Positive, Annotated[float, Meta(gt=0, le=1000)]],
    {6: 3.5, 8: 4.5, 10: 5.5, 12: 6.5},
)

SPECIAL_RULES: HouseRule[tuple[str, ...]] = HouseRule(
    "realm.special-rules",
    Origin.PRINTED,
    N_("the special rules that an army may have"),
    tuple[str, ...],
    ("spellcaster", "flying", "aquatic", "burrowing", "darkvision"),
)

ACR = Rule("realm.acr", Origin.PRINTED, N_("ACR"))
SOLDIER_CR = Rule("realm.soldier-cr", Origin.PRINTED, N_("the soldier's CR"))
MOUNT_CR = Rule("realm.mount-cr", Origin.PRINTED, N_("the mount's CR"))
OWN_STEPS = Rule("realm.own-size-steps", Origin.GAME_MASTER, N_("its own size steps"))
TACTIC_ROOM = Rule("realm.tactic-room", Origin.PRINTED, N_("half the ACR"))
FIRST_UPKEEP = Rule("realm.first-upkeep", Origin.PRINTED, N_("a turn's upkeep"))
OVERRIDE = Rule("realm.army-override", Origin.GAME_MASTER, N_("the game master's override"))
MORALE = Rule("realm.army-morale", Origin.BASE_GAME, N_("Morale"))
COMMANDER = Rule("realm.army-commander", Origin.BASE_GAME, N_("commander"))
ARREARS_PAID = Rule("realm.arrears-paid", Origin.BASE_GAME, N_("arrears paid"))
LOYAL_CARE = Rule("realm.loyal-care", Origin.RULING, N_("Loyalty check passed"))
RECOVERY_CAP = Rule("realm.recovery-cap", Origin.GAME_MASTER, N_("the cap on recovery"))
DISEASE = Rule("realm.army-disease", Origin.BASE_GAME, N_("disease"))
RESERVE = Rule("realm.army-reserve", Origin.BASE_GAME, N_("in reserve"))
DOUBLE_PAY = Rule("realm.double-pay", Origin.BASE_GAME, N_("double pay, with no commander"))
LEADERLESS = Rule("realm.leaderless", Origin.RULING, N_("no commander"))
RANSOMED = Rule("realm.twice-ransomed", Origin.RULING, N_("a commander ransomed twice"))
RESALE = Rule("realm.resale", Origin.BASE_GAME, N_("sold for half"))
REORGANISED = Rule("realm.army-reorganised", Origin.BASE_GAME, N_("reorganisation"))
UPKEEP_BY_SIZE = preset_switch("upkeep-by-size", N_("resources' upkeep goes by the army's size"))
HIT_DICE.wording = lambda sides: _("by ACR and a d{sides}", sides=sides)


class Size(Row, frozen=True):
    steps: Bonus
    price: Ratio = 1  # multiplies the prices of resources
    economy: Bonus = 0  # these three befall the kingdom when the army is destroyed
    loyalty: Bonus = 0
    stability: Bonus = 0


class Resource(Row, frozen=True):
    price: Amount = 0  # for mounts, multiplied by the mount's CR
    upkeep: Amount = 0
    om: Bonus = 0
    dv: Bonus = 0
    counted: bool = False  # bought and kept by the piece, whatever the army's size
    group: str = ""  # an army carries one resource of a group
    needs: tuple[str, ...] = ()  # any one of these buildings, or a supply by trade


def _has_smallest_size(sizes: Mapping[int, Size]) -> None:
    if 1 not in sizes:
        raise Refusal.of("size-table")


SIZES: HouseRule[dict[int, Size]] = HouseRule(
    "realm.sizes",
    Origin.BASE_GAME,
    N_("army size"),
    dict[Positive, Size],
    {
        1: Size(-8, "1/8", 0, 0, 0),
        10: Size(-6, "1/6", 0, -1, 0),
        25: Size(-4, "1/4", -1, -1, 0),
        50: Size(-2, "1/2", -1, -1, -1),
        100: Size(0, 1, -2, -2, -2),
        200: Size(2, 2, -3, -2, -2),
        500: Size(4, 4, -4, -2, -2),
        1000: Size(6, 10, -4, -2, -3),
        2000: Size(8, 20, -4, -3, -3),
    },
    _has_smallest_size,
)

RESOURCES: HouseRule[dict[str, Resource]] = HouseRule(
    "realm.resources",
    Origin.PRINTED,
    N_("resource"),
    dict[str, Resource],
    {
        POTIONS: Resource(10, needs=_HEALERS),
        MOUNTS: Resource(1, 1, om=2, dv=2, needs=("stable", "stockyard")),
        SIEGE_ENGINES: Resource(15, 3, om=2, counted=True, needs=_ENGINEERS),
        "armour": Resource(10, 1, dv=1, group="armour", needs=_SMITHS),
        "magic-armour": Resource(15, 2, dv=2, group="armour", needs=_SMITHS),
        "weapons": Resource(5, 1, om=1, group="weapons", needs=_SMITHS),
        "magic-weapons": Resource(50, 2, om=2, group="weapons", needs=_SMITHS),
        RANGED: Resource(2, 1),
    },
)
_ALSO_MADE_BY = {
    POTIONS: ("magic-shop", "magical-academy"),
    **dict.fromkeys(
        (MOUNTS, SIEGE_ENGINES, "armour", "magic-armour", "weapons", "magic-weapons"),
        ("foreign-quarter",),
    ),
}
in_preset(
    RESOURCES,
    {id: {"needs": [*RESOURCES.default[id].needs, *more]} for id, more in _ALSO_MADE_BY.items()},
)


def _number(id: str, origin: Origin, title: str, shape: object, default: int) -> HouseRule[int]:
    return HouseRule(f"realm.{id}", origin, title, shape, default)


BASE_DV = _number("base-dv", Origin.BASE_GAME, N_("base DV"), Amount, 10)
ELITE_CR = _number("elite-cr", Origin.PRINTED, N_("the lowest CR of elite soldiers"), Positive, 4)
SPEED = _number("army-speed", Origin.RULING, N_("an army's speed, unless given"), Amount, 3)
MORALE_CAP = _number("morale-cap", Origin.PRINTED, N_("the highest Morale"), Amount, 4)
DESERTION = _number(
    "desertion-morale",
    Origin.PRINTED,
    N_("the Morale at which an army deserts"),
    Annotated[int, Meta(ge=-1000, le=-1)],
    -5,
)
POTION_UPKEEP = _number(
    "potion-upkeep", Origin.PRINTED, N_("upkeep for each use of potions"), Amount, 3
)
UNPAID = _number("unpaid-morale", Origin.BASE_GAME, N_("Morale lost for unpaid upkeep"), Amount, 2)
HANDOVER = _number(
    "handover-morale", Origin.BASE_GAME, N_("Morale lost for handing over a resource"), Amount, 1
)
RECOVERY = _number("recovery", Origin.PRINTED, N_("HP regained by rest, for each ACR"), Amount, 2)
STRIPS_A_HEX = _number(
    "strips-a-hex", Origin.RULING, N_("soldiers who strip a hex by living off it"), Positive, 500
)
FULL_REST = _number(
    "full-rest", Origin.PRINTED, N_("turns of rest that restore all HP"), Positive, 2
)

POTION_UPKEEP.wording = lambda uses: _("potions used: {count}", count=uses)
UNPAID.wording = lambda _detail: _("unpaid upkeep")
HANDOVER.wording = lambda _detail: _("equipment handed over")
RECOVERY.wording = lambda _detail: _("by ACR")
FULL_REST.wording = lambda _detail: _("a full rest")


def parse_rating(text: str) -> str:
    """Reads 3, 1/3, ⅓, 0.5 and 0,33."""
    plain = unicodedata.normalize("NFKC", text).replace("\u2044", "/").replace(",", ".")
    plain = re.sub(r"\s*/\s*", "/", plain.strip())
    if _RATING.fullmatch(plain):
        value = Fraction(plain)
        if value.denominator == 1 and 1 <= value <= MAX_RATING:
            return str(value)
        for rating in FRACTIONS:
            if abs(value - Fraction(rating)) < (_ROUNDING if "." in plain else _ROUNDING / 100):
                return rating
    raise Refusal.of("bad-cr", text=text, most=MAX_RATING)


def rung_of(rating: str) -> int:
    return LOWEST_RUNG + FRACTIONS.index(rating) if rating in FRACTIONS else int(rating)


def rating_at(rung: int) -> str:
    """Below the ladder, its lowest rating."""
    return str(rung) if rung >= 1 else FRACTIONS[max(rung - LOWEST_RUNG, 0)]


def resource_name(id: str) -> str:
    return _(RESOURCE_NAMES[id]) if id in RESOURCE_NAMES else id.replace("-", " ")


@lazy_text("resource-with-id")
def resource_label(id: str) -> str:
    """As `lazy_resource`. Stored failures hold both."""
    return resource_name(id)


RESOURCES.wording = resource_name
lazy_resource = lazy_text("resource")(resource_name)
lazy_status = lazy_text("army-status")(lambda status: _(STATUS_NAMES[status]))


def resource_words() -> dict[str, str]:
    return _aliases(RESOURCE_NAMES, _RESOURCE_WORDS)


def pick_resource(world: World, word: str) -> str:
    return pick_id(word, world.rule(RESOURCES), resource_words(), "unknown-resource", lazy_resource)


def special_words() -> dict[str, str]:
    return _aliases(SPECIAL_NAMES, _SPECIAL_WORDS)


def pick_status(word: str) -> Status:
    aliases = _aliases(STATUS_NAMES, {"ready": ("gotowy",)})
    return cast("Status", pick_id(word, STATUS_NAMES, aliases, "unknown-army-status"))


def _aliases(names: Mapping[Any, str], words: dict[str, tuple[str, ...]]) -> dict[str, str]:
    """Whatever is shown can be typed back."""
    with speaking("pl"):
        shown = {word: id for id, name in names.items() for word in (name, _(name))}
    return shown | {word: id for id, others in words.items() for word in others}
