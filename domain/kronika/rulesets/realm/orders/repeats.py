"""Orders that are carried out every turn, until they are stopped."""

from kronika.core import Command, Refusal, World
from kronika.rulesets.realm.orders.events import RepeatBegun, RepeatEnded, RepeatEnding
from kronika.rulesets.realm.orders.readings import ParsedOrder
from kronika.rulesets.realm.orders.state import Repeat, repeats_of

MAX_REPEATS = 50
# A player does not tell these apart when he asks for one to stop.
_ALIKE = ({"recruit", "hire"},)


class BeginRepeating(Command[None], frozen=True):
    """Only orders give this and the two below. Its order holds names as they were entered."""

    kingdom: str
    order: ParsedOrder

    def decide(self, world: World) -> None:
        if len(repeats_of(world, self.kingdom)) >= MAX_REPEATS:
            raise Refusal.of("many-repeats", most=MAX_REPEATS)
        world.emit(RepeatBegun(self.kingdom, world.turn, self.order))


class EndRepeating(Command[None], frozen=True):
    kingdom: str
    order: ParsedOrder
    why: RepeatEnding

    def decide(self, world: World) -> None:
        world.emit(RepeatEnded(self.kingdom, world.turn, self.order, self.why))


class StopRepeating(Command[None], frozen=True):
    """End each that is of this kind, for this army and for that other kingdom, where given."""

    kingdom: str
    what: str = ""
    army: str = ""
    other: str = ""

    def decide(self, world: World) -> None:
        if not (meant := list(filter(self._means, repeats_of(world, self.kingdom)))):
            raise Refusal.of("nothing-repeats")
        for repeat in meant:
            EndRepeating(self.kingdom, repeat.order, "stopped").decide(world)

    def _means(self, repeat: Repeat) -> bool:
        order = repeat.order
        return (
            (self.what in ("", order.kind) or {self.what, order.kind} in _ALIKE)
            and self.army in ("", *(one.words for one in order.each("army", "giver", "taker")))
            and self.other in ("", *(one.words for one in order.each("kingdom")))
        )
