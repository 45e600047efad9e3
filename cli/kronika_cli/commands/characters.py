"""`character`."""

from collections.abc import Iterable
from typing import Any

from kronika.core.i18n import _, ngettext
from kronika.core.names import fold
from kronika.core.notation import number
from kronika.rulesets.characters.commands import advancement, condition, creation
from kronika.rulesets.characters.commands.renaming import RenameCharacter
from kronika.rulesets.characters.commands.statistics import CharacterStatistics
from kronika.rulesets.characters.queries import ListCharacters, ShowCharacter
from kronika_cli.handlers import FIGHTS, Call, Reply, first_word, handler, task
from kronika_cli.output.destination import SEMICOLONS
from kronika_cli.parsing.declarations import Words, argument, group, option, optional
from kronika_cli.parsing.log_line import line_words, spells, spells_as
from kronika_cli.parsing.options import PAST
from kronika_projections.document import Line

first_word("character", FIGHTS, "Characters: their sheets, wounds, healing and advancement.")

NAMES = argument("Names, or ranges such as M1-5.", "NAME...")
NAME = argument("A name, or a range such as M1-5.", "NAME")

_OUTCOMES = {"pass": True, "zdany": True, "fail": False, "oblany": False, "niezdany": False}


@handler(
    "character wound",
    'Anna light --why "fell from the mast"',
    "Anna heavy 4 17 9",
    "Troll --stamina 2",
)
def wound(
    call: Call,
    name: str = NAME,
    severity: str = optional("scratch, light, heavy or mortal.", "SEVERITY"),
    test: Words = optional("The Endurance test; else the program rolls.", "pass|fail|FACES"),
    penalty: int | None = option("The wound's penalty, with no test."),
    stamina: int | None = option("Stamina lost, if not 1."),
    by: str = option("Who dealt it.", "NAME"),
) -> condition.WoundCharacter:
    """Enter a wound: of a severity in Monastyr, or a point of Stamina in Wstęga."""
    endured = _OUTCOMES.get(fold(" ".join(test)))
    faces = tuple(map(number, test)) if endured is None else ()
    return condition.WoundCharacter(
        (name,), severity, endured, faces, penalty, stamina, by, call.options.why
    )


@handler("character heal", "Anna M1-5", "Anna --wound light")
def heal(
    call: Call,
    names: Words = NAMES,
    wound: str = option("Only one such wound.", "SEVERITY"),
    stamina: int | None = option("Only so much Stamina."),
    scars: bool = option("Only the scars, which otherwise last."),
) -> condition.HealCharacter:
    """Heal all wounds and Stamina, or a part. Whoever is well enough stands again."""
    return condition.HealCharacter(names, wound, stamina, scars, call.options.why)


@handler("character rename", 'Anna "Anna the Bold"')
def rename(
    name: str = argument("The character's name.", "NAME"),
    new: str = argument("The new name.", "NEW", completes=()),
) -> RenameCharacter:
    """Give a character a new name. The past keeps the old one, which still answers."""
    return RenameCharacter(name, new)


@handler("character scar", 'Anna "across the cheek"')
def scar(
    call: Call, name: str = NAME, text: Words = optional("What it is, or who left it.")
) -> condition.ScarCharacter:
    """Enter a lasting scar."""
    return condition.ScarCharacter((name,), " ".join(text), call.options.why)


@handler("character status", 'M4 dead --why "bled out"', "M1-5 standing")
def status(
    call: Call,
    names: Words = NAMES,
    status: str = argument("standing, out, dead, fled, disarmed or surrendered.", "STATUS"),
) -> condition.SetCharacterStatus:
    """Enter a death, or another status."""
    return condition.SetCharacterStatus(names, status, call.options.why)


@handler("character blade", "Anna broken", "Anna ready")
def blade(
    call: Call,
    names: Words = NAMES,
    state: str = argument("ready, sheathed, broken or lost.", "BLADE"),
) -> condition.SetBlade:
    """Enter a broken, lost or sheathed blade, or a new one."""
    return condition.SetBlade(names, state, call.options.why)


@handler("character reload", "Anna")
def reload(call: Call, names: Words = NAMES) -> condition.ReloadGuns:
    """Load empty guns."""
    return condition.ReloadGuns(names, call.options.why)


@handler("character advance", 'Anna fencing --why "a winter in Kord"', "Warrior stamina 2")
def advance(
    call: Call,
    name: str = NAME,
    statistic: str = argument("Such as fencing, skill, combat or stamina.", "STATISTIC"),
    by: int = optional("By how much.", "N", default=1),
) -> advancement.AdvanceCharacter:
    """Raise a statistic."""
    return advancement.AdvanceCharacter((name,), statistic, by, call.options.why)


@handler("character learn", "Anna disarm")
def learn(
    call: Call, name: str = NAME, trait: Words = argument("Its id, or its name.", "TRAIT")
) -> advancement.LearnTrait:
    """Learn a proficiency or a fencing school."""
    return advancement.LearnTrait((name,), " ".join(trait), call.options.why)


@handler("character import", "crew.csv", "crew.csv --existing update")
def import_(
    call: Call,
    file: str = argument("Headings may be English or Polish.", "FILE"),
    existing: str = option(
        "For a name that the campaign has already: update or skip.",
        "WAY",
        completes=("update", "skip"),
    ),
) -> creation.ImportCharacters:
    """Make characters from a TOML, CSV or xlsx file: all of them, or none."""
    from kronika.formats.characters import read_characters

    return read_characters(call.read_bytes(file), call.path(file).name, existing)


@task("character export", "crew.csv", "heroes.toml Anna Borys", takes=PAST)
def export(
    call: Call,
    file: str = argument("Its name ends in .toml or .csv.", "FILE"),
    names: Words = optional("Names or ranges; else everyone.", "NAME..."),
    semicolons: bool = SEMICOLONS,
) -> Reply:
    """Write characters, with their wounds and scars, to a TOML or CSV file."""
    from kronika.formats.characters import write_characters

    records = call.ask(creation.ExportCharacters(names))
    call.write(file, write_characters(records, file, semicolons=semicolons))
    text = ngettext(
        "{n} character written to {path}.",
        "{n} characters written to {path}.",
        len(records),
        path=file,
    )
    lines = [Line(text)]
    cast = call.ask(ListCharacters(names)).characters
    if others := ", ".join(who.name for who in cast if who.sheets):
        left_out = _("The file holds no sheets of other games: {names}.", names=others)
        lines.append(Line(left_out, "warning"))
    return Reply({"file": file, "characters": len(records)}, lambda: lines)


# Two groups, since `set` lists --lacks between them, beside --has.
@group
def _training(
    player: bool | None = option("A player character.", flag="--player/--no-player"),
    minor: bool | None = option(
        "A minor character, who falls easily (Syndrom Rolanda).", flag="--minor/--no-minor"
    ),
    fencing: int | None = option("Monastyr: Fencing (Fechtunek)."),
    skill: int | None = option("Monastyr: skill with the weapon."),
    endurance: int | None = option("Monastyr: Endurance (Wytrwałość)."),
    dice: int | None = option("Monastyr: dice each round, if not 3."),
    shooting: int | None = option("Monastyr: Shooting. It comes with a loaded pistol."),
    gun_skill: int | None = option("Monastyr: skill with guns."),
    weapon: str | None = option("Monastyr: rapier, sword, battle or musket.", "WEAPON"),
    school: str | None = option("Monastyr: a fencing school.", "SCHOOL"),
    has: Words = option("Monastyr: a proficiency.", "PROFICIENCY"),
) -> dict[str, Any]:
    has = _split(has)
    return locals()


@group
def _nature(
    cloak: bool | None = option("Monastyr: wears a cloak.", flag="--cloak/--no-cloak"),
    officer: bool | None = option("Monastyr: an officer.", flag="--officer/--no-officer"),
    build: int | None = option("Monastyr: Build, to derive Fencing."),
    dexterity: int | None = option("Monastyr: Dexterity, to derive Fencing."),
    wit: int | None = option("Monastyr: Wit, to derive Fencing."),
    combat: int | None = option("Wstęga: Combat dice (Walka)."),
    stamina: int | None = option("Wstęga: full Stamina (Wytrzymałość)."),
    agility: int | None = option("Wstęga: Agility dice (Sprawność), if not 1."),
    regeneration: int | None = option("Wstęga: Stamina regained after each clash."),
    minion_of: str | None = option("Wstęga: the minion's boss.", "NAME"),
) -> dict[str, Any]:
    return locals()


def _split(words: Words) -> Words:
    return tuple(part for word in words for part in word.split(",") if part)


@handler(
    "character add",
    "Anna --player --fencing 15 --skill 4 --endurance 13 --school agaria",
    "M --count 20 --minor --fencing 9 --skill 1 --endurance 9",
    "Troll --combat 3 --stamina 2 --regeneration 1",
)
def add(
    name: str = argument("The character."),
    count: int | None = option("Make so many: NAME1, NAME2 and so on."),
    training: dict[str, Any] = _training,
    nature: dict[str, Any] = _nature,
) -> creation.AddCharacter:
    """Make a character, with statistics for Monastyr, for Wstęga or for both."""
    return creation.AddCharacter(name, CharacterStatistics(**training, **nature), count)


@handler("character set", 'Anna --fencing 16 --cloak --why "a winter in Kord"')
def set_(
    call: Call,
    names: Words = NAMES,
    training: dict[str, Any] = _training,
    lacks: Words = option("Monastyr: a proficiency to take away.", "PROFICIENCY"),
    nature: dict[str, Any] = _nature,
) -> advancement.SetCharacter:
    """Give statistics new values. Wounds stay; `none` takes away a school or a boss."""
    statistics = CharacterStatistics(**training, **nature, lacks=_split(lacks))
    return advancement.SetCharacter(names, statistics, call.options.why)


@handler("character show", "Anna")
def show(name: str = argument("The character.")) -> ShowCharacter:
    """Show a character's sheet and state."""
    return ShowCharacter(name)


@handler("character list", "", "M1-5")
def list_(
    names: Words = optional("Names, or ranges such as M1-5.", "NAME..."),
    standing: bool = option("Only those who can fight."),
) -> ListCharacters:
    """List the characters."""
    return ListCharacters(names, standing)


def _spelt_wound(c: condition.WoundCharacter) -> Iterable[str]:
    test = c.faces if c.endured is None else ["pass" if c.endured else "fail"]
    return line_words(
        "character wound",
        *c.names,
        c.severity,
        *test,
        penalty=c.penalty,
        stamina=c.stamina,
        by=c.by,
        why=c.reason,
    )


_SHEET = (
    "--player/--no-player --minor/--no-minor --fencing --skill --endurance --dice --shooting "
    "--gun-skill --weapon --school --has --cloak/--no-cloak --officer/--no-officer --build "
    "--dexterity --wit --combat --stamina --agility --regeneration --minion-of"
)
spells_as(creation.AddCharacter, f"character add NAME --count {_SHEET}")
spells_as(advancement.SetCharacter, f"character set NAMES {_SHEET} --lacks --why=reason")
spells(condition.WoundCharacter, _spelt_wound)
spells_as(condition.HealCharacter, "character heal NAMES --wound --stamina --scars --why=reason")
spells_as(condition.ScarCharacter, "character scar NAMES TEXT --why=reason")
spells_as(condition.SetCharacterStatus, "character status NAMES STATUS --why=reason")
spells_as(condition.SetBlade, "character blade NAMES BLADE --why=reason")
spells_as(condition.ReloadGuns, "character reload NAMES --why=reason")
spells_as(RenameCharacter, "character rename NAME NEW")
