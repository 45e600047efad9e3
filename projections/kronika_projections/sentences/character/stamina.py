from kronika.characters.stamina import FoughtOn, MinionsChanged, StaminaLost, StaminaRegained
from kronika.core.rules import Modifier
from kronika.core.text import _
from kronika_projections.narration import sentence, tell_modifier


def _change(name: str, before: int, after: int, cause: str) -> str:
    text = _("{name}: Stamina {before} → {after}", name=name, before=before, after=after)
    return f"{text} ({tell_modifier(Modifier(cause, 0))})" if cause else text


@sentence(StaminaLost, detail=True)
def stamina_lost(event: StaminaLost) -> str:
    text = _change(event.target, event.before, event.after, event.cause)
    return (_("{wound}, dealt by {name}", wound=text, name=event.by) if event.by else text) + "."


@sentence(StaminaRegained, detail=True)
def stamina_regained(event: StaminaRegained) -> str:
    return f"{_change(event.name, event.before, event.after, event.cause)}."


@sentence(FoughtOn, tone="warning")
def fought_on(event: FoughtOn) -> str:
    return _("{name} fights on at Stamina 0. The next wound kills.", name=event.name)


@sentence(MinionsChanged, detail=True)
def minions_changed(event: MinionsChanged) -> str:
    if event.serves:
        return _("{name} has a new minion: {minion}.", name=event.name, minion=event.minion)
    return _("{name} loses a minion: {minion}.", name=event.name, minion=event.minion)
