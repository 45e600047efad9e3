"""`character`."""

from typing import Annotated, Any

from typer import Argument, Context, Option

from kronika.core.i18n import N_, _, ngettext
from kronika.core.names import fold
from kronika.core.notation import number
from kronika.rulesets.characters.commands.advancement import (
    AdvanceCharacter,
    LearnTrait,
    SetCharacter,
)
from kronika.rulesets.characters.commands.condition import (
    HealCharacter,
    ReloadGuns,
    ScarCharacter,
    SetBlade,
    SetCharacterStatus,
    WoundCharacter,
)
from kronika.rulesets.characters.commands.creation import (
    AddCharacter,
    ExportCharacters,
    ImportCharacters,
)
from kronika.rulesets.characters.commands.statistics import CharacterStatistics
from kronika.rulesets.characters.queries import ListCharacters, ShowCharacter
from kronika_cli.handlers import FIGHTS, Call, Reply, Task, first_word, handler
from kronika_cli.parsing.options import PAST
from kronika_projections.document import Line

first_word("character", FIGHTS, N_("Characters: their sheets, wounds, healing and advancement."))

Names = Annotated[list[str], Argument(metavar="NAME...", help=N_("Names, or ranges such as M1-5."))]

Name = Annotated[str, Argument(metavar="NAME", help=N_("A name, or a range such as M1-5."))]

_OUTCOMES = {"pass": True, "zdany": True, "fail": False, "oblany": False, "niezdany": False}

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
Build = Annotated[int | None, Option(help=N_("Monastyr: Build, to derive Fencing."))]
Dexterity = Annotated[int | None, Option(help=N_("Monastyr: Dexterity, to derive Fencing."))]
Wit = Annotated[int | None, Option(help=N_("Monastyr: Wit, to derive Fencing."))]
Combat = Annotated[int | None, Option(help=N_("Wstęga: Combat dice (Walka)."))]
Stamina = Annotated[int | None, Option(help=N_("Wstęga: full Stamina (Wytrzymałość)."))]
Agility = Annotated[int | None, Option(help=N_("Wstęga: Agility dice (Sprawność), if not 1."))]
Regeneration = Annotated[int | None, Option(help=N_("Wstęga: Stamina regained after each clash."))]
MinionOf = Annotated[str | None, Option(metavar="NAME", help=N_("Wstęga: the minion's boss."))]


def _why(ctx: Context) -> str:
    return Call.of(ctx).options.why


@handler(
    "character wound",
    help=N_("Enter a wound: of a severity in Monastyr, or a point of Stamina in Wstęga."),
    epilog='character wound Anna light --why "fell from the mast"\n'
    "character wound Anna heavy 4 17 9\ncharacter wound Troll --stamina 2",
)
def wound(
    ctx: Context,
    name: Name,
    severity: Annotated[
        str, Argument(metavar="SEVERITY", help=N_("scratch, light, heavy or mortal."))
    ] = "",
    test: Annotated[
        list[str] | None,
        Argument(metavar="pass|fail|FACES", help=N_("The Endurance test; else the program rolls.")),
    ] = None,
    penalty: Annotated[int | None, Option(help=N_("The wound's penalty, with no test."))] = None,
    stamina: Annotated[int | None, Option(help=N_("Stamina lost, if not 1."))] = None,
    by: Annotated[str, Option(metavar="NAME", help=N_("Who dealt it."))] = "",
) -> WoundCharacter:
    endured = _OUTCOMES.get(fold(" ".join(test or [])))
    faces = tuple(map(number, test or [])) if endured is None else ()
    return WoundCharacter((name,), severity, endured, faces, penalty, stamina, by, _why(ctx))


@handler(
    "character heal",
    help=N_("Heal all wounds and Stamina, or a part. Whoever is well enough stands again."),
    epilog="character heal Anna M1-5\ncharacter heal Anna --wound light",
)
def heal(
    ctx: Context,
    names: Names,
    wound: Annotated[str, Option(metavar="SEVERITY", help=N_("Only one such wound."))] = "",
    stamina: Annotated[int | None, Option(help=N_("Only so much Stamina."))] = None,
    scars: Annotated[
        bool, Option("--scars", help=N_("Only the scars, which otherwise last."))
    ] = False,
) -> HealCharacter:
    return HealCharacter(tuple(names), wound, stamina, scars, _why(ctx))


@handler(
    "character scar",
    help=N_("Enter a lasting scar."),
    epilog='character scar Anna "across the cheek"',
)
def scar(
    ctx: Context,
    name: Name,
    text: Annotated[list[str] | None, Argument(help=N_("What it is, or who left it."))] = None,
) -> ScarCharacter:
    return ScarCharacter((name,), " ".join(text or []), _why(ctx))


@handler(
    "character status",
    help=N_("Enter a death, or another status."),
    epilog='character status M4 dead --why "bled out"\ncharacter status M1-5 standing',
)
def status(
    ctx: Context,
    names: Names,
    status: Annotated[
        str,
        Argument(metavar="STATUS", help=N_("standing, out, dead, fled, disarmed or surrendered.")),
    ],
) -> SetCharacterStatus:
    return SetCharacterStatus(tuple(names), status, _why(ctx))


@handler(
    "character blade",
    help=N_("Enter a broken, lost or sheathed blade, or a new one."),
    epilog="character blade Anna broken\ncharacter blade Anna ready",
)
def blade(
    ctx: Context,
    names: Names,
    state: Annotated[str, Argument(metavar="BLADE", help=N_("ready, sheathed, broken or lost."))],
) -> SetBlade:
    return SetBlade(tuple(names), state, _why(ctx))


@handler("character reload", help=N_("Load empty guns."), epilog="character reload Anna")
def reload(ctx: Context, names: Names) -> ReloadGuns:
    return ReloadGuns(tuple(names), _why(ctx))


@handler(
    "character advance",
    help=N_("Raise a statistic."),
    epilog='character advance Anna fencing --why "a winter in Kord"\n'
    "character advance Warrior stamina 2",
)
def advance(
    ctx: Context,
    name: Name,
    statistic: Annotated[
        str, Argument(metavar="STATISTIC", help=N_("Such as fencing, skill, combat or stamina."))
    ],
    by: Annotated[int, Argument(metavar="N", help=N_("By how much."))] = 1,
) -> AdvanceCharacter:
    return AdvanceCharacter((name,), statistic, by, _why(ctx))


@handler(
    "character learn",
    help=N_("Learn a proficiency or a fencing school."),
    epilog="character learn Anna disarm",
)
def learn(
    ctx: Context,
    name: Name,
    trait: Annotated[list[str], Argument(metavar="TRAIT", help=N_("Its id, or its name."))],
) -> LearnTrait:
    return LearnTrait((name,), " ".join(trait), _why(ctx))


@handler(
    "character import",
    help=N_("Make characters from a TOML, CSV or xlsx file: all of them, or none."),
    epilog="character import crew.csv",
)
def import_(
    ctx: Context,
    file: Annotated[str, Argument(metavar="FILE", help=N_("Headings may be English or Polish."))],
) -> ImportCharacters:
    from kronika.formats.characters import read_characters

    call = Call.of(ctx)
    return read_characters(call.read_bytes(file), call.path(file).name)


@handler(
    "character export",
    help=N_("Write characters, with their wounds and scars, to a TOML or CSV file."),
    epilog="character export crew.csv\ncharacter export heroes.toml Anna Borys",
)
def export(
    file: Annotated[str, Argument(metavar="FILE", help=N_("Its name ends in .toml or .csv."))],
    names: Annotated[
        list[str] | None, Argument(metavar="NAME...", help=N_("Names or ranges; else everyone."))
    ] = None,
) -> Task:
    def run(call: Call) -> Reply:
        from kronika.formats.characters import write_characters

        records = call.ask(ExportCharacters(tuple(names or ())))
        call.write(file, write_characters(records, file))
        text = ngettext(
            "{n} character written to {path}.",
            "{n} characters written to {path}.",
            len(records),
            path=file,
        )
        lines = [Line(text)]
        cast = call.ask(ListCharacters(tuple(names or ()))).characters
        if others := ", ".join(who.name for who in cast if who.sheets):
            left_out = _("The file holds no sheets of other games: {names}.", names=others)
            lines.append(Line(left_out, "warning"))
        return Reply({"file": file, "characters": len(records)}, lambda: lines)

    return Task(run, PAST)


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


@handler(
    "character add",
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
    build: Build = None,
    dexterity: Dexterity = None,
    wit: Wit = None,
    combat: Combat = None,
    stamina: Stamina = None,
    agility: Agility = None,
    regeneration: Regeneration = None,
    minion_of: MinionOf = None,
) -> AddCharacter:
    return AddCharacter(name, statistics_of(ctx), count)


@handler(
    "character set",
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
    build: Build = None,
    dexterity: Dexterity = None,
    wit: Wit = None,
    combat: Combat = None,
    stamina: Stamina = None,
    agility: Agility = None,
    regeneration: Regeneration = None,
    minion_of: MinionOf = None,
) -> SetCharacter:
    return SetCharacter(tuple(names), statistics_of(ctx), Call.of(ctx).options.why)


@handler(
    "character show", help=N_("Show a character's sheet and state."), epilog="character show Anna"
)
def show(name: Annotated[str, Argument(help=N_("The character."))]) -> ShowCharacter:
    return ShowCharacter(name)


@handler(
    "character list", help=N_("List the characters."), epilog="character list\ncharacter list M1-5"
)
def list_(
    names: Annotated[
        list[str] | None, Argument(metavar="NAME...", help=N_("Names, or ranges such as M1-5."))
    ] = None,
    standing: Annotated[bool, Option("--standing", help=N_("Only those who can fight."))] = False,
) -> ListCharacters:
    return ListCharacters(tuple(names or ()), standing)
