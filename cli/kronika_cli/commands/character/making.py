from collections.abc import Iterator
from typing import Annotated, Any

from typer import Argument, Context, Option

from kronika.characters.ranges import as_ranges
from kronika.core.text import N_, _
from kronika.roster.adding import AddCharacter, CharactersAdded
from kronika.roster.advancing import SetCharacter
from kronika.roster.statistics import CharacterStatistics
from kronika_cli.commands.character import Names, app
from kronika_cli.handlers import Call, shows
from kronika_projections.document import Block, Line

Player = Annotated[bool | None, Option("--player/--no-player", help=N_("A player character."))]
Minor = Annotated[
    bool | None,
    Option("--minor/--no-minor", help=N_("A minor character, who falls easily (Syndrom Rolanda).")),
]
Fencing = Annotated[int | None, Option(help=N_("Monastyr: Fencing (Fechtunek)."))]
Skill = Annotated[int | None, Option(help=N_("Monastyr: skill with the weapon."))]
Endurance = Annotated[int | None, Option(help=N_("Monastyr: Endurance (Wytrwałość)."))]
Dice = Annotated[int | None, Option(help=N_("Monastyr: dice each round, if not 3."))]
Shooting = Annotated[
    int | None, Option(help=N_("Monastyr: Shooting. It comes with a loaded pistol."))
]
GunSkill = Annotated[int | None, Option(help=N_("Monastyr: skill with guns."))]
Weapon = Annotated[
    str | None, Option(metavar="WEAPON", help=N_("Monastyr: rapier, sword, battle or musket."))
]
School = Annotated[str | None, Option(metavar="SCHOOL", help=N_("Monastyr: a fencing school."))]
Has = Annotated[
    list[str] | None, Option(metavar="PROFICIENCY", help=N_("Monastyr: a proficiency."))
]
Cloak = Annotated[bool | None, Option("--cloak/--no-cloak", help=N_("Monastyr: wears a cloak."))]
Officer = Annotated[bool | None, Option("--officer/--no-officer", help=N_("Monastyr: an officer."))]
BuildWorks = Annotated[int | None, Option(help=N_("Monastyr: Build, to derive Fencing."))]
Dexterity = Annotated[int | None, Option(help=N_("Monastyr: Dexterity, to derive Fencing."))]
Wit = Annotated[int | None, Option(help=N_("Monastyr: Wit, to derive Fencing."))]
Combat = Annotated[int | None, Option(help=N_("Wstęga: Combat dice (Walka)."))]
Stamina = Annotated[int | None, Option(help=N_("Wstęga: full Stamina (Wytrzymałość)."))]
Agility = Annotated[int | None, Option(help=N_("Wstęga: Agility dice (Sprawność), if not 1."))]
Regeneration = Annotated[int | None, Option(help=N_("Wstęga: Stamina regained after each clash."))]
MinionOf = Annotated[str | None, Option(metavar="NAME", help=N_("Wstęga: the minion's boss."))]


def statistics_of(ctx: Context) -> CharacterStatistics:
    """The options that are named like statistics."""
    given: dict[str, Any] = {
        k: v for k, v in ctx.params.items() if k in CharacterStatistics.__struct_fields__
    }
    for key in ("has", "lacks"):
        given[key] = tuple(
            part for word in given.get(key) or () for part in word.split(",") if part
        )
    return CharacterStatistics(**given)


@app.command(
    "add",
    help=N_("Make a character, with statistics for Monastyr, for Wstęga or for both."),
    epilog="character add Anna --player --fencing 15 --skill 4 --endurance 13 --school agaria\n"
    "character add M --count 20 --minor --fencing 9 --skill 1 --endurance 9\n"
    "character add Troll --combat 3 --stamina 2 --regeneration 1",
)
def add(
    ctx: Context,
    name: Annotated[str, Argument(help=N_("The character."))],
    count: Annotated[int | None, Option(help=N_("Make so many: NAME1, NAME2 and so on."))] = None,
    player: Player = None,
    minor: Minor = None,
    fencing: Fencing = None,
    skill: Skill = None,
    endurance: Endurance = None,
    dice: Dice = None,
    shooting: Shooting = None,
    gun_skill: GunSkill = None,
    weapon: Weapon = None,
    school: School = None,
    has: Has = None,
    cloak: Cloak = None,
    officer: Officer = None,
    build: BuildWorks = None,
    dexterity: Dexterity = None,
    wit: Wit = None,
    combat: Combat = None,
    stamina: Stamina = None,
    agility: Agility = None,
    regeneration: Regeneration = None,
    minion_of: MinionOf = None,
) -> AddCharacter:
    return AddCharacter(name, statistics_of(ctx), count)


@app.command(
    "set",
    help=N_("Give statistics new values. Wounds stay; `none` takes away a school or a boss."),
    epilog='character set Anna --fencing 16 --cloak --why "a winter in Kord"',
)
def set_(
    ctx: Context,
    names: Names,
    player: Player = None,
    minor: Minor = None,
    fencing: Fencing = None,
    skill: Skill = None,
    endurance: Endurance = None,
    dice: Dice = None,
    shooting: Shooting = None,
    gun_skill: GunSkill = None,
    weapon: Weapon = None,
    school: School = None,
    has: Has = None,
    lacks: Annotated[
        list[str] | None,
        Option(metavar="PROFICIENCY", help=N_("Monastyr: a proficiency to take away.")),
    ] = None,
    cloak: Cloak = None,
    officer: Officer = None,
    build: BuildWorks = None,
    dexterity: Dexterity = None,
    wit: Wit = None,
    combat: Combat = None,
    stamina: Stamina = None,
    agility: Agility = None,
    regeneration: Regeneration = None,
    minion_of: MinionOf = None,
) -> SetCharacter:
    return SetCharacter(tuple(names), statistics_of(ctx), Call.of(ctx).options.why)


@shows(CharactersAdded)
def _added(added: CharactersAdded) -> Iterator[Block]:
    if len(added.names) == 1:
        yield Line(_("New character: {name}.", name=added.names[0]))
    else:
        yield Line(_("New characters: {names}.", names=", ".join(as_ranges(added.names))))
