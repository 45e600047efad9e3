"""Sentences for what a kingdom learns."""

from kronika.core.i18n import N_, _, ngettext
from kronika.rulesets.realm.fog import events
from kronika_projections.maps.captions import tell_passage
from kronika_projections.narration.sentences import says, sentence

says(events.EncounterReported, "", detail=True)
says(events.ArmiesEncountered, "", detail=True)  # the battle tells it
says(events.ArmyNameLearnt, N_("{kingdom} learns that the army {old} is now called {new}."))
says(
    events.SettlementNameLearnt,
    N_("{kingdom} learns that the settlement {old} is now called {new}."),
)


def _who(event: events.KnowledgeEvent) -> str:
    if event.cause == "game-master":
        return _("{kingdom}, from the game master", kingdom=event.kingdom)
    if event.cause == "shared":
        return _("{kingdom}, from {giver}", kingdom=event.kingdom, giver=event.giver)
    return event.kingdom


@sentence(events.HexesCharted, detail=True)
def charted(event: events.HexesCharted) -> str:
    return ngettext(
        "{who}: news of {n} hex.", "{who}: news of {n} hexes.", len(event.hexes), who=_who(event)
    )


@sentence(events.ArmiesSighted, detail=True)
def sighted(event: events.ArmiesSighted) -> str:
    places = {seen.army: f" ({seen.hex})" if seen.hex else "" for seen in event.sightings}
    armies = ", ".join(army + place for army, place in places.items())
    return _("{who}: armies sighted: {armies}.", who=_who(event), armies=armies)


@sentence(events.PassagesCharted, tone="accent")
def passages_charted(event: events.PassagesCharted) -> str:
    news = {
        N_("{who}: a passage is found: {ends}."): event.found,
        N_("{who}: a passage proves to be closed: {ends}."): event.gone,
    }
    return " ".join(
        _(text, who=_who(event), ends=", ".join(map(tell_passage, passages)))
        for text, passages in news.items()
        if passages
    )
