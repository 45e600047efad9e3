from typing import Annotated

from typer import Argument

from kronika.core.errors import BadInput
from kronika.core.text import N_, _
from kronika.wstega.ending import EndClashFight, LeaveClashFight
from kronika.wstega.starting import (
    FightOn,
    JoinClashFight,
    RegroupClashFight,
    StartClashFight,
    StartDuel,
)
from kronika_cli.commands.clash import app
from kronika_cli.grammar import split_sides

Names = Annotated[list[str], Argument(metavar="NAME...", help=N_("Names, or ranges such as M1-5."))]


def _glued(words: list[str]) -> list[str]:
    """Read `A + B` as `A+B`."""
    groups: list[str] = []
    for index, word in enumerate(words):
        if groups and "+" in (pair := (word, words[index - 1])) and "vs" not in pair:
            groups[-1] += word
        else:
            groups.append(word)
    return groups


@app.command(
    "start",
    help=N_("Start a fight. Minions come with their boss."),
    epilog="clash start Warrior Rogue vs Bandit\nclash start Gob1-5+ Troll vs Warrior+Rogue",
)
def start(
    words: Annotated[
        list[str],
        Argument(
            metavar="NAME... vs NAME...",
            help=N_("A+B+C and Gob1-5+ are groups, each known by its first member."),
        ),
    ],
) -> StartClashFight:
    return StartClashFight(*split_sides(_glued(words)))


@app.command(
    "duel",
    help=N_("Start a fight of one against one, in which only the attacker wounds."),
    epilog="clash duel Warrior vs Rogue",
)
def duel(
    words: Annotated[list[str], Argument(metavar="NAME vs NAME", help=N_("The two duellists."))],
) -> StartDuel:
    first, second = split_sides(words)
    if len(words) != 3:
        raise BadInput(_("A duel is one against one."), _("For more, use `clash start`."))
    return StartDuel(first[0], second[0])


@app.command(
    "join",
    help=N_("Bring fighters into a fight, between clashes."),
    epilog="clash join Squire with Warrior\nclash join Wolf1-3+ vs Warrior",
)
def join(
    words: Annotated[
        list[str],
        Argument(
            metavar="NAME... with|vs NAME",
            help=N_("The newcomers, then an ally or an opponent who is already fighting."),
        ),
    ],
) -> JoinClashFight:
    if len(words) < 3 or words[-2].lower() not in ("with", "vs"):
        raise BadInput(
            _("Say whose side they take."),
            _("Write {usage}.", usage="clash join NAME... with|vs NAME"),
        )
    return JoinClashFight(tuple(_glued(words[:-2])), words[-1], words[-2].lower() == "vs")


@app.command(
    "regroup",
    help=N_("Form or break up groups, between clashes."),
    epilog="clash regroup Warrior+Rogue\nclash regroup Gob1+Gob2 Gob3",
)
def regroup(
    groups: Annotated[
        list[str],
        Argument(metavar="NAME...", help=N_("A+B is a group; a name alone leaves its group.")),
    ],
) -> RegroupClashFight:
    return RegroupClashFight(tuple(_glued(groups)))


@app.command("leave", help=N_("Take fighters out of a fight."), epilog="clash leave Rogue")
def leave(names: Names) -> LeaveClashFight:
    return LeaveClashFight(tuple(names), "standing")


@app.command("flee", help=N_("Fighters run away, with no roll."), epilog="clash flee Gob1-5")
def flee(names: Names) -> LeaveClashFight:
    return LeaveClashFight(tuple(names), "fled")


@app.command("surrender", help=N_("Let fighters surrender."), epilog="clash surrender Gob1-5")
def surrender(names: Names) -> LeaveClashFight:
    return LeaveClashFight(tuple(names), "surrendered")


@app.command(
    "fight-on",
    help=N_("A player character at Stamina 0 fights on. The next wound kills."),
    epilog="clash fight-on Rogue",
)
def fight_on(name: Annotated[str, Argument(help=N_("The character."))]) -> FightOn:
    return FightOn(name)


@app.command("end", help=N_("Stop a fight with no winner."), epilog="clash end")
def end(
    name: Annotated[
        str, Argument(help=N_("The fight or any fighter in it, if several are open."))
    ] = "",
) -> EndClashFight:
    return EndClashFight(fight=name)
