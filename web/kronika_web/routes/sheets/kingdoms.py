"""The kingdoms, and each one's sheet with its other parts."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from markupsafe import Markup

from kronika.core import BadInput, World
from kronika.core.i18n import _, pgettext
from kronika.core.names import suggestion
from kronika.core.rules import HouseRule
from kronika.rulesets.realm.armies.queries import ListArmies, ListUnitTypes, UnitList
from kronika.rulesets.realm.armies.rules import RESOURCES, resource_name
from kronika.rulesets.realm.edicts.queries import ShowDealings
from kronika.rulesets.realm.kingdoms import names, rules
from kronika.rulesets.realm.kingdoms.commands.modes import mode_names
from kronika.rulesets.realm.kingdoms.military import tactics_taught
from kronika.rulesets.realm.kingdoms.queries import KingdomSheet, ListKingdoms, ShowKingdom
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.state import has_map
from kronika.rulesets.realm.lasting.rules import kingdom_changes
from kronika.rulesets.realm.pacts.queries import ListPacts
from kronika.rulesets.realm.spies.queries import ListSpyReports
from kronika.rulesets.realm.turns.queries import ShowTurn
from kronika_projections.narration.realm.lasting import tell_effect
from kronika_projections.reports.incidents import kingdom_events
from kronika_projections.views.presenters import present
from kronika_web.markup import document_html
from kronika_web.request_context import RequestContext
from kronika_web.routes.sheets.choices import named
from kronika_web.routes.sheets.council import council
from kronika_web.routes.sheets.dealings import dealings
from kronika_web.routes.sheets.events import events
from kronika_web.routes.sheets.frame import draw
from kronika_web.routes.sheets.settlements import settlements
from kronika_web.routes.sheets.troops import troop_choices
from kronika_web.routes.sheets.wording import capital, tell_row, word

_PARTS: dict[str, Callable[[RequestContext, KingdomSheet], str]] = {
    "council": council,
    "settlements": settlements,
    "dealings": dealings,
    "events": events,
}


def kingdoms(ctx: RequestContext) -> str:
    return draw(
        ctx,
        "kingdoms",
        mode_names,
        kingdoms=ctx.ask(ListKingdoms()).kingdoms,
        lists=_lists(ctx.world),
        resources=list(named(ctx.world.rule(RESOURCES), resource_name)),
    )


def kingdom(ctx: RequestContext) -> str:
    sheet, part = ctx.ask(ShowKingdom(ctx.text("name"))), ctx.query.get("part")
    if part and ctx.playing:
        if part not in _PARTS:
            raise BadInput.of("unknown-view", suggestion(part, _PARTS), name=part)
        return _PARTS[part](ctx, sheet)
    entered = ctx.world.get(Kingdom, sheet.name)
    return draw(
        ctx,
        "kingdom",
        *(kingdom_changes, mode_names, names.edict_names, tell_effect),
        kingdom=sheet,
        entered=entered,
        upkeep=sum(k.upkeep for k in ctx.ask(ShowTurn()).kingdoms if k.kingdom == sheet.name),
        armies=ctx.ask(ListArmies(sheet.name)).armies,
        lists=_lists(ctx.world),
        towns={town.hex: town.name for town in sheet.settlements},
        mapped=has_map(ctx.world),
        teaches=any(tactics_taught(ctx.world, entered, town.hex) for town in sheet.settlements),
        troops=troop_choices(ctx.world, sheet.name) if ctx.playing else None,
        parts=kingdom_parts(ctx, sheet.name),
    )


def _lists(world: World) -> dict[str, list[tuple[str, str]]]:
    """What an alignment, a government and each edict can be, with what it gives."""
    alignments = [(id, capital(name)) for id, name in names.alignment_names().items()]
    tables: dict[str, HouseRule[Any]] = {
        **rules.EDICT_TABLES,
        "government": rules.GOVERNMENTS,
        "militarism": rules.MILITARISM,
    }
    lists = {id: list(_with_effects(world.rule(table))) for id, table in tables.items()}
    return lists | {"alignment": [("none", "–"), *alignments]}


def _with_effects(rows: Mapping[Any, Any]) -> Iterator[tuple[str, str]]:
    for id, row in rows.items():
        name, effect = capital(word(str(id))), tell_row(row)
        yield str(id), f"{name} ({effect})" if effect else name


def kingdom_parts(ctx: RequestContext, name: str) -> list[tuple[str, Markup]]:
    """What a kingdom has beside its sheet, each part with its title. Empty ones are left out."""
    units = ctx.ask(ListUnitTypes()).units
    own = UnitList(tuple(unit for unit in units if name in unit.kingdoms))
    pacts, spied = ctx.ask(ListPacts(name)), ctx.ask(ListSpyReports(name))
    parts: list[tuple[str, object, object]] = [
        (_("Own designs"), own, own.units),
        (_("Pacts"), pacts, pacts.pacts),
        (_("Spies"), spied, spied.reports or spied.missions),
    ]
    ties = ctx.ask(ShowDealings(name))
    parts.append((_("Ties and trade"), ties, ties.ties + ties.offers + ties.routes))
    struck = kingdom_events(ctx.campaign, name, **ctx.viewpoint)
    parts.append((pgettext("kingdom", "Events"), struck, struck.past or struck.waiting))
    return [(title, document_html(present(found))) for title, found, rows in parts if rows]
