"""A kingdom's settlements: what stands in one, and what can be built or upgraded there."""

from collections.abc import Iterator

from kronika.core import World
from kronika.core.i18n import _, ngettext
from kronika.rulesets.realm.armies.quarters import besiegers
from kronika.rulesets.realm.kingdoms.commands.land import own_town
from kronika.rulesets.realm.kingdoms.commands.towns import RepairWorks, UpgradeWorks
from kronika.rulesets.realm.kingdoms.commands.works import BuildWorks
from kronika.rulesets.realm.kingdoms.names import lazy_work
from kronika.rulesets.realm.kingdoms.queries import KingdomSheet
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, DISCOUNTS, IMPROVEMENTS
from kronika.rulesets.realm.kingdoms.sites import hexes_of
from kronika.rulesets.realm.kingdoms.state import Kingdom, Settlement
from kronika.rulesets.realm.land.rules import terrain_name
from kronika_projections.views.realm.kingdoms import tell_limits, town_facts
from kronika_web.request_context import RequestContext
from kronika_web.routes.sheets.choices import Choice, Trial, in_bp, in_order, tried
from kronika_web.routes.sheets.frame import draw
from kronika_web.routes.sheets.wording import capital, tell_row

# The price and the lots have a place of their own, and a need is told when it is not met.
_NOT_EFFECTS = (
    *("cost", "lots", "one-per", "needs", "adjoins", "neighbours", "waterside", "harbour"),
    *("upgrades-to", "dwelling", "serves-as", "comes-with", "shares", "empty", "calms-once", "on"),
    *("roads", "dry", "near", "or-beside", "excludes", "replaces", "becomes", "worked", "conduit"),
)


def settlements(ctx: RequestContext, sheet: KingdomSheet) -> str:
    world, kingdom = ctx.world, ctx.world.get(Kingdom, sheet.name)
    town = own_town(world, kingdom, ctx.query["town"]) if "town" in ctx.query else kingdom.seat
    return draw(
        ctx,
        "settlements",
        *(tell_limits, town_facts, work_name),
        kingdom=sheet,
        entered=town,
        town=next((one for one in sheet.settlements if town and one.hex == town.hex), None),
        effect_of=lambda id: work_effect(world, id),
        besiegers=besiegers(world, kingdom, town.hex) if town else [],
        buildings=in_order(_buildings(world, kingdom.name, town)) if town else [],
        standing=in_order(
            Choice(id, work_name(id), takes="number") for id in world.rule(BUILDINGS)
        ),
        upgrades=in_order(_upgrades(world, kingdom.name, town)) if town else [],
        repairs=in_order(_repairs(world, kingdom.name, town)) if town else [],
        sites=[
            (hex.name, f"{hex.name} ({terrain_name(hex.terrain)})")
            for hex in hexes_of(world, kingdom)
            if not hex.settlement
        ],
    )


def work_name(id: str) -> str:
    return capital(str(lazy_work(id)))


def work_effect(world: World, id: str) -> str:
    row = world.rule(BUILDINGS).get(id) or world.rule(IMPROVEMENTS).get(id)
    idle = ("halves",) if world.rule(DISCOUNTS) == "none" else ()
    return tell_row(row, (*_NOT_EFFECTS, *idle)) if row else ""


def _price(trial: Trial, listed: int) -> str:
    return in_bp(trial.result.cost if trial.result else listed)


def _buildings(world: World, kingdom: str, town: Settlement) -> Iterator[Choice]:
    for id, row in world.rule(BUILDINGS).items():
        trial = tried(world, BuildWorks(kingdom, id, (town.hex,)))
        price = f"{_price(trial, row.cost)}, {ngettext('{n} lot', '{n} lots', row.lots)}"
        yield Choice(id, work_name(id), price, work_effect(world, id), trial.missing)
    trial = tried(world, BuildWorks(kingdom, "district", (town.hex,)))
    price = in_bp(trial.result.cost) if trial.result else ""
    yield Choice("district", work_name("district"), price, _("more lots"), trial.missing)


def _upgrades(world: World, kingdom: str, town: Settlement) -> Iterator[Choice]:
    rows = world.rule(BUILDINGS)
    for old in (id for id in dict.fromkeys(town.working) if id in rows):
        for new in (id for id in rows[old].upgrades_to if id in rows):
            trial = tried(world, UpgradeWorks(kingdom, old, new, (town.hex,)))
            name = f"{work_name(old)} → {lazy_work(new)}"
            price = _price(trial, max(0, rows[new].cost - rows[old].cost))
            yield Choice(f"{old}>{new}", name, price, work_effect(world, new), trial.missing)


def _repairs(world: World, kingdom: str, town: Settlement) -> Iterator[Choice]:
    for id in dict.fromkeys(town.damaged):
        trial = tried(world, RepairWorks(kingdom, id, (town.hex,)))
        price = in_bp(trial.result.cost) if trial.result else ""
        yield Choice(id, work_name(id), price, work_effect(world, id), trial.missing)
