from typing import Annotated

from typer import Argument, Context, Option

from kronika.core.names import fold
from kronika.core.text import N_
from kronika.realm.armies.equipping import DiscardResources, EquipArmy, HandOverResources
from kronika.realm.armies.keeping import (
    AppointCommander,
    CapRecovery,
    ForgetTactic,
    GrantTactic,
    PayArrears,
    SetSpecialRules,
)
from kronika.realm.armies.overriding import OverrideArmy
from kronika_cli.commands.army import app
from kronika_cli.commands.army import parameters as p
from kronika_cli.grammar import number
from kronika_cli.handlers import Call

Resources = Annotated[
    list[str],
    Argument(metavar="RESOURCE[=N]...", help=N_("A resource, such as armour or siege-engines=2.")),
]
Fee = Annotated[int, Option(metavar="BP", help=N_("What the other kingdom is paid for it."))]
Tactic = Annotated[str, Argument(metavar="TACTIC", help=N_("A tactic, such as shield-wall."))]

_RECOVERY_WORDS = {"block": 0, "blokada": 0, "normal": None, "normalna": None}


@app.command(
    "equip",
    help=N_("Buy resources for an army, at home or from another kingdom."),
    epilog="army equip Spears armour ranged\narmy equip Spears mounts --from Brevia --fee 4",
)
def equip(
    name: p.ArmyName,
    resources: Resources,
    mount_cr: p.MountCr = None,
    seller: Annotated[
        str | None, Option("--from", metavar="KINGDOM", help=N_("Who supplies them."))
    ] = None,
    fee: Fee = 0,
    free: Annotated[
        bool, Option("--free", help=N_("Spoils or a gift: no price, and no supply is needed."))
    ] = False,
) -> EquipArmy:
    return EquipArmy(name, p.counted(resources), mount_cr, seller, fee, free)


@app.command(
    "give",
    help=N_("Hand resources to an army of the same size or smaller. The giver loses Morale."),
    epilog="army give Guard armour --to Spears",
)
def give(
    name: p.ArmyName,
    resources: Resources,
    to: Annotated[str, Option(metavar="ARMY", help=N_("The army that takes them."))],
    fee: Fee = 0,
) -> HandOverResources:
    return HandOverResources(name, to, p.counted(resources), fee)


@app.command(
    "discard",
    help=N_("Give resources up, and their upkeep with them."),
    epilog="army discard Spears siege-engines=2",
)
def discard(name: p.ArmyName, resources: Resources) -> DiscardResources:
    return DiscardResources(name, p.counted(resources))


@app.command(
    "appoint",
    help=N_("Give an army a commander. A bonus of 0 with no name leaves it without one."),
    epilog='army appoint Spears 2 "Marshal Orla"',
)
def appoint(
    name: p.ArmyName,
    bonus: Annotated[int, Argument(help=N_("The commander's bonus to Morale checks."))],
    commander: Annotated[str, Argument(help=N_("The commander's name."))] = "",
) -> AppointCommander:
    return AppointCommander(name, bonus, commander)


@app.command("teach", help=N_("Grant an army a tactic."), epilog="army teach Spears shield-wall")
def teach(
    name: p.ArmyName,
    tactic: Tactic,
    instead_of: Annotated[
        str | None, Option(metavar="TACTIC", help=N_("A tactic that it forgets to make room."))
    ] = None,
) -> GrantTactic:
    return GrantTactic(name, tactic, instead_of)


@app.command(
    "forget", help=N_("Take a tactic from an army."), epilog="army forget Spears shield-wall"
)
def forget(name: p.ArmyName, tactic: Tactic) -> ForgetTactic:
    return ForgetTactic(name, tactic)


@app.command(
    "special",
    help=N_("Replace an army's special rules and its own movement costs."),
    epilog="army special Rangers darkvision --move-cost forest=1",
)
def special(
    name: p.ArmyName,
    rules: Annotated[
        list[str] | None,
        Argument(
            metavar="RULE...", help=N_("spellcaster, flying, aquatic, burrowing or darkvision.")
        ),
    ] = None,
    move_cost: p.MoveCost = None,
) -> SetSpecialRules:
    return SetSpecialRules(name, tuple(rules or ()), p.move_costs(move_cost))


@app.command(
    "pay",
    help=N_("Pay an army's arrears, which restores the Morale that they cost."),
    epilog="army pay Levy",
)
def pay(name: p.ArmyName) -> PayArrears:
    return PayArrears(name)


@app.command(
    "recovery",
    help=N_("Block or cap the HP that an army regains by rest."),
    epilog="army recovery Spears block\narmy recovery Spears 3\narmy recovery Spears normal",
)
def recovery(
    name: p.ArmyName,
    cap: Annotated[
        str, Argument(metavar="HP|block|normal", help=N_("The most HP a turn, block, or normal."))
    ],
) -> CapRecovery:
    word = fold(cap)
    return CapRecovery(name, _RECOVERY_WORDS[word] if word in _RECOVERY_WORDS else number(cap))


@app.command(
    "override",
    help=N_("Set an army's numbers, place or status by the game master's word. Needs --why."),
    epilog='army override Spears --dv 16 --why "blessed banners"\n'
    'army override Spears --clear dv --why "the blessing fades"',
)
def override(
    ctx: Context,
    name: p.ArmyName,
    acr: Annotated[str | None, Option(metavar="CR", help=N_("Its ACR, from now on."))] = None,
    max_hp: Annotated[int | None, Option(metavar="N", help=N_("Its full HP, from now on."))] = None,
    om: Annotated[int | None, Option(metavar="N", help=N_("Its OM, from now on."))] = None,
    dv: Annotated[int | None, Option(metavar="N", help=N_("Its DV, from now on."))] = None,
    upkeep: Annotated[int | None, Option(metavar="N", help=N_("Its upkeep, from now on."))] = None,
    tactic_slots: Annotated[
        int | None, Option(metavar="N", help=N_("How many tactics it may know, from now on."))
    ] = None,
    clear: Annotated[
        list[str] | None,
        Option(metavar="STATISTIC", help=N_("Return one of the above to the rules.")),
    ] = None,
    hp: Annotated[int | None, Option(metavar="N", help=N_("Its present HP."))] = None,
    morale: Annotated[int | None, Option(metavar="N", help=N_("Its present Morale."))] = None,
    speed: p.Speed = None,
    hex: Annotated[
        str | None, Option("--hex", metavar="HEX", help=N_("Where it stands, or none."))
    ] = None,
    status: Annotated[
        str | None,
        Option(
            metavar="ID", help=N_("mustering, ready, routed, destroyed, deserted or disbanded.")
        ),
    ] = None,
) -> OverrideArmy:
    derived = (acr, max_hp, om, dv, upkeep, tactic_slots, tuple(clear or ()))
    reason = Call.of(ctx).options.why or ""
    return OverrideArmy(name, reason, *derived, hp, morale, speed, hex, status)
