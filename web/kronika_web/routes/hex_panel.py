"""One hex beside the map: what is there, and what the rules allow there, at what price."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from kronika.core import Command, Refusal, World
from kronika.core.names import fold
from kronika.rulesets.realm.armies.state import Army, units_open_to
from kronika.rulesets.realm.kingdoms.buildings import building_names
from kronika.rulesets.realm.kingdoms.commands.land import ClaimHexes, ConquerHex, ReleaseHexes
from kronika.rulesets.realm.kingdoms.commands.works import BuildWorks, FoundSettlement
from kronika.rulesets.realm.kingdoms.names import called, work_names
from kronika.rulesets.realm.kingdoms.rules import BUILDINGS, IMPROVEMENTS
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.land.features import FEATURES, feature_id, feature_name
from kronika.rulesets.realm.land.labels import label_at, read_position
from kronika.rulesets.realm.land.rules import terrain_name
from kronika.rulesets.realm.land.state import Hex, built_on, improvement_name
from kronika_projections.maps.captions import tell_army, tell_passage
from kronika_projections.maps.scene import ShowMap
from kronika_projections.reports.prices import UNUSED_NAME
from kronika_web.request_context import RequestContext
from kronika_web.routes.sheets.settlements import work_effect

_SAID_BY_HINT = (
    *("needs-building", "needs-dwelling", "needs-water"),
    *("wrong-site", "nothing-near", "no-spring"),
)


class Offer(NamedTuple):
    value: str
    name: str
    price: int = 0
    unrest: int = 0
    refusal: Refusal | None = None

    @property
    def reason(self) -> str:
        """Why not, beside its name: works that lack the same thing then share a line."""
        if self.refusal is None:
            return ""
        return self.refusal.hint if self.refusal.code in _SAID_BY_HINT else str(self.refusal)


def hex_panel(ctx: RequestContext) -> str:
    """Empty if the chosen hex is not on the map, at this moment and through these eyes."""
    place = read_position(ctx.query.get("hex", ""))
    if not (hex := place and ctx.world.find(Hex, label_at(*place))):
        return ctx.render("land/hex", hex=None)
    scene = ctx.ask(ShowMap((hex.name,)))
    return ctx.render(
        "land/hex",
        *(feature_id, feature_name, improvement_name, tell_army, tell_passage, terrain_name),
        hex=scene.hexes[0],
        features=hex.features,
        armies=scene.armies,
        **(_moves(ctx.world, hex) if ctx.playing else {}),
    )


def _moves(world: World, hex: Hex) -> dict[str, object]:
    kingdoms, here = world.every(Kingdom), (hex.name,)
    armies = [army for army in world.every(Army) if not army.gone]
    others = [one.name for one in kingdoms if one.name != hex.owner]
    takings = [
        _offer(world, name, ConquerHex(name, hex.name) if hex.owner else ClaimHexes(name, here))
        for name in others
    ]
    return {
        "kingdoms": [one.name for one in kingdoms],
        "others": others,
        # That a kingdom is far away needs no saying.
        "takings": [
            one
            for one in takings
            if not one.refusal or one.refusal.code not in ("hex-apart", "no-army-there")
        ],
        "marching": {army.name for army in armies if army.waypoints or army.duty},
        "elsewhere": [army.name for army in armies if army.hex != hex.name],
        "units": [unit.name for unit in units_open_to(world, hex.owner or "")],
        "feature_kinds": _named((id, feature_name(id)) for id in world.rule(FEATURES)),
        "buildings": _named((id, called(building_names, id)) for id in world.rule(BUILDINGS)),
    } | (_works(world, world.get(Kingdom, hex.owner), hex) if hex.owner else {})


def _works(world: World, kingdom: Kingdom, hex: Hex) -> dict[str, object]:
    name, here, town = kingdom.name, (hex.name,), kingdom.settlement_at(hex.name)
    ids = ["road", "highway", *world.rule(IMPROVEMENTS)]
    ids += ["district", *world.rule(BUILDINGS)] if town else []
    standing = [*built_on(hex), *(town.buildings if town else ())]
    standing += ["district"] * (town.districts > 1) + ["settlement"] if town else []
    return {
        "treasury": kingdom.treasury,
        "settled": bool(kingdom.settlements),
        "abandoning": _offer(world, name, ReleaseHexes(name, here)),
        "founding": None
        if town
        else _offer(world, name, FoundSettlement(name, UNUSED_NAME, hex.name)),
        "works": [
            _offer(world, name, BuildWorks(name, id, here))._replace(value=id, name=words)
            for id, words in _named((id, called(work_names, id)) for id in ids)
        ],
        "effects": {id: work_effect(world, id) for id in ids},
        "standing": _named((id, called(work_names, id)) for id in standing),
    }


def _offer(world: World, kingdom: str, command: Command[Any]) -> Offer:
    """The command itself is tried, so that the offer follows every rule and house rule."""
    try:
        command.decide(trial := world.scratch())
    except Refusal as refusal:
        return Offer(kingdom, kingdom, refusal=refusal)
    before, after = world.get(Kingdom, kingdom), trial.get(Kingdom, kingdom)
    return Offer(kingdom, kingdom, before.treasury - after.treasury, after.unrest - before.unrest)


def _named(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted(dict(pairs).items(), key=lambda pair: fold(pair[1]))
