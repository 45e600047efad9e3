"""A file of characters as records, or every mistake in it by line."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from kronika.characters.character import Gun, Severity, Wound
from kronika.characters.terms import pick_severity, pick_status
from kronika.core.errors import BadInput, FileProblem, KronikaError
from kronika.core.mistakes import bad_lines
from kronika.core.names import find_id, fold, pick_id, suggestion
from kronika.core.text import N_, _
from kronika.files.tables import read_sheet, whole_number
from kronika.files.text import decode_text
from kronika.files.toml import parse_toml
from kronika.roster.importing import CharacterRecord, ImportCharacters
from kronika.roster.statistics import LIMITS, CharacterStatistics
from kronika.roster.terms import pick_blade, statistic_aliases, statistic_names

_YES = ("yes", "y", "true", "tak", "t", "prawda", "x", "1")
_NO = ("no", "n", "false", "nie", "falsz", "0")
_BLANK = ("", "-", "\u2013", "\u2014", "n/a")
_WOUND = re.compile(r"(.*?)(?:\s+(?:wound|rana))?[\s:=(]*([0-9]{1,9})?\)?", re.IGNORECASE)
_TABLE_HEADER = re.compile(r"""^\s*\[\[?\s*(?:[\w"'„“”].*)\]\]?\s*(?:#.*)?$""")
_LISTS = ("character", "characters", "postac", "postacie", "postaci")

_Row = tuple[int, Mapping[str, Any]]


def read_characters(data: bytes, name: str) -> ImportCharacters:
    """The command that imports a file. Its name tells TOML from a spreadsheet."""
    aliases = statistic_aliases()
    rows: list[_Row]
    if name.lower().endswith(".toml"):
        rows, ignored = list(_toml_rows(decode_text(data, name), name)), []
    else:
        columns = {key: [a for a, id in aliases.items() if id == key] for key in statistic_names()}
        sheet = read_sheet(data, name, columns, ["name"])
        rows, ignored = [(row.line, row.cells) for row in sheet.rows], sheet.ignored_columns
    records, mistakes = [], []
    keys = {
        key: find_id(key, statistic_names(), aliases) for key in {k for _n, c in rows for k in c}
    }
    for line, cells in rows:
        try:
            records.append(_record(line, _values(cells, keys)))
        except KronikaError as error:
            mistakes.append((line, str(error)))
    if mistakes:
        raise bad_lines(name, mistakes)
    if not records:
        raise FileProblem(
            _("{path} holds no characters.", path=name),
            _("`character export` writes a file that shows the layout."),
        )
    return ImportCharacters(tuple(records), name, tuple(ignored))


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


def _values(cells: Mapping[str, Any], keys: Mapping[str, str | None]) -> dict[str, Any]:
    values = {}
    for heading, cell in cells.items():
        if (key := keys[heading]) is None:
            raise BadInput(
                _("There is no statistic “{name}”.", name=heading),
                suggestion(heading, statistic_names()),
            )
        items = [str(item).strip() for item in (cell if isinstance(cell, list) else [cell])]
        text = (" | " if key == "scars" else ", ").join(items)
        if text.lower() not in _BLANK:
            values[key] = _READERS.get(key, _text)(key, text)
    return values


def _record(line: int, values: dict[str, Any]) -> CharacterRecord:
    if "name" not in values:
        raise BadInput(_("The character has no name."))
    given = {key: values.pop(key) for key in CharacterStatistics.__struct_fields__ if key in values}
    return CharacterRecord(statistics=CharacterStatistics(**given), line=line, **values)


def _text(key: str, text: str) -> str:
    return text


def _number(key: str, text: str) -> int:
    if (value := whole_number(text)) is None:
        raise BadInput(
            f"{statistic_names()[key]}: {_('“{text}” is not a whole number.', text=text)}"
        )
    return value


def _switch(key: str, text: str) -> bool:
    if fold(text) not in _YES + _NO:
        raise BadInput(
            f"{statistic_names()[key]}: {_('“{text}” is neither yes nor no.', text=text)}"
        )
    return fold(text) in _YES


def _items(key: str, text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(r"[,;|\n]", text))))


def _wound(text: str) -> Wound:
    match = _WOUND.fullmatch(text[:100])
    severity = pick_severity(match[1] if match else text)
    if match and match[2]:
        return Wound(severity, int(match[2]))
    if severity is not Severity.MORTAL:
        raise BadInput(
            _("The wound “{text}” needs its penalty.", text=text),
            _("Write {usage}.", usage=f"{text} 1"),
        )
    return Wound(severity)


def _gun(text: str) -> Gun:
    aliases = {"pistolet": "pistol", "muszkiet": "musket"}
    return Gun(pick_id(text, Gun, aliases, N_("There is no weapon “{name}”.")))


_READERS: dict[str, Callable[[str, str], Any]] = {
    **dict.fromkeys((*LIMITS, "count", "stamina_left"), _number),
    **dict.fromkeys(("player", "minor", "cloak", "officer"), _switch),
    "has": _items,
    "status": lambda _key, text: pick_status(text),
    "blade": lambda _key, text: pick_blade(text),
    "wounds": lambda key, text: tuple(map(_wound, _items(key, text))),
    "scars": lambda _key, text: tuple(filter(None, map(str.strip, text.split("|")))),
    "empty_guns": lambda key, text: tuple(map(_gun, _items(key, text))),
}
