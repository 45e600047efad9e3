"""A sentence for each event, and a presenter for the board."""

from collections.abc import Iterator

from kronika_joust.rules import Entered, JoustList, Knighted, PassSettled, Rode, Started
from kronika_projections.document import Block, Table
from kronika_projections.narration.sentences import says, sentence
from kronika_projections.views.presenters import shows

says(Knighted, "{name} is a knight, with Lance {lance}.")
says(Entered, "")
says(Started, "The joust {bout} begins: {riders[0]} against {riders[1]}.")
says(Rode, "{knight} rides for {total}.")


@sentence(PassSettled)
def _settled(event: PassSettled) -> str:
    score = f"Pass {event.round}: {event.points[0]} to {event.points[1]}."
    return f"{score} {event.winner} wins." if event.winner else score


@shows(JoustList)
def _board(found: JoustList) -> Iterator[Block]:
    rows = [[one.name, " v ".join(one.riders), "{}:{}".format(*one.points)] for one in found.jousts]
    yield Table(["Joust", "Riders", "Points"], rows)
