"""Characters' sheets, for people."""

from collections.abc import Iterator

from msgspec.structs import replace

from kronika.core.i18n import N_, _
from kronika.rulesets.characters.commands.creation import CharactersAdded
from kronika.rulesets.characters.queries import CharacterList, CharacterView
from kronika.rulesets.characters.ranges import as_ranges
from kronika.rulesets.characters.sheets import sheet_kinds
from kronika.rulesets.characters.state import Blade, MonastyrSheet, Status, Weapon, WstegaSheet
from kronika.rulesets.characters.terms import (
    tell_blade,
    tell_gun,
    tell_severity,
    tell_statistic,
    tell_status,
    tell_weapon,
)
from kronika.rulesets.monastyr.traits.lookup import tell_trait
from kronika_projections.document import Block, Facts, Heading, Line, Span, Table
from kronika_projections.views.presenters import shows


@shows(CharactersAdded)
def _added(added: CharactersAdded) -> Iterator[Block]:
    if len(added.names) == 1:
        yield Line(_("New character: {name}.", name=added.names[0]))
    elif added.names:
        yield Line(_("New characters: {names}.", names=", ".join(as_ranges(added.names))))
    if added.updated:
        yield Line(_("Sheets updated: {names}.", names=", ".join(as_ranges(added.updated))))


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
        *_other_sheets(who),
        (tell_statistic("scars"), "; ".join(scar or "?" for scar in who.scars)),
        (_("Formerly"), ", ".join(who.former_names)),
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
    alike: dict[str, list[CharacterView]] = {}
    for who in cast.characters:
        alike.setdefault(_template(who), []).append(who)
    for copies in alike.values():
        who, names = copies[0], [copy.name for copy in copies]
        sheets = [_fencer(who.monastyr)] if who.monastyr else []
        sheets += [_wstega(who.wstega)] if who.wstega else []
        sheets += (
            [_numbers(minion_of=who.wstega.minion_of)]
            if who.wstega and who.wstega.minion_of
            else []
        )
        sheets += (numbers for _game, numbers in _other_sheets(who))
        title = _title(who, ", ".join(as_ranges(names)))
        rows.append([title, _status(who), "; ".join(sheets), _wounds(who)])
    name, status, wounds = map(tell_statistic, ("name", "status", "wounds"))
    yield Table([name, status, _("Sheet"), wounds], rows)


def _template(who: CharacterView) -> str:
    return repr(replace(who, name=who.name.rstrip("0123456789")))


def _other_sheets(who: CharacterView) -> Iterator[tuple[str, str]]:
    for game, values in who.sheets.items():
        labels = dict(sheet_kinds()[game].labels)
        yield game.capitalize(), ", ".join(f"{_(labels[key])} {values[key]}" for key in values)


def _title(who: CharacterView, name: str) -> str:
    roles = [tell_statistic(role).lower() for role in ("player", "minor") if getattr(who, role)]
    return f"{name} ({', '.join(roles)})" if roles else name


def _status(who: CharacterView) -> Span:
    if who.status is Status.STANDING and who.stamina == 0:
        return Span(_("fights on: the next wound kills"), "warning")
    return Span(tell_status(who.status), "plain" if who.status is Status.STANDING else "bad")


def _numbers(**values: object) -> str:
    shown = ((key, value) for key, value in values.items() if value is not None)
    return ", ".join(f"{tell_statistic(key)} {value}" for key, value in shown)


def _monastyr(sheet: MonastyrSheet) -> str:
    return _numbers(
        fencing=sheet.fencing,
        skill=sheet.skill,
        endurance=sheet.endurance,
        dice=None if sheet.dice == 3 else sheet.dice,
        shooting=sheet.shooting,
        gun_skill=sheet.gun_skill or None,
    )


def _fencer(sheet: MonastyrSheet) -> str:
    """His numbers, with whatever else sets him apart."""
    marks = [
        *[tell_weapon(sheet.weapon)] * (sheet.weapon is not Weapon.RAPIER),
        *map(tell_trait, filter(None, (sheet.school, *sheet.proficiencies))),
        *_kit(sheet),
    ]
    return ", ".join([_monastyr(sheet), *marks])


def _kit(sheet: MonastyrSheet) -> Iterator[str]:
    return (tell_statistic(key).lower() for key in ("cloak", "officer") if getattr(sheet, key))


def _wstega(sheet: WstegaSheet) -> str:
    return _numbers(
        combat=sheet.combat,
        agility=sheet.agility,
        stamina=f"{sheet.stamina}/{sheet.full_stamina}",
        regeneration=sheet.regeneration or None,
    )


def _arms(who: CharacterView, sheet: MonastyrSheet) -> Iterator[str]:
    yield tell_weapon(sheet.weapon) + f" ({tell_blade(who.blade)})" * (who.blade is not Blade.READY)
    for gun in sheet.guns:
        text = N_("{gun} loaded") if gun in who.loaded_guns else N_("{gun} empty")
        yield _(text, gun=tell_gun(gun))
    yield from _kit(sheet)


def _wounds(who: CharacterView) -> str:
    wounds = ", ".join(map(tell_severity, who.wounds))
    if not who.penalty:
        return wounds
    return _("{wounds}; penalty {penalty}", wounds=wounds, penalty=who.penalty)
