"""`kingdom`: leaders, standing choices, and how it has grown."""

from kronika.rulesets.realm.council.commands import DismissLeader, NameLeader
from kronika.rulesets.realm.kingdoms.commands.government import SetPolicy
from kronika_cli.commands.realm.effects import read_changes
from kronika_cli.commands.realm.kingdom import NAME
from kronika_cli.handlers import Call, Reply, handler, task
from kronika_cli.parsing.declarations import Words, argument, option, optional
from kronika_cli.parsing.log_line import spells_as
from kronika_cli.parsing.options import READING
from kronika_projections.growth import USUAL_TURNS, kingdom_history

CALMLY = option("The game master's grant, or opening state: no Unrest, no check.")


@handler(
    "kingdom leader",
    "Aldor ruler Ada --bonus 3 --attribute economy --free",
    "Aldor treasurer Bede --ability int=3 --ability wis=1 --leadership",
    "Aldor general Cora --absent",
)
def leader(
    name: str = NAME,
    role: str = argument("One of those that `rules realm.roles` lists.", "ROLE"),
    person: str = argument(
        "A name. If a character has it, the leader is he.", completes="character"
    ),
    bonus: int | None = option("What he adds in all, if you keep his sheet yourself."),
    attribute: Words = option(
        "What a ruler or a spymaster adds to. Can be repeated.", "ID", completes="kingdom-statistic"
    ),
    ability: Words = option(
        "An ability modifier, such as cha=3. Can be repeated.", "ID=N", completes=()
    ),
    leadership: bool | None = option(
        "He has the Leadership feat.", flag="--leadership/--no-leadership"
    ),
    absent: bool | None = option("He is away, so the role is vacant.", flag="--absent/--present"),
    hex: str | None = option("Where he stays, to hold land that is cut off.", "HEX"),
    wed: bool = option("He rules beside the present ruler."),
    free: bool = CALMLY,
) -> NameLeader:
    """Give a person a role in the kingdom's council, or change his figures."""
    figures = bonus, attribute, read_changes(ability), leadership
    return NameLeader(name, role, person, *figures, absent, hex, wed, free)


@handler("kingdom dismiss", "Aldor treasurer", "Aldor Ada --died")
def dismiss(
    name: str = NAME,
    who: str = argument("The role, or its holder.", "ROLE"),
    died: bool = option("He has died, which brings no Unrest by itself."),
    free: bool = CALMLY,
) -> DismissLeader:
    """Empty a role in the council."""
    return DismissLeader(name, who, died, free)


@handler("kingdom policy", "Aldor enforcer on", "Aldor renown infamy", "Aldor forfeit 0305 0304")
def policy(
    name: str = NAME,
    choice: str = argument(
        "enforcer, renown or forfeit.", completes=("enforcer", "renown", "forfeit")
    ),
    value: Words = optional("on or off; fame or infamy; the hexes to lose first.", completes=()),
) -> SetPolicy:
    """Set a standing choice: whether the enforcer acts, what growth brings, what Unrest takes."""
    return SetPolicy(name, choice, value)


@task("kingdom history", "Aldor", "Aldor --last 40", takes=READING)
def history(
    call: Call,
    name: str = NAME,
    last: int = option("How many turns back.", "N", default=USUAL_TURNS),
) -> Reply:
    """Show how a kingdom's attributes and its settlements have grown, turn by turn."""
    return call.reply(kingdom_history(call.campaign, name, last, **call.view))


spells_as(
    NameLeader,
    "kingdom leader KINGDOM ROLE PERSON --bonus --attribute=attributes --ability=abilities "
    "--leadership/--no-leadership --absent/--present --hex --wed --free",
)
spells_as(DismissLeader, "kingdom dismiss KINGDOM WHO --died --free")
spells_as(SetPolicy, "kingdom policy KINGDOM POLICY WORDS")
