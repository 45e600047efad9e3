"""Backups and exports, as files for the browser to save."""

import io
import zipfile
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from pathlib import Path

from starlette.responses import Response

from kronika.core import BadInput, Refusal
from kronika.core.i18n import N_, _
from kronika.core.names import suggestion
from kronika.formats import rosters
from kronika.formats.characters import example_characters, write_characters
from kronika.formats.maps.hex_key import hex_key_text
from kronika.formats.scratch import scratch_folder
from kronika.formats.tables import excel_wants_semicolons
from kronika.history import copies
from kronika.rulesets.characters.commands.creation import ExportCharacters
from kronika.rulesets.realm.armies.queries import ListArmies
from kronika.rulesets.realm.fog.known_state import kingdom_names
from kronika.rulesets.realm.land.queries import ListHexes
from kronika.rulesets.realm.orders.template import MakeOrdersTemplate
from kronika_projections.maps.pictures import draw_png, draw_svg
from kronika_projections.maps.scene import Scene, ShowMap
from kronika_projections.rendering.formats import text_file
from kronika_projections.reports.turn import file_stem
from kronika_web.request_context import RequestContext, download
from kronika_web.uploads.rule_files import rules_text

_FOR_EXCEL = "utf-8-sig"  # without the mark, it garbles Polish letters


def downloads(ctx: RequestContext) -> str:
    mapped = bool(ctx.ask(ListHexes()).hexes)
    return ctx.render("uploads/downloads", kingdoms=kingdom_names(ctx.world), mapped=mapped)


def saved_file(ctx: RequestContext) -> Response:
    """`what` names one of the files. The name is only what the browser is told to suggest."""
    if (what := ctx.text("what")) not in _FILES:
        raise BadInput.of("unknown-view", suggestion(what, _FILES), name=what)
    ending, make = _FILES[what]
    name = ctx.campaign.path.stem + _(ending, now=datetime.now())
    return download(make(ctx), name, "application/octet-stream")


def zipped(files: Iterable[tuple[str, bytes]], name: str) -> Response:
    return download(_archive(files), name, "application/zip")


def _archive(files: Iterable[tuple[str, bytes]]) -> bytes:
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in files:
            archive.writestr(member, content)
    return output.getvalue()


def _written(write: Callable[[Path], object]) -> bytes:
    with scratch_folder() as folder:
        write(path := Path(folder, "copy"))
        return path.read_bytes()


def _fork(ctx: RequestContext) -> bytes:
    turn = ctx.number("turn")
    return _written(partial(copies.fork, ctx.campaign, at=None if turn is None else f"turn:{turn}"))


def _scene(ctx: RequestContext) -> Scene:
    if not (scene := ctx.ask(ShowMap())).hexes:
        raise Refusal.of("no-hexes")
    return scene


def _roster(ctx: RequestContext, *, workbook: bool) -> bytes:
    armies = ctx.ask(ListArmies(ctx.query.get("kingdom"))).armies
    if workbook:
        return rosters.roster_xlsx(armies)
    return rosters.roster_csv(armies, semicolons=excel_wants_semicolons()).encode(_FOR_EXCEL)


def _hex_key(ctx: RequestContext) -> bytes:
    return hex_key_text(ctx.ask(ListHexes()), semicolons=excel_wants_semicolons()).encode(
        _FOR_EXCEL
    )


def _characters(ctx: RequestContext, ending: str) -> bytes:
    return write_characters(ctx.ask(ExportCharacters()), ending)


def _forms(ctx: RequestContext) -> bytes:
    taken: set[str] = set()
    forms = {name: ctx.ask(MakeOrdersTemplate(name)).text for name in kingdom_names(ctx.world)}
    turn = ctx.world.turn
    return _archive((f"{file_stem(turn, n, taken)}.txt", text_file(t)) for n, t in forms.items())


def _views(ctx: RequestContext, suffix: str) -> bytes:
    # These load DuckDB.
    from kronika_projections.sql import view_files
    from kronika_projections.warehouse.exports import export_views
    from kronika_projections.warehouse.history import History

    with History(ctx.campaign) as history:
        if suffix == ".duckdb":
            return export_views(history)
        return _archive(view_files(history, suffix, semicolons=excel_wants_semicolons()))


_FILES: dict[str, tuple[str, Callable[[RequestContext], bytes]]] = {
    "backup": (
        "-{now:%Y-%m-%d-%H%M}.kronika",
        lambda ctx: _written(partial(copies.backup, ctx.campaign)),
    ),
    "fork": (N_("-what-if.kronika"), _fork),
    "log": (".jsonl", lambda ctx: _written(partial(copies.export_log, ctx.campaign))),
    "map-png": (N_("-map.png"), lambda ctx: draw_png(_scene(ctx))),
    "map-svg": (N_("-map.svg"), lambda ctx: draw_svg(_scene(ctx)).encode()),
    "map-csv": (N_("-map.csv"), _hex_key),
    "roster-xlsx": (N_("-roster.xlsx"), partial(_roster, workbook=True)),
    "roster-csv": (N_("-roster.csv"), partial(_roster, workbook=False)),
    "characters-csv": (N_("-characters.csv"), partial(_characters, ending=".csv")),
    "characters-toml": (N_("-characters.toml"), partial(_characters, ending=".toml")),
    "rules": (N_("-rules.toml"), lambda ctx: text_file(rules_text(ctx.world))),
    "forms": (N_("-forms.zip"), _forms),
    "views-csv": ("-csv.zip", partial(_views, suffix=".csv")),
    "views-json": ("-json.zip", partial(_views, suffix=".json")),
    "views-parquet": ("-parquet.zip", partial(_views, suffix=".parquet")),
    "views-duckdb": (".duckdb", partial(_views, suffix=".duckdb")),
    # Each language's has the separator that its Excel splits at.
    "blank-map": (
        N_("-example-map.csv"),
        lambda ctx: text_file(
            _("hex,terrain,road,name\n0101,plains,yes,Old Ford\n0102,forest,,\n")
        ),
    ),
    "blank-roster": (
        N_("-example-roster.csv"),
        lambda ctx: text_file(_("name,kingdom,cr,soldiers,hex,hp\nIron Guard,,3,100,,\n")),
    ),
    "blank-characters": (
        N_("-example-characters.csv"),
        lambda ctx: example_characters(),
    ),
}
