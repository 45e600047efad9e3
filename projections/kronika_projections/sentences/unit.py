from kronika.core.text import _
from kronika.realm.armies.units import UnitDesign, UnitDesigned, UnitWithdrawn
from kronika.realm.kingdoms import words
from kronika_projections.narration import sentence


def tell_needs(design: UnitDesign) -> str:
    buildings = [
        words.called(words.building_names, id) + (f" × {count}" if count > 1 else "")
        for id, count in design.buildings
    ]
    lore = [f"{words.statistic_names()['lore']} {design.lore}"] if design.lore else []
    return ", ".join(buildings + lore)


@sentence(UnitDesigned)
def designed(event: UnitDesigned) -> str:
    text = _("A new unit type: {unit}, CR {cr}.", unit=event.unit, cr=event.design.cr)
    needs = tell_needs(event.design)
    return f"{text} {_('It needs: {needs}.', needs=needs)}" if needs else text


@sentence(UnitWithdrawn)
def withdrawn(event: UnitWithdrawn) -> str:
    return _("The unit type {name} has been removed.", name=event.unit)
