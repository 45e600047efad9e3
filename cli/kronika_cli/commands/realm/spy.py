"""`spy`: checks made in secret, and what one kingdom learns of another."""

from kronika.rulesets.realm.spies.commands import MakeSecretCheck, ShowToSpies
from kronika.rulesets.realm.spies.queries import ListSpyReports
from kronika_cli.handlers import REALM, first_word, handler
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import spells_as

first_word(
    "spy", REALM, "Spies: checks made in secret, and one kingdom's secrets shown to another."
)


@handler("spy check", "Aldor economy --against Brevia", "Brevia stability 14 --dc 25 --bonus 2")
def check(
    name: str = argument("The kingdom.", "KINGDOM"),
    attribute: str = argument("economy, loyalty or stability.", completes="kingdom-statistic"),
    face: int | None = optional("The d20, if you threw a real one."),
    against: str | None = option("Against this kingdom's Control DC.", "KINGDOM"),
    dc: int | None = option("Against this number."),
    bonus: int = option("Added to the check."),
) -> MakeSecretCheck:
    """Make a kingdom's check in secret. No player learns of it."""
    return MakeSecretCheck(name, attribute, face, against, dc, bonus)


@handler(
    "spy show",
    "Aldor Brevia sheet treasury",
    "Aldor Brevia orders --turn 6",
    "Aldor Brevia nothing",
)
def show(
    name: str = argument("The kingdom that learns.", "KINGDOM"),
    other: str = argument("The kingdom that is spied on. It is not told.", "OTHER"),
    secrets: Words = argument(
        "sheet, treasury, orders, or nothing.", "WHAT...", completes="secret"
    ),
    turn: int | None = option("Which turn's orders. By default this one's, or else the last's."),
) -> ShowToSpies:
    """Show one kingdom another's sheet, treasury or orders, as they are now."""
    return ShowToSpies(name, other, secrets, turn)


@handler("spy reports", "Aldor")
def reports(name: str | None = optional("The kingdom.", "KINGDOM")) -> ListSpyReports:
    """Show the latest that a kingdom's spies have found, with its dates."""
    return ListSpyReports(name)


spells_as(MakeSecretCheck, "spy check KINGDOM ATTRIBUTE FACE --against --dc --bonus")
spells_as(ShowToSpies, "spy show KINGDOM OTHER SECRETS --turn")
