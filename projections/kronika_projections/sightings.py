"""What a kingdom has seen of others, for people: in the terminal, and in its reports."""

from collections.abc import Iterable

from kronika.core.text import _
from kronika.realm.fog.knowledge import KnownHex, Sighting
from kronika_projections.document import Table


def tell_when_seen(sighting: Sighting) -> str:
    if sighting.hex is None:
        return _("seen in turn {turn}", turn=sighting.turn)
    return _("seen at {hex} in turn {turn}", hex=sighting.hex, turn=sighting.turn)


def tell_looks(sighting: Sighting) -> str:
    if sighting.destroyed:
        return _("destroyed")
    looks = [
        _("soldiers: {least}+", least=sighting.size),
        *[_("mounted")] * sighting.mounted,
        *[_("siege engines")] * sighting.engines,
    ]
    if sighting.fought is None:
        return ", ".join(looks)
    shown = _(
        "after the battle of turn {turn}: ACR {acr}, HP {hp}",
        turn=sighting.fought,
        acr=sighting.acr,
        hp=sighting.hp,
    )
    return f"{', '.join(looks)}; {shown}"


def sighting_table(sightings: Iterable[Sighting]) -> Table:
    return Table(
        [_("Army"), _("Kingdom"), _("Hex"), _("Seen in turn"), _("What was seen")],
        [[s.army, s.kingdom or "–", s.hex or "–", s.turn, tell_looks(s)] for s in sightings],
    )


def settlement_table(hexes: Iterable[KnownHex]) -> Table:
    return Table(
        [_("Settlement"), _("Kingdom"), _("Hex"), _("Seen in turn")],
        [[hex.settlement, hex.owner or "?", hex.hex, hex.turn] for hex in hexes],
    )
