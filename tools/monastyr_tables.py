"""`python tools/monastyr_tables.py` rewrites the tables of docs/rules/monastyr.md from the code."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from kronika.rulesets.common.house_rules import house_rules, leaves
from kronika.rulesets.monastyr.traits.actions import ACTIONS, OTHER_ACTIONS
from kronika.rulesets.monastyr.traits.proficiencies import PROFICIENCIES
from kronika.rulesets.monastyr.traits.records import RuleRecord, Trait
from kronika.rulesets.monastyr.traits.schools import SCHOOLS

PAGE = Path(__file__).resolve().parent.parent / "docs" / "rules" / "monastyr.md"
_TABLE = re.compile(r"(<!-- generated: ([a-z-]+) -->\n)(?:\|.*\n)*")


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |\n" for row in (columns, *rows)]
    return "".join([lines[0], f"|{'---|' * len(columns)}\n", *lines[1:]])


def row(record: RuleRecord, *more: object) -> list[object]:
    star = "\\*" if isinstance(record, Trait) and record.optional else ""
    source = f"{record.origin}; ruling: {record.ruling}" if record.ruling else record.origin
    cells = ("no" if cell is None else cell for cell in more)
    return [f"`{record.id}`{star}", record.polish, *cells, record.text, source]


def setting(value: object) -> str:
    return {True: "on", False: "off"}[value] if isinstance(value, bool) else str(value)


def switches() -> list[list[object]]:
    rows: list[list[object]] = []
    for id, rule in house_rules().items():
        if id.startswith("monastyr.") and not id.startswith("monastyr.allow."):
            for path, value in leaves(msgspec.to_builtins(rule.default), id):
                rows.append([f"`{path}`", setting(value), rule.title, rule.origin])
    return rows


def tables() -> dict[str, str]:
    def columns(*more: str) -> list[str]:
        return ["Id", "Polish", *more, "Rule", "Source"]

    return {
        "actions": table(columns("Who"), (row(one, one.role) for one in ACTIONS)),
        "other-actions": table(
            columns("Free", "Engaged"), (row(one, one.free, one.engaged) for one in OTHER_ACTIONS)
        ),
        "schools": table(columns(), map(row, SCHOOLS)),
        "proficiencies": table(columns(), map(row, PROFICIENCIES)),
        "house-rules": table(["Rule", "Default", "Meaning", "Source"], switches()),
    }


def current(page: str) -> str:
    made = tables()
    return _TABLE.sub(lambda found: found[1] + made[found[2]], page)


if __name__ == "__main__":
    PAGE.write_text(current(PAGE.read_text("utf-8")), "utf-8", newline="\n")
