"""`army` and `unit`."""

from collections.abc import Iterable, Iterator
from pathlib import PureWindowsPath
from typing import Annotated

from typer import Argument, Context, Option

from kronika.core import BadInput, Value
from kronika.core.i18n import N_, _
from kronika.core.names import fold
from kronika.core.notation import named_number, number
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
from kronika.rulesets.realm.armies.commands.recruitment import (
    AddArmy,
    DisbandArmy,
    ImportArmies,
    RecruitArmy,
)
from kronika.rulesets.realm.armies.commands.units import AddUnitType, RemoveUnitType
from kronika.rulesets.realm.armies.design import ArmyDesign
from kronika.rulesets.realm.armies.queries import (
    ListArmies,
    ListUnitTypes,
    QuoteArmy,
    ShowKnownArmy,
)
from kronika.rulesets.realm.battles.commands.orders import GiveStandingOrders, ShowStandingOrders
from kronika.rulesets.realm.marches.commands import HaltArmy, OrderMarch
from kronika_cli.handlers import REALM, Call, Task, first_word, handler
from kronika_cli.parsing.options import READING
from kronika_projections.document import Block, Line, Verbatim
from kronika_projections.views.presenters import shows

first_word("army", REALM, N_("Raise, equip, move and inspect armies."))

ArmyName = Annotated[str, Argument(metavar="NAME", help=N_("The army's name."))]
Cr = Annotated[
    str | None,
    Option("--cr", metavar="CR", help=N_("A soldier's challenge rating, such as 3 or 1/3.")),
]
Soldiers = Annotated[int, Option(metavar="N", help=N_("How many soldiers."))]
Unit = Annotated[
    str | None, Option(metavar="TYPE", help=N_("A unit type, which fills in what is left out."))
]
HitDie = Annotated[
    int | None, Option(metavar="N", help=N_("The hit die: 6, 8, 10 or 12. By default, 10."))
]
SizeSteps = Annotated[
    int | None,
    Option(metavar="N", help=N_("Steps on the CR ladder, in place of the size table's.")),
]
MountCr = Annotated[
    str | None, Option(metavar="CR", help=N_("The mounts' challenge rating. By default, 1."))
]
With = Annotated[
    list[str] | None,
    Option(
        "--with", metavar="RESOURCE[=N]", help=N_("A resource, such as armour or siege-engines=2.")
    ),
]
Speed = Annotated[int | None, Option(metavar="N", help=N_("Movement points a turn."))]
Special = Annotated[
    list[str] | None,
    Option(metavar="RULE", help=N_("spellcaster, flying, aquatic, burrowing or darkvision.")),
]
MoveCost = Annotated[
    list[str] | None,
    Option(metavar="TERRAIN=N", help=N_("Its own cost of entering a terrain, such as forest=1.")),
]
Place = Annotated[str | None, Option("--hex", metavar="HEX", help=N_("Where it stands."))]
Mercenary = Annotated[
    bool, Option("--mercenary", help=N_("Outside the kingdom's limits, at a cost in Loyalty."))
]
OfKingdom = Annotated[str | None, Option(metavar="NAME", help=N_("Only this kingdom's armies."))]

Resources = Annotated[
    list[str],
    Argument(metavar="RESOURCE[=N]...", help=N_("A resource, such as armour or siege-engines=2.")),
]
Fee = Annotated[int, Option(metavar="BP", help=N_("What the other kingdom is paid for it."))]
Tactic = Annotated[str, Argument(metavar="TACTIC", help=N_("A tactic, such as shield-wall."))]

_RECOVERY_WORDS = {"block": 0, "blokada": 0, "normal": None, "normalna": None}

Marcher = Annotated[str, Argument(metavar="NAME", help=N_("The army's name."))]

first_word("unit", REALM, N_("Design the kinds of soldier that kingdoms may recruit."))

UnitName = Annotated[str, Argument(metavar="NAME", help=N_("The unit type's name."))]


def counted(words: Iterable[str] | None) -> tuple[tuple[str, int], ...]:
    return tuple(named_number(word, 1) for word in words or ())


def move_costs(words: Iterable[str] | None) -> tuple[tuple[str, str], ...]:
    costs = []
    for word in words or ():
        terrain, equals, points = word.partition("=")
        if not equals:
            raise BadInput.of("needs-number", text=word, usage=f"{word}=N")
        costs.append((terrain, points))
    return tuple(costs)


@handler(
    "army equip",
    help=N_("Buy resources for an army, at home or from another kingdom."),
    epilog="army equip Spears armour ranged\narmy equip Spears mounts --from Brevia --fee 4",
)
def equip(
    name: ArmyName,
    resources: Resources,
    mount_cr: MountCr = None,
    seller: Annotated[
        str | None, Option("--from", metavar="KINGDOM", help=N_("Who supplies them."))
    ] = None,
    fee: Fee = 0,
    free: Annotated[
        bool, Option("--free", help=N_("Spoils or a gift: no price, and no supply is needed."))
    ] = False,
) -> EquipArmy:
    return EquipArmy(name, counted(resources), mount_cr, seller, fee, free)


@handler(
    "army give",
    help=N_("Hand resources to an army of the same size or smaller. The giver loses Morale."),
    epilog="army give Guard armour --to Spears",
)
def give(
    name: ArmyName,
    resources: Resources,
    to: Annotated[str, Option(metavar="ARMY", help=N_("The army that takes them."))],
    fee: Fee = 0,
) -> HandOverResources:
    return HandOverResources(name, to, counted(resources), fee)


@handler(
    "army discard",
    help=N_("Give resources up, and their upkeep with them."),
    epilog="army discard Spears siege-engines=2",
)
def discard(name: ArmyName, resources: Resources) -> DiscardResources:
    return DiscardResources(name, counted(resources))


@handler(
    "army appoint",
    help=N_("Give an army a commander. A bonus of 0 with no name leaves it without one."),
    epilog='army appoint Spears 2 "Marshal Orla"',
)
def appoint(
    name: ArmyName,
    bonus: Annotated[int, Argument(help=N_("The commander's bonus to Morale checks."))],
    commander: Annotated[str, Argument(help=N_("The commander's name."))] = "",
) -> AppointCommander:
    return AppointCommander(name, bonus, commander)


@handler("army teach", help=N_("Grant an army a tactic."), epilog="army teach Spears shield-wall")
def teach(
    name: ArmyName,
    tactic: Tactic,
    instead_of: Annotated[
        str | None, Option(metavar="TACTIC", help=N_("A tactic that it forgets to make room."))
    ] = None,
) -> GrantTactic:
    return GrantTactic(name, tactic, instead_of)


@handler(
    "army forget", help=N_("Take a tactic from an army."), epilog="army forget Spears shield-wall"
)
def forget(name: ArmyName, tactic: Tactic) -> ForgetTactic:
    return ForgetTactic(name, tactic)


@handler(
    "army special",
    help=N_("Replace an army's special rules and its own movement costs."),
    epilog="army special Rangers darkvision --move-cost forest=1",
)
def special(
    name: ArmyName,
    rules: Annotated[
        list[str] | None,
        Argument(
            metavar="RULE...", help=N_("spellcaster, flying, aquatic, burrowing or darkvision.")
        ),
    ] = None,
    move_cost: MoveCost = None,
) -> SetSpecialRules:
    return SetSpecialRules(name, tuple(rules or ()), move_costs(move_cost))


@handler(
    "army pay",
    help=N_("Pay an army's arrears, which restores the Morale that they cost."),
    epilog="army pay Levy",
)
def pay(name: ArmyName) -> PayArrears:
    return PayArrears(name)


@handler(
    "army recovery",
    help=N_("Block or cap the HP that an army regains by rest."),
    epilog="army recovery Spears block\narmy recovery Spears 3\narmy recovery Spears normal",
)
def recovery(
    name: ArmyName,
    cap: Annotated[
        str, Argument(metavar="HP|block|normal", help=N_("The most HP a turn, block, or normal."))
    ],
) -> CapRecovery:
    word = fold(cap)
    return CapRecovery(name, _RECOVERY_WORDS[word] if word in _RECOVERY_WORDS else number(cap))


@handler(
    "army override",
    help=N_("Set an army's numbers, place or status by the game master's word. Needs --why."),
    epilog='army override Spears --dv 16 --why "blessed banners"\n'
    'army override Spears --clear dv --why "the blessing fades"',
)
def override(
    ctx: Context,
    name: ArmyName,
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
    speed: Speed = None,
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


@handler(
    "army march",
    help=N_("Order a march by the cheapest route. It is carried out at the turn's end."),
    epilog="army march Spears 0406\narmy march Spears 0203 0406",
)
def march(
    name: Marcher,
    waypoints: Annotated[
        list[str], Argument(metavar="HEX...", help=N_("Where it ends, after any waypoints."))
    ],
) -> OrderMarch:
    return OrderMarch(name, tuple(waypoints))


@handler("army halt", help=N_("Call off what is left of a march."), epilog="army halt Spears")
def halt(name: Marcher) -> HaltArmy:
    return HaltArmy(name)


@handler(
    "army quote",
    help=N_("Work out an army's statistics and price, without raising it."),
    epilog="army quote --cr 3 --soldiers 100 --with weapons --with ranged",
)
def quote(
    soldiers: Soldiers,
    cr: Cr = None,
    unit: Unit = None,
    hit_die: HitDie = None,
    size_steps: SizeSteps = None,
    mount_cr: MountCr = None,
    resources: With = None,
) -> QuoteArmy:
    return QuoteArmy(
        ArmyDesign(soldiers, cr, unit, hit_die, size_steps, mount_cr, counted(resources))
    )


@handler(
    "army recruit",
    help=N_("Raise an army at a kingdom's cost. It serves from the next turn."),
    epilog="army recruit Spears --kingdom Aldor --cr 3 --soldiers 100 --with weapons --hex 0101\n"
    "army recruit Wings --kingdom Aldor --unit Griffins --soldiers 25",
)
def recruit(
    name: ArmyName,
    kingdom: Annotated[str, Option(metavar="NAME", help=N_("The kingdom that pays for it."))],
    soldiers: Soldiers,
    cr: Cr = None,
    unit: Unit = None,
    hit_die: HitDie = None,
    size_steps: SizeSteps = None,
    mount_cr: MountCr = None,
    resources: With = None,
    mercenary: Mercenary = False,
    hex: Place = None,
    speed: Speed = None,
    special: Special = None,
    move_cost: MoveCost = None,
    tactic: Annotated[
        list[str] | None,
        Option(metavar="ID", help=N_("The tactic that a military academy in its hex teaches.")),
    ] = None,
) -> RecruitArmy:
    troops = (soldiers, cr, unit, hit_die, size_steps, mount_cr, counted(resources))
    design = ArmyDesign(*troops, speed, tuple(special or ()), move_costs(move_cost))
    return RecruitArmy(name, kingdom, design, mercenary, hex, tuple(tactic or ()))


@handler(
    "army add",
    help=N_(
        "Record an army that is in the field already: ready at once, free of charge and of limits."
    ),
    epilog="army add Ogres --cr 3 --soldiers 100 --hex 0105\n"
    "army add Guard --kingdom Aldor --cr 4 --soldiers 100 --hp 10 --tactic shield-wall",
)
def add(
    name: ArmyName,
    soldiers: Soldiers,
    cr: Cr = None,
    unit: Unit = None,
    hit_die: HitDie = None,
    size_steps: SizeSteps = None,
    mount_cr: MountCr = None,
    resources: With = None,
    kingdom: Annotated[
        str | None, Option(metavar="NAME", help=N_("Its kingdom. With none, it is hostile to all."))
    ] = None,
    mercenary: Mercenary = False,
    hex: Place = None,
    speed: Speed = None,
    special: Special = None,
    move_cost: MoveCost = None,
    hp: Annotated[int | None, Option(metavar="N", help=N_("Its present HP."))] = None,
    morale: Annotated[int, Option(metavar="N", help=N_("Its present Morale."))] = 0,
    commander: Annotated[
        int, Option(metavar="N", help=N_("The commander's bonus to Morale checks."))
    ] = 0,
    commander_name: Annotated[str, Option(metavar="NAME", help=N_("The commander's name."))] = "",
    tactic: Annotated[
        list[str] | None, Option(metavar="ID", help=N_("A tactic that it knows."))
    ] = None,
) -> AddArmy:
    troops = (soldiers, cr, unit, hit_die, size_steps, mount_cr, counted(resources))
    design = ArmyDesign(*troops, speed, tuple(special or ()), move_costs(move_cost))
    known = tuple(tactic or ())
    return AddArmy(
        name, design, kingdom, hex, hp, morale, commander, commander_name, known, mercenary
    )


@handler(
    "army disband",
    help=N_("Send an army home. Its upkeep ends, and nothing is refunded."),
    epilog="army disband Levy",
)
def disband(name: ArmyName) -> DisbandArmy:
    return DisbandArmy(name)


class ExportedArmies(Value, frozen=True):
    armies: int
    file: str | None = None
    csv: str | None = None
    overridden: tuple[str, ...] = ()  # armies whose overrides a roster cannot hold


@handler(
    "army import",
    help=N_("Enter the armies of a CSV or xlsx roster: all of them, or none."),
    epilog="army import roster.xlsx\narmy import aldor.csv --kingdom Aldor",
)
def import_(
    ctx: Context,
    file: Annotated[
        str, Argument(help=N_("A row an army, with at least the columns name, cr and soldiers."))
    ],
    kingdom: Annotated[
        str | None, Option(metavar="NAME", help=N_("The kingdom of the rows that name none."))
    ] = None,
) -> ImportArmies:
    from kronika.formats.rosters import read_roster

    return read_roster(Call.of(ctx).read_bytes(file), PureWindowsPath(file).name, kingdom)


@handler(
    "army export",
    help=N_("Write the armies in service as a roster that `army import` reads."),
    epilog="army export roster.xlsx\narmy export --kingdom Aldor",
)
def export(
    file: Annotated[
        str | None, Argument(help=N_("A .csv or .xlsx file. Without one, CSV is printed."))
    ] = None,
    kingdom: OfKingdom = None,
) -> Task:
    def run(call: Call) -> ExportedArmies:
        from kronika.formats.rosters import roster_csv, roster_xlsx

        armies = call.ask(ListArmies(kingdom)).armies
        if file is None:
            return ExportedArmies(len(armies), csv=roster_csv(armies))
        workbook = file.lower().endswith(".xlsx")
        # Without its mark, Excel reads UTF-8 as the local code page.
        call.write(
            file, roster_xlsx(armies) if workbook else roster_csv(armies).encode("utf-8-sig")
        )
        return ExportedArmies(
            len(armies), file, None, tuple(a.name for a in armies if a.overridden)
        )

    return Task(run, READING)


@shows(ExportedArmies)
def _exported(result: ExportedArmies) -> Iterator[Block]:
    if result.csv is None:
        yield Line(_("Armies written to {path}: {count}.", path=result.file, count=result.armies))
        if names := ", ".join(result.overridden):
            yield Line(
                _("A roster holds no overridden statistics: {names}.", names=names), "warning"
            )
    else:
        yield Verbatim(result.csv.rstrip("\n"))


@handler(
    "army show",
    help=N_("Show an army, and where each of its numbers comes from."),
    epilog="army show Spears",
)
def show(name: ArmyName) -> ShowKnownArmy:
    return ShowKnownArmy(name)


@handler(
    "army list", help=N_("List the armies."), epilog="army list\narmy list --kingdom Aldor --all"
)
def list_(
    kingdom: OfKingdom = None,
    with_gone: Annotated[
        bool, Option("--all", help=N_("Also those destroyed, deserted or disbanded."))
    ] = False,
) -> ListArmies:
    return ListArmies(kingdom, with_gone)


@handler(
    "army orders",
    help=N_("Give an army its standing orders for battles, or show them."),
    epilog='army orders Guard "cautious; potions under half HP; withdraw under 5 HP"\n'
    'army orders Guard "ostrożnie; mikstury poniżej połowy HP; odwrót poniżej 5 HP"\n'
    "army orders Guard",
)
def orders(
    army: Annotated[str, Argument(metavar="NAME", help=N_("The army."))],
    words: Annotated[
        list[str] | None,
        Argument(metavar="[ORDERS]", help=N_("In English or Polish. They replace the old ones.")),
    ] = None,
    clear: Annotated[bool, Option("--clear", help=N_("Take its orders away."))] = False,
) -> GiveStandingOrders | ShowStandingOrders:
    if words and clear:
        raise BadInput.of("orders-or-clear")
    if words or clear:
        return GiveStandingOrders(army, " ".join(words or ()))
    return ShowStandingOrders(army)


@handler(
    "unit add",
    help=N_("Design a unit type, with the buildings and Lore that recruiting it takes."),
    epilog="unit add Griffins --cr 5 --speed 6 --special flying --needs stable=2 --lore 3",
)
def add_unit(
    name: UnitName,
    cr: Annotated[
        str,
        Option("--cr", metavar="CR", help=N_("A soldier's challenge rating, such as 3 or 1/3.")),
    ],
    hit_die: HitDie = None,
    speed: Speed = None,
    mount_cr: MountCr = None,
    resources: With = None,
    special: Special = None,
    move_cost: MoveCost = None,
    needs: Annotated[
        list[str] | None,
        Option(metavar="BUILDING[=N]", help=N_("A building that the kingdom needs, and how many.")),
    ] = None,
    lore: Annotated[int, Option(metavar="N", help=N_("The Lore that the kingdom needs."))] = 0,
) -> AddUnitType:
    soldier = (cr, hit_die, speed, mount_cr, counted(resources), tuple(special or ()))
    return AddUnitType(name, *soldier, move_costs(move_cost), counted(needs), lore)


@handler(
    "unit remove",
    help=N_("Withdraw a unit type. The armies already raised from it stay as they are."),
    epilog="unit remove Griffins",
)
def remove(name: UnitName) -> RemoveUnitType:
    return RemoveUnitType(name)


@handler("unit list", help=N_("List the unit types."), epilog="unit list")
def list_units() -> ListUnitTypes:
    return ListUnitTypes()


@handler("unit show", help=N_("Show a unit type."), epilog="unit show Griffins")
def show_unit(name: UnitName) -> ListUnitTypes:
    return ListUnitTypes(name)
