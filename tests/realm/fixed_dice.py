"""Playing a command on a campaign's state with dice that a test chooses."""

from kronika.core import World


class FixedDice:
    """Each size of die shows its faces in turn, and then its last for ever. Others show 2."""

    reroll = 0

    def __init__(self, **faces):
        self.faces = {int(die[1:]): list(shown) for die, shown in faces.items()}

    def die(self, slot, index, sides, typed):
        left = self.faces.get(sides) or [2]
        return (left.pop(0) if len(left) > 1 else left[0]), "rolled"


def played(before, command, **faces):
    """`before` is a game, or the world that an earlier call gave."""
    source = (
        before.scratch().source if isinstance(before, World) else before.campaign.world().source
    )
    world = World(source, FixedDice(**faces))
    command.decide(world)
    return world


def events_of(world, kind):
    return [event for event in world.events if isinstance(event, kind)]
