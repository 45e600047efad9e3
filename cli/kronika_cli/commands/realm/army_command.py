"""`army`, for its commander, and for merging, splitting and quartering it."""

from kronika.core import BadInput
from kronika.rulesets.realm.armies.commands import camp, reorganisation
from kronika.rulesets.realm.commanders import commands
from kronika.rulesets.realm.commanders.queries import ListCommanders
from kronika_cli.commands.realm import army
from kronika_cli.handlers import handler
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import line_words, spells, spells_as

LOST_ARMY = argument("The army that he has led.", "NAME")


@handler(
    "army commander",
    'Spears "Marshal Orla" --charisma 3 --level 6 --ranks 5 --boon defensive',
    "Spears --level 7",
)
def commander(
    name: str = army.ARMY_NAME,
    commander: str = optional("The commander's name. Without it, the one who leads it now."),
    charisma: int | None = option("His Charisma modifier."),
    level: int | None = option("His level."),
    ranks: int | None = option("His ranks in the soldier's profession."),
    feat: bool | None = option("He has the Leadership feat.", flag="--leadership/--no-leadership"),
    role: str | None = option("His role among the kingdom's leaders, or none.", "ID", completes=()),
    boon: Words = option("A boon, such as triage or bonus-tactic=taunt.", "BOON"),
) -> commands.DescribeCommander:
    """Enter a commander's sheet, from which his bonus and his room for boons follow."""
    sheet = charisma, level, ranks, feat, role
    return commands.DescribeCommander(name, commander, *sheet, boon)


@handler("army commanders", "", "--kingdom Aldor")
def commanders(kingdom: str | None = option("Only this kingdom's.", "NAME")) -> ListCommanders:
    """List the commanders, with their boons: in the field, captive, free or dead."""
    return ListCommanders(kingdom)


@handler("army dismiss", "Spears", "Spears --double-pay")
def dismiss(
    name: str = army.ARMY_NAME,
    double_pay: bool = option("Pay it twice its upkeep, so that its Morale holds."),
) -> commands.RemoveCommander:
    """Leave an army with no commander. It then loses 1 Morale a turn."""
    return commands.RemoveCommander(name, double_pay)


@handler("army transfer", "Spears --to Guard")
def transfer(
    name: str = LOST_ARMY, to: str = option("The army that he is to lead.", "ARMY", required=True)
) -> commands.TransferCommander:
    """Move an army's commander, with his boons, to another army."""
    return commands.TransferCommander(name, to)


@handler("army boon", "Spears triage", "Spears bonus-tactic=taunt", "Spears loyalty --next")
def boon(
    name: str = army.ARMY_NAME,
    boon: str = argument("A boon, such as triage or bonus-tactic=taunt.", "BOON"),
    free: bool = option("Whatever his Leadership and his room for boons."),
    remove: bool = option("Take it away."),
    seek: bool = option("Only name it as the one that his next victory wins.", flag="--next"),
) -> commands.GrantBoon | commands.RemoveBoon | commands.SeekBoon:
    """Give an army's commander a boon."""
    if free + remove + seek > 1:
        raise BadInput.of("one-boon-option")
    if remove or seek:
        return commands.RemoveBoon(name, boon) if remove else commands.SeekBoon(name, boon)
    return commands.GrantBoon(name, boon, free)


@handler("army ransom", "Spears", "Spears --free")
def ransom(
    name: str = LOST_ARMY, free: bool = option("He is let go or rescued, and nothing is paid.")
) -> commands.RansomCommander:
    """Pay the captor for the commander of a lost army."""
    return commands.RansomCommander(name, free)


@handler("army reserve", "Guard", "Guard --leave")
def reserve(
    name: str = army.ARMY_NAME, leave: bool = option("Call it out, and free its quarters.")
) -> camp.ReserveArmy:
    """Quarter an army in its settlement, at a quarter of its upkeep, until it marches."""
    return camp.ReserveArmy(name, leave)


@handler("army forage", "Rangers")
def forage(name: str = army.ARMY_NAME) -> camp.Forage:
    """Live off the land this turn: half the upkeep and half the speed. It takes that boon."""
    return camp.Forage(name)


@handler("army cure", "Spears")
def cure(name: str = army.ARMY_NAME) -> camp.CureArmy:
    """Rid an army of its disease."""
    return camp.CureArmy(name)


@handler("army merge", "Spears Pikes")
def merge(
    name: str = army.ARMY_NAME, other: str = argument("The army that joins it.", "ARMY")
) -> reorganisation.MergeArmies:
    """Make two armies of one kind and size into one of the next size."""
    return reorganisation.MergeArmies(name, other)


@handler("army split", "Spears Pikes")
def split(
    name: str = army.ARMY_NAME,
    new: str = argument("The name of the new army.", "NEW", completes=()),
) -> reorganisation.SplitArmy:
    """Part an army into two of the size below. Each loses 1 Morale."""
    return reorganisation.SplitArmy(name, new)


@handler("army reform", "Spears")
def reform(name: str = army.ARMY_NAME) -> reorganisation.ReformArmy:
    """Make an army at half its HP or less into a whole one of the size below."""
    return reorganisation.ReformArmy(name)


spells_as(
    commands.DescribeCommander,
    "army commander NAME COMMANDER --charisma --level --ranks "
    "--leadership/--no-leadership=feat --role --boon=boons",
)
spells_as(commands.RemoveCommander, "army dismiss NAME --double-pay")
spells_as(commands.TransferCommander, "army transfer NAME --to")
spells_as(commands.GrantBoon, "army boon NAME BOON --free")
spells(commands.RemoveBoon, lambda c: line_words("army boon", c.name, c.boon, remove=True))
spells(commands.SeekBoon, lambda c: line_words("army boon", c.name, c.boon, next=True))
spells_as(commands.RansomCommander, "army ransom NAME --free")
spells_as(camp.ReserveArmy, "army reserve NAME --leave")
spells_as(camp.Forage, "army forage NAME")
spells_as(camp.CureArmy, "army cure NAME")
spells_as(reorganisation.MergeArmies, "army merge NAME OTHER")
spells_as(reorganisation.SplitArmy, "army split NAME NEW")
spells_as(reorganisation.ReformArmy, "army reform NAME")
