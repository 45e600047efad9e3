"""`army`, for one that is in the field: its equipment, its training and its marches."""

from kronika.core.names import fold
from kronika.core.notation import number
from kronika.rulesets.realm.armies.commands import care, equipment
from kronika.rulesets.realm.armies.commands.overrides import OverrideArmy
from kronika.rulesets.realm.marches.commands import HaltArmy, OrderMarch
from kronika.rulesets.realm.marches.duties import OrderFollow, OrderGuard, OrderPatrol
from kronika.rulesets.realm.renaming import RenameArmy
from kronika_cli.commands.realm import army
from kronika_cli.handlers import Call, handler
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells, spells_as

RESOURCES = argument("A resource, such as armour or siege-engines=2.", "RESOURCE[=N]...")
FEE = option("What the other kingdom is paid for it.", "BP")
TACTIC = argument("A tactic, such as shield-wall.", "TACTIC")

_RECOVERY_WORDS = {"block": 0, "blokada": 0, "normal": None, "normalna": None}


@handler("army equip", "Spears armour ranged", "Spears mounts --from Brevia --fee 4")
def equip(
    name: str = army.ARMY_NAME,
    resources: Words = RESOURCES,
    mount_cr: str | None = army.MOUNT_CR,
    seller: str | None = option("Who supplies them.", "KINGDOM", flag="--from"),
    fee: int = FEE,
    free: bool = option("Spoils or a gift: no price, and no supply is needed."),
) -> equipment.EquipArmy:
    """Buy resources for an army, at home or from another kingdom."""
    return equipment.EquipArmy(name, army.counted(resources), mount_cr, seller, fee, free)


@handler("army give", "Guard armour --to Spears")
def give(
    name: str = army.ARMY_NAME,
    resources: Words = RESOURCES,
    to: str = option("The army that takes them.", "ARMY", required=True),
    fee: int = FEE,
) -> equipment.HandOverResources:
    """Hand resources to an army of the same size or smaller. The giver loses Morale."""
    return equipment.HandOverResources(name, to, army.counted(resources), fee)


@handler("army discard", "Spears siege-engines=2")
def discard(name: str = army.ARMY_NAME, resources: Words = RESOURCES) -> equipment.DiscardResources:
    """Give resources up, and their upkeep with them."""
    return equipment.DiscardResources(name, army.counted(resources))


@handler("army rename", 'Spears "Iron Guard"')
def rename(
    name: str = army.ARMY_NAME, new: str = argument("The new name.", "NEW", completes=())
) -> RenameArmy:
    """Give an army a new name. The past keeps the old one, which still answers."""
    return RenameArmy(name, new)


@handler("army sell-off", "Levy")
def sell_off(name: str = army.ARMY_NAME) -> equipment.SellOffArmy:
    """Send an army home, and sell its resources for half their price."""
    return equipment.SellOffArmy(name)


@handler("army appoint", 'Spears 2 "Marshal Orla"')
def appoint(
    name: str = army.ARMY_NAME,
    bonus: int = argument("The commander's bonus to Morale checks."),
    commander: str = optional("The commander's name."),
) -> care.AppointCommander:
    """Give an army a commander. A bonus of 0 with no name leaves it without one."""
    return care.AppointCommander(name, bonus, commander)


@handler("army teach", "Spears shield-wall")
def teach(
    name: str = army.ARMY_NAME,
    tactic: str = TACTIC,
    instead_of: str | None = option("A tactic that it forgets to make room.", "TACTIC"),
) -> care.GrantTactic:
    """Grant an army a tactic."""
    return care.GrantTactic(name, tactic, instead_of)


@handler("army forget", "Spears shield-wall")
def forget(name: str = army.ARMY_NAME, tactic: str = TACTIC) -> care.ForgetTactic:
    """Take a tactic from an army."""
    return care.ForgetTactic(name, tactic)


@handler("army special", "Rangers darkvision --move-cost forest=1")
def special(
    name: str = army.ARMY_NAME,
    rules: Words = optional(
        "A special ability, such as flying or spellcasting=3.",
        "RULE...",
        completes="special-rule",
    ),
    move_cost: Words = army.MOVE_COST,
) -> care.SetSpecialRules:
    """Replace an army's special rules and its own movement costs."""
    return care.SetSpecialRules(name, rules, army.move_costs(move_cost))


@handler("army pay", "Levy")
def pay(name: str = army.ARMY_NAME) -> care.PayArrears:
    """Pay an army's arrears, which restores the Morale that they cost."""
    return care.PayArrears(name)


@handler("army recovery", "Spears block", "Spears 3", "Spears normal")
def recovery(
    name: str = army.ARMY_NAME,
    cap: str = argument("The most HP a turn, block, or normal.", "HP|block|normal"),
) -> care.CapRecovery:
    """Block or cap the HP that an army regains by rest."""
    word = fold(cap)
    return care.CapRecovery(name, _RECOVERY_WORDS[word] if word in _RECOVERY_WORDS else number(cap))


@handler(
    "army override",
    'Spears --dv 16 --why "blessed banners"',
    'Spears --clear dv --why "the blessing fades"',
)
def override(
    call: Call,
    name: str = army.ARMY_NAME,
    acr: str | None = option("Its ACR, from now on.", "CR"),
    max_hp: int | None = option("Its full HP, from now on."),
    om: int | None = option("Its OM, from now on."),
    dv: int | None = option("Its DV, from now on."),
    upkeep: int | None = option("Its upkeep, from now on."),
    tactic_slots: int | None = option("How many tactics it may know, from now on."),
    clear: Words = option("Return one of the above to the rules.", "STATISTIC", completes=()),
    hp: int | None = option("Its present HP."),
    morale: int | None = option("Its present Morale."),
    speed: int | None = army.SPEED,
    hex: str | None = option("Where it stands, or none.", "HEX"),
    status: str | None = option(
        "mustering, ready, routed, destroyed, deserted or disbanded.", "ID", completes=()
    ),
) -> OverrideArmy:
    """Set an army's numbers, place or status by the game master's word. Needs --why."""
    derived = (acr, max_hp, om, dv, upkeep, tactic_slots, clear)
    return OverrideArmy(name, call.options.why, *derived, hp, morale, speed, hex, status)


@handler("army march", "Spears 0406", "Spears 0203 0406")
def march(
    name: str = army.ARMY_NAME,
    waypoints: Words = argument("Where it ends, after any waypoints.", "HEX..."),
) -> OrderMarch:
    """Order a march by the cheapest route. It is carried out at the turn's end."""
    return OrderMarch(name, waypoints)


@handler("army halt", "Spears")
def halt(name: str = army.ARMY_NAME) -> HaltArmy:
    """Call off what is left of a march, or a patrol, guard or following."""
    return HaltArmy(name)


@handler("army patrol", "Spears 0203 0406 0602")
def patrol(
    name: str = army.ARMY_NAME,
    hexes: Words = argument("The hexes of its round. With one, it goes there and back.", "HEX..."),
) -> OrderPatrol:
    """Let an army go round a route, turn after turn."""
    return OrderPatrol(name, hexes)


@handler("army guard", "Spears 0406", "Spears")
def guard(
    name: str = army.ARMY_NAME, hex: str | None = optional("By default, where it stands.", "HEX")
) -> OrderGuard:
    """Post an army in a hex, to which it returns whenever it has been driven off."""
    return OrderGuard(name, hex)


@handler("army follow", "Bows Spears")
def follow(
    name: str = army.ARMY_NAME,
    leader: str = argument("One of its kingdom's, or one that the kingdom has seen.", "ARMY"),
) -> OrderFollow:
    """Let an army follow another, turn after turn."""
    return OrderFollow(name, leader)


spells(OrderMarch, lambda c: line_words("army march", c.army, *c.waypoints))
spells(HaltArmy, lambda c: line_words("army halt", c.army))


spells_as(equipment.EquipArmy, "army equip NAME RESOURCES --mount-cr --from=seller --fee --free")
spells_as(equipment.HandOverResources, "army give GIVER RESOURCES --to=taker --fee")
spells_as(equipment.DiscardResources, "army discard NAME RESOURCES")
spells_as(equipment.SellOffArmy, "army sell-off NAME")
spells_as(RenameArmy, "army rename NAME NEW")
spells_as(care.GrantTactic, "army teach NAME TACTIC --instead-of")
spells_as(care.ForgetTactic, "army forget NAME TACTIC")
spells_as(care.SetSpecialRules, "army special NAME SPECIAL --move-cost=move_costs")
spells_as(care.PayArrears, "army pay NAME")
spells(
    care.CapRecovery,
    lambda c: line_words("army recovery", c.name, "normal" if c.cap is None else c.cap),
)
spells_as(
    OverrideArmy,
    "army override NAME --acr --max-hp --om --dv --upkeep --tactic-slots --clear --hp "
    "--morale --speed --hex --status --why=reason",
)
spells_as(OrderPatrol, "army patrol ARMY HEXES")
spells_as(OrderGuard, "army guard ARMY HEX")
spells_as(OrderFollow, "army follow ARMY LEADER")
