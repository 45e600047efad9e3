"""Records of characters as a file that reads back the same."""

import codecs
import json
from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from kronika.characters.character import Blade, Status
from kronika.core.errors import BadInput
from kronika.core.text import _, current_language
from kronika.files.tables import csv_text
from kronika.roster.importing import CharacterRecord
from kronika.roster.terms import statistic_names


def write_characters(records: Sequence[CharacterRecord], name: str) -> bytes:
    """TOML or CSV, by the end of the file's name."""
    rows = [_cells(record) for record in records]
    if name.lower().endswith(".toml"):
        return "\n".join(map(_toml_table, rows)).encode()
    if name.lower().endswith(".csv"):
        return _csv(rows)
    raise BadInput(
        _("Characters cannot be written to {path}.", path=name),
        _("End the file's name with .toml or .csv."),
    )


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


def _csv(rows: Sequence[dict[str, Any]]) -> bytes:
    names = statistic_names()
    columns = [key for key in names if key == "name" or any(key in row for row in rows)]

    def cell(key: str, value: Any) -> object:
        if isinstance(value, tuple):
            return (" | " if key == "scars" else ", ").join(value)
        return _("yes") if value is True else value

    text = csv_text(
        [names[key] for key in columns],
        ([cell(key, row.get(key)) for key in columns] for row in rows),
        # Excel splits at the separator of its language, and needs the mark to see UTF-8.
        delimiter=";" if current_language() == "pl" else ",",
    )
    return codecs.BOM_UTF8 + text.encode()
