"""`army`, for one that is in the field: its equipment, its training and its marches."""

from kronika.core.i18n import N_
from kronika.core.names import fold
from kronika.core.notation import number
from kronika.rulesets.realm.armies.commands.care import (
    AppointCommander,
    CapRecovery,
    ForgetTactic,
    GrantTactic,
    PayArrears,
    SetSpecialRules,
)
from kronika.rulesets.realm.armies.commands.equipment import (
    DiscardResources,
    EquipArmy,
    HandOverResources,
)
from kronika.rulesets.realm.armies.commands.overrides import OverrideArmy
from kronika.rulesets.realm.marches.commands import HaltArmy, OrderMarch
from kronika_cli.commands.realm.army import (
    ARMY_NAME,
    MOUNT_CR,
    MOVE_COST,
    SPEED,
    counted,
    move_costs,
)
from kronika_cli.handlers import Call, handler
from kronika_cli.parsing.declarations import Words, argument, option, optional

RESOURCES = argument(N_("A resource, such as armour or siege-engines=2."), "RESOURCE[=N]...")
FEE = option(N_("What the other kingdom is paid for it."), "BP")
TACTIC = argument(N_("A tactic, such as shield-wall."), "TACTIC")

_RECOVERY_WORDS = {"block": 0, "blokada": 0, "normal": None, "normalna": None}


@handler(
    "army equip",
    N_("Buy resources for an army, at home or from another kingdom."),
    "Spears armour ranged",
    "Spears mounts --from Brevia --fee 4",
)
def equip(
    name: str = ARMY_NAME,
    resources: Words = RESOURCES,
    mount_cr: str | None = MOUNT_CR,
    seller: str | None = option(N_("Who supplies them."), "KINGDOM", flag="--from"),
    fee: int = FEE,
    free: bool = option(N_("Spoils or a gift: no price, and no supply is needed.")),
) -> EquipArmy:
    return EquipArmy(name, counted(resources), mount_cr, seller, fee, free)


@handler(
    "army give",
    N_("Hand resources to an army of the same size or smaller. The giver loses Morale."),
    "Guard armour --to Spears",
)
def give(
    name: str = ARMY_NAME,
    resources: Words = RESOURCES,
    to: str = option(N_("The army that takes them."), "ARMY", required=True),
    fee: int = FEE,
) -> HandOverResources:
    return HandOverResources(name, to, counted(resources), fee)


@handler(
    "army discard", N_("Give resources up, and their upkeep with them."), "Spears siege-engines=2"
)
def discard(name: str = ARMY_NAME, resources: Words = RESOURCES) -> DiscardResources:
    return DiscardResources(name, counted(resources))


@handler(
    "army appoint",
    N_("Give an army a commander. A bonus of 0 with no name leaves it without one."),
    'Spears 2 "Marshal Orla"',
)
def appoint(
    name: str = ARMY_NAME,
    bonus: int = argument(N_("The commander's bonus to Morale checks.")),
    commander: str = optional(N_("The commander's name.")),
) -> AppointCommander:
    return AppointCommander(name, bonus, commander)


@handler("army teach", N_("Grant an army a tactic."), "Spears shield-wall")
def teach(
    name: str = ARMY_NAME,
    tactic: str = TACTIC,
    instead_of: str | None = option(N_("A tactic that it forgets to make room."), "TACTIC"),
) -> GrantTactic:
    return GrantTactic(name, tactic, instead_of)


@handler("army forget", N_("Take a tactic from an army."), "Spears shield-wall")
def forget(name: str = ARMY_NAME, tactic: str = TACTIC) -> ForgetTactic:
    return ForgetTactic(name, tactic)


@handler(
    "army special",
    N_("Replace an army's special rules and its own movement costs."),
    "Rangers darkvision --move-cost forest=1",
)
def special(
    name: str = ARMY_NAME,
    rules: Words = optional(
        N_("spellcaster, flying, aquatic, burrowing or darkvision."),
        "RULE...",
        completes="special-rule",
    ),
    move_cost: Words = MOVE_COST,
) -> SetSpecialRules:
    return SetSpecialRules(name, rules, move_costs(move_cost))


@handler("army pay", N_("Pay an army's arrears, which restores the Morale that they cost."), "Levy")
def pay(name: str = ARMY_NAME) -> PayArrears:
    return PayArrears(name)


@handler(
    "army recovery",
    N_("Block or cap the HP that an army regains by rest."),
    "Spears block",
    "Spears 3",
    "Spears normal",
)
def recovery(
    name: str = ARMY_NAME,
    cap: str = argument(N_("The most HP a turn, block, or normal."), "HP|block|normal"),
) -> CapRecovery:
    word = fold(cap)
    return CapRecovery(name, _RECOVERY_WORDS[word] if word in _RECOVERY_WORDS else number(cap))


@handler(
    "army override",
    N_("Set an army's numbers, place or status by the game master's word. Needs --why."),
    'Spears --dv 16 --why "blessed banners"',
    'Spears --clear dv --why "the blessing fades"',
)
def override(
    call: Call,
    name: str = ARMY_NAME,
    acr: str | None = option(N_("Its ACR, from now on."), "CR"),
    max_hp: int | None = option(N_("Its full HP, from now on.")),
    om: int | None = option(N_("Its OM, from now on.")),
    dv: int | None = option(N_("Its DV, from now on.")),
    upkeep: int | None = option(N_("Its upkeep, from now on.")),
    tactic_slots: int | None = option(N_("How many tactics it may know, from now on.")),
    clear: Words = option(N_("Return one of the above to the rules."), "STATISTIC", completes=()),
    hp: int | None = option(N_("Its present HP.")),
    morale: int | None = option(N_("Its present Morale.")),
    speed: int | None = SPEED,
    hex: str | None = option(N_("Where it stands, or none."), "HEX"),
    status: str | None = option(
        N_("mustering, ready, routed, destroyed, deserted or disbanded."), "ID"
    ),
) -> OverrideArmy:
    derived = (acr, max_hp, om, dv, upkeep, tactic_slots, clear)
    return OverrideArmy(name, call.options.why, *derived, hp, morale, speed, hex, status)


@handler(
    "army march",
    N_("Order a march by the cheapest route. It is carried out at the turn's end."),
    "Spears 0406",
    "Spears 0203 0406",
)
def march(
    name: str = ARMY_NAME,
    waypoints: Words = argument(N_("Where it ends, after any waypoints."), "HEX..."),
) -> OrderMarch:
    return OrderMarch(name, waypoints)


@handler("army halt", N_("Call off what is left of a march."), "Spears")
def halt(name: str = ARMY_NAME) -> HaltArmy:
    return HaltArmy(name)
