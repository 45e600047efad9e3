"""Who is at the door: the game master, the player of one kingdom, or the public."""

from typing import Literal, Self

from kronika.core.errors import Refusal
from kronika.core.model import Value
from kronika.core.names import fold

# A `World.viewer` who is no kingdom, and knows only what all know.
PUBLIC = ""


class Actor(Value, frozen=True):
    role: Literal["game-master", "player", "public"]
    kingdom: str = PUBLIC

    @classmethod
    def game_master(cls) -> Self:
        return cls("game-master")

    @classmethod
    def player(cls, kingdom: str) -> Self:
        return cls("player", kingdom)

    @classmethod
    def public(cls) -> Self:
        return cls("public")

    def viewer(self, as_kingdom: str | None = None) -> str | None:
        """Whose knowledge answers him, when he asks as that kingdom. None is all of it."""
        if self.role == "game-master" or as_kingdom == PUBLIC:
            return as_kingdom
        own = self.kingdom if self.role == "player" else PUBLIC
        if as_kingdom is not None and fold(as_kingdom) != fold(own):
            raise Refusal.of("not-your-kingdom", name=as_kingdom)
        return own
