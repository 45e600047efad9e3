"""Files of characters: TOML, CSV and xlsx."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, get_args

from msgspec.structs import asdict, replace

from kronika.core import BadInput, FileProblem, KronikaError, bad_lines
from kronika.core.i18n import _, on_page
from kronika.core.names import find_id, fold, pick_id, suggestion
from kronika.formats.tables import (
    BLANKS,
    Columns,
    Worksheet,
    answer_in,
    csv_text,
    excel_wants_semicolons,
    number_in,
    read_sheet,
)
from kronika.formats.text import decode_text, parse_toml
from kronika.rulesets.characters.commands.creation import (
    CharacterRecord,
    Existing,
    ImportCharacters,
)
from kronika.rulesets.characters.commands.statistics import (
    LIMITS,
    CharacterStatistics,
    check_range,
    pick_school,
)
from kronika.rulesets.characters.state import Blade, Severity, Status, Weapon, Wound
from kronika.rulesets.characters.terms import (
    pick_blade,
    pick_gun,
    pick_severity,
    pick_status,
    pick_weapon,
    statistic_aliases,
    statistic_names,
    tell_statistic,
    tell_weapon,
)
from kronika.rulesets.common.sheet_remarks import on_sheet
from kronika.rulesets.monastyr.traits.lookup import pick_proficiency, tell_trait

_WOUND = re.compile(r"(.*?)(?:\s+(?:wound|rana))?[\s:=(]*([0-9]{1,9})?\)?", re.IGNORECASE)
_TABLE_HEADER = re.compile(r"""^\s*\[\[?\s*(?:[\w"'„“”].*)\]\]?\s*(?:#.*)?$""")
# A name alone makes no character, and heads the columns of many another sheet.
_REQUIRED = [("name", key) for key in CharacterStatistics.__struct_fields__]
_REQUIRED.sort(key=lambda way: way[1] != "fencing")
_LISTS = ("character", "characters", "postac", "postacie", "postaci")

_Row = tuple[int, Mapping[str, Any]]


def read_characters(data: bytes, name: str, existing: str = "") -> ImportCharacters:
    """The command that imports a file. Its name tells TOML from a spreadsheet."""
    way: Any = pick_id(existing or "refuse", get_args(Existing), None, "unknown-existing")
    aliases, sheet = statistic_aliases(), Worksheet([], [], ())
    rows: list[tuple[int, Mapping[str, Any], str]]
    if name.lower().endswith(".toml"):
        rows = [(line, table, "") for line, table in _toml_rows(decode_text(data, name), name)]
    else:
        columns = {key: [a for a, id in aliases.items() if id == key] for key in statistic_names()}
        sheet = read_sheet(data, name, Columns(columns, _REQUIRED, shown=tell_statistic))
        rows = [(row.line, row.cells, sheet.place_of(row)) for row in sheet.rows]
    records, mistakes = [], []
    headings = {heading for _line, cells, _title in rows for heading in cells}
    keys = {heading: find_id(heading, statistic_names(), aliases) for heading in headings}
    for line, cells, title in rows:
        values, errors = _values(cells, keys)
        mistakes += [(line, on_sheet(title, error)) for error in errors]
        if not errors:
            records.append(replace(_record(line, values), sheet=title))
    if mistakes:
        raise bad_lines(name, mistakes, sheet.ignored_columns)
    if not records:
        raise FileProblem.of("no-characters", path=name)
    ignored = tuple(sheet.ignored_columns)
    return ImportCharacters(tuple(records), name, ignored, sheet.remarks, way)


def _toml_rows(text: str, name: str) -> Iterator[_Row]:
    """Reads [[character]] tables, tables named after their characters, or one bare sheet."""
    document = parse_toml(text, name)
    lines = [n for n, line in enumerate(text.split("\n"), 1) if _TABLE_HEADER.match(line)]
    tables: list[Any] = []
    for key, value in document.items():
        if fold(key) in _LISTS and isinstance(value, list):
            tables += value
        elif isinstance(value, dict):
            tables.append({"name": key} | value)
        elif len(lines) == 0:
            tables = [document]
            break
        else:
            tables.append(None)
    if not all(isinstance(table, dict) for table in tables):
        raise bad_lines(name, [(1, _("Begin each character with a line [[character]]."))])
    yield from zip(lines if len(lines) == len(tables) else [1] * len(tables), tables, strict=True)


def _values(
    cells: Mapping[str, Any], keys: Mapping[str, str | None]
) -> tuple[dict[str, Any], list[KronikaError]]:
    """What a row says, and every mistake in its cells."""
    values: dict[str, Any] = {}
    errors: list[KronikaError] = []

    @contextmanager
    def noted() -> Iterator[None]:
        try:
            yield
        except KronikaError as error:
            errors.append(error)

    for heading, cell in cells.items():
        with noted():
            values |= _value(heading, keys[heading], cell)
    if "name" not in values:
        errors.append(BadInput.of("unnamed-character"))
    for key, value in values.items():
        if key in LIMITS:
            with noted():
                check_range(values.get("name", "?"), key, value, *LIMITS[key])
        elif key in _CHECKS:
            for word in value if isinstance(value, tuple) else [value]:
                with noted():
                    _CHECKS[key](word)
    return values, errors


def _value(heading: str, key: str | None, cell: Any) -> dict[str, Any]:
    if key is None:
        hint = suggestion(heading, statistic_names(), tell_statistic if on_page() else str)
        raise BadInput.of("unknown-statistic", hint, name=heading)
    items = [str(item).strip() for item in (cell if isinstance(cell, list) else [cell])]
    text = (" | " if key == "scars" else ", ").join(items)
    if text.lower() in BLANKS:
        return {}
    return {key: _READERS[key](statistic_names()[key], text) if key in _READERS else text}


def _record(line: int, values: dict[str, Any]) -> CharacterRecord:
    given = {key: values.pop(key) for key in CharacterStatistics.__struct_fields__ if key in values}
    return CharacterRecord(statistics=CharacterStatistics(**given), line=line, **values)


def _items(column: str, text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(r"[,;|\n]", text))))


def _wound(text: str) -> Wound:
    match = _WOUND.fullmatch(text[:100])
    severity = pick_severity(match[1] if match else text)
    if match and match[2]:
        return Wound(severity, int(match[2]))
    if severity is not Severity.MORTAL:
        raise BadInput.of("wound-penalty", text=text, usage=f"{text} 1")
    return Wound(severity)


_READERS: dict[str, Callable[[str, str], Any]] = {
    **dict.fromkeys((*LIMITS, "count", "stamina_left"), number_in),
    **dict.fromkeys(("player", "minor", "cloak", "officer"), answer_in),
    "has": _items,
    "status": lambda _column, text: pick_status(text),
    "blade": lambda _column, text: pick_blade(text),
    "wounds": lambda column, text: tuple(map(_wound, _items(column, text))),
    "scars": lambda _column, text: tuple(filter(None, map(str.strip, text.split("|")))),
    "empty_guns": lambda column, text: tuple(map(pick_gun, _items(column, text))),
}


# The command checks these too, but stops at a character's first mistake.
_CHECKS: dict[str, Callable[[str], object]] = {
    "weapon": pick_weapon,
    "school": pick_school,
    "has": pick_proficiency,
}


def example_characters() -> bytes:
    """A CSV file, in the reader's language, that shows the usual columns."""
    yes, school = _("yes"), tell_trait("agaria")
    has = ", ".join(map(tell_trait, ("parrying-dagger", "disarm")))
    rows: list[dict[str, object]] = [
        {"name": "Anna", "player": yes, "fencing": 15, "skill": 4, "endurance": 13}
        | {"weapon": tell_weapon(Weapon.RAPIER), "school": school, "has": has}
        | {"shooting": 12, "gun_skill": 2},
        {"name": _("Mutineer"), "count": 20, "minor": yes, "fencing": 9, "skill": 1},
        {"name": "Troll", "combat": 3, "stamina": 2, "agility": 1},
    ]
    return _csv(rows, excel_wants_semicolons())


def write_characters(
    records: Sequence[CharacterRecord], name: str, *, semicolons: bool = False
) -> bytes:
    """TOML or CSV, by the end of the file's name."""
    rows = [_cells(record) for record in records]
    if name.lower().endswith(".toml"):
        return "\n".join(map(_toml_table, rows)).encode()
    if name.lower().endswith(".csv"):
        return _csv(rows, semicolons or excel_wants_semicolons())
    raise BadInput.of("character-format", path=name)


def _cells(record: CharacterRecord) -> dict[str, Any]:
    """Only what differs from a new character's defaults."""
    values = asdict(record) | asdict(record.statistics)
    values["wounds"] = tuple(f"{wound.severity} {wound.penalty}" for wound in record.wounds)
    values["scars"] = tuple(scar or "?" for scar in record.scars)
    usual = {
        "status": None if record.wounds or record.stamina_left == 0 else Status.STANDING,
        "blade": Blade.READY,
        "stamina_left": record.statistics.stamina,
        "dice": 3,
        "gun_skill": 0,
        "regeneration": 0,
    }
    return {
        key: value
        for key in statistic_names()
        if (value := values[key]) is not False and value not in (None, "", (), usual.get(key))
    }


def _toml_table(cells: dict[str, Any]) -> str:
    # JSON's strings, numbers, booleans and lists are also TOML's.
    lines = (
        f"{key.replace('_', '-')} = {json.dumps(value, ensure_ascii=False)}\n"
        for key, value in cells.items()
    )
    return "[[character]]\n" + "".join(lines).replace("\x7f", "\\u007f")


def _csv(rows: Sequence[dict[str, Any]], semicolons: bool) -> bytes:
    names = statistic_names()
    columns = [key for key in names if key == "name" or any(key in row for row in rows)]

    def cell(key: str, value: Any) -> object:
        if isinstance(value, tuple):
            return (" | " if key == "scars" else ", ").join(value)
        return _("yes") if value is True else value

    text = csv_text(
        [names[key] for key in columns],
        ([cell(key, row.get(key)) for key in columns] for row in rows),
        semicolons=semicolons,
    )
    return text.encode("utf-8-sig")  # Excel needs the mark to see UTF-8
