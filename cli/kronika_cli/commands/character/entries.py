from typing import Annotated

from typer import Argument, Context, Option

from kronika.core.names import fold
from kronika.core.text import N_
from kronika.roster.advancing import AdvanceCharacter, LearnTrait
from kronika.roster.entries import ReloadGuns, ScarCharacter, SetBlade, SetCharacterStatus
from kronika.roster.health import HealCharacter, WoundCharacter
from kronika_cli.commands.character import Names, app
from kronika_cli.grammar import number
from kronika_cli.handlers import Call

Name = Annotated[str, Argument(metavar="NAME", help=N_("A name, or a range such as M1-5."))]

_OUTCOMES = {"pass": True, "zdany": True, "fail": False, "oblany": False, "niezdany": False}


def _why(ctx: Context) -> str:
    return Call.of(ctx).options.why


@app.command(
    "wound",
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


@app.command(
    "heal",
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


@app.command(
    "scar", help=N_("Enter a lasting scar."), epilog='character scar Anna "across the cheek"'
)
def scar(
    ctx: Context,
    name: Name,
    text: Annotated[list[str] | None, Argument(help=N_("What it is, or who left it."))] = None,
) -> ScarCharacter:
    return ScarCharacter((name,), " ".join(text or []), _why(ctx))


@app.command(
    "status",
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


@app.command(
    "blade",
    help=N_("Enter a broken, lost or sheathed blade, or a new one."),
    epilog="character blade Anna broken\ncharacter blade Anna ready",
)
def blade(
    ctx: Context,
    names: Names,
    state: Annotated[str, Argument(metavar="BLADE", help=N_("ready, sheathed, broken or lost."))],
) -> SetBlade:
    return SetBlade(tuple(names), state, _why(ctx))


@app.command("reload", help=N_("Load empty guns."), epilog="character reload Anna")
def reload(ctx: Context, names: Names) -> ReloadGuns:
    return ReloadGuns(tuple(names), _why(ctx))


@app.command(
    "advance",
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


@app.command(
    "learn",
    help=N_("Learn a proficiency or a fencing school."),
    epilog="character learn Anna disarm",
)
def learn(
    ctx: Context,
    name: Name,
    trait: Annotated[list[str], Argument(metavar="TRAIT", help=N_("Its id, or its name."))],
) -> LearnTrait:
    return LearnTrait((name,), " ".join(trait), _why(ctx))
