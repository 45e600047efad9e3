"""Which fight a command means."""

from typing import Self

from msgspec.structs import replace

from kronika.characters.character import Character
from kronika.characters.ranges import characters_named
from kronika.core.errors import Refusal
from kronika.core.model import Command, R_co
from kronika.core.text import _
from kronika.core.world import World
from kronika.wstega.field import Field, check_standing
from kronika.wstega.state import Clash


class FightCommand(Command[R_co], frozen=True, kw_only=True):
    """`fight` is a fight's name or a fighter's. It is needed only if nobody else is named."""

    fight: str = ""

    def named(self) -> str:
        """Any fighter whom the command names."""
        return ""

    def resolve(self, world: World) -> Self:
        return self if self.fight or self.named() else replace(self, fight=only_fight(world))

    def field(self, world: World) -> Field:
        # Where fighters are expected, Gob1-2 is a range and not Gob1's second fight.
        return open_field(world, self.fight or characters_named(world, [self.named()])[0].name)


def only_fight(world: World) -> str:
    """The one open fight or, of several, the one with dice on the table."""
    fights = world.under_way(Clash)
    if not fights:
        raise Refusal(_("No Wstęga fight is under way."), _start_one())
    meant = fights if len(fights) == 1 else [fight for fight in fights if fight.mid_clash]
    if len(meant) != 1:
        raise Refusal(
            _("Several fights are under way: {names}.", names=", ".join(f.name for f in fights)),
            _("Name a fighter, or add --fight NAME."),
        )
    return meant[0].name


def find_fight(world: World, name: str) -> Clash:
    if world.find(Character, name) is None and (fight := world.find(Clash, name)):
        return fight
    character = characters_named(world, [name])[0]
    if not character.clash:
        check_standing(character)
        raise Refusal(_("{name} is in no Wstęga fight.", name=character.name), _start_one())
    return world.get(Clash, character.clash)


def open_field(world: World, name: str) -> Field:
    fight = find_fight(world, name)
    if fight.ended:
        raise Refusal(_("The fight {fight} is over.", fight=fight.name), _start_one())
    return Field(world, fight)


def _start_one() -> str:
    return _("Start one with `clash start` or `clash duel`.")
