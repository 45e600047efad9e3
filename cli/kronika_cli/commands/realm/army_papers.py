"""`army`, on paper: rosters, an army's sheet and its standing orders."""

from pathlib import PureWindowsPath

from kronika.core import BadInput
from kronika.rulesets.realm.armies.commands.recruitment import ImportArmies
from kronika.rulesets.realm.armies.queries import ListArmies, ShowKnownArmy
from kronika.rulesets.realm.battles.commands.orders import GiveStandingOrders, ShowStandingOrders
from kronika_cli.commands.realm.army import ARMY_NAME
from kronika_cli.handlers import Call, handler, task
from kronika_cli.output.destination import SEMICOLONS
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells
from kronika_cli.parsing.options import READING
from kronika_projections.views.realm.armies import ExportedArmies

OF_KINGDOM = option("Only this kingdom's armies.", "NAME")


@handler("army import", "roster.xlsx", "aldor.csv --kingdom Aldor")
def import_(
    call: Call,
    file: str = argument("A row an army, with at least the columns name, cr and soldiers."),
    kingdom: str | None = option("The kingdom of the rows that name none.", "NAME"),
) -> ImportArmies:
    """Enter the armies of a CSV or xlsx roster: all of them, or none."""
    from kronika.formats.rosters import read_roster

    return read_roster(call.read_bytes(file), PureWindowsPath(file).name, kingdom)


@task("army export", "roster.xlsx", "--kingdom Aldor", takes=READING)
def export(
    call: Call,
    file: str | None = optional("A .csv or .xlsx file. Without one, CSV is printed."),
    kingdom: str | None = OF_KINGDOM,
    semicolons: bool = SEMICOLONS,
) -> ExportedArmies:
    """Write the armies in service as a roster that `army import` reads."""
    from kronika.formats.rosters import roster_csv, roster_xlsx

    armies = call.ask(ListArmies(kingdom)).armies
    text = roster_csv(armies, semicolons=semicolons)
    if file is None:
        return ExportedArmies(len(armies), csv=text)
    workbook = file.lower().endswith(".xlsx")
    # Without its mark, Excel reads UTF-8 as the local code page.
    call.write(file, roster_xlsx(armies) if workbook else text.encode("utf-8-sig"))
    return ExportedArmies(len(armies), file, None, tuple(a.name for a in armies if a.overridden))


@handler("army show", "Spears")
def show(name: str = ARMY_NAME) -> ShowKnownArmy:
    """Show an army, and where each of its numbers comes from."""
    return ShowKnownArmy(name)


@handler("army list", "", "--kingdom Aldor --all")
def list_(
    kingdom: str | None = OF_KINGDOM,
    with_gone: bool = option("Also those destroyed, deserted or disbanded.", flag="--all"),
) -> ListArmies:
    """List the armies."""
    return ListArmies(kingdom, with_gone)


@handler(
    "army orders",
    'Guard "cautious; potions under half HP; withdraw under 5 HP"',
    'Guard "ostrożnie; mikstury poniżej połowy HP; odwrót poniżej 5 HP"',
    "Guard",
)
def orders(
    army: str = argument("The army.", "NAME"),
    words: Words = optional(
        "In English or Polish. They replace the old ones.",
        "ORDERS",
        completes="strategy tactic army",
    ),
    clear: bool = option("Take its orders away."),
) -> GiveStandingOrders | ShowStandingOrders:
    """Give an army its standing orders for battles, or show them."""
    if words and clear:
        raise BadInput.of("orders-or-clear")
    if words or clear:
        return GiveStandingOrders(army, " ".join(words))
    return ShowStandingOrders(army)


spells(GiveStandingOrders, lambda c: line_words("army orders", c.army, c.text, clear=not c.text))
