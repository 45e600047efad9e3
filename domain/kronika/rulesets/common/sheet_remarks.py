"""What an import says of the spreadsheet that it read."""

from collections.abc import Sequence
from typing import Literal

from kronika.core import Value
from kronika.core.i18n import N_, _

SheetRemarkKind = Literal[
    "sheets-read",
    "hidden-sheets",
    "other-sheets",
    "overlapping-sheets",
    "hidden-rows",
    "merged-cells",
    "above-header",
    "totals",
]
SHEET_REMARKS: dict[SheetRemarkKind, str] = {
    "sheets-read": N_("Sheets read: {items}."),
    "hidden-sheets": N_("Hidden sheets, left out: {items}."),
    "other-sheets": N_("Sheets without such a header, left out: {items}."),
    "overlapping-sheets": N_("Sheets that give the same hexes again, left out: {items}."),
    "hidden-rows": N_("Hidden rows were read like the others: {items}."),
    "merged-cells": N_("A merged cell was read for each of its rows: {items}."),
    "above-header": N_("Lines above the header, left out: {items}."),
    "totals": N_("Rows of totals, left out: {items}."),
}
_MOST_LISTED = 12


class SheetRemark(Value, frozen=True):
    kind: SheetRemarkKind
    about: tuple[str, ...]


def some_of(items: Sequence[str]) -> str:
    shown = ", ".join(items[:_MOST_LISTED])
    more = len(items) - _MOST_LISTED
    return _("{items} and {count} more", items=shown, count=more) if more > 0 else shown


def tell_sheet_remark(remark: SheetRemark) -> str:
    return _(SHEET_REMARKS[remark.kind], items=some_of(remark.about))


def on_sheet(sheet: str, cause: object) -> str:
    """A mistake, with the sheet that it is on if several were read."""
    return _("Sheet “{sheet}”: {text}", sheet=sheet, text=cause) if sheet else str(cause)
