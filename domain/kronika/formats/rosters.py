"""Army rosters as spreadsheets: reading one that a game master kept, and writing one."""

import io
import re
from collections.abc import Iterable, Mapping

from kronika.core import BadInput, FileProblem, KronikaError
from kronika.core.names import fold
from kronika.formats import tables
from kronika.rulesets.common.sheet_remarks import SheetRemark, on_sheet
from kronika.rulesets.realm.armies.commands.recruitment import AddArmy, ImportArmies, RosterLine
from kronika.rulesets.realm.armies.design import ArmyDesign
from kronika.rulesets.realm.armies.queries import ArmyView
from kronika.rulesets.realm.armies.rules import FRACTIONS, parse_rating

MAX_ARMIES = 10_000

COLUMNS = {
    "name": ("nazwa", "army", "army name", "oddział", "armia", "jednostka", "nazwa oddziału"),
    "kingdom": ("królestwo", "owner", "realm", "państwo", "kraj", "właściciel"),
    "cr": ("cr żołnierza", "soldier cr", "challenge rating", "sw", "próg wyzwania"),
    "soldiers": ("żołnierze", "men", "liczebność", "liczba żołnierzy"),
    "unit": ("typ jednostki", "unit type", "typ oddziału"),
    "hit-die": ("kość wytrzymałości", "hd", "hit dice", "kw", "kość"),
    "size-steps": ("stopnie wielkości", "stopnie"),
    "mount-cr": ("cr wierzchowca", "cr wierzchowców"),
    "resources": ("wyposażenie", "with", "equipment", "zasoby", "ekwipunek"),
    "hex": ("heks", "location", "position", "pole", "pozycja", "położenie"),
    "speed": ("szybkość", "prędkość", "ruch"),
    "hp": ("pw", "hit points", "pż", "zdrowie"),
    "morale": (),
    "commander": ("dowódca", "commander bonus", "premia dowódcy"),
    "commander-name": ("imię dowódcy",),
    "tactics": ("taktyki", "tactic", "taktyka"),
    "special": ("zasady specjalne", "special rules", "specjalne", "reguły specjalne"),
    "move-costs": ("koszty ruchu", "movement costs"),
    "mercenary": ("najemnicy", "mercenaries", "najemny", "najemnik"),
    "status": ("stan",),
}
_HEADINGS = COLUMNS | {"size": ("wielkość", "army size", "rozmiar")}
_heading = tables.polish_first(_HEADINGS)
_READ = tables.Columns(
    _HEADINGS,
    [("name", count, kind) for count in ("soldiers", "size") for kind in ("cr", "unit")],
    {"soldiers": ("ilość", "liczba", "ludzie", "ludzi", "stan osobowy", "count", "number")},
    _heading,
)
# The book's sizes, each with its English word and the stem of its Polish one.
_SIZES = {
    1: "fine|filigranow",
    10: "diminutive|drobn",
    25: "tiny|malutk",
    50: "small|mal",
    100: "medium|sredni",
    200: "large|duz",
    500: "huge|wielk",
    1000: "gargantuan|olbrzymi",
    2000: "colossal|kolosaln",
}
_BOOK_RESOURCE = re.compile(
    r"(?:improved|ulepszon[aey]) (?=armou?r|weapon|broń|pancerz|zbroj)", re.I
)
_NOTHING = {*tables.BLANKS, "none", "brak"}
_COUNTED = (
    re.compile(r"(?P<what>.*?[^\s=:×(])(?:\s*[=:×(]\s*|\s+x?\s*)(?P<count>[0-9]{1,9})\)?"),
    re.compile(r"(?P<count>[0-9]{1,9})(?:\s*[x×]\s*|\s+)(?P<what>.+)"),
)
_LONGEST_CELL = 2000


def read_roster(data: bytes, name: str, kingdom: str | None = None) -> ImportArmies:
    """The command that enters a CSV or xlsx roster. `kingdom` serves for rows that name none."""
    sheet = tables.read_sheet(data, name, _READ)
    if not 1 <= len(sheet.rows) <= MAX_ARMIES:
        raise FileProblem.of("large-roster", path=name, count=len(sheet.rows), most=MAX_ARMIES)
    lines, unreadable, totals = [], [], []
    for row in sheet.rows:
        cells = {id: text for id, text in row.cells.items() if fold(text) not in _NOTHING}
        if _is_total(cells):
            totals.append(str(row.line))
        elif cells:
            # Among several sheets, a title says more than what was given for the whole file.
            titled = "kingdom" not in cells and (sheet.place_of(row) or not kingdom)
            try:
                army = _army(cells, kingdom)
                lines.append(
                    RosterLine(row.line, army, sheet.place_of(row), row.sheet * bool(titled))
                )
            except KronikaError as error:
                unreadable.append((row.line, on_sheet(sheet.place_of(row), error)))
    remarks = (*sheet.remarks, *[SheetRemark("totals", tuple(totals))] * bool(totals))
    ignored = tuple(sheet.ignored_columns)
    return ImportArmies(name, tuple(lines), tuple(unreadable), ignored, remarks)


def roster_csv(armies: Iterable[ArmyView], *, semicolons: bool = False) -> str:
    return tables.csv_text(list(COLUMNS), map(_cells, armies), semicolons=semicolons)


def roster_xlsx(armies: Iterable[ArmyView]) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.append(list(COLUMNS))
    for army in armies:
        sheet.append([tables.writable(c) if isinstance(c, str) else c for c in _cells(army)])
    for cell in (cell for cells in sheet.iter_rows() for cell in cells):
        if isinstance(cell.value, str):  # never a formula, and never a date once edited
            cell.data_type, cell.number_format = "s", "@"
    sheet.freeze_panes = "B2"
    sheet.column_dimensions["A"].width = 24
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _is_total(cells: Mapping[str, str]) -> bool:
    return fold(cells.get("name", "")).rstrip(":") in tables.TOTALS and not {"cr", "unit"} & set(
        cells
    )


def _army(cells: Mapping[str, str], kingdom: str | None) -> AddArmy:
    for column in (
        "name",
        "size" if "size" in cells else "soldiers",
        "unit" if "unit" in cells else "cr",
    ):
        if column not in cells:
            raise BadInput.of("empty-column", column=_heading(column))
    for column, text in cells.items():
        if len(text) > _LONGEST_CELL:
            raise BadInput.of("long-cell", column=_heading(column))
    design = ArmyDesign(
        soldiers=_soldiers(cells),
        cr=_rating(cells, "cr"),
        unit=cells.get("unit"),
        hit_die=_number(cells, "hit-die", r"^1?[dkDK]"),
        size_steps=_number(cells, "size-steps"),
        mount_cr=_rating(cells, "mount-cr"),
        resources=tuple(map(_counted, _items(cells, "resources"))),
        speed=_number(cells, "speed"),
        special=_items(cells, "special"),
        move_costs=tuple(map(_cost, _items(cells, "move-costs"))),
    )
    bonus, commander = _commander(cells.get("commander", ""))
    hex = cells.get("hex")
    return AddArmy(
        cells["name"],
        design,
        kingdom=cells.get("kingdom", kingdom),
        hex=hex and re.sub(r"(?<=[0-9]{3})[.,]0+$", "", hex).lstrip("'"),
        hp=_number(cells, "hp", r" ?/ ?[0-9]+$"),
        morale=_number(cells, "morale") or 0,
        commander=bonus,
        commander_name=cells.get("commander-name", commander),
        tactics=_items(cells, "tactics"),
        mercenary=tables.answer_in(_heading("mercenary"), cells.get("mercenary", "no")),
        status=cells.get("status", "ready"),
    )


def _soldiers(cells: Mapping[str, str]) -> int:
    """A number, a size such as Large, or both: the number then counts."""
    column = "soldiers" if "soldiers" in cells else "size"
    for soldiers, words in _SIZES.items():
        size = rf"(?:{words})[aeiy]?(?: army| armia| oddzial)?"
        if found := re.fullmatch(rf"{size}(?: ?\((.+)\))?|(.+?) ?\({size}\)", fold(cells[column])):
            exact = found[1] or found[2]
            return tables.number_in(_heading(column), exact) if exact else soldiers
    return tables.number_in(_heading(column), cells[column])


def _number(cells: Mapping[str, str], column: str, decoration: str = "") -> int | None:
    return (
        tables.number_in(_heading(column), cells[column], decoration) if column in cells else None
    )


def _rating(cells: Mapping[str, str], column: str) -> str | None:
    if column not in cells:
        return None
    text = re.sub(r"^(?:'|cr ?|0 +(?=1/))", "", cells[column], flags=re.IGNORECASE)
    if (date := tables.day_and_month(text)) is None:
        return parse_rating(text)
    fraction = "/".join(map(str, date))
    example = fraction if fraction in FRACTIONS else "1/3"
    raise BadInput.of("cell-is-date", column=_heading(column), text=text, cr=example)


def _items(cells: Mapping[str, str], column: str) -> tuple[str, ...]:
    # A comma between digits is a decimal one.
    parts = re.split(r"[;+|\n]|,(?![0-9]+(?:$|[,;]))| (?:and|i|oraz) ", cells.get(column, ""))
    return tuple(part.strip() for part in parts if part.strip())


def _counted(item: str) -> tuple[str, int]:
    item = _BOOK_RESOURCE.sub("", item)
    for pattern in _COUNTED:
        if found := pattern.fullmatch(item):
            return found["what"], int(found["count"])
    return item, 1


def _cost(item: str) -> tuple[str, str]:
    terrain, _equals, points = item.replace(":", "=").partition("=")
    return terrain.strip(), points


def _commander(text: str) -> tuple[int, str]:
    """Reads 2, Orla, and Orla (+2)."""
    if (bonus := tables.whole_number(text)) is not None:
        return bonus, ""
    if found := re.fullmatch(r"(.*?) ?\(?([+-][0-9]{1,9})\)?", text):
        return int(found[2]), found[1].rstrip(" ,")
    return 0, text


def _cells(army: ArmyView) -> list[object]:
    values = {
        "cr": _safe_rating(army.cr),
        "mount-cr": _safe_rating(army.mount_cr),
        "resources": ", ".join(id + f"={n}" * (n > 1) for id, n in army.resources.items()),
        "tactics": ", ".join(army.tactics),
        "special": ", ".join(army.special),
        "move-costs": ", ".join(f"{id}={cost}" for id, cost in army.move_costs.items()),
        "mercenary": "yes" if army.mercenary else "no",
    }
    return [values[id] if id in values else getattr(army, id.replace("-", "_")) for id in COLUMNS]


def _safe_rating(rating: str | None) -> int | str | None:
    """A bare 1/3 would become a date."""
    if rating is None:
        return None
    return f"CR {rating}" if rating in FRACTIONS else int(rating)
