"""The game master's pages, by their addresses."""

from collections.abc import Callable

from starlette.responses import Response

from kronika_web.request_context import RequestContext
from kronika_web.routes import (
    commands,
    disputes,
    downloads,
    fights,
    hex_panel,
    history,
    operation,
    players,
    realm,
    reports,
    setup,
    statistics,
    turn,
    uploads,
    views,
)
from kronika_web.routes.sheets import armies, characters, kingdoms, rules, units

Page = Callable[[RequestContext], str | Response]

# These honour `as` and `at`. Any other page refuses them rather than show too much.
FOR_ANY_EYES: dict[str, Page] = {
    "realm": realm.realm,
    "kingdom": kingdoms.kingdom,
    "army": armies.army,
    "hex": hex_panel.hex_panel,
    "map.png": realm.picture,
    "reports": reports.reports,
    "report.html": reports.report_file,
    "report.png": reports.report_map,
    "receipt.html": reports.receipt_file,
    "handout": reports.handout,
    "statistics": statistics.statistics,
    "biography": statistics.biography,
    "chronicle": statistics.chronicle,
    "sql": statistics.sql,
    "view": views.view,
    "show": commands.show,
    "news": commands.news,
}
PAGES: dict[str, Page] = FOR_ANY_EYES | {
    "": commands.front,
    "players": players.players,
    "turn": turn.turn,
    "setup": setup.setup,
    "import": uploads.uploads,
    "export": downloads.downloads,
    "download": downloads.saved_file,
    "reports.zip": reports.every_report,
    "fights": fights.fights,
    "figures": fights.figures,
    "character": characters.character,
    "characters": characters.characters,
    "kingdoms": kingdoms.kingdoms,
    "armies": armies.armies,
    "units": units.units,
    "rules": rules.rules,
    "history": history.timeline,
    "operation": operation.operation,
    "disputes": disputes.disputes,
    "commands": commands.commands,
    "complete": commands.completions,
}
