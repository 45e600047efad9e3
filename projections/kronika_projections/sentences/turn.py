from kronika.core.calendar import TurnEnded, TurnSet
from kronika.core.text import _
from kronika_projections.narration import sentence


@sentence(TurnEnded, tone="strong")
def turn_ended(event: TurnEnded) -> str:
    return _("Turn {turn} has ended; turn {next} begins.", turn=event.turn, next=event.turn + 1)


@sentence(TurnSet, tone="strong")
def turn_set(event: TurnSet) -> str:
    return _("It is now turn {turn}.", turn=event.turn)
