"""War, peace and alliance."""

from kronika.core.errors import Refusal
from kronika.core.model import Command
from kronika.core.text import _
from kronika.core.world import World
from kronika.realm.kingdoms.relations import (
    Offer,
    Relation,
    Stance,
    StanceChanged,
    StanceOffered,
    pair,
    stance_between,
)
from kronika.realm.kingdoms.words import stance_names
from kronika.realm.statecraft.inputs import two_kingdoms
from kronika.realm.statecraft.trade import cut_supplies


class SetStance(Command[None], frozen=True):
    """Put two kingdoms at war, at peace or in alliance. War stops the supplies between them."""

    topic = "kingdom.set-stance.1"

    kingdom: str
    other: str
    stance: Stance

    def decide(self, world: World) -> None:
        one, other = two_kingdoms(world, self.kingdom, self.other)
        if (before := stance_between(world, one.name, other.name)) == self.stance:
            world.note(_so_already(one.name, other.name, before))
            return
        world.emit(StanceChanged(one.name, other.name, self.stance, before))
        if self.stance == "war":
            cut_supplies(world, one, other)
            cut_supplies(world, other, one)


class OfferStance(Command[None], frozen=True):
    """One ruler's word. War and leaving an alliance need no other; the rest needs both."""

    topic = "kingdom.offer-stance.1"

    kingdom: str
    other: str
    stance: Stance

    def decide(self, world: World) -> None:
        one, other = (kingdom.name for kingdom in two_kingdoms(world, self.kingdom, self.other))
        relation = world.get(Relation, pair(one, other))
        if relation.stance == self.stance:
            raise Refusal(_so_already(one, other, self.stance))
        # An offer can be taken up in its own turn or the next.
        agreed = relation.offer in [Offer(other, self.stance, world.turn - age) for age in (0, 1)]
        if agreed or self.stance == "war" or relation.stance == "alliance":
            SetStance(one, other, self.stance).decide(world)
        else:
            world.emit(StanceOffered(one, other, self.stance, world.turn))


def _so_already(one: str, other: str, stance: Stance) -> str:
    return _(
        "{kingdom} and {other}: {stance} holds already.",
        kingdom=one,
        other=other,
        stance=stance_names()[stance],
    )
