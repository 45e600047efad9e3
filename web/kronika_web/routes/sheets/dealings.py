"""What lies between one kingdom and the others: war and ties, trade, pacts and spies."""

from collections.abc import Iterator
from typing import NamedTuple

from kronika.core import World
from kronika.core.i18n import _
from kronika.rulesets.realm.armies.rules import RESOURCES, resource_name
from kronika.rulesets.realm.edicts.commands import BuildEmbassy
from kronika.rulesets.realm.edicts.queries import ShowDealings
from kronika.rulesets.realm.edicts.rules import TRADE_KINDS, TRADE_STAKE, tie_names
from kronika.rulesets.realm.edicts.ties import tie_between
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms.effects import stance_between
from kronika.rulesets.realm.kingdoms.names import stance_names
from kronika.rulesets.realm.kingdoms.queries import KingdomSheet
from kronika.rulesets.realm.kingdoms.state import ATTRIBUTES, Kingdom
from kronika.rulesets.realm.pacts.queries import ListPacts, PactList
from kronika.rulesets.realm.spies.commands import secret_names
from kronika.rulesets.realm.spies.queries import ListSpyReports
from kronika_web.request_context import RequestContext
from kronika_web.routes.sheets.choices import Choice, allowed, named
from kronika_web.routes.sheets.frame import draw
from kronika_web.routes.sheets.settlements import work_name
from kronika_web.routes.sheets.wording import capital, tell_row, word


class Neighbour(NamedTuple):
    name: str
    stance: str
    tie: str
    ties: list[tuple[str, str]]
    residences: list[tuple[str, str]]  # that can be built for the embassy there


def dealings(ctx: RequestContext, sheet: KingdomSheet) -> str:
    world, name = ctx.world, sheet.name
    others = [one.name for one in world.every(Kingdom) if one.name != name]
    pacts = ctx.ask(ListPacts(name)).pacts
    charted = world.get(Knowledge, name).hexes.values()
    return draw(
        ctx,
        "dealings",
        *(resource_name, secret_names, stance_names),
        kingdom=sheet,
        broken_by=lambda party: _("Broken by: {kingdom}", kingdom=party),
        others=others,
        neighbours=[_neighbour(world, name, other) for other in others],
        ties=ctx.ask(ShowDealings(name)),
        supplies=world.get(Kingdom, name).supplies,
        resources=list(named(world.rule(RESOURCES), resource_name)),
        wares=[
            Choice(id, capital(word(id)), effect=tell_row(row))
            for id, row in world.rule(TRADE_KINDS).items()
        ],
        stake=world.rule(TRADE_STAKE),
        markets=[
            (one.hex, f"{one.settlement} ({one.hex})")
            for one in charted
            if one.settlement and one.hex not in sheet.hexes
        ],
        pacts=[pact for pact in pacts if pact.status in ("offered", "in-force")],
        past_pacts=PactList(tuple(p for p in pacts if p.status not in ("offered", "in-force"))),
        spies=ctx.ask(ListSpyReports(name)),
        attributes=ATTRIBUTES,
    )


def _neighbour(world: World, name: str, other: str) -> Neighbour:
    tie, held = tie_between(world, name, other), "none"
    if tie:
        favoured = {"greater": name, "lesser": other}.get(getattr(tie, tie.level, ""))
        held = f"{tie.level}+{favoured}" if favoured else tie.level
    residences = (
        id
        for id in ("mansion", "noble-villa")
        if allowed(world, BuildEmbassy(name, other, id, free=True))
    )
    stance, ties = stance_between(world, name, other), list(_ties(name, other))
    return Neighbour(other, stance, held, ties, list(named(residences, work_name)))


def _ties(*parties: str) -> Iterator[tuple[str, str]]:
    yield "none", "–"
    for id, name in tie_names().items():
        yield id, capital(name)
        for party in parties if id != "embassy" else ():
            yield (
                f"{id}+{party}",
                _("{tie}, better for: {kingdom}", tie=capital(name), kingdom=party),
            )
