from kronika.core.text import _
from kronika.table.rolls import DiceRolled
from kronika_projections.narration import sentence, tell_faces


@sentence(DiceRolled)
def dice_rolled(event: DiceRolled) -> str:
    throw = event.throw
    who = f"{throw.roller}, " if throw.roller else ""
    dice = _("{count}d{sides}", count=len(throw.faces), sides=throw.sides)
    if not event.last:
        return f"{who}{dice}: {tell_faces(throw)}"
    if throw.first:
        return f"{who}{dice}: {tell_faces(throw)}; {event.notation} = {event.total}"
    return f"{who}{event.notation}: {tell_faces(throw)} = {event.total}"
