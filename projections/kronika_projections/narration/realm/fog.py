"""Sentences for what a kingdom learns."""

from typing import assert_never

from kronika.core.i18n import _, ngettext
from kronika.rulesets.realm.fog.events import (
    ArmiesEncountered,
    ArmiesSighted,
    EncounterReported,
    HexesCharted,
    KnowledgeEvent,
)
from kronika_projections.narration.sentences import says, sentence

says(EncounterReported, "", detail=True)
says(ArmiesEncountered, "", detail=True)  # the battle tells it


def _who(event: KnowledgeEvent) -> str:
    match event.cause:
        case "watch" | "exploration":
            return event.kingdom
        case "game-master":
            return _("{kingdom}, from the game master", kingdom=event.kingdom)
        case "shared":
            return f"{event.giver} → {event.kingdom}"
        case _:
            assert_never(event.cause)


@sentence(HexesCharted, detail=True)
def charted(event: HexesCharted) -> str:
    return ngettext(
        "{who}: news of {n} hex.", "{who}: news of {n} hexes.", len(event.hexes), who=_who(event)
    )


@sentence(ArmiesSighted, detail=True)
def sighted(event: ArmiesSighted) -> str:
    places = {seen.army: f" ({seen.hex})" if seen.hex else "" for seen in event.sightings}
    armies = ", ".join(army + place for army, place in places.items())
    return _("{who}: armies sighted: {armies}.", who=_who(event), armies=armies)
