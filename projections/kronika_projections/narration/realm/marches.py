"""Sentences for marches that end early, for duties, and for exploration."""

from kronika.core.i18n import N_, _, listed
from kronika.rulesets.realm.land.rules import terrain_name
from kronika.rulesets.realm.land.state import improvement_name
from kronika.rulesets.realm.marches.events import (
    DutyAssigned,
    HexExplored,
    LeaderLost,
    MarchStopped,
)
from kronika.rulesets.realm.marches.rules import tell_duty
from kronika_projections.narration.sentences import filled, says, sentence


@sentence(MarchStopped, tone="warning")
def stopped(event: MarchStopped) -> str:
    text = N_("{army}: the march ends in hex {hex}, for no route leads on to {goal}.")
    if event.met:
        text = N_("{army}: the march ends in hex {hex}, facing {enemies}.")
    return filled(text, event, enemies=listed(event.met))


@sentence(HexExplored)
def explored(event: HexExplored) -> str:
    found = [terrain_name(event.terrain), *map(improvement_name, event.features)]
    if event.place:
        found.append(event.place)
    if event.settlement:
        found.append(_("settlement: {name}", name=event.settlement))
    if event.owner:
        found.append(_("held by {kingdom}", kingdom=event.owner))
    told = filled(N_("{kingdom} explores hex {hex}: {found}."), event, found=", ".join(found))
    around = ", ".join(f"{label} {terrain_name(terrain)}" for label, terrain in event.neighbours)
    return f"{told} {_('Around it: {hexes}.', hexes=around)}" if around else told


says(DutyAssigned, N_("{army}: from now on it {duty}."), duty=lambda event: tell_duty(event.duty))
says(
    LeaderLost,
    N_("{army}: it halts, for the army that it followed is gone: {leader}."),
    tone="warning",
)
