"""`kingdom`: treasuries, land, buildings, edicts and diplomacy."""

from kronika.core import BadInput
from kronika.rulesets.realm.kingdoms.commands import land, works
from kronika.rulesets.realm.kingdoms.commands.diplomacy import EnterBP, SendBP, SetStance, SetSupply
from kronika.rulesets.realm.kingdoms.commands.government import (
    AddKingdom,
    IssueEdict,
    MakeKingdomCheck,
    OverrideKingdom,
    SetKingdom,
    WriteNote,
)
from kronika.rulesets.realm.kingdoms.commands.modes import SetKingdomMode
from kronika.rulesets.realm.kingdoms.queries import ListKingdoms, ListNotes, ShowKingdom
from kronika.rulesets.realm.renaming import RenameKingdom, RenameSettlement
from kronika_cli.handlers import REALM, Call, Reply, first_word, handler, task
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells, spells_as
from kronika_cli.parsing.options import READING

first_word(
    "kingdom",
    REALM,
    "Kingdoms: treasuries, edicts, land, buildings and wars.",
    modules=(
        __name__,
        f"{__name__}_council",
        f"{__name__}_events",
        f"{__name__}_edicts",
        f"{__name__}_towns",
        f"{__package__}.effects",
    ),
)

NAME = argument("The kingdom.", "KINGDOM")
OTHER = argument("The other kingdom.", "OTHER")

POPULATION = option("Its people, without those on built lots.")
INCOME = option("A fixed income a turn. The kingdom then makes no checks.", "BP")
START = option("What this attribute starts from.")
UNREST = option("Its Unrest.")

ALIGNMENT = option("Such as lawful-good, neutral or chaotic-evil; or none.", "ID")
GOVERNMENT = option("One of those that `rules realm.governments` lists.", "ID")
RENOWN = option("What it starts from. A new kingdom has Fame 1 and Infamy 0.")

ONE_HEX = argument("The hex's label.", "HEX")
HEXES = argument("Labels, or a rectangle such as 0101..0305.", "HEX...")
WORK = argument(
    "A road, a farm or another improvement, a district, or a building.", completes="building"
)
PLACES = optional("Hexes or settlements; by default the only settlement.", "PLACE...")
FREE = option("The game master's grant, or opening state: no cost, no limit.")


@handler(
    "kingdom add",
    "Aldor --treasury 100 --population 10000 --income 10 --supply armour",
    "Brevia --treasury 50 --economy 12 --loyalty 10 --stability 11",
)
def add(
    name: str = NAME,
    treasury: int = option("The opening balance.", "BP"),
    population: int | None = POPULATION,
    militarism: str = option(
        "pacifist, peaceful, normal, aggressive or warlike.", "ID", default="normal"
    ),
    income: int | None = INCOME,
    supply: Words = option("A resource that it gets by trade.", "RESOURCE"),
    economy: int | None = START,
    loyalty: int | None = START,
    stability: int | None = START,
    unrest: int | None = UNREST,
    alignment: str | None = ALIGNMENT,
    government: str | None = GOVERNMENT,
) -> AddKingdom:
    """Enter a kingdom, new or under way."""
    start = (economy or 0, loyalty or 0, stability or 0, unrest or 0)
    return AddKingdom(
        name, treasury, population or 0, militarism, income, supply, *start, alignment, government
    )


@handler("kingdom set", "Aldor --unrest 3 --population 12000", "Aldor --full --economy 14")
def set_(
    name: str = NAME,
    population: int | None = POPULATION,
    income: int | None = INCOME,
    economy: int | None = START,
    loyalty: int | None = START,
    stability: int | None = START,
    unrest: int | None = UNREST,
    full: bool = option("Drop the fixed income, and play by the full rules."),
    alignment: str | None = ALIGNMENT,
    government: str | None = GOVERNMENT,
    fame: int | None = RENOWN,
    infamy: int | None = RENOWN,
) -> SetKingdom:
    """Change what was entered for a kingdom."""
    figures = population, income, economy, loyalty, stability, unrest
    return SetKingdom(name, *figures, full, alignment, government, fame, infamy)


@handler("kingdom override", 'Aldor loyalty 12 --why "the regency"', "Aldor loyalty --clear")
def override(
    call: Call,
    name: str = NAME,
    statistic: str = argument(
        "economy, loyalty, stability, control-dc, upkeep, population, lore, "
        "soldier-limit or elite-limit.",
        completes="kingdom-statistic",
    ),
    value: int | None = optional("Its value from now on."),
    clear: bool = option("Let the rules give it again."),
) -> OverrideKingdom:
    """Fix a kingdom's derived statistic, whatever the rules give."""
    if clear == (value is not None):
        raise BadInput.of("value-or-clear")
    return OverrideKingdom(name, statistic, value, call.options.why)


@handler("kingdom bp", 'Aldor 12 "the dragon\'s hoard"', "Aldor -5 --why flood")
def bp(
    call: Call,
    name: str = NAME,
    amount: int = argument("BP; negative to take them."),
    reason: Words = optional("What it is for."),
) -> EnterBP:
    """Add BP to a treasury, or take them, with a reason."""
    return EnterBP(name, amount, " ".join(reason) or call.options.why)


@handler(
    "kingdom note", '"A comet hangs over the north." --public', '"Your spy is back." --to Aldor'
)
def note(
    text: Words = argument("The note's words."),
    to: Words = option("For this kingdom's eyes only. Repeat it for several.", "KINGDOM"),
    public: bool = option("For all the players."),
    turn: int | None = option("Add it to the report of a turn that has ended."),
) -> WriteNote:
    """Write a note for this turn. Unless addressed, it is yours alone."""
    return WriteNote(" ".join(text), to[0] if to else None, public, turn, to[1:])


@handler("kingdom notes", "", "--turn 3")
def notes(turn: int | None = option("Only this turn's.")) -> ListNotes:
    """Read the notes."""
    return ListNotes(turn)


@handler("kingdom claim", "Aldor 0203", "Aldor 0101..0305 --free")
def claim(name: str = NAME, hexes: Words = HEXES, free: bool = FREE) -> land.ClaimHexes:
    """Claim hexes beside the kingdom's land."""
    return land.ClaimHexes(name, hexes, free)


@handler("kingdom release", "Aldor 0203")
def release(name: str = NAME, hexes: Words = HEXES, free: bool = FREE) -> land.ReleaseHexes:
    """Give hexes up, with any settlement on them."""
    return land.ReleaseHexes(name, hexes, free)


@handler("kingdom conquer", "Aldor 0405")
def conquer(name: str = NAME, hex: str = ONE_HEX) -> land.ConquerHex:
    """Take an enemy's undefended hex, in which the kingdom's army stands."""
    return land.ConquerHex(name, hex)


@handler("kingdom cede", "Aldor 0405 Brevia")
def cede(name: str = NAME, hex: str = ONE_HEX, other: str = OTHER) -> land.CedeHex:
    """Hand a hex to another kingdom, with all that stands on it."""
    return land.CedeHex(name, hex, other)


@handler("kingdom annex", "Aldor Brevia")
def annex(name: str = NAME, other: str = OTHER) -> land.AnnexKingdom:
    """Take all the land and BP of a beaten kingdom."""
    return land.AnnexKingdom(name, other)


@handler("kingdom rename", 'Aldor "Greater Aldor"', "Aldor Kingsgate --settlement Highkeep")
def rename(
    name: str = NAME,
    new: str = argument("The new name.", "NEW", completes=()),
    settlement: str | None = option("Rename this settlement of the kingdom instead.", "PLACE"),
) -> RenameKingdom | RenameSettlement:
    """Give a kingdom, or one of its settlements, a new name.

    The past keeps the old one, which still answers.
    """
    if settlement is None:
        return RenameKingdom(name, new)
    return RenameSettlement(name, settlement, new)


@handler("kingdom settle", "Aldor Highkeep 0203", 'Aldor "Old Town" 0101 --free')
def settle(
    name: str = NAME,
    settlement: str = argument("The settlement's name."),
    hex: str = ONE_HEX,
    free: bool = FREE,
) -> works.FoundSettlement:
    """Found a settlement."""
    return works.FoundSettlement(name, settlement, hex, free)


@handler(
    "kingdom build",
    "Aldor road 0203 0204",
    "Aldor smithy Highkeep",
    "Aldor house Highkeep --count 12 --free",
)
def build(
    name: str = NAME,
    what: str = WORK,
    places: Words = PLACES,
    count: int = option("How many in each place.", default=1),
    free: bool = FREE,
    waive: bool = option("Pass its requirements, as for a windmill. Price and limit stay."),
) -> works.BuildWorks:
    """Build a road, a farm, a fort, a district or a building."""
    return works.BuildWorks(name, what, places, count, free, waive)


@handler("kingdom demolish", "Aldor farm 0203", "Aldor settlement Highkeep")
def demolish(
    name: str = NAME, what: str = WORK, places: Words = PLACES, free: bool = FREE
) -> works.DemolishWorks:
    """Remove an improvement, a building, a district or a settlement."""
    return works.DemolishWorks(name, what, places, free)


@handler("kingdom edict", "Aldor taxes 2", "Aldor militarism warlike")
def edict(
    name: str = NAME,
    edict: str = argument("holidays, promotion, taxes or militarism.", completes="edict"),
    level: str = argument("0 to 4; for militarism, pacifist to warlike."),
) -> IssueEdict:
    """Set an edict's level, or the kingdom's militarism."""
    return IssueEdict(name, edict, level)


@handler("kingdom check", "Aldor stability", "Aldor loyalty 14")
def check(
    name: str = NAME,
    attribute: str = argument("economy, loyalty or stability.", completes="kingdom-statistic"),
    face: int | None = optional("The d20, if you threw a real one."),
) -> MakeKingdomCheck:
    """Make a kingdom's check, as an event may call for."""
    return MakeKingdomCheck(name, attribute, face)


@handler("kingdom send", "Aldor Brevia 10")
def send(name: str = NAME, other: str = OTHER, amount: int = argument("How many BP.")) -> SendBP:
    """Send BP to another kingdom."""
    return SendBP(name, other, amount)


@handler("kingdom supply", "Brevia armour weapons --from Aldor", "Brevia armour --stop")
def supply(
    name: str = NAME,
    resources: Words = argument("Such as mounts, armour or potions.", completes="resource"),
    source: str | None = option("The kingdom that sends them.", "KINGDOM", flag="--from"),
    stop: bool = option("End the supply."),
) -> SetSupply:
    """Give a kingdom a supply of resources by trade, or stop one."""
    return SetSupply(name, resources, source, stop)


@handler("kingdom war", "Aldor Brevia")
def war(name: str = NAME, other: str = OTHER) -> SetStance:
    """Put two kingdoms at war: their armies fight when they meet.

    The first one named declares it, and so breaks any pact of non-aggression between them.
    """
    return SetStance(name, other, "war")


@handler("kingdom peace", "Aldor Brevia")
def peace(name: str = NAME, other: str = OTHER) -> SetStance:
    """End a war or an alliance."""
    return SetStance(name, other, "peace")


@handler("kingdom ally", "Aldor Brevia")
def ally(name: str = NAME, other: str = OTHER) -> SetStance:
    """Make two kingdoms allies: they share a side in battle, and their walls."""
    return SetStance(name, other, "alliance")


@handler("kingdom mode", "Brevia game-master", "Cairn dormant")
def mode(
    name: str = NAME,
    mode: str = argument("player, game-master or dormant.", completes="kingdom-mode"),
) -> SetKingdomMode:
    """Say who plays a kingdom. Only a player's is asked for orders and gets reports."""
    return SetKingdomMode(name, mode)


@task("kingdom payments", "", "Aldor", takes=READING)
def payments_(call: Call, name: str | None = optional("Only to and from it.", "KINGDOM")) -> Reply:
    """Show who has paid whom: gifts, fees, tribute and spoils."""
    from kronika_projections.statistics.payments import payments  # it loads DuckDB

    return call.reply(payments(call.campaign, name, **call.view))


@handler("kingdom show", "Aldor")
def show(name: str = NAME) -> ShowKingdom:
    """Show a kingdom, with each number explained."""
    return ShowKingdom(name)


@handler("kingdom list")
def list_() -> ListKingdoms:
    """List the kingdoms."""
    return ListKingdoms()


spells_as(
    AddKingdom,
    "kingdom add NAME --treasury --population --militarism --income --supply=supplies "
    "--economy --loyalty --stability --unrest --alignment --government",
)
spells_as(
    SetKingdom,
    "kingdom set KINGDOM --population --income --economy --loyalty --stability --unrest "
    "--full --alignment --government --fame --infamy",
)
spells(
    OverrideKingdom,
    lambda c: line_words(
        "kingdom override", c.kingdom, c.statistic, c.value, clear=c.value is None, why=c.reason
    ),
)
spells_as(EnterBP, "kingdom bp KINGDOM AMOUNT REASON")
spells_as(WriteNote, "kingdom note TEXT --to=kingdom --to=others --public --turn")
spells_as(land.ClaimHexes, "kingdom claim KINGDOM HEXES --free")
spells_as(land.ReleaseHexes, "kingdom release KINGDOM HEXES --free")
spells_as(land.CedeHex, "kingdom cede KINGDOM HEX TO")
spells_as(land.ConquerHex, "kingdom conquer KINGDOM HEX")
spells_as(land.AnnexKingdom, "kingdom annex KINGDOM OTHER")
spells_as(RenameKingdom, "kingdom rename NAME NEW")
spells_as(RenameSettlement, "kingdom rename KINGDOM NEW --settlement")
spells_as(works.FoundSettlement, "kingdom settle KINGDOM NAME HEX --free")
spells_as(works.BuildWorks, "kingdom build KINGDOM WHAT PLACES --count --free --waive")
spells_as(works.DemolishWorks, "kingdom demolish KINGDOM WHAT PLACES --free")
spells_as(IssueEdict, "kingdom edict KINGDOM EDICT LEVEL")
spells_as(MakeKingdomCheck, "kingdom check KINGDOM ATTRIBUTE FACE")
spells_as(SendBP, "kingdom send KINGDOM TO AMOUNT")
spells_as(SetSupply, "kingdom supply KINGDOM RESOURCES --from=source --stop")
spells(
    SetStance,
    lambda c: line_words(
        "kingdom", "ally" if c.stance == "alliance" else c.stance, c.kingdom, c.other
    ),
)
spells_as(SetKingdomMode, "kingdom mode KINGDOM MODE")
