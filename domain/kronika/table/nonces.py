"""A player's nonce: words that the game master could not foresee, mixed into the turn's dice."""

from kronika.core.calendar import Nonce
from kronika.core.errors import Refusal
from kronika.core.model import Command, Event, Value
from kronika.core.text import _
from kronika.core.world import World

MAX_NONCE_LENGTH = 500


class NonceGiven(Event[Nonce], frozen=True):
    topic = "table.nonce-given.1"
    aggregate = Nonce

    turn: int
    text: str
    by: str

    def subject(self) -> str:
        return str(self.turn)

    def evolve(self, state: Nonce, /) -> Nonce:
        return Nonce(state.name, f"{state.text}\n{self.text}" if state.text else self.text)


class NonceResult(Value, frozen=True):
    turn: int
    nonces: tuple[str, ...]


class GiveNonce(Command[NonceResult], frozen=True):
    """Mix a player's words into every die rolled from now to the end of this turn."""

    topic = "table.give-nonce.1"

    text: str
    by: str = ""

    def decide(self, world: World) -> NonceResult:
        text = " ".join(self.text.split())
        if not 0 < len(text) <= MAX_NONCE_LENGTH:
            raise Refusal(
                _("A nonce has 1 to {most} characters.", most=MAX_NONCE_LENGTH),
                _("Copy the words that the player posted."),
            )
        world.emit(NonceGiven(world.turn, text, self.by))
        nonces = world.get(Nonce, str(world.turn)).text.split("\n")
        return NonceResult(world.turn, tuple(nonces))
