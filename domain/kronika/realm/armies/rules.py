"""The tables and rules of armies."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from kronika.core.errors import Refusal
from kronika.core.rules import HouseRule, Origin, Row, Rule
from kronika.core.text import N_, _

Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Positive = Annotated[int, Meta(ge=1, le=1_000_000)]
Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
Ratio = Annotated[str, Meta(pattern=r"^[0-9]{1,4}(/[1-9][0-9]{0,3})?$")] | Amount

POTIONS = "potions"
MOUNTS = "mounts"
SIEGE_ENGINES = "siege-engines"
RANGED = "ranged"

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


def resource_name(id: str) -> str:
    return _(RESOURCE_NAMES[id]) if id in RESOURCE_NAMES else id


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
        raise Refusal(_("The size table needs a row for 1 soldier."))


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

_HEALERS = ("alchemist", "herbalist", "casters-tower", "temple", "cathedral")
_ENGINEERS = ("academy", "military-academy", "university")
_SMITHS = ("smithy", "military-academy")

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
FULL_REST = _number(
    "full-rest", Origin.PRINTED, N_("turns of rest that restore all HP"), Positive, 2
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

RESOURCES.wording = resource_name
HIT_DICE.wording = lambda sides: _("by ACR and a d{sides}", sides=sides)
POTION_UPKEEP.wording = lambda uses: _("potions used: {count}", count=uses)
UNPAID.wording = lambda _detail: _("unpaid upkeep")
HANDOVER.wording = lambda _detail: _("equipment handed over")
RECOVERY.wording = lambda _detail: _("by ACR")
FULL_REST.wording = lambda _detail: _("a full rest")
