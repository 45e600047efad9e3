from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace
from typer import Argument, Option

from kronika.characters.character import Blade, MonastyrSheet, Status, WstegaSheet
from kronika.characters.ranges import as_ranges
from kronika.characters.terms import tell_blade, tell_gun, tell_severity, tell_status, tell_weapon
from kronika.core.text import N_, _
from kronika.monastyr.sheets import tell_trait
from kronika.roster.terms import tell_statistic
from kronika.roster.views import CharacterList, CharacterView, ListCharacters, ShowCharacter
from kronika_cli.commands.character import app
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Facts, Heading, Line, Span, Table


@app.command("show", help=N_("Show a character's sheet and state."), epilog="character show Anna")
def show(name: Annotated[str, Argument(help=N_("The character."))]) -> ShowCharacter:
    return ShowCharacter(name)


@app.command("list", help=N_("List the characters."), epilog="character list\ncharacter list M1-5")
def list_(
    names: Annotated[
        list[str] | None, Argument(metavar="NAME...", help=N_("Names, or ranges such as M1-5."))
    ] = None,
    standing: Annotated[bool, Option("--standing", help=N_("Only those who can fight."))] = False,
) -> ListCharacters:
    return ListCharacters(tuple(names or ()), standing)


@shows(CharacterView)
def _sheet(who: CharacterView) -> Iterator[Block]:
    yield Heading(_title(who, who.name))
    facts: list[tuple[str, object]] = [(tell_statistic("status"), _status(who))]
    if sheet := who.monastyr:
        facts += [
            ("Monastyr", _monastyr(sheet)),
            (tell_statistic("school"), sheet.school and tell_trait(sheet.school)),
            (tell_statistic("has"), ", ".join(map(tell_trait, sheet.proficiencies))),
            (_("Arms"), ", ".join(_arms(who, sheet))),
            (tell_statistic("wounds"), _wounds(who)),
        ]
    if who.wstega:
        facts += [
            ("Wstęga", _wstega(who.wstega)),
            (tell_statistic("minion_of"), who.wstega.minion_of),
            (_("Minions"), ", ".join(as_ranges(who.wstega.minions))),
        ]
    facts += [
        (tell_statistic("scars"), "; ".join(scar or "?" for scar in who.scars)),
        (_("Fighting in"), ", ".join(filter(None, (who.fight, who.clash)))),
    ]
    yield Facts([(label, value) for label, value in facts if value])


@shows(CharacterList)
def _list(cast: CharacterList) -> Iterator[Block]:
    if not cast.characters:
        yield Line(_("There are no characters. `character add` makes one."))
        return
    rows = []
    # Copies of one template share a row for as long as nothing tells them apart.
    alike: dict[tuple[str, CharacterView], list[str]] = {}
    for who in cast.characters:
        alike.setdefault(_template(who), []).append(who.name)
    for (_stem, who), names in alike.items():
        sheets = [_monastyr(who.monastyr)] if who.monastyr else []
        sheets += [_wstega(who.wstega)] if who.wstega else []
        title = _title(who, ", ".join(as_ranges(names)))
        rows.append([title, _status(who), "; ".join(sheets), _wounds(who)])
    columns = [
        tell_statistic("name"),
        tell_statistic("status"),
        _("Sheet"),
        tell_statistic("wounds"),
    ]
    yield Table(columns, rows)


def _template(who: CharacterView) -> tuple[str, CharacterView]:
    return who.name.rstrip("0123456789"), replace(who, name="")


def _title(who: CharacterView, name: str) -> str:
    roles = [tell_statistic(role).lower() for role in ("player", "minor") if getattr(who, role)]
    return f"{name} ({', '.join(roles)})" if roles else name


def _status(who: CharacterView) -> Span:
    if who.status is Status.STANDING and who.stamina == 0:
        return Span(_("fights on: the next wound kills"), "warning")
    return Span(tell_status(who.status), "plain" if who.status is Status.STANDING else "bad")


def _numbers(values: dict[str, object]) -> str:
    shown = ((key, value) for key, value in values.items() if value is not None)
    return ", ".join(f"{tell_statistic(key)} {value}" for key, value in shown)


def _monastyr(sheet: MonastyrSheet) -> str:
    return _numbers(
        {
            "fencing": sheet.fencing,
            "skill": sheet.skill,
            "endurance": sheet.endurance,
            "dice": None if sheet.dice == 3 else sheet.dice,
            "shooting": sheet.shooting,
            "gun_skill": sheet.gun_skill or None,
        }
    )


def _wstega(sheet: WstegaSheet) -> str:
    return _numbers(
        {
            "combat": sheet.combat,
            "agility": sheet.agility,
            "stamina": f"{sheet.stamina}/{sheet.full_stamina}",
            "regeneration": sheet.regeneration or None,
        }
    )


def _arms(who: CharacterView, sheet: MonastyrSheet) -> Iterator[str]:
    yield tell_weapon(sheet.weapon) + f" ({tell_blade(who.blade)})" * (who.blade is not Blade.READY)
    for gun in sheet.guns:
        loaded = gun in who.loaded_guns
        yield (
            _("{gun} loaded", gun=tell_gun(gun)) if loaded else _("{gun} empty", gun=tell_gun(gun))
        )
    yield from (tell_statistic(key).lower() for key in ("cloak", "officer") if getattr(sheet, key))


def _wounds(who: CharacterView) -> str:
    wounds = ", ".join(map(tell_severity, who.wounds))
    if not who.penalty:
        return wounds
    return _("{wounds}; penalty {penalty}", wounds=wounds, penalty=who.penalty)
