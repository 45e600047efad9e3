"""Lists of what is under way, so that finding "the current battle" never searches the log."""

from typing import Self

from kronika.core.model import Aggregate, Event
from kronika.core.visibility import (
    GAME_MASTER,
)


class Register(Aggregate, frozen=True):
    """The open things of one kind. For `Command.resolve` and queries only: it is untracked."""

    kind = "register"
    tracked = False

    open: tuple[str, ...] = ()

    @classmethod
    def blank(cls, name: str) -> Self:
        return cls(name)


class RegisterEvent(Event[Register], frozen=True):
    aggregate = Register
    known_to = GAME_MASTER

    kind: str
    name: str

    def subject(self) -> str:
        return self.kind


class Opened(RegisterEvent, frozen=True):
    topic = "register.opened.1"

    def evolve(self, state: Register, /) -> Register:
        return Register(state.name, tuple(sorted({*state.open, self.name})))


class Closed(RegisterEvent, frozen=True):
    topic = "register.closed.1"

    def evolve(self, state: Register, /) -> Register:
        return Register(state.name, tuple(name for name in state.open if name != self.name))
