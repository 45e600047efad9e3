"""What an import interpreted, moved or left out, in words."""

from kronika.core.text import N_, _
from kronika.realm.land.importing import MapRemark, RemarkKind

_MOST_LISTED = 12
_REMARKS: dict[RemarkKind, str] = {
    "read-as": N_("Read as the nearest meaning, which a legend can change: {items}."),
    "ignored-words": N_("Not terrain or roads, so left out: {items}."),
    "ignored-columns": N_("Columns not read: {items}."),
    "ignored-lines": N_("Lines that name no hex, so left out: {items}."),
    "ignored-layers": N_("Hidden layers, and layers without tiles, left out: {items}."),
    "ignored-levels": N_("Only the first level was read. Left out: {items}."),
    "ignored-shapes": N_("Icons, drawn lines (roads too) and extra terrain left out: {items}."),
    "not-included": N_("Other files are never opened. Not included: {items}."),
    "no-terrain": N_("No terrain is given, so these hexes were left out: {items}."),
    "repeated": N_("Given more than once, and merged: {items}."),
    "ways-joined": N_("Roads run straight between their waypoints, on lines: {items}."),
    "ways-off-map": N_("Roads were cut where they leave the map, on lines: {items}."),
    "names-cut": N_("Long names were shortened in: {items}."),
    "numbered": N_("The file's top left hex is {items}."),
    "shifted": N_("To fit the labels, columns were shifted by {0} and rows by {1}."),
    "mirrored": N_("The campaign's hexes point the other way, so columns and rows were swapped."),
    "layout-adopted": N_("The campaign takes the file's layout ({items}), so no label changed."),
}


def tell_remark(remark: MapRemark) -> str:
    if remark.kind == "shifted":
        return _(_REMARKS["shifted"]).format(*remark.about)
    # Every interpretation is shown, however many there are.
    shown = remark.about if remark.kind == "read-as" else remark.about[:_MOST_LISTED]
    items = ("; " if remark.kind == "read-as" else ", ").join(shown)
    if more := len(remark.about) - len(shown):
        items = _("{items} and {count} more", items=items, count=more)
    return _(_REMARKS[remark.kind], items=items)
