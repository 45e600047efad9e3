"""Lists of what is under way, so that finding "the current battle" never searches the log."""

from kronika.core.model import Aggregate, Event
from kronika.core.visibility import GAME_MASTER


class Register(Aggregate, frozen=True):
    """The open things of one kind. For `Command.resolve` and queries only: it is untracked."""

    kind = "register"
    tracked = False
    always_exists = True

    open: tuple[str, ...] = ()


class RegisterEvent(Event[Register], frozen=True):
    aggregate = Register
    known_to = GAME_MASTER
    subject_field = "kind"

    kind: str
    name: str


class Opened(RegisterEvent, frozen=True):
    topic = "register.opened.1"

    def evolve(self, state: Register, /) -> Register:
        return Register(state.name, tuple(sorted({*state.open, self.name})))


class Closed(RegisterEvent, frozen=True):
    topic = "register.closed.1"

    def evolve(self, state: Register, /) -> Register:
        return Register(state.name, tuple(name for name in state.open if name != self.name))
