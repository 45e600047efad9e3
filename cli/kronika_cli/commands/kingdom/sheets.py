"""Showing kingdoms."""

from collections.abc import Iterator

from kronika.core.text import N_, _
from kronika.realm.statecraft.views import KingdomList, KingdomSheet, ListKingdoms, ShowKingdom
from kronika_cli.commands.kingdom import Name, app
from kronika_cli.handlers import shows
from kronika_projections.document import Block, Line
from kronika_projections.kingdom_sheets import diplomacy_table, kingdom_sheet, kingdom_table


@app.command(
    "show", help=N_("Show a kingdom, with each number explained."), epilog="kingdom show Aldor"
)
def show(name: Name) -> ShowKingdom:
    return ShowKingdom(name)


@app.command("list", help=N_("List the kingdoms."), epilog="kingdom list")
def list_() -> ListKingdoms:
    return ListKingdoms()


shows(KingdomSheet)(kingdom_sheet)


@shows(KingdomList)
def _kingdoms(found: KingdomList) -> Iterator[Block]:
    if found.kingdoms:
        yield kingdom_table(found.kingdoms)
    else:
        yield Line(_("There are no kingdoms yet. `kingdom add NAME` enters one."))
    if found.foreign:
        yield Line()
        yield diplomacy_table(found.foreign)
