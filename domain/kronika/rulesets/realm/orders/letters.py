"""Letters from one ruler to another."""

from kronika.core import Command, World
from kronika.rulesets.realm.orders.events import LetterDelivered


class SendLetter(Command[None], frozen=True):
    """Only orders give this. Each addressee gets his own, and does not learn of the others."""

    kingdom: str
    to: str
    text: str

    def decide(self, world: World) -> None:
        world.emit(LetterDelivered(self.kingdom, world.turn, self.to, self.text))
