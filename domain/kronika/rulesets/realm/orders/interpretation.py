"""The game master's own reading of a line."""

from itertools import takewhile
from typing import Self

from msgspec.structs import replace

from kronika.core import BadInput, Command, Refusal, Value, World
from kronika.core.i18n import _
from kronika.rulesets.realm.kingdoms.state import Kingdom
from kronika.rulesets.realm.orders import queries, reader
from kronika.rulesets.realm.orders.events import LineInterpreted
from kronika.rulesets.realm.orders.line_readings import LineReading
from kronika.rulesets.realm.orders.plans import Contested, OrdersPlan
from kronika.rulesets.realm.orders.readings import LineMeaning, PostReading, ReadLine
from kronika.rulesets.realm.orders.rulings import IGNORED, PASSED_ON, Address, every_line
from kronika.rulesets.realm.orders.state import orders_in_force
from kronika.rulesets.realm.orders.wording import as_understood


class Interpreted(Value, frozen=True):
    line: LineReading
    orders: queries.OrdersVerdict  # the whole post, as it now checks


class InterpretLine(Command[Interpreted], frozen=True):
    """Say what a line of this turn's orders means. The player's words stay as they are.

    Give one of: the number of a likely `meaning`, or 0 for none of them; orders as `text`;
    `ignore`; `message`; or `reset`, which gives the line back to the reader. `part` picks one of
    a list's items that share the line. Leave `words` and `reading` out: they are filled in.
    """

    topic = "orders.interpret.1"

    kingdom: str
    line: int
    meaning: int | None = None
    text: str | None = None
    ignore: bool = False
    message: bool = False
    reset: bool = False
    part: int | None = None
    words: str | None = None  # the line's, by which it is found if an amendment moves it
    reading: LineMeaning | None = None

    def resolve(self, world: World) -> Self:
        given = (self.meaning is not None, self.text is not None, self.ignore, self.message)
        if sum(given) + self.reset != 1:
            raise BadInput.of("one-reading")
        kingdom = world.get(Kingdom, self.kingdom).name
        post = orders_in_force(world, kingdom).post
        line = every_line(post)[self._address(kingdom, post)]
        reading = self.reading or self._read(world, kingdom, post, line)
        return replace(self, words=line.text, reading=reading)

    def decide(self, world: World) -> Interpreted:
        kingdom = world.get(Kingdom, self.kingdom).name
        post = orders_in_force(world, kingdom).post
        line = every_line(post)[address := self._address(kingdom, post)]
        if line.ruled == self.reading:
            world.note(_("{kingdom}: it was so already.", kingdom=kingdom))
        else:
            world.emit(LineInterpreted(kingdom, world.turn, *address, line.text, self.reading))
        # No event hangs on the verdict, so what it reads is no dependency.
        trial = World(world.scratch().source)
        verdict = queries.verdict_on(trial, kingdom, orders_in_force(world, kingdom).post)
        return Interpreted(next(o for o in verdict.lines if (o.line, o.part) == address), verdict)

    def _address(self, kingdom: str, post: PostReading) -> Address:
        lines = every_line(post)
        found = [at for at in lines if at[0] == self.line and self.part in (None, at[1])]
        if self.words is not None:
            alike = [at for at, line in lines.items() if line.text == self.words]
            found = [at for at in found if at in alike][:1] or alike
            if len(found) != 1:
                raise Refusal.of("line-changed", kingdom=kingdom, words=self.words)
        if not found:
            raise Refusal.of("no-such-line", kingdom=kingdom, line=self.line)
        if len(found) > 1:
            parts = "; ".join(f"{at[1]}: {lines[at].text}" for at in found)
            raise Refusal.of("which-part", line=self.line, parts=parts)
        return found[0]

    def _read(
        self, world: World, kingdom: str, post: PostReading, line: ReadLine
    ) -> LineMeaning | None:
        if self.meaning is None and self.text is None:
            return None if self.reset else PASSED_ON if self.message else IGNORED
        above = takewhile(lambda one: one is not line and one.line <= line.line, post.lines)
        plan = reader.plan_post(world, kingdom, replace(post, lines=tuple(above)), Contested())
        meant = self._typed(plan) if self.meaning is None else self._chosen(plan, line)
        orders = tuple(as_understood(plan.names, order) for order in meant.orders)
        return replace(meant, orders=orders, given=())

    def _chosen(self, plan: OrdersPlan, line: ReadLine) -> LineMeaning:
        """What was clear in the line stays. Once nothing is unclear, he may choose afresh."""
        if not (now := plan.meaning_of(line)).doubts:
            now = plan.meaning_of(replace(line, ruled=None))
        if not now.doubts:
            raise Refusal.of("line-clear", line=line.line)
        if self.meaning == 0:
            return replace(now, doubts=())
        ways = dict(enumerate(((doubt, way) for doubt in now.doubts for way in doubt.likely), 1))
        if self.meaning not in ways:
            raise Refusal.of("no-such-meaning", line=line.line, meaning=self.meaning)
        settled, orders = ways[self.meaning]
        others = tuple(doubt for doubt in now.doubts if doubt is not settled)
        return replace(now, orders=now.orders + orders, doubts=others)

    def _typed(self, plan: OrdersPlan) -> LineMeaning:
        """Read after the lines above it, so that it can name what they raise or found."""
        world, kingdom = plan.names.world, plan.kingdom
        typed = reader.read_post(world, self.text or "", kingdom)
        meanings = [
            one.meaning for one in reader.plan_post(world, kingdom, typed, Contested()).lines
        ]
        if mistake := next((one.mistake for one in meanings if one.mistake), None):
            raise Refusal.of("reading-mistaken", problem=str(mistake))
        # Whatever he types is meant as an order, so none of it may be lost in silence.
        if typed.messages or not meanings or any(one.doubts or not one.orders for one in meanings):
            raise Refusal.of("reading-unclear", text=self.text)
        return LineMeaning(tuple(order for one in meanings for order in one.orders))
