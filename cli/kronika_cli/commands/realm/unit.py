"""`unit`: the kinds of soldier that kingdoms may recruit."""

from kronika.rulesets.realm.armies.commands.units import AddUnitType, RemoveUnitType
from kronika.rulesets.realm.armies.queries import ListUnitTypes
from kronika.rulesets.realm.designs.commands import DeclineDesign, GiveDesign
from kronika_cli.commands.realm import army
from kronika_cli.handlers import REALM, first_word, handler
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import spells_as

first_word("unit", REALM, "Design the kinds of soldier that kingdoms may recruit.")

REQUIRED_CR = army.CR._replace(required=True)
UNIT_NAME = argument("The unit type's name.", "NAME")


@handler(
    "unit add",
    "Griffins --cr 5 --speed 6 --special flying --needs stable=2 --lore 3",
    "Shadows --cr 3 --kingdom Aldor",
)
def add(
    name: str = UNIT_NAME,
    cr: str = REQUIRED_CR,
    hit_die: int | None = army.HIT_DIE,
    speed: int | None = army.SPEED,
    mount_cr: str | None = army.MOUNT_CR,
    resources: Words = army.WITH,
    special: Words = army.SPECIAL,
    move_cost: Words = army.MOVE_COST,
    needs: Words = option("A building that the kingdom needs, and how many.", "BUILDING[=N]"),
    lore: int = option("The Lore that the kingdom needs."),
    kingdom: str | None = option("Whose own design it is. To the others it is a secret.", "NAME"),
) -> AddUnitType:
    """Design a unit type, with the buildings and Lore that recruiting it takes."""
    soldier = (cr, hit_die, speed, mount_cr, army.counted(resources), special)
    costs = army.move_costs(move_cost)
    return AddUnitType(name, *soldier, costs, army.counted(needs), lore, kingdom)


@handler("unit give", "Shadows Brevia --from Aldor")
def give(
    name: str = UNIT_NAME,
    kingdom: str = argument("The kingdom that gets it.", "KINGDOM"),
    giver: str | None = option(
        "Who gives it. Without this, it is not told.", "KINGDOM", flag="--from"
    ),
) -> GiveDesign:
    """Let a kingdom recruit another's own design."""
    return GiveDesign(name, kingdom, giver)


@handler("unit decline", 'Dragons "No dragon would serve you." --kingdom Aldor')
def decline(
    name: str = argument("The design that was asked for.", "NAME", completes=()),
    reason: Words = optional("Your words for the player."),
    kingdom: str = option("The kingdom that asked.", "NAME", required=True),
) -> DeclineDesign:
    """Turn down a design that a player asked for in his orders."""
    return DeclineDesign(name, kingdom, " ".join(reason))


@handler("unit remove", "Griffins")
def remove(name: str = UNIT_NAME) -> RemoveUnitType:
    """Withdraw a unit type. The armies already raised from it stay as they are."""
    return RemoveUnitType(name)


@handler("unit list")
def list_() -> ListUnitTypes:
    """List the unit types."""
    return ListUnitTypes()


@handler("unit show", "Griffins")
def show(name: str = UNIT_NAME) -> ListUnitTypes:
    """Show a unit type."""
    return ListUnitTypes(name)


spells_as(
    AddUnitType,
    "unit add NAME --cr --hit-die --speed --mount-cr --with=resources --special "
    "--move-cost=move_costs --needs=buildings --lore --kingdom",
)
spells_as(GiveDesign, "unit give NAME KINGDOM --from=giver")
spells_as(DeclineDesign, "unit decline NAME REASON --kingdom")
spells_as(RemoveUnitType, "unit remove NAME")
