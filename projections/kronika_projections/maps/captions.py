"""What stands in a scene, in words."""

from kronika.core.text import _
from kronika.realm.armies.army import STATUS_NAMES
from kronika.realm.land.hexes import improvement_name
from kronika.realm.land.terrain import terrain_name
from kronika_projections.maps.scene import SceneArmy, SceneHex


def tell_hex(hex: SceneHex) -> str:
    words = [terrain_name(hex.terrain), *map(improvement_name, hex.features)]
    if hex.settlement:
        words.append(_("settlement: {name}", name=hex.settlement))
    if hex.owner:
        words.append(_("held by {kingdom}", kingdom=hex.owner))
    return f"{hex.hex} {hex.place}".strip() + ": " + ", ".join(words)


def tell_army(army: SceneArmy) -> str:
    name = f"{army.army} ({army.kingdom})" if army.kingdom else army.army
    if army.seen is not None:
        return _("{army}, seen at {hex} in turn {turn}", army=name, hex=army.hex, turn=army.seen)
    status = "" if army.status == "ready" else f", {_(STATUS_NAMES[army.status])}"
    return f"{name}{status}, {army.hex}"
