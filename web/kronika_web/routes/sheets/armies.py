"""The armies, and each one's sheet with all that can be done with it now."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from kronika.core import Command, World
from kronika.core.i18n import _
from kronika.rulesets.realm.armies import rules
from kronika.rulesets.realm.armies.abilities import ABILITIES, BOONS
from kronika.rulesets.realm.armies.commands import camp, care, reorganisation
from kronika.rulesets.realm.armies.commands.equipment import EquipArmy
from kronika.rulesets.realm.armies.quarters import besiegers
from kronika.rulesets.realm.armies.queries import ArmyView, ListArmies, ShowKnownArmy
from kronika.rulesets.realm.armies.state import GONE, STATUS_NAMES, Army
from kronika.rulesets.realm.armies.statistics import price_of
from kronika.rulesets.realm.armies.talents import boon_name, titled
from kronika.rulesets.realm.battles.commands.orders import ShowStandingOrders
from kronika.rulesets.realm.battles.rules import TACTICS, WITHDRAW
from kronika.rulesets.realm.commanders import commands as commanders
from kronika.rulesets.realm.commanders.queries import ListCommanders
from kronika.rulesets.realm.commanders.rules import is_somebody
from kronika.rulesets.realm.fog.state import Knowledge
from kronika.rulesets.realm.kingdoms.commands.land import ConquerHex
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.rules import terrain_name
from kronika.rulesets.realm.land.state import has_map
from kronika.rulesets.realm.lasting.rules import army_changes
from kronika_projections.narration.realm.lasting import tell_effect
from kronika_web.markup import sheet_html
from kronika_web.request_context import RequestContext
from kronika_web.routes.sheets.choices import Choice, allowed, in_bp, in_order, tried
from kronika_web.routes.sheets.effects import tell_effects
from kronika_web.routes.sheets.frame import draw
from kronika_web.routes.sheets.troops import VALUE_TABLES, names_in, troop_choices
from kronika_web.routes.sheets.wording import capital


class Deed(NamedTuple):
    """A button that needs nothing filled in."""

    form: str
    label: str
    fixed: dict[str, str]


def armies(ctx: RequestContext) -> str:
    everyone = ctx.world.every(Army)
    return draw(
        ctx,
        "armies",
        armies=ctx.ask(ListArmies()).armies,
        gone=[one for one in everyone if one.gone],
        commanders=ctx.ask(ListCommanders()),
        kingdoms=[one.name for one in ctx.world.every(Kingdom)],
        sieges=_sieges(ctx.world),
        mapped=has_map(ctx.world),
        troops=troop_choices(ctx.world),
    )


def army(ctx: RequestContext) -> str:
    found = ctx.ask(ShowKnownArmy(ctx.text("name")))
    if not isinstance(found, ArmyView):
        return ctx.render("document", title=found.army, document=sheet_html(found))
    if not ctx.playing:
        return draw(ctx, "army", army=found)
    world, name = ctx.world, found.name
    own, troops = world.get(Army, name), troop_choices(world, found.kingdom)
    others = [one for one in world.every(Army) if one.name != name and not one.gone]
    fellows = [one.name for one in others if one.kingdom == own.kingdom]
    kingdoms = world.every(Kingdom)
    return draw(
        ctx,
        "army",
        *(army_changes, tell_effect),
        army=found,
        gone=found.status in GONE,
        mapped=has_map(world),
        statuses=[(id, capital(_(name))) for id, name in STATUS_NAMES.items()],
        carried=[_carried(own, one) for one in troops.resources if own.has(one.value)],
        statistics=rules.STATISTIC_NAMES,
        troops=troops,
        abilities=_held_abilities(world, found),
        goods=in_order(_for_sale(world, own, one) for one in troops.resources if _wants(own, one)),
        sellers=[one.name for one in kingdoms if one.name != own.kingdom],
        takers=[
            one.name
            for one in sorted(others, key=lambda one: one.name not in fellows)
            if not one.battle
        ],
        led=is_somebody(own),
        leaders=[one.person for k in kingdoms if k.name == own.kingdom for one in k.leaders],
        boons=in_order(_boons(world, own)),
        held_boons=list(
            zip(own.boons, map(boon_name, titled(own.boons, found.titles)), strict=True)
        ),
        posts=[to for to in fellows if allowed(world, commanders.TransferCommander(name, to))],
        partners=[to for to in fellows if allowed(world, reorganisation.MergeArmies(name, to))],
        indivisible=tried(world, reorganisation.SplitArmy(name, _unused_name(world))).missing,
        quarry=_quarry(world, own, fellows) if own.kingdom else [one.name for one in others],
        deeds=list(_deeds(world, own)),
        no_reserve="" if own.reserve else tried(world, camp.ReserveArmy(name)).missing,
        sieges=[siege for siege in _sieges(world) if siege[1].hex == own.hex],
        orders=ctx.ask(ShowStandingOrders(name)),
    )


def _sieges(world: World) -> list[tuple[str, Any, list[str]]]:
    """Each besieged settlement: its kingdom, itself, and the armies before its walls."""
    return [
        (kingdom.name, town, before)
        for kingdom in world.every(Kingdom)
        for town in kingdom.settlements
        if (before := besiegers(world, kingdom, town.hex))
    ]


def _unused_name(world: World) -> str:
    return world.numbered_name(Army, "Half", 1)


def _quarry(world: World, army: Army, fellows: list[str]) -> list[str]:
    seen = world.get(Knowledge, army.kingdom or "").armies.values()
    return [*fellows, *(one.army for one in seen if not one.destroyed)]


def _wants(army: Army, resource: Choice) -> bool:
    """Mounts can be changed for better ones, and what is counted can be added to."""
    return bool(resource.takes) or resource.value == rules.MOUNTS or not army.has(resource.value)


def _carried(army: Army, resource: Choice) -> Choice:
    count = f"×{army.count(resource.value)}" * bool(resource.takes)
    return resource._replace(price=count, missing="")


def _for_sale(world: World, army: Army, resource: Choice) -> Choice:
    price = price_of(world, replace(army.troops, mount_cr=None), resource.value, 1).value
    missing = tried(world, EquipArmy(army.name, ((resource.value, 1),))).missing
    told = resource.price if resource.takes else in_bp(price)
    return resource._replace(
        price=told if army.kingdom else "", missing=missing and (resource.missing or missing)
    )


def _held_abilities(world: World, army: ArmyView) -> dict[str, str]:
    """By id, each with the values that it is had with, in words."""
    rows, held = world.rule(ABILITIES), dict[str, list[str]]()
    for id, _equals, value in (entry.partition("=") for entry in army.special):
        kind = rows[id].given_with if id in rows else ""
        names = names_in(world, VALUE_TABLES[kind]) if kind in VALUE_TABLES else {}
        told = terrain_name(value) if kind == "terrain" else names.get(value, value)
        held.setdefault(id, []).append(told)
    return {id: ", ".join(values) for id, values in held.items()}


def _boons(world: World, army: Army) -> Iterator[Choice]:
    names, tactics = names_in(world, BOONS), names_in(world, TACTICS)
    tactics.pop(WITHDRAW, None)  # every army knows it
    for id, row in world.rule(BOONS).items():
        effect = tell_effects(row)
        variants = {id: names[id]}
        if row.given_with == "tactic":
            variants = {f"{id}={one}": f"{names[id]}: {name}" for one, name in tactics.items()}
        for entry, name in variants.items():
            if entry not in army.boons:
                missing = tried(world, commanders.GrantBoon(army.name, entry)).missing
                yield Choice(entry, capital(name), "", effect, missing)


def _deeds(world: World, army: Army) -> Iterator[Deed]:
    name, own = army.name, {"name": army.name}
    captive = _("Pay the ransom of {amount} BP", amount=army.officer.ransom)
    place = {"kingdom": army.kingdom or "", "hex": army.hex or ""}
    offers: list[tuple[Command[Any], Deed]] = [
        (
            care.PayArrears(name),
            Deed("pay arrears", _("Pay the arrears of {amount} BP", amount=army.arrears), own),
        ),
        (camp.ReserveArmy(name), Deed("reserve", _("Put it in reserve"), own)),
        (
            camp.ReserveArmy(name, leave=True),
            Deed("reserve", _("Call it out of the reserve"), own | {"leave": "on"}),
        ),
        (camp.CureArmy(name), Deed("cure", _("Cure the disease"), own)),
        (reorganisation.ReformArmy(name), Deed("reform", _("Reform it as a smaller army"), own)),
        (commanders.RansomCommander(name), Deed("commander ransom", captive, own)),
        (
            commanders.RansomCommander(name, free=True),
            Deed("commander ransom", _("The commander goes free"), own | {"free": "on"}),
        ),
    ]
    if not army.foraging:
        offers.append((camp.Forage(name), Deed("forage", _("Live off the land this turn"), own)))
    if army.kingdom and army.hex and not army.gone:
        conquest = Deed("take hex", _("Conquer hex {hex}", hex=army.hex), place)
        offers.append((ConquerHex(army.kingdom, army.hex), conquest))
    return (deed for command, deed in offers if allowed(world, command))
