"""What a kept correction tells of a character."""

from kronika.core import Aggregate, World
from kronika.core.corrections import Keeper
from kronika.rulesets.characters.events import CharacterCorrected
from kronika.rulesets.characters.state import Character


class CharacterKeeper(Keeper):
    def announce(
        self, world: World, old: Aggregate | None, new: Aggregate | None, *, held: bool
    ) -> None:
        if isinstance(who := new or old, Character):
            status, before = (c.status if isinstance(c, Character) else None for c in (new, old))
            world.emit(CharacterCorrected(who.name, status, before, who.player, who.minor, held))
