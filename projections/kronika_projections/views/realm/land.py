"""Routes, and what an import or an edit did to the map, for people."""

from collections.abc import Iterator
from itertools import accumulate

from kronika.core.i18n import N_, _, ngettext
from kronika.core.names import fold_id
from kronika.rulesets.common.sheet_remarks import SHEET_REMARKS, some_of
from kronika.rulesets.realm.land.commands import (
    FeaturesSet,
    HexesPainted,
    HexesSet,
    MapImported,
    MapRemark,
    RemarkKind,
)
from kronika.rulesets.realm.land.features import (
    FEATURE_WORDS,
    feature_id,
    feature_name,
    feature_names,
)
from kronika.rulesets.realm.land.queries import Route
from kronika.rulesets.realm.land.routes import halves, points_text
from kronika.rulesets.realm.land.rules import TERRAIN, terrain_name
from kronika_projections.document import Block, Line, Table
from kronika_projections.maps.captions import tell_path, tell_step_cost
from kronika_projections.views.presenters import shows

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
    "ways-joined": N_(
        "Each way was drawn between its waypoints. See these lines of the file: {items}."
    ),
    "ways-off-map": N_("Roads were cut where they leave the map, on lines: {items}."),
    "names-cut": N_("Long names were shortened in: {items}."),
    "features": N_("Features placed: {items}."),
    "numbered": N_("The file's top left hex is {items}."),
    "shifted": N_("To fit the labels, columns were shifted by {0} and rows by {1}."),
    "mirrored": N_("The campaign's hexes point the other way, so columns and rows were swapped."),
    "layout-adopted": N_("The campaign takes the file's layout ({items}), so no label changed."),
    "ignored-names": N_(
        "Names that belong to no hex, or to one that has another, left out: {items}."
    ),
    **{kind: words for kind, words in SHEET_REMARKS.items()},  # noqa: C416 (its keys are narrower)
}


def tell_remark(remark: MapRemark) -> str:
    if remark.kind == "shifted":
        return _(_REMARKS["shifted"]).format(*remark.about)
    if remark.kind == "features":
        return _(_REMARKS["features"], items=", ".join(map(feature_name, remark.about)))
    if remark.kind == "layout-adopted":
        return _(_REMARKS[remark.kind], items=layout_names()[remark.about[0]])
    # Every interpretation is shown, however many there are.
    read_as = remark.kind == "read-as"
    items = "; ".join(map(_reading, remark.about)) if read_as else some_of(remark.about)
    return _(_REMARKS[remark.kind], items=items)


def _reading(stored: str) -> str:
    """It is stored with ids, as in `ruined island = plains + ruin`."""
    words, _equals, meaning = stored.rpartition(" = ")
    return f"{words} = {' + '.join(map(tell_ground, meaning.split(' + ')))}"


def way_names() -> dict[str, str]:
    return {"road": _("road"), "highway": _("highway"), "waterfront": _("waterfront")}


def tell_ground(id: str) -> str:
    """A terrain, or a road or a feature on it."""
    if id in TERRAIN.default or feature_id(id) not in feature_names():
        return way_names().get(id) or terrain_name(id)
    return feature_name(id)


def layout_names() -> dict[str, str]:
    return {
        "even-columns": _("even columns sit lower"),
        "odd-columns": _("odd columns sit lower"),
        "even-rows": _("even rows sit further right"),
        "odd-rows": _("odd rows sit further right"),
    }


@shows(Route)
def _route(found: Route) -> Iterator[Block]:
    cost = points_text(halves(found.cost))
    yield Line(_("{path}: cost {cost}.", path=tell_path(found.path), cost=cost), "strong")
    if found.steps:
        sums = accumulate(step.half_points for step in found.steps)
        yield Table(
            [_("Hex"), _("Cost"), _("So far")],
            [
                [step.hex, tell_step_cost(step.trace), points_text(so_far)]
                for step, so_far in zip(found.steps, sums, strict=True)
            ],
        )


@shows(MapImported)
def _imported(result: MapImported) -> Iterator[Block]:
    yield Line(
        ngettext(
            "{n} hex imported, within {first}..{last}.",
            "{n} hexes imported, within {first}..{last}.",
            result.hexes,
            first=result.first,
            last=result.last,
        ),
        "good",
    )
    yield Line(", ".join(f"{terrain_name(id)} {n}" for id, n in result.terrain.items()), indent=1)
    if result.replaced:
        yield Line(
            _("Hexes of the earlier map replaced: {count}.", count=result.replaced), "warning"
        )
    for remark in sorted(result.remarks, key=lambda one: one.kind != "no-terrain"):
        yield Line(tell_remark(remark), "bad" if remark.kind == "no-terrain" else "warning")
    left_out = (one for r in result.remarks if r.kind.startswith("ignored") for one in r.about)
    if any(fold_id(word) in FEATURE_WORDS for word in left_out):
        yield Line(_("--features reads rivers, ruins and the like too."), "muted")


@shows(HexesSet)
def _set(result: HexesSet) -> Iterator[Block]:
    terrain = terrain_name(result.terrain)
    yield Line(
        ngettext(
            "{n} hex set: {terrain}.", "{n} hexes set: {terrain}.", result.hexes, terrain=terrain
        )
    )
    if same := result.hexes - result.changed:
        yield Line(_("Already so: {count}.", count=same), "muted")


@shows(HexesPainted)
def _painted(result: HexesPainted) -> Iterator[Block]:
    yield Line(ngettext("{n} hex changed.", "{n} hexes changed.", result.changed))
    if same := result.hexes - result.changed:
        yield Line(_("Already so: {count}.", count=same), "muted")


@shows(FeaturesSet)
def _featured(result: FeaturesSet) -> Iterator[Block]:
    values = {"feature": feature_name(result.feature), "count": result.changed}
    if result.present:
        yield Line(_("Placed: {feature}. Hexes: {count}.", **values))
    else:
        yield Line(_("Taken off: {feature}. Hexes: {count}.", **values))
    if same := result.hexes - result.changed:
        yield Line(_("Already so: {count}.", count=same), "muted")
