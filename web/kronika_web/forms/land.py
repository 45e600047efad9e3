"""The forms of the map: its painting, and what is done with one hex."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any

import msgspec

from kronika.core import AnyEvent, BadInput, Command, World
from kronika.core.errors import at_fault
from kronika.core.i18n import ngettext
from kronika.rulesets.realm.armies.commands.overrides import OverrideArmy
from kronika.rulesets.realm.kingdoms.commands.land import (
    CedeHex,
    ClaimHexes,
    ReleaseHexes,
)
from kronika.rulesets.realm.kingdoms.events import HexGained, HexLost
from kronika.rulesets.realm.land.commands import NamePlace, PaintHexes, SetFeature
from kronika.rulesets.realm.land.labels import expand_labels
from kronika.rulesets.realm.land.state import Hex, hex_at, hexes_in
from kronika.rulesets.realm.land.underground import LinkHexes, SetLayer, UnlinkHexes
from kronika_projections.document import Block, Line
from kronika_projections.narration.sentences import narrate
from kronika_projections.views.presenters import present
from kronika_web.forms.command_form import FORMS, CommandForm, Submission

Hexes = tuple[str, ...]
Commands = list[Command[Any]]


def _held_by(world: World, kingdom: str, hexes: Hexes) -> Commands:
    """The game master's word, which costs nothing. With no kingdom, the hexes become nobody's."""
    moved = [hex for hex in hexes_in(world, hexes) if (hex.owner or "") != kingdom]
    if kingdom:
        return [ClaimHexes(kingdom, tuple(hex.name for hex in moved), free=True)] * bool(moved)
    lands: dict[str, Hexes] = defaultdict(tuple)
    for hex in moved:
        lands[hex.owner or ""] += (hex.name,)
    return [ReleaseHexes(owner, land, free=True) for owner, land in lands.items()]


_WAYS: dict[str, dict[str, Any]] = {
    "road": {"road": True, "highway": False},
    "highway": {"highway": True},
    "": {"road": False},
}
# A brush is `kind:what`. Terrain goes on first, since it may put the hex on the map.
_BRUSHES: dict[str, Callable[[World, str, Hexes], Commands]] = {
    "terrain": lambda _world, id, hexes: [PaintHexes(hexes, id)],
    "layer": lambda _world, name, hexes: [SetLayer(name, hexes)],
    "way": lambda _world, id, hexes: [PaintHexes(hexes, **_WAYS.get(id, {}))],
    "waterfront": lambda _world, there, hexes: [PaintHexes(hexes, waterfront=bool(there))],
    "feature": lambda _world, id, hexes: [SetFeature(id, hexes)],
    "without": lambda _world, id, hexes: [SetFeature(id, hexes, remove=True)],
    "holder": _held_by,
}


def _strokes(sent: Submission) -> list[tuple[str, Hexes]]:
    """Those of the pointer, and then one of the chosen brush over the hexes that were typed."""
    try:
        strokes = msgspec.json.decode(sent.text("strokes") or "[]", type=list[tuple[str, Hexes]])
    except msgspec.DecodeError:
        raise BadInput.of("no-brush") from None
    with at_fault("hexes"):
        if typed := sent.text("hexes").replace(",", " ").split():
            brush = sent.text("brush")
            brush += sent.text("new-layer") if brush == "layer:" else ""
            strokes.append((brush, expand_labels(typed)))
    return strokes


def _coats(sent: Submission) -> list[tuple[str, str, Hexes]]:
    """Each brush with its hexes. A later stroke covers an earlier one of the same kind."""
    last: dict[tuple[str, str], tuple[str, str]] = {}
    for brush, hexes in _strokes(sent):
        kind, _colon, what = brush.partition(":")
        if kind not in _BRUSHES:
            raise BadInput.of("no-brush")
        slot = f"feature {what}" if kind in ("feature", "without") else kind
        last |= {(hex, slot): (kind, what) for hex in hexes}
    coats: dict[tuple[str, str], list[str]] = defaultdict(list)
    for (hex, _slot), coat in last.items():
        coats[coat].append(hex)
    in_order = sorted(coats, key=lambda coat: list(_BRUSHES).index(coat[0]))
    return [(*coat, tuple(sorted(coats[coat]))) for coat in in_order]


def _paint(sent: Submission) -> list[Block]:
    campaign, coats = sent.campaign, _coats(sent)
    touched = {hex for _kind, _what, hexes in coats for hex in hexes}
    with campaign.rehearsal() if sent.previewing else nullcontext(), campaign.batch():
        world = campaign.world()
        fresh = tuple(sorted(hex for hex in touched if not world.find(Hex, hex)))
        if fresh and (layer := sent.text("layer")):  # new land joins the layer that is shown
            ground = sum(kind == "terrain" for kind, _what, _hexes in coats)
            coats.insert(ground, ("layer", layer, fresh))
        events = list[AnyEvent]()
        for kind, what, hexes in coats:
            for command in _BRUSHES[kind](campaign.world(), what, hexes):
                if campaign.preview(command).events:
                    events += campaign.do(command, line=sent.language.spell(command)).events
    told = ngettext(
        "The map is saved, with {n} hex painted.",
        "The map is saved, with {n} hexes painted.",
        len(touched),
    )
    towns = (one for one in events if isinstance(one, HexGained | HexLost) and one.settlement)
    return [Line(told), *narrate(towns)] if events else []


def _holder(sent: Submission) -> Iterator[Block]:
    for command in _held_by(sent.campaign.world(), sent.text("kingdom"), (sent.text("hex"),)):
        yield from present(sent.campaign.do(command, line=sent.language.spell(command)))


def _name(sent: Submission) -> Iterator[Block]:
    if sent.text("place") != hex_at(sent.campaign.world(), sent.text("hex")).place:
        command = NamePlace(sent.text("hex"), sent.text("place"))
        with at_fault("place"):
            yield from present(sent.campaign.do(command, line=sent.language.spell(command)))


def _detail(sent: Submission) -> str:
    """Only one of the two controls is shown at a time, and for most features neither."""
    controls = {"ruin": "building", "building": "building", "free-city": "city"}
    return sent.text(controls.get(sent.text("feature"), ""))


_ONE_HEX = {"hexes": "hex"}
FORMS.update(
    {
        "paint": _paint,
        "hex holder": _holder,
        "hex name": _name,
        "hex claim": CommandForm(ClaimHexes, _ONE_HEX),
        "hex cede": CommandForm(CedeHex),
        "hex abandon": CommandForm(ReleaseHexes, _ONE_HEX),
        "hex feature": CommandForm(SetFeature, _ONE_HEX, {"detail": _detail}),
        "hex link": CommandForm(LinkHexes, {"first": "hex"}),
        "hex unlink": CommandForm(UnlinkHexes),
        "hex move army": CommandForm(OverrideArmy, {"reason": "why"}),
    }
)
