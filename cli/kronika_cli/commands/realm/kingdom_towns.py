"""`kingdom`: upgrades, damage and repair, and what else concerns one settlement."""

from kronika.rulesets.realm.kingdoms.commands import towns
from kronika_cli.commands.realm.kingdom import FREE, NAME, PLACES
from kronika_cli.handlers import handler
from kronika_cli.parsing.declarations import Words, argument, option
from kronika_cli.parsing.log_line import spells_as

BUILDING = argument("The building.", completes="building")
TOWN = argument("The settlement's name, or its hex.", "PLACE")


@handler("kingdom upgrade", "Aldor library Highkeep", "Aldor shop --to market")
def upgrade(
    name: str = NAME,
    what: str = BUILDING,
    places: Words = PLACES,
    to: str | None = option("What it becomes, if there is a choice.", "ID", completes="building"),
    free: bool = FREE,
) -> towns.UpgradeWorks:
    """Upgrade a building for the difference in price, or build on its rubble."""
    return towns.UpgradeWorks(name, what, to, places, free)


@handler("kingdom damage", "Aldor temple Highkeep", "Aldor granary --destroy")
def damage(
    name: str = NAME,
    what: str = BUILDING,
    places: Words = PLACES,
    destroy: bool = option("Leave only rubble, with Unrest for each lot."),
) -> towns.DamageWorks:
    """Damage a building, so that it gives nothing until it is repaired."""
    return towns.DamageWorks(name, what, places, destroy)


@handler("kingdom repair", "Aldor temple Highkeep")
def repair(
    name: str = NAME, what: str = BUILDING, places: Words = PLACES, free: bool = FREE
) -> towns.RepairWorks:
    """Repair a damaged building, for half its price."""
    return towns.RepairWorks(name, what, places, free)


@handler("kingdom describe", "Aldor Highkeep --water 2", "Aldor Highkeep --beast 9")
def describe(
    name: str = NAME,
    settlement: str = TOWN,
    water: int | None = option("How many of its districts' borders are water."),
    beast: int | None = option("The highest CR that its menagerie keeps.", "CR"),
) -> towns.DescribeSettlement:
    """Enter a settlement's water borders, or its menagerie's beast."""
    return towns.DescribeSettlement(name, settlement, water, beast)


@handler("kingdom capital", "Aldor Highkeep")
def capital(name: str = NAME, settlement: str = TOWN, free: bool = FREE) -> towns.MoveCapital:
    """Move the capital. Unrest follows at the turn's end."""
    return towns.MoveCapital(name, settlement, free)


spells_as(towns.UpgradeWorks, "kingdom upgrade KINGDOM OLD PLACES --to=new --free")
spells_as(towns.DamageWorks, "kingdom damage KINGDOM WHAT PLACES --destroy")
spells_as(towns.RepairWorks, "kingdom repair KINGDOM WHAT PLACES --free")
spells_as(towns.DescribeSettlement, "kingdom describe KINGDOM SETTLEMENT --water --beast")
spells_as(towns.MoveCapital, "kingdom capital KINGDOM SETTLEMENT --free")
