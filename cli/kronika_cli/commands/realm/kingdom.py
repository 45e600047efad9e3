"""`kingdom`: treasuries, land, buildings, edicts and diplomacy."""

from kronika.core import BadInput
from kronika.core.i18n import N_
from kronika.rulesets.realm.kingdoms.commands.diplomacy import EnterBP, SendBP, SetStance, SetSupply
from kronika.rulesets.realm.kingdoms.commands.government import (
    AddKingdom,
    IssueEdict,
    MakeKingdomCheck,
    OverrideKingdom,
    SetKingdom,
    WriteNote,
)
from kronika.rulesets.realm.kingdoms.commands.land import (
    AnnexKingdom,
    ClaimHexes,
    ConquerHex,
    FoundSettlement,
    ReleaseHexes,
)
from kronika.rulesets.realm.kingdoms.commands.works import BuildWorks, DemolishWorks
from kronika.rulesets.realm.kingdoms.queries import ListKingdoms, ListNotes, ShowKingdom
from kronika_cli.handlers import REALM, Call, first_word, handler
from kronika_cli.parsing.declarations import Words, argument, option, optional

first_word("kingdom", REALM, N_("Kingdoms: treasuries, edicts, land, buildings and wars."))

NAME = argument(N_("The kingdom."), "KINGDOM")
OTHER = argument(N_("The other kingdom."), "OTHER")

POPULATION = option(N_("Its people, without those on built lots."))
INCOME = option(N_("A fixed income a turn. The kingdom then makes no checks."), "BP")
START = option(N_("What leaders and alignment give to this attribute."))
UNREST = option(N_("Its Unrest."))

ONE_HEX = argument(N_("The hex's label."), "HEX")
HEXES = argument(N_("Labels, or a rectangle such as 0101..0305."), "HEX...")
WORK = argument(
    N_("road, highway, farm, fort, mine, quarry, sawmill, district, a building."),
    completes="building",
)
PLACES = optional(N_("Hexes or settlements; by default the only settlement."), "PLACE...")
FREE = option(N_("The game master's grant, or opening state: no cost, no limit."))


@handler(
    "kingdom add",
    N_("Enter a kingdom, new or under way."),
    "Aldor --treasury 100 --population 10000 --income 10 --supply armour",
    "Brevia --treasury 50 --economy 12 --loyalty 10 --stability 11",
)
def add(
    name: str = NAME,
    treasury: int = option(N_("The opening balance."), "BP"),
    population: int | None = POPULATION,
    militarism: str = option(
        N_("pacifist, peaceful, normal, aggressive or warlike."),
        "ID",
        default="normal",
        completes="militarism",
    ),
    income: int | None = INCOME,
    supply: Words = option(N_("A resource that it gets by trade."), "RESOURCE"),
    economy: int | None = START,
    loyalty: int | None = START,
    stability: int | None = START,
    unrest: int | None = UNREST,
) -> AddKingdom:
    start = (economy or 0, loyalty or 0, stability or 0, unrest or 0)
    return AddKingdom(name, treasury, population or 0, militarism, income, supply, *start)


@handler(
    "kingdom set",
    N_("Change what was entered for a kingdom."),
    "Aldor --unrest 3 --population 12000",
    "Aldor --full --economy 14",
)
def set_(
    name: str = NAME,
    population: int | None = POPULATION,
    income: int | None = INCOME,
    economy: int | None = START,
    loyalty: int | None = START,
    stability: int | None = START,
    unrest: int | None = UNREST,
    full: bool = option(N_("Drop the fixed income, and play by the full rules.")),
) -> SetKingdom:
    return SetKingdom(name, population, income, economy, loyalty, stability, unrest, full)


@handler(
    "kingdom override",
    N_("Fix a kingdom's derived statistic, whatever the rules give."),
    'Aldor loyalty 12 --why "the regency"',
    "Aldor loyalty --clear",
)
def override(
    call: Call,
    name: str = NAME,
    statistic: str = argument(
        N_(
            "economy, loyalty, stability, control-dc, upkeep, population, lore, "
            "soldier-limit or elite-limit."
        ),
        completes="kingdom-statistic",
    ),
    value: int | None = optional(N_("Its value from now on.")),
    clear: bool = option(N_("Let the rules give it again.")),
) -> OverrideKingdom:
    if clear == (value is not None):
        raise BadInput.of("value-or-clear")
    return OverrideKingdom(name, statistic, value, call.options.why)


@handler(
    "kingdom bp",
    N_("Add BP to a treasury, or take them, with a reason."),
    'Aldor 12 "the dragon\'s hoard"',
    "Aldor -5 --why flood",
)
def bp(
    call: Call,
    name: str = NAME,
    amount: int = argument(N_("BP; negative to take them.")),
    reason: Words = optional(N_("What it is for.")),
) -> EnterBP:
    return EnterBP(name, amount, " ".join(reason) or call.options.why)


@handler(
    "kingdom note",
    N_("Write a note for this turn. Unless addressed, it is yours alone."),
    '"A comet hangs over the north." --public',
    '"Your spy is back." --to Aldor',
)
def note(
    text: Words = argument(N_("The note's words.")),
    to: str | None = option(N_("For this kingdom's eyes only."), "KINGDOM"),
    public: bool = option(N_("For all the players.")),
    turn: int | None = option(N_("Add it to the report of a turn that has ended.")),
) -> WriteNote:
    return WriteNote(" ".join(text), to, public, turn)


@handler("kingdom notes", N_("Read the notes."), "", "--turn 3")
def notes(turn: int | None = option(N_("Only this turn's."))) -> ListNotes:
    return ListNotes(turn)


@handler(
    "kingdom claim",
    N_("Claim hexes beside the kingdom's land."),
    "Aldor 0203",
    "Aldor 0101..0305 --free",
)
def claim(name: str = NAME, hexes: Words = HEXES, free: bool = FREE) -> ClaimHexes:
    return ClaimHexes(name, hexes, free)


@handler("kingdom release", N_("Give hexes up. A settlement on one is abandoned."), "Aldor 0203")
def release(name: str = NAME, hexes: Words = HEXES) -> ReleaseHexes:
    return ReleaseHexes(name, hexes)


@handler(
    "kingdom conquer",
    N_("Take an enemy's undefended hex, in which the kingdom's army stands."),
    "Aldor 0405",
)
def conquer(name: str = NAME, hex: str = ONE_HEX) -> ConquerHex:
    return ConquerHex(name, hex)


@handler("kingdom annex", N_("Take all the land and BP of a beaten kingdom."), "Aldor Brevia")
def annex(name: str = NAME, other: str = OTHER) -> AnnexKingdom:
    return AnnexKingdom(name, other)


@handler(
    "kingdom settle",
    N_("Found a settlement."),
    "Aldor Highkeep 0203",
    'Aldor "Old Town" 0101 --free',
)
def settle(
    name: str = NAME,
    settlement: str = argument(N_("The settlement's name.")),
    hex: str = ONE_HEX,
    free: bool = FREE,
) -> FoundSettlement:
    return FoundSettlement(name, settlement, hex, free)


@handler(
    "kingdom build",
    N_("Build a road, a farm, a fort, a district or a building."),
    "Aldor road 0203 0204",
    "Aldor smithy Highkeep",
    "Aldor house Highkeep --count 12 --free",
)
def build(
    name: str = NAME,
    what: str = WORK,
    places: Words = PLACES,
    count: int = option(N_("How many in each place."), default=1),
    free: bool = FREE,
) -> BuildWorks:
    return BuildWorks(name, what, places, count, free)


@handler(
    "kingdom demolish",
    N_("Remove an improvement, a building, a district or a settlement."),
    "Aldor farm 0203",
    "Aldor settlement Highkeep",
)
def demolish(name: str = NAME, what: str = WORK, places: Words = PLACES) -> DemolishWorks:
    return DemolishWorks(name, what, places)


@handler(
    "kingdom edict",
    N_("Set an edict's level, or the kingdom's militarism."),
    "Aldor taxes 2",
    "Aldor militarism warlike",
)
def edict(
    name: str = NAME,
    edict: str = argument(N_("holidays, promotion, taxes or militarism."), completes="edict"),
    level: str = argument(N_("0 to 4; for militarism, pacifist to warlike.")),
) -> IssueEdict:
    return IssueEdict(name, edict, level)


@handler(
    "kingdom check",
    N_("Make a kingdom's check, as an event may call for."),
    "Aldor stability",
    "Aldor loyalty 14",
)
def check(
    name: str = NAME,
    attribute: str = argument(N_("economy, loyalty or stability."), completes="kingdom-statistic"),
    face: int | None = optional(N_("The d20, if you threw a real one.")),
) -> MakeKingdomCheck:
    return MakeKingdomCheck(name, attribute, face)


@handler("kingdom send", N_("Send BP to another kingdom."), "Aldor Brevia 10")
def send(
    name: str = NAME, other: str = OTHER, amount: int = argument(N_("How many BP."))
) -> SendBP:
    return SendBP(name, other, amount)


@handler(
    "kingdom supply",
    N_("Give a kingdom a supply of resources by trade, or stop one."),
    "Brevia armour weapons --from Aldor",
    "Brevia armour --stop",
)
def supply(
    name: str = NAME,
    resources: Words = argument(N_("Such as mounts, armour or potions."), completes="resource"),
    source: str | None = option(N_("The kingdom that sends them."), "KINGDOM", flag="--from"),
    stop: bool = option(N_("End the supply.")),
) -> SetSupply:
    return SetSupply(name, resources, source, stop)


@handler(
    "kingdom war", N_("Put two kingdoms at war: their armies fight when they meet."), "Aldor Brevia"
)
def war(name: str = NAME, other: str = OTHER) -> SetStance:
    return SetStance(name, other, "war")


@handler("kingdom peace", N_("End a war or an alliance."), "Aldor Brevia")
def peace(name: str = NAME, other: str = OTHER) -> SetStance:
    return SetStance(name, other, "peace")


@handler(
    "kingdom ally",
    N_("Make two kingdoms allies: they share a side in battle, and their walls."),
    "Aldor Brevia",
)
def ally(name: str = NAME, other: str = OTHER) -> SetStance:
    return SetStance(name, other, "alliance")


@handler("kingdom show", N_("Show a kingdom, with each number explained."), "Aldor")
def show(name: str = NAME) -> ShowKingdom:
    return ShowKingdom(name)


@handler("kingdom list", N_("List the kingdoms."))
def list_() -> ListKingdoms:
    return ListKingdoms()
